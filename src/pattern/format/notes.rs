//! Names, authors, comments and probes, in and out.

use std::io::{self, Write};

use super::{
    own,
    text::{is_blank, printable, quoted, strip_prefix_in_any_case},
};
use crate::{
    error::{Error, Result},
    grid::Point,
    pattern::{Notes, Pattern, Probe},
};

/// A file with more comments is refused, so that one of nothing else cannot fill the memory.
const MAX_BYTES: usize = 6 << 20;
/// More would bury the result.
const MOST_WARNINGS: usize = 10;
/// Golly reads the end of a line of over 20,000 bytes as cells.
const MAX_LINE_BYTES: usize = 10_000;
/// Starts a comment that holds a probe. Its cell is counted from the top-left corner of the file's
/// cells, so that it needs no position, and stays right when another program moves them.
const PROBE_LABEL: &str = "cellforge probe:";
/// These start the comments that name a circuit's inputs among the probes, and say when it answers.
const INPUTS_LABEL: &str = "cellforge inputs:";
const TIMING_LABEL: &str = "cellforge timing:";

/// Gathers what a file says about its pattern, and what its reader has to say about the file.
#[derive(Default)]
pub(super) struct NoteTaker {
    notes: Notes,
    /// The names of the probes that are inputs, which may come before those probes.
    inputs: Vec<String>,
    bytes: usize,
    /// Why the file must be refused.
    fault: Option<String>,
    pub(super) warnings: Vec<String>,
    /// See [`Pattern::left_out`].
    pub(super) left_out: Option<&'static str>,
}

impl NoteTaker {
    /// Takes a line that starts with `#` or `!`, and passes over any other.
    pub(super) fn take(&mut self, line: &str) {
        if !line.starts_with(['#', '!']) || own::is_own_comment(line) {
            return;
        }
        self.bytes += line.len() + size_of::<String>();
        if self.bytes > MAX_BYTES {
            return;
        }
        let line = printable(line);
        let line = line.trim_end_matches(is_blank);
        let (tag, text) = line.split_at_checked(2).unwrap_or(("", ""));
        let apart = text.is_empty() || text.starts_with(' ');
        // `#CGlider gun` has a tag, and `#Created in 1970` has none.
        let glued = !text.starts_with(char::is_lowercase);
        match tag {
            "#N" | "#n" if apart => self.set(|notes| &mut notes.name, text),
            "#O" | "#o" if apart => self.set(|notes| &mut notes.author, text),
            "#C" | "#c" if glued => self.comment(text),
            "#D" | "#d" if glued => self.labelled(text),
            _ => self.labelled(&line[1..]),
        }
    }

    /// Adds a warning of a kind that every line of a file could draw.
    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }

    fn labelled(&mut self, text: &str) {
        let after = |label| strip_prefix_in_any_case(text.trim_start(), label);
        match (after("Name:"), after("Author:")) {
            (Some(name), _) if self.notes.name.is_none() => self.set(|notes| &mut notes.name, name),
            (_, Some(author)) if self.notes.author.is_none() => {
                self.set(|notes| &mut notes.author, author);
            }
            _ => self.comment(text),
        }
    }

    fn set(&mut self, field: fn(&mut Notes) -> &mut Option<String>, text: &str) {
        match (field(&mut self.notes), text.trim_start()) {
            (_, "") => {}
            (unset @ None, text) => *unset = Some(text.into()),
            (Some(_), text) => self.comment(text),
        }
    }

    fn comment(&mut self, text: &str) {
        if let Some(probe) = strip_prefix_in_any_case(text.trim_start(), PROBE_LABEL) {
            match probe.parse() {
                Ok(probe) => return self.probe(probe),
                Err(why) => self.warn(format!("{} is no probe: {why}", quoted(probe.trim()))),
            }
        }
        if let Some(names) = strip_prefix_in_any_case(text.trim_start(), INPUTS_LABEL) {
            let names = names.split([' ', ',']).filter(|name| !name.is_empty());
            return self.inputs.extend(names.map(String::from));
        }
        if let Some(timing) = strip_prefix_in_any_case(text.trim_start(), TIMING_LABEL) {
            match timing.parse() {
                Ok(timing) => return self.notes.timing = Some(timing),
                Err(why) => self.warn(format!("{} is no timing: {why}", quoted(timing.trim()))),
            }
        }
        self.notes.comments.push(text.strip_prefix(' ').unwrap_or(text).into());
    }

    fn probe(&mut self, probe: Probe) {
        self.fault = Some(match self.notes.probe(&probe.name) {
            Some(same) if *same == probe => return,
            Some(other) => format!("two probes have one name: {other} and {probe}"),
            None if self.notes.probes.len() < Probe::MOST => return self.notes.probes.push(probe),
            None => format!("it has more than the limit of {} probes", Probe::MOST),
        });
    }

    /// Takes a script's command out of the comments once it has run, or it would run again.
    pub(super) fn remove_command(&mut self, command: &str) {
        if let Some(comment) = self.notes.comments.iter_mut().find(|it| it.contains(command)) {
            *comment = comment.replacen(command, "", 1).trim_end().into();
        }
    }

    /// Gives `pattern`, whose cells lie where the file's do, all that has been gathered.
    pub(super) fn finish(mut self, pattern: Pattern) -> Result<Pattern> {
        for name in std::mem::take(&mut self.inputs) {
            match self.notes.probes.iter_mut().find(|probe| probe.name == name) {
                Some(probe) => probe.is_input = true,
                None => self.warn(format!("the input {} is not among the probes", quoted(&name))),
            }
        }
        if let Some(fault) = self.fault.or_else(|| (self.bytes > MAX_BYTES).then(too_many)) {
            return Err(Error::Pattern(fault));
        }
        self.notes.move_probes(Point::default(), pattern.cells.area().corner());
        let Self { notes, warnings, left_out, .. } = self;
        Ok(Pattern { notes, warnings, left_out, ..pattern })
    }
}

fn too_many() -> String {
    format!("it has more than the limit of {} MiB of comments", MAX_BYTES >> 20)
}

/// Refuses notes that could not be read back.
pub(super) fn check(pattern: &Pattern) -> Result<()> {
    /// For a stamp that may yet be added.
    const SPARE: usize = 16 << 10;
    const A_PROBE: usize = 400;
    let Notes { name, author, comments, probes, .. } = &pattern.notes;
    let a_line = size_of::<String>() + "#D Author: ".len();
    let bytes = |text: &String| text.len() + (1 + text.len() / (MAX_LINE_BYTES / 2)) * a_line;
    let total: usize = name.iter().chain(author).chain(comments).map(bytes).sum();
    if total + probes.len() * A_PROBE + SPARE > MAX_BYTES {
        Err(Error::Pattern(too_many()))
    } else {
        Ok(())
    }
}

/// What a format puts before a name, an author and a comment.
pub(super) struct Labels {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

/// Writes the notes of a pattern, whose cells must be those that the file will hold.
pub(super) fn write(pattern: &Pattern, labels: &Labels, out: &mut dyn Write) -> io::Result<()> {
    let notes = &pattern.notes;
    let name = notes.name.iter().map(|name| (labels.name, name));
    let author = notes.author.iter().map(|author| (labels.author, author));
    let comments = notes.comments.iter().map(|comment| (labels.comment, comment));
    for (mut label, text) in name.chain(author).chain(comments) {
        let text = printable(text);
        let mut rest = text.as_str();
        loop {
            let (piece, more) = rest.split_at(rest.floor_char_boundary(MAX_LINE_BYTES));
            writeln!(out, "{}", format!("{label} {piece}").trim_end())?;
            (label, rest) = (labels.comment, more);
            if rest.is_empty() {
                break;
            }
        }
    }
    let corner = pattern.cells.area().corner();
    for probe in &notes.probes {
        writeln!(out, "{} {PROBE_LABEL} {}", labels.comment, probe.moved(-corner.x, -corner.y))?;
    }
    let inputs = notes.probes.iter().filter(|probe| probe.is_input);
    let inputs = String::from_iter(inputs.map(|probe| format!(" {}", probe.name)));
    if !inputs.is_empty() {
        writeln!(out, "{} {INPUTS_LABEL}{inputs}", labels.comment)?;
    }
    notes
        .timing
        .iter()
        .try_for_each(|timing| writeln!(out, "{} {TIMING_LABEL} {timing}", labels.comment))
}
