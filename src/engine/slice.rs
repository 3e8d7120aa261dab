//! How much work to do at once, so that the caller gets its turn in time.

use std::time::Duration;

use crate::platform::IS_PAGE;

/// How long a caller is willing to wait for one piece of stepping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slice {
    time: Duration,
    /// How long the world may stand still while HashLife spreads one step over many slices.
    longest_step: Duration,
}

/// The fast engines do their best, and skip most, in passes of this many generations.
pub(crate) const WHOLE_PASS: u64 = 32;

impl Slice {
    /// Short enough to answer a mouse between.
    pub(crate) const INTERACTIVE: Self =
        Self { time: Duration::from_millis(16), longest_step: Duration::from_millis(200) };
    /// Short enough for Ctrl+C, and far below the two seconds after which Windows resets a GPU. In
    /// a page, even work in the background keeps the mouse waiting.
    pub(crate) const BATCH: Self = Self {
        time: Duration::from_millis(if IS_PAGE { 20 } else { 80 }),
        longest_step: Duration::from_secs(10),
    };

    /// For a GPU whose answers are this late. The wait would otherwise be taken for work, and the
    /// slices would shrink to nothing.
    pub(super) fn allowing_for(self, latency: Duration) -> Self {
        Self { time: self.time + 2 * latency, ..self }
    }

    pub(super) fn time(self) -> Duration {
        self.time
    }

    pub(super) fn longest_step(self) -> Duration {
        self.longest_step
    }
}

/// The cell updates that fit in a slice, learned from how long earlier slices took.
#[derive(Clone, Copy, Debug)]
pub(super) struct WorkBudget {
    updates: f64,
}

/// Every fast engine does this many cell updates in a moment.
const FIRST_UPDATES: f64 = (1 << 24) as f64;
const MOST_GROWTH: f64 = 4.0;
/// One slice that was held up by another program must not undo all that was learned.
const MOST_SHRINKING: f64 = 8.0;

impl Default for WorkBudget {
    fn default() -> Self {
        Self { updates: FIRST_UPDATES }
    }
}

impl WorkBudget {
    pub(super) fn updates(self) -> f64 {
        self.updates
    }

    /// The generations of a grid of `cells` that fit, and at least one. More than a pass is whole
    /// passes, since an engine can skip quiet tiles only while its passes keep their length.
    pub(super) fn generations(self, cells: u64) -> u64 {
        let fitting = ((self.updates / cells as f64) as u64).max(1);
        if fitting < WHOLE_PASS { fitting } else { fitting / WHOLE_PASS * WHOLE_PASS }
    }

    /// Learns that `updates` took `elapsed`. Near enough to the slice's time, nothing changes.
    pub(super) fn record(&mut self, updates: f64, elapsed: Duration, slice: Slice) {
        let fitting = updates * slice.time.as_secs_f64() / elapsed.as_secs_f64().max(1e-9);
        if elapsed > slice.time * 3 / 2 {
            self.updates = fitting.clamp(self.updates / MOST_SHRINKING, self.updates).max(1.0);
        } else if elapsed < slice.time / 2 {
            self.updates = fitting.min(updates * MOST_GROWTH).max(self.updates);
        }
    }

    /// After an edit, tiles that were being skipped may all need stepping.
    pub(super) fn expect_more_work(&mut self) {
        self.updates = self.updates.min(FIRST_UPDATES * MOST_GROWTH.powi(2));
    }
}

/// How many generations a picture looks ahead. The number is even, so that blinkers seem at rest.
pub(crate) const LOOK_AHEAD: u32 = 2;

#[cfg(test)]
mod tests {
    use super::*;

    const CELLS: u64 = 1 << 20;

    /// The time of the last of twenty slices on an engine that does `rate` updates a second.
    fn settle(budget: &mut WorkBudget, rate: f64, slice: Slice) -> Duration {
        let mut elapsed = Duration::ZERO;
        for _ in 0..20 {
            let updates = (budget.generations(CELLS) * CELLS) as f64;
            elapsed = Duration::from_secs_f64(updates / rate);
            budget.record(updates, elapsed, slice);
        }
        elapsed
    }

    #[test]
    fn slices_settle_near_their_time_as_the_engine_speeds_up_and_slows_down() {
        for slice in [Slice::INTERACTIVE, Slice::BATCH] {
            let mut budget = WorkBudget::default();
            for rate in [1e9, 3e13, 5e8, 2e11] {
                let elapsed = settle(&mut budget, rate, slice);
                assert!(elapsed >= slice.time / 2 && elapsed <= slice.time * 3 / 2, "{elapsed:?}");
            }
        }
    }

    #[test]
    fn a_gpu_that_answers_late_is_kept_busy() {
        let (latency, rate) = (Duration::from_millis(100), 1e12);
        let (mut budget, slice) = (WorkBudget::default(), Slice::INTERACTIVE.allowing_for(latency));
        for _ in 0..20 {
            let looks = (budget.updates() / rate / latency.as_secs_f64()).ceil();
            budget.record(budget.updates(), latency.mul_f64(looks), slice);
        }
        assert!((0.1..0.33).contains(&(budget.updates() / rate)), "{budget:?}");
    }

    #[test]
    fn quick_single_steps_do_not_make_a_huge_slice_seem_safe() {
        let mut budget = WorkBudget::default();
        for _ in 0..100 {
            budget.record(CELLS as f64, Duration::ZERO, Slice::BATCH);
        }
        assert_eq!(budget.updates(), FIRST_UPDATES);
    }
}
