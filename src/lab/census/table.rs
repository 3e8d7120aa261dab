//! A census's CSV file, and the checkpoint beside it.
//!
//! The table has only counts, which do not say how far a search has come. So `ash.csv` is made from
//! `ash.csv.resume`, which is JSON and is replaced whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use csv::QuoteStyle;
use serde::{Deserialize, Serialize};

use super::{
    ObjectCount, Soups, Tally,
    soups::{SEPARATORS, stays_text},
};
use crate::{
    error::Result,
    grid::SoupSymmetry,
    lab::table_file::{OldTable, lock, of_another, refusal},
    pattern::format::{printable, read_start, read_text},
    platform::atomic::{failed, flush_to_disk, write_atomically},
};

const COLUMNS: [&str; 4] = ["apgcode", "count", "name", "sample"];

/// A sample that would not stay text is left out.
pub(crate) fn write_rows(out: &mut dyn Write, rows: &[ObjectCount]) -> io::Result<()> {
    let has_separator = |row: &ObjectCount| row.sample.iter().any(|soup| soup.contains(SEPARATORS));
    let quotes =
        if rows.iter().any(has_separator) { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    writeln!(out, "{}", COLUMNS.join(","))?;
    let mut table = csv::WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    for ObjectCount { apgcode, count, name, sample } in rows {
        table.serialize((
            apgcode,
            count,
            name,
            sample.as_deref().filter(|soup| stays_text(soup)),
        ))?;
    }
    out.write_all(&table.into_inner().map_err(|failure| failure.into_error())?)?;
    out.flush()
}

pub(crate) fn checkpoint_path(table: &Path) -> PathBuf {
    table.with_added_extension("resume")
}

/// Refuses to replace the table at `path` if soups were run for it. That of a pattern has one
/// sample at most, and is soon made again.
pub(crate) fn check_holds_no_soups(path: &Path) -> Result<()> {
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return Ok(()) };
    let text = read_start(file).replace(['"', '\u{feff}'], "").replace([';', '\t'], ",");
    if !text.starts_with(&COLUMNS.join(",")) {
        return Ok(());
    }
    let mut samples = text.lines().skip(1).filter_map(|row| row.splitn(COLUMNS.len(), ',').nth(3));
    let first = samples.next();
    let why = match Checkpoint::read(&checkpoint_path(path)) {
        Ok(Checkpoint { tally, rule, root, .. }) if tally.soups > 0 => {
            format!("it holds {} soups of {rule:.80} with the root {root:.80}", tally.soups)
        }
        _ if samples.any(|sample| Some(sample) != first) => {
            "it holds the objects of many soups".into()
        }
        _ => return Ok(()),
    };
    Err(of_another(path, "census", why))
}

/// Later releases must read this, so its fields keep their names.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    rule: String,
    /// The checksum of a rule table, of which `rule` is only the name. The first checkpoints lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<u32>,
    root: String,
    /// The first checkpoints lack it, and are of C1 soups.
    #[serde(default = "no_symmetry")]
    symmetry: String,
    shard: String,
    cap: u64,
    /// The soups that the shard was to run.
    goal: u64,
    tally: Tally,
}

fn no_symmetry() -> String {
    SoupSymmetry::default().to_string()
}

impl Checkpoint {
    fn new(search: &Soups, tally: Tally) -> Self {
        let (rule, root, shard) =
            (search.rule.to_string(), search.root.clone(), search.shard.to_string());
        Self {
            rule,
            table: search.rule.table_checksum(),
            root,
            symmetry: search.symmetry.to_string(),
            shard,
            cap: search.cap,
            goal: search.share(),
            tally,
        }
    }

    /// Says why it cannot be read, if it cannot.
    fn read(path: &Path) -> Result<Self, String> {
        let name = path.display();
        if !path.is_file() {
            return Err(format!("it has no checkpoint {name} beside it"));
        }
        let damaged = |why: String| format!("{name} cannot be read ({why})");
        let text = File::open(path).map_err(failed(path)).and_then(read_text);
        let text = text.map_err(|why| damaged(why.to_string()))?;
        let checkpoint: Self =
            serde_json::from_str(&text).map_err(|why| damaged(why.to_string()))?;
        let is_plain = |code: &String| code.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        if !checkpoint.tally.apgcodes().all(is_plain) {
            return Err(damaged("an apgcode is damaged".into()));
        } else if printable(&checkpoint.root) != checkpoint.root {
            return Err(damaged("its root is damaged".into()));
        }
        Ok(checkpoint)
    }

    /// Says how it departs from the start of `search`, if it does. Any root will do for `None`.
    fn check(&self, search: &Soups, root: Option<&str>) -> Result<(), String> {
        for (name, found, expected) in [
            ("rule", &self.rule, search.rule.to_string()),
            ("root", &self.root, root.unwrap_or(&self.root).into()),
            ("symmetry", &self.symmetry, search.symmetry.to_string()),
            ("shard", &self.shard, search.shard.to_string()),
            ("cap", &self.cap.to_string(), search.cap.to_string()),
        ] {
            if *found != expected {
                return Err(format!(
                    "it has the {name} {found:.80} where this census has {expected}"
                ));
            }
        }
        if self.table.is_some() && self.table != search.rule.table_checksum() {
            return Err(format!("the rule table {} has been edited since it began", search.rule));
        }
        if self.tally.soups > search.share() {
            return Err(format!("it has {} soups, more than this census", self.tally.soups));
        }
        Ok(())
    }
}

/// A table that no other census can write to meanwhile.
pub(crate) struct CensusFile {
    path: PathBuf,
    file: File,
}

impl CensusFile {
    /// Opens and locks the table of a pattern. One that is refused is left as it was.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), file: lock(path, "census")? })
    }

    /// Opens and locks the table of a search, and returns the soups that it need not run. If its
    /// root was only drawn, it takes that of the table which it goes on with.
    pub(crate) fn open_for(
        path: &Path,
        search: &mut Soups,
        is_root_drawn: bool,
        old: OldTable,
    ) -> Result<(Self, Tally)> {
        let table = Self::open(path)?;
        let start = read_start(&table.file).replace(['"', '\u{feff}'], "");
        if start.is_empty() || old == OldTable::Replace {
            return Ok((table, Tally::default()));
        }
        let found = if start.starts_with(&COLUMNS.join(",")) {
            Checkpoint::read(&checkpoint_path(path))
        } else {
            Err("it does not begin with a census's header".into())
        };
        let resume = old == OldTable::Resume;
        let root = (!is_root_drawn || !resume).then_some(search.root.as_str());
        match found.and_then(|found| found.check(search, root).map(|()| found)) {
            Ok(checkpoint) if resume => {
                search.root = checkpoint.root;
                Ok((table, checkpoint.tally))
            }
            Err(why) if resume => Err(refusal(
                path,
                format!("cannot resume, as {why}. Give the options that began it"),
            )),
            Ok(Checkpoint { goal, tally, .. }) if (1..goal).contains(&tally.soups) => Err(refusal(
                path,
                format!(
                    "it holds {} of this census's {goal} soups. Add --resume to go on from there, \
                     or --replace to start again",
                    tally.soups
                ),
            )),
            Err(_) => check_holds_no_soups(path).map(|()| (table, Tally::default())),
            Ok(_) => Ok((table, Tally::default())),
        }
    }

    /// Writes the objects of a pattern. The checkpoint of a table that it replaces goes too.
    pub(crate) fn save_objects(mut self, objects: &[ObjectCount]) -> Result<()> {
        self.write(objects)?;
        let path = checkpoint_path(&self.path);
        if Checkpoint::read(&path).is_ok() {
            fs::remove_file(&path).map_err(failed(&path))?;
        }
        Ok(())
    }

    /// Writes the checkpoint and then the table, so that a kill between the two loses nothing.
    pub(crate) fn save(&mut self, search: &Soups, tally: &Tally) -> Result<()> {
        let checkpoint = Checkpoint::new(search, tally.clone());
        write_atomically(&checkpoint_path(&self.path), |out| {
            Ok(serde_json::to_writer(out, &checkpoint)?)
        })?;
        self.write(&search.rows(tally))
    }

    /// The file is rewritten in place, since a new one would not hold the lock.
    fn write(&mut self, objects: &[ObjectCount]) -> Result<()> {
        let mut rewrite = || {
            self.file.rewind()?;
            write_rows(&mut self.file, objects)?;
            let length = self.file.stream_position()?;
            self.file.set_len(length)?;
            flush_to_disk(&self.file)
        };
        rewrite().map_err(failed(&self.path))
    }
}
