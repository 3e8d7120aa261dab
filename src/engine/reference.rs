//! The oracle: a byte a cell and a plain loop. It shares no stepping logic with the fast engines.

use std::collections::VecDeque;

use crate::{
    error::{Error, Result},
    grid::{Edges, Generation, Grid, Grids, Sides, Size},
    rule::{Larger, Rule},
};

const MOST_CELLS: u64 = 1 << 30;

#[derive(Clone)]
pub(crate) struct ReferenceEngine {
    rule: Rule,
    edges: Edges,
    size: Size,
    states: Vec<u8>,
    /// The present generation, if what is outside the grid follows the background. Otherwise that is dead.
    generation: Option<Generation>,
    /// The state of the cells outside the grid.
    outside: u8,
}

impl ReferenceEngine {
    pub(crate) fn new(rule: Rule, edges: Edges, cells: Grid) -> Result<Self> {
        let mut engine = Self {
            rule,
            edges,
            size: cells.size(),
            states: Vec::new(),
            generation: None,
            outside: 0,
        };
        engine.load(cells)?;
        Ok(engine)
    }

    fn state(&self, x: i32, y: i32) -> u8 {
        let (width, height) = (self.size.width() as i32, self.size.height() as i32);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            self.states[(y * width + x) as usize]
        } else {
            self.across_a_side(x, y).map_or(self.outside, |(x, y)| self.state(x, y))
        }
    }

    /// Carries a place outside the grid over one side, or returns `None` at a wall.
    fn across_a_side(&self, x: i32, y: i32) -> Option<(i32, i32)> {
        use Sides::{LeftAndRight, TopAndBottom};
        let (width, height) = (self.size.width() as i32, self.size.height() as i32);
        // Either pair of sides is the same thing with x and y swapped.
        let (sides, along, length, across, breadth) = match (0..height).contains(&y) {
            false => (TopAndBottom, x, width, y, height),
            true => (LeftAndRight, y, height, x, width),
        };
        let way = across.signum();
        let back = across - way * breadth;
        let (along, across) = match self.edges {
            Edges::Dead | Edges::Open | Edges::Strip { .. } => return None,
            Edges::Klein { twisted, shifted } if twisted == sides => {
                (length - 1 - along - i32::from(shifted), back)
            }
            Edges::CrossSurface => (length - 1 - along, back),
            Edges::Sphere if way < 0 => (-1 - across, along),
            Edges::Sphere => (2 * breadth - 1 - across, along),
            Edges::Shifted { sides: shifted, by } if shifted == sides => {
                ((along + way * by).rem_euclid(length), back)
            }
            Edges::Wrap | Edges::Klein { .. } | Edges::Shifted { .. } | Edges::Tube { .. } => {
                (along, back)
            }
        };
        Some(if sides == TopAndBottom { (along, across) } else { (across, along) })
    }

    fn next_state(&self, x: i32, y: i32) -> u8 {
        let cell = |place| self.state(x + place as i32 % 3 - 1, y + place as i32 / 3 - 1);
        self.rule.next_state(std::array::from_fn(cell))
    }

    /// The next generation under Larger than Life. Adding up a whole neighbourhood for each cell
    /// would take hours at the widest range, so each run of equal weights in it is added at once.
    fn next_states_by_totals(&self, rule: &Larger) -> Vec<u8> {
        let range = rule.range() as i32;
        let (width, height) = (self.size.width() as i32, self.size.height() as i32);
        let offsets: Vec<i32> = (-range..=range).collect();
        let runs_by_parity = [false, true].map(|is_odd| {
            let mut runs = Vec::new();
            for &dy in &offsets {
                let weight = |dx| rule.weight(dx, dy, is_odd);
                for run in offsets.chunk_by(|&a, &b| weight(a) == weight(b)) {
                    runs.push((dy, run[0], run[0] + run.len() as i32, weight(run[0])));
                }
            }
            runs.retain(|&(.., weight)| weight != 0);
            runs
        });

        // For each column from `-range` on, the weight of the row's cells to its left.
        let sums_along = |y: i32| {
            let mut sums = vec![0];
            for x in -range..width + range {
                sums.push(sums[sums.len() - 1] + rule.state_weight(self.state(x, y)));
            }
            sums
        };
        let mut rows: VecDeque<Vec<i32>> = (-range..range).map(sums_along).collect();
        let mut next = Vec::with_capacity(self.states.len());
        for y in 0..height {
            rows.push_back(sums_along(y + range));
            for x in 0..width {
                let mut total = 0;
                for &(dy, start, end, weight) in &runs_by_parity[(x + y) as usize % 2] {
                    let sums = &rows[(range + dy) as usize];
                    total += weight
                        * (sums[(range + x + end) as usize] - sums[(range + x + start) as usize]);
                }
                let state = self.state(x, y);
                next.push(self.rule.state_after(state, rule.fires(state, total)));
            }
            rows.pop_front();
        }
        next
    }
}

fn positions(size: Size) -> impl Iterator<Item = (u32, u32)> {
    (0..size.height()).flat_map(move |y| (0..size.width()).map(move |x| (x, y)))
}

impl ReferenceEngine {
    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    pub(super) fn edges(&self) -> Edges {
        self.edges
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn set_rule_and_edges(&mut self, rule: Rule, edges: Edges) {
        (self.rule, self.edges) = (rule, edges);
    }

    pub(super) fn write(&mut self, x: i64, y: i64, cells: &Grid) {
        let mut all = self.cells();
        all.paste(cells, x, y);
        self.states = positions(self.size).map(|(x, y)| all.get(x, y)).collect();
    }

    pub(super) fn load(&mut self, cells: Grid) -> Result<()> {
        let size = cells.size();
        if size.cells() > MOST_CELLS {
            return Err(Error::World(format!(
                "the reference engine holds {MOST_CELLS} cells, and {size} has {}",
                size.cells()
            )));
        }
        // A byte a cell, for this generation and the next.
        Grids { size, planes: 8, count: 2 }.check_room()?;
        self.size = size;
        self.states = positions(size).map(|(x, y)| cells.get(x, y)).collect();
        Ok(())
    }

    pub(crate) fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            self.outside = self.is_background_alive().into();
            self.toggle_background();
            self.states = match self.rule.larger() {
                Some(rule) => self.next_states_by_totals(rule),
                None => {
                    positions(self.size).map(|(x, y)| self.next_state(x as i32, y as i32)).collect()
                }
            };
            self.generation = self.generation.map(|generation| generation.wrapping_add(1));
            self.toggle_background();
        }
    }

    pub(super) fn set_generation(&mut self, generation: Generation) {
        self.generation = Some(generation);
    }

    fn is_background_alive(&self) -> bool {
        self.rule.has_background()
            && self.generation.is_some_and(|generation| self.rule.is_background_alive(generation))
    }

    /// On an endless grid, turns the cells that differ from the background into the live cells, or back.
    fn toggle_background(&mut self) {
        if self.is_background_alive() && !self.edges.is_bounded() {
            self.states.iter_mut().for_each(|state| *state ^= 1);
        }
    }

    pub(crate) fn cells(&self) -> Grid {
        let mut cells = Grid::empty(self.size, self.rule.planes());
        for ((x, y), &state) in positions(self.size).zip(&self.states) {
            cells.set(x, y, state);
        }
        cells
    }
}
