//! The census's shader with its buffers, and the commands that step a batch.

use std::sync::atomic::AtomicBool;

use bytemuck::{Pod, Zeroable};
use wgpu::{Buffer, BufferUsages};

use super::stepped::{Listed, Outcome, PASS, Stepped};
use crate::{
    engine::gpu::with_circuit,
    error::Result,
    gpu::Gpu,
    grid::NamedSoup,
    platform::{Stop, turns::block_on},
    rule::Rule,
};

/// The slots of a world's hash table, and the most that it fills.
const SLOTS: u32 = 1024;
const MOST_BLOCKS: u32 = 896;
const BLOCK_BYTES: usize = 32;
/// Mesa's software driver ends a shader's loops after 65,535 rounds in all.
const PASSES_A_DISPATCH: u32 = 24;
const DISPATCHES_A_SUBMISSION: u32 = 8;
/// A batch has at most this many soups for each world that is stepped at once.
const SOUPS_A_WORLD: usize = 8;
/// The ash of a batch has room for so many blocks a soup, which is about twice what Life needs.
const ASH_BLOCKS_A_SOUP: usize = 48;

/// Its fields are explained in `shaders/census/soups.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Batch {
    pub(super) soups: u32,
    pub(super) most_passes: u32,
    pub(super) begun: u32,
    pub(super) finished: u32,
    pub(super) ash_blocks: u32,
}

/// The size of the shader's `World`, which only it reads.
pub(super) const WORLD_BYTES: usize = 20;

pub(super) fn source(rule: Rule) -> String {
    let numbers = [
        ("SLOTS", SLOTS),
        ("MOST_BLOCKS", MOST_BLOCKS),
        ("PASSES_A_DISPATCH", PASSES_A_DISPATCH),
        ("GENERATIONS", PASS as u32),
        ("HALVES", 4),
        ("TEXELS", 8),
    ];
    with_circuit(rule, &numbers, include_str!("../../../../shaders/census/soups.wgsl"))
}

pub(super) struct Kernel {
    pub(super) gpu: Gpu,
    /// How many soups are stepped at once, a workgroup each.
    pub(super) worlds: usize,
    pipeline: wgpu::ComputePipeline,
    bind_group: wgpu::BindGroup,
    batch: Buffer,
    soups: Buffer,
    outcomes: Buffer,
    ash: Buffer,
}

impl Kernel {
    pub(super) fn new(gpu: Gpu, source: &str) -> Result<Self> {
        block_on(gpu.with_error_scope(|| Self::create(gpu.clone(), source)))
    }

    fn create(gpu: Gpu, source: &str) -> Self {
        let worlds = if gpu.is_software() { 64 } else { 2048 };
        let most_soups = worlds * SOUPS_A_WORLD;
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let buffers = [
            size_of::<Batch>(),
            most_soups * size_of::<[u32; 32]>(),
            worlds * WORLD_BYTES,
            worlds * SLOTS as usize * BLOCK_BYTES,
            worlds * MOST_BLOCKS as usize * size_of::<Listed>(),
            most_soups * size_of::<Outcome>(),
            most_soups * ASH_BLOCKS_A_SOUP * size_of::<Listed>(),
        ]
        .map(|bytes| gpu.buffer("soups", bytes as u64, usage));
        let pipeline = gpu.compute_pipeline("soups", source);
        let layout = pipeline.get_bind_group_layout(0);
        let bind_group = gpu.bind("soups", &layout, buffers.iter().map(Buffer::as_entire_binding));
        let [batch, soups, _, _, _, outcomes, ash] = buffers;
        Self { gpu, worlds, pipeline, bind_group, batch, soups, outcomes, ash }
    }

    pub(super) fn most_soups(&self) -> usize {
        self.worlds * SOUPS_A_WORLD
    }

    /// Steps each soup until it looks settled or outgrows its table, for at most `generations`.
    /// After an error the buffers hold unfinished worlds, so it must not be called again.
    pub(super) fn step(
        &self,
        soups: impl Iterator<Item = NamedSoup>,
        generations: u64,
        stop: &AtomicBool,
    ) -> Result<Stepped> {
        let soups = Vec::from_iter(soups.map(|soup| soup.rows));
        let most_passes = (generations / PASS) as u32;
        let mut batch = Batch { soups: soups.len() as u32, most_passes, ..Batch::default() };
        block_on(self.gpu.with_error_scope(|| {
            self.gpu.queue.write_buffer(&self.soups, 0, bytemuck::cast_slice(&soups));
            self.gpu.queue.write_buffer(&self.batch, 0, bytemuck::bytes_of(&batch));
        }))?;

        // A dispatch that is dropped only delays the worlds. If too many are, the work never ends.
        let dispatches = (SOUPS_A_WORLD as u32 + 1) * (most_passes / PASSES_A_DISPATCH + 1);
        for _ in 0..dispatches.div_ceil(DISPATCHES_A_SUBMISSION) {
            stop.check()?;
            let words = self.read(&[(&self.batch, size_of::<Batch>())], DISPATCHES_A_SUBMISSION)?;
            batch = *bytemuck::from_bytes(bytemuck::cast_slice(&words));
            if batch.finished as usize == soups.len() {
                let blocks = (batch.ash_blocks as usize).min(self.most_soups() * ASH_BLOCKS_A_SOUP);
                let outcomes = (&self.outcomes, soups.len() * size_of::<Outcome>());
                let words = self.read(&[outcomes, (&self.ash, blocks * size_of::<Listed>())], 0)?;
                return Ok(Stepped { words, soups: soups.len() });
            }
        }
        Err(self.gpu.fail("it dropped some of its work"))
    }

    /// Dispatches the kernel so many times, and then reads the first bytes of some buffers.
    fn read(&self, parts: &[(&Buffer, usize)], dispatches: u32) -> Result<Vec<u32>> {
        let record = |encoder: &mut wgpu::CommandEncoder, readback: &Buffer| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bind_group, &[]);
            (0..dispatches).for_each(|_| pass.dispatch_workgroups(self.worlds as u32, 1, 1));
            drop(pass);
            let mut offset = 0;
            for &(buffer, bytes) in parts {
                encoder.copy_buffer_to_buffer(buffer, 0, readback, offset, bytes as u64);
                offset += bytes as u64;
            }
        };
        let readback = block_on(self.gpu.with_error_scope(|| {
            let readback = self.gpu.readback_buffer(parts.iter().map(|part| part.1 as u64).sum());
            self.gpu.submit("soups", |encoder| record(encoder, &readback));
            readback
        }))?;
        block_on(self.gpu.read_buffer(&readback))
    }
}
