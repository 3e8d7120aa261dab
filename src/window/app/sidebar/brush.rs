//! The brush's size, its paint and its symmetry.

use egui::{Slider, Ui};

use super::choice;
use crate::window::{
    app::{
        numbers::{self, Kind},
        theme::{self, section},
    },
    editor::{EditorHandle, Paint, Symmetry},
    locale::tr,
    rule_defaults::RuleDefaults,
};

/// The widest brush on the screen, in points.
const WIDEST: u32 = 256;
const SLIDER_WIDTH: f32 = 96.0;

pub(super) fn show(ui: &mut Ui, editor: &mut EditorHandle) {
    section(ui, &tr!("brush"));
    size(ui, editor);
    let paints = [
        (Paint::Automatic, "paint-automatic"),
        (Paint::Solid, "paint-solid"),
        (Paint::Spray, "paint-spray"),
    ];
    one_of(ui, &mut editor.settings.paint, &paints);
    if editor.settings.paint == Paint::Spray {
        density(ui, editor);
    }
    let symmetries = [
        (Symmetry::None, "symmetry-none"),
        (Symmetry::Mirror, "symmetry-mirror"),
        (Symmetry::Fourfold, "symmetry-fourfold"),
        (Symmetry::Eightfold, "symmetry-eightfold"),
    ];
    one_of(ui, &mut editor.settings.symmetry, &symmetries);
}

/// A row of buttons, each with the message that has its label and its help.
fn one_of<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        for &(option, id) in options {
            if choice(ui, *chosen == option, &tr!(id), &tr!(format!("{id}.help"))) {
                *chosen = option;
            }
        }
    });
}

fn size(ui: &mut Ui, editor: &mut EditorHandle) {
    let cells = editor.view.brush_cells(&editor.status, ui.pixels_per_point());
    let shown = f64::from(cells) * editor.view.camera.scale() / f64::from(ui.pixels_per_point());
    let chosen = &mut editor.view.brush_points;
    let mut points = chosen.unwrap_or((shown.round() as u32).clamp(1, WIDEST));
    ui.horizontal(|ui| {
        let label = ui.label(tr!("brush-size"));
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let slider = Slider::new(&mut points, 1..=WIDEST).logarithmic(true);
        if ui.add(numbers::slider(ui, slider, Kind::Whole)).labelled_by(label.id).changed() {
            *chosen = Some(points);
        }
        if choice(ui, chosen.is_none(), &tr!("brush-by-zoom"), &tr!("brush-by-zoom.help")) {
            *chosen = chosen.xor(Some(points));
        }
    });
    theme::hint(ui, tr!("brush-size.about", cells = cells));
}

fn density(ui: &mut Ui, editor: &mut EditorHandle) {
    let chosen = &mut editor.settings.spray_percent;
    let mut percent = chosen.unwrap_or(RuleDefaults::of(editor.status.layout.rule).spray_percent);
    ui.horizontal(|ui| {
        let label = ui.label(tr!("spray-density"));
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let slider = Slider::new(&mut percent, 1..=100).suffix("%");
        if ui.add(numbers::slider(ui, slider, Kind::Whole)).labelled_by(label.id).changed() {
            *chosen = Some(percent);
        }
    });
}
