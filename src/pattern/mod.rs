//! Cells with what a file says about them.

pub(crate) mod format;
pub(crate) mod gallery;
mod probe;
mod states;
mod transform;

use std::borrow::Cow;

use crate::{
    error::Result,
    grid::{Edges, Generation, Grid, NamedSoup, Point, Population, Rect, Region, Size},
    rule::Rule,
    tree::{Cells, Patch},
};

pub(crate) use probe::{Probe, Timing};

/// Cells, with their rule and whatever else their file says: position, grid, name and comments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// A grid is cropped to the cells that are not empty, or is one cell at (0, 0) if there are
    /// none, and has the rule's planes. Under B0 they may be [inverted](Pattern::is_held_inverted).
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    /// The bounded grid that it was made for.
    pub(crate) grid: Option<(Size, Edges)>,
    /// Where the picture that it was read from lies, if that has a dead margin around the cells.
    pub(crate) board: Option<Rect>,
    pub(crate) generation: Generation,
    pub(crate) notes: Notes,
    /// What its reader had to assume or leave out.
    pub(crate) warnings: Vec<String>,
    /// See [`Pattern::left_out`].
    pub(crate) left_out: Option<&'static str>,
}

/// What people wrote about a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
    /// No two have the same name.
    pub(crate) probes: Vec<Probe>,
    pub(crate) timing: Option<Timing>,
}

impl Pattern {
    /// The cells of a grid whose top-left cell is at `corner`.
    pub(crate) fn new(cells: &Grid, corner: (i64, i64), rule: Rule) -> Self {
        let corner = Point::new(corner.0.into(), corner.1.into());
        Self::of(Cells::Dense(Patch::cropped(cells, corner)), rule)
    }

    /// The soup that a census knows by this name, centred, under Life.
    pub(crate) fn named_soup(name: &str) -> Self {
        let soup = NamedSoup::labelled(name);
        let (mut cells, place) = (Grid::empty(soup.size, 1), soup.size.centred());
        soup.live_cells().for_each(|(x, y)| cells.set(x, y, 1));
        let notes = Notes { name: Some(format!("Soup {name}")), ..Notes::default() };
        Self { notes, ..Self::new(&cells, (place.x, place.y), Rule::LIFE) }
    }

    /// Cells that are cropped already.
    pub(crate) fn of(cells: Cells, rule: Rule) -> Self {
        Self {
            cells,
            rule,
            grid: None,
            board: None,
            generation: 0,
            notes: Notes::default(),
            warnings: Vec::new(),
            left_out: None,
        }
    }

    /// What its file holds and the pattern does not, and so would be lost if it were saved over
    /// that file. The words fit after "it would lose".
    pub(crate) fn left_out(&self) -> Option<&'static str> {
        self.left_out
    }

    /// The edges of the grid that it was made for, or else the open plane.
    pub(crate) fn edges(&self) -> Edges {
        self.grid.map_or(Edges::Open, |(_, edges)| edges)
    }

    /// Whether `cells` are the dead cells of a world that is otherwise alive.
    pub(crate) fn is_held_inverted(&self) -> bool {
        self.rule.is_held_inverted(self.edges(), self.generation)
    }

    /// The rule that the pattern names, or else Life.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Another name for [`Pattern::bounding_box`].
    pub fn wide_bounding_box(&self) -> Option<Region> {
        self.bounding_box()
    }

    /// The smallest rectangle around the cells that are not empty, if there are any.
    pub fn bounding_box(&self) -> Option<Region> {
        let area = self.cells.area();
        (area.width > 1 || area.height > 1 || self.cells.cell(area.corner()) != 0).then_some(area)
    }

    /// The number of cells that are not empty. Under History and its kin, only live ones count.
    pub fn population(&self) -> Population {
        match &self.cells {
            Cells::Dense(Patch { grid, .. }) => {
                self.rule.population(grid, grid.census().population).into()
            }
            Cells::Tree(tree) => tree.population_under(self.rule),
        }
    }

    /// The live cells under the plain rule, if the pattern has marks and none of them can change
    /// which cells live. A glider that leaves a trail is then still a glider.
    pub(crate) fn without_idle_marks(&self) -> Result<Cow<'_, Self>> {
        let (rule, plain) = (self.rule, self.rule.plain());
        let interfering = |grid: &Grid| grid.map_states(1, |state| rule.interferes(state).into());
        if rule == plain || self.cells.remade(rule.planes(), &interfering)?.population() != 0 {
            return Ok(Cow::Borrowed(self));
        }
        let cells = self.cells.remade(rule.planes(), &|grid| plain.adopt(grid.clone(), rule))?;
        Ok(Cow::Owned(Self { cells, rule: plain, board: None, ..self.clone() }))
    }

    /// The state of the cell at (x, y). 0 is empty.
    pub fn wide_cell(&self, x: i128, y: i128) -> u8 {
        self.cells.cell(Point::new(x, y))
    }

    /// The cells within the bounding box, if a grid can hold them.
    pub(crate) fn patch(&self) -> Result<Cow<'_, Patch>> {
        self.cells.to_patch(self.rule.planes())
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.notes.name.as_deref()
    }

    /// Who made or found it, as its file says.
    pub fn author(&self) -> Option<&str> {
        self.notes.author.as_deref()
    }

    /// The comment lines of its file.
    pub fn comments(&self) -> &[String] {
        &self.notes.comments
    }
}

#[cfg(test)]
impl Pattern {
    pub(crate) fn grid_of_cells(&self) -> Grid {
        self.patch().unwrap().grid.clone()
    }

    pub(crate) fn corner(&self) -> (i64, i64) {
        let area = self.cells.area().relative_to(Point::default()).unwrap();
        (area.x, area.y)
    }
}
