//! Naming, renaming and removing the probe on a cell.

use egui::Ui;

use crate::{
    grid::Point,
    pattern::Probe,
    window::{
        app::{
            modal::{buttons, field},
            theme::{self, hint},
        },
        editor::{Command, EditorHandle, Status},
        locale::tr,
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Keep,
    Remove,
}

/// The probe on `cell`, or a new one with the first name that is free.
pub(super) fn draft(status: &Status, cell: Point) -> Probe {
    let probes = &status.notes.probes;
    if let Some(probe) = probes.iter().find(|probe| probe.cell == cell) {
        return probe.clone();
    }
    let mut names = ('A'..='Z').map(String::from).chain((1..).map(|number| format!("P{number}")));
    let name = names.find(|name| probes.iter().all(|probe| probe.name != *name));
    Probe::new(name.unwrap_or_default(), cell)
}

pub(super) fn show(ui: &mut Ui, editor: &mut EditorHandle, draft: &mut Probe) {
    let mut probes = editor.status.notes.probes.clone();
    let place = probes.iter().position(|probe| probe.cell == draft.cell);
    let entered = field(ui, &tr!("probe-name"), &mut draft.name);
    if editor.status.layout.rule.has_wires() {
        ui.checkbox(&mut draft.is_input, tr!("probe-is-input"))
            .on_hover_text(tr!("probe-is-input.help"));
    }
    let name = draft.name.trim();
    let objection = if place.is_none() && probes.len() >= Probe::MOST {
        Some(tr!("probe-too-many", most = Probe::MOST))
    } else if !Probe::is_name(name) {
        Some(tr!("probe-bad-name"))
    } else if probes.iter().any(|other| other.name == name && other.cell != draft.cell) {
        Some(tr!("probe-name-taken"))
    } else {
        None
    };
    match &objection {
        Some(objection) => ui.colored_label(theme::ERROR, objection),
        None => {
            hint(ui, tr!("probe.about", x = draft.cell.x.to_string(), y = draft.cell.y.to_string()))
        }
    };
    let mut choices = vec![(tr!("keep"), Choice::Keep)];
    choices.extend(place.map(|_| (tr!("probe-remove"), Choice::Remove)));
    let choice = buttons(ui, &choices, &tr!("cancel")).or(entered.then_some(Choice::Keep));
    match (choice, place) {
        (Some(Choice::Remove), _) => probes.retain(|probe| probe.cell != draft.cell),
        (Some(Choice::Keep), Some(place)) if objection.is_none() => {
            probes[place] = Probe { name: name.into(), ..draft.clone() }
        }
        (Some(Choice::Keep), None) if objection.is_none() => {
            probes.push(Probe { name: name.into(), ..draft.clone() });
        }
        _ => return,
    }
    editor.apply(Command::SetProbes(probes));
    ui.close();
}
