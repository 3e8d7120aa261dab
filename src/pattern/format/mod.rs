//! Pattern files. Content decides how one is read, and its extension how one is written.

mod apgcode;

mod archive;
mod canvas;
mod detect;
mod header;
mod inline;
mod input;
mod left_out;
mod life;
mod long;
mod macrocell;
mod mcell;
mod notes;
mod own;
mod picture;
mod plaintext;
mod remarks;
mod rle;
mod runs;
mod script;
mod setting;
mod suffix;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod world_comment;

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    str::FromStr,
};

use flate2::{Compression, write::GzEncoder};

use super::Pattern;
use crate::{
    error::{Error, Result},
    grid::{Point, Rect, Region, Size},
    platform::{
        atomic::{failed, write_atomically},
        files,
    },
    rule::Rule,
    tree::Cells,
};
use archive::Archive;
use input::Input;
use left_out::LeftOut;
use long::LongFile;
use setting::Reading;
use text::{Member, Tables};

pub(crate) use apgcode::{apgcode_strips, is_apgcode};

pub(crate) use input::{read_start, read_text};
pub(crate) use suffix::split_off_grid;
pub(crate) use tables::{EXAMPLE_TABLES, is_table_file};
pub(crate) use text::{lines, printable, quoted};

/// The usual extensions of the files that can be read. It is the content that decides.
pub(crate) const READ_EXTENSIONS: &[&str] =
    &["rle", "cells", "lif", "life", "mc", "mcl", "gz", "txt", "csv", "json", "rule", "zip"];
/// The usual extension of each [`Format`], with the best first.
pub(crate) const WRITTEN_EXTENSIONS: &[&str] = &["rle", "mc", "cells", "lif"];
/// A pattern that no grid can hold is written cell by cell only up to this population,
const MOST_CELLS_TO_LIST: f64 = 1e8;
/// and its text is measured beforehand if it has more cells than this.
const FEW_CELLS_TO_LIST: f64 = 4e6;

/// A format that patterns can be saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Rle,
    Macrocell,
    Plaintext,
    Life106,
}

impl Format {
    pub(crate) fn for_path(path: &Path) -> Result<Self> {
        let name = path.file_stem().filter(|_| is_gzip(path)).map_or(path, Path::new);
        match extension(name).as_str() {
            "rle" => Ok(Self::Rle),
            "mc" => Ok(Self::Macrocell),
            "cells" | "txt" => Ok(Self::Plaintext),
            "lif" | "life" => Ok(Self::Life106),
            _ => Err(about(path, "the extension picks the format: use .rle, .mc, .cells or .lif")),
        }
    }

    /// Refuses a rule whose states this format cannot hold.
    pub(crate) fn check(self, rule: Rule) -> Result<()> {
        let name = match self {
            Self::Plaintext if rule.states() > 2 => "plaintext",
            Self::Life106 if rule.states() > 2 => "Life 1.06",
            _ => return Ok(()),
        };
        Err(Error::Pattern(format!(
            "{name} holds only two states, and {rule} has {}: save it as .rle",
            rule.states()
        )))
    }

    /// RLE, which every program reads, unless only macrocell can hold the pattern.
    pub(crate) fn best_for(pattern: &Pattern) -> Self {
        if Self::Rle.check_size(pattern).is_ok() { Self::Rle } else { Self::Macrocell }
    }

    /// Refuses a pattern whose file would be absurd, or could not be read back.
    pub(crate) fn check_size(self, pattern: &Pattern) -> Result<()> {
        let area = pattern.cells.area();
        let is_listable = || match &pattern.cells {
            Cells::Tree(tree) if area.size().is_err() => {
                area.width.max(area.height) <= i128::from(runs::LONGEST)
                    && tree.population().to_f64() <= MOST_CELLS_TO_LIST
                    && tree.can_be_built_from_runs(pattern.rule.planes())
                    && (tree.population().to_f64() <= FEW_CELLS_TO_LIST
                        || self.write(pattern, &mut input::Gauge::default()).is_ok())
            }
            Cells::Tree(_) | Cells::Dense(_) => true,
        };
        let near = Region::of_cell(Point::default())
            .with_margin(Rect::MAX_COORDINATE.into(), Rect::MAX_COORDINATE.into());
        let limit = match self {
            Self::Rle if !is_listable() => "is too much for RLE".into(),
            Self::Life106 if !is_listable() => "is too much for Life 1.06".into(),
            Self::Life106 if !near.contains(area) => "lies too far out for Life 1.06".into(),
            Self::Plaintext if area.size().is_err() => {
                format!("is too much for plaintext, which ends at {} a side", Size::MAX_SIDE)
            }
            _ => return Ok(()),
        };
        let (population, Region { width, height, .. }) = (pattern.cells.population(), area);
        Err(Error::Pattern(format!("a pattern of {population} cells in {width}x{height} {limit}")))
    }

    pub(crate) fn write(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Rle => rle::write(pattern, out),
            Self::Macrocell => macrocell::write(pattern, out),
            Self::Plaintext => plaintext::write(pattern, out),
            Self::Life106 => life::write(pattern, out),
        }
    }
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is meant as a pattern, even one with a rule or a size that would be refused.
pub(crate) fn holds_pattern(file: File) -> bool {
    let start = input::read_start(file);
    start.as_bytes().starts_with(input::ZIP_SIGNATURE)
        || detect::is_pattern_file(text::Lines::new(&start))
}

fn is_gzip(path: &Path) -> bool {
    extension(path) == "gz"
}

/// An error about a file.
pub(crate) fn about(path: &Path, problem: impl std::fmt::Display) -> Error {
    Error::Pattern(format!("{}: {problem}", printable(&path.to_string_lossy())))
}

/// Reads a text that is within the limits, and finds the rule that the user has `typed`.
fn read_whole(
    text: &str,
    (path, archived): (Option<&Path>, &[Member]),
    typed: Option<&str>,
) -> Result<(Reading, Option<Rule>)> {
    let unquoted = detect::without_quote_marks(text);
    let parts = inline::split(unquoted.as_deref().unwrap_or(text))?;
    let mut tables =
        Tables { archived, is_saved_table: parts.is_saved_table, ..Tables::beside(path) }
            .with_inline(parts.table.as_ref());
    let rule = typed.map(|typed| tables.choose(typed)).transpose()?;
    let respelled = picture::wires::respelled(&parts.pattern, rule.is_some_and(Rule::has_wires));
    let text = respelled.as_deref().unwrap_or(&parts.pattern);
    let lines = text::Lines::new(text).with_tables(&tables);
    let mut reading = detect::reader(lines)?(lines, LeftOut::new(detect::is_cells_in_some_format))?;
    if let Some(warning) = tables.check_inline(reading.setting.rule)? {
        reading.notes.warnings.push(warning);
        reading.notes.left_out = Some("its rule table");
    }
    Ok((reading, rule))
}

impl Pattern {
    /// Reads a file of RLE, plaintext or another picture, a matrix, Life 1.05 or 1.06, MCell,
    /// macrocell or an apgcode, which may be gzipped or in a zip archive. Its content decides which.
    ///
    /// # Errors
    /// If it cannot be read, holds no pattern, is cut short, contradicts itself, or names a rule,
    /// grid or size that cellforge lacks. The message gives the line and column where there is one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::open_for_rule(path.as_ref(), None)?.0)
    }

    /// Also finds the rule that the user has `typed`, whose table may be inside or beside the file.
    pub(crate) fn open_for_rule(path: &Path, typed: Option<&str>) -> Result<(Self, Option<Rule>)> {
        let file = files::open(path).map_err(failed(path))?;
        Self::read_stream(file, Some(path), typed).map_err(|problem| match problem {
            Error::Rule { .. } => problem,
            Error::Memory(_) => Error::Memory(about(path, problem).to_string()),
            Error::Pattern(_) if detect::SCRIPT_EXTENSIONS.contains(&extension(path).as_str()) => {
                about(path, format_args!("this is {}", detect::SCRIPT))
            }
            _ => about(path, problem),
        })
    }

    /// Reads a stream and finds the `typed` rule. `path` is the stream's file, if it has one.
    pub(crate) fn read_stream(
        stream: impl Read,
        path: Option<&Path>,
        typed: Option<&str>,
    ) -> Result<(Self, Option<Rule>)> {
        match input::read(stream)? {
            Input::Text(text) => Self::read(&text, path, typed),
            Input::Long(stream) => Self::read_long(stream, path, typed),
            Input::Archive(bytes) => Self::read_archive(&Archive::read(&bytes)?, path, typed),
        }
    }

    /// Reads a text and finds the `typed` rule. `path` is the text's file, if it has one.
    pub(crate) fn read(
        text: &str,
        path: Option<&Path>,
        typed: Option<&str>,
    ) -> Result<(Self, Option<Rule>)> {
        if input::check_limits(text.as_bytes()).is_err() {
            return Self::read_long(text.as_bytes(), path, typed);
        }
        let (reading, rule) = read_whole(text, (path, &[]), typed)?;
        Ok((reading.into_pattern()?, rule))
    }

    fn read_archive(
        archive: &Archive,
        path: Option<&Path>,
        typed: Option<&str>,
    ) -> Result<(Self, Option<Rule>)> {
        let Member { name, text } = &archive.pattern;
        let in_archive = |problem| archive::within(name, problem);
        let (reading, rule) =
            read_whole(text, (path, &archive.tables), typed).map_err(in_archive)?;
        let mut pattern = reading.into_pattern().map_err(in_archive)?;
        pattern.left_out = Some("the rest of its archive");
        pattern.warnings.extend(
            archive
                .script
                .iter()
                .map(|script| format!("the archive's script {} is not run", quoted(script))),
        );
        Ok((pattern, rule))
    }

    fn read_long(
        stream: impl Read,
        path: Option<&Path>,
        typed: Option<&str>,
    ) -> Result<(Self, Option<Rule>)> {
        let file = LongFile::read(stream)?;
        let (reading, rule) = read_whole(&file.outline, (path, &[]), typed)?;
        Ok((file.complete(reading)?.into_pattern()?, rule))
    }

    /// Reads a stream to its end, as [`Pattern::open`] reads a file.
    ///
    /// # Errors
    /// As for [`Pattern::open`].
    pub fn from_reader(reader: impl Read) -> Result<Self> {
        Ok(Self::read_stream(reader, None, None)?.0)
    }

    /// Reads the contents of a file, as [`Pattern::open`] does.
    ///
    /// # Errors
    /// As for [`Pattern::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_reader(bytes)
    }

    /// Writes `.rle` (RLE), `.mc` (macrocell), `.cells` (plaintext) or `.lif` (Life 1.06), gzipped if
    /// `.gz` follows. Each keeps the rule, grid, position, generation and notes, and only macrocell
    /// holds a pattern of any size. An existing file is replaced whole or not at all.
    ///
    /// # Errors
    /// If the extension is none of these, the format cannot hold the pattern, or writing fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = Format::for_path(path)?;
        format.check(self.rule)?;
        notes::check(self).map_err(|why| about(path, why))?;
        format
            .check_size(self)
            .map_err(|why| about(path, format_args!("{why}: save it as .mc")))?;
        write_atomically(path, |out| {
            if !is_gzip(path) {
                return format.write(self, out);
            }
            let mut zipped = io::BufWriter::new(GzEncoder::new(out, Compression::default()));
            format.write(self, &mut zipped)?;
            zipped.into_inner()?.try_finish()
        })
    }

    /// Writes RLE with the rule, grid, position and generation, so that Golly can continue it.
    ///
    /// # Errors
    /// If `out` fails, or the pattern is too large for RLE.
    pub fn write_rle(&self, mut out: impl Write) -> io::Result<()> {
        notes::check(self).and_then(|()| Format::Rle.check_size(self)).map_err(io::Error::other)?;
        Format::Rle.write(self, &mut out)
    }

    /// The text that [`Pattern::write_rle`] writes. A pattern that is too large for RLE comes out as
    /// macrocell, which [`Pattern`] and Golly read as well.
    pub fn to_rle(&self) -> String {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = Format::best_for(self).write(self, &mut bytes);
        String::from_utf8(bytes).unwrap_or_default()
    }
}

/// Reads any of the formats that [`Pattern::open`] does.
///
/// ```
/// let glider: cellforge::Pattern = ".O.\n..O\nOOO".parse()?;
/// assert!(glider.to_rle().ends_with("bo$2bo$3o!\n"));
/// # Ok::<(), cellforge::Error>(())
/// ```
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text, None, None)?.0)
    }
}
