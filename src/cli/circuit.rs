//! `cellforge circuit`.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use super::{Failures, check_standard_output, interrupt, print, progress, warn};
use crate::{
    engine::Engine,
    error::Error,
    export::{Contents, Guard, is_same_file},
    lab::circuit::{Circuit, Formulas, Port},
    pattern::format::{Format, extension, read_text},
    platform::atomic::{PendingFile, failed, write_atomically},
    universe::{Setup, Simulation},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Such as 'sum = a xor b; carry = a and b', or @FILE with one formula a line
    formulas: String,
    /// Save the circuit as .rle or .mc, or draw it as .png. - is RLE on standard output. May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let is_piped = args.output.iter().any(|path| path == "-");
    check_standard_output(args.json, is_piped)?;
    let file = args.formulas.strip_prefix('@').map(Path::new);
    let formulas = match file {
        Some(path) => {
            let text = read_text(File::open(path).map_err(failed(path))?);
            text.and_then(|text| Ok(text.parse()?)).with_context(|| path.display().to_string())?
        }
        None => args.formulas.parse::<Formulas>().map_err(Error::from)?,
    };
    let files = || args.output.iter().filter(|path| *path != "-");
    let mut guard = Guard::new(file, false);
    files().try_for_each(|path| claim(&mut guard, path, file))?;

    let built = {
        let _spinner = progress::spinner("Laying it out and checking it");
        Circuit::new(&formulas, interrupt::defer())
    };
    if let Err(Error::Stopped) = built {
        warn("interrupted before the circuit was done");
        return Ok(());
    }
    let (circuit, mut failures) = (built?, Failures::default());
    for path in files() {
        failures.note(save(&circuit, path));
    }
    if is_piped {
        let mut out = io::BufWriter::new(io::stdout().lock());
        failures.note(circuit.pattern.write_rle(&mut out).and_then(|()| out.flush()));
    } else if failures.is_empty() {
        failures.note(report(args, &circuit));
    }
    failures.into_result()
}

fn claim(guard: &mut Guard, path: &Path, formulas: Option<&Path>) -> Result<()> {
    if formulas.is_some_and(|formulas| is_same_file(formulas, path)) {
        bail!("{}: it holds the formulas: give another name", path.display());
    } else if extension(path) == "png" {
        return Ok(guard.claim(path, Contents::Picture)?);
    }
    let Ok(format) = Format::for_path(path) else {
        bail!("{}: the extension picks the format: use .rle, .mc or .png", path.display());
    };
    Circuit::check_format(format)?;
    guard.claim(path, Contents::Pattern)?;
    Ok(PendingFile::check(path)?)
}

fn save(circuit: &Circuit, path: &Path) -> crate::error::Result<()> {
    if extension(path) != "png" {
        return circuit.pattern.save(path);
    }
    let world = Simulation::new(&Setup::pattern(circuit.pattern.clone()), Engine::Cpu)?;
    let png = world.to_png()?;
    write_atomically(path, |out| out.write_all(&png))
}

fn report(args: &Args, circuit: &Circuit) -> Result<()> {
    if args.json {
        return Ok(print(serde_json::to_value(circuit)?)?);
    }
    let Circuit { width, height, delay, period, inputs, outputs, .. } = circuit;
    print(format_args!(
        "{width}x{height} cells. It answers after {delay} generations, and takes a new row every {period}"
    ))?;
    for (title, ports) in [("Inputs: ", inputs), ("Outputs:", outputs)] {
        let places = ports.iter().map(|Port { name, x, y }| format!(" {name}={x},{y}"));
        print(format_args!("{title}{}", String::from_iter(places)))?;
    }
    if args.output.is_empty() {
        print("Add -o FILE.rle to save it")?;
    }
    Ok(())
}
