//! Steps a part of the grid into spare grids, to see what is about to change.

use std::mem::{swap, take};

use super::CpuEngine;
use crate::{
    engine::LOOK_AHEAD,
    error::{Error, Result},
    grid::{Grid, Rect},
};

impl CpuEngine {
    /// Works out [`CpuEngine::future`] for `area`, but for the cells within a range of its border.
    /// The run is left as it was, with the tiles that it skips and any pass that it has begun.
    pub(in crate::engine) fn look_ahead(&mut self, area: Rect) -> Result<()> {
        let generations = LOOK_AHEAD.min(self.longest_pass());
        let passes = (LOOK_AHEAD / generations) as usize;
        if passes > 1 && self.rules[0] != self.rules[1] {
            return Err(Error::World("its rules take turns".into()));
        }
        if self.ahead.len() != passes {
            self.current.copies(passes).check_room()?;
            self.ahead
                .resize_with(passes, || Grid::empty(self.current.size(), self.current.planes()));
        }
        let (changed, tallies) = (take(&mut self.changed), take(&mut self.tallies));
        for pass in 0..passes {
            self.changed = vec![false; changed.len()];
            self.mark_tiles_in(area);
            self.swap_grids_for(pass);
            self.step_bands(generations, 0..self.bands.len());
            self.swap_grids_for(pass);
        }
        (self.changed, self.tallies) = (changed, tallies);
        Ok(())
    }

    /// The cells that the last look ahead found.
    pub(in crate::engine) fn future(&self) -> Option<&Grid> {
        self.ahead.last()
    }

    /// Makes a pass write its own spare grid, and read that of the pass before. A second call
    /// undoes the first.
    fn swap_grids_for(&mut self, pass: usize) {
        swap(&mut self.previous, &mut self.ahead[pass]);
        if let Some(before) = pass.checked_sub(1) {
            swap(&mut self.current, &mut self.ahead[before]);
        }
    }
}
