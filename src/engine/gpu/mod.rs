//! Steps a grid with compute shaders, between two textures that swap roles.
//!
//! The textures are `Rgba32Uint`. A texel holds 32 columns by 4 rows of one plane: bit `j` of
//! component `i` of texel (`word * planes + plane`, `row`) is cell (`32 * word + j`, `4 * row + i`).
//! Bits outside the grid are zero.

mod activity;
mod board;
mod census;
mod check;
mod diagram;
mod formula;
mod job;
mod kernel;
pub(crate) mod kernels;
mod passes;
mod pipelines;
mod plan;
mod remembered;
mod rule_data;
mod shape;
mod source;
mod tally;
#[cfg(test)]
mod tests;
mod tournament;
mod tuning;
mod unfold;

use super::{LOOK_AHEAD, Layout};
use crate::{
    error::{Error, Result},
    gpu::{Fence, Gpu},
    grid::{Census, Edges, Grid, Rect, Size},
    rule::Rule,
};
use board::Board;
pub(crate) use kernel::Kernel;
pub(crate) use kernel::kernel_sources;
use passes::KernelSet;
pub(crate) use source::with_circuit;
use tuning::Tuner;
pub(crate) use unfold::GluingUniforms;

pub(crate) struct GpuEngine {
    gpu: Gpu,
    layout: Layout,
    /// The rule of the next generation, which takes turns with the layout's. Only B0 makes them differ.
    next_rule: Rule,
    board: Board,
    /// The copy on which it looks ahead. There is none until a picture asks for that.
    ahead: Option<Board>,
    /// `None` until the first step, and again whenever the choice may have changed.
    kernels: Option<KernelSet>,
    /// A kernel to step with, whatever its speed and its check.
    forced: Option<Kernel>,
    /// Whether to skip quiet tiles. `None` leaves it to the grid's size.
    skipping: Option<bool>,
    tuner: Tuner,
}

impl GpuEngine {
    /// Allocates and uploads, but compiles nothing.
    pub(crate) async fn new(gpu: &Gpu, rule: Rule, edges: Edges, cells: &Grid) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            layout: Layout { rule, edges, size: cells.size() },
            next_rule: rule,
            board: Board::new(gpu, cells).await?,
            ahead: None,
            kernels: None,
            forced: None,
            skipping: None,
            tuner: Tuner::default(),
        })
    }

    /// Refuses a size that is past the adapter's limits, without allocating anything.
    pub(crate) fn check_size(gpu: &Gpu, rule: Rule, size: Size) -> Result<()> {
        Board::check_size(gpu, size, rule.planes() as u32)
    }

    /// Replaces the cells. A grid of another size gets new textures; if that fails, the old remain.
    pub(crate) async fn load(&mut self, cells: &Grid) -> Result<()> {
        if cells.size() == self.layout.size {
            return self.board.write(&self.gpu, 0, 0, cells).await;
        }
        self.ahead = None;
        self.board = Board::new(&self.gpu, cells).await?;
        self.set_layout(Layout { size: cells.size(), ..self.layout });
        Ok(())
    }

    /// Keeps the cells where they are, so the rules must be of the same family.
    pub(crate) fn set_rules_and_edges(&mut self, [rule, next_rule]: [Rule; 2], edges: Edges) {
        self.next_rule = next_rule;
        self.set_layout(Layout { rule, edges, ..self.layout });
    }

    fn set_layout(&mut self, layout: Layout) {
        self.layout = layout;
        self.forced = None;
        self.drop_kernels();
    }

    pub(crate) fn set_skipping(&mut self, skip: bool) {
        self.skipping = Some(skip);
        self.drop_kernels();
    }

    /// Steps with one of [`kernels::all`], unchecked, so that it can be judged. Not for users' worlds.
    pub(crate) fn force_kernel(&mut self, kernel: Kernel) {
        self.forced = Some(kernel);
        self.drop_kernels();
    }

    /// The next step chooses its kernels afresh, and does not go on with what the old ones began.
    fn drop_kernels(&mut self) {
        self.kernels = None;
        self.board.progress.forget();
    }

    /// Queues up to `generations`, but only about `most_updates` cell updates, and does not wait for
    /// them. It prepares the kernels first if nobody has.
    ///
    /// Returns the generations that this completes. That is 0 while a pass over a large grid is
    /// spread over several calls, during which [`Self::current`] stays whole.
    pub(crate) async fn submit(&mut self, generations: u64, most_updates: u64) -> Result<u64> {
        let kernels = self.take_kernels().await?;
        let kernels = self.kernels.insert(kernels);
        // A kernel is compiled for one rule, so rules that take turns go a generation at a time.
        let takes_turns = self.next_rule != self.layout.rule;
        let generations = if takes_turns { generations.min(1) } else { generations };
        match self.board.submit(&self.gpu, kernels, generations, most_updates).await {
            Ok(plan) if takes_turns && plan.generations == 1 => {
                self.set_rules_and_edges([self.next_rule, self.layout.rule], self.layout.edges);
                Ok(1)
            }
            Ok(plan) => Ok(plan.generations),
            // Some of the passes may have run, so nobody knows which generation the textures hold.
            Err(why) => Err(self.gpu.fail(why)),
        }
    }

    async fn take_kernels(&mut self) -> Result<KernelSet> {
        match (self.kernels.take(), self.forced) {
            (Some(kernels), _) => Ok(kernels),
            (None, Some(kernel)) => kernels::unchecked(&self.gpu, self.request(), kernel).await,
            (None, None) => kernels::checked(&self.gpu, self.request()).await,
        }
    }

    /// Queues the generations of [`GpuEngine::future`] on a copy, so the run is left as it was.
    pub(super) async fn look_ahead(&mut self) -> Result<()> {
        if self.next_rule != self.layout.rule {
            return Err(Error::World("its rules take turns".into()));
        }
        let kernels = self.take_kernels().await?;
        let kernels = self.kernels.insert(kernels);
        let mut copy = match self.ahead.take() {
            Some(mut copy) => copy.copy_from(&self.gpu, &self.board).await.map(|()| copy)?,
            None => self.board.cropped(&self.gpu, self.layout.size).await?,
        };
        let mut left = u64::from(LOOK_AHEAD);
        while left > 0 {
            left -= copy.submit(&self.gpu, kernels, left, u64::MAX).await?.generations;
        }
        self.ahead = Some(copy);
        Ok(())
    }

    /// The cells that the last look ahead found.
    pub(super) fn future(&self) -> Option<&wgpu::TextureView> {
        self.ahead.as_ref().map(|copy| &copy.current().view)
    }

    fn request(&self) -> kernels::KernelRequest {
        kernels::KernelRequest { layout: self.layout, skipping: self.skipping }
    }

    /// The present generation.
    pub(crate) fn current(&self) -> &wgpu::TextureView {
        &self.board.current().view
    }

    /// In the grid's own coordinates.
    pub(crate) async fn census(&self) -> Result<Census> {
        let pipeline = kernels::checked_census(&self.gpu, self.layout.rule).await?;
        self.board.census(&self.gpu, &pipeline, self.layout.rule).await
    }

    /// The cells of `area`, in the grid's own coordinates. What lies outside the grid is empty.
    pub(crate) async fn read(&self, area: Rect) -> Result<Grid> {
        Ok(match self.board.texels_around(area) {
            Some(texels) if texels == area => self.board.read(&self.gpu, area).await?,
            Some(texels) => {
                self.board.read(&self.gpu, texels).await?.region(area.moved(-texels.x, -texels.y))
            }
            None => Grid::empty(area.size(), self.layout.rule.planes()),
        })
    }

    /// Replaces the cells from (x, y) on. What falls outside the grid is left out.
    pub(crate) async fn write(&mut self, x: i64, y: i64, cells: &Grid) -> Result<()> {
        let Some(area) = self.board.texels_around(cells.size().at(x, y)) else { return Ok(()) };
        let mut texels = match cells.size().at(x, y).contains(area) {
            true => Grid::empty(area.size(), cells.planes()),
            false => self.board.read(&self.gpu, area).await?,
        };
        texels.paste(cells, x - area.x, y - area.y);
        self.board.write(&self.gpu, area.x as u32, area.y as u32, &texels).await
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn rule(&self) -> Rule {
        self.layout.rule
    }

    pub(super) fn rules(&self) -> [Rule; 2] {
        [self.layout.rule, self.next_rule]
    }

    pub(crate) fn edges(&self) -> Edges {
        self.layout.edges
    }

    pub(crate) fn size(&self) -> Size {
        self.layout.size
    }

    /// The end of the work that [`GpuEngine::submit`] has queued, if there is any.
    pub(crate) fn fence(&self) -> Option<Fence> {
        self.board.last_submission.clone().map(|last| self.gpu.fence(Some(last)))
    }

    /// Names the kernel that steps, or that is expected to.
    pub(crate) fn kernel(&self) -> String {
        let in_use = self.kernels.as_ref().map(|kernels| kernels.planner.main_kernel());
        let kernel =
            in_use.or(self.forced).or_else(|| kernels::expected(&self.gpu, self.request()));
        kernel.map_or("none".into(), |kernel| kernel.name(self.layout.size))
    }
}
