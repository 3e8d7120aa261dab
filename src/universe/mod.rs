//! The one driver of a world: it steps, edits, counts, snapshots and draws it on any engine.
//!
//! Nothing here blocks. What must wait for a device is `async`, and stepping comes in slices.
//! [`Simulation`] wraps this for callers who are content to wait.

mod ages;
mod backing;
mod backup;
mod edit;
mod hashed;
mod hashlife_policy;
mod options;
mod placement;
mod plane;
mod raster;
mod report;
mod selector;
mod setup;
mod simulation;
mod snapshot;
#[cfg(test)]
pub(crate) mod tests;
mod timing;

use std::time::Duration;

use crate::{
    engine::{Choice, Engine, EngineRequest, HashLife, Layout, Slice, Stepper},
    error::{Error, Result},
    gpu::Gpu,
    grid::{Edges, Generation, Region, Totals, WideCensus},
    platform::{Clock, Stop, turns::give_way},
    rule::Rule,
    tree::Patch,
};
use ages::{Ages, Cause};
use backing::{Backing, Dense, Hashed};
use backup::Backup;
use hashed::Hashing;
use hashlife_policy::HashLifePolicy;
use selector::Selector;

pub(crate) use edit::overlaid;
pub(crate) use raster::{ECHO_PIXELS, Raster, SAMPLE_FORMAT, Samples, Shares};
pub(crate) use timing::{LEAST_SAMPLES, TIMED_DENSITY, TIMED_SIZE, Timings};

pub use options::{EngineOptions, Source, WorldOptions};
pub use report::Report;
pub use setup::Setup;
pub use simulation::Simulation;
pub(crate) use snapshot::Snapshot;

/// A run that has gone on this long is likely to repay the time that tuning takes.
const TUNE_AFTER: Duration = Duration::from_secs(3);

pub(crate) struct Universe {
    backing: Backing,
    /// Looks ahead for pictures of a tree, so that the run's own HashLife is not disturbed.
    look_ahead_engine: Option<Box<HashLife>>,
    hashing: Hashing,
    policy: HashLifePolicy,
    /// The generation at which HashLife last ran out of memory.
    out_of_memory_at: Option<Generation>,
    /// HashLife's budget, if the user gave one.
    memory: Option<u64>,
    role: Role,
    generation: Generation,
    /// Goes up whenever the cells could have changed.
    revision: u64,
    /// Cells times generations, since the start or the last restore.
    cell_updates: f64,
    skips_quiet_tiles: bool,

    selector: Selector,
    backup: Backup,
    ages: Ages,
    clock: Clock,
}

/// How a universe is run.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) request: EngineRequest,
    pub(crate) role: Role,
    pub(crate) clock: Clock,
}

/// What a universe is for, which decides how it treats a GPU.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// `auto` moves to a graphics card only if the run goes on and the card proves faster. A
    /// backup is kept, in case the device is lost.
    #[default]
    Batch,
    /// `auto` moves to a graphics card as soon as it is ready, since pictures are drawn there. A
    /// lost device is an error, from which the caller's own history recovers.
    Window,
}

impl Universe {
    pub(crate) async fn new(start: Snapshot, options: Options) -> Result<Self> {
        let hashing = Hashing::of(&options.request);
        // A window can be given other worlds later, so there the CPU stands in.
        if hashing == Hashing::Always && options.role == Role::Batch {
            HashLife::check(start.rule, start.edges)?;
        }
        let (generation, memory) = (start.generation, options.request.memory);
        let mut backup = Backup::new(&options);
        let (backing, selector) = if hashing.takes(&start) {
            let backing = Backing::Hashed(Hashed::new(&start, memory)?);
            let selector = Selector::new(&options, backing.layout()).await?;
            (backing, selector)
        } else {
            let start = start.into_dense()?;
            let mut selector = Selector::new(&options, start.layout()).await?;
            let choice = selector.choice_for(start.layout()).await;
            (start_dense(&choice, start, &mut backup).await?, selector)
        };
        let mut universe = Self {
            backing,
            look_ahead_engine: None,
            hashing,
            policy: HashLifePolicy::default(),
            out_of_memory_at: None,
            memory,
            role: options.role,
            generation,
            revision: 0,
            cell_updates: 0.0,
            skips_quiet_tiles: true,
            selector,
            backup,
            ages: Ages::default(),
            clock: options.clock,
        };
        universe.restart_policy();
        Ok(universe)
    }

    pub(crate) fn layout(&self) -> Layout {
        self.backing.layout()
    }

    pub(crate) fn rule(&self) -> Rule {
        self.layout().rule
    }

    pub(crate) fn edges(&self) -> Edges {
        self.layout().edges
    }

    /// The whole of a bounded grid, or a part of the open plane that holds every cell.
    pub(crate) fn area(&self) -> Region {
        self.backing.area()
    }

    pub(crate) fn generation(&self) -> Generation {
        self.generation
    }

    pub(crate) fn generation_after(&self, generations: Generation) -> Result<Generation> {
        let last = self.generation.checked_add(generations);
        last.ok_or_else(|| Error::World("generations are counted only below 2^128".into()))
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn cell_updates(&self) -> f64 {
        self.cell_updates
    }

    /// The engine at work, which is never [`Engine::Auto`].
    pub(crate) fn engine(&self) -> Engine {
        self.backing.dense().map_or(Engine::HashLife, |dense| dense.stepper.engine())
    }

    /// The device that holds the cells, if one does.
    pub(crate) fn gpu(&self) -> Option<&Gpu> {
        self.backing.dense()?.stepper.gpu()
    }

    /// Names the code that does the stepping.
    pub(crate) fn kernel(&self) -> String {
        match &self.backing {
            Backing::Dense(dense) => dense.stepper.kernel(),
            Backing::Hashed(hashed) => hashed.hashlife.kernel(),
        }
    }

    /// Steps toward generation `to` for about one slice of time.
    ///
    /// A slice can end where it began, or even earlier if a device was lost, so callers loop on
    /// [`Universe::generation`]. After an error the universe is whole, at that generation.
    pub(crate) async fn advance(&mut self, to: Generation, slice: Slice) -> Result<()> {
        if self.generation >= to {
            return Ok(());
        }
        match self.step_slice(to, slice).await {
            Err(error) => self.recover(error).await,
            Ok(()) => Ok(()),
        }
    }

    /// Steps all the way to generation `to`, unless it is stopped.
    pub(crate) async fn run_to(&mut self, to: Generation, stop: &dyn Stop) -> Result<()> {
        while self.generation < to {
            stop.check()?;
            self.advance(to, Slice::BATCH).await?;
            give_way().await;
        }
        Ok(())
    }

    /// Steps a little way toward generation `to`, and returns the totals of each generation on the
    /// way. If the engine cannot count as it steps, nothing is stepped and none are returned.
    pub(crate) async fn advance_counting(&mut self, to: Generation) -> Result<Vec<Totals>> {
        if self.generation >= to || self.engine() != Engine::Cpu {
            return Ok(Vec::new());
        }
        match self.step_counting(to).await {
            Err(error) => self.recover(error).await.map(|()| Vec::new()),
            totals => totals,
        }
    }

    /// Answers an error in stepping. HashLife takes over a plane that no grid can hold.
    async fn recover(&mut self, error: Error) -> Result<()> {
        match error {
            Error::PlaneFull { .. } if self.can_hash() => self.hash().await,
            error => self.fall_back(error).await,
        }
    }

    async fn step_counting(&mut self, to: Generation) -> Result<Vec<Totals>> {
        self.review_hashing(to).await?;
        if self.is_hashed() {
            return Ok(Vec::new());
        }
        self.review_engine().await?;
        let wanted = self.room_to_step(to).await?;
        let began = self.clock.now();
        let Some(dense) = self.backing.dense_mut() else { return Ok(Vec::new()) };
        let totals = dense.stepper.step_counting(wanted);
        if !totals.is_empty() {
            self.count_generations(totals.len() as u64, Cause::Gap);
        }
        self.record_work(totals.len() as Generation, self.clock.since(began));
        self.policy.has_arrived |= self.generation == to;
        Ok(totals)
    }

    async fn step_slice(&mut self, to: Generation, slice: Slice) -> Result<()> {
        self.review_hashing(to).await?;
        if self.is_hashed() {
            return self.step_hashed(to, slice).await;
        }
        self.review_engine().await?;
        self.selector.wait_until_ready().await?;
        self.refresh_backup().await?;
        let began = self.clock.now();
        let wanted = self.room_to_step(to).await?;
        // Cutting the plane anew is a cost that only grids have.
        self.policy.record_dense(0, self.clock.since(began).as_secs_f64());
        let Some(dense) = self.backing.dense_mut() else { return Ok(()) };
        let began = self.clock.now();
        let done = dense.stepper.step_slice(wanted, slice).await?;
        let elapsed = self.clock.since(began);
        if dense.stepper.gpu().is_some() {
            dense.time_on_gpu += elapsed;
        }
        if done > 0 {
            self.count_generations(done, Cause::Gap);
        }
        self.record_work(done.into(), elapsed);
        self.policy.has_arrived |= self.generation == to;
        if let Some(dense) = self.backing.dense_mut()
            && dense.time_on_gpu > TUNE_AFTER
            && dense.stepper.tune_step().await?
        {
            // The plane may grow to a size that needs tuning again.
            dense.time_on_gpu = Duration::ZERO;
        }
        Ok(())
    }

    fn count_generations(&mut self, done: u64, cause: Cause) {
        self.generation += Generation::from(done);
        if let Some(dense) = self.backing.dense_mut() {
            dense.safe_generations -= done;
        }
        self.cell_updates += done as f64 * self.layout().size.cells() as f64;
        self.revision += 1;
        self.ages.note(cause);
    }

    /// Waits for the slices that a GPU is still working on.
    pub(crate) async fn finish(&mut self) -> Result<()> {
        let Some(dense) = self.backing.dense_mut() else { return Ok(()) };
        dense.stepper.finish().await
    }

    /// Whether kernels are being compiled and checked in the background.
    pub(crate) fn is_preparing(&self) -> bool {
        self.selector.is_preparing()
    }

    /// Whether stepping or counting now would have to wait for a compiler.
    pub(crate) fn must_wait(&self) -> bool {
        self.is_preparing() && self.gpu().is_some()
    }

    fn cells_changed(&mut self) {
        if let Some(dense) = self.backing.dense_mut() {
            dense.safe_generations = 0;
        }
        self.revision += 1;
        self.ages.note(Cause::Edit);
    }

    pub(crate) async fn snapshot(&mut self) -> Result<Snapshot> {
        self.surviving_loss(Self::read_snapshot).await
    }

    /// The cells within the bounding box, or one empty cell at (0, 0). It takes the least memory.
    pub(crate) async fn cropped_snapshot(&mut self) -> Result<Snapshot> {
        let cells = self.surviving_loss(async |it: &Self| it.backing.cropped_cells().await).await?;
        Ok(self.snapshot_of(cells))
    }

    async fn read_snapshot(&self) -> Result<Snapshot> {
        Ok(self.snapshot_of(self.backing.cells().await?))
    }

    async fn read_grid(&self) -> Result<Snapshot<Patch>> {
        self.read_snapshot().await?.into_dense()
    }

    /// The present rule, edges and generation, with these cells.
    pub(crate) fn snapshot_of<C>(&self, cells: C) -> Snapshot<C> {
        let Layout { rule, edges, .. } = self.layout();
        Snapshot { rule, edges, cells, generation: self.generation }
    }

    pub(crate) async fn count(&mut self) -> Result<WideCensus> {
        let began = self.clock.now();
        let count = self.surviving_loss(async |it: &Self| it.backing.count().await).await?;
        // A run that counts often is better off on the engine that counts faster.
        self.record_work(0, self.clock.since(began));
        Ok(count)
    }

    /// Readies the universe to be timed: it settles on its fastest engine and kernel, and from
    /// now on skips no tiles, keeps no backup, and remembers nothing past a restore. That leaves it
    /// at some later generation.
    pub(crate) async fn prepare_for_timing(&mut self) -> Result<()> {
        self.skips_quiet_tiles = false;
        if self.is_hashed() {
            self.hashing = Hashing::Always;
            return Ok(());
        }
        self.prefer_grids();
        if let Some(dense) = self.backing.dense_mut() {
            dense.stepper.set_skipping(false);
        }
        self.backup = Backup::none();
        self.selector.look_for_gpu(self.layout()).await;
        while self.selector.is_racing() {
            self.advance(Generation::MAX, Slice::BATCH).await?;
        }
        self.review_engine().await?;
        let Some(dense) = self.backing.dense_mut() else { return Ok(()) };
        dense.stepper.tune().await
    }
}

async fn start_dense(
    choice: &Choice,
    start: Snapshot<Patch>,
    backup: &mut Backup,
) -> Result<Backing> {
    let (rule, edges, corner) = (start.rule, start.edges, start.cells.corner);
    let stepper = match choice {
        Choice::Gpu(gpu) => {
            let stepper = Stepper::on_gpu(gpu, rule, edges, &start.cells.grid).await?;
            backup.keep_uploaded(start);
            stepper
        }
        Choice::Cpu | Choice::Reference => {
            Stepper::start(choice, rule, edges, start.cells.grid).await?
        }
    };
    log::info!(
        "{rule} starts on the {} engine, with the kernel {}",
        stepper.engine(),
        stepper.kernel()
    );
    Ok(Backing::Dense(Dense::new(stepper, corner)))
}
