//! A world with the age of each cell, and the colour number that each cell gets.

use super::{
    Style,
    palette::{MAX_AGE, Palette},
};
use crate::{
    error::Result,
    grid::{AgePlanes, Generation, Grids, Region},
    rule::Rule,
    tree::Patch,
    universe::Snapshot,
};

pub(super) const BACKGROUND: u8 = 0;
const AGES: u8 = MAX_AGE + 1;
/// Colour numbers run through the trail, the live cells and then the other states.
const FIRST_OTHER: u8 = 2 * AGES;
/// A PNG's or GIF's palette has 256 colours, so the very longest rules share some.
const MAX_OTHERS: u16 = 256 - FIRST_OTHER as u16;

pub(crate) struct AgedFrame {
    world: Snapshot<Patch>,
    youth: AgePlanes,
}

impl AgedFrame {
    /// Fails unless there is memory for the ages of `world`, and for moving those of the last one.
    pub(super) fn check_room(world: &Snapshot<Patch>) -> Result<()> {
        let planes = world.cells.grid.planes() + AgePlanes::PLANES;
        Grids { size: world.cells.grid.size(), planes, count: 1 }.check_room()
    }

    /// The start of a run, where the live cells are newborn.
    pub(crate) fn first(world: Snapshot<Patch>) -> Self {
        Self { youth: AgePlanes::newborn(&world.cells.grid), world }
    }

    /// A later world. If generations were passed over, every cell counts as old, and ages are
    /// exact again after [`MAX_AGE`] single generations.
    pub(crate) fn followed_by(self, world: Snapshot<Patch>) -> Self {
        if world.generation.checked_sub(self.world.generation) != Some(1) {
            return Self { youth: AgePlanes::all_old(&world.cells.grid), world };
        }
        let (Patch { grid: mut before, corner }, mut youth) = (self.world.cells, self.youth);
        match world.area().relative_to(corner) {
            Ok(area) if area == before.size().at(0, 0) => {}
            Ok(area) => (before, youth) = (before.region(area), youth.region(area)),
            Err(_) => return Self::first(world),
        }
        youth.step(&before, &world.cells.grid);
        Self { world, youth }
    }

    pub(super) fn rule(&self) -> Rule {
        self.world.rule
    }

    pub(super) fn generation(&self) -> Generation {
        self.world.generation
    }

    /// Whether every generation has the same [`AgedFrame::view`].
    pub(super) fn has_fixed_view(&self) -> bool {
        self.world.edges.is_bounded()
    }

    /// The whole of a bounded grid, or as much of an open plane as holds cells.
    pub(crate) fn view(&self) -> Option<Region> {
        let Patch { grid, corner } = &self.world.cells;
        match self.has_fixed_view() {
            false => grid
                .census()
                .bounding_box
                .map(|cells| Region::from(cells).moved(corner.x, corner.y)),
            true => Some(self.world.area()),
        }
    }

    /// Sets `colours` to the colour numbers from (x, y) rightward.
    pub(crate) fn paint_row(&self, (x, y): (i128, i128), colours: &mut [u8]) {
        colours.fill(BACKGROUND);
        let wanted = Region { x, y, width: colours.len() as i128, height: 1 };
        let Some(held) = wanted.intersection(self.world.area()) else { return };
        let colours = &mut colours[(held.x - x) as usize..];
        let Ok(row) = held.relative_to(self.world.cells.corner) else { return };
        self.youth.grid().region(row).for_each_run(0, |run, youth| {
            colours[run.start as usize..run.end as usize].fill(youth);
        });
        self.world.cells.grid.region(row).for_each_run(0, |run, state| {
            let colours = &mut colours[run.start as usize..run.end as usize];
            match state {
                1 => colours.iter_mut().for_each(|youth| *youth += AGES),
                _ => colours.fill(other_colour(self.world.rule, state)),
            }
        });
    }
}

fn other_colour(rule: Rule, state: u8) -> u8 {
    let others = rule.states() - 2;
    FIRST_OTHER + (u16::from(state - 2) * others.min(MAX_OTHERS) / others) as u8
}

/// The first state that has this colour number.
pub(super) fn state_of_colour(rule: Rule, colour: u8) -> u8 {
    let Some(other) = colour.checked_sub(FIRST_OTHER) else { return colour / AGES };
    let others = rule.states() - 2;
    2 + (u16::from(other) * others).div_ceil(others.min(MAX_OTHERS)) as u8
}

/// Red, green and blue for each colour number.
pub(crate) fn colour_table(palette: Palette, rule: Rule) -> Vec<u8> {
    let aged = |state| (0..AGES).rev().map(move |age| palette.colour(rule, state, age));
    let mut table: Vec<_> = aged(0).chain(aged(1)).collect();
    for state in (2..rule.states()).map(|state| state as u8) {
        table.resize(usize::from(other_colour(rule, state)) + 1, palette.colour(rule, state, 0));
    }
    table.concat()
}

/// The colours of a saved picture.
pub(super) struct Colours {
    /// As [`colour_table`], and then the colour of grid lines if there are any.
    pub(super) table: Vec<u8>,
    /// The colour number of grid lines. Where the states leave no room, it is the background's.
    pub(super) line: u8,
}

impl Colours {
    pub(super) fn new(style: Style, rule: Rule) -> Self {
        let mut table = colour_table(style.palette, rule);
        let spare = u8::try_from(table.len() / 3).ok().filter(|_| style.grid_lines);
        if spare.is_some() {
            table.extend(style.palette.line_colour(rule));
        }
        Self { table, line: spare.unwrap_or(BACKGROUND) }
    }
}

/// Whether any colour depends on a cell's age.
pub(super) fn shows_age(palette: Palette, rule: Rule) -> bool {
    let colour = |state, age| palette.colour(rule, state, age);
    (0..2).any(|state| colour(state, 0) != colour(state, MAX_AGE))
}
