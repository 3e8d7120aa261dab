//! The population of a world since its start, or its heads in Wireworld.

use super::history::replay::Id;
use crate::grid::{Generation, Population};

const MOST_SAMPLES: usize = 600;
/// Thinning keeps the lowest and the highest sample in each of this many stretches of time.
const STRETCHES: Generation = 200;

pub(crate) type Sample = (Generation, Population);

#[derive(Default)]
pub(super) struct Graph {
    /// The samples, earliest first.
    pub(super) samples: Vec<Sample>,
    pub(super) has_gap: bool,
}

/// Every generation from the start, as far as there was time for.
pub(super) struct Recount {
    pub(super) samples: Vec<Sample>,
    /// The timeline that was replayed.
    pub(super) version: Id,
}

impl Graph {
    pub(super) fn add(&mut self, generation: Generation, count: Population) {
        let went_back = self.samples.last().is_some_and(|&(last, _)| last >= generation);
        self.samples.retain(|&(earlier, _)| earlier < generation);
        let gap = self.samples.last().map_or(0, |&(last, _)| generation - last);
        let span = self.samples.first().map_or(0, |&(first, _)| generation - first);
        // A step back lands between thinned samples, which is no gap that shows.
        let widest = if went_back { (span / STRETCHES * 2).max(1) } else { 1 };
        self.has_gap |= gap > widest;
        self.samples.push((generation, count));
        self.thin();
    }

    fn thin(&mut self) {
        let (Some(&first), Some(&last)) = (self.samples.first(), self.samples.last()) else {
            return;
        };
        if self.samples.len() <= MOST_SAMPLES {
            return;
        }
        let stretch = |sample: &Sample| (sample.0 - first.0) / ((last.0 - first.0) / STRETCHES + 1);
        let mut kept = vec![first, last];
        for samples in self.samples.chunk_by(|one, next| stretch(one) == stretch(next)) {
            kept.extend(samples.iter().min_by_key(|sample| sample.1));
            kept.extend(samples.iter().rev().max_by_key(|sample| sample.1));
        }
        kept.sort_unstable();
        kept.dedup();
        self.samples = kept;
    }

    /// Puts a recount in the place of the samples that it covers.
    pub(super) fn merge(&mut self, mut recounted: Vec<Sample>) {
        let Some(&(now, _)) = self.samples.last() else { return };
        recounted.retain(|&(generation, _)| generation < now);
        let Some(&(last, _)) = recounted.last() else { return };
        recounted.extend(self.samples.iter().filter(|&&(generation, _)| generation > last));
        self.samples = recounted;
        self.thin();
    }
}
