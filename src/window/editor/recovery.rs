//! Keeping the drawing in a recovery file, and offering those that earlier windows left behind.

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use super::{
    Editor, Recover,
    history::DrawingId,
    jobs::Stoppable,
    recovery_file::{self, Slot},
    world::LiveWorld,
};
use crate::{
    error::Result,
    platform::{IS_PAGE, Instant, lower_priority},
    window::locale::text,
};

/// The least rest between two writes. A tab closes with no time for a last one.
const REST: Duration = Duration::from_millis(if IS_PAGE { 150 } else { 1000 });

pub(super) struct Recovery {
    /// Where recovery files are kept. Without a folder there are none.
    folder: Option<PathBuf>,
    own: Option<Slot>,
    /// What the file holds, or will once the write is done.
    written: Option<DrawingId>,
    /// Where the user was when the drawing was last in sight.
    whereabouts: String,
    has_new_whereabouts: bool,
    writing: Option<Writing>,
    resting_until: Instant,
    /// The first is on offer now. Holding their locks keeps other windows from offering them too.
    offered: VecDeque<Slot>,
    has_failed: bool,
}

struct Writing {
    job: Stoppable<()>,
    began: Instant,
    /// Whether the drawing is being written, and not only the whereabouts.
    has_drawing: bool,
}

impl Editor {
    /// Keeps the recovery file in step with the drawing.
    pub(super) async fn keep_drawing(&mut self) {
        self.note_whereabouts();
        let drawing = self.saves.to_keep(&self.world.history);
        if let Err(why) = self.recovery.update(drawing, &self.world).await {
            let words = match IS_PAGE {
                true => text!("page-drawing-not-kept"),
                false => text!("no-recovery-file", detail = why.to_string()),
            };
            self.report(Err(words.refusal()));
        }
    }

    /// Brings the recovery file up to date, and waits for that. Returns it, if it has a drawing.
    pub(super) async fn finish_keeping_drawing(&mut self) -> Result<Option<PathBuf>> {
        self.note_whereabouts();
        self.recovery.finish(self.saves.to_keep(&self.world.history), &self.world).await
    }

    fn note_whereabouts(&mut self) {
        if self.world.history.has_own_drawing() {
            let whereabouts = self.whereabouts();
            self.recovery.has_new_whereabouts |= whereabouts != self.recovery.whereabouts;
            self.recovery.whereabouts = whereabouts;
        }
    }

    /// Answers the offer of a drawing. The next one, if there is one, is then on offer.
    pub(super) fn recover(&mut self, answer: Recover) -> Result<()> {
        let offered = &mut self.recovery.offered;
        match (answer, offered.front().map(|slot| slot.path.clone())) {
            (_, None) => {}
            (Recover::Restore, Some(path)) => self.open(move || recovery_file::open(&path))?,
            (Recover::Discard, _) => offered.pop_front().into_iter().for_each(Slot::delete),
            (Recover::Later, _) => drop(offered.pop_front()),
        }
        Ok(())
    }
}

impl Recovery {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            offered: folder.iter().flat_map(|folder| Slot::left_behind_in(folder)).collect(),
            folder,
            own: None,
            written: None,
            whereabouts: String::new(),
            has_new_whereabouts: false,
            writing: None,
            resting_until: Instant::now(),
            has_failed: false,
        }
    }

    pub(super) fn drawings_on_offer(&self) -> usize {
        self.offered.len()
    }

    /// Makes the file on offer this window's own, now that it has been opened as `drawing`. The
    /// file that the window had is offered in its turn.
    pub(super) fn adopt_offer(&mut self, drawing: Option<DrawingId>) {
        let former = std::mem::replace(&mut self.own, self.offered.pop_front());
        self.offered.extend(former.filter(|slot| slot.has_drawing()));
        // A write also tells a page which file is its tab's.
        (self.written, self.has_new_whereabouts, self.has_failed) = (drawing, true, false);
    }

    /// When [`Recovery::update`] next has something to do.
    pub(super) fn next_due(&self, drawing: Option<DrawingId>) -> Option<Instant> {
        let is_behind = drawing != self.written || drawing.is_some() && self.has_new_whereabouts;
        (self.folder.is_some() && is_behind && !self.is_writing()).then_some(self.resting_until)
    }

    /// Whether the file, as it is now, holds `drawing`.
    pub(super) fn holds(&self, drawing: DrawingId) -> bool {
        let is_on_its_way = self.writing.as_ref().is_some_and(|writing| writing.has_drawing);
        self.written == Some(drawing) && !is_on_its_way && !self.has_failed
    }

    pub(super) fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Of failures in a row, it returns only the first.
    async fn update(&mut self, drawing: Option<DrawingId>, world: &LiveWorld) -> Result<()> {
        let had_failed = self.has_failed;
        let mut outcome = Ok(());
        if self.writing.as_ref().is_some_and(|writing| writing.job.task.is_finished()) {
            outcome = self.finish_writing().await;
        }
        if self.next_due(drawing).is_some_and(|due| due <= Instant::now()) {
            outcome = outcome.and(self.write(drawing, world).await);
        }
        self.has_failed |= outcome.is_err();
        if had_failed { Ok(()) } else { outcome }
    }

    async fn finish(
        &mut self,
        drawing: Option<DrawingId>,
        world: &LiveWorld,
    ) -> Result<Option<PathBuf>> {
        if drawing.is_none() {
            self.remove().await;
            return Ok(None);
        }
        if self.finish_writing().await.is_err() || self.has_failed {
            self.written = None;
        }
        if self.next_due(drawing).is_some() {
            self.write(drawing, world).await?;
            self.finish_writing().await?;
        }
        Ok(self.own.as_ref().map(|slot| slot.path.clone()))
    }

    /// Begins to write what has changed.
    async fn write(&mut self, wanted: Option<DrawingId>, world: &LiveWorld) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        if wanted.is_none() {
            self.remove().await;
            return Ok(());
        }
        let has_drawing = std::mem::replace(&mut self.written, wanted) != wanted;
        let drawing = has_drawing.then(|| world.history.latest_drawing()).flatten();
        let has_new_whereabouts = std::mem::take(&mut self.has_new_whereabouts);
        let whereabouts =
            (has_new_whereabouts || self.own.is_none()).then(|| self.whereabouts.clone());
        let slot = match self.own.take() {
            Some(slot) => slot,
            None => Slot::create_in(folder).inspect_err(|_| self.has_failed = true)?,
        };
        let path = self.own.insert(slot).path.clone();
        let engine = world.background_engine();
        let write = async move |stop: &_| {
            lower_priority();
            if let Some(whereabouts) = whereabouts {
                recovery_file::write_whereabouts(&path, &whereabouts);
            }
            let Some(drawing) = drawing else { return Ok(()) };
            recovery_file::write_drawing(&path, drawing.pattern(engine, stop).await?).await
        };
        let job = Stoppable::spawn("recovery", write)?;
        self.writing = Some(Writing { job, began: Instant::now(), has_drawing });
        Ok(())
    }

    async fn finish_writing(&mut self) -> Result<()> {
        let Some(Writing { job, began, has_drawing }) = self.writing.take() else { return Ok(()) };
        let outcome = job.task.finish().await;
        if has_drawing {
            self.has_failed = outcome.is_err();
        }
        // A huge world is written less often, so that it leaves the cores to the stepping.
        self.resting_until = began + REST.max(2 * began.elapsed());
        outcome
    }

    async fn remove(&mut self) {
        if let Some(writing) = &self.writing {
            writing.job.ask_to_stop();
        }
        // The write must be over, or it would bring the file back. How it ended does not matter.
        let _ = self.finish_writing().await;
        (self.written, self.has_failed) = (None, false);
        if let Some(slot) = self.own.take() {
            slot.delete();
        }
    }
}
