//! Steps a grid whose seams mirror, turn or shift, with kernels that know nothing of such seams.
//!
//! In each round the grid is unfolded into a larger one, which has a margin of the cells that lie
//! beyond the seams. That is stepped until the errors from its walls have crossed the margin, and
//! its middle is copied back.

use super::{Backend, Stepper};
use crate::{
    engine::{Choice, Slice, WHOLE_PASS, gpu::GpuEngine},
    error::{Error, Result},
    grid::{Edges, Gluing, Grid, Grids, Lattice, Size},
    rule::{Description, Rule},
};

/// A margin of this share of the shorter side adds an eighth to the cells of a square.
const SIDES_A_MARGIN: u32 = 32;
/// A deeper margin would save little more copying.
const DEEPEST_MARGIN: u32 = 256;
/// A GPU copies whole texels, which are this many cells wide and tall.
const TEXEL: [u32; 2] = [32, 4];

/// The larger grid for one world.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    pub(super) size: Size,
    /// Where the world's own cells start in it.
    corner: [i32; 2],
    /// The generations that a round can have.
    generations: u64,
}

impl Margins {
    pub(super) fn of(rule: Rule, edges: Edges, size: Size) -> Result<Self> {
        edges.on(size)?;
        let (width, height) = (size.width(), size.height());
        let (shorter, room) = (width.min(height), (Size::MAX_SIDE - width.max(height)) / 2);
        let pass = WHOLE_PASS as u32;
        let depth = (shorter / SIDES_A_MARGIN / pass * pass).clamp(pass, DEEPEST_MARGIN);
        let depth = depth.min(shorter).min(room / TEXEL[0] * TEXEL[0]);
        // A mirrored or turned margin goes its own way under a rule that can tell, so it must be
        // filled anew for each generation.
        let Gluing { mirrors, .. } = edges.gluing();
        // So must one of triangles, which any seam may turn over.
        let Description { is_isotropic, lattice, .. } = rule.describe();
        let stays_true = is_isotropic || mirrors == [false; 2] && lattice != Lattice::Triangles;
        let generations = if stays_true { (depth / rule.range()).max(1) } else { 1 };

        let [across, down] = TEXEL.map(|side| (generations * rule.range()).next_multiple_of(side));
        let larger = Size::new(width + 2 * across, height + 2 * down).map_err(|_| {
            let [width, height] = [across, down].map(|margin| Size::MAX_SIDE - 2 * margin);
            Error::World(format!(
                "with {edges} edges a grid is at most {width}x{height}, not {size}"
            ))
        })?;
        Ok(Self {
            size: larger,
            corner: [across as i32, down as i32],
            generations: generations.into(),
        })
    }
}

pub(super) struct Unfolded {
    pub(super) stepper: Stepper,
    margins: Margins,
    /// A round that an earlier slice left unfinished.
    pub(super) round: Option<Round>,
}

#[derive(Clone, Copy)]
pub(super) struct Round {
    generations: u64,
    done: u64,
}

impl Stepper {
    /// Whether the generations are stepped on an unfolded copy. The reference needs none.
    pub(super) fn unfolds(&self) -> bool {
        self.edges.is_twisted() && !matches!(self.backend, Backend::Reference(_))
    }

    /// Takes out the larger grid, or makes it.
    pub(super) async fn take_unfolded(&mut self) -> Result<Box<Unfolded>> {
        if let Some(unfolded) = self.unfolded.take() {
            return Ok(unfolded);
        }
        let margins = Margins::of(self.rule, self.edges, self.size)?;
        let (size, planes) = (margins.size, self.rule.planes());
        let choice = match self.gpu() {
            Some(gpu) => {
                GpuEngine::check_unfolding(gpu, self.edges).await?;
                Choice::Gpu(gpu.clone())
            }
            None => {
                // Copying touches every page of both its grids, and of this one.
                Grids { size, planes, count: 3 }.check_room()?;
                Choice::Cpu
            }
        };
        let mut stepper =
            Self::start(&choice, self.rule, Edges::Dead, Grid::empty(size, planes)).await?;
        // Each round is an edit, after which a GPU would survey its tiles for nothing.
        stepper.set_skipping(self.skips && self.gpu().is_none());
        Ok(Box::new(Unfolded { stepper, margins, round: None }))
    }

    /// As [`Stepper::step_slice`].
    pub(super) async fn step_unfolded(&mut self, generations: u64, slice: Slice) -> Result<u64> {
        let mut unfolded = self.take_unfolded().await?;
        let began = self.clock.now();
        let (done, updates) =
            self.queue_rounds(&mut unfolded, generations, self.budget.updates()).await?;
        if let Backend::Gpu(engine) = &unfolded.stepper.backend {
            engine.confirm().await?;
        }
        self.budget.record(updates, self.clock.since(began), slice);
        self.unfolded = Some(unfolded);
        Ok(done)
    }

    /// Returns the generations of the rounds that it finished, and the cell updates that it spent.
    pub(super) async fn queue_rounds(
        &mut self,
        unfolded: &mut Unfolded,
        generations: u64,
        most_updates: f64,
    ) -> Result<(u64, f64)> {
        let (mut done, mut updates) = (0, 0.0);
        while done < generations && updates < most_updates {
            let wanted = generations - done;
            let mut round = match unfolded.round.take() {
                Some(round) if round.generations <= wanted => round,
                _ => {
                    self.unfold_into(unfolded).await?;
                    Round { generations: wanted.min(unfolded.margins.generations), done: 0 }
                }
            };
            while round.done < round.generations && updates < most_updates {
                let part =
                    unfolded.stepper.queue(round.generations - round.done, most_updates).await?;
                (round.done, updates) = (round.done + part.generations, updates + part.updates);
            }
            if round.done < round.generations {
                unfolded.round = Some(round);
            } else {
                self.fold_from(unfolded).await?;
                done += round.generations;
            }
        }
        Ok((done, updates))
    }

    async fn unfold_into(&self, unfolded: &mut Unfolded) -> Result<()> {
        let Margins { size, corner: [x, y], .. } = unfolded.margins;
        let gluing = self.edges.gluing();
        match (&self.backend, &mut unfolded.stepper.backend) {
            (Backend::Gpu(own), Backend::Gpu(larger)) => {
                larger.copy_unfolded(own, gluing, [-x, -y]).await
            }
            (Backend::Cpu(own), Backend::Cpu(larger)) => {
                let area = size.at((-x).into(), (-y).into());
                own.grid().unfold(gluing, area, |at, piece| larger.write(at.x, at.y, piece))
            }
            _ => Err(on_different_engines()),
        }
    }

    async fn fold_from(&mut self, unfolded: &Unfolded) -> Result<()> {
        let [x, y] = unfolded.margins.corner;
        match (&mut self.backend, &unfolded.stepper.backend) {
            (Backend::Gpu(own), Backend::Gpu(larger)) => {
                own.copy_unfolded(larger, Edges::Dead.gluing(), [x, y]).await
            }
            (Backend::Cpu(own), Backend::Cpu(larger)) => {
                own.write((-x).into(), (-y).into(), larger.grid());
                Ok(())
            }
            _ => Err(on_different_engines()),
        }
    }

    /// The stepper whose kernels do the work, with the present cells.
    pub(super) async fn worker(&mut self) -> Result<&mut Self> {
        if !self.unfolds() {
            return Ok(self);
        }
        let is_new = self.unfolded.is_none();
        let mut unfolded = self.take_unfolded().await?;
        if is_new {
            self.unfold_into(&mut unfolded).await?;
        }
        Ok(&mut self.unfolded.insert(unfolded).stepper)
    }
}

fn on_different_engines() -> Error {
    Error::World("a grid and its unfolded copy must be on the same engine".into())
}
