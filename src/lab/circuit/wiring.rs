//! A circuit as numbered cells, each with its neighbours. Wireworld never changes those.

use crate::{
    error::{Error, Result},
    grid::{Edges, Point, Region},
    pattern::{Pattern, Probe},
    rule::wireworld::WIRE,
};

/// Each takes about 20 bytes while it is run.
pub(super) const MOST_CELLS: u64 = 40_000_000;

pub(super) struct Wiring {
    area: Region,
    /// The cells that are not empty, in rows of this many words.
    occupied: Vec<u64>,
    stride: usize,
    /// For each of those words, the number of its first cell. Cells are numbered in reading order.
    first_numbers: Vec<u32>,
    /// Where each cell's part of `neighbours` begins, and where the last one ends.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// The heads and tails of the pattern, each with its state.
    pub(super) electrons: Vec<(u32, u8)>,
}

impl Wiring {
    pub(super) fn of(pattern: &Pattern) -> Result<Self> {
        if pattern.cells.population() > MOST_CELLS.into() {
            return Err(Error::World(format!("the limit for a circuit is {MOST_CELLS} cells")));
        }
        let (patch, laps) = (pattern.patch()?, laps_of(pattern)?);
        let (grid, stride) = (&patch.grid, patch.grid.stride());
        let places =
            || (0..grid.size().height()).flat_map(|y| (0..stride).map(move |word| (word, y)));
        let occupied = Vec::from_iter(places().map(|(word, y)| grid.occupied(word, y)));
        let mut count = 0;
        let first_numbers = occupied.iter().map(|word| {
            count += word.count_ones();
            count - word.count_ones()
        });
        let mut wiring = Self {
            area: patch.area(),
            first_numbers: first_numbers.collect(),
            occupied,
            stride,
            starts: vec![0],
            neighbours: Vec::new(),
            electrons: Vec::new(),
        };
        wiring.starts.reserve_exact(count as usize);
        for y in 0..grid.size().height() {
            grid.for_each_run(y, |columns, state| {
                for x in columns.filter(|_| state != 0) {
                    wiring.add_cell([x.into(), y.into()], state, laps);
                }
            });
        }
        Ok(wiring)
    }

    /// Positions count from the corner of the cells. `laps` is as [`laps_of`] gives it.
    fn add_cell(&mut self, [x, y]: [i64; 2], state: u8, laps: [Option<i64>; 2]) {
        if state != WIRE {
            self.electrons.push((self.cells() as u32, state));
        }
        let wrapped = |at: i64, lap: Option<i64>| lap.map_or(at, |lap| at.rem_euclid(lap));
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let neighbour = self.number_at(wrapped(x + dx, laps[0]), wrapped(y + dy, laps[1]));
            self.neighbours.extend(neighbour);
        }
        self.starts.push(self.neighbours.len() as u32);
    }

    fn number_at(&self, x: i64, y: i64) -> Option<u32> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        let index = (x / 64 < self.stride).then_some(y * self.stride + x / 64)?;
        let up_to_cell = self.occupied.get(index)? << (63 - x % 64);
        (up_to_cell >> 63 == 1).then(|| self.first_numbers[index] + up_to_cell.count_ones() - 1)
    }

    pub(super) fn cells(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, cell: u32) -> &[u32] {
        &self.neighbours
            [self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize]
    }

    /// The number of the cell at a place, unless that is empty.
    pub(super) fn cell_at(&self, Point { x, y }: Point) -> Option<u32> {
        self.number_at((x - self.area.x).try_into().ok()?, (y - self.area.y).try_into().ok()?)
    }

    /// Fails with the first probe that is not on a wire.
    pub(super) fn cells_of<'a>(&self, probes: &'a [Probe]) -> Result<Vec<u32>, &'a Probe> {
        probes.iter().map(|probe| self.cell_at(probe.cell).ok_or(probe)).collect()
    }
}

/// The width and height of the torus on which wires may run round, or else `None` for each.
fn laps_of(pattern: &Pattern) -> Result<[Option<i64>; 2]> {
    let Some((size, edges)) = pattern.grid else { return Ok([None; 2]) };
    if edges.is_twisted()
        && !Region::from(size.centred()).contains(pattern.cells.area().with_margin(1, 1))
    {
        let why = "a truth table cannot follow wires across the edges of this grid, but only round a torus";
        return Err(Error::World(why.into()));
    }
    let (wraps, sides) = (matches!(edges, Edges::Wrap | Edges::Tube { .. }), edges.sides(size));
    Ok(sides.map(|side| side.filter(|_| wraps).map(i64::from)))
}
