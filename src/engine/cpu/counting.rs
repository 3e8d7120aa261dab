//! Rules that only count the eight neighbours.
//!
//! The tables have a circuit for ternary gates and one for two-input gates, as the rules in `named.rs`
//! do. The tests in `circuit.rs` try every circuit on every block.

use super::{
    column::{Line, Window, write},
    table::TotalsTable,
    vector::{Bits, differ_or_both, flip, majority, odd},
};

/// The sum of three cells, or of any three bits.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    pub(super) fn of([a, b, c]: [V; 3]) -> Self {
        Self { ones: odd(a, b, c), twos: majority(a, b, c) }
    }
}

/// Two rows' sums added together. A circuit pays only for the fields that it reads.
#[derive(Clone, Copy)]
pub(super) struct Pair<V> {
    pub(super) upper: Sum<V>,
    pub(super) lower: Sum<V>,
    ones: V,
    twos: V,
    fours: V,
}

impl<V: Bits> Pair<V> {
    #[inline(always)]
    pub(super) fn of(upper: Sum<V>, lower: Sum<V>) -> Self {
        let carry = upper.ones & lower.ones;
        let Sum { ones: twos, twos: fours } = Sum::of([upper.twos, lower.twos, carry]);
        Self { upper, lower, ones: upper.ones ^ lower.ones, twos, fours }
    }
}

/// A rule that only counts neighbours.
pub(super) trait Counting<V: Bits, const PLANES: usize> {
    /// Which cells count.
    #[inline(always)]
    fn firing(cells: [V; PLANES]) -> V {
        cells[0]
    }

    /// The successors of `cells`. They lie in one row of `pair`, and `outer` is the row on their
    /// other side, so the total of both includes the cells themselves.
    fn next(&self, cells: [V; PLANES], pair: Pair<V>, outer: Sum<V>) -> [V; PLANES];
}

impl<V: Bits> Counting<V, 1> for TotalsTable<'_, V> {
    #[inline(always)]
    fn next(&self, [centre]: [V; 1], pair: Pair<V>, outer: Sum<V>) -> [V; 1] {
        let Pair { upper, lower, .. } = pair;
        let low = Sum::of([upper.ones, lower.ones, outer.ones]);
        if V::TERNARY {
            let high = Sum::of([upper.twos, lower.twos, outer.twos]);
            let total = [low.ones, low.twos ^ high.ones, flip(high.twos, low.twos, high.ones)];
            return [self.any_total(centre, total, high.twos)];
        }
        // Four bits are worth two each: the three rows' twos, and the carry from their ones.
        let all_but_outer = pair.twos ^ (pair.ones & outer.ones);
        let twos = all_but_outer ^ outer.twos;
        // With one of the pair's twos set, the total is below 4 if the other two bits are clear.
        // With none or both, it reaches 4 or 8 if they are set. `extreme` marks those cases.
        let extreme = all_but_outer & (upper.twos ^ lower.twos ^ outer.twos);
        let fours = extreme ^ (upper.twos | lower.twos);
        let eights = extreme & (upper.twos & lower.twos);
        [self.any_total(centre, [low.ones, twos, fours], eights)]
    }
}

/// In binary, a head is 01, a tail 10 and wire 11.
pub(super) struct Wireworld;

impl<V: Bits> Counting<V, 2> for Wireworld {
    #[inline(always)]
    fn firing([low, high]: [V; 2]) -> V {
        low & !high
    }

    /// Wire becomes a head if the total is 1 or 2: if half of it, rounded up, is 1.
    #[inline(always)]
    fn next(&self, [low, high]: [V; 2], pair: Pair<V>, outer: Sum<V>) -> [V; 2] {
        let (first, second) = (pair.ones | outer.ones, outer.twos);
        let excited = odd(pair.twos, first, second) & !(pair.fours | (first & second));
        [high, differ_or_both(low, high, !excited)]
    }
}

/// What a row gives to the blocks that it is part of.
#[derive(Clone, Copy)]
pub(super) struct Summed<V, const PLANES: usize> {
    pub(super) sum: Sum<V>,
    pub(super) middle: [V; PLANES],
}

/// Steps one column. It goes down two rows at a time, since both share the sum of their pair.
#[inline(always)]
pub(super) fn sweep<V: Bits, const PLANES: usize, R: Counting<V, PLANES>>(
    simd: V::Simd,
    planes: [&mut [Line]; PLANES],
    rows: usize,
    rule: &R,
) {
    let pairs = rows.div_ceil(2);
    let mut planes = planes.map(|plane| &mut plane.as_chunks_mut::<2>().0[..=pairs]);
    let mut above = sum_row::<V, PLANES, R>(simd, &planes, 0, 0);
    let mut upper = sum_row::<V, PLANES, R>(simd, &planes, 0, 1);
    for index in 0..pairs {
        let lower = sum_row::<V, PLANES, R>(simd, &planes, index + 1, 0);
        let pair = Pair::of(upper.sum, lower.sum);
        let first = rule.next(upper.middle, pair, above.sum);
        for (plane, lines) in planes.iter_mut().enumerate() {
            write(&mut lines[index][0], first[plane]);
        }
        let below = sum_row::<V, PLANES, R>(simd, &planes, index + 1, 1);
        let second = rule.next(lower.middle, pair, below.sum);
        for (plane, lines) in planes.iter_mut().enumerate() {
            write(&mut lines[index][1], second[plane]);
        }
        (above, upper) = (lower, below);
    }
}

/// Sums row `2 * pair + half`.
#[inline(always)]
fn sum_row<V: Bits, const PLANES: usize, R: Counting<V, PLANES>>(
    simd: V::Simd,
    planes: &[&mut [[Line; 2]]; PLANES],
    pair: usize,
    half: usize,
) -> Summed<V, PLANES> {
    let empty = [V::splat(simd, 0); PLANES];
    let (mut own, mut following, mut middle) = (empty, empty, empty);
    for (plane, lines) in planes.iter().enumerate() {
        let window = Window::<V>::read(simd, &lines[pair][half]);
        own[plane] = window.own;
        following[plane] = window.following;
        middle[plane] = window.shifted(1);
    }
    let firing = Window { own: R::firing(own), following: R::firing(following) };
    Summed { sum: Sum::of([firing.own, R::firing(middle), firing.shifted(2)]), middle }
}
