//! Changing the rule, the edges or the size, while the cells stay.

use super::{change::Change, live_world::LiveWorld};
use crate::{
    error::Result,
    grid::{Edges, Point, Region, Size},
    locale::{Text, text},
    rule::Rule,
    tree::{Cells, Patch},
    universe::{Layout, Snapshot, Universe},
};

/// Each of these returns what the user should be told.
impl LiveWorld {
    pub(super) async fn set_rule(&mut self, rule: Rule) -> Result<Vec<Text>> {
        let old = self.universe.layout();
        let edges = rule.possible_edges(old.edges);
        if edges == old.edges {
            self.set_layout(Layout { rule, ..old }).await?;
            return Ok(Vec::new());
        }
        let size = self.bounded_size().await?;
        Ok([vec![needs_to_wrap(rule)], self.set_grid(Layout { rule, edges, size }).await?].concat())
    }

    pub(super) async fn set_edges(&mut self, edges: Edges) -> Result<Vec<Text>> {
        let old = self.universe.layout();
        if old.rule.possible_edges(edges) != edges {
            return Err(needs_to_wrap(old.rule).refusal());
        }
        let size = if edges == Edges::Open { old.size } else { self.bounded_size().await? };
        let size = edges.size_from(size);
        self.set_grid(Layout { edges: edges.on(size)?, size, ..old }).await
    }

    pub(super) async fn set_size(&mut self, size: Size) -> Result<Vec<Text>> {
        let old = self.universe.layout();
        let edges = if old.edges == Edges::Open { Edges::Wrap } else { old.edges };
        let size = edges.size_from(size);
        old.rule.check_grid(size, edges)?;
        self.set_grid(Layout { size, edges: edges.on(size)?, ..old }).await
    }

    /// Changes the layout, and says so if that cuts off any cells.
    async fn set_grid(&mut self, layout: Layout) -> Result<Vec<Text>> {
        let occupied = self.universe.count().await?.bounding_box;
        self.set_layout(layout).await?;
        let [width, height] =
            layout.edges.sides(layout.size).map(|side| side.map_or(i128::MAX, i128::from));
        if occupied.is_some_and(|cells| cells.width > width || cells.height > height) {
            return Ok(vec![text!("cells-cut-off", size = layout.size.to_string())]);
        }
        Ok(Vec::new())
    }

    async fn set_layout(&mut self, mut layout: Layout) -> Result<()> {
        // A grid grows with the range of its rule, which loses no cell.
        if layout.rule.check_grid(layout.size, layout.edges).is_err() {
            layout.size = layout.rule.widened(layout.size);
            layout.edges = layout.edges.on(layout.size)?;
        }
        if layout == self.universe.layout() {
            return Ok(());
        }
        self.edit(Change::Layout(layout)).await
    }

    /// The size of the grid, or of one that would hold what is on the open plane.
    async fn bounded_size(&mut self) -> Result<Size> {
        const MARGIN: u32 = 64;
        /// Every adapter holds a grid of this side.
        const SAFE_SIDE: u32 = 2048;
        let Layout { edges, size: held, .. } = self.universe.layout();
        if edges.is_bounded() {
            return Ok(held);
        }
        // A pattern that no grid can hold is cut whatever the size, so it gets a handy one.
        let handy = Size::clamped(SAFE_SIDE - MARGIN, SAFE_SIDE - MARGIN);
        let occupied = self.universe.count().await?.bounding_box;
        let needed = occupied.map_or(Size::clamped(1, 1), |cells| cells.size().unwrap_or(handy));
        let side = |side_of: fn(Size) -> u32| {
            // HashLife holds no grid to go by.
            let known_to_fit = if self.universe.is_hashed() {
                Size::MAX_SIDE
            } else {
                side_of(held).max(SAFE_SIDE)
            };
            let roomy = (side_of(needed) + MARGIN).min(known_to_fit);
            roomy.max(side_of(needed)).max(side_of(Size::DEFAULT))
        };
        let [width, height] = edges.sides(held);
        Ok(Size::clamped(width.unwrap_or(side(Size::width)), height.unwrap_or(side(Size::height))))
    }
}

fn needs_to_wrap(rule: Rule) -> Text {
    text!("b0-needs-to-wrap", rule = rule.to_string())
}

pub(super) async fn change_layout(universe: &mut Universe, layout: Layout) -> Result<()> {
    let (old_family, had_ages) = (universe.rule().family(), universe.rule().has_ages());
    let keeps_area = area_for(layout, universe.area()) == universe.area();
    if keeps_area && universe.can_keep_cells(layout.rule) {
        return universe.set_rule_and_edges(layout.rule, layout.edges).await;
    }
    universe.check_room(layout)?;
    let old = universe.snapshot().await?;
    universe.load(with_layout(old, layout)?).await?;
    if !had_ages && layout.rule.family() != old_family {
        // There are no ages to carry over.
        universe.restart_ages();
    }
    Ok(())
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
