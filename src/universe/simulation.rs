//! The library's front door: a universe behind calls that wait until their work is done.

use std::{cell::RefCell, sync::atomic::AtomicBool};

use super::{Options, Setup, Snapshot, Universe, options::EngineOptions};
use crate::{
    engine::{Engine, EngineRequest, Slice},
    error::{Error, Result},
    gpu::Gpu,
    grid::{Census, Edges, Generation, Region, Size, Totals, WideCensus},
    pattern::{Notes, Pattern},
    platform::{Stop, turns::block_on},
    rule::Rule,
    tree::Patch,
};

/// A world that can be stepped and counted.
pub struct Simulation {
    /// Even reading can change the universe: if its device is lost, it moves to the CPU.
    pub(crate) universe: RefCell<Universe>,
    notes: Notes,
    seed: Option<u64>,
    warnings: Vec<String>,
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let area = self.area();
        write!(f, "Simulation({}, {area:?}, generation {})", self.rule(), self.generation())
    }
}

impl Simulation {
    /// Builds the world and starts the engine.
    ///
    /// # Errors
    /// If the setup makes no world, or the engine cannot start or hold it.
    pub fn new(setup: &Setup, engine: Engine) -> Result<Self> {
        Self::with_options(setup, &EngineOptions { engine, ..EngineOptions::default() })
    }

    /// As [`Simulation::new`], with a budget in bytes for HashLife. Without one, it may use a quarter
    /// of the free memory. A budget under 1 MiB counts as that much.
    ///
    /// # Errors
    /// As for [`Simulation::new`].
    pub fn with_memory(setup: &Setup, engine: Engine, bytes: u64) -> Result<Self> {
        Self::with_options(setup, &EngineOptions { engine, adapter: None, memory: Some(bytes) })
    }

    /// As [`Simulation::new`], with all that the command line can say about the engine.
    ///
    /// # Errors
    /// As for [`Simulation::new`], or if there is no such adapter.
    pub fn with_options(setup: &Setup, options: &EngineOptions) -> Result<Self> {
        let (start, warnings) = setup.snapshot()?;
        Ok(Self {
            notes: setup.notes(),
            seed: setup.seed,
            warnings,
            ..Self::on(start, options.request())?
        })
    }

    #[cfg(test)]
    pub(crate) fn from_snapshot(world: impl Into<Snapshot>, engine: Engine) -> Result<Self> {
        Self::on(world, EngineRequest::new(engine, None))
    }

    pub(crate) fn on(start: impl Into<Snapshot>, request: EngineRequest) -> Result<Self> {
        let options = Options { request, ..Options::default() };
        let universe = block_on(Universe::new(start.into(), options))?;
        Ok(Self {
            universe: universe.into(),
            notes: Notes::default(),
            seed: None,
            warnings: Vec::new(),
        })
    }

    /// Goes to another state.
    pub(crate) fn restore(&mut self, state: impl Into<Snapshot>) -> Result<()> {
        block_on(self.universe().restore(state.into()))
    }

    pub(crate) fn universe(&mut self) -> &mut Universe {
        self.universe.get_mut()
    }

    pub(crate) fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Advances by this many generations, and returns when that is done.
    ///
    /// # Errors
    /// [`Error::PlaneFull`] if an open plane reaches a grid's size limit where HashLife cannot take over,
    /// [`Error::Memory`] if it outgrows the memory, or if the GPU fails under [`Engine::Gpu`]. The
    /// simulation then stands at the last generation that is known to be right.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        self.wide_step(generations.into())
    }

    /// As [`Simulation::step`], by up to 2^128 - 1 generations in all.
    ///
    /// # Errors
    /// As for [`Simulation::step`], or if the pattern reaches the end of the plane, 2^120 cells out.
    pub fn wide_step(&mut self, generations: u128) -> Result<()> {
        self.step_or_stop(generations, &AtomicBool::new(false))
    }

    pub(crate) fn step_or_stop(&mut self, generations: Generation, stop: &dyn Stop) -> Result<()> {
        let end = self.generation_after(generations)?;
        block_on(self.universe().run_to(end, stop))
    }

    pub(crate) fn generation_after(&self, generations: Generation) -> Result<Generation> {
        self.universe.borrow().generation_after(generations)
    }

    /// Advances by this many generations, unless `go_on` ends that early. It is told the
    /// generation several times a second. Returns whether all the generations were done.
    ///
    /// # Errors
    /// As for [`Simulation::wide_step`].
    pub fn step_while(
        &mut self,
        generations: u128,
        mut go_on: impl FnMut(u128) -> bool,
    ) -> Result<bool> {
        let end = self.generation_after(generations)?;
        while self.generation() < end {
            if !go_on(self.generation()) {
                return Ok(false);
            }
            block_on(self.universe().advance(end, Slice::BATCH))?;
        }
        Ok(true)
    }

    /// As [`Universe::advance_counting`].
    pub(crate) fn step_counting(&mut self, to: Generation) -> Result<Vec<Totals>> {
        block_on(self.universe().advance_counting(to))
    }

    /// Lays a pattern on the world, where the pattern lies. Its cells are carried over to the
    /// world's rule, and its empty cells let the world's through.
    ///
    /// # Errors
    /// If it reaches beyond the grid, or the GPU fails.
    pub fn place(&mut self, pattern: &Pattern) -> Result<()> {
        let Some(cells) = pattern.bounding_box() else { return Ok(()) };
        if !self.edges().extent(self.area()).contains(cells) {
            let Region { x, y, width, height } = cells;
            let grid = self.edges().describe(self.universe().layout().size);
            return Err(Error::World(format!(
                "at {x},{y} a pattern of {width}x{height} reaches beyond the {grid}, whose middle is 0,0"
            )));
        }
        let cells = pattern.cells.clone().adopted(self.rule(), pattern.rule)?;
        block_on(self.universe().stamp(&cells))
    }

    /// Counts the cells.
    ///
    /// # Errors
    /// If the GPU fails, or a number is too large for a [`Census`].
    pub fn census(&self) -> Result<Census> {
        self.wide_census()?.narrowed()
    }

    /// Counts the cells of a pattern of any size.
    ///
    /// # Errors
    /// If the GPU fails.
    pub fn wide_census(&self) -> Result<WideCensus> {
        block_on(self.universe.borrow_mut().count())
    }

    /// The present cells, with the rule, grid and generation needed to continue from them.
    ///
    /// # Errors
    /// If the GPU fails, or a copy of the cells does not fit in memory.
    pub fn pattern(&self) -> Result<Pattern> {
        let Snapshot { rule, edges, cells, generation } = self.cropped_snapshot()?;
        let grid = edges.named_grid(self.universe.borrow().layout().size);
        Ok(Pattern { grid, generation, notes: self.notes.clone(), ..Pattern::of(cells, rule) })
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        block_on(self.universe.borrow_mut().snapshot())
    }

    /// As [`Universe::cropped_snapshot`].
    pub(crate) fn cropped_snapshot(&self) -> Result<Snapshot> {
        block_on(self.universe.borrow_mut().cropped_snapshot())
    }

    /// As [`Universe::read`].
    pub(crate) fn read(&self, region: Region) -> Result<crate::grid::Grid> {
        block_on(self.universe.borrow_mut().read_surviving_loss(region))
    }

    /// As [`Universe::area`].
    pub(crate) fn area(&self) -> Region {
        self.universe.borrow().area()
    }

    /// Fails if no grid can hold the cells.
    pub(crate) fn dense_snapshot(&self) -> Result<Snapshot<Patch>> {
        self.snapshot()?.into_dense()
    }

    /// The present generation. A pattern that was saved part-way goes on counting from there.
    pub fn generation(&self) -> u128 {
        self.universe.borrow().generation()
    }

    /// Another name for [`Simulation::generation`].
    pub fn wide_generation(&self) -> u128 {
        self.generation()
    }

    /// The seed of the soup that the world began as, if it did.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.universe.borrow().rule()
    }

    /// What lies beyond the grid.
    pub fn edges(&self) -> Edges {
        self.universe.borrow().edges()
    }

    /// The size of the grid, or `None` if it is endless either way.
    pub fn size(&self) -> Option<Size> {
        let [width, height] = self.sides();
        Some(Size::clamped(width?, height?))
    }

    /// The width and height of the grid, with `None` for an endless side.
    pub fn sides(&self) -> [Option<u32>; 2] {
        let layout = self.universe.borrow().layout();
        layout.edges.sides(layout.size)
    }

    /// The engine at work, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.universe.borrow().engine()
    }

    /// The name and backend of the GPU adapter at work, if one is.
    pub fn adapter(&self) -> Option<String> {
        self.universe.borrow().gpu().map(Gpu::description)
    }

    /// What had to be assumed to make this world, in words for the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
