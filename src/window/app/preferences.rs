//! What the window remembers from one start to the next: recent files, view settings and the
//! language.

use std::{
    io::BufReader,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    export::palette::Palette,
    platform::{atomic::write_atomically, files},
    window::{editor::EditorHandle, locale::Language},
};

const FILE_NAME: &str = "window.json";
const MOST_RECENT_FILES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Remembered {
    view: ViewSettings,
    /// The latest first.
    recent_files: Vec<PathBuf>,
    /// There is one only if the user has chosen it.
    language: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct ViewSettings {
    palette: Palette,
    grid_lines: bool,
    calm: bool,
    follows: bool,
}

impl Default for ViewSettings {
    fn default() -> Self {
        let crate::window::editor::View { grid_lines, calm, follows, .. } = Default::default();
        Self { palette: Palette::default(), grid_lines, calm, follows }
    }
}

impl ViewSettings {
    fn of(editor: &EditorHandle) -> Self {
        let crate::window::editor::View { grid_lines, calm, follows, .. } = editor.view;
        Self { palette: editor.settings.palette, grid_lines, calm, follows }
    }
}

/// The default has no file, and so remembers only until the window closes.
#[derive(Clone, Default)]
pub(super) struct Preferences {
    path: Option<PathBuf>,
    remembered: Remembered,
}

impl Preferences {
    pub(super) fn load(folder: Option<&Path>) -> Self {
        let path = folder.map(|folder| folder.join(FILE_NAME));
        Self { remembered: path.as_deref().and_then(read).unwrap_or_default(), path }
    }

    pub(super) fn restore_view(&self, editor: &mut EditorHandle) {
        let ViewSettings { palette, grid_lines, calm, follows } = self.remembered.view;
        editor.settings.palette = palette;
        editor.view.grid_lines = grid_lines;
        editor.view.follows = follows;
        // A rule that flashes has turned it on already.
        editor.view.calm |= calm;
    }

    /// Runs `change_view`, and remembers the view settings if it changed any.
    pub(super) fn remember_view(
        &mut self,
        editor: &mut EditorHandle,
        change_view: impl FnOnce(&mut EditorHandle),
    ) {
        let before = ViewSettings::of(editor);
        change_view(editor);
        let after = ViewSettings::of(editor);
        if after != before {
            self.update(|remembered| remembered.view = after);
        }
    }

    pub(super) fn language(&self) -> Option<Language> {
        Language::named(self.remembered.language.as_ref()?)
    }

    pub(super) fn remember_language(&mut self, language: Language) {
        self.update(|remembered| remembered.language = Some(language.code().into()));
    }

    pub(super) fn recent_files(&self) -> &[PathBuf] {
        &self.remembered.recent_files
    }

    pub(super) fn remember_file(&mut self, path: &Path) {
        // JSON cannot hold a name that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
        if self.recent_files().first() == Some(&path) {
            return;
        }
        self.update(|remembered| {
            remembered.recent_files.retain(|recent| *recent != path);
            remembered.recent_files.insert(0, path);
            remembered.recent_files.truncate(MOST_RECENT_FILES);
        });
    }

    /// The file is read again first, so as to keep what another window has put in it.
    fn update(&mut self, change: impl FnOnce(&mut Remembered)) {
        if let Some(latest) = self.path.as_deref().and_then(read) {
            self.remembered = latest;
        }
        change(&mut self.remembered);
        let Some(path) = &self.path else { return };
        if let Some(folder) = path.parent() {
            // If the folder cannot be made, the write says why.
            let _ = files::create_folder(folder);
        }
        let written =
            write_atomically(path, |out| Ok(serde_json::to_writer_pretty(out, &self.remembered)?));
        if let Err(why) = written {
            log::warn!("the window's settings cannot be kept: {why}");
        }
    }
}

/// Nothing here is precious, so a file that is missing or spoiled counts as empty.
fn read(path: &Path) -> Option<Remembered> {
    serde_json::from_reader(BufReader::new(files::open(path).ok()?)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_of_the_file_is_read() {
        let remembered: Remembered =
            serde_json::from_str(include_str!("../../../tests/fixtures/window-1.json")).unwrap();
        let view = ViewSettings {
            palette: Palette::ColourBlindSafe,
            grid_lines: false,
            calm: true,
            follows: false,
        };
        assert_eq!(
            remembered,
            Remembered { view, recent_files: vec!["/patterns/gun.rle".into()], language: None }
        );
    }

    #[test]
    fn two_windows_add_to_one_list_of_recent_files_even_if_it_was_spoiled() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE_NAME), "{\"view\": [").unwrap();
        let load = || Preferences::load(Some(folder.path()));
        let (mut one, mut other) = (load(), load());
        let file = |number: usize| folder.path().join(format!("{number}.rle"));
        for number in 0..12 {
            if number % 2 == 0 { &mut one } else { &mut other }.remember_file(&file(number));
        }
        one.remember_file(&file(5));
        assert_eq!(load().recent_files(), [5, 11, 10, 9, 8, 7, 6, 4, 3, 2].map(file));
    }
}
