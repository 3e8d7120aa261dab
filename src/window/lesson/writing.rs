//! Adds a world to a lesson's file, as one more step.

use std::path::Path;

use super::{Lesson, Source, fields::first_key};
use crate::{
    error::Result,
    pattern::{
        Pattern,
        format::{about, printable},
    },
};

/// What a teacher has typed for a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StepDraft {
    pub(crate) title: String,
    pub(crate) text: String,
    /// Formulas, or nothing.
    pub(crate) goal: String,
}

impl StepDraft {
    /// The text of the lesson at `path`, which so far is `earlier`, with this step at its end. It is
    /// refused unless it can be read again.
    pub(crate) fn added_to(
        &self,
        earlier: Option<String>,
        path: &Path,
        world: &Pattern,
        speed: u32,
    ) -> Result<String> {
        let title = printable(self.title.trim());
        let mut lesson =
            earlier.unwrap_or_else(|| format!("Lesson: {title}")).trim_end().to_owned();
        lesson += &format!("\n\nStep: {title}\nText:");
        for (index, paragraph) in
            self.text.lines().filter(|line| !line.trim().is_empty()).enumerate()
        {
            // A paragraph that would be taken for a key runs on from the one before.
            let paragraph = printable(paragraph);
            let is_key = first_key(&paragraph).is_some();
            lesson += if index == 0 || is_key { " " } else { "\n\n  " };
            lesson += paragraph.trim();
        }
        lesson += &format!("\nSpeed: {speed}\n");
        if !self.goal.trim().is_empty() {
            lesson += &indented("Goal", &self.goal);
        }
        lesson += &indented("Cells", &world.to_rle());
        Lesson::read(&lesson, Source::File(path)).map_err(|why| about(path, why))?;
        Ok(lesson)
    }
}

fn indented(key: &str, value: &str) -> String {
    let lines = value.lines().map(|line| format!("  {}\n", printable(line)));
    format!("{key}:\n{}", String::from_iter(lines))
}
