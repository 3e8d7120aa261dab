//! Long runs: a progress bar on a terminal, and a chance to stop.

use std::{
    cell::OnceCell,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::tell;
use crate::{error::Result, grid::Generation, platform::Stop, universe::Simulation};

/// Draws only when standard error is a terminal, and clears itself when dropped.
pub(super) fn bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A spinner on a terminal, for work of unknown length. It clears itself when dropped.
pub(super) fn spinner(message: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear).with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}

/// Steps a simulation and shows how far it has come.
pub(super) struct Progress {
    bar: ProgressBar,
    done: Generation,
    all: Generation,
    /// Ctrl+C raises it.
    pub(super) stop: &'static AtomicBool,
}

impl Progress {
    pub(super) fn new(generations: Generation, stop: &'static AtomicBool) -> Self {
        let bar = match u64::try_from(generations) {
            Ok(length) => bar(length, "generations"),
            // Only HashLife goes so far, and its pace is no guide to the time that is left.
            Err(_) => ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear),
        };
        Self { bar, done: 0, all: generations, stop }
    }

    /// Stops early, at a whole generation, after Ctrl+C. It also does when `should_pause` says so,
    /// but not before it has made some headway.
    pub(super) fn advance(
        &mut self,
        simulation: &mut Simulation,
        generations: Generation,
        should_pause: impl Fn() -> bool,
    ) -> Result<()> {
        let (before, first) = (self.done, simulation.generation());
        simulation.step_while(generations, |generation| {
            self.show(before + generation.saturating_sub(first));
            let pauses = generation > first && should_pause();
            !pauses && !self.stop.is_raised()
        })?;
        self.show(before + simulation.generation().saturating_sub(first));
        Ok(())
    }

    /// Shows generations that were stepped elsewhere.
    pub(super) fn add(&mut self, generations: Generation) {
        self.show(self.done + generations);
    }

    fn show(&mut self, done: Generation) {
        self.done = done;
        match self.bar.length() {
            Some(_) => self.bar.set_position(done as u64),
            None => self.bar.set_message(format!("{done}/{} generations", self.all)),
        }
    }

    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

/// Shows that an animation is being written, once that has taken long enough to wonder.
pub(super) struct FrameProgress {
    began: Instant,
    bar: OnceCell<ProgressBar>,
}

impl Default for FrameProgress {
    fn default() -> Self {
        Self { began: Instant::now(), bar: OnceCell::new() }
    }
}

impl FrameProgress {
    const QUIET_TIME: Duration = Duration::from_millis(500);

    pub(super) fn show(&self, done: usize, all: usize, stop: &AtomicBool) {
        if self.began.elapsed() < Self::QUIET_TIME {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            if stop.is_raised() {
                tell("note", format_args!("writing {all} frames; Ctrl+C again gives up the GIF"));
            }
            bar(all as u64, "frames")
        });
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    }
}
