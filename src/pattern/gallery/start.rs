//! Ways to fill a grid of any size.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{clocks, multipliers};
use crate::{
    error::Result,
    grid::{Edges, Grid, Grids, Size, Soup},
    pattern::Pattern,
    rule::Rule,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Start {
    /// Random cells everywhere, at this density.
    Soup(f64),
    /// Random cells everywhere, with every state as likely as any other.
    AllStates,
    /// One seed in the middle.
    Single(Seed),
    /// One seed in the middle, and on a large grid more of them, about `spacing` cells apart.
    Scattered { seed: Seed, spacing: u32 },
    /// Wireworld's rings, side by side.
    Clocks,
    /// Copies of a Wireworld circuit that multiplies random numbers.
    Multipliers,
}

/// A round patch of random cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seed {
    diameter: u32,
    density: f64,
    state: u8,
    /// Whether it has all the symmetries of a square, as it then will for ever.
    is_symmetric: bool,
}

impl Seed {
    pub(crate) const fn new(diameter: u32, density: f64) -> Self {
        Self { diameter, density, state: 1, is_symmetric: false }
    }

    pub(crate) const fn symmetric(self) -> Self {
        Self { is_symmetric: true, ..self }
    }

    pub(crate) const fn of_state(self, state: u8) -> Self {
        Self { state, ..self }
    }

    /// Whatever falls outside the grid is left out.
    fn plant(self, grid: &mut Grid, [middle_x, middle_y]: [u32; 2], random: u64) -> Result<()> {
        let (side, size) = (self.diameter, grid.size());
        let soup = Soup::new(self.density, random)?.live_cells(Size::clamped(side, side), 1);
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            // These are twice the distances from the seed's middle.
            let [across, down] = [x, y].map(|at| (2 * at + 1).abs_diff(side));
            let state = match self.is_symmetric {
                true => soup.get(across.max(down), across.min(down)),
                false => soup.get(x, y),
            };
            let is_inside = across.pow(2) + down.pow(2) <= side.pow(2);
            let [x, y] = [middle_x + x, middle_y + y].map(|at| at.wrapping_sub(side / 2));
            if state == 1 && is_inside && x < size.width() && y < size.height() {
                grid.set(x, y, self.state);
            }
        }
        Ok(())
    }
}

impl Start {
    /// The cells, on a torus of this size.
    pub(crate) fn pattern(self, rule: Rule, size: Size, random: u64) -> Result<Pattern> {
        Grids { size, planes: rule.planes(), count: 2 }.check_room()?;
        let mut grid = Grid::empty(size, rule.planes());
        let middle = [size.width() / 2, size.height() / 2];
        match self {
            Self::Soup(density) => grid = rule.soup(Soup::new(density, random)?, size),
            Self::AllStates => {
                let soup = Soup::new(1.0 - 1.0 / f64::from(rule.states()), random)?;
                grid = soup.mixed_cells(size, rule.states(), rule.planes());
            }
            Self::Single(seed) => seed.plant(&mut grid, middle, random)?,
            Self::Scattered { seed, spacing } => {
                let mut random = Xoshiro256PlusPlus::seed_from_u64(random);
                seed.plant(&mut grid, middle, random.next_u64())?;
                for _ in 1..size.cells() / u64::from(spacing).pow(2) {
                    let place = [size.width(), size.height()].map(|side| random.next_u32() % side);
                    seed.plant(&mut grid, place, random.next_u64())?;
                }
            }
            Self::Clocks => clocks::lay_out(&mut grid),
            Self::Multipliers => multipliers::lay_out(&mut grid, random)?,
        }
        let area = size.centred();
        Ok(Pattern {
            grid: Some((size, Edges::Wrap)),
            ..Pattern::new(&grid, (area.x, area.y), rule)
        })
    }
}
