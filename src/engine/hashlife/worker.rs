//! The recursion. The *result* of a square is its middle half, some generations later.
//!
//! Every thread works out the same root. Each passes over the squares that another is busy with,
//! and joins in on those only when nothing else is left. So no thread ever waits, and the results
//! in the store are all that they share.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    leaves::Leaves,
    record::{EMPTY, Header, Id},
    shared::{Records, Stop},
};
use crate::{
    platform::Instant,
    tree::{
        MIN_LEVEL,
        node::{block_at, sixteenths},
    },
};

/// The clock is read once for this many results.
const RESULTS_A_CHECK: u32 = 128;

/// Stands for the exponent of a step that [is odd](Job::is_odd), whose results are not those of any other.
const ODD_STEP: u32 = 200;

/// A whole world. It is centred as a [`Tree`](crate::tree::Tree) is.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub(super) id: Id,
    pub(super) level: u32,
}

/// What all the threads are to do.
pub(super) struct Job {
    pub(super) root: Root,
    /// The step is 2^`exponent` generations.
    pub(super) exponent: u32,
    /// Whether it is a single step from a background that flashes and is alive. All other steps
    /// start where that is dead.
    pub(super) is_odd: bool,
    pub(super) deadline: Instant,
    /// Set by the first thread that finishes or gives up.
    pub(super) is_over: AtomicBool,
}

pub(super) struct Worker<'a> {
    table: Records<'a>,
    job: &'a Job,
    leaves: &'a mut Leaves,
    leaf_level: u32,
    /// Half of the threads go through squares backward, which keeps them apart.
    is_reversed: bool,
    until_check: u32,
    /// Room for a leaf's cells.
    middle: Vec<u64>,
    /// After a stop, the squares that were being worked on. Their results lead back to that place.
    pending: Vec<Id>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        table: Records<'a>,
        job: &'a Job,
        leaves: &'a mut Leaves,
        number: usize,
    ) -> Self {
        Self {
            table,
            job,
            leaf_level: leaves.level(),
            is_reversed: number % 2 == 1,
            until_check: RESULTS_A_CHECK,
            middle: vec![0; leaves.words()],
            pending: Vec::new(),
            leaves,
        }
    }

    /// The root after the step, or else why it stopped and the squares to keep for another try.
    pub(super) fn run(mut self) -> Result<Root, (Stop, Vec<Id>)> {
        let outcome = self.step_root();
        self.job.is_over.store(true, Relaxed);
        outcome.map_err(|stop| (stop, std::mem::take(&mut self.pending)))
    }

    fn step_root(&mut self) -> Result<Root, Stop> {
        // The cells must lie in the middle quarter of the side, with room to spread at light speed.
        let mut root = self.job.root;
        for _ in root.level..(root.level + 2).max(self.job.exponent + 3) {
            root = self.padded(root)?;
        }
        let [id] = self.results([root.id], root.level)?;
        self.trimmed(Root { id, level: root.level - 1 })
    }

    fn padded(&mut self, root: Root) -> Result<Root, Stop> {
        let [nw, ne, sw, se] = self.table.quarters(root.id);
        let blocks = [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ];
        let quarters = self.table.join_all(blocks)?;
        Ok(Root { id: self.table.join(quarters)?, level: root.level + 1 })
    }

    fn trimmed(&mut self, mut root: Root) -> Result<Root, Stop> {
        let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
        while root.level > MIN_LEVEL {
            let parts = self.parts(self.table.quarters(root.id));
            let middle = block_at(&parts, 1, 1);
            if occupied(&middle) < occupied(parts.as_flattened()) {
                break;
            }
            root = Root { id: self.table.join(middle)?, level: root.level - 1 };
        }
        Ok(root)
    }

    #[inline]
    fn parts(&self, quarters: [Id; 4]) -> [[Id; 4]; 4] {
        sixteenths(quarters.map(|quarter| self.table.quarters(quarter)))
    }

    /// A square can see a quarter of its side ahead, and no further than the step.
    #[inline]
    fn exponent_at(&self, level: u32) -> u32 {
        self.job.exponent.min(level - 2)
    }

    /// The exponent that a square's result is filed under.
    #[inline]
    fn label_at(&self, level: u32) -> u32 {
        if self.job.is_odd { ODD_STEP } else { self.exponent_at(level) }
    }

    #[inline]
    fn results<const N: usize>(&mut self, squares: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        let mut results = [EMPTY; N];
        let mut unknown = 0u32;
        for (at, &square) in squares.iter().enumerate() {
            match self.known_result(square, level) {
                Some(result) => results[at] = result,
                None => {
                    unknown |= 1 << at;
                    self.prefetch_quarters(square, level);
                }
            }
        }
        for joins_in in [false, true] {
            let mut to_try = unknown;
            while to_try != 0 {
                let at = if self.is_reversed { to_try.ilog2() } else { to_try.trailing_zeros() };
                to_try &= !(1 << at);
                let square = squares[at as usize];
                results[at as usize] = match self.known_result(square, level) {
                    Some(result) => result,
                    None if !joins_in && self.table.header(square).has(Header::BUSY) => continue,
                    None => self
                        .work_out(square, level)
                        .inspect_err(|_| self.pending.extend(squares))?,
                };
                unknown &= !(1 << at);
            }
        }
        Ok(results)
    }

    #[inline]
    fn known_result(&self, square: Id, level: u32) -> Option<Id> {
        if square == EMPTY {
            return Some(EMPTY);
        }
        let header = self.table.header(square);
        let (result, exponent) = header.result()?;
        if exponent != self.label_at(level) {
            return None;
        }
        if !header.has(Header::REUSED) {
            self.table.set_header(square, Header(header.0 | Header::REUSED));
        }
        Some(result)
    }

    #[inline]
    fn prefetch_quarters(&self, square: Id, level: u32) {
        for quarter in self.table.quarters(square) {
            if level == self.leaf_level + 1 {
                self.table.prefetch_leaf(quarter);
            } else {
                self.table.prefetch_branch(quarter);
            }
        }
    }

    fn work_out(&mut self, square: Id, level: u32) -> Result<Id, Stop> {
        self.check_time()?;
        self.table.set_header(square, Header(Header::BRANCH | Header::BUSY));
        let (quarters, exponent) = (self.table.quarters(square), self.exponent_at(level));
        let outcome = if level == self.leaf_level + 1 {
            self.step_leaves(quarters, 1 << exponent)
        } else {
            self.step_branches(quarters, level)
        };
        match outcome {
            Ok(result) => {
                self.table.set_header(square, Header::with_result(result, self.label_at(level)))
            }
            Err(_) => {
                self.table.set_header(square, Header(self.table.header(square).0 & !Header::BUSY))
            }
        }
        outcome
    }

    #[inline]
    fn check_time(&mut self) -> Result<(), Stop> {
        self.until_check -= 1;
        if self.until_check == 0 {
            self.until_check = RESULTS_A_CHECK;
            if self.job.is_over.load(Relaxed) || Instant::now() >= self.job.deadline {
                return Err(Stop::Paused);
            }
        }
        Ok(())
    }

    fn step_leaves(&mut self, quarters: [Id; 4], generations: usize) -> Result<Id, Stop> {
        self.leaves.step(quarters.map(|leaf| self.table.leaf(leaf)), generations, &mut self.middle);
        self.table.find_leaf(&self.middle)
    }

    /// Nine overlapping squares of half the side go the first half of the way, and four squares
    /// made of their results go the second. For a shorter step, those four go all the way.
    #[inline]
    fn step_branches(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, Stop> {
        let parts = self.parts(quarters);
        let mut nine = [EMPTY; 9];
        let halfway = if self.exponent_at(level) == level - 2 {
            let between =
                [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)].map(|(x, y)| block_at(&parts, x, y));
            let ([nw, ne, sw, se], [n, w, middle, e, s]) =
                (quarters, self.table.join_all(between)?);
            nine = [nw, n, ne, w, middle, e, sw, s, se];
            self.results(nine, level - 1)?
        } else {
            self.middles(&parts, level - 2)?
        };
        self.second_half(bytemuck::cast(halfway), level - 1)
            .inspect_err(|_| self.pending.extend(nine))
    }

    #[inline]
    fn second_half(&mut self, halfway: [[Id; 3]; 3], level: u32) -> Result<Id, Stop> {
        let four =
            self.table.join_all(std::array::from_fn(|at| block_at(&halfway, at % 2, at / 2)))?;
        let results = self.results(four, level)?;
        self.table.join(results).inspect_err(|_| self.pending.extend(four))
    }

    /// The middle of each block of four `parts`, as it is now.
    fn middles(&mut self, parts: &[[Id; 4]; 4], level: u32) -> Result<[Id; 9], Stop> {
        let blocks: [[Id; 4]; 9] = std::array::from_fn(|at| block_at(parts, at % 3, at / 3));
        if level > self.leaf_level {
            return self.table.join_all(blocks.map(|block| block_at(&self.parts(block), 1, 1)));
        }
        let mut middles = [EMPTY; 9];
        for (middle, block) in middles.iter_mut().zip(blocks) {
            if block != [EMPTY; 4] {
                *middle = self.step_leaves(block, 0)?;
            }
        }
        Ok(middles)
    }
}
