//! Changing what is said about a world: its title, its comments and its probes.

use std::sync::Arc;

use super::{
    Editor, Opening, Origin,
    edits::{change::Change, line::Line},
};
use crate::{
    error::Result,
    grid::Population,
    pattern::{Notes, Probe},
    window::locale::text,
};

impl Editor {
    pub(super) fn describe(&mut self, notes: Notes) {
        self.world.history.set_link(None);
        self.world.history.revise_opening(true, |opening| {
            opening.notes = Arc::new(Notes { probes: opening.notes.probes.clone(), ..notes });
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
        let blank = Notes { probes: opening.notes.probes.clone(), ..Notes::default() };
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

    pub(super) fn set_probes(&mut self, probes: Vec<Probe>) {
        let history = &mut self.world.history;
        history.set_link(None);
        // Probing one of our own patterns is only a way to look at it.
        let is_ours = matches!(history.opening().origin, Origin::Bundled(_) | Origin::Lesson(_));
        history.revise_opening(!is_ours || history.has_strokes(), |opening| {
            Arc::make_mut(&mut opening.notes).probes = probes;
        });
        self.world.forget_trace();
    }
}
