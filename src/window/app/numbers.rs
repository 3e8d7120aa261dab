//! Controls that show and read their number as the language writes it.

use egui::{Context, DragValue, Id, Slider, Ui};

use crate::window::{
    editor::EditorHandle,
    locale::{Language, Text, text},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Whole,
    /// With one decimal place.
    Decimal,
}

pub(super) fn grouped(number: impl ToString) -> String {
    Language::current().grouped(number)
}

pub(super) fn compact(number: impl ToString) -> String {
    Language::current().compact(number)
}

pub(super) fn to_one_place(number: f64) -> String {
    grouped(format!("{number:.1}"))
}

/// It takes its number when typing ends, since the first part of a refused one would pass.
pub(super) fn field<'a>(ui: &Ui, field: DragValue<'a>) -> DragValue<'a> {
    field
        .update_while_editing(false)
        .custom_formatter(|number, _| write(number))
        .custom_parser(reader(ui.ctx().clone(), Kind::Whole))
}

pub(super) fn slider<'a>(ui: &Ui, slider: Slider<'a>, kind: Kind) -> Slider<'a> {
    slider
        .update_while_editing(false)
        .custom_formatter(|number, _| write(number))
        .custom_parser(reader(ui.ctx().clone(), kind))
}

fn write(number: f64) -> String {
    grouped((number * 10.0).round() / 10.0)
}

fn reader(context: Context, kind: Kind) -> impl Fn(&str) -> Option<f64> {
    move |typed| {
        let number = Language::current().read_decimal(typed.trim().trim_end_matches('%'));
        let number = number.filter(|number| kind == Kind::Decimal || number.fract() == 0.0);
        if number.is_none() {
            let reason = match kind {
                Kind::Whole => text!("not-a-whole-number", typed = typed),
                Kind::Decimal => text!("not-a-number", typed = typed),
            };
            context.data_mut(|data| data.insert_temp(refusal_id(), Some(reason)));
        }
        number
    }
}

fn refusal_id() -> Id {
    Id::unique("refused number")
}

/// Says why a control has kept its number. egui's parsers have no way to say so themselves.
pub(super) fn report_refusal(ui: &Ui, editor: &mut EditorHandle) {
    let reason = ui.ctx().data_mut(|data| data.remove_temp::<Option<Text>>(refusal_id()));
    if let Some(reason) = reason.flatten() {
        editor.report(&reason.refusal());
        ui.ctx().request_repaint();
    }
}
