//! Which worlds a sweep runs, in which order, and what it learns of each.

use super::lists::{Densities, Rules, Seeds};
use crate::{
    error::{Error, Result},
    grid::{Edges, Grid, Size},
    lab::Shard,
    rule::Rule,
    tree::Patch,
    universe::{Setup, Snapshot},
};

/// Each world is run this much further, to see whether its last generation comes back.
pub(super) const LONGEST_PERIOD: usize = 32;
const MOST_WORLDS: u128 = 1_000_000_000_000_000;
const MOST_GENERATIONS: u64 = u64::MAX - LONGEST_PERIOD as u64;

/// What all the worlds of a sweep share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    pub(crate) size: Size,
    pub(crate) edges: Edges,
    pub(crate) generations: u64,
}

/// Each rule in turn, under it each density in turn, and at that density every seed.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(super) conditions: Conditions,
    rules: Rules,
    densities: Densities,
    seeds: Seeds,
    shard: Shard,
    worlds: u64,
}

/// One world of a sweep, and so one row of its table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trial {
    pub(super) rule: Rule,
    pub(super) density: f64,
    pub(super) seed: u64,
}

/// A world at its last generation.
#[derive(Debug, PartialEq)]
pub(crate) struct Outcome {
    pub(super) trial: Trial,
    /// A bounded grid, or a part of the plane that holds every cell.
    pub(super) cells: Grid,
    pub(super) population: u64,
    /// The number of cells that the next generation changes.
    pub(super) changing: u64,
    pub(super) period: Option<usize>,
}

/// What became of a trial that was given only so much room.
#[derive(Debug, PartialEq)]
pub(super) enum Attempt {
    Finished(Outcome),
    /// It needs more room, or has a rule that packs cannot hold.
    Outgrown(Trial),
}

impl Plan {
    pub(crate) fn new(
        conditions: Conditions,
        rules: Rules,
        densities: Densities,
        seeds: Seeds,
        shard: Shard,
    ) -> Result<Self> {
        let all = (rules.count() as u128 * densities.0.len() as u128).saturating_mul(seeds.count());
        if all > MOST_WORLDS {
            return Err(Error::World(format!("a sweep holds at most 10^15 worlds, not {all}")));
        }
        if conditions.generations > MOST_GENERATIONS {
            return Err(Error::World(format!(
                "a sweep runs at most {MOST_GENERATIONS} generations"
            )));
        }
        let worlds = shard.share_of(all as u64);
        Ok(Self { conditions, rules, densities, seeds, shard, worlds })
    }

    /// The number of worlds in this shard.
    pub(crate) fn worlds(&self) -> u64 {
        self.worlds
    }

    /// About how many of them have a Life-like rule, and so can run in packs.
    pub(super) fn packable_worlds(&self) -> u64 {
        let life_like = u128::from(self.worlds) * self.rules.count_life_like() as u128;
        life_like.div_ceil(self.rules.count() as u128) as u64
    }

    pub(super) fn has_several_densities(&self) -> bool {
        self.densities.0.len() > 1
    }

    pub(super) fn trial(&self, index: u64) -> Trial {
        let place = u128::from(self.shard.place(index));
        let (seeds, densities) = (self.seeds.count(), &self.densities.0);
        let rule_and_density = (place / seeds) as usize;
        Trial {
            rule: self.rules.get(rule_and_density / densities.len()),
            density: densities[rule_and_density % densities.len()],
            seed: self.seeds.get(place % seeds),
        }
    }
}

impl Conditions {
    pub(crate) fn new(size: Size, edges: Edges, generations: u64) -> Result<Self> {
        if !edges.is_bounded() && edges != Edges::Open {
            return Err(Error::World(format!(
                "a sweep needs a bounded grid or the open plane, not a {edges}"
            )));
        }
        Ok(Self { size, edges: edges.on(size)?, generations })
    }

    /// The world that `run` would start from.
    pub(super) fn world(self, trial: Trial) -> Result<Snapshot<Patch>> {
        let soup = Setup::soup(trial.density, trial.seed).size(self.size);
        soup.rule(trial.rule).edges(self.edges).snapshot()?.0.into_dense()
    }

    /// The farthest that a soup can spread, by the end of the look for its period.
    pub(super) fn reach(self) -> u64 {
        if self.edges == Edges::Open { self.generations + LONGEST_PERIOD as u64 } else { 0 }
    }

    /// A grid that no world can outgrow, if any grid is that large.
    pub(super) fn light_cone(self) -> Option<Size> {
        self.with_room(self.reach())
    }

    /// A grid with this many cells on each side of the soup, if any grid is that large.
    pub(super) fn with_room(self, room: u64) -> Option<Size> {
        let side = |length: u32| room.checked_mul(2)?.checked_add(length.into());
        Size::checked(side(self.size.width())?, side(self.size.height())?).ok()
    }
}
