//! Everything that opens over the window and waits for an answer.

mod benchmark;
mod export;
mod formulas;
mod keys;
mod notes;
mod parts;
mod probe;
mod results;

use std::path::PathBuf;

use egui::Ui;

use super::{
    file_chooser::FileChooser,
    modal::{buttons, field, modal, show_modal, unless_closed},
    numbers::grouped,
    theme,
};
use crate::{
    grid::Point,
    pattern::Probe,
    window::{
        editor::{Answer, Benchmark, Command, EditorHandle, Question, Status, Subject},
        locale::{Language, tr},
    },
};

/// Those that take text hold what has been typed.
#[derive(PartialEq)]
pub(super) enum Dialog {
    Keys,
    Notes(notes::NotesDraft),
    GoTo(String),
    Export,
    Formulas,
    LessonStep,
    Probe(Probe),
    NewPart {
        folder: PathBuf,
        name: String,
    },
    DeletePart(PathBuf),
    /// With its address, unless the world is too large for one.
    Link(Option<String>),
    Benchmark(Box<Benchmark>),
}

impl Dialog {
    pub(super) fn for_notes(status: &Status) -> Self {
        Self::Notes(notes::NotesDraft::of(status))
    }

    pub(super) fn for_go_to(status: &Status) -> Self {
        Self::GoTo(grouped(status.generation))
    }

    pub(super) fn for_probe(status: &Status, cell: Point) -> Self {
        Self::Probe(probe::draft(status, cell))
    }

    fn title(&self) -> String {
        match self {
            Self::Keys => tr!("keys"),
            Self::Notes(_) => tr!("notes.title"),
            Self::GoTo(_) => tr!("go-to.title"),
            Self::Export => tr!("export"),
            Self::Formulas => tr!("formulas.title"),
            Self::LessonStep => tr!("lesson-step"),
            Self::Probe(_) => tr!("probe"),
            Self::NewPart { .. } => tr!("part-new"),
            Self::DeletePart(_) => tr!("part-delete"),
            Self::Link(_) => tr!("share"),
            Self::Benchmark(_) => tr!("benchmark"),
        }
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle, drafts: &mut formulas::Drafts) {
        match self {
            Self::Keys => keys::show(ui),
            Self::Notes(draft) => draft.show(ui, editor),
            Self::GoTo(text) => go_to(ui, editor, text),
            Self::Export => export::show(ui, editor),
            Self::Formulas => formulas::circuit(ui, editor, drafts),
            Self::LessonStep => formulas::lesson_step(ui, editor, drafts),
            Self::Probe(draft) => probe::show(ui, editor, draft),
            Self::NewPart { folder, name } => parts::add(ui, editor, folder, name),
            Self::DeletePart(path) => parts::delete(ui, editor, path),
            Self::Link(Some(address)) => results::link(ui, editor, address),
            Self::Link(None) => results::too_large_for_a_link(ui, editor),
            Self::Benchmark(result) => benchmark::show(ui, editor, result),
        }
    }
}

#[derive(Default)]
pub(super) struct Dialogs {
    open: Option<Dialog>,
    /// Notes that were being typed when another dialog came. They return after it.
    covered: Option<Dialog>,
    drafts: formulas::Drafts,
    pub(super) chooser: Option<FileChooser>,
}

impl Dialogs {
    pub(super) fn toggle(&mut self, dialog: Dialog) {
        let former = self.open.take();
        self.open = (former.as_ref() != Some(&dialog)).then_some(dialog);
        if let Some(Dialog::Notes(_)) = former {
            self.covered = former;
        }
    }

    /// The result that is being shown, in words.
    pub(super) fn benchmark(&self) -> Option<String> {
        if let Some(Dialog::Benchmark(found)) = &self.open {
            Some(benchmark::in_words(found))
        } else {
            None
        }
    }

    pub(super) fn is_open(&self, editor: &EditorHandle) -> bool {
        self.open.is_some() || self.chooser.is_some() || editor.status.question.is_some()
    }

    pub(super) fn show(&mut self, ui: &Ui, editor: &mut EditorHandle, recent_files: &[PathBuf]) {
        if self.chooser.is_some() {
            self.chooser.take_if(|chooser| !chooser.show(ui, editor, recent_files));
        } else if let Some(question) = editor.status.question {
            ask(ui, editor, question);
        } else if let Some(mut open) = self.open.take().or_else(|| self.covered.take()) {
            let shown = show_modal(ui, &open.title(), |ui| open.show(ui, editor, &mut self.drafts));
            // A stray click must not throw away what was typed. Cancel and Escape do that.
            if let (Dialog::Notes(draft), true) = (&open, shown.backdrop_response.clicked()) {
                draft.keep(editor);
            }
            self.open = unless_closed(shown).map(|()| open);
        }
    }
}

/// A dialog covers the place where errors are shown, so it repeats the latest.
fn show_error(ui: &mut Ui, editor: &EditorHandle) {
    if let Some((error, _)) = editor.notice.as_ref().filter(|(notice, _)| notice.is_error) {
        ui.colored_label(theme::ERROR, theme::sentence(&error.words()));
    }
}

fn ask(ui: &Ui, editor: &mut EditorHandle, question: Question) {
    let yes = Command::Answer(Answer::Yes);
    let (title, text, choices, close) = match question {
        Question::Wrap => (
            tr!("ask-wrap"),
            tr!("ask-wrap.about", generation = editor.status.generation),
            vec![(tr!("ask-wrap.yes"), yes)],
            tr!("ask-wrap.no"),
        ),
        Question::Discard => (
            tr!("ask-save"),
            tr!("ask-save.about"),
            vec![(tr!("ask-save.yes"), Command::Save(Subject::Drawing)), (tr!("ask-save.no"), yes)],
            tr!("cancel"),
        ),
    };
    let answer = modal(ui, &title, |ui| {
        ui.label(text);
        show_error(ui, editor);
        buttons(ui, &choices, &close)
    });
    match answer {
        Some(Some(command)) => editor.apply(command),
        Some(None) => {}
        None => editor.apply(Command::Answer(Answer::Cancel)),
    }
}

fn go_to(ui: &mut Ui, editor: &mut EditorHandle, text: &mut String) {
    let entered = field(ui, &tr!("go-to.field"), text);
    let generation = Language::current().read_count(text);
    match generation {
        Some(_) => theme::hint(ui, tr!("go-to.about")),
        None => ui.colored_label(theme::ERROR, tr!("go-to.wrong")),
    };
    let is_wanted = buttons(ui, &[(tr!("go-to.go"), ())], &tr!("cancel")).is_some() || entered;
    if let Some(generation) = generation.filter(|_| is_wanted) {
        editor.apply(Command::GoTo(generation));
        ui.close();
    }
}
