//! What Identify found. It floats over the head of the grid, so that no cell moves to make room.

use egui::{Align2, Rect, Ui};

use super::{messages::Card, theme};
use crate::{
    pattern::format::printable,
    window::{
        editor::Status,
        locale::{Text, tr},
    },
};

#[derive(Default)]
pub(super) struct Verdict {
    pub(super) words: Option<Text>,
    /// The version of the world that the words are about.
    version: u64,
}

impl Verdict {
    /// Drops the words once the world has been edited or replaced.
    pub(super) fn follow(&mut self, status: &Status) {
        if std::mem::replace(&mut self.version, status.version) != status.version {
            self.words = None;
        }
    }

    /// `grid` is the grid's place in the window.
    pub(super) fn show(&mut self, ui: &Ui, grid: Rect) {
        let Some(words) = &self.words else { return };
        let text = printable(&words.to_string());
        let card = Card { text, colour: theme::ACCENT, buttons: vec![(tr!("close"), ())] };
        if card.show(ui, grid, Align2::CENTER_TOP).is_some() {
            self.words = None;
        }
    }
}
