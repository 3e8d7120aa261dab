//! A video, or a GIF of a given size. Each frame goes to its encoder as soon as it is made.

use std::{
    num::NonZeroU128,
    path::{Path, PathBuf},
};

use super::{PictureFormat, Style, camera::Camera, gif_changes::GifOfChanges};
use crate::{
    error::Result,
    grid::Generation,
    platform::atomic::{PendingFile, failed},
    universe::Simulation,
};

#[cfg(not(target_family = "wasm"))]
use super::video::Video;

pub(super) struct Film {
    path: PathBuf,
    format: PictureFormat,
    style: Style,
    camera: Camera,
    encoder: Encoder,
    /// Frames fall on this generation and every `every` after it.
    first: Generation,
    every: NonZeroU128,
    /// The generation of the latest frame.
    latest: Generation,
    /// After its encoder has failed, a film takes no more frames and is not saved.
    is_broken: bool,
}

enum Encoder {
    Gif(Box<GifOfChanges>),
    #[cfg(not(target_family = "wasm"))]
    Video(Box<Video>),
}

impl Film {
    /// Whether a picture is made so. A GIF of no given size is an `Animation`, which can wait to
    /// see how far its cells reach.
    pub(super) fn makes(format: PictureFormat, style: Style) -> bool {
        format.is_video() || format == PictureFormat::Gif && style.fit.is_some()
    }

    /// Begins with a frame of the present generation. Nothing reaches `path` before the end.
    pub(super) fn begin(
        path: &Path,
        (format, style): (PictureFormat, Style),
        every: NonZeroU128,
        simulation: &Simulation,
    ) -> Result<Self> {
        let camera = Camera::new(format, style, simulation)?;
        let encoder = match format {
            #[cfg(not(target_family = "wasm"))]
            PictureFormat::Video(container) => {
                let video = Video::begin(path, container, camera.size(), style.frame_time)?;
                Encoder::Video(video.into())
            }
            PictureFormat::Gif | PictureFormat::Png => {
                let gif = GifOfChanges::begin(PendingFile::revisable(path)?, camera.size(), style);
                Encoder::Gif(gif.map_err(failed(path))?.into())
            }
        };
        let first = simulation.generation();
        let mut film = Self {
            path: path.into(),
            format,
            style,
            camera,
            encoder,
            first,
            every,
            latest: first,
            is_broken: false,
        };
        film.add_frame(simulation)?;
        Ok(film)
    }

    /// Drops the frames so far, since an encoder cannot take back only some, and begins again.
    pub(super) fn restart(self, simulation: &Simulation) -> Result<Self> {
        Self::begin(&self.path, (self.format, self.style), self.every, simulation)
    }

    fn next_frame(&self, end: Generation) -> Generation {
        let last_regular = self.latest - (self.latest - self.first) % self.every;
        last_regular.saturating_add(self.every.get()).min(end)
    }

    /// The generation from which [`Film::look`] must see each one, in a run that goes to `end`.
    pub(super) fn next_look(&self, end: Generation, simulation: &Simulation) -> Generation {
        self.next_frame(end).saturating_sub(self.camera.lead_in(simulation))
    }

    pub(super) fn look(&mut self, end: Generation, simulation: &Simulation) -> Result<()> {
        let now = simulation.generation();
        if self.is_broken || now <= self.latest || now < self.next_look(end, simulation) {
            Ok(())
        } else if now < self.next_frame(end) {
            self.camera.watch(simulation)
        } else {
            self.add_frame(simulation)
        }
    }

    fn add_frame(&mut self, simulation: &Simulation) -> Result<()> {
        let frame = self.camera.frame(simulation)?;
        self.latest = simulation.generation();
        match &mut self.encoder {
            Encoder::Gif(gif) => gif.add(frame),
            #[cfg(not(target_family = "wasm"))]
            Encoder::Video(video) => video.add(&frame),
        }
        .inspect_err(|_| self.is_broken = true)
        .map_err(failed(&self.path))
    }

    /// Saves the frames so far. Returns a warning if there is one.
    pub(super) fn finish(self) -> Result<Option<String>> {
        if self.is_broken {
            return Ok(None);
        }
        let file = match self.encoder {
            Encoder::Gif(gif) => gif.finish(),
            #[cfg(not(target_family = "wasm"))]
            Encoder::Video(video) => video.finish(),
        };
        file.map_err(failed(&self.path))?.commit()?;
        Ok(self.style.lacks_lines(&self.path, self.camera.layout()))
    }
}
