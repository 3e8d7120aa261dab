//! Lays a circuit's cells, with the gallery's parts for its gates.

use std::collections::HashMap;

use super::{
    gates::{Kind, Network},
    routing::Route,
    stages::{PITCH, Part, Stages, Surface},
};
use crate::{
    error::{Error, Result},
    grid::{Grid, Grids, Size},
    pattern::gallery,
    rule::wireworld::WIRE,
};

/// A part's cells, each with its column and row from the upper input, and its state.
type PartCells = Vec<(u32, i32, u8)>;

pub(super) struct Drawing {
    /// It has empty rows above and below the cells.
    pub(super) grid: Grid,
    pub(super) input_rows: Vec<u32>,
    pub(super) output_rows: Vec<u32>,
}

struct Board {
    grid: Grid,
    /// The grid's row for the layout's row 0.
    origin: i32,
    parts: HashMap<Part, PartCells>,
}

pub(super) fn draw(network: &Network, Route { choices, outline }: &Route) -> Result<Drawing> {
    let (first, last) = outline.rows;
    let size = Size::new(outline.last_column + 1, (last - first + 2 * PITCH) as u32)?;
    Grids { size, planes: 2, count: 3 }.check_room()?;
    let mut parts = HashMap::new();
    for (part, name) in [(Part::Crossing, "part-crossing"), (Part::Not, "part-not")] {
        parts.insert(part, cells_of(name)?);
    }
    for (kind, name) in [
        (Kind::And, "part-and"),
        (Kind::AndNot, "part-and-not"),
        (Kind::Xor, "part-xor"),
        (Kind::Or, "part-or"),
    ] {
        let cells = cells_of(name)?;
        let upside_down = cells.iter().map(|&(x, y, state)| (x, PITCH - y, state)).collect();
        parts.extend([(Part::Gate(kind, true), upside_down), (Part::Gate(kind, false), cells)]);
    }
    let mut board = Board { grid: Grid::empty(size, 2), origin: PITCH - first, parts };
    Stages::lay_out(network, choices, &mut board, outline.last_column);

    let on_grid = |row: i32| (board.origin + row) as u32;
    let place = |input| choices.first_wires.iter().take_while(|&&other| other != input).count();
    Ok(Drawing {
        input_rows: (0..network.inputs).map(|input| on_grid(PITCH * place(input) as i32)).collect(),
        output_rows: outline.output_rows.iter().map(|&row| on_grid(row)).collect(),
        grid: board.grid,
    })
}

/// The cells of a bundled part, whose first probe is its upper input.
fn cells_of(name: &str) -> Result<PartCells> {
    let missing = || Error::Pattern(format!("the gallery lacks {name}"));
    let part = gallery::find(name).ok_or_else(missing)?.pattern()?;
    let (area, input) = (part.cells.area(), part.notes.probes.first().ok_or_else(missing)?.cell);
    let places = (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
    let cell = |(x, y)| ((x - input.x) as u32, (y - input.y) as i32, part.wide_cell(x, y));
    Ok(places.map(cell).filter(|&(.., state)| state != 0).collect())
}

impl Surface for Board {
    fn wire(&mut self, column: u32, end: u32, from: i32, to: i32) {
        let sloping = from.abs_diff(to);
        for step in 0..sloping {
            let row = from + step as i32 * (to - from).signum();
            self.grid.set(column + step, (self.origin + row) as u32, WIRE);
        }
        self.grid.fill(column + sloping..end + 1, (self.origin + to) as u32, WIRE);
    }

    fn part(&mut self, part: Part, column: u32, row: i32) {
        for &(x, y, state) in &self.parts[&part] {
            self.grid.set(column + x, (self.origin + row + y) as u32, state);
        }
    }
}
