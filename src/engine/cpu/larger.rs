//! One generation of one tile under Larger than Life, by the running sums that [`Sums`] describes.
//!
//! Rows stream through. Each is summed, and joins a ring of the latest sums. The taps in that ring
//! take the totals of one row to those of the next, a range further up. The last running sum so comes
//! after the taps, and only it needs numbers that are wide enough for a whole total.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use fearless_simd::{Simd, prelude::*};

use super::{
    cellwise::unpack,
    sums::{GROUP_WORDS, Number, PADDING, Taps, add_above, count_along, find},
    tile::Pass,
    vector::Row,
};
use crate::{
    grid::{Edges, bits_at},
    rule::{Larger, Sums},
};

/// The memory for one tile. As [`Row`]s, its numbers are aligned for any vector.
#[derive(Default)]
struct Scratch {
    sums: Vec<Row>,
    totals: Vec<Row>,
}

/// Memory that no thread is using. At a wide range, allocating it anew would take as long as a pass.
#[derive(Default)]
pub(super) struct SpareScratch(Mutex<Vec<Scratch>>);

/// What a generation of a tile came to.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) has_changed: bool,
    /// Counted only if the pass counts.
    pub(super) population: u32,
}

/// A tile, and the pass that it is part of.
pub(super) struct Tile<'a> {
    pub(super) pass: &'a Pass<'a>,
    pub(super) rule: &'a Larger,
    pub(super) words: &'a Range<usize>,
    pub(super) rows: &'a Range<usize>,
}

impl Tile<'_> {
    /// Writes the tile's next generation into `band`, which is the destination's rows.
    #[inline(always)]
    pub(super) fn step<S: Simd>(&self, simd: S, band: &mut [u64], spare: &SpareScratch) -> Outcome {
        if self.pass.skips_empty && self.is_idle(band) {
            return Outcome::default();
        }
        let spare = || spare.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = spare().pop().unwrap_or_default();
        let totals_are_short = self.rule.totals.end() - self.rule.totals.start() <= u16::MAX.into();
        let mut outcome = Outcome::default();
        // Every cell is stepped as the first shape. If there are two, the odd cells are then stepped again.
        for shape in 0..self.rule.sums.taps.len() {
            outcome = match self.rule.largest_step() {
                ..128 if totals_are_short => {
                    self.step_with::<S, S::u8s, S::u16s>(simd, shape, band, &mut scratch)
                }
                ..32_768 => self.step_with::<S, S::u16s, S::u32s>(simd, shape, band, &mut scratch),
                _ => self.step_with::<S, S::u32s, S::u32s>(simd, shape, band, &mut scratch),
            };
        }
        spare().push(scratch);
        outcome
    }

    /// Steps with one kind of vector for the sums, and another for the totals.
    #[inline(always)]
    fn step_with<S: Simd, Sum: SimdInt<S, Element: Number>, Total: SimdInt<S, Element: Number>>(
        &self,
        simd: S,
        shape: usize,
        band: &mut [u64],
        scratch: &mut Scratch,
    ) -> Outcome {
        let Sums { slopes, taps: all_taps, .. } = &self.rule.sums;
        let grid = self.pass.source;
        let slopes = &slopes[..slopes.len() - 1];
        let range = self.rule.range() as usize;
        let margin = range + Sums::OVERREACH as usize;
        let margin_words = margin.div_ceil(64);
        let own_words = self.words.len().next_multiple_of(GROUP_WORDS);
        let mut live = vec![0; own_words + 2 * margin_words];
        let pitch = 64 * live.len() + 2 * PADDING;

        // The ring has every row that a tap can reach. Each slope also keeps its latest row.
        let ring_rows = range + margin + 1;
        let sums: &mut [Sum::Element] =
            numbers(&mut scratch.sums, pitch * (slopes.len() + ring_rows));
        let (latest, ring) = sums.split_at_mut(pitch * slopes.len());
        let totals: &mut [Total::Element] = numbers(&mut scratch.totals, 64 * own_words);
        // It is as if there were nothing further than a range above the tile.
        latest.fill(Number::wrapped(0));
        totals.fill(Number::wrapped(0));

        let (mut taps, mut waiting_taps) =
            (Taps::default(), all_taps[shape].iter().rev().peekable());
        let (mut born, mut survives) = (vec![0; self.words.len()], vec![0; self.words.len()]);
        let first_word = self.words.start as i64 - margin_words as i64;
        let mut outcome = Outcome::default();
        for (step, slot) in (0..self.rows.len() + 2 * range).zip((0..ring_rows).cycle()) {
            let y = (self.rows.start + step) as i64 - range as i64;
            let row = &mut ring[slot * pitch..][..pitch];
            if self.rule.state_weights().is_some() {
                self.sum_weights_along(first_word, y, &mut row[PADDING..pitch - PADDING]);
            } else {
                self.read_live_cells(first_word, y, &mut live);
                count_along(simd, &live, &mut row[PADDING..]);
            }
            for (&slope, latest) in slopes.iter().zip(latest.chunks_exact_mut(pitch)) {
                add_above(row, latest, slope);
                latest.copy_from_slice(row);
            }

            taps.go_down(pitch, ring.len());
            // A tap joins in when it reaches the first row.
            while let Some(tap) = waiting_taps.next_if(|tap| tap.dy + step as i32 >= range as i32) {
                taps.push(((PADDING + 64 * margin_words) as i32 + tap.dx) as usize, tap.weight);
            }
            taps.add_to::<S, Sum, _>(simd, ring, totals);

            let Some(row) = step.checked_sub(2 * range) else { continue };
            find::<S, Total>(simd, totals, &self.rule.births, &mut born);
            find::<S, Total>(simd, totals, &self.rule.survivals, &mut survives);
            if let Some(last) = born.last_mut().filter(|_| self.words.end == grid.stride()) {
                *last &= grid.last_word_mask();
            }
            let new = &mut band[grid.row_start(row as u32, 0)..grid.row_start(row as u32 + 1, 0)];
            if shape == 1 {
                // What the first shape has made of the even cells stands for their verdicts.
                let even = 0x5555_5555_5555_5555u64 << ((self.rows.start + row) % 2);
                for (word, (born, survives)) in
                    self.words.clone().zip(born.iter_mut().zip(&mut survives))
                {
                    let alive = (1..grid.planes())
                        .fold(new[word], |alive, plane| alive & !new[plane * grid.stride() + word]);
                    (*born, *survives) =
                        (*born & !even | alive & even, *survives & !even | alive & even);
                }
            }
            outcome.has_changed |=
                self.write_row((self.rows.start + row) as u32, [&born, &survives], new);
            if self.pass.counts {
                let occupied =
                    |word| new.chunks(grid.stride()).fold(0u64, |bits, plane| bits | plane[word]);
                outcome.population +=
                    self.words.clone().map(|word| occupied(word).count_ones()).sum::<u32>();
            }
        }
        outcome
    }

    /// Which cells of a row are in state 1, from `first_word` on. Both may lie outside the grid.
    #[inline(always)]
    fn read_live_cells(&self, first_word: i64, y: i64, live: &mut [u64]) {
        let whole_words = (self.pass.source.size().width() / 64) as usize;
        for plane in 0..self.pass.source.planes() {
            let take = |live: &mut u64, cells: u64| {
                *live = if plane == 0 { cells } else { *live & !cells }
            };
            // Most words lie in the row just as they are needed.
            let row = self.row(y, plane);
            let (before, rest) = live.split_at_mut((-first_word).max(0) as usize);
            let plain = row.get(first_word.max(0) as usize..whole_words).unwrap_or_default();
            let (within, after) = rest.split_at_mut(plain.len().min(rest.len()));
            within.iter_mut().zip(plain).for_each(|(live, &cells)| take(live, cells));
            let first_after = first_word + (before.len() + within.len()) as i64;
            for (first, part) in [(first_word, before), (first_after, after)] {
                for (word, live) in (first..).zip(part) {
                    take(live, self.word_at(row, 64 * word));
                }
            }
        }
    }

    /// The running sum of the weights of a row's states, from `first_word` on.
    fn sum_weights_along<T: Number>(&self, first_word: i64, y: i64, sums: &mut [T]) {
        let mut sum = 0;
        for (word, sums) in (first_word..).zip(sums.chunks_exact_mut(64)) {
            let planes = 0..self.pass.source.planes();
            let states = unpack(planes.map(|plane| self.word_at(self.row(y, plane), 64 * word)));
            for (state, to) in states.into_iter().zip(sums) {
                sum += self.rule.state_weight(state);
                *to = T::wrapped(sum);
            }
        }
    }

    /// A plane of any row. Beyond a wall it has no words.
    #[inline(always)]
    fn row(&self, y: i64, plane: usize) -> &[u64] {
        let grid = self.pass.source;
        let height = i64::from(grid.size().height());
        if (0..height).contains(&y) {
            grid.row(y as u32, plane)
        } else if self.pass.edges == Edges::Wrap {
            grid.row(y.rem_euclid(height) as u32, plane)
        } else {
            &[]
        }
    }

    /// The 64 cells of a row from any column on.
    #[inline(always)]
    fn word_at(&self, row: &[u64], x: i64) -> u64 {
        if self.pass.edges != Edges::Wrap {
            return bits_at(row, x);
        }
        // A narrow torus may go round several times within one word.
        let width = self.pass.source.size().width() as i32;
        let mut x = x as i32;
        // One lap is the usual, and spares a division.
        x += if x < 0 {
            width
        } else if x >= width {
            -width
        } else {
            0
        };
        let (mut word, mut lap) =
            (0, if (0..width).contains(&x) { -x } else { -x.rem_euclid(width) });
        while lap < 64 {
            word |= bits_at(row, (-lap).into());
            lap += width;
        }
        word
    }

    /// Writes the tile's part of row `y`, one generation on, into all the planes of the `new` row.
    /// Returns whether it has changed. `born` and `survives` mark the totals that mean each.
    #[inline(always)]
    fn write_row(&self, y: u32, [born, survives]: [&[u64]; 2], new: &mut [u64]) -> bool {
        let grid = self.pass.source;
        let (stride, planes) = (grid.stride(), grid.planes());
        let old = &grid.words()[grid.row_start(y, 0)..][..stride * planes];
        let verdicts = born.iter().zip(survives);
        let mut changed = 0;
        if planes == 1 {
            let words = new[self.words.clone()].iter_mut().zip(&old[self.words.clone()]);
            for ((new, old), (born, survives)) in words.zip(verdicts) {
                *new = old & survives | !old & born;
                changed |= *new ^ old;
            }
            return changed != 0;
        }

        // As in Generations, the planes are a binary counter that starts when a cell fails to survive.
        let last_state = self.pass.rule.states() - 1;
        for (word, (born, survives)) in self.words.clone().zip(verdicts) {
            // No state is higher than the last, so only it has all of its bits.
            let (mut dying, mut last) = (0, u64::MAX);
            for plane in 0..planes {
                let cells = old[plane * stride + word];
                dying |= if plane > 0 { cells } else { 0 };
                last &= if last_state >> plane & 1 == 1 { cells } else { u64::MAX };
            }
            let mut alive = (old[word] & survives | !old[word] & born) & !dying;
            let mut carry = dying | old[word] & !alive;
            for at in (word..old.len()).step_by(stride) {
                new[at] = (old[at] ^ carry) & !last | alive;
                changed |= new[at] ^ old[at];
                (carry, alive) = (carry & old[at], 0);
            }
        }
        changed != 0
    }

    /// Whether there is no cell within range of the tile, nor any in its place in `band`. Passing
    /// over such a tile leaves the untouched pages of a huge, sparse grid unallocated.
    fn is_idle(&self, band: &[u64]) -> bool {
        let (grid, range) = (self.pass.source, i64::from(self.rule.range()));
        let margin = (range + 63) / 64;
        let is_empty = |y: i64| {
            let words = self.words.start as i64 - margin..self.words.end as i64 + margin;
            let mut rows = (0..grid.planes()).map(|plane| self.row(y, plane));
            rows.all(|row| words.clone().all(|word| self.word_at(row, 64 * word) == 0))
        };
        (self.rows.start as i64 - range..self.rows.end as i64 + range).all(is_empty)
            && band
                .chunks(grid.stride())
                .all(|row| row[self.words.clone()].iter().all(|&word| word == 0))
    }
}

/// So many numbers, with whatever values they had.
fn numbers<T: Number>(memory: &mut Vec<Row>, count: usize) -> &mut [T] {
    let rows = (count * size_of::<T>()).div_ceil(size_of::<Row>());
    memory.resize(rows.max(memory.len()), Row::default());
    &mut bytemuck::cast_slice_mut(memory)[..count]
}
