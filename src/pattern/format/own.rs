//! The comments in which cellforge keeps what a format has no field for. Other programs pass over
//! them, and they never become notes.
//!
//! ```text
//! ! cellforge world: rule=Rain:T41,23 at=-20,-11 size=41x23 generation=5
//! ! cellforge table: @RULE Rain
//! ! cellforge end
//! ```

use std::io::{self, Write};

use super::text::{Line, Lines};
use crate::{
    error::{Error, Result},
    pattern::Pattern,
};

pub(super) const WORLD: &str = "cellforge world:";
pub(super) const TABLE: &str = "cellforge table:";
pub(super) const END: &str = "cellforge end";

/// What follows `label`, if the line is a comment that starts with that.
pub(super) fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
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
    for line in pattern.rule.definition().into_iter().flat_map(str::lines) {
        writeln!(out, "{}", format!("{mark} {TABLE} {line}").trim_end())?;
    }
    writeln!(out, "{mark} {END}")
}
