//! A world with the age of each cell, and the colour number that each cell gets.

use super::{Style, image::shows_each_cell};
use crate::{
    error::Result,
    grid::{Edges, Generation, Grids, Point, Rect, Region, Size, Youth},
    render::palette::{MAX_AGE, Palette},
    rule::Rule,
    simulation::Simulation,
    world::World,
};

pub(super) const BACKGROUND: u8 = 0;
const AGES: u8 = MAX_AGE + 1;
/// Colour numbers run through the trail, the live cells and then the other states.
const FIRST_OTHER: u8 = 2 * AGES;
/// A PNG's or GIF's palette has 256 colours, so the very longest rules share some.
const MAX_OTHERS: u16 = 256 - FIRST_OTHER as u16;

pub(crate) struct Shot {
    world: World,
    youth: Youth,
}

impl Shot {
    /// Fails unless there is memory for the ages of `world`, and for moving those of the last one.
    fn check_room(world: &World) -> Result<()> {
        let planes = world.cells.planes() + Youth::PLANES;
        Grids { size: world.cells.size(), planes, count: 1 }.check_room()
    }

    /// The start of a run, where the live cells are newborn.
    pub(crate) fn first(world: World) -> Self {
        Self { youth: Youth::newborn(&world.cells), world }
    }

    /// A later world. If generations were passed over, every cell counts as old, and ages are
    /// exact again after [`MAX_AGE`] single generations.
    pub(crate) fn followed_by(self, world: World) -> Self {
        if world.generation.checked_sub(self.world.generation) != Some(1) {
            return Self { youth: Youth::all_old(&world.cells), world };
        }
        let (mut before, mut youth) = (self.world.cells, self.youth);
        if (self.world.corner, before.size()) != (world.corner, world.cells.size()) {
            let area = world.area().moved(-self.world.corner.0, -self.world.corner.1);
            (before, youth) = (before.region(area), youth.region(area));
        }
        youth.step(&before, &world.cells);
        Self { world, youth }
    }

    pub(super) fn rule(&self) -> Rule {
        self.world.rule
    }

    pub(super) fn generation(&self) -> Generation {
        self.world.generation
    }

    /// Whether every generation has the same [`Shot::view`].
    pub(super) fn has_fixed_view(&self) -> bool {
        self.world.edges.is_bounded()
    }

    /// The whole of a bounded grid, or as much of an open plane as holds cells.
    pub(crate) fn view(&self) -> Option<Rect> {
        let (x, y) = self.world.corner;
        match self.has_fixed_view() {
            false => self.world.cells.census().bounding_box.map(|cells| cells.moved(x, y)),
            true => Some(self.world.area()),
        }
    }

    /// Sets `colours` to the colour numbers from (x, y) rightward.
    pub(crate) fn paint_row(&self, (x, y): (i64, i64), colours: &mut [u8]) {
        colours.fill(BACKGROUND);
        let wanted = Size::clamped(colours.len() as u32, 1).at(x, y);
        let Some(held) = wanted.intersection(self.world.area()) else { return };
        let colours = &mut colours[(held.x - x) as usize..];
        let row = held.moved(-self.world.corner.0, -self.world.corner.1);
        self.youth.grid().region(row).for_each_run(0, |run, youth| {
            colours[run.start as usize..run.end as usize].fill(youth);
        });
        self.world.cells.region(row).for_each_run(0, |run, state| {
            let colours = &mut colours[run.start as usize..run.end as usize];
            match state {
                1 => colours.iter_mut().for_each(|youth| *youth += AGES),
                _ => colours.fill(other_colour(self.world.rule, state)),
            }
        });
    }
}

/// The cells that a still picture shows. An empty plane is shown as one empty cell.
pub(super) fn cells_to_show(simulation: &Simulation, style: Style) -> Result<Region> {
    Ok(match (style.region, simulation.size()) {
        (Some(region), _) => region,
        (None, Some(_)) => simulation.area(),
        (None, None) => {
            simulation.wide_census()?.bounding_box.unwrap_or(Region::of_cell(Point::default()))
        }
    })
}

/// `None` if the pattern can only be shown scaled down.
pub(super) fn world_to_shoot(simulation: &Simulation, style: Style) -> Result<Option<World>> {
    if let Some(region) = style.region {
        return size_to_show(region, style)
            .map(|size| part_of(simulation, region, size))
            .transpose();
    }
    // Counting is spared while all that is held of the plane would fit.
    if (simulation.size().is_none() || style.fit.is_some())
        && !shows_each_cell(simulation.area(), style)
        && !shows_each_cell(cells_to_show(simulation, style)?, style)
    {
        return Ok(None);
    }
    let world = simulation.world()?;
    Shot::check_room(&world)?;
    Ok(Some(world))
}

/// The size of a region, unless it can only be shown scaled down.
pub(super) fn size_to_show(region: Region, style: Style) -> Option<Size> {
    region.size().ok().filter(|size| shows_each_cell(size.centred().into(), style))
}

/// The cells of a region as a bounded world of their own, wherever on the plane they lie.
pub(super) fn part_of(simulation: &Simulation, region: Region, size: Size) -> Result<World> {
    let (rule, generation) = (simulation.rule(), simulation.wide_generation());
    Grids { size, planes: rule.planes(), count: 2 }.check_room()?;
    let cells = simulation.read(region)?;
    let world = World { rule, edges: Edges::Dead, cells, corner: (0, 0), generation };
    Shot::check_room(&world)?;
    Ok(world)
}

fn other_colour(rule: Rule, state: u8) -> u8 {
    let others = rule.states() - 2;
    FIRST_OTHER + (u16::from(state - 2) * others.min(MAX_OTHERS) / others) as u8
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
