//! What `run` and `bench` print: a few lines for people, or one JSON object.

use anyhow::Result;
use serde_json::{Map, Number, Value, json};

use super::print;
use crate::{
    format::printable,
    grid::{Region, Size},
    simulation::Simulation,
};

pub(super) struct Report {
    fields: Map<String, Value>,
    lines: Vec<(&'static str, String)>,
}

impl Report {
    pub(super) fn of(simulation: &Simulation, seed: Option<u64>) -> Result<Self> {
        let mut report = Self { fields: Map::new(), lines: Vec::new() };
        let notes = simulation.notes();
        report.line("pattern", notes.name.as_deref().map(printable));
        report.line("author", notes.author.as_deref().map(printable));
        for (index, comment) in notes.comments.iter().enumerate() {
            report.line(if index == 0 { "comments" } else { "" }, Some(printable(comment)));
        }

        let (census, size, edges) =
            (simulation.wide_census()?, simulation.size(), simulation.edges());
        report.both("rule", Some(simulation.rule().to_string()));
        report.field("edges", edges.to_string());
        let [width, height] = simulation.sides();
        report.field("width", width);
        report.field("height", height);
        let grid = match size {
            Some(size) => format!("{size}, {edges} edges"),
            None => edges.describe(Size::clamped(width.unwrap_or(1), height.unwrap_or(1))),
        };
        report.line("grid", Some(grid));
        report.both("seed", seed);
        report.number("generation", Some(simulation.wide_generation()))?;
        report.number("population", Some(census.population))?;
        report.number("heads", census.heads)?;
        let as_json = |Region { x, y, width, height }| json!({"x": x, "y": y, "width": width, "height": height});
        report.field("bounding_box", census.bounding_box.map(as_json));
        let in_words = |Region { x, y, width, height }| format!("{width}x{height} at {x},{y}");
        report.line("bounding box", census.bounding_box.map(in_words));
        report.field("cycle", Value::Null);
        report.both("engine", Some(simulation.engine().to_string()));
        report.both("adapter", simulation.adapter());
        Ok(report)
    }

    /// Adds or replaces a JSON field.
    pub(super) fn field(&mut self, name: &str, value: impl Into<Value>) {
        self.fields.insert(name.into(), value.into());
    }

    /// Adds a line for people, if there is anything to say.
    pub(super) fn line(&mut self, label: &'static str, text: Option<String>) {
        self.lines.extend(text.map(|text| (label, text)));
    }

    pub(super) fn both(&mut self, name: &'static str, value: Option<impl Into<Value> + ToString>) {
        self.line(name, value.as_ref().map(ToString::to_string));
        self.field(name, value);
    }

    /// As [`Report::both`], for a whole number of any size. JSON gets every digit.
    fn number(&mut self, name: &'static str, value: Option<impl ToString>) -> Result<()> {
        self.both(name, value.map(|value| value.to_string().parse::<Number>()).transpose()?);
        Ok(())
    }

    pub(super) fn print(self, as_json: bool) -> Result<()> {
        if as_json {
            return Ok(print(Value::Object(self.fields))?);
        }
        for (label, text) in self.lines {
            print(format_args!("{label:<13} {text}"))?;
        }
        Ok(())
    }
}
