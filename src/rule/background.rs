//! B0: rules under which empty space comes alive.
//!
//! Space far from any pattern is the *background*. As in Golly it is always alive if full space stays
//! full, and otherwise on odd generations. A bounded grid holds its cells as they are. An endless one
//! holds the cells that differ from the background, which follow rules without B0.

use super::{Arrangements, CENTRE, Family, Interned, Larger, Logic, Map, Rule};
use crate::grid::{Edges, Generation};

const FULL_BLOCK: u16 = 0b111_111_111;

impl Rule {
    /// Whether empty space comes alive, as it can under a table too.
    pub(crate) fn fills_empty_space(self) -> bool {
        self.next_state([0; 9]) != 0
    }

    /// Whether a plane of live cells stays alive.
    fn keeps_full_space(self) -> bool {
        self.larger().map_or_else(|| self.fires(FULL_BLOCK), Larger::keeps_full_space)
    }

    /// Whether empty space turns full and empty again by turns.
    pub(crate) fn flashes(self) -> bool {
        self.fills_empty_space() && !self.keeps_full_space()
    }

    /// Whether the background is ever alive. A table has none, whatever it does to empty space.
    pub(crate) fn has_background(self) -> bool {
        self.family == Family::TwoState && self.fills_empty_space()
    }

    pub(crate) fn is_background_alive(self, generation: Generation) -> bool {
        let plain = self.plain();
        plain.has_background() && (generation % 2 == 1 || plain.keeps_full_space())
    }

    /// Whether a world with these edges holds its dead cells as state 1, and its live cells as 0.
    /// A marked rule has only the states that differ from the background, on any grid.
    pub(crate) fn is_held_inverted(self, edges: Edges, generation: Generation) -> bool {
        self.is_background_alive(generation) && (!edges.is_bounded() || self.marked().is_some())
    }

    /// Whether cells must be inverted to stay the same world under `new` and its edges.
    pub(crate) fn inverts_into(
        self,
        edges: Edges,
        (new, new_edges): (Self, Edges),
        generation: Generation,
    ) -> bool {
        let would_be_inverted = !new_edges.is_bounded() || new.marked().is_some();
        self.is_background_alive(generation)
            && new.plain().has_background()
            && self.is_held_inverted(edges, generation) != would_be_inverted
    }

    /// The rules that the cells which differ from the background follow, from an even generation
    /// and from an odd one. Without a background, both are this rule.
    pub(crate) fn phases(self) -> [Self; 2] {
        if !self.has_background() {
            return [self; 2];
        }
        let is_alive = |generation| self.is_background_alive(generation);
        [0, 1].map(|generation| {
            self.between_backgrounds(is_alive(generation), is_alive(generation + 1))
        })
    }

    /// The rule of two states that inverts the cells if the background is alive `before`, applies
    /// this rule, and inverts them if the background is alive `after`.
    pub(super) fn between_backgrounds(self, before: bool, after: bool) -> Self {
        let neighbourhood = self.describe().neighbourhood;
        let fires =
            |block: u16| self.fires(if before { block ^ FULL_BLOCK } else { block }) != after;
        let logic = match self.logic {
            Logic::Arranged { .. } => Logic::Arranged {
                neighbourhood,
                birth: Arrangements::from_verdicts(neighbourhood, fires),
                survival: Arrangements::from_verdicts(neighbourhood, |block| fires(block | CENTRE)),
            },
            Logic::Larger(rule) => {
                Logic::Larger(Interned::new(rule.between_backgrounds(before, after)))
            }
            Logic::Map(_) | Logic::Table(..) => {
                Logic::Map(Interned::new(Map::from_verdicts(fires)))
            }
        };
        Self { family: Family::TwoState, logic }
    }

    /// The edges that a world gets in place of `wanted`. A table that would fill the plane wraps.
    pub(crate) fn possible_edges(self, wanted: Edges) -> Edges {
        let would_fill = !wanted.is_bounded() && self.fills_empty_space() && !self.has_background();
        if would_fill { Edges::Wrap } else { wanted }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::testing::{any_rule, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_phases_follow_the_rule_and_keep_empty_space_empty(rule in any_rule()) {
            for (generation, phase) in (0..).zip(rule.phases()) {
                let [before, after] = [0, 1].map(|later| rule.is_background_alive(generation + later));
                prop_assert!(!phase.fills_empty_space());
                for block in 0..512 {
                    let held = if before { block ^ FULL_BLOCK } else { block };
                    prop_assert_eq!(phase.fires(held) != after, rule.fires(block));
                }
            }
        }
    }
}
