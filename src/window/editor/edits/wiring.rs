//! What a Reset keeps of the edits that were made to a running circuit.

use super::{change::Change, line::Line, rearrange::Rearrangement};
use crate::rule::wireworld::{HEAD, TAIL, WIRE};

/// What a later change does to the wiring, to be done again in the first generation. A stamped part
/// keeps its electrons. Those that were placed or removed by hand are as they were at the start.
pub(crate) fn effect_on_wiring(change: &Change) -> Option<Change> {
    match change {
        Change::Line(line) if line.state != 0 => {
            Some(Change::Underlay(Line { state: WIRE, ..*line }))
        }
        Change::RemoveElectrons | Change::Rearrange(_, Rearrangement::Advance(_)) => None,
        other => Some(other.clone()),
    }
}

/// Whether a change places, removes or steps electrons by hand, which [`effect_on_wiring`] omits.
pub(crate) fn moves_electrons(change: &Change) -> bool {
    match change {
        Change::Line(line) => matches!(line.state, HEAD | TAIL),
        Change::RemoveElectrons | Change::Rearrange(_, Rearrangement::Advance(_)) => true,
        _ => false,
    }
}
