//! Matrices of 0 and 1, as spreadsheets, NumPy, JSON and people write them.

use super::{Extent, Notation};
use crate::{
    error::Result,
    pattern::format::{
        canvas::Canvas,
        text::{
            COMMENT_MARKS, Line, Lines, Role, has_no_words, has_one_bad_field, is_blank, quoted,
        },
    },
};

/// The separators of spreadsheets, between which a field may be empty. The first that a file has
/// is its own, since a comma can also be a decimal point.
const SEPARATORS: [char; 3] = [';', '\t', ','];

pub(in crate::pattern::format) struct Matrix {
    layout: Layout,
    /// If no cell is 0, the empty fields are the dead cells.
    has_zeros: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// A row a line, and a digit a cell.
    Digits,
    /// A row a line, and blanks between the cells.
    Spaced,
    /// A row a line, and one of [`SEPARATORS`] between the cells.
    Separated(char),
    /// Each row in `[` and `]`, on any number of lines.
    Bracketed,
}

fn is_punctuation(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '[' | ']' | '"' | '\'')
}

/// A line without the code around it, as in `board = np.array([[0, 1, 0]], dtype=int)`.
fn without_code(mut text: &str) -> &str {
    if let Some(at) = text.find('[')
        && text[..at].trim_end().ends_with(['=', '('])
    {
        text = &text[at..];
    }
    match text.rfind(']') {
        Some(at) if text[at..].trim_end_matches(';').ends_with(')') => &text[..=at],
        _ => text,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    without_code(text).split(is_punctuation).filter(|word| !word.is_empty())
}

fn number(word: &str) -> Option<f64> {
    match word {
        "0" => Some(0.0),
        "1" => Some(1.0),
        _ if word.eq_ignore_ascii_case("false") => Some(0.0),
        _ if word.eq_ignore_ascii_case("true") => Some(1.0),
        _ => word.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether a line is nothing but numbers and their punctuation. One number must be 0s and 1s.
pub(in crate::pattern::format) fn is_row(text: &str) -> bool {
    // NumPy prints dots for the middle of a large matrix.
    let is_entry = |word| number(word).is_some() || word == "..." && text.contains('[');
    let mut words = words(text);
    match (words.next(), words.next()) {
        (None, _) => text.contains(['[', ']', ',', ';']),
        (Some(only), None) => is_digits(only),
        (Some(a), Some(b)) => [a, b].into_iter().chain(words).all(is_entry),
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with(COMMENT_MARKS) && !has_one_bad_field(text)
}

fn role(text: &str) -> Role {
    if text.is_empty() || is_comment(text) {
        return Role::Aside;
    }
    let votes = words(text).map(|word| if number(word).is_some() { 1 } else { -1 });
    let resembles_row = || text.contains(['0', '1']) && has_no_words(text, |c| c.is_ascii_digit());
    if is_row(text) || has_one_bad_field(text) || votes.sum::<i64>() > 0 || resembles_row() {
        Role::Cells
    } else {
        Role::Prose
    }
}

fn state(line: Line, word: &str) -> Result<u8> {
    match number(word) {
        Some(0.0) => Ok(0),
        // `01` is two cells that have lost their separator.
        Some(1.0) if !word.starts_with('0') => Ok(1),
        _ => Err(line.error(word, format!("{} is not a cell, which is 0 or 1", quoted(word)))),
    }
}

impl Matrix {
    /// The fields of a row that has a line to itself. Those that are empty are dead cells.
    fn fields<'a>(&self, line: Line<'a>) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let unquoted = |field: &'a str| field.trim_matches(|c| is_blank(c) || "\"'".contains(c));
        match self.layout {
            Layout::Separated(separator) if self.has_zeros => {
                let is_padding = |c| c == separator || c == '"' || is_blank(c);
                let row = line.text.trim_end_matches(is_padding);
                Box::new(row.split_terminator(separator).map(unquoted))
            }
            Layout::Separated(separator) => Box::new(line.untrimmed.split(separator).map(unquoted)),
            Layout::Digits => Box::new(unquoted(line.text).matches(|_| true)),
            Layout::Spaced | Layout::Bracketed => {
                Box::new(line.text.split(is_blank).filter(|field| !field.is_empty()).map(unquoted))
            }
        }
    }

    fn draw_lines(&self, body: Lines, canvas: &mut Canvas) -> Result<Extent> {
        let mut pen = Pen::default();
        for line in body.filter(|line| !is_comment(line.text)) {
            for field in self.fields(line) {
                pen.put(if field.is_empty() { 0 } else { state(line, field)? }, canvas);
            }
            pen.end_row();
        }
        Ok(pen.extent)
    }
}

fn draw_brackets(body: Lines, canvas: &mut Canvas) -> Result<Extent> {
    let (mut pen, mut depth) = (Pen::default(), 0);
    for line in body.filter(|line| !is_comment(line.text)) {
        let mut rest = without_code(line.text);
        while let Some(first) = rest.chars().next() {
            let length = match first {
                _ if is_punctuation(first) => first.len_utf8(),
                _ => rest.find(is_punctuation).unwrap_or(rest.len()),
            };
            match first {
                '[' if depth == 2 => {
                    return Err(
                        line.error(rest, "a board is a matrix of two dimensions, not three")
                    );
                }
                '[' => depth += 1,
                // MATLAB ends a row with a semicolon.
                ']' | ';' => {
                    depth -= i32::from(first == ']');
                    pen.end_row();
                }
                _ if is_punctuation(first) => {}
                _ if depth < 1 => return Err(line.unexpected(rest, "the [ of a row")),
                _ => pen.put(state(line, &rest[..length])?, canvas),
            }
            rest = &rest[length..];
        }
    }
    match body.last() {
        Some(line) if depth != 0 => Err(line.error(line.text, "the brackets do not pair up")),
        _ => Ok(pen.extent),
    }
}

/// Puts cells down in reading order.
#[derive(Default)]
struct Pen {
    x: u64,
    /// Of the finished rows.
    extent: Extent,
}

impl Pen {
    fn put(&mut self, state: u8, canvas: &mut Canvas) {
        canvas.run(self.x as i64, self.extent.height as i64, 1, state);
        self.x += 1;
    }

    /// A matrix spells out its dead rows, so a line with no cells is none.
    fn end_row(&mut self) {
        let Extent { width, height } = self.extent;
        self.extent = Extent { width: width.max(self.x), height: height + u64::from(self.x > 0) };
        self.x = 0;
    }
}

impl Notation for Matrix {
    fn of(lines: Lines) -> Result<Self> {
        // The line with the size may have other separators than the rows.
        let rows = || {
            let texts = lines.without(COMMENT_MARKS).map(|line| line.text);
            texts.filter(|text| is_row(text) && super::sides(text).is_none())
        };
        let is_used = |separator: char| rows().any(|text| text.contains(separator));
        let layout = match SEPARATORS.into_iter().find(|&separator| is_used(separator)) {
            _ if is_used('[') => Layout::Bracketed,
            Some(separator) => Layout::Separated(separator),
            None if rows().any(|text| text.contains(is_blank)) => Layout::Spaced,
            None => Layout::Digits,
        };
        let has_zeros = layout == Layout::Digits
            || rows().flat_map(words).any(|word| number(word) == Some(0.0));
        Ok(Self { layout, has_zeros })
    }

    fn role(&self, text: &str) -> Role {
        role(text)
    }

    fn hides_row(&self, comment: &str) -> bool {
        comment.strip_prefix(COMMENT_MARKS).is_some_and(is_row)
    }

    fn draw(&self, body: Lines, canvas: &mut Canvas) -> Result<Extent> {
        match self.layout {
            Layout::Bracketed => draw_brackets(body, canvas),
            _ => self.draw_lines(body, canvas),
        }
    }

    fn check(&self, body: Lines) -> Result<()> {
        if self.layout == Layout::Bracketed || !self.has_zeros {
            return Ok(());
        }
        let lengths = body.without(COMMENT_MARKS).map(|line| (line, self.fields(line).count()));
        let mut lengths = lengths.filter(|&(_, length)| length > 0);
        let Some((_, first)) = lengths.next() else { return Ok(()) };
        let Some((line, length)) = lengths.find(|&(_, length)| length != first) else {
            return Ok(());
        };
        let problem = format!("this row has {length} cells, and the first has {first}");
        Err(line.error(line.text, problem))
    }
}
