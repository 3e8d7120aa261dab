//! The shapes of cells. Engines hold every world as rows and columns, and only pictures slant them.
//!
//! A *position* counts in cells, with the cell (x, y) around (x + 0.5, y + 0.5). The *page* is what
//! is looked at. `shaders/show.wgsl` has the same geometry.

use super::{Edges, Point, Region};

const ROOT_3: f64 = 1.732_050_807_568_877_2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Squares,
    /// Each row lies half a cell left of the one above, so a cell touches those to its north-west
    /// and south-east.
    Hexagons,
    /// A triangle points down where x + y is even, and up where it is odd.
    Triangles,
}

impl Lattice {
    /// The width of a column, the step from row to row sideways, and the height of a row.
    pub(crate) fn steps(self) -> [f64; 3] {
        match self {
            Self::Squares => [1.0, 0.0, 1.0],
            Self::Hexagons => [2.0 / ROOT_3, -1.0 / ROOT_3, 1.0],
            Self::Triangles => [1.0, 0.0, ROOT_3],
        }
    }

    pub(crate) fn to_page(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, slant, height] = self.steps();
        [x * width + y * slant, y * height]
    }

    pub(crate) fn to_position(self, [right, down]: [f64; 2]) -> [f64; 2] {
        let [width, slant, height] = self.steps();
        [(right - down / height * slant) / width, down / height]
    }

    /// The top-left corner and the size of the page that so many columns and rows cover.
    pub(crate) fn page_around(self, [columns, rows]: [f64; 2]) -> [[f64; 2]; 2] {
        let [width, slant, height] = self.steps();
        // The points of hexagons and triangles reach beyond their rows and columns.
        let [beside, above] = match self {
            Self::Squares => [0.0; 2],
            Self::Hexagons => [slant / 2.0, 1.0 / 6.0],
            Self::Triangles => [0.5, 0.0],
        };
        [
            [rows * slant - beside, -above],
            [columns * width - rows * slant + 2.0 * beside, rows * height + 2.0 * above],
        ]
    }

    /// The cell that holds a position, and how far inside that lies on the page. `is_odd` says
    /// whether the cell (0, 0) would be a triangle that points up.
    pub(crate) fn locate(self, position: [f64; 2], is_odd: bool) -> ([i64; 2], f64) {
        let [column, row] = position.map(|at| at.floor() as i64);
        let [x, y] = position.map(|at| at - at.floor() - 0.5);
        match self {
            Self::Squares => ([column, row], 0.5 - x.abs().max(y.abs())),
            Self::Hexagons => {
                // On a hexagon's border this is 1.
                let reach = |x: f64, y: f64| {
                    (2.0 * x - y).abs().max((2.0 * y - x).abs()).max((x + y).abs())
                };
                let step = match reach(x, y) {
                    ..=1.0 => [0.0; 2],
                    _ if x.abs() > y.abs() => [x.signum(), 0.0],
                    _ => [0.0, y.signum()],
                };
                let inside = (1.0 - reach(x - step[0], y - step[1])) / ROOT_3;
                ([column + step[0] as i64, row + step[1] as i64], inside)
            }
            Self::Triangles => {
                let points_up = ((column + row) & 1 == 1) != is_odd;
                let to_side = if points_up { 0.5 + y } else { 0.5 - y } - x.abs();
                let step = if to_side < 0.0 { x.signum() as i64 } else { 0 };
                ([column + step, row], (to_side.abs() / 2.0).min(0.5 - y.abs()) * ROOT_3)
            }
        }
    }

    /// The corners of a cell, clockwise, as positions from its middle.
    pub(crate) fn corners(self, points_up: bool) -> &'static [[f64; 2]] {
        const A: f64 = 1.0 / 3.0;
        const B: f64 = 2.0 / 3.0;
        match self {
            Self::Squares => &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
            Self::Hexagons => &[[-A, -B], [A, -A], [B, A], [A, B], [-A, A], [-B, -A]],
            Self::Triangles if points_up => &[[0.0, -0.5], [1.0, 0.5], [-1.0, 0.5]],
            Self::Triangles => &[[-1.0, -0.5], [1.0, -0.5], [0.0, 0.5]],
        }
    }

    /// Whether a move keeps the shape of each cell. An odd one turns triangles over.
    pub(crate) fn allows_move(self, dx: i128, dy: i128) -> bool {
        self != Self::Triangles || (dx ^ dy) & 1 == 0
    }
}

impl Edges {
    /// Whether `cell` is a triangle that points up, on a grid that holds `area`. As in Golly, x and
    /// y count from the grid's corner, and from 0 where it is endless.
    pub(crate) fn points_up(self, area: Region, cell: Point) -> bool {
        let origin = self.where_endless(area, Region::of_cell(Point::default()));
        (cell.x ^ cell.y ^ origin.x ^ origin.y) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_cell_ends_at_its_corners_and_touches_its_neighbours() {
        for (lattice, points_up, neighbours) in [
            (Lattice::Squares, false, &[[-1, 0], [0, -1], [0, 1], [1, 0]][..]),
            (Lattice::Hexagons, false, &[[-1, -1], [-1, 0], [0, -1], [0, 1], [1, 0], [1, 1]]),
            (Lattice::Triangles, false, &[[-1, 0], [0, -1], [1, 0]]),
            (Lattice::Triangles, true, &[[-1, 0], [0, 1], [1, 0]]),
        ] {
            let (corners, mut found) = (lattice.corners(points_up), BTreeSet::new());
            let locate = |[x, y]: [f64; 2], share: f64| {
                lattice.locate([0.5 + x * share, 0.5 + y * share], points_up)
            };
            let sides: Vec<_> = corners.iter().zip(corners.iter().cycle().skip(1)).collect();
            for &(&corner, next) in &sides {
                let middle = [0, 1].map(|axis| (corner[axis] + next[axis]) / 2.0);
                assert_eq!([locate(corner, 0.99).0, locate(middle, 0.99).0], [[0, 0]; 2]);
                assert!(locate(middle, 0.99).1 < 0.01 && locate(middle, 0.0).1 > 0.4);
                found.insert(locate(middle, 1.01).0);
            }
            assert_eq!(Vec::from_iter(found), neighbours);

            let length = |&(from, to): &(&[f64; 2], &[f64; 2])| {
                let [across, down] = lattice.to_page([to[0] - from[0], to[1] - from[1]]);
                across.hypot(down)
            };
            assert!(sides.iter().all(|side| (length(side) - length(&sides[0])).abs() < 1e-9));
        }
    }
}
