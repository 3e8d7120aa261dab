//! Making one tree from another. What does not change is shared between them.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{
    LEAF_LEVEL, LEAF_SIDE, MOST_BYTES, Node, Plane, Tree, WHOLE_PLANE,
    build::beyond_the_plane,
    level_to_hold,
    node::{block_at, occupied, sixteenths},
    quarter_corners, square, square_at, too_intricate,
};
use crate::{
    error::Result,
    grid::{Grid, Point, Region, low_bits},
};

/// The nodes that an edit has made, by what each was made from.
struct Made<K> {
    nodes: FxHashMap<K, Node>,
    bytes: usize,
}

impl<K: Hash + Eq> Made<K> {
    fn new() -> Self {
        Self { nodes: FxHashMap::default(), bytes: 0 }
    }

    /// An edit can multiply the number of different squares, so it has a limit.
    fn once(&mut self, key: K, make: impl FnOnce(&mut Self) -> Result<Node>) -> Result<Node> {
        if let Some(node) = self.nodes.get(&key) {
            return Ok(node.clone());
        }
        let node = make(self)?;
        self.bytes += Node::BYTES + size_of_val(node.planes()) + 2 * size_of::<(K, Node)>();
        if self.bytes > MOST_BYTES {
            return Err(too_intricate());
        }
        self.nodes.insert(key, node.clone());
        Ok(node)
    }
}

fn join_each(mut quarter: impl FnMut(usize) -> Result<Node>) -> Result<Node> {
    Ok(Node::join([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?]))
}

/// The leaf whose rows are `row(plane, y)`, in as many planes as any of `sources` has.
fn leaf_from(sources: &[&Node], row: impl Fn(usize, usize) -> u32) -> Node {
    let count = sources.iter().map(|leaf| leaf.planes().len()).max().unwrap_or(0);
    let planes: Vec<Plane> =
        (0..count).map(|plane| std::array::from_fn(|y| row(plane, y))).collect();
    Node::leaf(&planes)
}

fn row_of(leaf: &Node, plane: usize, y: usize) -> u32 {
    leaf.planes().get(plane).map_or(0, |rows| rows[y])
}

/// Which side of a region's border is kept.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Inside,
    Outside,
}

impl Tree {
    pub(crate) fn moved(&self, dx: i128, dy: i128) -> Result<Self> {
        let Some(cells) = self.bounding_box().filter(|_| (dx, dy) != (0, 0)) else {
            return Ok(self.clone());
        };
        if !WHOLE_PLANE.contains(cells.moved(dx, dy)) {
            return Err(beyond_the_plane());
        }
        // The new root is cut from an old one that has room for any move.
        let level = self.level.max(level_to_hold(cells.moved(dx, dy)));
        let (old, new) = (square(level + 2), square(level));
        let offset = Point::new(new.x - dx - old.x, new.y - dy - old.y);
        let block = [&self.root_at(level + 2), &Node::EMPTY, &Node::EMPTY, &Node::EMPTY];
        let cut = window(block, level + 2, offset, &mut Made::new())?;
        Ok(Self::new(cut.quarters()[0].quarters()[0].clone(), level))
    }

    /// With the cells of `over` laid on top. Its empty cells let these through.
    pub(crate) fn overlaid(&self, over: &Self) -> Result<Self> {
        let level = self.level.max(over.level);
        let root = overlay(&self.root_at(level), &over.root_at(level), level, &mut Made::new())?;
        Ok(Self::new(root, level))
    }

    pub(crate) fn within(&self, region: Region) -> Result<Self> {
        self.masked(region, Keep::Inside)
    }

    pub(crate) fn without(&self, region: Region) -> Result<Self> {
        self.masked(region, Keep::Outside)
    }

    fn masked(&self, region: Region, keep: Keep) -> Result<Self> {
        let whole = square(self.level);
        let root =
            mask(&self.root, self.level, region.moved(-whole.x, -whole.y), keep, &mut Made::new())?;
        Ok(Self::new(root, self.level))
    }

    /// Changes each leaf as a grid of `planes`, and takes the quarters of each larger square in
    /// this order.
    pub(crate) fn remade(
        &self,
        order: [usize; 4],
        planes: usize,
        change: &dyn Fn(Grid) -> Grid,
    ) -> Result<Self> {
        let change = |leaf: &Node| Node::of_grid(&change(leaf.to_grid(planes)));
        Ok(Self::new(remake(&self.root, self.level, order, &change, &mut Made::new())?, self.level))
    }
}

/// The square that starts at `offset` in a block of four squares of its own size. The bits of
/// `offset` from `level` up have been used already, to choose the block.
fn window(
    block: [&Node; 4],
    level: u32,
    offset: Point,
    made: &mut Made<[usize; 4]>,
) -> Result<Node> {
    let [x, y] = [offset.x, offset.y].map(|at| at & ((1 << level) - 1));
    if (x, y) == (0, 0) || block.iter().all(|node| node.is_empty()) {
        return Ok(block[0].clone());
    }
    made.once(block.map(Node::address), |made| {
        if level == LEAF_LEVEL {
            return Ok(leaf_from(&block, |plane, row| {
                let (half, row) = ((row + y as usize) / LEAF_SIDE, (row + y as usize) % LEAF_SIDE);
                let [west, east] = [0, 1].map(|side| row_of(block[2 * half + side], plane, row));
                ((u64::from(east) << LEAF_SIDE | u64::from(west)) >> x) as u32
            }));
        }
        let parts = sixteenths(block.map(|node| node.quarters().each_ref()));
        let [across, down] = [x, y].map(|at| (at >> (level - 1)) as usize);
        join_each(|at| {
            window(block_at(&parts, across + at % 2, down + at / 2), level - 1, offset, made)
        })
    })
}

fn overlay(under: &Node, over: &Node, level: u32, made: &mut Made<[usize; 2]>) -> Result<Node> {
    if under.is_empty() || over.is_empty() {
        return Ok(if over.is_empty() { under } else { over }.clone());
    }
    made.once([under.address(), over.address()], |made| {
        if level == LEAF_LEVEL {
            return Ok(leaf_from(&[under, over], |plane, y| {
                row_of(under, plane, y) & !occupied(over.planes(), y) | row_of(over, plane, y)
            }));
        }
        join_each(|at| overlay(&under.quarters()[at], &over.quarters()[at], level - 1, made))
    })
}

/// `region` is counted from the node's own top-left cell.
fn mask(
    node: &Node,
    level: u32,
    region: Region,
    keep: Keep,
    made: &mut Made<(usize, Region)>,
) -> Result<Node> {
    let whole = square_at(Point::default(), level);
    let kept_if = |side| Ok(if keep == side { node.clone() } else { Node::EMPTY });
    let part = match whole.intersection(region) {
        None => return kept_if(Keep::Outside),
        Some(part) if part == whole || node.is_empty() => return kept_if(Keep::Inside),
        Some(part) => part,
    };
    made.once((node.address(), part), |made| {
        if level == LEAF_LEVEL {
            let columns = (low_bits(part.width as u32) as u32) << part.x;
            return Ok(leaf_from(&[node], |plane, y| {
                let inside =
                    if (part.y..part.bottom()).contains(&(y as i128)) { columns } else { 0 };
                row_of(node, plane, y) & if keep == Keep::Inside { inside } else { !inside }
            }));
        }
        let corners = quarter_corners(whole.corner(), level);
        join_each(|at| {
            mask(
                &node.quarters()[at],
                level - 1,
                part.moved(-corners[at].x, -corners[at].y),
                keep,
                made,
            )
        })
    })
}

fn remake(
    node: &Node,
    level: u32,
    order: [usize; 4],
    change: &dyn Fn(&Node) -> Node,
    made: &mut Made<usize>,
) -> Result<Node> {
    if node.is_empty() {
        return Ok(Node::EMPTY);
    }
    made.once(node.address(), |made| match level {
        LEAF_LEVEL => Ok(change(node)),
        _ => join_each(|at| remake(&node.quarters()[order[at]], level - 1, order, change, made)),
    })
}
