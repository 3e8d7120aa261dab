//! `cellforge truth`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;

use super::{
    args::load_on_its_grid, check_standard_output, count, interrupt, lab_table, print, progress,
    warn,
};
use crate::{
    error::Error,
    export::{Contents, Guard},
    lab::{
        OldTable,
        circuit::{TruthOptions, TruthTable, truth},
    },
    platform::atomic::{PendingFile, write_atomically},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A Wireworld pattern with probes: a file, - for standard input, or a name from `list patterns`
    pattern: PathBuf,
    /// The probes that are inputs [default: the file's, or else those at the left end of a wire]
    #[arg(long = "in", value_name = "A,B", value_delimiter = ',')]
    inputs: Option<Vec<String>>,
    /// The probes that are outputs [default: all the others]
    #[arg(long = "out", value_name = "S,C", value_delimiter = ',')]
    outputs: Option<Vec<String>>,
    /// Read the outputs at this generation [default: the file's, or else any head counts]
    #[arg(long, value_name = "N", value_parser = |text: &str| count::parse(text).and_then(count::narrowed))]
    delay: Option<u64>,
    /// Save the table. - is standard output
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let file = args.output.as_deref().filter(|path| *path != "-");
    let is_piped = args.output.is_some() && file.is_none();
    check_standard_output(args.json, is_piped)?;
    let mut guard = Guard::new(Some(&args.pattern), false);
    if let Some(path) = file {
        lab_table::claim(&mut guard, path, Contents::TruthTable, OldTable::Protect)?;
        PendingFile::check(path)?;
    }
    let pattern = load_on_its_grid(&args.pattern, None)?;
    let names = |given: &Option<Vec<String>>| {
        let names = given.as_ref()?.iter().map(|name| name.trim().to_owned());
        Some(names.filter(|name| !name.is_empty()).collect())
    };
    let options = TruthOptions {
        inputs: names(&args.inputs),
        outputs: names(&args.outputs),
        delay: args.delay,
    };
    let table = {
        let _spinner = progress::spinner("Running every row; Ctrl+C gives up");
        truth(&pattern, &options, interrupt::defer())
    };
    if let Err(Error::Stopped) = table {
        warn("interrupted before the table was done");
        return Ok(());
    }
    let table = table?;
    if let Some(path) = file {
        write_atomically(path, |out| table.write_csv(out))?;
    }
    match file {
        _ if args.json => print(serde_json::to_string(&table)?)?,
        _ if is_piped => table.write_csv(io::stdout().lock())?,
        Some(_) => print(format_args!("{} rows", table.rows().len()))?,
        None => print_table(&table)?,
    }
    Ok(())
}

/// Each digit stands under the start of its name.
fn print_table(table: &TruthTable) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let names = Vec::from_iter(table.inputs().iter().chain(table.outputs()).cloned());
    let digits = table.rows().map(|row| row.iter().map(u8::to_string).collect());
    for row in [names.clone()].into_iter().chain(digits) {
        let column = |(text, name): (&String, &String)| format!("{text:0$}", name.chars().count());
        let mut columns = Vec::from_iter(row.iter().zip(&names).map(column));
        columns.insert(table.inputs().len(), "|".into());
        writeln!(out, "{}", columns.join(" ").trim_end())?;
    }
    out.flush()
}
