//! The panel with a circuit's truth table.

use egui::{
    Align2, Button, CursorIcon, DragValue, FontId, Rect, Role, ScrollArea, Sense, Sides, Ui,
    WidgetInfo, pos2, vec2,
};

use super::{numbers, theme};
use crate::{
    lab::circuit::TruthTable,
    window::{
        editor::{Command, EditorHandle, TruthView},
        locale::tr,
    },
};

const ROW_HEIGHT: f32 = 20.0;
const NARROWEST_COLUMN: f32 = 20.0;
/// Between the inputs and the outputs.
const DIVIDE: f32 = 10.0;
const NARROWEST_PANEL: f32 = 190.0;

/// The width that shows every column.
pub(super) fn width(ui: &Ui, editor: &EditorHandle) -> f32 {
    let table = editor.status.truth.iter().flat_map(|truth| &truth.table);
    let columns: f32 = table.flat_map(|table| column_widths(ui, table)).sum();
    NARROWEST_PANEL.max(columns + DIVIDE + 36.0)
}

fn column_widths(ui: &Ui, table: &TruthTable) -> Vec<f32> {
    let names = table.inputs().iter().chain(table.outputs());
    names.map(|name| NARROWEST_COLUMN.max(theme::width_of(ui, name) + 8.0).ceil()).collect()
}

pub(super) fn show(ui: &mut Ui, editor: &mut EditorHandle) {
    let title = |ui: &mut Ui| ui.label(tr!("action-truth-table"));
    if Sides::new().show(ui, title, |ui| ui.small_button(tr!("close")).clicked()).1 {
        editor.settings.shows_truth_table = false;
    }
    let Some(truth) = editor.status.truth.clone() else { return };
    if editor.status.layout.rule.has_wires() {
        delay(ui, editor);
    }
    match &truth.table {
        Err(obstacle) => drop(theme::hint(ui, theme::sentence(&obstacle.to_string()))),
        Ok(table) => {
            theme::hint(ui, tr!("truth.about"));
            let chosen = ScrollArea::horizontal().show(ui, |ui| rows(ui, &truth, table)).inner;
            chosen.into_iter().for_each(|row| editor.apply(Command::PlayRow(row)));
        }
    }
}

fn delay(ui: &mut Ui, editor: &mut EditorHandle) {
    let old = editor.status.notes.timing.map(|timing| timing.delay);
    let shown = editor.status.generation - editor.status.first_generation;
    let (mut has_delay, mut delay) =
        (old.is_some(), old.unwrap_or(shown.min(u32::MAX.into()) as u64));
    ui.horizontal_wrapped(|ui| {
        let label =
            ui.checkbox(&mut has_delay, tr!("truth.delay")).on_hover_text(tr!("truth.delay-help"));
        if has_delay {
            ui.add(numbers::field(ui, DragValue::new(&mut delay))).labelled_by(label.id);
        }
    });
    if has_delay.then_some(delay) != old {
        editor.apply(Command::SetDelay(has_delay.then_some(delay)));
    }
}

/// Returns the row to play, if a row or an input's name was clicked.
fn rows(ui: &mut Ui, truth: &TruthView, table: &TruthTable) -> Option<usize> {
    let (widths, inputs, mut chosen) = (column_widths(ui, table), table.inputs().len(), None);
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.spacing_mut().button_padding = vec2(0.0, 0.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.horizontal(|ui| {
        for (column, name) in table.inputs().iter().enumerate() {
            let bit = 1 << (inputs - 1 - column);
            let button = Button::new(name).selected(truth.row & bit != 0);
            let button = ui.add_sized([widths[column], ROW_HEIGHT], button);
            if button.on_hover_text(tr!("truth.toggle", name = name.as_str())).clicked() {
                chosen = Some(truth.row ^ bit);
            }
        }
        ui.add_space(DIVIDE);
        for (name, &width) in table.outputs().iter().zip(&widths[inputs..]) {
            ui.add_sized(
                [width, ROW_HEIGHT],
                egui::Label::new(egui::RichText::new(name).color(theme::PROBE)).extend(),
            );
        }
    });
    ui.add_space(3.0);
    ScrollArea::vertical().show_rows(ui, ROW_HEIGHT, table.rows().len(), |ui, numbers| {
        for number in numbers {
            if row(ui, truth, table, number, &widths) {
                chosen = Some(number);
            }
        }
    });
    chosen
}

/// Returns whether it was clicked. A digit that is not the goal's is struck out.
fn row(ui: &mut Ui, truth: &TruthView, table: &TruthTable, number: usize, widths: &[f32]) -> bool {
    let (bits, wanted) = (table.row(number), truth.goal.as_ref().map(|goal| goal.row(number)));
    let size = vec2(widths.iter().sum::<f32>() + DIVIDE, ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    if number == truth.row || response.hovered() {
        let fill =
            if number == truth.row { theme::CHOSEN.gamma_multiply(0.6) } else { theme::CARD };
        ui.painter().rect_filled(rect, 3, fill);
    }
    let mut left = rect.left();
    for (column, (&bit, &width)) in bits.iter().zip(widths).enumerate() {
        left += if column == table.inputs().len() { DIVIDE } else { 0.0 };
        let place = Rect::from_min_size(pos2(left, rect.top()), vec2(width, ROW_HEIGHT));
        let is_wrong = wanted.as_ref().is_some_and(|wanted| wanted[column] != bit);
        let colour = match bit {
            _ if is_wrong => theme::ERROR,
            0 => theme::FAINT,
            _ if column < table.inputs().len() => theme::TEXT,
            _ => theme::PROBE,
        };
        let digit = ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            bit,
            FontId::monospace(13.0),
            colour,
        );
        if is_wrong {
            ui.painter().hline(digit.x_range().expand(3.0), digit.center().y, (1.0, colour));
        }
        left += width;
    }
    response.widget_info(|| {
        let [inputs, outputs] = TruthView::in_words(table, number);
        WidgetInfo::labeled(
            Role::Button,
            true,
            tr!("truth.row", inputs = inputs, outputs = outputs),
        )
    });
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
