//! Worlds to begin from.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    error::Result,
    grid::{Edges, Generation, Region, Size},
    lab::circuit::Circuit,
    pattern::{
        Notes, Pattern,
        gallery::{Entry, Showpiece, Start},
    },
    universe::{Setup, Snapshot},
    window::{
        editor::{notice::warnings, speed::Speed},
        lesson::{Lesson, Step, is_lesson_file},
        locale::{Text, text},
    },
};

/// A world, with what to say about it and how to run it.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) notes: Arc<Notes>,
    pub(crate) origin: Origin,
    /// How to make it again, unless it is empty or was read from somewhere.
    pub(crate) recipe: Option<Recipe>,
    /// What to call it if its notes give no name.
    pub(crate) label: Text,
    pub(crate) warnings: Vec<String>,
    pub(crate) playing: bool,
    /// The speed to play at. With none, the speed stays as it is.
    pub(crate) speed: Option<Speed>,
    /// Playing pauses when it reaches this generation.
    pub(crate) stop: Option<Generation>,
    /// The generation to go to at once.
    pub(crate) skip_to: Option<Generation>,
    /// The cells to show. With none, all of the world is shown.
    pub(crate) view: Option<Region>,
    /// What follows the `#` in the link that it came from.
    pub(crate) link: Option<Arc<str>>,
    /// Whether it is a drawing that an earlier window left unsaved. It is still unsaved.
    pub(crate) is_recovered: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    File(PathBuf),
    Soup { density: f64, seed: u64 },
    Bundled(&'static Entry),
    Showpiece(&'static Showpiece),
    Lesson(LessonStep),
    Other,
}

/// One step of a lesson.
#[derive(Clone, Debug)]
pub(crate) struct LessonStep {
    pub(crate) lesson: Arc<Lesson>,
    /// A lesson has at least one step, and this is always one of them.
    index: usize,
}

impl LessonStep {
    pub(crate) fn first(lesson: Arc<Lesson>) -> Self {
        Self { lesson, index: 0 }
    }

    /// The step that is this many further on, if there is one.
    pub(crate) fn after(&self, steps: isize) -> Option<Self> {
        let index = self.index.checked_add_signed(steps)?;
        (index < self.lesson.steps.len()).then(|| Self { lesson: self.lesson.clone(), index })
    }

    /// The step's number, counting from 1.
    pub(crate) fn number(&self) -> usize {
        self.index + 1
    }

    pub(crate) fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }
}

impl PartialEq for LessonStep {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lesson, &other.lesson) && self.index == other.index
    }
}

impl Opening {
    /// The world of a setup, paused.
    pub(crate) fn new(setup: &Setup) -> Result<Self> {
        let (world, warnings) = setup.snapshot()?;
        let (label, origin) = match setup.soup_recipe() {
            None => (text!("title-pattern"), Origin::Other),
            Some((0.0, _)) => (text!("title-new-world"), Origin::Other),
            Some((density, seed)) => {
                let percent = (density * 1e4).round() / 100.0;
                (
                    text!("title-soup", percent = percent, seed = seed.to_string()),
                    Origin::Soup { density, seed },
                )
            }
        };
        let recipe = match origin {
            Origin::Soup { density, seed } => {
                Some(Recipe::Start { start: Start::Soup(density), seed })
            }
            _ => None,
        };
        Ok(Self {
            recipe,
            origin,
            warnings,
            ..Self::of_snapshot(world, Arc::new(setup.notes()), label)
        })
    }

    pub(crate) fn of_snapshot(world: Snapshot, notes: Arc<Notes>, label: Text) -> Self {
        Self {
            recipe: None,
            snapshot: Arc::new(world),
            notes,
            origin: Origin::Other,
            label,
            warnings: Vec::new(),
            playing: false,
            speed: None,
            stop: None,
            skip_to: None,
            view: None,
            link: None,
            is_recovered: false,
        }
    }

    /// It plays at a speed at which a row takes a few seconds.
    pub(crate) fn of_circuit(circuit: Circuit) -> Result<Self> {
        let speed = Some(Speed::PerSecond((circuit.delay / 4).max(10) as u32));
        let opening = Self::new(&Setup::pattern(circuit.pattern))?;
        Ok(Self { speed, label: text!("title-circuit"), ..opening })
    }

    /// An empty Life board, on which each cell is large enough to count by eye.
    pub(crate) fn small_board() -> Result<Self> {
        let setup = Setup::soup(0.0, 0).size(Size::clamped(32, 20)).edges(Edges::Wrap);
        Ok(Self { speed: Some(Speed::PerSecond(3)), ..Self::new(&setup)? })
    }

    /// A pattern, or the first step of a lesson.
    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        if is_lesson_file(path) {
            return Self::of_lesson(LessonStep::first(Arc::new(Lesson::open(path)?)));
        }
        let opening = Self::new(&Setup::pattern(Pattern::open(path)?))?;
        Ok(Self { label: label_for(path), origin: Origin::File(path.into()), ..opening })
    }

    pub(crate) fn of_entry(entry: &'static Entry) -> Result<Self> {
        let opening = Self::new(&Setup::pattern(entry.pattern()?))?;
        let speed = Some(Speed::PerSecond(10));
        Ok(Self { playing: true, speed, origin: Origin::Bundled(entry), ..opening })
    }

    pub(crate) fn of_lesson(place: LessonStep) -> Result<Self> {
        let step = place.step();
        let (opening, stop) = (Self::new(&step.setup)?, step.stop);
        let speed = Some(Speed::PerSecond(step.speed));
        Ok(Self { speed, stop, origin: Origin::Lesson(place), recipe: None, ..opening })
    }

    pub(crate) fn remarks(&self) -> Vec<Text> {
        warnings(&self.warnings)
    }
}

/// A world with no name of its own goes by that of its file.
pub(crate) fn label_for(path: &Path) -> Text {
    Text::verbatim(path.file_name().unwrap_or_default().to_string_lossy())
}

/// How a world's first cells were made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Recipe {
    Start {
        start: Start,
        seed: u64,
    },
    Showpiece {
        piece: &'static Showpiece,
        /// Whether a slow machine gets a smaller one. It does unless the user has chosen the size.
        may_shrink: bool,
    },
}
