//! Carrying the cells over to another rule, other edges or another size.

use crate::{
    engine::Layout,
    error::Result,
    grid::{Edges, Point, Region, Size},
    tree::{Cells, Patch},
    universe::{Snapshot, Universe},
};

pub(crate) async fn change_layout(universe: &mut Universe, layout: Layout) -> Result<()> {
    let old_rule = universe.rule();
    let keeps_area = area_for(layout, universe.area()) == universe.area();
    let inverts =
        old_rule.inverts_into(universe.edges(), (layout.rule, layout.edges), universe.generation());
    if keeps_area && !inverts && universe.can_keep_cells(layout.rule) {
        return universe.set_rule_and_edges(layout.rule, layout.edges).await;
    }
    universe.check_room(layout)?;
    let old = universe.snapshot().await?;
    // Under B0, whichever of the two worlds holds its cells as they are has a bounded grid to invert.
    let new = match inverts {
        false => with_layout(old, layout)?,
        true if old_rule.is_held_inverted(old.edges, old.generation) => {
            inverted(with_layout(old, layout)?)?
        }
        true => with_layout(inverted(old)?, layout)?,
    };
    universe.load(new).await?;
    if !old_rule.has_ages() && !layout.rule.has_states_of(old_rule) {
        // There are no ages to carry over.
        universe.restart_ages();
    }
    Ok(())
}

fn inverted(world: Snapshot) -> Result<Snapshot> {
    let mut world = world.into_dense()?;
    world.cells.grid.invert();
    Ok(world.into())
}

/// The grid of `layout`, which keeps the part of the plane that is `held` where it is endless.
fn area_for(layout: Layout, held: Region) -> Region {
    layout.edges.where_endless(layout.size.centred().into(), held)
}

/// Of a tree that is too large for the grid, keeps what lies on the grid. Nothing else could be
/// chosen without laying it all out.
fn cut_for(Layout { edges, size, .. }: Layout, cells: Cells) -> Result<Cells> {
    let Cells::Tree(tree) = &cells else { return Ok(cells) };
    let longest = Size::clamped(Size::MAX_SIDE, Size::MAX_SIDE).centred();
    let (grid, area) = (edges.where_endless(size.centred().into(), longest.into()), cells.area());
    if area.width <= grid.width && area.height <= grid.height {
        return Ok(cells);
    }
    Ok(Cells::Tree(tree.within(grid)?))
}

/// Cells stay where they are if the grid holds them there, and are centred otherwise.
fn with_layout(old: Snapshot, layout: Layout) -> Result<Snapshot> {
    let Layout { rule, edges, .. } = layout;
    let changed = Snapshot { rule, edges, cells: (), generation: old.generation };
    let cells = old.cells.adopted(rule, old.rule)?;
    if edges == Edges::Open {
        return Ok(changed.with_cells(cells));
    }
    let Patch { grid: cells, corner } = cut_for(layout, cells)?.into_patch(rule.planes())?;
    let old_area = Region::new(corner, cells.size());
    let grid = area_for(layout, old_area);
    let size = grid.size()?;
    if grid == old_area {
        return Ok(changed.with_cells(Cells::dense(cells, corner)));
    }
    // The new grid, in the old one's own coordinates.
    let window = match cells.census().bounding_box {
        None => size.at(0, 0),
        Some(occupied) if grid.contains(Region::from(occupied).moved(old_area.x, old_area.y)) => {
            grid.relative_to(old_area.corner())?
        }
        Some(occupied) => {
            let centred = occupied.size().centred();
            let window = size.centred().moved(occupied.x - centred.x, occupied.y - centred.y);
            edges.where_endless(window.into(), size.at(0, 0).into()).relative_to(Point::default())?
        }
    };
    Ok(changed.with_cells(Cells::dense(cells.region(window), grid.corner())))
}
