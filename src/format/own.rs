//! The comments in which cellforge keeps what a format has no field for. Other programs pass over
//! them, and they never become notes.
//!
//! ```text
//! ! cellforge world: rule=Rain:T41,23 at=-20,-11 size=41x23 generation=5
//! ! cellforge table: @RULE Rain
//! ! cellforge end
//! ```

use std::io::{self, Write};

use super::{
    setting::Setting,
    text::{Line, Lines, quoted},
};
use crate::{
    error::{Error, Result},
    grid::{Point, Region, Size},
    pattern::Pattern,
    tree::MAX_LEVEL,
};

const WORLD: &str = "cellforge world:";
pub(super) const TABLE: &str = "cellforge table:";
pub(super) const END: &str = "cellforge end";

/// What follows `label`, if the line is a comment that starts with that.
fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let comment = ["#C", "#D", "#", "!"].into_iter().find_map(|mark| text.strip_prefix(mark))?;
    label.split(' ').try_fold(comment, |rest, word| rest.trim_start().strip_prefix(word))
}

/// Whether a line has these words, whatever blanks an editor has put between them.
pub(super) fn says(line: Line, words: &str) -> bool {
    line.text.split_whitespace().eq(words.split(' '))
}

pub(super) fn is_own_comment(text: &str) -> bool {
    is_end(text) || [WORLD, TABLE].into_iter().any(|label| after_label(text, label).is_some())
}

pub(super) fn is_end(text: &str) -> bool {
    after_label(text, END) == Some("")
}

/// The line of a rule table that a comment holds.
pub(super) fn table_line(text: &str) -> Option<&str> {
    after_label(text, TABLE).map(|line| line.strip_prefix(' ').unwrap_or(line))
}

/// Refuses a file that was written with [`END`] and has lost it.
pub(super) fn check_end(mut lines: Lines) -> Result<()> {
    if lines.any(|line| is_end(line.text)) {
        return Ok(());
    }
    Err(Error::Pattern(format!(
        "the file is cut short: it lacks its last line, the comment {END:?}"
    )))
}

/// Ends a file with its rule table, if it has one, and with [`END`]. `mark` starts a comment.
pub(super) fn write_ending(pattern: &Pattern, mark: &str, out: &mut dyn Write) -> io::Result<()> {
    for line in pattern.rule.table().iter().flat_map(|table| table.text().lines()) {
        writeln!(out, "{}", format!("{mark} {TABLE} {line}").trim_end())?;
    }
    writeln!(out, "{mark} {END}")
}

pub(super) fn write_world(pattern: &Pattern, mark: &str, out: &mut dyn Write) -> io::Result<()> {
    let (rule, generation) = (Setting::of(pattern), pattern.generation);
    let Region { x, y, width, height } = pattern.cells.area();
    writeln!(
        out,
        "{mark} {WORLD} rule={rule} at={x},{y} size={width}x{height} generation={generation}"
    )
}

/// The comment that gives plaintext and Life 1.06 their rule, grid, place and generation. A file
/// that has it also has [`END`].
#[derive(Clone, Copy)]
pub(super) struct WorldComment<'a> {
    line: Line<'a>,
    fields: &'a str,
}

impl<'a> WorldComment<'a> {
    pub(super) fn on(line: Line<'a>) -> Option<Self> {
        after_label(line.text, WORLD).map(|fields| Self { line, fields })
    }

    /// The comment of a file, which is refused if it has lost its end or holds two worlds.
    pub(super) fn find(mut lines: Lines<'a>) -> Result<Option<Self>> {
        let Some(comment) = lines.find_map(Self::on) else { return Ok(None) };
        check_end(lines)?;
        match lines.find_map(Self::on) {
            Some(Self { line, .. }) => Err(line.error(line.text, "another pattern starts here")),
            None => Ok(Some(comment)),
        }
    }

    /// Fields that later releases may add are passed over.
    fn field(self, name: &str) -> Result<&'a str> {
        let mut fields = self.fields.split_whitespace().filter_map(|field| field.split_once('='));
        let found = fields.find(|&(key, _)| key == name).map(|(_, value)| value);
        found.ok_or_else(|| {
            self.line.error(self.line.text, format!("{} lacks its {name}=", quoted(WORLD)))
        })
    }

    pub(super) fn read_into(self, setting: &mut Setting) -> Result<()> {
        setting.read_rule(self.line, self.field("rule")?)?;
        setting.generation = self.line.generation(self.field("generation")?)?;
        setting.is_literal = true;
        Ok(())
    }

    /// Where the first cell of the first row lies.
    pub(super) fn corner(self) -> Result<Point> {
        self.line.position_within(self.field("at")?, MAX_LEVEL - 1)
    }

    /// The size of the cells' bounding box, if a grid can have it.
    pub(super) fn size(self) -> Option<Size> {
        self.field("size").ok()?.parse().ok()
    }
}
