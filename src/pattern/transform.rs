//! Moving, turning, flipping and combining.

use super::Pattern;
use crate::{
    error::{Error, Result},
    grid::{Grid, Grids, Point, Region, Size, Turn},
    tree::{Cells, Patch},
};

impl Pattern {
    /// The same cells, `dx` further right and `dy` further down.
    ///
    /// # Errors
    /// If that is beyond the end of the plane, 2^120 cells out.
    pub fn moved(&self, dx: i128, dy: i128) -> Result<Self> {
        let Some(area) = self.bounding_box() else { return Ok(self.clone()) };
        // A move this long leaves the plane as any longer one does, and cannot overflow.
        let [dx, dy] = [dx, dy].map(|by| by.clamp(-1 << 122, 1 << 122));
        let corner = area.moved(dx, dy).corner();
        let mut moved = self.with_cells(self.cells.clone().moved_to(corner)?);
        moved.notes.move_probes(area.corner(), corner);
        Ok(moved)
    }

    /// With the cells of `over` laid on top, and carried over to this pattern's rule. Its empty
    /// cells let these through.
    ///
    /// # Errors
    /// If the result is too intricate to hold.
    pub fn overlaid(&self, over: &Self) -> Result<Self> {
        let over = over.cells.clone().adopted(self.rule, over.rule)?.to_tree()?;
        Ok(self.with_cells(Cells::Tree(self.cells.to_tree()?.overlaid(&over)?)))
    }

    /// A quarter turn clockwise, about the middle of the bounding box.
    ///
    /// # Errors
    /// If the result is too intricate to hold, or reaches beyond the end of the plane.
    pub fn rotated(&self) -> Result<Self> {
        self.turned(Turn::Clockwise)
    }

    /// Left and right swapped, within the same bounding box.
    ///
    /// # Errors
    /// As for [`Pattern::rotated`].
    pub fn flipped_horizontally(&self) -> Result<Self> {
        self.turned(Turn::LeftToRight)
    }

    /// Top and bottom swapped, within the same bounding box.
    ///
    /// # Errors
    /// As for [`Pattern::rotated`].
    pub fn flipped_vertically(&self) -> Result<Self> {
        self.turned(Turn::TopToBottom)
    }

    /// States that are arrows turn with their cells.
    pub(crate) fn turned(&self, turn: Turn) -> Result<Self> {
        // These say where each quarter of a square comes from.
        let quarters = match turn {
            Turn::Clockwise => [2, 0, 3, 1],
            Turn::LeftToRight => [1, 0, 3, 2],
            Turn::TopToBottom => [2, 3, 0, 1],
        };
        let change = |grid: &Grid| match self.rule.turning_of_states() {
            Some(turned) => {
                grid.turned(turn).map_states(grid.planes(), |state| turned(state, turn))
            }
            None => grid.turned(turn),
        };
        let cells = match &self.cells {
            Cells::Dense(Patch { grid, corner }) => Cells::dense(change(grid), *corner),
            Cells::Tree(tree) => {
                Cells::Tree(tree.remade(quarters, self.rule.planes(), &|leaf| change(&leaf))?)
            }
        };
        let old = self.cells.area();
        let place =
            cells.area().centred_on(Point::new(old.x + old.width / 2, old.y + old.height / 2));
        let mut rearranged = self.with_cells(cells.moved_to(place.corner())?);
        for probe in &mut rearranged.notes.probes {
            probe.cell = carried(probe.cell, quarters, old, place);
        }
        Ok(rearranged)
    }

    /// The pattern with every cell of its grid turned over.
    pub(crate) fn inverted(mut self, size: Size) -> Result<Self> {
        let grid = size.centred();
        Grids { size, planes: 1, count: 2 }.check_room()?;
        let mut whole = Grid::empty(size, 1);
        if self.bounding_box().is_some() {
            let patch = self.cells.to_patch(1)?;
            let own = patch.area().relative_to(Point::default())?;
            let place = [own, own.size().centred()].into_iter().find(|&place| grid.contains(place));
            let place = place.ok_or_else(|| {
                let needed = own.size();
                Error::Pattern(format!("the pattern needs a grid of at least {needed}, not {size}"))
            })?;
            if place != own {
                let warning = format!("the pattern lies outside its {size} grid, so it is centred");
                self.warnings.push(warning);
                self.notes.move_probes(patch.corner, Region::from(place).corner());
            }
            whole.paste(&patch.grid, place.x - grid.x, place.y - grid.y);
        }
        whole.invert();
        let Pattern { cells, .. } = Pattern::new(&whole, (grid.x, grid.y), self.rule);
        Ok(Pattern { cells, board: None, ..self })
    }

    fn with_cells(&self, cells: Cells) -> Self {
        Self {
            cells,
            board: None,
            notes: self.notes.clone(),
            warnings: self.warnings.clone(),
            ..*self
        }
    }
}

/// Where a cell goes when the `old` area becomes the `new`, and its corners move as `quarters` do.
fn carried(cell: Point, quarters: [usize; 4], old: Region, new: Region) -> Point {
    let [top_left, top_right, ..] = quarters;
    // The distances from the corner that becomes the top-left one.
    let across = if top_left % 2 == 0 { cell.x - old.x } else { old.right() - 1 - cell.x };
    let down = if top_left / 2 == 0 { cell.y - old.y } else { old.bottom() - 1 - cell.y };
    let rows_stay_rows = top_left / 2 == top_right / 2;
    let (x, y) = if rows_stay_rows { (across, down) } else { (down, across) };
    Point::new(new.x + x, new.y + y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grid::{Size, Soup},
        rule::Rule,
    };

    #[test]
    fn every_cell_goes_where_it_should() {
        for (width, height) in [(1, 1), (3, 2), (64, 64), (65, 130), (200, 63)] {
            let wires = Soup::new(0.6, 3).unwrap().wires(Size::clamped(width, height));
            let pattern = Pattern::new(&wires, (5, -9), Rule::WIREWORLD);
            let cells = pattern.grid_of_cells();
            let (width, height) = (cells.size().width(), cells.size().height());
            let mut turned = Grid::empty(Size::clamped(height, width), 2);
            let (mut mirrored, mut flipped) = (cells.clone(), cells.clone());
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                let state = cells.get(x, y);
                turned.set(height - 1 - y, x, state);
                mirrored.set(width - 1 - x, y, state);
                flipped.set(x, height - 1 - y, state);
            }
            let as_tree = Pattern::of(Cells::Tree(pattern.cells.to_tree().unwrap()), pattern.rule);
            for pattern in [pattern, as_tree] {
                assert_eq!(pattern.rotated().unwrap().grid_of_cells(), turned);
                assert_eq!(pattern.flipped_horizontally().unwrap().grid_of_cells(), mirrored);
                assert_eq!(pattern.flipped_vertically().unwrap().grid_of_cells(), flipped);
                let round = (0..4).fold(pattern.clone(), |turned, _| turned.rotated().unwrap());
                assert_eq!(round, pattern);
            }
        }
    }
}
