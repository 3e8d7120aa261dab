//! Steps thousands of soups at once, each until it looks settled.
//!
//! The GPU proves nothing. It hands over each soup's cells at some generation, and the CPU takes it
//! from there as it would any world. So the counts are the CPU's own, whenever the GPU lets go.

mod kernel;
mod stepped;
#[cfg(test)]
mod tests;

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{plane::Plane, soups::cells_of};
use crate::{
    error::{Error, Result},
    gpu::Gpu,
    grid::{NamedSoup, SoupSymmetry},
    platform::Instant,
    rule::Rule,
};
use kernel::Kernel;

pub(super) use stepped::Stepped;

/// Batches grow until they take this long, which is also how long a slow device keeps Ctrl+C waiting.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// The check before first use: enough soups to meet every path of the kernel, for a few dispatches.
const CHECKED_SOUPS: usize = 24;
const CHECKED_GENERATIONS: u64 = 600;

/// The kernel on a device where it has been seen to give the CPU's cells.
pub(super) struct SoupStepper {
    device: Mutex<Device>,
    has_failed: AtomicBool,
}

struct Device {
    kernel: Kernel,
    /// How many soups of no symmetry the next batch has.
    batch: usize,
}

/// One thread's use of the device.
pub(super) struct Turn<'a> {
    device: MutexGuard<'a, Device>,
    has_failed: &'a AtomicBool,
}

impl SoupStepper {
    pub(super) fn new(gpu: Gpu, rule: Rule) -> Result<Self> {
        if !rule.describe().has_circuit {
            return Err(Error::Gpu(format!("a census of {rule} runs only on the CPU")));
        }
        Self::checked(Kernel::new(gpu, &kernel::source(rule))?, rule)
    }

    fn checked(kernel: Kernel, rule: Rule) -> Result<Self> {
        let soups = || (0..CHECKED_SOUPS).map(|number| NamedSoup::labelled(&format!("{number}")));
        let stepped = kernel.step(soups(), CHECKED_GENERATIONS, &AtomicBool::new(false))?;
        let (mut plane, mut cells) = (Plane::new(rule), Vec::new());
        for (index, soup) in soups().enumerate() {
            let generation = stepped.read(index, &mut cells).unwrap_or(0);
            plane.load(&cells_of(&soup));
            plane.advance(generation.min(CHECKED_GENERATIONS));
            if generation == 0 || plane.cells() != cells {
                let name = &kernel.gpu.info.name;
                return Err(Error::Gpu(format!("{name} gives wrong cells in a test census")));
            }
        }
        let batch = kernel.worlds;
        Ok(Self { device: Mutex::new(Device { kernel, batch }), has_failed: false.into() })
    }

    pub(super) fn works(&self) -> bool {
        !self.has_failed.load(Relaxed)
    }

    pub(super) fn take_turn(&self) -> Turn<'_> {
        let device = self.device.lock().unwrap_or_else(PoisonError::into_inner);
        Turn { device, has_failed: &self.has_failed }
    }
}

impl Turn<'_> {
    /// How many soups to step next. Larger soups leave more ash, for which there must be room.
    pub(super) fn batch(&self, symmetry: SoupSymmetry) -> u64 {
        self.device.batch.min(self.device.kernel.most_soups() / symmetry.quarters()) as u64
    }

    /// Steps each soup for at most `generations`. If the device fails, none is stepped.
    pub(super) fn step(
        &mut self,
        soups: impl Iterator<Item = NamedSoup>,
        generations: u64,
        stop: &AtomicBool,
    ) -> Stepped {
        if self.has_failed.load(Relaxed) {
            return Stepped::default();
        }
        let began = Instant::now();
        let stepped = self.device.kernel.step(soups, generations, stop).unwrap_or_else(|why| {
            if !matches!(why, Error::Stopped) {
                self.has_failed.store(true, Relaxed);
                log::warn!("{why}; the CPU goes on, and no soup is lost");
            }
            Stepped::default()
        });
        if began.elapsed() < BATCH_TIME {
            self.device.batch = self.device.kernel.most_soups().min(2 * self.device.batch);
        }
        stepped
    }
}
