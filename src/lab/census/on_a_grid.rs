//! The census of a pattern whose file names a grid.
//!
//! There no ship escapes, so the pattern has settled once the whole world repeats.

use std::sync::atomic::AtomicBool;

use super::{MOST_CELLS, PatternCensus, composition::unwrapped, live_cells, settle::Settler};
use crate::{
    engine::Engine,
    error::{Error, Result},
    grid::Edges,
    lab::cycle::{self, Repeat},
    pattern::Pattern,
    platform::Stop,
    universe::{Setup, Simulation},
};

pub(super) fn census(pattern: &Pattern, cap: u64, stop: &AtomicBool) -> Result<PatternCensus> {
    let mut simulation = Simulation::new(&Setup::pattern(pattern.clone()), Engine::Auto)?;

    let finding = cycle::find(&mut simulation, cap.into(), Repeat::Anywhere, stop)?;
    let Some(cycle) = finding.cycle() else { return Ok(PatternCensus::default()) };

    let ash = simulation.pattern()?;
    let mut cells = live_cells(&ash, MOST_CELLS)?;
    if let Some((size, Edges::Wrap)) = ash.grid {
        cells = unwrapped(&cells, size);
    }
    match Settler::new(ash.rule, stop).as_ash(&cells, cycle.period as u64) {
        Some(ash) => Ok(PatternCensus::settled(&ash, cycle.start)),
        None if stop.is_raised() => Err(Error::Stopped),
        None => Err(Error::World(format!(
            "on its grid the pattern repeats from generation {}, but what is left depends on the \
             edges, and a census knows only the objects of the open plane. To count it there, \
             first save it with `run --edges open`",
            cycle.start
        ))),
    }
}
