//! A census's piece of work: a strip one word wide and of any height, stepped a few generations.
//!
//! As in a tile, a row's successor is written where the row above it was, so the contents move up
//! a row each generation. Cells near the strip's sides come out wrong, one more each generation.

use fearless_simd::Simd;

use super::{
    circuit::{Circuit, SPARE_ROWS},
    column::Extent,
    counting::{Counting, Life, Pair, Sum},
    vector::{Bits, Row, WORDS},
};
use crate::rule::Rule;

/// A strip has this many rows of any content after its own, since whole vectors are stepped.
pub(crate) const PADDING: usize = 2 * WORDS;

pub(crate) struct StripStepper {
    circuit: Circuit,
    /// Working space for [`Circuit::advance`].
    tile: [Vec<Row>; 1],
}

impl StripStepper {
    /// For a rule of two states and range 1.
    pub(crate) fn new(rule: Rule) -> Self {
        Self { circuit: Circuit::of(rule), tile: [Vec::new()] }
    }

    /// Steps all but the [`PADDING`] of `strip`, for at most four generations.
    #[inline(always)]
    pub(crate) fn step<S: Simd>(&mut self, simd: S, strip: &mut [u64], generations: usize) {
        if self.circuit.is_life() {
            for _ in 0..generations {
                step_life::<S::u64s>(simd, strip);
            }
        } else {
            self.step_as_tile(simd, strip, generations);
        }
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
#[inline(always)]
fn step_life<V: Bits>(simd: V::Simd, strip: &mut [u64]) {
    let mut rest = strip;
    while rest.len() > PADDING {
        let above = V::from_slice(simd, &rest[..V::LEN]);
        let middle = V::from_slice(simd, &rest[1..V::LEN + 1]);
        let below = V::from_slice(simd, &rest[2..V::LEN + 2]);
        let own = Sum::of([above, middle, below]);
        let left = Sum { ones: own.ones << 1, twos: own.twos << 1 };
        let right = Sum { ones: own.ones >> 1, twos: own.twos >> 1 };
        let [next] = Life.next([middle], Pair::of(left, own), right);
        let (done, later) = rest.split_at_mut(V::LEN);
        next.store_slice(done);
        rest = later;
    }
}
