//! Counts, bounds and checksums of a tree.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LEAF_LEVEL, LEAF_SIDE, Node, Tree, node::occupied, square};
use crate::{
    grid::{Point, Population, Region},
    rule::{Counted, Rule},
};

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Tree {
    pub(crate) fn population(&self) -> Population {
        exact_count(&self.root, Node::population, &mut FxHashMap::default())
    }

    /// The number of cells that `rule` counts as its population.
    pub(crate) fn population_under(&self, rule: Rule) -> Population {
        match rule.describe().counted {
            Counted::NotEmpty => self.population(),
            Counted::OddStates => odd_cells(
                &self.root,
                &mut FxHashMap::from_iter([(Node::EMPTY.address(), Population::default())]),
            ),
            Counted::StateOne => self.firing(),
        }
    }

    /// The number of cells in state 1.
    pub(crate) fn firing(&self) -> Population {
        exact_count(&self.root, Node::firing, &mut FxHashMap::default())
    }

    pub(crate) fn bounding_box(&self) -> Option<Region> {
        *self.bounding_box.get_or_init(|| {
            if self.root.is_empty() {
                return None;
            }
            let [left, right, top, bottom] =
                [Side::Left, Side::Right, Side::Top, Side::Bottom].map(|side| self.gap(side));
            let Region { x, y, width, height } = square(self.level);
            let (width, height) = (width - left - right, height - top - bottom);
            Some(Region { x: x + left, y: y + top, width, height })
        })
    }

    /// The bounding box, or the cell (0, 0) if the tree is empty.
    pub(crate) fn area(&self) -> Region {
        self.bounding_box().unwrap_or(Region::of_cell(Point::default()))
    }

    /// The empty columns or rows between one side of the root and the cells.
    fn gap(&self, side: Side) -> i128 {
        let (near, far) = match side {
            Side::Left => ([0, 2], [1, 3]),
            Side::Right => ([1, 3], [0, 2]),
            Side::Top => ([0, 1], [2, 3]),
            Side::Bottom => ([2, 3], [0, 1]),
        };
        // The squares that lie nearest to that side, each once.
        let (mut outermost, mut gap) = (vec![&self.root], 0);
        for level in (LEAF_LEVEL..self.level).rev() {
            let halves = |half: [usize; 2]| -> Vec<&Node> {
                let parts = outermost.iter().flat_map(|&node| half.map(|at| &node.quarters()[at]));
                parts.filter(|part| !part.is_empty()).collect()
            };
            let mut parts = halves(near);
            if parts.is_empty() {
                (parts, gap) = (halves(far), gap + (1 << level));
            }
            parts.sort_unstable_by_key(|node| node.address());
            parts.dedup_by_key(|node| node.address());
            outermost = parts;
        }
        let (mut columns, mut rows) = (0, 0u32);
        for leaf in outermost {
            for y in 0..LEAF_SIDE {
                let cells = occupied(leaf.planes(), y);
                (columns, rows) = (columns | cells, rows | u32::from(cells != 0) << y);
            }
        }
        gap + i128::from(match side {
            Side::Left => columns.trailing_zeros(),
            Side::Right => columns.leading_zeros(),
            Side::Top => rows.trailing_zeros(),
            Side::Bottom => rows.leading_zeros(),
        })
    }

    /// The memory that the tree takes, if it shares none with another.
    pub(crate) fn bytes(&self) -> usize {
        fn unseen(node: &Node, seen: &mut FxHashSet<usize>) -> usize {
            if node.is_empty() || !seen.insert(node.address()) {
                return 0;
            }
            let quarters: usize = node.quarters().iter().map(|part| unseen(part, seen)).sum();
            Node::BYTES + size_of_val(node.planes()) + quarters
        }
        *self.bytes.get_or_init(|| unseen(&self.root, &mut FxHashSet::default()))
    }

    /// A checksum of the cells and their places. Saved files hold it, so it must stay the same in
    /// later releases.
    pub(crate) fn checksum(&self) -> u32 {
        fn of(node: &Node, known: &mut FxHashMap<usize, u32>) -> u32 {
            if let Some(&checksum) = known.get(&node.address()) {
                return checksum;
            }
            let quarters = node.quarters().each_ref().map(|part| of(part, known));
            let words = node.planes().as_flattened().iter().chain(&quarters);
            // FNV-1a on whole words. The rotation lets their high bits reach the low ones.
            let mix =
                |hash: u32, word: &u32| (hash ^ word).wrapping_mul(0x0100_0193).rotate_left(13);
            let checksum = words.fold(0x811c_9dc5, mix);
            known.insert(node.address(), checksum);
            checksum
        }
        let mut known = FxHashMap::from_iter([(Node::EMPTY.address(), 0)]);
        of(&self.root, &mut known) ^ self.level
    }
}

/// Makes exact the count that nodes hold as a float.
fn exact_count(
    node: &Node,
    rough: fn(&Node) -> f64,
    known: &mut FxHashMap<usize, Population>,
) -> Population {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    if rough(node) < EXACT_BELOW {
        return (rough(node) as u64).into();
    }
    if let Some(&count) = known.get(&node.address()) {
        return count;
    }
    let count = Population::sum(node.quarters().iter().map(|part| exact_count(part, rough, known)));
    known.insert(node.address(), count);
    count
}

fn odd_cells(node: &Node, known: &mut FxHashMap<usize, Population>) -> Population {
    if let Some(lowest) = node.planes().first() {
        return lowest.iter().map(|row| u64::from(row.count_ones())).sum::<u64>().into();
    } else if let Some(&count) = known.get(&node.address()) {
        return count;
    }
    let count = Population::sum(node.quarters().iter().map(|part| odd_cells(part, known)));
    known.insert(node.address(), count);
    count
}
