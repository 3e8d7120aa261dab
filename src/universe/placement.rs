//! Putting cells on the engine that the selector wants, and moving them when it changes its mind.

use std::borrow::Cow;

use super::{
    Cause, Snapshot, Universe,
    backing::{Backing, Dense},
};
use crate::{
    engine::{Choice, Engine, Layout, Stepper, gpu::GpuEngine},
    error::Result,
    gpu::Gpu,
    grid::{Edges, Point},
    rule::Rule,
    tree::Patch,
};

impl Universe {
    /// Goes to another state, of any rule and size. If that fails, the old one remains.
    pub(crate) async fn restore(&mut self, snapshot: Snapshot) -> Result<()> {
        self.load(snapshot).await?;
        self.cell_updates = 0.0;
        self.restart_policy();
        self.ages.note(Cause::Gap);
        Ok(())
    }

    /// Like [`Universe::restore`], but it counts as an edit, which ages survive.
    pub(crate) async fn load(&mut self, snapshot: Snapshot) -> Result<()> {
        if self.hashing.takes(&snapshot) {
            return self.place_hashed(&snapshot).await;
        }
        self.load_dense(snapshot.into_dense()?).await
    }

    pub(super) async fn load_dense(&mut self, snapshot: Snapshot<Patch>) -> Result<()> {
        let choice = self.selector.choice_for(snapshot.layout()).await;
        self.place(choice, snapshot).await
    }

    /// Moves the cells to another engine, if that has become the better one.
    pub(crate) async fn review_engine(&mut self) -> Result<()> {
        let choice = self.selector.choice_for(self.layout()).await;
        if self.is_hashed() || choice.engine() == self.engine() {
            return Ok(());
        }
        match self.read_grid().await {
            Ok(snapshot) => self.place(choice, snapshot).await,
            // With no memory for a move, the CPU can go on as it is.
            Err(why) if self.engine() == Engine::Cpu => {
                log::info!("{why}; the world stays on the CPU");
                self.selector.decline(self.layout());
                Ok(())
            }
            Err(why) => Err(why),
        }
    }

    /// Fails if the engine that the user named cannot hold a world of this layout.
    pub(crate) fn check_room(&self, layout: Layout) -> Result<()> {
        let size = Stepper::for_kernels(layout)?.size;
        match self.gpu() {
            Some(gpu) if !self.selector.is_auto() => GpuEngine::check_size(gpu, layout.rule, size),
            _ => Ok(()),
        }
    }

    /// Gives `snapshot` to an engine. If that fails, the old cells remain where they were.
    pub(super) async fn place(&mut self, choice: Choice, snapshot: Snapshot<Patch>) -> Result<()> {
        let (layout, generation) = (snapshot.layout(), snapshot.generation);
        match &choice {
            Choice::Cpu | Choice::Reference => self.place_in_memory(&choice, snapshot).await?,
            Choice::Gpu(gpu) => match self.place_on_gpu(gpu, &snapshot).await {
                Ok(()) => self.backup.keep_uploaded(snapshot),
                Err(why) if self.selector.is_auto() => {
                    log::warn!("{why}; the CPU steps instead");
                    if gpu.has_failed() {
                        self.selector.stay_on_cpu();
                    } else {
                        self.selector.decline(layout);
                    }
                    self.place_in_memory(&Choice::Cpu, snapshot).await?;
                }
                Err(why) => return Err(why),
            },
        }
        self.generation = generation;
        self.cells_changed();
        Ok(())
    }

    async fn place_in_memory(&mut self, choice: &Choice, snapshot: Snapshot<Patch>) -> Result<()> {
        let Snapshot { rule, edges, cells: Patch { grid, corner }, .. } = snapshot;
        if let Some(dense) = self.reloadable(choice.engine(), rule, edges) {
            dense.stepper.load(Cow::Owned(grid)).await?;
            dense.corner = corner;
        } else {
            self.replace_stepper(Stepper::start(choice, rule, edges, grid).await?, corner);
        }
        self.backup.discard();
        Ok(())
    }

    async fn place_on_gpu(&mut self, gpu: &Gpu, snapshot: &Snapshot<Patch>) -> Result<()> {
        let &Snapshot { rule, edges, cells: Patch { ref grid, corner }, .. } = snapshot;
        if let Some(dense) = self.reloadable(Engine::Gpu, rule, edges) {
            dense.stepper.load(Cow::Borrowed(grid)).await?;
            dense.corner = corner;
        } else {
            self.replace_stepper(Stepper::on_gpu(gpu, rule, edges, grid).await?, corner);
        }
        Ok(())
    }

    /// The present grid, if its stepper can take such cells and so keep what it has learned.
    fn reloadable(&mut self, engine: Engine, rule: Rule, edges: Edges) -> Option<&mut Dense> {
        let suits = (engine, rule, edges) == (self.engine(), self.rule(), self.edges());
        self.backing.dense_mut().filter(|_| suits)
    }

    fn replace_stepper(&mut self, mut stepper: Stepper, corner: Point) {
        if !self.skips_quiet_tiles {
            stepper.set_skipping(false);
        }
        if stepper.engine() != self.engine() {
            log::info!(
                "the {} engine takes over, with the kernel {}",
                stepper.engine(),
                stepper.kernel()
            );
            self.ages.forget();
        }
        self.backing = Backing::Dense(Dense::new(stepper, corner));
    }
}
