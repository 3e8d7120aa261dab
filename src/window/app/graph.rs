//! The graph of the population since the start.

use egui::{Align2, FontId, Pos2, Rect, Role, Sense, Shape, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::{numbers::compact, theme};
use crate::window::{
    editor::{Sample, Status},
    locale::tr,
};

const AXIS_TEXT: f32 = 10.5;

pub(super) fn show(ui: &mut Ui, status: &Status, size: Vec2) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let samples = &status.graph;
    let (Some(&(first, _)), Some(&(last, _))) = (samples.first(), samples.last()) else { return };
    let Some(&peak) = samples.iter().rev().max_by_key(|sample| sample.1) else { return };

    let painter = ui.painter_at(rect.expand(2.0));
    let write = |at: Pos2, anchor: Align2, text: String| {
        painter.text(at, anchor, text, FontId::proportional(AXIS_TEXT), theme::FAINT)
    };
    let highest = write(rect.left_top(), Align2::LEFT_TOP, compact(peak.1));
    let plot = Rect::from_min_max(
        pos2(highest.right() + 4.0, rect.top() + 2.0),
        rect.right_bottom() - vec2(0.0, AXIS_TEXT + 2.0),
    );
    write(pos2(highest.right(), plot.bottom() + 3.0), Align2::RIGHT_BOTTOM, compact(0));
    let end = write(rect.right_bottom(), Align2::RIGHT_BOTTOM, compact(last));
    if end.width() * 2.0 < plot.width() {
        write(pos2(plot.left(), rect.bottom()), Align2::LEFT_BOTTOM, compact(first));
    }
    let axes = vec![plot.left_top(), plot.left_bottom(), plot.right_bottom()];
    painter.add(Shape::line(axes, (1.0, theme::FAINT.gamma_multiply(0.5))));

    let place = |&(generation, count): &Sample| {
        let across = (generation - first) as f64 / (last - first).max(1) as f64;
        let up = count.to_f64() / peak.1.to_f64().max(1.0);
        plot.left_bottom() + vec2(across as f32, -up as f32) * plot.size()
    };
    // Separate strokes, as a joined line grows spikes where it doubles back.
    for pair in samples.windows(2) {
        painter.line_segment([place(&pair[0]), place(&pair[1])], (1.0, theme::ACCENT));
    }

    let what = if status.count.heads.is_some() { tr!("heads") } else { tr!("population") };
    let (count, generation) = (compact(peak.1), compact(peak.0));
    let about = tr!("graph-peak", what = what, count = count, generation = generation);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &about));
    let Some(pointer) = response.hover_pos() else { return };
    let distance = |sample: &&Sample| (place(sample).x - pointer.x).abs() as u32;
    let Some(nearest) = samples.iter().min_by_key(distance) else { return };
    painter.circle_filled(place(nearest), 2.5, theme::TEXT);
    let here = tr!("graph-sample", count = compact(nearest.1), generation = compact(nearest.0));
    response.on_hover_text(format!("{here}\n{about}"));
}
