//! How long ago each cell in view was born or died. Ages are for the eye alone.
//!
//! They are kept beside the cells, in main memory or on the GPU, and follow only generations that
//! are stepped one at a time. Ages stop at [`MAX_AGE`], so they are exact again that many
//! generations after any number went by unseen.

mod cpu;
pub(super) mod gpu;

use super::Universe;
use crate::{
    engine::{CellSource, Slice},
    error::{Error, Result},
    grid::{Generation, MAX_AGE, Region},
};
pub(super) use cpu::CpuAges;
pub(super) use gpu::GpuAges;

/// A grid with a longer side than this has ages only around the view.
const WHOLE_SIDE: i128 = 2048;
/// The part around the view moves in steps of this many cells.
const BLOCK: i128 = 256;

/// Why the cells differ from the last time. The numbers are those of `shaders/age.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Generation = 0,
    Edit = 1,
    /// A new world, in which every cell is newborn.
    Start = 2,
    /// Generations went by unseen, so every cell is taken to be old.
    Gap = 3,
}

pub(super) struct Ages {
    /// The cells in view, unless they are too small to show an age.
    watched: Option<Region>,
    /// What the store has not yet been told.
    pending: Option<Cause>,
    generations_until_exact: u8,
    pub(super) store: Option<Store>,
}

pub(super) enum Store {
    Cpu(CpuAges),
    Gpu(GpuAges),
}

impl Store {
    /// The part of the plane that has ages.
    fn area(&self) -> Region {
        match self {
            Self::Cpu(ages) => ages.area,
            Self::Gpu(ages) => ages.area,
        }
    }
}

impl Default for Ages {
    fn default() -> Self {
        Self { watched: None, pending: Some(Cause::Start), generations_until_exact: 0, store: None }
    }
}

impl Ages {
    pub(super) fn note(&mut self, cause: Cause) {
        self.generations_until_exact = match cause {
            Cause::Start => 0,
            Cause::Gap => MAX_AGE,
            Cause::Edit => self.generations_until_exact,
            Cause::Generation => self.generations_until_exact.saturating_sub(1),
        };
        // A pending start or gap takes in the edits that follow it.
        if cause != Cause::Edit || self.pending.is_none() {
            self.pending = Some(cause);
        }
    }

    /// Ages do not follow the cells from main memory to a GPU, or back.
    pub(super) fn forget(&mut self) {
        if self.store.take().is_some() {
            self.note(Cause::Gap);
        }
    }
}

impl Universe {
    /// Says which cells need ages from now on.
    pub(crate) fn watch_ages(&mut self, visible: Option<Region>) {
        self.ages.watched = visible;
    }

    /// Makes every cell newborn, as at the start of a world.
    pub(crate) fn restart_ages(&mut self) {
        self.ages.note(Cause::Start);
    }

    /// Makes every cell old, as after generations that went by unseen.
    pub(crate) fn forget_ages(&mut self) {
        self.ages.note(Cause::Gap);
    }

    pub(crate) fn keeps_ages(&self) -> bool {
        self.aged_area().is_some()
    }

    pub(crate) fn has_exact_ages(&self) -> bool {
        self.ages.generations_until_exact == 0
    }

    /// Steps to generation `to` one generation at a time, and ages the cells with each.
    pub(crate) async fn advance_with_ages(&mut self, to: Generation) -> Result<()> {
        self.selector.wait_until_ready().await?;
        while self.generation < to {
            if self.is_hashed() {
                self.advance(to, Slice::INTERACTIVE).await?;
                continue;
            }
            match self.room_to_step(to).await {
                Err(full @ Error::PlaneFull { .. }) => {
                    self.recover(full).await?;
                    continue;
                }
                room => room?,
            };
            self.update_ages().await?;
            if let Some(dense) = self.backing.dense_mut() {
                dense.stepper.queue_generation().await?;
            }
            let cause = if self.keeps_ages() { Cause::Generation } else { Cause::Gap };
            self.count_generations(1, cause);
            self.update_ages().await?;
        }
        self.finish().await
    }

    /// The part of the plane to keep ages for. Within the grid, it starts on a texel.
    fn aged_area(&self) -> Option<Region> {
        if !self.rule().has_ages() || self.is_hashed() {
            return None;
        }
        let (visible, grid) = (self.ages.watched?, self.area());
        if grid.width.max(grid.height) <= WHOLE_SIDE {
            return Some(grid);
        }
        let seen = visible.intersection(grid)?;
        let blocks = Region {
            x: grid.x + (seen.x - grid.x) / BLOCK * BLOCK,
            y: grid.y + (seen.y - grid.y) / BLOCK * BLOCK,
            width: (seen.width / BLOCK + 2) * BLOCK,
            height: (seen.height / BLOCK + 2) * BLOCK,
        };
        blocks.intersection(grid)
    }

    /// Brings the store up to date with the cells and the view.
    pub(super) async fn update_ages(&mut self) -> Result<()> {
        let (Some(area), Some(dense)) = (self.aged_area(), self.backing.dense()) else {
            return Ok(());
        };
        let has_moved = self.ages.store.as_ref().map(Store::area) != Some(area);
        let cause = match self.ages.pending.take() {
            Some(cause) => cause,
            None if has_moved => Cause::Edit,
            None => return Ok(()),
        };
        let in_grid = area.relative_to(self.area().corner())?;
        let old = self.ages.store.take();
        self.ages.store = Some(match dense.stepper.source() {
            CellSource::Memory(cells) => {
                let old = if let Some(Store::Cpu(old)) = old { Some(old) } else { None };
                Store::Cpu(CpuAges::updated(old, cells.region(in_grid), area, cause)?)
            }
            CellSource::Texture(gpu, cells) => {
                let old = if let Some(Store::Gpu(old)) = old { Some(old) } else { None };
                let update =
                    gpu::Update { cells, planes: self.rule().planes(), in_grid, area, cause };
                Store::Gpu(gpu.with_error_scope(|| update.submit(gpu, old)).await?)
            }
        });
        Ok(())
    }
}
