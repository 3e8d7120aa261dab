//! How lately each cell was born or died.

use super::{Grid, Rect};

/// Ages count up to here and stay. It is one less than a power of two, so it fills its bit planes.
pub(crate) const MAX_AGE: u8 = 15;
const PLANES: usize = (MAX_AGE + 1).ilog2() as usize;

/// The age of each cell of a grid. What is stored is the cell's *youth*, [`MAX_AGE`] less its age, so
/// that untouched space is all zeros and takes no memory.
pub(crate) struct AgePlanes(Grid);

impl AgePlanes {
    pub(crate) const PLANES: usize = PLANES;

    /// Every cell of a grid like `cells` is old.
    pub(crate) fn all_old(cells: &Grid) -> Self {
        Self(Grid::empty(cells.size(), PLANES))
    }

    /// Every cell that is not empty is newborn.
    pub(crate) fn newborn(cells: &Grid) -> Self {
        Self(cells.map_states(PLANES, |_| MAX_AGE))
    }

    /// A cell's state is its youth.
    pub(crate) fn grid(&self) -> &Grid {
        &self.0
    }

    /// The youth of `area`. What lies outside is old.
    pub(crate) fn region(&self, area: Rect) -> Self {
        Self(self.0.region(area))
    }

    /// Follows one generation. Cells that were born or died start again, and the others age.
    pub(crate) fn step(&mut self, before: &Grid, after: &Grid) {
        self.update(before, after, |youth, was, is| {
            // Subtracts one from 64 cells at once, but for those already at zero.
            let mut borrow = youth.iter().fold(0, |any, bits| any | bits);
            for bits in youth {
                (*bits, borrow) = (*bits ^ borrow | (was ^ is), borrow & !*bits);
            }
        });
    }

    /// Follows an edit. A drawn cell is newborn, and an erased one leaves no trail.
    pub(crate) fn edit(&mut self, before: &Grid, after: &Grid) {
        self.update(before, after, |youth, was, is| {
            for bits in youth {
                *bits = *bits & !(was ^ is) | (is & !was);
            }
        });
    }

    /// Gives `change` each word's youth, and which of its cells were and are occupied.
    fn update(
        &mut self,
        before: &Grid,
        after: &Grid,
        change: impl Fn(&mut [u64; PLANES], u64, u64),
    ) {
        debug_assert_eq!((before.size(), after.size()), (self.0.size(), self.0.size()));
        let stride = self.0.stride();
        let (mut was, mut is) = (vec![0; stride], vec![0; stride]);
        for (y, row) in (0..).zip(self.0.words_mut().chunks_exact_mut(stride * PLANES)) {
            before.occupied_row(y, &mut was);
            after.occupied_row(y, &mut is);
            for word in 0..stride {
                let old: [u64; PLANES] = std::array::from_fn(|plane| row[plane * stride + word]);
                let mut new = old;
                change(&mut new, was[word], is[word]);
                // Not writing leaves the untouched pages of a huge, sparse grid unallocated.
                if new != old {
                    for plane in 0..PLANES {
                        row[plane * stride + word] = new[plane];
                    }
                }
            }
        }
    }
}

impl Grid {
    /// Sets `occupied` to the cells of row `y` that are not empty.
    fn occupied_row(&self, y: u32, occupied: &mut [u64]) {
        occupied.copy_from_slice(self.row(y, 0));
        for plane in 1..self.planes() {
            for (bits, more) in occupied.iter_mut().zip(self.row(y, plane)) {
                *bits |= more;
            }
        }
    }
}
