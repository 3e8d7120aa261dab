//! The console that Windows makes for a program which is started from its icon.

use std::{io, os::windows::io::AsRawHandle};

/// Closes that console. Returns whether the program is then without one, so that nobody would see
/// what it prints. A terminal of the user's stays as it is.
pub(super) fn close_if_unused() -> bool {
    // A shell has printed at least its prompt.
    let is_unused = winapi_util::console::screen_buffer_info(winapi_util::HandleRef::stderr())
        .is_ok_and(|console| console.cursor_position() == (0, 0));
    // Newer versions of Windows obey dist/windows/cellforge.manifest, and make none.
    (is_unused && winsafe::FreeConsole().is_ok()) || io::stderr().as_raw_handle().is_null()
}

/// Shows in a box why the window could not open.
pub(super) fn show_error(error: &anyhow::Error) {
    let words = crate::pattern::format::printable(&format!("{error:#}"));
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("cellforge").set_description(words).show();
}
