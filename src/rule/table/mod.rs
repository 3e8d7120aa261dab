//! Rule tables: Golly's `.rule` files, which list what becomes of a cell beside any neighbours.

mod compile;
mod fold;
mod icons;
mod looks;
mod symmetry;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;

use std::{
    borrow::Borrow,
    fmt::Display,
    hash::{Hash, Hasher},
};

use super::Marked;
use crate::grid::Lattice;
use compile::Budget;

pub(super) use fold::Fold;
pub(crate) use icons::Icons;
pub(crate) use tree::Tree;
pub(super) use tree::place;

/// A rule with its own states. It is known by its text, since all the rest follows from that.
pub(crate) struct Table {
    /// A whole `.rule` file, whose first line is `@RULE` and the name. A table that is built in has
    /// only that line.
    text: String,
    pub(crate) tree: Tree,
    /// Red, green and blue for each state, where the file gives them.
    pub(crate) colours: Vec<Option<[u8; 3]>>,
    /// For each state, where the file gives one.
    pub(crate) state_names: Vec<Option<String>>,
    pub(super) icons: Option<Icons>,
    pub(super) lattice: Lattice,
    pub(super) origin: Origin,
}

/// Where a table's transitions are from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Text,
    Marked(Marked),
    /// One of von Neumann's machines, whose states are arrows.
    Machine,
}

/// A line that is not blank, without the blanks around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// A heading that cellforge has supplied comes before line 1.
    number: isize,
    text: &'a str,
}

/// The lines under a heading such as `@TABLE`.
struct Section<'a> {
    heading: Line<'a>,
    lines: Vec<Line<'a>>,
}

impl Table {
    /// Compiles `text`, whose first line has the number `first_line` in the file that it is from.
    pub(super) fn compile(text: String, first_line: isize) -> Result<Self, String> {
        let sections = sections(&text, first_line);
        let lines_of = |name| {
            let section = sections.iter().find(|section| section.is(name));
            section.map_or(&[][..], |section| &section.lines)
        };
        // A file may have both, and Golly takes the first.
        let tree = match sections.iter().find(|section| section.is("@TABLE") || section.is("@TREE"))
        {
            Some(section) if section.is("@TREE") => Tree::read(section)?,
            Some(section) => compile::compile(&transitions::read(section)?, Budget::default())?,
            None => return Err("it has neither a @TABLE nor a @TREE section".into()),
        };
        let colours = looks::colours(lines_of("@COLORS"), tree.states());
        let state_names = looks::names(lines_of("@NAMES"), tree.states());
        let icons = Icons::read(lines_of("@ICONS"));
        // A hexagon and its neighbours are seven cells. Trees say it by the name of their icons.
        let has_hexagons =
            tree.places.len() == 7 || lines_of("@ICONS").iter().any(|line| line.text == "hexagons");
        let lattice = if has_hexagons { Lattice::Hexagons } else { Lattice::Squares };
        Ok(Self { text, tree, colours, state_names, icons, lattice, origin: Origin::Text })
    }

    /// The text by which a table that is built in is known.
    pub(super) fn heading(name: &str) -> String {
        format!("@RULE {name}\n")
    }

    /// A table that is built in. `looks` are the names and colours of its states from 1 on.
    pub(super) fn built_in(name: &str, tree: Tree, looks: &[(&str, u32)], origin: Origin) -> Self {
        let (mut colours, mut state_names) = (vec![None], vec![None]);
        for &(state_name, colour) in &looks[..usize::from(tree.states()) - 1] {
            let [_, red, green, blue] = colour.to_be_bytes();
            colours.push(Some([red, green, blue]));
            state_names.push(Some(state_name.into()));
        }
        Self {
            text: Self::heading(name),
            tree,
            colours,
            state_names,
            icons: None,
            lattice: Lattice::Squares,
            origin,
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.text.lines().next().and_then(|line| line.strip_prefix("@RULE ")).unwrap_or_default()
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// A checksum of the transitions, whatever the comments, blanks and colours. Saved files hold
    /// it, so it must stay the same in later releases.
    pub(crate) fn checksum(&self) -> u32 {
        let sections = sections(&self.text, 1);
        let transitions =
            sections.iter().find(|section| section.is("@TABLE") || section.is("@TREE"));
        let mut checksum = flate2::Crc::new();
        for line in transitions.into_iter().flat_map(Section::statements) {
            let words = line.text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            checksum.update(format!("{}\n", words.collect::<Vec<_>>().join(" ")).as_bytes());
        }
        checksum.sum()
    }
}

fn sections(text: &str, first_line: isize) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (number, text) in (first_line..).zip(text.lines().map(str::trim)) {
        let line = Line { number, text };
        if text.starts_with('@') {
            sections.push(Section { heading: line, lines: Vec::new() });
        } else if let Some(section) = sections.last_mut()
            && !text.is_empty()
        {
            section.lines.push(line);
        }
    }
    sections
}

impl<'a> Section<'a> {
    fn is(&self, name: &str) -> bool {
        self.heading.without_comment().text.eq_ignore_ascii_case(name)
    }

    /// The lines that hold more than a comment.
    fn statements(&self) -> impl Iterator<Item = Line<'a>> {
        self.lines.iter().map(|line| line.without_comment()).filter(|line| !line.text.is_empty())
    }
}

impl<'a> Line<'a> {
    fn without_comment(self) -> Self {
        Self { text: self.text.split('#').next().unwrap_or_default().trim_end(), ..self }
    }

    fn error(self, problem: impl Display) -> String {
        format!("line {}: {problem}", self.number.max(1))
    }

    /// What follows `key` and a colon or an equals sign.
    fn value_of(self, key: &str) -> Option<&'a str> {
        let (found, value) = self.text.split_once([':', '='])?;
        found.trim_end().eq_ignore_ascii_case(key).then(|| value.trim_start())
    }

    fn number_of_states(self, value: &str) -> Result<u16, String> {
        let states = value.parse().ok().filter(|states| (2..=256).contains(states));
        states.ok_or_else(|| self.error("the number of states must be from 2 to 256"))
    }
}

/// The start of a word from a file, fit for a message.
fn quoted(word: &str) -> String {
    format!("{:?}", &word[..word.floor_char_boundary(40)])
}

impl Borrow<str> for &Table {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
