//! Larger than Life: birth and survival by the number of live cells in a wide neighbourhood.

mod limits;
mod notation;
mod shape;
mod sums;

use std::{
    hash::{Hash, Hasher},
    ops::RangeInclusive,
};

use crate::grid::Lattice;

pub(crate) use limits::Limits;
pub(super) use notation::looks_like_larger;
pub(crate) use shape::{NAMED_SHAPES, Shape};
pub(crate) use sums::Sums;

/// Whole numbers, as intervals in rising order that do not touch.
pub(crate) type Counts = Vec<RangeInclusive<i32>>;

/// A rule as it is written.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Definition {
    range: u32,
    states: u16,
    shape: Shape,
    /// What a cell in each state counts for. Without them, only state 1 counts.
    state_weights: Option<Vec<u8>>,
    /// Whether a live cell counts itself. Only the older notation says, and the newer means no.
    counts_middle: Option<bool>,
    birth: Counts,
    survival: Counts,
    /// Whether the engines invert the cells before this rule and after it. See [`Rule::phases`](super::Rule::phases).
    inversions: [bool; 2],
    /// Whether triangles point up where x + y is even, and not down.
    is_flipped: bool,
}

/// The engines work with a cell's *total*: the sum over its neighbourhood, its own place included,
/// of each place's weight times the weight of the state there.
pub(crate) struct Larger {
    definition: Definition,
    /// The totals that are possible.
    pub(crate) totals: RangeInclusive<i32>,
    /// The possible totals with which an empty cell is born.
    pub(crate) births: Counts,
    /// The possible totals with which a live cell survives.
    pub(crate) survivals: Counts,
    /// The weights of all the places together.
    whole_weight: i32,
    /// The cheapest way to find every cell's total.
    pub(crate) sums: Sums,
}

impl Larger {
    fn new(definition: Definition) -> Self {
        let (negative, positive) = definition.weight_sums();
        let (heaviest, whole_weight) = (definition.heaviest_state(), negative + positive);
        let totals = negative * heaviest..=positive * heaviest;
        let possible = |counts: &Counts, shift: i32| -> Counts {
            let clip = |counts: &RangeInclusive<i32>| {
                (counts.start() + shift).max(*totals.start())
                    ..=(counts.end() + shift).min(*totals.end())
            };
            counts.iter().map(clip).filter(|totals| !totals.is_empty()).collect()
        };
        let mut firing = [
            possible(&definition.birth, 0),
            possible(&definition.survival, definition.survivor_offset()),
        ];
        let [inverts_before, inverts_after] = definition.inversions;
        if inverts_before {
            // A total and that of the inverted cells always add up to this.
            let both = whole_weight * (definition.state_weight(0) + definition.state_weight(1));
            firing.reverse();
            firing = firing.map(|counts| {
                possible(&counts.iter().rev().map(|it| -it.end()..=-it.start()).collect(), both)
            });
        }
        let [births, survivals] =
            firing.map(|counts| if inverts_after { gaps(&counts, &totals) } else { counts });
        let has_triangles = definition.shape.lattice() == Lattice::Triangles;
        let sums =
            Sums::cheapest(definition.reach(), has_triangles, |dx, dy| definition.weight(dx, dy));
        Self { definition, totals, births, survivals, whole_weight, sums }
    }

    /// As [`Rule::between_backgrounds`](super::Rule::between_backgrounds).
    pub(super) fn between_backgrounds(&self, before: bool, after: bool) -> Self {
        Self::new(Definition { inversions: [before, after], ..self.definition.clone() })
    }

    /// With its triangles the other way up.
    pub(super) fn flipped(&self) -> Self {
        Self::new(Definition { is_flipped: !self.definition.is_flipped, ..self.definition.clone() })
    }

    /// How far a cell looks.
    pub(crate) fn range(&self) -> u32 {
        self.definition.reach()
    }

    /// The number after the `R`, which for triangles is less than the range.
    pub(crate) fn written_range(&self) -> u32 {
        self.definition.range
    }

    /// The shortest side that Golly lets a grid have.
    pub(super) fn least_side(&self) -> u32 {
        2 * self.definition.shape.width(self.definition.range)
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.definition.shape.lattice()
    }

    pub(super) fn states(&self) -> u16 {
        self.definition.states
    }

    /// The weight of the place so far right of and below a cell, whose x + y may be odd.
    pub(crate) fn weight(&self, dx: i32, dy: i32, is_odd: bool) -> i32 {
        let is_upside_down = is_odd && self.lattice() == Lattice::Triangles;
        self.definition.weight(dx, if is_upside_down { -dy } else { dy })
    }

    /// The weight of each state, unless only state 1 counts.
    pub(crate) fn state_weights(&self) -> Option<&[u8]> {
        self.definition.state_weights.as_deref()
    }

    /// The most that a total can differ from the one above it.
    pub(crate) fn largest_step(&self) -> i32 {
        self.sums.largest_step * self.definition.heaviest_state()
    }

    pub(crate) fn state_weight(&self, state: u8) -> i32 {
        self.definition.state_weight(state)
    }

    /// Whether a cell with this total is born or survives, if its state allows.
    pub(crate) fn fires(&self, state: u8, total: i32) -> bool {
        let totals = if state == 0 { &self.births } else { &self.survivals };
        totals.iter().any(|totals| totals.contains(&total))
    }

    /// The total of the middle one of 3x3 cells, with empty space all around them.
    pub(super) fn total_of_block(&self, block: [u8; 9]) -> i32 {
        let empty = self.state_weight(0);
        let excess = |(place, state): (i32, u8)| {
            self.weight(place % 3 - 1, place / 3 - 1, false) * (self.state_weight(state) - empty)
        };
        self.whole_weight * empty + (0..).zip(block).map(excess).sum::<i32>()
    }

    /// Whether a live cell survives where every cell is alive.
    pub(super) fn keeps_full_space(&self) -> bool {
        self.fires(1, self.whole_weight * self.state_weight(1))
    }

    /// The count that the rule's notation speaks of, and the counts that it lists for such a cell.
    pub(crate) fn as_written(&self, state: u8, total: i32) -> (i32, &Counts) {
        match state {
            1 if self.definition.inversions != [false; 2] => (total, &self.survivals),
            _ if self.definition.inversions != [false; 2] => (total, &self.births),
            1 => (total - self.definition.survivor_offset(), &self.definition.survival),
            _ => (total, &self.definition.birth),
        }
    }
}

/// The numbers of `all` that are not among `counts`.
fn gaps(counts: &Counts, all: &RangeInclusive<i32>) -> Counts {
    let starts = [*all.start()].into_iter().chain(counts.iter().map(|counts| counts.end() + 1));
    let ends = counts.iter().map(|counts| counts.start() - 1).chain([*all.end()]);
    starts.zip(ends).map(|(start, end)| start..=end).filter(|gap| !gap.is_empty()).collect()
}

impl Definition {
    /// The engines' circuits cannot tell the two kinds of triangle apart, so those never have range 1.
    fn reach(&self) -> u32 {
        self.shape.width(self.range).max(if self.shape.lattice() == Lattice::Triangles {
            2
        } else {
            1
        })
    }

    fn weight(&self, dx: i32, dy: i32) -> i32 {
        let is_within =
            dx.unsigned_abs() <= self.shape.width(self.range) && dy.unsigned_abs() <= self.range;
        if is_within {
            self.shape.weight(self.range, dx, if self.is_flipped { -dy } else { dy })
        } else {
            0
        }
    }

    /// The sum of the negative weights, and that of the positive ones.
    fn weight_sums(&self) -> (i32, i32) {
        let offsets = || -(self.reach() as i32)..=self.reach() as i32;
        let weights = offsets().flat_map(|dy| offsets().map(move |dx| self.weight(dx, dy)));
        weights.fold((0, 0), |(negative, positive), weight| {
            (negative + weight.min(0), positive + weight.max(0))
        })
    }

    fn state_weight(&self, state: u8) -> i32 {
        match &self.state_weights {
            Some(weights) => weights.get(usize::from(state)).map_or(0, |&weight| weight.into()),
            None => (state == 1).into(),
        }
    }

    fn heaviest_state(&self) -> i32 {
        self.state_weights.iter().flatten().max().map_or(1, |&weight| weight.into())
    }

    /// How much a live cell's total exceeds the count that the notation speaks of.
    fn survivor_offset(&self) -> i32 {
        let middle = i32::from(self.counts_middle == Some(true));
        match self.shape {
            // The middle has its own weight, whatever M says.
            Shape::Weighted { .. } => 0,
            // Here too, and yet Golly adds one more for M1.
            Shape::Named('G') => -middle,
            _ => 1 - middle,
        }
    }
}

impl PartialEq for Larger {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

impl Eq for Larger {}

impl Hash for Larger {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.definition.hash(state);
    }
}
