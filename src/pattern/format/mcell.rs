//! MCell: directives, and runs on lines that start with `#L`.

use super::{
    canvas::{self, Place},
    left_out::LeftOut,
    notes::NoteTaker,
    runs::{Alphabet, Cursor},
    setting::{Reading, Setting},
    text::{Line, Lines, is_blank, quoted},
};
use crate::{
    error::Result,
    grid::{Edges, Region, Size},
    rule::Rule,
    tree::Cells,
};

const ALPHABET: Alphabet = Alphabet { prefixes: b'a'..=b'j', two_state_letters: false };
/// Wireworld as MCell's own files give it, in the game "Rules table".
const WIREWORLD_TABLE: &str =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

pub(super) fn is_signature(line: Line) -> bool {
    let is_version = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == '.');
    line.value_of("MCell").is_some_and(is_version) || line.text.starts_with("#GAME ")
}

pub(super) fn is_cells(line: Line) -> bool {
    line.value_of("L").is_some()
}

/// Whether a line would be cells if it started with `#L`.
fn resembles_cells(text: &str) -> bool {
    let (start, runs) = match text.rsplit_once(is_blank) {
        Some(words) => words,
        None => ("", text.trim_start_matches(['#', 'L'])),
    };
    let is_counted = runs.contains(|c: char| c.is_ascii_digit() || c == '$' || c == '.');
    // Without counts, a word in capitals is more likely, unless it ends in a doubled letter.
    let is_doubled = matches!(runs.as_bytes(), [.., a, b] if a == b);
    start.trim_end().chars().count() <= "#L ".len()
        && (is_counted || is_doubled)
        && runs.contains(|c: char| c.is_ascii_uppercase())
        && ALPHABET.strays(runs) <= 1
}

/// The lines `#name value`.
fn values<'a>(lines: Lines<'a>, name: &str) -> impl Iterator<Item = (Line<'a>, &'a str)> {
    lines.filter_map(move |line| Some((line, line.value_of(name)?)))
}

pub(super) fn read<'a>(lines: Lines<'a>, mut left_out: LeftOut<'a>) -> Result<Reading> {
    let mut notes = NoteTaker::default();
    let (mut game, mut golly, mut rule, mut board, mut edges) =
        (None, None, None, None, Edges::Dead);
    let (mut prose, mut in_cells) = (None, false);

    for line in lines {
        if !is_cells(line) {
            left_out.look_at(line, resembles_cells);
        }
        let Some((word, value)) = line.directive() else {
            prose = prose.or(Some(line).filter(|line| in_cells && !line.text.is_empty()));
            continue;
        };
        let is = |name| word.eq_ignore_ascii_case(name);
        match prose {
            Some(prose) if is("L") => return Err(prose.interrupts()),
            _ if is("L") => in_cells = true,
            _ if is("GAME") => game = Some((line, value)),
            _ if is("GOLLY") => golly = Some((line, value)),
            _ if is("RULE") => rule = rule.or(Some((line, value))),
            _ if is("BOARD") => {
                let size = value.parse().map_err(|_| bad_board(line, value))?;
                line.state_once(value, size, &mut board)?;
            }
            _ if is("WRAP") => edges = if value == "0" { Edges::Dead } else { Edges::Wrap },
            _ if is("DIV") && value.starts_with("#SYSTEM,act=1") => {
                let problem = "MCell's diversities, which add and remove cells, are not supported";
                return Err(line.error(line.text, format!("{problem}: delete this line")));
            }
            _ if is("D") || is("N") || is("C") => notes.take(line.text),
            _ => {}
        }
    }

    let mut setting = Setting::default();
    let table = values(lines, "RULE").flat_map(|(_, part)| part.chars());
    match (golly, game, rule) {
        (Some((line, rule)), ..) => setting.read_rule(line, rule)?,
        (_, _, Some(_)) if table.eq(WIREWORLD_TABLE.chars()) => setting.rule = Rule::WIREWORLD,
        (_, Some((line, game)), _) if !is_supported(game) => {
            let problem =
                "is not supported; only Life, Generations, Larger than Life and Wireworld are";
            return Err(line.error(game, format!("MCell's game {} {problem}", quoted(game))));
        }
        (_, _, Some((line, rule))) => setting.read_rule(line, rule)?,
        _ => left_out.settle_rule(lines, &mut setting, &mut notes)?,
    }
    setting.grid = board.map(|size| (size, edges)).or(setting.grid);

    let mut marks = values(lines, "L")
        .flat_map(|(line, runs)| runs.matches(|c| !is_blank(c)).map(move |mark| (line, mark)));
    if let Some((line, end)) = marks.find(|&(_, mark)| mark == "!")
        && marks.next().is_some()
    {
        return Err(line.error(end, "this ! would end the pattern before its last cells"));
    }

    // Under a two-state rule MCell keeps a cell's age as its state.
    let aged = setting.rule.states() == 2;
    let state = |written| setting.state(written).or_else(|why| aged.then_some(1).ok_or(why));
    let place = if board.is_some() { Place::AS_DRAWN } else { Place::Centred };
    let cells = canvas::draw(setting.rule, place, |canvas| {
        let mut cursor = Cursor::default();
        values(lines, "L").try_for_each(|runs| cursor.draw(runs, &ALPHABET, state, canvas))
    })?;
    left_out.report(&mut notes);
    Ok(setting.with_cells(placed(cells, board)?, notes))
}

fn bad_board(line: Line, value: &str) -> crate::Error {
    let problem = format!("is not a board from 1x1 to {0}x{0}", Size::MAX_SIDE);
    line.error(value, format!("{} {problem}", quoted(value)))
}

fn is_supported(game: &str) -> bool {
    ["Life", "Generations", "Larger than Life"].iter().any(|name| game.eq_ignore_ascii_case(name))
}

/// Centres the cells on the board as MCell does, which leaves leading blanks in.
fn placed(cells: Cells, board: Option<Size>) -> Result<Cells> {
    let Some(board) = board.filter(|_| cells.population() != 0) else { return Ok(cells) };
    let (board, area) = (Region::from(board.centred()), cells.area());
    let margin = |board: i128, cells: i128| (board + 1 - cells) / 2;
    let (dx, dy) =
        (board.x + margin(board.width, area.width), board.y + margin(board.height, area.height));
    cells.moved_to(area.moved(dx, dy).corner())
}
