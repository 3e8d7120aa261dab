//! The colour of each tone.

use rayon::prelude::*;

use super::{
    DistantPicture,
    tones::{DENSITIES, GLOWS, Tone},
};
use crate::{export::palette::Palette, rule::Rule};

/// A picture of 256 colours has this many densities for each of its glows.
const INDEXED_DENSITIES: usize = 8;
const INDEXED_GLOWS: usize = 256 / INDEXED_DENSITIES;

pub(crate) struct DistantColours {
    /// Red, green, blue and alpha, with a column for each glow and a row for each density.
    pub(crate) texels: Vec<[u8; 4]>,
}

impl DistantColours {
    pub(crate) fn new(palette: Palette, rule: Rule) -> Self {
        let share = |level: usize, levels: usize| level as f32 / (levels - 1) as f32;
        let texel = |index: usize| {
            let (density, glow) = (share(index / GLOWS, DENSITIES), share(index % GLOWS, GLOWS));
            let [red, green, blue] = palette.distant_colour(rule, density, glow);
            [red, green, blue, u8::MAX]
        };
        Self { texels: (0..GLOWS * DENSITIES).map(texel).collect() }
    }

    #[inline(always)]
    pub(crate) fn texel(&self, tone: Tone) -> [u8; 4] {
        // With a length that the compiler knows, no index has to be checked.
        let texels = &self.texels[..GLOWS * DENSITIES];
        texels[usize::from(u16::from_le_bytes(tone)) % texels.len()]
    }

    /// The colour of each of the [`DistantPicture::tones`], by its value as a little-endian number.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn each(&self) -> impl Iterator<Item = [u8; 3]> {
        self.texels.iter().map(|&[red, green, blue, _]| [red, green, blue])
    }

    /// Red, green and blue for each of the 256 [`DistantPicture::indices`]. The first is the background.
    pub(crate) fn table(&self) -> Vec<u8> {
        let colour = |index: usize| {
            let glow = rescaled(index / INDEXED_DENSITIES, INDEXED_GLOWS, GLOWS);
            let density = rescaled(index % INDEXED_DENSITIES, INDEXED_DENSITIES, DENSITIES);
            self.texels[density * GLOWS + glow].into_iter().take(3)
        };
        (0..256).flat_map(colour).collect()
    }
}

/// The nearest of `to` even levels to one of `from` levels.
fn rescaled(level: usize, from: usize, to: usize) -> usize {
    (level * (to - 1) + (from - 1) / 2) / (from - 1)
}

impl DistantPicture {
    /// Sets `rgb` to the red, green and blue of each pixel, row by row.
    pub(crate) fn write_rgb(&self, colours: &DistantColours, rgb: &mut Vec<u8>) {
        rgb.resize(3 * self.tones.len(), 0);
        for (pixel, &tone) in rgb.as_chunks_mut().0.iter_mut().zip(&self.tones) {
            let [red, green, blue, _] = colours.texel(tone);
            *pixel = [red, green, blue];
        }
    }

    /// Row by row.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn tones(&self) -> &[Tone] {
        &self.tones
    }

    /// The place of each pixel's colour in [`DistantColours::table`], row by row.
    pub(crate) fn indices(&self) -> Vec<u8> {
        let index = |&[glow, density]: &Tone| {
            let glow = rescaled(glow.into(), GLOWS, INDEXED_GLOWS);
            (glow * INDEXED_DENSITIES + rescaled(density.into(), DENSITIES, INDEXED_DENSITIES))
                as u8
        };
        self.tones.par_iter().with_min_len(1 << 15).map(index).collect()
    }
}
