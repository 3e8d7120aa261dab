//! Output files on a disk, or down a pipe.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf, absolute},
};

use super::{
    failed,
    flush::flush_to_disk,
    replacement::{
        MakeFile, Replacement, TemporaryName, named_temporary_file, sync_folder_of, temporary_file,
    },
};
use crate::error::Result;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// An output file. As a rule, what is written reaches the path at [`PendingFile::commit`], and is
/// discarded on a drop.
pub(crate) struct PendingFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The bytes that have been written and not taken back.
    length: u64,
    target: Target,
}

enum Target {
    Replacement(Replacement),
    /// A pipe or a device, which is written directly: renaming would destroy it.
    Stream,
    /// A temporary file, which is copied to a pipe or a device at the end.
    Spool(Option<TemporaryName>),
    /// The file itself.
    InPlace,
}

impl PendingFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        if is_stream(path) {
            return Ok(Self::new(path, File::create(path).map_err(failed(path))?, Target::Stream));
        }
        Self::through_temporary_file(path, temporary_file)
    }

    /// As [`PendingFile::create`], but [`PendingFile::truncate`] works even if `path` is a pipe.
    pub(crate) fn revisable(path: &Path) -> Result<Self> {
        Self::through_temporary_file(path, temporary_file)
    }

    /// A revisable file, with the absolute path at which another program can write it until its commit.
    pub(crate) fn for_another_program(path: &Path) -> Result<(Self, PathBuf)> {
        let file = Self::through_temporary_file(path, named_temporary_file)?;
        let name = match &file.target {
            Target::Replacement(Replacement { name, .. }) | Target::Spool(name) => name.as_ref(),
            Target::Stream | Target::InPlace => None,
        };
        let name = name.map_or(Err(io::ErrorKind::NotFound.into()), |name| absolute(name.path()));
        Ok((file, name.map_err(failed(path))?))
    }

    fn through_temporary_file(path: &Path, make: MakeFile) -> Result<Self> {
        if is_stream(path) {
            let folder = std::env::temp_dir();
            let (file, name) = make(&folder).map_err(failed(&folder))?;
            return Ok(Self::new(path, file, Target::Spool(name)));
        }
        let begun = destination(path).and_then(|file| Replacement::begin(file, make));
        let (file, replacement) = begun.map_err(failed(path))?;
        Ok(Self::new(path, file, Target::Replacement(replacement)))
    }

    /// Opens the file itself, so that what is written outlasts a kill. It keeps what it holds
    /// until [`PendingFile::truncate`] says where to write.
    pub(crate) fn in_place(path: &Path) -> Result<Self> {
        let Some(file) = open_as_only_writer(path).map_err(failed(path))? else {
            let why = "another run is writing to it, or a program has locked it";
            return Err(failed(path)(io::Error::new(io::ErrorKind::ResourceBusy, why)));
        };
        sync_folder_of(&destination(path).map_err(failed(path))?);
        Ok(Self::new(path, file, Target::InPlace))
    }

    fn new(path: &Path, file: File, target: Target) -> Self {
        Self { path: path.into(), writer: BufWriter::new(file), length: 0, target }
    }

    /// Fails if [`PendingFile::create`] would, and changes nothing.
    pub(crate) fn check(path: &Path) -> Result<()> {
        // The reader of a pipe would take a trial opening for the whole, empty file.
        if !is_stream(path) {
            Self::create(path)?;
        }
        Ok(())
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    /// What has been written, unless it has gone down a pipe. After reading it, call
    /// [`PendingFile::truncate`] to say where to write.
    pub(crate) fn contents(&mut self) -> io::Result<Option<&File>> {
        if matches!(self.target, Target::Stream) {
            return Ok(None);
        }
        self.writer.flush()?;
        Ok(Some(self.writer.get_ref()))
    }

    /// Takes back all but the first `length` bytes, unless they have gone down a pipe.
    pub(crate) fn truncate(&mut self, length: u64) -> io::Result<()> {
        if let Some(mut file) = self.contents()? {
            file.set_len(length)?;
            self.length = file.seek(SeekFrom::Start(length))?;
        }
        Ok(())
    }

    /// Makes what has been written outlast a power cut, if it is written in place.
    pub(crate) fn sync(&mut self) -> io::Result<()> {
        if matches!(self.target, Target::InPlace) {
            self.writer.flush()?;
            flush_to_disk(self.writer.get_ref())?;
        }
        Ok(())
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        self.writer.flush().map_err(failed(&self.path))?;
        let (file, _) = self.writer.into_parts();
        match self.target {
            Target::Replacement(replacement) => replacement.commit(file),
            Target::Stream => Ok(()),
            Target::Spool(_name) => copy_to_stream(file, &self.path),
            Target::InPlace => flush_to_disk(&file),
        }
        .map_err(failed(&self.path))
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(bytes)?;
        self.length += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn copy_to_stream(mut file: File, path: &Path) -> io::Result<()> {
    file.rewind()?;
    io::copy(&mut file, &mut File::create(path)?)?;
    Ok(())
}

/// Opens the file for reading and writing, or gives `None` if another process has done so. Anyone may
/// still read it.
pub(crate) fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);

    // A lock on Windows would keep readers out too. There the file is shared with readers only.
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        match options.share_mode(FILE_SHARE_READ).open(path) {
            Err(why) if why.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            // Some network file systems have no locks, and the sweep goes on without one there.
            Ok(()) | Err(fs::TryLockError::Error(_)) => Ok(Some(file)),
        }
    }
}

/// Whether `path` is a pipe or a device.
pub(crate) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir())
}

/// The file that writing to `path` would make or replace. A link stays a link, even if what it
/// points to does not exist yet.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            // Some Windows drives cannot be made canonical.
            Err(_) => return Ok(folder.canonicalize().unwrap_or(folder.into()).join(name)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}
