//! Cells on the open plane as a quadtree, in which equal parts can share their memory.
//!
//! A few nodes can stand for more cells than there are atoms. So whatever walks a whole tree
//! remembers its answer for each node, and never visits the cells one by one.

mod build;
mod cells;
mod edit;
mod measure;
pub(crate) mod node;
mod read;
mod sample;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::grid::{Point, Region};

pub(crate) use build::{MOST_BYTES, TreeBuilder, too_intricate};
pub(crate) use cells::{Cells, Patch, Run};
pub(crate) use node::{LEAF_LEVEL, LEAF_SIDE, Node, Plane};

/// The smallest root has quarters that have quarters.
pub(crate) const MIN_LEVEL: u32 = LEAF_LEVEL + 2;
/// The plane ends 2^120 cells from 0,0, so that sums of positions fit in 128 bits.
pub(crate) const MAX_LEVEL: u32 = 121;
pub(crate) const WHOLE_PLANE: Region = square(MAX_LEVEL);

/// The root is centred as in Golly's macrocell files, and is no larger than it has to be.
#[derive(Clone)]
pub(crate) struct Tree {
    root: Node,
    level: u32,
    bounding_box: OnceLock<Option<Region>>,
    bytes: OnceLock<usize>,
}

/// Where a root of this level lies.
pub(crate) const fn square(level: u32) -> Region {
    let half = 1 << (level - 1);
    Region { x: -half, y: 1 - half, width: 2 * half, height: 2 * half }
}

/// The level of the smallest root that holds `region`, which is within [`WHOLE_PLANE`].
fn level_to_hold(region: Region) -> u32 {
    (MIN_LEVEL..MAX_LEVEL).find(|&level| square(level).contains(region)).unwrap_or(MAX_LEVEL)
}

/// The top-left cell of each quarter of the square at `corner`.
fn quarter_corners(corner: Point, level: u32) -> [Point; 4] {
    let half = 1 << (level - 1);
    node::QUARTERS
        .map(|(x, y)| Point::new(corner.x + x as i128 * half, corner.y + y as i128 * half))
}

fn square_at(corner: Point, level: u32) -> Region {
    Region { x: corner.x, y: corner.y, width: 1 << level, height: 1 << level }
}

/// The same cells in the middle of a square of twice the side. `node` is not a leaf.
fn padded(node: &Node) -> Node {
    Node::join(std::array::from_fn(|quarter| {
        let mut parts = [Node::EMPTY; 4];
        parts[3 - quarter] = node.quarters()[quarter].clone();
        Node::join(parts)
    }))
}

impl Tree {
    /// `root` lies at [`square`] of `level`, and is not a leaf.
    pub(crate) fn new(mut root: Node, mut level: u32) -> Self {
        while level < MIN_LEVEL {
            (root, level) = (padded(&root), level + 1);
        }
        while level > MIN_LEVEL {
            let part = |quarter: usize, part: usize| &root.quarters()[quarter].quarters()[part];
            let is_bare =
                |quarter| (0..4).all(|at| at == 3 - quarter || part(quarter, at).is_empty());
            if !(0..4).all(is_bare) {
                break;
            }
            let middle = std::array::from_fn(|quarter| part(quarter, 3 - quarter).clone());
            (root, level) = (Node::join(middle), level - 1);
        }
        Self { root, level, bounding_box: OnceLock::new(), bytes: OnceLock::new() }
    }

    pub(crate) fn root(&self) -> &Node {
        &self.root
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// The root, with empty space around it up to `level`.
    fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |root, _| padded(&root))
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self::new(Node::EMPTY, MIN_LEVEL)
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn alike(a: &Node, b: &Node, compared: &mut FxHashSet<(usize, usize)>) -> bool {
            // The first difference ends the search, so a pair that was met before is alike.
            if a.address() == b.address() || !compared.insert((a.address(), b.address())) {
                return true;
            }
            a.population() == b.population()
                && a.planes() == b.planes()
                && a.quarters().iter().zip(b.quarters()).all(|(a, b)| alike(a, b, compared))
        }
        self.level == other.level && alike(&self.root, &other.root, &mut FxHashSet::default())
    }
}

impl Eq for Tree {}

impl std::fmt::Debug for Tree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Tree({} cells in {:?})", self.population(), self.bounding_box())
    }
}
