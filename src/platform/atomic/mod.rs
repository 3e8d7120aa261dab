//! Files that are replaced whole or not at all.

#[cfg(not(target_family = "wasm"))]
mod claim;
#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(not(target_family = "wasm"))]
mod flush;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(not(target_family = "wasm"))]
mod replacement;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    path::Path,
};

use crate::error::{Error, Result};

#[cfg(target_family = "wasm")]
pub(crate) use page::{PendingFile, flush_to_disk, open_as_only_writer};
#[cfg(not(target_family = "wasm"))]
pub(crate) use {
    claim::Claim,
    disk::{PendingFile, destination, is_stream, open_as_only_writer},
    flush::flush_to_disk,
    replacement::discard_pending_files,
};

/// Says which file an error is about.
pub(crate) fn failed<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> Error + '_ {
    move |cause| Error::File { path: path.into(), cause: cause.into() }
}

pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut file = PendingFile::create(path)?;
    write(&mut file).map_err(failed(path))?;
    file.commit()
}
