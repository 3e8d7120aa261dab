//! The options of a picture, an animation or a video.

use egui::{DragValue, Grid, Ui};

use super::show_error;
use crate::{
    platform::IS_PAGE,
    window::{
        app::{modal::buttons, numbers, theme::hint},
        editor::{EditorHandle, ExportArea, ExportOptions, FileRequest},
        locale::tr,
    },
};

/// A page has no ffmpeg to make a video with.
const OFFERS_VIDEO: bool = !IS_PAGE;
const MOST_PIXELS: u32 = 8192;

pub(super) fn show(ui: &mut Ui, editor: &mut EditorHandle) {
    let (options, has_selection) = (&mut editor.settings.export, editor.status.selection.is_some());
    hint(ui, tr!("export.about"));
    ui.horizontal_wrapped(|ui| {
        let area = options.area.given_selection(has_selection);
        for (choice, label) in [
            (ExportArea::Everything, tr!("export-everything")),
            (ExportArea::View, tr!("export-view")),
            (ExportArea::Selection, tr!("export-selection")),
        ] {
            let is_possible = has_selection || choice != ExportArea::Selection;
            if ui.add_enabled(is_possible, egui::RadioButton::new(area == choice, label)).clicked()
            {
                options.area = choice;
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut options.grid_lines, tr!("export-grid-lines"));
        ui.checkbox(&mut options.is_for_print, tr!("export-for-print"));
    });
    Grid::new("export").show(ui, |ui| {
        choose_size(ui, options);
        let frame_time =
            DragValue::new(&mut options.frame_milliseconds).range(20..=60_000).speed(10);
        let frame_rate = DragValue::new(&mut options.frames_a_second).range(1..=240);
        let rows = [
            (tr!("export-margin"), DragValue::new(&mut options.margin).range(0..=1000)),
            (
                tr!("export-generations"),
                DragValue::new(&mut options.generations).range(1..=1_000_000_000),
            ),
            (tr!("export-every"), DragValue::new(&mut options.every).range(1..=1_000_000)),
            (tr!("export-frame-time"), frame_time),
        ];
        let video_row = OFFERS_VIDEO.then(|| (tr!("export-frame-rate"), frame_rate));
        for (label, value) in rows.into_iter().chain(video_row) {
            let label = ui.label(label);
            ui.add(numbers::field(ui, value)).labelled_by(label.id);
            ui.end_row();
        }
    });
    show_error(ui, editor);
    let mut choices =
        vec![(tr!("export-png"), FileRequest::Png), (tr!("export-gif"), FileRequest::Gif)];
    choices.extend(OFFERS_VIDEO.then(|| (tr!("export-video"), FileRequest::Video)));
    if let Some(request) = buttons(ui, &choices, &tr!("cancel")) {
        editor.choose_file(request);
        ui.close();
    }
}

/// Two rows, of which one decides: a scale, or the most pixels. Editing either chooses it.
fn choose_size(ui: &mut Ui, options: &mut ExportOptions) {
    let label = ui.radio_value(&mut options.fits, false, tr!("export-scale"));
    let scale = DragValue::new(&mut options.scale).range(0..=64);
    options.fits &= !ui.add(numbers::field(ui, scale)).labelled_by(label.id).changed();
    ui.end_row();

    let label = ui.radio_value(&mut options.fits, true, tr!("export-fit"));
    ui.horizontal(|ui| {
        for (index, side) in options.most_pixels.iter_mut().enumerate() {
            if index > 0 {
                ui.label("×");
            }
            let side = DragValue::new(side).range(2..=MOST_PIXELS).speed(4);
            options.fits |= ui.add(numbers::field(ui, side)).labelled_by(label.id).changed();
        }
    });
    ui.end_row();
}
