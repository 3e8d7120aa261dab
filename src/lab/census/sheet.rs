//! The objects of a census, drawn with their names and counts.

use std::path::Path;

use indicatif::HumanCount;

use super::tally::ObjectCount;
use crate::{
    error::Result,
    grid::{Grid, Size},
    lab::sheet::{ContactSheet, Label, MOST_PICTURES},
    pattern::Pattern,
};

pub(crate) use crate::lab::sheet::check_sheet_path as check_path;

const PIXELS_A_SIDE: usize = 144;
/// Objects that fit in this many cells with a margin, as nearly all do, are drawn to one scale.
const CELLS_A_SIDE: u32 = 12;
const LONGEST_LINE: usize = 24;

/// Draws the commonest objects, as many as a sheet holds.
pub(crate) fn save(path: &Path, objects: &[ObjectCount]) -> Result<()> {
    let objects = &objects[..objects.len().min(MOST_PICTURES)];
    let mut sheet =
        ContactSheet::new(path, objects.iter().map(label).collect(), PIXELS_A_SIDE, None);
    for object in objects {
        sheet.add(&picture(&object.apgcode).unwrap_or(Grid::empty(Size::clamped(1, 1), 1)));
    }
    sheet.save()
}

fn label(object: &ObjectCount) -> Label {
    let mut code = object.apgcode.clone();
    if code.len() > LONGEST_LINE {
        code.replace_range(LONGEST_LINE - 3.., "...");
    }
    let count = HumanCount(object.count).to_string();
    object.name.map(String::from).into_iter().chain([code, count]).collect()
}

/// It fails for an oversized object, whose code holds no cells.
fn picture(apgcode: &str) -> Result<Grid> {
    let pattern: Pattern = apgcode.parse()?;
    let cells = &pattern.patch()?.grid;
    let (width, height) = (cells.size().width(), cells.size().height());
    let side = CELLS_A_SIDE.max(width.max(height) + 2);
    let margin = |length: u32| i64::from((side - length) / 2);
    Ok(cells.region(Size::clamped(side, side).at(-margin(width), -margin(height))))
}
