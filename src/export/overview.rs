//! A PNG in which a pixel stands for several cells, coloured as the window is from afar.

use std::io::{self, Write};

use super::{
    PictureFormat, Style,
    distant::{DistantColours, DistantView, fitted_size},
    image::png_encoder,
};
use crate::{
    error::Result,
    grid::{Region, Size},
    platform::turns::block_on,
    universe::Simulation,
};

/// What is too large for a pixel a cell is made to fit this, unless a size is given.
pub(super) const USUAL_FIT: Size = Size::clamped(2048, 2048);

pub(super) struct Overview {
    size: [u32; 2],
    rgb: Vec<u8>,
    pub(super) cells_a_pixel: f64,
}

impl Overview {
    pub(super) fn of(simulation: &Simulation, cells: Region, style: Style) -> Result<Self> {
        let most = style.fit.unwrap_or(USUAL_FIT);
        let size = fitted_size(cells, [most.width(), most.height()]);
        PictureFormat::Png.check_room_for(size)?;
        let (mut view, mut rgb) = (DistantView::default(), Vec::new());
        let picture = block_on(view.fit(&mut simulation.universe.borrow_mut(), cells, size))?;
        picture.write_rgb(&DistantColours::new(style.palette, simulation.rule()), &mut rgb);
        Ok(Self { size, rgb, cells_a_pixel: picture.cells_a_pixel })
    }

    pub(super) fn encode(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png_encoder(out, self.size);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        Ok(writer.finish()?)
    }
}
