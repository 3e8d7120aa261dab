//! `cellforge run`.

use anyhow::{Result, bail};

use super::{
    Failures,
    args::{EngineArgs, WorldArgs},
    check_standard_output, count, interrupt,
    output_args::OutputArgs,
    outputs::{Goal, Outputs},
    printout::Printout,
    probes,
    progress::Progress,
    resume::{PatternFiles, Start},
    tell, until_repeat, warn,
};
use crate::{grid::Generation, lab::cycle::Cycle, platform::Stop, universe::Simulation};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many generations to advance, such as 1000, 1e9 or 2^30. With 0, a file is only converted
    #[arg(short, long, value_name = "N", value_parser = count::parse)]
    generations: Option<Generation>,
    /// Run to this generation. After a stop, the same command goes on from the pattern that it saved
    #[arg(long, value_name = "N", value_parser = count::parse, conflicts_with = "generations")]
    to: Option<Generation>,
    /// Stop when the whole grid repeats, and report the cycle. -g or --to is then the cap [default
    /// cap: 1000000]
    #[arg(long)]
    until_repeat: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    outputs: OutputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    check_standard_output(args.json, args.outputs.uses_standard_output())?;
    let mut guard = args.outputs.claim(&args.world)?;
    let pattern_files =
        PatternFiles { paths: args.outputs.patterns(), may_replace: guard.replaces_work() };
    let mut start = match args.to {
        Some(to) => Start::latest(&args.world, &pattern_files, to, args.until_repeat)?,
        None => Start::afresh(&args.world, &pattern_files)?,
    };
    let has_table = args.outputs.stats.as_ref().is_some_and(|table| table.is_file());
    let continues_table = has_table && start.output.is_some();
    let probes = probes::place(&args.outputs.probes, &mut start, continues_table)?;
    let mut simulation = args.engine.start(&start.setup)?;
    probes::check_on_grid(&probes, &simulation)?;
    let first = simulation.generation();
    let goal = args.goal(&simulation)?;
    if args.to == Some(first) {
        tell("note", format_args!("already at generation {first}, so there is nothing to run"));
    }
    let mut outputs = Outputs::begin(&args.outputs, &start, goal, probes, &simulation, &mut guard)?;

    let stop = interrupt::defer();
    let progress = &mut Progress::new(goal.end - first, stop);
    let stepped = if args.until_repeat {
        until_repeat::advance(goal.end, &mut simulation, &mut outputs, progress)
    } else {
        outputs.advance_to(goal.end, progress, &mut simulation).map(|()| None)
    };
    progress.clear();
    if stop.is_raised() {
        warn(format_args!("interrupted at generation {}", simulation.generation()));
    }

    // Whatever stops the run, what it reached is still written.
    let mut failures = Failures::default();
    outputs.finish(&simulation, stop, &mut failures);
    let is_saved = failures.is_empty();
    let cycle = failures.note(stepped).flatten();
    if is_saved {
        failures.note(args.report(&simulation, start.setup.seed, cycle));
    }
    failures.into_result()
}

impl Args {
    /// The goal of a run that starts where `simulation` stands.
    fn goal(&self, simulation: &Simulation) -> Result<Goal> {
        let default = if self.until_repeat { until_repeat::DEFAULT_CAP } else { 0 };
        let end = match self.to {
            Some(to) if to < simulation.generation() => bail!(
                "the pattern is at generation {} already, and cannot go back to {to}",
                simulation.generation()
            ),
            Some(to) => to,
            None => simulation.generation_after(self.generations.unwrap_or(default))?,
        };
        Ok(Goal { end, to: self.to, until_repeat: self.until_repeat })
    }

    fn report(
        &self,
        simulation: &Simulation,
        seed: Option<u64>,
        cycle: Option<Cycle>,
    ) -> Result<()> {
        if self.outputs.uses_standard_output() {
            if let Some(drawn) = seed.filter(|_| self.world.seed.is_none()) {
                tell("seed", drawn);
            }
            if self.until_repeat {
                tell("cycle", until_repeat::in_words(cycle));
            }
            return Ok(());
        }
        let mut report = Printout::of(simulation)?;
        if self.until_repeat {
            until_repeat::report(&mut report, cycle);
        }
        report.print(self.json)
    }
}
