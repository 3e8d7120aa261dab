//! A GIF file that loops, and whose frames each cover the whole picture.

use std::{io, ops::RangeInclusive, time::Duration};

use super::{Style, lzw::Lzw};
use crate::platform::atomic::PendingFile;

/// Browsers slow down a GIF whose frames are any shorter.
pub(crate) const GIF_FRAME_TIMES: RangeInclusive<Duration> =
    Duration::from_millis(20)..=Duration::from_secs(600);
const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(60);

pub(super) struct GifFile {
    encoder: gif::Encoder<PendingFile>,
    size: [u16; 2],
    /// In hundredths of a second.
    delay: u16,
    /// Takes the pixels of the next frame.
    pub(super) lzw: Lzw,
}

impl GifFile {
    /// `colours` has red, green and blue for each colour number.
    pub(super) fn new(
        file: PendingFile,
        size: [u32; 2],
        colours: &[u8],
        style: Style,
    ) -> io::Result<Self> {
        let size = size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(file, size[0], size[1], colours).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let time = style.frame_time.unwrap_or(DEFAULT_FRAME_TIME);
        let time = time.clamp(*GIF_FRAME_TIMES.start(), *GIF_FRAME_TIMES.end());
        let delay = (time.as_secs_f64() * 100.0).round() as u16;
        Ok(Self { encoder, size, delay, lzw: Lzw::new() })
    }

    pub(super) fn file(&mut self) -> &mut PendingFile {
        self.encoder.get_mut()
    }

    /// A frame can have `colours` of its own, and a colour number that lets the last frame through.
    pub(super) fn end_frame(
        &mut self,
        colours: Option<Vec<u8>>,
        transparent: Option<u8>,
    ) -> io::Result<()> {
        let frame = gif::Frame {
            width: self.size[0],
            height: self.size[1],
            delay: self.delay,
            palette: colours,
            transparent,
            buffer: self.lzw.take_frame().into(),
            ..gif::Frame::default()
        };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)
    }

    pub(super) fn finish(self) -> io::Result<PendingFile> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
