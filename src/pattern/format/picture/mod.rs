//! Boards that spell out every cell: plaintext, other pictures in symbols, and matrices of 0 and 1.

pub(super) mod matrix;
pub(super) mod symbols;
pub(super) mod wires;

use super::{
    canvas::{self, Canvas, Place},
    left_out::LeftOut,
    notes::NoteTaker,
    setting::{Reading, Setting},
    text::{COMMENT_MARKS, Line, Lines, Role, is_blank, quoted, strip_prefix_in_any_case},
    world_comment::WorldComment,
};
use crate::{
    error::Result,
    grid::{Point, Size},
    rule::Rule,
};

/// How a picture spells its rows.
pub(super) trait Notation: Sized {
    /// Finds out from the text.
    fn of(lines: Lines) -> Result<Self>;

    /// The rule that the symbols belong to.
    fn rule(&self) -> Rule {
        Rule::LIFE
    }

    /// Whether empty cells are blanks, which an editor may have trimmed from the ends.
    fn has_invisible_cells(&self) -> bool {
        false
    }

    fn role(&self, text: &str) -> Role;

    /// Whether a comment would be a row, but for its mark.
    fn hides_row(&self, comment: &str) -> bool;

    /// Draws the rows from (0, 0).
    fn draw(&self, body: Lines, canvas: &mut Canvas) -> Result<Extent>;

    /// Refuses rows that may have been meant otherwise than they are drawn.
    fn check(&self, body: Lines) -> Result<()>;
}

/// The columns and rows of a picture, dead ones included.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    width: u64,
    height: u64,
}

pub(super) fn read<'a, N: Notation>(all: Lines<'a>, mut left_out: LeftOut<'a>) -> Result<Reading> {
    let world = WorldComment::find(all)?;
    let notation = N::of(all)?;
    let (stated, rest) = StatedSize::read(all, &notation);
    let body = rest.body(|text| notation.role(text))?;
    let is_row = |line: Line| {
        let is_comment =
            || line.text.starts_with(COMMENT_MARKS) && notation.role(line.text) != Role::Cells;
        body.holds(line) && !is_comment()
    };

    let mut setting = Setting::default();
    setting.rule = notation.rule();
    let mut notes = NoteTaker::default();
    world.map(|world| world.read_into(&mut setting)).transpose()?;
    let takes_rule = notation.rule() == Rule::LIFE;
    for line in all.filter(|&line| !is_row(line) && !stated.is_on(line)) {
        match strip_prefix_in_any_case(line.text, "!Rule:").filter(|_| takes_rule) {
            Some(rule) if setting.read_possible_rule(line, rule.trim_start())?.is_none() => {}
            _ => {
                notes.take(line.text);
                left_out.look_at(line, |text| notation.hides_row(text));
            }
        }
    }
    if takes_rule {
        left_out.settle_rule(all, &mut setting, &mut notes)?;
    }

    let mut extent = Extent::default();
    let corner = world.map(WorldComment::corner).transpose()?;
    let cells =
        canvas::draw(setting.rule, corner.map_or(Place::AS_DRAWN, Place::From), |canvas| {
            extent = notation.draw(body, canvas)?;
            Ok(())
        })?;
    notation.check(body)?;
    let (extent, top) = stated.board(extent, body, notation.has_invisible_cells())?;
    left_out.report(&mut notes);
    if corner.is_some() {
        return Ok(setting.with_cells(cells, notes));
    }

    let centred = cells.area().centred_on(Point::default());
    let (drawn, placed) =
        (cells.area().relative_to(Point::default())?, centred.relative_to(Point::default())?);
    let has_margin = |size: &Size| *size != drawn.size() && cells.population() != 0;
    let board = Size::checked(extent.width, extent.height)
        .ok()
        .filter(has_margin)
        .map(|size| size.at(placed.x - drawn.x, placed.y - drawn.y - top));
    Ok(Reading { board, ..setting.with_cells(cells.moved_to(centred.corner())?, notes) })
}

/// The numbers above a picture. Courses give its rows and columns there, in either order, on one
/// line or two.
#[derive(Default)]
struct StatedSize<'a> {
    numbers: Vec<u64>,
    lines: Vec<Line<'a>>,
}

impl<'a> StatedSize<'a> {
    /// Also returns the lines from the first row on.
    fn read(mut lines: Lines<'a>, notation: &impl Notation) -> (Self, Lines<'a>) {
        let mut stated = Self::default();
        while let (before, Some(line)) = (lines, lines.next()) {
            match sides(line.text) {
                Some(sides) if stated.numbers.len() < 2 => {
                    stated.numbers.extend(sides);
                    stated.lines.push(line);
                }
                _ if notation.role(line.text) == Role::Cells => return (stated, before),
                _ => {}
            }
        }
        (stated, lines)
    }

    fn is_on(&self, line: Line) -> bool {
        self.lines.iter().any(|own| own.number() == line.number())
    }

    /// The whole board and the row of it at which the picture starts.
    fn board(&self, drawn: Extent, body: Lines, is_trimmed: bool) -> Result<(Extent, i64)> {
        let Some(&line) = self.lines.last() else { return Ok((drawn, 0)) };
        let Extent { width, height } = drawn;
        match self.numbers[..] {
            [side] if side == width || side == height => Ok((drawn, 0)),
            [a, b] if (a, b) == (width, height) || (b, a) == (width, height) => Ok((drawn, 0)),
            [a, b] if is_trimmed && a >= width && b >= height => {
                let first_row = { body }.next().map_or(0, Line::number);
                let blank_rows = first_row.saturating_sub(line.number() + 1) as u64;
                Ok((Extent { width: a, height: b }, blank_rows.min(b - height) as i64))
            }
            _ => Err(line.error(line.text, format_args!(
                "{} is not the size of the picture, which is {width}x{height}: is a part missing?",
                quoted(line.text)
            ))),
        }
    }
}

/// The numbers of a line such as `20 30`, `20x30` or `20`, unless it is a row of 0 and 1.
fn sides(text: &str) -> Option<Vec<u64>> {
    let is_gap = |c| is_blank(c) || matches!(c, ',' | ';' | 'x' | '×');
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).take(3).collect();
    let is_row = match words[..] {
        [word] => word.bytes().all(|digit| matches!(digit, b'0' | b'1')),
        ["1", "1"] => true,
        [_, _] => false,
        _ => return None,
    };
    let side = |word: &&str| word.parse().ok().filter(|_| !word.starts_with('0'));
    if is_row { None } else { words.iter().map(side).collect() }
}
