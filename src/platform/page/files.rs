//! The page's files, which `web/src/files.js` holds.
//!
//! A name with no folder is the user's: reading it gives the file that was chosen or dropped, and
//! writing it is a download. A file in a folder is kept in the browser's storage.

use std::{
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

mod js {
    use wasm_bindgen::{JsValue, prelude::wasm_bindgen};

    #[wasm_bindgen(raw_module = "./files.js")]
    extern "C" {
        pub(super) fn read(name: &str) -> Option<Vec<u8>>;
        pub(super) fn write(name: &str, bytes: &[u8]);
        #[wasm_bindgen(catch)]
        pub(super) async fn stored(name: &str) -> Result<(), JsValue>;
        pub(super) fn remove(name: &str);
        pub(super) fn names() -> Vec<String>;
        /// In milliseconds since 1970.
        pub(super) fn changed(name: &str) -> Option<f64>;
        pub(super) fn lock(name: &str);
        pub(super) fn unlock(name: &str);
    }
}

fn name_of(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().into()
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    js::read(&name_of(path)).map(Cursor::new).ok_or(io::ErrorKind::NotFound.into())
}

pub(crate) fn write(path: &Path, bytes: &[u8]) {
    js::write(&name_of(path), bytes);
}

/// Waits until the browser has stored what was written to a file, or has refused to.
pub(crate) async fn stored(path: &Path) -> io::Result<()> {
    js::stored(&name_of(path)).await.map_err(|_| io::ErrorKind::StorageFull.into())
}

pub(crate) fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    js::remove(&name_of(path.as_ref()));
    Ok(())
}

/// A folder is only the start of a name.
pub(crate) fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(name_of(path).into())
}

pub(crate) fn is_file(path: &Path) -> bool {
    version(path).is_some()
}

/// The time is enough to tell versions apart here, so the length is given as 0.
pub(crate) fn version(path: &Path) -> Option<(SystemTime, u64)> {
    let since_1970 = Duration::from_millis(js::changed(&name_of(path))? as u64);
    Some((SystemTime::UNIX_EPOCH + since_1970, 0))
}

pub(crate) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = PathBuf::from(name_of(folder));
    js::names().into_iter().map(PathBuf::from).filter(move |path| path.parent() == Some(&folder))
}

/// A claim on a name, which ends on a drop or however the tab does.
pub(crate) struct Lock(String);

impl Lock {
    /// Never `None`, as the files that other tabs have locked are hidden from this one.
    pub(crate) fn take(path: &Path) -> io::Result<Option<Self>> {
        let name = name_of(path);
        js::lock(&name);
        Ok(Some(Self(name)))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        js::unlock(&self.0);
    }
}
