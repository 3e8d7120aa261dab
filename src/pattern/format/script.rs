//! The commands of LifeViewer's scripts, between `[[` and `]]`, that add cells to a pattern.

use super::text::{Line, is_blank};
use crate::error::{Error, Result};

/// These add cells, or change how and when `PASTE` does.
const OTHER_COMMANDS: [&str; 5] = ["RANDOMIZE", "RANDOMISE", "PASTET", "PASTEMODE", "PASTEDELTA"];
/// How the words start that turn or mirror what is pasted.
const TRANSFORMS: [&str; 4] = ["FLIP", "SWAP", "RCW", "RCCW"];
const MOST_PASTES: usize = 1000;

/// `PASTE 2o$2o! 4 4`, which counts from the top-left corner of the pattern's own runs.
#[derive(Clone, Copy)]
pub(super) struct Paste<'a> {
    pub(super) line: Line<'a>,
    /// The whole command as it is written.
    pub(super) text: &'a str,
    pub(super) runs: &'a str,
    pub(super) corner: (i32, i32),
}

impl<'a> Paste<'a> {
    /// Reads the command that `word` starts, if it is of the plain kind.
    fn read(line: Line<'a>, word: &str, mut rest: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (runs, x, y) = (rest.next()?, rest.next()?, rest.next()?);
        let is_turned =
            rest.next().is_some_and(|it| TRANSFORMS.iter().any(|to| it.starts_with(to)));
        let offset = |part: &str| part.as_ptr().addr() - line.text.as_ptr().addr();
        let text = &line.text[offset(word)..offset(y) + y.len()];
        let corner = (x.parse().ok()?, y.parse().ok()?);
        (runs.ends_with('!') && !is_turned).then_some(Self { line, text, runs, corner })
    }
}

#[derive(Default)]
pub(super) struct Script<'a> {
    is_open: bool,
    pastes: Vec<Paste<'a>>,
    /// The first command that adds cells and is no plain [`Paste`].
    other: Option<(Line<'a>, &'a str)>,
}

impl<'a> Script<'a> {
    pub(super) fn look_at(&mut self, line: Line<'a>) {
        if !self.is_open && !line.text.contains("[[") {
            return;
        }
        let mut words = line.text.split(is_blank).filter(|word| !word.is_empty());
        let mut is_quoted = false;
        while let Some(word) = words.next() {
            is_quoted ^= word.matches('"').count() % 2 == 1;
            match word {
                "[[" => self.is_open = true,
                "]]" => self.is_open = false,
                _ if !self.is_open || is_quoted => {}
                "PASTE"
                    if self.pastes.len() < MOST_PASTES
                        && let Some(paste) = Paste::read(line, word, words.clone()) =>
                {
                    self.pastes.push(paste);
                }
                _ if word == "PASTE" || OTHER_COMMANDS.contains(&word) => {
                    self.other = self.other.or(Some((line, word)));
                }
                _ => {}
            }
        }
    }

    /// Hands over the commands to run. The script is refused if it has others, or `cannot_paste`.
    pub(super) fn take_pastes(&mut self, cannot_paste: bool) -> Result<Vec<Paste<'a>>> {
        match self.other.or(self.first_command().filter(|_| cannot_paste)) {
            Some((line, word)) => Err(unsupported(line, word)),
            None => Ok(std::mem::take(&mut self.pastes)),
        }
    }

    /// A warning, if commands are left that have not been run.
    pub(super) fn warning(&self) -> Option<String> {
        let (line, word) = self.first_command()?;
        let problem = "is not run: the cells are those that were saved";
        Some(line.warning(format_args!("LifeViewer's {word} {problem}")))
    }

    fn first_command(&self) -> Option<(Line<'a>, &'a str)> {
        let paste = self.pastes.first().map(|paste| (paste.line, &paste.text[.."PASTE".len()]));
        paste.or(self.other)
    }
}

fn unsupported(line: Line, word: &str) -> Error {
    let problem = "cannot be run here, so cells would be missing: save the pattern from LifeViewer";
    line.error(word, format!("LifeViewer's {word} {problem}, or delete the command"))
}
