//! Pictures with a symbol for each cell, in whichever alphabet their rows use.

use super::{Extent, Notation};
use crate::{
    error::{Error, Result},
    pattern::format::{
        canvas::Canvas,
        text::{
            COMMENT_MARKS, Line, Lines, Role, has_no_words, is_blank, is_mostly, is_position,
            starts_like_a_sentence,
        },
    },
    rule::{
        Rule,
        wireworld::{HEAD, TAIL, WIRE},
    },
};

/// Every symbol that stands for a cell in some alphabet.
const SYMBOLS: [char; 17] =
    ['.', 'O', '*', '#', 'o', 'X', 'x', '-', '_', '@', '~', 'H', 't', '█', '■', '·', '□'];

/// Some of [`SYMBOLS`], a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Set(u32);

const LIVE: Set = Set::of(&['O', 'o', '*', 'X', 'x', '#', '@', '█', '■']);
const DEAD: Set = Set::of(&['.', '-', '_', '·', '□']);
const HASH: Set = Set::of(&['#']);
/// Wireworld as Rosetta Code draws it.
const LETTERED_WIRES: Set = Set::of(&['H', 't', '.']);
/// Wireworld as the Wireworld computer is drawn.
const HASHED_WIRES: Set = Set::of(&['@', '~', '#', '.']);

impl Set {
    const fn of(symbols: &[char]) -> Self {
        match symbols {
            [] => Self(0),
            [first, rest @ ..] => Self::searched(*first).with(Self::of(rest)),
        }
    }

    /// Empty if `c` is no symbol.
    #[inline]
    fn single(c: char) -> Self {
        static ASCII: [Set; 128] = {
            let (mut sets, mut byte) = ([Set(0); 128], 0);
            while byte < 128 {
                sets[byte] = Set::searched(byte as u8 as char);
                byte += 1;
            }
            sets
        };
        ASCII.get(c as usize).copied().unwrap_or_else(|| Self::searched(c))
    }

    const fn searched(c: char) -> Self {
        let mut index = 0;
        while index < SYMBOLS.len() {
            if SYMBOLS[index] == c {
                return Self(1 << index);
            }
            index += 1;
        }
        Self(0)
    }

    /// The symbols of a line that is nothing but cells of one alphabet, and blanks.
    fn in_row(text: &str) -> Option<Self> {
        let mut used = Self::default();
        for c in text.chars() {
            match Self::single(c) {
                Self(0) if !is_blank(c) => return None,
                symbol => used = used.with(symbol),
            }
        }
        let alphabets = [LIVE.with(DEAD), LETTERED_WIRES, HASHED_WIRES];
        let fits = alphabets.into_iter().any(|alphabet| used.is_within(alphabet));
        (fits && !used.is_empty()).then_some(used)
    }

    const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn is_within(self, other: Self) -> bool {
        self.without(other).is_empty()
    }

    #[inline]
    fn has(self, c: char) -> bool {
        !self.among(Self::single(c)).is_empty()
    }

    fn listed(self) -> String {
        let symbols = SYMBOLS.into_iter().filter(|&c| self.has(c));
        symbols.map(String::from).collect::<Vec<_>>().join(" or ")
    }
}

/// What a line that is nothing but cells holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::pattern::format) enum Row {
    Dead,
    /// Only `#`, as an empty comment does.
    Hashes,
    Live,
}

pub(in crate::pattern::format) fn row(text: &str) -> Option<Row> {
    Set::in_row(text).map(|used| match used {
        HASH => Row::Hashes,
        _ if used.is_within(DEAD.with(Set::single('~'))) => Row::Dead,
        _ => Row::Live,
    })
}

/// What the lines that are nothing but cells use.
#[derive(Default)]
struct Survey {
    /// The symbols of the rows that have a live cell, but for rows of only `#`.
    in_live_rows: Set,
    in_any_row: Set,
    /// The characters of the longest row.
    widest: usize,
    /// The blanks between the first two cells that have any between them.
    gap: Option<usize>,
}

impl Survey {
    fn of<'a>(lines: impl Iterator<Item = Line<'a>>) -> Self {
        let mut survey = Self::default();
        for Line { text, .. } in lines {
            let Some(used) = Set::in_row(text) else { continue };
            survey.in_any_row = survey.in_any_row.with(used);
            if used != HASH && !used.is_within(DEAD) && used != Set::single('~') {
                survey.in_live_rows = survey.in_live_rows.with(used);
            }
            survey.widest = survey.widest.max(text.chars().count());
            if survey.gap.is_none() && used != HASH {
                let blanks = |at| text[at..].chars().take_while(|&c| is_blank(c)).count();
                survey.gap = text.find(is_blank).map(blanks);
            }
        }
        survey
    }
}

/// The alphabet and spacing of one picture.
pub(in crate::pattern::format) struct Symbols {
    is_wireworld: bool,
    /// The symbols of the cells that are not empty.
    live: Set,
    /// If there are none, blanks are the empty cells. Otherwise blanks only indent and separate.
    dead: Set,
    /// The characters from one cell to the next.
    stride: usize,
    widest: usize,
    has_hash_comments: bool,
}

impl Symbols {
    /// For a file whose `#` lines are all directives and comments.
    pub(in crate::pattern::format) fn between_directives(lines: Lines) -> Self {
        // A file that has come to positions needs no more rows.
        let rows = lines.without(COMMENT_MARKS).take_while(|line| !is_position(line.text));
        Self::two_state(&Survey::of(rows))
    }

    fn two_state(survey: &Survey) -> Self {
        // `#` is a cell only where nothing else is: beside other symbols it starts comments.
        let live = match survey.in_live_rows.among(LIVE).without(HASH) {
            Set(0) if survey.in_any_row.has('#') => HASH,
            Set(0) => Set::of(&['O', '*']),
            live => live,
        };
        // A line of dashes under the title of a dotted picture is no row.
        let dead = match survey.in_live_rows.among(DEAD) {
            Set(0) => survey.in_any_row.among(DEAD),
            dead => dead,
        };
        let stride = if dead.is_empty() { 1 } else { survey.gap.unwrap_or(0) + 1 };
        let widest = survey.widest;
        Self { is_wireworld: false, live, dead, stride, widest, has_hash_comments: false }
    }

    #[inline]
    fn state(&self, live: char) -> u8 {
        match live {
            _ if !self.is_wireworld => 1,
            'H' | '@' => HEAD,
            't' | '~' => TAIL,
            _ => WIRE,
        }
    }

    #[inline]
    fn is_cell(&self, c: char) -> bool {
        self.live.with(self.dead).has(c)
    }

    fn has_live_cell(&self, text: &str) -> bool {
        text.contains(|c| self.live.has(c))
    }

    /// Whether a line that is not a row is so like one that leaving it out could lose cells.
    fn resembles_row(&self, text: &str) -> bool {
        let is_cell = |c| self.is_cell(c);
        // Cells at either end, with a remark or a number beside them.
        let is_other = |c| Set::single(c).is_empty() || c.is_lowercase() && !is_cell(c);
        let ends = [text.split(is_other).next(), text.rsplit(is_other).next()];
        let words = [text.split(is_blank).next(), text.rsplit(is_blank).next()];
        let has_remark = ends.into_iter().flatten().any(|end| {
            let least = if words.contains(&Some(end)) { 2 } else { 3 };
            end.chars().count() >= least && self.has_live_cell(end)
        });
        // As `000` is, typed for `OOO`. Rulers, fences and quotes are not.
        let is_one_odd_symbol = text.chars().count() == self.widest
            && text.chars().all(|c| text.starts_with(c) && !"-=_~`\"'".contains(c));
        self.has_live_cell(text) && has_no_words(text, is_cell)
            || has_remark
            || is_one_odd_symbol
            || is_mostly(text, is_cell) && !starts_like_a_sentence(text)
            || text.starts_with(['.', '…']) && !text.contains(is_blank)
    }

    /// Draws a row from (x, y) rightward, and returns its width. Where blanks are cells, the first
    /// `indent` of them are not.
    pub(in crate::pattern::format) fn draw_row(
        &self,
        (line, indent): (Line, usize),
        (x, y): (i64, i64),
        canvas: &mut Canvas,
    ) -> Result<u64> {
        let (row, indent) = match self.dead.is_empty() {
            true => (line.untrimmed.trim_end_matches('\t'), indent.min(line.indent())),
            false => (line.text, 0),
        };
        let (mut width, mut blanks_due) = (0, 0);
        for (at, c) in row.char_indices().skip(indent) {
            if blanks_due > 0 {
                if !is_blank(c) {
                    return Err(line.unexpected(&row[at..], "the blank between two cells"));
                }
                blanks_due -= 1;
                continue;
            }
            // Nothing says how many cells a tab is.
            if !(self.is_cell(c) || self.dead.is_empty() && is_blank(c) && c != '\t') {
                return Err(line.unexpected(&row[at..], &self.expected()));
            }
            if self.live.has(c) {
                canvas.run(x + width, y, 1, self.state(c));
            }
            (width, blanks_due) = (width + 1, self.stride - 1);
        }
        Ok(width as u64)
    }

    #[cold]
    fn expected(&self) -> String {
        let dead = if self.dead.is_empty() { "a space".into() } else { self.dead.listed() };
        format!("a cell ({dead} for empty, or else {})", self.live.listed())
    }

    /// Refuses rows of which only some start with blanks, as those may have been meant as cells.
    pub(in crate::pattern::format) fn check_indent<'a>(
        &self,
        mut rows: impl Iterator<Item = Line<'a>>,
    ) -> Result<()> {
        let (Some(first), Some(second), false) = (rows.next(), rows.next(), self.dead.is_empty())
        else {
            return Ok(());
        };
        // Copying often leaves the first line's indentation behind.
        let odd = match first.indent() > second.indent() {
            true => Some(first),
            false => rows.find(|row| row.indent() != second.indent()),
        };
        let Some(odd) = odd else { return Ok(()) };
        let dead = self.dead.listed();
        Err(odd.error(odd.text, format!("the rows are indented unevenly: an empty cell is {dead}")))
    }

    /// The lines of a picture that are rows, empty ones included.
    fn rows<'a>(&self, body: Lines<'a>) -> impl Iterator<Item = Line<'a>> {
        body.filter(|line| {
            !line.text.starts_with(COMMENT_MARKS) || self.role(line.text) == Role::Cells
        })
    }
}

impl Notation for Symbols {
    fn of(lines: Lines) -> Result<Self> {
        let survey = Survey::of(lines);
        let is_hash_comment = |line: Line| line.text.starts_with('#') && row(line.text).is_none();
        let mut symbols = Self::two_state(&survey);
        symbols.has_hash_comments = symbols.live == HASH && { lines }.any(is_hash_comment);

        let used = survey.in_live_rows;
        let dot = used.among(Set::single('.'));
        let has_electrons = used.has('~') || used.has('@') && dot.is_empty();
        let wires = |live, dead| Self { is_wireworld: true, live, dead, stride: 1, ..symbols };
        if used.is_within(LETTERED_WIRES) && !used.is_empty() {
            Ok(wires(LETTERED_WIRES, Set::default()))
        } else if used.is_within(HASHED_WIRES) && has_electrons && survey.in_any_row.has('#') {
            Ok(wires(HASHED_WIRES.without(Set::single('.')), dot))
        } else if symbols.dead.is_empty() && survey.gap.is_none() && used.0.count_ones() > 1 {
            Err(Error::Pattern(format!(
                "nothing shows whether {} is the dead cell: write . for dead and O for alive",
                used.listed()
            )))
        } else {
            Ok(symbols)
        }
    }

    fn rule(&self) -> Rule {
        if self.is_wireworld { Rule::WIREWORLD } else { Rule::LIFE }
    }

    fn has_invisible_cells(&self) -> bool {
        self.dead.is_empty()
    }

    fn role(&self, text: &str) -> Role {
        if text.is_empty() || text.starts_with('!') {
            Role::Aside
        } else if text.starts_with('#') && !self.live.has('#') {
            if matches!(row(text), Some(Row::Live)) { Role::Cells } else { Role::Aside }
        } else if text.chars().all(|c| self.is_cell(c) | (c == ' ')) || self.resembles_row(text) {
            Role::Cells
        } else {
            Role::Prose
        }
    }

    fn hides_row(&self, comment: &str) -> bool {
        let Some(rest) = comment.strip_prefix(COMMENT_MARKS) else { return false };
        let rest = if self.stride > 1 || self.dead.is_empty() { rest.trim_start() } else { rest };
        let is_row = row(rest).is_some()
            && rest.contains(|c| self.is_cell(c))
            && !rest.starts_with(is_blank);
        let is_as_wide = comment.chars().count() == self.widest;
        is_row && (is_as_wide || self.dead.is_empty() || !comment[1..].starts_with(is_blank))
            || is_as_wide && row(comment) == Some(Row::Hashes)
    }

    fn draw(&self, body: Lines, canvas: &mut Canvas) -> Result<Extent> {
        let tabs = |line: Line| line.untrimmed.bytes().take_while(|&byte| byte == b'\t').count();
        let indent = { body }.next().map_or(0, tabs);
        let mut extent = Extent::default();
        for line in self.rows(body) {
            let width = self.draw_row((line, indent), (0, extent.height as i64), canvas)?;
            extent = Extent { width: extent.width.max(width), height: extent.height + 1 };
        }
        Ok(extent)
    }

    fn check(&self, body: Lines) -> Result<()> {
        let rows = || self.rows(body).filter(|line| !line.text.is_empty());
        let may_be_comment = |line: &Line| {
            let is_odd = line.text == "#" || line.text.len() != self.widest;
            is_odd && row(line.text) == Some(Row::Hashes)
        };
        if self.has_hash_comments
            && let Some(line) = rows().next().into_iter().chain(rows().last()).find(may_be_comment)
        {
            let remedy = "start a comment with !, or make the row as wide as the widest";
            return Err(
                line.error(line.text, format!("this could be cells or a comment: {remedy}"))
            );
        }
        self.check_indent(rows())
    }
}
