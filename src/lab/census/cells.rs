//! Live cells as lists in reading order, which suits objects that are small and far apart.

use std::{
    iter,
    ops::{Add, Mul, Sub},
};

/// A cell's place, or a move. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub(super) y: i32,
    pub(super) x: i32,
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { y: self.y + other.y, x: self.x + other.x }
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { y: self.y - other.y, x: self.x - other.x }
    }
}

impl Mul<i32> for Cell {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self { y: self.y * times, x: self.x * times }
    }
}

/// A bounding box, by its top-left and bottom-right cells.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: Cell,
    pub(super) high: Cell,
}

impl Bounds {
    /// Nothing is near it. Its corners are beyond all cells, with room left to move or widen them.
    pub(super) const EMPTY: Self = {
        const FAR: i32 = 3 << 29;
        Self { low: Cell { y: FAR, x: FAR }, high: Cell { y: -FAR, x: -FAR } }
    };

    pub(super) fn of(cells: &[Cell]) -> Self {
        cells.iter().fold(Self::EMPTY, |all, &cell| all.union(Self { low: cell, high: cell }))
    }

    pub(super) fn union(self, Self { low, high }: Self) -> Self {
        Self {
            low: Cell { y: self.low.y.min(low.y), x: self.low.x.min(low.x) },
            high: Cell { y: self.high.y.max(high.y), x: self.high.x.max(high.x) },
        }
    }

    /// The cells along its longer side.
    pub(super) fn side(self) -> i32 {
        (self.high.x - self.low.x).max(self.high.y - self.low.y) + 1
    }

    /// Whether the boxes are at most `reach` apart both across and down.
    pub(super) fn is_near(self, Self { low, high }: Self, reach: i32) -> bool {
        (low.x <= self.high.x + reach)
            & (self.low.x <= high.x + reach)
            & (low.y <= self.high.y + reach)
            & (self.low.y <= high.y + reach)
    }
}

impl Add<Cell> for Bounds {
    type Output = Self;

    fn add(self, offset: Cell) -> Self {
        Self { low: self.low + offset, high: self.high + offset }
    }
}

/// Puts cells in reading order. One number for each sorts faster than two.
pub(super) fn sort(cells: &mut [Cell]) {
    cells.sort_unstable_by_key(|cell| (i64::from(cell.y) << 32) + i64::from(cell.x));
}

/// The places of the bits that are set in a word, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}

/// Visits the indices of each pair of cells, one from each list, that are at most `reach` apart
/// both across and down.
pub(super) fn for_each_near(
    first: &[Cell],
    second: &[Cell],
    reach: i32,
    mut visit: impl FnMut(usize, usize),
) {
    for down in -reach..=reach {
        let mut start = 0;
        for (index, &cell) in first.iter().enumerate() {
            let (left, right) =
                (cell + Cell { y: down, x: -reach }, cell + Cell { y: down, x: reach });
            while start < second.len() && second[start] < left {
                start += 1;
            }
            let mut near = start;
            while near < second.len() && second[near] <= right {
                visit(index, near);
                near += 1;
            }
        }
    }
}

/// Numbered things that are joined into groups: a union-find forest.
pub(super) struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    pub(super) fn new(members: usize) -> Self {
        Self { parents: (0..members).collect() }
    }

    /// Joins the cells that are at most `reach` apart. Each is compared with all in the rows above it
    /// that are within reach, which is quickest for a small world.
    pub(super) fn within_reach(cells: &[Cell], reach: i32) -> Self {
        let (mut groups, mut first) = (Self::new(cells.len()), 0);
        for (index, cell) in cells.iter().enumerate() {
            while cells[first].y < cell.y - reach {
                first += 1;
            }
            for (other, earlier) in (first..).zip(&cells[first..index]) {
                if (earlier.x - cell.x).abs() <= reach
                    && groups.parents[other] != groups.parents[index]
                {
                    groups.join(other, index);
                }
            }
        }
        groups
    }

    /// The lowest member of the same group.
    pub(super) fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(super) fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.leader(first), self.leader(second));
        self.parents[first.max(second)] = first.min(second);
    }

    /// Gives `visit` the leader and the cells of each group, where the members are `cells`.
    pub(super) fn try_for_each(
        &mut self,
        cells: &[Cell],
        mut visit: impl FnMut(usize, &mut [Cell]) -> Option<()>,
    ) -> Option<()> {
        // Each member is linked to the next of its group. No link leads to member 0.
        let mut next = vec![0; cells.len()];
        for member in (0..cells.len()).rev() {
            let leader = self.leader(member);
            if leader != member {
                next[member] = std::mem::replace(&mut next[leader], member);
            }
        }
        let mut group = Vec::with_capacity(64);
        for leader in (0..cells.len()).filter(|&member| self.parents[member] == member) {
            let members =
                iter::successors(Some(leader), |&at| Some(next[at]).filter(|&at| at != 0));
            group.clear();
            group.extend(members.map(|member| cells[member]));
            visit(leader, &mut group)?;
        }
        Some(())
    }

    /// Sorts cells, each given with its member's number, into a list for each group.
    pub(super) fn collect(&mut self, cells: impl Iterator<Item = (usize, Cell)>) -> Vec<Vec<Cell>> {
        let mut led: Vec<_> = cells.map(|(member, cell)| (self.leader(member), cell)).collect();
        led.sort_by_key(|&(leader, _)| leader);
        let groups = led.chunk_by(|a, b| a.0 == b.0);
        groups.map(|group| group.iter().map(|&(_, cell)| cell).collect()).collect()
    }
}
