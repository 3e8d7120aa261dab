//! Which files hold which drawings, and where the next save goes.

use std::path::{Path, PathBuf};

use super::{DrawingId, History, Work, replay::Id};
use crate::{pattern::format::Format, platform::IS_PAGE, rule::Rule};

/// What a save wrote.
pub(crate) struct SavedFile {
    pub(crate) path: PathBuf,
    /// If it was the screen that was saved, the start of its timeline.
    pub(crate) screen_of: Option<Id>,
    /// The drawing that the world is, if it is one.
    pub(crate) drawing: Option<DrawingId>,
}

#[derive(Default)]
pub(crate) struct Saves {
    /// The file given on the command line, which takes every save.
    output: Option<PathBuf>,
    /// The file that the screen was last saved to, and the start of its timeline.
    chosen: Option<(PathBuf, Id)>,
    /// The work that each file holds. A later save that replaces the file takes it away.
    held: Vec<(PathBuf, Work)>,
    /// A page's saves are downloads. One never replaces another, and nothing says that it landed.
    pub(crate) are_downloads: bool,
    /// The work that the user has agreed to lose.
    discarded: Vec<Work>,
}

impl Saves {
    pub(crate) fn new(output: Option<PathBuf>) -> Self {
        Self { output, are_downloads: IS_PAGE, ..Self::default() }
    }

    /// The latest drawing, if no file holds it.
    pub(crate) fn unsaved(&self, history: &History) -> Option<DrawingId> {
        let is_held = |drawing: &DrawingId| self.held.iter().any(|(_, work)| *work == drawing.work);
        self.wanted(history).filter(|drawing| !is_held(drawing))
    }

    /// The drawing that the recovery file should hold.
    pub(crate) fn to_keep(&self, history: &History) -> Option<DrawingId> {
        if self.are_downloads { self.wanted(history) } else { self.unsaved(history) }
    }

    /// The latest drawing, unless the user has agreed to lose it.
    fn wanted(&self, history: &History) -> Option<DrawingId> {
        history.latest_drawing_id().filter(|drawing| !self.discarded.contains(&drawing.work))
    }

    pub(crate) fn discard(&mut self, drawing: Option<DrawingId>) {
        self.discarded.extend(drawing.map(|drawing| drawing.work));
    }

    /// A discarded drawing that Undo has brought back is wanted after all.
    pub(crate) fn take_back_discard(&mut self, history: &History) {
        if history.has_own_drawing() {
            let work = history.latest_drawing_id().map(|drawing| drawing.work);
            self.discarded.retain(|&discarded| Some(discarded) != work);
        }
    }

    /// Where a save goes without asking, if anywhere.
    pub(crate) fn target(
        &self,
        subject: Subject,
        history: &History,
        rule: Rule,
    ) -> Option<PathBuf> {
        let start = match subject {
            Subject::Screen => history.start_id(),
            Subject::Drawing => history.latest_drawing_id()?.start,
        };
        let chosen = self.chosen.as_ref().filter(|(_, of)| *of == start).map(|(path, _)| path);
        let path = self.output.as_ref().or(chosen)?;
        if subject == Subject::Drawing {
            // A drawing needs a format that has its states. It does not replace a later generation
            // that the user chose to save.
            let has_states = Format::for_path(path).and_then(|format| format.check(rule)).is_ok();
            let holds_drawing = self.held.iter().any(|(file, _)| *file == identity(path));
            let may_replace = self.output.is_some() || holds_drawing;
            return (has_states && may_replace).then(|| path.clone());
        }
        Some(path.clone())
    }

    pub(crate) fn record(&mut self, file: &SavedFile) {
        // Ctrl+S must not put a later generation over a file that was made to keep a drawing.
        if let Some(start) = file.screen_of {
            self.chosen = Some((file.path.clone(), start));
        }
        let path = identity(&file.path);
        if !self.are_downloads {
            self.held.retain(|(replaced, _)| *replaced != path);
        }
        self.held.extend(file.drawing.map(|drawing| (path, drawing.work)));
    }
}

/// One name for a file, however it was spelled.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Which world a save writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The generation on the screen.
    Screen,
    /// The world as it was last edited, whatever has become of it since.
    Drawing,
}
