//! Edits that take up the cells of a rectangle and put them down changed. They are recorded as what
//! was done, not as its result, so Reset can do them again to the cells of the first generation.

use super::regions::{erase, pattern_in};
use crate::{
    engine::{Engine, EngineRequest, Slice},
    error::Result,
    grid::{Edges, Point, Region, Turn},
    pattern::Pattern,
    tree::Cells,
    universe::{Options, Snapshot, Universe},
    window::locale::text,
};

#[derive(Clone, Copy)]
pub(crate) enum Rearrangement {
    Move(Point),
    Turn(Turn),
    /// One generation on, as if the cells were alone.
    Advance,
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
            Self::Advance => match advanced(pattern).await? {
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
fn corner_after(turn: Turn, region: Region, cells: Region) -> Point {
    let (left, top) = (cells.x - region.x, cells.y - region.y);
    let (right, bottom) = (region.right() - cells.right(), region.bottom() - cells.bottom());
    let (x, y) = match turn {
        Turn::Clockwise => (bottom, left),
        Turn::LeftToRight => (right, top),
        Turn::TopToBottom => (left, bottom),
    };
    turned_region(region, turn).moved(x, y).corner()
}

/// The next generation of a pattern that is alone on the plane.
pub(crate) async fn advanced(pattern: Pattern) -> Result<Pattern> {
    let Pattern { rule, cells, .. } = pattern;
    if rule.fills_empty_space() {
        return Err(text!("cannot-advance-b0").refusal());
    }
    let engine = if matches!(cells, Cells::Tree(_)) { Engine::HashLife } else { Engine::Cpu };
    let options = Options { request: EngineRequest::new(engine, None), ..Options::default() };
    let start = Snapshot { rule, edges: Edges::Open, cells, generation: 0 };
    let mut universe = Universe::new(start, options).await?;
    while universe.generation() == 0 {
        universe.advance(1, Slice::BATCH).await?;
    }
    Ok(Pattern::of(universe.cropped_snapshot().await?.cells, rule))
}
