//! What a click and a drag do to a wire.

use crate::{
    error::Result,
    grid::{Point, Region},
    rule::wireworld::{HEAD, TAIL, WIRE},
    window::{
        editor::{edits::change::Change, world::LiveWorld},
        locale::text,
    },
};

/// The way that an electron faces when the pointer has not said: right, or else down.
pub(crate) const USUAL_WAY: (i128, i128) = (2, 1);

/// Puts a head on the wire at `cell`, and tails behind it, so that it runs `toward` another cell.
pub(crate) async fn place_electron(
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
pub(crate) fn behind(wires: &[(i128, i128)], way: (i128, i128)) -> Vec<(i128, i128)> {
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

pub(crate) async fn cycle_state(world: &mut LiveWorld, cell: Point) -> Result<()> {
    let state = match world.universe.cell(cell).await? {
        0 => WIRE,
        WIRE => HEAD,
        HEAD => TAIL,
        _ => 0,
    };
    world.edit(Change::cell(cell, state)).await
}
