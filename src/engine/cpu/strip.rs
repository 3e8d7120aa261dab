//! A census's piece of work: a strip one word wide and of any height, stepped a few generations.
//!
//! As in a tile, a row's successor is written where the row above it was, so the contents move up
//! a row each generation. Cells near the strip's sides come out wrong, one more each generation.

use fearless_simd::{Simd, SimdBase};

use super::{
    circuit::{Circuit, SPARE_ROWS},
    column::Extent,
    counting::{Counting, Pair, Sum},
    named::Life,
    vector::{Bits, Row, WORDS},
};
use crate::rule::Rule;

/// A strip has this many rows of any content after its own, since whole vectors are stepped.
const PADDING: usize = 2 * WORDS;
const MOST_GENERATIONS: usize = 4;

pub(crate) struct StripStepper {
    circuit: Circuit,
    is_life: bool,
    /// Working space for [`Circuit::advance`].
    tile: [Vec<Row>; 1],
}

impl StripStepper {
    /// For a rule of two states and range 1.
    pub(crate) fn new(rule: Rule) -> Self {
        let circuit = Circuit::of(rule);
        Self { is_life: circuit.is_life(), circuit, tile: [Vec::new()] }
    }

    /// The words that [`StripStepper::step`] needs for a strip of so many rows.
    pub(crate) fn room_for(rows: usize) -> usize {
        (MOST_GENERATIONS + 1) * (rows + PADDING)
    }

    /// Steps the first `rows` words of `room` for at most four generations, and returns the result.
    #[inline(always)]
    pub(crate) fn step<'a, S: Simd>(
        &mut self,
        simd: S,
        room: &'a mut [u64],
        rows: usize,
        generations: usize,
    ) -> &'a [u64] {
        if self.is_life {
            let rows = rows.next_multiple_of(S::u64s::LEN).max(2 * S::u64s::LEN);
            step_life::<S::u64s>(simd, room, rows, generations);
            return &room[generations * rows..];
        }
        self.step_apart(simd, &mut room[..rows + PADDING], generations);
        room
    }

    /// Keeps the circuits of all the rules out of the caller's loop.
    #[inline(never)]
    fn step_apart<S: Simd>(&mut self, simd: S, strip: &mut [u64], generations: usize) {
        simd.vectorize(
            #[inline(always)]
            || self.step_as_tile(simd, strip, generations),
        );
    }

    /// Any rule, by the dense engine's circuits. The strip is cut into a band for each word of a row.
    #[inline(always)]
    fn step_as_tile<S: Simd>(&mut self, simd: S, strip: &mut [u64], generations: usize) {
        let band = (strip.len() - PADDING).div_ceil(WORDS);
        let height = band + 2 * generations;
        self.tile[0].resize(height + SPARE_ROWS, Row::default());
        for word in 0..WORDS {
            for (row, &cells) in self.tile[0].iter_mut().zip(&strip[word * band..][..height]) {
                row.0[word] = cells;
            }
        }
        for generation in 1..=generations {
            let extent = Extent { words: WORDS, rows: height - 2 * generation };
            self.circuit.advance::<S::u64s>(simd, &mut self.tile, extent, &mut Vec::new());
        }
        for word in 0..WORDS {
            for (row, cells) in self.tile[0].iter().zip(&mut strip[word * band..][..band]) {
                // The circuits also move the cells left.
                *cells = row.0[word] << generations;
            }
        }
    }
}

/// Life's circuit adds three rows of three cells. Here it is given three columns instead.
///
/// Each generation is written after the one before it, so that one loop does them all. The end of a
/// loop is hard to predict, and costs as much as three vectors.
#[inline(always)]
fn step_life<V: Bits>(simd: V::Simd, room: &mut [u64], rows: usize, generations: usize) {
    let mut rest = &mut room[..(generations + 1) * rows];
    while rest.len() >= rows + V::LEN {
        let (present, future) = rest.split_at_mut(rows);
        let words = &present[..V::LEN + 2];
        let above = V::from_slice(simd, &words[..V::LEN]);
        let middle = V::from_slice(simd, &words[1..=V::LEN]);
        let below = V::from_slice(simd, &words[2..]);
        let own = Sum::of([above, middle, below]);
        let left = Sum { ones: own.ones << 1, twos: own.twos << 1 };
        let right = Sum { ones: own.ones >> 1, twos: own.twos >> 1 };
        let [next] = Life.next([middle], Pair::of(left, own), right);
        next.store_slice(&mut future[..V::LEN]);
        rest = &mut rest[V::LEN..];
    }
}
