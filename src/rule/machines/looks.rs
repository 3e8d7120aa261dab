//! The names, colours and icons of the states from 1 on.

use super::states::Cell;
use crate::rule::Icons;

pub(super) const STATES: [(&str, u32); 31] = [
    ("sensitised", 0xff3c28),
    ("sensitised 0", 0xff7828),
    ("sensitised 1", 0xff8c32),
    ("sensitised 00", 0xffa546),
    ("sensitised 01", 0xffb95a),
    ("sensitised 10", 0xffcd6e),
    ("sensitised 11", 0xffe182),
    ("sensitised 000", 0xfaf032),
    ("ordinary, east", 0x5a6eff),
    ("ordinary, north", 0x5a6eff),
    ("ordinary, west", 0x5a6eff),
    ("ordinary, south", 0x5a6eff),
    ("excited ordinary, east", 0x3ce65a),
    ("excited ordinary, north", 0x3ce65a),
    ("excited ordinary, west", 0x3ce65a),
    ("excited ordinary, south", 0x3ce65a),
    ("special, east", 0xe63c3c),
    ("special, north", 0xe63c3c),
    ("special, west", 0xe63c3c),
    ("special, south", 0xe63c3c),
    ("excited special, east", 0xc85aff),
    ("excited special, north", 0xc85aff),
    ("excited special, west", 0xc85aff),
    ("excited special, south", 0xc85aff),
    ("confluent", 0x28b48c),
    ("confluent, excited next", 0xff8c46),
    ("confluent, excited now", 0xffff8c),
    ("confluent, excited now and next", 0x28dcdc),
    ("crossing, excited across", 0x46c8f0),
    ("crossing, excited upright", 0x46c8f0),
    ("crossing, excited both ways", 0xaaebff),
];

/// Arrows are arrows, confluent cells are diamonds, and cells that are being built are discs.
pub(super) fn icons() -> Icons {
    Icons::drawn(STATES.len() as u8, |state, [x, y]| match Cell::of(state) {
        Cell::Building(_) => x.hypot(y) < 0.75,
        Cell::Arrow { direction, .. } => {
            let (along, across) = [(x, y), (-y, x), (-x, y), (y, x)][usize::from(direction.0)];
            across.abs() < if along < 0.0 { 0.22 } else { 0.85 * (1.0 - along) }
        }
        Cell::Confluent { now, .. } => {
            (if now { 0.0 } else { 0.4 }..1.0).contains(&(x.abs() + y.abs()))
        }
        Cell::Crossing(pulses) => pulses
            .into_iter()
            .zip([y, x])
            .any(|(has_pulse, across)| across.abs() < if has_pulse { 0.4 } else { 0.12 }),
    })
}
