//! The marks of History, beside the circuit of its plain rule.
//!
//! In binary a live cell is 001, a trail 010, a marked cell 011 alive and 100 dead, one that has been
//! alive from the start 101, and a wall 110. So the lowest plane is the live cells.

use fearless_simd::{Simd, SimdBase};

use super::{
    column::Window,
    counting::{Counting, Pair, Sum},
    named::Life,
    vector::{Bits, Row, Vector},
};
use crate::rule::Neighbourhood;

/// LifeHistory where there are only live cells and trails, which take the two lowest planes.
pub(super) struct Trails;

impl<V: Bits> Counting<V, 2> for Trails {
    #[inline(always)]
    fn next(&self, [alive, trail]: [V; 2], pair: Pair<V>, outer: Sum<V>) -> [V; 2] {
        let [next] = Life.next([alive], pair, outer);
        [next, (alive | trail) & !next]
    }
}

/// Whether any cell of these words is more than alive or a trail.
#[inline(always)]
pub(super) fn has_marks([low, middle, high]: [&[u64]; 3]) -> bool {
    let marks = low.iter().zip(middle).zip(high).map(|((low, middle), high)| low & middle | high);
    marks.fold(0, |any, marks| any | marks) != 0
}

/// Gives each cell its next state, where `fired` says which cells the plain rule makes alive.
#[inline(always)]
pub(super) fn mark<S: Simd>(
    simd: S,
    [low, middle, high]: &mut [Vec<Row>; 3],
    fired: &[Row],
    neighbourhood: Neighbourhood,
) {
    let north_west =
        Vector::splat(simd, u64::MAX * u64::from(neighbourhood != Neighbourhood::VonNeumann));
    let north_east =
        Vector::splat(simd, u64::MAX * u64::from(neighbourhood == Neighbourhood::Moore));
    let (mut above, mut here) =
        (walls(simd, &middle[0], &high[0]), walls(simd, &middle[1], &high[1]));
    for (y, fired) in fired.iter().enumerate() {
        let below = walls(simd, &middle[y + 2], &high[y + 2]);
        let by_wall = above[1]
            | here[0]
            | here[2]
            | below[1]
            | (above[0] | below[2]) & north_west
            | (above[2] | below[0]) & north_east;
        let (alive, twos, fours) =
            (cells(simd, &low[y + 1]), cells(simd, &middle[y + 1]), cells(simd, &high[y + 1]));
        let (wall, start) = (here[1], alive & fours);
        let marked = alive & twos | fours & !twos;

        let lives = fired.get(simd) & !(wall | alive & by_wall);
        low[y].set(lives);
        middle[y].set(lives & marked & !start | !lives & !marked & (alive | twos));
        high[y].set(lives & start | !lives & (marked | wall));
        (above, here) = (here, below);
    }
}

/// The middle cell of each block of a row.
#[inline(always)]
fn cells<S: Simd>(simd: S, row: &Row) -> Vector<S> {
    Window::<Vector<S>>::read(simd, &row.0).shifted(1)
}

/// Whether the left, middle and right cells of each block of a row are walls.
#[inline(always)]
fn walls<S: Simd>(simd: S, middle: &Row, high: &Row) -> [Vector<S>; 3] {
    let (twos, fours) =
        (Window::<Vector<S>>::read(simd, &middle.0), Window::<Vector<S>>::read(simd, &high.0));
    Window { own: twos.own & fours.own, following: twos.following & fours.following }.triple()
}
