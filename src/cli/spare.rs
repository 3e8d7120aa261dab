//! The names of the files that stand in for an output: macrocell for a pattern that has outgrown
//! its format, and the rest of a film.

use std::path::{Path, PathBuf};

use crate::{grid::Generation, pattern::format::extension};

/// `a.mc` for `a.rle` or `a.rle.gz`, and then `a-2.mc` and so on.
fn numbered(output: &Path, number: usize) -> PathBuf {
    let bare = output.with_extension("");
    let bare = if extension(output) == "gz" { bare.with_extension("") } else { bare };
    let mut name = bare.into_os_string();
    name.push(if number == 1 { ".mc".into() } else { format!("-{number}.mc") });
    name.into()
}

/// The files that have such names already.
pub(super) fn spares_beside(output: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| numbered(output, number)).take_while(|name| name.symlink_metadata().is_ok())
}

pub(super) fn free_name_beside(output: &Path) -> PathBuf {
    numbered(output, spares_beside(output).count() + 1)
}

/// `a-from-500.gif` for `a.gif` and generation 500.
pub(super) fn name_of_sequel(film: &Path, generation: Generation) -> PathBuf {
    let mut name = film.with_extension("").into_os_string();
    name.push(format!("-from-{generation}.{}", extension(film)));
    name.into()
}
