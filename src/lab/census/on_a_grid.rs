//! The census of a pattern whose file names a grid.
//!
//! There no ship escapes, so the pattern has settled once the whole world repeats.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{
    MOST_CELLS, ObjectCount, PatternCensus, live_cells, makeup::unwrapped, settle::Settler,
};
use crate::{
    engine::Engine,
    error::{Error, Result},
    grid::Edges,
    lab::cycle::{self, Repeat},
    pattern::Pattern,
    simulation::Simulation,
    world::Setup,
};

pub(super) fn census(pattern: &Pattern, cap: u64, stop: &AtomicBool) -> Result<PatternCensus> {
    let mut simulation = Simulation::new(&Setup::pattern(pattern.clone()), Engine::Auto)?;
    let go_on = &mut |_| !stop.load(Ordering::Relaxed);
    let finding = cycle::find(&mut simulation, cap.into(), Repeat::Anywhere, go_on)?;
    let Some(cycle) = finding.cycle() else { return Ok(PatternCensus::default()) };

    let ash = simulation.pattern()?;
    let mut cells = live_cells(&ash, MOST_CELLS)?;
    if let Some((size, Edges::Wrap)) = ash.grid {
        cells = unwrapped(&cells, size);
    }
    match Settler::new(ash.rule, stop).as_ash(&cells, cycle.period as u64) {
        Some(ash) => {
            Ok(PatternCensus { objects: ObjectCount::of(&ash), lifespan: Some(cycle.start) })
        }
        None if stop.load(Ordering::Relaxed) => Ok(PatternCensus::default()),
        None => Err(Error::World(format!(
            "on its grid the pattern repeats from generation {}, but what is left depends on the \
             edges, and a census knows only the objects of the open plane. To count it there, \
             first save it with `run --edges open`",
            cycle.start
        ))),
    }
}
