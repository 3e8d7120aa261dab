//! Mirroring and transposing a grid, a word at a time.

use super::{Grid, Size, bits_at};

impl Grid {
    /// A grid of this size whose words are `word(y, plane, index)`.
    fn rebuilt(&self, word: impl Fn(u32, usize, usize) -> u64) -> Self {
        let mut rebuilt = Self::empty(self.size(), self.planes());
        for y in 0..self.size().height() {
            for plane in 0..self.planes() {
                for (index, new) in rebuilt.row_mut(y, plane).iter_mut().enumerate() {
                    *new = word(y, plane, index);
                }
            }
        }
        rebuilt
    }

    pub(crate) fn mirrored(&self) -> Self {
        let width = i64::from(self.size().width());
        self.rebuilt(|y, plane, word| {
            bits_at(self.row(y, plane), width - 64 * (word as i64 + 1)).reverse_bits()
        })
    }

    pub(crate) fn upside_down(&self) -> Self {
        let last = self.size().height() - 1;
        self.rebuilt(|y, plane, word| self.row(last - y, plane)[word])
    }

    /// Rows become columns.
    pub(crate) fn transposed(&self) -> Self {
        let (width, height) = (self.size().width(), self.size().height());
        let mut turned = Self::empty(Size::clamped(height, width), self.planes());
        for plane in 0..self.planes() {
            for top in (0..height).step_by(64) {
                for word in 0..self.stride() {
                    let mut block = [0; 64];
                    for (y, bits) in (top..height).zip(&mut block) {
                        *bits = self.row(y, plane)[word];
                    }
                    transpose(&mut block);
                    for (y, bits) in (word as u32 * 64..width).zip(block) {
                        turned.row_mut(y, plane)[top as usize / 64] = bits;
                    }
                }
            }
        }
        turned
    }
}

/// Swaps the two off-diagonal quarters of a 64x64 block, then those of each quarter, and so on.
pub(crate) fn transpose(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for upper in (0..64).filter(|row| row & half == 0) {
            let differences = (block[upper] >> half ^ block[upper + half]) & low_halves;
            block[upper] ^= differences << half;
            block[upper + half] ^= differences;
        }
    }
}

/// A quarter turn or a flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    LeftToRight,
    TopToBottom,
}

impl Grid {
    pub(crate) fn turned(&self, turn: Turn) -> Self {
        match turn {
            Turn::Clockwise => self.upside_down().transposed(),
            Turn::LeftToRight => self.mirrored(),
            Turn::TopToBottom => self.upside_down(),
        }
    }
}
