//! Hutton's transitions. What is built is turned as the wire that builds it, and one more pulse
//! makes that wire draw back.
//!
//! While it builds, the end of an ordinary wire is always excited, so that the new cell can tell
//! its direction. It shows a gap in the train by being special for that generation.

use super::states::{
    Cell, Direction,
    Kind::{self, Ordinary, Special},
    Side, Surroundings,
};

/// Stands for any special arrow with no pulse. A wire that has just built one draws back.
const QUIET_SPECIAL: Cell =
    Cell::Arrow { kind: Special, direction: Direction(0), is_excited: false };

/// What an arrow needs to know of the cell that it points at.
pub(super) fn worth_knowing_ahead(cell: Cell) -> Option<Cell> {
    match cell {
        Cell::Building(_) => Some(cell),
        Cell::Arrow { kind: Special, is_excited: false, .. } => Some(QUIET_SPECIAL),
        _ => None,
    }
}

pub(super) fn next(around: Surroundings) -> Cell {
    match around.centre {
        Cell::Building(pulses) => build(around, pulses),
        Cell::Arrow { kind: Special, direction, is_excited } => {
            special_arrow(around, direction, is_excited)
        }
        _ if around.is_hit_by(Special) => Cell::EMPTY,
        Cell::Arrow { direction, is_excited, .. } => ordinary_arrow(around, direction, is_excited),
        Cell::CONFLUENT if is_crossing(around) => around.crossing(),
        Cell::Crossing(_) => around.crossing(),
        Cell::Confluent { next, .. } => {
            Cell::Confluent { now: next, next: around.has_every_input() }
        }
    }
}

fn is_crossing(around: Surroundings) -> bool {
    let inputs = around.sides.iter().filter(|side| matches!(side, Side::Input(..)));
    inputs.count() == 2 && around.sides.iter().filter(|&&side| side == Side::Output).count() == 2
}

fn ordinary_arrow(around: Surroundings, direction: Direction, is_excited: bool) -> Cell {
    let is_fed = around.is_fed(Ordinary);
    match (around.ahead, is_excited) {
        // A confluent cell is finished, and a further pulse starts the next cell in this one's place.
        (Some(Cell::Building(0b111)), true) => Cell::Building(is_fed.into()),
        // An arrow is finished, and a further pulse draws the wire back.
        (Some(Cell::Building(0b1000) | QUIET_SPECIAL), _)
        | (Some(Cell::Building(0b100)), true)
        | (Some(Cell::Building(0b101)), false)
            if is_fed =>
        {
            Cell::EMPTY
        }
        (Some(Cell::Building(..=0b11)), true) if !is_fed => Cell::arrow(Special, direction, true),
        _ => Cell::arrow(Ordinary, direction, is_fed),
    }
}

fn special_arrow(around: Surroundings, direction: Direction, is_excited: bool) -> Cell {
    let is_hit = around.is_hit_by(Ordinary);
    let ends_ordinary_wire = is_hit || around.sides.contains(&Side::Input(Ordinary, false));
    match around.ahead.filter(|_| is_excited) {
        Some(Cell::Building(1..=0b100)) if ends_ordinary_wire => {
            Cell::arrow(if is_hit { Ordinary } else { Special }, direction, true)
        }
        Some(Cell::Building(1..)) if ends_ordinary_wire && !is_hit => {
            Cell::arrow(Ordinary, direction, false)
        }
        Some(Cell::EMPTY) => {
            Cell::arrow(Special, direction, around.has_behind_or_beside(Side::Input(Special, true)))
        }
        _ if is_hit => Cell::EMPTY,
        _ => Cell::arrow(Special, direction, around.is_fed(Special)),
    }
}

fn build(around: Surroundings, pulses: u8) -> Cell {
    let train = 2 * pulses + u8::from(around.is_hit_by(Ordinary));
    let Some((kind, forward)) = builder(around) else {
        // No machine leaves a cell half built. If one is left so, it goes on as it does in Golly.
        return Cell::of(match train {
            0b1010 => 7,
            0b1100 => 17,
            0b1110 => 15,
            0b10000 => 8,
            _ => train,
        });
    };
    let built = |kind, quarters_left| Cell::arrow(kind, forward.left(quarters_left), false);
    match train {
        0 | 0b10000 => built(Ordinary, 0),
        0b10001 => built(Ordinary, 1),
        0b1001 => built(Ordinary, 2),
        0b1010 => built(Ordinary, 3),
        // Two wires that build one cell give this in Golly.
        0b1011 if kind == Special => Cell::of(Cell::CONFLUENT.state() + forward.0),
        0b1011..=0b1110 => built(Special, train - 0b1011),
        0b1111 => Cell::CONFLUENT,
        _ => Cell::Building(train),
    }
}

/// The excited arrow that points at the centre. Of several, it is the one of the lowest direction.
fn builder(around: Surroundings) -> Option<(Kind, Direction)> {
    Direction::ALL.into_iter().find_map(|forward| {
        match around.sides[usize::from(forward.left(2).0)] {
            Side::Input(kind, true) => Some((kind, forward)),
            _ => None,
        }
    })
}
