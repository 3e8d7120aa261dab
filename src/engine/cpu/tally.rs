//! Counts every generation of a pass while its tile is in the cache.
//!
//! Copying a tile in and out costs as much as tens of generations, so a table with a row for each
//! generation would be slow if it took them a pass at a time.

use std::ops::Range;

use fearless_simd::Simd;

use super::{
    CpuEngine,
    column::MOST_GENERATIONS,
    vector::{Row, WORDS},
};
use crate::grid::Totals;

/// The cells of one tile after each generation of a pass. A tile that a pass skips would go
/// through the same generations again, so its tally still stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    population: [u32; MOST_GENERATIONS as usize],
    /// The cells in state 1, if there are two planes. In Wireworld those are the heads.
    heads: [u32; MOST_GENERATIONS as usize],
}

impl CpuEngine {
    /// Steps as many of `generations` as one pass holds, and returns the totals after each.
    pub(crate) fn step_counting(&mut self, generations: u64) -> Vec<Totals> {
        let generations = generations.min(self.longest_pass().into()) as usize;
        if self.tallies.is_empty() {
            self.tallies.resize(self.changed.len(), Tally::default());
            // No tile can be skipped until it has a tally.
            self.last_pass = None;
        }
        self.pass(generations as u32);

        let mut sums = vec![(0, 0); generations];
        for tally in &self.tallies {
            for (generation, (population, heads)) in sums.iter_mut().enumerate() {
                *population += u64::from(tally.population[generation]);
                *heads += u64::from(tally.heads[generation]);
            }
        }
        let has_heads = self.rules[0].has_wires();
        let totals = |(population, heads): (u64, u64)| Totals {
            population: population.into(),
            heads: has_heads.then(|| heads.into()),
        };
        sums.into_iter().map(totals).collect()
    }
}

impl Tally {
    /// The tally of a pass of one generation, under a rule that has no heads.
    pub(super) fn of_one_generation(population: u32) -> Self {
        let mut tally = Self::default();
        tally.population[0] = population;
        tally
    }

    /// Counts the cells in `rows` of a tile's copy that the mask `kept` selects.
    #[inline(never)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        generation: usize,
        planes: &[Vec<Row>],
        rows: Range<usize>,
        kept: [u64; WORDS],
    ) {
        // Only code that is inlined here can use the instructions that `simd` stands for.
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut population, mut heads) = (0, 0);
                for y in rows {
                    let mut occupied = [0; WORDS];
                    for plane in planes {
                        occupied = combine(occupied, plane[y].0, |a, b| a | b);
                    }
                    occupied = combine(occupied, kept, |a, b| a & b);
                    if occupied.iter().fold(0, |any, word| any | word) == 0 {
                        continue;
                    }
                    population += ones(occupied);
                    if let [_, high] = planes {
                        heads += ones(combine(occupied, high[y].0, |a, b| a & !b));
                    }
                }
                self.population[generation] = population;
                self.heads[generation] = heads;
            },
        );
    }
}

#[inline(always)]
fn combine(a: [u64; WORDS], b: [u64; WORDS], gate: impl Fn(u64, u64) -> u64) -> [u64; WORDS] {
    std::array::from_fn(|word| gate(a[word], b[word]))
}

#[inline(always)]
fn ones(words: [u64; WORDS]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        engine::{census_of, testing::*},
        grid::{Edges, Grid, Size},
        rule::Rule,
    };

    /// Holds the totals of passes of these lengths against a census of each generation. A length
    /// of 0 stands for a whole pass that is not counted.
    fn assert_counts(rule: Rule, edges: Edges, cells: Grid, passes: &[u64]) {
        let mut counting = CpuEngine::new(rule, edges, cells.clone());
        let mut plain = CpuEngine::new(rule, edges, cells);
        for &length in passes {
            if length == 0 {
                counting.step(MOST_GENERATIONS.into());
                plain.step(MOST_GENERATIONS.into());
                continue;
            }
            let mut totals = Vec::new();
            while (totals.len() as u64) < length {
                totals.extend(counting.step_counting(length - totals.len() as u64));
            }
            assert_eq!(totals.len() as u64, length);
            for found in totals {
                plain.step(1);
                assert_eq!(found, census_of(plain.grid(), rule).widened().totals());
            }
            assert_eq!(counting.grid(), plain.grid());
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn totals_are_those_of_a_census(
            rule in prop_oneof![5 => any_rule(), 1 => any_rule_without_circuit()], edges in any_edges(), size in awkward_size(), seed: u64,
            length in 1..=32u64,
        ) {
            // Marks are no part of a population, so a stepper does not count those rules here.
            let rule = rule.plain();
            assert_counts(rule, edges, soup(rule, size, seed), &[length]);
        }
    }

    #[test]
    fn a_tile_that_is_skipped_is_still_counted() {
        // A beacon's population changes, though its tile is the same after every whole pass. It
        // lies across the corner of four tiles, and far from the glider.
        let mut cells = Grid::empty(Size::clamped(5 * 448, 768), 1);
        for (x, y) in [(446, 382), (447, 382), (446, 383), (449, 384), (448, 385), (449, 385)] {
            cells.set(x, y, 1);
        }
        for (x, y) in [(1501, 10), (1502, 11), (1500, 12), (1501, 12), (1502, 12)] {
            cells.set(x, y, 1);
        }
        assert_counts(Rule::LIFE, Edges::Dead, cells, &[0, 32, 32, 0, 32, 3, 2, 2]);
    }
}
