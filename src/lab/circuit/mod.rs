//! Wireworld both ways: from formulas to a circuit, and from any circuit to its truth table.
//!
//! `formulas` reads the text, `gates` makes a network of it, `stages` forks and crosses its wires
//! by the choices that `routing` finds, and `drawing` lays the cells. `rows` runs cells, for that circuit's check and for `truth`.

mod drawing;
#[cfg(feature = "gui")]
pub(crate) mod electrons;
mod formulas;
mod gates;
mod mistake;
mod routing;
mod rows;
mod stages;
#[cfg(test)]
mod tests;
mod tokens;
mod truth;
mod wiring;

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use serde::Serialize;

use crate::{
    error::{Error, Result},
    grid::Point,
    pattern::{Notes, Pattern, Probe, Timing, format::Format},
    platform::Stop,
    rule::Rule,
};
use gates::Network;
use rows::{LANES, Rows, Run};
use wiring::Wiring;

pub(crate) use formulas::Formulas;
#[cfg(feature = "gui")]
pub(crate) use mistake::{Fault, Mistake};
pub(crate) use truth::Obstacle;
#[cfg(feature = "gui")]
pub(crate) use truth::Patience;
pub use truth::{TruthOptions, TruthTable, truth};

/// The generations between two rows of inputs. A crossing needs this many.
const PERIOD: u64 = 8;
/// A circuit with up to this many inputs is checked on every row, and any other on as many random ones.
const INPUTS_CHECKED_IN_FULL: usize = 12;

/// An input or an output of a [`Circuit`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Port {
    /// Its name in the formulas, and that of its probe.
    pub name: String,
    /// Its cell's column. The circuit's top-left corner is (0, 0).
    pub x: u32,
    /// Its cell's row.
    pub y: u32,
}

/// Formulas as Wireworld cells. It serializes to the fields of `cellforge circuit --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Circuit {
    /// The cells, with a probe on each input and output.
    #[serde(skip)]
    pub pattern: Pattern,
    /// In the order in which they first appear. A 1 is a head on that cell at generation 0.
    pub inputs: Vec<Port>,
    /// In the order in which they are defined. A 1 is a head on that cell at generation `delay`.
    pub outputs: Vec<Port>,
    /// The generations from the inputs to the outputs.
    pub delay: u64,
    /// Another row of inputs can follow after this many generations.
    pub period: u64,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
}

/// Lays out Boolean formulas as a Wireworld circuit, and checks it by running its cells.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// let stop = AtomicBool::new(false);
/// let adder = cellforge::circuit("sum = a xor b; carry = a and b", &stop)?;
/// let table = cellforge::truth(&adder.pattern, &Default::default(), &stop)?;
/// assert_eq!(table.rows().last(), Some(vec![1, 1, 0, 1]));
/// # Ok::<(), cellforge::Error>(())
/// ```
///
/// # Errors
/// With its line and column, if a formula is wrong or passes a limit. Also if the circuit would be too
/// large for a grid. [`Error::Stopped`] once another thread sets `stop`.
pub fn circuit(formulas: &str, stop: &AtomicBool) -> Result<Circuit> {
    Circuit::new(&formulas.parse::<Formulas>()?, stop)
}

impl Circuit {
    /// Fails if a file of this format cannot hold a circuit.
    pub(crate) fn check_format(format: Format) -> Result<()> {
        format.check(Rule::WIREWORLD)
    }

    pub(crate) fn new(formulas: &Formulas, stop: &AtomicBool) -> Result<Self> {
        let network = Network::of(formulas);
        let drawing = drawing::draw(&network, &routing::search(&network, stop)?)?;
        let mut pattern = Pattern::new(&drawing.grid, (0, 0), Rule::WIREWORLD);
        let area = pattern.cells.area();
        pattern = pattern.moved(0, -area.y)?;

        let (width, height) = (area.width as u32, area.height as u32);
        let ports = |names: Vec<&str>, x, rows: &[u32]| -> Vec<Port> {
            let port =
                |(name, y): (&str, &u32)| Port { name: name.into(), x, y: y - area.y as u32 };
            names.into_iter().zip(rows).map(port).collect()
        };
        let inputs = ports(formulas.inputs().collect(), 0, &drawing.input_rows);
        let outputs = ports(formulas.outputs().collect(), width - 1, &drawing.output_rows);
        // A signal moves one column a generation, whichever way it goes.
        let delay = u64::from(width - 1);

        let probes = (inputs.iter().map(|port| (port, true)))
            .chain(outputs.iter().map(|port| (port, false)))
            .map(|(Port { name, x, y }, is_input)| Probe {
                is_input,
                ..Probe::new(name, Point::new((*x).into(), (*y).into()))
            });
        pattern.notes = Notes {
            comments: formulas.lines().map(String::from).collect(),
            probes: probes.collect(),
            timing: Some(Timing { delay, period: Some(PERIOD) }),
            ..Notes::default()
        };
        let circuit = Self { pattern, inputs, outputs, delay, period: PERIOD, width, height };
        drop(drawing);
        circuit.check(formulas, stop)?;
        Ok(circuit)
    }

    /// Runs the cells on pairs of batches. The second of a pair follows a period after the first.
    fn check(&self, formulas: &Formulas, stop: &AtomicBool) -> Result<()> {
        const BATCHES: u64 = (1 << INPUTS_CHECKED_IN_FULL) / LANES as u64;
        let wiring = Wiring::of(&self.pattern)?;
        let cells = wiring.cells_of(&self.pattern.notes.probes).map_err(Obstacle::from)?;
        let (inputs, outputs) = cells.split_at(self.inputs.len());
        let batches = Vec::from_iter((0..BATCHES).map(|batch| match inputs.len() {
            count @ ..=INPUTS_CHECKED_IN_FULL => Rows::of_inputs(count, batch, shuffled),
            count => Rows::random(count, batch),
        }));
        batches.par_chunks(2).try_for_each(|pair| {
            let on_beat = |since: Option<u64>| {
                pair.get((since.filter(|since| since.is_multiple_of(PERIOD))? / PERIOD) as usize)
            };
            let mut run = Run::new(&wiring);
            for generation in 0..=self.delay + PERIOD {
                stop.check()?;
                if let Some(batch) = on_beat(Some(generation)) {
                    run.put_heads(inputs, batch);
                }
                if let Some(batch) = on_beat(generation.checked_sub(self.delay))
                    && !outputs.iter().map(|&cell| run.heads(cell)).eq(formulas.evaluate(batch))
                {
                    let why = "the circuit has failed its check, which is a fault in cellforge";
                    return Err(Error::World(why.into()));
                }
                run.step();
            }
            Ok(())
        })
    }
}

/// Reorders the rows of a full check, so that each follows an unlike one through the circuit.
fn shuffled(row: u64) -> u64 {
    let mixed = row * 2531 % (1 << INPUTS_CHECKED_IN_FULL);
    (mixed ^ mixed >> 7 ^ mixed >> 10) * 1367 % (1 << INPUTS_CHECKED_IN_FULL)
}
