//! Everything that the editor tells the window.

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::{Line, NeighbourCount, Notice, Origin, Sample, Stamp, Subject, Trace, speed::Speed};
use crate::{
    engine::{Engine, Layout, Speeds},
    grid::{Generation, Lap, Point, Region, WideCensus},
    lab::circuit::TruthTable,
    pattern::{Notes, format::printable},
    window::{
        locale::{Text, text},
        render::Layers,
    },
};

pub(crate) enum Event {
    Status(Box<Status>),
    /// The answer to [`Command::Watch`](super::Command::Watch).
    Picture(Box<Frame>),
    /// The world is new, or of a new size, so the view should show this part of the plane.
    Fit(Region),
    /// The world has come with this view.
    Look(Region),
    /// Something to tell the user. `None` takes the last notice away.
    Notice(Option<Notice>),
    /// Text for the clipboard.
    Copied(String),
    Identified(Findings),
    Benchmarked(Box<Benchmark>),
    /// What follows the `#` in a link to the world. There is none if the world is too large.
    Shared(Option<String>),
    /// The user is to choose a file.
    NeedsFile(FileRequest),
    /// A pattern file was opened or saved.
    UsedFile(PathBuf),
    /// The window may close: no drawing would be lost unasked, and every file is written.
    Closed,
}

/// One generation, ready to be coloured.
pub(crate) struct Frame {
    pub(crate) layers: Layers,
    pub(crate) layout: Layout,
    pub(crate) area: Region,
    /// The counts of the cells in view, if they were asked for.
    pub(crate) neighbour_counts: Vec<NeighbourCount>,
    /// The time that making it took from stepping.
    pub(crate) cost: Duration,
}

/// What the user is to choose a file for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileRequest {
    Open,
    Save(Subject),
    Png,
    Gif,
    Video,
    LessonStep,
}

/// All that the panels show of the editor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    /// How many commands the editor has received.
    pub(crate) commands_seen: u64,
    pub(crate) origin: Origin,
    /// What to call the world if nothing else names it.
    pub(crate) label: Text,
    pub(crate) notes: Arc<Notes>,
    /// A number that changes with each edit and each new world, but not as the world runs.
    pub(crate) version: u64,
    /// What follows the `#` in a link that gives this world, if one is known.
    pub(crate) link: Option<Arc<str>>,
    /// Playing pauses when it reaches this generation.
    pub(crate) stop: Option<Generation>,
    pub(crate) layout: Layout,
    /// Where the grid lies.
    pub(crate) area: Region,
    pub(crate) first_generation: Generation,
    pub(crate) generation: Generation,
    /// The engine at work, never [`Engine::Auto`].
    pub(crate) engine: Engine,
    pub(crate) kernel: String,

    pub(crate) is_playing: bool,
    pub(crate) speed: Speed,
    /// Measured generations a second, while playing.
    pub(crate) rate: Option<f64>,
    /// Whether stepping takes all the time that it can get.
    pub(crate) is_behind: bool,

    /// The latest count. On a large grid it can be some generations old.
    pub(crate) count: WideCensus,
    /// Generations, each with its population, or its heads in Wireworld.
    pub(crate) graph: Vec<Sample>,
    /// What the probes of the notes have seen.
    pub(crate) trace: Trace,
    /// The truth table, if it is shown or a lesson asks for one.
    pub(crate) truth: Option<Arc<TruthView>>,
    /// Where the cell under the pointer lies on the grid, and what will become of it.
    pub(crate) fate: Option<(Point, Text)>,

    /// The selected cells, which on a torus may reach across the seam.
    pub(crate) selection: Option<Region>,
    pub(crate) stamp: Option<Stamp>,
    /// The line that letting go would draw, or the way that an electron would face.
    pub(crate) planned_line: Option<Line>,
    pub(crate) is_dragging: bool,
    /// Whether a stroke is being drawn into a running world that needs all the cores.
    pub(crate) is_behind_under_pen: bool,
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,

    pub(crate) has_drawing: bool,
    pub(crate) has_unsaved_drawing: bool,
    /// Whether a drawing is not known to be in any file, not even the recovery file.
    pub(crate) is_drawing_at_risk: bool,
    pub(crate) activity: Option<Activity>,
    pub(crate) question: Option<Question>,
    /// How many drawings wait in recovery files to be restored.
    pub(crate) drawings_on_offer: usize,
}

impl Status {
    /// In this thread's language.
    pub(crate) fn title(&self) -> String {
        printable(&match (&self.origin, &self.notes.name) {
            (Origin::Bundled(entry), _) => entry.title(),
            (Origin::Showpiece(piece), Some(name)) if name == piece.title => {
                piece.words().0.to_string()
            }
            (Origin::Lesson(place), _) => place.step().title(),
            (_, Some(name)) => name.clone(),
            (_, None) => self.label.to_string(),
        })
    }

    /// The first line of what is written about the world, in this thread's language.
    pub(crate) fn summary(&self) -> Option<String> {
        match self.origin {
            Origin::Bundled(entry) => Some(entry.description()),
            Origin::Showpiece(piece) if self.notes.comments == [piece.description] => {
                Some(piece.words().1.to_string())
            }
            _ => self.notes.comments.first().cloned(),
        }
    }

    /// Each place where `region` meets the grid. See [`Layout::places`].
    pub(crate) fn places(&self, region: Region) -> impl Iterator<Item = (Lap, Region)> + use<> {
        self.layout.places(self.area, region)
    }
}

/// What the user is being kept waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Seeking(Generation),
    Opening,
    Saving,
    Exporting {
        percent: u8,
    },
    /// The window will close once the export is done.
    ExportingBeforeClosing,
    Identifying,
    Benchmarking {
        percent: u8,
    },
    Compiling,
}

/// What the editor needs an [`Answer`](super::Answer) to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// May the unsaved drawing be discarded? Saving it also answers.
    Discard,
    /// Should the open plane, which can grow no more, become a torus?
    Wrap,
}

/// What was measured, which is less than all if the user stopped it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Benchmark {
    /// The world that was open, on each engine that runs it.
    pub(crate) present: Vec<Speeds>,
    /// The speeds on soups of Life, each with the side of its grid, smallest first.
    pub(crate) ladder: Vec<(u32, Speeds)>,
    /// Why any are missing.
    pub(crate) failures: Vec<Text>,
    /// Whether the GPU engine ran on a software driver.
    pub(crate) is_software: bool,
    /// All of it as Markdown, in English.
    pub(crate) report: String,
}

/// What Identify has found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Findings {
    pub(crate) words: Text,
    /// The apgcode of each kind of object, with what to write under its picture.
    pub(crate) objects: Vec<(String, Text)>,
}

/// A circuit's truth table, as the window shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TruthView {
    /// Or else why there is none.
    pub(crate) table: Result<TruthTable, Text>,
    /// The table that a lesson asks for, which has the same columns.
    pub(crate) goal: Option<Arc<TruthTable>>,
    /// The row whose inputs are set in the first generation.
    pub(crate) row: usize,
}

impl TruthView {
    /// A row's inputs and its outputs, each as in `A = 1, B = 0`.
    pub(crate) fn in_words(table: &TruthTable, row: usize) -> [String; 2] {
        let names = table.inputs().iter().chain(table.outputs());
        let words =
            Vec::from_iter(names.zip(table.row(row)).map(|(name, bit)| format!("{name} = {bit}")));
        <[_; 2]>::from(words.split_at(table.inputs().len())).map(|part| part.join(", "))
    }

    /// What to tell a learner, if there is a goal: `Ok` once it is met.
    pub(crate) fn verdict(&self) -> Option<Result<Text, Text>> {
        let goal = self.goal.as_ref()?;
        let table = match &self.table {
            Ok(table) => table,
            Err(obstacle) => return Some(Err(obstacle.clone())),
        };
        let wrong =
            Vec::from_iter((0..goal.rows().len()).filter(|&row| table.row(row) != goal.row(row)));
        let Some(&first) = wrong.first() else { return Some(Ok(text!("goal-met"))) };
        let ([inputs, wanted], [_, found]) =
            (Self::in_words(goal, first), Self::in_words(table, first));
        Some(Err(text!(
            "goal-missed",
            count = wrong.len(),
            inputs = inputs,
            wanted = wanted,
            found = found
        )))
    }
}
