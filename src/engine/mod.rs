//! The engines that step a bounded grid, and HashLife for the open plane. All give the same cells.

mod choice;
pub(crate) mod cpu;
pub(crate) mod gpu;
mod hashlife;
mod reference;
mod slice;
mod speeds;
mod stepper;
pub(crate) mod suite;
#[cfg(test)]
pub(crate) mod testing;

use std::{fmt, str::FromStr};

use crate::{
    error::{Error, Result},
    grid::{Census, Edges, Grid, Size},
    rule::Rule,
};

pub(crate) use choice::{Choice, Device, EngineRequest, Workload, choose, first_that_works};
pub(crate) use cpu::CpuEngine;
pub(crate) use hashlife::{Advance, HashLife, LEAST_MEMORY};
pub(crate) use reference::ReferenceEngine;
pub(crate) use slice::{LOOK_AHEAD, Slice, WHOLE_PASS};
pub(crate) use speeds::{Speeds, abbreviated, markdown};
pub(crate) use stepper::{CellSource, Stepper};

/// Everything about a world but its cells and its age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    /// On the open plane, this is the size of the part that a grid holds, or would start with.
    pub(crate) size: Size,
}

/// What does the stepping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The CPU at first, then a hardware GPU if the run goes on and the GPU proves faster.
    /// On the open plane, HashLife wherever that is faster still.
    #[default]
    Auto,
    /// The best adapter, even if it is a software driver.
    Gpu,
    /// Vector instructions on all cores. It needs no driver.
    Cpu,
    /// A byte a cell and a plain loop, to check the others against.
    Reference,
    /// Remembers the future of every square of the open plane, and so leaps through regular patterns.
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Gpu => "gpu",
            Self::Cpu => "cpu",
            Self::Reference => "reference",
            Self::HashLife => "hashlife",
        })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        [Self::Auto, Self::Gpu, Self::Cpu, Self::Reference, Self::HashLife]
            .into_iter()
            .find(|engine| engine.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| {
                Error::World(format!(
                    "the engine is auto, gpu, cpu, hashlife or reference, not {text:?}"
                ))
            })
    }
}

fn census_of(cells: &Grid, rule: Rule) -> Census {
    let census = cells.census();
    Census {
        population: rule.population(cells, census.population),
        heads: rule.has_wires().then(|| cells.firing()),
        ..census
    }
}
