//! `cellforge run --probe`.

use anyhow::{Result, bail};

use super::{WrongUsage, resume::Start};
use crate::{
    export::STATS_COLUMNS,
    grid::{Point, Region},
    pattern::Probe,
    universe::Simulation,
};

/// A probe as the command line names it. With no cell, it is one of the pattern's own.
#[derive(Clone)]
pub(super) struct Wanted {
    name: String,
    cell: Option<Point>,
}

pub(super) fn parse(text: &str) -> Result<Wanted, String> {
    let (name, cell) = match text.contains('=') {
        true => text.parse().map(|Probe { name, cell, .. }| (name, Some(cell)))?,
        false => (Probe::parse_name(text)?, None),
    };
    if STATS_COLUMNS.contains(&name.as_str()) {
        return Err(format!("--stats has a column named {name} already"));
    }
    Ok(Wanted { name, cell })
}

/// Puts the wanted probes into the world of `start`, and returns them in their order.
/// `continues_table` says that rows about them may have been written by an earlier run.
pub(super) fn place(
    wanted: &[Wanted],
    start: &mut Start,
    continues_table: bool,
) -> Result<Vec<Probe>> {
    let own = start.setup.notes();
    let mut probes: Vec<Probe> = Vec::new();
    for Wanted { name, cell } in wanted {
        if probes.iter().any(|probe| probe.name == *name) {
            bail!(WrongUsage(format!("--probe names {name} twice")));
        }
        let saved = own.probe(name);
        let Some(cell) = cell.or(saved.map(|saved| saved.cell)) else {
            let names: Vec<_> = own.probes.iter().map(|probe| probe.name.as_str()).collect();
            let only = if names.is_empty() { "" } else { ", only " };
            bail!(
                "the pattern has no probe named {name}{only}{}: give its cell, as in {name}=-10,4",
                names.join(", ")
            );
        };
        if let Some(saved) = saved.filter(|saved| continues_table && saved.cell != cell) {
            bail!("the run so far had the probe {saved}: give that, or another name for the table");
        }
        probes.push(Probe {
            is_input: saved.is_some_and(|saved| saved.is_input),
            ..Probe::new(name, cell)
        });
    }
    start.setup.probes.clone_from(&probes);
    if start.setup.notes().probes.len() > Probe::MOST {
        bail!("the limit is {} probes, with the pattern's own", Probe::MOST);
    }
    Ok(probes)
}

/// Refuses a probe that lies off the grid.
pub(super) fn check_on_grid(probes: &[Probe], simulation: &Simulation) -> Result<()> {
    let grid = simulation.edges().extent(simulation.area());
    let Some(probe) = probes.iter().find(|probe| !grid.has_cell(probe.cell)) else { return Ok(()) };
    let Region { x, y, .. } = grid;
    let (right, bottom) = (grid.right() - 1, grid.bottom() - 1);
    bail!("the probe {probe} lies outside the grid, which reaches from {x},{y} to {right},{bottom}")
}
