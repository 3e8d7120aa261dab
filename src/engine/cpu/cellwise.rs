//! Rules that tell all the states apart, and so have no circuit: a tile's cells are unpacked into
//! bytes and decided one by one. Cells amid empty space are passed over.

use super::{
    column::Extent,
    vector::{Row, WORDS},
};
use crate::rule::Rule;

/// The lowest bit of each byte of a word.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// One row of a tile, and an empty word to its right.
struct Unpacked {
    states: [u8; 64 * (WORDS + 1)],
    occupied: [u64; WORDS + 1],
}

/// Does what [`Circuit::advance`](super::circuit::Circuit::advance) does.
#[inline(never)]
pub(super) fn advance(rule: Rule, planes: &mut [Vec<Row>], extent: Extent) {
    let skips_empty = !rule.fills_empty_space();
    match rule.table() {
        Some(table) => sweep(planes, extent, skips_empty, |block| table.tree.next_state(block)),
        None => sweep(planes, extent, skips_empty, |block| rule.next_state(*block)),
    }
}

fn sweep(
    planes: &mut [Vec<Row>],
    Extent { words, rows }: Extent,
    skips_empty: bool,
    next_state: impl Fn(&[u8; 9]) -> u8,
) {
    let blank = || Unpacked { states: [0; _], occupied: [0; _] };
    let (mut above, mut here, mut below) = (&mut blank(), &mut blank(), &mut blank());
    here.unpack(planes, 0, words);
    below.unpack(planes, 1, words);
    for y in 0..rows {
        (above, here, below) = (here, below, above);
        below.unpack(planes, y + 2, words);
        for word in 0..words.min(WORDS) {
            let [own, next] = [word, word + 1]
                .map(|at| above.occupied[at] | here.occupied[at] | below.occupied[at]);
            let near_cells = own | (own >> 1 | next << 63) | (own >> 2 | next << 62);
            let mut undecided = if skips_empty { near_cells } else { u64::MAX };
            if undecided == 0 {
                // The word is empty already.
                continue;
            }
            let mut states = [0; 64];
            let [top, middle, bottom] =
                [&*above, here, below].map(|row| &row.states[word * 64..][..66]);
            while undecided != 0 {
                let x = undecided.trailing_zeros() as usize;
                let cell = |place: usize| [top, middle, bottom][place / 3][x + place % 3];
                states[x] = next_state(&std::array::from_fn(cell));
                undecided &= undecided - 1;
            }
            for (plane, rows) in planes.iter_mut().enumerate() {
                rows[y].0[word] = pack(&states, plane);
            }
        }
    }
}

impl Unpacked {
    /// Takes the first `words` of row `y`, and the word after them.
    fn unpack(&mut self, planes: &[Vec<Row>], y: usize, words: usize) {
        for word in 0..WORDS.min(words + 1) {
            let occupied = planes.iter().fold(0, |bits, rows| bits | rows[y].0[word]);
            if occupied | self.occupied[word] != 0 {
                let states = unpack(planes.iter().map(|rows| rows[y].0[word]));
                self.states[word * 64..][..64].copy_from_slice(&states);
            }
            self.occupied[word] = occupied;
        }
    }
}

/// The states of 64 cells, from a word of each plane.
#[inline]
pub(super) fn unpack(planes: impl Iterator<Item = u64>) -> [u8; 64] {
    let mut groups = [0u64; 8];
    for (plane, word) in planes.enumerate() {
        for (group, bits) in groups.iter_mut().zip(word.to_le_bytes()) {
            // Byte `n` keeps bit `n`, and adding 127 carries that to its top.
            let spread = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
            *group |= ((spread + 127 * LOW_BITS) >> 7 & LOW_BITS) << plane;
        }
    }
    bytemuck::cast(groups.map(u64::to_le_bytes))
}

/// One plane of 64 cells.
#[inline]
fn pack(states: &[u8; 64], plane: usize) -> u64 {
    let groups: &[[u8; 8]; 8] = bytemuck::cast_ref(states);
    // The product has the lowest bit of byte `n` as bit `n` of its top byte.
    let gather = |group: [u8; 8]| {
        ((u64::from_le_bytes(group) >> plane & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56)
            as u8
    };
    u64::from_le_bytes(groups.map(gather))
}
