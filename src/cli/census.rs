//! `cellforge census`.

use std::{
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};

use super::{
    Failures, WrongUsage, args::load_on_its_grid, check_standard_output, count, interrupt,
    lab_table, print, progress, warn,
};
use crate::{
    engine::Engine,
    error::Error,
    export::{Contents, Guard},
    grid::SoupSymmetry,
    lab::{
        OldTable, Shard,
        census::{
            CENSUS_CAP, ObjectCount, Runner, SoupCensus, Soups, Tally, census, sheet,
            table::{self, CensusFile},
        },
    },
    pattern::format::printable,
};

/// What a kill can cost.
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// People are shown this many kinds of object, and this many unsettled soups.
const KINDS_SHOWN: usize = 20;
const UNSETTLED_SHOWN: usize = 5;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A pattern file, - for standard input, a name from `list patterns`, an apgcode, or soup:NAME
    #[arg(required_unless_present = "soups", conflicts_with_all = ["soups", "root", "symmetry", "shard", "resume"])]
    pattern: Option<PathBuf>,
    /// A rule of two states and range 1, such as B36/S23 [default: the file's, or life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// Call a pattern or a soup unsettled if it has not settled within this many generations
    #[arg(short, long, value_name = "CAP", default_value_t = CENSUS_CAP, value_parser = parse_count)]
    generations: u64,
    /// Run this many soups, in place of a pattern
    #[arg(long, value_name = "N", value_parser = parse_count, help_heading = "Soups")]
    soups: Option<u64>,
    /// The soups are named TEXT0, TEXT1 and so on, and a name gives the cells [default: drawn and reported]
    #[arg(long, value_name = "TEXT", help_heading = "Soups")]
    root: Option<String>,
    /// Catagolue's symmetry for the soups, such as C2_4, D4_+1 or D8_1 [default: C1, which is none]
    #[arg(long, value_name = "S", help_heading = "Soups")]
    symmetry: Option<SoupSymmetry>,
    /// What steps the soups. All give the same table
    #[arg(long, value_name = "auto|cpu|gpu", default_value_t, help_heading = "Soups")]
    engine: Engine,
    /// Use the GPU adapter whose line in `list adapters` contains this
    #[arg(long, value_name = "NAME", help_heading = "Soups")]
    adapter: Option<String>,
    /// Run only part I of N, counting from 1. With the same --root, the parts are the whole census
    #[arg(long, value_name = "I/N", help_heading = "Soups")]
    shard: Option<Shard>,
    /// Keep the soups that the table already has, and add the rest
    #[arg(long, requires = "output", help_heading = "Soups")]
    resume: bool,
    /// The table, with a row for each kind of object. - is standard output
    #[arg(short, long, value_name = "FILE.csv", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Start again, even if the file holds the work of a census or a sweep
    #[arg(long, conflicts_with = "resume", help_heading = "Output")]
    replace: bool,
    /// Also draw the objects, with their names and counts
    #[arg(long, value_name = "FILE.png", help_heading = "Output")]
    sheet: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,
}

fn parse_count(text: &str) -> Result<u64, String> {
    count::parse(text).and_then(count::narrowed)
}

impl Args {
    fn is_piped(&self) -> bool {
        self.output.as_deref().is_some_and(|path| path == "-")
    }

    fn table_path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|_| !self.is_piped())
    }

    fn old_table(&self) -> OldTable {
        lab_table::old_table(self.resume, self.replace)
    }

    fn claim_outputs(&self) -> Result<Guard> {
        let mut guard = Guard::new(self.pattern.as_deref(), self.replace);
        check_standard_output(self.json, self.is_piped())?;
        if let Some(path) = &self.output {
            lab_table::claim(&mut guard, path, Contents::CensusTable, self.old_table())?;
        }
        if let Some(path) = self.table_path() {
            guard.claim(&table::checkpoint_path(path), Contents::Checkpoint)?;
        }
        if let Some(path) = &self.sheet {
            guard.claim(path, Contents::Picture)?;
            sheet::check_path(path)?;
        }
        Ok(guard)
    }

    /// Prints the result in the form that was asked for. `summary` is for people.
    fn report(
        &self,
        objects: &[ObjectCount],
        json: serde_json::Value,
        summary: &[String],
    ) -> Result<()> {
        if self.is_piped() {
            return Ok(table::write_rows(&mut io::stdout(), objects)?);
        } else if self.json {
            return Ok(print(json)?);
        }
        summary.iter().try_for_each(|line| print(printable(line)))?;
        let shown = &objects[..objects.len().min(KINDS_SHOWN)];
        print_objects(shown)?;
        if shown.len() < objects.len() {
            let place = self.table_path().map_or("-o FILE.csv".into(), Path::to_string_lossy);
            let more = objects.len() - shown.len();
            print(format_args!("and {more} more: {} has them all", printable(&place)))?;
        }
        Ok(())
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    if !Runner::ENGINES.contains(&args.engine) {
        bail!(WrongUsage(format!("a census's engine is auto, cpu or gpu, not {}", args.engine)));
    }
    let _guard = args.claim_outputs()?;
    match &args.pattern {
        Some(name) => run_pattern(args, name),
        None => run_soups(args),
    }
}

fn run_pattern(args: &Args, name: &Path) -> Result<()> {
    let pattern = load_on_its_grid(name, args.rule.as_deref())?;
    if let Some(path) = args.table_path().filter(|_| !args.replace) {
        table::check_holds_no_soups(path)?;
    }
    if args.engine == Engine::Gpu || args.adapter.is_some() {
        warn("a GPU steps many soups at once, so one pattern is counted on the CPU");
    }
    let found = {
        let _spinner = progress::spinner("Waiting for it to settle; Ctrl+C gives up");
        census(&pattern, args.generations, interrupt::defer())
    };
    if let Err(Error::Stopped) = found {
        warn("interrupted before it had settled");
        return Ok(());
    }
    let found = found?.of_source(name);
    if let Some(path) = args.table_path() {
        CensusFile::open(path)?.save_objects(&found.objects)?;
    }
    if let Some(path) = &args.sheet {
        sheet::save(path, &found.objects)?;
    }
    let summary = match found.lifespan {
        Some(lifespan) => {
            format!("Settled at generation {lifespan}, into {}", total(&found.objects))
        }
        None if !found.objects.is_empty() => "Unsettled: it grows for ever".into(),
        None => format!("Unsettled: it is still changing after {} generations", args.generations),
    };
    if found.lifespan.is_none() && args.is_piped() {
        warn(&summary);
    }
    args.report(&found.objects, serde_json::to_value(&found)?, &[summary])
}

fn run_soups(args: &Args) -> Result<()> {
    let search = Soups::new(args.soups.unwrap_or(0))?.cap(args.generations);
    let mut search = search.typed_rule(args.rule.as_deref().unwrap_or("life"))?;
    search.shard = args.shard.unwrap_or_default();
    if let Some(root) = &args.root {
        search = search.root(root);
    }
    search = search.symmetry(args.symmetry.unwrap_or_default()).engine(args.engine);
    if let Some(name) = &args.adapter {
        search = search.adapter(name);
    }
    let mut runner = Runner::new(&search, &Default::default())?;
    let (mut table, mut tally) = (None, Tally::default());
    if let Some(path) = args.table_path() {
        let (mut opened, kept) =
            CensusFile::open_for(path, &mut search, args.root.is_none(), args.old_table())?;
        opened.save(&search, &kept)?;
        (table, tally) = (Some(opened), kept);
    }
    if args.root.is_none() && search.shard != Shard::default() {
        warn("without --root, each shard draws soups of its own");
    }

    let bar = progress::bar(search.share(), "soups").with_position(tally.soups());
    bar.reset_eta();
    let (mut last_save, mut has_failed) = (Instant::now(), false);
    runner.run(&search, &mut tally, interrupt::defer(), |tally| {
        bar.set_position(tally.soups());
        if let Some(table) = table.as_mut().filter(|_| last_save.elapsed() >= SAVE_EVERY) {
            let failure = table.save(&search, tally).err();
            if let Some(failure) = failure.as_ref().filter(|_| !has_failed) {
                bar.suspend(|| warn(format_args!("{failure}; saving will be tried again")));
            }
            (last_save, has_failed) = (Instant::now(), failure.is_some());
        }
    })?;
    drop(bar);

    // Whatever else fails, the counts are still printed.
    let mut failures = Failures::default();
    failures.note(table.as_mut().map_or(Ok(()), |table| table.save(&search, &tally)));
    let found = search.report(&tally, runner.engine());
    if found.soups < search.share() {
        let advice = if table.is_some() { "; add --resume to go on" } else { "" };
        warn(format_args!("interrupted after {} of {} soups{advice}", found.soups, search.share()));
    } else if let Some(path) = &args.sheet {
        failures.note(sheet::save(path, &found.objects));
    }
    let summary = summary(&found);
    if args.is_piped() && found.unsettled_count > 0 {
        warn(unsettled(&found));
    }
    failures.note(args.report(&found.objects, serde_json::to_value(&found)?, &summary));
    failures.into_result()
}

fn summary(found: &SoupCensus) -> Vec<String> {
    let SoupCensus { rule, root, soups, symmetry, .. } = found;
    let objects = total(&found.objects);
    let is_plain = *symmetry == SoupSymmetry::default().to_string();
    let kind = if is_plain { "soups".into() } else { format!("{symmetry} soups") };
    let mut lines = vec![format!("{soups} {kind} of {rule}, with the root {root}, left {objects}")];
    if let Some(longest) = &found.longest {
        let (soup, lifespan) = (&longest.soup, longest.lifespan);
        lines.push(format!("Longest-lived: soup:{soup}, which settled at generation {lifespan}"));
    }
    if found.unsettled_count > 0 {
        lines.push(unsettled(found));
    }
    lines
}

fn unsettled(found: &SoupCensus) -> String {
    let shown: Vec<_> =
        found.unsettled.iter().take(UNSETTLED_SHOWN).map(|soup| format!("soup:{soup}")).collect();
    let more = match found.unsettled_count.saturating_sub(shown.len() as u64) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    format!("Unsettled, so their ash is not counted: {}{more}", shown.join(", "))
}

fn total(objects: &[ObjectCount]) -> String {
    match objects.iter().map(|object| u128::from(object.count)).sum() {
        0 => "no objects".into(),
        1 => "1 object".into(),
        count => format!("{count} objects"),
    }
}

fn print_objects(objects: &[ObjectCount]) -> io::Result<()> {
    /// A longer apgcode pushes its own row out of line, and no other.
    const WIDEST_CODE: usize = 24;
    let widest = |width: fn(&ObjectCount) -> usize| objects.iter().map(width).max().unwrap_or(0);
    let counts = widest(|object| object.count.to_string().len());
    let names = widest(|object| object.name.map_or(0, str::len));
    let codes = widest(|object| object.apgcode.len()).min(WIDEST_CODE);
    for ObjectCount { apgcode, count, name, sample } in objects {
        let sample = sample.as_ref().map(|soup| format!("soup:{soup}")).unwrap_or_default();
        let name = name.unwrap_or_default();
        print(
            format!("  {count:>counts$}  {name:<names$}  {apgcode:<codes$}  {sample}").trim_end(),
        )?;
    }
    Ok(())
}
