//! The file that a long job keeps its table in.

use std::{fmt::Display, fs::File, io, path::Path};

use crate::{
    error::{Error, Result},
    platform::atomic::{failed, open_as_only_writer},
};

/// What becomes of the work that a table holds already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OldTable {
    /// The job is refused, unless the table is finished and the job would make it again.
    Protect,
    Resume,
    Replace,
}

/// Opens or makes the file, and keeps other jobs from writing to it. `job` is what they are called.
pub(super) fn lock(path: &Path, job: &str) -> Result<File> {
    let Some(file) = open_as_only_writer(path).map_err(failed(path))? else {
        let why = format_args!("another {job} is writing to it, or a program has locked it");
        return Err(failed(path)(io::Error::new(io::ErrorKind::ResourceBusy, why.to_string())));
    };
    if !file.metadata().map_err(failed(path))?.is_file() {
        return Err(refusal(path, "it is not a plain file; `-o -` writes to standard output"));
    }
    Ok(file)
}

pub(super) fn refusal(path: &Path, why: impl Display) -> Error {
    Error::World(format!("{}: {why}", path.display()))
}

/// Refuses to replace the table of another `job`. `why` says how the two differ.
pub(super) fn of_another(path: &Path, job: &str, why: impl Display) -> Error {
    refusal(
        path,
        format_args!("it is another {job}'s table: {why}. Give another name, or add --replace"),
    )
}
