//! Spreads activity into a glow: a sharp core, a halo of a few pixels, and a wide, faint one.
//!
//! A world that is equally busy everywhere would look like static. There the halos take over from
//! the core, and show the larger clouds in which it is a little busier or quieter.

use std::ops::Add;

use rayon::prelude::*;

use super::{
    exposure::{Exposure, PATCH},
    moments::Moments,
};
use crate::engine::cpu::level::vectorised;

/// The standard deviations of the two halos, in patches.
const NEAR: f32 = 0.75;
const WIDE: f32 = 3.0;
/// A world counts as uneven if its activity varies by the first of these shares of its mean, and
/// as even if by the second.
const VARIATION: [f32; 2] = [0.47, 0.26];
/// Evenness counts for nothing at the first of these numbers of cells a pixel, where a pattern's own
/// fine structure shows, and in full from the second.
const DISTANCES: [f32; 2] = [1.5, 6.0];
/// The weights of the core, the near halo and the wide one, in an uneven world and in an even one.
const WEIGHTS: [[f32; 3]; 2] = [[0.45, 0.44, 0.11], [0.09, 0.29, 0.62]];
/// The weights for a circuit, whose wires a strong halo would hide.
const CIRCUIT_WEIGHTS: [f32; 3] = [0.8, 0.2, 0.0];
/// The [`Halo::lift`] of an uneven world and of an even one, which would otherwise be bright all over.
const LIFTS: [f32; 2] = [1.3, 0.62];
/// The lift of a circuit, in which a lone electron must shine beside a display that is full of them.
const CIRCUIT_LIFT: f32 = 4.0;
/// The core is blurred over three pixels each way, of which the middle one counts this many times.
const MIDDLE: f32 = 2.5;

#[derive(Default)]
pub(super) struct Halo {
    /// How evenly the activity is spread, from 0 to 1.
    pub(super) evenness: f32,
    /// How many times brighter a faint glow is shown than it would be in proportion.
    pub(super) lift: f32,
    core_weight: f32,
    /// The two halos of each patch, row by row.
    near: Vec<f32>,
    wide: Vec<f32>,
    /// Their weighted sum, with a row for each row of patches and a column for each pixel.
    rows: Vec<f32>,
}

/// One thread's working rows for [`Halo::glow`].
#[derive(Default)]
pub(super) struct GlowRows {
    core: Vec<f32>,
    glow: Vec<f32>,
}

impl Halo {
    pub(super) fn update(&mut self, exposure: &Exposure, is_circuit: bool) {
        let across = exposure.size()[0].div_ceil(PATCH);
        blur(&exposure.patches, across, NEAR, &mut self.near);
        blur(&exposure.patches, across, WIDE, &mut self.wide);

        let moments =
            self.near.chunks(across).map(Moments::of).fold(Moments::default(), Moments::add);
        let variation = moments.spread().map_or(1.0, |(mean, deviation)| deviation / mean);
        let along =
            |value: f32, [from, to]: [f32; 2]| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let evenness = along(variation, VARIATION);
        let haziness = evenness * along(exposure.cells_a_pixel() as f32, DISTANCES);
        let between = |uneven: f32, even: f32, share: f32| uneven + (even - uneven) * share;
        let [core_weight, near_weight, wide_weight] = match is_circuit {
            true => CIRCUIT_WEIGHTS,
            false => [0, 1, 2].map(|part| between(WEIGHTS[0][part], WEIGHTS[1][part], haziness)),
        };
        (self.evenness, self.core_weight) = (if is_circuit { 0.0 } else { evenness }, core_weight);
        self.lift = if is_circuit { CIRCUIT_LIFT } else { between(LIFTS[0], LIFTS[1], evenness) };

        self.rows.resize(self.near.len() * PATCH, 0.0);
        let rows = (
            self.rows.par_chunks_mut(across * PATCH),
            self.near.par_chunks_mut(across),
            self.wide.par_chunks(across),
        );
        rows.into_par_iter().with_min_len(32).for_each(|(pixels, near, wide)| {
            vectorised(
                #[inline(always)]
                || {
                    for (near, wide) in near.iter_mut().zip(wide) {
                        *near = *near * near_weight + wide * wide_weight;
                    }
                    stretch(near, pixels);
                },
            );
        });
    }

    /// The glow of each pixel in row `y`, in the units of the exposure.
    #[inline(always)]
    pub(super) fn glow<'a>(
        &self,
        exposure: &Exposure,
        y: usize,
        rows: &'a mut GlowRows,
    ) -> &'a [f32] {
        let ([width, height], GlowRows { core, glow }) = (exposure.size(), rows);
        core.resize(width + 2, 0.0);
        glow.resize(width, 0.0);
        let activity = |y: usize| &exposure.activity[y.min(height - 1) * width..][..width];
        let columns = activity(y.saturating_sub(1)).iter().zip(activity(y)).zip(activity(y + 1));
        for (sum, ((&above, &own), &below)) in core[1..].iter_mut().zip(columns) {
            *sum = (i32::from(above) + i32::from(below)) as f32 + MIDDLE * f32::from(own);
        }
        (core[0], core[width + 1]) = (core[1], core[width]);

        // A patch's halo belongs to its middle, and the pixels between two middles share theirs.
        let along = ((y as f32 + 0.5) / PATCH as f32 - 0.5).max(0.0);
        let (upper, lower_share) = (along as usize, along.fract());
        let pitch = width.next_multiple_of(PATCH);
        let halo = |row: usize| &self.rows[row.min((height - 1) / PATCH) * pitch..][..width];
        let (upper, lower) = (halo(upper), halo(upper + 1));
        let core_weight = self.core_weight / ((MIDDLE + 2.0) * (MIDDLE + 2.0));
        let (left, own, right) = (&core[..width], &core[1..][..width], &core[2..][..width]);
        for (x, glow) in glow[..width].iter_mut().enumerate() {
            let halo = upper[x] + (lower[x] - upper[x]) * lower_share;
            *glow = (left[x] + MIDDLE * own[x] + right[x]) * core_weight + halo;
        }
        glow
    }
}

/// A Gaussian blur of rows of `width` values, which are mirrored at their edges.
fn blur(values: &[f32], width: usize, deviation: f32, blurred: &mut Vec<f32>) {
    let (height, radius) = (values.len() / width, (2.3 * deviation).ceil() as usize);
    let bell = |tap: usize| (-0.5 * ((tap as f32 - radius as f32) / deviation).powi(2)).exp();
    let total: f32 = (0..=2 * radius).map(bell).sum();
    let weights: Vec<_> = (0..=2 * radius).map(|tap| bell(tap) / total).collect();
    // `padded` counts from `radius` before the first value.
    let mirrored = |padded: usize, length: usize| {
        let index = padded.checked_sub(radius).unwrap_or_else(|| radius - 1 - padded);
        if index < length { index } else { (2 * length - 1).saturating_sub(index) }
    };

    blurred.resize(values.len(), 0.0);
    blurred.par_chunks_mut(width).enumerate().with_min_len(32).for_each_init(
        || vec![0.0; width + 2 * radius],
        |padded, (y, row)| {
            vectorised(
                #[inline(always)]
                || {
                    padded.fill(0.0);
                    for (tap, &weight) in weights.iter().enumerate() {
                        let source = &values[mirrored(y + tap, height) * width..][..width];
                        add_weighted(&mut padded[radius..], source, weight);
                    }
                    for x in (0..radius).chain(radius + width..padded.len()) {
                        padded[x] = padded[radius + mirrored(x, width)];
                    }
                    row.fill(0.0);
                    for (tap, &weight) in weights.iter().enumerate() {
                        add_weighted(row, &padded[tap..], weight);
                    }
                },
            );
        },
    );
}

#[inline(always)]
fn add_weighted(sums: &mut [f32], values: &[f32], weight: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value * weight;
    }
}

/// Makes [`PATCH`] pixels of each patch, on straight lines between the patches' middles.
#[inline(always)]
fn stretch(patches: &[f32], pixels: &mut [f32]) {
    let (before_first_middle, rest) = pixels.split_at_mut(PATCH / 2);
    let (between, after_last_middle) = rest.as_chunks_mut::<PATCH>();
    before_first_middle.fill(patches[0]);
    after_last_middle.fill(patches[patches.len() - 1]);
    for ((pixels, left), right) in between.iter_mut().zip(patches).zip(&patches[1..]) {
        for (x, pixel) in pixels.iter_mut().enumerate() {
            *pixel = left + (right - left) * ((x as f32 + 0.5) / PATCH as f32);
        }
    }
}
