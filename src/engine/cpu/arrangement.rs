//! The two ways in which a tile may lie in memory while a rule that counts neighbours steps it.

use super::{
    column::{Extent, column},
    counting::{self, Counting},
    interleaved::{self, Interleaved},
    vector::{Bits, Row},
};

pub(super) enum Arrangement<'a, const PLANES: usize> {
    Rows([&'a mut [Row]; PLANES]),
    Interleaved([&'a mut Interleaved; PLANES]),
}

impl<const PLANES: usize> Arrangement<'_, PLANES> {
    /// Writes `extent` of the next generation over this one. It is a function of its own for each
    /// rule, so that its callers share one copy, and the compiler has only small loops to arrange.
    #[inline(never)]
    pub(super) fn step<V: Bits>(
        self,
        simd: V::Simd,
        extent: Extent,
        rule: &impl Counting<V, PLANES>,
    ) {
        fearless_simd::Simd::vectorize(
            simd,
            #[inline(always)]
            || self.step_inline(simd, extent, rule),
        );
    }

    #[inline(always)]
    pub(super) fn step_inline<V: Bits>(
        self,
        simd: V::Simd,
        Extent { words, rows }: Extent,
        rule: &impl Counting<V, PLANES>,
    ) {
        match self {
            Self::Rows(mut planes) => {
                for word in (0..words).step_by(V::LEN) {
                    let lines = planes.each_mut().map(|plane| column(plane, word));
                    counting::sweep(simd, lines, rows, rule);
                }
            }
            Self::Interleaved(planes) => interleaved::sweep(simd, planes, rows, rule),
        }
    }
}
