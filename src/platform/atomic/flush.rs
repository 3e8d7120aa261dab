//! Making what was written outlast a power cut.

use std::{fs::File, io};

/// Waits until the file is on its disk.
pub(crate) fn flush_to_disk(file: &File) -> io::Result<()> {
    or_plain_fsync(file.sync_all(), file)
}

/// On a Mac, Rust asks for `F_FULLFSYNC`. An SMB share answers `ENOTSUP` to that, and FUSE `EINVAL`.
#[cfg(unix)]
fn or_plain_fsync(outcome: io::Result<()>, file: &File) -> io::Result<()> {
    use nix::errno::Errno;

    match outcome.as_ref().err().and_then(io::Error::raw_os_error).map(Errno::from_raw) {
        Some(Errno::ENOTSUP | Errno::EINVAL | Errno::ENOTTY) => Ok(nix::unistd::fsync(file)?),
        _ => outcome,
    }
}

#[cfg(not(unix))]
fn or_plain_fsync(outcome: io::Result<()>, _: &File) -> io::Result<()> {
    outcome
}

#[cfg(all(test, unix))]
mod tests {
    use nix::errno::Errno;

    use super::*;

    #[test]
    fn a_share_that_lacks_the_full_flush_gets_the_plain_one_and_a_full_disk_is_still_an_error() {
        let file = tempfile::tempfile().unwrap();
        let after =
            |answer: Errno| or_plain_fsync(Err(answer.into()), &file).map_err(|why| why.kind());
        assert_eq!([Errno::ENOTSUP, Errno::EINVAL].map(after), [Ok(()), Ok(())]);
        assert_eq!(after(Errno::ENOSPC), Err(io::ErrorKind::StorageFull));
    }
}
