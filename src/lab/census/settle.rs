//! Runs a world until it has settled, and says how long that took.
//!
//! A proof that it has costs many generations. So one is tried only when the number of cells that a
//! pass changes has begun to repeat.

use std::{rc::Rc, sync::atomic::AtomicBool};

use super::{
    CENSUS_CAP,
    ash::{Ash, Glance},
    cells::Cell,
    cluster::{Cluster, Clusters, SHORT_PERIOD},
    fleet::Fleet,
    growth::growth_codes,
    orbit::MOST_CELLS,
    plane::{PASS, Plane, for_each_cell},
};
use crate::{platform::Stop, rule::Rule};

/// The generations between two counts of the changing cells.
pub(super) const SAMPLE_INTERVAL: u64 = SHORT_PERIOD;
/// The longest period that is noticed, in samples.
const LONGEST_PERIOD: usize = 32;
/// From here on there is a survey whenever the age has doubled, for periods that the counts miss.
pub(super) const FIRST_ROUTINE_SURVEY: u64 = 1 << 14;
/// The generations between looks at a world's size.
const SIZE_CHECK: u64 = 512;
/// These take 256 MiB.
pub(super) const MOST_TILES: usize = 1 << 17;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The longest lifespan.
    pub(super) cap: u64,
    pub(super) population: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unsettled {
    HitTheCap,
    Overgrown { generation: u64 },
    Stopped,
}

/// What one thread needs to run world after world under a rule.
pub(super) struct Settler<'a> {
    pub(super) world: Plane,
    pub(super) known: Clusters,
    pub(super) stop: &'a AtomicBool,
    fleet: Fleet,
    /// The generations and populations of the last world, if it never settled.
    history: Vec<(u64, usize)>,
}

impl<'a> Settler<'a> {
    pub(super) fn new(rule: Rule, stop: &'a AtomicBool) -> Self {
        let (world, known) = (Plane::new(rule), Clusters::new(rule));
        Self { world, known, stop, fleet: Fleet::default(), history: Vec::new() }
    }

    pub(super) fn settle(&mut self, cells: &[Cell], limits: Limits) -> Result<Ash, Unsettled> {
        let ash = self.run_to_ash(cells, 0, limits)?;
        self.history.clear();
        if ash.generation > limits.cap && self.lifespan(cells, &ash)? > limits.cap {
            return Err(Unsettled::HitTheCap);
        }
        Ok(ash)
    }

    /// The ash of a world that has been stepped elsewhere, if it settles well within the limits.
    /// Otherwise only [`Settler::settle`] can say exactly how it ends.
    pub(super) fn finish(
        &mut self,
        cells: &[Cell],
        generation: u64,
        limits: Limits,
    ) -> Option<Ash> {
        let ash = match Ash::at_a_glance(cells, &[], generation, &mut self.known) {
            Glance::Settled(ash) => ash,
            Glance::CollisionAhead | Glance::Unknown => {
                let cap = limits.cap.min(FIRST_ROUTINE_SURVEY);
                let lower = Limits { cap, population: limits.population / 4 };
                self.run_to_ash(cells, generation, lower).ok()?
            }
        };
        (ash.generation <= limits.cap).then_some(ash)
    }

    /// The codes of what grows in the world that [`Settler::settle`] has just given up. Within a
    /// lower cap than the usual one, growth cannot be told from a long life.
    pub(super) fn growth(&mut self, why: Unsettled) -> Result<Vec<String>, Unsettled> {
        self.check_stop()?;
        let is_old = self.history.last().is_some_and(|&(generation, _)| generation >= CENSUS_CAP);
        if why == Unsettled::HitTheCap && !is_old {
            return Ok(Vec::new());
        }
        growth_codes(&mut self.world, &self.history, &mut self.known, self.stop)
            .ok_or(Unsettled::Stopped)
    }

    /// `generation` is the one that the cells are at.
    fn run_to_ash(
        &mut self,
        cells: &[Cell],
        mut generation: u64,
        limits: Limits,
    ) -> Result<Ash, Unsettled> {
        // A world that settles just within the cap needs time to show it, and its ships to get clear.
        let end = limits.cap.saturating_add(512 + limits.cap / 8);
        self.world.load(cells);
        self.fleet.clear(generation);
        self.history.clear();
        self.history.push((generation, cells.len()));
        let (mut counts, mut size) = (ChangeCounts::default(), SizeWatch::default());
        let (mut window, mut next_proof, mut next_routine_survey) = (0, 0, FIRST_ROUTINE_SURVEY);
        loop {
            self.check_stop()?;
            self.fleet.tend(&mut self.world, &mut self.known, generation);
            let changes = self.world.advance_counting_changes(SAMPLE_INTERVAL as usize / PASS);
            generation += SAMPLE_INTERVAL;
            size.check(&mut self.world, generation, limits.population, &mut self.history)?;

            let period = counts.read(changes).filter(|_| generation >= next_proof);
            let is_last = generation >= end;
            // The cells that change in a window are what its survey costs.
            let affordable = (MOST_CELLS / (changes + 1)) as u64;
            if is_last || generation >= next_routine_survey {
                window = affordable.min(generation / 2).max(SAMPLE_INTERVAL);
                next_routine_survey = generation.saturating_mul(2);
            } else if let Some(samples) = period {
                match self.glance(generation) {
                    Glance::Settled(ash) => return Ok(ash),
                    Glance::CollisionAhead => {
                        next_proof = generation + (8 * SAMPLE_INTERVAL).max(generation / 16);
                        continue;
                    }
                    Glance::Unknown => {}
                }
                // If a survey has failed, the world's period may be a multiple of the counts'.
                window =
                    (2 * window).min(generation / 8).min(affordable).max(samples * SAMPLE_INTERVAL);
            } else {
                continue;
            }
            self.fleet.land(&mut self.world, generation);
            if let Some(ash) = self.survey(generation, window) {
                return Ok(ash);
            }
            self.check_stop()?;
            if is_last {
                return Err(Unsettled::HitTheCap);
            }
            generation += window;
            (counts, next_proof) = (ChangeCounts::default(), generation + 4 * window);
        }
    }

    fn glance(&mut self, generation: u64) -> Glance {
        let ships = self.fleet.at(generation);
        Ash::at_a_glance(&self.world.cells(), ships, generation, &mut self.known)
    }

    pub(super) fn survey(&mut self, generation: u64, window: u64) -> Option<Ash> {
        Ash::by_survey(&mut self.world, generation, window, &mut self.known, self.stop)
    }

    /// The first generation from which `cells` have been nothing but the objects of their ash.
    ///
    /// The objects are traced back in time, and held against the real run by a sum of the cells' hashes.
    pub(super) fn lifespan(&mut self, cells: &[Cell], ash: &Ash) -> Result<u64, Unsettled> {
        let (still, changing): (Vec<_>, Vec<_>) =
            ash.clusters.iter().partition(|(_, cluster)| cluster.orbit.is_still());
        let traced = |clusters: &[&(Cell, Rc<Cluster>)], age| {
            hash_sum(clusters.iter().flat_map(|(place, cluster)| cluster.cells_at(*place, age)))
        };
        let still = traced(&still, 0);
        let (mut end, mut span) = (ash.generation, 256);
        while end > 0 {
            let start = end.saturating_sub(span);
            for (since, sum) in self.hash_sums(cells, start, end)?.into_iter().enumerate().rev() {
                self.check_stop()?;
                let generation = start + since as u64;
                let age = -((ash.generation - generation) as i64);
                if sum != still.wrapping_add(traced(&changing, age)) {
                    return Ok(generation + 1);
                }
            }
            (end, span) = (start, span * 8);
        }
        Ok(0)
    }

    /// Runs `cells` again, and returns the [`hash_sum`] of each generation from `start` until `end`.
    fn hash_sums(&mut self, cells: &[Cell], start: u64, end: u64) -> Result<Vec<u64>, Unsettled> {
        self.world.load(cells);
        self.advance(start, usize::MAX)?;
        let mut sum = hash_sum(self.world.cells().into_iter());
        let mut sums = Vec::new();
        for _ in start..end {
            self.check_stop()?;
            sums.push(sum);
            self.world.pass(1, |corner, changed, alive| {
                let born = std::array::from_fn(|row| changed[row] & alive[row]);
                let died = std::array::from_fn(|row| changed[row] & !alive[row]);
                for_each_cell(corner, born, |cell| sum = sum.wrapping_add(hash(cell)));
                for_each_cell(corner, died, |cell| sum = sum.wrapping_sub(hash(cell)));
            });
        }
        Ok(sums)
    }

    /// Steps the world, unless it outgrows `most_cells`.
    pub(super) fn advance(&mut self, generations: u64, most_cells: usize) -> Result<(), Unsettled> {
        let mut size = SizeWatch::default();
        for done in (0..generations).step_by(SAMPLE_INTERVAL as usize) {
            self.check_stop()?;
            size.check(&mut self.world, done, most_cells, &mut Vec::new())?;
            self.world.advance(SAMPLE_INTERVAL.min(generations - done));
        }
        Ok(())
    }

    pub(super) fn check_stop(&self) -> Result<(), Unsettled> {
        if self.stop.is_raised() { Err(Unsettled::Stopped) } else { Ok(()) }
    }
}

/// Keeps a world's memory within bounds.
#[derive(Default)]
struct SizeWatch {
    last_check: u64,
    tiles_in_use: usize,
}

impl SizeWatch {
    /// Each look adds the generation and the population to `history`.
    fn check(
        &mut self,
        world: &mut Plane,
        generation: u64,
        most: usize,
        history: &mut Vec<(u64, usize)>,
    ) -> Result<(), Unsettled> {
        /// No cell is faster than light, so until now all places fit in 32 bits.
        const LAST_GENERATION: u64 = 1 << 29;
        if generation < self.last_check + SIZE_CHECK {
            return Ok(());
        }
        self.last_check = generation;
        // Ships leave empty tiles behind.
        if world.tiles() > 2 * self.tiles_in_use + 256 {
            world.load(&world.cells());
            self.tiles_in_use = world.tiles();
        }
        let population = world.population();
        history.push((generation, population));
        if population > most || self.tiles_in_use > MOST_TILES {
            Err(Unsettled::Overgrown { generation })
        } else if generation > LAST_GENERATION {
            Err(Unsettled::HitTheCap)
        } else {
            Ok(())
        }
    }
}

#[derive(Default)]
struct ChangeCounts {
    /// The latest first, each with one added so that none equals an entry that is not yet filled.
    readings: [u32; LONGEST_PERIOD],
    /// For each of those, how many readings in a row have equalled the one that far before them.
    streaks: [u32; LONGEST_PERIOD],
}

impl ChangeCounts {
    /// Takes a reading. Returns the shortest period, in samples, that has now come round twice.
    fn read(&mut self, changes: usize) -> Option<u64> {
        let (reading, mut periods) = (changes as u32 + 1, 0u32);
        for (back, (streak, &earlier)) in (0..).zip(self.streaks.iter_mut().zip(&self.readings)) {
            *streak = if earlier == reading { *streak + 1 } else { 0 };
            periods |= u32::from(*streak > back + 1) << back;
        }
        let period = (periods != 0).then(|| u64::from(periods.trailing_zeros()) + 1);
        self.readings.copy_within(..LONGEST_PERIOD - 1, 1);
        self.readings[0] = reading;
        period
    }
}

fn hash_sum(cells: impl Iterator<Item = Cell>) -> u64 {
    cells.map(hash).fold(0, u64::wrapping_add)
}

/// SplitMix64's mixing, since sums of a more nearly linear hash would often agree by chance.
fn hash(Cell { y, x }: Cell) -> u64 {
    let bits =
        (u64::from(y as u32) << 32 | u64::from(x as u32)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
