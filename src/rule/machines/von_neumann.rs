//! Von Neumann's transitions, and Nobili's additions to them.

use super::states::{
    Cell,
    Kind::{Ordinary, Special},
    Side, Surroundings,
};

/// The states that the trains of pulses 1001 to 1111, 10000 and 10001 build.
const BUILT: [u8; 9] = [11, 12, 17, 18, 19, 20, 25, 9, 10];

pub(super) fn next(around: Surroundings, is_nobili: bool) -> Cell {
    match around.centre {
        Cell::Building(pulses) => {
            match 2 * pulses + u8::from(around.is_hit_by(Ordinary) || around.is_hit_by(Special)) {
                pulses @ ..=8 => Cell::Building(pulses),
                train => Cell::of(BUILT[usize::from(train) - 9]),
            }
        }
        Cell::Arrow { kind: Special, .. } if around.is_hit_by(Ordinary) => Cell::EMPTY,
        Cell::Arrow { kind: Special, direction, .. } => {
            Cell::arrow(Special, direction, around.is_fed(Special))
        }
        _ if around.is_hit_by(Special) => Cell::EMPTY,
        Cell::Arrow { direction, .. } => Cell::arrow(Ordinary, direction, around.is_fed(Ordinary)),
        _ if is_nobili && is_crossing(around) => around.crossing(),
        Cell::Crossing(_) => Cell::Confluent { now: false, next: around.has_every_input() },
        kept if is_nobili && !around.has_every_input() && !around.sides.contains(&Side::Output) => {
            kept
        }
        Cell::Confluent { next, .. } => {
            Cell::Confluent { now: next, next: around.has_every_input() }
        }
    }
}

/// Whether an ordinary wire comes in on each axis, and some wire leaves on each.
fn is_crossing(around: Surroundings) -> bool {
    let [quiet, excited] =
        [false, true].map(|is_excited| around.axes_with(Side::Input(Ordinary, is_excited)));
    around.axes_with(Side::Output) == [true; 2] && (0..2).all(|axis| quiet[axis] || excited[axis])
}
