//! Writing macrocell, with each different square once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{FIRST_LINE, PICTURE_LEVEL};
use crate::{
    pattern::{
        Pattern,
        format::{
            notes::{self, Labels},
            own,
            setting::{Setting, as_stored},
        },
    },
    tree::{
        LEAF_LEVEL, Node, Plane,
        node::{corners_within_leaf, state_at},
    },
};

const LABELS: Labels = Labels { name: "#N", author: "#O", comment: "#C" };
/// After this many lines the writer forgets them, and may write one again. A large soup has so many
/// different squares that remembering them all would take many times the memory of its grid.
const MOST_REMEMBERED: usize = 3_500_000;

pub(in crate::pattern::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let stored = as_stored(pattern).map_err(io::Error::other)?;
    let tree = stored.cells.to_tree().map_err(io::Error::other)?;
    writeln!(out, "{FIRST_LINE}\n#R {}", Setting::of(pattern))?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    notes::write(&stored, &LABELS, out)?;
    let mut writer = Writer {
        out,
        has_pictures: pattern.rule.states() == 2 && pattern.rule.definition().is_none(),
        written: 0,
        lines: FxHashMap::default(),
        nodes: FxHashMap::default(),
    };
    writer.node(tree.root(), tree.level())?;
    own::write_ending(pattern, LABELS.comment, out)
}

#[derive(PartialEq, Eq, Hash)]
enum Entry {
    /// Eight rows of eight two-state cells.
    Picture([u8; 8]),
    /// A level and four quarters: states at level 1, and otherwise earlier lines.
    Branch(u32, [u32; 4]),
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    /// Golly's two-state engine wants pictures, and its others want states.
    has_pictures: bool,
    written: u32,
    /// The number of each line so far, from 1. 0 stands for empty space.
    lines: FxHashMap<Entry, u32>,
    /// The same for the tree's nodes, by their addresses.
    nodes: FxHashMap<usize, u32>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node, level: u32) -> io::Result<u32> {
        if node.is_empty() {
            return Ok(0);
        }
        if let Some(&line) = self.nodes.get(&node.address()) {
            return Ok(line);
        }
        let line = if level == LEAF_LEVEL {
            self.part_of_leaf(node.planes(), (0, 0), level)?
        } else {
            self.branch(level, |writer, at| writer.node(&node.quarters()[at], level - 1))?
        };
        self.nodes.insert(node.address(), line);
        Ok(line)
    }

    fn part_of_leaf(
        &mut self,
        planes: &[Plane],
        (x, y): (usize, usize),
        level: u32,
    ) -> io::Result<u32> {
        if level == 0 {
            return Ok(state_at(planes, x, y).into());
        }
        if level == PICTURE_LEVEL && self.has_pictures {
            return self
                .line(Entry::Picture(std::array::from_fn(|row| (planes[0][y + row] >> x) as u8)));
        }
        let corners = corners_within_leaf((x, y), level);
        self.branch(level, |writer, at| writer.part_of_leaf(planes, corners[at], level - 1))
    }

    fn branch(
        &mut self,
        level: u32,
        quarter: impl Fn(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let quarters = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.line(Entry::Branch(level, quarters))
    }

    /// The number of the line that says `entry`, which is written now if it is new.
    fn line(&mut self, entry: Entry) -> io::Result<u32> {
        if matches!(
            entry,
            Entry::Picture([0, 0, 0, 0, 0, 0, 0, 0]) | Entry::Branch(_, [0, 0, 0, 0])
        ) {
            return Ok(0);
        }
        if let Some(&line) = self.lines.get(&entry) {
            return Ok(line);
        }
        match entry {
            Entry::Branch(level, [nw, ne, sw, se]) => {
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?
            }
            Entry::Picture(rows) => self.out.write_all(&picture(rows))?,
        }
        let too_many = || io::Error::other("the pattern has too many nodes for macrocell");
        self.written = self.written.checked_add(1).ok_or_else(too_many)?;
        if self.lines.len() == MOST_REMEMBERED {
            self.lines.clear();
        }
        self.lines.insert(entry, self.written);
        Ok(self.written)
    }
}

/// Empty cells at the end of a row, and empty rows at the bottom, are left out.
fn picture(rows: [u8; 8]) -> Vec<u8> {
    let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    let mut text = Vec::new();
    for row in &rows[..height] {
        text.extend(
            (0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }),
        );
        text.push(b'$');
    }
    text.push(b'\n');
    text
}
