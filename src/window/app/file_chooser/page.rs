//! Files in a browser: its own dialog opens one, and a download needs only a name.

use std::path::PathBuf;

use egui::Ui;
use winit::window::Window;

use super::{command, extension_to_write, suggested_name, title};
use crate::{
    pattern::format::printable,
    window::{
        app::{browser::completed, host, modal, theme},
        editor::{EditorHandle, FileRequest, Status},
        locale::tr,
    },
};

pub(in crate::window::app) struct FileChooser {
    request: FileRequest,
    name: String,
}

impl FileChooser {
    pub(in crate::window::app) fn system(
        request: FileRequest,
        status: &Status,
        _: Option<&Window>,
    ) -> Self {
        if request == FileRequest::Open {
            host::choose_files();
        }
        Self { request, name: suggested_name(request, status) }
    }

    /// Returns whether it is still open.
    pub(in crate::window::app) fn show(
        &mut self,
        ui: &Ui,
        editor: &mut EditorHandle,
        _: &[PathBuf],
    ) -> bool {
        let request = self.request;
        if request == FileRequest::Open {
            return false;
        }
        let answer = modal::modal(ui, &title(request), |ui| {
            let entered = modal::field(ui, &tr!("browse-name"), &mut self.name);
            if matches!(request, FileRequest::Save(_)) {
                theme::hint(ui, tr!("download.about"));
            }
            modal::buttons(ui, &[(tr!("download"), ())], &tr!("cancel")).is_some() || entered
        });
        // A name with a folder would be one of the page's own files.
        let name = printable(self.name.trim()).replace(['/', '\\'], "-");
        if answer != Some(true) || name.is_empty() {
            return answer.is_some();
        }
        editor.apply(command(request, completed(name.into(), extension_to_write(request))));
        false
    }
}
