//! Vectors of cells, one bit for each, and the logic on them.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, prelude::*, u64x8};

pub(crate) const WORDS: usize = 8;

/// 512 cells of one plane in memory: a tile's row, and a cache line.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [u64; WORDS]);

/// A whole [`Row`] in registers. Without AVX-512 it takes two or four of them.
pub(crate) type Vector<S> = u64x8<S>;

impl Row {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> Vector<S> {
        self.0.simd_into(simd)
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, vector: Vector<S>) {
        self.0 = vector.into();
    }
}

/// A vector of two, four or eight words.
pub(crate) trait Bits: SimdInt<Self::Simd, Element = u64> {
    /// The proof that the machine has the instructions for it.
    type Simd: Simd;

    /// Whether any function of three vectors is one instruction. Only AVX-512 has such gates, and
    /// only its registers hold eight words. Elsewhere, circuits are made of two-input gates.
    const TERNARY: bool = Self::LEN == WORDS;
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S, Element = u64>> Bits for V {
    type Simd = S;
}

/// The three-input gate with this truth table, in which `a` is the highest bit of a row's number.
/// The compiler does not reliably find AVX-512's single instruction for a gate, so it is asked for.
#[inline(always)]
pub(super) fn ternary<V: Bits, const TABLE: i32>(a: V, b: V, c: V) -> V {
    #[cfg(target_arch = "x86_64")]
    if V::TERNARY
        && let Some(avx512) = a.token().level().as_avx512()
    {
        let words = ternary_logic::<TABLE>(avx512, a.as_slice(), b.as_slice(), c.as_slice());
        return V::from_slice(a.token(), &words);
    }
    // Only the tests come here, so that any processor can check circuits of such gates.
    V::from_slice(a.token(), &row_by_row(TABLE, [a.as_slice(), b.as_slice(), c.as_slice()]))
}

#[inline(never)]
fn row_by_row(table: i32, [a, b, c]: [&[u64]; 3]) -> Vec<u64> {
    let word = |at: usize| {
        let literal = |is_set: i32, word: u64| if is_set == 0 { !word } else { word };
        let rows = (0..8).filter(|row| table >> row & 1 == 1);
        rows.map(|row| literal(row & 4, a[at]) & literal(row & 2, b[at]) & literal(row & 1, c[at]))
            .sum()
    };
    (0..a.len()).map(word).collect()
}

/// Defines a gate that is one instruction with AVX-512, and a few elsewhere.
macro_rules! gate {
    ($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $logic:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name<V: Bits>($a: V, $b: V, $c: V) -> V {
            #[cfg(target_arch = "x86_64")]
            if V::TERNARY && $a.token().level().as_avx512().is_some() {
                const TABLE: i32 = {
                    let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
                    $logic & 0xff
                };
                return ternary::<V, TABLE>($a, $b, $c);
            }
            $logic
        }
    };
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(
        avx512: Avx512,
        a: &[u64],
        b: &[u64],
        c: &[u64],
    ) -> [u64; 8] {
        let load = |words| u64x8::from_slice(avx512, words).into();
        let result =
            std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(load(a), load(b), load(c));
        u64x8::simd_from(avx512, result).into()
    }
);

gate!(odd(a, b, c) = a ^ b ^ c);
gate!(majority(a, b, c) = (a & b) | (c & (a ^ b)));
gate!(
    /// `high` where `test` is set, and `low` elsewhere.
    choose(test, low, high) = low ^ (test & (low ^ high))
);
gate!(
    /// `bits`, inverted where both `a` and `b` are set.
    flip(bits, a, b) = bits ^ (a & b)
);
gate!(
    /// Wireworld's next low bit is such a gate.
    differ_or_both(a, b, c) = (a ^ b) | (a & c)
);

/// Hints that `words[index]` will soon be read. Only x86-64 has a way to say so in stable Rust.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<S: Simd>(simd: S, words: &[u64], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch_to_second_level(sse2, words.as_ptr().wrapping_add(index).cast());
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_to_second_level(_sse2: Sse2, address: *const i8) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address);
    }
);

/// Hints that `address` is about to be read. It need not be valid.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch_now<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        prefetch_to_first_level(sse2, address.cast());
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_to_first_level(_sse2: Sse2, address: *const i8) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);
