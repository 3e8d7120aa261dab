//! The truth table of any circuit that has probes.

use std::{io, sync::atomic::AtomicBool};

use rayon::prelude::*;
use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::{
    formulas::Formulas,
    rows::{LANES, Rows, Run},
    wiring::Wiring,
};
use crate::{
    error::{Error, Result},
    grid::Point,
    pattern::{Pattern, Probe, format::quoted},
    platform::Stop,
};

const LONGEST_DELAY: u64 = 1_000_000;
/// Each takes half a KiB twice over, on each thread.
const MOST_ACTIVE_CELLS: usize = 1 << 19;

/// Which probes [`truth`] takes, and when it reads them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TruthOptions {
    /// By default, the probes that the pattern marks as inputs, or else those at the left end of a
    /// wire, or else all that are not named as outputs.
    pub inputs: Option<Vec<String>>,
    /// By default, all the other probes.
    pub outputs: Option<Vec<String>>,
    /// The generation at which the outputs are read. By default it is the pattern's own. With none at
    /// all, an output is 1 if any head reaches it before the world repeats.
    pub delay: Option<u64>,
}

/// How much a table may take.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub(crate) most_inputs: usize,
    /// The active cells of all generations, in a batch of rows that is waited on to repeat.
    pub(crate) most_work: usize,
}

/// Why there is no table.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("a truth table needs a Wireworld circuit, and this pattern's rule is {0}")]
    OtherRule(String),
    #[error("the pattern has no probe named {}", quoted(.0))]
    NoSuchProbe(String),
    #[error("the probe {0} is named twice")]
    NamedTwice(String),
    #[error("the probe {0} is not on a wire")]
    NotOnWire(String),
    #[error("no probe is an input: put one on the left end of a wire, or name the inputs")]
    NoInput,
    #[error("no probe is an output: put one on the wire that carries the answer")]
    NoOutput,
    #[error("the limit for this truth table is {0} inputs")]
    TooManyInputs(usize),
    #[error(
        "the answer never settles: the world has not repeated by generation {0}. Give a delay at \
         which to read the outputs"
    )]
    Unsettled(u64),
    #[error(transparent)]
    Other(#[from] Error),
}

impl From<&Probe> for Obstacle {
    fn from(stray: &Probe) -> Self {
        Self::NotOnWire(stray.name.clone())
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Other(error) => error,
            own => Self::World(own.to_string()),
        }
    }
}

/// What a circuit gives for every row of inputs. It serializes to the fields of `cellforge truth --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TruthTable {
    inputs: Vec<String>,
    outputs: Vec<String>,
    /// The generation at which the outputs were read. With none, a head at any time counted.
    pub delay: Option<u64>,
    /// For each batch of rows, those in which each output is 1.
    batches: Vec<Vec<Rows>>,
}

/// Runs a Wireworld circuit for every row of inputs. A 1 is a head on an input's cell at the start.
///
/// # Errors
/// If the probes do not fit the options or are not on wires, if there are over 20 inputs, or if there is
/// no delay and the world does not repeat. [`Error::Stopped`] once another thread sets `stop`.
pub fn truth(pattern: &Pattern, options: &TruthOptions, stop: &AtomicBool) -> Result<TruthTable> {
    Ok(TruthTable::of_circuit(
        pattern,
        options,
        Patience { most_inputs: 20, most_work: 1 << 26 },
        stop,
    )?)
}

impl TruthTable {
    pub(crate) fn of_circuit(
        pattern: &Pattern,
        options: &TruthOptions,
        patience: Patience,
        stop: &AtomicBool,
    ) -> Result<Self, Obstacle> {
        if !pattern.rule.has_wires() {
            return Err(Obstacle::OtherRule(pattern.rule.to_string()));
        }
        let (inputs, outputs) = ports(pattern, options)?;
        let delay = options.delay.or(pattern.notes.timing.map(|timing| timing.delay));
        if inputs.len() > patience.most_inputs {
            return Err(Obstacle::TooManyInputs(patience.most_inputs));
        } else if delay > Some(LONGEST_DELAY) {
            return Err(Error::World(format!("the limit for a delay is {LONGEST_DELAY}")).into());
        }
        let wiring = Wiring::of(pattern)?;
        check_electrons(wiring.electrons.len())?;
        let (input_cells, output_cells) = (wiring.cells_of(&inputs)?, wiring.cells_of(&outputs)?);
        let answer = |batch: u64| {
            let mut run = Run::new(&wiring);
            run.put_heads(&input_cells, &Rows::of_inputs(inputs.len(), batch, |row| row));
            match delay {
                Some(delay) => heads_at(run, &output_cells, delay, stop),
                // A single electron may have to go along every wire, and be seen to come round.
                None => {
                    any_heads(run, &output_cells, patience.most_work + 16 * wiring.cells(), stop)
                }
            }
        };
        let batches =
            (0..batches(inputs.len())).into_par_iter().map(answer).collect::<Result<_, _>>()?;
        let names = |probes: Vec<Probe>| probes.into_iter().map(|probe| probe.name).collect();
        Ok(Self { inputs: names(inputs), outputs: names(outputs), delay, batches })
    }

    /// What a circuit for these formulas would give.
    #[cfg_attr(not(any(feature = "gui", test)), expect(dead_code))]
    pub(crate) fn of_formulas(formulas: &Formulas) -> Self {
        let count = formulas.inputs.len();
        let answer = |batch| formulas.evaluate(&Rows::of_inputs(count, batch, |row| row));
        Self {
            inputs: formulas.inputs().map(String::from).collect(),
            outputs: formulas.outputs().map(String::from).collect(),
            delay: None,
            batches: (0..batches(count)).map(answer).collect(),
        }
    }

    /// The names of the first columns.
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// The names of the other columns.
    pub fn outputs(&self) -> &[String] {
        &self.outputs
    }

    /// Each row's inputs and then its outputs, as 0 and 1, in binary order with the first input highest.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<u8>> {
        (0..1 << self.inputs.len()).map(|row| self.row(row))
    }

    pub(crate) fn row(&self, row: usize) -> Vec<u8> {
        let inputs = (0..self.inputs.len()).rev().map(|bit| row >> bit & 1 == 1);
        let outputs = self.batches[row / LANES].iter().map(|rows| rows.has(row % LANES));
        inputs.chain(outputs).map(u8::from).collect()
    }

    /// Writes the names and then the rows. No name needs quotes.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        table.write_record(self.inputs.iter().chain(&self.outputs))?;
        for row in self.rows() {
            table.write_record(row.iter().map(|bit| [b'0' + bit]))?;
        }
        table.flush()
    }
}

impl Serialize for TruthTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("TruthTable", 4)?;
        fields.serialize_field("inputs", &self.inputs)?;
        fields.serialize_field("outputs", &self.outputs)?;
        fields.serialize_field("delay", &self.delay)?;
        fields.serialize_field("rows", &Vec::from_iter(self.rows()))?;
        fields.end()
    }
}

fn batches(inputs: usize) -> u64 {
    (1u64 << inputs).div_ceil(LANES as u64)
}

impl TruthOptions {
    /// The pattern's probes that are inputs.
    pub(crate) fn inputs_of(&self, pattern: &Pattern) -> Result<Vec<Probe>, Obstacle> {
        let probes = pattern.notes.probes.iter().cloned();
        let is_marked = pattern.notes.probes.iter().any(|probe| probe.is_input);
        Ok(match (&self.inputs, &self.outputs) {
            (Some(names), _) => return named(pattern, names),
            (_, Some(outputs)) if is_marked => {
                probes.filter(|probe| probe.is_input && !outputs.contains(&probe.name)).collect()
            }
            _ if is_marked => probes.filter(|probe| probe.is_input).collect(),
            (_, outputs) => {
                let is_output =
                    |probe: &Probe| outputs.iter().flatten().any(|it| *it == probe.name);
                let others = Vec::from_iter(probes.filter(|probe| !is_output(probe)));
                let at_left = Vec::from_iter(
                    others.iter().filter(|it| is_left_end(pattern, it.cell)).cloned(),
                );
                if at_left.is_empty() && outputs.is_some() { others } else { at_left }
            }
        })
    }
}

/// The inputs and the outputs.
fn ports(pattern: &Pattern, options: &TruthOptions) -> Result<(Vec<Probe>, Vec<Probe>), Obstacle> {
    let (inputs, probes) = (options.inputs_of(pattern)?, &pattern.notes.probes);
    let outputs = match &options.outputs {
        Some(names) => named(pattern, names)?,
        None => probes.iter().filter(|probe| !inputs.contains(probe)).cloned().collect(),
    };
    if let Some(both) = outputs.iter().find(|output| inputs.contains(output)) {
        return Err(Obstacle::NamedTwice(both.name.clone()));
    }
    // A circuit that is made from constants has no inputs, but it does have a delay.
    if inputs.is_empty() && options.inputs.is_none() && pattern.notes.timing.is_none() {
        return Err(Obstacle::NoInput);
    } else if outputs.is_empty() {
        return Err(Obstacle::NoOutput);
    }
    Ok((inputs, outputs))
}

fn named(pattern: &Pattern, names: &[String]) -> Result<Vec<Probe>, Obstacle> {
    let find = |(index, name): (usize, &String)| match pattern.notes.probe(name) {
        None => Err(Obstacle::NoSuchProbe(name.clone())),
        Some(_) if names[..index].contains(name) => Err(Obstacle::NamedTwice(name.clone())),
        Some(probe) => Ok(probe.clone()),
    };
    names.iter().enumerate().map(find).collect()
}

/// Whether wire leads on from a cell, and only to the right.
fn is_left_end(pattern: &Pattern, Point { x, y }: Point) -> bool {
    let in_column = |x| (y - 1..=y + 1).filter(|&y| pattern.wide_cell(x, y) != 0).count();
    in_column(x - 1) == 0 && in_column(x) == 1 && in_column(x + 1) > 0
}

fn check_electrons(cells: usize) -> Result<()> {
    if cells > MOST_ACTIVE_CELLS {
        let why = format!(
            "the limit for a truth table is {MOST_ACTIVE_CELLS} cells in or beside electrons"
        );
        return Err(Error::World(why));
    }
    Ok(())
}

fn step(run: &mut Run<'_>, stop: &AtomicBool) -> Result<()> {
    stop.check()?;
    run.step();
    check_electrons(run.active_cells())
}

fn heads_at(
    mut run: Run<'_>,
    cells: &[u32],
    delay: u64,
    stop: &AtomicBool,
) -> Result<Vec<Rows>, Obstacle> {
    (0..delay).try_for_each(|_| step(&mut run, stop))?;
    Ok(cells.iter().map(|&cell| run.heads(cell)).collect())
}

/// For each cell, the rows in which it is ever a head. A row is over once it has repeated, which is
/// found by Brent's method, or once all its outputs are 1.
fn any_heads(
    mut run: Run<'_>,
    cells: &[u32],
    most_work: usize,
    stop: &AtomicBool,
) -> Result<Vec<Rows>, Obstacle> {
    let mut seen = vec![Rows::NONE; cells.len()];
    let (mut open, mut then, mut work) = (!Rows::NONE, run.electrons(), 0);
    for generation in 1u64.. {
        for (seen, &cell) in seen.iter_mut().zip(cells) {
            *seen = *seen | run.heads(cell);
        }
        open = open & !seen.iter().fold(!Rows::NONE, |all, &rows| all & rows);
        step(&mut run, stop)?;
        open = open & !run.same_as(&then, open);
        work += run.active_cells() + cells.len();
        if open.is_empty() {
            break;
        } else if work > most_work {
            return Err(Obstacle::Unsettled(generation));
        } else if generation.is_power_of_two() {
            then = run.electrons();
        }
    }
    Ok(seen)
}
