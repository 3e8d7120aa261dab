//! Copying from a simulation the cells that a picture shows.

use super::{Style, aged_frame::AgedFrame, image::shows_each_cell, palette::MAX_AGE};
use crate::{
    error::Result,
    grid::{Edges, Grids, Point, Region, Size},
    tree::{Cells, Patch},
    universe::{Simulation, Snapshot},
};

/// The cells that a still picture shows. An empty plane is shown as one empty cell.
pub(super) fn cells_to_show(simulation: &Simulation, style: Style) -> Result<Region> {
    Ok(match (style.region, simulation.size()) {
        (Some(region), _) => region,
        (None, Some(_)) => simulation.area(),
        (None, None) => {
            simulation.wide_census()?.bounding_box.unwrap_or(Region::of_cell(Point::default()))
        }
    })
}

/// `None` if the pattern can only be shown scaled down.
pub(super) fn world_to_draw(
    simulation: &Simulation,
    style: Style,
) -> Result<Option<Snapshot<Patch>>> {
    if let Some(region) = style.region {
        return size_to_show(region, style).map(|_| part_of(simulation, region)).transpose();
    }
    // Counting is spared while all that is held of the plane would fit.
    if (simulation.size().is_none() || style.fit.is_some())
        && !shows_each_cell(simulation.area(), style)
        && !shows_each_cell(cells_to_show(simulation, style)?, style)
    {
        return Ok(None);
    }
    let mut world = simulation.snapshot()?;
    // A picture's trails lie around the cells, and last while the cells may come back.
    let roomy = world.cells.area().with_margin(MAX_AGE.into(), MAX_AGE.into());
    if let (Cells::Tree(tree), Ok(_)) = (&world.cells, roomy.size()) {
        world.cells = Cells::dense(tree.read(roomy, world.rule.planes())?, roomy.corner());
    }
    let world = world.into_dense()?;
    AgedFrame::check_room(&world)?;
    Ok(Some(world))
}

/// The size of a region, unless it can only be shown scaled down.
pub(super) fn size_to_show(region: Region, style: Style) -> Option<Size> {
    region.size().ok().filter(|_| shows_each_cell(region, style))
}

/// The cells of a region as a bounded world of their own, wherever on the plane they lie.
pub(super) fn part_of(simulation: &Simulation, region: Region) -> Result<Snapshot<Patch>> {
    let (rule, generation) = (simulation.rule(), simulation.generation());
    Grids { size: region.size()?, planes: rule.planes(), count: 2 }.check_room()?;
    let cells = Patch { grid: simulation.read(region)?, corner: region.corner() };
    let world = Snapshot { rule, edges: Edges::Dead, cells, generation };
    AgedFrame::check_room(&world)?;
    Ok(world)
}
