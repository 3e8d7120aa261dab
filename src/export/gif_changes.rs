//! A GIF in which each frame has only the pixels that have changed, so that settled regions cost nothing.

use std::io;

use super::{Style, camera::Frame, gif_file::GifFile, palette::Colour};
use crate::platform::atomic::PendingFile;

/// From afar, a pixel keeps its colour until one channel is further off than this. A fading glow
/// then costs a few changes, and not one in every frame.
const UNNOTICED_CHANGE: u8 = 12;
const COLOURS: usize = 256;

pub(super) struct GifOfChanges {
    file: GifFile,
    /// What a player shows after the frames so far.
    shown: Vec<Colour>,
}

impl GifOfChanges {
    pub(super) fn begin(file: PendingFile, size: [u32; 2], style: Style) -> io::Result<Self> {
        // Each frame brings its colours, as they change when the view draws back from the cells.
        Ok(Self { file: GifFile::new(file, size, &[], style)?, shown: Vec::new() })
    }

    pub(super) fn add(&mut self, frame: Frame) -> io::Result<()> {
        let tolerance = if matches!(frame, Frame::Distant(..)) { UNNOTICED_CHANGE } else { 0 };
        let (mut pixels, mut table) = frame.into_indexed();
        let colour_of = |number: u8| table.as_chunks::<3>().0[usize::from(number)];
        let stays = |shown: Colour, number: u8| {
            shown.iter().zip(colour_of(number)).all(|(old, new)| old.abs_diff(new) <= tolerance)
        };

        // Any number that no changed pixel has can stand for the others.
        let mut is_needed = [self.shown.is_empty(); COLOURS];
        for (&shown, &number) in self.shown.iter().zip(&pixels) {
            is_needed[usize::from(number)] |= !stays(shown, number);
        }
        let transparent = (0..=u8::MAX).find(|&number| !is_needed[usize::from(number)]);

        self.shown.resize(pixels.len(), Colour::default());
        for (shown, number) in self.shown.iter_mut().zip(&mut pixels) {
            match transparent {
                Some(transparent) if stays(*shown, *number) => *number = transparent,
                _ => *shown = colour_of(*number),
            }
        }
        for run in pixels.chunk_by(|one, next| one == next) {
            self.file.lzw.add_run(run[0], run.len());
        }
        table.resize(table.len().max(3 * (usize::from(transparent.unwrap_or(0)) + 1)), 0);
        self.file.end_frame(Some(table), transparent)
    }

    pub(super) fn finish(self) -> io::Result<PendingFile> {
        self.file.finish()
    }
}
