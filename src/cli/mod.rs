//! The command line: one file a subcommand. Only this module prints.

mod args;
mod bench;
mod census;
mod circuit;
#[cfg(all(windows, feature = "gui"))]
mod console;
mod identify;
pub(crate) mod interrupt;
mod lab_table;
mod list;
mod logging;
mod memory;
mod output_args;
mod outputs;
mod printout;
mod probes;
mod progress;
mod resume;
mod run;
mod spare;
mod suite;
mod sweep;
mod truth;
mod until_repeat;
mod window;

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::{engine::cpu::level, grid::count, pattern::format::printable};

const EXAMPLES: &str = "Examples:
  cellforge                                       Open the window on a random soup
  cellforge gosper-gun                            Watch a bundled pattern
  cellforge run acorn -g 5206                     Step with no window, and count the cells
  cellforge run my.rle -g 100 -o later.rle        Step a file, and save the result
  cellforge census --soups 10000                  Count what random soups leave behind
  cellforge bench --size 4096x4096                Measure generations a second";

/// Runs Life-like cellular automata and Wireworld, very fast. With no command, opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Step a world with no window, and report or save the result
    Run(Box<run::Args>),
    /// Measure generations a second
    Bench(bench::Args),
    /// Say whether a pattern is a still life, an oscillator, a spaceship or a gun, or dies
    Identify(identify::Args),
    /// Count the objects that a pattern or many soups leave behind
    Census(census::Args),
    /// Run many rules and soups together, and write a table of what became of each
    Sweep(sweep::Args),
    /// Make a Wireworld circuit from Boolean formulas
    Circuit(circuit::Args),
    /// Run a Wireworld circuit for every row of inputs, and give its truth table
    Truth(truth::Args),
    /// List the bundled patterns, the named rules or the GPU adapters
    List(list::Args),
}

/// A combination of options that clap cannot rule out by itself.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongUsage(String);

/// Refuses `--json` together with `-o -`.
fn check_standard_output(prints_json: bool, is_piped: bool) -> Result<(), WrongUsage> {
    if prints_json && is_piped {
        return Err(WrongUsage("--json and `-o -` cannot share standard output".into()));
    }
    Ok(())
}

/// What went wrong in work that goes on after a failure, so that as much as possible is saved.
#[derive(Default)]
struct Failures(Vec<anyhow::Error>);

impl Failures {
    fn add(&mut self, failure: impl Into<anyhow::Error>) {
        let failure = failure.into();
        if !is_lost_reader(&failure) {
            self.0.push(failure);
        }
    }

    fn note<T>(&mut self, outcome: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        outcome.map_err(|failure| self.add(failure)).ok()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the last failure, and prints the others.
    fn into_result(mut self) -> anyhow::Result<()> {
        let Some(last) = self.0.pop() else { return Ok(()) };
        for failure in self.0 {
            tell("error", format_args!("{failure:#}"));
        }
        Err(last)
    }
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    interrupt::listen();
    logging::start();
    let cli = Cli::try_parse().unwrap_or_else(|error| exit_with_usage(&error));
    if let Err(message) = level::check_cap() {
        tell("error", message);
        return ExitCode::from(2);
    }
    let outcome = match cli.command {
        None => window::run(&cli.window),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Identify(args)) => identify::run(&args),
        Some(Command::Census(args)) => census::run(&args),
        Some(Command::Sweep(args)) => sweep::run(&args),
        Some(Command::Circuit(args)) => circuit::run(&args),
        Some(Command::Truth(args)) => truth::run(&args),
        Some(Command::List(args)) => list::run(&args),
    };
    match outcome {
        Err(error) if !is_lost_reader(&error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
        }
        _ => ExitCode::from(interrupt::exit_status().unwrap_or(0)),
    }
}

/// Whether an error only says that nobody reads standard output any more. A reader such as `head`
/// has all that it wants, and a terminal that has hung up is gone.
fn is_lost_reader(error: &anyhow::Error) -> bool {
    let Some(error) = error.downcast_ref::<io::Error>() else { return false };
    error.kind() == io::ErrorKind::BrokenPipe || interrupt::hung_up()
}

/// Prints clap's help or error. clap quotes arguments as they are, so it is given them again with
/// whatever could steer a terminal spelled out, as in `\u{202e}`.
fn exit_with_usage(error: &clap::Error) -> ! {
    let spelled_out = std::env::args_os().map(|argument| escaped(&argument.to_string_lossy()));
    match Cli::try_parse_from(spelled_out) {
        Err(harmless) if harmless.kind() == error.kind() => harmless.exit(),
        // The fault lay in what was spelled out, such as a byte that is not UTF-8.
        _ => {
            for line in error.to_string().lines() {
                let _ = writeln!(io::stderr(), "{}", escaped(line));
            }
            std::process::exit(error.exit_code())
        }
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    escaped
}

fn warn(message: impl Display) {
    tell("warning", message);
}

fn tell(kind: &str, message: impl Display) {
    // With standard error closed there is nowhere left to report to.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// Writes a line to standard output. Unlike `println!`, it does not panic on a closed pipe.
fn print(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}
