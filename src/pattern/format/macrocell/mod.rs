//! Golly's macrocell format: a quadtree, a node a line, each built from earlier ones.
//!
//! A few lines can stand for more cells than there are atoms, so it is read into a tree, node for
//! node, and is never drawn.

mod squares;
mod write;

pub(super) use squares::Squares;
pub(super) use write::write;

use super::{
    left_out::LeftOut,
    notes::NoteTaker,
    own,
    setting::{Reading, Setting},
    text::{Line, Lines, Role, is_mostly},
};
use crate::{
    error::{Error, Result},
    tree::Cells,
};

/// The start of a tree can be a whole tree, so cellforge marks the end, and says so in line 1.
const FIRST_LINE: &str = "[M2] (cellforge) marks its end";
/// Two-state cells are given as pictures of eight cells a side.
const PICTURE_LEVEL: u32 = 3;

pub(super) fn is_signature(line: Line) -> bool {
    line.text.starts_with("[M2]") || line.text.starts_with("[m2]")
}

fn role(text: &str) -> Role {
    let in_node = |c: char| c.is_ascii_digit() || matches!(c, '.' | '*' | '$');
    if text.is_empty() || text.starts_with('#') {
        Role::Aside
    } else if text.starts_with(in_node) && is_mostly(text, in_node) {
        Role::Cells
    } else {
        Role::Prose
    }
}

/// Whether a line would be a node but for its first character.
fn resembles_node(text: &str) -> bool {
    let mut rest = text.chars();
    rest.next();
    let rest = rest.as_str().trim_start();
    role(rest) == Role::Cells && (rest.contains('$') || rest.split_whitespace().count() >= 4)
}

pub(super) fn read<'a>(mut lines: Lines<'a>, mut left_out: LeftOut<'a>) -> Result<Reading> {
    if lines.find(|&line| is_signature(line)).is_some_and(|line| own::says(line, FIRST_LINE)) {
        own::check_end(lines)?;
    }
    let (mut setting, mut notes) = (Setting::default(), NoteTaker::default());
    let (body, mut generation) = (lines.body(role)?, None);
    for line in lines.filter(|&line| line.text.starts_with('#') || !body.holds(line)) {
        match (line.value_of("R"), line.value_of("G")) {
            (Some(rule), _) => setting.read_rule(line, rule)?,
            (_, Some(text)) => line.state_once(text, line.generation(text)?, &mut generation)?,
            _ => {
                notes.take(line.text);
                left_out.look_at(line, resembles_node);
            }
        }
    }
    setting.generation = generation.unwrap_or(0);
    left_out.settle_rule(lines, &mut setting, &mut notes)?;
    let (mut squares, mut nodes) = (Squares::new(), body.without(&['#']).peekable());
    while let Some(line) = nodes.next() {
        squares.take(line, |written| setting.state(written)).map_err(|why| match why {
            Error::Pattern(why) if nodes.peek().is_none() => {
                Error::Pattern(format!("{why}; the file may be cut short"))
            }
            other => other,
        })?;
    }
    left_out.report(&mut notes);
    Ok(setting.with_cells(Cells::Tree(squares.into_tree()?), notes))
}
