//! Which frames a GIF of no given size has, and where they wait.

use std::path::{Path, PathBuf};

use super::{
    PictureFormat::Gif,
    Style,
    aged_frame::{AgedFrame, Colours},
    gif_runs::{GifOfRuns, HeldFrame},
    image::PixelLayout,
};
use crate::{
    error::Result,
    grid::{Generation, Region},
    platform::{
        atomic::{PendingFile, failed},
        turns::give_way,
    },
};

pub(super) const TOO_LARGE: &str =
    "the pattern is too large for a GIF, unless it is given a size to fit";
const MAX_FRAMES: usize = 100_000;
const MAX_HELD_BYTES: u64 = 256 << 20;

pub(super) struct Animation {
    path: PathBuf,
    style: Style,
    colours: Colours,
    frames: Frames,
    /// What the animation was like after each of its frames.
    history: Vec<Milestone>,
    ended_early: Option<EarlyEnd>,
}

enum Frames {
    /// Those of a bounded grid or a region go straight to the file.
    Written(Box<GifOfRuns>),
    /// An open plane's wait until the last has shown how large the picture must be.
    Held { file: PendingFile, frames: Vec<HeldFrame> },
}

#[derive(Clone, Copy, Default)]
struct Milestone {
    generation: Generation,
    /// Everything that any frame so far has shown.
    view: Option<Region>,
    /// The length of the file, or of all the frames that are held.
    bytes: u64,
}

/// Why an animation takes no more frames.
struct EarlyEnd {
    generation: Generation,
    limit: String,
}

impl Animation {
    /// It has no frames yet: `start` only gives the rule and the view.
    pub(super) fn begin(
        path: &Path,
        file: PendingFile,
        start: &AgedFrame,
        style: Style,
    ) -> Result<Self> {
        let layout = PixelLayout::new(Gif, start.view(), style)?;
        let colours = Colours::new(style, start.rule());
        let frames = match start.has_fixed_view() {
            true => Frames::Written(
                GifOfRuns::new(file, layout, &colours, style).map_err(failed(path))?.into(),
            ),
            false => Frames::Held { file, frames: Vec::new() },
        };
        let path = path.into();
        Ok(Self { path, style, colours, frames, history: Vec::new(), ended_early: None })
    }

    pub(super) fn wants_frames(&self) -> bool {
        self.ended_early.is_none()
    }

    pub(super) fn holds_frames(&self) -> bool {
        matches!(self.frames, Frames::Held { .. })
    }

    /// Adds a frame, unless there is one of this generation already. A limit ends the animation
    /// and not the run, so that what was recorded is kept.
    pub(super) fn add(&mut self, aged: &AgedFrame) -> Result<()> {
        let generation = aged.generation();
        let is_new = self.history.last().is_none_or(|last| last.generation < generation);
        if !self.wants_frames() || !is_new {
            return Ok(());
        }
        let before = self.latest();
        let view = before.view.into_iter().chain(aged.view()).reduce(Region::union);
        if let Some(limit) = self.limit_reached(view) {
            self.ended_early = Some(EarlyEnd { generation, limit });
            return Ok(());
        }
        let bytes = match &mut self.frames {
            Frames::Written(gif) => gif.add(aged).map(|()| gif.file().length()),
            Frames::Held { frames, .. } => HeldFrame::new(aged, view).map(|frame| {
                let bytes = before.bytes + frame.bytes();
                frames.push(frame);
                bytes
            }),
        };
        self.history.push(Milestone {
            generation,
            view,
            bytes: bytes.map_err(failed(&self.path))?,
        });
        Ok(())
    }

    /// Takes no more frames, as the pattern has become too large for any picture.
    pub(super) fn end_before(&mut self, generation: Generation) {
        self.ended_early.get_or_insert(EarlyEnd { generation, limit: TOO_LARGE.into() });
    }

    /// Takes back the frames after `generation`, unless they have gone down a pipe.
    pub(super) fn cut_after(&mut self, generation: Generation) -> Result<()> {
        self.history.retain(|frame| frame.generation <= generation);
        self.ended_early.take_if(|end| end.generation > generation);
        let length = self.latest().bytes;
        match &mut self.frames {
            Frames::Written(gif) => gif.file().truncate(length),
            Frames::Held { frames, .. } => {
                frames.truncate(self.history.len());
                Ok(())
            }
        }
        .map_err(failed(&self.path))
    }

    fn latest(&self) -> Milestone {
        self.history.last().copied().unwrap_or_default()
    }

    fn limit_reached(&self, view: Option<Region>) -> Option<String> {
        if self.history.len() == MAX_FRAMES {
            Some(format!("the limit is {MAX_FRAMES} frames"))
        } else if self.holds_frames() && self.latest().bytes > MAX_HELD_BYTES {
            let limit = MAX_HELD_BYTES >> 20;
            Some(format!("the frames of an open plane are limited to {limit} MiB"))
        } else {
            PixelLayout::new(Gif, view, self.style).err().map(|why| why.to_string())
        }
    }

    /// Returns warnings of what was left out. `progress` is told how many of the frames that
    /// were held are written, and of how many.
    pub(super) async fn finish(self, progress: &dyn Fn(usize, usize)) -> Result<Vec<String>> {
        let layout = PixelLayout::new(Gif, self.latest().view, self.style)?;
        let gif = match self.frames {
            Frames::Written(gif) => *gif,
            Frames::Held { file, frames } => {
                let gif = GifOfRuns::new(file, layout, &self.colours, self.style);
                let mut gif = gif.map_err(failed(&self.path))?;
                for (done, frame) in frames.iter().enumerate() {
                    progress(done, frames.len());
                    gif.add_held(frame).map_err(failed(&self.path))?;
                    give_way().await;
                }
                gif
            }
        };
        gif.finish().map_err(failed(&self.path))?.commit()?;
        let early_end = self.ended_early.map(|EarlyEnd { generation, limit }| {
            format!("{} ends before generation {generation}: {limit}", self.path.display())
        });
        Ok(early_end.into_iter().chain(self.style.lacks_lines(&self.path, Some(layout))).collect())
    }
}
