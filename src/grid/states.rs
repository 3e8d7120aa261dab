//! Reading and writing states in bulk: as a byte for each cell, or as runs of one state.

use std::ops::Range;

use super::{Grid, Size};

const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// For each eight bits, the word whose eight bytes are those bits.
static BITS_AS_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

impl Grid {
    /// Visits each run of one state in row `y`, left to right, but for the empty ones.
    #[inline]
    pub(crate) fn for_each_run(&self, y: u32, mut visit: impl FnMut(Range<u32>, u8)) {
        let mut rows = [&[][..]; 8];
        let rows = &mut rows[..self.planes()];
        rows.iter_mut().enumerate().for_each(|(plane, row)| *row = self.row(y, plane));
        let (mut start, mut state) = (0, 0);
        for word in 0..self.stride() {
            let mut changes = rows.iter().fold(0, |changes, row| {
                let carried = word.checked_sub(1).map_or(0, |before| row[before] >> 63);
                changes | (row[word] ^ (row[word] << 1 | carried))
            });
            while changes != 0 {
                let bit = changes.trailing_zeros();
                let x = word as u32 * 64 + bit;
                if state != 0 {
                    visit(start..x, state);
                }
                start = x;
                state =
                    rows.iter().rfold(0, |state, row| state << 1 | (row[word] >> bit & 1) as u8);
                changes &= changes - 1;
            }
        }
        if state != 0 {
            visit(start..self.size().width(), state);
        }
    }

    /// `states` has a byte for each cell, row by row.
    pub(crate) fn from_states(states: &[u8], size: Size, planes: usize) -> Self {
        let mut grid = Self::empty(size, planes);
        for (y, row) in (0..).zip(states.chunks(size.width() as usize)) {
            let (whole_words, rest) = row.as_chunks::<64>();
            let mut padded = [0; 64];
            padded[..rest.len()].copy_from_slice(rest);
            for plane in 0..planes {
                let cells = whole_words.iter().chain([&padded]);
                for (word, cells) in grid.row_mut(y, plane).iter_mut().zip(cells) {
                    *word = packed(cells, plane);
                }
            }
        }
        grid
    }

    /// Fills `states` with a byte for each cell, row by row.
    pub(crate) fn copy_states(&self, states: &mut [u8]) {
        for (y, row) in (0..).zip(states.chunks_mut(self.size().width() as usize)) {
            row.fill(0);
            let (whole_words, rest) = row.as_chunks_mut::<64>();
            let mut padded = [0; 64];
            for plane in 0..self.planes() {
                let cells = whole_words.iter_mut().chain([&mut padded]);
                for (&word, cells) in self.row(y, plane).iter().zip(cells) {
                    unpack(word, plane, cells);
                }
            }
            rest.copy_from_slice(&padded[..rest.len()]);
        }
    }
}

/// Bit `plane` of each of 64 cells.
#[inline]
fn packed(cells: &[u8; 64], plane: usize) -> u64 {
    // The product's top byte is the sum of every byte's bit, each shifted to a place of its own.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut word = 0;
    for eight in cells.as_chunks::<8>().0 {
        let bits = u64::from_le_bytes(*eight) >> plane & LOW_BIT_OF_EACH_BYTE;
        word = word >> 8 | bits.wrapping_mul(GATHER) & 0xff << 56;
    }
    word
}

/// Sets bit `plane` of each cell whose bit is set in `word`.
#[inline]
fn unpack(mut word: u64, plane: usize, cells: &mut [u8; 64]) {
    for eight in cells.as_chunks_mut::<8>().0 {
        let bits = BITS_AS_BYTES[usize::from(word as u8)] << plane;
        *eight = (u64::from_le_bytes(*eight) | bits).to_le_bytes();
        word >>= 8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Soup;

    #[test]
    fn each_cell_has_its_byte_at_any_width_and_depth() {
        for (width, planes) in [(1, 1), (63, 2), (64, 1), (65, 3), (128, 8), (200, 8)] {
            let size = Size::clamped(width, 5);
            let grid = Soup::new(0.7, 1).unwrap().mixed_cells(size, 1 << planes, planes);
            let expected: Vec<_> =
                (0..width * 5).map(|at| grid.get(at % width, at / width)).collect();
            let mut states = vec![0xff; expected.len()];
            grid.copy_states(&mut states);
            assert_eq!(states, expected);
            assert_eq!(Grid::from_states(&states, size, planes), grid);
        }
    }
}
