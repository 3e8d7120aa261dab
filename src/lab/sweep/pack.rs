//! 64 worlds in the bits of a word: word `y * width + x` holds that cell of each of them.
//!
//! A cell's neighbours are then whole words, at any size and with any edges, and each world can
//! have a rule of its own, because a rule is 18 more such words.

use super::{
    lists::RuleBits,
    plan::{Attempt, Conditions, LONGEST_PERIOD, Outcome, Trial},
};
use crate::{
    error::{Error, Result},
    grid::{Edges, Grid, Size, transpose},
};

pub(super) const WORLDS_A_PACK: usize = 64;

/// What the packs of a batch, which are stepped together, have in common.
#[derive(Clone, Copy)]
pub(super) struct BatchParams {
    pub(super) size: Size,
    pub(super) wraps: bool,
    pub(super) generations: u64,
}

pub(super) struct Pack {
    pub(super) cells: Vec<u64>,
    /// Word `n` holds bit `n` of each world's [`RuleBits`].
    pub(super) rules: [u64; RuleBits::COUNT],
}

/// What became of a pack.
#[derive(PartialEq, Eq)]
pub(super) struct PackResult {
    pub(super) last: Vec<u64>,
    /// One generation after the last.
    pub(super) next: Vec<u64>,
    /// Word `n` marks the worlds that differ from their last generation `n + 1` generations on.
    pub(super) differing: [u64; LONGEST_PERIOD],
    /// The worlds that were ever stepped with a cell next to a wall that was not as the wall. The others ran as they
    /// would have on the open plane.
    pub(super) touched_wall: u64,
}

impl Pack {
    /// Puts each trial's soup in the middle of a grid of this size.
    pub(super) fn new(trials: &[Trial], conditions: Conditions, size: Size) -> Result<Self> {
        let soups = trials.iter().map(|&trial| Ok(conditions.world(trial)?.cells.grid));
        let soups = soups.collect::<Result<Vec<_>>>()?;
        let (width, height) = (conditions.size.width(), conditions.size.height());
        let (left, top) = ((size.width() - width) / 2, (size.height() - height) / 2);
        let mut cells = vec![0; size.cells() as usize];
        for y in 0..height {
            let row = &mut cells[((top + y) * size.width() + left) as usize..][..width as usize];
            for (word, columns) in row.chunks_mut(64).enumerate() {
                let mut block = [0; 64];
                for (bits, soup) in block.iter_mut().zip(&soups) {
                    *bits = soup.row(y, 0)[word];
                }
                transpose(&mut block);
                columns.copy_from_slice(&block[..columns.len()]);
            }
        }
        let mut rules = [0; RuleBits::COUNT];
        for (world, trial) in trials.iter().enumerate() {
            let refusal = || Error::World(format!("a pack cannot hold the rule {}", trial.rule));
            let RuleBits(bits) = RuleBits::of(trial.rule).ok_or_else(refusal)?;
            for (bit, word) in rules.iter_mut().enumerate() {
                *word |= u64::from(bits >> bit & 1) << world;
            }
        }
        // A pack holds live cells, and a soup on the open plane is those that differ from the background.
        if conditions.edges == Edges::Open {
            let alive = background(&rules, 0);
            cells.iter_mut().for_each(|cell| *cell ^= alive);
        }
        Ok(Self { cells, rules })
    }
}

/// The worlds whose background is alive at this generation, which takes B0. Their walls follow it.
pub(super) fn background(rules: &[u64; RuleBits::COUNT], generation: u64) -> u64 {
    let [fills_empty_space, .., keeps_full_space] = *rules;
    fills_empty_space & if generation % 2 == 1 { u64::MAX } else { keeps_full_space }
}

impl PackResult {
    pub(super) fn attempts(
        self,
        trials: &[Trial],
        size: Size,
        conditions: Conditions,
    ) -> Vec<Attempt> {
        let Conditions { edges, generations, .. } = conditions;
        let [lasts, nexts] = [(&self.last, generations), (&self.next, generations + 1)].map(
            |(cells, generation)| {
                let mut grids = unpack(cells, size, trials.len());
                let worlds = grids.iter_mut().zip(trials);
                worlds
                    .filter(|(_, trial)| trial.rule.is_held_inverted(edges, generation.into()))
                    .for_each(|(grid, _)| grid.invert());
                grids
            },
        );
        let mut attempts = Vec::new();
        for (world, cells) in lasts.into_iter().enumerate() {
            let trial = trials[world];
            let is_among = |worlds: u64| worlds >> world & 1 == 1;
            if edges == Edges::Open && is_among(self.touched_wall) {
                attempts.push(Attempt::Outgrown(trial));
                continue;
            }
            attempts.push(Attempt::Finished(Outcome {
                trial,
                population: cells.census().population,
                changing: differences(&cells, &nexts[world]),
                period: (1..=LONGEST_PERIOD).find(|ahead| !is_among(self.differing[ahead - 1])),
                cells,
            }));
        }
        attempts
    }
}

fn unpack(cells: &[u64], size: Size, worlds: usize) -> Vec<Grid> {
    let mut grids = vec![Grid::empty(size, 1); worlds];
    for (y, row) in (0..).zip(cells.chunks(size.width() as usize)) {
        for (word, columns) in row.chunks(64).enumerate() {
            let mut block = [0; 64];
            block[..columns.len()].copy_from_slice(columns);
            transpose(&mut block);
            for (grid, bits) in grids.iter_mut().zip(block) {
                grid.row_mut(y, 0)[word] = bits;
            }
        }
    }
    grids
}

/// The number of cells in which two grids of one size differ.
pub(super) fn differences(one: &Grid, other: &Grid) -> u64 {
    let count = |cells: u64| u64::from(cells.count_ones());
    if one.planes() == 1 {
        return one.words().iter().zip(other.words()).map(|(a, b)| count(a ^ b)).sum();
    }
    // A cell that differs in several planes counts once.
    let differing = |word: usize, y: u32| {
        let in_plane = |plane| one.row(y, plane)[word] ^ other.row(y, plane)[word];
        (0..one.planes()).fold(0, |cells, plane| cells | in_plane(plane))
    };
    let in_row = |y| (0..one.stride()).map(|word| count(differing(word, y))).sum::<u64>();
    (0..one.size().height()).map(in_row).sum()
}
