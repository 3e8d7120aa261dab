//! Where the pixels of a picture lie on the plane.

use crate::grid::{Point, Region};

/// A rectangle of square pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PixelGrid {
    /// A cell near the first pixel. A float could not name it far from 0.
    pub(crate) anchor: Point,
    /// The corner of the first pixel, in cells from the anchor's.
    pub(crate) offset: [f64; 2],
    pub(crate) cells_a_pixel: f64,
    pub(crate) size: [u32; 2],
}

impl PixelGrid {
    /// A pixel for each cell from `corner` on.
    pub(crate) fn of_cells(corner: Point, size: [u32; 2]) -> Self {
        Self { anchor: corner, offset: [0.0; 2], cells_a_pixel: 1.0, size }
    }

    /// The smallest pixels, of a cell or more, that have all of `region` in their middle.
    pub(crate) fn around(region: Region, size: [u32; 2]) -> Self {
        let sides = [region.width as f64, region.height as f64];
        let [across, down] = [0, 1].map(|axis| sides[axis] / f64::from(size[axis]));
        let cells_a_pixel = across.max(down).max(1.0);
        // A margin of whole pixels keeps the cells as sharp as they are without one.
        let margin = |axis: usize| (f64::from(size[axis]) - sides[axis] / cells_a_pixel) / 2.0;
        let offset = [0, 1].map(|axis| -margin(axis).max(0.0).floor() * cells_a_pixel);
        Self { anchor: region.corner(), offset, cells_a_pixel, size }
    }

    /// Where the top-left corner of a cell lies, in pixels.
    pub(crate) fn place_of(self, cell: Point) -> [f64; 2] {
        let cells = [cell.x - self.anchor.x, cell.y - self.anchor.y];
        [0, 1].map(|axis| (cells[axis] as f64 - self.offset[axis]) / self.cells_a_pixel)
    }

    /// The pixels that meet `region`, which are at least one, and the index of the first of them.
    pub(crate) fn clipped_to(self, region: Region) -> (Self, [u32; 2]) {
        /// A pixel that only rounding lets a region touch is left out.
        const SLACK: f64 = 1e-6;
        let start = self.place_of(region.corner());
        let end = self.place_of(Point::new(region.right(), region.bottom()));
        let first = [0, 1].map(|axis| ((start[axis] + SLACK) as u32).min(self.size[axis] - 1));
        let size = [0, 1].map(|axis| {
            ((end[axis] - SLACK).ceil() as u32).clamp(first[axis] + 1, self.size[axis])
                - first[axis]
        });
        let offset =
            [0, 1].map(|axis| self.offset[axis] + f64::from(first[axis]) * self.cells_a_pixel);
        (Self { offset, size, ..self }, first)
    }
}
