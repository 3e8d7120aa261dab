//! Beginning, saving and closing a world, without losing a drawing on the way.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use super::{
    Answer, Editor, Event, FileRequest, Opening, Subject,
    command::Delivery,
    history::{
        Drawing,
        opening::{Origin, label_for},
        saves::SavedFile,
    },
    jobs::{JobKind, Outcome},
};
use crate::{
    engine::{EngineRequest, Layout},
    error::Result,
    export::PictureFormat,
    grid::Edges,
    lab::circuit::{Circuit, Formulas},
    pattern::Pattern,
    universe::{Setup, Snapshot},
    window::locale::text,
};

/// What waits for the user's answer.
pub(super) enum Pending {
    Begin(Box<Opening>),
    Quit,
    Wrap,
}

impl Drawing {
    pub(super) async fn pattern(
        &self,
        engine: EngineRequest,
        stop: &AtomicBool,
    ) -> Result<Pattern> {
        Ok(self.replay.run(engine, stop).await?.to_pattern((*self.notes).clone()))
    }
}

impl Editor {
    pub(super) fn has_unsaved_drawing(&self) -> bool {
        self.saves.unsaved(&self.world.history).is_some()
    }

    /// Loads a world in the background, and then begins it.
    pub(super) fn open(
        &mut self,
        load: impl FnOnce() -> Result<Opening> + Send + 'static,
    ) -> Result<()> {
        self.jobs.start(JobKind::Open, async |_: &_| Ok(Outcome::Opened(Box::new(load()?))))
    }

    pub(super) fn fill(&mut self, density: f64, seed: u64) -> Result<()> {
        let (setup, playing) = (self.soup_setup(density, seed), self.playback.is_playing());
        self.open(move || Ok(Opening { playing, ..Opening::new(&setup)? }))
    }

    /// Asks nothing, as it is meant to discard and can be undone, and leaves the view where it is.
    pub(super) async fn clear(&mut self) -> Result<()> {
        let mut blank = Opening::new(&self.soup_setup(0.0, 0))?;
        // A learner who clears the board to try something stays in the lesson.
        if let origin @ Origin::Lesson(_) = &self.world.history.opening().origin {
            blank.origin = origin.clone();
            if matches!(origin, Origin::Lesson(place) if place.step().goal.is_some()) {
                blank.notes = self.world.history.opening().notes.clone();
            }
        }
        self.world.begin(blank).await?;
        self.present_start();
        Ok(())
    }

    /// Makes the present generation the first, as one step of undo.
    pub(super) async fn make_generation_zero(&mut self) -> Result<()> {
        if self.world.generation() == 0 {
            return Ok(());
        } else if !self.world.can_be_generation_zero() {
            return Err(text!("background-needs-generation").refusal());
        }
        let snapshot = Snapshot { generation: 0, ..self.world.universe.snapshot().await? };
        let old = self.world.history.opening().clone();
        let origin =
            if matches!(old.origin, Origin::Lesson(_)) { old.origin } else { Origin::Other };
        let fresh = Opening::of_snapshot(snapshot, old.notes, old.label);
        self.world.begin(Opening { origin, ..fresh }).await?;
        // Nothing else can give this start again, so it is work that could be lost.
        self.world.history.revise_opening(true, |_| ());
        self.present_start();
        Ok(())
    }

    /// Lays out a circuit in the background.
    pub(super) fn build(&mut self, formulas: Arc<Formulas>, delivery: Delivery) -> Result<()> {
        self.jobs.start(JobKind::Open, async move |stop: &AtomicBool| {
            let circuit = Circuit::new(&formulas, stop)?;
            Ok(match delivery {
                Delivery::Stamp => Outcome::Built(Arc::new(circuit.pattern)),
                Delivery::World => Outcome::Opened(Box::new(Opening::of_circuit(circuit)?)),
            })
        })
    }

    fn soup_setup(&self, density: f64, seed: u64) -> Setup {
        let Layout { rule, edges, size } = self.soup_layout();
        Setup::soup(density, seed).rule(rule).edges(edges).size(size)
    }

    /// Replaces the world, or first asks if that would put a drawing out of sight.
    pub(super) async fn ask_to_begin(&mut self, opening: Box<Opening>) -> Result<()> {
        // Like Clear, the next step of a lesson asks nothing, and leaves the drawing to Undo.
        let origins = [&opening.origin, &self.world.history.opening().origin];
        let is_in_lesson = opening.link.is_none()
            && origins.iter().all(|origin| matches!(origin, Origin::Lesson(_)));
        let would_lose_drawing = if opening.is_recovered {
            // Undo cannot go back past it, so the present drawing stays only in its recovery file.
            self.finish_keeping_drawing().await.is_err()
        } else {
            self.world.history.has_own_drawing() && !is_in_lesson
        };
        if self.has_unsaved_drawing() && would_lose_drawing {
            self.pending = Some(Pending::Begin(opening));
            return Ok(());
        }
        self.begin(*opening).await
    }

    pub(super) async fn begin(&mut self, opening: Opening) -> Result<()> {
        let (view, skip_to) = (opening.view, opening.skip_to);
        self.world.begin(opening).await?;
        self.present_start();
        (self.display.needs_fit, self.display.first_view) = (true, view);
        if self.world.history.opening().is_recovered {
            self.recovery.adopt_offer(self.world.history.latest_drawing_id());
        }
        if let Some(generation) = skip_to {
            self.world.go_to(generation).await?;
        }
        if let Origin::File(path) = &self.world.history.opening().origin {
            self.emit(Event::UsedFile(path.clone()));
        }
        Ok(())
    }

    /// Presents the start of a timeline, which the universe holds.
    pub(super) fn present_start(&mut self) {
        let opening = self.world.history.opening();
        self.emit(Event::Notice(None));
        self.inform_of(opening.remarks());
        self.playback.set_speed(opening.speed.unwrap_or(self.playback.speed()));
        self.playback.set_playing(opening.playing);
        self.tools.deselect();
        self.begin_trial();
        self.display.stats = Default::default();
    }

    /// Closes the window, or first asks about the drawing. Files being written are waited for.
    pub(super) fn try_to_close(&mut self) {
        if self.jobs.has(JobKind::Save) {
            self.is_closing = true;
        } else if self.has_unsaved_drawing() {
            self.is_closing = false;
            self.pending = Some(Pending::Quit);
        } else if self.jobs.has(JobKind::Export) {
            self.is_closing = true;
        } else {
            self.is_closing = false;
            self.emit(Event::Closed);
        }
    }

    pub(super) async fn answer(&mut self, answer: Answer) -> Result<()> {
        let Some(pending) = self.pending.take() else { return Ok(()) };
        match (answer, pending) {
            (Answer::Cancel, _) => {}
            (Answer::Yes, Pending::Begin(opening)) => {
                let drawing = self.saves.unsaved(&self.world.history);
                self.begin(*opening).await?;
                self.saves.discard(drawing);
            }
            (Answer::Yes, Pending::Quit) => {
                self.saves.discard(self.saves.unsaved(&self.world.history));
                self.try_to_close();
            }
            (Answer::Yes, Pending::Wrap) => {
                self.world.set_edges(Edges::Wrap).await?;
                self.playback.set_playing(true);
            }
        }
        Ok(())
    }

    pub(super) async fn save(&mut self, subject: Subject) -> Result<()> {
        let history = &self.world.history;
        let rule = match (subject, history.latest_drawing()) {
            (Subject::Drawing, Some(drawing)) => drawing.replay.rule(),
            _ => self.world.universe.rule(),
        };
        match self.saves.target(subject, history, rule) {
            Some(path) => self.save_as(subject, path).await,
            None => {
                self.emit(Event::NeedsFile(FileRequest::Save(subject)));
                Ok(())
            }
        }
    }

    pub(super) async fn save_as(&mut self, subject: Subject, path: PathBuf) -> Result<()> {
        if subject == Subject::Screen && PictureFormat::for_path(&path).is_some() {
            return self.export(path).await;
        }
        let history = &self.world.history;
        if subject == Subject::Drawing {
            let (drawing, engine) = (history.latest_drawing(), self.world.background_engine());
            let drawing = drawing.ok_or(text!("nothing-drawn").refusal())?;
            return self.jobs.start(JobKind::Save, async move |stop: &_| {
                drawing.pattern(engine, stop).await?.save(&path)?;
                let drawing = Some(drawing.id);
                Ok(Outcome::Saved(SavedFile { path, screen_of: None, drawing }))
            });
        }
        let (start, notes) = (history.start_id(), history.opening().notes.clone());
        let drawing = history.drawing_shown_at(self.world.generation());
        let snapshot = self.world.universe.snapshot().await?;
        self.jobs.start(JobKind::Save, async move |_: &_| {
            snapshot.to_pattern((*notes).clone()).save(&path)?;
            Ok(Outcome::Saved(SavedFile { path, screen_of: Some(start), drawing }))
        })
    }

    /// Takes note of a save, which may be the answer to the question about a drawing.
    pub(super) async fn conclude_save(&mut self, file: SavedFile) -> Result<()> {
        self.saves.record(&file);
        self.emit(Event::UsedFile(file.path.clone()));
        let (history, name) = (&mut self.world.history, file.path.display().to_string());
        if file.screen_of.or(file.drawing.map(|drawing| drawing.start)) == Some(history.start_id())
        {
            history.revise_opening(false, |opening| opening.label = label_for(&file.path));
        }
        self.inform(text!("saved", file = name));
        let was_asked = matches!(self.pending, Some(Pending::Begin(_) | Pending::Quit));
        if was_asked && !self.has_unsaved_drawing() {
            self.answer(Answer::Yes).await?;
        }
        Ok(())
    }

    /// Ends the editor, however the window is closing. Files being written are finished, and an
    /// unsaved drawing is left in the recovery file, whose name is returned.
    pub(crate) async fn shut_down(mut self) -> Result<Option<PathBuf>> {
        self.jobs.wind_down();
        while let Some(outcome) = self.jobs.wait_for_next().await {
            if let Ok(Outcome::Saved(file)) = outcome {
                self.saves.record(&file);
            }
        }
        self.finish_keeping_drawing().await
    }
}
