//! `cellforge bench`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{
    args::{EngineArgs, WorldArgs},
    count, print,
    printout::Printout,
    progress, suite,
};
use crate::{
    engine::{Layout, Stepper, abbreviated, gpu::kernel_sources, markdown},
    grid::Generation,
    pattern::format::printable,
    platform::{atomic::write_atomically, turns::block_on},
    universe::{LEAST_SAMPLES, Setup, Source, TIMED_DENSITY, TIMED_SIZE, Timings, WorldOptions},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Generations in each sample
    #[arg(short, long, value_name = "N", default_value_t = 1000, value_parser = |text: &str| count::parse_positive(text).map(u128::from))]
    generations: Generation,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Print the result as a table to paste into a report, with the processor, adapter and driver
    #[arg(long, conflicts_with_all = ["json", "emit_wgsl"])]
    markdown: bool,
    /// Check and time every kernel, for three rules and all sizes up to --size or the largest that fits
    #[arg(long, conflicts_with_all = ["pattern", "rule", "edges", "soup", "generations", "emit_wgsl"])]
    suite: bool,
    /// Write every GPU kernel for this world into a folder, and run nothing
    #[arg(long, value_name = "DIR", conflicts_with = "json")]
    emit_wgsl: Option<PathBuf>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    if args.suite {
        args.engine.refuse_hashlife("bench --suite")?;

        let style = match (args.json, args.markdown) {
            (true, _) => suite::Style::Json,
            (_, true) => suite::Style::Markdown,
            _ => suite::Style::Plain,
        };
        return suite::run(&args.engine, args.world.size()?, style);
    }
    let setup = match args.world.pattern {
        Some(_) => args.world.setup()?,
        None => {
            let soup = args.world.soup.or(Some(TIMED_DENSITY));
            WorldOptions { soup, usual_size: Some(TIMED_SIZE), ..args.world.options()? }
                .setup(Source::Soup)?
        }
    };
    if let Some(folder) = &args.emit_wgsl {
        return emit_wgsl(&setup, folder);
    }
    let mut simulation = args.engine.start(&setup)?;
    let start = simulation.snapshot()?;
    block_on(simulation.universe().warm_up(&start, args.generations))?;

    let (bar, mut timings) = (progress::bar(LEAST_SAMPLES as u64, "samples"), Timings::default());
    while !timings.are_enough() {
        timings.0.push(block_on(simulation.universe().time_run(&start, args.generations))?);
        bar.inc(1);
    }
    drop(bar);

    let grid = start.describe_grid();
    let world = match (&args.world.pattern, simulation.notes().name.clone()) {
        (Some(path), name) => {
            let name = name.unwrap_or(path.file_name().unwrap_or_default().display().to_string());
            format!("{grid}, {name}")
        }
        (None, _) => grid,
    };
    let speeds = simulation.universe().speeds(world, args.generations, &timings);
    if args.markdown {
        return Ok(print(markdown(simulation.universe().gpu(), [&speeds]).trim_end())?);
    }
    let (median, Timings(seconds)) = (timings.median(), timings);
    let (generations, updates) = (speeds.generations_a_second, speeds.updates_a_second);
    let mut report = Printout::of(&simulation)?;
    report.line("kernel", Some(&speeds.kernel));
    report.field("kernel", speeds.kernel);
    report.line("samples", Some(format!("{}, with a median of {median:.6} s", seconds.len())));
    let (per_generation, per_cell) = (abbreviated(generations), abbreviated(updates));
    report.line(
        "speed",
        Some(format!("{per_generation} generations a second, {per_cell} cell updates a second")),
    );
    report.field("generations_per_second", generations);
    report.field("cell_updates_per_second", updates);
    report.field("sample_seconds", seconds);
    report.print(args.json)
}

fn emit_wgsl(setup: &Setup, folder: &Path) -> Result<()> {
    let layout = setup.snapshot()?.0.into_dense()?.layout();
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let Layout { rule, edges, size } = Stepper::for_kernels(layout)?;
    for (name, source) in kernel_sources(rule, edges, size) {
        let path = folder.join(format!("{name}.wgsl"));
        write_atomically(&path, |out| out.write_all(source.as_bytes()))?;
        print(printable(&path.to_string_lossy()))?;
    }
    Ok(())
}
