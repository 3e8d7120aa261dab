//! The one guard of every output: what it may replace, and that no other run shares it.
//!
//! `run --stats glider.rle`, with the table's name forgotten, takes the pattern for that name.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use same_file::Handle;

use crate::{
    error::{Error, Result},
    pattern::{
        Probe,
        format::{extension, holds_pattern, lines, read_start},
    },
    platform::atomic::{Claim, destination, failed, is_stream},
    rule::Rule,
};

/// What a file holds, or is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Pattern,
    RuleTable,
    RuleList,
    Lesson,
    Settings,
    Checkpoint,
    CensusTable,
    SweepTable,
    TruthTable,
    Statistics,
    /// Still or moving.
    Picture,
}

impl Contents {
    fn name(self) -> &'static str {
        match self {
            Self::Pattern => "a pattern",
            Self::RuleTable => "a rule table",
            Self::RuleList => "a list of rules",
            Self::Lesson => "a lesson",
            Self::Settings => "settings",
            Self::Checkpoint => "a census's checkpoint",
            Self::CensusTable => "a census's table",
            Self::SweepTable => "a sweep's table",
            Self::TruthTable => "a truth table",
            Self::Statistics => "statistics",
            Self::Picture => "a picture",
        }
    }

    /// What the file at `path` holds, whatever it is called. A file that is too damaged to tell is
    /// taken at its extension.
    fn of(path: &Path) -> Option<Self> {
        let mut signature = Vec::new();
        File::open(path).ok()?.take(8).read_to_end(&mut signature).ok()?;
        match signature[..] {
            [] => return None,
            // PNG, GIF, MP4 and WebM. Their bytes could pass for cells.
            [0x89, b'P', b'N', b'G', ..]
            | [b'G', b'I', b'F', b'8', ..]
            | [0, 0, _, _, b'f', b't', b'y', b'p']
            | [0x1a, 0x45, 0xdf, 0xa3, ..] => return Some(Self::Picture),
            _ => {}
        }
        let by_extension = match extension(path).as_str() {
            "rule" | "table" | "tree" => Some(Self::RuleTable),
            "lesson" => Some(Self::Lesson),
            "resume" => Some(Self::Checkpoint),
            _ => None,
        };
        let text = read_start(File::open(path).ok()?);
        Self::by_first_line(&text)
            .or_else(|| is_truth_table(&text).then_some(Self::TruthTable))
            .or_else(|| File::open(path).is_ok_and(holds_pattern).then_some(Self::Pattern))
            .or_else(|| statements(&text).any(starts_table).then_some(Self::RuleTable))
            .or(by_extension)
    }

    fn by_first_line(text: &str) -> Option<Self> {
        // A spreadsheet may have saved a table with quotes, or with another separator.
        let first = statements(text).next()?;
        let plain = first.replace(['"', ' '], "").replace([';', '\t'], ",").to_lowercase();
        let starts = [
            ("lesson:", Self::Lesson),
            ("{rule:", Self::Checkpoint),
            ("{", Self::Settings),
            ("apgcode,count,", Self::CensusTable),
            ("rule,seed,", Self::SweepTable),
            ("generation,population,", Self::Statistics),
        ];
        let known = starts.into_iter().find(|(start, _)| plain.starts_with(start));
        // Braces can also hold a matrix of cells.
        let known = known.filter(|(start, _)| *start != "{" || text.contains("\":"));
        let is_rule = |item: &str| item.contains('/') && Rule::built_in(item).is_ok();
        let lists_rules = || first.split([',', ';', '\t', '#']).next().is_some_and(is_rule);
        known.map(|(_, contents)| contents).or_else(|| lists_rules().then_some(Self::RuleList))
    }
}

/// The lines that hold more than a comment.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Whether some first columns count the rows in binary. Other rows of 0 and 1 are a pattern.
fn is_truth_table(text: &str) -> bool {
    const ROWS_READ: usize = 64;
    let mut rows = statements(text).map(|line| line.split(','));
    let Some(names) = rows.next().map(Vec::from_iter) else { return false };
    let rows = Vec::from_iter(rows.take(ROWS_READ).map(Vec::from_iter));
    let counts = |inputs: usize| {
        let is_in_place = |(number, row): (usize, &Vec<&str>)| {
            row.len() == names.len()
                && row.iter().all(|bit| ["0", "1"].contains(bit))
                && row[..inputs].concat() == format!("{number:0inputs$b}")[..inputs]
        };
        rows.len() == ROWS_READ.min(1 << inputs) && rows.iter().enumerate().all(is_in_place)
    };
    names.iter().all(|name| Probe::is_name(name) && !name.chars().all(char::is_numeric))
        && (0..names.len().min(32)).any(counts)
}

fn starts_table(line: &str) -> bool {
    let line = line.to_lowercase();
    ["@rule", "@table", "@tree", "n_states", "num_states"].iter().any(|key| line.starts_with(key))
}

/// The outputs of one command. No other run can have them while this lives.
#[derive(Default)]
pub(crate) struct Guard {
    /// What the command reads, which is `-` for standard input.
    input: Option<PathBuf>,
    /// Whether the user has asked for earlier work to be replaced.
    replaces_work: bool,
    claims: Vec<(PathBuf, Contents, Claim)>,
}

impl Guard {
    pub(crate) fn new(input: Option<&Path>, replaces_work: bool) -> Self {
        Self { input: input.map(Into::into), replaces_work, claims: Vec::new() }
    }

    /// The guard of a picture or a film that is saved by itself.
    pub(super) fn of_picture(path: &Path) -> Result<Self> {
        let mut guard = Self::default();
        guard.claim(path, Contents::Picture)?;
        Ok(guard)
    }

    pub(crate) fn replaces_work(&self) -> bool {
        self.replaces_work
    }

    /// Takes `path` for `output`, unless that would lose something or another run is writing there.
    /// Whether a file may replace one of its own kind is for its writer to say.
    pub(crate) fn claim(&mut self, path: &Path, output: Contents) -> Result<()> {
        // A pipe or a device holds nothing to lose, and opening one could block.
        if is_stream(path) {
            return Ok(());
        }
        let file = destination(path).map_err(failed(path))?;
        match self.claims.iter().find(|(claimed, ..)| *claimed == file) {
            Some(&(_, other, _)) if other == output => return Ok(()),
            Some(&(_, other, _)) => {
                let (one, other) = (other.name(), output.name());
                return Err(refusal(path, format_args!("it cannot hold both {one} and {other}")));
            }
            None => {}
        }
        let Some(claim) = Claim::take(path).map_err(failed(path))? else {
            let why = io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it");
            return Err(failed(path)(why));
        };
        if path.is_file() {
            self.check_replacing(path, output)?;
        }
        self.claims.push((file, output, claim));
        Ok(())
    }

    fn check_replacing(&self, path: &Path, output: Contents) -> Result<()> {
        let refuse = |found: &str, advice: &str| {
            let output = output.name();
            Err(refusal(path, format_args!("it {found}, which {output} would replace: {advice}")))
        };
        let is_input = self.input.as_deref().is_some_and(|input| is_same_file(input, path));
        if is_input && output != Contents::Pattern {
            return refuse("is this command's input", "give another name");
        }
        let Some(found) = Contents::of(path).filter(|&found| found != output) else {
            return Ok(());
        };
        let advice = match found {
            Contents::Picture | Contents::Statistics | Contents::TruthTable => return Ok(()),
            Contents::CensusTable | Contents::SweepTable if self.replaces_work => return Ok(()),
            Contents::CensusTable | Contents::SweepTable => "give another name, or add --replace",
            _ => "give another name",
        };
        refuse(&format!("holds {}", found.name()), advice)
    }
}

fn refusal(path: &Path, why: impl Display) -> Error {
    failed(path)(io::Error::new(io::ErrorKind::AlreadyExists, why.to_string()))
}

/// Whether `input`, which is `-` for standard input, and `output` are one plain file.
pub(crate) fn is_same_file(input: &Path, output: &Path) -> bool {
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && input == handle(output)
}
