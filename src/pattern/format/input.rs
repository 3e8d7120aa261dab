//! From a stream of bytes to text, if it is short enough to hold.

use std::io::{self, BufRead, BufReader, Cursor, Read, Write};

use encoding_rs::{CoderResult, Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use crate::error::{Error, Result};

/// The most that is held as text, after decompression. `long` reads patterns that are longer.
pub(super) const MAX_BYTES: usize = 256 << 20;
/// The work on a text goes by its lines as much as by its bytes.
const MAX_LINES: usize = 32_000_000;
pub(super) const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

pub(super) enum Input<'a> {
    Text(String),
    /// The bytes of a zip archive.
    Archive(Vec<u8>),
    /// All the bytes of a text that is past the limits.
    Long(Box<dyn Read + 'a>),
}

/// Puts words before what a reader has to say when it fails.
struct Explained<R>(R, &'static str);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explained = |why: io::Error| io::Error::new(why.kind(), format!("{}: {why}", self.1));
        self.0.read(buffer).map_err(explained)
    }
}

pub(super) fn read<'a>(reader: impl Read + 'a) -> Result<Input<'a>> {
    let failed = |cause: io::Error| Error::Pattern(cause.to_string());
    let (mut reader, mut start) = (Explained(reader, "cannot read it"), Vec::new());
    (&mut reader).take(GZIP_SIGNATURE.len() as u64).read_to_end(&mut start).map_err(failed)?;
    let is_gzip = start == GZIP_SIGNATURE;
    let mut reader: Box<dyn Read> = Box::new(Cursor::new(start).chain(reader));
    if is_gzip {
        let failure = "its gzip data is damaged or cut short";
        reader = Box::new(Explained(MultiGzDecoder::new(reader), failure));
    }
    let mut bytes = Vec::new();
    (&mut reader).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    bytes.shrink_to_fit();
    match check_limits(&bytes) {
        _ if bytes.starts_with(ZIP_SIGNATURE) => {
            check_size(bytes.len(), 0).map(|()| Input::Archive(bytes))
        }
        Ok(()) => decoded(bytes).map(Input::Text),
        Err(_) => Ok(Input::Long(Box::new(Cursor::new(bytes).chain(reader)))),
    }
}

pub(crate) fn read_text(reader: impl Read) -> Result<String> {
    match read(reader)? {
        Input::Text(text) => Ok(text),
        Input::Long(_) => Err(too_long()),
        Input::Archive(_) => {
            Err(Error::Pattern("it is a zip archive, which can only be opened as a pattern".into()))
        }
    }
}

fn decoded(mut bytes: Vec<u8>) -> Result<String> {
    if Encoding::for_bom(&bytes).is_none() {
        match String::from_utf8(bytes) {
            Ok(text) => return Ok(text),
            Err(why) => bytes = why.into_bytes(),
        }
    }
    // A stray byte becomes three, so the text needs the limit as well.
    let mut text = String::new();
    text.try_reserve_exact((bytes.len() * 3).min(MAX_BYTES) + 16)
        .map_err(|_| Error::Memory("there is not enough memory to read it".into()))?;
    match UTF_8.new_decoder().decode_to_string(&bytes, &mut text, true).0 {
        CoderResult::InputEmpty => Ok(text),
        CoderResult::OutputFull => Err(too_long()),
    }
}

/// The first few MiB of a file as text, or as much of that as can be read.
pub(crate) fn read_start(file: impl Read) -> String {
    /// More than the comments that a pattern can have.
    const LENGTH: u64 = 8 << 20;
    let mut reader = BufReader::new(file);
    let mut bytes = Vec::new();
    let _ = match reader.fill_buf() {
        Ok(start) if start.starts_with(&GZIP_SIGNATURE) => {
            MultiGzDecoder::new(reader).take(LENGTH).read_to_end(&mut bytes)
        }
        _ => reader.take(LENGTH).read_to_end(&mut bytes),
    };
    UTF_8.decode(&bytes).0.into_owned()
}

/// Refuses a text that is too long to be held whole.
pub(super) fn check_limits(text: &[u8]) -> Result<()> {
    let count = |ending| text.iter().filter(|&&byte| byte == ending).count();
    let may_have_too_many = (MAX_LINES..=MAX_BYTES).contains(&text.len());
    check_size(text.len(), if may_have_too_many { count(b'\n').max(count(b'\r')) } else { 0 })
}

pub(super) fn check_size(bytes: usize, lines: usize) -> Result<()> {
    if bytes > MAX_BYTES || lines > MAX_LINES { Err(too_long()) } else { Ok(()) }
}

pub(super) fn too_long() -> Error {
    Error::Pattern(format!(
        "it is longer than the limit of {} MiB or {MAX_LINES} lines of text, which only macrocell \
         and the cells of a grid of a stated size may pass",
        MAX_BYTES >> 20
    ))
}

/// Takes text only to measure it, and fails once that is too long to be held whole.
#[derive(Default)]
pub(super) struct Gauge {
    bytes: usize,
    lines: usize,
}

impl Write for Gauge {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.bytes += text.len();
        self.lines += text.iter().filter(|&&byte| byte == b'\n').count();
        check_size(self.bytes, self.lines).map_err(io::Error::other)?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
