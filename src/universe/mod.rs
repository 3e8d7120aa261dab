//! The one driver of a world: it steps, edits, counts, snapshots and draws it on any engine.
//!
//! Nothing here blocks. What must wait for a device is `async`, and stepping comes in slices.
//! [`Simulation`](crate::Simulation) wraps this for callers who are content to wait.

mod ages;
mod backup;
mod edit;
mod hashed;
mod placement;
mod plane;
mod raster;
mod rivalry;
mod selector;
#[cfg(test)]
pub(crate) mod tests;
mod timing;

use std::time::Duration;

pub(crate) use edit::overlaid;
pub(crate) use raster::{ECHO_PIXELS, Raster, SAMPLE_FORMAT, Samples, Shares};
pub(crate) use timing::{LEAST_SAMPLES, TIMED_DENSITY, TIMED_SIZE, Timings};

pub(crate) use crate::world::{Layout, Snapshot};
use crate::{
    engine::{Choice, Engine, EngineRequest, HashLife, Slice, Stepper},
    error::{Error, Result},
    gpu::Gpu,
    grid::{Edges, Generation, Region, Totals, WideCensus},
    platform::Clock,
    rule::{Family, Rule},
    tree::{Cells, Patch},
};
use ages::{Ages, Cause};
use backup::Backup;
use hashed::{Hashing, placeholder};
use rivalry::Rivalry;
use selector::Selector;

/// A run that has gone on this long is likely to repay the time that tuning takes.
const TUNE_AFTER: Duration = Duration::from_secs(3);

pub(crate) struct Universe {
    stepper: Stepper,
    /// While this has the world, the stepper holds one empty cell.
    hashlife: Option<Box<HashLife>>,
    /// Looks ahead for pictures of a tree, so that the run's own HashLife is not disturbed.
    lookout: Option<Box<HashLife>>,
    /// The cells that HashLife's generations count for: those of the area that it was given.
    hashed_cells: f64,
    hashing: Hashing,
    rivalry: Rivalry,
    /// The generation at which HashLife last ran out of memory.
    out_of_memory_at: Option<Generation>,
    /// HashLife's budget, if the user gave one.
    memory: Option<u64>,
    role: Role,
    layout: Layout,
    /// The part of the plane that the stepper holds. Its size is the layout's.
    area: Region,
    generation: Generation,
    /// How far an open plane can be stepped before its margin must be looked at.
    safe_generations: u64,
    /// Goes up whenever the cells could have changed.
    revision: u64,
    /// Cells times generations, since the start or the last restore.
    cell_updates: f64,
    skips_quiet_tiles: bool,
    /// Time spent stepping on this GPU under this rule.
    time_on_gpu: Duration,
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
        if !hashing.takes(&start) {
            return Self::on_a_grid(start.into_dense()?, options).await;
        }
        let mut universe = Self::on_a_grid(placeholder(&start), options).await?;
        universe.place_hashed(&start).await?;
        universe.restart_rivalry();
        Ok(universe)
    }

    async fn on_a_grid(start: Snapshot<Patch>, options: Options) -> Result<Self> {
        let layout = start.layout();
        let mut selector = Selector::new(&options, layout).await?;
        let choice = selector.choice_for(layout).await;
        let mut backup = Backup::new(&options);
        let (area, generation) = (start.area(), start.generation);
        let stepper = match &choice {
            Choice::Gpu(gpu) => {
                let stepper =
                    Stepper::on_gpu(gpu, layout.rule, layout.edges, &start.cells.grid).await?;
                backup.keep_uploaded(start);
                stepper
            }
            Choice::Cpu | Choice::Reference => {
                Stepper::start(&choice, layout.rule, layout.edges, start.cells.grid).await?
            }
        };
        log::info!(
            "{} starts on the {} engine, with the kernel {}",
            layout.rule,
            stepper.engine(),
            stepper.kernel()
        );
        Ok(Self {
            stepper,
            hashlife: None,
            lookout: None,
            hashed_cells: 0.0,
            hashing: Hashing::of(&options.request),
            rivalry: Rivalry::default(),
            out_of_memory_at: None,
            memory: options.request.memory,
            role: options.role,
            layout,
            area,
            generation,
            safe_generations: 0,
            revision: 0,
            cell_updates: 0.0,
            skips_quiet_tiles: true,
            time_on_gpu: Duration::ZERO,
            selector,
            backup,
            ages: Ages::default(),
            clock: options.clock,
        })
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn rule(&self) -> Rule {
        self.layout.rule
    }

    pub(crate) fn edges(&self) -> Edges {
        self.layout.edges
    }

    /// The whole of a bounded grid, or a part of the open plane that holds every cell.
    pub(crate) fn area(&self) -> Region {
        self.tree().and_then(|tree| tree.bounding_box()).unwrap_or(self.area)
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
        if self.is_hashed() { Engine::HashLife } else { self.stepper.engine() }
    }

    /// The device that holds the cells, if one does.
    pub(crate) fn gpu(&self) -> Option<&Gpu> {
        self.stepper.gpu()
    }

    /// Names the code that does the stepping.
    pub(crate) fn kernel(&self) -> String {
        self.hashlife.as_ref().map_or_else(|| self.stepper.kernel(), |hashlife| hashlife.kernel())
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
        let totals = self.stepper.step_counting(wanted);
        if !totals.is_empty() {
            self.count_generations(totals.len() as u64, Cause::Gap);
        }
        self.record_work(totals.len() as Generation, self.clock.since(began));
        self.rivalry.has_arrived |= self.generation == to;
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
        self.rivalry.record_dense(0, self.clock.since(began).as_secs_f64());
        let began = self.clock.now();
        let done = self.stepper.step_slice(wanted, slice).await?;
        let elapsed = self.clock.since(began);
        if done > 0 {
            self.count_generations(done, Cause::Gap);
        }
        self.record_work(done.into(), elapsed);
        self.rivalry.has_arrived |= self.generation == to;
        if self.gpu().is_some() {
            self.time_on_gpu += elapsed;
        }
        if self.time_on_gpu > TUNE_AFTER && self.stepper.tune_step().await? {
            // The plane may grow to a size that needs tuning again.
            self.time_on_gpu = Duration::ZERO;
        }
        Ok(())
    }

    fn count_generations(&mut self, done: u64, cause: Cause) {
        self.generation += Generation::from(done);
        self.safe_generations -= done;
        self.cell_updates += done as f64 * self.layout.size.cells() as f64;
        self.revision += 1;
        self.ages.note(cause);
    }

    /// Waits for the slices that a GPU is still working on.
    pub(crate) async fn finish(&mut self) -> Result<()> {
        self.stepper.finish().await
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
        self.safe_generations = 0;
        self.revision += 1;
        self.ages.note(Cause::Edit);
    }

    pub(crate) async fn snapshot(&mut self) -> Result<Snapshot> {
        self.surviving_loss(Self::read_snapshot).await
    }

    /// The cells within the bounding box, or one empty cell at (0, 0). It takes the least memory.
    pub(crate) async fn cropped_snapshot(&mut self) -> Result<Snapshot> {
        self.surviving_loss(async |universe: &Self| {
            if universe.is_hashed() {
                return universe.read_snapshot().await;
            }
            let patch = match universe.read_count().await?.bounding_box {
                Some(occupied) => {
                    let area = occupied.relative_to(universe.area.corner())?;
                    Patch { grid: universe.stepper.read(area).await?, corner: occupied.corner() }
                }
                None => Patch::empty(universe.rule().planes()),
            };
            Ok(universe.snapshot_of(Cells::Dense(patch)))
        })
        .await
    }

    async fn read_snapshot(&self) -> Result<Snapshot> {
        match self.tree() {
            Some(tree) => Ok(self.snapshot_of(Cells::Tree(tree.clone()))),
            None => Ok(self.read_grid().await?.into()),
        }
    }

    async fn read_grid(&self) -> Result<Snapshot<Patch>> {
        Ok(self
            .snapshot_of(Patch { grid: self.stepper.cells().await?, corner: self.area.corner() }))
    }

    /// The present rule, edges and generation, with these cells.
    pub(crate) fn snapshot_of<C>(&self, cells: C) -> Snapshot<C> {
        let Layout { rule, edges, .. } = self.layout;
        Snapshot { rule, edges, cells, generation: self.generation }
    }

    pub(crate) async fn count(&mut self) -> Result<WideCensus> {
        let began = self.clock.now();
        let count = self.surviving_loss(Self::read_count).await?;
        // A run that counts often is better off on the engine that counts faster.
        self.record_work(0, self.clock.since(began));
        Ok(count)
    }

    async fn read_count(&self) -> Result<WideCensus> {
        if let Some(tree) = self.tree() {
            let heads = (self.rule().family() == Family::Wireworld).then(|| tree.firing());
            return Ok(WideCensus {
                population: tree.population(),
                heads,
                bounding_box: tree.bounding_box(),
            });
        }
        let census = self.stepper.census().await?.widened();
        let on_the_plane = |cells: Region| cells.moved(self.area.x, self.area.y);
        Ok(WideCensus { bounding_box: census.bounding_box.map(on_the_plane), ..census })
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
        self.stepper.set_skipping(false);
        self.backup = Backup::none();
        self.selector.look_for_gpu(self.layout).await;
        while self.selector.is_racing() {
            self.advance(Generation::MAX, Slice::BATCH).await?;
        }
        self.review_engine().await?;
        self.stepper.tune().await
    }
}
