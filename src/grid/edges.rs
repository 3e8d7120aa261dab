//! What lies beyond the sides of a grid.

use std::{fmt, str::FromStr};

use super::{Gluing, Region, Size};
use crate::error::{Error, Result};

/// What lies beyond a grid. These are all the grids that Golly has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite side: the grid is a torus.
    Wrap,
    /// Cells that stay dead. Under B0 they are as empty space is at that generation.
    Dead,
    /// More of the plane: the grid grows and follows the pattern.
    Open,
    /// A Klein bottle: a torus, but what crosses one pair of sides comes back mirrored.
    Klein {
        /// The pair that mirrors.
        twisted: Sides,
        /// Whether it also comes back one cell along. As in Golly, only sides of even length can.
        shifted: bool,
    },
    /// A torus, but what crosses any side comes back mirrored.
    CrossSurface,
    /// The top joins the left side, and the bottom joins the right. The grid must be square.
    Sphere,
    /// A torus, but what crosses one pair of sides comes back some way along.
    Shifted {
        /// The pair that shifts.
        sides: Sides,
        /// What leaves by the bottom comes back this far to the right, and what leaves by the
        /// right comes back this far down.
        by: i32,
    },
    /// One pair of sides is joined, and the other way the grid is endless.
    Tube {
        /// The pair that is joined.
        joined: Sides,
    },
    /// Beyond one pair of sides the cells stay dead, and the other way the grid is endless.
    Strip {
        /// The pair with dead cells beyond it.
        walls: Sides,
    },
}

/// Two opposite sides of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sides {
    /// The horizontal sides.
    TopAndBottom,
    /// The vertical sides.
    LeftAndRight,
}

impl Sides {
    /// `this` for the axis that crosses these sides, and `other` for the one along them. x is first.
    pub(crate) fn across<T>(self, this: T, other: T) -> [T; 2] {
        match self {
            Self::LeftAndRight => [this, other],
            Self::TopAndBottom => [other, this],
        }
    }

    /// How long they are on a grid of this size.
    pub(crate) fn length(self, size: Size) -> u32 {
        match self {
            Self::TopAndBottom => size.width(),
            Self::LeftAndRight => size.height(),
        }
    }
}

/// What one pair of sides is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Wall,
    /// Each leads straight to the other.
    Seam,
    /// They lead back into the grid, which is mirrored, turned or shifted beyond some side.
    TwistedSeam,
    /// There are no sides: the grid grows.
    Endless,
}

/// Further each way than any pattern can go, and near enough that its sums do not overflow.
const EVERYWHERE: Region = Region { x: -1 << 125, y: -1 << 125, width: 1 << 126, height: 1 << 126 };

impl Edges {
    /// The left and right sides, then the top and bottom.
    pub(crate) fn borders(self) -> [Border; 2] {
        match self {
            Self::Wrap => [Border::Seam; 2],
            Self::Dead => [Border::Wall; 2],
            Self::Open => [Border::Endless; 2],
            Self::Klein { .. } | Self::CrossSurface | Self::Sphere | Self::Shifted { .. } => {
                [Border::TwistedSeam; 2]
            }
            Self::Tube { joined } => joined.across(Border::Seam, Border::Endless),
            Self::Strip { walls } => walls.across(Border::Wall, Border::Endless),
        }
    }

    /// Whether the grid keeps its size and place.
    pub(crate) fn is_bounded(self) -> bool {
        !self.borders().contains(&Border::Endless)
    }

    /// Whether any space lies beyond the cells: more of the plane, or what is behind a wall.
    pub(crate) fn has_outside(self) -> bool {
        !self.is_bounded() || self == Self::Dead
    }

    pub(crate) fn is_twisted(self) -> bool {
        self.borders().contains(&Border::TwistedSeam)
    }

    /// The width and height of a grid that holds `size` just now, or `None` where it is endless.
    pub(crate) fn sides(self, size: Size) -> [Option<u32>; 2] {
        let [across, down] = self.borders().map(|border| border != Border::Endless);
        [across.then_some(size.width()), down.then_some(size.height())]
    }

    /// `bounded`, but with the columns or rows of `other` wherever the grid is endless.
    pub(crate) fn where_endless(self, bounded: Region, other: Region) -> Region {
        let [across, down] =
            self.borders().map(|border| if border == Border::Endless { other } else { bounded });
        Region { x: across.x, width: across.width, y: down.y, height: down.height }
    }

    /// Every place that a cell can have, on a grid that holds `area` just now.
    pub(crate) fn extent(self, area: Region) -> Region {
        self.where_endless(area, EVERYWHERE)
    }

    /// The grid that a pattern names, if it comes from one that held `size`. An endless side has
    /// no length, so it gets the default.
    pub(crate) fn named_grid(self, size: Size) -> Option<(Size, Self)> {
        let [width, height] = self.sides(size);
        let (wide, tall) = (Size::DEFAULT.width(), Size::DEFAULT.height());
        let size = Size::clamped(width.unwrap_or(wide), height.unwrap_or(tall));
        (self != Self::Open).then_some((size, self))
    }

    /// How the copies of the grid lie beyond its seams.
    pub(crate) fn gluing(self) -> Gluing {
        let joins =
            self.borders().map(|border| matches!(border, Border::Seam | Border::TwistedSeam));
        let plain = Gluing { joins, mirrors: [false; 2], shift: [0; 2], turns: false };
        match self {
            Self::Wrap | Self::Dead | Self::Open | Self::Tube { .. } | Self::Strip { .. } => plain,
            Self::Klein { twisted, shifted } => Gluing {
                mirrors: twisted.across(false, true),
                shift: twisted.across(0, shifted.into()),
                ..plain
            },
            Self::CrossSurface => Gluing { mirrors: [true; 2], ..plain },
            Self::Sphere => Gluing { mirrors: [true; 2], turns: true, ..plain },
            Self::Shifted { sides, by } => Gluing { shift: sides.across(0, by), ..plain },
        }
    }

    /// These edges as Golly has them on a grid of this size, without the shifts that do nothing.
    pub(crate) fn on(self, size: Size) -> Result<Self> {
        Ok(match self {
            Self::Sphere if size.width() != size.height() => {
                return Err(Error::World(format!("a sphere needs a square grid, not {size}")));
            }
            Self::Klein { twisted, shifted } => {
                Self::Klein { twisted, shifted: shifted && twisted.length(size).is_multiple_of(2) }
            }
            Self::Shifted { sides, by } => match by % sides.length(size) as i32 {
                0 => Self::Wrap,
                by => Self::Shifted { sides, by },
            },
            other => other,
        })
    }

    /// The smallest size that these edges can have, and that is no smaller than `size`.
    pub(crate) fn size_from(self, size: Size) -> Size {
        let side = size.width().max(size.height());
        if self == Self::Sphere { Size::clamped(side, side) } else { size }
    }

    /// A grid that holds `size` just now in a few words, such as "256x172 Klein bottle".
    pub(crate) fn describe(self, size: Size) -> String {
        let breadth = |sides| match sides {
            Sides::TopAndBottom => format!("{} cells tall", size.height()),
            Sides::LeftAndRight => format!("{} cells wide", size.width()),
        };
        match self {
            Self::Open => "open plane".into(),
            Self::Wrap => format!("{size} torus"),
            Self::Dead => format!("{size} with walls"),
            Self::Klein { .. } => format!("{size} Klein bottle"),
            Self::CrossSurface => format!("{size} cross-surface"),
            Self::Sphere => format!("{size} sphere"),
            Self::Shifted { by, .. } => format!("{size} torus, shifted by {by}"),
            Self::Tube { joined } => format!("endless tube, {}", breadth(joined)),
            Self::Strip { walls } => format!("endless strip, {}", breadth(walls)),
        }
    }
}

/// A name is about the top and bottom, unless this follows it.
const LEFT_AND_RIGHT: &str = "-sides";

/// As `--edges` spells them: `wrap`, `klein`, `klein-sides+1`, `shifted-3`, `tube` and so on.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, sides, shift) = match *self {
            Self::Wrap => ("wrap", None, None),
            Self::Dead => ("dead", None, None),
            Self::Open => ("open", None, None),
            Self::Klein { twisted, shifted } => ("klein", Some(twisted), shifted.then_some(1)),
            Self::CrossSurface => ("cross-surface", None, None),
            Self::Sphere => ("sphere", None, None),
            Self::Shifted { sides, by } => ("shifted", Some(sides), Some(by)),
            Self::Tube { joined } => ("tube", Some(joined), None),
            Self::Strip { walls } => ("strip", Some(walls), None),
        };
        f.write_str(name)?;
        if sides == Some(Sides::LeftAndRight) {
            f.write_str(LEFT_AND_RIGHT)?;
        }
        shift.map_or(Ok(()), |shift| write!(f, "{shift:+}"))
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = text.trim();
        let shift = typed.rfind(['+', '-']).and_then(|sign| typed[sign..].parse().ok());
        let sided = [Sides::TopAndBottom, Sides::LeftAndRight].into_iter().flat_map(|sides| {
            [
                Self::Klein { twisted: sides, shifted: shift.is_some() },
                Self::Shifted { sides, by: shift.unwrap_or(0) },
                Self::Tube { joined: sides },
                Self::Strip { walls: sides },
            ]
        });
        let plain = [Self::Wrap, Self::Dead, Self::Open, Self::CrossSurface, Self::Sphere];
        let found = plain
            .into_iter()
            .chain(sided)
            .find(|edges| edges.to_string().eq_ignore_ascii_case(typed));
        found.ok_or_else(|| {
            Error::World(format!(
                "edges are wrap, dead or open, or else klein, cross-surface, sphere, shifted+N, \
                 tube or strip, not {text:?}"
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_comes_back() {
        let names = "wrap dead open klein klein+1 klein-sides klein-sides+1 cross-surface sphere \
            shifted+5 shifted-sides-12 tube tube-sides strip strip-sides";
        for name in names.split(' ') {
            assert_eq!(name.to_uppercase().parse::<Edges>().unwrap().to_string(), name);
        }
        for name in ["", "shifted", "klein+2", "sphere-sides", "wrap+1", "shifted+99999999999"] {
            assert!(name.parse::<Edges>().is_err(), "{name}");
        }
    }
}
