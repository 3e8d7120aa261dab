//! Typing formulas: for a circuit, or as the goal of a lesson's step.

use std::sync::Arc;

use egui::{Button, TextEdit, TextStyle, Ui};

use super::super::{
    modal::{buttons, take_keyboard_if_free},
    theme::{self, hint},
};
use crate::{
    lab::circuit::{Formulas, Mistake, TruthTable},
    window::{
        editor::{Command, Delivery, EditorHandle, FileRequest},
        lesson::StepDraft,
        locale::tr,
    },
};

const EXAMPLE: &str = "sum = a xor b xor c\ncarry = a and b or c and (a xor b)";
/// A table with more inputs would give formulas too long to read.
const MOST_INPUTS_TO_SPELL: usize = 5;

/// What has been typed. It is kept when a dialog closes, to be mended or used again.
pub(super) struct Drafts {
    formulas: String,
    step: StepDraft,
}

impl Default for Drafts {
    fn default() -> Self {
        Self { formulas: EXAMPLE.into(), step: StepDraft::default() }
    }
}

/// A field for formulas, with what is wrong with them under it.
fn formulas_field(ui: &mut Ui, label: String, text: &mut String) -> Result<Formulas, Mistake> {
    let label = ui.label(label);
    let field = TextEdit::multiline(text).font(TextStyle::Monospace).desired_width(f32::INFINITY);
    take_keyboard_if_free(&ui.add(field).labelled_by(label.id));
    let formulas = text.parse::<Formulas>();
    match &formulas {
        Err(mistake) if !text.trim().is_empty() => {
            ui.colored_label(theme::ERROR, theme::sentence(&mistake.words().to_string()))
        }
        _ => hint(ui, tr!("formulas.about")),
    };
    formulas
}

pub(super) fn circuit(ui: &mut Ui, editor: &mut EditorHandle, drafts: &mut Drafts) {
    let formulas = formulas_field(ui, tr!("formulas"), &mut drafts.formulas);
    let mut choices = vec![(tr!("formulas.as-world"), Delivery::World)];
    if editor.status.layout.rule.has_wires() {
        choices.push((tr!("formulas.as-stamp"), Delivery::Stamp));
    }
    if let (Some(delivery), Ok(formulas)) = (buttons(ui, &choices, &tr!("cancel")), formulas) {
        editor.settings.shows_truth_table = true;
        editor.apply(Command::Build(Arc::new(formulas), delivery));
        ui.close();
    }
}

pub(super) fn lesson_step(
    ui: &mut Ui,
    editor: &mut EditorHandle,
    Drafts { step, .. }: &mut Drafts,
) {
    let label = ui.label(tr!("notes-title"));
    let title = TextEdit::singleline(&mut step.title).char_limit(200).desired_width(f32::INFINITY);
    take_keyboard_if_free(&ui.add(title).labelled_by(label.id));
    let label = ui.label(tr!("lesson-step.text"));
    let text = TextEdit::multiline(&mut step.text).char_limit(20_000).desired_width(f32::INFINITY);
    ui.add(text).labelled_by(label.id);

    let mut has_fitting_goal = true;
    if editor.status.layout.rule.has_wires() {
        let goal = formulas_field(ui, tr!("lesson-step.goal"), &mut step.goal);
        let names =
            Vec::from_iter(goal.iter().flat_map(|goal| goal.inputs().chain(goal.outputs())));
        let missing = names.into_iter().find(|name| editor.status.notes.probe(name).is_none());
        if let Some(name) = missing {
            ui.colored_label(
                theme::ERROR,
                theme::sentence(&tr!("truth-no-such-probe", name = name)),
            );
        }
        has_fitting_goal = step.goal.trim().is_empty() || goal.is_ok() && missing.is_none();
        let table = editor.status.truth.as_ref().and_then(|truth| truth.table.as_ref().ok());
        let table = table.filter(|table| table.inputs().len() <= MOST_INPUTS_TO_SPELL);
        let button = ui.add_enabled(table.is_some(), Button::new(tr!("lesson-step.use-table")));
        if let Some(table) = table.filter(|_| button.clicked()) {
            step.goal = spelled(table);
        }
    }
    hint(ui, tr!("lesson-step.about"));
    let is_whole =
        !step.title.trim().is_empty() && !step.text.trim().is_empty() && has_fitting_goal;
    let save = [(tr!("lesson-step.save"), ())];
    if buttons(ui, &save[..usize::from(is_whole)], &tr!("cancel")).is_some() {
        let goal =
            if editor.status.layout.rule.has_wires() { step.goal.clone() } else { String::new() };
        editor.apply(Command::DraftStep(Box::new(StepDraft { goal, ..step.clone() })));
        editor.choose_file(FileRequest::LessonStep);
        ui.close();
    }
}

/// For each output, the rows in which it is 1.
fn spelled(table: &TruthTable) -> String {
    let term = |row: Vec<u8>| {
        let literals = table
            .inputs()
            .iter()
            .zip(row)
            .map(|(name, bit)| format!("{}{name}", ["!", ""][usize::from(bit)]));
        Some(Vec::from_iter(literals).join(" & "))
            .filter(|term| !term.is_empty())
            .unwrap_or("1".into())
    };
    let formula = |(column, name): (usize, &String)| {
        let terms = Vec::from_iter(table.rows().filter(|row| row[column] == 1).map(term));
        format!("{name} = {}", if terms.is_empty() { "0".into() } else { terms.join(" | ") })
    };
    Vec::from_iter((table.inputs().len()..).zip(table.outputs()).map(formula)).join("\n")
}
