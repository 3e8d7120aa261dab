//! What lies beyond the grid.

use std::mem::discriminant;

use egui::{Button, DragValue, Popup, Role, Ui, WidgetInfo};

use super::choice;
use crate::{
    grid::{Edges, Sides, Size},
    window::{
        app::{
            numbers,
            theme::{hint, section},
        },
        editor::{Command, EditorHandle},
        locale::tr,
    },
};

/// The edges that a choice starts with, and the message that has its label and what it means.
type Kind = (Edges, &'static str);

const USUAL: [Kind; 3] =
    [(Edges::Wrap, "edges-wrap"), (Edges::Dead, "edges-walls"), (Edges::Open, "edges-open")];

const OTHERS: [Kind; 6] = [
    (Edges::Klein { twisted: Sides::TopAndBottom, shifted: false }, "edges-klein"),
    (Edges::CrossSurface, "edges-cross-surface"),
    (Edges::Sphere, "edges-sphere"),
    (Edges::Shifted { sides: Sides::TopAndBottom, by: 1 }, "edges-shifted"),
    (Edges::Tube { joined: Sides::TopAndBottom }, "edges-tube"),
    (Edges::Strip { walls: Sides::TopAndBottom }, "edges-strip"),
];

fn meaning(id: &str) -> String {
    tr!(format!("{id}.help"))
}

pub(super) fn show(ui: &mut Ui, editor: &mut EditorHandle) {
    section(ui, &tr!("edges"));
    let present = editor.status.layout.edges;
    let is_present = |(edges, ..): &Kind| discriminant(edges) == discriminant(&present);
    let mut chosen = present;
    let mut offer = |ui: &mut Ui, kind @ (edges, id): Kind| {
        if choice(ui, is_present(&kind), &tr!(id), &meaning(id)) && !is_present(&kind) {
            chosen = edges;
        }
    };
    ui.horizontal(|ui| {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (6.0, 4.0);
        USUAL.into_iter().for_each(|kind| offer(ui, kind));
        let more = ui.add(Button::new(tr!("edges-more")).selected(OTHERS.iter().any(is_present)));
        more.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!("edges-more.help")));
        Popup::menu(&more).show(|ui| OTHERS.into_iter().for_each(|kind| offer(ui, kind)));
    });
    if let Some((_, id)) = USUAL.into_iter().find(is_present) {
        hint(ui, meaning(id));
    } else if let Some((_, id)) = OTHERS.into_iter().find(is_present) {
        hint(ui, format!("{}. {}", tr!(id), meaning(id)));
    }
    details(ui, &mut chosen, editor.status.layout.size);
    if chosen != present {
        editor.apply(Command::SetEdges(chosen));
    }
}

/// Which sides are meant, and how far they shift.
fn details(ui: &mut Ui, edges: &mut Edges, size: Size) {
    match edges {
        Edges::Wrap | Edges::Dead | Edges::Open | Edges::CrossSurface | Edges::Sphere => {}
        Edges::Klein { twisted, .. } => pair(ui, twisted, &tr!("sides-mirror")),
        Edges::Tube { joined } => pair(ui, joined, &tr!("sides-joined")),
        Edges::Strip { walls } => pair(ui, walls, &tr!("sides-walls")),
        Edges::Shifted { sides, by } => {
            pair(ui, sides, &tr!("sides-shift"));
            let (before, furthest) = (*by, sides.length(size) as i32 - 1);
            ui.horizontal(|ui| {
                let label = ui.label(tr!("shift-cells")).id;
                let field =
                    DragValue::new(by).range(-furthest..=furthest).clamp_existing_to_range(false);
                ui.add(numbers::field(ui, field)).labelled_by(label);
            });
            // No shift is a plain torus, which would take this control away in mid-drag.
            if *by == 0 {
                *by = -before.signum();
            }
        }
    }
}

fn pair(ui: &mut Ui, chosen: &mut Sides, help: &str) {
    ui.horizontal(|ui| {
        for (sides, label) in [
            (Sides::TopAndBottom, tr!("sides-top-and-bottom")),
            (Sides::LeftAndRight, tr!("sides-left-and-right")),
        ] {
            if choice(ui, *chosen == sides, &label, help) {
                *chosen = sides;
            }
        }
    });
}
