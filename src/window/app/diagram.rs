//! The timing diagram: a row for each probe, and a column for each generation.

use std::ops::Range;

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Rangef, Rect, Role, ScrollArea, Sense, Ui,
    WidgetInfo, pos2, vec2,
};

use super::{
    dialogs::{Dialog, Dialogs},
    numbers::compact,
    theme,
};
use crate::{
    export::palette::Palette,
    grid::Generation,
    window::{
        editor::{Command, EditorHandle, Speed, Status, TRACE_LENGTH, state_name},
        locale::tr,
    },
};

/// The names have at least this much room, and at most half of the diagram.
const LEAST_NAMES_WIDTH: f32 = 64.0;
const NAME_GAP: f32 = 6.0;
const NAME_FONT: FontId = FontId::proportional(13.0);
const ROW_HEIGHT: f32 = 18.0;
const RULER_HEIGHT: f32 = 14.0;
const USUAL_COLUMN: f32 = 8.0;
/// A narrow window has narrower columns, so as to show this many generations.
const FEWEST_COLUMNS: Generation = 100;

/// Any faster, and more generations pass between two pictures than the diagram has columns.
const FASTEST_TO_FOLLOW: Speed = Speed::PerSecond(4000);

#[derive(Default)]
pub(super) struct Diagram {
    /// The generation at the left. It stays put while the present one is in view.
    first: Generation,
}

/// Where each generation lies across the diagram.
struct Columns {
    generations: Range<Generation>,
    left: f32,
    width: f32,
}

impl Columns {
    fn span(&self, generation: Generation) -> Rangef {
        let left = self.left + (generation - self.generations.start) as f32 * self.width;
        Rangef::new(left, left + self.width)
    }

    fn generation_at(&self, x: f32) -> Option<Generation> {
        let column = (x >= self.left).then_some(((x - self.left) / self.width) as Generation)?;
        Some(self.generations.start.checked_add(column)?).filter(|at| self.generations.contains(at))
    }
}

impl Diagram {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle, dialogs: &mut Dialogs) {
        let status = &editor.status;
        let height = RULER_HEIGHT + ROW_HEIGHT * status.notes.probes.len() as f32;
        let most = (ui.ctx().content_rect().height() / 4.0).min(height);
        if status.is_playing && status.speed > FASTEST_TO_FOLLOW {
            // The grid keeps its size.
            ui.set_height(most);
            theme::hint(ui, tr!("diagram-too-fast"));
            return;
        }
        let rows = |ui: &mut Ui| self.rows(ui, editor, dialogs, height);
        ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, rows);
    }

    fn rows(&mut self, ui: &mut Ui, editor: &mut EditorHandle, dialogs: &mut Dialogs, height: f32) {
        let status = &editor.status;
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("diagram")));
        let left = rect.left() + names_width(ui, status).min(rect.width() / 2.0);
        let columns = self.columns(status, Rangef::new(left, rect.right()), ui.pixels_per_point());
        let painter = ui.painter_at(rect);
        ruler(&painter, &columns, rect);
        if columns.generations.contains(&status.generation) {
            let now = Rect::from_x_y_ranges(columns.span(status.generation), rect.y_range());
            painter.rect_filled(now, 0, theme::CHOSEN.gamma_multiply(0.7));
        }
        let row_top = |index: usize| rect.top() + RULER_HEIGHT + ROW_HEIGHT * index as f32;
        for (index, probe) in status.notes.probes.iter().enumerate() {
            let rows = Rangef::new(row_top(index) + 3.0, row_top(index + 1) - 1.0);
            let names = painter.with_clip_rect(rect.with_max_x(columns.left - 4.0));
            let at = pos2(rect.left(), rows.center());
            names.text(at, Align2::LEFT_CENTER, &probe.name, NAME_FONT, theme::PROBE);
            signal(&painter, &columns, rows, status, index);
        }

        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else {
            return;
        };
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        let Some(generation) = columns.generation_at(pointer.x) else {
            let row = ((pointer.y - row_top(0)) / ROW_HEIGHT) as usize;
            let Some(probe) = status.notes.probes.get(row) else { return };
            if response.on_hover_text(tr!("diagram.name", name = probe.name.as_str())).clicked() {
                dialogs.toggle(Dialog::for_probe(status, probe.cell));
            }
            return;
        };
        let pointed = Rect::from_x_y_ranges(columns.span(generation), rect.y_range());
        painter.rect_filled(pointed, 0, Color32::from_white_alpha(24));
        if response.on_hover_text_at_pointer(readings(status, generation)).clicked() {
            editor.apply(Command::GoTo(generation));
        }
    }

    fn columns(&mut self, status: &Status, room: Rangef, pixels_per_point: f32) -> Columns {
        let count =
            ((room.span() / USUAL_COLUMN) as Generation).clamp(FEWEST_COLUMNS, TRACE_LENGTH);
        let pixels = (room.span() * pixels_per_point / count as f32).floor().max(1.0);
        let now = status.generation;
        if now < self.first {
            self.first = now.saturating_sub(count / 2);
        }
        self.first = self.first.max(now.saturating_sub(count - 1)).max(status.first_generation);
        Columns {
            generations: self.first..self.first.saturating_add(count),
            left: room.min,
            width: pixels / pixels_per_point,
        }
    }
}

fn names_width(ui: &Ui, status: &Status) -> f32 {
    let width =
        |name: &str| ui.painter().layout_no_wrap(name.into(), NAME_FONT, theme::PROBE).size().x;
    let widths = status.notes.probes.iter().map(|probe| width(&probe.name) + NAME_GAP);
    widths.fold(LEAST_NAMES_WIDTH, f32::max).ceil()
}

/// A line every ten generations, with its number where there is room.
fn ruler(painter: &Painter, columns: &Columns, rect: Rect) {
    let mut free_from = columns.left;
    for generation in columns.generations.clone().filter(|at| at.is_multiple_of(10)) {
        let x = columns.span(generation).min;
        painter.vline(x, rect.y_range(), (1.0, theme::FAINT.gamma_multiply(0.25)));
        if x >= free_from {
            let (at, font) = (pos2(x + 2.0, rect.top()), FontId::proportional(10.5));
            let number =
                painter.text(at, Align2::LEFT_TOP, compact(generation), font, theme::FAINT);
            free_from = number.right() + 8.0;
        }
    }
}

/// One probe's row. A live cell or a head is a full pulse, and any other state half of one.
fn signal(painter: &Painter, columns: &Columns, rows: Rangef, status: &Status, probe: usize) {
    let rule = status.layout.rule;
    for generation in columns.generations.clone() {
        let Some(reading) = status.trace.at(generation) else { continue };
        let (state, span) = (reading[probe], columns.span(generation));
        painter.hline(span, rows.max, (1.0, theme::FAINT));
        let top = match state {
            0 => continue,
            _ if rule.has_wires() && state == rule.usual_state() => continue,
            1 => rows.min,
            _ => rows.center() + 2.0,
        };
        // The panel is dark, whichever palette the grid has.
        let colour = theme::colour(Palette::Twilight.colour(rule, state, 0));
        let pulse = Rect::from_x_y_ranges(span, top..=rows.max);
        painter.rect_filled(pulse.shrink2(vec2(columns.width / 16.0, 0.0)), 0, colour);
    }
}

fn readings(status: &Status, generation: Generation) -> String {
    let mut lines = vec![tr!("diagram.column", generation = generation)];
    for (probe, &state) in
        status.notes.probes.iter().zip(status.trace.at(generation).into_iter().flatten())
    {
        lines.push(format!("{}: {}", probe.name, state_name(status.layout.rule, state)));
    }
    lines.join("\n")
}
