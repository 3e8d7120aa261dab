//! The world from afar, where a pixel is a cell or more: what changes glows, and the rest recedes.
//!
//! The window and saved pictures share all of it, and it needs no GPU. `docs/colours.md` has the
//! reasons for each stage.
//!
//! | File | Stage |
//! |---|---|
//! | `exposure` | Spreads a universe's shares over the pixels, on top of what is left of the last picture |
//! | `halo` | Blurs the activity |
//! | `contrast` | Finds the range of values that is worth showing |
//! | `tones` | Gives each pixel a glow and a density |
//! | `colours` | Turns those into a palette's colours |

mod colours;
mod contrast;
mod exposure;
mod halo;
mod moments;
#[cfg(test)]
mod tests;
mod tones;

use super::pixel_grid::PixelGrid;
use crate::{error::Result, grid::Region, universe::Universe};
pub(crate) use colours::DistantColours;
use contrast::Contrast;
use exposure::Exposure;
use halo::Halo;
use tones::Tone;

/// The share of its glow that a frame of a film leaves to the next.
const FILM_AFTERGLOW: f32 = 0.8;

/// Makes pictures of one world, one after another. The glow of each fades through the next ones,
/// and their contrast changes slowly.
#[derive(Default)]
pub(crate) struct DistantView {
    exposure: Exposure,
    halo: Halo,
    contrast: Option<Contrast>,
    picture: DistantPicture,
}

/// A picture that has no palette yet.
#[derive(Clone, Default)]
pub(crate) struct DistantPicture {
    pub(crate) size: [u32; 2],
    pub(crate) cells_a_pixel: f64,
    pub(crate) pixels: PixelGrid,
    /// Row by row.
    pub(crate) tones: Vec<Tone>,
}

/// The largest picture of `region` within `most` pixels across and down, at no more than a pixel a cell.
pub(crate) fn fitted_size(region: Region, most: [u32; 2]) -> [u32; 2] {
    let most = most.map(|side| side.max(1));
    let cells_a_pixel = PixelGrid::around(region, most).cells_a_pixel;
    let sides = [region.width, region.height].map(|cells| (cells as f64 / cells_a_pixel).round());
    [0, 1].map(|axis| (sides[axis] as u32).clamp(1, most[axis]))
}

impl DistantView {
    /// The next frame of a film, or a still if it is the first. It has `region` in the middle of
    /// `size` pixels.
    pub(crate) async fn fit(
        &mut self,
        universe: &mut Universe,
        region: Region,
        size: [u32; 2],
    ) -> Result<&DistantPicture> {
        let pixels = PixelGrid::around(region, size.map(|side| side.max(1)));
        // Unlike the window, a film has no dimmed echo beyond a seam.
        let shown = region.intersection(universe.edges().extent(universe.area())).unwrap_or(region);
        self.look(universe, shown, pixels, FILM_AFTERGLOW).await
    }

    /// A picture of the `visible` cells on `pixels`. `afterglow` is the share of the last picture's
    /// glow that is left. At 0 the picture depends on the present cells alone.
    pub(crate) async fn look(
        &mut self,
        universe: &mut Universe,
        visible: Region,
        pixels: PixelGrid,
        afterglow: f32,
    ) -> Result<&DistantPicture> {
        let shares = universe.shares(visible, pixels.cells_a_pixel).await?;
        // The space around a grid would darken its rim, and count as contrast.
        let (lit, corner) =
            pixels.clipped_to(visible.intersection(shares.area()).unwrap_or(visible));
        self.exposure.update(&shares, lit, afterglow);
        self.halo.update(&self.exposure, universe.rule().has_wires());

        let measured = Contrast::measure(&self.exposure, &self.halo);
        let contrast = self.contrast.map_or(measured, |last| measured.steadied(last, afterglow));
        self.contrast = Some(contrast);

        let picture = &mut self.picture;
        (picture.size, picture.cells_a_pixel) = (pixels.size, pixels.cells_a_pixel);
        picture.pixels = pixels;
        tones::develop(&self.exposure, &self.halo, contrast, picture, corner);
        Ok(picture)
    }
}
