//! A tile rearranged so that stepping it takes almost no shifts.
//!
//! Cell (x, y) is bit `x / 8` of word `y` of column `x % 8`. Its neighbours are then the same bit of
//! the words above and below, and of the columns on either side. Only after the last column does a
//! shift lead back to the first. Rearranging costs about three generations, so it repays a long pass.

use super::{
    column::{MOST_GENERATIONS, TALLEST_TILE},
    counting::{Counting, Pair, Sum, Summed},
    vector::{Bits, Row, WORDS},
};

/// A tile with its margins, and room for the rows that its last vector reads.
const MOST_ROWS: usize = TALLEST_TILE + 2 * MOST_GENERATIONS as usize + 2 * WORDS;

/// One plane of a tile.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Interleaved([[u64; MOST_ROWS]; WORDS]);

impl Default for Interleaved {
    fn default() -> Self {
        Self([[0; MOST_ROWS]; WORDS])
    }
}

impl Interleaved {
    /// Takes `rows`, whose number is a multiple of [`WORDS`].
    #[inline(always)]
    pub(super) fn set<V: Bits>(&mut self, simd: V::Simd, rows: &[Row]) {
        for (y, rows) in (0..).step_by(V::LEN).zip(rows.chunks_exact(V::LEN)) {
            let words: &[u64] = bytemuck::cast_slice(rows);
            let mut vectors = [V::splat(simd, 0); WORDS];
            for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(V::LEN)) {
                *vector = V::from_slice(simd, words);
            }
            let vectors = transpose(transpose(unzip(unzip(unzip(vectors))), 8), 1);
            for (vector, column) in vectors.iter().zip(&mut self.0) {
                vector.store_slice(&mut column[y..y + V::LEN]);
            }
        }
    }

    /// Undoes [`Interleaved::set`].
    #[inline(always)]
    pub(super) fn get<V: Bits>(&self, simd: V::Simd, rows: &mut [Row]) {
        for (y, rows) in (0..).step_by(V::LEN).zip(rows.chunks_exact_mut(V::LEN)) {
            let mut vectors = [V::splat(simd, 0); WORDS];
            for (vector, column) in vectors.iter_mut().zip(&self.0) {
                *vector = V::from_slice(simd, &column[y..y + V::LEN]);
            }
            let vectors = zip(zip(zip(transpose(transpose(vectors, 1), 8))));
            let words: &mut [u64] = bytemuck::cast_slice_mut(rows);
            for (vector, words) in vectors.iter().zip(words.chunks_exact_mut(V::LEN)) {
                vector.store_slice(words);
            }
        }
    }
}

/// Puts the even words of all the vectors before the odd ones.
#[inline(always)]
fn unzip<V: Bits>(vectors: [V; WORDS]) -> [V; WORDS] {
    let mut result = vectors;
    for at in 0..WORDS / 2 {
        (result[at], result[at + WORDS / 2]) = vectors[2 * at].deinterleave(vectors[2 * at + 1]);
    }
    result
}

#[inline(always)]
fn zip<V: Bits>(vectors: [V; WORDS]) -> [V; WORDS] {
    let mut result = vectors;
    for at in 0..WORDS / 2 {
        (result[2 * at], result[2 * at + 1]) = vectors[at].interleave(vectors[at + WORDS / 2]);
    }
    result
}

/// Makes piece `i` of vector `j` piece `j` of vector `i`, in every run of eight pieces of `bits` bits.
#[inline(always)]
fn transpose<V: Bits>(vectors: [V; WORDS], bits: u32) -> [V; WORDS] {
    swap_pieces(swap_pieces(swap_pieces(vectors, 1, bits), 2, 2 * bits), 4, 4 * bits)
}

/// Swaps each odd piece of a vector with the even piece before it in the vector that is `apart`.
#[inline(always)]
fn swap_pieces<V: Bits>(mut vectors: [V; WORDS], apart: usize, bits: u32) -> [V; WORDS] {
    let even_pieces = u64::MAX / ((1 << bits) + 1);
    for pair in 0..WORDS / 2 {
        let low = pair / apart * 2 * apart + pair % apart;
        let differing = ((vectors[low] >> bits) ^ vectors[low + apart]) & even_pieces;
        vectors[low] ^= differing << bits;
        vectors[low + apart] ^= differing;
    }
    vectors
}

/// Steps `rows` rows in place. As in any tile, the cells move up a row and left a column.
#[inline(always)]
pub(super) fn sweep<V: Bits, const PLANES: usize, R: Counting<V, PLANES>>(
    simd: V::Simd,
    mut planes: [&mut Interleaved; PLANES],
    rows: usize,
    rule: &R,
) {
    let mut y = 0;
    // The bound lets the compiler drop the checks of each load.
    while y < rows.min(MOST_ROWS - 2 * WORDS) {
        let first = sum_column::<V, PLANES, R>(simd, &planes, 0, y);
        let second = sum_column::<V, PLANES, R>(simd, &planes, 1, y);
        // A loop would not be unrolled around a large circuit.
        let columns = step_two_columns(simd, &mut planes, [first, second], (0, y), rule);
        let columns = step_two_columns(simd, &mut planes, columns, (2, y), rule);
        let [before, left] = step_two_columns(simd, &mut planes, columns, (4, y), rule);
        let right = eight_cells_on(first);
        let pair = Pair::of(left.sum, right.sum);
        write(&mut planes, 6, y, rule.next(left.middle, pair, before.sum));
        write(&mut planes, 7, y, rule.next(right.middle, pair, eight_cells_on(second).sum));
        y += V::LEN;
    }
}

/// Writes columns `x` and `x + 1`, whose sums are given, and returns the sums of the next two.
#[inline(always)]
fn step_two_columns<V: Bits, const PLANES: usize, R: Counting<V, PLANES>>(
    simd: V::Simd,
    planes: &mut [&mut Interleaved; PLANES],
    [before, left]: [Summed<V, PLANES>; 2],
    (x, y): (usize, usize),
    rule: &R,
) -> [Summed<V, PLANES>; 2] {
    let right = sum_column::<V, PLANES, R>(simd, planes, x + 2, y);
    let pair = Pair::of(left.sum, right.sum);
    write(planes, x, y, rule.next(left.middle, pair, before.sum));
    let after = sum_column::<V, PLANES, R>(simd, planes, x + 3, y);
    write(planes, x + 1, y, rule.next(right.middle, pair, after.sum));
    [right, after]
}

/// Sums three rows of column `x`, from `y` down.
#[inline(always)]
fn sum_column<V: Bits, const PLANES: usize, R: Counting<V, PLANES>>(
    simd: V::Simd,
    planes: &[&mut Interleaved; PLANES],
    x: usize,
    y: usize,
) -> Summed<V, PLANES> {
    let mut cells = [[V::splat(simd, 0); PLANES]; 3];
    for (down, cells) in cells.iter_mut().enumerate() {
        for (cells, plane) in cells.iter_mut().zip(planes) {
            *cells = V::from_slice(simd, &plane.0[x][y + down..][..V::LEN]);
        }
    }
    let [above, middle, below] = cells;
    Summed { sum: Sum::of([R::firing(above), R::firing(middle), R::firing(below)]), middle }
}

#[inline(always)]
fn eight_cells_on<V: Bits, const PLANES: usize>(column: Summed<V, PLANES>) -> Summed<V, PLANES> {
    let Summed { sum: Sum { ones, twos }, mut middle } = column;
    for cells in &mut middle {
        *cells >>= 1;
    }
    Summed { sum: Sum { ones: ones >> 1, twos: twos >> 1 }, middle }
}

#[inline(always)]
fn write<V: Bits, const PLANES: usize>(
    planes: &mut [&mut Interleaved; PLANES],
    x: usize,
    y: usize,
    cells: [V; PLANES],
) {
    for (cells, plane) in cells.iter().zip(planes) {
        cells.store_slice(&mut plane.0[x][y..][..V::LEN]);
    }
}
