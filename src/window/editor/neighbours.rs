//! Each cell's number of live neighbours, to be written on it.

use crate::{
    error::Result,
    grid::{Grid, Point},
    universe::Universe,
    window::render::Camera,
};

/// A smaller cell has no room for a digit.
const SMALLEST_CELL: f64 = 11.0;

pub(crate) struct NeighbourCount {
    pub(crate) cell: Point,
    pub(crate) state: u8,
    pub(crate) count: u32,
}

/// Whether the cells are large enough for their counts.
pub(crate) fn has_room_for_counts(camera: &Camera) -> bool {
    camera.scale() >= SMALLEST_CELL
}

/// The 3x3 cells from (`left`, `top`), as a bit for each one in state 1.
pub(super) fn block_at(cells: &Grid, left: u32, top: u32) -> u16 {
    let is_alive = |at: u32| cells.get(left + at % 3, top + at / 3) == 1;
    (0..9).fold(0, |block, at| block | u16::from(is_alive(at)) << at)
}

/// The counts that are in view, but for the zeros of empty space.
pub(super) async fn count_in_view(
    universe: &Universe,
    camera: &Camera,
) -> Result<Vec<NeighbourCount>> {
    let (rule, mut counts) = (universe.rule(), Vec::new());
    let shown = camera.visible().intersection(universe.edges().extent(universe.area()));
    let Some(shown) =
        shown.filter(|_| rule.describe().counts_neighbours && has_room_for_counts(camera))
    else {
        return Ok(counts);
    };
    let cells = universe.read(shown.with_margin(1, 1)).await?;
    for y in 0..cells.size().height() - 2 {
        for x in 0..cells.size().width() - 2 {
            let count =
                (block_at(&cells, x, y) & rule.describe().neighbourhood.mask()).count_ones();
            let state = cells.get(x + 1, y + 1);
            if count > 0 || state == 1 {
                let cell = shown.moved(x.into(), y.into()).corner();
                counts.push(NeighbourCount { cell, state, count });
            }
        }
    }
    Ok(counts)
}
