//! What Identify found. It floats over the head of the grid, so that no cell moves to make room.

use std::sync::Arc;

use egui::{Align2, Rect, Ui};

use super::{messages::Card, theme, thumbnail::Thumbnail};
use crate::{
    export::palette::Palette,
    pattern::format::printable,
    window::{
        editor::{Findings, Status},
        locale::{Text, tr},
    },
};

const PICTURE_SIDE: f32 = 44.0;

#[derive(Default)]
pub(super) struct Verdict {
    pub(super) words: Option<Text>,
    /// The objects that the words name, each with its label.
    pictures: Vec<(Thumbnail, Text)>,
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

    pub(super) fn present(&mut self, Findings { words, objects }: Findings) {
        // An object that is too large for a code has no picture.
        let picture = |(code, label): (String, Text)| {
            Some((Thumbnail::new(Arc::new(code.parse().ok()?)), label))
        };
        (self.words, self.pictures) =
            (Some(words), objects.into_iter().filter_map(picture).collect());
    }

    /// `grid` is the grid's place in the window.
    pub(super) fn show(&mut self, ui: &Ui, grid: Rect, palette: Palette) {
        let Some(words) = &self.words else { return };
        let text = printable(&words.to_string());
        let card = Card { text, colour: theme::ACCENT, buttons: vec![(tr!("close"), ())] };
        let pictures = |ui: &mut Ui, room: f32| {
            let across = (room / (PICTURE_SIDE + ui.spacing().item_spacing.x)).max(1.0) as usize;
            for row in self.pictures.chunks_mut(across) {
                ui.horizontal(|ui| {
                    row.iter_mut()
                        .for_each(|(picture, label)| show_object(ui, picture, label, palette))
                });
            }
        };
        if card.show_above(ui, grid, Align2::CENTER_TOP, pictures).is_some() {
            self.words = None;
        }
    }
}

fn show_object(ui: &mut Ui, picture: &mut Thumbnail, label: &Text, palette: Palette) {
    let (rect, response) =
        ui.allocate_exact_size(egui::Vec2::splat(PICTURE_SIDE), egui::Sense::hover());
    picture.paint(ui, rect, palette);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, label.to_string()));
    response.on_hover_text(label.to_string());
}
