//! When `auto` gives the open plane to HashLife, and when it takes it back.
//!
//! Nothing in a pattern says which will be faster, so they take turns at the real work. HashLife
//! keeps its turn until it has fallen some way behind what the dense engine would have done. The
//! dense engine then goes on for several times as long as was lost, which bounds the waste.

use super::Role;
use crate::grid::Generation;

/// All times here are in seconds. A shorter run than this never leaves the dense engine.
const FIRST_DENSE_TURN: f64 = 0.02;
/// HashLife is slow until it has met a pattern's squares once, so it may always lose this much.
const LEAST_ALLOWANCE: f64 = 0.05;
/// HashLife may lose one part in this many of the time.
const TIME_PARTS: f64 = 6.0;
/// Somebody is watching the window, and would wonder at a longer slow spell.
const MOST_ALLOWANCE_IN_A_WINDOW: f64 = 1.0;
/// About what it takes to turn one byte of a grid into a tree, or back.
const CONVERSION_A_BYTE: f64 = 2e-9;
/// A guess at the bytes of cells that a dense engine steps in a second, until it has been timed.
const DENSE_BYTES_A_SECOND: f64 = 5e9;

#[derive(Debug)]
pub(super) struct HashLifePolicy {
    /// The time that both have worked on this world.
    elapsed: f64,
    turn: Work,
    /// The latest part of the dense engine's latest turn.
    dense: Work,
    /// How long the dense engine's turn lasts, at least.
    dense_turn: f64,
    /// HashLife's generations a second over its last turn.
    hashlife_rate: f64,
    /// The time that HashLife has lost against the dense engine, since it was last level.
    lag_seconds: f64,
    /// Whether the caller has had all that it wanted during this turn, and has come back for more.
    pub(super) has_arrived: bool,
    /// The size of the grid that HashLife last took over from.
    pub(super) last_grid_bytes: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Work {
    generations: f64,
    time: f64,
}

impl Work {
    fn rate(self) -> f64 {
        self.generations / self.time.max(1e-9)
    }

    fn add(&mut self, generations: f64, time: f64) {
        self.generations += generations;
        self.time += time;
    }
}

impl Default for HashLifePolicy {
    fn default() -> Self {
        Self {
            elapsed: 0.0,
            turn: Work::default(),
            dense: Work::default(),
            dense_turn: FIRST_DENSE_TURN,
            hashlife_rate: 0.0,
            lag_seconds: 0.0,
            has_arrived: false,
            last_grid_bytes: 0.0,
        }
    }
}

impl HashLifePolicy {
    /// For a world that HashLife has first, and whose grid would take `bytes`.
    pub(super) fn starting_hashed(bytes: f64) -> Self {
        Self {
            dense: Work { generations: 1.0, time: (bytes / DENSE_BYTES_A_SECOND).min(1.0) },
            ..Self::default()
        }
    }

    pub(super) fn record_dense(&mut self, generations: Generation, time: f64) {
        self.elapsed += time;
        self.turn.add(generations as f64, time);
        // Older work counts for less, since patterns grow and settle.
        if generations > 0 && self.dense.generations > 0.0 && self.dense.time > self.turn.time / 4.0
        {
            self.dense =
                Work { generations: self.dense.generations / 2.0, time: self.dense.time / 2.0 };
        }
        self.dense.add(generations as f64, time);
    }

    pub(super) fn record_hashed(&mut self, generations: Generation, time: f64) {
        self.elapsed += time;
        self.turn.add(generations as f64, time);
        self.lag_seconds =
            (self.lag_seconds + time - generations as f64 / self.dense.rate().max(1e-9)).max(0.0);
    }

    /// Whether HashLife should take over from a dense engine whose grid takes `bytes`, with `wanted`
    /// generations still to do.
    pub(super) fn is_hashlifes_turn(&self, bytes: f64, wanted: Generation) -> bool {
        let is_nearly_over =
            !self.has_arrived && wanted as f64 / self.dense.rate() < self.elapsed / 2.0;
        let is_timed = self.turn.generations > 0.0 && self.turn.time >= FIRST_DENSE_TURN;
        let has_had_its_turn =
            self.turn.time >= self.dense_turn || 2.0 * self.dense.rate() < self.hashlife_rate;
        is_timed
            && !is_nearly_over
            && has_had_its_turn
            && self.turn.time >= TIME_PARTS * bytes * CONVERSION_A_BYTE
    }

    /// Whether HashLife is too far behind, with `wanted` generations still to do.
    pub(super) fn has_hashlife_lost(&self, wanted: Generation, role: Role) -> bool {
        // A run that has far to go can risk more, but it may be stopped long before its end.
        let ahead = (wanted as f64 / self.dense.rate() / TIME_PARTS).min(1.0 + self.elapsed / 5.0);
        let mut allowance = LEAST_ALLOWANCE + ahead.max(self.elapsed / TIME_PARTS);
        if role == Role::Window {
            allowance = allowance.min(MOST_ALLOWANCE_IN_A_WINDOW);
        }
        self.lag_seconds > allowance
    }

    /// Starts the count of lost time anew. HashLife keeps the world, since no grid can take it.
    pub(super) fn reset_lag(&mut self) {
        self.lag_seconds = 0.0;
    }

    pub(super) fn begin_hashed_turn(&mut self, grid_bytes: f64) {
        (self.turn, self.lag_seconds, self.last_grid_bytes) = (Work::default(), 0.0, grid_bytes);
    }

    pub(super) fn begin_dense_turn(&mut self) {
        self.hashlife_rate = self.turn.rate();
        self.dense_turn = FIRST_DENSE_TURN.max(self.lag_seconds * (TIME_PARTS - 1.0));
        (self.turn, self.dense, self.has_arrived) = (Work::default(), Work::default(), false);
    }

    /// HashLife could not take the world, or go on with it. It is not soon tried again.
    pub(super) fn put_off(&mut self) {
        (self.turn, self.hashlife_rate) = (Work::default(), 0.0);
        self.dense_turn = self.dense_turn.max(self.elapsed * TIME_PARTS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that `goal` generations take, if each engine's rate depends on the generation.
    fn seconds(goal: f64, dense_rate: fn(f64) -> f64, hashlife_rate: fn(f64) -> f64) -> f64 {
        const SLICE: f64 = 0.01;
        let (mut policy, mut is_hashed, mut generation) = (HashLifePolicy::default(), false, 0.0);
        while generation < goal {
            if is_hashed && policy.has_hashlife_lost((goal - generation) as Generation, Role::Batch)
            {
                policy.begin_dense_turn();
                is_hashed = false;
            } else if !is_hashed && policy.is_hashlifes_turn(1e6, (goal - generation) as Generation)
            {
                policy.begin_hashed_turn(1e6);
                is_hashed = true;
            }
            let done = SLICE * if is_hashed { hashlife_rate } else { dense_rate }(generation);
            let record = if is_hashed {
                HashLifePolicy::record_hashed
            } else {
                HashLifePolicy::record_dense
            };
            record(&mut policy, done as Generation, SLICE);
            generation += done;
        }
        policy.elapsed
    }

    #[test]
    fn taking_turns_costs_little_more_than_the_better_engine() {
        for best in [0.1, 0.5, 2.0, 7.0, 30.0, 300.0] {
            let goal = best * 1e5;
            let chaos = seconds(goal, |_| 1e5, |_| 1e3);
            let near_tie = seconds(goal, |_| 1e5, |_| 7e4);
            let order = seconds(goal, |_| 1e3, |_| 1e5);
            for time in [chaos, near_tie, order] {
                assert!(time <= 1.5 * best + 0.3, "{time} s, where the better takes {best}");
            }
        }
    }

    #[test]
    fn the_choice_follows_a_pattern_that_settles_or_erupts() {
        // The best possible mix takes 11 s in each case. One engine alone takes at least 20.
        let settling = seconds(1e15, |_| 1e5, |at| if at < 1e6 { 1e3 } else { 1e15 });
        assert!(settling < 3.0 * 11.0, "{settling}");
        let erupting = seconds(2e6, |_| 1e5, |at| if at < 1e6 { 1e6 } else { 1e3 });
        assert!(erupting < 1.5 * 11.0, "{erupting}");
    }
}
