//! Watching a run: when it must pause, and what is taken down then.

use std::{
    num::NonZeroU128,
    path::{Path, PathBuf},
};

use super::{
    PictureFormat, Style,
    aged_frame::{AgedFrame, shows_age},
    animation::{Animation, TOO_LARGE},
    camera::frame_for,
    capture::{cells_to_show, size_to_show, world_to_draw},
    film::Film,
    image::{PixelLayout, save_png, shows_each_cell},
    overview::Overview,
    palette::MAX_AGE,
    stats::{Reading, Stats},
};
use crate::{
    engine::WHOLE_PASS,
    error::{Error, Result},
    grid::{Generation, Size},
    pattern::Probe,
    platform::atomic::{PendingFile, write_atomically},
    universe::Simulation,
};

/// On the open plane, rows closer than this are counted while stepping. Stopping for a row wakes
/// every tile, and most of a plane's tiles are empty.
const CLOSE_ON_THE_PLANE: Generation = 512;

pub(crate) struct RecordingPlan {
    /// A GIF or a video shows the run, and any other is a PNG of its end.
    pub(crate) pictures: Vec<PathBuf>,
    pub(crate) stats: Option<StatsFile>,
    /// The generations between frames and rows. The first and the last always get one.
    pub(crate) every: NonZeroU128,
    pub(crate) style: Style,
    /// The generation at which the run is expected to end.
    pub(crate) end: Generation,
    /// Whether [`Recorder::end_at`] may take back rows and frames. A pipe must then wait for them.
    pub(crate) may_overshoot: bool,
}

pub(crate) struct StatsFile {
    pub(crate) path: PathBuf,
    pub(crate) mode: StatsMode,
    /// The probes that each get a column.
    pub(crate) probes: Vec<Probe>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StatsMode {
    /// The file is replaced when the run ends, as pictures are.
    Replace,
    /// The file is begun anew, and grows during the run.
    Grow,
    /// The file keeps the rows that lead up to the present generation, and grows during the run.
    Resume,
}

/// What became of each file at the end of a run.
#[derive(Default)]
pub(crate) struct Outcomes {
    pub(crate) warnings: Vec<String>,
    pub(crate) failures: Vec<Error>,
}

/// No file changes before [`Recorder::finish`], but for a table that grows. A table or an
/// animation that fails is given up, and the other files are still written.
pub(crate) struct Recorder {
    stills: Vec<PathBuf>,
    animations: Vec<Animation>,
    films: Vec<Film>,
    stats: Option<Stats>,
    style: Style,
    every: NonZeroU128,
    end: Generation,
    /// Frames and rows fall on this generation and every `every` after it.
    first: Generation,
    /// The generation of the latest frame and row.
    sampled: Generation,
    /// How many generations before a picture must be seen one by one, for its ages.
    lead_in: Generation,
    /// The latest world that was seen, if there are pictures to make and it is small enough for them.
    aged: Option<AgedFrame>,
}

impl Recorder {
    /// Refuses a picture that cannot be written, or could not show a grid of this size.
    pub(crate) fn check_picture(path: &Path, size: Option<Size>, style: Style) -> Result<()> {
        let format = PictureFormat::for_path(path).unwrap_or(PictureFormat::Png);
        let cells = style.region.or(size.map(|size| size.centred().into()));
        if Film::makes(format, style) {
            frame_for(format, cells, style)?;
            format.check_encoder(path)?;
        } else if style.fit.is_some() || style.region.is_some() {
            if cells.is_some_and(|cells| size_to_show(cells, style).is_some()) {
                PixelLayout::new(format, cells, style)?;
            }
        } else {
            PixelLayout::new(format, cells, style)?;
        }
        PendingFile::check(path)
    }

    /// Refuses now whatever it can tell would fail at the end.
    pub(crate) fn start(mut request: RecordingPlan, simulation: &Simulation) -> Result<Self> {
        request.style = request.style.for_world(simulation);
        let RecordingPlan { every, style, end, .. } = request;
        let mut recorder = Self {
            stills: Vec::new(),
            animations: Vec::new(),
            films: Vec::new(),
            stats: None,
            style,
            every,
            end,
            first: simulation.generation(),
            sampled: simulation.generation(),
            lead_in: if shows_age(style.palette, simulation.rule()) { MAX_AGE.into() } else { 0 },
            aged: None,
        };
        let mut others = Vec::new();
        for path in &request.pictures {
            match PictureFormat::for_path(path).filter(|&format| Film::makes(format, style)) {
                Some(format) => {
                    recorder.films.push(Film::begin(path, (format, style), every, simulation)?);
                }
                None => others.push(path.as_path()),
            }
        }
        if !others.is_empty() {
            recorder.start_pictures(&others, &request, simulation)?;
        }
        // The table comes last: one that grows is changed at once, so nothing may be refused after.
        if let Some(table) = &request.stats {
            recorder.start_table(table, &request, simulation)?;
        }
        let now = simulation.generation();
        if recorder.is_regular(now) {
            recorder.add_row(simulation)?;
        }
        recorder.add_frames()?;
        Ok(recorder)
    }

    fn start_pictures(
        &mut self,
        paths: &[&Path],
        request: &RecordingPlan,
        simulation: &Simulation,
    ) -> Result<()> {
        // The cells are copied only once the pictures are known to fit.
        let shown = match simulation.size() {
            Some(size) => Some(size),
            None => simulation
                .wide_census()?
                .bounding_box
                .filter(|&cells| shows_each_cell(cells, self.style))
                .and_then(|cells| cells.size().ok()),
        };
        for path in paths {
            Self::check_picture(path, shown, self.style)?;
        }
        self.restart_ages(simulation)?;
        for &path in paths {
            if PictureFormat::for_path(path) == Some(PictureFormat::Gif) {
                let too_large = || Error::Pattern(format!("{}: {TOO_LARGE}", path.display()));
                let aged = self.aged.as_ref().ok_or_else(too_large)?;
                let file = request.create(path)?;
                self.animations.push(Animation::begin(path, file, aged, self.style)?);
            } else {
                self.stills.push(path.into());
            }
        }
        Ok(())
    }

    fn start_table(
        &mut self,
        table: &StatsFile,
        request: &RecordingPlan,
        simulation: &Simulation,
    ) -> Result<()> {
        let StatsFile { path, mode, probes } = table;
        let stats = match mode {
            StatsMode::Replace => Stats::begin(path, request.create(path)?, probes)?,
            StatsMode::Grow => Stats::begin(path, PendingFile::in_place(path)?, probes)?,
            StatsMode::Resume => {
                Stats::resume(path, PendingFile::in_place(path)?, probes, simulation, self.every)?
            }
        };
        self.first = stats.last_generation().unwrap_or(self.first);
        self.stats = Some(stats);
        Ok(())
    }

    /// How far the run may go before [`Recorder::look`] must be called. It is at least 1, and
    /// does not pass the end. Looking sooner does no harm.
    pub(crate) fn generations_to_next_look(&self, simulation: &Simulation) -> Generation {
        let next = self
            .next_sample()
            .into_iter()
            .chain(self.next_lead_in())
            .chain(self.films.iter().map(|film| film.next_look(self.end, simulation)))
            .fold(self.end, Generation::min);
        next.saturating_sub(simulation.generation()).max(1)
    }

    /// Where rows are close together, steps through several of them at once, but not past
    /// `limit`. Returns how far it stepped, which is 0 if that is no gain or the engine cannot.
    /// [`Recorder::look`] must follow, as it does any stepping.
    pub(crate) fn step_through_rows(
        &mut self,
        simulation: &mut Simulation,
        limit: Generation,
    ) -> Result<Generation> {
        let now = simulation.generation();
        let limit = self.next_lead_in().map_or(limit, |lead_in| lead_in.min(limit));
        let close =
            if simulation.size().is_some() { WHOLE_PASS.into() } else { CLOSE_ON_THE_PLANE };
        let only_counts = self.stats.as_ref().is_some_and(|stats| stats.probes().is_empty());
        let has_close_rows = only_counts && self.every.get() < close;
        let is_replay = now < self.sampled;
        if !has_close_rows || self.is_filming() || !self.films.is_empty() || is_replay {
            return Ok(0);
        }
        let all_totals = simulation.step_counting(limit)?;
        let mut generation = now;
        for &totals in &all_totals {
            generation += 1;
            if self.is_regular(generation) {
                self.sampled = generation;
                self.with_table(|stats| stats.add(generation, &totals.into()))?;
            }
        }
        Ok(generation - now)
    }

    pub(crate) fn look(&mut self, simulation: &Simulation) -> Result<()> {
        let now = simulation.generation();
        if self.next_lead_in().is_some_and(|lead_in| now >= lead_in) {
            self.capture(simulation)?;
        }
        if self.next_sample().is_some_and(|sample| now >= sample) {
            self.sampled = now;
            self.add_row(simulation)?;
            self.add_frames()?;
        }
        let end = self.end;
        self.films.iter_mut().try_for_each(|film| film.look(end, simulation))
    }

    /// Makes the rows so far outlast a power cut, if the table grows during the run.
    pub(crate) fn sync_table(&mut self) -> Result<()> {
        self.with_table(Stats::sync)
    }

    /// Makes the run end sooner than was planned, and takes back any later rows and frames.
    pub(crate) fn end_at(&mut self, generation: Generation) -> Result<()> {
        self.end = generation;
        if self.sampled <= generation {
            return Ok(());
        }
        self.sampled = generation;
        let table = self.with_table(|stats| stats.cut_after(generation));
        keep_those_that_work(&mut self.animations, |animation| animation.cut_after(generation))
            .and(table)
    }

    /// Whether an animation's frames are written only at the end.
    pub(super) fn holds_frames(&self) -> bool {
        self.animations.iter().any(Animation::holds_frames)
    }

    /// Whether the run must be played again after [`Recorder::end_at`]: for the ages in its last
    /// picture, or for a film that has gone too far.
    pub(crate) fn needs_replay(&self) -> bool {
        self.aged.is_some() && self.lead_in > 0 || !self.films.is_empty()
    }

    /// Follows the run again from its start, where `simulation` now stands.
    pub(crate) fn restart(&mut self, simulation: &Simulation) -> Result<()> {
        for film in std::mem::take(&mut self.films) {
            self.films.push(film.restart(simulation)?);
        }
        if self.aged.is_some() { self.restart_ages(simulation) } else { Ok(()) }
    }

    fn restart_ages(&mut self, simulation: &Simulation) -> Result<()> {
        self.aged = world_to_draw(simulation, self.style)?.map(AgedFrame::first);
        Ok(())
    }

    /// Frees the memory of the latest world and its ages. No PNG is written then.
    pub(crate) fn give_up_last_picture(&mut self) {
        self.aged = None;
        self.stills.clear();
    }

    /// Writes the files as of the present generation. `progress` is told how many frames of an
    /// animation are written, and of how many.
    pub(crate) async fn finish(
        mut self,
        simulation: &Simulation,
        progress: &dyn Fn(usize, usize),
    ) -> Outcomes {
        let mut outcomes = Outcomes::default();
        // After the loss of a GPU, the present can be earlier than the last row.
        outcomes.note(self.end_at(simulation.generation()));
        outcomes.note(self.add_row(simulation));
        if let Some(stats) = self.stats.take() {
            outcomes.note(stats.finish());
        }

        let saved =
            self.capture(simulation).and_then(|()| self.save_stills(simulation, &mut outcomes));
        outcomes.note(saved);
        outcomes.note(self.add_frames());
        for animation in self.animations {
            match animation.finish(progress).await {
                Ok(warnings) => outcomes.warnings.extend(warnings),
                Err(failure) => outcomes.failures.push(failure),
            }
        }
        for mut film in self.films {
            // A film that cannot have its last frame is still saved with the others.
            outcomes.note(film.look(self.end, simulation));
            match film.finish() {
                Ok(warning) => outcomes.warnings.extend(warning),
                Err(failure) => outcomes.failures.push(failure),
            }
        }
        outcomes
    }

    fn save_stills(&self, simulation: &Simulation, outcomes: &mut Outcomes) -> Result<()> {
        for path in &self.stills {
            if let Some(aged) = &self.aged {
                match save_png(path, aged, self.style) {
                    Ok(warning) => outcomes.warnings.extend(warning),
                    Err(failure) => outcomes.failures.push(failure),
                }
                continue;
            }
            let overview =
                Overview::of(simulation, cells_to_show(simulation, self.style)?, self.style)?;
            outcomes.note(write_atomically(path, |out| overview.encode(out)));
            outcomes.warnings.extend(self.style.lacks_lines(path, None));
            if self.style.fit.is_none() && overview.cells_a_pixel > 1.0 {
                let (name, side) = (path.display(), overview.cells_a_pixel);
                outcomes
                    .warnings
                    .push(format!("{name} is scaled down: a pixel is {side:.0} cells wide"));
            }
        }
        Ok(())
    }

    fn is_filming(&self) -> bool {
        self.animations.iter().any(Animation::wants_frames)
    }

    fn is_regular(&self, generation: Generation) -> bool {
        (generation - self.first) % self.every == 0
    }

    fn next_sample(&self) -> Option<Generation> {
        if self.stats.is_none() && !self.is_filming() {
            return None;
        }
        let last_regular = self.sampled - (self.sampled - self.first) % self.every;
        Some(last_regular.saturating_add(self.every.get()).min(self.end))
    }

    fn next_picture(&self) -> Option<Generation> {
        if self.is_filming() {
            self.next_sample()
        } else {
            (!self.stills.is_empty()).then_some(self.end)
        }
    }

    /// The generation from which each must be seen, for the next picture.
    fn next_lead_in(&self) -> Option<Generation> {
        let lead_in = if self.aged.is_some() { self.lead_in } else { 0 };
        self.next_picture().map(|picture| picture.saturating_sub(lead_in))
    }

    fn capture(&mut self, simulation: &Simulation) -> Result<()> {
        let now = simulation.generation();
        let is_wanted = !self.stills.is_empty() || self.aged.is_some();
        if !is_wanted || self.aged.as_ref().is_some_and(|aged| aged.generation() == now) {
            return Ok(());
        }
        let before = self.aged.take();
        match (before, world_to_draw(simulation, self.style).inspect_err(|_| self.stills.clear())?)
        {
            (Some(before), Some(world)) => self.aged = Some(before.followed_by(world)),
            (None, Some(world)) => self.aged = Some(AgedFrame::first(world)),
            (_, None) => self.animations.iter_mut().for_each(|animation| animation.end_before(now)),
        }
        Ok(())
    }

    fn add_row(&mut self, simulation: &Simulation) -> Result<()> {
        let generation = simulation.generation();
        let Some(stats) = self.stats.as_ref().filter(|stats| stats.lacks(generation)) else {
            return Ok(());
        };
        let reading = Reading::take(simulation, stats.probes())?;
        self.with_table(|stats| stats.add(generation, &reading))
    }

    fn add_frames(&mut self) -> Result<()> {
        let Some(aged) = &self.aged else { return Ok(()) };
        keep_those_that_work(&mut self.animations, |animation| animation.add(aged))
    }

    /// Gives up the table if `action` fails, since it may then hold half a row.
    fn with_table(&mut self, action: impl FnOnce(&mut Stats) -> Result<()>) -> Result<()> {
        let Some(stats) = &mut self.stats else { return Ok(()) };
        action(stats).inspect_err(|_| self.stats = None)
    }
}

/// Gives up each animation on which `action` fails, and returns the last failure.
fn keep_those_that_work(
    animations: &mut Vec<Animation>,
    action: impl Fn(&mut Animation) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    animations.retain_mut(|animation| action(animation).map_err(|why| outcome = Err(why)).is_ok());
    outcome
}

impl RecordingPlan {
    fn create(&self, path: &Path) -> Result<PendingFile> {
        if self.may_overshoot { PendingFile::revisable(path) } else { PendingFile::create(path) }
    }
}

impl Outcomes {
    fn note(&mut self, outcome: Result<()>) {
        self.failures.extend(outcome.err());
    }
}
