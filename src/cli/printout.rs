//! What `run` and `bench` print: a few lines for people, or one JSON object.

use anyhow::Result;
use serde_json::Value;

use super::print;
use crate::{
    grid::{Region, Size},
    pattern::format::printable,
    universe::Simulation,
};

pub(super) struct Printout {
    fields: Value,
    lines: Vec<(&'static str, String)>,
}

impl Printout {
    pub(super) fn of(simulation: &Simulation) -> Result<Self> {
        let facts = simulation.report()?;
        let mut report = Self { fields: serde_json::to_value(&facts)?, lines: Vec::new() };
        let notes = simulation.notes();
        report.line("pattern", notes.name.as_deref().map(printable));
        report.line("author", notes.author.as_deref().map(printable));
        for (index, comment) in notes.comments.iter().enumerate() {
            report.line(if index == 0 { "comments" } else { "" }, Some(printable(comment)));
        }

        let (edges, [width, height]) = (simulation.edges(), simulation.sides());
        let grid = match simulation.size() {
            Some(size) => format!("{size}, {edges} edges"),
            None => edges.describe(Size::clamped(width.unwrap_or(1), height.unwrap_or(1))),
        };
        let in_words = |Region { x, y, width, height }| format!("{width}x{height} at {x},{y}");
        report.line("rule", Some(facts.rule));
        report.line("grid", Some(grid));
        report.line("seed", facts.seed);
        report.line("generation", Some(facts.generation));
        report.line("population", Some(facts.population));
        report.line(
            "background",
            (facts.background == 1).then_some("alive, so the dead cells are counted"),
        );
        report.line("heads", facts.heads);
        report.line("bounding box", facts.bounding_box.map(in_words));
        report.line("engine", Some(facts.engine));
        report.line("adapter", facts.adapter);
        report.field("cycle", Value::Null);
        Ok(report)
    }

    /// Adds or replaces a JSON field.
    pub(super) fn field(&mut self, name: &str, value: impl Into<Value>) {
        self.fields[name] = value.into();
    }

    /// Adds a line for people, if there is anything to say.
    pub(super) fn line(&mut self, label: &'static str, text: Option<impl ToString>) {
        self.lines.extend(text.map(|text| (label, text.to_string())));
    }

    pub(super) fn print(self, as_json: bool) -> Result<()> {
        if as_json {
            return Ok(print(self.fields)?);
        }
        for (label, text) in self.lines {
            print(format_args!("{label:<13} {text}"))?;
        }
        Ok(())
    }
}
