//! What `identify` learns from a census. Where a census would refuse, it learns nothing.

use std::sync::atomic::AtomicBool;

use rustc_hash::FxHashSet;

use super::{
    CENSUS_CAP, Gun, PatternCensus,
    ash::Ash,
    cells::Cell,
    check_conditions, live_cells,
    naming::{OVERSIZED, Symmetry, apgcode},
    orbit::{self, Orbit},
    settle::{Limits, SAMPLE_INTERVAL, Settler},
};
use crate::{
    grid::{Edges, Generation, Population, Size},
    lab::cycle::Cycle,
    pattern::Pattern,
};

/// A larger pattern is not taken apart, so that `identify` stays quick.
const MOST_CELLS: usize = 1 << 17;
/// No gap within a common object is wider than this, in any of its phases.
const WIDEST_GAP: i32 = 6;

/// What a pattern is made of, as far as that is known.
#[derive(Default)]
pub(in crate::lab) struct Composition {
    pub(in crate::lab) apgcode: Option<String>,
    pub(in crate::lab) census: PatternCensus,
    pub(in crate::lab) gun: Option<Gun>,
}

impl Composition {
    pub(in crate::lab) fn can_take(population: Population) -> bool {
        population != 0 && population <= (MOST_CELLS as u64).into()
    }

    /// For a pattern that is in `cycle` already, on its grid or on the open plane.
    pub(in crate::lab) fn of_cycle(
        pattern: &Pattern,
        cycle: Cycle,
        stop: &AtomicBool,
    ) -> Option<Self> {
        let mut cells = cells_to_take_apart(pattern)?;
        if let Some((size, Edges::Wrap)) = pattern.grid {
            cells = unwrapped(&cells, size);
        }
        let mut settler = Settler::new(pattern.rule, stop);
        let period = u64::try_from(cycle.period).ok()?;
        // On a grid the cells may do something else than they would on the plane.
        let whole = Orbit::find(&mut settler.world, &cells, period)
            .filter(|orbit| orbit.period() == period && orbit.moves() == (cycle.shift != (0, 0)));
        let code = whole.map(|orbit| apgcode(&orbit, &Symmetry::all_of(pattern.rule)));
        let census =
            settler.as_ash(&cells, period).map(|ash| PatternCensus::settled(&ash, cycle.start));
        let apgcode = code.filter(|code| !code.starts_with(OVERSIZED));
        Some(Self { apgcode, census: census.unwrap_or_default(), gun: None })
    }

    /// For a pattern on the open plane that has not repeated as a whole within `cap` generations.
    /// One that `grows` can only be a gun.
    pub(in crate::lab) fn of_unsettled(
        pattern: &Pattern,
        cap: Generation,
        grows: bool,
        stop: &AtomicBool,
    ) -> Option<Self> {
        let cells = cells_to_take_apart(pattern)?;
        let limits = Limits { cap: cap.min(CENSUS_CAP.into()) as u64, population: 2 * MOST_CELLS };
        let mut settler = Settler::new(pattern.rule, stop);
        if let Some(gun) = settler.gun(&cells, limits).ok()? {
            return Some(Self { gun: Some(gun), ..Self::default() });
        } else if grows {
            return None;
        }
        let census = settler.census(&cells, limits, pattern.generation).ok()?;
        Some(Self { census, ..Self::default() })
    }
}

fn cells_to_take_apart(pattern: &Pattern) -> Option<Vec<Cell>> {
    check_conditions(pattern.rule, 0).and_then(|()| live_cells(pattern, MOST_CELLS)).ok()
}

impl Settler<'_> {
    /// The objects of cells that have settled already, with periods that are short or up to `period`.
    pub(super) fn as_ash(&mut self, cells: &[Cell], period: u64) -> Option<Ash> {
        let affordable = (orbit::MOST_CELLS / cells.len().max(1)) as u64;
        [SAMPLE_INTERVAL, period.min(affordable)].into_iter().find_map(|window| {
            self.world.load(cells);
            self.survey(0, window)
        })
    }
}

/// Lays the cells of a torus on the plane, so that no seam runs between cells that are close.
pub(super) fn unwrapped(cells: &[Cell], torus: Size) -> Vec<Cell> {
    let (width, height) = (torus.width() as i32, torus.height() as i32);
    let wrapped = |cell: Cell| Cell { y: cell.y.rem_euclid(height), x: cell.x.rem_euclid(width) };
    let gap = || -WIDEST_GAP..=WIDEST_GAP;
    let moves: Vec<_> = gap().flat_map(|y| gap().map(move |x| Cell { y, x })).collect();

    let mut left: FxHashSet<_> = cells.iter().copied().collect();
    let mut laid = Vec::new();
    for &first in cells {
        // The cells that can be laid next, by their distance from one that is: nearest go first.
        let mut candidates = vec![Vec::new(); WIDEST_GAP as usize + 1];
        candidates[0].push(first);
        while let Some(cell) = candidates.iter_mut().find_map(Vec::pop) {
            if left.remove(&wrapped(cell)) {
                laid.push(cell);
                for &step in moves.iter().filter(|&&step| left.contains(&wrapped(cell + step))) {
                    candidates[step.x.abs().max(step.y.abs()) as usize].push(cell + step);
                }
            }
        }
    }
    laid.sort();
    laid
}
