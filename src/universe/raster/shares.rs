//! The world from afar: how full each block of cells is, and how much of it is changing.
//!
//! A cell is *active* if it will be in another state [`LOOK_AHEAD`] generations from now. Looking
//! ahead needs no history, so the answer is the same at any speed, paused, and after a jump. Under
//! an excitable rule, such as Wireworld, the cells in state 1 are the active ones. So they are in
//! any world on which a look ahead would take too long.

use super::{Sampling, cpu, gpu};
use crate::{
    engine::{Advance, CellSource, HashLife, LOOK_AHEAD, Slice, Stepper},
    error::Result,
    gpu::Gpu,
    grid::{Edges, Generation, Point, Region},
    rule::StateKind,
    tree::Tree,
    universe::{Role, Universe},
};

/// The engines count the cells of a block one by one, so a tree samples larger ones.
const LARGEST_BLOCK_OF_A_GRID: u128 = 512;
/// The most cells to look ahead on under a rule that has no circuit, if each cell is looked up in a
/// table and if its neighbours are summed.
const MOST_CELLS_OF_A_TABLE: i128 = 1 << 26;
const MOST_CELLS_WITHOUT_A_CIRCUIT: i128 = 1 << 28;
/// The largest tree to look ahead on, and the memory that HashLife may use for it.
const MOST_TREE_BYTES: usize = 16 << 20;
const LOOK_AHEAD_MEMORY: u64 = 128 << 20;

pub(crate) struct Shares {
    /// The top-left cell of the first block.
    pub(crate) corner: Point,
    /// The cells along a block's side: a power of two.
    pub(crate) block: u128,
    /// The number of blocks across and down.
    pub(crate) size: [u32; 2],
    /// Row by row, the shares of each block that are occupied and that are active. They are in
    /// 255ths, rounded up so that a lone cell counts.
    pub(crate) samples: Vec<[u8; 2]>,
}

impl Shares {
    /// The cells that the blocks cover.
    pub(crate) fn area(&self) -> Region {
        let [width, height] = self.size.map(|blocks| i128::from(blocks) * self.block as i128);
        Region { x: self.corner.x, y: self.corner.y, width, height }
    }
}

impl Universe {
    /// Samples the `visible` cells, for a view in which a pixel is `cells_a_pixel` wide, which is at
    /// least 1. A pixel is then from three quarters of a block to one and a half blocks wide.
    pub(crate) async fn shares(&mut self, visible: Region, cells_a_pixel: f64) -> Result<Shares> {
        let block = ((cells_a_pixel / 1.5) as u128 + 1).next_power_of_two();
        if self.is_hashed() || block > LARGEST_BLOCK_OF_A_GRID {
            let tree = self.backing.to_tree().await?;
            return Ok(self.shares_of_tree(&tree, visible, block));
        }
        self.look_ahead_engine = None;
        let Some(sampling) = self.sampling(visible, cells_a_pixel, block as u32) else {
            let samples = vec![[0, 0]];
            return Ok(Shares { corner: visible.corner(), block, size: [1, 1], samples });
        };
        let has_looked = self.look_ahead(sampling.cells()).await?;
        let mut samples = match self.backing.dense() {
            Some(dense) => sample(&dense.stepper, has_looked, sampling).await?,
            None => Vec::new(),
        };
        if has_looked && self.edges().is_twisted() {
            self.quieten_seams(&mut samples, sampling);
        }
        let corner = sampling.cells().moved(self.area().x, self.area().y).corner();
        Ok(Shares { corner, block, size: sampling.size, samples })
    }

    /// Returns whether the stepper now knows the future of `cells`, which are counted from the
    /// grid's corner.
    async fn look_ahead(&mut self, cells: Region) -> Result<bool> {
        let (rule, grid) = (self.rule(), Region::new(Point::default(), self.layout().size));
        let needed = cells.with_margin(rule.range().into(), rule.range().into());
        let crosses_seam = self.edges().gluing().joins.contains(&true) && !grid.contains(needed);
        let area = match needed.intersection(grid) {
            Some(area) if !crosses_seam && self.gpu().is_none() => area,
            _ => grid,
        };
        let most_cells = match rule.describe() {
            facts if facts.is_excitable => 0,
            facts if facts.has_circuit => i128::MAX,
            facts if facts.state_kind == StateKind::Own => MOST_CELLS_OF_A_TABLE,
            _ => MOST_CELLS_WITHOUT_A_CIRCUIT,
        };
        if area.width * area.height > most_cells || self.role == Role::Window && self.must_wait() {
            return Ok(false);
        }
        self.selector.wait_until_ready().await?;
        let Some(dense) = self.backing.dense_mut() else { return Ok(false) };
        dense.align(self.generation);
        match dense.stepper.look_ahead(area.relative_to(Point::default())?).await {
            Err(why) if self.gpu().is_some_and(Gpu::has_failed) => Err(why),
            outcome => Ok(outcome.inspect_err(|why| log::debug!("no look ahead: {why}")).is_ok()),
        }
    }

    /// A look ahead takes twisted seams for walls, so the activity that it finds by them is false.
    fn quieten_seams(&self, samples: &mut [[u8; 2]], sampling: Sampling) {
        let reach = i128::from(LOOK_AHEAD * self.rule().range());
        let (block, grid) = (i128::from(sampling.block), self.layout().size);
        let is_by_seam = |index: i128, side: u32| {
            // Each lap is a whole number of blocks long, so the last may reach beyond the grid.
            let first = index.rem_euclid(side.div_ceil(sampling.block).into()) * block;
            first < reach || first + block + reach > i128::from(side)
        };
        let wanted = sampling.wanted();
        let columns: Vec<_> =
            (wanted.x..wanted.right()).map(|x| is_by_seam(x, grid.width())).collect();
        for (y, row) in (wanted.y..).zip(samples.chunks_mut(columns.len())) {
            let is_whole_row = is_by_seam(y, grid.height());
            for (sample, &is_column) in row.iter_mut().zip(&columns) {
                sample[1] *= u8::from(!is_whole_row && !is_column);
            }
        }
    }

    fn shares_of_tree(&mut self, tree: &Tree, visible: Region, block: u128) -> Shares {
        let present = tree.densities(visible, block.ilog2());
        let mut shares =
            Shares { corner: present.corner, block, size: present.size, samples: present.shares };
        if let Some(active) = self.active_cells(tree, shares.area()) {
            let active = active.densities(visible, block.ilog2()).shares;
            for (sample, [share, _]) in shares.samples.iter_mut().zip(active) {
                sample[1] = share;
            }
        }
        shares
    }

    /// A tree that holds the active cells of `area`, if they can be found in a moment.
    fn active_cells(&mut self, tree: &Tree, area: Region) -> Option<Tree> {
        let (rule, reach) = (self.rule(), LOOK_AHEAD.into());
        if rule.describe().is_excitable || !HashLife::can_run(rule, Edges::Open) {
            return None;
        }
        let present = tree.within(area.with_margin(reach, reach)).ok()?;
        if present.bytes() > MOST_TREE_BYTES {
            return None;
        }
        let mut look_ahead_engine = match self
            .look_ahead_engine
            .take()
            .filter(|look_ahead_engine| look_ahead_engine.rule() == rule)
        {
            Some(look_ahead_engine) => look_ahead_engine,
            None => {
                let memory =
                    self.memory.map_or(LOOK_AHEAD_MEMORY, |most| most.min(LOOK_AHEAD_MEMORY));
                Box::new(HashLife::new(rule, Tree::default(), Some(memory)).ok()?)
            }
        };
        look_ahead_engine.load(present.clone());
        let mut left = Generation::from(LOOK_AHEAD);
        while left > 0 {
            let Advance { generations, outcome } = look_ahead_engine.advance(
                self.generation % 2 + Generation::from(LOOK_AHEAD) - left,
                left,
                Slice::BATCH,
            );
            outcome.ok()?;
            left -= generations;
        }
        Some(present.differences(self.look_ahead_engine.insert(look_ahead_engine).tree()))
    }
}

/// The shares of a grid's blocks. `has_looked` says whether the stepper knows their future.
async fn sample(stepper: &Stepper, has_looked: bool, sampling: Sampling) -> Result<Vec<[u8; 2]>> {
    let planes = stepper.layout().rule.planes();
    match (stepper.source(), has_looked.then(|| stepper.future()).flatten()) {
        (CellSource::Memory(cells), Some(CellSource::Memory(future))) => {
            Ok(cpu::shares(&cells, Some(&future), sampling))
        }
        (CellSource::Memory(cells), _) => Ok(cpu::shares(&cells, None, sampling)),
        (CellSource::Texture(gpu, cells), Some(CellSource::Texture(_, future))) => {
            gpu::shares(gpu, cells, planes, Some(future), sampling).await
        }
        (CellSource::Texture(gpu, cells), _) => {
            gpu::shares(gpu, cells, planes, None, sampling).await
        }
    }
}
