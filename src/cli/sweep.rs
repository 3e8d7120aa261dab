//! `cellforge sweep`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Result, bail};

use super::{
    args::{EngineArgs, parse_density},
    count, interrupt, lab_table, print, progress, warn,
};
use crate::{
    export::{Contents, Guard},
    grid::{Edges, Size},
    lab::sweep::{Conditions, Densities, Plan, Rules, Seeds, Shard, Sheet, Sweeper, table},
    pattern::format::printable,
    platform::atomic::failed,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// `all` 262,144 Life-like rules, a comma list, or @FILE with one a line. A list can also have
    /// Generations and isotropic rules
    #[arg(long, alias = "rule", value_name = "LIST")]
    rules: String,
    /// The soups to run under each rule: numbers and ranges, such as 1-100,250
    #[arg(long, alias = "seed", value_name = "LIST")]
    seeds: Seeds,
    /// How many generations to run each world
    #[arg(short, long, value_name = "N", value_parser = |text: &str| count::parse(text).and_then(count::narrowed))]
    generations: u64,
    /// Run only part I of N, counting from 1. The parts together are the whole sweep
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// The table, with a row for each world. - is standard output
    #[arg(short, long, value_name = "FILE.csv", help_heading = "Output")]
    output: PathBuf,
    /// Keep the rows that the table already has, and add the rest
    #[arg(long, help_heading = "Output")]
    resume: bool,
    /// Start again, even if the file holds the work of a sweep or a census
    #[arg(long, conflicts_with = "resume", help_heading = "Output")]
    replace: bool,
    /// Also draw the final worlds side by side, with labels. It holds up to 4,096
    #[arg(long, value_name = "FILE.png", help_heading = "Output")]
    sheet: Option<PathBuf>,
    /// The size of each world, or of its soup on the open plane
    #[arg(long, value_name = "WxH", value_parser = Size::parse_sides, default_value = "256x172", help_heading = "World")]
    size: (u64, u64),
    /// A torus, dead cells all round, an unbounded plane, or another bounded grid that `run` has
    #[arg(long, value_name = "wrap|dead|open", default_value_t = Edges::Wrap, help_heading = "World")]
    edges: Edges,
    /// The share of cells, 0 to 1, that start alive, or a comma list of such densities
    #[arg(long, value_name = "LIST", value_parser = parse_density, value_delimiter = ',', default_value = "0.25", help_heading = "World")]
    soup: Vec<f64>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let rules = Rules::load(&self.rules)?;

        let size = Size::checked(self.size.0, self.size.1)?;
        let conditions = Conditions::new(size, self.edges, self.generations)?;
        let densities = Densities::new(&self.soup)?;
        Ok(Plan::new(conditions, rules, densities, self.seeds.clone(), self.shard)?)
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    args.engine.refuse_hashlife("sweep")?;
    let (began, path) = (Instant::now(), &args.output);
    let piped = path == "-";
    let rule_list = args.rules.strip_prefix('@').map(Path::new);
    let old = lab_table::old_table(args.resume, args.replace);
    let mut guard = Guard::new(rule_list, args.replace);
    lab_table::claim(&mut guard, path, Contents::SweepTable, old)?;
    if let Some(sheet) = &args.sheet {
        guard.claim(sheet, Contents::Picture)?;
    }
    let plan = args.plan()?;
    let mut sheet = args.sheet.as_deref().map(|path| Sheet::new(path, &plan)).transpose()?;
    let sweeper = Sweeper::new(&plan, args.engine.engine, args.engine.adapter.as_deref())?;

    let stop = interrupt::defer();
    let (mut out, kept): (Box<dyn Write>, _) = if piped {
        print(table::HEADER)?;
        (Box::new(io::stdout()), 0)
    } else {
        let (file, kept) = table::open(path, &plan, old)?;
        (Box::new(file), kept)
    };
    // The table keeps no cells, so a sheet needs its worlds run again.
    let mut done = if sheet.is_some() { 0 } else { kept };
    let bar = progress::bar(plan.worlds(), "worlds").with_position(done);
    bar.reset_eta();
    let ended = sweeper.run(done, stop, |outcomes| {
        let new = outcomes.get(kept.saturating_sub(done) as usize..).unwrap_or_default();
        match table::write_rows(&mut out, &plan, new) {
            Err(cause) if !piped => bail!(failed(path)(cause)),
            written => written?,
        }
        if let Some(sheet) = &mut sheet {
            outcomes.iter().for_each(|outcome| sheet.add(outcome));
        }
        done += outcomes.len() as u64;
        bar.set_position(done);
        Ok(())
    });
    drop(bar);
    if ended.is_err() && !piped && done > kept {
        warn(format_args!("the table has {done} of {} rows; add --resume to go on", plan.worlds()));
    }
    ended?;

    if done < plan.worlds() {
        let advice = if piped { "" } else { "; add --resume to go on" };
        warn(format_args!(
            "interrupted after {} of {} rows{advice}",
            done.max(kept),
            plan.worlds()
        ));
        return Ok(());
    }
    sheet.map(Sheet::save).transpose()?;
    if !piped {
        let (name, seconds) = (printable(&path.to_string_lossy()), began.elapsed().as_secs_f64());
        print(format_args!("{name} has all {done} rows: {} added in {seconds:.1} s", done - kept))?;
    }
    Ok(())
}
