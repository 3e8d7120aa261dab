//! Wireworld's own edits: placing and removing electrons, and keeping the wiring through a Reset.

use super::{change::Change, line::Line, live_world::LiveWorld, rearrange::Rearrangement};
use crate::{
    error::Result,
    grid::{
        Point, Region,
        wireworld::{HEAD, TAIL, WIRE},
    },
    locale::text,
    rule::Rule,
    universe::Universe,
};

/// The way that an electron faces when the pointer has not said: right, or else down.
const USUAL_WAY: (i128, i128) = (2, 1);

/// Puts a head on the wire at `cell`, and tails behind it, so that it runs `toward` another cell.
pub(super) async fn place_electron(
    world: &mut LiveWorld,
    cell: Point,
    toward: Point,
) -> Result<()> {
    let block = world.universe.read(Region::of_cell(cell).with_margin(1, 1)).await?;
    if block.get(1, 1) == 0 {
        return Err(text!("electron-needs-wire").refusal());
    }
    let around = (0..9).filter(|&at| at != 4 && block.get(at % 3, at / 3) != 0);
    let wires: Vec<_> = around.map(|at| (i128::from(at % 3) - 1, i128::from(at / 3) - 1)).collect();
    let tails = behind(&wires, (toward.x - cell.x, toward.y - cell.y));
    // A tail ahead, left by an electron that faced the other way, would block this one.
    let ahead_is_tail = |&(x, y): &(i128, i128)| block.get((x + 1) as u32, (y + 1) as u32) == TAIL;
    let cleared = wires.iter().copied().filter(ahead_is_tail).map(|step| (step, WIRE));
    let states = cleared.chain(tails.into_iter().map(|step| (step, TAIL))).chain([((0, 0), HEAD)]);
    let set = |((x, y), state)| Change::cell(Point::new(cell.x + x, cell.y + y), state);
    world.edit_at_once(states.map(set)).await
}

/// Of the steps from a cell to the `wires` beside it, those that an electron going `way` came by.
fn behind(wires: &[(i128, i128)], way: (i128, i128)) -> Vec<(i128, i128)> {
    let lead = |&(x, y): &(i128, i128)| x * way.0 + y * way.1;
    let (Some(least), Some(most)) = (wires.iter().map(lead).min(), wires.iter().map(lead).max())
    else {
        return Vec::new();
    };
    match wires {
        // At the end of a wire there is only one way to go, unless the drag says otherwise.
        [_] if least >= 0 => Vec::new(),
        _ if least < 0 => wires.iter().copied().filter(|step| lead(step) < 0).collect(),
        _ if least == 0 && most > 0 => {
            wires.iter().copied().filter(|step| lead(step) == 0).collect()
        }
        _ if most == 0 => behind(wires, USUAL_WAY),
        _ => Vec::new(),
    }
}

/// Makes wire of every head and tail.
pub(super) async fn remove_electrons(universe: &mut Universe) -> Result<()> {
    let rule = universe.rule();
    let cells = universe.copy(universe.area()).await?;
    // Every part of a circuit is a live cell to Life, and every live cell is wire to Wireworld.
    universe.stamp(&cells.adopted(Rule::LIFE, rule)?.adopted(rule, Rule::LIFE)?).await
}

/// What a later change does to the wiring, to be done again in the first generation. A stamped part
/// keeps its electrons. Those that were placed or removed by hand are as they were at the start.
pub(super) fn effect_on_wiring(change: &Change) -> Option<Change> {
    match change {
        Change::Line(line) if line.state != 0 => {
            Some(Change::Underlay(Line { state: WIRE, ..*line }))
        }
        Change::RemoveElectrons | Change::Rearrange(_, Rearrangement::Advance) => None,
        other => Some(other.clone()),
    }
}

/// Whether a change places, removes or steps electrons by hand, which [`effect_on_wiring`] omits.
pub(super) fn moves_electrons(change: &Change) -> bool {
    match change {
        Change::Line(line) => matches!(line.state, HEAD | TAIL),
        Change::RemoveElectrons | Change::Rearrange(_, Rearrangement::Advance) => true,
        _ => false,
    }
}
