//! The density and the activity of each pixel, with what is left of earlier pictures.

use rayon::prelude::*;

use crate::{engine::cpu::level::vectorised, export::pixel_grid::PixelGrid, universe::Shares};

/// The weights that make up a pixel add up to this, along each axis.
const WHOLE: u32 = 256;
/// The value of a pixel whose cells all count.
pub(super) const FULL: f32 = 255.0 * WHOLE as f32;
/// A pixel is less than two blocks wide, so it meets at most this many.
const TAPS: usize = 3;
/// The shares of the afterglow with which a glow rises, and with which density follows the cells.
/// They are enough to even out the flicker of single generations.
const RISING_LAG: f32 = 0.5;
const DENSITY_LAG: f32 = 0.6;

#[derive(Default)]
pub(super) struct Exposure {
    pixels: PixelGrid,
    /// The share of each pixel that is occupied, row by row, up to [`FULL`].
    pub(super) density: Vec<u16>,
    /// The share of each pixel that is active, in the same form.
    pub(super) activity: Vec<u16>,
    /// The mean activity of each square of [`PATCH`] pixels a side, row by row.
    pub(super) patches: Vec<f32>,
    /// The value of a pixel that holds a single cell.
    pub(super) lone_cell: f32,
}

/// The blocks that a pixel meets along one axis, each weighted by how much of the pixel it covers.
/// That keeps the picture the same across a change in the size of blocks, and still while panning.
#[derive(Clone, Copy, PartialEq)]
struct Taps {
    first: u32,
    weights: [u32; TAPS],
}

impl Taps {
    /// For a pixel from `start` to `end`, in blocks. What lies beyond the `blocks` is left out.
    fn new(start: f64, end: f64, blocks: u32) -> Self {
        let (start, end) = (start.max(0.0), end.min(blocks.into()));
        let first = (start as u32).min(blocks - 1);
        let weight_before = |block: u32| match end > start {
            true => ((f64::from(block) - start) / (end - start)).min(1.0) * f64::from(WHOLE),
            false => WHOLE.into(),
        };
        let [one, two] = [1, 2].map(|next| weight_before(first + next).round() as u32);
        Self { first, weights: [one, two - one, WHOLE - two] }
    }

    fn is_one_block(self) -> bool {
        self.weights[0] == WHOLE
    }
}

/// Makes rows of pixels from rows of blocks.
struct Resampler<'a> {
    shares: &'a Shares,
    columns: Vec<Taps>,
    rows: Vec<Taps>,
    /// Whether each pixel is exactly one block.
    is_aligned: bool,
}

/// One thread's working rows.
#[derive(Default)]
struct Rows {
    /// The blocks of one row of pixels, with density in the low half and activity in the high.
    blocks: Vec<u64>,
    density: Vec<u16>,
    activity: Vec<u16>,
    /// The sum of the activity in each column of a row of patches.
    sums: Vec<u32>,
}

impl<'a> Resampler<'a> {
    fn new(shares: &'a Shares, pixels: PixelGrid) -> Self {
        let blocks_a_pixel = pixels.cells_a_pixel / shares.block as f64;
        let origin = pixels.place_of(shares.corner);
        let [columns, rows] = [0, 1].map(|axis| {
            let edge = |pixel: u32| (f64::from(pixel) - origin[axis]) * blocks_a_pixel;
            let taps = |pixel| Taps::new(edge(pixel), edge(pixel + 1), shares.size[axis]);
            (0..pixels.size[axis]).map(taps).collect::<Vec<_>>()
        });
        let is_aligned = columns.iter().chain(&rows).all(|taps| taps.is_one_block())
            && columns.windows(2).all(|pair| pair[0].first + 1 == pair[1].first);
        Self { shares, columns, rows, is_aligned }
    }

    #[inline(always)]
    fn blocks_in_row(&self, y: u32) -> &[[u8; 2]] {
        let [width, height] = self.shares.size;
        &self.shares.samples[y.min(height - 1) as usize * width as usize..][..width as usize]
    }

    /// Sets the density and the activity in `rows` to those of row `y` of the pixels.
    #[inline(always)]
    fn resample(&self, y: usize, rows: &mut Rows) {
        let Taps { first, weights } = self.rows[y];
        rows.density.resize(self.columns.len(), 0);
        rows.activity.resize(self.columns.len(), 0);
        let pixels = rows.density.iter_mut().zip(&mut rows.activity);
        if self.is_aligned {
            let blocks = &self.blocks_in_row(first)[self.columns[0].first as usize..];
            for ((density, activity), &block) in pixels.zip(blocks) {
                let both = u16::from_le_bytes(block);
                (*density, *activity) = (both << 8, both & 0xff00);
            }
            return;
        }
        rows.blocks.resize(self.shares.size[0] as usize + TAPS, 0);
        let [top, middle, bottom] = [0, 1, 2].map(|tap| self.blocks_in_row(first + tap));
        for (sum, ((&top, &middle), &bottom)) in
            rows.blocks.iter_mut().zip(top.iter().zip(middle).zip(bottom))
        {
            let apart = |block| {
                let both = u32::from(u16::from_le_bytes(block));
                both & 0xff | both >> 8 << 16
            };
            let both =
                apart(top) * weights[0] + apart(middle) * weights[1] + apart(bottom) * weights[2];
            *sum = u64::from(both & 0xffff) | u64::from(both >> 16) << 32;
        }
        for ((density, activity), taps) in pixels.zip(&self.columns) {
            let blocks = &rows.blocks[taps.first as usize..][..TAPS];
            let weighted = |tap: usize| blocks[tap] * u64::from(taps.weights[tap]);
            let both = (weighted(0) + weighted(1) + weighted(2)) / u64::from(WHOLE);
            (*density, *activity) = (both as u16, (both >> 32) as u16);
        }
    }
}

impl Exposure {
    pub(super) fn size(&self) -> [usize; 2] {
        self.pixels.size.map(|side| side as usize)
    }

    pub(super) fn cells_a_pixel(&self) -> f64 {
        self.pixels.cells_a_pixel
    }

    /// `afterglow` is the share of the old activity that is left. None is, if the pixels have moved.
    pub(super) fn update(&mut self, shares: &Shares, pixels: PixelGrid, afterglow: f32) {
        let has_moved = std::mem::replace(&mut self.pixels, pixels) != pixels;
        let afterglow = if has_moved { 0.0 } else { afterglow };
        let [falling, rising, following] =
            [1.0, RISING_LAG, DENSITY_LAG].map(|lag| (lag * afterglow * 65535.0) as u16);

        let block = shares.block as f64;
        let least_share = (255.0 / (block * block)).ceil() * f64::from(WHOLE);
        self.lone_cell = (least_share * (block / pixels.cells_a_pixel).powi(2)) as f32;

        let [width, height] = self.size();
        self.density.resize(width * height, 0);
        self.activity.resize(width * height, 0);
        self.patches.resize(width.div_ceil(PATCH) * height.div_ceil(PATCH), 0.0);
        let resampler = Resampler::new(shares, pixels);
        let bands = (
            self.density.par_chunks_mut(width * PATCH),
            self.activity.par_chunks_mut(width * PATCH),
            self.patches.par_chunks_mut(width.div_ceil(PATCH)),
        );
        bands.into_par_iter().enumerate().with_min_len(8).for_each_init(
            Rows::default,
            |rows, (band, (density, activity, patches))| {
                vectorised(
                    #[inline(always)]
                    || {
                        let old_rows = density.chunks_mut(width).zip(activity.chunks_mut(width));
                        for (y, (density, activity)) in (band * PATCH..).zip(old_rows) {
                            resampler.resample(y, rows);
                            blend(density, &rows.density, following, following);
                            blend(activity, &rows.activity, rising, falling);
                        }
                        average_patches(activity, width, &mut rows.sums, patches);
                    },
                );
            },
        );
    }
}

/// Moves `values` toward `new`. In 65536ths, `rising` of an old value is kept where the new one is
/// greater, and `falling` elsewhere.
#[inline(always)]
fn blend(values: &mut [u16], new: &[u16], rising: u16, falling: u16) {
    let part = |value: u16, share: u16| ((u32::from(value) * u32::from(share)) >> 16) as u16;
    for (value, &new) in values.iter_mut().zip(new) {
        let (gain, loss) = (new.saturating_sub(*value), value.saturating_sub(new));
        *value = new - part(gain, rising) + part(loss, falling);
    }
}

/// Sets `patches` to the means of a band of up to [`PATCH`] rows of `width` values.
#[inline(always)]
fn average_patches(band: &[u16], width: usize, sums: &mut Vec<u32>, patches: &mut [f32]) {
    sums.clear();
    sums.resize(width, 0);
    for row in band.chunks(width) {
        for (sum, &value) in sums.iter_mut().zip(row) {
            *sum += u32::from(value);
        }
    }
    sums.resize(patches.len() * PATCH, sums[width - 1]);
    let weight = 1.0 / (band.len() / width * PATCH) as f32;
    for (patch, sums) in patches.iter_mut().zip(sums.as_chunks::<PATCH>().0) {
        *patch = sums.iter().sum::<u32>() as i32 as f32 * weight;
    }
}

/// Halos are worked out for squares of this many pixels a side.
pub(super) const PATCH: usize = 4;
