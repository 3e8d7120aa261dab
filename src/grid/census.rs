//! Counting cells.

use super::{Grid, Population, Rect, Region};
use crate::error::{Error, Result};

/// What a world holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of cells that are not empty. Under History and its kin, only live ones count.
    pub population: u64,
    /// The number of electron heads in Wireworld, and `None` under other rules.
    pub heads: Option<u64>,
    /// The smallest rectangle around the cells that are not empty, if there are any.
    pub bounding_box: Option<Rect>,
}

/// A [`Census`] with numbers that are wide enough for any pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WideCensus {
    /// The number of cells that are not empty. Under History and its kin, only live ones count.
    pub population: Population,
    /// The number of electron heads in Wireworld, and `None` under other rules.
    pub heads: Option<Population>,
    /// The smallest rectangle around the cells that are not empty, if there are any.
    pub bounding_box: Option<Region>,
}

/// A census without its bounding box, which is cheaper to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Totals {
    pub(crate) population: Population,
    pub(crate) heads: Option<Population>,
}

impl Census {
    pub(crate) fn widened(self) -> WideCensus {
        let Self { population, heads, bounding_box } = self;
        WideCensus {
            population: population.into(),
            heads: heads.map(Population::from),
            bounding_box: bounding_box.map(Region::from),
        }
    }
}

impl WideCensus {
    pub(crate) fn totals(self) -> Totals {
        Totals { population: self.population, heads: self.heads }
    }

    pub(crate) fn narrowed(self) -> Result<Census> {
        let too_wide = || {
            Error::World(
                "the pattern is too large or too far out for `census`: use `wide_census`".into(),
            )
        };
        let count = |cells: Population| cells.to_u64().ok_or_else(too_wide);
        let rect = |Region { x, y, width, height }| {
            let (x, y) = x.try_into().ok().zip(y.try_into().ok())?;
            Some(Rect { x, y, width: width.try_into().ok()?, height: height.try_into().ok()? })
        };
        Ok(Census {
            population: count(self.population)?,
            heads: self.heads.map(count).transpose()?,
            bounding_box: self
                .bounding_box
                .map(|area| rect(area).ok_or_else(too_wide))
                .transpose()?,
        })
    }
}

impl Grid {
    /// Counts without heads, in the grid's own coordinates.
    pub(crate) fn census(&self) -> Census {
        let mut population = 0;
        let mut columns = vec![0; self.stride()];
        let mut occupied = columns.clone();
        let mut rows = None;
        for y in 0..self.size.height() {
            occupied.copy_from_slice(self.row(y, 0));
            for plane in 1..self.planes {
                merge(&mut occupied, self.row(y, plane));
            }
            if occupied.iter().fold(0, |any, word| any | word) != 0 {
                population += occupied.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
                merge(&mut columns, &occupied);
                rows = Some((rows.map_or(y, |(top, _)| top), y));
            }
        }
        let bounding_box = rows.and_then(|(top, bottom)| {
            let first = columns.iter().position(|&word| word != 0)?;
            let last = columns.iter().rposition(|&word| word != 0)?;
            let left = first as u32 * 64 + columns[first].trailing_zeros();
            let right = last as u32 * 64 + 64 - columns[last].leading_zeros();
            let (width, height) = (right - left, bottom - top + 1);
            Some(Rect { x: left.into(), y: top.into(), width, height })
        });
        Census { population, heads: None, bounding_box }
    }

    /// The number of cells in state 1.
    pub(crate) fn firing(&self) -> u64 {
        (0..self.size.height())
            .flat_map(|y| (0..self.stride()).map(move |word| (word, y)))
            .map(|(word, y)| u64::from(self.in_state(word, y, 1).count_ones()))
            .sum()
    }
}

fn merge(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
}

impl Grid {
    /// The number of cells whose state is odd.
    pub(crate) fn odd_cells(&self) -> u64 {
        let words = (0..self.size.height()).flat_map(|y| self.row(y, 0));
        words.map(|word| u64::from(word.count_ones())).sum()
    }
}
