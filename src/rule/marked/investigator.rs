//! What becomes of a cell under Investigator.

use super::{Plain, Verdicts};
use crate::rule::table::Fold;

/// The states that take turns with each other. All others above 1 never change.
const TWINS: [[u8; 2]; 4] = [[6, 7], [10, 11], [12, 13], [19, 20]];
/// For a dead cell and for a live one, the neighbours that switch it at once,
const SWITCHING: [&[u8]; 2] = [&[8, 9, 12, 13, 14], &[2, 3, 6, 7, 14, 16]];
/// and the neighbours that it takes for alive.
const COUNTED: [&[u8]; 2] =
    [&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19], &[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]];
/// Beside these, a birth needs a neighbour in state 1.
const CATALYSTS: [u8; 2] = [15, 16];

pub(super) struct Investigator<'a>(pub(super) &'a Plain);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    centre: u8,
    verdicts: Verdicts,
    is_switched: bool,
    has_catalyst: bool,
    has_parent: bool,
}

impl Fold for Investigator<'_> {
    type Summary = Summary;

    fn start(&self, centre: u8) -> Summary {
        let verdicts = self.0.verdicts.get(usize::from(centre)).copied().unwrap_or_default();
        Summary { centre, verdicts, ..Summary::default() }
    }

    fn see(&self, seen: Summary, neighbour: usize, state: u8) -> Summary {
        let centre @ ..=1 = usize::from(seen.centre) else { return seen };
        Summary {
            centre: seen.centre,
            verdicts: self.0.see(seen.verdicts, neighbour, COUNTED[centre].contains(&state)),
            is_switched: seen.is_switched || SWITCHING[centre].contains(&state),
            has_catalyst: seen.has_catalyst || CATALYSTS.contains(&state),
            has_parent: seen.has_parent || state == 1,
        }
    }

    fn next_state(
        &self,
        Summary { centre, verdicts, is_switched, has_catalyst, has_parent }: Summary,
    ) -> u8 {
        match centre {
            0 | 1 if is_switched => 1 - centre,
            0 if has_catalyst && !has_parent => 0,
            0 | 1 => verdicts.fires().into(),
            _ => TWINS
                .iter()
                .find(|twins| twins.contains(&centre))
                .map_or(centre, |[one, other]| one + other - centre),
        }
    }
}
