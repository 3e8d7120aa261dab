//! The lines of a lesson's file: `Key: value`, which indented lines continue.

use std::fmt::Display;

use crate::{
    error::{Error, Result},
    pattern::format::{lines, printable, quoted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Lesson,
    Step,
    Text,
    Pattern,
    Cells,
    Soup,
    Seed,
    Rule,
    Size,
    Edges,
    At,
    Invert,
    Probe,
    Speed,
    Stop,
    Neighbours,
    Check,
    Goal,
}

impl Key {
    #[rustfmt::skip]
    const ALL: [Self; 18] = [
        Self::Lesson, Self::Step, Self::Text, Self::Pattern, Self::Cells, Self::Soup, Self::Seed,
        Self::Rule, Self::Size, Self::Edges, Self::At, Self::Invert, Self::Probe, Self::Speed,
        Self::Stop, Self::Neighbours, Self::Check, Self::Goal,
    ];

    /// As it is written in a file.
    pub(super) fn name(self) -> String {
        format!("{self:?}")
    }

    /// The key that a line starts with, and what follows it.
    fn of_line(line: &str) -> Option<(Self, &str)> {
        let (word, value) = line.split_once(':')?;
        let word = plain_spelling(word);
        Some((Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(&word))?, value))
    }
}

/// A word of the format, whatever its letter case, and in British spelling.
pub(super) fn plain_spelling(word: &str) -> String {
    word.trim().to_lowercase().replace("neighbor", "neighbour")
}

pub(super) struct Field<'a> {
    pub(super) key: Key,
    /// The number of its first line, counted from 1.
    pub(super) line: usize,
    /// What follows the colon, and then each later line. A comment leaves an empty one.
    lines: Vec<&'a str>,
}

impl Field<'_> {
    pub(super) fn error(&self, problem: impl Display) -> Error {
        error_at(self.line, problem)
    }

    /// The value as prose. Its lines run together, and an empty one starts a paragraph.
    pub(super) fn words(&self) -> Result<String> {
        let tidy = |lines: &[&str]| {
            printable(&lines.join(" ")).split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let paragraphs = self.lines.split(|line| line.trim().is_empty()).map(tidy);
        let words = paragraphs.filter(|words| !words.is_empty()).collect::<Vec<_>>().join("\n\n");
        match words.is_empty() {
            true => Err(self.error(format_args!("nothing follows `{}:`", self.key.name()))),
            false => Ok(words),
        }
    }

    /// The value as `parse` reads it.
    pub(super) fn parsed<T, E: Display>(&self, parse: impl Fn(&str) -> Result<T, E>) -> Result<T> {
        parse(&self.words()?).map_err(|why| self.error(why))
    }

    /// The value as typed, after so many empty lines that each of its own keeps its number.
    pub(super) fn in_place(&self) -> String {
        "\n".repeat(self.line - 1) + &self.lines.join("\n")
    }
}

pub(super) fn error_at(line: usize, problem: impl Display) -> Error {
    Error::Pattern(format!("line {line}: {problem}"))
}

fn is_aside(line: &str) -> bool {
    line.starts_with('#') || line.trim().is_empty()
}

pub(super) fn first_key(text: &str) -> Option<Key> {
    lines(text).find(|line| !is_aside(line)).and_then(Key::of_line).map(|(key, _)| key)
}

pub(super) fn read(text: &str) -> Result<Vec<Field<'_>>> {
    let mut fields: Vec<Field> = Vec::new();
    for (number, line) in (1..).zip(lines(text)) {
        if line.contains(char::REPLACEMENT_CHARACTER) {
            return Err(error_at(number, "a letter cannot be read: save the file as UTF-8"));
        }
        let is_indented = line.starts_with(char::is_whitespace);
        // Keys may be indented too, as they are in a file that was pasted from a page.
        match (Key::of_line(line), fields.last_mut()) {
            (Some((key, value)), _) => fields.push(Field { key, line: number, lines: vec![value] }),
            (None, Some(field)) if is_aside(line) => field.lines.push(""),
            (None, Some(field)) if is_indented => field.lines.push(line),
            (None, None) if is_aside(line) => {}
            (None, _) => {
                let (line, keys) = (quoted(line), Key::ALL.map(Key::name).join(", "));
                let advice = "Indent it if it continues the line above";
                return Err(error_at(
                    number,
                    format!("{line} starts with none of {keys}. {advice}"),
                ));
            }
        }
    }
    Ok(fields)
}
