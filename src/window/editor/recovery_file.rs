//! One recovery file: a drawing, as ordinary RLE in the user's state folder.
//!
//! Two companions have the same stem. A window holds the lock on the `.lock` for as long as it
//! lives. The system releases that lock however the window ends, so a file whose lock is free is
//! one that was left behind. The `.view` has the user's whereabouts, as the fields of a link.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{Opening, Origin};
use crate::{
    error::Result,
    grid::Soup,
    pattern::{
        Pattern,
        format::{Format, read_text},
    },
    platform::{
        atomic::{failed, write_atomically},
        files::{self, Lock},
    },
    window::locale::text,
};

const PREFIX: &str = "recovery-";
const LOCK: &str = "lock";
const VIEW: &str = "view";

/// A recovery file's name, and the lock on it.
pub(super) struct Slot {
    pub(super) path: PathBuf,
    _lock: Lock,
}

impl Slot {
    /// `None` if a living window has it.
    fn claim(path: PathBuf) -> Result<Option<Self>> {
        let lock_path = path.with_extension(LOCK);
        let lock = Lock::take(&lock_path).map_err(failed(&lock_path))?;
        Ok(lock.map(|lock| Self { path, _lock: lock }))
    }

    pub(super) fn create_in(folder: &Path) -> Result<Self> {
        files::create_folder(folder).map_err(failed(folder))?;
        loop {
            let path = folder.join(format!("{PREFIX}{:016x}.rle", Soup::draw_seed()?));
            if let Some(slot) = Self::claim(path)? {
                return Ok(slot);
            }
        }
    }

    /// Claims the files of the windows that have ended, the newest first.
    pub(super) fn left_behind_in(folder: &Path) -> impl Iterator<Item = Self> {
        let is_recovery_file = |name: &str| name.starts_with(PREFIX) && name.ends_with(".rle");
        let mut paths: Vec<_> = files::list(folder).collect();
        paths.retain(|path| path.file_name().and_then(OsStr::to_str).is_some_and(is_recovery_file));
        paths.sort_by_cached_key(|path| files::version(path));
        paths.into_iter().rev().filter_map(|path| Self::claim(path).ok()?)
    }

    /// There is none if every write has failed.
    pub(super) fn has_drawing(&self) -> bool {
        files::is_file(&self.path)
    }

    /// At worst a file that cannot be deleted is offered once more.
    pub(super) fn delete(self) {
        let _ = files::remove(&self.path);
        for companion in [VIEW, LOCK] {
            let _ = files::remove(self.path.with_extension(companion));
        }
    }
}

pub(super) async fn write_drawing(path: &Path, drawing: Pattern) -> Result<()> {
    // Readers go by the content, so a huge drawing can be macrocell under the same name.
    write_atomically(path, |out| Format::best_for(&drawing).write(&drawing, out))?;
    drop(drawing);
    files::stored(path).await.map_err(failed(path))
}

/// A drawing comes back without them too, so a failure is not worth the user's attention.
pub(super) fn write_whereabouts(path: &Path, whereabouts: &str) {
    let _ =
        write_atomically(&path.with_extension(VIEW), |out| out.write_all(whereabouts.as_bytes()));
}

pub(super) fn open(path: &Path) -> Result<Opening> {
    let label = text!("title-recovered");
    let drawing =
        Opening { label, origin: Origin::Other, is_recovered: true, ..Opening::of_file(path)? };
    let whereabouts =
        files::open(&path.with_extension(VIEW)).ok().and_then(|file| read_text(file).ok());
    Ok(drawing.with_whereabouts(&whereabouts.unwrap_or_default()))
}
