//! Counts the occupied and the active cells in the blocks of a grid in main memory.

use std::ops::Range;

use bytemuck::cast_slice;

use crate::{engine::cpu::level::vectorised, grid::Grid};

/// Blocks that are wider than a byte are counted in lanes of this many columns.
const LANE: usize = u16::BITS as usize;

/// Working rows are a multiple of this many bytes long, so that vectors leave no remainder.
const VECTOR: usize = 64;

/// Samples the same columns of blocks in one row of blocks after another.
pub(super) struct Counter<'a> {
    cells: &'a Grid,
    future: Option<&'a Grid>,
    block: usize,
    /// The words of a row that hold those columns.
    words: Range<usize>,
    /// How many blocks lie between the start of the first word and the first column.
    skipped: usize,
    /// A bit for each occupied cell and for each active one, in up to eight rows.
    bits: [Vec<u64>; 2],
    /// The numbers of such cells in each lane of a wide block's rows.
    lanes: [Vec<u16>; 2],
    /// The samples of all the blocks that those words hold.
    samples: Vec<[u8; 2]>,
}

impl<'a> Counter<'a> {
    pub(super) fn new(
        cells: &'a Grid,
        future: Option<&'a Grid>,
        block: u32,
        columns: Range<usize>,
    ) -> Self {
        let block = block as usize;
        let words =
            columns.start * block / 64..(columns.end * block).div_ceil(64).min(cells.stride());
        let padded = words.len().next_multiple_of(VECTOR / 8);
        Self {
            cells,
            future,
            block,
            skipped: columns.start * block % 64 / block,
            bits: [(); 2].map(|()| vec![0; padded * block.min(8)]),
            lanes: [(); 2].map(|()| vec![0; padded * 64 / LANE]),
            samples: vec![[0, 0]; padded * 64 / block],
            words,
        }
    }

    /// Samples the row of blocks that has the index `y`.
    pub(super) fn count(&mut self, y: u32, samples: &mut [[u8; 2]]) {
        let top = y * self.block as u32;
        vectorised(
            #[inline(always)]
            || match self.block {
                1 => self.count_narrow::<1, 8>(top),
                2 => self.count_narrow::<2, 4>(top),
                4 => self.count_narrow::<4, 2>(top),
                8 => self.count_narrow::<8, 1>(top),
                // A side that the compiler knows spares it a loop for each sample.
                16 => self.count_wide(top, 16),
                32 => self.count_wide(top, 32),
                side => self.count_wide(top, side),
            },
        );
        samples.copy_from_slice(&self.samples[self.skipped..][..samples.len()]);
    }

    /// Counts blocks of `SIDE` cells a side, of which a byte holds `PER_BYTE` side by side.
    #[inline(always)]
    fn count_narrow<const SIDE: usize, const PER_BYTE: usize>(&mut self, top: u32) {
        for row in 0..SIDE {
            self.read_row(top + row as u32, row);
        }
        let length = self.bits[0].len() * 8 / SIDE;
        let vectors = self.samples.as_chunks_mut::<PER_BYTE>().0.as_chunks_mut::<VECTOR>().0;
        for (vector, samples) in vectors.iter_mut().enumerate() {
            let mut counts = [[[0u8; VECTOR]; 2]; PER_BYTE];
            for (kind, bits) in self.bits.iter().enumerate() {
                for row in 0..SIDE {
                    let bytes: &[u8] =
                        &cast_slice(bits)[row * length + vector * VECTOR..][..VECTOR];
                    for (place, counts) in counts.iter_mut().enumerate() {
                        let mask = u8::MAX >> (8 - SIDE) << (place * SIDE);
                        for (count, byte) in counts[kind].iter_mut().zip(bytes) {
                            *count += (byte & mask).count_ones() as u8;
                        }
                    }
                }
            }
            // This is 255 times the share, rounded up.
            let share =
                |count: u8| (u16::from(count) * (256 / (SIDE * SIDE)) as u16).min(255) as u8;
            for (byte, samples) in samples.iter_mut().enumerate() {
                for (sample, [occupied, active]) in samples.iter_mut().zip(&counts) {
                    *sample = [share(occupied[byte]), share(active[byte])];
                }
            }
        }
    }

    #[inline(always)]
    fn count_wide(&mut self, top: u32, side: usize) {
        self.lanes.iter_mut().for_each(|lanes| lanes.fill(0));
        for y in top..self.cells.size().height().min(top + self.block as u32) {
            self.read_row(y, 0);
            for (lanes, bits) in self.lanes.iter_mut().zip(&self.bits) {
                for (count, bits) in lanes.iter_mut().zip(cast_slice::<u64, u16>(bits)) {
                    *count += bits.count_ones() as u16;
                }
            }
        }
        let share = |lanes: &[u16]| {
            let count: u32 = lanes.iter().copied().map(u32::from).sum();
            ((count * 255 + (side * side - 1) as u32) >> (2 * side.ilog2())) as u8
        };
        let [occupied, active] = [0, 1].map(|kind| self.lanes[kind].chunks_exact(side / LANE));
        for (sample, (occupied, active)) in self.samples.iter_mut().zip(occupied.zip(active)) {
            *sample = [share(occupied), share(active)];
        }
    }

    /// Sets one row of `bits` from row `y` of the cells, which may lie below the grid.
    #[inline(always)]
    fn read_row(&mut self, y: u32, row: usize) {
        let (Range { start, end }, [occupied, active]) = (self.words.clone(), &mut self.bits);
        let first = row * (end - start).next_multiple_of(VECTOR / 8);
        let (occupied, active) = (&mut occupied[first..], &mut active[first..]);
        let (occupied, active) = (&mut occupied[..end - start], &mut active[..end - start]);
        if y >= self.cells.size().height() {
            occupied.fill(0);
            return active.fill(0);
        }
        for plane in 0..self.cells.planes() {
            let now = &self.cells.row(y, plane)[start..end];
            let words = occupied.iter_mut().zip(active.iter_mut()).zip(now);
            // The first plane replaces what an earlier row left.
            let kept = if plane == 0 { 0 } else { u64::MAX };
            if let Some(future) = self.future {
                for (((occupied, active), now), later) in
                    words.zip(&future.row(y, plane)[start..end])
                {
                    (*occupied, *active) = (*occupied & kept | now, *active & kept | (now ^ later));
                }
            } else {
                for ((occupied, active), &now) in words {
                    *occupied = *occupied & kept | now;
                    *active = if plane == 0 { now } else { *active & !now };
                }
            }
        }
    }
}
