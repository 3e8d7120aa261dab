//! Steps a grid with vector instructions on all cores.
//!
//! A pass takes each tile up to 32 generations on while it sits in the nearest cache, so memory
//! is visited once for all of them. A rule of wider range has larger tiles, and passes of one
//! generation.

mod ahead;
mod arranged;
mod arrangement;
mod cellwise;
mod circuit;
mod column;
mod counting;
mod history;
mod interleaved;
mod larger;
pub(crate) mod level;
mod mapped;
mod named;
pub(crate) mod square;
pub(crate) mod strip;
mod sums;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod tile;
mod tiling;
pub(crate) mod vector;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::{
    error::Result,
    grid::{Edges, Grid, Rect},
    rule::Rule,
};
use circuit::Circuit;
use column::MOST_GENERATIONS;
use tally::Tally;
use tile::{Pass, Workspace};
use tiling::tiling;

/// Tile rows times generations: less work than this does not repay waking other threads.
const LEAST_SHARED_WORK: usize = 20_000;
/// About how many times longer a tile's row takes under a rule that has no circuit.
const COST_WITHOUT_CIRCUIT: usize = 100;

pub(crate) struct CpuEngine {
    /// The rules of this generation and of the next, which take turns. Only B0 makes them differ.
    rules: [Rule; 2],
    edges: Edges,
    circuits: [Circuit; 2],
    level: Level,
    skipping: bool,
    current: Grid,
    previous: Grid,
    /// The words and rows that the tiles span. Unless there is only one, each is as wide and tall
    /// as a margin, so a tile depends on the eight around it alone.
    columns: Vec<Range<usize>>,
    bands: Vec<Range<usize>>,
    /// Whether the last pass, or an edit since, changed each tile, row by row.
    changed: Vec<bool>,
    /// The length of the last pass. Only another as long is sure to leave quiet tiles as they are.
    last_pass: Option<u32>,
    unfinished: Option<UnfinishedPass>,
    /// One for each tile while passes are being counted, and otherwise none.
    tallies: Vec<Tally>,
    /// Working space for a rule of wider range.
    spare_scratch: larger::SpareScratch,
    /// One grid for each pass of a look ahead. There are none until a picture asks for one.
    ahead: Vec<Grid>,
}

/// A pass that has written only some bands of the other grid. The present one is still whole.
#[derive(Clone, Copy)]
struct UnfinishedPass {
    generations: u32,
    next_band: usize,
}

/// What [`CpuEngine::step_part`] did.
pub(super) struct Part {
    /// The generations that were done, which are 0 until the pass is complete.
    pub(super) generations: u64,
    pub(super) updates: f64,
}

/// One row of tiles, which one thread steps.
struct BandJob<'a> {
    rows: &'a Range<usize>,
    /// Whether each tile is awake, and afterwards whether it has changed.
    flags: &'a mut [bool],
    /// The destination's words for these rows.
    band: &'a mut [u64],
    tallies: &'a mut [Tally],
}

impl CpuEngine {
    /// Unless the edges are a plain torus's, everything outside is dead.
    pub(crate) fn new(rule: Rule, edges: Edges, cells: Grid) -> Self {
        let (columns, bands) = tiling(rule, cells.size());
        Self {
            rules: [rule; 2],
            edges,
            circuits: circuits_of([rule; 2]),
            level: level::widest(),
            skipping: true,
            previous: Grid::empty(cells.size(), cells.planes()),
            current: cells,
            changed: vec![true; bands.len() * columns.len()],
            columns,
            bands,
            last_pass: None,
            unfinished: None,
            tallies: Vec::new(),
            spare_scratch: Default::default(),
            ahead: Vec::new(),
        }
    }

    pub(super) fn at_level(level: Level, rule: Rule, edges: Edges, cells: Grid) -> Self {
        Self { level, ..Self::new(rule, edges, cells) }
    }

    /// The vector widths that may be used on this machine, widest first.
    pub(super) fn levels() -> Vec<Level> {
        level::allowed()
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.current
    }

    fn longest_pass(&self) -> u32 {
        if self.rules[0].range() == 1 { MOST_GENERATIONS } else { 1 }
    }

    /// The tiles that a pass of this length must step. The others already stand in both grids.
    fn awake(&self, generations: u32) -> Vec<bool> {
        let known = self.skipping && self.last_pass == Some(generations);
        let mut awake = vec![!known; self.changed.len()];
        let (across, down) = (self.columns.len(), self.bands.len());
        for tile in (0..awake.len()).filter(|&tile| known && self.changed[tile]) {
            let (x, y) = (tile % across, tile / across);
            for y in [y + down - 1, y, y + 1].map(|y| y % down) {
                for x in [x + across - 1, x, x + 1].map(|x| x % across) {
                    awake[y * across + x] = true;
                }
            }
        }
        awake
    }

    fn pass(&mut self, generations: u32) {
        self.begin_pass(generations);
        self.step_bands(generations, 0..self.bands.len());
        self.end_pass(generations);
    }

    /// Does about `most_updates` of one pass of up to `generations`, so that a huge grid can have
    /// long, efficient passes and still answer its caller often. An edit abandons the pass.
    pub(super) fn step_part(&mut self, generations: u64, most_updates: f64) -> Part {
        let pass = match self.unfinished {
            Some(pass) if u64::from(pass.generations) <= generations => pass,
            _ => {
                let generations = generations.min(self.longest_pass().into()) as u32;
                self.tallies.clear();
                self.begin_pass(generations);
                UnfinishedPass { generations, next_band: 0 }
            }
        };
        let band_cells = self.bands[0].len() as f64 * f64::from(self.current.size().width());
        let band_updates = band_cells * f64::from(pass.generations);
        // Every thread gets the same number of bands.
        let threads = rayon::current_num_threads();
        let count = ((most_updates / band_updates) as usize / threads).max(1) * threads;
        let bands = pass.next_band..self.bands.len().min(pass.next_band.saturating_add(count));
        self.step_bands(pass.generations, bands.clone());

        let updates = band_updates * bands.len() as f64;
        if bands.end < self.bands.len() {
            self.unfinished = Some(UnfinishedPass { next_band: bands.end, ..pass });
            return Part { generations: 0, updates };
        }
        self.end_pass(pass.generations);
        Part { generations: pass.generations.into(), updates }
    }

    /// Whether a whole pass towards `generations` takes no more than `most_updates`. One generation
    /// of a circuit is so quick that it always does.
    pub(super) fn pass_fits(&self, generations: u64, most_updates: f64) -> bool {
        let length = generations.min(self.longest_pass().into());
        length <= 1 && !self.circuits[0].is_cellwise()
            || length as f64 * self.current.size().cells() as f64 <= most_updates
    }

    pub(super) fn is_within_pass(&self) -> bool {
        self.unfinished.is_some()
    }

    fn begin_pass(&mut self, generations: u32) {
        self.changed = self.awake(generations);
        self.forget_passes();
    }

    fn end_pass(&mut self, generations: u32) {
        std::mem::swap(&mut self.current, &mut self.previous);
        (self.last_pass, self.unfinished) = (Some(generations), None);
        if generations % 2 == 1 && self.rules[0] != self.rules[1] {
            self.rules.reverse();
            self.circuits.reverse();
            self.forget_passes();
        }
    }

    /// Nothing in the other grid can be relied on any more.
    fn forget_passes(&mut self) {
        (self.last_pass, self.unfinished) = (None, None);
    }

    /// Steps the awake tiles of some bands into the other grid.
    fn step_bands(&mut self, generations: u32, wanted: Range<usize>) {
        let tiles = wanted.start * self.columns.len()..wanted.end * self.columns.len();
        let work = self.changed[tiles].iter().filter(|&&awake| awake).count() * self.bands[0].len();
        let pass = Pass {
            source: &self.current,
            rule: self.rules[0],
            circuits: &self.circuits,
            edges: self.edges,
            generations,
            skips_empty: self.skipping && !self.rules[0].fills_empty_space(),
            counts: !self.tallies.is_empty(),
        };
        let row_words = self.current.stride() * self.current.planes();
        let mut destination = self.previous.words_mut();
        let mut tallies = self.tallies.chunks_mut(self.columns.len());
        let mut jobs = Vec::new();
        let bands = self.bands.iter().zip(self.changed.chunks_mut(self.columns.len()));
        for (index, (rows, flags)) in bands.enumerate() {
            let band = destination.split_off_mut(..rows.len() * row_words).unwrap_or_default();
            let tallies = tallies.next().unwrap_or_default();
            if wanted.contains(&index) && flags.contains(&true) {
                jobs.push(BandJob { rows, flags, band, tallies });
            }
        }

        let wide_rule = self.rules[0].larger().filter(|rule| rule.range() > 1);
        let step_band = |workspace: &mut Workspace, job: BandJob<'_>| {
            let BandJob { rows, flags, band, tallies } = job;
            for (column, words) in self.columns.iter().enumerate() {
                if !flags[column] {
                    continue;
                }
                flags[column] = match wide_rule {
                    None => {
                        dispatch!(self.level, simd => pass.step_tile(simd, (words, rows), band, workspace))
                    }
                    Some(rule) => {
                        let tile = larger::Tile { pass: &pass, rule, words, rows };
                        let outcome = dispatch!(self.level, simd => tile.step(simd, band, &self.spare_scratch));
                        workspace.tally = Tally::of_one_generation(outcome.population);
                        outcome.has_changed
                    }
                };
                if let Some(tally) = tallies.get_mut(column) {
                    *tally = workspace.tally;
                }
            }
        };
        let row_cost = if self.circuits[0].is_cellwise() { COST_WITHOUT_CIRCUIT } else { 1 };
        if work * row_cost * generations as usize >= LEAST_SHARED_WORK {
            jobs.into_par_iter().for_each_init(Workspace::default, step_band);
        } else {
            let mut workspace = Workspace::default();
            jobs.into_iter().for_each(|job| step_band(&mut workspace, job));
        }
    }

    fn run(&mut self, generations: u64) {
        self.tallies.clear();
        let longest = u64::from(self.longest_pass());
        for _ in 0..generations / longest {
            self.pass(self.longest_pass());
            if self.skipping && self.last_pass.is_some() && !self.changed.contains(&true) {
                break;
            }
        }
        if !generations.is_multiple_of(longest) {
            self.pass((generations % longest) as u32);
        }
    }

    pub(super) fn rule(&self) -> Rule {
        self.rules[0]
    }

    pub(super) fn rules(&self) -> [Rule; 2] {
        self.rules
    }

    /// Swaps the live cells and the dead ones.
    pub(super) fn invert(&mut self) {
        self.current.invert();
        self.forget_passes();
    }

    pub(super) fn edges(&self) -> Edges {
        self.edges
    }

    /// Keeps the cells as they are, so `rules` must be of the same family.
    pub(super) fn set_rules_and_edges(&mut self, rules: [Rule; 2], edges: Edges) {
        (self.rules, self.edges) = (rules, edges);
        self.circuits = circuits_of(rules);
        (self.columns, self.bands) = tiling(rules[0], self.current.size());
        self.changed = vec![true; self.bands.len() * self.columns.len()];
        self.tallies.clear();
        self.forget_passes();
    }

    /// Replaces the cells from (x, y) on. What falls outside the grid is left out.
    pub(super) fn write(&mut self, x: i64, y: i64, cells: &Grid) {
        self.current.paste(cells, x, y);
        self.unfinished = None;
        // Quiet tiles far from the edit sleep on, or a pen would keep a whole settled world awake.
        if let Some(area) = cells.size().at(x, y).intersection(self.current.size().at(0, 0)) {
            self.mark_tiles_in(area);
        }
    }

    /// Counts as changed each tile that meets `area`.
    fn mark_tiles_in(&mut self, area: Rect) {
        let words = area.x as usize / 64..(area.right() as usize).div_ceil(64);
        let rows = area.y as usize..area.bottom() as usize;
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let bands = self.bands.iter().zip(self.changed.chunks_mut(self.columns.len()));
        for (_, flags) in bands.filter(|(band, _)| meet(band, &rows)) {
            for (tile, flag) in self.columns.iter().zip(flags) {
                *flag |= meet(tile, &words);
            }
        }
    }

    pub(super) fn load(&mut self, cells: Grid) -> Result<()> {
        if cells.size() == self.current.size() {
            self.current = cells;
            self.forget_passes();
        } else {
            cells.copies(1).check_room()?;
            let resized = Self::at_level(self.level, self.rule(), self.edges, cells);
            *self = Self {
                skipping: self.skipping,
                rules: self.rules,
                circuits: self.circuits.clone(),
                ..resized
            };
        }
        Ok(())
    }

    pub(crate) fn step(&mut self, generations: u64) {
        if generations > self.longest_pass().into() && self.bands.len() > 1 {
            // From inside the pool, no thread has to be woken between passes.
            rayon::scope(|_| self.run(generations));
        } else {
            self.run(generations);
        }
    }

    pub(super) fn kernel(&self) -> String {
        level::name(self.level)
    }

    pub(super) fn set_skipping(&mut self, skip: bool) {
        self.skipping = skip;
    }
}

fn circuits_of([now, next]: [Rule; 2]) -> [Circuit; 2] {
    let first = Circuit::of(now);
    [first.clone(), if next == now { first } else { Circuit::of(next) }]
}
