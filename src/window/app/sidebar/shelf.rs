//! The user's own parts: ordinary pattern files, in a folder of their own.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use egui::{Button, Ui};

use super::gallery::stamp_button;
use crate::{
    error::Result,
    pattern::{Pattern, format::printable},
    platform::{IS_PAGE, Task, files, turns::block_on},
    window::{
        app::{
            browser::name_of,
            dialogs::{Dialog, Dialogs},
            theme::{self, hint, section},
            thumbnail::Thumbnail,
        },
        editor::{Command, EditorHandle, Notice},
        locale::tr,
    },
};

/// The folder is looked at no more often than this, in seconds, and only while the window draws.
const LOOK_EVERY: f64 = 0.25;
const MOST_PARTS: usize = 500;

/// Each file, with its version.
type Listing = Vec<(PathBuf, Option<(SystemTime, u64)>)>;
type Loaded = Vec<(PathBuf, Result<Pattern>)>;

#[derive(Default)]
pub(in crate::window::app) struct Shelf {
    /// Without one there is no shelf.
    pub(in crate::window::app) folder: Option<PathBuf>,
    listing: Listing,
    next_look: f64,
    loading: Option<Task<Loaded>>,
    parts: Vec<(PathBuf, Result<Thumbnail>)>,
}

impl Shelf {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle, dialogs: &mut Dialogs) {
        let Some(folder) = self.folder.clone() else { return };
        if let Err(error) = self.refresh(ui, &folder) {
            editor.report(&error);
        }
        section(ui, &tr!("shelf"));
        let add = ui.add_enabled(editor.status.selection.is_some(), Button::new(tr!("shelf-add")));
        let about = match IS_PAGE {
            true => tr!("shelf-in-browser"),
            false => tr!("shelf.about", folder = printable(&folder.to_string_lossy())),
        };
        if add.on_hover_text(&about).on_disabled_hover_text(about).clicked() {
            dialogs.toggle(Dialog::NewPart { folder, name: String::new() });
        }
        ui.horizontal_wrapped(|ui| {
            for (path, part) in &mut self.parts {
                let Ok(part) = part else { continue };
                let name = part.pattern.name().map_or_else(|| name_of(path), printable);
                let button = stamp_button(ui, part, &name, editor.settings.palette, true);
                button.context_menu(|ui| {
                    if ui.button(tr!("shelf-delete")).clicked() {
                        dialogs.toggle(Dialog::DeletePart(path.clone()));
                    }
                });
                if button.on_hover_text(tr!("shelf.part", name = name)).clicked() {
                    editor.apply(Command::Stamp(part.pattern.clone()));
                }
            }
        });
        for error in self.parts.iter().filter_map(|(_, part)| part.as_ref().err()) {
            hint(ui, theme::sentence(&Notice::of_error(error).words()));
        }
    }

    /// Reads the parts anew, in the background, if the folder has changed.
    fn refresh(&mut self, ui: &Ui, folder: &Path) -> Result<()> {
        if let Some(task) = self.loading.take_if(|task| task.is_finished()) {
            let thumbnail = |pattern| Thumbnail::new(Arc::new(pattern));
            let loaded = block_on(task.finish())?.into_iter();
            self.parts = loaded.map(|(path, pattern)| (path, pattern.map(thumbnail))).collect();
        }
        let now = ui.input(|input| input.time);
        if self.loading.is_some() || now < self.next_look {
            ui.ctx().request_repaint_after_secs((self.next_look - now).max(0.03) as f32);
            return Ok(());
        }
        self.next_look = now + LOOK_EVERY;
        let listing = list(folder);
        if listing != self.listing {
            self.listing = listing.clone();
            let open = |(path, _): (PathBuf, _)| (path.clone(), Pattern::open(path));
            let load = async move || Ok(listing.into_iter().map(open).collect());
            self.loading = Some(Task::spawn("shelf", load)?);
            ui.ctx().request_repaint();
        }
        Ok(())
    }
}

/// A folder that cannot be read is an empty shelf. Saving a part to it says why.
fn list(folder: &Path) -> Listing {
    let paths =
        files::list(folder).filter(|path| files::is_file(path) && !name_of(path).starts_with('.'));
    let mut listing: Listing =
        paths.take(MOST_PARTS).map(|path| (path.clone(), files::version(&path))).collect();
    listing.sort();
    listing
}
