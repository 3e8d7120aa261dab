//! A tile is swept in columns that are one register wide, so that a circuit's values fit the
//! registers at any vector width.
//!
//! A cell's successor needs the two cells to its right, which may lie in the next column. Columns
//! are therefore swept from left to right, and each reads one word of the next before that changes.

use super::vector::{Bits, Row, WORDS};

/// A row's words from the start of a column on. In all but the first column it runs into the row
/// below, where nothing is written.
pub(super) type Line = [u64; WORDS];

/// The column that starts at `word` of each row. The last row is spare, and may be left out.
#[inline(always)]
pub(super) fn column(rows: &mut [Row], word: usize) -> &mut [Line] {
    let words: &mut [u64] = bytemuck::cast_slice_mut(rows);
    words[word..].as_chunks_mut().0
}

#[inline(always)]
pub(super) fn write<V: Bits>(line: &mut Line, cells: V) {
    cells.store_slice(&mut line[..V::LEN]);
}

/// A column's cells in one row, with those that a shift brings in from the right.
#[derive(Clone, Copy)]
pub(super) struct Window<V> {
    pub(super) own: V,
    /// For each word of `own`, the word to its right. Past the row's end it has no meaning.
    pub(super) following: V,
}

impl<V: Bits> Window<V> {
    #[inline(always)]
    pub(super) fn read(simd: V::Simd, line: &Line) -> Self {
        let own = V::from_slice(simd, &line[..V::LEN]);
        // A second load is cheaper than a shuffle, unless it always spans two cache lines.
        let following = match line.get(1..=V::LEN) {
            Some(words) => V::from_slice(simd, words),
            None => own.slide::<1>(own),
        };
        Self { own, following }
    }

    /// The cells that lie `distance` (1 to 63) to the right of the column's own.
    #[inline(always)]
    pub(super) fn shifted(self, distance: u32) -> V {
        (self.own >> distance) | (self.following << (64 - distance))
    }

    /// The left, middle and right cells of each block.
    #[inline(always)]
    pub(super) fn triple(self) -> [V; 3] {
        [self.own, self.shifted(1), self.shifted(2)]
    }
}

/// A part of a tile, from its upper-left corner.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) words: usize,
    pub(super) rows: usize,
}

/// The longest pass. The margins of a row are one word together.
pub(super) const MOST_GENERATIONS: u32 = 32;
/// With its margins, a tile this tall fits a 32 KiB cache.
pub(super) const TALLEST_TILE: usize = 384;
