//! The soups of a census, whose cells follow from their names as in apgsearch.

use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use super::Size;
use crate::error::{Error, Result};

/// The side of the square that a name's hash fills.
const SIDE: usize = 16;

/// Bit `x` of row `y` is the cell (x, y).
type Square = [u16; SIDE];

/// What fills one quarter of a soup, before it is mirrored into its place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fill {
    Nothing,
    Plain,
    Transposed,
    /// The triangle above the diagonal, and its mirror image.
    Upper,
    Lower,
}

/// Where a mirror, or the centre of a turn, lies along one axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    /// Nothing lies on its other side.
    Unused,
    OnCells,
    BetweenCells,
}

/// One of Catagolue's symmetries for soups, such as `C1` or `D8_1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    /// The lower right quarter, and those to its left, above it, and opposite.
    quarters: [Fill; 4],
    /// Across and down.
    axes: [Axis; 2],
}

#[rustfmt::skip]
const SYMMETRIES: [SoupSymmetry; 16] = {
    use {Axis::*, Fill::*};
    const fn symmetry(name: &'static str, quarters: [Fill; 4], axes: [Axis; 2]) -> SoupSymmetry {
        SoupSymmetry { name, quarters, axes }
    }
    [
        symmetry("C1", [Plain, Nothing, Nothing, Nothing], [Unused, Unused]),
        symmetry("C2_1", [Plain, Nothing, Nothing, Plain], [OnCells, OnCells]),
        symmetry("C2_2", [Plain, Nothing, Nothing, Plain], [OnCells, BetweenCells]),
        symmetry("C2_4", [Plain, Nothing, Nothing, Plain], [BetweenCells, BetweenCells]),
        symmetry("C4_1", [Plain, Transposed, Transposed, Plain], [OnCells, OnCells]),
        symmetry("C4_4", [Plain, Transposed, Transposed, Plain], [BetweenCells, BetweenCells]),
        symmetry("D2_+1", [Plain, Nothing, Plain, Nothing], [Unused, OnCells]),
        symmetry("D2_+2", [Plain, Nothing, Plain, Nothing], [Unused, BetweenCells]),
        symmetry("D2_x", [Upper, Nothing, Nothing, Nothing], [Unused, Unused]),
        symmetry("D4_+1", [Plain; 4], [OnCells, OnCells]),
        symmetry("D4_+2", [Plain; 4], [BetweenCells, OnCells]),
        symmetry("D4_+4", [Plain; 4], [BetweenCells, BetweenCells]),
        symmetry("D4_x1", [Upper, Lower, Lower, Upper], [OnCells, OnCells]),
        symmetry("D4_x4", [Upper, Lower, Lower, Upper], [BetweenCells, BetweenCells]),
        symmetry("D8_1", [Upper; 4], [OnCells, OnCells]),
        symmetry("D8_4", [Upper; 4], [BetweenCells, BetweenCells]),
    ]
};

/// `C1`, which is no symmetry at all.
impl Default for SoupSymmetry {
    fn default() -> Self {
        SYMMETRIES[0]
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Debug for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = SYMMETRIES.iter().find(|known| known.name.eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            let names = SYMMETRIES.map(|known| known.name).join(", ");
            Error::World(format!("{text:?} is not one of the symmetries {names}"))
        })
    }
}

impl SoupSymmetry {
    /// Splits `NAME/SYMMETRY`. A name that ends in no known symmetry is C1, whole.
    fn split(label: &str) -> Option<(&str, Self)> {
        let (name, ending) = label.rsplit_once('/')?;
        Some((name, *SYMMETRIES.iter().find(|known| known.name == ending)?))
    }

    /// What follows `soup:` for the soup of this symmetry that has this name.
    pub(crate) fn label(self, name: String) -> String {
        if self == Self::default() && Self::split(&name).is_none() {
            return name;
        }
        format!("{name}/{self}")
    }

    /// How many squares of 16x16 cells a soup has.
    pub(crate) fn quarters(self) -> usize {
        self.quarters.iter().filter(|&&fill| fill != Fill::Nothing).count()
    }
}

/// At most 32x32 cells.
pub(crate) struct NamedSoup {
    /// Bit `x` of row `y` is the cell (x, y).
    pub(crate) rows: [u32; 2 * SIDE],
    pub(crate) size: Size,
}

impl NamedSoup {
    /// The soup that `soup:LABEL` stands for.
    pub(crate) fn labelled(label: &str) -> Self {
        let (name, symmetry) = SoupSymmetry::split(label).unwrap_or((label, Default::default()));
        Self::new(name, symmetry)
    }

    /// The name's SHA-256 fills a square in reading order, highest bit first.
    pub(crate) fn new(name: &str, symmetry: SoupSymmetry) -> Self {
        let hash: [[u8; 2]; SIDE] = bytemuck::cast(<[u8; 32]>::from(Sha256::digest(name)));
        let square = hash.map(|bytes| u16::from_be_bytes(bytes).reverse_bits());
        let mut axes = symmetry.axes;
        // One release of apgsearch, whose names begin so, had this symmetry the other way round.
        if symmetry.name == "C2_2" && name.starts_with("l_") {
            axes.reverse();
        }
        let [left, top] = axes.map(|axis| match axis {
            Axis::Unused => 0,
            Axis::OnCells => SIDE - 1,
            Axis::BetweenCells => SIDE,
        });
        let mut rows = [0; 2 * SIDE];
        for (quarter, fill) in symmetry.quarters.into_iter().enumerate() {
            for (y, row) in fill.of(square).into_iter().enumerate() {
                let y = if quarter < 2 { top + y } else { SIDE - 1 - y };
                rows[y] |= if quarter % 2 == 0 {
                    u32::from(row) << left
                } else {
                    row.reverse_bits().into()
                };
            }
        }
        Self { rows, size: Size::clamped((left + SIDE) as u32, (top + SIDE) as u32) }
    }

    /// The column and row of each live cell, in reading order.
    pub(crate) fn live_cells(&self) -> impl Iterator<Item = (u32, u32)> {
        let columns = |row: u32| (0..self.size.width()).filter(move |x| row >> x & 1 == 1);
        (0..).zip(self.rows).flat_map(move |(y, row)| columns(row).map(move |x| (x, y)))
    }
}

impl Fill {
    fn of(self, square: Square) -> Square {
        let column = |x: usize| (0..SIDE).map(|y| (square[y] >> x & 1) << y).sum::<u16>();
        std::array::from_fn(|y| {
            let above_diagonal = u16::MAX << y;
            match self {
                Self::Nothing => 0,
                Self::Plain => square[y],
                Self::Transposed => column(y),
                Self::Upper => square[y] & above_diagonal | column(y) & !above_diagonal,
                Self::Lower => column(y) & above_diagonal | square[y] & !above_diagonal,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_soup_has_as_many_symmetries_as_its_name_says() {
        for symmetry in SYMMETRIES {
            let soup = NamedSoup::new("a", symmetry);
            let (right, bottom) = (soup.size.width() - 1, soup.size.height() - 1);
            let cells = BTreeSet::from_iter(soup.live_cells());
            let holds = |turn: &u8| {
                cells.iter().all(|&(x, y)| {
                    let x = if turn & 1 == 0 { x } else { right - x };
                    let y = if turn & 2 == 0 { y } else { bottom - y };
                    cells.contains(&if turn & 4 == 0 { (x, y) } else { (y, x) })
                })
            };
            assert_eq!((0..8).filter(holds).count().to_string(), symmetry.name[1..2], "{symmetry}");
        }
    }

    #[test]
    fn a_label_gives_its_soup_back() {
        for name in ["a", "a/b", "a/C1", "a/D8_1", "a/d8_1", "/"] {
            for symmetry in SYMMETRIES {
                let label = symmetry.label(name.into());
                assert_eq!(NamedSoup::labelled(&label).rows, NamedSoup::new(name, symmetry).rows);
            }
        }
        assert_eq!(SoupSymmetry::default().label("a/b".into()), "a/b");
    }
}
