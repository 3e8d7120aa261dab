//! Steps eight packs, 512 worlds, side by side in one vector.

use std::{array::from_fn, sync::atomic::AtomicBool};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    lists::RuleBits,
    pack::{BatchParams, Pack, PackResult, background},
    plan::LONGEST_PERIOD,
};
use crate::{
    engine::cpu::vector::{Row, Vector, WORDS, choose, majority, odd},
    error::Result,
    platform::Stop,
};

pub(super) const PACKS_A_VECTOR: usize = WORDS;

/// Runs up to [`PACKS_A_VECTOR`] packs on this thread.
pub(super) fn run(
    packs: &[Pack],
    params: BatchParams,
    level: Level,
    stop: &AtomicBool,
) -> Result<Vec<PackResult>> {
    let (width, height) = (params.size.width() as usize, params.size.height() as usize);
    // The cells have a border, which is the background or is filled from the far side.
    let pitch = width + 2;
    let inside = || (1..=height).flat_map(move |y| y * pitch + 1..=y * pitch + width);
    let gather = |word: &dyn Fn(&Pack) -> u64| Row(from_fn(|lane| packs.get(lane).map_or(0, word)));
    let rules = from_fn(|bit| gather(&|pack| pack.rules[bit]));
    let mut cells = vec![Row::default(); pitch * (height + 2)];
    let mut spare = cells.clone();
    for (cell, place) in inside().enumerate() {
        cells[place] = gather(&|pack| pack.cells[cell]);
    }
    let mut touched_wall = Row::default();
    let mut backgrounds =
        [0, 1].map(|generation| gather(&|pack| background(&pack.rules, generation)));
    let mut advance = |cells: &mut Vec<Row>| {
        if params.wraps {
            wrap_border(cells, pitch);
        } else {
            dispatch!(level, simd => build_walls(simd, cells, pitch, backgrounds[0], &mut touched_wall));
            backgrounds.reverse();
        }
        dispatch!(level, simd => step(simd, (cells, &mut spare), pitch, &rules));
        std::mem::swap(cells, &mut spare);
        stop.check()
    };

    for _ in 0..params.generations {
        advance(&mut cells)?;
    }
    let last = cells.clone();
    let mut next = Vec::new();
    let mut differing = [Row::default(); LONGEST_PERIOD];
    for worlds in &mut differing {
        advance(&mut cells)?;
        *worlds = dispatch!(level, simd => compare(simd, &last, &cells, pitch));
        if next.is_empty() {
            next.clone_from(&cells);
        }
    }
    let result = |lane: usize| {
        let [last, next] =
            [&last, &next].map(|cells| inside().map(|at| cells[at].0[lane]).collect());
        let differing = differing.map(|worlds| worlds.0[lane]);
        PackResult { last, next, differing, touched_wall: touched_wall.0[lane] }
    };
    Ok((0..packs.len()).map(result).collect())
}

fn wrap_border(cells: &mut [Row], pitch: usize) {
    for row in cells.chunks_mut(pitch) {
        (row[0], row[pitch - 1]) = (row[pitch - 2], row[1]);
    }
    let bottom = cells.len() - pitch;
    cells.copy_within(bottom - pitch..bottom, 0);
    cells.copy_within(pitch..2 * pitch, bottom);
}

/// Fills the border with `wall`, and adds to `worlds` those that have a cell beside it which differs.
#[inline(always)]
fn build_walls<S: Simd>(simd: S, cells: &mut [Row], pitch: usize, wall: Row, worlds: &mut Row) {
    let (bottom, mut any) = (cells.len() - pitch, worlds.get(simd));
    cells[..pitch].fill(wall);
    cells[bottom..].fill(wall);
    for row in cells.chunks_mut(pitch) {
        (row[0], row[pitch - 1]) = (wall, wall);
        any |= (row[1].get(simd) ^ wall.get(simd)) | (row[pitch - 2].get(simd) ^ wall.get(simd));
    }
    for (top, bottom) in cells[pitch..][..pitch].iter().zip(&cells[bottom - pitch..]) {
        any |= (top.get(simd) ^ wall.get(simd)) | (bottom.get(simd) ^ wall.get(simd));
    }
    worlds.set(any);
}

/// The worlds in which some cell inside the border differs.
#[inline(always)]
fn compare<S: Simd>(simd: S, one: &[Row], other: &[Row], pitch: usize) -> Row {
    let mut worlds = Row::default();
    let mut any = worlds.get(simd);
    for start in (pitch + 1..one.len() - pitch).step_by(pitch) {
        for (a, b) in one[start..][..pitch - 2].iter().zip(&other[start..]) {
            any |= a.get(simd) ^ b.get(simd);
        }
    }
    worlds.set(any);
    worlds
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    (from, to): (&[Row], &mut [Row]),
    pitch: usize,
    rules: &[Row; RuleBits::COUNT],
) {
    let rules = *rules;
    for start in (pitch..from.len() - pitch).step_by(pitch) {
        let above = &from[start - pitch..][..pitch];
        let (here, below) = (&from[start..][..pitch], &from[start + pitch..][..pitch]);
        let to = &mut to[start..][..pitch];
        let mut left = add(above[0].get(simd), here[0].get(simd), below[0].get(simd));
        let mut middle = add(above[1].get(simd), here[1].get(simd), below[1].get(simd));
        for x in 2..pitch {
            let right = add(above[x].get(simd), here[x].get(simd), below[x].get(simd));
            to[x - 1].set(next_state(here[x - 1].get(simd), [left, middle, right], &rules));
            (left, middle) = (middle, right);
        }
    }
}

/// The ones and the twos of a sum of three.
#[inline(always)]
fn add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> (Vector<S>, Vector<S>) {
    (odd(a, b, c), majority(a, b, c))
}

/// Looks up the total of three columns, which counts the cell itself, in each world's rule.
#[inline(always)]
fn next_state<S: Simd>(
    alive: Vector<S>,
    [left, middle, right]: [(Vector<S>, Vector<S>); 3],
    rules: &[Row; RuleBits::COUNT],
) -> Vector<S> {
    let (ones, carry) = add(left.0, middle.0, right.0);
    let (pairs, quad) = add(left.1, middle.1, right.1);
    let (twos, fours, eights) = (pairs ^ carry, quad ^ (pairs & carry), quad & pairs & carry);
    let below_4 = choose(twos, either(0, ones, alive, rules), either(2, ones, alive, rules));
    let below_8 = choose(twos, either(4, ones, alive, rules), either(6, ones, alive, rules));
    choose(eights, choose(fours, below_4, below_8), either(8, ones, alive, rules))
}

/// The next state for a total of `even`, or of one more where `ones` is set.
#[inline(always)]
fn either<S: Simd>(
    even: usize,
    ones: Vector<S>,
    alive: Vector<S>,
    rules: &[Row; RuleBits::COUNT],
) -> Vector<S> {
    choose(ones, at_total(even, alive, rules), at_total(even + 1, alive, rules))
}

#[inline(always)]
fn at_total<S: Simd>(total: usize, alive: Vector<S>, rules: &[Row; RuleBits::COUNT]) -> Vector<S> {
    let (birth, survival) = (rules[total].get(alive.simd), rules[8 + total].get(alive.simd));
    match total {
        0 => birth,
        9 => survival,
        _ => choose(alive, birth, survival),
    }
}
