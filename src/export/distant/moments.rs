//! The mean and the spread of a picture's values.

use std::ops::Add;

use fearless_simd::{dispatch, f32x16, prelude::*};

use crate::engine::cpu::level::widest;

/// The sums of some values, of their squares and of their cubes.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments([f64; 3]);

impl Moments {
    pub(super) fn of(values: &[f32]) -> Self {
        let (vectors, rest) = values.as_chunks::<16>();
        // The compiler may not reorder a sum of floats, so it would not use vectors by itself.
        let sums: [[f32; 16]; 3] = dispatch!(widest(), simd => {
            let [mut sum, mut squares, mut cubes] = [f32x16::splat(simd, 0.0); 3];
            for vector in vectors {
                let vector = f32x16::from_slice(simd, vector);
                sum += vector;
                squares += vector * vector;
                cubes += vector * vector * vector;
            }
            [sum.into(), squares.into(), cubes.into()]
        });
        let rest = rest.iter().map(|&value| f64::from(value));
        let rest = rest.fold(Self::default(), |sum, x| sum + Self([x, x * x, x * x * x]));
        Self(sums.map(|lanes| lanes.into_iter().map(f64::from).sum())) + rest
    }

    /// The mean and the standard deviation, unless all the values are 0. Each value is weighted by
    /// itself, so the empty space around a pattern counts for nothing.
    pub(super) fn spread(self) -> Option<(f32, f32)> {
        let [sum, squares, cubes] = self.0;
        let mean = squares / sum;
        (squares > 0.0).then(|| (mean as f32, (cubes / sum - mean * mean).max(0.0).sqrt() as f32))
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|power| self.0[power] + other.0[power]))
    }
}
