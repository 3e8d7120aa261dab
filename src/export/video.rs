//! MP4 and WebM, which the `ffmpeg` on the `PATH` encodes from a stream of frames.

use std::{
    ffi::OsString,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, SyncSender},
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    camera::Frame,
    yuv::{Yuv, write_planes},
};
use crate::{
    error::Result,
    pattern::format::printable,
    platform::atomic::{PendingFile, failed},
};

const NO_FFMPEG: &str = "a video needs the program ffmpeg, and there is none on the PATH. Install \
    it with `apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, or from \
    ffmpeg.org. A .gif needs none";
const DEFAULT_FRAME_RATE: &str = "30";
/// Says which colours the numbers mean, since players would guess by the size of the picture.
const COLOUR_OPTIONS: &str =
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
/// Of what ffmpeg says when it fails, so many lines are passed on. The first name the cause.
const LINES_OF_COMPLAINT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Mp4,
    WebM,
}

impl Container {
    /// The encoders that will do, with their options, and the best first. Builds of ffmpeg differ
    /// in which they have.
    fn encoders(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Mp4 => &[
                ("libx264", "-preset veryfast -crf 20"),
                ("libopenh264", "-b:v 20M"),
                ("mpeg4", "-q:v 2"),
            ],
            Self::WebM => &[
                ("libvpx-vp9", "-crf 30 -b:v 0 -deadline realtime -cpu-used 6"),
                ("libvpx", "-crf 10 -b:v 20M -deadline realtime"),
            ],
        }
    }

    fn options(self) -> &'static str {
        match self {
            // With its index in front, a video can play while it is downloaded.
            Self::Mp4 => "-movflags +faststart -f mp4",
            Self::WebM => "-f webm",
        }
    }

    /// The best encoder that ffmpeg has, with its options. The error's kind is `NotFound` if there
    /// is no ffmpeg.
    pub(crate) fn find_encoder(self) -> io::Result<(&'static str, &'static str)> {
        let list = ffmpeg().arg("-encoders").stdin(Stdio::null()).output().map_err(cannot_start)?;
        let list = String::from_utf8_lossy(&list.stdout);
        let is_listed =
            |name| list.lines().any(|line| line.split_whitespace().nth(1) == Some(name));
        let found = self.encoders().iter().find(|&&(name, _)| is_listed(name));
        found.copied().ok_or_else(|| {
            let best = self.encoders()[0].0;
            io::Error::other(format!(
                "the ffmpeg on the PATH cannot encode it: install one with {best}"
            ))
        })
    }
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error"]);
    // Ctrl+C must not reach ffmpeg, which has yet to take the last frames and close the file.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

fn cannot_start(cause: io::Error) -> io::Error {
    match cause.kind() {
        io::ErrorKind::NotFound => io::Error::new(cause.kind(), NO_FFMPEG),
        _ => io::Error::new(cause.kind(), format!("cannot start ffmpeg: {cause}")),
    }
}

pub(super) struct Video {
    /// It comes first, so that on a drop it has ended before its file is removed.
    encoder: Encoder,
    file: PendingFile,
    width: usize,
    /// The colour of each tone of a distant picture. It is empty until there is one.
    tones: Vec<Yuv>,
}

/// ffmpeg at work.
struct Encoder {
    process: Child,
    /// There is none once the frames have ended.
    feed: Option<Feed>,
    /// Gathers what it says, which would otherwise fill the pipe and stop it.
    listener: Option<JoinHandle<String>>,
}

impl Video {
    pub(super) fn begin(
        path: &Path,
        container: Container,
        [width, height]: [u32; 2],
        frame_time: Option<Duration>,
    ) -> Result<Self> {
        let (codec, quality) = container.find_encoder().map_err(failed(path))?;
        let rate = frame_time
            .map_or(DEFAULT_FRAME_RATE.into(), |time| format!("1000000/{}", time.as_micros()));
        let input = format!(
            "-f rawvideo -pix_fmt yuv420p {COLOUR_OPTIONS} -s {width}x{height} -framerate {rate} -i -"
        );
        let output = format!("{COLOUR_OPTIONS} -c:v {codec} {quality} {} -y", container.options());
        // ffmpeg never sees the name that the user gave, and takes this one only for a file's.
        let (file, temporary) = PendingFile::for_another_program(path)?;
        let mut target = OsString::from("file:");
        target.push(temporary);

        let mut command = ffmpeg();
        command.args(input.split(' ')).args(output.split(' ')).arg(target);
        let encoder = Encoder::start(&mut command).map_err(failed(path))?;
        Ok(Self { encoder, file, width: width as usize, tones: Vec::new() })
    }

    pub(super) fn add(&mut self, frame: &Frame) -> io::Result<()> {
        let feed = self.encoder.feed.as_ref();
        let mut planes = feed.and_then(|feed| feed.empty.try_recv().ok()).unwrap_or_default();
        match frame {
            Frame::Cells(pixels, table) => {
                let colours: Vec<_> = table.as_chunks().0.iter().copied().map(Yuv::of).collect();
                write_planes(pixels, self.width, |index| colours[usize::from(index)], &mut planes);
            }
            Frame::Distant(picture, colours) => {
                if self.tones.is_empty() {
                    self.tones.extend(colours.each().map(Yuv::of));
                }
                let colours = &self.tones[..];
                let colour = |tone| colours[usize::from(u16::from_le_bytes(tone))];
                write_planes(picture.tones(), self.width, colour, &mut planes);
            }
        }
        // Sending fails once ffmpeg has stopped reading.
        if feed.is_some_and(|feed| feed.full.send(planes).is_ok()) {
            return Ok(());
        }
        self.encoder.finish()?;
        Err(io::Error::other("ffmpeg ended before the last frame"))
    }

    pub(super) fn finish(mut self) -> io::Result<PendingFile> {
        self.encoder.finish()?;
        Ok(self.file)
    }
}

/// A thread writes each frame to ffmpeg, while the run goes on to the next.
struct Feed {
    full: SyncSender<Vec<u8>>,
    /// The buffers come back, to be filled again.
    empty: Receiver<Vec<u8>>,
}

impl Feed {
    fn start(mut input: ChildStdin) -> io::Result<Self> {
        // With the usual 64 KiB, the two programs would take turns many times a frame.
        #[cfg(target_os = "linux")]
        let _ = nix::fcntl::fcntl(&input, nix::fcntl::FcntlArg::F_SETPIPE_SZ(1 << 20));
        let (full, frames) = mpsc::sync_channel::<Vec<u8>>(0);
        let (written, empty) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            for planes in frames {
                if input.write_all(&planes).is_err() {
                    break;
                }
                let _ = written.send(planes);
            }
        })?;
        Ok(Self { full, empty })
    }
}

impl Encoder {
    fn start(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let process = command.spawn().map_err(cannot_start)?;
        let mut encoder = Self { process, feed: None, listener: None };
        encoder.feed = encoder.process.stdin.take().map(Feed::start).transpose()?;
        if let Some(messages) = encoder.process.stderr.take() {
            encoder.listener = Some(thread::Builder::new().spawn(|| first_lines(messages))?);
        }
        Ok(encoder)
    }

    /// Ends the frames, and waits until the file is whole.
    fn finish(&mut self) -> io::Result<()> {
        self.feed = None;
        let status = self.process.wait()?;
        let said =
            self.listener.take().and_then(|listener| listener.join().ok()).unwrap_or_default();
        // At this level ffmpeg speaks only of errors, and after some, such as a full disk, it
        // still exits with 0.
        let has_failed_to_write = said.contains("Error writing") || said.contains("Error closing");
        if status.success() && !has_failed_to_write {
            return Ok(());
        }
        Err(io::Error::other(format!("ffmpeg failed ({status}): {}", printable(&said))))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Reads to the end, and keeps the start.
fn first_lines(messages: impl Read) -> String {
    let mut messages = BufReader::new(messages);
    let lines = messages.by_ref().split(b'\n').map_while(io::Result::ok).take(LINES_OF_COMPLAINT);
    let lines: Vec<_> =
        lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned()).collect();
    let _ = io::copy(&mut messages, &mut io::sink());
    lines.join("; ")
}
