//! A tree as a picture sees it from afar.

use rustc_hash::FxHashMap;

use super::{
    LEAF_LEVEL, LEAF_SIDE, Node, Tree,
    node::{in_state_one, occupied},
};
use crate::grid::{Point, Region, low_bits};

/// How full each square of a region is.
pub(crate) struct Densities {
    /// The top-left cell of the first square.
    pub(crate) corner: Point,
    /// The number of squares across and down.
    pub(crate) size: [u32; 2],
    /// Row by row, the shares of each square that are occupied and that are in state 1. They are in
    /// 255ths, rounded up so that a lone cell counts.
    pub(crate) shares: Vec<[u8; 2]>,
}

impl Tree {
    /// Samples `region` in squares of 2^`level` cells a side. Only what lies in it is visited.
    pub(crate) fn densities(&self, region: Region, level: u32) -> Densities {
        // A tree's squares start at multiples of their side, and a row further down.
        let square_of = |cell: Point| [cell.x >> level, (cell.y - 1) >> level];
        let first = square_of(region.corner());
        let last = square_of(Point::new(region.right() - 1, region.bottom() - 1));
        let [width, height] = [0, 1].map(|axis| last[axis] - first[axis] + 1);
        let corner = Point::new(first[0] << level, (first[1] << level) + 1);

        let mut shares = vec![[0, 0]; (width * height) as usize];
        let share_of_a_cell = 255.0 / 4f64.powi(level as i32);
        let mut set = |cell: Point, counts: [f64; 2]| {
            let [x, y] = [0, 1].map(|axis| square_of(cell)[axis] - first[axis]);
            if (0..width).contains(&x) && (0..height).contains(&y) {
                shares[(y * width + x) as usize] =
                    counts.map(|count| (count * share_of_a_cell).ceil() as u8);
            }
        };
        self.for_each_square(region, level.max(LEAF_LEVEL), |corner, node| {
            if level >= LEAF_LEVEL {
                return set(corner, [node.population(), node.firing()]);
            }
            let side = 1 << level;
            for top in (0..LEAF_SIDE).step_by(side) {
                let rows = || {
                    (top..top + side)
                        .map(|y| [occupied(node.planes(), y), in_state_one(node.planes(), y)])
                };
                let mut columns = rows().fold(0, |any, [cells, _]| any | cells);
                while columns != 0 {
                    let left = columns.trailing_zeros() >> level << level;
                    let mask = (low_bits(side as u32) as u32) << left;
                    columns &= !mask;
                    let count = |kind: usize| {
                        rows().map(|row| (row[kind] & mask).count_ones()).sum::<u32>()
                    };
                    set(
                        Point::new(corner.x + i128::from(left), corner.y + top as i128),
                        [0, 1].map(|kind| count(kind).into()),
                    );
                }
            }
        });
        Densities { corner, size: [width as u32, height as u32], shares }
    }

    /// Samples the whole pattern, in about `longest` squares a side or fewer. Also returns their level.
    pub(crate) fn overview(&self, longest: u32) -> (Densities, u32) {
        let area = self.area();
        let side = (area.width.max(area.height) as u128).div_ceil(longest.into());
        let level = side.next_power_of_two().ilog2();
        (self.densities(area, level), level)
    }

    /// A tree that has a cell wherever this one and `other` differ.
    pub(crate) fn differences(&self, other: &Self) -> Self {
        let level = self.level.max(other.level);
        let roots = [self, other].map(|tree| tree.root_at(level));
        Self::new(differences(roots.each_ref(), level, &mut FxHashMap::default()), level)
    }
}

fn differences(pair: [&Node; 2], level: u32, known: &mut FxHashMap<[usize; 2], Node>) -> Node {
    let addresses = pair.map(Node::address);
    if addresses[0] == addresses[1] {
        return Node::EMPTY;
    }
    if let Some(node) = known.get(&addresses) {
        return node.clone();
    }
    let node = if level == LEAF_LEVEL {
        let mut rows = [0; LEAF_SIDE];
        for plane in 0..pair[0].planes().len().max(pair[1].planes().len()) {
            let [a, b] = pair.map(|leaf| leaf.planes().get(plane).unwrap_or(&[0; LEAF_SIDE]));
            rows = std::array::from_fn(|y| rows[y] | (a[y] ^ b[y]));
        }
        Node::leaf(&[rows])
    } else {
        Node::join(std::array::from_fn(|quarter| {
            differences(pair.map(|node| &node.quarters()[quarter]), level - 1, known)
        }))
    };
    known.insert(addresses, node.clone());
    node
}
