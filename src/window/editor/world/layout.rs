//! The layout that a world gets when its rule, edges or size is changed.

use super::LiveWorld;
use crate::{
    engine::Layout,
    error::Result,
    grid::{Edges, Size},
    rule::Rule,
    window::{
        editor::edits::change::Change,
        locale::{Text, text},
    },
};

/// Each setter returns what the user should be told.
impl LiveWorld {
    pub(crate) async fn set_rule(&mut self, rule: Rule) -> Result<Vec<Text>> {
        let old = self.universe.layout();
        let edges = rule.possible_edges(old.edges);
        if edges == old.edges {
            self.set_layout(Layout { rule, ..old }).await?;
            return Ok(Vec::new());
        }
        let size = self.bounded_size().await?;
        Ok([vec![needs_to_wrap(rule)], self.set_grid(Layout { rule, edges, size }).await?].concat())
    }

    pub(crate) async fn set_edges(&mut self, edges: Edges) -> Result<Vec<Text>> {
        let old = self.universe.layout();
        if old.rule.possible_edges(edges) != edges {
            return Err(needs_to_wrap(old.rule).refusal());
        }
        let size = if edges == Edges::Open { old.size } else { self.bounded_size().await? };
        let size = edges.size_from(size);
        self.set_grid(Layout { edges: edges.on(size)?, size, ..old }).await
    }

    pub(crate) async fn set_size(&mut self, size: Size) -> Result<Vec<Text>> {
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

pub(crate) fn needs_to_wrap(rule: Rule) -> Text {
    text!("b0-needs-to-wrap", rule = rule.to_string())
}
