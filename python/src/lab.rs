//! `identify`, `census`, `sweep`, `circuit` and `truth`, whose results have the command line's fields.

use std::path::PathBuf;

use cellforge::{Soups, Sweep, SweepRow, TruthOptions};
use pyo3::{intern, prelude::*, types::PyDict};

use crate::{
    messages::{Result, as_json},
    pattern::Pattern,
    threads,
};

#[pyfunction]
pub(crate) fn identify(py: Python<'_>, pattern: &Pattern, cap: u128) -> Result<String> {
    as_json(threads::run_until_signal(py, |stop| Ok(cellforge::identify(&pattern.0, cap, stop)?))?)
}

#[pyfunction]
pub(crate) fn census(
    py: Python<'_>,
    pattern: &Pattern,
    cap: u64,
    name: Option<PathBuf>,
) -> Result<String> {
    let found =
        threads::run_until_signal(py, |stop| Ok(cellforge::census(&pattern.0, cap, stop)?))?;
    as_json(match name {
        Some(name) => found.of_source(&name),
        None => found,
    })
}

#[pyfunction]
pub(crate) fn census_of_soups(
    py: Python<'_>,
    count: u64,
    root: Option<&str>,
    rule: &str,
    cap: u64,
    symmetry: &str,
    engine: &str,
) -> Result<String> {
    let soups = Soups::new(count)?.typed_rule(rule)?.cap(cap);
    let mut soups = soups.symmetry(symmetry.parse()?).engine(engine.parse()?);
    if let Some(root) = root {
        soups = soups.root(root);
    }
    as_json(threads::run_until_signal(py, |stop| Ok(soups.census(stop)?))?)
}

#[pyfunction]
pub(crate) fn circuit(py: Python<'_>, formulas: &str) -> Result<(String, Pattern)> {
    let circuit = threads::run_until_signal(py, |stop| Ok(cellforge::circuit(formulas, stop)?))?;
    Ok((as_json(&circuit)?, Pattern(circuit.pattern)))
}

#[pyfunction]
pub(crate) fn truth(
    py: Python<'_>,
    pattern: &Pattern,
    inputs: Option<Vec<String>>,
    outputs: Option<Vec<String>>,
    delay: Option<u64>,
) -> Result<String> {
    let mut options = TruthOptions::default();
    (options.inputs, options.outputs, options.delay) = (inputs, outputs, delay);
    as_json(threads::run_until_signal(py, |stop| {
        Ok(cellforge::truth(&pattern.0, &options, stop)?)
    })?)
}

#[pyfunction]
#[pyo3(signature = (*, rules, seeds, generations, densities, size, edges, engine))]
#[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
pub(crate) fn sweep<'py>(
    py: Python<'py>,
    rules: &str,
    seeds: &str,
    generations: u64,
    densities: Vec<f64>,
    size: &str,
    edges: &str,
    engine: &str,
) -> Result<Vec<Bound<'py, PyDict>>> {
    let sweep = Sweep::new(rules, seeds, generations)?.densities(&densities)?;
    let sweep = sweep.size(size.parse()?).edges(edges.parse()?).engine(engine.parse()?);
    let rows = threads::run_until_signal(py, |stop| {
        let mut rows = Vec::new();
        sweep.run(stop, |row| rows.push(row))?;
        Ok(rows)
    })?;
    Ok(rows.iter().map(|row| sweep_row(py, row)).collect::<PyResult<_>>()?)
}

fn sweep_row<'py>(py: Python<'py>, row: &SweepRow) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item(intern!(py, "rule"), row.rule.to_string())?;
    fields.set_item(intern!(py, "seed"), row.seed)?;
    fields.set_item(intern!(py, "soup"), row.soup)?;
    fields.set_item(intern!(py, "generation"), row.generation)?;
    fields.set_item(intern!(py, "population"), row.population)?;
    fields.set_item(intern!(py, "density"), row.density)?;
    fields.set_item(intern!(py, "changing"), row.changing)?;
    fields.set_item(intern!(py, "period"), row.period)?;
    fields.set_item(intern!(py, "width"), row.size.width())?;
    fields.set_item(intern!(py, "height"), row.size.height())?;
    fields.set_item(intern!(py, "edges"), row.edges.to_string())?;
    Ok(fields)
}
