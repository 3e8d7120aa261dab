//! The neighbourhoods of Larger than Life, as a weight for each place within the range.

/// The letter that follows `N`, and what it is called.
pub(crate) const NAMED_SHAPES: [(char, &str); 14] = [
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
    /// The weight of the place so far right of and below a cell, within the range.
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
            _ => true,
        };
        is_inside.into()
    }

    /// The sum of the negative weights, and that of the positive ones.
    pub(super) fn weight_sums(&self, range: u32) -> (i32, i32) {
        let (mut negative, mut positive) = (0, 0);
        let offsets = -(range as i32)..=range as i32;
        for dy in offsets.clone() {
            for dx in offsets.clone() {
                let weight = self.weight(range, dx, dy);
                negative += weight.min(0);
                positive += weight.max(0);
            }
        }
        (negative, positive)
    }
}
