//! One machine's part of a long list of worlds.

use std::{fmt, str::FromStr};

/// Every `count`th world, from world `number` on, so that shards get equal work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// Which shard this is, counting from 1.
    number: u64,
    count: u64,
}

impl Shard {
    /// How many of `all` worlds fall to this shard.
    pub(super) fn share_of(self, all: u64) -> u64 {
        all.saturating_sub(self.number - 1).div_ceil(self.count)
    }

    /// The place among all worlds of this shard's `index`th. Both count from 0.
    pub(super) fn place(self, index: u64) -> u64 {
        index * self.count + (self.number - 1)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| number.trim().parse().ok().zip(count.trim().parse().ok()))
            .filter(|&(number, count)| (1..=count).contains(&number))
            .map(|(number, count)| Self { number, count })
            .ok_or("give I/N, with I from 1 to N, such as 2/8")
    }
}
