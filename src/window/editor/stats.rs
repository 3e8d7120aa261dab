//! The numbers beside the picture.

use std::time::Duration;

use super::graph::Graph;
use crate::{
    error::Result,
    grid::{Generation, WideCensus},
    platform::Instant,
    universe::Universe,
};

/// While the world runs, counting takes at most one part in this many of the time.
const TIME_PARTS: u32 = 20;
/// However slow counting is, the numbers are no older than this.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct LiveStats {
    pub(super) count: WideCensus,
    pub(super) graph: Graph,
    last: Option<Counted>,
}

struct Counted {
    revision: u64,
    next_at: Instant,
}

impl LiveStats {
    /// When the next count is due, unless the last is of these very cells.
    pub(super) fn next_due(&self, universe: &Universe, now: Instant) -> Option<Instant> {
        match &self.last {
            None => Some(now),
            Some(last) => (last.revision != universe.revision()).then_some(last.next_at),
        }
    }

    /// Makes the next count due at once.
    pub(super) fn expire(&mut self) {
        self.last = None;
    }

    /// Counts, if that is due.
    pub(super) async fn update(&mut self, universe: &mut Universe) -> Result<()> {
        let began = Instant::now();
        if universe.must_wait() || self.next_due(universe, began).is_none_or(|due| due > began) {
            return Ok(());
        }
        // A count that fails is not tried again on the same cells.
        let outcome = universe.count().await;
        let next_at = began + (began.elapsed() * TIME_PARTS).min(LONGEST_WAIT);
        self.last = Some(Counted { revision: universe.revision(), next_at });
        self.add(universe.generation(), outcome?);
        Ok(())
    }

    fn add(&mut self, generation: Generation, count: WideCensus) {
        if count.heads.is_some() != self.count.heads.is_some() {
            self.graph = Graph::default();
        }
        self.count = count;
        self.graph.add(generation, count.heads.unwrap_or(count.population));
    }
}
