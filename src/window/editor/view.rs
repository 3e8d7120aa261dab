//! How the world is looked at. None of this changes it, so none of it is undone.

use super::{LARGEST_BRUSH, Status, speed::Speed};
use crate::{
    engine::Layout,
    grid::{Point, Region, Size},
    window::render::Camera,
};

/// A view of more cells than this on its shorter side shows a small pattern as a speck.
const WIDEST_CHASE: i128 = 320;
/// A pattern with fewer cells than one in this many is a subject with strays, and not a spreading mass.
const SPARSE: f64 = 64.0;
/// Ships that escape, even from a gun, come to fewer cells than this for each cell of their way.
/// A puffer's or a breeder's wake comes to more.
const STRAYS_A_CELL: f64 = 3.0;
/// A fitted view closes in on cells that have come to need less than one part in this many of it.
const SPECK: i128 = 16;
/// The usual brush is one cell while that can be seen, and from further off this many points wide.
const BRUSH_FROM_AFAR: u32 = 16;
/// The plane can be seen from any distance, and one click must not bury a pattern in soup.
const LARGEST_USUAL_BRUSH_ON_THE_PLANE: u32 = 256;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct View {
    pub(crate) camera: Camera,
    pub(crate) grid_lines: bool,
    /// Blends each picture into the last while playing.
    pub(crate) calm: bool,
    /// Keeps a pattern on the open plane in view, until the user moves the camera.
    pub(crate) follows: bool,
    /// Whether the grid has the whole screen, with no panels.
    pub(crate) is_canvas_only: bool,
    /// The brush's diameter on the screen, in points. With none it suits the zoom.
    pub(crate) brush_points: Option<u32>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            grid_lines: true,
            calm: false,
            follows: true,
            is_canvas_only: false,
            brush_points: None,
        }
    }
}

impl View {
    pub(crate) fn fit(&mut self, status: &Status) {
        self.camera.fit(fitting_area(status.layout, status.area, status.count.bounding_box));
    }

    /// Moves the view by these shares of its width and height.
    pub(crate) fn pan(&mut self, right: f64, down: f64) {
        let [width, height] = self.camera.viewport().map(f64::from);
        self.camera.pan([-right * width, -down * height]);
    }

    /// The brush's diameter in cells, on a screen with this many pixels to a point.
    pub(crate) fn brush_cells(&self, status: &Status, pixels_per_point: f32) -> u32 {
        let cell_points = self.camera.scale() / f64::from(pixels_per_point);
        let (points, most) = match self.brush_points {
            Some(points) => (points, LARGEST_BRUSH),
            None if cell_points >= 1.0 => return 1,
            None if status.layout.edges.is_bounded() => (BRUSH_FROM_AFAR, LARGEST_BRUSH),
            None => (BRUSH_FROM_AFAR, LARGEST_USUAL_BRUSH_ON_THE_PLANE),
        };
        ((f64::from(points) / cell_points).round() as u32).clamp(1, most)
    }

    /// Takes in the cells that a new count has found.
    pub(super) fn follow(&mut self, status: &Status) {
        self.camera.allow_for(status.area);
        let is_free = self.follows && self.camera.is_fitted() && !status.is_dragging;
        let needed = fitting_area(status.layout, status.area, status.count.bounding_box);
        let mut closer = self.camera;
        closer.fit(needed);
        // Reset, Clear and Undo can bring back a small pattern after one that had spread far.
        if is_free && closer.visible().width < self.camera.visible().width / SPECK {
            self.camera = closer;
        }
        if is_free
            && !status.layout.edges.is_bounded()
            && let Some(cells) = status.count.bounding_box
            && !self.camera.visible().contains(cells)
        {
            let mut wider = self.camera;
            wider.fit(status.layout.edges.where_endless(status.area, with_margin(cells, 3, 12)));
            if !self.would_chase_strays(&wider, status, cells) {
                self.camera = wider;
            }
        }
    }

    /// Whether the `wider` view would lose sight of a subject for the sake of a few escaping ships.
    fn would_chase_strays(&self, wider: &Camera, status: &Status, cells: Region) -> bool {
        let breadth = |view: Region| view.width.min(view.height);
        let (now, area) = (self.camera.visible(), cells.width as f64 * cells.height as f64);
        let (population, way) = (status.count.population.to_f64(), cells.width.max(cells.height));
        let is_sparse = population * SPARSE < area && population < STRAYS_A_CELL * way as f64;
        // Leaps are for seeing how far a pattern spreads.
        let is_leaping = status.is_playing && status.speed > Speed::Unlimited;
        // The view may have gone past the limit while the pattern was still dense.
        let has_subject = breadth(now) <= 4 * WIDEST_CHASE && now.intersection(cells).is_some();
        has_subject && is_sparse && !is_leaping && breadth(wider.visible()) > WIDEST_CHASE
    }
}

/// What to show of a world: a bounded grid's `area`, or the `cells` of an open plane.
pub(super) fn fitting_area(layout: Layout, area: Region, cells: Option<Region>) -> Region {
    // A circuit stays where it is, and so needs less room.
    let room = if layout.rule.has_wires() { 3 } else { 12 };
    let blank_page = Region::around(Point::default(), Size::clamped(48, 32));
    layout.edges.where_endless(area, with_margin(cells.unwrap_or(blank_page), 24, room))
}

/// Adds on each side one of this many parts of the cells, and `room` cells more.
fn with_margin(cells: Region, parts: i128, room: i128) -> Region {
    cells.with_margin(cells.width / parts + room, cells.height / parts + room)
}
