//! Pictures and films as the library offers them.

use std::{
    io,
    num::{NonZeroU32, NonZeroU128},
    path::Path,
    sync::atomic::AtomicBool,
    time::Duration,
};

use clap::ValueEnum;

use super::{
    FRAME_TIMES, PictureFormat, Style,
    aged_frame::AgedFrame,
    capture::{cells_to_show, world_to_draw},
    image::{PixelLayout, encode_frame, shows_each_cell},
    overview::{Overview, USUAL_FIT},
    palette::Palette,
    record,
};
use crate::{
    error::{Error, Result},
    grid::{Region, Size},
    pattern::format::about,
    platform::{atomic::write_atomically, turns::block_on},
    universe::Simulation,
};

#[cfg(not(target_family = "wasm"))]
use super::Guard;

/// How a picture or a film looks. Whatever is not set has the default that `cellforge run` gives it.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PictureOptions {
    style: Style,
    every: Option<NonZeroU128>,
}

impl PictureOptions {
    /// Makes it at most this many pixels, on any grid, in place of a scale.
    pub fn fit(mut self, pixels: Size) -> Self {
        (self.style.fit, self.style.scale) = (Some(pixels), None);
        self
    }

    /// Makes a cell this many pixels along its side, in place of a size to fit. 0 picks a handy one.
    pub fn scale(mut self, pixels: u32) -> Self {
        (self.style.fit, self.style.scale) = (None, NonZeroU32::new(pixels));
        self
    }

    /// Shows these cells, in place of the whole grid or pattern.
    ///
    /// # Errors
    /// If the region is empty, or lies beyond the plane.
    pub fn region(mut self, cells: Region) -> Result<Self> {
        let Region { x, y, width, height } = cells;
        let is_on_the_plane = [x, y, width, height].iter().all(|n| n.unsigned_abs() <= 1 << 121);
        if width.min(height) < 1 || !is_on_the_plane {
            return Err(Error::World(format!(
                "{x},{y},{width}x{height} is no region of the plane"
            )));
        }
        self.style.region = Some(cells);
        Ok(self)
    }

    /// Adds this many empty cells all round, unless it is scaled down.
    pub fn margin(mut self, cells: u16) -> Self {
        self.style.margin = cells.into();
        self
    }

    /// Draws lines between the cells, if they are at least 4 pixels wide.
    pub fn grid_lines(mut self, has_lines: bool) -> Self {
        self.style.grid_lines = has_lines;
        self
    }

    /// Sets the colours: `twilight`, `plain`, `colour-blind-safe` or `paper`.
    ///
    /// # Errors
    /// If there is no such palette.
    pub fn palette(mut self, name: &str) -> Result<Self> {
        self.style.palette = Palette::from_str(name, true).map_err(|_| {
            let known = Palette::value_variants().iter().filter_map(Palette::to_possible_value);
            let known: Vec<_> = known.map(|palette| palette.get_name().to_owned()).collect();
            Error::World(format!("there is no palette {name:?}: use {}", known.join(", ")))
        })?;
        Ok(self)
    }

    /// Sets the generations between a film's frames. 0 counts as 1.
    pub fn every(self, generations: u128) -> Self {
        Self { every: NonZeroU128::new(generations), ..self }
    }

    /// Sets how long a film shows each frame. A GIF's frames last at least 0.02 seconds.
    ///
    /// # Errors
    /// If it is not from 0.004 to 600 seconds.
    pub fn frame_time(mut self, time: Duration) -> Result<Self> {
        if !FRAME_TIMES.contains(&time) {
            let (least, most) = (FRAME_TIMES.start(), FRAME_TIMES.end());
            return Err(Error::World(format!("a frame lasts from {least:?} to {most:?}")));
        }
        self.style.frame_time = Some(time);
        Ok(self)
    }
}

impl Simulation {
    /// A picture of a bounded grid, or of the cells on an endless one. Beyond 2,048 cells a side it
    /// is scaled down, and coloured as the window is from afar.
    ///
    /// # Errors
    /// If the GPU fails, or a copy of the cells does not fit in memory.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.png(Style::default())
    }

    /// Saves a PNG of the present generation. With no size or scale, it is that of
    /// [`Simulation::to_png`].
    ///
    /// # Errors
    /// If the name does not end in `.png`, or the picture is too large or cannot be written. A file
    /// that holds something else that cellforge opens, such as a pattern, is never replaced.
    pub fn save_picture(&self, path: impl AsRef<Path>, options: &PictureOptions) -> Result<()> {
        let path = path.as_ref();
        if PictureFormat::for_path(path) != Some(PictureFormat::Png) {
            return Err(about(path, "a picture's name ends in .png"));
        }
        #[cfg(not(target_family = "wasm"))]
        let _guard = Guard::of_picture(path)?;
        let png = self.png(options.style)?;
        write_atomically(path, |out| out.write_all(&png))
    }

    /// Advances by this many generations, and saves them as `.gif`, `.mp4` or `.webm`. Once another
    /// thread sets `stop`, it saves the film as far as it got. `progress` is told the share that is
    /// done, from 0 to 1.
    ///
    /// ```no_run
    /// use cellforge::{Engine, PictureOptions, Setup, Simulation};
    ///
    /// let soup = Setup::soup(0.3, 1).size("4096x4096".parse()?);
    /// let options = PictureOptions::default().fit("1024x1024".parse()?).every(10);
    /// let mut simulation = Simulation::new(&soup, Engine::Auto)?;
    /// simulation.film("soup.mp4", 3000, &options, &false.into(), |_| ())?;
    /// # Ok::<(), cellforge::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Simulation::step`] and [`Simulation::save_picture`]. A video is refused before the
    /// first step if there is no `ffmpeg` on the `PATH`.
    pub fn film(
        &mut self,
        path: impl AsRef<Path>,
        generations: u128,
        options: &PictureOptions,
        stop: &AtomicBool,
        progress: impl Fn(f32),
    ) -> Result<()> {
        let path = path.as_ref();
        if !PictureFormat::is_moving(path) {
            return Err(about(path, "a film's name ends in .gif, .mp4 or .webm"));
        }
        let length = (generations, options.every.unwrap_or(NonZeroU128::MIN));
        let recording = record(path.into(), self, length, options.style, stop, &progress);
        for warning in block_on(recording)? {
            log::warn!("{warning}");
        }
        Ok(())
    }

    fn png(&self, style: Style) -> Result<Vec<u8>> {
        let mut style = style.for_world(self);
        let cells = cells_to_show(self, style)?;
        let scaled_down = Style { fit: Some(USUAL_FIT), ..style };
        if style.fit.is_none() && style.scale.is_none() && !shows_each_cell(cells, scaled_down) {
            style = scaled_down;
        }
        let mut png = Vec::new();
        let failed = |why: io::Error| Error::Pattern(format!("cannot make a picture: {why}"));
        match world_to_draw(self, style)?.map(AgedFrame::first) {
            Some(aged) => {
                let layout = PixelLayout::new(PictureFormat::Png, aged.view(), style)?;
                encode_frame(&mut png, &aged, layout, style)
            }
            None => Overview::of(self, cells, style)?.encode(&mut png),
        }
        .map_err(failed)?;
        Ok(png)
    }
}
