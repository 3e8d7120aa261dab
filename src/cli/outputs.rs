//! What `run` writes, during the run and at its end.

use std::{
    io::{self, Write},
    num::NonZeroU128,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::{
    Failures,
    output_args::OutputArgs,
    progress::{FrameProgress, Progress},
    resume::{Start, remove_stamp},
    spare::{free_name_beside, name_of_sequel},
    warn,
};
use crate::{
    error::Error,
    export::{Contents, Guard, PictureFormat, Recorder, RecordingPlan, StatsFile, StatsMode},
    grid::{Generation, Grids},
    pattern::{Pattern, Probe, format::Format},
    platform::{Stop, atomic::is_stream, turns::block_on},
    universe::{Simulation, Snapshot},
};

/// How far a run is to go.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The generation at which it ends, unless it is stopped sooner.
    pub(super) end: Generation,
    /// The generation that `--to` named.
    pub(super) to: Option<Generation>,
    pub(super) until_repeat: bool,
}

/// The outputs of a run that is under way.
pub(super) struct Outputs<'a> {
    patterns: Vec<&'a Path>,
    to_standard_output: bool,
    start: &'a Start,
    recorder: Recorder,
    end: Generation,
    autosave: Option<Autosave>,
    /// The macrocell file that stands in for an output that the pattern has outgrown.
    spare: Option<PathBuf>,
}

/// The state of `--save-every`.
struct Autosave {
    interval: Duration,
    /// When the last save ended, so that saves that are slow still leave time to step.
    last: Instant,
    /// A save that keeps failing is reported once.
    is_failing: bool,
}

impl Autosave {
    fn is_due(&self) -> bool {
        self.last.elapsed() >= self.interval
    }
}

impl<'a> Outputs<'a> {
    /// Refuses now what could not be written at the end.
    pub(super) fn begin(
        args: &'a OutputArgs,
        start: &'a Start,
        goal: Goal,
        probes: Vec<Probe>,
        simulation: &Simulation,
        guard: &mut Guard,
    ) -> Result<Self> {
        let mut patterns = args.patterns();
        let mut pictures: Vec<PathBuf> = args.pictures().into_iter().map(Into::into).collect();
        for path in &patterns {
            Format::for_path(path)?.check(simulation.rule())?;
        }
        if !patterns.is_empty() || args.uses_standard_output() {
            check_room_to_save(simulation)?;
        }
        let mut table = args.stats.as_deref();
        let now = simulation.generation();
        if goal.to == Some(now) && start.output.is_some() {
            // The run was done before. One generation must not replace its record.
            patterns.retain(|path| Some(*path) != start.output.as_deref());
            pictures.retain(|path| !path.is_file());
            table = table.filter(|path| !path.is_file());
        } else if start.output.is_some() && now > 0 {
            for path in pictures.iter_mut().filter(|path| PictureFormat::is_moving(path)) {
                // The file has what was filmed before the stop, which this command cannot make again.
                if path.is_file() && !guard.replaces_work() {
                    *path = name_of_sequel(path, now);
                    guard.claim(path, Contents::Picture)?;
                }
                warn(format_args!("{} will begin at generation {now}", path.display()));
            }
        }

        let table_mode = |path: &Path| match (goal.to, args.save_every) {
            _ if is_stream(path) => StatsMode::Replace,
            (Some(_), _) => StatsMode::Resume,
            (None, Some(_)) => StatsMode::Grow,
            (None, None) => StatsMode::Replace,
        };
        let request = RecordingPlan {
            pictures,
            stats: table.map(|path| StatsFile {
                path: path.into(),
                mode: table_mode(path),
                probes,
            }),
            every: args.every.unwrap_or(NonZeroU128::MIN),
            style: args.style(),
            end: goal.end,
            may_overshoot: goal.until_repeat,
        };
        let autosave = |interval| Autosave { interval, last: Instant::now(), is_failing: false };
        Ok(Self {
            patterns,
            to_standard_output: args.uses_standard_output(),
            start,
            recorder: Recorder::start(request, simulation)?,
            end: goal.end,
            autosave: args.save_every.map(autosave),
            spare: start.output.clone().filter(|path| !args.patterns().contains(&path.as_path())),
        })
    }

    /// Steps to `generation` or to Ctrl+C, pausing wherever a frame, a row or a save is due.
    pub(super) fn advance_to(
        &mut self,
        generation: Generation,
        progress: &mut Progress,
        simulation: &mut Simulation,
    ) -> crate::error::Result<()> {
        while simulation.generation() < generation && !progress.stop.is_raised() {
            match self.recorder.step_through_rows(simulation, generation)? {
                0 => {
                    let to_next_look = self.recorder.generations_to_next_look(simulation);
                    let generations = to_next_look.min(generation - simulation.generation());
                    progress.advance(simulation, generations, || self.is_save_due())?;
                }
                stepped => progress.add(stepped),
            }
            self.recorder.look(simulation)?;
            if self.is_save_due() {
                self.autosave(simulation)?;
            }
        }
        Ok(())
    }

    fn is_save_due(&self) -> bool {
        self.autosave.as_ref().is_some_and(Autosave::is_due)
    }

    /// A pattern that cannot be saved just now, as on a full disk, does not end the run.
    fn autosave(&mut self, simulation: &Simulation) -> crate::error::Result<()> {
        // The table must never be behind a saved pattern, or the rows between would be lost.
        self.recorder.sync_table()?;
        // A pipe's reader expects one pattern.
        let files: Vec<_> = self.patterns.iter().copied().filter(|path| !is_stream(path)).collect();
        let mut failures = Vec::new();
        match (!files.is_empty()).then(|| simulation.pattern()) {
            Some(Ok(mut pattern)) => {
                failures
                    .extend(files.iter().filter_map(|path| self.save(&mut pattern, path).err()));
            }
            Some(Err(failure @ Error::Memory(_))) => failures.push(failure),
            Some(Err(failure)) => return Err(failure),
            None => {}
        }
        if let Some(autosave) = &mut self.autosave {
            if !autosave.is_failing {
                for failure in &failures {
                    warn(format_args!("{failure}; the run goes on, and will try again"));
                }
            }
            autosave.is_failing = !failures.is_empty();
            autosave.last = Instant::now();
        }
        Ok(())
    }

    /// Whether [`Outputs::end_at`] must be followed by [`Outputs::replay`].
    pub(super) fn needs_replay(&self) -> bool {
        self.recorder.needs_replay()
    }

    /// Makes the run end sooner than was planned, and takes back what was recorded after that.
    pub(super) fn end_at(&mut self, generation: Generation) -> crate::error::Result<()> {
        self.end = generation;
        self.recorder.end_at(generation)
    }

    /// Plays the run again from `origin` to its end, where it stands, so that the last picture has
    /// its ages and a film ends there. If that is cut short, they go without the rest.
    pub(super) fn replay(
        &mut self,
        origin: Snapshot,
        simulation: &mut Simulation,
        stop: &'static AtomicBool,
    ) -> crate::error::Result<()> {
        // No earlier generation may replace the one that is saved.
        self.autosave = None;
        let last = simulation.snapshot()?;
        let progress = &mut Progress::new(self.end - origin.generation, stop);
        let replayed = simulation
            .restore(origin)
            .and_then(|()| self.recorder.restart(simulation))
            .and_then(|()| self.advance_to(self.end, progress, simulation));
        if simulation.generation() != last.generation {
            simulation.restore(last)?;
        }
        replayed
    }

    /// Writes every output that it can. The patterns go first, as they are the hardest to make again.
    pub(super) fn finish(
        mut self,
        simulation: &Simulation,
        stop: &AtomicBool,
        failures: &mut Failures,
    ) {
        failures.note(self.recorder.sync_table());
        if self.to_standard_output || !self.patterns.is_empty() {
            let pattern = simulation.pattern().or_else(|failure| {
                // A lost GPU gives way to the last generation that is sure, and a picture's ages
                // to the pattern. Either way, a second reading can succeed.
                failures.add(failure);
                self.recorder.give_up_last_picture();
                simulation.pattern()
            });
            if let Ok(pattern) = pattern {
                self.write_patterns(pattern, failures);
            }
        }
        let progress = FrameProgress::default();
        let outcomes =
            block_on(self.recorder.finish(simulation, &|done, all| progress.show(done, all, stop)));
        drop(progress);
        outcomes.warnings.iter().for_each(warn);
        for failure in outcomes.failures {
            failures.add(failure);
        }
    }

    fn write_patterns(&mut self, mut pattern: Pattern, failures: &mut Failures) {
        // Files go before pipes, which wait for their readers.
        let mut paths = self.patterns.clone();
        paths.sort_by_key(|path| is_stream(path));
        for path in paths {
            failures.note(self.save(&mut pattern, path));
        }
        if self.to_standard_output {
            remove_stamp(&mut pattern);
            if let Err(why) = Format::Rle.check_size(&pattern) {
                return failures.add(self.save_beside(&mut pattern, Path::new("pattern"), why));
            }
            let mut out = io::BufWriter::new(io::stdout().lock());
            failures.note(pattern.write_rle(&mut out).and_then(|()| out.flush()));
        }
    }

    fn save(&mut self, pattern: &mut Pattern, path: &Path) -> crate::error::Result<()> {
        let format = Format::for_path(path)?;
        if let Err(why) = format.check_size(pattern) {
            return Err(self.save_beside(pattern, path, why));
        }
        remove_stamp(pattern);
        if let Some(origin) = self.start.origin {
            origin.stamp(pattern, self.end)?;
        }
        pattern.save(path)
    }

    /// Saves as macrocell a pattern that `path` cannot hold, and returns what to tell the user.
    fn save_beside(&mut self, pattern: &mut Pattern, path: &Path, why: Error) -> Error {
        let named = self
            .patterns
            .iter()
            .find(|path| Format::for_path(path).ok() == Some(Format::Macrocell));
        let spare = self
            .spare
            .get_or_insert_with(|| named.map_or_else(|| free_name_beside(path), Into::into))
            .clone();
        match self.save(pattern, &spare) {
            Ok(()) => Error::Pattern(format!("{why}, so it is saved as {}", spare.display())),
            Err(failure) => Error::Pattern(format!("{why}, and macrocell failed too: {failure}")),
        }
    }
}

/// A bounded grid that could not be saved is refused before any work goes into it. An open plane
/// stops growing in time by itself.
fn check_room_to_save(simulation: &Simulation) -> Result<()> {
    let Some(size) = simulation.size() else { return Ok(()) };
    let rule = simulation.rule();
    // Under B0 the cells may have to be inverted as well.
    let count = if rule.fills_empty_space() { 4 } else { 1 };
    let population = simulation.census()?.population;
    Ok(Grids { size, planes: rule.planes(), count }.check_room_for(population)?)
}
