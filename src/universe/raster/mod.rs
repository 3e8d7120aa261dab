//! What is in view, as two bytes a sample, whichever engine holds the cells.
//!
//! From near by, a sample is a cell. From afar it is a block of cells, as `shares` describes.
//! Samples have no colours yet. A GPU makes them from the engine's textures.

mod counting;
mod cpu;
pub(super) mod gpu;
mod shares;
#[cfg(test)]
mod tests;

use super::{Universe, ages::Store};
use crate::{
    engine::CellSource,
    error::Result,
    grid::{Border, Edges, Gluing, Point, Region, Size},
};
pub(crate) use shares::Shares;

/// How many pixels of the far side are echoed beyond a seam.
pub(crate) const ECHO_PIXELS: f64 = 40.0;

/// Each cell's state, and its youth: `MAX_AGE` less its age.
pub(crate) struct Raster {
    /// The top-left cell.
    pub(crate) corner: Point,
    /// The number of cells across and down.
    pub(crate) size: [u32; 2],
    pub(crate) samples: Samples,
}

pub(crate) enum Samples {
    /// The samples in main memory, row by row.
    Memory(Vec<[u8; 2]>),
    /// In [`SAMPLE_FORMAT`], on the device that holds the cells.
    Texture(wgpu::TextureView),
}

pub(crate) const SAMPLE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg8Uint;

/// Which blocks of a grid to sample. Blocks are counted from the grid's corner, and those beyond
/// its seams lead back onto it.
#[derive(Clone, Copy)]
struct Sampling {
    gluing: Gluing,
    /// The number of blocks in the whole grid. The last of a row or column may reach beyond it.
    blocks: Size,
    first_block: [i32; 2],
    size: [u32; 2],
    /// The cells along a block's side: a power of two.
    block: u32,
}

impl Sampling {
    /// The blocks to sample.
    fn wanted(self) -> Region {
        let ([x, y], [width, height]) = (self.first_block, self.size);
        Region { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// The cells of those blocks, from the grid's corner.
    fn cells(self) -> Region {
        let (Region { x, y, width, height }, block) = (self.wanted(), i128::from(self.block));
        Region { x: x * block, y: y * block, width: width * block, height: height * block }
    }
}

impl Universe {
    /// Samples each of the `visible` cells, for a view in which a pixel is `cells_a_pixel` wide.
    pub(crate) async fn raster(&mut self, visible: Region, cells_a_pixel: f64) -> Result<Raster> {
        self.update_ages().await?;
        let Some(dense) = self.backing.dense() else {
            let cells = self.read(visible).await?;
            let (gluing, blocks) = (Edges::Open.gluing(), cells.size());
            let size = [blocks.width(), blocks.height()];
            let sampling = Sampling { gluing, blocks, first_block: [0, 0], size, block: 1 };
            let samples = Samples::Memory(cpu::each_cell(&cells, None, sampling));
            return Ok(Raster { corner: visible.corner(), size, samples });
        };
        let Some(sampling) = self.sampling(visible, cells_a_pixel, 1) else {
            let samples = Samples::Memory(vec![[0, 0]]);
            return Ok(Raster { corner: visible.corner(), size: [1, 1], samples });
        };
        let ages_corner =
            |area: Region| [(area.x - self.area().x) as i32, (area.y - self.area().y) as i32];
        let samples = match dense.stepper.source() {
            CellSource::Memory(cells) => {
                let ages = match &self.ages.store {
                    Some(Store::Cpu(ages)) => Some((ages.youth.grid(), ages_corner(ages.area))),
                    _ => None,
                };
                Samples::Memory(cpu::each_cell(&cells, ages, sampling))
            }
            CellSource::Texture(gpu, cells) => {
                let ages = match &self.ages.store {
                    Some(Store::Gpu(ages)) => Some((&ages.current, ages_corner(ages.area))),
                    _ => None,
                };
                let sample = || gpu::each_cell(gpu, cells, self.rule().planes(), ages, sampling);
                Samples::Texture(gpu.with_error_scope(sample).await?)
            }
        };
        let corner = sampling.cells().moved(self.area().x, self.area().y).corner();
        Ok(Raster { corner, size: sampling.size, samples })
    }

    /// `None` if no cell of the grid is in view.
    fn sampling(&self, visible: Region, cells_a_pixel: f64, block: u32) -> Option<Sampling> {
        let echo = (ECHO_PIXELS * cells_a_pixel).ceil() as i128;
        let [across, down] = self.edges().borders().map(|border| match border {
            Border::Seam | Border::TwistedSeam => echo,
            Border::Wall | Border::Endless => 0,
        });
        let shown =
            self.area().with_margin(across.min(self.area().width), down.min(self.area().height));
        let wanted = visible.intersection(shown)?.moved(-self.area().x, -self.area().y);

        let block_of = |cell: i128| cell.div_euclid(block.into()) as i32;
        let first_block = [block_of(wanted.x), block_of(wanted.y)];
        let last_block = [block_of(wanted.right() - 1), block_of(wanted.bottom() - 1)];
        let size = [0, 1].map(|axis| last_block[axis].abs_diff(first_block[axis]) + 1);
        let (gluing, grid) = (self.edges().gluing().in_blocks(block), self.layout().size);
        let blocks = Size::clamped(grid.width().div_ceil(block), grid.height().div_ceil(block));
        Some(Sampling { gluing, blocks, first_block, size, block })
    }
}
