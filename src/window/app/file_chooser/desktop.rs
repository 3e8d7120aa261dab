//! Asks for a file with the system's dialog, or, where there is none, with a browser of our own.

use std::{
    path::PathBuf,
    pin::Pin,
    task::{Context, Poll, Waker},
    time::Duration,
};

use egui::Ui;
use winit::window::Window;

use super::{command, extension_to_write, kind, suggested_name, title};
use crate::{
    platform::Instant,
    window::{
        app::{
            browser::{Browser, completed},
            modal,
        },
        editor::{EditorHandle, FileRequest, Status},
        locale::tr,
    },
};

/// With neither a desktop portal nor zenity, the system's dialog is "cancelled" sooner than this.
const TOO_SOON_FOR_A_PERSON: Duration = Duration::from_millis(700);

pub(in crate::window::app) struct FileChooser {
    request: FileRequest,
    how: How,
}

enum How {
    System(Pin<Box<dyn Future<Output = Option<rfd::FileHandle>>>>, Instant),
    Browser(Browser),
}

impl FileChooser {
    /// The dialog stays in front of its `parent`.
    pub(in crate::window::app) fn system(
        request: FileRequest,
        status: &Status,
        parent: Option<&Window>,
    ) -> Self {
        let (kind, extensions) = kind(request);
        let mut dialog = rfd::AsyncFileDialog::new().set_title(title(request));
        if let Some(parent) = parent {
            dialog = dialog.set_parent(parent);
        }
        // A pattern file can have any name. macOS merges filters into one, with no way round it.
        if request != FileRequest::Open {
            dialog = dialog.add_filter(kind, &extensions);
        } else if !cfg!(target_os = "macos") {
            dialog = dialog.add_filter(kind, &extensions).add_filter(tr!("choose-all"), &["*"]);
        }
        let answer: Pin<Box<dyn Future<Output = _>>> = match request {
            FileRequest::Open => Box::pin(dialog.pick_file()),
            _ => Box::pin(dialog.set_file_name(suggested_name(request, status)).save_file()),
        };
        Self { request, how: How::System(answer, Instant::now()) }
    }

    pub(in crate::window::app) fn browser(request: FileRequest, name: String) -> Self {
        Self { request, how: How::Browser(Browser::new(name, extension_to_write(request))) }
    }

    /// Returns whether it is still open.
    pub(in crate::window::app) fn show(
        &mut self,
        ui: &Ui,
        editor: &mut EditorHandle,
        recent: &[PathBuf],
    ) -> bool {
        let request = self.request;
        let chosen = match &mut self.how {
            How::System(answer, asked) => {
                ui.ctx().request_repaint_after(Duration::from_millis(100));
                match answer.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    Poll::Pending => return true,
                    Poll::Ready(None) if asked.elapsed() < TOO_SOON_FOR_A_PERSON => {
                        *self = Self::browser(request, suggested_name(request, &editor.status));
                        return true;
                    }
                    Poll::Ready(None) => return false,
                    Poll::Ready(Some(file)) => {
                        let path = completed(file.path().into(), extension_to_write(request));
                        // The system has not asked about replacing a name that it never saw.
                        if path != file.path() && path.exists() {
                            *self = Self::browser(request, path.to_string_lossy().into());
                            return true;
                        }
                        path
                    }
                }
            }
            How::Browser(browser) => {
                match modal::modal(ui, &title(request), |ui| browser.show(ui, recent)) {
                    Some(Some(path)) => path,
                    open => return open.is_some(),
                }
            }
        };
        editor.apply(command(request, chosen));
        false
    }
}
