//! Guns: patterns that come back in place with new ships, period after period.
//!
//! In a period each ship of a stream takes the place of the one before it. So every cell is alive
//! again, and the cells that are new are the ships at the front.

use std::iter;

use serde::Serialize;

use super::{
    cells::Cell,
    settle::{Limits, Settler, Unsettled},
    tally::ObjectCount,
};

/// The generation at which a gun is first looked for. Each later look is four times as late.
const FIRST_LOOK: u64 = 64;

/// A pattern that stays in place and sends out ships for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gun {
    /// The generations after which it is back as it was.
    pub period: u64,
    /// The ships that it sends out in each period.
    pub emits: Vec<ObjectCount>,
}

impl Settler<'_> {
    pub(super) fn gun(&mut self, cells: &[Cell], limits: Limits) -> Result<Option<Gun>, Unsettled> {
        let looks = iter::successors(Some(FIRST_LOOK), |look| Some(look * 4));
        for look in looks.take_while(|&look| look <= limits.cap / 2) {
            self.world.load(cells);
            self.advance(look, limits.population)?;
            if let Some(period) = self.time_until_all_are_back(look)?
                && let Some(emits) = self.emissions(period, limits)?
            {
                return Ok(Some(Gun { period, emits }));
            }
        }
        Ok(None)
    }

    /// Steps until every cell that is alive now is alive again, for at most `longest` generations.
    fn time_until_all_are_back(&mut self, longest: u64) -> Result<Option<u64>, Unsettled> {
        let mut cells = self.world.cells();
        for period in 1..=longest {
            self.check_stop()?;
            self.world.advance(1);
            match cells.iter().position(|&cell| !self.world.is_alive(cell)) {
                // That cell is the likeliest to be missing next time too.
                Some(missing) => cells.swap(0, missing),
                None => return Ok(Some(period)),
            }
        }
        Ok(None)
    }

    /// The ships that each of the next two periods adds, if it adds the same and does nothing else.
    fn emissions(
        &mut self,
        period: u64,
        limits: Limits,
    ) -> Result<Option<Vec<ObjectCount>>, Unsettled> {
        let mut gains = [Vec::new(), Vec::new()];
        for gain in &mut gains {
            let before = self.world.cells();
            self.advance(period, limits.population)?;
            if !before.iter().all(|&cell| self.world.is_alive(cell)) {
                return Ok(None);
            }
            *gain = self.world.cells();
            gain.retain(|cell| before.binary_search(cell).is_err());
        }
        let [first, second] = gains;
        // Taking the cells apart comes last, as it costs far more for a replicator than for ships.
        self.world.load(&first);
        self.advance(period, limits.population)?;
        if first.is_empty() || self.world.cells() != second {
            return Ok(None);
        }
        let Some(ships) = self.as_ash(&first, period) else { return Ok(None) };
        let all_fly = ships.clusters.iter().all(|(_, cluster)| cluster.orbit.moves());
        Ok(all_fly.then(|| ObjectCount::of(&ships)))
    }
}
