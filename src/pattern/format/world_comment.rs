//! The comment that gives plaintext and Life 1.06 their rule, grid, place and generation.

use std::io::{self, Write};

use super::{
    own::{WORLD, after_label, check_end},
    setting::Setting,
    text::{Line, Lines, quoted},
};
use crate::{
    error::Result,
    grid::{Point, Region, Size},
    pattern::Pattern,
    tree::MAX_LEVEL,
};

pub(super) fn write_world(pattern: &Pattern, mark: &str, out: &mut dyn Write) -> io::Result<()> {
    let (rule, generation) = (Setting::of(pattern), pattern.generation);
    let Region { x, y, width, height } = pattern.cells.area();
    writeln!(
        out,
        "{mark} {WORLD} rule={rule} at={x},{y} size={width}x{height} generation={generation}"
    )
}

/// A file that has this comment also ends with [`END`](super::own::END).
#[derive(Clone, Copy)]
pub(super) struct WorldComment<'a> {
    line: Line<'a>,
    fields: &'a str,
}

impl<'a> WorldComment<'a> {
    pub(super) fn on(line: Line<'a>) -> Option<Self> {
        after_label(line.text, WORLD).map(|fields| Self { line, fields })
    }

    /// The comment of a file, which is refused if it has lost its end or holds two worlds.
    pub(super) fn find(mut lines: Lines<'a>) -> Result<Option<Self>> {
        let Some(comment) = lines.find_map(Self::on) else { return Ok(None) };
        check_end(lines)?;
        match lines.find_map(Self::on) {
            Some(Self { line, .. }) => Err(line.error(line.text, "another pattern starts here")),
            None => Ok(Some(comment)),
        }
    }

    /// Fields that later releases may add are passed over.
    fn field(self, name: &str) -> Result<&'a str> {
        let mut fields = self.fields.split_whitespace().filter_map(|field| field.split_once('='));
        let found = fields.find(|&(key, _)| key == name).map(|(_, value)| value);
        found.ok_or_else(|| {
            self.line.error(self.line.text, format!("{} lacks its {name}=", quoted(WORLD)))
        })
    }

    pub(super) fn read_into(self, setting: &mut Setting) -> Result<()> {
        setting.read_rule(self.line, self.field("rule")?)?;
        setting.generation = self.line.generation(self.field("generation")?)?;
        setting.is_literal = true;
        Ok(())
    }

    /// Where the first cell of the first row lies.
    pub(super) fn corner(self) -> Result<Point> {
        self.line.position_within(self.field("at")?, MAX_LEVEL - 1)
    }

    /// The size of the cells' bounding box, if a grid can have it.
    pub(super) fn size(self) -> Option<Size> {
        self.field("size").ok()?.parse().ok()
    }
}
