//! Which densities and which glows get the darkest and the brightest tones.

use rayon::prelude::*;

use super::{
    exposure::{Exposure, FULL},
    halo::{GlowRows, Halo},
    moments::Moments,
};
use crate::engine::cpu::level::vectorised;

/// One row of pixels in this many is measured. The number is odd, as patterns favour even periods.
const ROW_STEP: usize = 7;
/// With fewer active patches than this every row is measured, or a glider would pulse as it crossed them.
const FEW_PATCHES: usize = 2048;
/// However steady a film is, a range stays within this share of its length from the measured one.
const MOST_LAG: f32 = 0.15;

/// The values that get the darkest and the brightest tone. The second is the greater.
#[derive(Clone, Copy)]
pub(super) struct ToneRange {
    pub(super) darkest: f32,
    pub(super) brightest: f32,
}

impl ToneRange {
    pub(super) fn length(self) -> f32 {
        self.brightest - self.darkest
    }

    /// This range, moved `lag` of the way to the `last` one.
    fn steadied(self, last: Self, lag: f32) -> Self {
        let most = MOST_LAG * self.length();
        let toward = |new: f32, old: f32| new + ((old - new) * lag).max(-most).min(most);
        Self {
            darkest: toward(self.darkest, last.darkest),
            brightest: toward(self.brightest, last.brightest),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Contrast {
    pub(super) density: ToneRange,
    pub(super) glow: ToneRange,
}

impl Contrast {
    pub(super) fn measure(exposure: &Exposure, halo: &Halo) -> Self {
        let [width, height] = exposure.size();
        let measure_row = |(rows, density): &mut (GlowRows, Vec<f32>), y: usize| {
            vectorised(
                #[inline(always)]
                || {
                    density.resize(width, 0.0);
                    for (float, &whole) in density.iter_mut().zip(&exposure.density[y * width..]) {
                        *float = whole.into();
                    }
                    [Moments::of(density), Moments::of(halo.glow(exposure, y, rows))]
                },
            )
        };
        let is_busy =
            exposure.patches.iter().filter(|&&patch| patch > 0.0).nth(FEW_PATCHES).is_some();
        let rows = (0..height)
            .into_par_iter()
            .step_by(if is_busy { ROW_STEP } else { 1 })
            .with_min_len(16);
        // The rows are added in order, so that the picture is the same on any number of threads.
        let rows: Vec<_> = rows.map_init(Default::default, measure_row).collect();
        let [density, glow] = [0, 1].map(|kind| {
            let all = rows.iter().fold(Moments::default(), |sum, row| sum + row[kind]);
            all.spread().unwrap_or_default()
        });
        Self {
            density: density_range(density, exposure.lone_cell),
            glow: glow_range(glow, exposure.lone_cell, halo.evenness),
        }
    }

    /// This contrast, held back toward that of the `last` picture, of which `afterglow` is left.
    pub(super) fn steadied(self, last: Self, afterglow: f32) -> Self {
        let lag = afterglow.sqrt();
        Self {
            density: self.density.steadied(last.density, lag),
            glow: self.glow.steadied(last.glow, lag),
        }
    }
}

fn density_range((mean, deviation): (f32, f32), lone_cell: f32) -> ToneRange {
    // Without this room, the least unevenness of a uniform field would become harsh noise.
    let room = 0.15 * mean;
    ToneRange {
        darkest: (mean - 3.0 * deviation - room).max(0.0),
        brightest: (mean + 1.5 * deviation + room).max(0.5 * lone_cell).min(FULL),
    }
}

fn glow_range((mean, deviation): (f32, f32), lone_cell: f32, evenness: f32) -> ToneRange {
    let deviation = deviation.max(0.005 * mean);
    // Where halos overlap everywhere, they make a haze that would wash the picture out.
    let haze = 0.45 * mean * (2.5 * evenness).min(1.0);
    ToneRange {
        darkest: (mean - 2.3 * deviation).max(haze),
        // The last of a fading glow must not be brightened again.
        brightest: (mean + (2.0 + 0.9 * evenness) * deviation).max(0.2 * lone_cell),
    }
}
