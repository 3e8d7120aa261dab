//! A world at one generation, with no engine behind it.

use crate::{
    engine::Layout,
    error::Result,
    grid::{Edges, Generation, Region},
    pattern::{Notes, Pattern},
    rule::Rule,
    tree::{Cells, Patch},
};

/// What a universe starts from, or goes back to. `Snapshot<Patch>` is one whose cells are a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot<C = Cells> {
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    /// The whole of a bounded grid, or every cell of the open plane. Only that can be a tree.
    pub(crate) cells: C,
    pub(crate) generation: Generation,
}

impl<C> Snapshot<C> {
    /// Whether there is space beyond the cells, and B0 has made it alive.
    pub(crate) fn has_live_background(&self) -> bool {
        self.edges.has_outside() && self.rule.is_background_alive(self.generation)
    }

    pub(crate) fn with_cells<D>(&self, cells: D) -> Snapshot<D> {
        Snapshot { rule: self.rule, edges: self.edges, cells, generation: self.generation }
    }
}

impl Snapshot<Patch> {
    pub(crate) fn layout(&self) -> Layout {
        Layout { rule: self.rule, edges: self.edges, size: self.cells.grid.size() }
    }

    pub(crate) fn area(&self) -> Region {
        self.cells.area()
    }
}

impl Snapshot {
    /// Fails if no grid can hold the cells.
    pub(crate) fn into_dense(self) -> Result<Snapshot<Patch>> {
        let Self { rule, edges, cells, generation } = self;
        Ok(Snapshot { rule, edges, cells: cells.into_patch(rule.planes())?, generation })
    }

    pub(crate) fn to_pattern(&self, notes: Notes) -> Pattern {
        let (cells, grid) = match &self.cells {
            Cells::Tree(tree) => (Cells::Tree(tree.clone()), None),
            Cells::Dense(Patch { grid, corner }) => {
                (Cells::Dense(Patch::cropped(grid, *corner)), self.edges.named_grid(grid.size()))
            }
        };
        Pattern { grid, generation: self.generation, notes, ..Pattern::of(cells, self.rule) }
    }
}

impl From<Snapshot<Patch>> for Snapshot {
    fn from(dense: Snapshot<Patch>) -> Self {
        let Snapshot { rule, edges, cells, generation } = dense;
        Self { rule, edges, cells: Cells::Dense(cells), generation }
    }
}
