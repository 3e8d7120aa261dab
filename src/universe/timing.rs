//! Timing a world, as `cellforge bench` and the window's Benchmark button do.

use std::time::Duration;

use super::{Snapshot, Universe};
use crate::{
    engine::{Slice, Speeds},
    error::Result,
    grid::{Generation, Size},
    platform::{Instant, turns::give_way},
};

/// The soup that is timed unless another world is asked for.
pub(crate) const TIMED_SIZE: Size = Size::clamped(1024, 1024);
pub(crate) const TIMED_DENSITY: f64 = 0.5;
pub(crate) const LEAST_SAMPLES: usize = 5;
/// Quick samples are noisy, so more are taken until they add up to a second.
const MOST_SAMPLES: usize = 25;
/// Clocks take a moment to rise, and the system to spread threads over its cores.
const WARM_UP: Duration = Duration::from_millis(400);

/// The seconds that each run of the same generations took.
#[derive(Default)]
pub(crate) struct Timings(pub(crate) Vec<f64>);

impl Timings {
    pub(crate) fn are_enough(&self) -> bool {
        let Self(seconds) = self;
        seconds.len() >= MOST_SAMPLES
            || seconds.len() >= LEAST_SAMPLES && seconds.iter().sum::<f64>() >= 1.0
    }

    /// There must be at least one.
    pub(crate) fn median(&self) -> f64 {
        let mut seconds = self.0.clone();
        seconds.sort_by(f64::total_cmp);
        seconds[(seconds.len() - 1) / 2].midpoint(seconds[seconds.len() / 2])
    }
}

impl Snapshot {
    /// Its grid in words, for a report of its speed.
    pub(crate) fn describe_grid(&self) -> String {
        // Only the open plane can hold cells that no grid can, and its words have no size in them.
        self.edges.describe(self.cells.area().size().unwrap_or(Size::DEFAULT))
    }
}

impl Universe {
    /// Readies the universe for runs of `generations` from `start`.
    pub(crate) async fn warm_up(
        &mut self,
        start: &Snapshot,
        generations: Generation,
    ) -> Result<()> {
        self.prepare_for_timing().await?;
        let began = Instant::now();
        while began.elapsed() < WARM_UP {
            // Long enough to compile the kernels for whole passes and for the remainder.
            self.time_run(start, generations.min(256 + generations % 32)).await?;
        }
        Ok(())
    }

    /// What `timings` of `generations` each come to, just after the last of them.
    pub(crate) fn speeds(
        &self,
        world: String,
        generations: Generation,
        timings: &Timings,
    ) -> Speeds {
        Speeds {
            rule: self.rule(),
            world,
            engine: self.engine(),
            kernel: self.kernel(),
            generations_a_second: generations as f64 / timings.median(),
            updates_a_second: self.cell_updates() / timings.median(),
        }
    }

    /// The seconds that `generations` take from `start`.
    pub(crate) async fn time_run(
        &mut self,
        start: &Snapshot,
        generations: Generation,
    ) -> Result<f64> {
        self.restore(start.clone()).await?;
        // Counting also waits until the upload has finished.
        self.count().await?;
        let (end, mut time) = (self.generation_after(generations)?, Duration::ZERO);
        while self.generation < end {
            // A page's turn is left out of the time. A GPU would work on through it, so it has none.
            if self.gpu().is_none() {
                give_way().await;
            }
            let began = Instant::now();
            self.advance(end, Slice::BATCH).await?;
            time += began.elapsed();
        }
        Ok(time.as_secs_f64())
    }
}
