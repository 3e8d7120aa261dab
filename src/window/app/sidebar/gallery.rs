//! The bundled patterns, to open or to stamp.

use std::sync::Arc;

use egui::{
    Align2, Button, FontId, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::{button_grid, card};
use crate::{
    export::palette::Palette,
    pattern::gallery::{ENTRIES, Entry, SHOWPIECES},
    window::{
        app::{
            theme::{self, hint, section},
            thumbnail::Thumbnail,
        },
        editor::{Command, EditorHandle, Origin},
        locale::tr,
    },
};

struct Exhibit {
    entry: &'static Entry,
    picture: Thumbnail,
}

pub(super) struct GalleryTab {
    exhibits: Vec<Exhibit>,
}

impl Default for GalleryTab {
    fn default() -> Self {
        let exhibit = |entry: &'static Entry| {
            Some(Exhibit { entry, picture: Thumbnail::new(Arc::new(entry.pattern().ok()?)) })
        };
        Self { exhibits: ENTRIES.iter().filter_map(exhibit).collect() }
    }
}

impl GalleryTab {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        showpieces(ui, editor);
        section(ui, &tr!("gallery-patterns"));
        hint(ui, tr!("gallery-about"));
        for group in self.exhibits.chunk_by_mut(|a, b| a.entry.group == b.entry.group) {
            section(ui, &group[0].entry.group.title());
            for exhibit in group {
                let entry = exhibit.entry;
                // A part does nothing by itself, so a circuit takes it as a stamp.
                let is_stamp = entry.is_part() && editor.status.layout.rule.has_wires();
                let label = tr!("gallery-watch", title = entry.title());
                if card(ui, &label, |ui| exhibit.show(ui, editor)) {
                    editor.apply(if is_stamp { exhibit.stamp() } else { Command::Show(entry) });
                }
            }
        }
    }

    /// A button for each pattern that belongs in this kind of world.
    pub(super) fn stamps(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        let is_circuit = editor.status.layout.rule.has_wires();
        let belongs = |exhibit: &&mut Exhibit| match is_circuit {
            true => exhibit.entry.is_part(),
            false => !exhibit.picture.pattern.rule.has_wires(),
        };
        ui.horizontal_wrapped(|ui| {
            for exhibit in self.exhibits.iter_mut().filter(belongs) {
                let (title, palette) = (exhibit.entry.title(), editor.settings.palette);
                let button = stamp_button(ui, &mut exhibit.picture, &title, palette, is_circuit);
                let about = format!("{title}\n{}", exhibit.entry.description());
                if button.on_hover_text(about).clicked() {
                    editor.apply(exhibit.stamp());
                }
            }
        });
    }
}

fn showpieces(ui: &mut Ui, editor: &mut EditorHandle) {
    section(ui, &tr!("showpieces"));
    let clicked = button_grid(ui, SHOWPIECES, |piece| {
        let (title, description) = piece.words();
        let is_shown = matches!(editor.status.origin, Origin::Showpiece(shown) if shown == piece);
        (Button::new(title.to_string()).selected(is_shown), Some(description.to_string()))
    });
    if let Some(index) = clicked {
        editor.apply(Command::Exhibit(&SHOWPIECES[index]));
    }
    hint(ui, tr!("showpieces.about"));
}

/// A small picture that takes a click. One that `is_named` is larger, with its title underneath.
pub(super) fn stamp_button(
    ui: &mut Ui,
    picture: &mut Thumbnail,
    title: &str,
    palette: Palette,
    is_named: bool,
) -> Response {
    let (size, name_height) =
        if is_named { (vec2(132.0, 76.0), 17.0) } else { (Vec2::splat(49.0), 0.0) };
    let (rect, response) = ui.allocate_exact_size(size + vec2(0.0, name_height), Sense::click());
    let frame = Rect::from_min_size(rect.min, size);
    picture.paint(ui, frame, palette);
    if response.hovered() {
        ui.painter().rect_stroke(frame, 5, (1.0, theme::ACCENT), StrokeKind::Inside);
    }
    if is_named {
        let (at, font) = (rect.left_bottom() + vec2(2.0, 0.0), FontId::proportional(12.5));
        ui.painter_at(rect).text(at, Align2::LEFT_BOTTOM, title, font, theme::TEXT);
    }
    let label = tr!("gallery-stamp.named", title = title);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    response
}

impl Exhibit {
    fn stamp(&self) -> Command {
        Command::Stamp(self.picture.pattern.clone())
    }

    /// A circuit's wires need the whole width of the card.
    fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        let (area, palette) = (self.picture.pattern.cells.area(), editor.settings.palette);
        let has_marks = !self.picture.pattern.notes.probes.is_empty();
        if has_marks || self.picture.pattern.rule.has_wires() && area.width > 16 {
            self.describe(ui, editor);
            let width = ui.available_width();
            let height = (width * area.height as f32 / area.width as f32 + 8.0).min(104.0);
            let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
            return self.picture.paint(ui, rect, palette);
        }
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(64.0), Sense::hover());
            self.picture.paint(ui, rect, palette);
            ui.vertical(|ui| self.describe(ui, editor));
        });
    }

    fn describe(&self, ui: &mut Ui, editor: &mut EditorHandle) {
        let stamp = |ui: &mut Ui| {
            ui.small_button(tr!("gallery-stamp")).on_hover_text(tr!("gallery-stamp.help")).clicked()
        };
        let title = |ui: &mut Ui| ui.label(self.entry.title());
        if egui::Sides::new().height(18.0).shrink_left().truncate().show(ui, title, stamp).1 {
            editor.apply(self.stamp());
        }
        hint(ui, self.entry.description());
    }
}
