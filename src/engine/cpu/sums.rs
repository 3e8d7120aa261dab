//! The arithmetic of [running sums](crate::rule::Sums), on rows of whole words of cells.
//!
//! Numbers wrap around, and are as narrow as the rule allows, since a vector then holds more.

use bytemuck::Pod;
use fearless_simd::{Bytes, Simd, SimdIntElement, prelude::*, u8x64, u64x8};

use crate::rule::Counts;

/// A running sum may look past either end of a row. This many spare numbers keep rows aligned.
pub(super) const PADDING: usize = 64;
/// Taps are added for this many vectors at once, which spreads the cost of finding them.
const VECTORS: usize = 4;
/// A row of totals is a multiple of this many words, so that it is whole such groups of any vector.
pub(super) const GROUP_WORDS: usize = VECTORS;

pub(super) trait Number: SimdIntElement + Pod {
    /// The low bits of `value`.
    fn wrapped(value: i32) -> Self;
    /// Takes the top bit for a sign.
    fn signed(self) -> i32;
    fn plus(self, other: Self) -> Self;
}

macro_rules! number {
    ($type:ty) => {
        impl Number for $type {
            #[inline(always)]
            fn wrapped(value: i32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn signed(self) -> i32 {
                self.cast_signed().into()
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    };
}
number!(u8);
number!(u16);
number!(u32);

/// Sets `sums` to the number of `live` cells up to and including each.
#[inline(always)]
pub(super) fn count_along<S: Simd, T: Number>(simd: S, live: &[u64], sums: &mut [T]) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let byte_of_cell = u8x64::from_fn(simd, |cell| cell as u8 / 8);
    let up_to_cell = u8x64::from_fn(simd, |cell| u8::MAX >> (7 - cell % 8));
    let mut so_far = T::wrapped(0);
    for (&word, sums) in live.iter().zip(sums.as_chunks_mut::<64>().0) {
        // Each byte becomes the number of its set bits, and then that of the bytes before it.
        let pairs = word - (word >> 1 & (0x55 * EACH_BYTE));
        let fours = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
        let running = ((fours + (fours >> 4)) & (0x0f * EACH_BYTE)).wrapping_mul(EACH_BYTE);
        let own_byte = u64x8::splat(simd, word).to_bytes().swizzle_dyn_within_blocks(byte_of_cell);
        let earlier =
            u64x8::splat(simd, running << 8).to_bytes().swizzle_dyn_within_blocks(byte_of_cell);
        let counts: [u8; 64] = (earlier + (own_byte & up_to_cell).count_ones()).into();
        for (sum, count) in sums.iter_mut().zip(counts) {
            *sum = so_far.plus(T::wrapped(count.into()));
        }
        so_far = so_far.plus(T::wrapped((running >> 56) as i32));
    }
}

/// Adds to a `row` the one `above`, moved right by `slope`. Both have [`PADDING`] at each end.
#[inline(always)]
pub(super) fn add_above<T: Number>(row: &mut [T], above: &[T], slope: i32) {
    let end = row.len() - PADDING;
    for (sum, &above) in
        row[PADDING..end].iter_mut().zip(&above[(PADDING as i32 - slope) as usize..])
    {
        *sum = sum.plus(above);
    }
}

/// Where the taps of a row's first cell lie among the sums. Few need a multiplication.
#[derive(Default)]
pub(super) struct Taps<T> {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    weighted: Vec<(usize, T)>,
}

impl<T: Number> Taps<T> {
    #[inline(always)]
    pub(super) fn push(&mut self, start: usize, weight: i32) {
        match weight {
            1 => self.added.push(start),
            -1 => self.subtracted.push(start),
            _ => self.weighted.push((start, T::wrapped(weight))),
        }
    }

    /// Moves each on by `pitch`, within a ring of this `length`.
    #[inline(always)]
    pub(super) fn go_down(&mut self, pitch: usize, length: usize) {
        let weighted = self.weighted.iter_mut().map(|(start, _)| start);
        for start in self.added.iter_mut().chain(&mut self.subtracted).chain(weighted) {
            *start += pitch;
            *start -= if *start >= length { length } else { 0 };
        }
    }

    /// Adds to each of a row's `totals` its taps among the `sums`.
    #[inline(always)]
    pub(super) fn add_to<S: Simd, V: SimdInt<S, Element = T>, Total: Number>(
        &self,
        simd: S,
        sums: &[T],
        totals: &mut [Total],
    ) {
        let cells = VECTORS * V::LEN;
        for (group, totals) in totals.chunks_exact_mut(cells).enumerate() {
            let sums = &sums[group * cells..];
            let mut steps = [V::splat(simd, T::wrapped(0)); VECTORS];
            let vectors = |start: usize| sums[start..start + cells].chunks_exact(V::LEN);
            for &start in &self.added {
                for (step, sums) in steps.iter_mut().zip(vectors(start)) {
                    *step += V::from_slice(simd, sums);
                }
            }
            for &start in &self.subtracted {
                for (step, sums) in steps.iter_mut().zip(vectors(start)) {
                    *step -= V::from_slice(simd, sums);
                }
            }
            for &(start, weight) in &self.weighted {
                for (step, sums) in steps.iter_mut().zip(vectors(start)) {
                    *step += V::from_slice(simd, sums) * weight;
                }
            }
            for (totals, steps) in totals.chunks_exact_mut(V::LEN).zip(steps) {
                for (total, step) in totals.iter_mut().zip(steps.as_slice()) {
                    *total = total.plus(Total::wrapped(step.signed()));
                }
            }
        }
    }
}

/// Sets `found` to a bit for each cell whose total is one of those `wanted`.
#[inline(always)]
pub(super) fn find<S: Simd, V: SimdInt<S, Element: Number>>(
    simd: S,
    totals: &[V::Element],
    wanted: &Counts,
    found: &mut [u64],
) {
    if wanted.is_empty() {
        found.fill(0);
    }
    for (index, interval) in wanted.iter().enumerate() {
        let least = V::splat(simd, Number::wrapped(*interval.start()));
        let span = V::splat(simd, Number::wrapped(interval.end() - interval.start()));
        let kept = if index == 0 { 0 } else { u64::MAX };
        for (totals, found) in totals.as_chunks::<64>().0.iter().zip(&mut *found) {
            let mut bits = *found & kept;
            for (vector, totals) in totals.chunks_exact(V::LEN).enumerate() {
                // A total below the least wraps around to more than the span.
                let is_within = (V::from_slice(simd, totals) - least).simd_le(span);
                bits |= is_within.to_bitmask() << (vector * V::LEN);
            }
            *found = bits;
        }
    }
}
