//! The line `x = 3, y = 3, rule = B3/S23` of an RLE file, and the fields of `#CXRLE`.

use super::{
    runs::LONGEST,
    text::{Line, is_blank, is_integer, quoted, strip_prefix_in_any_case},
};
use crate::error::Result;

/// The keys and values of `a = 1, b = 2,3 c=4`. A value runs up to the next key.
pub(super) fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut pieces = between_equals_signs(text).peekable();
    let mut key = split_off_key(pieces.next().unwrap_or("")).1;
    std::iter::from_fn(move || {
        let piece = pieces.next()?;
        let (value, next) = pieces.peek().map_or((piece, ""), |_| split_off_key(piece));
        let value = value.trim_matches(|c| is_blank(c) || matches!(c, ',' | ';' | '"'));
        Some((std::mem::replace(&mut key, next), value))
    })
}

/// Splits at each `=`, but not at the `==` that may end a MAP rule's base64.
fn between_equals_signs(text: &str) -> impl Iterator<Item = &str> {
    let padding = text.find("MAP").and_then(|map| Some(map + text[map..].find("==")?));
    let is_padding = move |at: usize| padding.is_some_and(|first| at == first || at == first + 1);
    let ends = text.match_indices('=').map(|(at, _)| at).filter(move |&at| !is_padding(at));
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

fn split_off_key(piece: &str) -> (&str, &str) {
    let piece = piece.trim_end_matches(is_blank);
    piece.split_at(piece.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len())
}

/// Whether a line is a header, or ends in one that names a rule, as `[code]x = 3, ...` does.
pub(super) fn is_header(text: &str) -> bool {
    if text.starts_with(['#', '!']) || !text.contains('=') {
        return false;
    }
    let starts_with = |key| {
        strip_prefix_in_any_case(text, key).is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    let has = |key| fields(text).any(|(found, _)| found.eq_ignore_ascii_case(key));
    let keys = ["x", "y", "rule"];
    keys.into_iter().any(starts_with) || keys.into_iter().all(has)
}

/// What the header lines say. A header that was wrapped has more than one.
#[derive(Default)]
pub(super) struct Header<'a> {
    width: Option<i64>,
    pub(super) height: Option<i64>,
    /// Runs on the header's own line, where a chat program has joined the lines.
    pub(super) runs: Option<(Line<'a>, &'a str)>,
}

impl<'a> Header<'a> {
    /// The rule goes to `read_rule`.
    pub(super) fn read(
        &mut self,
        line: Line<'a>,
        mut read_rule: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        let mut text = line.text;
        let last_value = text.rsplit('=').next().unwrap_or("").trim_start();
        if let Some((_, runs)) = last_value.split_once(is_blank)
            && runs.contains(['$', '!'])
        {
            text = &text[..text.len() - runs.len()];
            self.runs = Some((line, runs));
        }
        // Real files have sizes that are 0, negative or wrong. They only help to place the cells.
        let side = |value: &str| match is_integer(value) {
            true => Ok(value.parse().ok().filter(|side| (1..=LONGEST as i64).contains(side))),
            false => Err(line.error(value, format!("{} is not a size in cells", quoted(value)))),
        };
        for (key, value) in fields(text) {
            let is = |name| key.eq_ignore_ascii_case(name);
            if is("x") {
                self.width = side(value)?;
            } else if is("y") {
                self.height = side(value)?;
            } else if is("rule") || is("rules") {
                read_rule(value)?;
            } else if value.contains(['$', '!']) {
                return Err(
                    line.error(value, "these cells must start on the line after the header")
                );
            }
        }
        Ok(())
    }

    pub(super) fn size(&self) -> Option<(i64, i64)> {
        self.width.zip(self.height)
    }
}
