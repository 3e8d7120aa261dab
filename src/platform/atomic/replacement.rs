//! A temporary file that takes the place of another in one step.

use std::{
    ffi::OsString,
    fs::{self, File, Metadata},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::flush::flush_to_disk;
/// On Windows a file cannot be replaced while another program has it open, and a virus scanner or
/// a backup opens every new file for a moment. These attempts span two seconds.
const RENAME_ATTEMPTS: u32 = if cfg!(windows) { 20 } else { 1 };
const RENAME_PAUSE: Duration = Duration::from_millis(100);

/// The temporary files of this process that have names.
static NAMED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn named() -> MutexGuard<'static, Vec<PathBuf>> {
    NAMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file. It is for a process that is about to exit without unwinding.
pub(crate) fn discard_pending_files() {
    for path in named().drain(..) {
        let _ = fs::remove_file(path);
    }
}

pub(super) struct Replacement {
    destination: PathBuf,
    /// On Linux the file has no name until just before it is renamed, so a kill removes it.
    pub(super) name: Option<TemporaryName>,
}

impl Replacement {
    /// Makes an empty file, with the permissions of the one that it will replace.
    pub(super) fn begin(destination: PathBuf, make: MakeFile) -> io::Result<(File, Self)> {
        let old = fs::metadata(&destination).ok();
        if old.as_ref().is_some_and(Metadata::is_dir) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let (file, name) = make(folder_of(&destination))?;
        if let Some(old) = old {
            copy_permissions(&old, &file);
        }
        Ok((file, Self { destination, name }))
    }

    /// If the destination cannot be replaced, the file is kept beside it, and the error says where.
    pub(super) fn commit(self, file: File) -> io::Result<()> {
        let folder = folder_of(&self.destination);
        flush_to_disk(&file)?;
        let name = match self.name {
            Some(name) => name,
            None => TemporaryName::make(folder, |path| unnamed::link(&file, path))?.1,
        };
        drop(file);
        let renamed = retry(RENAME_ATTEMPTS, || fs::rename(&name.0, &self.destination));
        let outcome = renamed.map_err(|cause| keep_beside(&self.destination, name, &cause));
        sync_folder_of(&self.destination);
        outcome
    }
}

/// [`temporary_file`] or [`named_temporary_file`].
pub(super) type MakeFile = fn(&Path) -> io::Result<(File, Option<TemporaryName>)>;

/// An empty file in `folder`, and its name if it must have one.
pub(super) fn temporary_file(folder: &Path) -> io::Result<(File, Option<TemporaryName>)> {
    unnamed::create(folder).map(|file| (file, None)).or_else(|_| named_temporary_file(folder))
}

pub(super) fn named_temporary_file(folder: &Path) -> io::Result<(File, Option<TemporaryName>)> {
    let (file, name) = TemporaryName::make(folder, |path| File::create_new(path))?;
    Ok((file, Some(name)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Makes a new name outlast a power cut, on the systems that can open a folder.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| flush_to_disk(&folder));
}

/// Does what it can: some file systems have no permissions, and only root can give a file away.
fn copy_permissions(old: &Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), None);
        let _ = fchown(new, None, Some(old.gid()));
    }
    let _ = new.set_permissions(old.permissions());
}

pub(super) fn retry(attempts: u32, mut action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 1..attempts {
        if action().is_ok() {
            return Ok(());
        }
        std::thread::sleep(RENAME_PAUSE);
    }
    action()
}

/// Keeps a file that could not replace `destination`, and returns the error that says so.
fn keep_beside(destination: &Path, name: TemporaryName, cause: &io::Error) -> io::Error {
    // A run that saves again and again makes only one such file, and never takes another run's.
    let mut spare_name = OsString::from(format!("rescued-{}-", std::process::id()));
    spare_name.push(destination.file_name().unwrap_or_default());
    let spare = destination.with_file_name(spare_name);
    let temporary = name.keep();
    let kept = if fs::rename(&temporary, &spare).is_ok() { spare } else { temporary };
    let message = format!("cannot replace it ({cause}), so the new file is {}", kept.display());
    io::Error::new(cause.kind(), message)
}

/// The name of a hidden file, which is removed on a drop or by [`discard_pending_files`].
pub(super) struct TemporaryName(PathBuf);

impl TemporaryName {
    /// Tries names in `folder` until `create` finds one that is free.
    pub(super) fn make<T>(
        folder: &Path,
        create: impl Fn(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        let mut named = named();
        let mut number = 0u64;
        loop {
            number += 1;
            let path = folder.join(format!(".cellforge-{}-{number}.tmp", std::process::id()));
            // A name that has just been renamed away is still to be removed by its owner.
            if named.contains(&path) {
                continue;
            }
            match create(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(cause),
                Ok(made) => {
                    named.push(path.clone());
                    return Ok((made, Self(path)));
                }
            }
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    fn keep(mut self) -> PathBuf {
        named().retain(|path| *path != self.0);
        std::mem::take(&mut self.0)
    }
}

impl Drop for TemporaryName {
    fn drop(&mut self) {
        let mut named = named();
        if let Some(index) = named.iter().position(|path| *path == self.0) {
            let _ = fs::remove_file(named.swap_remove(index));
        }
    }
}

/// Files that are made without a name, and given one later.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::{
        fs::{self, File},
        io,
        os::{fd::AsRawFd, unix::fs::OpenOptionsExt},
        path::{Path, PathBuf},
    };

    use nix::{
        fcntl::{AT_FDCWD, AtFlags, OFlag},
        sys::statfs::{BTRFS_SUPER_MAGIC, fstatfs},
    };

    /// Fails on the file systems that have no such files, NFS among them.
    pub(super) fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlag::O_TMPFILE.bits();
        let file = File::options().read(true).write(true).custom_flags(flags).open(folder)?;
        // Without /proc, the file could never be given a name.
        fs::metadata(descriptor_path(&file))?;
        Ok(file)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let source = descriptor_path(file);
        nix::unistd::linkat(AT_FDCWD, &source, AT_FDCWD, path, AtFlags::AT_SYMLINK_FOLLOW)?;
        // Btrfs does not sync a file while it has no name. Elsewhere, syncing again would only
        // lengthen the moment in which a kill leaves the name behind.
        if fstatfs(file).is_ok_and(|system| system.filesystem_type() == BTRFS_SUPER_MAGIC) {
            file.sync_all()?;
        }
        Ok(())
    }

    fn descriptor_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub(super) fn create(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
