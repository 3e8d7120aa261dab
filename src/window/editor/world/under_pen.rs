//! Stepping between the parts of a stroke.
//!
//! An edit abandons a pass that is spread over several slices, so a large world would never get on
//! under the pen. Here each pass is finished, and is as long as there is time for.

use std::time::Duration;

use crate::{
    engine::{Slice, WHOLE_PASS},
    error::Result,
    grid::Generation,
    platform::Instant,
    universe::Universe,
};

/// How long a stroke waits for the stepping. Within these, it is as long as the stepping has waited.
const SHORTEST_TURN: Duration = Duration::from_millis(10);
const LONGEST_TURN: Duration = Duration::from_millis(50);

pub(crate) struct UnderPen {
    /// The generations that fit in a turn.
    fitting: Generation,
    last_turn_ended: Instant,
}

impl UnderPen {
    pub(crate) fn new() -> Self {
        Self { fitting: 1, last_turn_ended: Instant::now() }
    }

    /// Takes one turn toward the generation `to`.
    pub(crate) async fn advance(&mut self, universe: &mut Universe, to: Generation) -> Result<()> {
        let (from, began) = (universe.generation(), Instant::now());
        let turn = (began - self.last_turn_ended).clamp(SHORTEST_TURN, LONGEST_TURN);
        let to = to.min(from.saturating_add(self.fitting));
        while universe.generation() < to
            && (universe.generation() == from || began.elapsed() < turn)
        {
            universe.advance(to, Slice::INTERACTIVE).await?;
        }
        // A GPU has only queued the work.
        universe.finish().await?;
        self.last_turn_ended = Instant::now();
        let (time, pass) = (began.elapsed(), Generation::from(WHOLE_PASS));
        // A short pass costs nearly as much as a whole one, so that is worth a longer wait.
        let room = if self.fitting < pass { LONGEST_TURN } else { turn } / 2;
        if time > LONGEST_TURN || time > 2 * turn && self.fitting > pass {
            self.fitting = self.fitting.div_ceil(2);
        } else if time < room && universe.generation() - from == self.fitting {
            self.fitting = self.fitting.saturating_mul(2);
        }
        Ok(())
    }
}
