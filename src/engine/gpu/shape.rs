//! The shapes that a stepping kernel can take, and how each covers a grid.

use super::job::{texel_rows, words_across};
use crate::grid::Size;

/// WGSL allows no smaller subgroup. Adapters' own figures are not to be trusted.
const SMALLEST_SUBGROUP: u32 = 4;
/// The longest pass over a whole grid. Mesa's software driver ends loops after 65,535 rounds.
const LONGEST_PASS: u32 = 4096;
/// The threads across and down a workgroup of [`Shape::Texels`].
pub(super) const TEXEL_THREADS: [u32; 2] = [16, 4];

/// How a kernel shares cells among threads. Each shape is compiled by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// See `shaders/step/strip.wgsl`.
    Strip(Strip),
    /// See `shaders/step/block_part.wgsl`. A pass is of up to 16 or 32 generations.
    Part { block: Block, generations: u32 },
    /// See `shaders/step/block_whole.wgsl`.
    Whole(Block),
    /// See `shaders/step/texels.wgsl`. It is for the rules that have no circuit.
    Texels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Strip {
    pub(super) team: Team,
    /// Words that a thread holds of each row.
    pub(super) words: u32,
    pub(super) generations: u32,
    /// Threads in a workgroup.
    pub(super) threads: u32,
    /// Whether it has `shaders/rule/life_fused.wgsl` for its circuit.
    pub(super) is_fused: bool,
}

/// The threads that share edge words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Team {
    Solo,
    Subgroup,
}

/// The cells that a workgroup holds at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Block {
    /// Texels that a thread holds, one below another.
    pub(super) texels: u32,
    /// Threads in a workgroup.
    pub(super) threads: u32,
}

/// How a shape is laid over a grid of one size. Changing it needs no compiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tiling {
    /// Strips across the grid, or threads across a block.
    pub(super) threads_across: u32,
    /// Words that one strip or block writes of each row.
    pub(super) kept_words: u32,
    /// Texel rows that one strip or block writes.
    pub(super) kept_rows: u32,
}

impl Shape {
    pub(super) fn threads(self) -> u32 {
        match self {
            Self::Strip(strip) => strip.threads,
            Self::Part { block, .. } | Self::Whole(block) => block.threads,
            Self::Texels => TEXEL_THREADS[0] * TEXEL_THREADS[1],
        }
    }

    pub(super) fn needs_subgroups(self) -> bool {
        matches!(self, Self::Strip(Strip { team: Team::Subgroup, .. }))
    }

    /// The workgroup memory that it declares.
    pub(super) fn workgroup_bytes(self) -> u32 {
        match self {
            Self::Strip(_) | Self::Texels => 0,
            Self::Part { block, .. } | Self::Whole(block) => 2 * 16 * block.texels * block.threads,
        }
    }

    /// The most generations that one pass does.
    pub(super) fn longest_pass(self) -> u32 {
        match self {
            Self::Strip(Strip { generations, .. }) | Self::Part { generations, .. } => generations,
            Self::Whole(_) => LONGEST_PASS,
            Self::Texels => 1,
        }
    }

    /// The fewest generations that one pass does.
    pub(super) fn shortest_pass(self) -> u32 {
        match self {
            Self::Strip(strip) => strip.generations,
            Self::Part { .. } | Self::Whole(_) | Self::Texels => 1,
        }
    }

    /// Lays the shape over a grid. Strips are at most `tallest_strip` texel rows.
    pub(super) fn tiling(self, size: Size, tallest_strip: u32) -> Tiling {
        match self {
            Self::Strip(strip) => strip.tiling(size, tallest_strip),
            Self::Part { block, generations } => block.best_tiling(size, generations),
            Self::Whole(_) => Tiling {
                threads_across: words_across(size),
                kept_words: words_across(size),
                kept_rows: texel_rows(size),
            },
            Self::Texels => {
                let [across, down] = TEXEL_THREADS;
                Tiling { threads_across: across, kept_words: across, kept_rows: down }
            }
        }
    }

    /// The workgroups that cover a band of `rows` texel rows, with at most `limit` a dimension.
    pub(super) fn workgroups(self, tiling: Tiling, size: Size, rows: u32, limit: u32) -> [u32; 2] {
        let down = rows.div_ceil(tiling.kept_rows);
        let Self::Strip(strip) = self else {
            return [words_across(size).div_ceil(tiling.kept_words), down];
        };
        let strips = down * tiling.threads_across;
        let workgroups = strips.div_ceil(strip.writers(SMALLEST_SUBGROUP));
        let lines = workgroups.div_ceil(limit);
        [workgroups.div_ceil(lines), lines]
    }
}

impl Strip {
    pub(super) fn kept_words(self) -> u32 {
        match self.team {
            Team::Solo => self.words - 1,
            Team::Subgroup => self.words,
        }
    }

    /// The strips that one workgroup writes, if subgroups have this many lanes.
    pub(super) fn writers(self, lanes: u32) -> u32 {
        match self.team {
            Team::Solo => self.threads,
            Team::Subgroup => self.threads - self.threads.div_ceil(lanes),
        }
    }

    /// Cuts the grid into strips of equal height, so that the last is not mostly idle.
    fn tiling(self, size: Size, tallest: u32) -> Tiling {
        // A very narrow torus is read in many pieces, and Mesa's software driver cuts loops short.
        let tallest = if size.width() < 64 { tallest.min(4) } else { tallest };
        let strips_down = texel_rows(size).div_ceil(tallest);
        // In a subgroup, the last word of a row needs a thread to its east.
        let words = match self.team {
            Team::Solo => words_across(size),
            Team::Subgroup => words_across(size) + 1,
        };
        Tiling {
            threads_across: words.div_ceil(self.kept_words()),
            kept_words: self.kept_words(),
            kept_rows: texel_rows(size).div_ceil(strips_down),
        }
    }
}

impl Block {
    /// Arranges the threads in the rectangle that covers the grid with the fewest workgroups.
    fn best_tiling(self, size: Size, generations: u32) -> Tiling {
        // The margins on both sides together.
        let lost_words = generations / 16;
        let lost_rows = generations / 2;
        let tiling = |threads_across: u32| Tiling {
            threads_across,
            kept_words: threads_across - lost_words,
            kept_rows: self.threads / threads_across * self.texels - lost_rows,
        };
        let workgroups = |tiling: Tiling| {
            words_across(size).div_ceil(tiling.kept_words)
                * texel_rows(size).div_ceil(tiling.kept_rows)
        };

        let narrowest = lost_words + 1;
        let fewest_threads_down = lost_rows / self.texels + 1;
        let widest = self.threads / fewest_threads_down;
        let mut best = tiling(narrowest);
        for candidate in (narrowest..=widest).map(tiling) {
            if workgroups(candidate) < workgroups(best) {
                best = candidate;
            }
        }
        best
    }
}
