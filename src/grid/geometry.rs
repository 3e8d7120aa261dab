//! Sizes and positions.

use std::{fmt, str::FromStr};

use crate::error::{Error, Result};

/// The width and height of a grid, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The longest side that a grid can have.
    pub const MAX_SIDE: u32 = 65_536;
    pub(crate) const DEFAULT: Self = Self::clamped(256, 172);

    /// # Errors
    /// If a side is 0 or longer than [`Size::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::checked(width, height)
    }

    pub(crate) fn checked<N: Into<i128>>(width: N, height: N) -> Result<Self> {
        let (width, height) = (width.into(), height.into());
        let sides = 1..=i128::from(Self::MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) {
            return Ok(Self { width: width as u32, height: height as u32 });
        }
        Err(Error::World(format!(
            "a grid cannot be {width}x{height}: each side must be from 1 to {}",
            Self::MAX_SIDE
        )))
    }

    /// Reads `WxH`, whether or not that is within the limits.
    pub(crate) fn parse_sides(text: &str) -> Result<(u64, u64)> {
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
        });
        sides.ok_or_else(|| {
            Error::World(format!("{text:?} is not a size: write width x height, as in 256x172"))
        })
    }

    /// The nearest size that is allowed.
    pub(crate) const fn clamped(width: u32, height: u32) -> Self {
        const fn side(length: u32) -> u32 {
            match length {
                0 => 1,
                Size::MAX_SIDE.. => Size::MAX_SIDE,
                _ => length,
            }
        }
        Self { width: side(width), height: side(height) }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    pub(crate) fn cells(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Where Golly puts a grid or pattern of this size.
    pub(crate) fn centred(self) -> Rect {
        self.at(-i64::from(self.width / 2), -i64::from(self.height / 2))
    }

    pub(crate) fn at(self, x: i64, y: i64) -> Rect {
        Rect { x, y, width: self.width, height: self.height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = Self::parse_sides(text)?;
        Self::checked(width, height)
    }
}

/// Reads `X,Y`.
pub(crate) fn parse_position(text: &str) -> Result<(i64, i64), String> {
    let pair =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pair.ok_or_else(|| "give two whole numbers, such as -10,4".into())
}

/// A rectangle of cells. y grows downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// No position is further than this from 0, so sums of coordinates cannot overflow.
    pub(crate) const MAX_COORDINATE: i64 = 1 << 60;

    /// The size of a rectangle that lies within a grid.
    pub(crate) fn size(self) -> Size {
        debug_assert!(self.width.max(self.height) <= Size::MAX_SIDE);
        Size::clamped(self.width, self.height)
    }

    /// The first column past the rectangle.
    pub(crate) fn right(self) -> i64 {
        self.x + i64::from(self.width)
    }

    /// The first row below the rectangle.
    pub(crate) fn bottom(self) -> i64 {
        self.y + i64::from(self.height)
    }

    pub(crate) fn moved(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()) - x;
        let height = self.bottom().min(other.bottom()) - y;
        (width > 0 && height > 0).then_some(Self {
            x,
            y,
            width: width as u32,
            height: height as u32,
        })
    }

    pub(crate) fn contains(self, inner: Self) -> bool {
        self.intersection(inner) == Some(inner)
    }
}
