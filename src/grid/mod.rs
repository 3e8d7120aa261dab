//! A rectangle of cells, stored as bit planes.

mod ages;
mod census;
pub(crate) mod count;
mod edges;
mod geometry;
mod laps;
mod lattice;
mod memory;
mod named_soup;
mod population;
mod region;
mod soup;
mod states;
mod turning;

use std::ops::Range;

pub(crate) use ages::{AgePlanes, MAX_AGE};
pub(crate) use census::Totals;
pub use census::{Census, WideCensus};
pub(crate) use edges::Border;
pub use edges::{Edges, Sides};
pub(crate) use geometry::parse_position;
pub use geometry::{Rect, Size};
pub(crate) use laps::{Gluing, Lap};
pub(crate) use lattice::Lattice;
pub(crate) use memory::{Grids, check_room_for_bytes};
pub(crate) use named_soup::NamedSoup;
pub use named_soup::SoupSymmetry;
pub use population::Population;
pub use region::Region;
pub(crate) use region::{Generation, Point};
pub(crate) use soup::Soup;
pub(crate) use turning::{Turn, transpose};

/// Plane `p` holds bit `p` of every cell's state. A grid's own coordinates start at (0, 0).
///
/// Rows are stored top to bottom, each with all its planes in turn. Column `x` is bit `x % 64` of
/// word `x / 64`. Bits past the width are always zero.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    size: Size,
    planes: usize,
    words: Vec<u64>,
}

impl Grid {
    pub(crate) fn empty(size: Size, planes: usize) -> Self {
        let words = size.width().div_ceil(64) as usize * planes * size.height() as usize;
        Self { size, planes, words: vec![0; words] }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn planes(&self) -> usize {
        self.planes
    }

    /// So many more grids like this one, to ask whether they fit in memory.
    pub(crate) fn copies(&self, count: usize) -> Grids {
        Grids { size: self.size, planes: self.planes, count }
    }

    /// The memory that the cells take, if all of it is in use.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    /// The number of words in one plane of one row.
    pub(crate) fn stride(&self) -> usize {
        self.size.width().div_ceil(64) as usize
    }

    /// The bits of a row's last word that are cells.
    pub(crate) fn last_word_mask(&self) -> u64 {
        low_bits((self.size.width() - 1) % 64 + 1)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub(crate) fn row(&self, y: u32, plane: usize) -> &[u64] {
        &self.words[self.row_range(y, plane)]
    }

    pub(crate) fn row_mut(&mut self, y: u32, plane: usize) -> &mut [u64] {
        let range = self.row_range(y, plane);
        &mut self.words[range]
    }

    /// Where a plane of a row begins in [`Self::words`].
    pub(crate) fn row_start(&self, y: u32, plane: usize) -> usize {
        (y as usize * self.planes + plane) * self.stride()
    }

    fn row_range(&self, y: u32, plane: usize) -> Range<usize> {
        let start = self.row_start(y, plane);
        start..start + self.stride()
    }

    pub(crate) fn get(&self, x: u32, y: u32) -> u8 {
        (0..self.planes).fold(0, |state, plane| {
            state | ((self.row(y, plane)[x as usize / 64] >> (x % 64)) as u8 & 1) << plane
        })
    }

    pub(crate) fn set(&mut self, x: u32, y: u32, state: u8) {
        self.fill(x..x + 1, y, state);
    }

    /// Sets a run of cells in one row.
    pub(crate) fn fill(&mut self, columns: Range<u32>, y: u32, state: u8) {
        for plane in 0..self.planes {
            let bits = if state >> plane & 1 == 1 { u64::MAX } else { 0 };
            write_bits(self.row_mut(y, plane), columns.clone(), |_| bits);
        }
    }

    /// Which of the 64 cells in a word of row `y` are not empty.
    pub(crate) fn occupied(&self, word: usize, y: u32) -> u64 {
        (0..self.planes).fold(0, |bits, plane| bits | self.row(y, plane)[word])
    }

    /// Copies `source`, empty cells too, with its top-left corner at (x, y). What falls outside
    /// is left out. Both grids have the same number of planes.
    pub(crate) fn paste(&mut self, source: &Self, x: i64, y: i64) {
        let Some(overlap) = self.size.at(0, 0).intersection(source.size.at(x, y)) else { return };
        for row in overlap.y..overlap.bottom() {
            for plane in 0..self.planes {
                let from = source.row((row - y) as u32, plane);
                let columns = overlap.x as u32..overlap.right() as u32;
                copy_bits(self.row_mut(row as u32, plane), columns, from, x);
            }
        }
    }

    /// The cells of `area`, empty where it reaches outside.
    pub(crate) fn region(&self, area: Rect) -> Self {
        let mut region = Self::empty(area.size(), self.planes);
        region.paste(self, -area.x, -area.y);
        region
    }

    /// The same cells in `planes` planes, with every state but 0 replaced by `replace(state)`.
    pub(crate) fn map_states(&self, planes: usize, replace: impl Fn(u8) -> u8) -> Self {
        let mut mapped = Self::empty(self.size, planes);
        for y in 0..self.size.height() {
            for word in 0..self.stride() {
                let mut left = self.occupied(word, y);
                while left != 0 {
                    let state = self.get(word as u32 * 64 + left.trailing_zeros(), y);
                    let alike = self.in_state(word, y, state);
                    let replacement = replace(state);
                    for plane in (0..planes).filter(|plane| replacement >> plane & 1 == 1) {
                        mapped.row_mut(y, plane)[word] |= alike;
                    }
                    left &= !alike;
                }
            }
        }
        mapped
    }

    /// Swaps dead and live cells under a two-state rule.
    pub(crate) fn invert(&mut self) {
        let (mask, last) = (self.last_word_mask(), self.stride() - 1);
        for y in 0..self.size().height() {
            let row = self.row_mut(y, 0);
            row.iter_mut().for_each(|word| *word = !*word);
            row[last] &= mask;
        }
    }

    /// Which of the 64 cells in a word of row `y` have this state.
    pub(crate) fn in_state(&self, word: usize, y: u32, state: u8) -> u64 {
        (0..self.planes).fold(u64::MAX, |bits, plane| {
            let held = self.row(y, plane)[word];
            bits & if state >> plane & 1 == 1 { held } else { !held }
        })
    }
}

/// Copies only what is occupied, so that the copy of a huge, sparse grid takes no memory either.
impl Clone for Grid {
    fn clone(&self) -> Self {
        const PAGE_WORDS: usize = 512;
        let mut copy = Self::empty(self.size, self.planes);
        for (to, from) in copy.words.chunks_mut(PAGE_WORDS).zip(self.words.chunks(PAGE_WORDS)) {
            if from.iter().fold(0, |any, word| any | word) != 0 {
                to.copy_from_slice(from);
            }
        }
        copy
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Grid({}, {:?})", self.size, self.census())
    }
}

/// A word whose lowest `count` bits are set, for a count from 0 to 64.
pub(crate) fn low_bits(count: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - count)
}

/// The 64 bits of `row` from column `x` on, zero outside it.
#[inline]
pub(crate) fn bits_at(row: &[u64], x: i64) -> u64 {
    let word = |index: i64| row.get(index as usize).copied().unwrap_or(0);
    let pair = u128::from(word((x >> 6) + 1)) << 64 | u128::from(word(x >> 6));
    (pair >> (x & 63)) as u64
}

/// Replaces `columns` of a row from `source`, whose first cell lies at column `x` and which covers them.
fn copy_bits(row: &mut [u64], columns: Range<u32>, source: &[u64], x: i64) {
    /// So many words are copied at a time, with no test among them.
    const RUN: usize = 32;
    let bits = |at: i64| bits_at(source, at - x);
    let whole = columns.start.next_multiple_of(64)..columns.end / 64 * 64;
    if whole.is_empty() {
        return write_bits(row, columns, bits);
    }
    write_bits(row, columns.start..whole.start, bits);
    write_bits(row, whole.end..columns.end, bits);

    let offset = (i64::from(whole.start) - x) as usize;
    let (source, shift) = (&source[offset / 64..], offset as u32 % 64);
    let words = &mut row[whole.start as usize / 64..whole.end as usize / 64];
    for (start, run) in (0..).step_by(RUN).zip(words.chunks_mut(RUN)) {
        let low = &source[start..][..run.len()];
        let high = &source[start + usize::from(shift > 0)..][..run.len()];
        let new = || {
            low.iter().zip(high).map(|(low, high)| low >> shift | high.unbounded_shl(64 - shift))
        };
        // Not writing leaves the untouched pages of a huge, sparse grid unallocated.
        if new().zip(&*run).fold(0, |changes, (new, old)| changes | (new ^ old)) != 0 {
            run.iter_mut().zip(new()).for_each(|(old, new)| *old = new);
        }
    }
}

/// Replaces `columns` of a row; `bits(x)` gives the 64 new cells from column `x` on.
fn write_bits(row: &mut [u64], columns: Range<u32>, bits: impl Fn(i64) -> u64) {
    for word in columns.start / 64..columns.end.div_ceil(64) {
        let first = word * 64;
        let mask = low_bits((columns.end - first).min(64))
            & !low_bits(columns.start.saturating_sub(first));
        let old = &mut row[word as usize];
        let new = *old & !mask | bits(first.into()) & mask;
        // Not writing leaves the untouched pages of a huge, sparse grid unallocated.
        if new != *old {
            *old = new;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_holds_the_same_cells_and_is_empty_outside() {
        let grid = Soup::new(0.5, 1).unwrap().wires(Size::clamped(150, 9));
        let region = grid.region(Size::clamped(200, 12).at(-7, -1));
        for (x, y) in (0..150).flat_map(|x| (0..9).map(move |y| (x, y))) {
            assert_eq!(region.get(x + 7, y + 1), grid.get(x, y));
        }
        assert_eq!(region.census().population, grid.census().population);
    }

    #[test]
    fn pasting_replaces_the_cells_that_it_covers_and_no_others() {
        let soup =
            |seed, width| Soup::new(0.5, seed).unwrap().live_cells(Size::clamped(width, 1), 1);
        let (under, over) = (soup(1, 2500), soup(2, 2304));
        for left in [-2290, -130, -64, -1, 0, 1, 64, 100, 196, 2400] {
            let mut grid = under.clone();
            grid.paste(&over, left, 0);
            for x in 0..2500 {
                let covered = u32::try_from(i64::from(x) - left).ok().filter(|&x| x < 2304);
                assert_eq!(grid.get(x, 0), covered.map_or(under.get(x, 0), |x| over.get(x, 0)));
            }
        }
    }

    #[test]
    fn mapping_replaces_each_state() {
        let mut grid = Grid::empty(Size::clamped(70, 1), 2);
        grid.fill(0..65, 0, 3);
        grid.set(66, 0, 2);
        let mapped = grid.map_states(3, |state| state + 2);
        assert_eq!([64, 65, 66].map(|x| mapped.get(x, 0)), [5, 0, 4]);
    }
}
