//! The ways to run a wave of worlds.

use std::{collections::VecDeque, fmt, sync::atomic::AtomicBool};

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    alone, cpu,
    gpu::PackStepper,
    lists::RuleBits,
    pack::{BatchParams, Pack, PackResult, WORLDS_A_PACK},
    plan::{Attempt, Conditions, Trial},
};
use crate::{
    engine::EngineRequest,
    error::{Error, Result},
    grid::{Edges, Size},
    universe::Simulation,
};

pub(super) enum Method {
    /// Worlds share the bits of words, on a grid of this size with the soup in its middle.
    Packed(Packer, Size),
    /// Each world has an ordinary engine to itself.
    Alone {
        request: EngineRequest,
        worlds_a_wave: usize,
        /// A world on the open plane is given up once its cells span more than this.
        most_cells: u64,
    },
}

/// What steps packs.
#[derive(Clone)]
pub(super) enum Packer {
    Cpu(Level),
    Gpu(PackStepper),
}

impl Method {
    pub(super) fn worlds_a_wave(&self) -> usize {
        match self {
            Self::Packed(Packer::Cpu(_), _) => {
                rayon::current_num_threads() * cpu::PACKS_A_VECTOR * WORLDS_A_PACK
            }
            Self::Packed(Packer::Gpu(stepper), size) => {
                stepper.packs_at_once(*size) * WORLDS_A_PACK
            }
            Self::Alone { worlds_a_wave, .. } => *worlds_a_wave,
        }
    }

    pub(super) fn waves_at_once(&self) -> usize {
        match self {
            // While the GPU steps one wave, the CPU packs the next and writes out the previous.
            Self::Packed(Packer::Gpu(_), _) => 3,
            Self::Packed(Packer::Cpu(_), _) | Self::Alone { .. } => 1,
        }
    }

    /// What became of each trial, in order.
    pub(super) fn run(
        &self,
        conditions: Conditions,
        trials: &[Trial],
        stop: &AtomicBool,
    ) -> Result<Vec<Attempt>> {
        match self {
            Self::Packed(packer, size) => packer.run(conditions, trials, *size, stop),
            Self::Alone { request, most_cells, .. } => {
                let run = |trial| {
                    let simulation = Simulation::on(conditions.world(trial)?, request.clone())?;
                    alone::run(trial, simulation, conditions, *most_cells, stop)
                };
                trials
                    .par_iter()
                    .map(|&trial| run(trial).map_err(|why| blame(trial, why)))
                    .collect()
            }
        }
    }
}

/// Makes an error say which world it is about.
fn blame(Trial { rule, density, seed }: Trial, error: Error) -> Error {
    match error {
        Error::Stopped => error,
        _ => Error::World(format!("{rule} with seed {seed} at density {density}: {error}")),
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Packed(Packer::Cpu(_), size) => write!(f, "in packs of {size} on the CPU"),
            Self::Packed(Packer::Gpu(_), size) => write!(f, "in packs of {size} on the GPU"),
            Self::Alone { request, worlds_a_wave, .. } => {
                write!(f, "{worlds_a_wave} at a time with the engine {}", request.engine)
            }
        }
    }
}

impl Packer {
    /// A world whose rule is not Life-like is left to the next method.
    fn run(
        &self,
        conditions: Conditions,
        trials: &[Trial],
        size: Size,
        stop: &AtomicBool,
    ) -> Result<Vec<Attempt>> {
        let is_packable = |trial: &Trial| RuleBits::of(trial.rule).is_some();
        let packable: Vec<_> = trials.iter().copied().filter(is_packable).collect();
        let params = BatchParams {
            size,
            wraps: conditions.edges == Edges::Wrap,
            generations: conditions.generations,
        };
        let mut attempts = self.run_batch(conditions, &packable, params, stop)?;
        let next_attempt = |trial: &Trial| {
            if is_packable(trial) { attempts.pop_front() } else { Some(Attempt::Outgrown(*trial)) }
        };
        Ok(trials.iter().filter_map(next_attempt).collect())
    }

    fn run_batch(
        &self,
        conditions: Conditions,
        trials: &[Trial],
        params: BatchParams,
        stop: &AtomicBool,
    ) -> Result<VecDeque<Attempt>> {
        if trials.is_empty() {
            return Ok(VecDeque::new());
        }
        let groups = trials.par_chunks(WORLDS_A_PACK);
        let packs = groups.clone().map(|trials| Pack::new(trials, conditions, params.size));
        let results = self.step(&packs.collect::<Result<Vec<_>>>()?, params, stop)?;
        let unpack = |(trials, result): (&[Trial], PackResult)| {
            result.attempts(trials, params.size, conditions)
        };
        Ok(groups.zip(results).flat_map_iter(unpack).collect())
    }

    fn step(
        &self,
        packs: &[Pack],
        params: BatchParams,
        stop: &AtomicBool,
    ) -> Result<Vec<PackResult>> {
        match self {
            Self::Cpu(level) => {
                let vectors = packs.par_chunks(cpu::PACKS_A_VECTOR);
                let results = vectors.map(|packs| cpu::run(packs, params, *level, stop));
                Ok(results.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
            }
            Self::Gpu(stepper) => stepper.run(packs, params, stop),
        }
    }
}
