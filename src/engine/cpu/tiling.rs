//! How a grid is cut into tiles.

use std::ops::Range;

use super::{
    column::{MOST_GENERATIONS, TALLEST_TILE},
    tile::KEPT_WORDS,
};
use crate::{grid::Size, rule::Rule};

/// A shorter tile would spend more on its margins than another core could save.
const SHORTEST_TILE: usize = 128;
/// Under a rule of wider range, a tile is about this many ranges a side, so that its margin costs
/// the same share at any range.
const RANGES_A_TILE: usize = 8;
/// Such a tile may always be this many words wide. Its rows of sums then fit the nearest caches.
const WIDE_TILE_WORDS: usize = 16;

/// The words of each column of tiles, and the rows of each band.
pub(super) fn tiling(rule: Rule, size: Size) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    let (range, height) = (rule.range() as usize, size.height() as usize);
    let (shortest, tallest) = (SHORTEST_TILE.max(range), TALLEST_TILE.max(RANGES_A_TILE * range));
    let threads = rayon::current_num_threads();
    let bands = height.div_ceil(tallest).next_multiple_of(threads).min(height / shortest);
    let columns = if range == 1 {
        split_width(size.width())
    } else {
        let words = size.width().div_ceil(64) as usize;
        split_evenly(words, words.div_ceil(WIDE_TILE_WORDS.max(RANGES_A_TILE * range / 64)))
    };
    (columns, split_evenly(height, bands.max(1)))
}

/// The words of each column of tiles. All but the last are as wide as they can be, since a tile's
/// sweeps are whole registers wide however few of their words it keeps.
fn split_width(width: u32) -> Vec<Range<usize>> {
    let words = width.div_ceil(64) as usize;
    let mut starts: Vec<_> = (0..words).step_by(KEPT_WORDS).collect();
    if let [_, .., last] = &mut starts[..]
        && width - (*last as u32) * 64 < MOST_GENERATIONS
    {
        // The last tile would be narrower than a margin.
        *last -= 1;
    }
    starts.push(words);
    starts.windows(2).map(|ends| ends[0]..ends[1]).collect()
}

fn split_evenly(length: usize, parts: usize) -> Vec<Range<usize>> {
    (0..parts).map(|part| length * part / parts..length * (part + 1) / parts).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tile_is_narrower_than_a_margin() {
        for width in 449..2000 {
            let columns = split_width(width);
            assert_eq!(columns.last().unwrap().end, width.div_ceil(64) as usize);
            for words in columns {
                let cells = width.min(words.end as u32 * 64) - words.start as u32 * 64;
                assert!((MOST_GENERATIONS..=448).contains(&cells), "{width}");
            }
        }
    }
}
