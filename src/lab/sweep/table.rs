//! A sweep's CSV file. Its rows come in the plan's order, so the file is its own checkpoint.

use std::{
    fmt,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
};

use super::plan::{Outcome, Plan, Trial};
use crate::{
    error::Result,
    grid::{Edges, Size},
    lab::table_file::{OldTable, lock, of_another, refusal},
    platform::atomic::failed,
    rule::Rule,
};

pub(crate) const HEADER: &str =
    "rule,seed,soup,generation,population,density,changing,period,width,height,edges";
const NO_HEADER: &str = "it does not begin with a sweep's header";
/// Far more than a row, or than the zeros that a crash can leave at the end of a file.
const LONGEST_LINE: u64 = 1 << 24;

/// What became of one world of a sweep. It prints as a line of the sweep's table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepRow {
    /// The rule that it ran under.
    pub rule: Rule,
    /// The seed of its soup.
    pub seed: u64,
    /// The share of its cells that started alive.
    pub soup: f64,
    /// The generation at which it was measured.
    pub generation: u64,
    /// The number of cells that are not empty.
    pub population: u64,
    /// `population` over the cells of `size`.
    pub density: f64,
    /// The cells that the next generation changes, over the cells of `size`.
    pub changing: f64,
    /// The least number of generations, up to 32, after which this one comes back.
    pub period: Option<usize>,
    /// The size of the grid, or of the soup on the open plane.
    pub size: Size,
    /// What lay beyond the grid.
    pub edges: Edges,
}

impl SweepRow {
    pub(super) fn new(plan: &Plan, outcome: &Outcome) -> Self {
        let (conditions, trial) = (plan.conditions, outcome.trial);
        let share = |cells: u64| cells as f64 / conditions.size.cells() as f64;
        Self {
            rule: trial.rule,
            seed: trial.seed,
            soup: trial.density,
            generation: conditions.generations,
            population: outcome.population,
            density: share(outcome.population),
            changing: share(outcome.changing),
            period: outcome.period,
            size: conditions.size,
            edges: conditions.edges,
        }
    }
}

/// No field can hold a comma, a quote or a formula, so none needs escaping.
impl fmt::Display for SweepRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, seed, soup, generation, population, density, changing, .. } = self;
        write!(f, "{rule},{seed},{soup},{generation},{population},{density},{changing},")?;
        let period = self.period.map(|period| period.to_string()).unwrap_or_default();
        write!(f, "{period},{},{},{}", self.size.width(), self.size.height(), self.edges)
    }
}

pub(crate) fn write_rows(out: &mut dyn Write, plan: &Plan, outcomes: &[Outcome]) -> io::Result<()> {
    let mut rows = Vec::new();
    for outcome in outcomes {
        writeln!(rows, "{}", SweepRow::new(plan, outcome))?;
    }
    out.write_all(&rows)?;
    out.flush()
}

/// Opens and locks the file, ready for the next row, and says how many it holds already.
/// A file that is refused is left as it was.
pub(crate) fn open(path: &Path, plan: &Plan, old: OldTable) -> Result<(File, u64)> {
    let refuse = |why: String| Err(refusal(path, why));
    let mut file = lock(path, "sweep")?;
    let resume = old == OldTable::Resume;
    let kept = match survey(&file, plan).map_err(failed(path))? {
        _ if old == OldTable::Replace => Kept::default(),
        Ok(kept) if resume => kept,
        Err(why) if resume => {
            return refuse(format!("cannot resume, as {why}. Give the options that began it"));
        }
        Ok(Kept { rows: rows @ 1.., .. }) if rows < plan.worlds() => {
            return refuse(format!(
                "it holds {rows} of this sweep's {} rows. Add --resume to go on from there, \
                 or --replace to start again",
                plan.worlds()
            ));
        }
        Err(why) if why != NO_HEADER => return Err(of_another(path, "sweep", why)),
        _ => Kept::default(),
    };
    file.set_len(kept.bytes).and_then(|()| file.seek(SeekFrom::End(0))).map_err(failed(path))?;
    if kept.bytes == 0 {
        writeln!(file, "{HEADER}").map_err(failed(path))?;
    }
    Ok((file, kept.rows))
}

/// The whole lines at the start of a file.
#[derive(Default)]
struct Kept {
    rows: u64,
    bytes: u64,
}

/// Holds a file against the plan, or says how it departs from it. A last line with no end was cut
/// short, and does not count.
fn survey(file: &File, plan: &Plan) -> io::Result<Result<Kept, String>> {
    let mut reader = BufReader::new(file);
    let (mut kept, mut position, mut bytes) = (Kept::default(), 0, Vec::new());
    for number in 1u64.. {
        bytes.clear();
        position += reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
        let whole = bytes.ends_with(b"\n") || bytes.len() as u64 == LONGEST_LINE;
        // A spreadsheet may have saved it since.
        let line = String::from_utf8_lossy(&bytes).replace(['"', '\u{feff}'], "");
        let line = line.trim();
        if number == 1 && line != HEADER && (whole || !HEADER.starts_with(line)) {
            return Ok(Err(NO_HEADER.into()));
        } else if !whole {
            break;
        } else if line.is_empty() {
            continue;
        } else if number > 1 {
            if kept.rows == plan.worlds() {
                return Ok(Err(format!("it has more than this sweep's {} rows", kept.rows)));
            }
            if let Err(why) = check_row(line, plan, plan.trial(kept.rows)) {
                return Ok(Err(format!("line {number} {why}")));
            }
            kept.rows += 1;
        }
        kept.bytes = position;
    }
    Ok(Ok(kept))
}

fn check_row(line: &str, plan: &Plan, trial: Trial) -> Result<(), String> {
    let fields: Vec<_> = line.split(',').collect();
    let [rule, seed, soup, generation, _, _, _, _, width, height, edges] = fields[..] else {
        return Err("does not have a sweep's columns".into());
    };
    let conditions = plan.conditions;
    // In tables that earlier releases saved, B0 has a torus in place of the open plane.
    let has_torus =
        conditions.edges == Edges::Open && trial.rule.has_background() && edges == "wrap";
    let expected_edges = if has_torus { Edges::Wrap } else { conditions.edges };
    let soup = soup.parse().map_or(soup.into(), |density: f64| density.to_string());
    for (name, found, expected) in [
        ("rule", rule, trial.rule.to_string()),
        ("seed", seed, trial.seed.to_string()),
        ("soup", &soup, trial.density.to_string()),
        ("generation", generation, conditions.generations.to_string()),
        ("width", width, conditions.size.width().to_string()),
        ("height", height, conditions.size.height().to_string()),
        ("edges", edges, expected_edges.to_string()),
    ] {
        if found != expected {
            return Err(format!("has {name} {found:.40} where this sweep has {expected}"));
        }
    }
    Ok(())
}
