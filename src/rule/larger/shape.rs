//! The neighbourhoods of Larger than Life, as a weight for each place within the range.

use crate::grid::Lattice;

/// The letter that follows `N`, and what it is called.
pub(crate) const NAMED_SHAPES: [(char, &str); 15] = [
    ('M', "Square (Moore)"),
    ('N', "Diamond (von Neumann)"),
    ('C', "Circle"),
    ('2', "Euclidean circle"),
    ('B', "Checkerboard"),
    ('D', "Aligned checkerboard"),
    ('+', "Cross"),
    ('X', "Saltire"),
    ('*', "Star"),
    ('#', "Hash"),
    ('H', "Hexagon"),
    ('A', "Asterisk"),
    ('3', "Tripod"),
    ('G', "Gaussian"),
    ('L', "Triangular"),
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    /// One of [`NAMED_SHAPES`].
    Named(char),
    /// `N@`. The weights are 0 or 1, row by row, and `text` is how they were written.
    Custom { weights: Vec<i8>, text: String },
    /// `NW`. The weights are any numbers, row by row, and `text` is how they were written.
    Weighted { weights: Vec<i8>, text: String },
}

impl Shape {
    pub(super) fn lattice(&self) -> Lattice {
        match self {
            Self::Named('H' | 'A' | '3') => Lattice::Hexagons,
            Self::Named('L') => Lattice::Triangles,
            Self::Custom { text, .. } | Self::Weighted { text, .. } if text.ends_with('H') => {
                Lattice::Hexagons
            }
            Self::Custom { text, .. } | Self::Weighted { text, .. } if text.ends_with('L') => {
                Lattice::Triangles
            }
            _ => Lattice::Squares,
        }
    }

    /// How far it reaches to each side. A row has two triangles to each step of the range.
    pub(super) fn width(&self, range: u32) -> u32 {
        if *self == Self::Named('L') { 2 * range } else { range }
    }

    /// The weight of the place so far right of and below a cell, within the range. A triangle points down.
    pub(super) fn weight(&self, range: u32, dx: i32, dy: i32) -> i32 {
        let range = range as i32;
        let letter = match self {
            Self::Named(letter) => *letter,
            Self::Custom { weights, .. } | Self::Weighted { weights, .. } => {
                return weights[((dy + range) * (2 * range + 1) + dx + range) as usize].into();
            }
        };
        let (across, down) = (dx.abs(), dy.abs());
        let is_inside = match letter {
            'G' => return (range + 1 - across) * (range + 1 - down),
            _ if (dx, dy) == (0, 0) => true,
            'N' => across + down <= range,
            'C' => dx * dx + dy * dy <= range * range + range,
            '2' => dx * dx + dy * dy <= range * range,
            'B' => (across + down) % 2 == 1,
            'D' => (across + down) % 2 == 0,
            '+' => dx == 0 || dy == 0,
            'X' => across == down,
            '*' => dx == 0 || dy == 0 || across == down,
            '#' => across == 1 || down == 1,
            // A hexagonal grid is sheared onto the square one, with its third axis to the south-east.
            'H' => (dx - dy).abs() <= range,
            'A' => dx == 0 || dy == 0 || dx == dy,
            '3' => dx == 0 && dy < 0 || dy == 0 && dx < 0 || dx == dy && dx > 0,
            'L' => across <= 2 * range - down + i32::from(dy < 0),
            _ => true,
        };
        is_inside.into()
    }
}
