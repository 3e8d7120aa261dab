//! The `-o` of a sweep or a census, which is a CSV file or `-` for standard output.

use std::path::Path;

use anyhow::{Result, bail};

use super::WrongUsage;
use crate::{
    export::{Contents, Guard},
    lab::OldTable,
    pattern::format::extension,
};

pub(super) fn claim(guard: &mut Guard, path: &Path, table: Contents, old: OldTable) -> Result<()> {
    if path == "-" && old == OldTable::Resume {
        bail!(WrongUsage("--resume needs a file, not `-o -`".into()));
    } else if path == "-" {
        return Ok(());
    } else if extension(path) != "csv" {
        bail!("{}: the table is CSV, so its name ends in .csv", path.display());
    }
    Ok(guard.claim(path, table)?)
}

/// What `--resume` and `--replace` ask for.
pub(super) fn old_table(resume: bool, replace: bool) -> OldTable {
    match (resume, replace) {
        (true, _) => OldTable::Resume,
        (_, true) => OldTable::Replace,
        _ => OldTable::Protect,
    }
}
