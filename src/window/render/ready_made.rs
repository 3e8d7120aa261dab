//! A distant picture that is coloured on the CPU, and copied to the screen as it is.
//!
//! A software driver takes many times as long over the two passes of [`super::Picture`], on the
//! cores that do the stepping. Both ways give the same pixels, but for rounding.

use wgpu::TextureFormat;

use super::{Scene, picture::Uniforms};
use crate::{
    export::{distant::DistantColours, palette::Palette},
    gpu::Gpu,
    grid::Lattice,
    rule::Rule,
};

/// As in `show.wgsl`: the brightness of the space around the grid, and of the echo beside a seam.
const SURROUND: f32 = 0.45;
const ECHO: f32 = 0.3;

pub(crate) struct ReadyMade {
    has_blue_first: bool,
    /// In the screen's order of channels.
    colours: Option<(Palette, Rule, DistantColours)>,
    /// The whole view, row by row.
    pixels: Vec<[u8; 4]>,
    size: [u32; 2],
}

impl ReadyMade {
    /// There is none for a screen whose pixels are not four plain bytes.
    pub(crate) fn new(screen: TextureFormat) -> Option<Self> {
        let has_blue_first = screen == TextureFormat::Bgra8Unorm;
        let picture = Self { has_blue_first, colours: None, pixels: Vec::new(), size: [0; 2] };
        (has_blue_first || screen == TextureFormat::Rgba8Unorm).then_some(picture)
    }

    /// Whether the scene is nothing but a distant picture that lies exactly on the view's pixels.
    pub(crate) fn suits(scene: &Scene<'_>) -> bool {
        let is_in_place = (scene.layers.distant.as_ref())
            .is_some_and(|picture| picture.pixels == scene.camera.pixels());
        is_in_place
            && scene.camera.lattice() == Lattice::Squares
            && scene.layers.cells.is_none()
            && scene.selection.is_empty()
    }

    /// For a scene that it [suits](Self::suits).
    pub(crate) fn colour(&mut self, scene: &Scene<'_>) {
        let Some(picture) = &scene.layers.distant else { return };
        let Scene { palette, rule, .. } = *scene;
        self.colours
            .take_if(|(old_palette, old_rule, _)| (*old_palette, *old_rule) != (palette, rule));
        let (.., colours) = self.colours.get_or_insert_with(|| {
            let mut colours = DistantColours::new(palette, rule);
            if self.has_blue_first {
                colours.texels.iter_mut().for_each(|texel| texel.swap(0, 2));
            }
            (palette, rule, colours)
        });
        let Uniforms { grid_start, grid_end, echo, .. } = Uniforms::of(scene, picture.pixels);
        let beyond = |axis: usize, pixel: usize| {
            let middle = pixel as f32 + 0.5;
            (grid_start[axis] - middle).max(middle - grid_end[axis])
        };
        let surround = colours.texel([0, 0]).map(|channel| f32::from(channel) * SURROUND);
        let dimmed = |texel: [u8; 4], outside: f32| {
            let share = ECHO * ((echo - outside) / echo.max(1.0)).clamp(0.0, 1.0);
            let mix = |at: usize| surround[at] + (f32::from(texel[at]) - surround[at]) * share;
            [(mix(0) + 0.5) as u8, (mix(1) + 0.5) as u8, (mix(2) + 0.5) as u8, u8::MAX]
        };
        let far_outside = dimmed([0; 4], echo);

        let width = picture.size[0] as usize;
        let columns: Vec<_> = (0..width).map(|x| beyond(0, x)).collect();
        self.size = picture.size;
        self.pixels.resize(picture.tones.len(), far_outside);
        for (y, (row, tones)) in
            self.pixels.chunks_mut(width).zip(picture.tones.chunks(width)).enumerate()
        {
            let beyond_rows = beyond(1, y);
            for ((pixel, &tone), &beyond_columns) in row.iter_mut().zip(tones).zip(&columns) {
                *pixel = match beyond_columns.max(beyond_rows) {
                    ..=0.0 => colours.texel(tone),
                    outside if outside < echo => dimmed(colours.texel(tone), outside),
                    _ => far_outside,
                };
            }
        }
    }

    /// Lays the view on `screen` with its top left at `corner`, but only from the pixel `first` up to `end`.
    pub(crate) fn copy_to(
        &self,
        gpu: &Gpu,
        screen: &wgpu::Texture,
        corner: [u32; 2],
        [first, end]: [[u32; 2]; 2],
    ) {
        let [x, y] = [0, 1].map(|axis| first[axis].max(corner[axis]));
        let [right, bottom] = [0, 1].map(|axis| end[axis].min(corner[axis] + self.size[axis]));
        if right <= x || bottom <= y {
            return;
        }
        let start = (y - corner[1]) * self.size[0] + x - corner[0];
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..screen.as_image_copy()
            },
            self.pixels[start as usize..].as_flattened(),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * self.size[0]),
                ..Default::default()
            },
            wgpu::Extent3d { width: right - x, height: bottom - y, depth_or_array_layers: 1 },
        );
    }
}
