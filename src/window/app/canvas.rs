//! The grid's place in the window, and what is laid over it: brush, line, selection and stamp.

use std::sync::Arc;

use egui::{
    Color32, CursorIcon, Painter, Pos2, Shape, Stroke, StrokeKind, TextureId, Ui, Vec2,
    emath::GuiRounding, vec2,
};

use super::{
    actions::Mode,
    marks, theme,
    thumbnail::{Thumbnail, slanted_image},
};
use crate::{
    grid::{Border, Lap, Lattice, Point, Region, Size},
    window::{
        editor::{EditorHandle, Line, Mirrors, Stamp, Symmetry, Tool},
        render::Camera,
    },
};

/// What the user is doing with the pointer.
#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub(super) mode: Mode,
    /// Where the pointer is, if that is on the canvas or a drag began there.
    pub(super) pointer: Option<Pos2>,
    pub(super) is_panning: bool,
}

const SELECTION: Color32 = Color32::from_rgb(255, 214, 102);

pub(super) struct Canvas {
    /// The window's pixel at which the grid pass's picture goes, in a frame that shows it.
    pub(super) picture_corner: Option<Pos2>,
    pub(super) rect: egui::Rect,
    pixels_per_point: f32,
    preview: Option<Thumbnail>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            picture_corner: None,
            rect: egui::Rect::NOTHING,
            pixels_per_point: 1.0,
            preview: None,
        }
    }
}

impl Canvas {
    /// Whether the grid is the topmost thing here.
    pub(super) fn is_under(&self, ui: &Ui, at: Pos2) -> bool {
        self.rect.contains(at)
            && ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
    }

    /// The middle of the camera's pixel at a point of the window.
    pub(super) fn pixel(&self, at: Pos2) -> [f64; 2] {
        let pixel = (at - self.rect.min) * self.pixels_per_point;
        [pixel.x, pixel.y].map(|at| f64::from(at) + 0.5)
    }

    /// The point that lies `offset` cells from the top-left corner of a cell.
    fn point_at(&self, camera: &Camera, cell: Point, offset: [f64; 2]) -> Pos2 {
        // Much further out, a mesh would lose its precision.
        let [x, y] = camera.pixel_at(cell, offset).map(|at| at.clamp(-1e7, 1e7) as f32);
        self.rect.min + vec2(x, y) / self.pixels_per_point
    }

    /// The corners of some rows and columns, clockwise from the top left.
    fn corners(&self, camera: &Camera, cells: Region) -> [Pos2; 4] {
        let (right, bottom) = (cells.right(), cells.bottom());
        [(cells.x, cells.y), (right, cells.y), (right, bottom), (cells.x, bottom)]
            .map(|(x, y)| self.point_at(camera, Point::new(x, y), [0.0; 2]))
    }

    /// The rectangle that holds some rows and columns.
    pub(super) fn on_screen(&self, camera: &Camera, cells: Region) -> egui::Rect {
        egui::Rect::from_points(&self.corners(camera, cells))
    }

    /// The shape of one cell, or of the rows and columns of several.
    fn outline(&self, camera: &Camera, cells: Region) -> Vec<Pos2> {
        if (cells.width, cells.height) == (1, 1) {
            let corners = camera.lattice().corners(camera.points_up(cells.corner())).iter();
            return corners
                .map(|[x, y]| self.point_at(camera, cells.corner(), [x + 0.5, y + 0.5]))
                .collect();
        }
        // Corners that were clamped far out of view would bend a slanting side.
        let view = camera.visible();
        let near = cells.intersection(view.with_margin(view.width, view.height));
        near.map_or_else(Vec::new, |near| self.corners(camera, near).into())
    }

    /// A line around some cells.
    fn frame(
        &self,
        camera: &Camera,
        cells: Region,
        stroke: impl Into<Stroke>,
        kind: StrokeKind,
    ) -> Shape {
        match camera.lattice() {
            Lattice::Squares => Shape::rect_stroke(self.on_screen(camera, cells), 0, stroke, kind),
            _ => Shape::closed_line(self.outline(camera, cells), stroke.into()),
        }
    }

    fn fill(&self, camera: &Camera, cells: Region, colour: Color32) -> Shape {
        Shape::convex_polygon(self.outline(camera, cells), colour, Stroke::NONE)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle, hand: Hand) {
        self.pixels_per_point = ui.pixels_per_point();
        let room = ui.available_rect_before_wrap();
        self.rect = egui::Rect::from_min_size(room.min, room.size().max(vec2(1.0, 1.0)))
            .round_to_pixels(self.pixels_per_point);
        // A slanting view of hexagons spans more columns than it is wide.
        let share = if editor.view.camera.lattice() == Lattice::Hexagons { 0.7 } else { 1.0 };
        let largest = (ui.input(|input| input.max_texture_side) as f32 * share).floor();
        let pixels = (self.rect.size() * self.pixels_per_point).round().min(vec2(largest, largest));
        editor.view.camera.resize([pixels.x as u32, pixels.y as u32]);
        let painter = ui.painter_at(self.rect);
        self.picture_corner = Some((self.rect.min * self.pixels_per_point).round());

        let (camera, status) = (editor.view.camera, &editor.status);
        let grid = status.layout.edges.extent(status.area);
        let border = match status.layout.edges.borders() {
            [Border::Endless, Border::Endless] => Stroke::NONE,
            [Border::Wall, _] | [_, Border::Wall] => {
                Stroke::new(2.0, theme::FAINT.gamma_multiply(0.7))
            }
            _ => Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.25)),
        };
        painter.add(self.frame(&camera, grid, border, StrokeKind::Outside));
        let on_grid = painter.with_clip_rect(self.on_screen(&camera, grid));
        for (_, lap) in status.selection.into_iter().flat_map(|selection| status.places(selection))
        {
            // The picture tints the inside.
            on_grid.add(self.frame(&camera, lap, (1.0, SELECTION), StrokeKind::Inside));
        }
        let place = |cell| self.on_screen(&camera, Region::of_cell(cell));
        marks::neighbour_counts(&on_grid, editor, place);
        marks::probes(&painter, &status.notes.probes, place);
        if let Some(line) = status.planned_line {
            self.show_line(&painter, &camera, line, hand.mode == Mode::Edit(Tool::Electron));
        }
        if let Some(pointer) = hand.pointer {
            self.show_pointer(ui, (&painter, &on_grid), editor, hand, pointer);
        }
    }

    fn show_line(&self, painter: &Painter, camera: &Camera, line: Line, is_arrow: bool) {
        /// A longer line's cells are too small to tell apart.
        const MOST_CELLS: i128 = 1000;
        let place = |cell| {
            self.on_screen(camera, Region::around(cell, Size::clamped(line.brush, line.brush)))
        };
        let (from, to) = (place(line.from), place(line.to));
        if is_arrow {
            painter.arrow(
                from.center(),
                (to.center() - from.center()).normalized() * 28.0,
                (2.0, SELECTION),
            );
        } else if line.brush == 1 && line.length() <= MOST_CELLS && !camera.shows_density() {
            for step in 0..=line.length() {
                painter.add(self.fill(
                    camera,
                    Region::of_cell(line.cell(step)),
                    SELECTION.gamma_multiply(0.6),
                ));
            }
        } else {
            let stroke = (from.width().max(1.0), SELECTION.gamma_multiply(0.6));
            painter.line_segment([from.center(), to.center()], stroke);
        }
    }

    fn show_pointer(
        &mut self,
        ui: &Ui,
        (painter, on_grid): (&Painter, &Painter),
        editor: &EditorHandle,
        hand: Hand,
        pointer: Pos2,
    ) {
        let camera = &editor.view.camera;
        let cell = camera.cell_at(self.pixel(pointer));
        let status = &editor.status;
        let is_on_selection =
            status.selection.is_some_and(|cells| status.layout.covers(status.area, cells, cell));
        ui.ctx().set_cursor_icon(match hand.mode {
            _ if hand.is_panning => CursorIcon::Grabbing,
            _ if status.stamp.is_some() => CursorIcon::Crosshair,
            Mode::Pan => CursorIcon::Grab,
            Mode::Edit(Tool::Draw | Tool::Line | Tool::Select) if is_on_selection => {
                CursorIcon::Move
            }
            _ => CursorIcon::Crosshair,
        });
        if let Some(stamp) = &editor.status.stamp {
            let preview = self.preview(ui, stamp, editor);
            let cells = stamp.place_at(cell);
            // One that is too large for the torus would lap it without end.
            for (lap, place) in editor.status.places(cells).take(4) {
                on_grid.add(self.fill(camera, place, Color32::from_black_alpha(110)));
                on_grid.add(turned_image(preview, self.corners(camera, place), lap));
                on_grid.add(self.frame(camera, place, (1.0, SELECTION), StrokeKind::Outside));
            }
            let outline = (1.0, SELECTION.gamma_multiply(0.4));
            painter.add(self.frame(camera, cells, outline, StrokeKind::Outside));
            marks::terminals(painter, &stamp.pattern, self.on_screen(camera, cells));
        } else if !matches!(hand.mode, Mode::Pan | Mode::Edit(Tool::Select)) {
            self.show_brush(ui, on_grid, editor, hand.mode, cell);
        }
    }

    /// The outline of the brush and of its images, and the mirrors that make those.
    fn show_brush(
        &self,
        ui: &Ui,
        painter: &Painter,
        editor: &EditorHandle,
        mode: Mode,
        cell: Point,
    ) {
        let (status, camera) = (&editor.status, &editor.view.camera);
        let (brush, symmetry) = match mode {
            Mode::Probe | Mode::Edit(Tool::Electron) => (1, Symmetry::None),
            _ => (editor.view.brush_cells(status, ui.pixels_per_point()), editor.settings.symmetry),
        };
        let mirrors = Mirrors::new(symmetry, status.layout.edges, status.area);
        let pen = editor.settings.palette.pen_colour(status.layout.rule);
        let colour = theme::colour(pen).gamma_multiply(0.6);
        let middle = self.on_screen(camera, mirrors.middle()).center();
        let far = self.rect.size().length() + (middle - self.rect.center()).length();
        let on_page =
            |way: [f64; 2]| Vec2::from(camera.lattice().to_page(way).map(|step| step as f32));
        let ways = [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [1.0, -1.0]].map(|way| on_page(way) * far);
        for way in &ways[..symmetry.mirrors()] {
            painter.line_segment([middle - *way, middle + *way], (1.0, colour.gamma_multiply(0.3)));
        }
        for image in mirrors.places(Region::around(cell, Size::clamped(brush, brush))) {
            for (_, lap) in status.places(image).take(4) {
                let (middle, radius) =
                    (self.on_screen(camera, lap).center(), f64::from(brush) / 2.0 * camera.scale());
                let around =
                    (0..64).map(|step| (f64::from(step) / 64.0 * std::f64::consts::TAU).sin_cos());
                let around = around.map(|(y, x)| {
                    middle + on_page([x * radius, y * radius]) / self.pixels_per_point
                });
                painter.add(match brush {
                    ..4 => self.frame(camera, lap, (1.0, colour), StrokeKind::Outside),
                    _ => Shape::closed_line(around.collect(), Stroke::new(1.0, colour)),
                });
            }
        }
    }

    fn preview(&mut self, ui: &Ui, stamp: &Stamp, editor: &EditorHandle) -> TextureId {
        self.preview.take_if(|shown| !Arc::ptr_eq(&shown.pattern, &stamp.pattern));
        let preview = self.preview.get_or_insert_with(|| Thumbnail::new(stamp.pattern.clone()));
        preview.texture(ui, editor.settings.palette).id()
    }
}

/// An image of some cells, mirrored or turned as they come to lie on the grid.
fn turned_image(texture: TextureId, corners: [Pos2; 4], lap: Lap) -> egui::Mesh {
    let mut mesh = slanted_image(texture, corners, Color32::from_white_alpha(220));
    for vertex in &mut mesh.vertices {
        vertex.uv = lap.unfold_share(vertex.uv.into()).into();
    }
    mesh
}
