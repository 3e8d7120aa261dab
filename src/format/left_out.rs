//! The lines that a reader passes over, where they would place cells or set the rule.

use super::{
    apgcode,
    notes::NoteTaker,
    own,
    picture::{
        COMMENT_MARKS, matrix,
        symbols::{self, Row},
    },
    remarks::Remarks,
    rle,
    script::Script,
    setting::Setting,
    text::{Line, Lines, quoted},
};
use crate::error::Result;

#[derive(Default)]
pub(super) struct LeftOut<'a> {
    /// The first line that looks like cells.
    cells: Option<Line<'a>>,
    /// Whether some such line is no comment, and so will not be saved again.
    loses_cells: bool,
    pub(super) script: Script<'a>,
    pub(super) remarks: Remarks<'a>,
}

impl<'a> LeftOut<'a> {
    /// Looks at a line that is not read as cells. `resembles_cells` knows the format's own cells,
    /// even when they are damaged or behind a comment mark.
    pub(super) fn look_at(&mut self, line: Line<'a>, resembles_cells: impl Fn(&str) -> bool) {
        let text = line.text;
        if text.is_empty() || own::is_own_comment(text) {
            return;
        }
        if !self.loses_cells && (resembles_cells(text) || is_cells_in_some_format(text)) {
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

fn is_cells_in_some_format(text: &str) -> bool {
    let is_row =
        || symbols::row(text) == Some(Row::Live) || matrix::is_row(text) && text.contains('1');
    !text.starts_with(COMMENT_MARKS)
        && (rle::is_runs(text) || apgcode::is_apgcode(text) || text.len() > 2 && is_row())
}
