//! What the GPU hands back. `shaders/census/soups.wgsl` explains each field.

use bytemuck::{Pod, Zeroable};

use super::super::cells::{Cell, set_bits, sort};

/// The generations of a pass, and the cells along a block's side.
pub(super) const PASS: u64 = 8;
const SIDE: i32 = 16;
/// A block's column and row each have this many bits, and count from the middle of their range.
const PLACE_BITS: u32 = 15;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outcome {
    pub(super) passes: u32,
    pub(super) first_block: u32,
    pub(super) blocks: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Listed {
    pub(super) place: u32,
    pub(super) cells: [u32; 8],
}

/// A batch of soups. The default has none.
#[derive(Default)]
pub(in crate::lab::census) struct Stepped {
    /// An [`Outcome`] for each soup, and then the blocks.
    pub(super) words: Vec<u32>,
    pub(super) soups: usize,
}

impl Stepped {
    /// Sets `cells` to those of one soup, and returns their generation. `None` if it was not stepped.
    pub(in crate::lab::census) fn read(&self, soup: usize, cells: &mut Vec<Cell>) -> Option<u64> {
        let (outcomes, blocks) = self.words.split_at(self.soups * size_of::<Outcome>() / 4);
        let outcome: &Outcome = bytemuck::cast_slice(outcomes).get(soup)?;
        let blocks: &[Listed] = bytemuck::cast_slice(blocks);
        cells.clear();
        for block in blocks.get(outcome.first_block as usize..)?.get(..outcome.blocks as usize)? {
            let along = |bits: u32| (bits % (1 << PLACE_BITS)) as i32 - (1 << (PLACE_BITS - 1));
            let corner = Cell { y: along(block.place >> PLACE_BITS), x: along(block.place) } * SIDE;
            for (pair, words) in (0..).zip(block.cells.as_chunks::<2>().0) {
                for bit in set_bits(u64::from(words[1]) << 32 | u64::from(words[0])) {
                    let (word, bit) = (2 * pair + bit as i32 / 32, bit as i32 % 32);
                    let y = word / 4 * 8 + word % 4 + bit / SIDE * 4;
                    cells.push(corner + Cell { y, x: bit % SIDE });
                }
            }
        }
        sort(cells);
        (outcome.passes > 0).then_some(u64::from(outcome.passes) * PASS)
    }
}
