//! Colours, type and the few widgets that every panel shares.

use std::sync::Arc;

use egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId, RichText, Stroke, TextStyle, Ui, vec2,
};

use crate::export::palette::Colour;

pub(super) const PANEL: Color32 = Color32::from_rgb(21, 24, 38);
pub(super) const CARD: Color32 = Color32::from_rgb(31, 35, 54);
pub(super) const TEXT: Color32 = Color32::from_rgb(226, 230, 244);
pub(super) const FAINT: Color32 = Color32::from_rgb(156, 164, 192);
pub(super) const ACCENT: Color32 = Color32::from_rgb(125, 216, 255);
pub(super) const CHOSEN: Color32 = Color32::from_rgb(74, 78, 196);
pub(super) const ERROR: Color32 = Color32::from_rgb(255, 150, 140);
pub(super) const PROBE: Color32 = Color32::from_rgb(140, 240, 170);
pub(super) const FOCUS: Color32 = Color32::from_rgb(255, 236, 170);
const LINE: Color32 = Color32::from_rgb(44, 49, 74);

pub(super) fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, data) in
        [("text", epaint_default_fonts::UBUNTU_LIGHT), ("code", epaint_default_fonts::HACK_REGULAR)]
    {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(data)));
    }
    fonts.families.insert(FontFamily::Proportional, vec!["text".into(), "code".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["code".into(), "text".into()]);
    context.set_fonts(fonts);
    super::host::add_system_fonts(context);

    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.icon_width = 16.0;
        style.spacing.window_margin = 16.into();
        style.spacing.scroll = egui::style::ScrollStyle::thin();

        let visuals = &mut style.visuals;
        // The panels show the colour that the screen is cleared to.
        (visuals.panel_fill, visuals.window_fill) = (Color32::TRANSPARENT, PANEL);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.extreme_bg_color = Color32::from_rgb(11, 13, 24);
        visuals.weak_text_color = Some(FAINT);
        visuals.error_fg_color = ERROR;
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (CHOSEN, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        for (widget, fill) in [
            (&mut widgets.noninteractive, CARD),
            (&mut widgets.inactive, Color32::from_rgb(41, 46, 71)),
            (&mut widgets.hovered, Color32::from_rgb(56, 63, 98)),
            (&mut widgets.active, CHOSEN),
            (&mut widgets.open, Color32::from_rgb(56, 63, 98)),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            widget.corner_radius = 5.into();
        }
    });
}

/// Rings the control that has the keyboard. Its fill alone would look as if it were chosen.
pub(super) fn ring_the_focus(context: &egui::Context) {
    let focused = context.memory(|memory| memory.focused());
    let Some(control) = focused.and_then(|id| context.read_response(id)) else { return };
    // A control that has scrolled out of sight has no room left to be clicked.
    if control.interact_rect.is_positive() {
        let painter = context.layer_painter(control.layer_id);
        painter.rect_stroke(control.interact_rect, 5, (2.0, FOCUS), egui::StrokeKind::Outside);
    }
}

pub(super) fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The heading of a group of controls.
pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(
        RichText::new(title.to_uppercase()).size(11.5).extra_letter_spacing(1.0).color(ACCENT),
    );
}

pub(super) fn hint(ui: &mut Ui, text: impl Into<String>) -> egui::Response {
    ui.label(RichText::new(text).size(12.5).color(FAINT))
}

/// The width of a button's text.
pub(super) fn width_of(ui: &Ui, text: &str) -> f32 {
    let font = TextStyle::Button.resolve(ui.style());
    ui.painter().layout_no_wrap(text.into(), font, TEXT).size().x
}

/// The editor's messages are clauses, as they are in a terminal.
pub(super) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    // A file's name or a rule keeps its case.
    match clause.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic)) {
        true => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        false => clause.into(),
    }
}
