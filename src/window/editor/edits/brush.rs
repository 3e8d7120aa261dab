//! What a brush leaves: solid cells or a spray of soup, perhaps with mirror images.

use std::ops::Range;

use crate::grid::{Border, Edges, Point, Region};

/// The widest brush, in cells.
pub(crate) const LARGEST_BRUSH: u32 = 2048;

/// What the pen and the line put under the brush.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Paint {
    /// Solid while the brush is thin. A wider one sprays, since a solid block would die at once.
    #[default]
    Automatic,
    Solid,
    Spray,
}

/// The mirror images that are drawn with each stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symmetry {
    #[default]
    None,
    /// Left to right.
    Mirror,
    /// Left to right, and top to bottom.
    Fourfold,
    /// Left to right, top to bottom, and in both diagonals.
    Eightfold,
}

/// A symmetry with its place: the middle of the grid, or the corner of cell 0,0 on an endless one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mirrors {
    pub(crate) symmetry: Symmetry,
    /// On each axis, what a coordinate and its mirror image add up to.
    sums: [i128; 2],
}

/// One of the images of a stroke.
#[derive(Clone, Copy, Default)]
pub(crate) struct Image {
    /// Whether x and y change places. That comes before the flips.
    pub(crate) is_transposed: bool,
    flips: [bool; 2],
    sums: [i128; 2],
}

/// Random cells that depend only on their place, so that a replay gives them again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spray {
    /// The share of cells that are not left empty.
    pub(crate) percent: u8,
    pub(crate) seed: u64,
}

impl Symmetry {
    /// The number of lines that it mirrors in.
    pub(crate) fn mirrors(self) -> usize {
        match self {
            Self::None => 0,
            Self::Mirror => 1,
            Self::Fourfold => 2,
            Self::Eightfold => 4,
        }
    }
}

impl Mirrors {
    /// For the grid at `area`, which lies around 0,0 wherever it is bounded.
    pub(crate) fn new(symmetry: Symmetry, edges: Edges, area: Region) -> Self {
        let [across, down] = edges.borders();
        let sum = |border, side: i128| if border == Border::Endless { -1 } else { side % 2 - 1 };
        let (x, y) = (sum(across, area.width), sum(down, area.height));
        // A diagonal needs both axes to run through cells, or both between them.
        Self { symmetry, sums: [x, if symmetry == Symmetry::Eightfold { x } else { y }] }
    }

    /// The stroke itself comes first.
    pub(crate) fn images(self) -> impl Iterator<Item = Image> {
        let count = (2 * self.symmetry.mirrors()).max(1);
        (0..count).map(move |bits| Image {
            is_transposed: bits & 4 != 0,
            flips: [bits & 1 != 0, bits & 2 != 0],
            sums: self.sums,
        })
    }

    /// Every place where something drawn in `region` appears.
    pub(crate) fn places(self, region: Region) -> impl Iterator<Item = Region> {
        let Region { x, y, width, height } = region;
        let transposed = Region { x: y, y: x, width: height, height: width };
        let turned = move |image: Image| if image.is_transposed { transposed } else { region };
        self.images().map(move |image| image.flipped(turned(image)))
    }

    /// The one or four cells at which the mirrors cross.
    pub(crate) fn middle(self) -> Region {
        let [x, y] = self.sums;
        Region { x, y, width: 1 - x, height: 1 - y }
    }

    /// The one cell that stands for `cell` and all its images.
    pub(crate) fn representative(self, cell: Point) -> Point {
        let [x, y] = [cell.x.max(self.sums[0] - cell.x), cell.y.max(self.sums[1] - cell.y)];
        match self.symmetry {
            Symmetry::None => cell,
            Symmetry::Mirror => Point::new(x, cell.y),
            Symmetry::Fourfold => Point::new(x, y),
            Symmetry::Eightfold => Point::new(x.max(y), x.min(y)),
        }
    }
}

impl Image {
    pub(crate) fn flipped(self, region: Region) -> Region {
        let start = |axis: usize, start: i128, length: i128| match self.flips[axis] {
            true => self.sums[axis] - (start + length - 1),
            false => start,
        };
        let (x, y) = (start(0, region.x, region.width), start(1, region.y, region.height));
        Region { x, y, ..region }
    }

    /// Flips a shape that is given as the columns that it covers in each row.
    pub(crate) fn flip_rows(self, rows: &mut [Range<u32>], width: u32) {
        if self.flips[0] {
            rows.iter_mut().for_each(|row| *row = width - row.end..width - row.start);
        }
        if self.flips[1] {
            rows.reverse();
        }
    }
}

impl Spray {
    pub(crate) fn has_cell(self, cell: Point) -> bool {
        // This is the mixing step of SplitMix64.
        let mix = |mut bits: u64| {
            bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ bits >> 31
        };
        mix(mix(mix(self.seed) ^ cell.y as u64) ^ cell.x as u64) % 100 < self.percent.into()
    }
}

/// The columns that a round brush covers in each of its rows.
pub(crate) fn brush_rows(diameter: u32) -> impl Iterator<Item = Range<u32>> {
    let radius = f64::from(diameter) / 2.0;
    (0..diameter).map(move |row| {
        let half = (radius.powi(2) - (f64::from(row) + 0.5 - radius).powi(2)).sqrt();
        let margin = (radius - half).round() as u32;
        margin..diameter - margin
    })
}
