//! Ways to learn, and to find things out.

use egui::Ui;

use super::card;
use crate::{
    gpu::Gpu,
    window::{
        app::{
            actions::{IDENTIFY, TRUTH_TABLE},
            atlas::Atlas,
            dialogs::{Dialog, Dialogs},
            theme::{hint, section},
        },
        editor::{Command, EditorHandle, LessonStep, Opening},
        lesson::Lesson,
        locale::tr,
    },
};

pub(super) fn show(
    ui: &mut Ui,
    editor: &mut EditorHandle,
    atlas: &mut Option<Atlas>,
    dialogs: &mut Dialogs,
    gpu: Option<&Gpu>,
) {
    section(ui, &tr!("lessons"));
    for lesson in Lesson::bundled() {
        let contents = |ui: &mut Ui| {
            ui.label(lesson.title());
            hint(ui, tr!("lessons.length", steps = lesson.steps.len()));
        };
        if card(ui, &tr!("lessons.begin", title = lesson.title()), contents) {
            editor.apply(Command::Study(LessonStep::first(lesson.clone())));
        }
    }
    hint(ui, tr!("lessons.about"));
    if ui.button(tr!("lesson-step.open")).clicked() {
        dialogs.toggle(Dialog::LessonStep);
    }

    section(ui, &tr!("circuits"));
    ui.horizontal_wrapped(|ui| {
        if ui.button(tr!("formulas.open")).clicked() {
            dialogs.toggle(Dialog::Formulas);
        }
        TRUTH_TABLE.button(ui, editor, editor.status.layout.rule.has_wires());
    });
    hint(ui, tr!("circuits.about"));

    section(ui, &tr!("by-hand"));
    if ui.button(tr!("small-board")).clicked() {
        editor.settings.shows_neighbours = true;
        match Opening::small_board() {
            Ok(board) => editor.apply(Command::Begin(Box::new(board))),
            Err(error) => editor.report(&error),
        }
    }
    hint(ui, tr!("small-board.about"));

    section(ui, &tr!("what-is-it"));
    IDENTIFY.button(ui, editor, true);
    hint(ui, tr!("what-is-it.about"));

    section(ui, &tr!("other-rules"));
    if ui.button(tr!("atlas.open")).clicked() {
        *atlas = Some(Atlas::open(editor));
        ui.ctx().request_repaint();
    }
    hint(ui, tr!("other-rules.about"));

    section(ui, &tr!("benchmark.heading"));
    if ui.button(tr!("benchmark")).clicked() {
        editor.apply(Command::Benchmark(gpu.cloned()));
    }
    hint(ui, tr!("benchmark.about"));
}
