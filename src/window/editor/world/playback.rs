//! Playing: how many generations are due by the clock, and stepping them.

use std::{collections::VecDeque, time::Duration};

use super::{AGE_RUN_UP, LiveWorld, Stepping, trace::TRACE_LENGTH};
use crate::{error::Result, grid::Generation, platform::Instant, window::editor::speed::Speed};

/// A fast world that keeps up is stepped this often, and rests in between.
const TICK: Duration = Duration::from_millis(8);

pub(crate) struct Playback {
    speed: Speed,
    /// What is owed to the clock. It is `None` while paused.
    pace: Option<Pace>,
    meter: Meter,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: Speed::WATCHABLE, pace: None, meter: Meter::default() }
    }
}

impl Playback {
    pub(crate) fn is_playing(&self) -> bool {
        self.pace.is_some()
    }

    pub(crate) fn set_playing(&mut self, playing: bool) {
        self.pace = playing.then(|| Pace::new(Instant::now()));
        self.meter = Meter::default();
    }

    /// Forgives the generations that fell due while the world was held still.
    pub(crate) fn carry_on(&mut self) {
        self.set_playing(self.is_playing());
    }

    pub(crate) fn speed(&self) -> Speed {
        self.speed
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.meter = Meter::default();
    }

    /// Measured generations a second.
    pub(crate) fn rate(&self) -> Option<f64> {
        self.meter.rate()
    }

    /// Measures the rate anew from now on.
    pub(crate) fn forget_rate(&mut self) {
        self.meter = Meter::default();
    }

    /// Whether the last slice left generations owed.
    pub(crate) fn is_behind(&self) -> bool {
        self.pace.as_ref().is_some_and(|pace| pace.is_behind(self.speed))
    }

    pub(crate) fn next_due(&self) -> Option<Instant> {
        Some(self.pace.as_ref()?.next_due(self.speed))
    }

    /// Steps one slice of what is owed.
    pub(crate) async fn play(&mut self, world: &mut LiveWorld) -> Result<()> {
        let owed = self.owed(world.generation());
        // Only the last generations before a picture need ages. If there is no time for those
        // before each picture, every generation has them, unless they come in leaps. Probes
        // see every generation while the diagram can show them all. Otherwise a pause replays them.
        let one_by_one = match (world.universe.keeps_ages(), world.ages_are_cheap()) {
            _ if !world.probes().is_empty() && owed <= TRACE_LENGTH => owed,
            (false, _) => 0,
            (true, true) => owed.min(AGE_RUN_UP),
            (true, false) if self.speed > Speed::Unlimited => 0,
            (true, false) => owed,
        };
        let in_bulk = owed - one_by_one;
        if self.step(world, in_bulk, Stepping::InBulk).await? == in_bulk {
            self.step(world, one_by_one, Stepping::OneByOne).await?;
        }
        Ok(())
    }

    /// Steps the generations that make the ages exact, for a picture of a world that is behind.
    pub(crate) async fn catch_up_on_ages(&mut self, world: &mut LiveWorld) -> Result<()> {
        let universe = &world.universe;
        let lacks_ages = universe.keeps_ages() && !universe.has_exact_ages();
        if lacks_ages && world.ages_are_cheap() && !universe.must_wait() {
            let owed = self.owed(world.generation());
            self.step(world, owed.min(AGE_RUN_UP), Stepping::OneByOne).await?;
        }
        Ok(())
    }

    /// The generations that are due after `generation`. They end on a multiple of the step.
    fn owed(&mut self, generation: Generation) -> Generation {
        let owed = self.pace.as_mut().map_or(0, |pace| pace.owed(self.speed, Instant::now()));
        let step = self.speed.step();
        // A step that has begun is finished first, or a world that is behind would never end one.
        let owed = if generation.is_multiple_of(step) { owed } else { owed.min(step) };
        // At the very last generation one is still asked for, so that the world can say why it stops.
        let end = generation.checked_add(owed).map(|end| end - end % step);
        end.map_or(owed, |end| end.saturating_sub(generation))
    }

    async fn step(
        &mut self,
        world: &mut LiveWorld,
        generations: Generation,
        stepping: Stepping,
    ) -> Result<Generation> {
        let Some(pace) = &mut self.pace else { return Ok(0) };
        if generations == 0 || world.seek.is_some() {
            return Ok(0);
        }
        let stop = world.history.opening().stop.filter(|&stop| stop > world.generation());
        let until_stop = stop.map_or(Generation::MAX, |stop| stop - world.generation());
        let done = world.play(generations.min(until_stop), stepping).await?;
        pace.pay(done);
        self.meter.record(Instant::now(), world.generation());
        if Some(world.generation()) == stop {
            self.set_playing(false);
        }
        Ok(done)
    }
}

/// The generations that a running world owes to the clock.
struct Pace {
    owed: f64,
    as_of: Instant,
}

impl Pace {
    fn new(now: Instant) -> Self {
        Self { owed: 0.0, as_of: now }
    }

    /// It is 0 until a whole step is owed.
    fn owed(&mut self, speed: Speed, now: Instant) -> Generation {
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.as_of, now));
        let rate = speed.generations_a_second();
        // A stall is not made up for with a sprint.
        let most = rate / 4.0 + 1.9;
        self.owed = (self.owed + elapsed.as_secs_f64() * rate).min(most);
        if self.is_behind(speed) { self.owed as Generation } else { 0 }
    }

    fn pay(&mut self, generations: Generation) {
        self.owed = (self.owed - generations as f64).max(0.0);
    }

    /// Whether stepping has not kept up.
    fn is_behind(&self, speed: Speed) -> bool {
        self.owed >= speed.step() as f64
    }

    fn next_due(&self, speed: Speed) -> Instant {
        if self.is_behind(speed) {
            return self.as_of;
        }
        let seconds = (speed.step() as f64 - self.owed) / speed.generations_a_second();
        self.as_of + Duration::from_secs_f64(seconds).max(TICK)
    }
}

/// Measures generations a second over the last two seconds.
#[derive(Default)]
struct Meter(VecDeque<(Instant, Generation)>);

impl Meter {
    fn record(&mut self, now: Instant, generation: Generation) {
        if self.0.back().is_none_or(|&(then, last)| last != generation && now - then >= TICK / 2) {
            self.0.push_back((now, generation));
        }
        while self.0.len() > 2 && now - self.0[0].0 > Duration::from_secs(2) {
            self.0.pop_front();
        }
    }

    fn rate(&self) -> Option<f64> {
        let (&(start, first), &(end, last)) = self.0.front().zip(self.0.back())?;
        let seconds = (end - start).as_secs_f64();
        (seconds > 0.2).then(|| last.saturating_sub(first) as f64 / seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_does_not_depend_on_the_frame_rate() {
        for (rate, frame_ms) in [(1, 16), (7, 5), (7, 100), (40, 33), (5000, 16), (5000, 200)] {
            let start = Instant::now();
            let (mut pace, mut meter, mut total) = (Pace::new(start), Meter::default(), 0);
            for frame in 1..=20_000 / frame_ms {
                let now = start + Duration::from_millis(frame * frame_ms);
                let owed = pace.owed(Speed::PerSecond(rate), now);
                pace.pay(owed);
                total += owed;
                meter.record(now, total);
            }
            assert!(total.abs_diff(Generation::from(rate) * 20) <= 1, "{rate}: {total}");
            assert!((meter.rate().unwrap() / f64::from(rate) - 1.0).abs() < 0.06, "{rate}");
        }
    }

    #[test]
    fn a_stall_is_forgiven() {
        let start = Instant::now();
        let owed = Pace::new(start).owed(Speed::PerSecond(100), start + Duration::from_secs(60));
        assert_eq!(owed, 26);
    }

    #[test]
    fn a_world_that_is_behind_finishes_its_step_before_it_takes_more() {
        let step = 1 << 40;
        let pace = Pace { owed: 5.0 * step as f64, as_of: Instant::now() };
        let mut playback =
            Playback { speed: Speed::Steps(40), pace: Some(pace), meter: Meter::default() };
        assert_eq!(playback.owed(step + 7), step - 7);
        assert_eq!(playback.owed(2 * step), 5 * step);
    }

    #[test]
    fn the_keys_reach_both_ends_from_any_speed() {
        assert_eq!(Speed::PerSecond(1).slower(), Speed::PerSecond(1));
        assert_eq!(Speed::PerSecond(7).faster(), Speed::PerSecond(8));
        assert_eq!(Speed::PerSecond(7).slower(), Speed::PerSecond(6));
        assert_eq!(Speed::PerSecond(u32::MAX).faster(), Speed::Unlimited);
        assert_eq!(Speed::Unlimited.slower(), Speed::PerSecond(1_000_000));
        assert_eq!(Speed::Unlimited.faster(), Speed::Steps(20));
        assert_eq!(Speed::Steps(100).faster(), Speed::Steps(100));
    }
}
