//! What is written on cells: the names of probes, and numbers of neighbours.

use egui::{Align2, Color32, FontId, Painter, Rect, StrokeKind, Vec2, vec2};

use super::theme;
use crate::{
    export::palette::MAX_AGE,
    grid::Point,
    pattern::{Pattern, Probe},
    window::editor::{EditorHandle, NeighbourCount, has_room_for_counts},
};

/// A frame round each probe's cell, with its name above. `place` says where a cell is shown.
pub(super) fn probes(painter: &Painter, probes: &[Probe], place: impl Fn(Point) -> Rect) {
    for probe in probes {
        let cell = place(probe.cell);
        let frame = cell.union(Rect::from_center_size(cell.center(), Vec2::splat(4.0)));
        painter.rect_stroke(frame, 0, (1.5, theme::PROBE), StrokeKind::Outside);
        let font = FontId::proportional((cell.height() * 1.2).clamp(10.0, 13.0));
        let name = painter.layout_no_wrap(probe.name.clone(), font, theme::PROBE);
        let at =
            Align2::CENTER_BOTTOM.anchor_size(frame.center_top() - vec2(0.0, 2.0), name.size());
        painter.rect_filled(at.expand2(vec2(2.0, 0.0)), 2, Color32::from_black_alpha(190));
        painter.galley(at.min, name, theme::PROBE);
    }
}

/// The inputs and outputs of a part whose cells fill `rect`.
pub(super) fn terminals(painter: &Painter, part: &Pattern, rect: Rect) {
    let area = part.cells.area();
    let cell = rect.size() / vec2(area.width as f32, area.height as f32);
    probes(painter, &part.notes.probes, |at| {
        let from_corner = vec2((at.x - area.x) as f32, (at.y - area.y) as f32);
        Rect::from_min_size(rect.min + from_corner * cell, cell)
    });
}

pub(super) fn neighbour_counts(
    painter: &Painter,
    editor: &EditorHandle,
    place: impl Fn(Point) -> Rect,
) {
    let is_shown = editor.settings.shows_neighbours && has_room_for_counts(&editor.view.camera);
    let Some(frame) = editor.frame().filter(|_| is_shown) else { return };
    for &NeighbourCount { cell, state, count } in &frame.neighbour_counts {
        let under = editor.settings.palette.colour(frame.layout.rule, state, MAX_AGE);
        let is_light = under.map(u32::from).iter().sum::<u32>() > 3 * 110;
        let ink = match (is_light, state) {
            (true, 0) => Color32::DARK_GRAY,
            (true, _) => Color32::BLACK,
            (false, 0) => theme::FAINT,
            (false, _) => Color32::WHITE,
        };
        let rect = place(cell);
        // Whole, even sizes keep few copies of the digits in the font's texture.
        let font = FontId::monospace((rect.height() * 0.3).round().clamp(4.0, 14.0) * 2.0);
        painter.text(rect.center(), Align2::CENTER_CENTER, count, font, ink);
    }
}
