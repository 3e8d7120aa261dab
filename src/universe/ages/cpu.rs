//! Ages in main memory.

use super::Cause;
use crate::{
    error::Result,
    grid::{AgePlanes, Grid, Region},
};

pub(in crate::universe) struct CpuAges {
    /// The part of the plane that both grids cover.
    pub(in crate::universe) area: Region,
    pub(in crate::universe) youth: AgePlanes,
    /// The cells when the ages were last updated.
    cells: Grid,
}

impl CpuAges {
    /// The ages of `cells`, which cover `area`. A cell that `old` did not cover counts as old.
    pub(super) fn updated(
        old: Option<Self>,
        cells: Grid,
        area: Region,
        cause: Cause,
    ) -> Result<Self> {
        let old = old.filter(|old| old.area.intersection(area).is_some());
        let youth = match (cause, old) {
            (Cause::Start, _) => AgePlanes::newborn(&cells),
            (Cause::Gap, _) | (_, None) => AgePlanes::all_old(&cells),
            (Cause::Generation | Cause::Edit, Some(old)) => {
                let Self { mut youth, cells: before, .. } = old.moved_to(area, &cells)?;
                if cause == Cause::Generation {
                    youth.step(&before, &cells);
                } else {
                    youth.edit(&before, &cells);
                }
                youth
            }
        };
        Ok(Self { area, youth, cells })
    }

    /// The same ages over another area. Where nothing was known, the cells were as they are `now`.
    fn moved_to(self, area: Region, now: &Grid) -> Result<Self> {
        if area == self.area {
            return Ok(self);
        }
        let in_old = area.relative_to(self.area.corner())?;
        let mut cells = now.clone();
        if cells.planes() == self.cells.planes() {
            cells.paste(&self.cells, -in_old.x, -in_old.y);
        }
        Ok(Self { area, youth: self.youth.region(in_old), cells })
    }
}
