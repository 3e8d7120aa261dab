//! The lines that a reader passes over, where they would place cells or set the rule.

use super::{
    notes::NoteTaker,
    own,
    remarks::Remarks,
    script::Script,
    setting::Setting,
    text::{COMMENT_MARKS, Line, Lines, quoted},
};
use crate::error::Result;

#[derive(Default)]
pub(super) struct LeftOut<'a> {
    /// Whether a line would be cells in some format, which need not be this file's.
    is_cells: Option<fn(&str) -> bool>,
    /// The first line that looks like cells.
    cells: Option<Line<'a>>,
    /// Whether some such line is no comment, and so will not be saved again.
    loses_cells: bool,
    pub(super) script: Script<'a>,
    pub(super) remarks: Remarks<'a>,
}

impl<'a> LeftOut<'a> {
    pub(super) fn new(is_cells: fn(&str) -> bool) -> Self {
        Self { is_cells: Some(is_cells), ..Self::default() }
    }

    /// Looks at a line that is not read as cells. `resembles_cells` knows the format's own cells,
    /// even when they are damaged or behind a comment mark.
    pub(super) fn look_at(&mut self, line: Line<'a>, resembles_cells: impl Fn(&str) -> bool) {
        let text = line.text;
        if text.is_empty() || own::is_own_comment(text) {
            return;
        }
        if !self.loses_cells
            && (resembles_cells(text) || self.is_cells.is_some_and(|test| test(text)))
        {
            self.cells = self.cells.or(Some(line));
            self.loses_cells = !text.starts_with(COMMENT_MARKS);
        }
        self.script.look_at(line);
        self.remarks.look_at(line);
    }

    /// Finds the rule of a file that has stated none, unless the user has typed one. It is that of
    /// the table that the file holds, or else the one in its remarks.
    pub(super) fn settle_rule(
        &self,
        lines: Lines,
        setting: &mut Setting,
        notes: &mut NoteTaker,
    ) -> Result<()> {
        let tables = lines.tables();
        if setting.names_rule() || tables.has_typed_rule() {
            return Ok(());
        }
        match tables.inline_rule() {
            Some(rule) => setting.rule = rule?,
            None => notes.warnings.extend(self.remarks.apply(setting)?),
        }
        Ok(())
    }

    pub(super) fn report(self, notes: &mut NoteTaker) {
        if let Some(line) = self.cells {
            let problem = "looks like cells, but is left out";
            notes.warnings.push(line.warning(format_args!("{} {problem}", quoted(line.text))));
        }
        if self.loses_cells {
            notes.left_out = Some("lines that look like cells");
        }
        notes.warnings.extend(self.script.warning());
    }
}
