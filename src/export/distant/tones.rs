//! Gives each pixel its tone.

use rayon::prelude::*;

use super::{
    DistantPicture,
    contrast::Contrast,
    exposure::Exposure,
    halo::{GlowRows, Halo},
};
use crate::engine::cpu::level::vectorised;

/// A pixel's glow, below [`GLOWS`], and its density, below [`DENSITIES`]. Empty space is 0 and 0.
pub(super) type Tone = [u8; 2];
pub(super) const GLOWS: usize = 256;
pub(super) const DENSITIES: usize = 32;

/// A lone cell gets at least this share of the brightest density, however crowded the rest is.
const LONE_CELL: f32 = 0.35;

/// Sets the tones of `picture`, in which the exposure starts at the pixel `corner`.
pub(super) fn develop(
    exposure: &Exposure,
    halo: &Halo,
    contrast: Contrast,
    picture: &mut DistantPicture,
    corner: [u32; 2],
) {
    let ([left, top], [width, height]) = (corner.map(|at| at as usize), exposure.size());
    let [across, down] = picture.size.map(|side| side as usize);
    picture.tones.resize(across * down, [0, 0]);
    picture.tones.par_chunks_mut(across).enumerate().with_min_len(32).for_each_init(
        GlowRows::default,
        |rows, (y, row)| {
            let Some(y) = y.checked_sub(top).filter(|&y| y < height) else {
                return row.fill([0, 0]);
            };
            row[..left].fill([0, 0]);
            row[left + width..].fill([0, 0]);
            vectorised(
                #[inline(always)]
                || {
                    let pixels =
                        halo.glow(exposure, y, rows).iter().zip(&exposure.density[y * width..]);
                    let curves = Curves::new(contrast, exposure.lone_cell, halo);
                    for (tone, (&glow, &density)) in row[left..].iter_mut().zip(pixels) {
                        *tone = curves.tone(glow, density.into());
                    }
                },
            );
        },
    );
}

/// The numbers that turn a glow and a density into a tone.
struct Curves {
    contrast: Contrast,
    glow_gain: f32,
    density_gain: f32,
    lone_cell_gain: f32,
    lift: f32,
    /// The tone of the greatest density. An evenly busy world has no ash to show, only noise.
    most_density: f32,
}

impl Curves {
    #[inline(always)]
    fn new(contrast: Contrast, lone_cell: f32, halo: &Halo) -> Self {
        Self {
            contrast,
            glow_gain: 1.0 / contrast.glow.length(),
            density_gain: 1.0 / contrast.density.length(),
            // A cell is no fainter where it is shared among three pixels.
            lone_cell_gain: 3.0 * LONE_CELL / lone_cell,
            lift: halo.lift,
            most_density: (1.0 - 0.5 * halo.evenness) * (DENSITIES - 1) as f32,
        }
    }

    #[inline(always)]
    fn tone(&self, glow: f32, density: f32) -> Tone {
        let glow = within((glow - self.contrast.glow.darkest) * self.glow_gain, 0.0, 1.0);
        let glow = glow * self.lift / (1.0 + (self.lift - 1.0) * glow);
        let least = within(density * self.lone_cell_gain, 0.0, LONE_CELL);
        let density =
            within((density - self.contrast.density.darkest) * self.density_gain, least, 1.0);
        let both = rounded(glow * (GLOWS - 1) as f32) | rounded(density * self.most_density) << 8;
        (both as u16).to_le_bytes()
    }
}

/// Clamps in the two instructions that vectors have for it. `f32::clamp` takes more.
#[inline(always)]
fn within(value: f32, least: f32, most: f32) -> f32 {
    let value = if value > least { value } else { least };
    if value < most { value } else { most }
}

/// Rounds a number from 0 to 255. Floats from 2^23 on are whole, and keep their units in their
/// lowest bits. A cast would be done one number at a time.
#[inline(always)]
fn rounded(value: f32) -> u32 {
    (value + (1 << 23) as f32).to_bits() & 0xff
}
