//! What becomes of a cell under Super. History is the same rule, with only the states up to 6.

use super::{Plain, Verdicts};
use crate::rule::table::Fold;

const TRAIL: u8 = 2;
const MARKED_ON: u8 = 3;
const MARKED_OFF: u8 = 4;
const START: u8 = 5;
pub(super) const WALL: u8 = 6;
/// These two are like the marked states, but what is born beyond them leaves no trail.
const BOUNDARY_ON: u8 = 7;
const BOUNDARY_OFF: u8 = 8;
/// From here on, a live cell leaves no trail and a dead one is a label.
const NO_TRAIL: u8 = 13;
const VANISHING: u8 = 14;

pub(super) struct History<'a>(pub(super) &'a Plain);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    centre: u8,
    verdicts: Verdicts,
    has_wall: bool,
    /// Whether a neighbour sets off the label in the centre.
    is_triggered: bool,
    parents: Parents,
}

/// The live neighbours of a dead cell, as far as they decide the colour of a newborn one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Parents {
    /// The state of those that have a colour to pass on, or 0 if none has.
    colour: u8,
    /// Whether those disagree.
    is_mixed: bool,
    has_marked: bool,
    has_boundary: bool,
}

impl Parents {
    /// Whatever other parents there are, the child of these is in state 1.
    const PLAIN: Self = Self { colour: 1, is_mixed: false, has_marked: false, has_boundary: false };

    fn and(self, state: u8) -> Self {
        match state {
            _ if state.is_multiple_of(2) || self == Self::PLAIN => self,
            1 | START => Self::PLAIN,
            MARKED_ON => Self { has_marked: true, ..self },
            BOUNDARY_ON => Self { has_boundary: true, ..self },
            _ if self.colour == 0 || self.colour == state => Self { colour: state, ..self },
            _ if self.colour.min(state) >= NO_TRAIL => {
                Self { colour: NO_TRAIL, is_mixed: true, ..self }
            }
            _ => Self::PLAIN,
        }
    }

    fn child(self) -> u8 {
        match self.colour {
            0 if self.has_boundary && !self.has_marked => NO_TRAIL,
            0 => 1,
            ..NO_TRAIL if self.has_marked => 1,
            NO_TRAIL.. if self.has_marked && (self.has_boundary || self.is_mixed) => 1,
            NO_TRAIL.. if self.has_boundary => NO_TRAIL,
            colour => colour,
        }
    }
}

/// What a label turns into beside a neighbour that sets it off, and whether `neighbour` does.
fn label_change(label: u8, neighbour: u8) -> (u8, bool) {
    let is_lively = neighbour % 2 == 1 || neighbour == VANISHING;
    match label {
        16 => (VANISHING, is_lively),
        18 => (22, neighbour == 22),
        20 => (18, neighbour == 18),
        22 => (20, neighbour == 20),
        24 => (18, is_lively || neighbour == 18),
        _ => (label, false),
    }
}

impl Fold for History<'_> {
    type Summary = Summary;

    fn start(&self, centre: u8) -> Summary {
        let verdicts = self.0.verdicts[usize::from(centre % 2)];
        Summary {
            centre,
            verdicts,
            has_wall: false,
            is_triggered: false,
            parents: Parents::default(),
        }
    }

    fn see(&self, seen: Summary, neighbour: usize, state: u8) -> Summary {
        let verdicts = self.0.see(seen.verdicts, neighbour, state % 2 == 1);
        let can_be_born = seen.centre.is_multiple_of(2) && verdicts != Verdicts::default();
        Summary {
            centre: seen.centre,
            verdicts,
            has_wall: seen.has_wall || state == WALL,
            is_triggered: seen.is_triggered || label_change(seen.centre, state).1,
            parents: if can_be_born { seen.parents.and(state) } else { Parents::PLAIN },
        }
    }

    fn next_state(
        &self,
        Summary { centre, verdicts, has_wall, is_triggered, parents }: Summary,
    ) -> u8 {
        let is_alive = centre % 2 == 1;
        match centre {
            WALL => WALL,
            BOUNDARY_ON | BOUNDARY_OFF | NO_TRAIL.. if has_wall => 0,
            _ if is_alive && verdicts.fires() && !has_wall => centre,
            1 => TRAIL,
            START => MARKED_OFF,
            ..NO_TRAIL if is_alive => centre + 1,
            _ if is_alive => 0,
            MARKED_OFF | BOUNDARY_OFF if verdicts.fires() => centre - 1,
            _ if verdicts.fires() => parents.child(),
            VANISHING => 0,
            _ if is_triggered => label_change(centre, 0).0,
            _ => centre,
        }
    }
}
