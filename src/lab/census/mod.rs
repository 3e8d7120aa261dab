//! What a pattern or a soup leaves behind, object by object.

mod ash;
mod cells;
mod cluster;
mod composition;
mod fleet;
mod gpu;
mod growth;
mod gun;
mod naming;
mod on_a_grid;
mod orbit;
mod plane;
mod runner;
mod separate;
mod settle;
pub(crate) mod sheet;
mod soups;
pub(crate) mod table;
mod tally;
#[cfg(test)]
mod tests;
mod workers;

use std::{path::Path, sync::atomic::AtomicBool};

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{
    error::{Error, Result},
    grid::Generation,
    pattern::{Pattern, format::printable, gallery::soup_name},
    rule::{Rule, Use},
};
use ash::Ash;
use cells::Cell;
use plane::Plane;
use settle::{Limits, MOST_TILES, Settler, Unsettled};

pub(super) use composition::Composition;
pub use gun::Gun;
pub(crate) use naming::common_name;
pub(crate) use runner::Runner;
pub use soups::{Longest, SoupCensus, Soups};
pub use tally::ObjectCount;
pub(crate) use tally::Tally;

/// The usual cap of a census: about twice the longest lifespan known for a 16x16 soup in Life.
pub const CENSUS_CAP: u64 = 100_000;
/// Places are kept in 32 bits, with room for a ship to fly this long.
const HIGHEST_CAP: u64 = 400_000_000;
const LONGEST_SIDE: i128 = 1 << 28;
/// A pattern may start with so many cells, and is given up if it gains so many.
const MOST_CELLS: usize = 1 << 22;
const MOST_GROWTH: usize = 1 << 20;

/// What one pattern leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PatternCensus {
    /// The rule, as Golly spells it.
    pub rule: String,
    /// Commonest first, and then by apgcode.
    pub objects: Vec<ObjectCount>,
    /// The first generation from which only those remain. `None` if it is unsettled, and
    /// then the only objects are those that grow for ever.
    pub lifespan: Option<Generation>,
    /// The pattern's name if it is unsettled, and otherwise nothing, as in a census of soups.
    pub unsettled: Vec<String>,
}

impl PatternCensus {
    fn settled(ash: &Ash, lifespan: Generation) -> Self {
        Self { objects: ObjectCount::of(ash), lifespan: Some(lifespan), ..Self::default() }
    }

    /// Calls the pattern by the name that [`Pattern::load`] was given. A soup is then the sample of
    /// each of its objects.
    #[must_use]
    pub fn of_source(mut self, name: &Path) -> Self {
        let soup = soup_name(name);
        let sample = soup.filter(|soup| printable(soup) == *soup).map(String::from);
        self.objects.iter_mut().for_each(|object| object.sample.clone_from(&sample));
        self.unsettled.fill(soup.map_or(name.to_string_lossy(), Into::into).into());
        self
    }
}

/// Runs a pattern until it has settled, on the grid that it names or else on the open plane. It is
/// unsettled if that takes more than `cap` generations.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// let pattern = cellforge::Pattern::load("r-pentomino")?;
/// let ash = cellforge::census(&pattern, cellforge::CENSUS_CAP, &AtomicBool::new(false))?;
/// assert_eq!(ash.lifespan, Some(1103));
/// assert_eq!((ash.objects[0].count, ash.objects[0].name), (8, Some("block")));
/// # Ok::<(), cellforge::Error>(())
/// ```
///
/// # Errors
/// If the rule has more than two states, a range above 1 or B0, or the pattern is too large or explodes,
/// or what it leaves depends on the edges of its grid. [`Error::Stopped`] once another thread sets `stop`.
pub fn census(pattern: &Pattern, cap: u64, stop: &AtomicBool) -> Result<PatternCensus> {
    let pattern = &*pattern.without_idle_marks()?;
    check_conditions(pattern.rule, cap)?;
    let found = match pattern.grid {
        Some(_) => on_a_grid::census(pattern, cap, stop)?,
        None => on_the_plane(pattern, cap, stop)?,
    };
    let unsettled =
        found.lifespan.is_none().then(|| pattern.name().unwrap_or("the pattern").into());
    Ok(PatternCensus {
        rule: pattern.rule.to_string(),
        unsettled: unsettled.into_iter().collect(),
        ..found
    })
}

fn on_the_plane(pattern: &Pattern, cap: u64, stop: &AtomicBool) -> Result<PatternCensus> {
    let cells = live_cells(pattern, MOST_CELLS)?;
    let limits = Limits { cap, population: cells.len() + MOST_GROWTH };
    let mut settler = Settler::new(pattern.rule, stop);
    match settler.census(&cells, limits, pattern.generation) {
        Ok(census) => Ok(census),
        Err(why @ Unsettled::HitTheCap) => {
            let mut tally = Tally::default();
            tally.add_growth(0, &settler.growth(why).map_err(|_| Error::Stopped)?);
            Ok(PatternCensus { objects: tally.rows(|_| None), ..PatternCensus::default() })
        }
        Err(Unsettled::Stopped) => Err(Error::Stopped),
        Err(Unsettled::Overgrown { generation }) => Err(Error::World(format!(
            "the pattern explodes under {}: after {generation} generations it has not settled, \
             and has outgrown what a census can hold",
            pattern.rule
        ))),
    }
}

impl Settler<'_> {
    /// `given` is the generation that the cells are at.
    fn census(
        &mut self,
        cells: &[Cell],
        limits: Limits,
        given: Generation,
    ) -> Result<PatternCensus, Unsettled> {
        let ash = self.settle(cells, limits)?;
        let lifespan = given.saturating_add(self.lifespan(cells, &ash)?.into());
        Ok(PatternCensus::settled(&ash, lifespan))
    }
}

fn check_conditions(rule: Rule, cap: u64) -> Result<()> {
    if cap > HIGHEST_CAP {
        return Err(Error::World(format!("a census runs at most {HIGHEST_CAP} generations")));
    }
    rule.check_use(Use::Census)
}

/// The cells of a two-state pattern, counted from its top-left corner, unless it has more than `most`.
fn live_cells(pattern: &Pattern, most: usize) -> Result<Vec<Cell>> {
    let too_large = |limit: String| Error::Pattern(format!("a census takes a pattern of {limit}"));
    let area = pattern.cells.area();
    if area.width.max(area.height) > LONGEST_SIDE {
        return Err(too_large(format!("at most {LONGEST_SIDE} cells a side")));
    }
    if pattern.cells.population() > (most as u64).into() {
        return Err(too_large(format!("at most {most} live cells")));
    }
    let mut cells = Vec::new();
    let listed = pattern.cells.try_for_each_run(|run| {
        cells.extend((run.x..run.x + run.length).map(|x| Cell { y: run.y as i32, x: x as i32 }));
        Ok(())
    });
    listed.map_err(|why| Error::Pattern(why.to_string()))?;
    let tiles: FxHashSet<_> = cells.iter().map(|&cell| Plane::tile_of(cell)).collect();
    if tiles.len() > MOST_TILES / 4 {
        return Err(too_large(format!("at most {} scattered parts", MOST_TILES / 4)));
    }
    Ok(cells)
}
