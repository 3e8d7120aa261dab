//! Changing what is said about a world: its title, its comments and its probes.

use std::sync::Arc;

use super::{
    Editor, Opening, Origin,
    edits::{change::Change, line::Line},
};
use crate::{
    error::Result,
    grid::Population,
    pattern::{Notes, Probe, Timing},
    window::locale::text,
};

impl Editor {
    pub(super) fn describe(&mut self, notes: Notes) {
        self.world.history.set_link(None);
        self.world.history.revise_opening(true, |opening| {
            let Notes { probes, timing, .. } = opening.notes.without_words();
            opening.notes = Arc::new(Notes { probes, timing, ..notes });
            // Their words would hide the user's own.
            if matches!(opening.origin, Origin::Bundled(_) | Origin::Lesson(_)) {
                opening.origin = Origin::Other;
            }
        });
    }

    /// Once every cell of an opened pattern is erased, what is drawn next is not its author's.
    pub(super) async fn drop_credit_if_emptied(&mut self) -> Result<()> {
        let history = &mut self.world.history;
        let opening = history.opening();
        let has_erased = matches!(
            history.last_change(),
            Some(Change::Erase(_) | Change::Line(Line { state: 0, .. }))
        );
        let blank = opening.notes.without_words();
        let is_credited = *opening.notes != blank && !matches!(opening.origin, Origin::Lesson(_));
        let is_users = opening.is_recovered || history.has_own_notes();
        if !has_erased || !is_credited || is_users {
            return Ok(());
        }
        let is_empty = self.world.universe.count().await?.bounding_box.is_none();
        // The title of an empty board is meant for what is drawn on it.
        if is_empty && opening.snapshot.cells.population() != Population::default() {
            let (notes, label) = (Arc::new(blank), text!("title-new-world"));
            history.succeed_opening(Opening {
                notes,
                label,
                origin: Origin::Other,
                ..opening.clone()
            });
        }
        Ok(())
    }

    pub(super) fn leave_lesson(&mut self) {
        self.world.history.set_link(None);
        self.world.history.revise_opening(false, |opening| {
            (opening.origin, opening.stop) = (Origin::Other, None);
        });
    }

    /// Probing one of our own patterns is only a way to look at it.
    fn is_probing_work(&self) -> bool {
        let history = &self.world.history;
        !matches!(history.opening().origin, Origin::Bundled(_) | Origin::Lesson(_))
            || history.has_strokes()
    }

    pub(super) fn set_probes(&mut self, probes: Vec<Probe>) {
        let (is_work, generation) = (self.is_probing_work(), self.world.destination());
        self.tools.selection.put_down();
        self.world.history.begin_step_of_probes(generation);
        self.world.history.set_probes(is_work, probes);
        self.world.forget_trace();
    }

    pub(super) fn set_delay(&mut self, delay: Option<u64>) {
        let is_work = self.is_probing_work();
        self.world.history.set_link(None);
        self.world.history.revise_opening(is_work, |opening| {
            let period = opening.notes.timing.and_then(|timing| timing.period);
            Arc::make_mut(&mut opening.notes).timing = delay.map(|delay| Timing { delay, period });
            opening.stop = None;
        });
    }
}
