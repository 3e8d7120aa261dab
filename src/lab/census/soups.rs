//! A census of many soups, on all cores.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use serde::Serialize;

use super::{
    CENSUS_CAP,
    cells::Cell,
    check_conditions,
    settle::{Limits, Settler, Unsettled},
    tally::{ObjectCount, Record, Tally},
};
use crate::{
    error::{Error, Result},
    grid::Soup,
    lab::Shard,
    pattern::format::printable,
    platform::Stop,
    rule::Rule,
};

const MOST_SOUPS: u64 = 1_000_000_000_000_000;
const LONGEST_ROOT: usize = 200;
/// A soup with more cells than this is taken to grow for ever.
const MOST_CELLS: usize = 1 << 15;
/// The soups that a thread takes at a time.
const BATCH: u64 = 32;
/// A rule is explosive if most of this many soups are unsettled after so many generations.
const TRIAL_SOUPS: u64 = 15;
const TRIAL_CAP: u64 = 8000;
/// How soon a request to stop reaches the threads.
const PATIENCE: Duration = Duration::from_millis(50);

/// The 16x16 soups of a census. Their names are the root followed by 0, 1, 2 and so on.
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
}

/// What some soups leave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SoupCensus {
    /// The rule, as Golly spells it.
    pub rule: String,
    /// What the soups' names begin with.
    pub root: String,
    /// How many were run.
    pub soups: u64,
    /// Commonest first, and then by apgcode.
    pub objects: Vec<ObjectCount>,
    /// The first 10,000 of the soups that grow for ever or hit the cap. Nothing of them is counted.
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
        Ok(Self { rule: Rule::LIFE, root, soups, shard: Shard::default(), cap: CENSUS_CAP })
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
            let cells = soup_cells(&format!("trial{}", settled + unsettled));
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

    /// Runs the soups on all cores. Once another thread sets `stop`, it returns those that are done.
    ///
    /// # Errors
    /// If the rule is unfit or explosive, or the root is not plain text.
    pub fn census(&self, stop: &AtomicBool) -> Result<SoupCensus> {
        self.check(stop)?;
        let mut tally = Tally::default();
        self.run(&mut tally, stop, |_| ())?;
        Ok(self.report(&tally))
    }

    /// Adds to `tally` the soups that it lacks, in order, until it is complete or `stop` is set.
    /// `watch` sees it many times a second. The search must have passed [`Soups::check`].
    pub(crate) fn run(
        &self,
        tally: &mut Tally,
        stop: &AtomicBool,
        mut watch: impl FnMut(&Tally),
    ) -> Result<()> {
        let work = Work {
            search: self,
            next: tally.soups.into(),
            longest: tally.longest.map_or(0, |record| record.lifespan).into(),
            stop: stop.is_raised().into(),
        };
        let threads = self.share().div_ceil(BATCH).min(rayon::current_num_threads() as u64);
        thread::scope(|scope| {
            let (sender, batches) = mpsc::channel();
            for _ in 0..threads {
                let (work, sender) = (&work, sender.clone());
                thread::Builder::new().spawn_scoped(scope, move || work.run(&sender)).map_err(
                    |why| {
                        work.stop.store(true, Relaxed);
                        Error::System(format!("cannot start a thread: {why}"))
                    },
                )?;
            }
            drop(sender);
            // Batches that follow a slow soup wait here, while the other threads go on.
            let mut waiting = BTreeMap::new();
            loop {
                match batches.recv_timeout(PATIENCE) {
                    Ok((first, batch)) => drop(waiting.insert(first, batch)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                while let Some(batch) = waiting.remove(&tally.soups) {
                    tally.append(batch);
                }
                work.longest.store(tally.longest.map_or(0, |record| record.lifespan), Relaxed);
                watch(tally);
                if stop.is_raised() {
                    work.stop.store(true, Relaxed);
                }
            }
        })
    }

    pub(crate) fn report(&self, tally: &Tally) -> SoupCensus {
        let longest = |Record { soup, lifespan }| Longest { soup: self.name(soup), lifespan };
        SoupCensus {
            rule: self.rule.to_string(),
            root: self.root.clone(),
            soups: tally.soups,
            objects: tally.rows(|soup| Some(self.name(soup))),
            unsettled: tally.unsettled.iter().map(|&soup| self.name(soup)).collect(),
            unsettled_count: tally.unsettled_count,
            longest: tally.longest.map(longest),
        }
    }

    fn name(&self, soup: u64) -> String {
        format!("{}{soup}", self.root)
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

/// What the threads share.
struct Work<'a> {
    search: &'a Soups,
    /// The index in the shard of the first soup that no thread has taken.
    next: AtomicU64,
    /// The longest lifespan of the soups in the tally, which all come before those being run.
    longest: AtomicU64,
    stop: AtomicBool,
}

impl Work<'_> {
    /// Sends each batch with the index of its first soup.
    fn run(&self, sender: &mpsc::Sender<(u64, Tally)>) -> Option<()> {
        let (mut settler, share) =
            (Settler::new(self.search.rule, &self.stop), self.search.share());
        loop {
            let first = Some(self.next.fetch_add(BATCH, Relaxed)).filter(|&first| first < share)?;
            let batch = self.run_batch(&mut settler, first..share.min(first + BATCH))?;
            sender.send((first, batch)).ok()?;
        }
    }

    /// `None` if it is interrupted.
    fn run_batch(&self, settler: &mut Settler, indices: Range<u64>) -> Option<Tally> {
        let limits = Limits { cap: self.search.cap, population: MOST_CELLS };
        let (mut tally, mut longest) = (Tally::default(), 0);
        for soup in indices.map(|index| self.search.shard.place(index)) {
            let cells = soup_cells(&self.search.name(soup));
            match settler.settle(&cells, limits) {
                Ok(ash) => {
                    tally.add_ash(soup, &ash);
                    // A lifespan takes a second run, so only one that could be a record is found.
                    longest = self.longest.load(Relaxed).max(longest);
                    if ash.generation > longest {
                        let lifespan = settler.lifespan(&cells, &ash).ok()?;
                        tally.add_record(Record { soup, lifespan });
                        longest = longest.max(lifespan);
                    }
                }
                Err(Unsettled::Stopped) => return None,
                Err(_) => tally.add_unsettled(soup),
            }
        }
        Some(tally)
    }
}

pub(super) fn soup_cells(name: &str) -> Vec<Cell> {
    Soup::named_cells(name).map(|(x, y)| Cell { y: y as i32, x: x as i32 }).collect()
}

/// What a spreadsheet may split a line at. Quotes protect a field only from the comma, since to a
/// reader that splits at another of these they stand in the middle of a field.
pub(super) const SEPARATORS: [char; 5] = [',', ';', '|', ' ', '\t'];

/// Whether no part of `text` would be taken for a formula, wherever a spreadsheet splits it.
pub(super) fn stays_text(text: &str) -> bool {
    let is_formula = |part: &str| part.trim_start_matches('"').starts_with(['=', '+', '-', '@']);
    !text.split(SEPARATORS).any(is_formula)
}
