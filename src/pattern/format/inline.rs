//! The rule table that a pattern file holds beside its cells.
//!
//! RLE has it after the cells, from its `@RULE` line on, as Golly and LifeViewer read it. Golly
//! would stumble over that in the other formats, so there cellforge writes it as comments.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use super::{
    header::is_header,
    own,
    tables::heading,
    text::{Line, Lines, strip_prefix_in_any_case},
};
use crate::{error::Result, rule::Rule};

/// The start of a table can be a whole table, so cellforge marks the end, and says so in line 2.
const SECOND_LINE: &str = "# cellforge marks the end of this table";

/// The text of a pattern file, taken apart.
pub(super) struct Parts<'a> {
    /// Its lines have the numbers that they have in the file.
    pub(super) pattern: Cow<'a, str>,
    /// With the number of lines before it.
    pub(super) table: Option<(String, usize)>,
    /// Whether cellforge has saved the table there.
    pub(super) is_saved_table: bool,
}

pub(super) fn split(text: &str) -> Result<Parts<'_>> {
    let mut parts = Parts { pattern: text.into(), table: None, is_saved_table: false };
    if !text.contains("@RULE") {
        return Ok(parts);
    }
    let offset = |line: Line| line.untrimmed.as_ptr().addr() - text.as_ptr().addr();
    let mut lines = Lines::new(text);
    let Some(first) = lines.find(|&line| heading(line).is_some()) else {
        return Ok(Parts { table: in_comments(text), is_saved_table: true, ..parts });
    };
    let (before, mut table) = text.split_at(offset(first));
    let comes_first = Lines::new(before).without(&['#']).next().is_none();
    match after_table(lines).filter(|_| comes_first) {
        Some(cells) => {
            table = &text[offset(first)..offset(cells)];
            let gap = "\n".repeat(cells.number() - first.number());
            parts.pattern = [before, &gap, &text[offset(cells)..]].concat().into();
        }
        None if Lines::new(before).next().is_none() => return Ok(parts),
        None => parts.pattern = before.into(),
    }
    let (mut lines, mut lines_before) = (Lines::new(table), first.number() - 1);
    let table = if lines.nth(1).is_some_and(|line| own::says(line, SECOND_LINE)) {
        own::check_end(lines)?;
        parts.is_saved_table = true;
        lines_before += 1;
        let rest = lines.take_while(|line| !own::is_end(line.text));
        joined([first].into_iter().chain(rest).map(|line| line.untrimmed))
    } else {
        table.into()
    };
    Ok(Parts { table: Some((table, lines_before)), ..parts })
}

/// The first line of the RLE that follows a table: its header, or the comments just above that.
fn after_table(lines: Lines<'_>) -> Option<Line<'_>> {
    let starts_with = |line: Line, start| strip_prefix_in_any_case(line.text, start).is_some();
    let mut comments = None;
    // The description at the top of a table may quote a pattern.
    for line in
        lines.skip_while(|&line| !starts_with(line, "@TABLE") && !starts_with(line, "@TREE"))
    {
        if is_header(line.text) {
            return comments.or(Some(line));
        }
        let is_note = ["#C", "#N ", "#O "].iter().any(|tag| line.text.starts_with(tag));
        comments = comments.or(Some(line)).filter(|_| is_note);
    }
    None
}

fn in_comments(text: &str) -> Option<(String, usize)> {
    let lines = Lines::new(text).filter_map(|line| Some((line, own::table_line(line.text)?)));
    let (first, _) = lines.clone().next()?;
    Some((joined(lines.map(|(_, text)| text)), first.number() - 1))
}

fn joined<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Writes the rule's table, if it has one, after the cells of an RLE file.
pub(super) fn write(rule: Rule, out: &mut dyn Write) -> io::Result<()> {
    match rule.definition().and_then(|text| text.split_once('\n')) {
        Some((first, rest)) => writeln!(out, "\n{first}\n{SECOND_LINE}\n{rest}# {}", own::END),
        None => Ok(()),
    }
}
