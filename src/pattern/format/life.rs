//! Life 1.05 (pictures placed by `#P`) and Life 1.06 (a position a line).

use std::io::{self, Write};

use super::{
    canvas::{self, Canvas, Place},
    left_out::LeftOut,
    notes::{self, Labels, NoteTaker},
    own,
    picture::{Notation, symbols::Symbols},
    setting::{Reading, Setting},
    text::{
        COMMENT_MARKS, Line, Lines, MINUS_SIGNS, Role, has_no_words, has_one_bad_field, is_integer,
        is_mostly, is_position, quoted,
    },
    world_comment::{WorldComment, write_world},
};
use crate::{error::Result, grid::Size, pattern::Pattern, rule::Rule, tree::Run};

const LABELS: Labels = Labels { name: "#D Name:", author: "#D Author:", comment: "#D" };
const BARE_PAIRS: &str = "each pair of numbers is read as the position of a live cell, even if it is \
    a size or a row of a matrix; a first line `#Life 1.06` says that this is meant";

/// Whether a line is one of the directives that plaintext lacks.
pub(super) fn is_directive(line: Line) -> bool {
    line.value_of("Life").is_some_and(|version| version.starts_with("1.0"))
        || block_corner(line).is_some()
        || line.value_of("R").is_some()
}

/// What follows `#P`, unless the line is a comment that happens to start so.
fn block_corner(line: Line<'_>) -> Option<&str> {
    line.value_of("P").filter(|corner| !corner.starts_with(char::is_alphabetic))
}

/// Whether a line is a position, or so like one that a fault in it must be reported.
fn is_meant_as_position(text: &str) -> bool {
    let numeric = |c: char| c.is_numeric() || c == '+' || MINUS_SIGNS.contains(&c);
    let usual = || text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b' '));
    let starts_with_two =
        || text.split_whitespace().take(2).filter(|word| is_integer(word)).count() == 2;
    let resembles_one = || {
        has_no_words(text, numeric)
            || text.starts_with(numeric) && is_mostly(text, numeric)
            || starts_with_two()
            || has_one_bad_field(text)
    };
    text.contains(char::is_numeric) && (usual() || resembles_one())
}

/// XLife builds a pattern from named blocks and other files, with `#B`, `#E` and `#I`.
fn is_xlife_structure(line: Line) -> bool {
    let is_inclusion = |text: &str| text.split_whitespace().nth(1).is_none_or(is_integer);
    line.text == "#E"
        || line.value_of("I").is_some_and(|text| !text.is_empty() && is_inclusion(text))
}

pub(super) fn read<'a>(lines: Lines<'a>, mut left_out: LeftOut<'a>) -> Result<Reading> {
    let symbols = Symbols::between_directives(lines);
    let role = |text: &str| match text {
        _ if text.starts_with(COMMENT_MARKS) => Role::Aside,
        _ if is_meant_as_position(text) => Role::Cells,
        _ => symbols.role(text),
    };
    let hides_cells = |text: &str| {
        let rest = text.strip_prefix(COMMENT_MARKS).unwrap_or("").trim_start();
        is_integer(rest) || is_position(rest) || has_one_bad_field(text) || symbols.hides_row(text)
    };
    let world = WorldComment::find(lines)?;
    let body = lines.body(role)?;
    let (mut setting, mut notes) = (Setting::default(), NoteTaker::default());
    let mut is_declared = false;
    world.map(|world| world.read_into(&mut setting)).transpose()?;
    for line in lines.filter(|&line| line.text.starts_with(COMMENT_MARKS) || !body.holds(line)) {
        if is_xlife_structure(line) {
            let problem = "XLife's blocks and inclusions (#B, #E, #I) are not supported";
            return Err(line.error(line.text, problem));
        }
        is_declared |= is_directive(line);
        match line.value_of("R") {
            Some(text) if !text.is_empty() && !is_position(text) => {
                setting.read_rule(line, text)?
            }
            _ if is_directive(line) => {}
            _ => {
                notes.take(line.text);
                left_out.look_at(line, hides_cells);
            }
        }
    }
    left_out.settle_rule(lines, &mut setting, &mut notes)?;
    let mut found = Found::default();
    let cells = canvas::draw(setting.rule, Place::AS_DRAWN, |canvas| {
        found = draw(lines, body, &symbols, canvas)?;
        Ok(())
    })?;

    if !is_declared {
        notes.warnings.push(BARE_PAIRS.into());
    }
    if found.has_rows {
        symbols.check_indent(body.without(COMMENT_MARKS))?;
    }
    if let Some(line) = found.offset.filter(|_| found.has_positions) {
        let problem = "does not move the positions after it";
        notes.warnings.push(line.warning(format_args!("{} {problem}", quoted(line.text))));
    }
    left_out.report(&mut notes);
    Ok(setting.with_cells(cells, notes))
}

#[derive(Default)]
struct Found<'a> {
    has_positions: bool,
    has_rows: bool,
    /// A `#P` or `#R` that gives a place other than 0,0.
    offset: Option<Line<'a>>,
}

fn draw<'a>(
    lines: Lines<'a>,
    body: Lines,
    symbols: &Symbols,
    canvas: &mut Canvas,
) -> Result<Found<'a>> {
    let (mut row_start, mut indent) = ((0, 0), 0);
    let mut found = Found::default();
    for line in lines.without(&[]) {
        if line.text.starts_with(COMMENT_MARKS) {
            indent = if is_directive(line) { line.indent() } else { indent };
            let corner = block_corner(line).filter(|corner| !corner.is_empty());
            if let Some(corner) = corner.or(line.value_of("R").filter(|text| is_position(text))) {
                let earlier = std::mem::replace(&mut row_start, line.position(corner)?);
                if found.has_positions && row_start != earlier {
                    let problem = "may or may not be meant to move the positions after it";
                    return Err(line.error(line.text, format!("{} {problem}", quoted(line.text))));
                }
                found.offset = found.offset.or(Some(line).filter(|_| row_start != (0, 0)));
            }
        } else if !body.holds(line) {
            // Prose around the cells.
        } else if is_meant_as_position(line.text) {
            let (x, y) = line.position(line.text)?;
            canvas.run(x, y, 1, 1);
            found.has_positions = true;
        } else {
            symbols.draw_row((line, indent), row_start, canvas)?;
            (row_start.1, found.has_rows) = (row_start.1 + 1, true);
        }
        if found.has_positions && found.has_rows {
            let problem = "the file mixes rows of cells (Life 1.05) with positions (Life 1.06)";
            return Err(line.error(line.text, problem));
        }
    }
    Ok(found)
}

/// Writes Life 1.06.
pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    notes::write(pattern, &LABELS, out)?;
    write_world(pattern, LABELS.comment, out)?;
    // Other programs read `#R`, but under B0 they would take the cells for inverted ones.
    if pattern.rule != Rule::LIFE && !pattern.rule.fills_empty_space() {
        writeln!(out, "#R {}", pattern.rule)?;
    }
    // Numbers are slow to print, so those of a grid's columns, and of the row, are printed once.
    let area = pattern.cells.area();
    let columns: Vec<_> =
        (area.x..area.right()).take(Size::MAX_SIDE as usize).map(|x| x.to_string()).collect();
    let (mut row, mut ending, mut text) = (None, String::new(), String::new());
    pattern.cells.try_for_each_run(|Run { x, y, length, .. }| {
        if row.replace(y) != Some(y) {
            out.write_all(std::mem::take(&mut text).as_bytes())?;
            ending = format!(" {}\n", area.y + i128::from(y));
        }
        for x in x..x + length {
            match usize::try_from(x).ok().and_then(|x| columns.get(x)) {
                Some(column) => text.push_str(column),
                None => text.push_str(&(area.x + i128::from(x)).to_string()),
            }
            text.push_str(&ending);
        }
        Ok(())
    })?;
    out.write_all(text.as_bytes())?;
    own::write_ending(pattern, LABELS.comment, out)
}
