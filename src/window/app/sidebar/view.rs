//! Colours, zoom and language.

use egui::Ui;

use super::choice;
use crate::{
    export::palette::Palette,
    gpu::Gpu,
    window::{
        app::{
            actions::{FIT, ZOOM_IN, ZOOM_OUT},
            numbers::to_one_place,
            preferences::Preferences,
            status::legend,
            theme::{hint, section},
        },
        editor::{EditorHandle, has_room_for_counts},
        locale::{Language, Text, tr},
    },
};

pub(super) fn show(
    ui: &mut Ui,
    editor: &mut EditorHandle,
    preferences: &mut Preferences,
    gpu: Option<&Gpu>,
) {
    section(ui, &tr!("language"));
    ui.horizontal_wrapped(|ui| {
        for language in Language::all() {
            if choice(
                ui,
                language == Language::current(),
                &language.own_name(),
                &tr!("language.help"),
            ) {
                language.make_current();
                preferences.remember_language(language);
                ui.ctx().request_repaint();
            }
        }
    });
    preferences.remember_view(editor, |editor| {
        colours(ui, editor);
        zoom(ui, editor);
    });
    section(ui, &tr!("adapter"));
    hint(ui, gpu.map(Gpu::description).unwrap_or_default());
}

fn colours(ui: &mut Ui, editor: &mut EditorHandle) {
    section(ui, &tr!("colours"));
    for (palette, name) in Palette::ALL {
        ui.radio_value(
            &mut editor.settings.palette,
            palette,
            Text::name("palette", name).to_string(),
        );
    }
    ui.vertical(|ui| legend(ui, editor));
    ui.add_space(4.0);
    ui.checkbox(&mut editor.view.calm, tr!("calm")).on_hover_text(tr!("calm.help"));
}

fn zoom(ui: &mut Ui, editor: &mut EditorHandle) {
    section(ui, &tr!("zoom"));
    ui.horizontal(|ui| {
        for action in [ZOOM_OUT, ZOOM_IN, FIT] {
            action.button(ui, editor, true);
        }
    });
    let camera = editor.view.camera;
    let size = match camera.shows_density() {
        true => tr!("zoom.density", cells = to_one_place(1.0 / camera.scale())),
        false => tr!("zoom.cells", pixels = to_one_place(camera.scale())),
    };
    hint(ui, size);
    ui.checkbox(&mut editor.view.grid_lines, tr!("grid-lines"))
        .on_hover_text(tr!("grid-lines.help"));
    ui.checkbox(&mut editor.view.follows, tr!("follow")).on_hover_text(tr!("follow.help"));
    ui.checkbox(&mut editor.settings.shows_neighbours, tr!("neighbour-counts"))
        .on_hover_text(tr!("neighbour-counts.help"));
    if editor.settings.shows_neighbours && !editor.status.layout.rule.describe().counts_neighbours {
        hint(ui, tr!("neighbour-counts.other-rule"));
    } else if editor.settings.shows_neighbours && !has_room_for_counts(&camera) {
        hint(ui, tr!("neighbour-counts.too-small"));
    }
}
