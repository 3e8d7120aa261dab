//! Tools, brushes, the selection and stamps.

use egui::{DragValue, ScrollArea, Ui};

use super::choice;
use crate::{
    rule::StateKind,
    window::{
        app::{
            actions::{Mode, *},
            input::{Input, MODES},
            numbers,
            status::swatch,
            theme::{self, hint, section},
        },
        editor::{EditorHandle, PasteMode, Tool, state_name},
        locale::tr,
    },
};

pub(super) fn show(ui: &mut Ui, editor: &mut EditorHandle, input: &mut Input) {
    ui.spacing_mut().button_padding.x = 7.0;
    tools(ui, editor, input);

    let (rule, is_selected) = (editor.status.layout.rule, editor.status.selection.is_some());
    section(ui, &tr!("selection"));
    ui.horizontal_wrapped(|ui| {
        for (action, enabled) in [
            (CUT, is_selected),
            (COPY, true),
            (PASTE, true),
            (DELETE, is_selected),
            (SELECT_ALL, true),
        ] {
            action.button(ui, editor, enabled);
        }
        if rule.has_wires() {
            REMOVE_ELECTRONS.button(ui, editor, true);
        } else {
            INVERT.button(ui, editor, rule.states() == 2);
        }
        GENERATION_ZERO.button(ui, editor, editor.status.generation > 0);
    });
    ui.horizontal_wrapped(|ui| {
        let holds_something = is_selected || editor.status.stamp.is_some();
        for action in [ROTATE, FLIP_X, FLIP_Y, RETREAT, ADVANCE, ESCAPE] {
            action.button(ui, editor, holds_something);
        }
    });

    section(ui, &tr!("stamps"));
    ui.horizontal(|ui| {
        for (mode, label, help) in [
            (PasteMode::Add, tr!("paste-add"), tr!("paste-add.help")),
            (PasteMode::Replace, tr!("paste-replace"), tr!("paste-replace.help")),
            (PasteMode::Toggle, tr!("paste-toggle"), tr!("paste-toggle.help")),
        ] {
            if choice(ui, editor.settings.paste == mode, &label, &help) {
                editor.settings.paste = mode;
            }
        }
    });
}

fn tools(ui: &mut Ui, editor: &mut EditorHandle, input: &mut Input) {
    section(ui, &tr!("left-button"));
    let is_circuit = editor.status.layout.rule.has_wires();
    ui.horizontal_wrapped(|ui| {
        for (mode, id, key) in MODES {
            if mode == Mode::Edit(Tool::Electron) && !is_circuit {
                continue;
            }
            let help = format!("{} ({})", tr!(format!("{id}.help")), key.name());
            if choice(ui, input.mode == mode && editor.status.stamp.is_none(), &tr!(id), &help) {
                input.choose(mode, editor);
            }
        }
    });
    super::brush::show(ui, editor);
    let pen = editor.settings.pen;
    pens(ui, editor);
    if editor.settings.pen != pen && input.mode != Mode::Edit(Tool::Line) {
        input.choose(Mode::Edit(Tool::Draw), editor);
    }
}

fn pens(ui: &mut Ui, editor: &mut EditorHandle) {
    let palette = editor.settings.palette;
    let (rule, pen) = (editor.status.layout.rule, &mut editor.settings.pen);
    let states = rule.states();
    match rule.describe().state_kind {
        StateKind::Living if states == 2 => {}
        StateKind::Wires => {
            ui.horizontal(|ui| {
                if choice(ui, pen.is_none(), &tr!("pen-cycle"), &tr!("pen-cycle.help")) {
                    *pen = None;
                }
                // Wire, the last state, is drawn most and so comes first.
                for state in [rule.usual_state()].into_iter().chain(1..rule.usual_state()) {
                    if choice(
                        ui,
                        *pen == Some(state),
                        &state_name(rule, state).to_string(),
                        &tr!("pen-only"),
                    ) {
                        *pen = Some(state);
                    }
                }
            });
        }
        StateKind::Own => {
            let chosen = pen.filter(|&state| u16::from(state) < states).unwrap_or(1);
            ScrollArea::vertical().id_salt("pens").max_height(220.0).show(ui, |ui| {
                for state in (1..states).map(|state| state as u8) {
                    ui.horizontal(|ui| {
                        swatch(ui, 18.0, vec![theme::colour(palette.colour(rule, state, 0))]);
                        let help = tr!("pen-numbered", state = state);
                        if choice(ui, state == chosen, &state_name(rule, state).to_string(), &help)
                        {
                            *pen = Some(state);
                        }
                    });
                }
            });
        }
        StateKind::Living => {
            let mut state = pen.unwrap_or(1);
            ui.horizontal(|ui| {
                let label = ui.label(tr!("pen-state"));
                if ui
                    .add(numbers::field(ui, DragValue::new(&mut state).range(1..=states - 1)))
                    .labelled_by(label.id)
                    .changed()
                {
                    *pen = Some(state);
                }
                hint(ui, state_name(rule, state).to_string());
            });
        }
    }
}
