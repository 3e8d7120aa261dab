//! Which format a text is in, or what it is instead.

use super::{
    apgcode,
    header::is_header,
    left_out::LeftOut,
    life, macrocell, mcell,
    picture::{
        self,
        matrix::{self, Matrix},
        symbols::{self, Row, Symbols},
    },
    rle,
    setting::Reading,
    text::{COMMENT_MARKS, Line, Lines, is_blank, is_position, quoted, strip_prefix_in_any_case},
};
use crate::error::{Error, Result};

type Reader = for<'a> fn(Lines<'a>, LeftOut<'a>) -> Result<Reading>;

const FORMATS: &str = "RLE, plaintext, 0s and 1s, Life 1.05 or 1.06, MCell or macrocell";
/// After this many lines of cells, the rest of a Life 1.05 or 1.06 file needs no look.
const DECISIVE_LINES: usize = 100;
pub(super) const SCRIPT_EXTENSIONS: [&str; 2] = ["lua", "py"];
pub(super) const SCRIPT: &str =
    "a Lua or Python script, not a pattern: run it in Golly, and save what it makes";
const PAGE_STARTS: [&str; 7] = ["<!doctype", "<html", "<head", "<body", "<?xml", "<meta", "<!--"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Apgcode,
    Life,
    Macrocell,
    Matrix,
    MCell,
    Picture,
    Rle,
}

impl Format {
    fn reader(self) -> Reader {
        match self {
            Self::Apgcode => apgcode::read,
            Self::Life => life::read,
            Self::Macrocell => macrocell::read,
            Self::Matrix => picture::read::<Matrix>,
            Self::MCell => mcell::read,
            Self::Picture => picture::read::<Symbols>,
            Self::Rle => rle::read,
        }
    }
}

pub(super) fn reader(lines: Lines) -> Result<Reader> {
    let Some(first) = lines.without(&[]).next() else {
        return Err(Error::Pattern("it is empty, and holds no pattern".into()));
    };
    refuse_other_kinds(first)?;
    if is_script(lines) {
        return Err(Error::Pattern(format!("this is {SCRIPT}")));
    }
    format(lines.without(&[])).map(Format::reader).ok_or_else(|| {
        if first.text.contains('\0') {
            let kind = "binary data, or UTF-16 with no byte-order mark";
            return Error::Pattern(format!("this is {kind}, not a pattern in text"));
        }
        let line = lines.without(COMMENT_MARKS).next().unwrap_or(first);
        line.error(line.text, format!("{} is not a pattern in {FORMATS}", quoted(line.text)))
    })
}

/// Whether a text is meant as a pattern. Numbers under a heading are taken for some other table.
pub(super) fn is_pattern_file(lines: Lines) -> bool {
    let has_heading =
        lines.without(COMMENT_MARKS).next().is_some_and(|line| !matrix::is_row(line.text));
    let is_table = || match format(lines.without(&[])) {
        Some(Format::Matrix) => has_heading,
        // Each row of a census's table starts with a code.
        Some(Format::Apgcode) => lines.without(COMMENT_MARKS).all(|line| line.text.contains(',')),
        _ => false,
    };
    reader(lines).is_ok() && !is_table()
}

fn format<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Format> {
    let mut clues = Clues::default();
    while let Some(line) = lines.next() {
        if macrocell::is_signature(line) {
            return Some(Format::Macrocell);
        } else if is_header(line.text) {
            return Some(Format::Rle);
        } else if !clues.mcell_directive && mcell::is_signature(line) {
            // Some files have MCell's directives above cells in another format.
            if lines.clone().any(mcell::is_cells) {
                return Some(Format::MCell);
            }
            clues.mcell_directive = true;
        }
        clues.take(line);
        if clues.life_directive && clues.rows + clues.positions > DECISIVE_LINES {
            break;
        }
    }
    clues.format()
}

/// The text with blanks for the `>` that mail and forums put before a quotation, if it has no
/// pattern outside the quotation.
pub(super) fn without_quote_marks(text: &str) -> Option<String> {
    let is_quoted = |line: &Line| line.text.starts_with('>');
    let lines = Lines::new(text).without(&[]);
    if !text.contains('>')
        || !lines.clone().any(|line| is_quoted(&line))
        || format(lines.filter(|line| !is_quoted(line))).is_some()
    {
        return None;
    }
    let mut is_in_margin = true;
    let unquoted = text.chars().map(|c| {
        is_in_margin = matches!(c, '\n' | '\r') || is_in_margin && (c == '>' || is_blank(c));
        if is_in_margin && c == '>' { ' ' } else { c }
    });
    Some(unquoted.collect())
}

/// A page that quotes a pattern is refused too: its markup may have changed the cells.
fn refuse_other_kinds(first: Line) -> Result<()> {
    let starts_with = |start| strip_prefix_in_any_case(first.text, start).is_some();
    let is_netpbm = matches!(
        first.text.as_bytes(),
        [b'P', b'1'..=b'7'] | [b'P', b'1'..=b'7', b' ', b'1'..=b'9', ..]
    );
    let kind = if PAGE_STARTS.into_iter().any(starts_with) {
        "a web page, not a pattern: download the file that the page links to, or copy the pattern"
    } else if starts_with("{\\rtf") {
        "rich text, not a pattern: save it as plain text"
    } else if starts_with("\u{fffd}PNG") || starts_with("GIF89a") || is_netpbm {
        "a picture, not a pattern"
    } else if starts_with("@RULE") {
        "a rule table, not a pattern: give it with --rule, or put it after a pattern's cells"
    } else {
        return Ok(());
    };
    Err(Error::Pattern(format!("this is {kind}")))
}

/// Whether a text begins as Golly's scripts do. One that quotes a pattern is still no pattern.
fn is_script(lines: Lines) -> bool {
    const SIGNS: [&str; 6] = [
        "local g = golly",
        "g = golly(",
        "import golly",
        "from golly ",
        "import glife",
        "from glife",
    ];
    let mut start =
        lines.without(&[]).take(DECISIVE_LINES).take_while(|line| !is_header(line.text));
    start.any(|line| SIGNS.iter().any(|sign| line.text.starts_with(sign)))
}

/// What speaks for the formats that need no signature. The numbers count lines.
#[derive(Default)]
struct Clues {
    life_directive: bool,
    mcell_directive: bool,
    hash_comment: bool,
    brackets: bool,
    runs: bool,
    apgcodes: usize,
    positions: usize,
    matrix_rows: usize,
    rows: usize,
    live_rows: usize,
    /// Lines of only `#`, which are rows or empty comments.
    hashes: usize,
    other_lines: usize,
}

impl Clues {
    fn take(&mut self, line: Line) {
        let text = line.text;
        match symbols::row(text) {
            Some(Row::Hashes) => self.hashes += 1,
            Some(row) => {
                self.rows += 1;
                self.live_rows += usize::from(row == Row::Live);
            }
            None if text.starts_with(COMMENT_MARKS) => {
                self.life_directive |= life::is_directive(line);
                self.hash_comment |= text.starts_with('#');
            }
            None if is_position(text) => self.positions += 1,
            None if self.runs || rle::is_runs(text) => self.runs = true,
            None if apgcode::is_apgcode(text) => self.apgcodes += 1,
            None if matrix::is_row(text) => {
                self.matrix_rows += 1;
                self.brackets |= text.contains('[');
            }
            None => self.other_lines += 1,
        }
    }

    fn format(&self) -> Option<Format> {
        // A line of stars or a few numbers in a page of prose is no pattern.
        let stands_out = |lines: usize| lines > 0 && self.other_lines <= 2 * lines;
        let is_alone = self.other_lines == 0;
        let hashes = if self.hash_comment && self.rows == 0 { 0 } else { self.hashes };
        let (rows, live_rows) = (self.rows + hashes, self.live_rows + hashes);
        let declared = self.life_directive && (self.rows + self.positions > 0 || is_alone);
        let is_matrix = stands_out(self.matrix_rows)
            && (self.matrix_rows > 1 || self.brackets || is_alone)
            && self.matrix_rows > self.live_rows
            && self.matrix_rows >= self.positions;
        if self.runs {
            Some(Format::Rle)
        } else if is_matrix && !declared {
            Some(Format::Matrix)
        } else if declared || self.positions > rows.max(self.other_lines) {
            Some(Format::Life)
        } else if stands_out(self.apgcodes) && self.live_rows == 0 {
            Some(Format::Apgcode)
        } else if stands_out(live_rows) || rows > 0 && is_alone {
            Some(Format::Picture)
        } else {
            self.mcell_directive.then_some(Format::MCell)
        }
    }
}

pub(super) fn is_cells_in_some_format(text: &str) -> bool {
    let is_row =
        || symbols::row(text) == Some(Row::Live) || matrix::is_row(text) && text.contains('1');
    !text.starts_with(COMMENT_MARKS)
        && (rle::is_runs(text) || apgcode::is_apgcode(text) || text.len() > 2 && is_row())
}
