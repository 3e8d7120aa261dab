//! Putting a part on the shelf, and taking one off.

use std::path::Path;

use egui::Ui;

use crate::{
    pattern::format::printable,
    platform::{atomic::failed, files},
    window::{
        app::{
            browser::name_of,
            file_chooser::file_stem,
            modal::{buttons, field},
            theme::hint,
        },
        editor::{Command, EditorHandle},
        locale::tr,
    },
};

pub(super) fn add(ui: &mut Ui, editor: &mut EditorHandle, folder: &Path, name: &mut String) {
    let entered = field(ui, &tr!("part-name"), name);
    hint(ui, tr!("part-name.about"));
    let clicked = buttons(ui, &[(tr!("keep"), ())], &tr!("cancel")).is_some();
    let name = printable(name.trim());
    if !(clicked || entered) || name.is_empty() {
        return;
    }
    // No part replaces another.
    let stem = file_stem(&name);
    let mut paths = (1..).map(|copy| match copy {
        1 => folder.join(format!("{stem}.rle")),
        _ => folder.join(format!("{stem}-{copy}.rle")),
    });
    if let Some(path) = paths.find(|path| files::version(path).is_none()) {
        editor.apply(Command::SavePart(name, path));
    }
    ui.close();
}

pub(super) fn delete(ui: &mut Ui, editor: &mut EditorHandle, path: &Path) {
    ui.label(tr!("part-delete.about", file = name_of(path)));
    if buttons(ui, &[(tr!("part-delete.yes"), ())], &tr!("cancel")).is_some() {
        if let Err(why) = files::remove(path) {
            editor.report(&failed(path)(why));
        }
        ui.close();
    }
}
