//! Many independent worlds, each exactly as `run` would leave it.

mod alone;
mod cpu;
mod gpu;
mod library;
mod lists;
mod method;
mod pack;
mod plan;
mod sheet;
mod strategy;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use std::{cell::Cell, collections::VecDeque, iter, panic, sync::atomic::AtomicBool, thread};

use crate::{
    engine::{Engine, EngineRequest},
    error::{Error, Result},
    platform::pooled_like_this_thread,
};
use method::Method;
use plan::{Attempt, Trial};

pub use library::Sweep;
pub(crate) use lists::{Densities, Rules, Seeds};
pub(crate) use plan::{Conditions, Outcome, Plan};
pub(crate) use sheet::Sheet;
pub use table::SweepRow;

pub(crate) use super::Shard;

/// Takes the next outcomes of the plan.
type Deliver<'a> = &'a mut dyn FnMut(Vec<Outcome>) -> Result<()>;

/// Runs a plan in waves, each of which is small enough to hold in memory.
pub(crate) struct Sweeper<'a> {
    plan: &'a Plan,
    /// Every world begins with the first. One that outgrows a method begins again with the next.
    methods: Vec<Method>,
    /// Whether the CPU may take over from a GPU that fails.
    is_auto: bool,
}

impl<'a> Sweeper<'a> {
    pub(crate) fn new(plan: &'a Plan, engine: Engine, adapter: Option<&str>) -> Result<Self> {
        let request = EngineRequest::new(engine, adapter);
        let methods = strategy::choose_methods(plan, &request)?;
        let sweeper = Self { plan, methods, is_auto: request.is_auto() };
        if plan.conditions.size.cells() >= strategy::LARGE_WORLD {
            // A world that the engine cannot hold is refused now, before any file is touched.
            let stop_at_once = AtomicBool::new(true);
            sweeper.run_methods(&sweeper.methods, 0, &stop_at_once, &mut |_| Ok(()))?;
        }
        Ok(sweeper)
    }

    /// Hands `take` the outcomes from the `first` on, in order and a few at a time, until the plan
    /// is complete or `stop` is set.
    pub(crate) fn run<E: From<Error>>(
        &self,
        first: u64,
        stop: &AtomicBool,
        mut take: impl FnMut(Vec<Outcome>) -> Result<(), E>,
    ) -> Result<(), E> {
        let next = Cell::new(first);
        let mut taken = Ok(());
        let mut deliver = |outcomes: Vec<Outcome>| {
            next.set(next.get() + outcomes.len() as u64);
            taken = take(outcomes);
            if taken.is_ok() { Ok(()) } else { Err(Error::Stopped) }
        };
        match self.run_methods(&self.methods, first, stop, &mut deliver) {
            Err(Error::Gpu(why)) if self.is_auto => {
                log::warn!("{why}; the CPU goes on from row {}", next.get() + 1);
                let methods = strategy::cpu_methods(self.plan, Engine::Cpu);
                self.run_methods(&methods, next.get(), stop, &mut deliver)?;
            }
            ended => ended?,
        }
        taken
    }

    fn run_methods(
        &self,
        methods: &[Method],
        first: u64,
        stop: &AtomicBool,
        deliver: Deliver<'_>,
    ) -> Result<()> {
        let mut trials = (first..self.plan.worlds()).map(|index| self.plan.trial(index));
        match self.run_trials(methods, &mut trials, stop, deliver) {
            Err(Error::Stopped) => Ok(()),
            outcome => outcome,
        }
    }

    fn run_trials(
        &self,
        methods: &[Method],
        trials: &mut dyn Iterator<Item = Trial>,
        stop: &AtomicBool,
        deliver: Deliver<'_>,
    ) -> Result<()> {
        // No world outgrows the last method, so no trials are left when no methods are.
        let [method, roomier_methods @ ..] = methods else { return Ok(()) };
        let waves = iter::from_fn(|| {
            let wave: Vec<_> = (&mut *trials).take(method.worlds_a_wave()).collect();
            (!wave.is_empty()).then_some(wave)
        });
        let run_wave = |wave: Vec<Trial>| method.run(self.plan.conditions, &wave, stop);
        map_overlapped(waves, method.waves_at_once(), run_wave, |attempts| {
            self.complete_wave(attempts?, roomier_methods, stop, deliver)
        })
    }

    /// Delivers a wave in order, and on the way runs again the worlds that outgrew its method.
    fn complete_wave(
        &self,
        attempts: Vec<Attempt>,
        roomier_methods: &[Method],
        stop: &AtomicBool,
        deliver: Deliver<'_>,
    ) -> Result<()> {
        // Each outgrown world is followed by the finished worlds that must wait for its row.
        let mut ready = Vec::new();
        let mut outgrown = Vec::new();
        let mut waiting: VecDeque<Vec<Outcome>> = VecDeque::new();
        for attempt in attempts {
            match attempt {
                Attempt::Finished(outcome) => {
                    waiting.back_mut().unwrap_or(&mut ready).push(outcome)
                }
                Attempt::Outgrown(trial) => {
                    outgrown.push(trial);
                    waiting.push_back(Vec::new());
                }
            }
        }
        deliver(ready)?;
        self.run_trials(roomier_methods, &mut outgrown.into_iter(), stop, &mut |late_outcomes| {
            let mut in_order = Vec::new();
            for outcome in late_outcomes {
                in_order.push(outcome);
                in_order.extend(waiting.pop_front().unwrap_or_default());
            }
            deliver(in_order)
        })
    }
}

/// Does `work` on several inputs at once, each on a thread, and hands `take` the outputs in order.
fn map_overlapped<Input: Send, Output: Send>(
    mut inputs: impl Iterator<Item = Input>,
    at_once: usize,
    work: impl Fn(Input) -> Output + Sync,
    mut take: impl FnMut(Output) -> Result<()>,
) -> Result<()> {
    if at_once == 1 {
        return inputs.try_for_each(|input| take(work(input)));
    }
    let join = |thread: thread::ScopedJoinHandle<Output>| {
        thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    };
    thread::scope(|scope| {
        let mut running = VecDeque::new();
        let mut run_all = || loop {
            for input in inputs.by_ref().take(at_once - running.len()) {
                let wave = pooled_like_this_thread(|| work(input));
                let thread = thread::Builder::new().spawn_scoped(scope, wave);
                running.push_back(
                    thread.map_err(|why| Error::System(format!("cannot start a thread: {why}")))?,
                );
            }
            let Some(oldest) = running.pop_front() else { return Ok(()) };
            take(join(oldest))?;
        };
        let outcome = run_all();
        // The scope alone would not wait for a thread's clean-up in a graphics driver.
        running.into_iter().map(join).for_each(drop);
        outcome
    })
}
