//! Edits that take up the cells of a rectangle and put them down changed. They are recorded as what
//! was done, not as its result, so Reset can do them again to the cells of the first generation.

use super::{
    phases::Phase,
    regions::{erase, pattern_in},
};
use crate::{
    error::Result,
    grid::{Point, Region, Turn},
    universe::Universe,
};

#[derive(Clone, Copy)]
pub(crate) enum Rearrangement {
    Move(Point),
    Turn(Turn),
    /// One generation on or back, as if the cells were alone.
    Advance(Phase),
}

impl Rearrangement {
    pub(crate) async fn apply(self, universe: &mut Universe, region: Region) -> Result<()> {
        let pattern = pattern_in(universe, region).await?;
        let Some(cells) = pattern.bounding_box() else { return Ok(()) };
        let new = match self {
            Self::Move(by) => pattern.cells.moved_to(cells.moved(by.x, by.y).corner())?,
            Self::Turn(turn) => {
                pattern.turned(turn)?.cells.moved_to(corner_after(turn, region, cells))?
            }
            Self::Advance(phase) => match phase.of(pattern).await? {
                next if next.bounding_box().is_none() => return erase(universe, region).await,
                next => next.cells,
            },
        };
        // Room is made first, so that a refusal leaves the cells where they were.
        universe.reach(new.area()).await?;
        erase(universe, region).await?;
        universe.stamp(&new).await
    }
}

/// A rectangle keeps its middle as it turns.
pub(crate) fn turned_region(old: Region, turn: Turn) -> Region {
    match turn {
        Turn::Clockwise => Region { width: old.height, height: old.width, ..old }
            .moved((old.width - old.height) / 2, (old.height - old.width) / 2),
        Turn::LeftToRight | Turn::TopToBottom => old,
    }
}

/// Where the corner of `cells` goes when `region` turns. The gaps between the two turn as well.
pub(crate) fn corner_after(turn: Turn, region: Region, cells: Region) -> Point {
    let (left, top) = (cells.x - region.x, cells.y - region.y);
    let (right, bottom) = (region.right() - cells.right(), region.bottom() - cells.bottom());
    let (x, y) = match turn {
        Turn::Clockwise => (bottom, left),
        Turn::LeftToRight => (right, top),
        Turn::TopToBottom => (left, bottom),
    };
    turned_region(region, turn).moved(x, y).corner()
}
