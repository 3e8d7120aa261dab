//! Files that are too long to hold as text, such as a soup of 65536x65536 cells.
//!
//! Such a file is read once, a piece at a time. Its lines of cells go straight into a grid or a
//! tree, and so must be spelled as programs write them. All its other lines make up its *outline*,
//! which the usual reader is then given for the rule, the notes and the rest.

use std::{
    cell::Cell,
    io::{BufRead, BufReader, Read},
};

use super::{
    canvas::{Canvas, Sheet},
    header::{Header, is_header},
    input,
    macrocell::{self, Squares},
    rle,
    runs::Cursor,
    setting::Reading,
    text::{COMMENT_MARKS, Line, Lines},
    world_comment::WorldComment,
};
use crate::{
    error::{Error, Result},
    grid::{Grid, Point, Size},
    tree::{Cells, Patch},
};

/// How much is read at a time. No line may be longer, and the longest row of plaintext is far shorter.
const PIECE_BYTES: u64 = 1 << 20;
/// No format spends more text on a cell. Life 1.06 comes nearest, with two numbers of 19 digits.
const MOST_BYTES_A_CELL: u64 = 48;

#[derive(Default)]
pub(super) struct LongFile {
    /// The file with one live cell, or none, in place of its cells.
    pub(super) outline: String,
    outline_lines: usize,
    body: Option<Body>,
    /// Whether all that follows belongs to the outline.
    is_past_cells: bool,
    highest_state: Cell<u8>,
}

enum Body {
    Tree(Squares),
    /// With the bytes of text that it may yet take.
    Grid(Sheet, Spelling, u64),
}

enum Spelling {
    Runs(Cursor),
    /// Plaintext, with the number of rows so far.
    Rows(i64),
    /// Life 1.06, with the position of the grid's top-left cell.
    Positions(i64, i64),
}

impl LongFile {
    pub(super) fn read(stream: impl Read) -> Result<Self> {
        let (mut file, mut stream) = (Self::default(), BufReader::new(stream));
        let (mut piece, mut passed) = (Vec::new(), 0);
        loop {
            piece.clear();
            let failed = |cause| Error::Pattern(format!("{cause}"));
            (&mut stream).take(PIECE_BYTES).read_to_end(&mut piece).map_err(failed)?;
            let rest_of_line = (&mut stream).take(PIECE_BYTES).read_until(b'\n', &mut piece);
            if rest_of_line.map_err(failed)? as u64 == PIECE_BYTES {
                return Err(input::too_long());
            } else if piece.is_empty() {
                break;
            }
            for line in Lines::of_piece(&String::from_utf8_lossy(&piece), passed) {
                file.take(line)?;
                passed = line.number();
            }
        }
        match file.body {
            Some(Body::Grid(_, Spelling::Runs(Cursor { ended: false, .. }), _)) => {
                Err(rle::cut_short(""))
            }
            _ => Ok(file),
        }
    }

    fn take(&mut self, line: Line) -> Result<()> {
        let text = line.text;
        let is_comment = match self.body {
            // Here `!` ends the cells.
            Some(Body::Grid(_, Spelling::Runs(_), _)) => text.starts_with('#'),
            _ => text.starts_with(COMMENT_MARKS),
        };
        self.is_past_cells |= text.starts_with("@RULE");
        let body = match &mut self.body {
            _ if is_comment || self.is_past_cells => return self.keep(line.untrimmed),
            Some(body) => body,
            None if text.is_empty() || is_header(text) || macrocell::is_signature(line) => {
                return self.keep(line.untrimmed);
            }
            None => {
                let (body, stand_in) = Body::after(Lines::new(&self.outline))?;
                self.keep(&stand_in)?;
                self.body.insert(body)
            }
        };
        let state = |written: u32| {
            let state =
                u8::try_from(written).map_err(|_| format!("no rule has state {written}"))?;
            self.highest_state.set(self.highest_state.get().max(state));
            Ok(state)
        };
        let (sheet, spelling, bytes_left) = match body {
            Body::Tree(squares) if !text.is_empty() => return squares.take(line, state),
            Body::Tree(_) => return self.keep(""),
            Body::Grid(sheet, spelling, bytes_left) => (sheet, spelling, bytes_left),
        };
        let bytes = line.untrimmed.len() as u64 + 1;
        *bytes_left = bytes_left.checked_sub(bytes).ok_or_else(input::too_long)?;
        let canvas = &mut Canvas::Filling(sheet);
        match spelling {
            Spelling::Runs(cursor) => {
                cursor.draw((line, text), &rle::ALPHABET, state, canvas)?;
                self.is_past_cells = cursor.ended;
            }
            Spelling::Rows(y) => {
                draw_row(line, *y, canvas)?;
                *y += 1;
            }
            Spelling::Positions(..) if text.is_empty() => {}
            Spelling::Positions(left, top) => {
                let (x, y) = line.position(text)?;
                canvas.run(x - *left, y - *top, 1, 1);
            }
        }
        sheet.failure.take().map_or(Ok(()), Err)
    }

    /// Adds a line to the outline, which has the limits of any text that is held whole.
    fn keep(&mut self, text: &str) -> Result<()> {
        self.outline_lines += 1;
        input::check_size(self.outline.len() + text.len() + 1, self.outline_lines)?;
        self.outline.extend([text, "\n"]);
        Ok(())
    }

    /// Puts the file's cells into what the usual reader has made of its outline.
    pub(super) fn complete(self, mut reading: Reading) -> Result<Reading> {
        let (setting, highest) = (reading.setting, self.highest_state.get().max(1));
        let planes = setting.rule.planes();
        setting.state(highest.into()).map_err(Error::Pattern)?;
        let meant = |written: u8| setting.state(written.into()).unwrap_or(0);
        let is_as_meant = (1..=highest).all(|state| meant(state) == state);
        reading.cells = match self.body {
            None => reading.cells,
            Some(Body::Tree(squares)) if is_as_meant => Cells::Tree(squares.into_tree()?),
            Some(Body::Tree(squares)) => {
                let written_planes = highest.ilog2() as usize + 1;
                let mapped = |leaf: Grid| leaf.map_states(planes, meant);
                Cells::Tree(squares.into_tree()?.remade([0, 1, 2, 3], written_planes, &mapped)?)
            }
            Some(Body::Grid(Sheet { mut grid, .. }, ..)) => {
                if !is_as_meant || grid.planes() != planes {
                    Sheet::check_room(grid.size(), planes)?;
                    grid = grid.map_states(planes, meant);
                }
                // The outline's one cell has gone where the first cell of the first row belongs.
                let patch = Patch::cropped(&grid, reading.cells.area().corner());
                let corner = patch.corner;
                Cells::Dense(patch).moved_to(corner)?
            }
        };
        Ok(reading)
    }
}

impl Body {
    /// The body that follows these lines, and the line that stands in for it in the outline.
    fn after(head: Lines) -> Result<(Self, String)> {
        if { head }.any(macrocell::is_signature) {
            return Ok((Self::Tree(Squares::new()), String::new()));
        }
        let mut header = Header::default();
        for line in head.filter(|line| is_header(line.text)) {
            header.read(line, |_| Ok(()))?;
        }
        let (size, spelling, stand_in) = match (header.size(), { head }.find_map(WorldComment::on))
        {
            (Some((width, height)), _) => {
                let size = Size::checked(width as u64, height as u64).ok();
                (size, Spelling::Runs(Cursor::default()), "o!".into())
            }
            (_, Some(world)) if { head }.any(|line| line.value_of("Life").is_some()) => {
                let Point { x, y } = world.corner()?;
                let near = |at: i128| at.clamp(-1 << 61, 1 << 61) as i64;
                (world.size(), Spelling::Positions(near(x), near(y)), format!("{x} {y}"))
            }
            (_, world) => (world.and_then(WorldComment::size), Spelling::Rows(0), "O".into()),
        };
        let size = size.ok_or_else(input::too_long)?;
        let bytes = size.cells() * MOST_BYTES_A_CELL + PIECE_BYTES;
        Ok((Self::Grid(Sheet::new(size)?, spelling, bytes), stand_in))
    }
}

fn draw_row(line: Line, y: i64, canvas: &mut Canvas) -> Result<()> {
    for (x, cell) in line.text.bytes().enumerate() {
        match cell {
            b'.' => {}
            b'O' => canvas.run(x as i64, y, 1, 1),
            _ => return Err(line.unexpected(&line.text[x..], "a cell (. or O)")),
        }
    }
    Ok(())
}
