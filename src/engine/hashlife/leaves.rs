//! The engine's smallest squares: how their cells are held, and how four of them are stepped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    engine::cpu::square::{QUARTER_WORDS, Quarters, SquareStepper},
    rule::Rule,
    tree::{
        LEAF_LEVEL, Plane,
        node::{paint, state_at},
    },
};

#[derive(Clone)]
pub(super) enum Leaves {
    /// A tree's own leaves, in this many bit planes. Vector circuits step such large squares in
    /// less time than it takes to look up their parts.
    Planes(usize, Box<SquareStepper>),
    /// Four cells a side, a byte to each, for a rule that is worked out cell by cell. There it pays
    /// to remember even the smallest squares.
    Bytes([Rule; 2]),
}

const BYTES_LEVEL: u32 = 2;
const BYTES_SIDE: usize = 1 << BYTES_LEVEL;
type Bytes = [[u8; BYTES_SIDE]; BYTES_SIDE];

impl Quarters for [&[AtomicU64]; 4] {
    #[inline(always)]
    fn word(&self, quarter: usize, index: usize) -> u64 {
        self[quarter][index].load(Relaxed)
    }
}

impl Leaves {
    pub(super) fn of(rule: Rule) -> Self {
        let rules = rule.phases();
        SquareStepper::new(rules)
            .map_or(Self::Bytes(rules), |stepper| Self::Planes(rule.planes(), stepper.into()))
    }

    /// Under B0, lets the rule of the other kind of generation come first.
    pub(super) fn swap_rules(&mut self) {
        match self {
            Self::Planes(_, stepper) => stepper.swap_rules(),
            Self::Bytes(rules) => rules.reverse(),
        }
    }

    pub(super) fn kernel(&self) -> String {
        match self {
            Self::Planes(_, stepper) => stepper.kernel(),
            Self::Bytes(_) => "byte a cell".into(),
        }
    }

    pub(super) fn level(&self) -> u32 {
        match self {
            Self::Planes(..) => LEAF_LEVEL,
            Self::Bytes(_) => BYTES_LEVEL,
        }
    }

    pub(super) fn words(&self) -> usize {
        match self {
            Self::Planes(planes, _) => planes * QUARTER_WORDS,
            Self::Bytes(_) => size_of::<Bytes>() / size_of::<u64>(),
        }
    }

    /// Sets `middle` to the middle of four leaves, after at most half their side in generations.
    #[inline]
    pub(super) fn step(
        &mut self,
        quarters: [&[AtomicU64]; 4],
        generations: usize,
        middle: &mut [u64],
    ) {
        match self {
            Self::Planes(_, stepper) => stepper.step(quarters, generations, middle),
            Self::Bytes(rules) => step_bytes(rules, quarters, generations, middle),
        }
    }

    /// Copies the leaf that lies at (x, y) in a tree's leaf.
    pub(super) fn copy_from(&self, planes: &[Plane], (x, y): (usize, usize), words: &mut [u64]) {
        match self {
            Self::Planes(..) => {
                words.fill(0);
                for (word, &[upper, lower]) in
                    words.iter_mut().zip(planes.as_flattened().as_chunks().0)
                {
                    *word = u64::from(upper) | u64::from(lower) << 32;
                }
            }
            Self::Bytes(_) => {
                for (at, state) in bytemuck::cast_slice_mut(words).iter_mut().enumerate() {
                    *state = state_at(planes, x + at % BYTES_SIDE, y + at / BYTES_SIDE);
                }
            }
        }
    }

    /// Copies a leaf to (x, y) in a tree's leaf, which is empty there.
    pub(super) fn copy_to(&self, planes: &mut [Plane], (x, y): (usize, usize), words: &[u64]) {
        match self {
            Self::Planes(..) => {
                for (&word, rows) in words.iter().zip(planes.as_flattened_mut().as_chunks_mut().0) {
                    *rows = [word as u32, (word >> 32) as u32];
                }
            }
            Self::Bytes(_) => {
                for (at, &state) in bytemuck::cast_slice(words).iter().enumerate() {
                    paint(planes, 1 << (x + at % BYTES_SIDE), y + at / BYTES_SIDE, state);
                }
            }
        }
    }
}

fn step_bytes(
    rules: &[Rule; 2],
    quarters: [&[AtomicU64]; 4],
    generations: usize,
    middle: &mut [u64],
) {
    const SIDE: usize = 2 * BYTES_SIDE;
    let mut cells = [[0; SIDE]; SIDE];
    for quarter in 0..4 {
        let rows: Bytes = bytemuck::cast([quarters.word(quarter, 0), quarters.word(quarter, 1)]);
        let (x, y) = (quarter % 2 * BYTES_SIDE, quarter / 2 * BYTES_SIDE);
        for (line, row) in cells[y..].iter_mut().zip(rows) {
            line[x..x + BYTES_SIDE].copy_from_slice(&row);
        }
    }
    let first = BYTES_SIDE / 2;
    for (to_go, rule) in (0..generations.min(first)).rev().zip(rules) {
        // Only the cells that can still reach the middle are worked out.
        let (before, wanted) = (cells, first - to_go..SIDE - first + to_go);
        for y in wanted.clone() {
            for x in wanted.clone() {
                cells[y][x] = rule
                    .next_state(std::array::from_fn(|at| before[y + at / 3 - 1][x + at % 3 - 1]));
            }
        }
    }
    let rows: Bytes = std::array::from_fn(|y| std::array::from_fn(|x| cells[first + y][first + x]));
    middle.copy_from_slice(&bytemuck::cast::<_, [u64; 2]>(rows));
}
