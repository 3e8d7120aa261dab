//! Seeded random fills. The method is a promise: see `docs/worlds.md`.

use rand::{
    Rng, SeedableRng, TryRng,
    rngs::{SysRng, Xoshiro256PlusPlus},
};

use super::{Grid, Size};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Soup {
    density: f64,
    seed: u64,
}

impl Soup {
    pub(crate) fn new(density: f64, seed: u64) -> Result<Self> {
        if (0.0..=1.0).contains(&density) {
            return Ok(Self { density, seed });
        }
        Err(Error::World(format!("a soup's density is from 0 to 1 (0.25 is 25%), not {density}")))
    }

    /// A fresh seed, small enough to survive a JSON reader that holds numbers as floats.
    pub(crate) fn draw_seed() -> Result<u64> {
        let bits = SysRng.try_next_u64();
        bits.map(|bits| bits >> 11)
            .map_err(|why| Error::System(format!("cannot draw a seed: {why}")))
    }

    /// Cells in state 1.
    pub(crate) fn live_cells(self, size: Size, planes: usize) -> Grid {
        self.fill(Grid::empty(size, planes)).0
    }

    /// Cells in any of the states from 1 to `states - 1`, each as likely.
    pub(crate) fn mixed_cells(self, size: Size, states: u16, planes: usize) -> Grid {
        let (mut grid, mut random) = self.fill(Grid::empty(size, planes));
        for y in (0..size.height()).filter(|_| states > 2) {
            for word in 0..grid.stride() {
                let mut left = grid.row(y, 0)[word];
                while left != 0 {
                    let state = 1 + random.next_u64() % u64::from(states - 1);
                    grid.set(word as u32 * 64 + left.trailing_zeros(), y, state as u8);
                    left &= left - 1;
                }
            }
        }
        grid
    }

    /// Wire, an eighth of it heads.
    pub(crate) fn wires(self, size: Size) -> Grid {
        let (mut grid, mut random) = self.fill(Grid::empty(size, 2));
        for y in 0..size.height() {
            for word in 0..grid.stride() {
                let heads = draw(&mut random, 1 << 29);
                grid.row_mut(y, 1)[word] = grid.row(y, 0)[word] & !heads;
            }
        }
        grid
    }

    fn fill(self, mut grid: Grid) -> (Grid, Xoshiro256PlusPlus) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let odds = (self.density * (1u64 << 32) as f64).round() as u64;
        let (mask, last) = (grid.last_word_mask(), grid.stride() - 1);
        for y in (0..grid.size().height()).filter(|_| odds > 0) {
            let row = grid.row_mut(y, 0);
            row.fill_with(|| draw(&mut random, odds));
            row[last] &= mask;
        }
        (grid, random)
    }
}

/// 64 cells, each set with probability `odds` / 2^32. Each binary digit of the odds halves the
/// probability so far, and adds a half if it is 1.
fn draw(random: &mut Xoshiro256PlusPlus, odds: u64) -> u64 {
    if odds == 1 << 32 {
        return u64::MAX;
    }
    (odds.trailing_zeros()..32).fold(0, |cells, digit| {
        if odds >> digit & 1 == 1 { cells | random.next_u64() } else { cells & random.next_u64() }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_of_live_cells_is_the_density() {
        let size = Size::clamped(1000, 1000);
        for density in [0.0, 0.001, 0.25, 0.37, 1.0] {
            let grid = Soup::new(density, 7).unwrap().live_cells(size, 1);
            assert!((grid.census().population as f64 / 1e6 - density).abs() < 0.002);
        }
        let wires = Soup::new(0.4, 7).unwrap().wires(size);
        assert!((wires.firing() as f64 / 1e6 - 0.05).abs() < 0.002);
    }
}
