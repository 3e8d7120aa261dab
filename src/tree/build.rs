//! Making a tree from runs of cells, or from a grid.

use rustc_hash::FxHashMap;

use super::{
    LEAF_LEVEL, LEAF_SIDE, Node, Plane, Tree, WHOLE_PLANE, level_to_hold, node::paint,
    quarter_corners, square, square_at,
};
use crate::{
    error::{Error, Result},
    grid::{Grid, Point, Region, bits_at, check_room_for_bytes, low_bits},
};

/// The most that a tree may take when it is read from a file, or that an edit may add to it. With a
/// file's text, that stays under 1 GiB.
pub(crate) const MOST_BYTES: usize = 448 << 20;
const SIDE: i128 = LEAF_SIDE as i128;

pub(crate) fn too_intricate() -> Error {
    let limit = MOST_BYTES >> 20;
    Error::Pattern(format!("the pattern takes more than the limit of {limit} MiB as a tree"))
}

/// The top-left cell of the leaf that holds `cell`.
fn leaf_corner(cell: Point) -> Point {
    Point::new(cell.x - cell.x.rem_euclid(SIDE), cell.y - (cell.y - 1).rem_euclid(SIDE))
}

/// A leaf is held twice while its tree is made, and is listed in a table.
fn bytes_to_build_a_leaf(planes: usize) -> usize {
    Node::BYTES + 2 * planes * size_of::<Plane>() + 64
}

/// Collects runs of cells, in any order.
pub(crate) struct TreeBuilder {
    planes: usize,
    /// The cell from which positions are counted.
    origin: Point,
    /// Where each leaf starts in `painted`, by the position of its top-left cell.
    starts: FxHashMap<(i64, i64), u32>,
    painted: Vec<Plane>,
    /// Once the limit is passed, nothing more is painted.
    is_too_large: bool,
}

impl TreeBuilder {
    pub(crate) fn new(planes: usize, origin: Point) -> Self {
        Self {
            planes,
            origin,
            starts: FxHashMap::default(),
            painted: Vec::new(),
            is_too_large: false,
        }
    }

    /// Sets `length` cells from (x, y) rightward. They were empty or had this state already, and
    /// lie within 2^62 of the origin.
    pub(crate) fn paint(&mut self, (x, y): (i64, i64), length: u64, state: u8) {
        let start = Point::new(self.origin.x + i128::from(x), self.origin.y + i128::from(y));
        let (mut x, end) = (start.x, start.x + i128::from(length));
        while x < end && !self.is_too_large {
            let corner = leaf_corner(Point::new(x, start.y));
            let key = ((corner.x - self.origin.x) as i64, (corner.y - self.origin.y) as i64);
            let next = self.painted.len() as u32;
            let first = *self.starts.entry(key).or_insert(next) as usize;
            if first == self.painted.len() {
                self.painted.resize(first + self.planes, [0; LEAF_SIDE]);
                self.is_too_large =
                    self.starts.len() * bytes_to_build_a_leaf(self.planes) > MOST_BYTES;
            }
            let count = end.min(corner.x + SIDE) - x;
            let cells = (low_bits(count as u32) as u32) << (x - corner.x);
            paint(
                &mut self.painted[first..][..self.planes],
                cells,
                (start.y - corner.y) as usize,
                state,
            );
            x += count;
        }
    }

    pub(crate) fn finish(self) -> Result<Tree> {
        if self.is_too_large {
            return Err(too_intricate());
        }
        let Self { planes, origin, starts, painted, .. } = self;
        let leaf = |((x, y), first): ((i64, i64), u32)| {
            (
                Point::new(origin.x + i128::from(x), origin.y + i128::from(y)),
                Node::leaf(&painted[first as usize..][..planes]),
            )
        };
        let leaves: Vec<_> = starts.into_iter().map(leaf).collect();
        drop(painted);
        let most_branches =
            (MOST_BYTES - leaves.len() * bytes_to_build_a_leaf(planes)) / Node::BYTES;
        assemble(leaves, most_branches)
    }
}

impl Tree {
    /// Whether a [`TreeBuilder`], which shares nothing, could make it again within the limit.
    pub(crate) fn can_be_built_from_runs(&self, planes: usize) -> bool {
        fn fits(node: &Node, leaf_bytes: usize, left: &mut usize) -> bool {
            if node.is_empty() {
                return true;
            }
            let own = if node.planes().is_empty() { Node::BYTES } else { leaf_bytes };
            let Some(rest) = left.checked_sub(own) else { return false };
            *left = rest;
            node.quarters().iter().all(|quarter| fits(quarter, leaf_bytes, left))
        }
        fits(&self.root, bytes_to_build_a_leaf(planes), &mut { MOST_BYTES })
    }

    /// The cells of a grid whose top-left cell is at `corner`.
    pub(crate) fn of_grid(grid: &Grid, corner: Point) -> Result<Self> {
        /// Memory is asked about once for this many leaves.
        const BATCH: usize = 1 << 16;
        let (area, first) = (Region::new(corner, grid.size()), leaf_corner(corner));
        let leaf_bytes = 2 * Node::BYTES + grid.planes() * size_of::<Plane>();
        let (mut leaves, mut planes) = (Vec::new(), vec![[0; LEAF_SIDE]; grid.planes()]);
        for top in (first.y..area.bottom()).step_by(LEAF_SIDE) {
            // The rows of the leaves, each with the grid's own number for it.
            let rows = (0..LEAF_SIDE).zip(top - corner.y..);
            let rows = rows.filter(|(_, y)| (0..grid.size().height().into()).contains(y));
            let mut columns = vec![0; grid.stride()];
            for (_, y) in rows.clone() {
                for plane in 0..grid.planes() {
                    columns
                        .iter_mut()
                        .zip(grid.row(y as u32, plane))
                        .for_each(|(any, word)| *any |= word);
                }
            }
            planes.fill([0; LEAF_SIDE]);
            for left in (first.x..area.right()).step_by(LEAF_SIDE) {
                let x = (left - corner.x) as i64;
                if bits_at(&columns, x) as u32 == 0 {
                    continue;
                }
                if leaves.len() % BATCH == BATCH / 8 {
                    check_room_for_bytes(
                        (BATCH * leaf_bytes + 2 * size_of_val(&leaves[..])) as u64,
                    )?;
                }
                for (index, plane) in planes.iter_mut().enumerate() {
                    for (row, y) in rows.clone() {
                        plane[row] = bits_at(grid.row(y as u32, index), x) as u32;
                    }
                }
                leaves.push((Point::new(left, top), Node::leaf(&planes)));
            }
        }
        assemble(leaves, usize::MAX)
    }
}

/// The tree that has these leaves, each with its top-left cell.
fn assemble(mut leaves: Vec<(Point, Node)>, mut most_branches: usize) -> Result<Tree> {
    let squares = leaves.iter().map(|(corner, _)| square_at(*corner, LEAF_LEVEL));
    let Some(area) = squares.reduce(Region::union) else { return Ok(Tree::default()) };
    if !WHOLE_PLANE.contains(area) {
        return Err(beyond_the_plane());
    }
    let level = level_to_hold(area);
    Ok(Tree::new(branch(&mut leaves, square(level).corner(), level, &mut most_branches)?, level))
}

fn branch(
    leaves: &mut [(Point, Node)],
    corner: Point,
    level: u32,
    branches_left: &mut usize,
) -> Result<Node> {
    match leaves {
        [] => return Ok(Node::EMPTY),
        [(_, leaf)] if level == LEAF_LEVEL => return Ok(leaf.clone()),
        _ => *branches_left = branches_left.checked_sub(1).ok_or_else(too_intricate)?,
    }
    let corners = quarter_corners(corner, level);
    let middle = corners[3];
    let quarter_of = |at: Point| usize::from(at.x >= middle.x) + 2 * usize::from(at.y >= middle.y);
    leaves.sort_unstable_by_key(|(at, _)| quarter_of(*at));
    let mut quarters = [Node::EMPTY; 4];
    for part in leaves.chunk_by_mut(|(a, _), (b, _)| quarter_of(*a) == quarter_of(*b)) {
        let quarter = quarter_of(part[0].0);
        quarters[quarter] = branch(part, corners[quarter], level - 1, branches_left)?;
    }
    Ok(Node::join(quarters))
}

pub(super) fn beyond_the_plane() -> Error {
    Error::World("that lies beyond the end of the plane, which is 2^120 cells from 0,0".into())
}
