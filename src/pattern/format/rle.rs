//! Run-length encoding, with Golly's extensions: states, grids, position and generation.

use std::io::{self, Write};

use super::{
    canvas::{self, Place},
    header::{Header, fields, is_header},
    inline,
    left_out::LeftOut,
    notes::{self, Labels, NoteTaker},
    runs::{Alphabet, Cursor, STATES_A_PREFIX},
    setting::{Reading, Setting, as_stored},
    text::{Line, Lines, Role, is_blank, is_position, quoted, starts_like_a_sentence},
};
use crate::{
    error::{Error, Result},
    grid::{Generation, Lattice, Point},
    pattern::Pattern,
    tree::{Cells, MAX_LEVEL, Run},
};

pub(super) const ALPHABET: Alphabet = Alphabet { prefixes: b'p'..=b'y', two_state_letters: true };
const LABELS: Labels = Labels { name: "#N", author: "#O", comment: "#C" };
const LINE_WIDTH: usize = 70;
/// Runs of up to this many bytes may have been typed or copied by hand, and so may lack their `!`.
const SMALL: usize = 1000;

/// Whether a line can only be runs, so that a text with no header is RLE.
pub(super) fn is_runs(text: &str) -> bool {
    let two_state = |runs: &str| runs.contains('o') && !runs.contains(char::is_uppercase);
    match text.split_once('!') {
        Some((runs, _)) => (two_state(runs) || runs.contains('$')) && ALPHABET.strays(runs) == 0,
        None => text.contains('$') && text.contains(['o', 'A']) && ALPHABET.strays(text) == 0,
    }
}

fn role(text: &str) -> Role {
    if text.is_empty() || text.starts_with('#') {
        return Role::Aside;
    }
    let (runs, role) = match text.split_once('!') {
        Some((runs, _)) => (runs, Role::LastCells),
        None => (text, Role::Cells),
    };
    let strays = ALPHABET.strays(runs);
    let ends_a_row = || runs.contains('$') && runs.split_whitespace().nth(2).is_none();
    let many_strays = strays >= 2 && strays * 5 >= runs.chars().count();
    let is_prose = (many_strays || strays > 0 && starts_like_a_sentence(runs)) && !ends_a_row();
    if is_prose { Role::Prose } else { role }
}

/// Whether a comment, or text around the pattern, is runs but for its first character or two.
fn resembles_runs(text: &str) -> bool {
    let runs = match text.split_once(is_blank) {
        Some((start, rest)) if start.chars().count() <= 2 && !is_tag(start) => rest.trim_start(),
        _ => text.trim_start_matches(['#', '!']),
    };
    let (runs, has_end) = runs.split_once('!').map_or((runs, false), |(runs, _)| (runs, true));
    let has_structure = has_end
        || runs.starts_with("oo")
        || runs.contains(|c: char| c.is_ascii_digit() || "$b".contains(c));
    let after_first = runs.strip_prefix(|_| !text.starts_with('#')).unwrap_or(runs);
    has_structure
        && runs.contains(|c: char| c == 'o' || c.is_ascii_uppercase())
        && !runs.contains(is_blank)
        && ALPHABET.strays(after_first) == 0
}

/// Whether a word is one like `#C` or `#N`, after which anything is a note.
fn is_tag(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|letter| letter.starts_with(char::is_alphabetic))
}

pub(super) fn read<'a>(all: Lines<'a>, left_out: LeftOut<'a>) -> Result<Reading> {
    let mut file = Surroundings { left_out, ..Surroundings::default() };
    let rest = file.read_before_cells(all)?;
    let joined = file.header.runs;
    let is_all_joined = joined.is_some_and(|(_, runs)| runs.contains('!'));
    let body = if is_all_joined { Lines::new("") } else { rest.body(role)? };
    let runs = || joined.into_iter().chain(body.without(&['#']).map(|line| (line, line.text)));
    file.read_among_and_after_cells(rest, body);
    let mut setting = file.setting;
    if let Some(why) = file.odd_rule.take().filter(|_| !setting.names_rule()) {
        return Err(why);
    }
    file.left_out.settle_rule(all, &mut setting, &mut file.notes)?;
    setting.generation = file.generation.unwrap_or(0);

    // A file with a generation was saved by a program, which wrote all the cells that it had.
    let cannot_paste =
        file.position.is_some() || setting.grid.is_some() || setting.rule.plain().states() > 2;
    let pastes = match file.generation {
        Some(_) => Vec::new(),
        None => file.left_out.script.take_pastes(cannot_paste)?,
    };
    let mut cursor = Cursor::default();
    let place =
        file.position.or(origin(&file.header, &setting)).map_or(Place::Centred, Place::From);
    let cells = canvas::draw(setting.rule, place, |canvas| {
        let state = |written| setting.state(written);
        cursor = Cursor::default();
        runs().try_for_each(|runs| cursor.draw(runs, &ALPHABET, state, canvas))?;
        file.check_end(&cursor, runs().map(|(_, runs)| runs.len()))?;
        pastes.iter().try_for_each(|paste| {
            let mut cursor = Cursor::at(paste.corner.0, paste.corner.1);
            cursor.draw((paste.line, paste.runs), &ALPHABET, state, canvas)
        })
    })?;
    pastes.iter().for_each(|paste| file.notes.remove_command(paste.text));
    file.left_out.report(&mut file.notes);
    Ok(setting.with_cells(cells, file.notes))
}

/// What stands around the cells.
#[derive(Default)]
struct Surroundings<'a> {
    header: Header<'a>,
    /// Why a `#r` line is no rule. It is a comment if another line names one.
    odd_rule: Option<Error>,
    position: Option<Point>,
    generation: Option<Generation>,
    /// The first runs after the `!`, and whether they are on its own line.
    more_runs: Option<(Line<'a>, bool)>,
    setting: Setting,
    notes: NoteTaker,
    left_out: LeftOut<'a>,
}

impl<'a> Surroundings<'a> {
    /// Returns the lines from the first of cells on.
    fn read_before_cells(&mut self, mut lines: Lines<'a>) -> Result<Lines<'a>> {
        let has_header = { lines }.any(|line| is_header(line.text));
        let mut past_header = false;
        while let (before, Some(line)) = (lines, lines.next()) {
            if line.text.starts_with('#') {
                self.directive(line)?;
            } else if is_header(line.text) {
                self.header.read(line, |rule| self.setting.read_rule(line, rule))?;
                self.left_out.remarks.look_at(line);
                past_header = true;
                if self.header.runs.is_some() {
                    break;
                }
            } else if past_header || !has_header {
                match role(line.text) {
                    Role::Cells | Role::LastCells if past_header || !line.text.starts_with('!') => {
                        return Ok(before);
                    }
                    Role::Prose if past_header => return Err(line.interrupts()),
                    _ => self.left_out.look_at(line, resembles_runs),
                }
            } else {
                self.left_out.look_at(line, resembles_runs);
            }
        }
        Ok(lines)
    }

    fn directive(&mut self, line: Line<'a>) -> Result<()> {
        let rule = line.value_of("r").or(line.value_of("rule")).or(line.value_of("GOLLY"));
        if let Some(extension) = line.value_of("CXRLE") {
            for (key, value) in fields(extension) {
                if key.eq_ignore_ascii_case("Pos") {
                    let position = line.position_within(value, MAX_LEVEL - 1)?;
                    line.state_once(value, position, &mut self.position)?;
                } else if key.eq_ignore_ascii_case("Gen") {
                    line.state_once(value, line.generation(value)?, &mut self.generation)?;
                }
            }
        } else if rule.or(line.value_of("P")).is_some_and(is_position) {
            // XLife's corner, which Golly passes over too.
        } else if let Some(rule) = rule {
            let rule = rule.trim_start_matches([':', '=', ' ']);
            self.odd_rule = self.setting.read_possible_rule(line, rule)?.or(self.odd_rule.take());
        } else if line.text.starts_with("#BOARD ") {
            let problem = format!("MCell's {} is left out of an RLE file", quoted(line.text));
            self.notes.warn(line.warning(problem));
        } else if line.value_of("Life").is_none() {
            self.notes.take(line.text);
            self.left_out.look_at(line, resembles_runs);
        }
        Ok(())
    }

    /// Comments may follow the cells. Those after another header belong to another pattern.
    fn read_among_and_after_cells(&mut self, rest: Lines<'a>, body: Lines) {
        let mut last_cells = self.header.runs;
        for line in rest {
            if body.holds(line) && !line.text.starts_with('#') {
                last_cells = Some((line, line.text));
            } else if is_header(line.text) {
                let warning = line.warning("another pattern starts here, and is left out");
                self.notes.warnings.push(warning);
                self.notes.left_out = Some("a second pattern");
                break;
            } else if line.value_of("CXRLE").is_none() {
                self.notes.take(line.text);
                self.left_out.look_at(line, resembles_runs);
                self.more_runs = self.more_runs.or(is_runs(line.text).then_some((line, false)));
            }
        }
        if let Some((mut line, runs)) = last_cells
            && let Some((_, after_end)) = runs.split_once('!')
        {
            line.text = after_end.trim_start();
            self.left_out.look_at(line, resembles_runs);
            self.more_runs = is_runs(line.text).then_some((line, true)).or(self.more_runs);
        }
    }

    /// Refuses runs that stop early, at the end of the file or at a `!` in their middle.
    fn check_end(&self, cursor: &Cursor, mut lengths: impl Iterator<Item = usize>) -> Result<()> {
        let (rows, stated) = (cursor.rows(), self.header.height);
        if cursor.ended {
            return match self.more_runs {
                Some((line, is_joined)) if is_joined || stated.is_none_or(|it| rows < it) => {
                    Err(line.error(line.text, "more cells follow the ! that ends the pattern"))
                }
                _ => Ok(()),
            };
        }
        let bytes = lengths.try_fold(0, |sum, length| Some(sum + length).filter(|&it| it <= SMALL));
        // A size alone is how some programs give an empty field.
        let is_bare_size =
            bytes == Some(0) && !self.setting.names_rule() && self.position.is_none();
        match stated {
            Some(stated) if rows < stated && !is_bare_size => {
                Err(cut_short(&format!(", and only {rows} of its {stated} rows")))
            }
            _ if bytes.is_none() || cursor.is_within_run() => Err(cut_short("")),
            _ => Ok(()),
        }
    }
}

pub(super) fn cut_short(more: &str) -> Error {
    Error::Pattern(format!("the file is cut short: its cells have no final !{more}"))
}

/// Where the first run starts in a file that gives no position.
fn origin(header: &Header, setting: &Setting) -> Option<Point> {
    // Centring could turn triangles over, so they start where they do in Golly.
    if setting.grid.is_none() && setting.rule.describe().lattice == Lattice::Triangles {
        return Some(Point::default());
    }
    let grid = setting.grid.map(|(size, edges)| edges.sides(size).map(|side| side.map(i64::from)));
    let fits = |&(width, height): &(i64, i64)| {
        let [wide, tall] = grid.unwrap_or_default();
        wide.is_none_or(|wide| width <= wide) && tall.is_none_or(|tall| height <= tall)
    };
    let whole_grid = grid.map(|[wide, tall]| (wide.unwrap_or(0), tall.unwrap_or(0)));
    let (width, height) = header.size().filter(fits).or(whole_grid)?;
    Some(Point::new((-width / 2).into(), (-height / 2).into()))
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let stored = as_stored(pattern).map_err(io::Error::other)?;
    let (x, y, width, height) = stored
        .bounding_box()
        .map_or((0, 0, 0, 0), |area| (area.x, area.y, area.width, area.height));
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", pattern.generation)?;
    notes::write(&stored, &LABELS, out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", Setting::of(pattern))?;
    write_cells(&stored.cells, pattern.rule.states() == 2, out)?;
    inline::write(pattern.rule, out)
}

fn write_cells(cells: &Cells, two_state: bool, out: &mut dyn Write) -> io::Result<()> {
    const BUFFER_BYTES: usize = 1 << 16;
    let mut text = WrappedRuns::default();
    let (mut column_reached, mut row_reached) = (0, 0);
    cells.try_for_each_run(|Run { x, y, length, state }| {
        if y > row_reached {
            text.push(y - row_reached, None, b'$');
            column_reached = 0;
        }
        text.push(x - column_reached, None, if two_state { b'b' } else { b'.' });
        let (prefixes, letter) = ((state - 1) / STATES_A_PREFIX, (state - 1) % STATES_A_PREFIX);
        let prefix = prefixes.checked_sub(1).map(|index| ALPHABET.prefixes.start() + index);
        text.push(length, prefix, if two_state { b'o' } else { b'A' + letter });
        (column_reached, row_reached) = (x + length, y);
        if text.bytes.len() >= BUFFER_BYTES {
            out.write_all(&text.bytes)?;
            text.bytes.clear();
        }
        Ok(())
    })?;
    text.push(1, None, b'!');
    text.bytes.push(b'\n');
    out.write_all(&text.bytes)
}

/// Text in lines of [`LINE_WIDTH`], broken between runs.
#[derive(Default)]
struct WrappedRuns {
    bytes: Vec<u8>,
    column: usize,
}

impl WrappedRuns {
    #[inline]
    fn push(&mut self, count: u64, prefix: Option<u8>, letter: u8) {
        if count == 0 {
            return;
        }
        let digits = if count == 1 { 0 } else { count.ilog10() + 1 };
        let length = digits as usize + usize::from(prefix.is_some()) + 1;
        if self.column + length > LINE_WIDTH {
            self.bytes.push(b'\n');
            self.column = 0;
        }
        self.column += length;
        for place in (0..digits).rev() {
            self.bytes.push(b'0' + (count / 10u64.pow(place) % 10) as u8);
        }
        if let Some(prefix) = prefix {
            self.bytes.push(prefix);
        }
        self.bytes.push(letter);
    }
}
