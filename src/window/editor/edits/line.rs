//! Straight lines of cells, of which every stroke is made.

use std::ops::Range;

use super::brush::{Image, Mirrors, Spray, brush_rows};
use crate::{
    error::Result,
    grid::{Border, Grid, Point, Region, Size},
    universe::{Universe, overlaid},
    window::locale::text,
};

/// Far zoomed out, the pointer can cross more cells than could ever be drawn.
const LONGEST_LINE: i128 = 4 * Size::MAX_SIDE as i128;
/// The cells around a piece of this length are quick to fetch.
const LONGEST_PIECE: i128 = 2048;

/// A part of a stroke, drawn with a round brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) from: Point,
    pub(crate) to: Point,
    /// The diameter, in cells.
    pub(crate) brush: u32,
    pub(crate) state: u8,
    /// The random cells that the line leaves. With none, it is solid.
    pub(crate) spray: Option<Spray>,
    pub(crate) mirrors: Mirrors,
}

/// Where a line goes among the cells that are there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Above,
    Beneath,
}

impl Line {
    /// One cell, and no images of it.
    pub(crate) fn dot(cell: Point, state: u8) -> Self {
        Self { from: cell, to: cell, brush: 1, state, spray: None, mirrors: Mirrors::default() }
    }

    /// The rectangle that the brush passes over.
    fn area(self) -> Region {
        let brush = Size::clamped(self.brush, self.brush);
        Region::around(self.from, brush).union(Region::around(self.to, brush))
    }

    /// A rectangle that holds the line and its images.
    pub(crate) fn reach(self) -> Region {
        self.mirrors.places(self.area()).fold(self.area(), Region::union)
    }

    pub(crate) fn length(self) -> i128 {
        (self.to.x - self.from.x).abs().max((self.to.y - self.from.y).abs()).max(1)
    }

    /// The cell that is `step` cells along. Each touches the one before.
    pub(crate) fn cell(self, step: i128) -> Point {
        let length = self.length();
        let along =
            |from: i128, to: i128| from + (2 * (to - from) * step + length).div_euclid(2 * length);
        Point::new(along(self.from.x, self.to.x), along(self.from.y, self.to.y))
    }

    /// The line in pieces that are quick to draw, unless it is too long.
    pub(crate) fn pieces(self) -> Result<impl Iterator<Item = Self>> {
        if self.length() > LONGEST_LINE {
            return Err(text!("line-too-long", limit = LONGEST_LINE).refusal());
        }
        Ok((0..self.length()).step_by(LONGEST_PIECE as usize).map(move |start| Self {
            from: self.cell(start),
            to: self.cell((start + LONGEST_PIECE).min(self.length())),
            ..self
        }))
    }

    pub(crate) async fn draw(self, universe: &mut Universe, layer: Layer) -> Result<()> {
        // If an image lies out of reach, that shows before any of them is drawn.
        if self.state != 0 {
            universe.reach(self.reach()).await?;
        }
        for image in self.mirrors.images() {
            self.draw_image(universe, layer, image).await?;
        }
        Ok(())
    }

    async fn draw_image(self, universe: &mut Universe, layer: Layer, image: Image) -> Result<()> {
        let turned = |cell: Point| match image.is_transposed {
            true => Point::new(cell.y, cell.x),
            false => cell,
        };
        let line = Self { from: turned(self.from), to: turned(self.to), ..self };
        let (mut region, mut rows) = (image.flipped(line.area()), line.rows());
        image.flip_rows(&mut rows, region.width as u32);

        // A line that laps a torus or a tube wraps within these cells.
        let grid = universe.area();
        let [across, down] = universe.edges().borders().map(|border| border == Border::Seam);
        if across {
            region.width = region.width.min(grid.width);
        }
        if down {
            region.height = region.height.min(grid.height);
        }
        let wrapped = |wraps: bool, at: i128, start: i128, side: i128| match wraps {
            true => start + (at - start).rem_euclid(side),
            false => at,
        };
        let mut cells = universe.read(region).await?;
        let (width, height) = (cells.size().width(), cells.size().height());
        let xs: Vec<_> =
            (region.x..region.right()).map(|x| wrapped(across, x, grid.x, grid.width)).collect();
        for (row, columns) in (0..).zip(rows) {
            let (row, start) = (row % height, columns.start % width);
            let y = wrapped(down, region.y + i128::from(row), grid.y, grid.height);
            let end = start + (columns.len() as u32).min(width);
            for columns in [start..end.min(width), 0..end.saturating_sub(width)] {
                self.paint(&mut cells, columns, row, |column| Point::new(xs[column as usize], y));
            }
        }
        if layer == Layer::Beneath {
            cells = overlaid(cells, &universe.read(region).await?);
        }
        universe.write(region.corner(), &cells).await
    }

    /// The columns that the brush covers in each row of [`Line::area`].
    fn rows(self) -> Vec<Range<u32>> {
        let (area, radius) = (self.area(), i128::from(self.brush / 2));
        let brush: Vec<_> = brush_rows(self.brush).collect();
        let mut rows: Vec<Option<Range<u32>>> = vec![None; area.height as usize];
        // Each row is filled from end to end, so a wide brush need not be set down at every cell.
        let steps = (0..self.length()).step_by(self.brush as usize / 64 + 1);
        for cell in steps.chain([self.length()]).map(|step| self.cell(step)) {
            let (left, top) = ((cell.x - radius - area.x) as u32, cell.y - radius - area.y);
            for (row, columns) in rows[top as usize..].iter_mut().zip(&brush) {
                let (start, end) = (left + columns.start, left + columns.end);
                let row = row.get_or_insert(start..end);
                *row = row.start.min(start)..row.end.max(end);
            }
        }
        rows.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// Paints a run of `cells`. `place` says where a column of that row lies on the plane.
    fn paint(self, cells: &mut Grid, columns: Range<u32>, row: u32, place: impl Fn(u32) -> Point) {
        let Some(spray) = self.spray else { return cells.fill(columns, row, self.state) };
        // Spray replaces what is under it, or going over a place twice would make it solid.
        cells.fill(columns.clone(), row, 0);
        for column in columns {
            let is_set = spray.has_cell(self.mirrors.representative(place(column)));
            for plane in (0..cells.planes()).filter(|plane| self.state >> plane & 1 == 1) {
                cells.row_mut(row, plane)[column as usize / 64] |=
                    u64::from(is_set) << (column % 64);
            }
        }
    }
}
