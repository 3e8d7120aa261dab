//! `cellforge run --until-repeat`.

use serde_json::json;

use super::{outputs::Outputs, printout::Printout, progress::Progress};
use crate::{
    error::{Error, Result},
    grid::Generation,
    lab::cycle::{self, Cycle, Finding},
    universe::Simulation,
};

pub(super) const DEFAULT_CAP: Generation = 1_000_000;

/// Steps to the end of the first cycle, or to generation `end`, or to Ctrl+C.
///
/// The outputs follow the search, so they are up to date wherever it is stopped. A cycle shows
/// only some time after it has closed, and what was recorded meanwhile is taken back.
pub(super) fn advance(
    end: Generation,
    simulation: &mut Simulation,
    outputs: &mut Outputs<'_>,
    progress: &mut Progress,
) -> Result<Option<Cycle>> {
    let origin = if outputs.needs_replay() { Some(simulation.snapshot()?) } else { None };
    let cap = end - simulation.generation();
    let finding = cycle::find_while_recording(
        simulation,
        cap,
        progress.stop,
        &mut |simulation, generation| outputs.advance_to(generation, progress, simulation),
    );
    let cycle = match finding {
        Ok(Finding::Cycle(cycle)) => cycle,
        Ok(_) | Err(Error::Stopped) => return Ok(None),
        Err(error) => return Err(error),
    };
    progress.clear();
    outputs.end_at(simulation.generation())?;
    if let Some(origin) = origin {
        outputs.replay(origin, simulation, progress.stop)?;
    }
    Ok(Some(cycle))
}

pub(super) fn report(report: &mut Printout, cycle: Option<Cycle>) {
    report.field("cycle", cycle.map(|cycle| json!({"start": cycle.start, "period": cycle.period})));
    report.line("cycle", Some(in_words(cycle)));
}

pub(super) fn in_words(cycle: Option<Cycle>) -> String {
    match cycle {
        Some(Cycle { start, period, .. }) => format!("period {period}, from generation {start}"),
        None => "none found".into(),
    }
}
