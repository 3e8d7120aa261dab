//! Writing plaintext: a picture in `.` and `O`, with comments after `!`. `picture` reads it.

use std::io::{self, Write};

use super::{
    notes::{self, Labels},
    own,
    world_comment::write_world,
};
use crate::pattern::Pattern;

const LABELS: Labels = Labels { name: "!Name:", author: "!Author:", comment: "!" };

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let cells = &pattern.patch().map_err(io::Error::other)?.grid;
    notes::write(pattern, &LABELS, out)?;
    write_world(pattern, LABELS.comment, out)?;
    let mut row = Vec::new();
    for y in 0..cells.size().height() {
        row.clear();
        cells.for_each_run(y, |columns, _| {
            row.resize(columns.start as usize, b'.');
            row.resize(columns.end as usize, b'O');
        });
        // Some programs pass over empty lines.
        row.resize(row.len().max(1), b'.');
        row.push(b'\n');
        out.write_all(&row)?;
    }
    own::write_ending(pattern, LABELS.comment, out)
}
