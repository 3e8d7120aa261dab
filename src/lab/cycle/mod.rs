//! The exact start and period of a world's cycle, in bounded memory.
//!
//! Reading the cells costs as much as tens of generations, so they are read only once a stride,
//! and a hash of them is kept as a *mark*. A period that divides the stride shows at the next mark.
//! Any other shows in a *burst*, where one stride's worth of consecutive generations is compared
//! with the marks: one of them lies a whole period after a mark. A burst at the cap makes the
//! search complete. A matching hash is only a hint; the cells decide the period and the start.

use std::collections::VecDeque;

use crate::{
    error::{Error, Result},
    grid::{Edges, Generation, Grid, Point, Population},
    platform::Stop,
    tree::Cells,
    universe::{Simulation, Snapshot},
};

/// Multiples of the common periods. The last is also one of the engines' 32-generation passes.
const STRIDES: [Generation; 9] = [1, 2, 6, 12, 24, 60, 120, 240, 480];
/// At this many, every other mark is dropped and the stride doubles.
const MOST_MARKS: usize = if cfg!(test) { 16 } else { 4096 };
/// A larger pattern on the open plane is compared as a tree.
const MOST_CELLS_AS_A_GRID: u64 = if cfg!(test) { 1 << 8 } else { 1 << 26 };
/// Before this many strides, a burst would cost more than the run so far.
const STRIDES_BEFORE_A_BURST: Generation = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    /// The first generation that comes back.
    pub(crate) start: Generation,
    pub(crate) period: Generation,
    /// How far the cells move in one period.
    pub(crate) shift: (i128, i128),
}

/// What counts as a repeat on the open plane. A bounded grid always repeats in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    InPlace,
    Anywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The simulation stands at `start + period`.
    Cycle(Cycle),
    /// The simulation stands at the cap.
    NoRepeat,

    /// The cells have used up their allowance. The simulation stands where that happened.
    Grows,
}

impl Finding {
    pub(crate) fn cycle(self) -> Option<Cycle> {
        if let Self::Cycle(cycle) = self { Some(cycle) } else { None }
    }
}

/// Finds the cycle if it closes within `cap` more generations. If the search is stopped, the
/// simulation stands at the furthest generation that was searched, up to the cap.
pub(crate) fn find(
    simulation: &mut Simulation,
    cap: Generation,
    repeat: Repeat,
    stop: &dyn Stop,
) -> Result<Finding> {
    Search::new(simulation, repeat, stop).run(cap)
}

/// As [`find`] for a repeat anywhere, but it gives up on a pattern that keeps growing. Each cell
/// beyond twice the first population takes one from `allowance` in each generation.
pub(crate) fn find_unless_it_grows(
    simulation: &mut Simulation,
    cap: Generation,
    allowance: f64,
    stop: &dyn Stop,
) -> Result<Finding> {
    Search { allowance, ..Search::new(simulation, Repeat::Anywhere, stop) }.run(cap)
}

/// Steps a simulation to the given generation, or less far to stop the search.
pub(crate) type Advance<'a> = dyn FnMut(&mut Simulation, Generation) -> Result<()> + 'a;

/// As [`find`] for a repeat in place, but `advance` takes the simulation through every generation
/// that is new, up to the cap. It can so record the run, though often past the end of the cycle.
pub(crate) fn find_while_recording<'a>(
    simulation: &'a mut Simulation,
    cap: Generation,
    stop: &'a dyn Stop,
    advance: &'a mut Advance<'a>,
) -> Result<Finding> {
    Search { advance: Some(advance), ..Search::new(simulation, Repeat::InPlace, stop) }.run(cap)
}

struct Mark {
    /// Generations since the search began.
    age: Generation,
    population: Population,
    hash: u64,
}

/// What is remembered of the generations so far.
struct Record {
    origin: Snapshot,
    marks: Vec<Mark>,
    /// The worlds of the last two marks, between which a short cycle began.
    recent: VecDeque<Snapshot>,
}

/// Which generations are looked at. All are counted from the start of the search.
struct Schedule {
    cap: Generation,
    /// The generations between marks.
    stride: Generation,
    next_burst: Generation,
    burst_end: Generation,
}

impl Schedule {
    fn new(cap: Generation, edges: Edges) -> Self {
        // Marks and the last burst cost about the same when the stride is the cap's square root.
        let stride = STRIDES.into_iter().rfind(|stride| stride * stride / 2 <= cap).unwrap_or(1);
        // A pattern that grows makes bursts ever dearer, so the plane has only the last one.
        let next_burst =
            if edges.is_bounded() { stride * STRIDES_BEFORE_A_BURST } else { Generation::MAX };
        Self { cap, stride, next_burst, burst_end: 0 }
    }

    fn is_mark(&self, age: Generation) -> bool {
        age.is_multiple_of(self.stride)
    }

    fn start_burst_if_due(&mut self, age: Generation) {
        if age == self.cap || (age < self.cap && age >= self.next_burst) {
            self.burst_end = age.saturating_add(self.stride);
            self.next_burst = age.saturating_mul(2);
        }
    }

    /// The generation to look at after `age`, unless the search is complete.
    fn next(&self, age: Generation) -> Option<Generation> {
        if age < self.burst_end {
            Some(age + 1)
        } else if age < self.cap {
            Some(self.cap.min((age + 1).next_multiple_of(self.stride)))
        } else {
            None
        }
    }
}

struct Search<'a> {
    simulation: &'a mut Simulation,
    stop: &'a dyn Stop,
    advance: Option<&'a mut Advance<'a>>,
    repeat: Repeat,
    hash: fn(&Grid) -> u64,
    /// The furthest world within the cap, while the search is elsewhere: past the cap, or going
    /// over old ground to confirm a cycle.
    frontier: Option<Snapshot>,
    /// What is left of the work that growth may cause, in cells times generations.
    allowance: f64,
}

impl<'a> Search<'a> {
    fn new(simulation: &'a mut Simulation, repeat: Repeat, stop: &'a dyn Stop) -> Self {
        let allowance = f64::INFINITY;
        Self { simulation, stop, advance: None, repeat, hash, frontier: None, allowance }
    }

    fn run(mut self, cap: Generation) -> Result<Finding> {
        let end = self.simulation.generation().saturating_add(cap);
        let finding = match self.search(cap) {
            Ok(Some(cycle)) if cycle.start + cycle.period <= end => {
                return Ok(Finding::Cycle(cycle));
            }
            Ok(_) if self.allowance < 0.0 => Ok(Finding::Grows),
            Ok(_) => Ok(Finding::NoRepeat),
            // What outgrows the plane does not repeat, and the cap came first.
            Err(Error::PlaneFull { generation }) if generation >= end => Ok(Finding::NoRepeat),
            Err(error) => Err(error),
        };
        if let Some(world) = self.frontier.take() {
            self.simulation.restore(world)?;
        }
        if matches!(finding, Ok(Finding::NoRepeat)) {
            // Hashes that collide can show a cycle before the cap, though it closes only after.
            self.step_on(end - self.simulation.generation(), true)?;
        }
        finding
    }

    fn search(&mut self, cap: Generation) -> Result<Option<Cycle>> {
        let origin = self.snapshot()?;
        let mut schedule = Schedule::new(cap, origin.edges);
        let mut record = Record { origin, marks: Vec::new(), recent: VecDeque::new() };
        let mut age = 0;
        loop {
            if age == cap {
                self.frontier = Some(self.snapshot()?);
            }
            schedule.start_burst_if_due(age);
            if let Some(cycle) = self.look(age, &schedule, &mut record)? {
                return Ok(Some(cycle));
            }
            if let [first, .., last] = &record.marks[..]
                && age < cap
                && last.age == age
            {
                let gained = last.population.to_f64() - 2.0 * first.population.to_f64();
                self.allowance -= gained.max(0.0) * schedule.stride as f64;
                if self.allowance < 0.0 {
                    return Ok(None);
                }
            }
            if record.marks.len() >= MOST_MARKS && age < cap {
                schedule.stride *= 2;
                record.marks.retain(|mark| schedule.is_mark(mark.age));
            }
            let Some(next) = schedule.next(age) else { return Ok(None) };
            self.step_on(next - age, next <= cap)?;
            age = next;
        }
    }

    /// Compares the present generation with the marks, and makes it one if that is due.
    fn look(
        &mut self,
        age: Generation,
        schedule: &Schedule,
        record: &mut Record,
    ) -> Result<Option<Cycle>> {
        let population = self.simulation.wide_census()?.population;
        let could_repeat = record.marks.iter().any(|mark| mark.population == population);
        if !schedule.is_mark(age) && !could_repeat {
            return Ok(None);
        }
        let world = self.snapshot()?;
        let hash = self.fingerprint(&world)?;
        for mark in &record.marks {
            if mark.population != population || mark.hash != hash {
                continue;
            }
            if age < schedule.cap {
                self.frontier = Some(world.clone());
            }
            if let Some(cycle) = self.least_period(&world, age - mark.age)? {
                let mut earlier = Vec::from_iter(record.recent.front());
                earlier.push(&record.origin);
                let start = self.first_in_cycle(&earlier, cycle.start, cycle.period)?;
                return Ok(Some(Cycle { start, ..cycle }));
            }
            if age < schedule.cap {
                self.frontier = None;
            }
        }
        if schedule.is_mark(age) {
            record.marks.push(Mark { age, population, hash });
            if record.recent.len() == 2 {
                record.recent.pop_front();
            }
            record.recent.push_back(world);
        }
        Ok(None)
    }

    /// Steps to a generation that the search has not seen before.
    fn step_on(&mut self, generations: Generation, is_within_cap: bool) -> Result<()> {
        let goal = self.simulation.generation().saturating_add(generations);
        match &mut self.advance {
            Some(advance) if is_within_cap => advance(self.simulation, goal)?,
            _ => return self.simulation.step_or_stop(generations, self.stop),
        }
        if self.simulation.generation() == goal { Ok(()) } else { Err(Error::Stopped) }
    }

    /// The cycle from `world`, the present, with the least period that divides `span`. If there is
    /// none, the simulation is as it was.
    fn least_period(&mut self, world: &Snapshot, span: Generation) -> Result<Option<Cycle>> {
        let small = (1..=span.isqrt()).filter(|&divisor| span.is_multiple_of(divisor));
        for period in small.clone().chain(small.rev().map(|divisor| span / divisor)) {
            let stepped = self.simulation.generation() - world.generation;
            let later = self.after(period - stepped)?;
            if self.alike(world, &later)? {
                let (from, to) = (world.cells.area(), later.cells.area());
                let shift = (to.x - from.x, to.y - from.y);
                return Ok(Some(Cycle { start: world.generation, period, shift }));
            }
        }
        self.simulation.restore(world.clone())?;
        Ok(None)
    }

    /// Bisects between `inside`, a generation in the cycle, and the first of the `earlier` worlds
    /// that is not. If all are, the last is the start. Leaves the simulation a period after it.
    fn first_in_cycle(
        &mut self,
        earlier: &[&Snapshot],
        mut inside: Generation,
        period: Generation,
    ) -> Result<Generation> {
        for &world in earlier {
            let mut early = world.clone();
            self.simulation.restore(early.clone())?;
            let mut late = self.after(period)?;
            if self.alike(&early, &late)? {
                inside = early.generation;
                continue;
            }
            while let half @ 1.. = (inside - early.generation) / 2 {
                self.simulation.restore(early.clone())?;
                let middle = self.after(half)?;
                if half < period {
                    self.simulation.restore(late.clone())?;
                }
                let a_period_on = self.after(half.min(period))?;
                if self.alike(&middle, &a_period_on)? {
                    inside = middle.generation;
                } else {
                    (early, late) = (middle, a_period_on);
                }
            }
            self.simulation.restore(late)?;
            self.simulation.step(1)?;
            break;
        }
        Ok(inside)
    }

    fn after(&mut self, generations: Generation) -> Result<Snapshot> {
        self.simulation.step_or_stop(generations, self.stop)?;
        self.snapshot()
    }

    /// The present world, cropped wherever it is endless. Equal cells come out in the same form,
    /// whichever engine holds them.
    fn snapshot(&self) -> Result<Snapshot> {
        let edges = self.simulation.edges();
        if edges.is_bounded() {
            return with_room_to_copy(self.simulation.snapshot()?);
        }
        let mut world = self.simulation.cropped_snapshot()?;
        let cells = world.cells.area();
        if edges != Edges::Open {
            // A tube or a strip keeps its whole width.
            let (kept, patch) = (
                edges.where_endless(self.simulation.area(), cells),
                world.cells.to_patch(world.rule.planes())?,
            );
            world.cells =
                Cells::dense(patch.grid.region(kept.relative_to(patch.corner)?), kept.corner());
        } else if !cells.size().is_ok_and(|size| size.cells() <= MOST_CELLS_AS_A_GRID) {
            world.cells = Cells::Tree(world.cells.to_tree()?);
            return Ok(world);
        }
        with_room_to_copy(world)
    }

    fn alike(&self, one: &Snapshot, other: &Snapshot) -> Result<bool> {
        let (here, there) = (one.cells.area(), other.cells.area());

        Ok(match (&one.cells, &other.cells) {
            _ if one.has_live_background() != other.has_live_background()
                || !one.rule.describe().lattice.allows_move(there.x - here.x, there.y - here.y) =>
            {
                false
            }
            _ if self.repeat == Repeat::InPlace && here != there => false,
            (Cells::Dense(one), Cells::Dense(other)) => one.grid == other.grid,
            (Cells::Tree(one), Cells::Tree(other)) => {
                one.moved(there.x - here.x, there.y - here.y)? == *other
            }
            _ => false,
        })
    }

    fn fingerprint(&self, world: &Snapshot) -> Result<u64> {
        let corner = world.cells.area().corner();
        let Point { x, y } = if self.repeat == Repeat::InPlace { corner } else { Point::default() };
        let cells = match &world.cells {
            Cells::Dense(patch) => (self.hash)(&patch.grid),
            Cells::Tree(tree) => tree.moved(x - corner.x, y - corner.y)?.checksum().into(),
        };
        let background = world.has_live_background();
        Ok([x as u64, y as u64, background.into()].into_iter().fold(cells, mix))
    }
}

/// The world as a grid, if the search has room for the copies that it makes before it takes the next.
fn with_room_to_copy(world: Snapshot) -> Result<Snapshot> {
    let world = world.into_dense()?;
    world.cells.grid.copies(3).check_room()?;
    Ok(world.into())
}

/// Eight independent chains, which make it several times faster than the standard hasher.
fn hash(cells: &Grid) -> u64 {
    let (blocks, rest) = cells.words().as_chunks::<8>();
    let mut chains = [0; 8];
    for block in blocks {
        for (chain, &word) in chains.iter_mut().zip(block) {
            *chain = mix(*chain, word);
        }
    }
    chains.iter().chain(rest).fold(0, |hash, &word| mix(hash, word))
}

fn mix(hash: u64, word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from((hash ^ word).wrapping_add(ODD)) * u128::from(ODD);
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests;
