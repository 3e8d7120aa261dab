//! Positions and generations for a plane that is far larger than any grid.
//!
//! A glider passes 2^62 at generation 2^64, so both have 128 bits. [`Rect`] is the narrow form,
//! for places within a grid.

use super::{Rect, Size};
use crate::error::{Error, Result};

pub(crate) type Generation = u128;

/// A cell of the plane. y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub(crate) x: i128,
    pub(crate) y: i128,
}

/// A rectangle of the plane, at least one cell wide and tall. It is a [`Rect`] with wide numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Region {
    /// The leftmost column.
    pub x: i128,
    /// The top row.
    pub y: i128,
    /// The number of columns.
    pub width: i128,
    /// The number of rows.
    pub height: i128,
}

impl Point {
    pub(crate) const fn new(x: i128, y: i128) -> Self {
        Self { x, y }
    }
}

impl Region {
    pub(crate) fn new(corner: Point, size: Size) -> Self {
        Self { x: corner.x, y: corner.y, width: size.width().into(), height: size.height().into() }
    }

    /// A region of this size, centred as Golly centres a pattern.
    pub(crate) fn around(centre: Point, size: Size) -> Self {
        Self::from(size.centred()).moved(centre.x, centre.y)
    }

    pub(crate) fn of_cell(cell: Point) -> Self {
        Self { x: cell.x, y: cell.y, width: 1, height: 1 }
    }

    /// The top-left cell.
    pub(crate) fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column past the region.
    pub(crate) fn right(self) -> i128 {
        self.x + self.width
    }

    /// The first row below the region.
    pub(crate) fn bottom(self) -> i128 {
        self.y + self.height
    }

    /// The size of a grid that holds it, if a grid can.
    pub(crate) fn size(self) -> Result<Size> {
        Size::checked(self.width, self.height)
    }

    /// The number of cells, rounded.
    pub(crate) fn cells(self) -> f64 {
        self.width as f64 * self.height as f64
    }

    pub(crate) fn moved(self, dx: i128, dy: i128) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Adds `across` columns on the left and on the right, and `down` rows above and below.
    pub(crate) fn with_margin(self, across: i128, down: i128) -> Self {
        let (width, height) = (self.width + 2 * across, self.height + 2 * down);
        Self { x: self.x - across, y: self.y - down, width, height }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()) - x;
        let height = self.bottom().min(other.bottom()) - y;
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }

    /// The smallest region that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let width = self.right().max(other.right()) - x;
        let height = self.bottom().max(other.bottom()) - y;
        Self { x, y, width, height }
    }

    pub(crate) fn contains(self, inner: Self) -> bool {
        self.intersection(inner) == Some(inner)
    }

    pub(crate) fn has_cell(self, cell: Point) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    /// A region of the same sides, centred as [`Region::around`] centres one.
    pub(crate) fn centred_on(self, centre: Point) -> Self {
        Self { x: centre.x - self.width / 2, y: centre.y - self.height / 2, ..self }
    }

    /// The same cells, counted from `origin`. Fails if those numbers are too large for a [`Rect`].
    pub(crate) fn relative_to(self, origin: Point) -> Result<Rect> {
        // Sums of two such positions still fit in 64 bits.
        let narrow = |at: i128| {
            let near = i64::try_from(at).ok().filter(|at| at.unsigned_abs() < 1 << 62);
            near.ok_or_else(|| Error::World("those cells lie too far out for a grid".into()))
        };
        let (x, y) = (narrow(self.x - origin.x)?, narrow(self.y - origin.y)?);
        Ok(self.size()?.at(x, y))
    }
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        let Rect { x, y, width, height } = rect;
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }
}
