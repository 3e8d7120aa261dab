//! Which soups a census runs, and what it says of them.

use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::{
    CENSUS_CAP,
    cells::{Cell, set_bits},
    check_conditions,
    settle::{Limits, Settler, Unsettled},
    tally::{ObjectCount, Record, Tally},
};
use crate::{
    engine::Engine,
    error::{Error, Result},
    grid::{NamedSoup, Soup, SoupSymmetry},
    lab::Shard,
    pattern::format::printable,
    rule::Rule,
};

const MOST_SOUPS: u64 = 1_000_000_000_000_000;
const LONGEST_ROOT: usize = 200;
/// A soup with more cells than this is taken to grow for ever.
pub(super) const MOST_CELLS: usize = 1 << 15;
/// A rule is explosive if most of this many soups are unsettled after so many generations.
const TRIAL_SOUPS: u64 = 15;
const TRIAL_CAP: u64 = 8000;

/// The soups of a census. Their names are the root followed by 0, 1, 2 and so on.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// let ash = cellforge::Soups::new(20)?.root("k_cellforge").census(&AtomicBool::new(false))?;
/// assert_eq!(ash.objects[0].sample.as_deref(), Some("k_cellforge0"));
/// # Ok::<(), cellforge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Soups {
    pub(crate) rule: Rule,
    pub(crate) root: String,
    /// The number of soups in all shards together.
    pub(crate) soups: u64,
    pub(crate) shard: Shard,
    /// A soup with a longer lifespan is unsettled.
    pub(crate) cap: u64,
    pub(crate) symmetry: SoupSymmetry,
    pub(super) engine: Engine,
    pub(super) adapter: Option<String>,
}

/// What some soups leave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SoupCensus {
    /// The rule, as Golly spells it.
    pub rule: String,
    /// What the soups' names begin with.
    pub root: String,
    /// Catagolue's name for the soups' symmetry, such as `C1`.
    pub symmetry: String,
    /// What stepped the soups in the end: `cpu` or `gpu`.
    pub engine: String,
    /// How many were run.
    pub soups: u64,
    /// Commonest first, and then by apgcode.
    pub objects: Vec<ObjectCount>,
    /// The first 10,000 of the soups that grow for ever or hit the cap. Only what grows in them is counted.
    pub unsettled: Vec<String>,
    /// How many such soups there were in all.
    pub unsettled_count: u64,
    /// `None` if no soup has settled.
    pub longest: Option<Longest>,
}

/// The first of the soups that took longest to settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Longest {
    /// Its name.
    pub soup: String,
    /// The first generation from which only its final objects remain.
    pub lifespan: u64,
}

impl Soups {
    /// So many soups under Life, with a root that nobody has used and the usual cap.
    ///
    /// # Errors
    /// If the system has no randomness to draw the root from.
    pub fn new(soups: u64) -> Result<Self> {
        // With `_` at their end, no two roots give a soup the same name.
        let root = format!("c{:014x}_", Soup::draw_seed()?);
        Ok(Self {
            rule: Rule::LIFE,
            root,
            soups,
            shard: Shard::default(),
            cap: CENSUS_CAP,
            symmetry: SoupSymmetry::default(),
            engine: Engine::Auto,
            adapter: None,
        })
    }

    /// Sets what the soups' names begin with. The same name always gives the same cells.
    pub fn root(self, root: &str) -> Self {
        Self { root: root.into(), ..self }
    }

    /// Sets the rule, which must have two states and range 1.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets the rule from its text, as `--rule` does.
    ///
    /// # Errors
    /// If the text is no rule, or names a grid.
    pub fn typed_rule(self, text: &str) -> Result<Self> {
        match Rule::parse_with_grid(text)? {
            (rule, None, None) => Ok(self.rule(rule)),
            _ => Err(Error::World(
                "a census of soups runs on the open plane, so its rule cannot name a grid".into(),
            )),
        }
    }

    /// Sets the longest lifespan. A soup that lives longer is unsettled.
    pub fn cap(self, cap: u64) -> Self {
        Self { cap, ..self }
    }

    /// Sets the soups' symmetry. Without one they are 16x16 cells, and with one up to 32x32.
    pub fn symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets what steps the soups: `Auto`, `Cpu` or `Gpu`. All give the same counts.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Runs on the best GPU adapter whose name contains this, in any letter case.
    pub fn adapter(self, name: &str) -> Self {
        Self { adapter: Some(name.into()), ..self }
    }

    /// The number of soups in this shard.
    pub(crate) fn share(&self) -> u64 {
        self.shard.share_of(self.soups)
    }

    /// Refuses what cannot be run, and tries a few soups to see whether the rule is explosive.
    /// Those are always the same, so that all shards agree.
    pub(crate) fn check(&self, stop: &AtomicBool) -> Result<()> {
        check_conditions(self.rule, self.cap)?;
        if self.soups > MOST_SOUPS {
            return Err(Error::World("a census holds at most 10^15 soups".into()));
        }
        check_root(&self.root)?;
        let mut settler = Settler::new(self.rule, stop);
        let (mut settled, mut unsettled) = (0, 0);
        while settled.max(unsettled) <= TRIAL_SOUPS / 2 {
            let cells = cells_of(&NamedSoup::labelled(&format!("trial{}", settled + unsettled)));
            match settler.settle(&cells, Limits { cap: TRIAL_CAP, population: MOST_CELLS }) {
                Ok(_) => settled += 1,
                Err(Unsettled::Stopped) => return Ok(()),
                Err(_) => unsettled += 1,
            }
        }
        if unsettled < settled {
            return Ok(());
        }
        Err(Error::World(format!(
            "{} is explosive: {unsettled} of {} trial soups kept growing or did not settle, so there \
             is no ash to count. `cellforge sweep` can measure such a rule",
            self.rule,
            settled + unsettled
        )))
    }

    pub(crate) fn report(&self, tally: &Tally, engine: Engine) -> SoupCensus {
        let longest = |Record { soup, lifespan }| Longest { soup: self.label(soup), lifespan };
        SoupCensus {
            rule: self.rule.to_string(),
            root: self.root.clone(),
            symmetry: self.symmetry.to_string(),
            engine: engine.to_string(),
            soups: tally.soups,
            objects: self.rows(tally),
            unsettled: tally.unsettled.iter().map(|&soup| self.label(soup)).collect(),
            unsettled_count: tally.unsettled_count,
            longest: tally.longest.map(longest),
        }
    }

    pub(super) fn rows(&self, tally: &Tally) -> Vec<ObjectCount> {
        tally.rows(|soup| Some(self.label(soup)))
    }

    /// What follows `soup:` for the soup with this number.
    fn label(&self, soup: u64) -> String {
        self.symmetry.label(format!("{}{soup}", self.root))
    }

    pub(super) fn soup(&self, number: u64) -> NamedSoup {
        NamedSoup::new(&format!("{}{number}", self.root), self.symmetry)
    }
}

/// A soup's name must reach a table or a terminal unchanged, so a root that could not is refused.
fn check_root(root: &str) -> Result<()> {
    let problem = if printable(root) != root {
        "hold control characters".into()
    } else if root.starts_with(' ') || !stays_text(root) {
        "begin with a space, or have =, +, - or @ at its start or after a space, comma, ; or |, \
         which a spreadsheet would not take for text"
            .into()
    } else if root.chars().count() > LONGEST_ROOT {
        format!("be longer than {LONGEST_ROOT} characters")
    } else {
        return Ok(());
    };
    Err(Error::World(format!("a root cannot {problem}")))
}

pub(super) fn cells_of(soup: &NamedSoup) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(256);
    for (y, row) in (0..).zip(soup.rows) {
        cells.extend(set_bits(row.into()).map(|x| Cell { y, x: x as i32 }));
    }
    cells
}

/// What a spreadsheet may split a line at. Quotes protect a field only from the comma, since to a
/// reader that splits at another of these they stand in the middle of a field.
pub(super) const SEPARATORS: [char; 5] = [',', ';', '|', ' ', '\t'];

/// Whether no part of `text` would be taken for a formula, wherever a spreadsheet splits it.
pub(super) fn stays_text(text: &str) -> bool {
    let is_formula = |part: &str| part.trim_start_matches('"').starts_with(['=', '+', '-', '@']);
    !text.split(SEPARATORS).any(is_formula)
}
