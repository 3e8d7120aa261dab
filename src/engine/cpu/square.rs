//! HashLife's smallest piece of work: a square of 64 cells a side, stepped up to 16 generations.
//!
//! A row is one word, and the rows are dealt out so that each lane of a vector has its own band of
//! them. The rows above and below a vector are then simply the vectors before and after it. Cells
//! near the square's sides come out wrong, but that does not reach the middle in time.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    circuit::{Circuit, SPARE_ROWS},
    column::Extent,
    counting::{Counting, Pair, Sum, Wireworld},
    history, level,
    named::Life,
    vector::{Bits, Row, WORDS},
};
use crate::rule::Rule;

const SIDE: usize = 64;
/// A plane of a quarter or of the middle is 32 cells a side, with two rows in each word.
pub(crate) const QUARTER_WORDS: usize = 16;
const LOW_HALF: u64 = u32::MAX as u64;

/// One plane, with its rows dealt out to the lanes.
type Square = [u64; SIDE];

#[derive(Clone)]
pub(crate) struct SquareStepper {
    /// The circuits of the first generation and of the second, which take turns.
    circuits: [Circuit; 2],
    level: Level,
    /// Working space for [`Circuit::advance`].
    tile: Vec<Vec<Row>>,
    firing: Vec<Row>,
}

impl SquareStepper {
    /// There is none for rules that are decided cell by cell. The two `rules` take turns.
    pub(crate) fn new(rules: [Rule; 2]) -> Option<Self> {
        Some(Self::at_level(level::widest(), rules))
            .filter(|stepper| !stepper.circuits[0].is_cellwise())
    }

    /// Lets the other rule have the first generation.
    pub(crate) fn swap_rules(&mut self) {
        self.circuits.reverse();
    }

    pub(crate) fn at_level(level: Level, rules: [Rule; 2]) -> Self {
        let tile = vec![vec![Row::default(); SIDE / WORDS + 2 + SPARE_ROWS]; rules[0].planes()];
        Self { circuits: super::circuits_of(rules), level, tile, firing: Vec::new() }
    }

    pub(crate) fn kernel(&self) -> String {
        level::name(self.level)
    }

    /// Sets `middle` to the middle of the square after `generations`, plane after plane.
    pub(crate) fn step(&mut self, quarters: impl Quarters, generations: usize, middle: &mut [u64]) {
        dispatch!(self.level, simd => self.step_with(simd, &quarters, generations, middle));
    }

    #[inline(always)]
    fn step_with<S: Simd>(
        &mut self,
        simd: S,
        quarters: &impl Quarters,
        generations: usize,
        middle: &mut [u64],
    ) {
        let [first, second] = &self.circuits;
        if first.is_life() && second.is_life() {
            step_in_registers::<S::u64s, 1, _>(simd, &Life, quarters, generations, middle);
        } else if first.is_life_history() && !has_marks(quarters) {
            step_in_registers::<S::u64s, 2, _>(
                simd,
                &history::Trails,
                quarters,
                generations,
                middle,
            );
            middle[2 * QUARTER_WORDS..].fill(0);
        } else if first.is_wireworld() {
            step_in_registers::<S::u64s, 2, _>(simd, &Wireworld, quarters, generations, middle);
        } else {
            self.step_as_tile(simd, quarters, generations, middle);
        }
    }

    /// Any rule, by the dense engine's own circuits. Those move the cells up and left as they step.
    #[inline(always)]
    fn step_as_tile<S: Simd>(
        &mut self,
        simd: S,
        quarters: &impl Quarters,
        generations: usize,
        middle: &mut [u64],
    ) {
        const ROWS: usize = SIDE / WORDS;
        for (plane, rows) in self.tile.iter_mut().enumerate() {
            rows[..ROWS]
                .copy_from_slice(&bytemuck::cast::<_, [Row; ROWS]>(deal(quarters, plane, WORDS)));
        }
        for generation in 0..generations {
            for rows in &mut self.tile {
                // Each band is followed by the first two rows of the next.
                for row in 0..2 {
                    rows[ROWS + row] = rows[row];
                    rows[ROWS + row].0.copy_within(1.., 0);
                }
            }
            let extent = Extent { words: WORDS, rows: ROWS };
            self.circuits[generation % 2].advance::<S::u64s>(
                simd,
                &mut self.tile,
                extent,
                &mut self.firing,
            );
        }
        for (rows, middle) in self.tile.iter().zip(middle.chunks_mut(QUARTER_WORDS)) {
            gather(bytemuck::cast_slice(rows), WORDS, SIDE / 4 - generations, middle);
        }
    }
}

/// The four quarters of a square, in reading order.
pub(crate) trait Quarters {
    /// Two rows of one quarter. The planes follow each other, [`QUARTER_WORDS`] to each.
    fn word(&self, quarter: usize, index: usize) -> u64;
}

/// Whether a square of History has more than live cells and trails.
#[inline(always)]
fn has_marks(quarters: &impl Quarters) -> bool {
    (0..4).any(|quarter| {
        let words = |plane| -> [u64; QUARTER_WORDS] {
            std::array::from_fn(|at| quarters.word(quarter, plane * QUARTER_WORDS + at))
        };
        history::has_marks([&words(0), &words(1), &words(2)])
    })
}

/// Where row `y` goes, for vectors of this many lanes.
#[inline(always)]
fn place(y: usize, lanes: usize) -> usize {
    let band = SIDE / lanes;
    y % band * lanes + y / band
}

#[inline(always)]
fn deal(quarters: &impl Quarters, plane: usize, lanes: usize) -> Square {
    let mut square = [0; SIDE];
    for half in 0..2 {
        for pair in 0..QUARTER_WORDS {
            let index = plane * QUARTER_WORDS + pair;
            let (west, east) = (quarters.word(2 * half, index), quarters.word(2 * half + 1, index));
            let y = half * SIDE / 2 + 2 * pair;
            square[place(y, lanes)] = west & LOW_HALF | east << 32;
            square[place(y + 1, lanes)] = west >> 32 | east & !LOW_HALF;
        }
    }
    square
}

/// Copies out the 32 rows and columns from `first` on.
#[inline(always)]
fn gather(square: &[u64], lanes: usize, first: usize, middle: &mut [u64]) {
    for (pair, word) in middle[..QUARTER_WORDS].iter_mut().enumerate() {
        let y = first + 2 * pair;
        let (upper, lower) = (square[place(y, lanes)], square[place(y + 1, lanes)]);
        *word = upper >> first & LOW_HALF | lower >> first << 32;
    }
}

#[inline(always)]
fn step_in_registers<V: Bits, const PLANES: usize, R: Counting<V, PLANES>>(
    simd: V::Simd,
    rule: &R,
    quarters: &impl Quarters,
    generations: usize,
    middle: &mut [u64],
) {
    let mut planes = [[0; SIDE]; PLANES];
    for (index, plane) in planes.iter_mut().enumerate() {
        *plane = deal(quarters, index, V::LEN);
    }
    let vectors = SIDE / V::LEN;
    for _ in 0..generations {
        let first = sum_across(R::firing(load(simd, &planes, 0)));
        let last = sum_across(R::firing(load::<V, PLANES>(simd, &planes, vectors - 1)));
        let (mut above, mut upper) = (from_lane_before(last), first);
        for at in (0..vectors).step_by(2) {
            let (upper_cells, lower_cells) = (load(simd, &planes, at), load(simd, &planes, at + 1));
            let (lower, below) = if at + 2 < vectors {
                (
                    sum_across(R::firing(lower_cells)),
                    sum_across(R::firing(load(simd, &planes, at + 2))),
                )
            } else {
                (last, from_lane_after(first))
            };
            let pair = Pair::of(upper, lower);
            store(&mut planes, at, rule.next(upper_cells, pair, above));
            store(&mut planes, at + 1, rule.next(lower_cells, pair, below));
            (above, upper) = (lower, below);
        }
    }
    for (plane, middle) in planes.iter().zip(middle.chunks_mut(QUARTER_WORDS)) {
        gather(plane, V::LEN, SIDE / 4, middle);
    }
}

#[inline(always)]
fn load<V: Bits, const PLANES: usize>(
    simd: V::Simd,
    planes: &[Square; PLANES],
    at: usize,
) -> [V; PLANES] {
    let mut cells = [V::splat(simd, 0); PLANES];
    for (cells, plane) in cells.iter_mut().zip(planes) {
        *cells = V::from_slice(simd, &plane[at * V::LEN..][..V::LEN]);
    }
    cells
}

#[inline(always)]
fn store<V: Bits, const PLANES: usize>(
    planes: &mut [Square; PLANES],
    at: usize,
    cells: [V; PLANES],
) {
    for (cells, plane) in cells.iter().zip(planes) {
        cells.store_slice(&mut plane[at * V::LEN..][..V::LEN]);
    }
}

#[inline(always)]
fn sum_across<V: Bits>(row: V) -> Sum<V> {
    Sum::of([row << 1, row, row >> 1])
}

#[inline(always)]
fn from_lane_before<V: Bits>(Sum { ones, twos }: Sum<V>) -> Sum<V> {
    Sum { ones: ones.rotate_elements_right::<1>(), twos: twos.rotate_elements_right::<1>() }
}

#[inline(always)]
fn from_lane_after<V: Bits>(Sum { ones, twos }: Sum<V>) -> Sum<V> {
    Sum { ones: ones.rotate_elements_left::<1>(), twos: twos.rotate_elements_left::<1>() }
}
