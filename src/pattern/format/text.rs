//! Lines of text that know where they are, and the part of a file that holds cells.

use std::{fmt::Display, path::Path};

use crate::{
    error::{Error, Result},
    grid::{Generation, Point, Rect},
    rule::Rule,
};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// The hyphen, and the minus sign and en dash that word processors and web pages put in its place.
pub(super) const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// The lines of a text, whatever ends them.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    passed: usize,
    tables: Option<&'a Tables<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without the blanks around it.
    pub(super) text: &'a str,
    pub(super) untrimmed: &'a str,
    number: usize,
    /// Where a rule that it names is looked for.
    tables: Option<&'a Tables<'a>>,
}

/// What a line is to a format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Cells, or near enough that a fault in it must be reported.
    Cells,
    /// Cells that end the pattern.
    LastCells,
    /// A blank line, a comment or a directive, which may stand anywhere.
    Aside,
    /// Anything else, which may stand before and after the cells.
    Prose,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        const DOS_END_OF_FILE: char = '\x1a';
        let padding = |c| is_blank(c) || c == DOS_END_OF_FILE || c == '\0';
        Self {
            rest: text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(padding),
            passed: 0,
            tables: None,
        }
    }

    /// Every line of a piece of some longer text, which has `passed` lines before it.
    pub(super) fn of_piece(piece: &'a str, passed: usize) -> Self {
        Self { rest: piece, passed, tables: None }
    }

    pub(super) fn tables(self) -> Tables<'a> {
        self.tables.copied().unwrap_or_default()
    }

    pub(super) fn with_tables(self, tables: &'a Tables<'a>) -> Self {
        Self { tables: Some(tables), ..self }
    }

    /// The lines from the first of cells to the last. Prose among them is an error, since leaving
    /// it out could change the pattern.
    pub(super) fn body(mut self, role: impl Fn(&str) -> Role) -> Result<Self> {
        let mut span: Option<(Self, Self)> = None;
        let mut prose = None;
        while let (before, Some(line)) = (self, self.next()) {
            let role = role(line.text);
            match (role, prose) {
                (Role::Aside, _) => {}
                (Role::Prose, _) => prose = prose.or(span.map(|_| line)),
                (_, Some(prose)) => return Err(prose.interrupts()),
                (_, None) => span = Some((span.map_or(before, |(first, _)| first), self)),
            }
            if role == Role::LastCells {
                break;
            }
        }
        let (first, after) = span.unwrap_or((self, self));
        Ok(Self { rest: &first.rest[..first.rest.len() - after.rest.len()], ..first })
    }

    /// Whether `line`, of the same text, is one of these.
    pub(super) fn holds(self, line: Line) -> bool {
        self.rest.as_bytes().as_ptr_range().contains(&line.untrimmed.as_ptr())
    }

    /// The lines that are not blank and do not start with one of `marks`.
    pub(super) fn without(self, marks: &[char]) -> impl Iterator<Item = Line<'a>> + Clone {
        self.filter(move |line| !line.text.is_empty() && !line.text.starts_with(marks))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let bytes = self.rest.as_bytes();
        let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let end = end.unwrap_or(bytes.len());
        let ending = match bytes[end..] {
            [] => 0,
            // CRLF after a second conversion to CRLF.
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let untrimmed = &self.rest[..end];
        self.rest = &self.rest[end + ending..];
        self.passed += 1;
        let text = match untrimmed.as_bytes() {
            [b'!'..=b'~', .., b'!'..=b'~'] => untrimmed,
            _ => untrimmed.trim_matches(is_blank),
        };
        Some(Line { text, untrimmed, number: self.passed, tables: self.tables })
    }
}

impl<'a> Line<'a> {
    /// Counted from 1.
    pub(super) fn number(self) -> usize {
        self.number
    }

    pub(super) fn tables(self) -> Tables<'a> {
        self.tables.copied().unwrap_or_default()
    }

    /// Fills `slot` with what `part` of this line says, unless an earlier line has said otherwise.
    pub(super) fn state_once<T: Copy + PartialEq>(
        self,
        part: &str,
        value: T,
        slot: &mut Option<T>,
    ) -> Result<()> {
        if slot.replace(value).is_some_and(|earlier| earlier != value) {
            let problem = "differs from what the file has said before: delete one of the two";
            return Err(self.error(part, format!("{} {problem}", quoted(part))));
        }
        Ok(())
    }

    /// How many blanks it starts with.
    pub(super) fn indent(self) -> usize {
        self.untrimmed.chars().take_while(|&c| is_blank(c)).count()
    }

    pub(super) fn warning(self, problem: impl Display) -> String {
        format!("line {}: {problem}", self.number)
    }

    /// An error at `part`, which is a slice of this line.
    pub(super) fn error(self, part: &str, problem: impl Display) -> Error {
        let offset = part.as_ptr().addr().saturating_sub(self.untrimmed.as_ptr().addr());
        let column = self.untrimmed.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        Error::Pattern(format!("line {}, column {column}: {problem}", self.number))
    }

    /// An error at the character that `part` starts with.
    pub(super) fn unexpected(self, part: &str, expected: &str) -> Error {
        let found = part.chars().next().unwrap_or(' ');
        self.error(part, format_args!("found {found:?} where {expected} should be"))
    }

    pub(super) fn interrupts(self) -> Error {
        let problem = format!("{} is in the middle of the pattern", quoted(self.text));
        self.error(self.text, problem + " and is neither cells nor a comment")
    }

    /// The word after a leading `#`, and what follows it.
    pub(super) fn directive(self) -> Option<(&'a str, &'a str)> {
        let text = self.text.strip_prefix('#')?;
        let end = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
        Some((&text[..end], text[end..].trim_start()))
    }

    /// What follows `#name`, in any letter case.
    pub(super) fn value_of(self, name: &str) -> Option<&'a str> {
        self.directive().filter(|(word, _)| word.eq_ignore_ascii_case(name)).map(|(_, rest)| rest)
    }

    pub(super) fn generation(self, part: &str) -> Result<Generation> {
        part.parse().map_err(|_| {
            self.error(part, format!("{} is not a generation from 0 to below 2^128", quoted(part)))
        })
    }

    /// Reads `part` as x and y.
    pub(super) fn position(self, part: &str) -> Result<(i64, i64)> {
        let Point { x, y } = self.position_within(part, Rect::MAX_COORDINATE.ilog2())?;
        Ok((x as i64, y as i64))
    }

    /// Reads `part` as x and y, each within 2^`power` of 0.
    #[inline]
    pub(super) fn position_within(self, part: &str, power: u32) -> Result<Point> {
        let coordinate = |text: &str| {
            integer(text).filter(|at: &i128| at.unsigned_abs() <= 1 << power).ok_or_else(|| {
                self.error(
                    text,
                    format!("{} is not a whole number within 2^{power} of 0", quoted(text)),
                )
            })
        };
        let (x, y) = pair(part).ok_or_else(|| {
            self.error(part, format!("{} is not a position, which is two numbers", quoted(part)))
        })?;
        Ok(Point::new(coordinate(x)?, coordinate(y)?))
    }
}

/// The lines of a text as they were typed, whatever ends them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    Lines::new(text).map(|line| line.untrimmed)
}

/// The words of a text that has exactly two, in quotes or not, with blanks or a separator between.
#[inline]
fn pair(text: &str) -> Option<(&str, &str)> {
    let is_gap = |byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
    let text = text.trim_matches('"');
    let (first, rest) = text.split_at(text.bytes().position(is_gap)?);
    let second = &rest[rest.bytes().position(|byte| !is_gap(byte))?..];
    (!second.bytes().any(is_gap)).then_some((first, second))
}

pub(super) fn is_position(text: &str) -> bool {
    pair(text).is_some_and(|(x, y)| is_integer(x) && is_integer(y))
}

pub(super) fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix(MINUS_SIGNS).or(text.strip_prefix('+')).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

#[inline]
fn integer(text: &str) -> Option<i128> {
    text.parse().ok().or_else(|| text.replacen(MINUS_SIGNS, "-", 1).parse().ok())
}

/// Whether a line is a spreadsheet's row of numbers but for its first field, as `#N/A,1,0` is.
pub(super) fn has_one_bad_field(text: &str) -> bool {
    let Some((first, rest)) = text.split_once([',', ';', '\t']) else { return false };
    let is_comment = first.starts_with(['#', '!']) && (first.len() == 1 || first.contains(' '));
    !is_comment && rest.split([',', ';', '\t']).all(is_integer)
}

/// White space, and the invisible characters that come along when text is copied or joined.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, BYTE_ORDER_MARK | '\u{200b}')
}

/// Whether at least half of what is not blank belongs to an alphabet.
pub(super) fn is_mostly(text: &str, in_alphabet: impl Fn(char) -> bool) -> bool {
    let votes = text.chars().filter(|&c| !is_blank(c)).map(|c| if in_alphabet(c) { 1 } else { -1 });
    votes.sum::<i64>() >= 0
}

/// Whether at most one kind of letter or digit is outside an alphabet, which is too few for prose.
pub(super) fn has_no_words(text: &str, in_alphabet: impl Fn(char) -> bool) -> bool {
    let mut strays = text.chars().filter(|&c| c.is_alphanumeric() && !in_alphabet(c));
    strays.next().is_none_or(|first| strays.all(|stray| stray == first))
}

/// Whether a line starts with a capitalised word, as `Look!` does, which cells could nearly spell.
pub(super) fn starts_like_a_sentence(text: &str) -> bool {
    let word =
        text.split(is_blank).next().unwrap_or("").trim_end_matches(['.', ',', ':', '!', '?']);
    let rest = word.strip_prefix(char::is_uppercase).unwrap_or("");
    !rest.is_empty() && rest.chars().all(char::is_lowercase)
}

pub(super) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The start of some text from a file, fit for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Text that stays text on one line: whatever could steer a terminal or start a line is a space.
pub(crate) fn printable(text: &str) -> String {
    let separates_or_reorders = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || separates_or_reorders(c), " ")
}

/// Where a rule table is looked for, before the folders that are always searched. `tables.rs` does
/// the looking.
#[derive(Clone, Copy, Default)]
pub(super) struct Tables<'a> {
    /// The table that the pattern file holds, and the number of lines before it.
    pub(super) inline: Option<(&'a str, usize)>,
    /// Whether cellforge has saved that table there.
    pub(super) is_saved_table: bool,
    /// The tables of the archive that the pattern is in.
    pub(super) archived: &'a [Member],
    /// The pattern's folder.
    pub(super) folder: Option<&'a Path>,
    /// The rule that the user has asked for. A table stands for whichever the pattern names.
    pub(super) chosen: Option<Rule>,
}

pub(super) const COMMENT_MARKS: &[char] = &['!', '#'];

/// One file of an archive.
pub(super) struct Member {
    /// Its name, without any folders.
    pub(super) name: String,
    pub(super) text: String,
}
