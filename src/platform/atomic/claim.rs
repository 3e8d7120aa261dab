//! A claim on the name of an output, which keeps other runs from writing to it.
//!
//! The file itself cannot be locked: it may not exist yet, and each save puts a new one in its place.

use std::{io, path::Path, thread::sleep, time::Duration};

use sha2::{Digest, Sha256};

use super::disk::destination;

/// Two runs that start together can each see the other's claim. They then try again, at
/// different times.
const ATTEMPTS: u32 = 4;

/// It ends on a drop, or however the process does.
pub(crate) struct Claim {
    /// On a file system with no locks, going on without one is better than stopping.
    _lock: Option<lock::NameLock>,
}

impl Claim {
    /// `None` if another has claimed the file that `path` leads to.
    pub(crate) fn take(path: &Path) -> io::Result<Option<Self>> {
        let file = destination(path)?;
        for _ in 0..ATTEMPTS {
            match lock::NameLock::take(&file) {
                Ok(Some(lock)) => return Ok(Some(Self { _lock: Some(lock) })),
                Ok(None) => sleep(Duration::from_millis(5 + u64::from(std::process::id() % 32))),
                Err(_) => return Ok(Some(Self { _lock: None })),
            }
        }
        Ok(None)
    }
}

/// A number that stands for a name, in every process alike.
fn number_of(name: &[u8]) -> u64 {
    Sha256::digest(name).iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// A lock on one byte of the folder, whose place stands for the name. A kill leaves nothing behind.
#[cfg(target_os = "linux")]
mod lock {
    use std::{fs::File, io, path::Path};

    use nix::{
        fcntl::{FcntlArg, fcntl},
        libc::{F_RDLCK, F_UNLCK, F_WRLCK, SEEK_SET, c_int, c_short, flock, off_t},
    };

    pub(super) struct NameLock {
        folder: File,
        place: off_t,
    }

    impl NameLock {
        /// A folder can only be locked for reading, which excludes nobody. So this locks it, and
        /// then asks whether anyone else has.
        pub(super) fn take(file: &Path) -> io::Result<Option<Self>> {
            let name = file.file_name().unwrap_or_default().as_encoded_bytes();
            let lock = Self {
                folder: File::open(file.parent().unwrap_or(file))?,
                place: super::number_of(name) as off_t & off_t::MAX,
            };
            fcntl(&lock.folder, FcntlArg::F_OFD_SETLK(&lock.request(F_RDLCK)))?;
            let mut obstacle = lock.request(F_WRLCK);
            fcntl(&lock.folder, FcntlArg::F_OFD_GETLK(&mut obstacle))?;
            Ok((c_int::from(obstacle.l_type) == F_UNLCK).then_some(lock))
        }

        fn request(&self, kind: c_int) -> flock {
            let (l_type, l_whence) = (kind as c_short, SEEK_SET as c_short);
            flock { l_type, l_whence, l_start: self.place, l_len: 1, l_pid: 0 }
        }
    }

    /// Closing the folder is not enough, as a forked process may still have it open.
    impl Drop for NameLock {
        fn drop(&mut self) {
            let _ = fcntl(&self.folder, FcntlArg::F_OFD_SETLK(&self.request(F_UNLCK)));
        }
    }
}

/// A locked file among the user's temporary files, whose name stands for the path.
#[cfg(not(target_os = "linux"))]
mod lock {
    use std::{
        io,
        path::{Path, PathBuf},
    };

    use crate::platform::files;

    pub(super) struct NameLock {
        path: PathBuf,
        _lock: files::Lock,
    }

    impl NameLock {
        pub(super) fn take(file: &Path) -> io::Result<Option<Self>> {
            // The usual file systems of Windows and macOS ignore letter case.
            let number = super::number_of(file.to_string_lossy().to_lowercase().as_bytes());
            let path = std::env::temp_dir().join(format!("cellforge-{number:016x}.lock"));
            Ok(files::Lock::take(&path)?.map(|lock| Self { path, _lock: lock }))
        }
    }

    impl Drop for NameLock {
        fn drop(&mut self) {
            let _ = files::remove(&self.path);
        }
    }
}
