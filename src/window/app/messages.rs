//! What floats over the foot of the grid: a wait, a notice, the stamp in hand, or the offer of a
//! recovered drawing.

use std::time::Duration;

use egui::{Align2, Color32, FontId, Frame, Margin, Rect, Ui, vec2};

use super::{
    actions::{ESCAPE, ROTATE},
    theme,
};
use crate::{
    grid::Turn,
    pattern::format::printable,
    window::{
        editor::{Activity, Command, EditorHandle, Recover, Stamp, Status},
        locale::{Text, text, tr},
    },
};

const NOTICE_TIME: Duration = Duration::from_secs(5);
/// If buttons beside a card's text would leave it less than this, they go under it.
const NARROWEST_TEXT: f32 = 220.0;
const WIDEST_TEXT: f32 = 640.0;

/// A few words and their buttons, which float over the grid.
pub(super) struct Card<T> {
    pub(super) text: String,
    pub(super) colour: Color32,
    /// Each with its label.
    pub(super) buttons: Vec<(String, T)>,
}

/// A button with no command dismisses the notice.
type Message = Card<Option<Command>>;

impl<T> Card<T> {
    /// Shows it at one `side` of the `grid`. Returns the value of the button that was clicked.
    pub(super) fn show(self, ui: &Ui, grid: Rect, side: Align2) -> Option<T> {
        self.show_above(ui, grid, side, |_, _| ())
    }

    /// As [`Card::show`], with `more` under the words. That is told the width that it may take.
    pub(super) fn show_above(
        self,
        ui: &Ui,
        grid: Rect,
        side: Align2,
        more: impl FnOnce(&mut Ui, f32),
    ) -> Option<T> {
        let Self { text, colour, buttons } = self;
        let frame =
            Frame::popup(ui.style()).fill(theme::CARD).inner_margin(Margin::symmetric(14, 8));
        let inside = grid.shrink2(vec2(8.0, 12.0));
        let room = inside.width() - frame.total_margin().sum().x;
        let padding = 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x;
        let taken: f32 =
            buttons.iter().map(|(label, _)| theme::width_of(ui, label) + padding).sum();
        let is_one_row = room - taken >= NARROWEST_TEXT;
        let widest = if is_one_row { room - taken } else { room }.clamp(60.0, WIDEST_TEXT);
        let words = ui.painter().layout(text, FontId::proportional(14.0), colour, widest);

        let place = side.pos_in_rect(&inside);
        let area = egui::Area::new(egui::Id::unique(("card", side))).pivot(side).fixed_pos(place);
        let area = area.fade_in(false).interactable(!buttons.is_empty());
        let mut clicked = None;
        let contents = |ui: &mut Ui| {
            if !is_one_row {
                ui.label(words.clone());
            }
            ui.horizontal(|ui| {
                if is_one_row {
                    ui.label(words);
                }
                for (label, value) in buttons {
                    if ui.button(label).clicked() {
                        clicked = Some(value);
                    }
                }
            });
            more(ui, room.min(WIDEST_TEXT));
        };
        let shown = area.show(ui.ctx(), |ui| frame.show(ui, contents).response.rect).inner;
        // An area is placed by the size that it last had, so new words need a second pass.
        let size_id = egui::Id::unique(("card's size", side));
        let size = shown.size().round();
        if ui.data(|data| data.get_temp(size_id)) != Some(size) {
            ui.data_mut(|data| data.insert_temp(size_id, size));
            ui.ctx().request_discard("a card has a new size");
            ui.ctx().request_repaint();
        }
        clicked
    }
}

/// `grid` is the grid's place in the window. With `is_for_fingers`, there may be no pointer to show
/// a stamp and no key to put it away.
pub(super) fn show(ui: &Ui, editor: &mut EditorHandle, grid: Rect, is_for_fingers: bool) {
    editor.notice.take_if(|(notice, since)| !notice.is_error && since.elapsed() >= NOTICE_TIME);
    let stamp = editor.status.stamp.as_ref().filter(|_| is_for_fingers);
    let message = most_urgent(ui, editor).or_else(|| stamp.map(in_hand));
    let Some(message) = message.or_else(|| offer(&editor.status)) else { return };
    match message.show(ui, grid, Align2::CENTER_BOTTOM) {
        Some(Some(command)) => {
            if matches!(command, Command::Recover(Recover::Discard)) {
                // This covers the next offer for a while, which is then safe from a double click.
                editor.inform(text!("recovery-deleted"));
            }
            editor.apply(command)
        }
        Some(None) => editor.notice = None,
        None => {}
    }
}

fn most_urgent(ui: &Ui, editor: &EditorHandle) -> Option<Message> {
    let has_new_error = editor
        .notice
        .as_ref()
        .is_some_and(|(notice, since)| notice.is_error && since.elapsed() < NOTICE_TIME);
    if let Some(activity) = editor.status.activity
        && !has_new_error
    {
        return Some(waiting_for(activity));
    }
    let (notice, since) = editor.notice.as_ref()?;
    if let Some(time_left) = NOTICE_TIME.checked_sub(since.elapsed()) {
        ui.ctx().request_repaint_after(time_left);
    }
    let text = theme::sentence(&notice.words());
    Some(match notice.is_error {
        true => Message { text, colour: theme::ERROR, buttons: vec![(tr!("dismiss"), None)] },
        false => Message { text, colour: theme::TEXT, buttons: Vec::new() },
    })
}

fn in_hand(stamp: &Stamp) -> Message {
    let text = match stamp.pattern.name() {
        Some(name) => {
            let name = printable(&Text::name("pattern", name).to_string());
            tr!("stamp-in-hand", name = name.chars().take(60).collect::<String>())
        }
        None => tr!("stamp-in-hand.unnamed"),
    };
    let buttons = vec![
        (ROTATE.label(), Some(Command::Turn(Turn::Clockwise))),
        (ESCAPE.label(), Some(Command::PutAwayStamp)),
    ];
    Message { text, colour: theme::TEXT, buttons }
}

/// What is said of the drawings that wait to be restored, if any do.
pub(super) fn offer_in_words(status: &Status) -> Option<String> {
    (status.drawings_on_offer > 0).then(|| tr!("recovery", count = status.drawings_on_offer))
}

fn offer(status: &Status) -> Option<Message> {
    Some(Message {
        text: offer_in_words(status)?,
        colour: theme::TEXT,
        buttons: vec![
            (tr!("recovery.restore"), Some(Command::Recover(Recover::Restore))),
            (tr!("recovery.delete"), Some(Command::Recover(Recover::Discard))),
            (tr!("recovery.later"), Some(Command::Recover(Recover::Later))),
        ],
    })
}

fn waiting_for(activity: Activity) -> Message {
    let (text, can_stop) = match activity {
        Activity::Seeking(generation) => (tr!("seeking", generation = generation), true),
        Activity::Opening => (tr!("opening"), true),
        Activity::Exporting { percent } => (tr!("exporting", percent = percent), true),
        Activity::ExportingBeforeClosing => (tr!("exporting-before-closing"), true),
        Activity::Identifying => (tr!("identifying"), true),
        Activity::Benchmarking { percent } => (tr!("benchmarking", percent = percent), true),
        Activity::Saving => (tr!("saving"), false),
        Activity::Compiling => (tr!("compiling"), false),
    };
    let buttons = if can_stop { vec![(tr!("stop"), Some(Command::Escape))] } else { Vec::new() };
    Message { text, colour: theme::TEXT, buttons }
}
