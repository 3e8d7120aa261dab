//! The squares that a tree is made of.

use std::sync::Arc;

use crate::grid::{Grid, Size};

/// A square of level `n` has 2^n cells a side.
pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// North-west, north-east, south-west and south-east, in halves of a side.
pub(super) const QUARTERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// One bit plane of a leaf, row by row. Column `x` is bit `x`.
pub(crate) type Plane = [u32; LEAF_SIDE];

/// A square of cells that never changes, and that any number of places can share. It does not
/// know its level or its position. An empty one holds nothing.
#[derive(Clone, Default)]
pub(crate) struct Node(Option<Arc<Square>>);

struct Square {
    /// The number of cells. It is exact below 2^53, and near enough for a picture above that.
    population: f64,
    /// The number of cells in state 1, which is as exact as `population`.
    firing: f64,
    contents: Contents,
}

enum Contents {
    /// The last plane is not empty.
    Leaf(Box<[Plane]>),
    Quarters([Node; 4]),
}

static EMPTY_QUARTERS: [Node; 4] = [Node::EMPTY; 4];

impl Node {
    pub(crate) const EMPTY: Self = Self(None);
    /// The memory that a node takes without a leaf's planes, with the allocator's own share.
    pub(crate) const BYTES: usize = size_of::<Square>() + 24;

    pub(crate) fn leaf(planes: &[Plane]) -> Self {
        let Some(last) = planes.iter().rposition(|plane| *plane != [0; LEAF_SIDE]) else {
            return Self::EMPTY;
        };
        let planes = &planes[..=last];
        let (mut population, mut firing) = (0, 0);
        for y in 0..LEAF_SIDE {
            population += occupied(planes, y).count_ones();
            firing += in_state_one(planes, y).count_ones();
        }
        let contents = Contents::Leaf(planes.into());
        Self(Some(Arc::new(Square {
            population: population.into(),
            firing: firing.into(),
            contents,
        })))
    }

    pub(crate) fn join(quarters: [Self; 4]) -> Self {
        if quarters.iter().all(Self::is_empty) {
            return Self::EMPTY;
        }
        let population = quarters.iter().map(Self::population).sum();
        let firing = quarters.iter().map(Self::firing).sum();
        Self(Some(Arc::new(Square { population, firing, contents: Contents::Quarters(quarters) })))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The same for every place that shares this node, for as long as it lives.
    pub(crate) fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |square| Arc::as_ptr(square).addr())
    }

    pub(crate) fn population(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |square| square.population)
    }

    pub(crate) fn firing(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |square| square.firing)
    }

    /// A leaf's quarters are all empty.
    pub(crate) fn quarters(&self) -> &[Self; 4] {
        match self.0.as_deref() {
            Some(Square { contents: Contents::Quarters(quarters), .. }) => quarters,
            _ => &EMPTY_QUARTERS,
        }
    }

    /// Only a leaf has any. Those that it lacks are empty.
    pub(crate) fn planes(&self) -> &[Plane] {
        match self.0.as_deref() {
            Some(Square { contents: Contents::Leaf(planes), .. }) => planes,
            _ => &[],
        }
    }

    /// A leaf's cells as a grid.
    pub(crate) fn to_grid(&self, planes: usize) -> Grid {
        let mut grid = Grid::empty(Size::clamped(LEAF_SIDE as u32, LEAF_SIDE as u32), planes);
        for (index, plane) in self.planes().iter().enumerate().take(planes) {
            for (y, &row) in (0..).zip(plane) {
                grid.row_mut(y, index)[0] = row.into();
            }
        }
        grid
    }

    /// The leaf of a grid that is as large as one.
    pub(super) fn of_grid(grid: &Grid) -> Self {
        let plane = |index| std::array::from_fn(|y| grid.row(y as u32, index)[0] as u32);
        Self::leaf(&(0..grid.planes()).map(plane).collect::<Vec<Plane>>())
    }
}

/// Which cells of a leaf's row are not empty.
pub(crate) fn occupied(planes: &[Plane], y: usize) -> u32 {
    planes.iter().fold(0, |bits, plane| bits | plane[y])
}

pub(crate) fn in_state_one(planes: &[Plane], y: usize) -> u32 {
    planes.split_first().map_or(0, |(lowest, higher)| lowest[y] & !occupied(higher, y))
}

pub(crate) fn state_at(planes: &[Plane], x: usize, y: usize) -> u8 {
    planes.iter().rfold(0, |state, plane| state << 1 | (plane[y] >> x & 1) as u8)
}

/// Sets the `cells` of a row, which were empty or had this state already.
pub(crate) fn paint(planes: &mut [Plane], cells: u32, y: usize, state: u8) {
    let needed = (u8::BITS - state.leading_zeros()) as usize;
    for (index, plane) in planes[..needed].iter_mut().enumerate() {
        plane[y] |= cells * u32::from(state >> index & 1);
    }
}

/// The top-left cell of each quarter of the square at (x, y) in a leaf.
pub(crate) fn corners_within_leaf((x, y): (usize, usize), level: u32) -> [(usize, usize); 4] {
    QUARTERS.map(|(across, down)| (x + (across << (level - 1)), y + (down << (level - 1))))
}

/// The sixteen quarters of four quarters, row by row.
pub(crate) fn sixteenths<T: Copy>([nw, ne, sw, se]: [[T; 4]; 4]) -> [[T; 4]; 4] {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

/// The four squares of `rows` from column `x` and row `y` on, as quarters.
pub(crate) fn block_at<T: Copy, const N: usize>(rows: &[[T; N]; N], x: usize, y: usize) -> [T; 4] {
    [rows[y][x], rows[y][x + 1], rows[y + 1][x], rows[y + 1][x + 1]]
}
