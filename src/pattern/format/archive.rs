//! Zip archives, as Golly's collection has them: a pattern with its rule tables.
//!
//! An archive is read in memory. The names in it are only compared and shown, and never opened.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use zip::ZipArchive;

use super::{
    detect, extension, input, is_table_file,
    text::{Lines, Member, quoted},
};
use crate::error::{Error, Result};

const MOST_FILES: usize = 10_000;
/// Golly shows these, and never takes them for patterns.
const DOCUMENTS: [&str; 5] = ["txt", "doc", "htm", "html", "md"];

pub(super) struct Archive {
    /// The first pattern.
    pub(super) pattern: Member,
    pub(super) tables: Vec<Member>,
    /// The name of the first script, if there is one.
    pub(super) script: Option<String>,
}

impl Archive {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let damaged = |why| {
            Error::Pattern(format!(
                "its zip archive cannot be read: {}",
                super::printable(&format!("{why}"))
            ))
        };
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if zip.len() > MOST_FILES {
            return Err(Error::Pattern(format!("an archive may hold at most {MOST_FILES} files")));
        }
        let (mut pattern, mut tables, mut script) = (None, Vec::new(), None);
        let mut room = input::MAX_BYTES;
        for index in 0..zip.len() {
            let path =
                String::from_utf8_lossy(zip.by_index_raw(index).map_err(damaged)?.name_raw())
                    .into_owned();
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            let (is_table, ending) = (is_table_file(Path::new(&name)), extension(Path::new(&name)));
            if name.is_empty() || name.starts_with('.') || DOCUMENTS.contains(&ending.as_str()) {
                continue;
            } else if detect::SCRIPT_EXTENSIONS.contains(&ending.as_str()) {
                script = script.or(Some(name));
            } else if is_table || pattern.is_none() {
                let text = unpack(zip.by_index(index).map_err(damaged)?, &mut room)
                    .map_err(|why| within(&name, why))?;
                if is_table {
                    tables.push(Member { name, text });
                } else if detect::is_pattern_file(Lines::new(&text)) {
                    pattern = Some(Member { name, text });
                }
            }
        }
        let problem = match (pattern, &script) {
            (Some(pattern), _) => return Ok(Self { pattern, tables, script }),
            (None, Some(name)) => {
                format!("only the script {}, which cellforge does not run", quoted(name))
            }
            (None, None) => "no pattern".into(),
        };
        Err(Error::Pattern(format!("this zip archive holds {problem}")))
    }
}

/// The text of a file, whose length is taken from the `room` that all of them share.
fn unpack(file: impl Read, room: &mut usize) -> Result<String> {
    let mut file = file.take(*room as u64 + 1);
    let text = input::read_text(&mut file);
    let length = text.as_ref().map_or(0, String::len).max(*room + 1 - file.limit() as usize);
    let too_long = || {
        Error::Pattern(format!("an archive may unpack to at most {} MiB", input::MAX_BYTES >> 20))
    };
    *room = room.checked_sub(length).ok_or_else(too_long)?;
    text
}

/// An error about one file of an archive.
pub(super) fn within(name: &str, problem: Error) -> Error {
    match problem {
        Error::Pattern(why) => Error::Pattern(format!("{} in the archive: {why}", quoted(name))),
        other => other,
    }
}
