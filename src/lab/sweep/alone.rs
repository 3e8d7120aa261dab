//! One world on an ordinary engine, for worlds that are too large or too few to pack.

use std::sync::atomic::AtomicBool;

use super::{
    pack::differences,
    plan::{Attempt, Conditions, LONGEST_PERIOD, Outcome, Trial},
};
use crate::{
    error::{Error, Result},
    grid::Edges,
    universe::Simulation,
};

/// How often a world that can outgrow its room is measured.
const GENERATIONS_BETWEEN_MEASURES: u64 = 512;

/// Gives up on a world on the open plane once its cells span more than `most_cells`.
pub(super) fn run(
    trial: Trial,
    mut simulation: Simulation,
    conditions: Conditions,
    most_cells: u64,
    stop: &AtomicBool,
) -> Result<Attempt> {
    // Many worlds run at once, and each is measured on its grid.
    simulation.universe().prefer_grids();

    let mut left = conditions.generations;
    let light_cone = conditions.light_cone().map_or(u64::MAX, |size| size.cells());
    while light_cone > most_cells && left > GENERATIONS_BETWEEN_MEASURES {
        simulation.step_or_stop(GENERATIONS_BETWEEN_MEASURES.into(), stop)?;
        left -= GENERATIONS_BETWEEN_MEASURES;
        let live_part = simulation.wide_census()?.bounding_box;
        if live_part.is_some_and(|area| area.cells() > most_cells as f64) {
            return Ok(Attempt::Outgrown(trial));
        }
    }
    simulation.step_or_stop(left.into(), stop)?;
    Ok(Attempt::Finished(measure(trial, simulation, stop)?))
}

/// Takes the present generation for the last, and runs on to see whether it comes back.
fn measure(trial: Trial, mut simulation: Simulation, stop: &AtomicBool) -> Result<Outcome> {
    let (last, population) = (simulation.dense_snapshot()?, simulation.census()?.population);
    // The plane may have been cut anew, so the last generation is laid over the present one.
    let changes = |simulation: &Simulation| {
        let now = simulation.dense_snapshot()?;
        let then = last.cells.grid.region(now.area().relative_to(last.cells.corner)?);
        Ok::<_, Error>(differences(&then, &now.cells.grid))
    };
    simulation.step_or_stop(1, stop)?;
    let changing = changes(&simulation)?;
    // The plane is the same again only if its background is.
    let skips_odd = last.edges == Edges::Open && last.rule.flashes();
    let mut period = (changing == 0 && !skips_odd).then_some(1);
    for ahead in 2..=LONGEST_PERIOD {
        if period.is_some() {
            break;
        }
        simulation.step_or_stop(1, stop)?;
        if !(skips_odd && ahead % 2 == 1)
            && simulation.census()?.population == population
            && changes(&simulation)? == 0
        {
            period = Some(ahead);
        }
    }
    Ok(Outcome { trial, cells: last.cells.grid, population, changing, period })
}
