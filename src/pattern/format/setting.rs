//! The rule and grid that a file names, in Golly's spelling, and what they mean for its cells.

use std::{borrow::Cow, fmt};

use super::{
    notes::NoteTaker,
    suffix,
    tables::unmarked,
    text::{Line, quoted},
};
use crate::{
    error::{Error, Result},
    grid::{Edges, Generation, Grid, Grids, Point, Rect, Region, Size},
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
    /// One of [`MARKED_FAMILIES`], whose odd states are the live cells.
    marked: Option<(&'static str, u16)>,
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
            if named.rule != self.rule && !line.tables().has_typed_rule() {
                return disagrees("rule", "delete one, or choose with --rule");
            } else if self.grid.zip(named.grid).is_some_and(|(old, new)| old != new) {
                return disagrees("grid", "delete one");
            }
        }
        (self.rule, self.marked) = (named.rule, named.marked.or(self.marked));
        self.grid = named.grid.or(self.grid);
        self.named_on = self.named_on.or(Some(line.number()));
        Ok(None)
    }

    fn parse(line: Line, text: &str) -> Result<Self> {
        if text.len() > MAX_RULE_BYTES {
            return Err(line.error(text, format!("{} is too long to be a rule", quoted(text))));
        }
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let (rule, marked) = match (unmarked(name), Rule::named_in_files(name)) {
            (Some((rule, family)), _) => (rule, Some(family)),
            (_, Some(rule)) => (rule, None),
            _ => (line.tables().find(name).map_err(|why| line.error(name, why))?, None),
        };
        let grid = match suffix {
            "" => None,
            _ => suffix::parse(suffix).map_err(|why| line.error(suffix, why))?,
        };
        Ok(Self { rule, grid, marked, ..Self::default() })
    }

    /// The state of a cell that the file gives as `written`.
    #[inline]
    pub(super) fn state(&self, written: u32) -> Result<u8, String> {
        match self.marked {
            None if written < self.rule.states().into() => Ok(written as u8),
            Some((_, states)) if written < states.into() => Ok(written as u8 % 2),
            _ => Err(self.lacks(written)),
        }
    }

    #[cold]
    fn lacks(&self, state: u32) -> String {
        let (family, states) = self.marked.unwrap_or(("", self.rule.states()));
        let rule = self.rule;
        format!("a cell has state {state}, but the rule {rule}{family} has only {states} states")
    }

    pub(super) fn with_cells(self, cells: Cells, notes: NoteTaker) -> Reading {
        Reading { setting: self, cells, notes, board: None }
    }
}

impl Reading {
    pub(super) fn into_pattern(self) -> Result<Pattern> {
        let Self { setting, cells, mut notes, board } = self;
        let Setting { rule, mut grid, generation, marked, is_literal, .. } = setting;
        if let Some((family, _)) = marked {
            notes.warnings.push(format!(
                "this is a {family} file: its live cells run under {rule}, and its marks are left out"
            ));
            notes.left_out = Some("the marks of its History or Super rule");
        }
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
                    "{rule} has B0, which would fill an endless grid: give it both a width and a height"
                )))
            }
            Some((size, _)) if pattern.is_stored_inverted() && !is_literal => {
                inverted(pattern, size)
            }
            _ => Ok(pattern),
        }
    }
}

/// The pattern as a file that names its grid holds it. See [`Pattern::is_stored_inverted`].
pub(super) fn as_stored(pattern: &Pattern) -> Result<Cow<'_, Pattern>> {
    match pattern.grid {
        Some((size, _)) if pattern.is_stored_inverted() => {
            Grids { size, planes: 1, count: 1 }.check_room()?;
            Ok(Cow::Owned(inverted(pattern.clone(), size)?))
        }
        _ => Ok(Cow::Borrowed(pattern)),
    }
}

/// The pattern with every cell of its grid turned over.
fn inverted(mut pattern: Pattern, size: Size) -> Result<Pattern> {
    let grid = size.centred();
    Grids { size, planes: 1, count: 2 }.check_room()?;
    let mut whole = Grid::empty(size, 1);
    if pattern.bounding_box().is_some() {
        let patch = pattern.cells.to_patch(1)?;
        let own = patch.area().relative_to(Point::default())?;
        let place = [own, own.size().centred()].into_iter().find(|&place| grid.contains(place));
        let place = place.ok_or_else(|| {
            let needed = own.size();
            Error::Pattern(format!("the pattern needs a grid of at least {needed}, not {size}"))
        })?;
        if place != own {
            let warning = format!("the pattern lies outside its {size} grid, so it is centred");
            pattern.warnings.push(warning);
            pattern.notes.move_probes(patch.corner, Region::from(place).corner());
        }
        whole.paste(&patch.grid, place.x - grid.x, place.y - grid.y);
    }
    whole.invert();
    let Pattern { cells, .. } = Pattern::new(&whole, (grid.x, grid.y), pattern.rule);
    Ok(Pattern { cells, board: None, ..pattern })
}

/// The rule with its grid suffix.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = self.grid.map(|(size, edges)| suffix::of(size, edges));
        write!(f, "{}{}", self.rule, suffix.unwrap_or_default())
    }
}
