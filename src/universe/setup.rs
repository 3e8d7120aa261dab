//! From options to a world.

use std::borrow::Cow;

use super::Snapshot;
use crate::{
    error::{Error, Result},
    grid::{Edges, Grid, Grids, Point, Rect, Region, Size, Soup},
    pattern::{Notes, Pattern, Probe},
    rule::Rule,
    tree::{Cells, Patch},
};

/// What a [`Simulation`](crate::Simulation) starts from. Whatever is not set has the default that
/// the command line gives it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    start: Start,
    pub(crate) rule: Option<Rule>,
    pub(crate) size: Option<Size>,
    pub(crate) edges: Option<Edges>,
    pub(crate) at: Option<(i64, i64)>,
    /// In the world's coordinates. They join the pattern's own, and replace any of the same name.
    pub(crate) probes: Vec<Probe>,
    /// The seed of the soup that the world began as, which a run that goes on from a file still reports.
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Debug)]
enum Start {
    Pattern(Box<Pattern>),
    Soup { density: f64, seed: u64 },
}

/// Where a pattern goes, and in what kind of world.
struct Placement {
    rule: Rule,
    edges: Edges,
    /// Where the top-left corner of its cells goes.
    corner: Point,
    /// The open plane has none.
    grid: Option<Rect>,
}

impl Setup {
    /// Starts from a pattern: on the grid that it names, or else on the open plane.
    pub fn pattern(pattern: Pattern) -> Self {
        Self::new(Start::Pattern(Box::new(pattern)))
    }

    /// Starts from random cells on a 256x172 torus. `density` is the share that is alive, from 0
    /// to 1. One seed, size and density give the same cells on every platform and in every release.
    pub fn soup(density: f64, seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::new(Start::Soup { density, seed }) }
    }

    /// The density of a soup for which none is given: 0.25, or 0 in Wireworld, where people draw
    /// their wires.
    pub fn default_density(rule: Rule) -> f64 {
        if rule.has_wires() { 0.0 } else { 0.25 }
    }

    fn new(start: Start) -> Self {
        Self {
            start,
            rule: None,
            size: None,
            edges: None,
            at: None,
            probes: Vec::new(),
            seed: None,
        }
    }

    /// Overrides the pattern's rule, or Life.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Sets the size of the grid. Along an endless side it is only that of a soup.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets what lies beyond the grid.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Puts the top-left corner of the pattern's non-empty cells at (x, y).
    pub fn at(self, x: i64, y: i64) -> Self {
        Self { at: Some((x, y)), ..self }
    }

    /// The density and the seed, if this is a soup.
    pub(crate) fn soup_recipe(&self) -> Option<(f64, u64)> {
        match self.start {
            Start::Soup { density, seed } => Some((density, seed)),
            Start::Pattern(_) => None,
        }
    }

    /// The rule that the world will have.
    pub(crate) fn rule_in_force(&self) -> Rule {
        match &self.start {
            Start::Pattern(pattern) => self.rule.unwrap_or(pattern.rule),
            Start::Soup { .. } => self.rule.unwrap_or_default(),
        }
    }

    /// As [`Pattern::left_out`].
    pub(crate) fn left_out(&self) -> Option<&'static str> {
        match &self.start {
            Start::Pattern(pattern) => pattern.left_out(),
            Start::Soup { .. } => None,
        }
    }

    /// The width and height that the grid will have, or `None` where it is endless. No cell is
    /// made to find that out.
    pub(crate) fn sides(&self) -> Result<[Option<u32>; 2]> {
        let (edges, size) = match &self.start {
            Start::Pattern(pattern) => {
                let Placement { edges, grid, .. } = self.placement(pattern, &mut Vec::new())?;
                (edges, grid.map_or(Size::DEFAULT, Rect::size))
            }
            Start::Soup { .. } => self.soup_grid(&mut Vec::new())?,
        };
        Ok(edges.sides(size))
    }

    fn soup_grid(&self, warnings: &mut Vec<String>) -> Result<(Edges, Size)> {
        let rule = self.rule.unwrap_or_default();
        let edges = possible_edges(self.edges.unwrap_or(Edges::Wrap), rule, warnings);
        let size = match self.size {
            Some(size) => size,
            None if edges == Edges::Open => Size::DEFAULT,
            None => edges.size_from(rule.widened(Size::DEFAULT)),
        };
        rule.check_grid(size, edges)?;
        Ok((edges.on(size)?, size))
    }

    /// The pattern's notes, with every probe where the world has it.
    pub(crate) fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        if let Start::Pattern(pattern) = &self.start {
            notes.clone_from(&pattern.notes);
            // A pattern that cannot be placed makes no world, as `snapshot` will say.
            if let Ok(Placement { corner, .. }) = self.placement(pattern, &mut Vec::new()) {
                notes.move_probes(pattern.cells.area().corner(), corner);
            }
        }
        self.probes.iter().cloned().for_each(|probe| notes.set_probe(probe));
        notes
    }

    /// The world, and warnings for the user about what had to be assumed.
    pub(crate) fn snapshot(&self) -> Result<(Snapshot, Vec<String>)> {
        match &self.start {
            Start::Pattern(pattern) => self.place(pattern),
            Start::Soup { density, seed } => {
                let mut warnings = Vec::new();
                let rule = self.rule.unwrap_or_default();
                let (edges, size) = self.soup_grid(&mut warnings)?;
                let area = size.centred();
                let soup = Soup::new(*density, *seed)?;
                let population = (area.size().cells() as f64 * density) as u64;
                with_spare(area.size(), rule).check_room_for(population)?;
                let cells = rule.soup(soup, area.size());
                let cells = Cells::dense(cells, Region::from(area).corner());
                Ok((Snapshot { rule, edges, cells, generation: 0 }, warnings))
            }
        }
    }

    fn place(&self, pattern: &Pattern) -> Result<(Snapshot, Vec<String>)> {
        let mut warnings = pattern.warnings.clone();
        let pattern = &*self.as_it_will_be_held(pattern)?;
        let Placement { rule, edges, corner, grid } = self.placement(pattern, &mut warnings)?;
        if let Cells::Dense(Patch { grid, .. }) = &pattern.cells {
            let widest = if rule.planes() > pattern.rule.planes() { rule } else { pattern.rule };
            with_spare(grid.size(), widest).check_room()?;
        }
        // Under B0, a bounded grid and an endless one hold the same world in different ways.
        let inverts = pattern.rule.inverts_into(pattern.edges(), (rule, edges), pattern.generation)
            && pattern.is_held_inverted();
        let mut cells = pattern.cells.clone().adopted(rule, pattern.rule)?.moved_to(corner)?;
        if let Some(grid) = grid {
            with_spare(grid.size(), rule).check_room()?;
            let (own, grid_corner) =
                (cells.into_patch(rule.planes())?, Region::from(grid).corner());
            let place = own.area().relative_to(grid_corner)?;
            let mut whole = Grid::empty(grid.size(), rule.planes());
            whole.paste(&own.grid, place.x, place.y);
            if inverts {
                whole.invert();
            }
            cells = Cells::dense(whole, grid_corner);
        }
        Ok((Snapshot { rule, edges, cells, generation: pattern.generation }, warnings))
    }

    /// The pattern, or the dead cells of its grid if B0 has the new world hold those.
    fn as_it_will_be_held<'a>(&self, pattern: &'a Pattern) -> Result<Cow<'a, Pattern>> {
        let inverts = pattern.rule.inverts_into(
            pattern.edges(),
            (self.rule_in_force(), self.edges_for(pattern)),
            pattern.generation,
        );
        Ok(match pattern.grid {
            Some((size, _)) if inverts && !pattern.is_held_inverted() => {
                Cow::Owned(pattern.clone().inverted(size)?)
            }
            _ => Cow::Borrowed(pattern),
        })
    }

    fn edges_for(&self, pattern: &Pattern) -> Edges {
        self.edges.or(self.size.map(|_| Edges::Wrap)).unwrap_or(pattern.edges())
    }

    fn placement(&self, pattern: &Pattern, warnings: &mut Vec<String>) -> Result<Placement> {
        let rule = self.rule.unwrap_or(pattern.rule);
        let own_size = pattern.grid.map(|(size, _)| size);
        let edges = possible_edges(self.edges_for(pattern), rule, warnings);

        let own = pattern.cells.area();
        let corner = match self.at {
            Some((x, y))
                if x.unsigned_abs().max(y.unsigned_abs()) > Rect::MAX_COORDINATE as u64 =>
            {
                return Err(Error::World(format!(
                    "the position {x},{y} is more than 2^60 from 0,0"
                )));
            }
            Some((x, y)) => Point::new(x.into(), y.into()),
            None => own.corner(),
        };
        if edges == Edges::Open {
            return Ok(Placement { rule, edges, corner, grid: None });
        }
        pattern.cells.check_fits_a_grid()?;
        let mut area = Region { x: corner.x, y: corner.y, ..own }.relative_to(Point::default())?;
        let default_size = || edges.size_from(rule.widened(self.size_for(area)));
        let size = self.size.or(own_size).unwrap_or_else(default_size);
        rule.check_grid(size, edges)?;
        let edges = edges.on(size)?;
        // Where a grid is endless, it starts as long as the pattern.
        let grid =
            edges.where_endless(size.centred().into(), area.into()).relative_to(Point::default())?;
        // A picture as large as the grid is the whole grid, so its margin decides the place.
        if let (Some(board), None) = (pattern.board, self.at)
            && board.size() == grid.size()
        {
            area = area.moved(grid.x - board.x, grid.y - board.y);
        }
        if pattern.bounding_box().is_some() {
            area = self.fit(area, grid, warnings)?;
        }
        Ok(Placement { rule, edges, corner: Region::from(area).corner(), grid: Some(grid) })
    }

    /// The default size, or more where the pattern needs it.
    fn size_for(&self, cells: Rect) -> Size {
        let (width, height) = match self.at {
            Some(_) => sides_around(cells),
            None => (cells.width.into(), cells.height.into()),
        };
        // A pattern that fills a torus would touch itself across the seam.
        let side = |needed: i64, least: u32| match needed < least.into() {
            true => least,
            false => u32::try_from(needed + 64).unwrap_or(u32::MAX),
        };
        Size::clamped(side(width, Size::DEFAULT.width()), side(height, Size::DEFAULT.height()))
    }

    /// Where the cells go on a bounded grid.
    fn fit(&self, cells: Rect, grid: Rect, warnings: &mut Vec<String>) -> Result<Rect> {
        if grid.contains(cells) {
            return Ok(cells);
        }
        let (size, Rect { x, y, .. }) = (grid.size(), cells);
        if self.at.is_some() {
            let (width, height) = sides_around(cells);
            return Err(Error::World(format!(
                "at {x},{y} the pattern needs a grid of at least {width}x{height}, not {size}"
            )));
        }
        let margin = |grid: u32, cells: u32| i64::from(grid / 2) - i64::from(cells / 2);
        let centred = cells
            .size()
            .at(grid.x, grid.y)
            .moved(margin(grid.width, cells.width), margin(grid.height, cells.height));
        if !grid.contains(centred) {
            let needed = cells.size();
            return Err(Error::World(format!(
                "the pattern needs a grid of at least {needed}, not {size}"
            )));
        }
        warnings
            .push(format!("at {x},{y} the pattern lies outside the {size} grid, so it is centred"));
        Ok(centred)
    }
}

/// A world's cells and one more copy, which whatever is done with a world needs.
fn with_spare(size: Size, rule: Rule) -> Grids {
    Grids { size, planes: rule.planes(), count: 2 }
}

/// The sides of the smallest grid that holds `cells` where they are.
fn sides_around(cells: Rect) -> (i64, i64) {
    let side = |start: i64, end: i64| (-2 * start).max(2 * end - 1);
    (side(cells.x, cells.right()), side(cells.y, cells.bottom()))
}

/// As [`Rule::possible_edges`], with a warning if they are not those that were wanted.
fn possible_edges(wanted: Edges, rule: Rule, warnings: &mut Vec<String>) -> Edges {
    let edges = rule.possible_edges(wanted);
    if edges != wanted {
        let endless = if wanted == Edges::Open { "an open plane" } else { "an endless grid" };
        warnings.push(format!("the table {rule} would fill {endless}, so the grid wraps"));
    }
    edges
}
