//! Copies a tile and its margin into the nearest cache, steps it there, and copies it out.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::{
    circuit::{Circuit, SPARE_ROWS},
    column::Extent,
    interleaved::Interleaved,
    tally::Tally,
    vector::{Row, Vector, WORDS, choose, prefetch},
};
use crate::{
    grid::{Edges, Grid, bits_at, low_bits},
    rule::Rule,
};

/// A row of 512 cells keeps this many words. The last is spent on the margins.
pub(super) const KEPT_WORDS: usize = WORDS - 1;

/// A shorter pass, or a narrower tile, does not repay being [`Interleaved`].
const SHORTEST_INTERLEAVED_PASS: usize = 16;
const NARROWEST_INTERLEAVED_TILE: usize = 4;

/// What all the tiles of a pass share.
pub(super) struct Pass<'a> {
    pub(super) source: &'a Grid,
    pub(super) rule: Rule,
    /// The circuits of the pass's first generation and of its second, which take turns.
    pub(super) circuits: &'a [Circuit; 2],
    pub(super) edges: Edges,
    pub(super) generations: u32,
    pub(super) skips_empty: bool,
    /// Whether each tile leaves its tally in the workspace.
    pub(super) counts: bool,
}

/// One thread's copy of a tile.
#[derive(Default)]
pub(super) struct Workspace {
    planes: Vec<Vec<Row>>,
    /// Which cells are in state 1, if that takes working out.
    firing: Vec<Row>,
    interleaved: Vec<Interleaved>,
    pub(super) tally: Tally,
}

impl Pass<'_> {
    /// Writes the tile's future into `band`, which is the destination's `rows`. Returns whether
    /// it differs from the present.
    #[inline(always)]
    pub(super) fn step_tile<S: Simd>(
        &self,
        simd: S,
        (words, rows): (&Range<usize>, &Range<usize>),
        band: &mut [u64],
        workspace: &mut Workspace,
    ) -> bool {
        let Workspace { planes, firing, interleaved, tally } = workspace;
        let margin = self.generations as usize;
        planes.resize_with(self.source.planes(), Vec::new);
        let height = (rows.len() + 2 * margin + SPARE_ROWS).next_multiple_of(WORDS);
        planes.iter_mut().for_each(|plane| plane.resize(height, Row::default()));

        let idle = !self.load(simd, words.start, rows, planes) && self.skips_empty;
        if self.counts {
            *tally = Tally::default();
        }

        let in_play = self.circuits[0].planes_in_play(planes, rows.len() + 2 * margin);
        let walled = self.edges != Edges::Wrap
            && self.rule.describe().can_grow
            && self.reaches_outside((words, rows));
        let interleaves = !(idle || walled || self.counts)
            && margin >= SHORTEST_INTERLEAVED_PASS
            && words.len() >= NARROWEST_INTERLEAVED_TILE
            && self.circuits.iter().all(|circuit| circuit.can_interleave(in_play));
        if interleaves {
            interleaved.resize_with(in_play, Interleaved::default);
            for (copy, plane) in interleaved.iter_mut().zip(&*planes) {
                copy.set::<S::u64s>(simd, plane);
            }
        }
        for to_go in (0..margin).rev().filter(|_| !idle) {
            let share = rows.len() * to_go / margin..rows.len() * (to_go + 1) / margin;
            if margin > 1 {
                self.prefetch_rows(simd, (words, rows), share, band);
            }
            let height = rows.len() + 2 * to_go;
            let extent = Extent { words: words.len() + (2 * to_go).div_ceil(64), rows: height };
            let circuit = &self.circuits[(margin - 1 - to_go) % 2];
            if interleaves {
                circuit.advance_interleaved::<S::u64s>(simd, interleaved, extent);
            } else {
                circuit.advance::<S::u64s>(simd, &mut planes[..in_play], extent, firing);
            }
            if walled {
                let corner =
                    [words.start * 64, rows.start].map(|start| start as i64 - to_go as i64);
                // A living cell is born into state 1, and other kinds into any state.
                let born_in = if self.rule.has_ages() { 1 } else { in_play };
                for plane in &mut planes[..born_in] {
                    self.clear_outside(simd, &mut plane[..height], corner);
                }
            }
            if self.counts {
                // The tile's own cells are still `to_go` from the copy's top and left.
                let left = words.start as i64 * 64;
                let right = (words.end as i64 * 64).min(self.source.size().width().into());
                let kept = columns(simd, left - to_go as i64, left..right).into();
                tally.count(simd, margin - 1 - to_go, planes, to_go..to_go + rows.len(), kept);
            }
        }
        if interleaves {
            for (copy, plane) in interleaved.iter().zip(&mut *planes) {
                copy.get::<S::u64s>(simd, &mut plane[..rows.len().next_multiple_of(WORDS)]);
            }
        }
        self.store(simd, (words, rows), planes, band, idle)
    }

    /// Whether a tile's margin lies partly beyond the grid.
    fn reaches_outside(&self, (words, rows): (&Range<usize>, &Range<usize>)) -> bool {
        let (size, margin) = (self.source.size(), self.generations as usize);
        (words.start * 64).min(rows.start) < margin
            || words.end * 64 + margin > size.width() as usize
            || rows.end + margin > size.height() as usize
    }

    /// Returns whether any cell is occupied.
    #[inline(always)]
    fn load<S: Simd>(
        &self,
        simd: S,
        first_word: usize,
        rows: &Range<usize>,
        planes: &mut [Vec<Row>],
    ) -> bool {
        let (grid, margin) = (self.source, self.generations);
        let [width, height] = [grid.size().width(), grid.size().height()].map(i64::from);
        let left = first_word as i64 * 64 - i64::from(margin);
        let inside = columns(simd, left, 0..width);
        let (before, after) = (columns(simd, left, -64..0), columns(simd, left, width..width + 64));
        let wraps = self.edges == Edges::Wrap;
        let at_seam = wraps && (left < 0 || left + 512 > width);

        let (source, stride, pitch) = (grid.words(), grid.stride(), grid.row_start(1, 0));
        let mut occupied = Vector::splat(simd, 0);
        for (plane, copy) in planes.iter_mut().enumerate() {
            let copy = &mut copy[..rows.len() + 2 * margin as usize];
            for (mut y, copy) in (rows.start as i64 - i64::from(margin)..).zip(copy) {
                if !(0..height).contains(&y) {
                    if !wraps {
                        *copy = Row::default();
                        continue;
                    }
                    y = y.rem_euclid(height);
                }
                let row_start = y as usize * pitch + plane * stride;
                let start = row_start + first_word;
                let earlier = window(simd, source, start.wrapping_sub(1));
                let own = window(simd, source, start);
                let mut cells = (earlier >> (64 - margin) | own << margin) & inside;
                if at_seam {
                    let (head, tail) = ends(&source[row_start..][..stride], width);
                    cells |= after & head.rotate_left((width - left) as u32);
                    cells |= before & tail.rotate_left(margin);
                }
                occupied |= cells;
                copy.set(cells);
            }
        }
        is_any(occupied)
    }

    /// Starts fetching what this tile's `store` and the next tile's `load` will need, for a `share`
    /// of the tile's rows. Rows lie too far apart for the processor to foresee them. This makes
    /// a large grid about a tenth faster.
    #[inline(always)]
    fn prefetch_rows<S: Simd>(
        &self,
        simd: S,
        (words, rows): (&Range<usize>, &Range<usize>),
        share: Range<usize>,
        band: &[u64],
    ) {
        let grid = self.source;
        let source = &grid.words()[grid.row_start(rows.start as u32, 0)..];
        let starts = grid.row_start(share.start as u32, 0)..grid.row_start(share.end as u32, 0);
        for start in starts.step_by(grid.stride()) {
            // The left ends of both came in with the tile before.
            prefetch(simd, band, start + words.start + KEPT_WORDS);
            prefetch(simd, source, start + words.end + KEPT_WORDS);
        }
    }

    /// Undoes births beyond dead edges. `corner` is the position of the copy's first cell.
    #[inline(always)]
    fn clear_outside<S: Simd>(&self, simd: S, cells: &mut [Row], [left, top]: [i64; 2]) {
        let size = self.source.size();
        let end = cells.len().min((i64::from(size.height()) - top) as usize);
        cells[..(-top).max(0) as usize].fill(Row::default());
        cells[end..].fill(Row::default());
        if left < 0 || left + 512 > size.width().into() {
            let inside = columns(simd, left, 0..size.width().into());
            for row in cells {
                row.set(row.get(simd) & inside);
            }
        }
    }

    #[inline(always)]
    fn store<S: Simd>(
        &self,
        simd: S,
        (words, rows): (&Range<usize>, &Range<usize>),
        planes: &[Vec<Row>],
        band: &mut [u64],
        idle: bool,
    ) -> bool {
        let grid = self.source;
        let right = (words.end as i64 * 64).min(grid.size().width().into());
        let kept = columns(simd, words.start as i64 * 64, 0..right);
        let source = &grid.words()[grid.row_start(rows.start as u32, 0)..];
        let pitch = grid.row_start(1, 0);
        let mut changed = Vector::splat(simd, 0);
        for (plane, copy) in planes.iter().enumerate() {
            let first = grid.row_start(0, plane) + words.start;
            for (y, row) in copy[..rows.len()].iter().enumerate() {
                let start = first + y * pitch;
                changed |= row.get(simd) ^ window(simd, source, start);
                let old = window(simd, band, start);
                // Not writing leaves the untouched pages of a huge, sparse grid unallocated.
                if idle && !is_any(old & kept) {
                    continue;
                }
                let new: [u64; WORDS] = choose(kept, old, row.get(simd)).into();
                match band[start..].first_chunk_mut() {
                    Some(whole) => *whole = new,
                    None => band[start..].iter_mut().zip(new).for_each(|(to, new)| *to = new),
                }
            }
        }
        is_any(changed & kept)
    }
}

/// Eight words from `start` on, whichever rows they belong to, and zero outside `words`.
#[inline(always)]
fn window<S: Simd>(simd: S, words: &[u64], start: usize) -> Vector<S> {
    #[cold]
    fn padded(words: &[u64], start: usize) -> [u64; WORDS] {
        std::array::from_fn(|offset| words.get(start.wrapping_add(offset)).copied().unwrap_or(0))
    }
    match words.get(start..).and_then(<[u64]>::first_chunk::<WORDS>) {
        Some(&whole) => whole.simd_into(simd),
        None => padded(words, start).simd_into(simd),
    }
}

/// Which of the 512 columns from `left` on are in `range`.
#[inline(always)]
fn columns<S: Simd>(simd: S, left: i64, range: Range<i64>) -> Vector<S> {
    let words: [u64; WORDS] = std::array::from_fn(|word| {
        let below = |column: i64| low_bits((column - left - word as i64 * 64).clamp(0, 64) as u32);
        below(range.end) & !below(range.start)
    });
    words.simd_into(simd)
}

/// The 64 cells after the seam of a wrapped row, and the 64 before it.
#[inline(always)]
fn ends(row: &[u64], width: i64) -> (u64, u64) {
    let (mut head, mut tail) = (row[0], bits_at(row, width - 64));
    let mut filled = width;
    while filled < 64 {
        head |= head << filled;
        tail |= tail >> filled;
        filled *= 2;
    }
    (head, tail)
}

#[inline(always)]
fn is_any<S: Simd>(vector: Vector<S>) -> bool {
    vector.simd_eq(0).any_false()
}
