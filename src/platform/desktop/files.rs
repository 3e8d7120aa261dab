//! Reading, listing, removing and locking files. `platform::atomic` writes them.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};
pub(crate) use std::{
    fs::{create_dir_all as create_folder, remove_file as remove},
    path::absolute,
};

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Waits until what was written to a file is safe. Here the write itself has done so.
pub(crate) async fn stored(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// When a file was last changed, and its length.
pub(crate) fn version(path: &Path) -> Option<(SystemTime, u64)> {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// What is in a folder. One that cannot be read has nothing.
pub(crate) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A claim on a name, which ends on a drop or however the program does.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// `None` if another has it.
    pub(crate) fn take(path: &Path) -> io::Result<Option<Self>> {
        let file = File::options().create(true).append(true).read(true).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // On a file system with no locks, going on without one is better than stopping.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { _file: file })),
        }
    }
}
