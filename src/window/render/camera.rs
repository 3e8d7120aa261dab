//! Which cells the view shows. Everything here is in physical pixels.

use crate::{
    engine::Layout,
    grid::{Lattice, Point, Region},
};

const LARGEST_CELL: f64 = 128.0;
/// The view can always be zoomed out until the largest grid is [`SMALLEST_WORLD`] pixels wide, and
/// further if the world is larger.
const SMALLEST_CELL: f64 = 1.0 / 512.0;
const SMALLEST_WORLD: f64 = 128.0;
/// The whole plane is then 512 pixels wide.
const SMALLEST_CELL_OF_ALL: f64 = 1.0 / (1u128 << 112) as f64;
/// Further than this from 0, sums of positions could overflow.
const FURTHEST: i128 = 1 << 124;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The cell in the middle of the view. A float could not name it far from 0.
    centre: Point,
    /// How far into that cell the middle lies, from 0 to 1.
    fraction: [f64; 2],
    /// Pixels a cell.
    scale: f64,
    smallest_scale: f64,
    viewport: [u32; 2],
    /// What is kept in view when the viewport changes, until the user moves.
    fitted: Option<Region>,
    /// Whether somebody chose that area, so that it stays as the pattern grows.
    is_chosen: bool,
    lattice: Lattice,
    /// Whether the cell (0, 0) is a triangle that points up.
    is_origin_odd: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Point::default(),
            fraction: [0.0; 2],
            scale: 1.0,
            smallest_scale: SMALLEST_CELL,
            viewport: [1; 2],
            fitted: None,
            is_chosen: false,
            lattice: Lattice::Squares,
            is_origin_odd: false,
        }
    }
}

impl Camera {
    pub(crate) fn scale(&self) -> f64 {
        self.scale
    }

    pub(crate) fn viewport(&self) -> [u32; 2] {
        self.viewport
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Whether a cell would be a triangle that points up.
    pub(crate) fn points_up(&self, cell: Point) -> bool {
        ((cell.x ^ cell.y) & 1 == 1) != self.is_origin_odd
    }

    /// Gives the cells the shapes that they have in a world whose grid holds `area`.
    pub(crate) fn suit(&mut self, layout: Layout, area: Region) {
        let lattice = layout.rule.describe().lattice;
        self.is_origin_odd =
            lattice == Lattice::Triangles && layout.edges.points_up(area, Point::default());
        let has_changed = std::mem::replace(&mut self.lattice, lattice) != lattice;
        if let Some(area) = self.fitted.filter(|_| has_changed) {
            self.frame(area);
        }
    }

    pub(crate) fn is_fitted(&self) -> bool {
        self.fitted.is_some() && !self.is_chosen
    }

    /// Whether a pixel covers more than one cell.
    pub(crate) fn shows_density(&self) -> bool {
        self.scale < 1.0
    }

    pub(crate) fn resize(&mut self, viewport: [u32; 2]) {
        let viewport = viewport.map(|side| side.max(1));
        let has_changed = std::mem::replace(&mut self.viewport, viewport) != viewport;
        if let Some(area) = self.fitted.filter(|_| has_changed) {
            self.frame(area);
        }
    }

    /// Moves the right and bottom edges of the view, and leaves every cell at its pixel.
    pub(crate) fn crop(&mut self, viewport: [u32; 2]) {
        let (old_middle, fitted) = (self.middle(), self.fitted);
        self.viewport = viewport;
        self.pan([0, 1].map(|axis| old_middle[axis] - self.middle()[axis]));
        self.fitted = fitted;
    }

    /// Shows a whole world.
    pub(crate) fn fit(&mut self, area: Region) {
        self.is_chosen = false;
        self.frame(area);
    }

    /// Shows the part of a world that somebody chose.
    pub(crate) fn look_at(&mut self, area: Region) {
        self.is_chosen = true;
        self.frame(area);
    }

    /// What [`Camera::look_at`] needs to give this view again.
    pub(crate) fn looked_at(&self) -> Region {
        self.fitted.unwrap_or_else(|| self.visible())
    }

    /// The same, unless the view just shows the whole world.
    pub(crate) fn chosen_view(&self) -> Option<Region> {
        (!self.is_fitted()).then(|| self.looked_at())
    }

    fn frame(&mut self, area: Region) {
        let [_, [width, height]] =
            self.lattice.page_around([area.width, area.height].map(|side| side as f64));
        let [across, down] = self.viewport.map(|side| f64::from(side) * 0.97);
        let scale = (across / width).min(down / height).clamp(SMALLEST_CELL_OF_ALL, LARGEST_CELL);
        // Grid lines are evenly spaced only at a whole number of pixels.
        self.scale = if scale > 6.0 { scale.floor() } else { scale };
        self.centre = Point::new(area.x + area.width / 2, area.y + area.height / 2);
        self.fraction = [area.width, area.height].map(|side| (side % 2) as f64 / 2.0);
        self.fitted = Some(area);
    }

    /// Lets the user zoom out far enough to see all of `world`, and 0,0 with it.
    pub(crate) fn allow_for(&mut self, world: Region) {
        let all = world.union(Region::of_cell(Point::default()));
        // In powers of two, so that the camera stays the same while a pattern grows a little.
        let side = (all.width.max(all.height) as u128).next_power_of_two() as f64;
        self.smallest_scale = (SMALLEST_WORLD / side).clamp(SMALLEST_CELL_OF_ALL, SMALLEST_CELL);
    }

    /// Keeps the point under `pixel` where it is.
    pub(crate) fn zoom(&mut self, factor: f64, pixel: [f64; 2]) {
        let from_middle = [0, 1].map(|axis| pixel[axis] - self.middle()[axis]);
        self.pan(from_middle.map(|pixels| -pixels));
        self.scale = (self.scale * factor).clamp(self.smallest_scale.min(self.scale), LARGEST_CELL);
        self.pan(from_middle);
    }

    pub(crate) fn zoom_at_middle(&mut self, factor: f64) {
        self.zoom(factor, self.middle());
    }

    /// Moves the picture by this many pixels.
    pub(crate) fn pan(&mut self, pixels: [f64; 2]) {
        let cells = self.lattice.to_position(pixels.map(|pixels| pixels / self.scale));
        let middle = [0, 1].map(|axis| self.fraction[axis] - cells[axis]);
        self.centre = self.cell_from_centre(middle);
        self.fraction = middle.map(|at| at - at.floor());
        self.fitted = None;
    }

    /// The pixel that lies `offset` from the top-left corner of a cell, which counts in cells.
    pub(crate) fn pixel_at(&self, cell: Point, offset: [f64; 2]) -> [f64; 2] {
        let (corner, middle) = (self.square_pixel_at(cell), self.middle());
        let page = self
            .lattice
            .to_page([0, 1].map(|axis| corner[axis] + offset[axis] * self.scale - middle[axis]));
        [0, 1].map(|axis| page[axis] + middle[axis])
    }

    /// The pixel at which the top-left corner of a cell would be if the cells were squares.
    pub(crate) fn square_pixel_at(&self, cell: Point) -> [f64; 2] {
        let cells = [cell.x - self.centre.x, cell.y - self.centre.y];
        [0, 1].map(|axis| {
            (cells[axis] as f64 - self.fraction[axis]) * self.scale + self.middle()[axis]
        })
    }

    pub(crate) fn cell_at(&self, pixel: [f64; 2]) -> Point {
        let from_middle = [0, 1].map(|axis| (pixel[axis] - self.middle()[axis]) / self.scale);
        let from_middle = self.lattice.to_position(from_middle);
        let position = [0, 1].map(|axis| self.fraction[axis] + from_middle[axis]);
        // From afar, a pixel may lie further from the middle than 64 bits can count.
        if self.shows_density() {
            return self.cell_from_centre(position);
        }
        self.cell_from_centre(
            self.lattice.locate(position, self.points_up(self.centre)).0.map(|cells| cells as f64),
        )
    }

    /// The cell that lies this many cells from the corner of the one in the middle.
    fn cell_from_centre(&self, [right, down]: [f64; 2]) -> Point {
        let along = |start: i128, cells: f64| {
            start.saturating_add(cells.floor() as i128).clamp(-FURTHEST, FURTHEST)
        };
        Point::new(along(self.centre.x, right), along(self.centre.y, down))
    }

    pub(crate) fn visible(&self) -> Region {
        let [width, height] = self.viewport.map(f64::from);
        let corner = |pixel| Region::of_cell(self.cell_at(pixel));
        let cells = [[width, 0.0], [0.0, height], [width, height]]
            .map(corner)
            .into_iter()
            .fold(corner([0.0; 2]), Region::union);
        // The points of other shapes reach in from beyond.
        let beyond = (self.lattice != Lattice::Squares).into();
        cells.with_margin(beyond, beyond)
    }

    fn middle(&self) -> [f64; 2] {
        self.viewport.map(|side| f64::from(side) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn a_fitted_grid_stays_in_view_until_the_user_moves() {
        let (mut camera, grid) = (Camera::default(), Region::from(Size::DEFAULT.centred()));
        camera.fit(grid);
        for viewport in [[1000, 700], [90, 2000], [0, 0], [640, 480]] {
            camera.resize(viewport);
            assert!(camera.visible().contains(grid), "{viewport:?}");
        }
        camera.pan([5.0, 0.0]);
        let scale = camera.scale();
        camera.resize([100, 100]);
        assert_eq!(camera.scale(), scale);
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let mut camera = Camera::default();
        camera.resize([800, 600]);
        camera.fit(Region::new(Point::new(1 << 100, -(1 << 70)), Size::DEFAULT));
        let pointer = [123.5, 456.5];
        let cell = camera.cell_at(pointer);
        for factor in [1.7, 1e9, 0.3, 1e-9, 40.0] {
            camera.zoom(factor, pointer);
            assert_eq!(camera.cell_at(pointer), cell);
        }
    }
}
