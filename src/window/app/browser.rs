//! Choosing a file inside the window, where the system has no dialog for that.

use std::{
    fs,
    path::{Path, PathBuf},
};

use egui::{Button, Label, RichText, ScrollArea, Ui};

use super::{modal, theme};
use crate::{
    export::PictureFormat,
    pattern::format::{Format, printable},
    platform::atomic::failed,
    window::{editor::Notice, locale::tr},
};

const ROW_HEIGHT: f32 = 22.0;
const RECENT_FILES_SHOWN: usize = 6;
/// A folder with more is listed only in part. Any name in it can still be typed.
const MOST_ENTRIES: usize = 10_000;

pub(super) struct Browser {
    /// For a file to write, the extension that a name without one is given.
    extension: Option<&'static str>,
    folder: PathBuf,
    entries: Result<Vec<Entry>, Notice>,
    name: String,
}

struct Entry {
    path: PathBuf,
    is_folder: bool,
}

impl Browser {
    /// It starts in the current folder. With no `extension` it chooses a file to open.
    pub(super) fn new(name: String, extension: Option<&'static str>) -> Self {
        let folder = std::env::current_dir().ok().or_else(std::env::home_dir).unwrap_or_default();
        Self { extension, entries: list(&folder), folder, name }
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = folder.canonicalize().unwrap_or(folder);
        self.entries = list(&self.folder);
    }

    /// Returns the file, once one is chosen.
    pub(super) fn show(&mut self, ui: &mut Ui, recent_files: &[PathBuf]) -> Option<PathBuf> {
        let is_for_opening = self.extension.is_none();
        let recent = if is_for_opening { recent(ui, recent_files) } else { None };
        self.location(ui);
        match self.listing(ui) {
            Some(Entry { path, is_folder: true }) => self.enter(path),
            Some(Entry { path, .. }) if is_for_opening => return Some(path),
            Some(Entry { path, .. }) => self.name = name_of(&path),
            None => {}
        }
        self.typed_name(ui).or(recent)
    }

    fn location(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(PathBuf::from);
            for (label, folder) in
                [(tr!("browse-up"), parent), (tr!("browse-home"), std::env::home_dir())]
            {
                if ui.add_enabled(folder.is_some(), Button::new(label)).clicked() {
                    folder.into_iter().for_each(|folder| self.enter(folder));
                }
            }
            let folder = RichText::new(printable(&self.folder.to_string_lossy()));
            ui.add(Label::new(folder.color(theme::FAINT)).truncate());
        });
    }

    /// Returns the entry that was clicked.
    fn listing(&self, ui: &mut Ui) -> Option<Entry> {
        let entries = match &self.entries {
            Ok(entries) => entries,
            Err(why) => {
                ui.colored_label(theme::ERROR, theme::sentence(&why.words()));
                return None;
            }
        };
        let height = (ui.ctx().content_rect().height() - 400.0).clamp(70.0, 260.0);
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let mut clicked = None;
        let rows = |ui: &mut Ui, rows: std::ops::Range<usize>| {
            for Entry { path, is_folder } in &entries[rows] {
                let name = match is_folder {
                    true => RichText::new(format!("{}/", name_of(path))).color(theme::ACCENT),
                    false => RichText::new(name_of(path)),
                };
                let row = Button::selectable(false, ()).left_text(name).truncate();
                if ui.add(row.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                    clicked = Some(Entry { path: path.clone(), is_folder: *is_folder });
                }
            }
        };
        egui::Frame::NONE.fill(ui.visuals().extreme_bg_color).corner_radius(5).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.y) = (0.0, 2.0);
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            area.max_height(height).min_scrolled_height(height).show_rows(
                ui,
                ROW_HEIGHT,
                entries.len(),
                rows,
            );
        });
        clicked
    }

    fn typed_name(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let entered = modal::field(ui, &tr!("browse-name"), &mut self.name);
        let typed = self.name.trim();
        let in_home =
            typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = in_home.unwrap_or_else(|| self.folder.join(typed));
        let is_folder = path.is_dir();
        let path = if is_folder { path } else { completed(path, self.extension) };
        let replaces = self.extension.is_some() && !is_folder && path.exists();
        if replaces {
            ui.colored_label(theme::ERROR, tr!("browse-exists"));
        }
        let verb = match self.extension {
            Some(_) if replaces => tr!("browse-replace"),
            Some(_) if !is_folder || typed.is_empty() => tr!("browse-write"),
            _ => tr!("browse-open"),
        };
        let clicked = modal::buttons(ui, &[(verb, ())], &tr!("cancel")).is_some();
        if !(clicked || entered && !replaces) {
            return None;
        }
        if is_folder {
            self.enter(path);
            self.name.clear();
            return None;
        }
        Some(path)
    }
}

/// Adds `extension` to a name that chooses no format, as `glider v1.2` does not.
pub(super) fn completed(path: PathBuf, extension: Option<&str>) -> PathBuf {
    let has_format = Format::for_path(&path).is_ok() || PictureFormat::for_path(&path).is_some();
    match extension {
        Some(extension) if !has_format => path.with_added_extension(extension),
        _ => path,
    }
}

pub(super) fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Returns the file that was clicked.
fn recent(ui: &mut Ui, files: &[PathBuf]) -> Option<PathBuf> {
    let mut clicked = None;
    if !files.is_empty() {
        ui.horizontal_wrapped(|ui| {
            theme::hint(ui, tr!("browse-recent"));
            for path in files.iter().take(RECENT_FILES_SHOWN) {
                let button = ui.button(name_of(path));
                if button.on_hover_text(printable(&path.to_string_lossy())).clicked() {
                    clicked = Some(path.clone());
                }
            }
        });
    }
    clicked
}

/// Folders first, and no hidden files.
fn list(folder: &Path) -> Result<Vec<Entry>, Notice> {
    let found = fs::read_dir(folder).map_err(|why| Notice::of_error(&failed(folder)(why)))?;
    let paths = found.flatten().map(|entry| entry.path()).take(MOST_ENTRIES);
    let visible = paths.filter(|path| !name_of(path).starts_with('.'));
    let mut entries: Vec<_> =
        visible.map(|path| Entry { is_folder: path.is_dir(), path }).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, name_of(&entry.path).to_lowercase()));
    Ok(entries)
}
