//! What the kernels that take a rule as data are given beside the grid: a table's tree, or the taps
//! of Larger than Life and room for its running sums.

use super::job::{Job, texel_rows, words_across};
use crate::{
    grid::Size,
    rule::{Larger, Sums},
};

/// The most words and texel rows that are summed at once. With the widest margin, that many sums
/// fit the 128 MiB that every adapter can bind.
pub(super) const LARGEST_PART: [u32; 2] = [128, 512];

/// The array `rule` of `shaders/step/sums.wgsl`, and where its parts begin. The taps are first.
pub(super) struct LargerData {
    pub(super) numbers: Vec<i32>,
    /// The taps from here on are those of triangles that point up.
    pub(super) first_odd_tap: u32,
    pub(super) first_birth: u32,
    pub(super) first_survival: u32,
    pub(super) first_state_weight: u32,
}

impl LargerData {
    pub(super) fn of(rule: &Larger) -> Self {
        let (taps, first_odd_tap) =
            (rule.sums.taps.iter().flatten(), 3 * rule.sums.taps[0].len() as u32);
        let mut numbers: Vec<i32> = taps.flat_map(|tap| [tap.dx, tap.dy, tap.weight]).collect();
        let [first_birth, first_survival] = [&rule.births, &rule.survivals].map(|intervals| {
            let first = numbers.len() as u32;
            numbers.extend(intervals.iter().flat_map(|totals| [*totals.start(), *totals.end()]));
            first
        });
        let first_state_weight = numbers.len() as u32;
        numbers.extend((0..=u8::MAX).map(|state| rule.state_weight(state)));
        Self { numbers, first_odd_tap, first_birth, first_survival, first_state_weight }
    }
}

/// The words and texel rows that are summed on each side of a part of the grid.
pub(super) fn margin(rule: &Larger) -> [u32; 2] {
    let cells = rule.range() + Sums::OVERREACH;
    [cells.div_ceil(32), cells.div_ceil(4)]
}

/// The bits in the weight of a state.
pub(super) fn weight_bits(rule: &Larger) -> u32 {
    if rule.state_weights().is_some() { 4 } else { 1 }
}

/// As the function of this name in `shaders/step/sums.wgsl`.
pub(super) fn summed_texels(rule: &Larger, Job { columns, band, .. }: Job) -> [u32; 2] {
    let [words, rows] = margin(rule);
    [columns[1] - columns[0] + 2 * words, (band[1] - band[0]).next_multiple_of(2) + 2 * rows]
}

pub(super) fn scratch_words(rule: &Larger, size: Size) -> u64 {
    let columns = [0, words_across(size).min(LARGEST_PART[0])];
    let band = [0, texel_rows(size).min(LARGEST_PART[1])];
    let [words, rows] = summed_texels(rule, Job { columns, band, ..Job::new(size) }).map(u64::from);
    words * rows * 4 * u64::from(32 + 1 + weight_bits(rule))
}
