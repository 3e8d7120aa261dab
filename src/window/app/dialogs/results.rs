//! A link to the world, to be passed on.

use egui::{Label, RichText, Ui};

use crate::window::{
    app::{host, modal::buttons, theme},
    editor::{EditorHandle, FileRequest, LONGEST_LINK, Subject},
    locale::{text, tr},
};

/// Some chat programs cut a longer link.
const SHORT_LINK: usize = 2000;
const SHOWN_LETTERS: usize = 160;

pub(super) fn link(ui: &mut Ui, editor: &mut EditorHandle, address: &str) {
    ui.label(tr!("share.about"));
    let mut shown: String = address.chars().take(SHOWN_LETTERS).collect();
    shown.extend((shown.len() < address.len()).then_some('…'));
    ui.add(Label::new(RichText::new(shown).color(theme::ACCENT).size(12.0)).wrap());
    if address.len() > SHORT_LINK {
        theme::hint(ui, tr!("share.long", length = address.len()));
    }
    theme::hint(ui, tr!("share.embed-about"));
    let snippet = host::embed_snippet(address);
    offer_to_copy(ui, editor, &[(tr!("action-copy"), address), (tr!("share.embed"), &snippet)]);
}

pub(super) fn too_large_for_a_link(ui: &mut Ui, editor: &mut EditorHandle) {
    ui.label(tr!("share.too-large", limit = LONGEST_LINK));
    if buttons(ui, &[(tr!("share.file"), ())], &tr!("cancel")).is_some() {
        editor.choose_file(FileRequest::Save(Subject::Screen));
        ui.close();
    }
}

/// The dialog's buttons. Each choice is a label, and the words that it copies.
pub(super) fn offer_to_copy(ui: &mut Ui, editor: &mut EditorHandle, choices: &[(String, &str)]) {
    if let Some(words) = buttons(ui, choices, &tr!("close")) {
        ui.ctx().copy_text(words.into());
        editor.inform(text!("copied"));
        ui.close();
    }
}
