//! Draws each layer in two passes. The first colours it, and is needed only when it changes. The
//! second stretches the colours over the view.

use std::cell::OnceCell;

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource::TextureView, TextureFormat, TextureUsages};

use super::{Camera, Layers};
use crate::{
    export::{
        distant::DistantColours,
        palette::{Colour, Palette},
        pixel_grid::PixelGrid,
    },
    gpu::Gpu,
    grid::{Edges, Lattice, MAX_AGE, Point, Region},
    rule::{Icons, Rule},
    universe::{ECHO_PIXELS, SAMPLE_FORMAT, Samples},
};

pub(super) const SHADER: &str = include_str!("../../../shaders/grid.wgsl");
pub(super) const SHOW_SHADER: &str = include_str!("../../../shaders/show.wgsl");
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// Further than any view reaches, in pixels or samples, and near enough not to overflow.
const FAR: f64 = 1e7;

/// Everything that a picture is made from. The layers may have been made for an earlier camera,
/// so that panning and zooming need not wait for the next.
pub(crate) struct Scene<'a> {
    pub(crate) layers: &'a Layers,
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    /// Where the grid lies.
    pub(crate) area: Region,
    pub(crate) camera: Camera,
    pub(crate) palette: Palette,
    pub(crate) grid_lines: bool,
    /// Each place where the selection meets the grid.
    pub(crate) selection: Vec<Region>,
}

impl Scene<'_> {
    /// The rule's icons, if it has any and the cells are large enough for them.
    fn icons(&self) -> Option<&'static Icons> {
        self.rule.icons().filter(|_| self.camera.scale() >= Icons::SMALLEST_CELL.into())
    }
}

/// `Scene` in `show.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Uniforms {
    pub(super) background: [f32; 4],
    pub(super) line_colour: [f32; 4],
    pub(super) selected_columns: [f32; 4],
    pub(super) selected_rows: [f32; 4],
    pub(super) viewport: [f32; 2],
    pub(super) origin: [f32; 2],
    pub(super) raster_size: [f32; 2],
    pub(super) grid_start: [f32; 2],
    pub(super) grid_end: [f32; 2],
    pub(super) samples_a_pixel: f32,
    pub(super) line_strength: f32,
    pub(super) echo: f32,
    pub(super) icon_side: f32,
    pub(super) shape: u32,
    pub(super) is_odd: u32,
    pub(super) steps: [f32; 4],
}

impl Uniforms {
    /// For a layer that lies on `pixels`.
    pub(super) fn of(scene: &Scene<'_>, pixels: PixelGrid) -> Self {
        let Scene { camera, area, palette, rule, .. } = scene;
        let floats =
            |[red, green, blue]: Colour| [red, green, blue, 255].map(|c| f32::from(c) / 255.0);
        let narrowed = |at: f64| at.clamp(-FAR, FAR) as f32;
        let samples_a_pixel = 1.0 / (camera.scale() * pixels.cells_a_pixel);
        let corners =
            |region: &Region| [region.corner(), Point::new(region.right(), region.bottom())];
        let [grid_start, grid_end] =
            corners(&scene.edges.extent(*area)).map(|at| camera.square_pixel_at(at));
        // The first and the last place have all the columns and rows between them.
        let selected = |axis: usize| match scene.selection.first().zip(scene.selection.last()) {
            Some((first, last)) => {
                let ([start, end], [other_start, other_end]) = (corners(first), corners(last));
                [start, end, other_start, other_end]
                    .map(|at| narrowed(camera.square_pixel_at(at)[axis]))
            }
            None => [0.0; 4],
        };
        let [width, slant, height] = camera.lattice().steps();
        let lines = ((camera.scale() as f32 - 5.0) / 5.0).clamp(0.0, 1.0);
        Self {
            background: floats(palette.colour(*rule, 0, MAX_AGE)),
            line_colour: floats(palette.faint_line_colour(*rule)),
            selected_columns: selected(0),
            selected_rows: selected(1),
            viewport: camera.viewport().map(|side| side as f32),
            raster_size: pixels.size.map(|side| side as f32),
            origin: [0, 1].map(|axis| {
                let anchor = camera.square_pixel_at(pixels.anchor)[axis] * samples_a_pixel;
                narrowed(-anchor - pixels.offset[axis] / pixels.cells_a_pixel)
            }),
            grid_start: grid_start.map(narrowed),
            grid_end: grid_end.map(narrowed),
            samples_a_pixel: samples_a_pixel as f32,
            line_strength: if scene.grid_lines && pixels.cells_a_pixel == 1.0 {
                lines
            } else {
                0.0
            },
            echo: if scene.edges.gluing().joins.contains(&true) { ECHO_PIXELS as f32 } else { 0.0 },
            icon_side: scene.icons().map_or(0.0, |icons| icons.side() as f32),
            shape: if pixels.cells_a_pixel == 1.0 { camera.lattice() as u32 } else { 0 },
            is_odd: camera.points_up(pixels.anchor).into(),
            steps: [width, slant, height, 0.0].map(|step| step as f32),
        }
    }
}

pub(crate) struct Picture {
    gpu: Gpu,
    look_up: wgpu::RenderPipeline,
    screen: TextureFormat,
    /// The pipelines of the first layer, and of one that lets what is there show through.
    show: [wgpu::RenderPipeline; 2],
    /// The same for hexagons, triangles and icons. They are slower, and are made when first needed.
    show_shapes: OnceCell<[wgpu::RenderPipeline; 2]>,
    tables: Option<ColourTables>,
    cells: Option<Coloured>,
    distant: Option<Coloured>,
}

/// The textures in which each layer's samples are looked up.
struct ColourTables {
    palette: Palette,
    rule: Rule,
    cells: wgpu::TextureView,
    distant: wgpu::TextureView,
    /// The icon of each state, 16 to a row.
    icons: wgpu::TextureView,
}

impl ColourTables {
    fn new(gpu: &Gpu, palette: Palette, rule: Rule) -> Self {
        let mut cells = Vec::new();
        for age in (0..=MAX_AGE).rev() {
            for state in 0..=u8::MAX {
                let [red, green, blue] = palette.colour(rule, state, age);
                // The state goes along, to choose the icon.
                cells.push([red, green, blue, state]);
            }
        }
        let [cells, distant] = [cells, DistantColours::new(palette, rule).texels].map(|texels| {
            gpu.upload("colours", [256, texels.len() as u32 / 256], FORMAT, texels.as_flattened())
        });
        Self { palette, rule, cells, distant, icons: icon_sheet(gpu, palette, rule) }
    }
}

fn icon_sheet(gpu: &Gpu, palette: Palette, rule: Rule) -> wgpu::TextureView {
    let Some(icons) = rule.icons() else { return gpu.upload("icons", [1, 1], FORMAT, &[0; 4]) };
    let (side, colours) = (
        icons.side(),
        Vec::from_iter((0..=u8::MAX).map(|state| palette.colour(rule, state, MAX_AGE))),
    );
    let mut texels = Vec::new();
    for y in 0..16 * side {
        for x in 0..16 * side {
            texels.extend(match y / side * 16 + x / side {
                0 => colours[0],
                state => icons.pixel(state as u8, [x % side, y % side], colours[state], colours[0]),
            });
            texels.push(u8::MAX);
        }
    }
    gpu.upload("icons", [16 * side as u32; 2], FORMAT, &texels)
}

fn show_pipelines(
    gpu: &Gpu,
    entry_point: &str,
    screen: TextureFormat,
) -> [wgpu::RenderPipeline; 2] {
    let shader = gpu.shader("show", SHOW_SHADER);
    [screen.into(), fading(screen)].map(|target| gpu.render_pipeline(&shader, entry_point, target))
}

/// A layer's colours, and the part of the plane that they stand for.
struct Coloured {
    texture: wgpu::TextureView,
    pixels: PixelGrid,
}

impl Picture {
    /// `screen` is the format of what it will be shown on.
    pub(crate) fn new(gpu: &Gpu, screen: TextureFormat) -> Self {
        Self {
            gpu: gpu.clone(),
            look_up: gpu.render_pipeline(&gpu.shader("grid", SHADER), "look_up", fading(FORMAT)),
            screen,
            show: show_pipelines(gpu, "show", screen),
            show_shapes: OnceCell::new(),
            tables: None,
            cells: None,
            distant: None,
        }
    }

    /// Fills the viewport of `pass`. [`Picture::colour`] must have had this scene's layers.
    pub(crate) fn show(&self, scene: &Scene<'_>, pass: &mut wgpu::RenderPass<'_>) {
        let layers = self.cells.iter().chain(&self.distant);
        pass.set_blend_constant(blend_constant(scene.camera.distant_share()));
        let has_shapes = scene.camera.lattice() != Lattice::Squares || scene.icons().is_some();
        let pipelines = match has_shapes {
            true => self
                .show_shapes
                .get_or_init(|| show_pipelines(&self.gpu, "show_shapes", self.screen)),
            false => &self.show,
        };
        for (layer, pipeline) in layers.zip(pipelines) {
            let uniforms = self.gpu.uniform_buffer("show", &Uniforms::of(scene, layer.pixels));
            let resources = [uniforms.as_entire_binding(), TextureView(&layer.texture)];
            let layout = pipeline.get_bind_group_layout(0);
            let bindings = match (resources, self.tables.as_ref().filter(|_| has_shapes)) {
                ([uniforms, raster], Some(tables)) => {
                    self.gpu.bind("show", &layout, [uniforms, raster, TextureView(&tables.icons)])
                }
                (resources, None) => self.gpu.bind("show", &layout, resources),
            };
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    /// An `opacity` below 1 lets the last colours of the same cells show through, which evens out
    /// flashes.
    pub(crate) fn colour(&mut self, scene: &Scene<'_>, opacity: f64) {
        let (gpu, Scene { layers, palette, rule, .. }) = (&self.gpu, scene);
        self.tables.take_if(|tables| (tables.palette, tables.rule) != (*palette, *rule));
        let tables = self.tables.get_or_insert_with(|| ColourTables::new(gpu, *palette, *rule));
        let upload = |size, samples: &[[u8; 2]]| {
            gpu.upload("raster", size, SAMPLE_FORMAT, samples.as_flattened())
        };
        let colour = |last: Option<Coloured>, pixels: PixelGrid, samples, table| {
            let last = last.filter(|last| last.pixels.size == pixels.size);
            let is_in_place = last.as_ref().is_some_and(|last| last.pixels == pixels);
            let texture = last.map_or_else(|| target(gpu, pixels.size), |last| last.texture);
            let resources = [TextureView(&samples), TextureView(table)];
            let bindings = gpu.bind("grid", &self.look_up.get_bind_group_layout(0), resources);
            gpu.draw_on("grid", &texture, |pass| {
                pass.set_pipeline(&self.look_up);
                pass.set_bind_group(0, &bindings, &[]);
                pass.set_blend_constant(blend_constant(if is_in_place { opacity } else { 1.0 }));
                pass.draw(0..3, 0..1);
            });
            Coloured { texture, pixels }
        };
        self.cells = layers.cells.as_ref().map(|raster| {
            let samples = match &raster.samples {
                Samples::Texture(texture) => texture.clone(),
                Samples::Memory(samples) => upload(raster.size, samples),
            };
            let pixels = PixelGrid::of_cells(raster.corner, raster.size);
            colour(self.cells.take(), pixels, samples, &tables.cells)
        });
        self.distant = layers.distant.as_ref().map(|picture| {
            let samples = upload(picture.size, &picture.tones);
            colour(self.distant.take(), picture.pixels, samples, &tables.distant)
        });
    }
}

fn target(gpu: &Gpu, size: [u32; 2]) -> wgpu::TextureView {
    gpu.texture("picture", size, FORMAT, TextureUsages::RENDER_ATTACHMENT)
}

fn blend_constant(opacity: f64) -> wgpu::Color {
    wgpu::Color { r: opacity, g: opacity, b: opacity, a: 1.0 }
}

/// A target on which what is drawn has the opacity of the pass's blend constant.
fn fading(format: TextureFormat) -> wgpu::ColorTargetState {
    let fade = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    wgpu::ColorTargetState {
        blend: Some(wgpu::BlendState { color: fade, alpha: fade }),
        ..format.into()
    }
}
