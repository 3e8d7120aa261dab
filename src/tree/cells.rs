//! Cells in their places on the plane, in whichever form suits them.

use std::{borrow::Cow, io};

use super::{Tree, WHOLE_PLANE, build::beyond_the_plane};
use crate::{
    error::{Error, Result},
    grid::{Grid, Point, Population, Region, Size},
    rule::Rule,
};

/// A grid with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Patch {
    pub(crate) grid: Grid,
    /// The position of its top-left cell.
    pub(crate) corner: Point,
}

#[derive(Clone, Debug)]
pub(crate) enum Cells {
    Dense(Patch),
    Tree(Tree),
}

/// Cells of one state, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) x: u64,
    pub(crate) y: u64,
    pub(crate) length: u64,
    pub(crate) state: u8,
}

impl Patch {
    pub(crate) fn area(&self) -> Region {
        Region::new(self.corner, self.grid.size())
    }

    /// One empty cell at (0, 0).
    pub(crate) fn empty(planes: usize) -> Self {
        Self { grid: Grid::empty(Size::clamped(1, 1), planes), corner: Point::default() }
    }

    /// The cells within their bounding box, or [`Patch::empty`].
    pub(crate) fn cropped(grid: &Grid, corner: Point) -> Self {
        match grid.census().bounding_box {
            Some(cells) => Self {
                grid: grid.region(cells),
                corner: Region::from(cells).moved(corner.x, corner.y).corner(),
            },
            None => Self::empty(grid.planes()),
        }
    }
}

impl Cells {
    pub(crate) fn dense(grid: Grid, corner: Point) -> Self {
        Self::Dense(Patch { grid, corner })
    }

    /// The whole of a grid, or the bounding box of a tree. An empty tree has the cell (0, 0).
    pub(crate) fn area(&self) -> Region {
        match self {
            Self::Dense(patch) => patch.area(),
            Self::Tree(tree) => tree.area(),
        }
    }

    pub(crate) fn population(&self) -> Population {
        match self {
            Self::Dense(patch) => patch.grid.census().population.into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Dense(patch) => patch.grid.bytes(),
            Self::Tree(tree) => tree.bytes(),
        }
    }

    pub(crate) fn cell(&self, at: Point) -> u8 {
        match self {
            _ if !self.area().has_cell(at) => 0,
            Self::Dense(Patch { grid, corner }) => {
                grid.get((at.x - corner.x) as u32, (at.y - corner.y) as u32)
            }
            Self::Tree(tree) => tree.cell(at),
        }
    }

    /// The cells of [`Cells::area`] as a grid, if one can hold them.
    pub(crate) fn to_patch(&self, planes: usize) -> Result<Cow<'_, Patch>> {
        let (tree, area) = match self {
            Self::Dense(patch) => return Ok(Cow::Borrowed(patch)),
            Self::Tree(tree) => (tree, self.area()),
        };
        self.check_fits_a_grid()?;
        Ok(Cow::Owned(Patch { grid: tree.read(area, planes)?, corner: area.corner() }))
    }

    pub(crate) fn check_fits_a_grid(&self) -> Result<()> {
        let area = self.area();
        if area.size().is_err() {
            let (Region { width, height, .. }, limit) = (area, Size::MAX_SIDE);
            return Err(Error::Pattern(format!(
                "the pattern is {width}x{height}, larger than the limit of {limit} cells a side for a \
                 grid: only HashLife can run it, on the open plane"
            )));
        }
        Ok(())
    }

    pub(crate) fn into_patch(self, planes: usize) -> Result<Patch> {
        match self {
            Self::Dense(patch) => Ok(patch),
            Self::Tree(_) => Ok(self.to_patch(planes)?.into_owned()),
        }
    }

    pub(crate) fn to_tree(&self) -> Result<Tree> {
        match self {
            Self::Dense(patch) => Tree::of_grid(&patch.grid, patch.corner),
            Self::Tree(tree) => Ok(tree.clone()),
        }
    }

    /// With the top-left cell of [`Cells::area`] at `corner`.
    pub(crate) fn moved_to(self, corner: Point) -> Result<Self> {
        let area = self.area();
        let (dx, dy) = (corner.x - area.x, corner.y - area.y);
        match self {
            _ if !WHOLE_PLANE.contains(area.moved(dx, dy)) => Err(beyond_the_plane()),
            Self::Dense(patch) => Ok(Self::Dense(Patch { corner, ..patch })),
            Self::Tree(tree) => Ok(Self::Tree(tree.moved(dx, dy)?)),
        }
    }

    /// With the states that `change` gives to grids of `planes`, and cropped again.
    pub(crate) fn remade(&self, planes: usize, change: &dyn Fn(&Grid) -> Grid) -> Result<Self> {
        Ok(match self {
            Self::Dense(Patch { grid, corner }) => {
                Self::Dense(Patch::cropped(&change(grid), *corner))
            }
            Self::Tree(tree) => {
                Self::Tree(tree.remade([0, 1, 2, 3], planes, &|leaf| change(&leaf))?)
            }
        })
    }

    /// As [`Rule::adopt`].
    pub(crate) fn adopted(self, rule: Rule, from: Rule) -> Result<Self> {
        Ok(match self {
            Self::Dense(Patch { grid, corner }) => Self::dense(rule.adopt(grid, from), corner),
            Self::Tree(tree) if rule.has_states_of(from) => Self::Tree(tree),
            Self::Tree(tree) => Self::Tree(
                tree.remade([0, 1, 2, 3], from.planes(), &|leaf| rule.adopt(leaf, from))?,
            ),
        })
    }

    /// Visits the runs that are not empty, in reading order. They are counted from the top-left
    /// cell of [`Cells::area`], whose sides must fit in 64 bits.
    #[inline]
    pub(crate) fn try_for_each_run(
        &self,
        mut visit: impl FnMut(Run) -> io::Result<()>,
    ) -> io::Result<()> {
        let grid = match self {
            Self::Dense(patch) => &patch.grid,
            Self::Tree(tree) => return tree.try_for_each_run(&mut visit),
        };
        for y in 0..grid.size().height() {
            let mut failure = None;
            grid.for_each_run(y, |columns, state| {
                let run = Run {
                    x: columns.start.into(),
                    y: y.into(),
                    length: columns.len() as u64,
                    state,
                };
                if let Err(why) = visit(run) {
                    failure = Some(why);
                }
            });
            failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

/// A tree equals the grid that holds its bounding box.
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Dense(one), Self::Dense(other)) => one == other,
            _ if self.area() != other.area() => false,
            _ => matches!((self.to_tree(), other.to_tree()), (Ok(one), Ok(other)) if one == other),
        }
    }
}

impl Eq for Cells {}
