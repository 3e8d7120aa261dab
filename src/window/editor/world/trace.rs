//! What the probes have seen, generation by generation.

use std::collections::BTreeMap;

use crate::{error::Result, grid::Generation, pattern::Probe, universe::Universe};

/// This many generations before the one that is shown are always known.
pub(crate) const TRACE_LENGTH: Generation = 128;
/// Those that lie ahead are kept too, so that the diagram stays whole after a click on it.
const MOST_READINGS: usize = 4 * TRACE_LENGTH as usize;

/// The state under each probe, in the order of the probes.
pub(crate) type Reading = [u8; Probe::MOST];

/// Every reading is of the present timeline. Generations that went by unseen have none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trace(BTreeMap<Generation, Reading>);

impl Trace {
    pub(crate) fn at(&self, generation: Generation) -> Option<&Reading> {
        self.0.get(&generation)
    }

    pub(crate) async fn read(&mut self, universe: &Universe, probes: &[Probe]) -> Result<()> {
        if probes.is_empty() {
            return Ok(());
        }
        let (mut reading, now) = ([0; Probe::MOST], universe.generation());
        for (state, probe) in reading.iter_mut().zip(probes) {
            *state = universe.cell(probe.cell).await?;
        }
        self.0.insert(now, reading);
        if self.0.len() > MOST_READINGS {
            let earlier = self.0.first_key_value().map_or(0, |(&first, _)| now - first);
            let later = self.0.last_key_value().map_or(0, |(&last, _)| last - now);
            // What lies just behind is always wanted, however much is known far ahead.
            if earlier > 2 * TRACE_LENGTH || later == 0 {
                self.0.pop_first();
            } else {
                self.0.pop_last();
            }
        }
        Ok(())
    }

    pub(crate) fn forget_after(&mut self, generation: Generation) {
        self.0.retain(|&earlier, _| earlier <= generation);
    }

    /// Whether it has all that the diagram shows at generation `now`, of a world that began at `first`.
    pub(crate) fn is_whole(&self, first: Generation, now: Generation) -> bool {
        let from = now.saturating_sub(TRACE_LENGTH).max(first);
        self.0.range(from..=now).count() as Generation > now - from
    }
}
