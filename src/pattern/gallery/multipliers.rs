//! Copies of a circuit that multiplies, each fed by rings that hold its inputs.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::clocks::wire_with_electron;
use crate::{
    error::Result,
    grid::{Grid, Size},
    pattern::Pattern,
};

/// `cellforge circuit` made it, from the formulas in its comments.
const MULTIPLIER: &str = include_str!("../../../patterns/showpieces/multiplier.rle");
/// The generations between two rows of inputs.
const BEAT: u32 = 8;
/// The bits in the first input's ring. Each later one has a bit more, so that rows are slow to repeat.
const FEWEST_BITS: u32 = 7;
const GAP: u32 = 12;

/// What does not fit the grid is cut off.
pub(super) fn lay_out(grid: &mut Grid, seed: u64) -> Result<()> {
    let circuit: Pattern = MULTIPLIER.parse()?;
    let (cells, mut random) = (circuit.patch()?, Xoshiro256PlusPlus::seed_from_u64(seed));
    let inputs = circuit.notes.probes.iter().filter(|probe| probe.is_input);
    let rows = Vec::from_iter(inputs.map(|input| (input.cell.y - cells.corner.y) as i64));
    let lead = (FEWEST_BITS + rows.len() as u32) * BEAT / 2;
    let sides = [lead + cells.grid.size().width(), cells.grid.size().height()];
    let [lefts, tops] =
        [(grid.size().width(), sides[0]), (grid.size().height(), sides[1])].map(|(room, side)| {
            let copies = (room / (side + GAP)).max(1);
            let first = room.saturating_sub(copies * (side + GAP)) / 2 + GAP / 2;
            Vec::from_iter((0..copies).map(|copy| i64::from(first + copy * (side + GAP))))
        });
    for (left, &top) in
        tops.iter().flat_map(|top| lefts.iter().map(move |left| (left + i64::from(lead), top)))
    {
        grid.paste(&cells.grid, left, top);
        for (bits, row) in (FEWEST_BITS..).zip(&rows) {
            let ring = ring(bits, random.next_u32() | 1);
            grid.paste(&ring, left - i64::from(ring.size().width()), top + row - 1);
        }
    }
    Ok(())
}

/// A flat ring that plays the lowest `bits` of `word` at its right end, one on each beat.
fn ring(bits: u32, word: u32) -> Grid {
    let (length, right) = (bits * BEAT, bits * BEAT / 2);
    let mut ring = Grid::empty(Size::clamped(right + 1, 3), 2);
    // Counted back from the right end: along the top, and then from the left end along the bottom.
    for back in 0..length {
        let (x, y) = match back {
            0 => (right, 1),
            _ if back <= right => (right - back, u32::from(back == right)),
            _ => (back - right, 2),
        };
        let is_one = word >> (back / BEAT) & 1 == 1;
        ring.set(x, y, wire_with_electron(back % BEAT, is_one.then_some(2)));
    }
    ring
}
