//! The frame of a dialog, its buttons and its text field.

use egui::{Key, Modal, ModalResponse, ScrollArea, TextEdit, Ui};

use super::theme;

/// Returns `None` once it is closed: by Escape, a click outside, or `ui.close()`.
pub(super) fn modal<T>(ui: &Ui, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    unless_closed(show_modal(ui, title, contents))
}

pub(super) fn show_modal<T>(
    ui: &Ui,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> T,
) -> ModalResponse<T> {
    let room = ui.ctx().content_rect().size();
    let frame = egui::Frame::window(ui.style());
    Modal::new(egui::Id::unique(title)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width((room.x - 60.0).clamp(100.0, 520.0));
        ui.heading(title);
        ui.add_space(4.0);
        let height = (room.y - 110.0).max(60.0);
        ScrollArea::vertical()
            .auto_shrink([false, true])
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, contents)
            .inner
    })
}

pub(super) fn unless_closed<T>(response: ModalResponse<T>) -> Option<T> {
    let closed = response.should_close();
    if closed {
        response.response.ctx.request_repaint();
    }
    (!closed).then_some(response.inner)
}

/// A row of choices, and one more that closes the dialog. Returns the value of the one that was
/// clicked.
pub(super) fn buttons<T: Clone>(ui: &mut Ui, choices: &[(String, T)], close: &str) -> Option<T> {
    ui.add_space(6.0);
    let row = ui.horizontal_wrapped(|ui| {
        let mut chosen = None;
        for (index, (label, value)) in choices.iter().enumerate() {
            let button = egui::Button::new(label);
            if ui.add(if index == 0 { button.fill(theme::CHOSEN) } else { button }).clicked() {
                chosen = Some(value.clone());
            }
        }
        if ui.button(close).clicked() {
            ui.close();
        }
        chosen
    });
    row.inner
}

/// A dialog's one text field, which has the keyboard. Returns whether Enter was pressed.
pub(super) fn field(ui: &mut Ui, label: &str, text: &mut String) -> bool {
    let label = ui.label(label);
    let mut output =
        TextEdit::singleline(text).char_limit(4096).desired_width(f32::INFINITY).show(ui);
    let response = output.response.response.labelled_by(label.id);
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if take_keyboard_if_free(&response) {
        let all = egui::text::CCursorRange::select_all(&output.galley);
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), response.id);
    }
    entered
}

/// Gives a field the keyboard unless another has it. Returns whether it did.
pub(super) fn take_keyboard_if_free(field: &egui::Response) -> bool {
    let is_free = field.ctx.memory(|memory| memory.focused().is_none());
    if is_free {
        field.request_focus();
    }
    is_free
}
