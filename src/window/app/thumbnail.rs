//! Small pictures of patterns, for the gallery and the stamp.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, emath::GuiRounding, vec2,
};

use super::{marks, theme};
use crate::{
    export::palette::{MAX_AGE, Palette},
    grid::Grid,
    pattern::Pattern,
    rule::Rule,
    tree::{Cells, Tree},
};

/// A pattern with a longer side has several cells to a texel.
const LONGEST_SIDE: u32 = 1024;

pub(super) struct Thumbnail {
    pub(super) pattern: Arc<Pattern>,
    /// It is made when it is first shown.
    texture: Option<(Palette, TextureHandle)>,
}

impl Thumbnail {
    pub(super) fn new(pattern: Arc<Pattern>) -> Self {
        Self { pattern, texture: None }
    }

    /// Empty cells are clear.
    pub(super) fn texture(&mut self, ui: &Ui, palette: Palette) -> &TextureHandle {
        self.texture.take_if(|(made_with, _)| *made_with != palette);
        let Pattern { cells, rule, .. } = &*self.pattern;
        let make = || {
            let image = match cells {
                Cells::Dense(patch) => image_of_grid(&patch.grid, *rule, palette, LONGEST_SIDE),
                Cells::Tree(tree) => image_of_tree(tree, *rule, palette, LONGEST_SIDE),
            };
            let minification = egui::TextureFilter::Linear;
            let options = TextureOptions { minification, ..TextureOptions::NEAREST };
            (palette, ui.ctx().load_texture("pattern", image, options))
        };
        &self.texture.get_or_insert_with(make).1
    }

    /// Fills `rect`, with the pattern in the middle and the names of its inputs and outputs.
    pub(super) fn paint(&mut self, ui: &Ui, rect: Rect, palette: Palette) {
        let background = theme::colour(palette.colour(self.pattern.rule, 0, MAX_AGE));
        ui.painter().rect_filled(rect, 5, background);
        let has_names = !self.pattern.notes.probes.is_empty() && rect.height() > 64.0;
        let room = match has_names {
            true => rect.shrink2(vec2(14.0, 4.0)).with_min_y(rect.top() + 12.0),
            false => rect.shrink(4.0),
        };
        let lattice = self.pattern.rule.describe().lattice;
        let texture = self.texture(ui, palette);
        // Cells are a whole number of pixels where they can be, and so all alike.
        let (texels, pixels) = (texture.resolution_vec2(), ui.pixels_per_point());
        let [width, slant, height] = lattice.steps().map(|step| step as f32);
        let cells = vec2(texels.x * width - texels.y * slant, texels.y * height);
        let scale = (room.size() / cells).min_elem().min(9.0) * pixels;
        let size = cells * if scale > 1.0 { scale.floor() } else { scale } / pixels;
        let place = Rect::from_min_size((room.center() - size / 2.0).round_to_pixels(pixels), size);
        let lean = vec2(-slant / height * size.y, 0.0);
        let corners = [
            place.left_top() + lean,
            place.right_top(),
            place.right_bottom() - lean,
            place.left_bottom(),
        ];
        ui.painter().add(slanted_image(texture.id(), corners, Color32::WHITE));
        if has_names {
            marks::terminals(&ui.painter_at(rect), &self.pattern, place);
        }
    }
}

fn image_of_tree(tree: &Tree, rule: Rule, palette: Palette, longest: u32) -> ColorImage {
    let (densities, _) = tree.overview(longest);
    let [sparse, crowded] = palette.density_range(rule).map(theme::colour);
    let colour = |shares: &[u8; 2]| match shares {
        [0, _] => Color32::TRANSPARENT,
        [_, 0] => sparse,
        _ => crowded,
    };
    ColorImage::new(
        densities.size.map(|side| side as usize),
        densities.shares.iter().map(colour).collect(),
    )
}

fn image_of_grid(cells: &Grid, rule: Rule, palette: Palette, longest: u32) -> ColorImage {
    let size = cells.size();
    let shrink = size.width().max(size.height()).div_ceil(longest);
    let sides = [size.width(), size.height()].map(|side| side.div_ceil(shrink) as usize);
    let mut image = ColorImage::filled(sides, Color32::TRANSPARENT);
    let colours: Vec<_> =
        (0..=u8::MAX).map(|state| theme::colour(palette.colour(rule, state, 0))).collect();
    // Every few rows is enough of a huge pattern.
    for y in (0..size.height()).step_by(shrink.div_ceil(2) as usize) {
        cells.for_each_run(y, |columns, state| {
            for x in (columns.start / shrink..columns.end.div_ceil(shrink)).filter(|_| state != 0) {
                image[(x as usize, (y / shrink) as usize)] = colours[usize::from(state)];
            }
        });
    }
    image
}

/// All of a texture.
pub(super) const WHOLE: egui::Rect =
    egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));

/// A texture between four corners, which go clockwise from its top left.
pub(super) fn slanted_image(
    texture: egui::TextureId,
    [nw, ne, se, sw]: [egui::Pos2; 4],
    tint: Color32,
) -> egui::Mesh {
    let mut mesh = egui::Mesh::with_texture(texture);
    mesh.add_rect_with_uv(WHOLE, WHOLE, tint);
    for (vertex, corner) in mesh.vertices.iter_mut().zip([nw, ne, sw, se]) {
        vertex.pos = corner;
    }
    mesh
}
