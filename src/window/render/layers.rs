//! The two ways to see the world, each cell by itself and from afar, and the zooms that have each.

use std::time::Duration;

use super::Camera;
use crate::{
    error::Result,
    export::{
        distant::{DistantPicture, DistantView},
        pixel_grid::PixelGrid,
    },
    grid::Lattice,
    universe::{Raster, Universe},
};

/// From this many pixels a cell down to one, the distant picture fades in over the cells.
const CELLS_ALONE: f64 = 2.0;
/// The time in which a glow loses two thirds of its strength.
const FADING_SECONDS: f32 = 0.18;

/// One generation as the window shows it, without colours. It has at least one layer.
pub(crate) struct Layers {
    pub(crate) cells: Option<Raster>,
    pub(crate) distant: Option<DistantPicture>,
}

impl Camera {
    /// How much of the picture comes from the distant layer, from 0 to 1.
    pub(crate) fn distant_share(&self) -> f64 {
        (1.0 - self.scale().log(CELLS_ALONE)).clamp(0.0, 1.0)
    }

    /// The screen's own pixels, or the cells in view if those are larger.
    pub(super) fn pixels(&self) -> PixelGrid {
        let (visible, cells_a_pixel) = (self.visible(), 1.0 / self.scale());
        let anchor = visible.corner();
        if !self.shows_density() {
            return PixelGrid::of_cells(anchor, [visible.width as u32, visible.height as u32]);
        }
        // The window slants this picture as it shows it, so it needs all the rows and columns in view.
        if self.lattice() != Lattice::Squares {
            let size = [visible.width, visible.height]
                .map(|cells| (cells as f64 * self.scale()).ceil() as u32);
            return PixelGrid { anchor, offset: [0.0; 2], cells_a_pixel, size };
        }
        let offset = self.square_pixel_at(anchor).map(|pixels| -pixels * cells_a_pixel);
        PixelGrid { anchor, offset, cells_a_pixel, size: self.viewport() }
    }
}

impl Layers {
    /// `since_last` is the time since the last picture, if the glow of that is to fade through this one.
    pub(crate) async fn new(
        universe: &mut Universe,
        camera: Camera,
        view: &mut DistantView,
        since_last: Option<Duration>,
    ) -> Result<Self> {
        let (mut cells, mut distant) = (None, None);
        if !camera.shows_density() {
            cells = Some(universe.raster(camera.visible(), 1.0 / camera.scale()).await?);
        }
        if camera.distant_share() > 0.0 {
            let afterglow =
                since_last.map_or(0.0, |time| (-time.as_secs_f32() / FADING_SECONDS).exp());
            let picture = view.look(universe, camera.visible(), camera.pixels(), afterglow).await?;
            distant = Some(picture.clone());
        } else {
            *view = DistantView::default();
        }
        Ok(Self { cells, distant })
    }
}
