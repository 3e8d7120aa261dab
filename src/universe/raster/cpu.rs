//! Samples a grid in main memory.

use rayon::prelude::*;

use super::{Sampling, counting::Counter};
use crate::grid::{Grid, Point, Region, bits_at, low_bits};

/// `ages` is a grid of youth, with the cell at which it starts.
pub(super) fn each_cell(
    cells: &Grid,
    ages: Option<(&Grid, [i32; 2])>,
    sampling: Sampling,
) -> Vec<[u8; 2]> {
    across_seams(sampling, |area, samples| {
        samples.par_chunks_mut(area.width as usize).enumerate().for_each(|(index, row)| {
            let (x, y) = (area.x as i64, area.y as i64 + index as i64);
            copy_states(cells, [x, y], row, 0);
            if let Some((youth, [left, top])) = ages {
                copy_states(youth, [x - i64::from(left), y - i64::from(top)], row, 1);
            }
        });
    })
}

/// Without a `future`, the cells in state 1 are the active ones.
pub(super) fn shares(cells: &Grid, future: Option<&Grid>, sampling: Sampling) -> Vec<[u8; 2]> {
    across_seams(sampling, |blocks, samples| {
        let columns = blocks.x as usize..blocks.right() as usize;
        samples.par_chunks_mut(columns.len()).enumerate().with_min_len(16).for_each_init(
            || Counter::new(cells, future, sampling.block, columns.clone()),
            |counter, (index, row)| counter.count(blocks.y as u32 + index as u32, row),
        );
    })
}

/// `fill` samples some blocks that all lie on the grid, row by row, over zeros.
fn across_seams(sampling: Sampling, fill: impl Fn(Region, &mut [[u8; 2]])) -> Vec<[u8; 2]> {
    let (Sampling { gluing, blocks, size: [width, height], .. }, wanted) =
        (sampling, sampling.wanted());
    let sample_inside = |area: Region| {
        let mut samples = vec![[0, 0]; (area.width * area.height) as usize];
        fill(area, &mut samples);
        samples
    };
    if Region::new(Point::default(), blocks).contains(wanted) {
        return sample_inside(wanted);
    }
    let mut samples = vec![[0, 0]; width as usize * height as usize];
    for lap in gluing.laps(blocks, wanted) {
        let Some(part) = lap.part_of(wanted) else { continue };
        let source = lap.on_grid(part);
        let found = sample_inside(source);
        // A step to the right in the lap is the same step among the samples found, in every row.
        let index_of = |x, y| {
            let block = lap.on_grid(Region::of_cell(Point::new(x, y)));
            ((block.y - source.y) * source.width + block.x - source.x) as isize
        };
        let step = index_of(part.x + 1, part.y) - index_of(part.x, part.y);
        for y in part.y..part.bottom() {
            let start = ((y - wanted.y) * wanted.width + part.x - wanted.x) as usize;
            let (row, first) = (&mut samples[start..][..part.width as usize], index_of(part.x, y));
            if step == 1 {
                row.copy_from_slice(&found[first as usize..][..row.len()]);
                continue;
            }
            for (column, sample) in (0..).zip(row) {
                *sample = found[(first + column * step) as usize];
            }
        }
    }
    samples
}

/// Puts the states from (x, y) rightward into one byte of each sample.
fn copy_states(grid: &Grid, [x, y]: [i64; 2], samples: &mut [[u8; 2]], byte: usize) {
    if !(0..grid.size().height().into()).contains(&y) {
        return;
    }
    for plane in 0..grid.planes() {
        let row = grid.row(y as u32, plane);
        for (column, samples) in (x..).step_by(64).zip(samples.chunks_mut(64)) {
            let mut bits = bits_at(row, column) & low_bits(samples.len() as u32);
            while bits != 0 {
                samples[bits.trailing_zeros() as usize][byte] |= 1 << plane;
                bits &= bits - 1;
            }
        }
    }
}
