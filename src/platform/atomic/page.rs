//! Output files in a browser, which are gathered in memory and handed over whole.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{
    error::Result,
    platform::{can_allocate_all, files},
};

/// What is written reaches the path at [`PendingFile::commit`], and is discarded on a drop.
pub(crate) struct PendingFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl PendingFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), bytes: Vec::new() })
    }

    pub(crate) fn revisable(path: &Path) -> Result<Self> {
        Self::create(path)
    }

    pub(crate) fn in_place(path: &Path) -> Result<Self> {
        Self::create(path)
    }

    pub(crate) fn check(_: &Path) -> Result<()> {
        Ok(())
    }

    pub(crate) fn length(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Like a pipe, it cannot be read back.
    pub(crate) fn contents(&mut self) -> io::Result<Option<&File>> {
        Ok(None)
    }

    pub(crate) fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.bytes.truncate(usize::try_from(length).unwrap_or(usize::MAX));
        Ok(())
    }

    pub(crate) fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn commit(self) -> Result<()> {
        files::write(&self.path, &self.bytes);
        Ok(())
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let needed = self.bytes.len() + bytes.len();
        if needed > self.bytes.capacity() && !can_allocate_all(&[2 * needed as u64]) {
            let why = format!("at {} MiB it is too large for this tab's memory", needed >> 20);
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, why));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Sweeps and censuses keep their tables so, and a page runs neither.
pub(crate) fn open_as_only_writer(_: &Path) -> io::Result<Option<File>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A page has no disk, and so no such file.
pub(crate) fn flush_to_disk(file: &std::fs::File) -> io::Result<()> {
    file.sync_all()
}
