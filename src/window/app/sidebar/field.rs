//! A text field for a value that other controls change too. It shows what is wrong as it is typed.

use egui::{Area, Frame, Key, Order, Response, RichText, TextEdit, Ui, vec2};

use crate::{
    error::Result,
    window::{app::theme, editor::Notice, locale::tr},
};

pub(super) struct Field<T> {
    text: String,
    /// The value when the text was last set from it.
    source: String,
    parse: fn(&str) -> Result<T>,
    /// The text that was parsed last, and what came of it. Finding a table is too slow for every frame.
    parsed: Option<(String, Result<T>)>,
}

impl<T: Copy> Field<T> {
    pub(super) fn new(parse: fn(&str) -> Result<T>) -> Self {
        Self { text: String::new(), source: String::new(), parse, parsed: None }
    }

    /// Returns a good value when it is entered, or the field is left. A field that has been left
    /// shows the `present` value.
    pub(super) fn show(&mut self, ui: &mut Ui, name: &str, help: &str, present: &str) -> Option<T> {
        if self.source != present {
            (self.text, self.source) = (present.into(), present.into());
        }
        let row = ui.horizontal(|ui| {
            let label = label(ui, name);
            let field = TextEdit::singleline(&mut self.text)
                .char_limit(2000)
                .margin(4)
                .desired_width(f32::INFINITY);
            ui.add(field).labelled_by(label).on_hover_text(help)
        });
        let (field, is_pressed) = (row.inner, |key| ui.input(|input| input.key_pressed(key)));
        let is_left = field.lost_focus();
        if is_left && is_pressed(Key::Escape) || !is_left && !field.has_focus() {
            self.text = present.into();
        }
        // A table's file may have been mended since, so leaving the field tries again.
        self.parsed.take_if(|(text, _)| is_left || *text != self.text);
        if self.text == present {
            return None;
        }
        let parse = || (self.text.clone(), (self.parse)(&self.text));
        let words = match &self.parsed.get_or_insert_with(parse).1 {
            &Ok(value) if is_left => {
                // It shows the present value again if the new one is refused.
                self.text = present.into();
                return Some(value);
            }
            Ok(_) => RichText::new(tr!("press-enter")).color(theme::FAINT),
            Err(error) => {
                // The mistake is to be mended here, and the next keys are not meant as shortcuts.
                if is_left && is_pressed(Key::Enter) {
                    field.request_focus();
                }
                RichText::new(theme::sentence(&Notice::of_error(error).words())).color(theme::ERROR)
            }
        };
        if is_left {
            ui.ctx().request_repaint();
        }
        float_below(ui, &row.response, words);
        None
    }
}

/// Words that took room in the panel would move the controls below them in the middle of a click.
fn float_below(ui: &Ui, row: &Response, words: RichText) {
    let area = Area::new(row.id.with("remark"))
        .order(Order::Tooltip)
        .fixed_pos(row.rect.left_bottom() + vec2(0.0, 3.0))
        .interactable(false)
        .fade_in(false);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).fill(theme::CARD).show(ui, |ui| {
            ui.set_width(row.rect.width() - 14.0);
            ui.label(words.size(13.0));
        })
    });
}

/// A label that lines up with those above and below it.
pub(super) fn label(ui: &mut Ui, text: &str) -> egui::Id {
    let response = ui.label(text);
    let widest = theme::width_of(ui, &tr!("survival")).max(60.0);
    ui.add_space((widest - response.rect.width()).max(0.0));
    response.id
}
