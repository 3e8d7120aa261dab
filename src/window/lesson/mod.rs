//! Guided lessons: a few steps, each with a world to run and what to watch in it.
//!
//! A lesson is a plain text file, which `docs/lessons.md` describes.

mod check;
mod fields;
mod step;
#[cfg(test)]
mod tests;
mod writing;

use std::{
    io::Read,
    path::Path,
    sync::{Arc, LazyLock},
};

use super::locale::{Text, slug};
use crate::{
    error::{Error, Result},
    pattern::format::{about, extension, read_text},
    platform::{atomic::failed, files},
};
use check::Work;
use fields::{Field, Key};

pub(crate) use step::{MOST_GOAL_INPUTS, Step};
pub(crate) use writing::StepDraft;

/// The extension that marks a lesson's file.
pub(crate) const EXTENSION: &str = "lesson";
const MOST_BYTES: usize = 1 << 20;
const MOST_STEPS: usize = 100;

const BUNDLED_FILES: [&str; 4] = [
    include_str!("../../../lessons/life.lesson"),
    include_str!("../../../lessons/wireworld.lesson"),
    include_str!("../../../lessons/circuits.lesson"),
    include_str!("../../../lessons/other-rules.lesson"),
];

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    title: Text,
    /// What links call it.
    pub(crate) name: String,
    /// There is at least one.
    pub(crate) steps: Vec<Step>,
}

/// Where a lesson's text comes from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Bundled,
    File(&'a Path),
}

impl Source<'_> {
    /// The title of a `kind` of thing. Only bundled lessons are translated: a teacher's copy of one
    /// keeps the teacher's words.
    fn title(self, kind: &str, title: &str) -> Text {
        match self {
            Self::Bundled => Text::name(kind, title),
            Self::File(_) => Text::verbatim(title),
        }
    }

    /// The text that goes with a title, in whichever language it comes to be shown.
    fn text(self, kind: &str, title: &str, text: &str) -> Text {
        match self {
            Self::Bundled => Text::about(kind, title, text),
            Self::File(_) => Text::verbatim(text),
        }
    }
}

impl Lesson {
    /// The lessons that are built in. Tests read them all, and run their checks.
    pub(crate) fn bundled() -> &'static [Arc<Self>] {
        static LESSONS: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
            let read = |text| Lesson::read(text, Source::Bundled).ok().map(Arc::new);
            BUNDLED_FILES.into_iter().filter_map(read).collect()
        });
        &LESSONS
    }

    /// Reads a teacher's file and runs its checks, which can take some seconds.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = files::open(path).map_err(failed(path))?;
        let read = || {
            let lesson = Self::read(&read_text(file)?, Source::File(path))?;
            lesson.verify(Work::ALLOWED)?;
            Ok(lesson)
        };
        read().map_err(|problem: Error| about(path, problem))
    }

    /// In this thread's language.
    pub(crate) fn title(&self) -> String {
        self.title.to_string()
    }

    fn read(text: &str, source: Source) -> Result<Self> {
        if text.len() > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(Error::Pattern(format!(
                "it is longer than a lesson's limit of {limit} MiB"
            )));
        }
        let fields = fields::read(text)?;
        let [heading @ Field { key: Key::Lesson, .. }, rest @ ..] = &fields[..] else {
            let problem = "a lesson starts with its title, as in `Lesson: Gliders`";
            return Err(fields
                .first()
                .map_or(Error::Pattern(problem.into()), |it| it.error(problem)));
        };
        let mut steps = Vec::new();
        for fields in rest.chunk_by(|_, next| next.key != Key::Step) {
            if steps.len() == MOST_STEPS {
                return Err(fields[0].error(format_args!("the limit is {MOST_STEPS} steps")));
            }
            steps.push(Step::read(fields, source)?);
        }
        if steps.is_empty() {
            return Err(
                heading.error("the lesson has no steps: start each with `Step:` and a title")
            );
        }
        let title = heading.words()?;
        Ok(Self { title: source.title("lesson", &title), name: slug(&title), steps })
    }

    /// Runs every check, unless together they take more than this `work`.
    fn verify(&self, mut work: Work) -> Result<()> {
        self.steps.iter().try_for_each(|step| {
            step.checks.iter().try_for_each(|check| check.verify(&step.setup, &mut work))
        })
    }
}

/// Whether a file is meant as a lesson: it is named as one, or starts as one. The second lets
/// Notepad add its `.txt`.
pub(crate) fn is_lesson_file(path: &Path) -> bool {
    const START_BYTES: u64 = 1 << 16;
    let starts_as_one = || {
        let start = files::open(path).ok().and_then(|file| read_text(file.take(START_BYTES)).ok());
        start.is_some_and(|text| fields::first_key(&text) == Some(Key::Lesson))
    };
    // Reading from a pipe would use up its start.
    extension(path) == EXTENSION || files::is_file(path) && starts_as_one()
}
