//! A bounded grid on one of the engines, behind one interface.

mod alignment;
#[cfg(test)]
mod tests;
mod unfolded;

use std::{borrow::Cow, time::Duration};

use super::{
    Choice, CpuEngine, Engine, Layout, ReferenceEngine, census_of,
    cpu::Part,
    gpu::GpuEngine,
    slice::{LOOK_AHEAD, Slice, WorkBudget},
};
use crate::{
    error::Result,
    gpu::{Fence, Gpu},
    grid::{Census, Edges, Grid, Grids, Point, Rect, Size, Totals},
    platform::{Clock, Instant},
    rule::{Counted, Rule},
    tree::Tree,
};
use alignment::Alignment;
use unfolded::{Margins, Unfolded};

/// Holds one grid under one rule. Positions are the grid's own, from (0, 0). Where the edges are
/// endless, the caller must keep the cells clear of them.
pub(crate) struct Stepper {
    backend: Backend,
    rule: Rule,
    edges: Edges,
    size: Size,
    skips: bool,
    /// The copy that is stepped in this grid's place, once its seams have needed one.
    unfolded: Option<Box<Unfolded>>,
    alignment: Option<Alignment>,
    budget: WorkBudget,
    /// The slice that a GPU may still be working on.
    in_flight: Option<QueuedSlice>,
    clock: Clock,
}

enum Backend {
    Cpu(Box<CpuEngine>),
    Gpu(Box<GpuEngine>),
    Reference(Box<ReferenceEngine>),
}

/// Where the present cells are, for drawing them without a copy.
pub(crate) enum CellSource<'a> {
    Memory(Cow<'a, Grid>),
    Texture(&'a Gpu, &'a wgpu::TextureView),
}

struct QueuedSlice {
    fence: Fence,
    updates: f64,
    slice: Slice,
    queued_at: Instant,
}

impl Stepper {
    pub(crate) async fn start(
        choice: &Choice,
        rule: Rule,
        edges: Edges,
        cells: Grid,
    ) -> Result<Self> {
        let plain = Self::for_kernels(Layout { rule, edges, size: cells.size() })?.edges;
        let stepper: Self = match choice {
            Choice::Cpu => {
                cells.copies(1).check_room()?;
                CpuEngine::new(rule, plain, cells).into()
            }
            Choice::Reference => ReferenceEngine::new(rule, edges, cells)?.into(),
            Choice::Gpu(gpu) => return Self::on_gpu(gpu, rule, edges, &cells).await,
        };
        Ok(Self { edges, ..stepper })
    }

    pub(crate) async fn on_gpu(gpu: &Gpu, rule: Rule, edges: Edges, cells: &Grid) -> Result<Self> {
        let Layout { edges: plain, size, .. } =
            Self::for_kernels(Layout { rule, edges, size: cells.size() })?;
        GpuEngine::check_size(gpu, rule, size)?;
        Ok(Self { edges, ..GpuEngine::new(gpu, rule, plain, cells).await?.into() })
    }

    /// The grid that kernels step for such a world.
    pub(crate) fn for_kernels(Layout { rule, edges, size }: Layout) -> Result<Layout> {
        let size = if edges.is_twisted() { Margins::of(rule, edges, size)?.size } else { size };
        Ok(Layout { rule, edges: plain_edges(edges), size })
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout { rule: self.rule, edges: self.edges, size: self.size }
    }

    fn new(backend: Backend, (rule, edges, size): (Rule, Edges, Size), clock: Clock) -> Self {
        let budget = WorkBudget::default();
        Self {
            backend,
            rule,
            edges,
            size,
            skips: true,
            unfolded: None,
            alignment: None,
            budget,
            in_flight: None,
            clock,
        }
    }

    pub(crate) fn source(&self) -> CellSource<'_> {
        match &self.backend {
            Backend::Cpu(engine) => CellSource::Memory(Cow::Borrowed(engine.grid())),
            Backend::Gpu(engine) => CellSource::Texture(engine.gpu(), engine.current()),
            Backend::Reference(engine) => CellSource::Memory(Cow::Owned(engine.cells())),
        }
    }

    /// Works out [`Stepper::future`] for at least `area`, and leaves the present as it is. Twisted
    /// seams count as walls.
    pub(crate) async fn look_ahead(&mut self, area: Rect) -> Result<()> {
        match &mut self.backend {
            Backend::Cpu(engine) => engine.look_ahead(area),
            Backend::Gpu(engine) => engine.look_ahead().await,
            Backend::Reference(_) => Ok(()),
        }
    }

    /// The cells [`LOOK_AHEAD`] generations from now, if [`Stepper::look_ahead`] was just called.
    pub(crate) fn future(&self) -> Option<CellSource<'_>> {
        Some(match &self.backend {
            Backend::Cpu(engine) => CellSource::Memory(Cow::Borrowed(engine.future()?)),
            Backend::Gpu(engine) => CellSource::Texture(engine.gpu(), engine.future()?),
            Backend::Reference(engine) => {
                let mut copy = engine.clone();
                copy.step(LOOK_AHEAD.into());
                CellSource::Memory(Cow::Owned(copy.cells()))
            }
        })
    }

    /// The device, if this is the GPU engine.
    pub(crate) fn gpu(&self) -> Option<&Gpu> {
        match &self.backend {
            Backend::Gpu(engine) => Some(engine.gpu()),
            Backend::Cpu(_) | Backend::Reference(_) => None,
        }
    }

    /// Which engine is at work, never [`Engine::Auto`].
    pub(crate) fn engine(&self) -> Engine {
        match &self.backend {
            Backend::Cpu(_) => Engine::Cpu,
            Backend::Gpu(_) => Engine::Gpu,
            Backend::Reference(_) => Engine::Reference,
        }
    }

    /// Names the code that does the stepping.
    pub(crate) fn kernel(&self) -> String {
        if let Some(unfolded) = &self.unfolded {
            return unfolded.stepper.kernel();
        }
        match &self.backend {
            Backend::Cpu(engine) => engine.kernel(),
            Backend::Gpu(engine) => engine.kernel(),
            Backend::Reference(_) => "byte a cell".into(),
        }
    }

    /// Replaces the cells with a grid of any size. If that fails, the old cells remain.
    pub(crate) async fn load(&mut self, cells: Cow<'_, Grid>) -> Result<()> {
        let size = cells.size();
        Self::for_kernels(Layout { size, ..self.layout() })?;
        match &mut self.backend {
            Backend::Cpu(engine) => engine.load(cells.into_owned())?,
            Backend::Gpu(engine) => engine.load(&cells).await?,
            Backend::Reference(engine) => engine.load(cells.into_owned())?,
        }
        if std::mem::replace(&mut self.size, size) != size {
            self.unfolded = None;
        }
        self.cells_changed();
        Ok(())
    }

    /// Replaces the cells from (x, y) on. What falls outside the grid is left out.
    pub(crate) async fn write(&mut self, x: i64, y: i64, cells: &Grid) -> Result<()> {
        match &mut self.backend {
            Backend::Cpu(engine) => engine.write(x, y, cells),
            Backend::Gpu(engine) => engine.write(x, y, cells).await?,
            Backend::Reference(engine) => engine.write(x, y, cells),
        }
        self.cells_changed();
        Ok(())
    }

    fn cells_changed(&mut self) {
        self.budget.expect_more_work();
        if let Some(unfolded) = &mut self.unfolded {
            unfolded.round = None;
        }
    }

    /// Keeps the cells where they are, so `rule` must be of the same family.
    pub(crate) fn set_rule_and_edges(&mut self, rule: Rule, edges: Edges) {
        match &mut self.backend {
            Backend::Cpu(engine) => engine.set_rules_and_edges([rule; 2], plain_edges(edges)),
            Backend::Gpu(engine) => engine.set_rules_and_edges([rule; 2], plain_edges(edges)),
            Backend::Reference(engine) => engine.set_rule_and_edges(rule, edges),
        }
        (self.rule, self.edges, self.unfolded, self.alignment) = (rule, edges, None, None);
        self.budget.expect_more_work();
    }

    /// Whether tiles that are empty or unchanged are skipped, as they are at first.
    pub(crate) fn set_skipping(&mut self, skip: bool) {
        (self.skips, self.unfolded) = (skip, None);
        match &mut self.backend {
            Backend::Cpu(engine) => engine.set_skipping(skip),
            Backend::Gpu(engine) => engine.set_skipping(skip),
            Backend::Reference(_) => {}
        }
    }

    /// Does as many of `generations` as fit in `slice`, and returns that number. It is 0 while
    /// one pass is spread over several slices.
    pub(crate) async fn step_slice(&mut self, generations: u64, slice: Slice) -> Result<u64> {
        let slice = self.gpu().map_or(slice, |gpu| slice.allowing_for(gpu.latency));
        if self.unfolds() {
            return self.step_unfolded(generations, slice).await;
        } else if let Some(alignment) = self.live_walls() {
            return self.step_between_live_walls(alignment, generations, slice).await;
        }
        let began = self.clock.now();
        let cells = self.size.cells();
        let fitting = self.budget.generations(cells).min(generations);
        match &mut self.backend {
            Backend::Cpu(engine)
                if !engine.pass_fits(generations, self.budget.updates())
                    || engine.is_within_pass() =>
            {
                let part = engine.step_part(generations, self.budget.updates());
                self.budget.record(part.updates, self.clock.since(began), slice);
                return Ok(part.generations);
            }
            Backend::Cpu(engine) => engine.step(fitting),
            Backend::Reference(engine) => engine.step(fitting),
            Backend::Gpu(engine) => {
                let done = engine.submit(generations, self.budget.updates() as u64).await?;
                let updates = match done {
                    0 => self.budget.updates(),
                    _ => done as f64 * cells as f64,
                };
                let queued = engine.fence().map(|fence| QueuedSlice {
                    fence,
                    updates,
                    slice,
                    queued_at: began,
                });
                // Waiting only for the slice before this one keeps the GPU fed. The last slice is
                // waited for too, as the caller may now be away for long.
                self.finish_slice().await?;
                self.in_flight = queued;
                if done == generations {
                    self.finish_slice().await?;
                }
                return Ok(done);
            }
        }
        self.budget.record(fitting as f64 * cells as f64, self.clock.since(began), slice);
        Ok(fitting)
    }

    /// Does or queues some of `generations`, but only about `most_updates`, and waits for nothing.
    async fn queue(&mut self, generations: u64, most_updates: f64) -> Result<Part> {
        let cells = self.size.cells() as f64;
        let whole = |generations: u64| Part { generations, updates: generations as f64 * cells };
        let fits = whole(generations).updates <= most_updates;
        match &mut self.backend {
            Backend::Cpu(engine) if !fits || engine.is_within_pass() => {
                return Ok(engine.step_part(generations, most_updates));
            }
            Backend::Cpu(engine) => engine.step(generations),
            Backend::Reference(engine) => engine.step(generations),
            Backend::Gpu(engine) => {
                return Ok(match engine.submit(generations, most_updates as u64).await? {
                    0 => Part { generations: 0, updates: most_updates },
                    done => whole(done),
                });
            }
        }
        Ok(whole(generations))
    }

    /// Does up to one pass of `generations`, and returns the totals after each. Only the CPU engine
    /// can count as it steps, and only the cells that it holds itself; the others do nothing.
    pub(crate) fn step_counting(&mut self, generations: u64) -> Vec<Totals> {
        let can_count = !self.edges.is_twisted()
            && self.live_walls().is_none()
            && self.rule.describe().counted == Counted::NotEmpty;
        match &mut self.backend {
            Backend::Cpu(engine) if can_count => engine.step_counting(generations),
            _ => Vec::new(),
        }
    }

    /// Waits for the slice in flight. Its time includes any wait behind the one before, so the
    /// budget errs on the short side.
    async fn finish_slice(&mut self) -> Result<()> {
        let Some(queued) = self.in_flight.take() else { return Ok(()) };
        if let Some(gpu) = self.gpu() {
            gpu.finish_up_to(queued.fence).await?;
        }
        self.budget.record(queued.updates, self.clock.since(queued.queued_at), queued.slice);
        Ok(())
    }

    /// Waits for whatever a GPU still has to do.
    pub(crate) async fn finish(&mut self) -> Result<()> {
        self.finish_slice().await?;
        match self.gpu() {
            Some(gpu) => gpu.finish().await,
            None => Ok(()),
        }
    }

    /// Returns when all the generations are done.
    pub(crate) async fn step(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 {
            generations -= self.step_slice(generations, Slice::BATCH).await?;
        }
        Ok(())
    }

    /// Steps once. A GPU only queues the work, so that several steps share one wait.
    pub(crate) async fn queue_generation(&mut self) -> Result<()> {
        let (false, Backend::Gpu(engine)) =
            (self.unfolds() || self.live_walls().is_some(), &mut self.backend)
        else {
            return self.step(1).await;
        };
        while engine.submit(1, u64::MAX).await? == 0 {}
        Ok(())
    }

    /// Looks for a faster kernel for a moment. Returns whether the search is over.
    pub(crate) async fn tune_step(&mut self) -> Result<bool> {
        if self.takes_turns() {
            return Ok(true);
        }
        self.finish().await?;
        let Backend::Gpu(engine) = &mut self.worker().await?.backend else { return Ok(true) };
        let kernel = engine.kernel();
        let is_over = engine.tune_step().await?;
        // A new kernel does not know yet which tiles it may skip.
        if engine.kernel() != kernel {
            self.budget.expect_more_work();
        }
        Ok(is_over)
    }

    /// Finishes the search for the fastest kernel.
    pub(crate) async fn tune(&mut self) -> Result<()> {
        let Backend::Gpu(engine) = &mut self.worker().await?.backend else { return Ok(()) };
        engine.tune().await
    }

    /// A quick measure of the engine's speed. It leaves the cells at some later generation.
    pub(crate) async fn generations_a_second(&mut self, least_time: Duration) -> Result<f64> {
        let mut generations = 32;
        loop {
            let began = self.clock.now();
            self.step(generations).await?;
            let elapsed = self.clock.since(began);
            // A world that has come to rest takes no time, however far it is stepped.
            if elapsed > least_time || generations > 1 << 40 {
                return Ok(generations as f64 / elapsed.as_secs_f64());
            }
            generations *= 3;
        }
    }

    pub(crate) async fn cells(&self) -> Result<Grid> {
        self.check_room_to_read(self.size)?;
        match &self.backend {
            Backend::Cpu(engine) => Ok(engine.grid().clone()),
            Backend::Gpu(engine) => engine.read(self.size.at(0, 0)).await,
            Backend::Reference(engine) => Ok(engine.cells()),
        }
    }

    /// The cells as a tree, with the grid's top-left cell at `corner`.
    pub(crate) async fn to_tree(&self, corner: Point) -> Result<Tree> {
        match &self.backend {
            Backend::Cpu(engine) => Tree::of_grid(engine.grid(), corner),
            Backend::Gpu(_) | Backend::Reference(_) => Tree::of_grid(&self.cells().await?, corner),
        }
    }

    /// The cells of `area`. What lies outside the grid is empty.
    pub(crate) async fn read(&self, area: Rect) -> Result<Grid> {
        self.check_room_to_read(area.size())?;
        match &self.backend {
            Backend::Cpu(engine) => Ok(engine.grid().region(area)),
            Backend::Gpu(engine) => engine.read(area).await,
            Backend::Reference(engine) => Ok(engine.cells().region(area)),
        }
    }

    fn check_room_to_read(&self, size: Size) -> Result<()> {
        // The other engines make a grid of their own, and cut the result from that.
        let count = if self.engine() == Engine::Cpu { 1 } else { 2 };
        Grids { size, planes: self.rule.planes(), count }.check_room()
    }

    pub(crate) async fn census(&self) -> Result<Census> {
        match &self.backend {
            Backend::Cpu(engine) => Ok(census_of(engine.grid(), self.rule)),
            Backend::Gpu(engine) => engine.census().await,
            Backend::Reference(engine) => Ok(census_of(&engine.cells(), self.rule)),
        }
    }
}

/// The edges that the fast engines are given, which know only walls and a torus's seams. A tube is
/// a torus whose ends no cell touches.
fn plain_edges(edges: Edges) -> Edges {
    match edges {
        Edges::Wrap | Edges::Tube { .. } => Edges::Wrap,
        Edges::Open => Edges::Open,
        Edges::Dead | Edges::Strip { .. } => Edges::Dead,
        // These step an unfolded copy, which has walls.
        Edges::Klein { .. } | Edges::CrossSurface | Edges::Sphere | Edges::Shifted { .. } => {
            Edges::Dead
        }
    }
}

impl From<CpuEngine> for Stepper {
    fn from(engine: CpuEngine) -> Self {
        let world = (engine.rule(), engine.edges(), engine.grid().size());
        Self::new(Backend::Cpu(Box::new(engine)), world, Clock::default())
    }
}

impl From<GpuEngine> for Stepper {
    fn from(engine: GpuEngine) -> Self {
        let (world, clock) =
            ((engine.rule(), engine.edges(), engine.size()), engine.gpu().clock.clone());
        Self::new(Backend::Gpu(Box::new(engine)), world, clock)
    }
}

impl From<ReferenceEngine> for Stepper {
    fn from(engine: ReferenceEngine) -> Self {
        let world = (engine.rule(), engine.edges(), engine.size());
        Self::new(Backend::Reference(Box::new(engine)), world, Clock::default())
    }
}
