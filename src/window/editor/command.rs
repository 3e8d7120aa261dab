//! Everything that can be asked of the editor.

use std::{path::PathBuf, sync::Arc};

use super::{
    LessonStep, Opening, edits::phases::Phase, history::saves::Subject, settings::Settings,
    speed::Speed, tools::Tool,
};
use crate::{
    engine::Device,
    gpu::Gpu,
    grid::{Edges, Generation, Point, Region, Size, Turn},
    lab::circuit::Formulas,
    pattern::{
        Notes, Pattern, Probe,
        gallery::{Entry, Showpiece},
    },
    rule::Rule,
    window::{lesson::StepDraft, render::Camera},
};

/// A position may lie beyond the grid of a torus, and then wraps.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    TogglePlay,
    Step,
    Back,
    GoTo(Generation),
    Reset,
    MakeGenerationZero,
    SetSpeed(Speed),
    Faster,
    Slower,
    /// Stops whatever is being waited for, or else puts away the stamp, or else the selection.
    Escape,

    /// Changes the rule of the present cells.
    SetRule(Rule),
    /// Like [`Command::SetRule`], but a soup that has not been drawn on gives way to the start
    /// that suits the rule, if it has one.
    ChooseRule(Rule),
    SetEdges(Edges),
    /// A soup that has not been drawn on begins again, and fills the new size.
    SetSize(Size),
    Clear,
    Fill {
        density: f64,
        seed: u64,
    },

    Configure(Settings),
    Press(Point, Tool),
    /// Takes hold of the selection if the cell is in it, and is otherwise a press.
    Grab(Point, Tool),
    Drag(Point),
    Release,
    Turn(Turn),
    /// Moves the stamp, or else the selected cells, this far.
    Nudge(Point),
    /// Steps the stamp, or else the selected cells, one generation on or back by themselves.
    Advance(Phase),
    Invert,
    RemoveElectrons,
    SelectAll,
    Delete,
    Copy,
    Cut,
    Paste(String),
    Stamp(Arc<Pattern>),
    PutAwayStamp,
    Undo,
    Redo,
    /// Sets the title, the author and the comments. The probes stay.
    Describe(Box<Notes>),
    SetProbes(Vec<Probe>),
    /// Sets the generation at which the truth table reads the outputs. With none, any head counts.
    SetDelay(Option<u64>),
    /// Plays one row of the truth table from the start.
    PlayRow(usize),
    /// Lays out a circuit.
    Build(Arc<Formulas>, Delivery),

    Open(PathBuf),
    /// Opens what follows the `#` in a link.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    OpenLink(String),
    Show(&'static Entry),
    Exhibit(&'static Showpiece),
    Study(LessonStep),
    /// Keeps the world, but not as a step of a lesson.
    LeaveLesson,
    /// Replaces the world, after asking if that would lose a drawing.
    Begin(Box<Opening>),
    /// Saves where the last save went, or asks for a name.
    Save(Subject),
    SaveAs(Subject, PathBuf),
    /// Saves the selection, or else everything, as a part with this name.
    SavePart(String, PathBuf),
    /// Says what the next [`Command::SaveStep`] is to write.
    DraftStep(Box<StepDraft>),
    /// Adds the present world to the lesson in this file, or begins one there.
    SaveStep(PathBuf),
    /// A picture of the present generation, or an animation from it on, by the extension.
    Export(PathBuf),
    /// Finds out what the selection is, or else the whole world.
    Identify,
    /// Makes a link to the world, with this view of it.
    Share(Option<Region>),
    /// Times the present world and a ladder of sizes, on the CPU and on this device if it can step.
    Benchmark(Option<Gpu>),
    Quit,
    /// Answers the [`Question`](super::Question) in the status.
    Answer(Answer),
    /// Answers the offer of a drawing that an earlier window left unsaved.
    Recover(Recover),

    /// Asks for one picture of this view, as soon as there is anything new to see in it.
    Watch(Camera),
    /// Asks for the fate of this cell to be kept in the status.
    PointAt(Option<Point>),
    /// Lets go of the present graphics device, and uses this one.
    UseDevice(Device),
    /// Whether to do no work at all, as nobody can see the world.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Suspend(bool),
}

impl Command {
    /// A picture brings its own status.
    pub(super) fn changes_status(&self) -> bool {
        !matches!(self, Self::Watch(_))
    }
}

/// What a new circuit becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    World,
    Stamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Yes,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recover {
    Restore,
    Discard,
    /// Leaves the file for the next start to offer.
    Later,
}
