//! Telling the window how things stand.

use super::{
    Activity, Editor, Event, Question, Status, files::Pending, history::Direction, jobs::JobKind,
    speed::Speed,
};
use crate::{
    grid::Point,
    window::locale::{Text, text},
};

/// Faster than this, a cell's fate changes before it can be read.
const READABLE: Speed = Speed::PerSecond(60);

impl Editor {
    /// Sends the status if it has changed. While the world moves, it goes only with pictures and
    /// after commands, so that a fast world does not flood the window.
    pub(super) async fn publish_status(&mut self) {
        if !std::mem::take(&mut self.status_is_due) && !self.is_at_rest() {
            return;
        }
        let status = self.status().await;
        if self.last_status.as_ref() != Some(&status) {
            self.emit(Event::Status(Box::new(status.clone())));
            self.last_status = Some(status);
        }
    }

    pub(super) async fn status(&mut self) -> Status {
        let fate = self.fate().await;
        let (universe, history) = (&self.world.universe, &self.world.history);
        let mut status = Status {
            commands_seen: self.commands_seen,
            origin: history.opening().origin.clone(),
            label: history.opening().label.clone(),
            notes: history.opening().notes.clone(),
            version: history.version(),
            link: self.own_link(),
            stop: history.opening().stop,
            layout: universe.layout(),
            area: universe.area(),
            first_generation: history.first_generation(),
            generation: universe.generation(),
            engine: universe.engine(),
            kernel: universe.kernel(),
            is_playing: self.playback.is_playing(),
            speed: self.playback.speed(),
            rate: self.playback.rate(),
            is_behind: self.playback.is_behind() || self.world.seek.is_some(),
            count: self.display.stats.count,
            graph: self.display.stats.graph.samples.clone(),
            trace: self.world.trace.clone(),
            truth: self.truth.view.clone(),
            fate,
            selection: self.tools.outline(),
            planned_line: self.tools.planned_line(),
            stamp: self.tools.stamp.clone(),
            is_dragging: self.tools.is_dragging(),
            is_behind_under_pen: self.is_behind_under_pen(),
            can_undo: history.can(Direction::Undo),
            can_redo: history.can(Direction::Redo),
            has_drawing: history.latest_drawing_id().is_some(),
            has_unsaved_drawing: self.has_unsaved_drawing(),
            is_drawing_at_risk: self
                .saves
                .to_keep(history)
                .is_some_and(|drawing| !self.recovery.holds(drawing)),
            activity: self.activity(),
            question: self.pending.as_ref().map(|pending| match pending {
                Pending::Begin(_) | Pending::Quit => Question::Discard,
                Pending::Wrap => Question::Wrap,
            }),
            drawings_on_offer: self.recovery.drawings_on_offer(),
        };
        if !self.can_show()
            && let Some(last) = &self.last_status
        {
            // The numbers stay with the picture while a short seek passes through other worlds.
            (status.generation, status.layout, status.area) =
                (last.generation, last.layout, last.area);
            status.fate = last.fate.clone();
        }
        status
    }

    async fn fate(&mut self) -> Option<(Point, Text)> {
        let universe = &self.world.universe;
        let cell = self.display.pointed_cell(universe)?;
        let is_too_fast = self.playback.is_playing() && self.playback.speed() > READABLE;
        if is_too_fast || self.world.seek.is_some() {
            return Some((cell, text!("fate-too-fast")));
        }
        Some((cell, self.display.fate(universe, cell).await.ok()?))
    }

    fn activity(&self) -> Option<Activity> {
        if let Some(seek) = self.world.seek
            && seek.is_long()
        {
            return Some(Activity::Seeking(seek.to));
        }
        let export = match self.is_closing {
            true => Activity::ExportingBeforeClosing,
            false => Activity::Exporting { percent: self.export_progress.percent() },
        };
        let jobs = [
            (JobKind::Open, Activity::Opening),
            (JobKind::Export, export),
            (JobKind::Identify, Activity::Identifying),
            (
                JobKind::Benchmark,
                Activity::Benchmarking { percent: self.benchmark_progress.percent() },
            ),
            (JobKind::Save, Activity::Saving),
        ];
        let job = jobs.into_iter().find(|&(kind, _)| self.jobs.has(kind));
        let compiling = self.world.universe.must_wait().then_some(Activity::Compiling);
        job.map(|(_, activity)| activity).or(compiling)
    }
}
