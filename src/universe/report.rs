//! The one account of a run, which the command line prints and Python returns.

use serde::Serialize;

use super::Simulation;
use crate::{
    error::Result,
    grid::{Population, Region},
};

/// How a world stands. It serialises as `cellforge run --json` prints it, but for the cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The rule, as Golly spells it.
    pub rule: String,
    /// What lies beyond the grid, as `--edges` spells it.
    pub edges: String,
    /// The width of the grid, unless it is endless that way.
    pub width: Option<u32>,
    /// The height of the grid, unless it is endless that way.
    pub height: Option<u32>,
    /// The seed of the soup that the world began as, if it did.
    pub seed: Option<u64>,
    /// The present generation.
    pub generation: u128,
    /// The number of cells that are not empty. Under History and its kin, only live ones count.
    pub population: Population,
    /// 1 if B0 has made the endless space around the cells alive, and otherwise 0. The population
    /// and the bounding box are of the cells that differ from it.
    pub background: u8,
    /// The number of electron heads, if the world is a circuit.
    pub heads: Option<Population>,
    /// The smallest rectangle around the cells that are not empty, if there are any.
    pub bounding_box: Option<Region>,
    /// The engine at work, which is never `auto`.
    pub engine: String,
    /// The GPU adapter at work, if one is.
    pub adapter: Option<String>,
}

impl Simulation {
    /// Counts the cells, and says how the world stands.
    ///
    /// # Errors
    /// If the GPU fails.
    pub fn report(&self) -> Result<Report> {
        let (census, [width, height]) = (self.wide_census()?, self.sides());
        Ok(Report {
            rule: self.rule().to_string(),
            edges: self.edges().to_string(),
            width,
            height,
            seed: self.seed(),
            generation: self.generation(),
            population: census.population,
            background: self.rule().is_held_inverted(self.edges(), self.generation()).into(),
            heads: census.heads,
            bounding_box: census.bounding_box,
            engine: self.engine().to_string(),
            adapter: self.adapter(),
        })
    }
}
