//! Saving the present world as a step of a lesson.

use std::path::PathBuf;

use super::{
    Editor,
    jobs::{JobKind, Outcome},
    speed::Speed,
};
use crate::{
    error::Result,
    pattern::{Pattern, format::read_text},
    platform::{
        IS_PAGE,
        atomic::{failed, write_atomically},
        files,
    },
    window::lesson::{StepDraft, is_lesson_file},
};

/// A lesson has no unlimited speed.
const FASTEST_STEP: u32 = 1000;

#[derive(Default)]
pub(super) struct Teaching {
    /// The step that the next file is chosen for.
    pub(super) draft: StepDraft,
    /// The last lesson that was written, with its text. A page cannot read its downloads again.
    pub(super) written: Option<(PathBuf, String)>,
}

impl Editor {
    pub(super) async fn save_step(&mut self, path: PathBuf) -> Result<()> {
        let notes = self.world.history.opening().notes.without_words();
        let world = self.world.universe.snapshot().await?.to_pattern(notes);
        let generation = if self.world.can_be_generation_zero() { 0 } else { world.generation };
        let speed = match self.playback.speed() {
            Speed::PerSecond(speed) => speed,
            _ => FASTEST_STEP,
        };
        let download = self.teaching.written.clone().filter(|(name, _)| IS_PAGE && *name == path);
        let draft = self.teaching.draft.clone();
        self.jobs.start(JobKind::Save, async move |_: &_| {
            let earlier = match download {
                Some((_, text)) => Some(text),
                None if files::is_file(&path) && is_lesson_file(&path) => {
                    Some(read_text(files::open(&path).map_err(failed(&path))?)?)
                }
                None => None,
            };
            let earlier = earlier.filter(|text| !text.trim().is_empty());
            let text = draft.added_to(earlier, &path, &Pattern { generation, ..world }, speed)?;
            write_atomically(&path, |out| out.write_all(text.as_bytes()))?;
            Ok(Outcome::SavedStep(path, text))
        })
    }
}
