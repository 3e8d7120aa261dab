//! The rule and grid that a file names, in Golly's spelling, and what they mean for its cells.

use std::{borrow::Cow, fmt};

use super::{
    notes::NoteTaker,
    suffix,
    text::{Line, quoted},
};
use crate::{
    error::{Error, Result},
    grid::{Edges, Generation, Grids, Rect, Size},
    pattern::Pattern,
    rule::Rule,
    tree::Cells,
};

/// Far longer than any rule that can be spelled.
const MAX_RULE_BYTES: usize = 4000;
/// Trying a text as a rule is slow, and no real file names its rule more than twice.
const MOST_RULES: usize = 200;

#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    pub(super) rule: Rule,
    pub(super) grid: Option<(Size, Edges)>,
    pub(super) generation: Generation,

    /// Whether the cells are as they are under B0 too, and not as Golly stores them.
    pub(super) is_literal: bool,
    /// The line that first names the rule.
    named_on: Option<usize>,
    /// How many lines have been tried as a rule.
    rules_tried: usize,
}

/// What a reader makes of a text.
pub(super) struct Reading {
    pub(super) setting: Setting,
    /// As the file stores them.
    pub(super) cells: Cells,
    pub(super) notes: NoteTaker,
    /// As a [`Pattern`] has it.
    pub(super) board: Option<Rect>,
}

impl Setting {
    pub(super) fn of(pattern: &Pattern) -> Self {
        let Pattern { rule, grid, generation, .. } = *pattern;
        Self { rule, grid, generation, ..Self::default() }
    }

    pub(super) fn names_rule(&self) -> bool {
        self.named_on.is_some()
    }

    /// Takes the rule, and the grid if it has a suffix, from `text`, which is part of `line`. It
    /// must agree with any that an earlier line has given, unless the user's own rule settles that.
    pub(super) fn read_rule(&mut self, line: Line, text: &str) -> Result<()> {
        self.read_possible_rule(line, text)?.map_or(Ok(()), Err)
    }

    /// Takes the rule from a text that may be a mere comment. Returns why it is no rule, if it is none.
    pub(super) fn read_possible_rule(&mut self, line: Line, text: &str) -> Result<Option<Error>> {
        self.rules_tried += 1;
        if self.rules_tried > MOST_RULES {
            return Err(line.error(text, format!("over {MOST_RULES} lines name a rule")));
        }
        let named = match Self::parse(line, text) {
            Ok(named) => named,
            Err(why) => return Ok(Some(why)),
        };
        if let Some(first) = self.named_on {
            let disagrees = |what: &str, remedy: &str| {
                let problem = format!("is another {what} than line {first} names, {self}");
                Err(line.error(text, format!("{} {problem}: {remedy}", quoted(text))))
            };
            let is_same = named.rule == self.rule
                || named.rule.plain() == self.rule
                || named.rule == self.rule.plain();
            if !is_same && !line.tables().has_typed_rule() {
                return disagrees("rule", "delete one, or choose with --rule");
            } else if self.grid.zip(named.grid).is_some_and(|(old, new)| old != new) {
                return disagrees("grid", "delete one");
            }
        }
        // A file may give the plain rule beside the one with marks.
        if self.named_on.is_none() || self.rule.plain() != named.rule {
            self.rule = named.rule;
        }
        self.grid = named.grid.or(self.grid);
        self.named_on = self.named_on.or(Some(line.number()));
        Ok(None)
    }

    fn parse(line: Line, text: &str) -> Result<Self> {
        if text.len() > MAX_RULE_BYTES {
            return Err(line.error(text, format!("{} is too long to be a rule", quoted(text))));
        }
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = match Rule::named_in_files(name) {
            Some(rule) => rule,
            None => line.tables().find(name).map_err(|why| line.error(name, why))?,
        };
        let grid = match suffix {
            "" => None,
            _ => suffix::parse(suffix).map_err(|why| line.error(suffix, why))?,
        };
        Ok(Self { rule, grid, ..Self::default() })
    }

    /// The state of a cell that the file gives as `written`.
    #[inline]
    pub(super) fn state(&self, written: u32) -> Result<u8, String> {
        if written < self.rule.states().into() {
            Ok(written as u8)
        } else {
            Err(self.lacks(written))
        }
    }

    #[cold]
    fn lacks(&self, state: u32) -> String {
        let (rule, states) = (self.rule, self.rule.states());
        format!("a cell has state {state}, but the rule {rule} has only {states} states")
    }

    pub(super) fn with_cells(self, cells: Cells, notes: NoteTaker) -> Reading {
        Reading { setting: self, cells, notes, board: None }
    }
}

impl Reading {
    pub(super) fn into_pattern(self) -> Result<Pattern> {
        let Self { setting, cells, mut notes, board } = self;
        let Setting { rule, mut grid, generation, is_literal, .. } = setting;

        if let Some((size, edges)) = grid
            && rule.check_grid(size, edges).is_err()
        {
            let wider = rule.widened(size);
            grid = edges.on(wider)?.named_grid(wider);
            let (old, new) = (edges.describe(size), edges.describe(wider));
            notes.warnings.push(format!(
                "the {old} is narrower than twice the rule's range, so as in Golly it is a {new}"
            ));
        }
        let pattern = Pattern { grid, board, generation, ..Pattern::of(cells, rule) };
        let pattern = notes.finish(pattern)?;
        match grid {
            Some((_, edges)) if rule.possible_edges(edges) != edges => {
                Err(Error::Pattern(format!(
                    "the table {rule} would fill an endless grid: give it both a width and a height"
                )))
            }
            Some((size, _)) if is_stored_inverted(&pattern) && !is_literal => {
                pattern.inverted(size)
            }
            _ => Ok(pattern),
        }
    }
}

/// Whether a file has the opposite of a pattern's cells. On any grid, Golly stores those that differ
/// from the background.
fn is_stored_inverted(pattern: &Pattern) -> bool {
    pattern.rule.is_background_alive(pattern.generation) && !pattern.is_held_inverted()
}

/// The pattern as a file holds it.
pub(super) fn as_stored(pattern: &Pattern) -> Result<Cow<'_, Pattern>> {
    match pattern.grid {
        Some((size, _)) if is_stored_inverted(pattern) => {
            Grids { size, planes: 1, count: 1 }.check_room()?;
            Ok(Cow::Owned(pattern.clone().inverted(size)?))
        }
        _ => Ok(Cow::Borrowed(pattern)),
    }
}

/// The rule with its grid suffix.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = self.grid.map(|(size, edges)| suffix::of(size, edges));
        write!(f, "{}{}", self.rule, suffix.unwrap_or_default())
    }
}
