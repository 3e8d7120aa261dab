//! Steps packs on the GPU. The rules are data, so nothing is compiled for them.

mod buffers;
mod kernels;
#[cfg(test)]
mod tests;
mod tiling;

use std::{
    sync::{Arc, Mutex, PoisonError, atomic::AtomicBool},
    time::Instant,
};

use super::{
    cpu,
    lists::RuleBits,
    pack::{BatchParams, Pack, PackResult, WORLDS_A_PACK},
    plan::{Conditions, Trial},
};
use crate::{
    engine::cpu::level,
    error::{Error, Result},
    gpu::Gpu,
    grid::{Edges, Size},
    platform::{Stop, turns::block_on},
};
use buffers::BatchBuffers;
use kernels::Kernels;

/// The most cells in all the packs of a batch. They fill 16 MiB, which every adapter can bind.
pub(super) const MOST_CELLS: u64 = 1 << 21;
const MOST_PACKS: u64 = 1024;

/// The sweep's kernels on a device, where they have been seen to give the CPU's cells.
#[derive(Clone)]
pub(super) struct PackStepper {
    gpu: Gpu,
    for_torus: Kernels,
    for_walls: Kernels,
    /// Held while a batch steps. Batches that shared the device would all finish together, and
    /// leave it idle while the CPU prepared the next ones.
    turn: Arc<Mutex<()>>,
}

impl PackStepper {
    pub(super) fn new(gpu: Gpu) -> Result<Self> {
        Self::from_shader(gpu, kernels::SHADER)
    }

    fn from_shader(gpu: Gpu, shader: &str) -> Result<Self> {
        let compile = |wraps| block_on(gpu.with_error_scope(|| Kernels::new(&gpu, shader, wraps)));
        let (for_torus, for_walls) = (compile(true)?, compile(false)?);
        let stepper = Self { gpu, for_torus, for_walls, turn: Arc::default() };
        let began = Instant::now();
        stepper.check_against_cpu()?;
        log::info!("the sweep's kernels passed their check in {:.1?}", began.elapsed());
        Ok(stepper)
    }

    /// Runs random rules through each kernel, over several dispatches and workgroups.
    fn check_against_cpu(&self) -> Result<()> {
        let several_tiles = Size::clamped(67, 66);
        let one_tile = Size::clamped(64, 35);
        for (size, edges) in [(several_tiles, Edges::Wrap), (one_tile, Edges::Dead)] {
            let conditions = Conditions { size, edges, generations: 5 };
            let packs = [Pack::new(&assorted_trials(), conditions, size)?];
            let wraps = edges == Edges::Wrap;
            let params = BatchParams { size, wraps, generations: conditions.generations };
            let never = AtomicBool::new(false);
            if self.run(&packs, params, &never)?
                != cpu::run(&packs, params, level::widest(), &never)?
            {
                let name = &self.gpu.info.name;
                return Err(Error::Gpu(format!("{name} gives wrong cells in a test sweep")));
            }
        }
        Ok(())
    }

    pub(super) fn is_software(&self) -> bool {
        self.gpu.is_software()
    }

    /// Enough packs to keep the device busy, and few enough for rows to come often.
    pub(super) fn packs_at_once(&self, size: Size) -> usize {
        let cells = if self.gpu.is_software() { MOST_CELLS / 32 } else { MOST_CELLS };
        (cells / size.cells()).clamp(1, MOST_PACKS) as usize
    }

    pub(super) fn run(
        &self,
        packs: &[Pack],
        params: BatchParams,
        stop: &AtomicBool,
    ) -> Result<Vec<PackResult>> {
        let gpu = &self.gpu;
        let kernels = if params.wraps { &self.for_torus } else { &self.for_walls };
        let upload = || BatchBuffers::new(gpu, kernels, packs, params);
        let mut buffers = block_on(gpu.with_error_scope(upload))?;
        let most = self.generations_a_submission(buffers.workgroups());

        let turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let mut left = params.generations;
        let mut previous = None;
        while left > 0 {
            stop.check()?;
            let generations = left.min(most);
            left -= generations;
            let submission = self.submit(|encoder| buffers.step(encoder, generations as u32))?;
            // The device has the next submission in hand while this thread waits for the previous.
            if let Some(previous) = previous.replace(gpu.fence(Some(submission))) {
                block_on(gpu.finish_up_to(previous))?;
            }
        }
        self.submit(|encoder| buffers.look_ahead(encoder))?;
        drop(turn);
        buffers.read_results()
    }

    fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<wgpu::SubmissionIndex> {
        block_on(self.gpu.with_error_scope(|| self.gpu.submit("sweep", record)))
    }

    /// A submission must end long before a driver's watchdog loses patience.
    fn generations_a_submission(&self, workgroups: u64) -> u64 {
        let workgroup_generations = if self.gpu.is_software() { 1 << 13 } else { 1 << 18 };
        let whole_dispatches = u64::from(tiling::BLOCK_SIDE);
        (workgroup_generations / workgroups).clamp(1, 1024).next_multiple_of(whole_dispatches)
    }
}

/// A pack's worth of rules from all over the list, each with a soup of its own.
fn assorted_trials() -> Vec<Trial> {
    let trial = |number: u32| {
        let scrambled = number.wrapping_mul(0x9e37_79b9) >> (32 - RuleBits::COUNT);
        Trial { rule: RuleBits(scrambled).rule(), density: 0.3, seed: number.into() }
    };
    (0..WORLDS_A_PACK as u32).map(trial).collect()
}
