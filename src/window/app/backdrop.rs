//! The window's contents, kept from frame to frame so that only what has changed is painted.
//!
//! A software driver takes longer over the panels than over the grid, and while a world plays
//! most of them stay as they are.

use egui::{Rect, epaint::ClippedShape};
use wgpu::{TextureUsages, util::TextureBlitter};

use super::theme;
use crate::gpu::Gpu;

/// Antialiasing reaches this many points beyond a shape.
const FEATHER: f32 = 2.0;

pub(super) struct Backdrop {
    pub(super) contents: wgpu::TextureView,
    /// All in the panels' colour. Copying from it is the cheapest way to clear a part.
    blank: wgpu::TextureView,
    /// For a surface that cannot be copied to.
    blitter: Option<TextureBlitter>,
    /// What `contents` shows, once it has been painted.
    shapes: Option<Vec<ClippedShape>>,
}

/// A rectangle of the window, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Damage {
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Backdrop {
    pub(super) fn new(gpu: &Gpu, surface: &wgpu::SurfaceConfiguration) -> Self {
        let usage =
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let texture =
            |label| gpu.texture(label, [surface.width, surface.height], surface.format, usage);
        let (contents, blank) = (texture("window"), texture("blank"));
        let [r, g, b, a] = theme::PANEL.to_normalized_gamma_f32().map(f64::from);
        gpu.clear(&blank, wgpu::Color { r, g, b, a });
        let can_copy = surface.usage.contains(TextureUsages::COPY_DST);
        let blitter = (!can_copy).then(|| TextureBlitter::new(&gpu.device, surface.format));
        Self { contents, blank, blitter, shapes: None }
    }

    /// Takes a frame's shapes, and returns the part of the window that must be painted: where they
    /// differ from the last frame's, and `also`.
    pub(super) fn damage(
        &mut self,
        shapes: &[ClippedShape],
        also: Rect,
        pixels_per_point: f32,
    ) -> Option<Damage> {
        let changed = match self.shapes.replace(shapes.to_vec()) {
            Some(old) => difference(&old, shapes).union(also),
            None => Rect::EVERYTHING,
        };
        let size = self.contents.texture().size();
        let whole = Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(size.width as f32, size.height as f32),
        );
        let pixels = (changed * pixels_per_point).intersect(whole);
        let (first, last) = (pixels.min.floor(), pixels.max.ceil());
        pixels.is_positive().then_some(Damage {
            x: first.x as u32,
            y: first.y as u32,
            width: (last.x - first.x) as u32,
            height: (last.y - first.y) as u32,
        })
    }

    pub(super) fn clear(&self, encoder: &mut wgpu::CommandEncoder, damage: Damage) {
        let origin = wgpu::Origin3d { x: damage.x, y: damage.y, z: 0 };
        let [from, to] = [&self.blank, &self.contents]
            .map(|view| wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() });
        let extent =
            wgpu::Extent3d { width: damage.width, height: damage.height, depth_or_array_layers: 1 };
        encoder.copy_texture_to_texture(from, to, extent);
    }

    pub(super) fn copy_to(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &wgpu::Texture,
    ) {
        match &self.blitter {
            Some(blitter) => blitter.copy(
                &gpu.device,
                encoder,
                &self.contents,
                &frame.create_view(&Default::default()),
            ),
            None => {
                let contents = self.contents.texture();
                encoder.copy_texture_to_texture(
                    contents.as_image_copy(),
                    frame.as_image_copy(),
                    contents.size(),
                );
            }
        }
    }
}

impl Damage {
    /// The parts of `shapes` that lie within it.
    pub(super) fn clip(
        self,
        mut shapes: Vec<ClippedShape>,
        pixels_per_point: f32,
    ) -> Vec<ClippedShape> {
        let corner = egui::pos2(self.x as f32, self.y as f32);
        let points = Rect::from_min_size(corner, egui::vec2(self.width as f32, self.height as f32))
            / pixels_per_point;
        shapes.retain(|shape| bounds(shape).intersects(points));
        for shape in &mut shapes {
            shape.clip_rect = shape.clip_rect.intersect(points);
        }
        shapes
    }
}

fn bounds(shape: &ClippedShape) -> Rect {
    let placed = shape.transform_after_tessellation * shape.shape.visual_bounding_rect();
    let visible = placed.expand(FEATHER).intersect(shape.clip_rect.expand(FEATHER));
    if visible.is_positive() { visible } else { Rect::NOTHING }
}

/// The smallest rectangle around the shapes between the first that differs and the last.
fn difference(old: &[ClippedShape], new: &[ClippedShape]) -> Rect {
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let changed = old[..old.len() - same_end].iter().chain(&new[..new.len() - same_end]);
    changed.map(bounds).fold(Rect::NOTHING, Rect::union)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_added_moved_or_taken_away_is_damaged_and_nothing_else() {
        let square = |x: f32| Rect::from_min_size(egui::pos2(x, 0.0), egui::vec2(10.0, 10.0));
        let shapes = |places: &[f32]| -> Vec<_> {
            let shape = |&x| egui::Shape::rect_filled(square(x), 0, egui::Color32::RED);
            places.iter().map(|x| ClippedShape::new(Rect::EVERYTHING, shape(x))).collect()
        };
        let damage = |new: &[f32]| difference(&shapes(&[0.0, 100.0, 200.0]), &shapes(new));
        assert_eq!(damage(&[0.0, 100.0, 200.0]), Rect::NOTHING);
        assert_eq!(damage(&[0.0, 200.0]), square(100.0).expand(FEATHER));
        assert_eq!(damage(&[0.0, 100.0, 200.0, 50.0]), square(50.0).expand(FEATHER));
        assert_eq!(
            damage(&[0.0, 120.0, 200.0]),
            square(100.0).union(square(120.0)).expand(FEATHER)
        );
    }
}
