//! Reading and changing a world's title and notes.

use egui::{RichText, TextEdit, TextStyle, Ui};

use crate::{
    pattern::{Notes, format::printable},
    window::{
        app::{modal::buttons, theme::hint},
        editor::{Command, EditorHandle, Origin, Status},
        locale::tr,
    },
};

/// Longer notes are shown only in part, and are kept as they are.
const MOST_LINES: usize = 2000;
const MOST_LETTERS: usize = 200_000;

#[derive(Clone, PartialEq)]
pub(in crate::window::app) struct NotesDraft {
    title: String,
    author: String,
    comments: String,
    is_whole: bool,
}

impl NotesDraft {
    pub(super) fn of(status: &Status) -> Self {
        let Notes { name, author, comments, .. } = &*status.notes;
        let mut lines: Vec<_> =
            comments.iter().take(MOST_LINES).map(|line| printable(line)).collect();
        if let (Origin::Bundled(entry), Some(first)) = (&status.origin, lines.first_mut()) {
            *first = entry.description();
        }
        let all = lines.join("\n");
        Self {
            title: name.as_ref().map(|_| status.title()).unwrap_or_default(),
            author: printable(author.as_deref().unwrap_or_default()),
            is_whole: comments.len() <= MOST_LINES && all.len() <= MOST_LETTERS,
            comments: all.chars().take(MOST_LETTERS).collect(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        for (label, text) in
            [(tr!("notes-title"), &mut self.title), (tr!("notes-author"), &mut self.author)]
        {
            let label = ui.label(label);
            let field = TextEdit::singleline(text).char_limit(200).desired_width(f32::INFINITY);
            ui.add(field).labelled_by(label.id);
        }
        let label = ui.label(tr!("notes"));
        if self.is_whole {
            let field = TextEdit::multiline(&mut self.comments).char_limit(MOST_LETTERS);
            let field = field.font(TextStyle::Monospace).desired_width(f32::INFINITY);
            ui.add(field).labelled_by(label.id);
        } else {
            ui.label(RichText::new(&self.comments).monospace());
            hint(ui, tr!("notes-rest"));
        }
        if buttons(ui, &[(tr!("keep"), ())], &tr!("cancel")).is_some() {
            self.keep(editor);
            ui.close();
        }
    }

    pub(super) fn keep(&self, editor: &mut EditorHandle) {
        if *self != Self::of(&editor.status) {
            editor.apply(Command::Describe(Box::new(self.notes(&editor.status.notes))));
        }
    }

    fn notes(&self, old: &Notes) -> Notes {
        let unless_blank =
            |text: &str| Some(printable(text.trim())).filter(|text| !text.is_empty());
        let comments = match self.is_whole {
            true => self.comments.trim_end().lines().map(printable).collect(),
            false => old.comments.clone(),
        };
        let (name, author) = (unless_blank(&self.title), unless_blank(&self.author));
        Notes { name, author, comments, ..Notes::default() }
    }
}
