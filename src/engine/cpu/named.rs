//! A circuit of its own for each Life-like rule that has a name.
//!
//! `examples/find_circuit.rs` finds and prints an entry: the counts for a birth and for a survival, a
//! circuit of two-input gates, and one of three-input gates, which are given by their truth tables.
//! The last gate is the result. A rule with no entry is looked up in a table, which is slower.

use super::{
    arrangement::Arrangement,
    column::Extent,
    counting::{Counting, Pair, Sum},
    vector::{Bits, ternary},
};

/// Its first line names the inputs: the ones and twos of the upper, lower and outer rows, the centre,
/// and a constant. The compiler shares the gates that see only the upper and lower rows between two cells.
macro_rules! circuits {
    (
        |$u1:ident, $u2:ident, $l1:ident, $l2:ident, $o1:ident, $o2:ident, $centre:ident, $on:ident|
        $($rule:ident $birth:tt $survival:tt
            [$($gate:ident = $logic:expr),+]
            [$($wide_gate:ident = $table:literal $inputs:tt),+])+
    ) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Named {
            $($rule),+
        }

        const ENTRIES: &[(Named, &[u8], &[u8])] = &[$((Named::$rule, &$birth, &$survival)),+];

        impl Named {
            #[inline(always)]
            pub(super) fn step<V: Bits>(self, simd: V::Simd, cells: Arrangement<'_, 1>, extent: Extent) {
                match self {
                    $(Self::$rule => cells.step::<V>(simd, extent, &$rule)),+
                }
            }
        }

        $(
            pub(super) struct $rule;

            impl<V: Bits> Counting<V, 1> for $rule {
                #[inline(always)]
                #[allow(unused_variables, reason = "not every circuit needs every input")]
                fn next(&self, [$centre]: [V; 1], pair: Pair<V>, outer: Sum<V>) -> [V; 1] {
                    let [($u1, $u2), ($l1, $l2), ($o1, $o2)] = [
                        (pair.upper.ones, pair.upper.twos),
                        (pair.lower.ones, pair.lower.twos),
                        (outer.ones, outer.twos),
                    ];
                    let $on = V::splat($centre.token(), u64::MAX);
                    if V::TERNARY {
                        $(let $wide_gate = ternary::<V, $table> $inputs;)+
                        let [.., result] = [$($wide_gate),+];
                        return [result];
                    }
                    $(let $gate = $logic;)+
                    let [.., result] = [$($gate),+];
                    [result]
                }
            }
        )+
    };
}

impl Named {
    /// The circuit for these counts of the eight neighbours, if there is one.
    pub(super) fn of(birth: u16, survival: u16) -> Option<Self> {
        let mask = |counts: &[u8]| counts.iter().map(|count| 1 << count).sum::<u16>();
        let entry =
            ENTRIES.iter().find(|entry| (mask(entry.1), mask(entry.2)) == (birth, survival));
        entry.map(|entry| entry.0)
    }
}

circuits! {
    |u1, u2, l1, l2, o1, o2, centre, on|
    Life [3] [2, 3]
        [a = l2 ^ u2, b = u1 | l1, c = u2 ^ b, d = a | c, e = b ^ a, f = e ^ o2, g = o2 & f, h = d ^ g, i = l1 ^ u1, j = o1 & !i, k = i ^ o1, l = centre | k, m = l & !f, n = j ^ m, o = h & n]
        [a = 0x4d(l2, l1, u2), b = 0x81(a, l1, u1), c = 0x74(a, b, o1), d = 0x69(a, l2, u2), e = 0x61(c, d, o2), f = 0x69(o1, l1, u1), g = 0xb0(e, f, centre)]
    B36S23 [3, 6] [2, 3]
        [a = u1 ^ l1, b = o1 ^ a, c = u2 ^ l2, d = c | u2, e = b ^ d, f = l1 ^ b, g = a & f, h = u1 ^ c, i = g ^ h, j = centre & !b, k = c ^ j, l = i & k, m = e ^ l, n = o2 ^ i, o = j ^ n, p = m & o]
        [a = 0x96(o1, l1, u1), b = 0x8e(a, o1, u1), c = 0xc3(l2, u2, u1), d = 0x69(b, c, o2), e = 0x94(d, a, u2), f = 0xd2(d, a, centre), g = 0x81(b, o2, l2), h = 0x84(e, f, g)]
    B2S [2] []
        [a = u1 ^ l1, b = u1 | a, c = u2 ^ l2, d = b ^ c, e = o2 ^ d, f = e & !centre, g = o1 ^ a, h = b & c, i = u2 & !c, j = h ^ i, k = g | j, l = f & !k]
        [a = 0x19(u2, l1, u1), b = 0xb9(u2, a, o1), c = 0x9a(a, l1, u2), d = 0x9e(c, o2, l2), e = 0x01(b, d, centre)]
    B3678S34678 [3, 6, 7, 8] [3, 4, 6, 7, 8]
        [a = o2 ^ u2, b = l2 ^ u1, c = a ^ b, d = l2 ^ u2, e = a | d, f = u1 ^ l1, g = o1 ^ centre, h = f ^ g, i = e & !h, j = i ^ u1, k = centre ^ j, l = c & !h, m = l | f, n = k & m, o = centre ^ n, p = c ^ o]
        [a = 0x3c(l1, u1, u1), b = 0x96(a, centre, o1), c = 0x7e(o2, l2, u2), d = 0xa6(b, c, u1), e = 0x3c(l2, u1, u1), f = 0x96(e, o2, u2), g = 0xba(f, b, a), h = 0xe2(d, g, centre), i = 0x3c(h, f, centre)]
    B3S12345 [3] [1, 2, 3, 4, 5]
        [a = l1 ^ u1, b = u1 & !a, c = l2 ^ b, d = c ^ u2, e = o1 & a, f = d | e, g = o2 ^ f, h = b & u2, i = l2 & !d, j = h ^ i, k = j ^ f, l = g | k, m = o1 ^ a, n = g & m, o = centre & !n, p = l & o, q = n & !j, r = p ^ q]
        [a = 0x93(l1, u2, u1), b = 0x69(a, o2, l2), c = 0x90(b, l1, u1), d = 0xa4(c, b, o1), e = 0xac(a, l2, u2), f = 0x3e(e, o2, o1), g = 0xa8(f, c, centre), h = 0x5c(d, g, e)]
    B3S45678 [3] [4, 5, 6, 7, 8]
        [a = l1 ^ u1, b = u2 & l2, c = l1 & b, d = a | c, e = d & centre, f = u1 & !a, g = l2 ^ u2, h = f ^ g, i = h ^ o2, j = e | i, k = centre ^ j, l = o2 & g, m = l | b, n = m & j, o = k ^ n, p = a ^ o1, q = p | n, r = o & q]
        [a = 0x69(o2, l2, u2), b = 0xca(u2, l2, u2), c = 0xe6(b, l1, u1), d = 0x12(a, c, l1), e = 0xe8(a, o2, l2), f = 0x1a(c, a, o1), g = 0xf9(d, e, f), h = 0x86(g, f, centre)]
    B2S345 [2] [3, 4, 5]
        [a = u1 ^ l1, b = l2 ^ u2, c = a ^ b, d = u1 | a, e = o2 ^ d, f = e ^ u2, g = f & !b, h = c & !g, i = h ^ e, j = a ^ centre, k = j ^ o1, l = i & !k, m = centre ^ l, n = o2 | d, o = g ^ n, p = o ^ l, q = m & p]
        [a = 0xfc(u1, l1, l1), b = 0x3e(l2, a, u2), c = 0x68(a, l2, u2), d = 0xed(b, c, o2), e = 0x69(c, o2, o1), f = 0x3c(u1, l1, l1), g = 0x19(e, f, o1), h = 0xa7(g, e, centre), i = 0x92(d, h, g)]
    B36S125 [3, 6] [1, 2, 5]
        [a = l2 & u2, b = u1 ^ l1, c = o1 ^ b, d = l2 ^ u2, e = o2 & d, f = c ^ e, g = a ^ f, h = centre & !c, i = g | h, j = u1 & !b, k = j ^ d, l = b & o1, m = k ^ l, n = o2 ^ m, o = i & n]
        [a = 0x17(o1, l1, u1), b = 0x8e(a, o2, l2), c = 0x96(o1, l1, u1), d = 0x3e(b, c, centre), e = 0x96(a, l2, u2), f = 0x90(d, e, o2)]
    B34S34 [3, 4] [3, 4]
        [a = centre ^ o1, b = u1 ^ l1, c = centre ^ b, d = a & !c, e = u1 | l1, f = l2 ^ u2, g = e ^ f, h = b ^ g, i = d & !h, j = l2 ^ g, k = f | j, l = i ^ k, m = g ^ d, n = m ^ o2, o = l & !n]
        [a = 0x36(l1, u2, u1), b = 0xa5(l1, u2, u1), c = 0x96(a, b, l2), d = 0x96(c, b, o2), e = 0x24(b, centre, o1), f = 0xf6(a, l2, u2), g = 0x6c(e, f, c), h = 0x84(d, g, e)]
    B357S1358 [3, 5, 7] [1, 3, 5, 8]
        [a = l1 ^ u1, b = a | u1, c = centre & b, d = c ^ u2, e = o2 ^ l2, f = d | e, g = u2 ^ l2, h = f | g, i = h & centre, j = o1 ^ i, k = j ^ a, l = b & !a, m = h | l, n = k & m]
        [a = 0x7e(o2, l2, u2), b = 0xe8(o1, l1, u1), c = 0xf6(a, b, u2), d = 0x3c(u1, l1, l1), e = 0x68(c, centre, o1), f = 0x62(c, d, e)]
    B4678S35678 [4, 6, 7, 8] [3, 5, 6, 7, 8]
        [a = l2 ^ u2, b = a ^ o2, c = u2 ^ b, d = c | a, e = u1 ^ l1, f = o1 ^ u1, g = e | f, h = l1 ^ f, i = b ^ h, j = g & i, k = d & !j, l = k ^ b]
        [a = 0x68(o1, l1, u1), b = 0x03(l2, u2, u1), c = 0xc3(l2, u2, u1), d = 0x7e(o1, l1, u1), e = 0x4d(c, d, o2), f = 0x71(a, b, e)]
    B0123478S01234678 [0, 1, 2, 3, 4, 7, 8] [0, 1, 2, 3, 4, 6, 7, 8]
        [a = l1 ^ u1, b = a ^ o1, c = centre & b, d = l2 & u2, e = l1 | u1, f = u2 ^ l2, g = e & f, h = d | g, i = o2 & o1, j = h | i, k = o1 ^ u1, l = k | a, m = o2 ^ l, n = f ^ m, o = j & n, p = on & !o, q = c | p]
        [a = 0x4d(l2, l1, u2), b = 0x81(a, l1, u1), c = 0x69(o1, l1, u1), d = 0xca(b, c, a), e = 0x96(a, l2, u2), f = 0xd6(d, e, o2), g = 0xf2(f, c, centre)]
    B345S4567 [3, 4, 5] [4, 5, 6, 7]
        [a = l2 ^ u2, b = l1 ^ u1, c = l1 | b, d = a ^ c, e = o2 ^ d, f = e ^ centre, g = b ^ o1, h = f & g, i = h & o1, j = h | centre, k = d ^ l2, l = a | k, m = l ^ d, n = e & !m, o = j & !n, p = i ^ o, q = l & !e, r = p ^ q]
        [a = 0x3c(l1, u1, u1), b = 0xc9(a, u2, u1), c = 0x3c(l2, b, b), d = 0x69(c, centre, o2), e = 0xac(b, l2, u2), f = 0x9c(c, e, o2), g = 0x76(d, f, centre), h = 0xcf(f, centre, u1), i = 0x24(h, a, o1), j = 0x87(g, d, i)]
    B3567S15678 [3, 5, 6, 7] [1, 5, 6, 7, 8]
        [a = o1 ^ centre, b = u1 ^ l1, c = a ^ b, d = o1 & b, e = l1 & !b, f = l2 ^ u2, g = e ^ f, h = d ^ g, i = o2 ^ h, j = i | o2, k = l2 ^ h, l = k | f, m = l ^ h, n = j & m, o = c | n, p = l ^ centre, q = p | i, r = o & q]
        [a = 0x69(o1, l1, u1), b = 0xc0(l1, u1, u1), c = 0x69(b, l2, u2), d = 0x93(a, c, o1), e = 0x91(a, d, o2), f = 0x91(d, a, centre), g = 0x71(d, l2, u2), h = 0x4d(e, f, g)]
    B378S235678 [3, 7, 8] [2, 3, 5, 6, 7, 8]
        [a = l1 ^ u1, b = a | l1, c = u2 ^ b, d = l2 ^ c, e = d ^ a, f = e ^ o2, g = o1 ^ a, h = f & g, i = centre & !g, j = i ^ o2, k = d & j, l = l2 & u2, m = i ^ l, n = k & m, o = i ^ n, p = h | o]
        [a = 0x96(o1, l1, u1), b = 0x8e(a, o1, u1), c = 0x69(b, l2, u2), d = 0xb6(c, a, o2), e = 0x03(a, centre, o1), f = 0x7f(b, l2, u2), g = 0x71(d, e, f)]
    B35678S5678 [3, 5, 6, 7, 8] [5, 6, 7, 8]
        [a = u1 ^ l1, b = o1 ^ a, c = b & !centre, d = u2 & l2, e = l2 ^ u2, f = a & !b, g = u1 & l1, h = f ^ g, i = e ^ h, j = e & !i, k = d ^ j, l = o2 | i, m = k ^ l, n = c & m, o = l & k, p = n ^ o]
        [a = 0x3c(l1, u1, u1), b = 0x12(a, centre, o1), c = 0x3c(l2, u2, u2), d = 0xfa(c, l1, u2), e = 0xca(a, o1, u1), f = 0xb2(e, c, o2), g = 0xe8(b, d, f)]
    B3S023 [3] [0, 2, 3]
        [a = l1 ^ u1, b = o1 ^ a, c = l2 ^ u2, d = b & a, e = a | l1, f = e ^ c, g = d ^ f, h = g ^ l2, i = c | h, j = b ^ i, k = centre & j, l = j ^ o2, m = b & !l, n = k | m, o = o2 ^ g, p = n & !o, q = p ^ m]
        [a = 0x5a(l2, l1, u2), b = 0x96(o1, l1, u1), c = 0x71(b, o1, u1), d = 0xf9(a, c, l2), e = 0x48(d, b, o2), f = 0x69(a, c, o2), g = 0x28(d, b, centre), h = 0xc2(e, f, g)]
    B37S23 [3, 7] [2, 3]
        [a = l1 ^ u1, b = o1 ^ a, c = b | centre, d = l1 | a, e = d ^ u2, f = l2 ^ e, g = b & o1, h = o2 ^ g, i = f ^ h, j = c & !i, k = g & !h, l = d & l2, m = l & !e, n = k | m, o = centre & n, p = j & !o]
        [a = 0x36(l1, u2, u1), b = 0xc3(a, l2, u2), c = 0x96(o1, l1, u1), d = 0x6c(c, o2, o1), e = 0xf5(a, l2, u2), f = 0x3a(d, e, o2), g = 0x4e(f, c, centre), h = 0x48(b, g, d)]
    B3S238 [3] [2, 3, 8]
        [a = l1 ^ u1, b = o1 ^ a, c = centre & !b, d = u1 & !a, e = a & c, f = d | e, g = o2 ^ f, h = u2 ^ l2, i = g ^ h, j = c & !i, k = i & b, l = l2 & !h, m = k | l, n = o2 & f, o = l ^ n, p = m & !o, q = j ^ p]
        [a = 0x69(o1, l1, u1), b = 0xe8(o1, l1, u1), c = 0x69(b, l2, u2), d = 0x48(c, centre, o2), e = 0x17(b, l2, u2), f = 0x92(e, c, o2), g = 0x4a(a, d, f)]
    B3S12 [3] [1, 2]
        [a = l1 ^ u1, b = a & !o1, c = l2 | u2, d = l1 | a, e = c ^ d, f = b ^ e, g = c & !f, h = o2 & !g, i = f ^ h, j = a ^ o1, k = centre | j, l = i & k, m = u2 & l2, n = l & !m]
        [a = 0x5a(l1, u2, u1), b = 0xde(a, centre, o1), c = 0x35(a, o1, l1), d = 0x83(l2, u2, u1), e = 0x6b(c, d, o2), f = 0xac(l2, l2, u2), g = 0x10(b, e, f)]
    B1357S02468 [1, 3, 5, 7] [0, 2, 4, 6, 8]
        [a = u1 ^ l1, b = a ^ o1]
        [a = 0x96(o1, l1, u1)]
    B1S1 [1] [1]
        [a = o1 & !centre, b = l2 | u2, c = u2 & l2, d = c | l1, e = u1 | d, f = b ^ e, g = a ^ f, h = d & u1, i = b | h, j = centre & !o1, k = i ^ j, l = g & !k, m = l & !o2]
        [a = 0xe7(centre, o1, u1), b = 0x69(o1, l1, u1), c = 0x67(a, b, centre), d = 0x17(a, l2, u2), e = 0x04(c, d, o2)]
    B38S238 [3, 8] [2, 3, 8]
        [a = l1 ^ u1, b = a ^ o1, c = u1 | a, d = b & !o1, e = c & !d, f = o2 ^ e, g = u2 ^ l2, h = f ^ g, i = b & h, j = o2 & !f, k = i ^ j, l = u2 & !g, m = l ^ j, n = k & !m, o = centre & !b, p = o & !h, q = n ^ p]
        [a = 0x3c(l2, u2, u1), b = 0x96(o1, l1, u1), c = 0x71(b, l1, u1), d = 0x69(a, c, o2), e = 0xc2(d, b, centre), f = 0x71(c, o2, u2), g = 0xc2(f, d, l2), h = 0x94(e, g, d)]
    B3S012345678 [3] [0, 1, 2, 3, 4, 5, 6, 7, 8]
        [a = u1 & l1, b = l2 ^ u2, c = a ^ b, d = c ^ o2, e = l1 ^ u1, f = o1 ^ e, g = d & f, h = b | l2, i = h & !c, j = g & !i, k = j | centre]
        [a = 0x96(o1, l1, u1), b = 0x5a(l2, l1, u2), c = 0x78(b, l1, u1), d = 0x60(a, c, o2), e = 0x0e(c, b, l2), f = 0xba(d, e, centre)]
    B2S0 [2] [0]
        [a = u2 & l2, b = l1 | a, c = b ^ u1, d = c | u1, e = l2 | u2, f = d ^ e, g = o2 ^ f, h = c ^ o1, i = h & !c, j = g & !i, k = e & d, l = j & !k, m = centre ^ h, n = l & !m]
        [a = 0xe6(u2, l1, u1), b = 0x9e(a, centre, o1), c = 0x13(a, l2, u2), d = 0xfe(a, u2, u1), e = 0x61(c, d, o2), f = 0x0c(b, e, d)]
    B345S5 [3, 4, 5] [5]
        [a = l1 ^ u1, b = u1 | a, c = u2 ^ l2, d = b ^ c, e = o2 ^ d, f = e & !a, g = l1 ^ o1, h = f & !g, i = o2 ^ u2, j = c | i, k = h ^ j, l = a ^ o1, m = e & !l, n = centre ^ m, o = k & !n]
        [a = 0x1e(l2, l1, u1), b = 0x96(a, o2, u2), c = 0x9b(u1, l1, u1), d = 0x60(b, c, o1), e = 0x90(c, o1, u1), f = 0x7e(o2, l2, u2), g = 0x6a(b, e, f), h = 0x84(d, g, centre)]
    B368S238 [3, 6, 8] [2, 3, 8]
        [a = u2 & l2, b = l1 | u1, c = l1 ^ u1, d = c ^ o1, e = c & d, f = b & !e, g = f ^ o2, h = o2 & !g, i = a & h, j = centre & !d, k = l2 ^ u2, l = k ^ g, m = j ^ l, n = a ^ d, o = n ^ h, p = o | j, q = m & p, r = i ^ q]
        [a = 0x69(o1, l1, u1), b = 0x17(a, o1, l1), c = 0x96(b, l2, u2), d = 0xb2(c, b, l2), e = 0xc4(c, a, o2), f = 0xcb(d, e, centre), g = 0x92(f, c, o2), h = 0x78(g, a, centre)]
    B3S1234 [3] [1, 2, 3, 4]
        [a = l1 ^ u1, b = u1 & !a, c = l2 ^ u2, d = b ^ c, e = o2 ^ d, f = o1 ^ a, g = o1 & !f, h = g ^ d, i = e | h, j = l2 & !c, k = b & c, l = j ^ k, m = i ^ l, n = f & e, o = n | centre, p = m & o]
        [a = 0x6a(u1, l1, u2), b = 0x96(a, o2, l2), c = 0xca(a, l2, u2), d = 0x66(a, l1, u1), e = 0x6c(d, o2, o1), f = 0x36(b, c, e), g = 0x48(d, b, o1), h = 0xe0(f, g, centre)]
    B368S245 [3, 6, 8] [2, 4, 5]
        [a = l1 ^ u1, b = o1 ^ a, c = u1 & !a, d = c ^ u2, e = l2 ^ d, f = e ^ c, g = d | f, h = o2 ^ e, i = e & h, j = g ^ i, k = b ^ j, l = j & centre, m = k | l, n = g & a, o = k & !n, p = h ^ o, q = h & !l, r = p & !q, s = m & !r]
        [a = 0x78(l2, l1, u1), b = 0x96(a, o2, u2), c = 0x96(o1, l1, u1), d = 0x17(c, centre, o1), e = 0xac(d, centre, o1), f = 0xac(a, l2, u2), g = 0x9f(e, f, o2), h = 0x64(d, c, f), i = 0xa3(b, g, h)]
    B38S23 [3, 8] [2, 3]
        [a = u1 ^ l1, b = u1 & !a, c = b ^ l2, d = l2 & !c, e = u2 & c, f = d ^ e, g = o2 & f, h = centre ^ g, i = c ^ u2, j = o2 ^ i, k = j ^ o1, l = a ^ o1, m = k | l, n = h & !m, o = j & !f, p = o & l, q = n | p]
        [a = 0x93(l1, u2, u1), b = 0xac(a, l2, u2), c = 0x69(o1, l1, u1), d = 0x69(a, o2, l2), e = 0x46(b, c, d), f = 0x6c(b, centre, o2), g = 0xa3(f, d, o1), h = 0x78(e, c, g)]
    B357S238 [3, 5, 7] [2, 3, 8]
        [a = l2 ^ u2, b = l1 ^ u1, c = b ^ o1, d = b & !c, e = u1 & !b, f = e ^ l2, g = d ^ f, h = a | g, i = u2 ^ g, j = o2 ^ i, k = c & o2, l = j & !k, m = centre & !l, n = m ^ c, o = h & n, p = k & !h, q = o ^ p]
        [a = 0x99(l2, l1, u1), b = 0xa0(a, u2, u1), c = 0x7e(b, l2, u2), d = 0x97(b, l2, u2), e = 0x52(a, centre, o1), f = 0xa7(d, e, o2), g = 0x83(c, f, centre), h = 0x85(g, f, e)]
    B1357S1357 [1, 3, 5, 7] [1, 3, 5, 7]
        [a = u1 ^ l1, b = a ^ o1, c = centre ^ b]
        [a = 0xa9(u1, u1, l1), b = 0x69(a, centre, o1)]
    B234S [2, 3, 4] []
        [a = u1 & l1, b = l2 ^ a, c = l2 | b, d = c | u2, e = d ^ o1, f = l1 ^ d, g = u1 ^ f, h = u2 ^ b, i = h ^ o2, j = g & !i, k = e & j, l = d & !h, m = i & !l, n = k ^ m, o = n & !centre]
        [a = 0xa0(l1, u2, u1), b = 0xbe(a, l2, u2), c = 0x68(a, l2, u2), d = 0x12(b, c, o2), e = 0x9e(b, l1, u1), f = 0x16(c, o2, o1), g = 0x08(d, e, f), h = 0xd4(g, d, centre)]
    B3678S235678 [3, 6, 7, 8] [2, 3, 5, 6, 7, 8]
        [a = l2 ^ u2, b = l2 & !a, c = b & o2, d = u1 | l1, e = d ^ a, f = e ^ o2, g = l1 ^ u1, h = g & !o1, i = f ^ h, j = centre | i, k = g ^ o1, l = k ^ i, m = j & !l, n = d & !e, o = b ^ n, p = o & i, q = m | p, r = c | q]
        [a = 0x96(o1, l1, u1), b = 0x8e(a, o1, l1), c = 0x96(b, o2, l2), d = 0x8e(c, b, l2), e = 0xe6(d, c, u2), f = 0xc2(e, a, centre), g = 0xf8(f, e, d)]
    B5678S45678 [5, 6, 7, 8] [4, 5, 6, 7, 8]
        [a = u1 ^ l1, b = o1 & !a, c = b | o2, d = l2 & u2, e = u2 ^ l2, f = a | u1, g = f ^ e, h = e & !g, i = d | h, j = c & i, k = b & o2, l = i | k, m = l & g, n = j | m]
        [a = 0x17(l2, u2, u1), b = 0x17(a, l2, u2), c = 0x7e(b, l1, u1), d = 0x2e(b, c, o1), e = 0x8e(a, d, o2)]
    B45678S2345 [4, 5, 6, 7, 8] [2, 3, 4, 5]
        [a = l2 ^ o2, b = u2 ^ l2, c = a | b, d = l1 ^ u1, e = u1 & !d, f = u2 ^ e, g = f ^ a, h = o1 & centre, i = d | h, j = o1 & c, k = centre | j, l = i & k, m = l ^ e, n = g & !m, o = c ^ n]
        [a = 0x3c(u1, l1, l1), b = 0x17(a, centre, o1), c = 0x30(l1, a, a), d = 0x69(c, l2, u2), e = 0xd4(b, d, o2), f = 0xe8(d, c, u2), g = 0xc7(e, f, centre)]
}
