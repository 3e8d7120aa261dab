//! A batch of packs on the device, and the commands that step it.
//!
//! The kernel works on 32-bit words, so each pack becomes two layers: its low and its high halves.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use wgpu::{BufferUsages, util::DeviceExt};

use super::{kernels::Kernels, tiling::Tiling};
use crate::{
    error::Result,
    gpu::Gpu,
    lab::sweep::{
        pack::{BatchParams, Pack, PackResult},
        plan::LONGEST_PERIOD,
    },
    platform::turns::block_on,
};

pub(super) const LAYERS_A_PACK: usize = 2;

/// Its fields are explained in `shaders/sweep/step.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Params {
    pub(super) size: [u32; 2],
    pub(super) tile: [u32; 2],
    pub(super) margin: [u32; 2],
    pub(super) tiles: [u32; 2],
    pub(super) layers: u32,
    pub(super) generations: u32,
    pub(super) first_ahead: u32,
    pub(super) parity: u32,
}

/// Its fields are explained in `shaders/sweep/step.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Findings {
    pub(super) differing: [u32; LONGEST_PERIOD],
    pub(super) touched_wall: u32,
    pub(super) tiles_stepped: u32,
}

/// What sets one dispatch of a batch apart from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Dispatch {
    /// Which of the two cell buffers is read.
    source: usize,
    generations: u32,
    first_ahead: u32,
    parity: u32,
}

pub(super) struct BatchBuffers<'a> {
    gpu: &'a Gpu,
    kernels: &'a Kernels,
    params: BatchParams,
    tiling: Tiling,
    layers: usize,
    rules: wgpu::Buffer,
    cells: [wgpu::Buffer; 2],
    /// Which of `cells` holds the present generation.
    present: usize,
    /// 1 if that generation is odd.
    parity: u32,
    last: wgpu::Buffer,
    findings: wgpu::Buffer,
    /// The last generation, the next, and the findings.
    readback: wgpu::Buffer,
    bind_groups: HashMap<Dispatch, wgpu::BindGroup>,
    dispatches: u32,
}

impl<'a> BatchBuffers<'a> {
    pub(super) fn new(
        gpu: &'a Gpu,
        kernels: &'a Kernels,
        packs: &[Pack],
        params: BatchParams,
    ) -> Self {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let rules = split_into_layers(packs.iter().map(|pack| &pack.rules[..]));
        let soups = split_into_layers(packs.iter().map(|pack| &pack.cells[..]));
        let layers = LAYERS_A_PACK * packs.len();
        let cell_bytes = size_of_val(&soups[..]) as u64;
        let findings_bytes = (layers * size_of::<Findings>()) as u64;
        Self {
            gpu,
            kernels,
            params,
            tiling: Tiling::new(params.size, params.wraps),
            layers,
            rules: upload(gpu, "sweep rules", cast_slice(&rules), usage),
            cells: [
                upload(gpu, "sweep cells", cast_slice(&soups), usage),
                gpu.buffer("sweep cells", cell_bytes, usage),
            ],
            present: 0,
            parity: 0,
            last: gpu.buffer("sweep last generation", cell_bytes, usage),
            findings: gpu.buffer("sweep findings", findings_bytes, usage),
            readback: gpu.readback_buffer(2 * cell_bytes + findings_bytes),
            bind_groups: HashMap::new(),
            dispatches: 0,
        }
    }

    /// The workgroups of each dispatch.
    pub(super) fn workgroups(&self) -> u64 {
        self.tiling.workgroups(self.layers)
    }

    pub(super) fn step(&mut self, encoder: &mut wgpu::CommandEncoder, generations: u32) {
        self.step_and_compare(encoder, generations, None);
    }

    /// Takes the present generation for the last, runs on to see whether it comes back, and sends
    /// everything to the readback buffer.
    pub(super) fn look_ahead(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let cell_bytes = self.last.size();
        encoder.copy_buffer_to_buffer(&self.cells[self.present], 0, &self.last, 0, None);
        encoder.copy_buffer_to_buffer(&self.last, 0, &self.readback, 0, cell_bytes);
        self.step_and_compare(encoder, 1, Some(1));
        let next = &self.cells[self.present];
        encoder.copy_buffer_to_buffer(next, 0, &self.readback, cell_bytes, cell_bytes);
        self.step_and_compare(encoder, LONGEST_PERIOD as u32 - 1, Some(2));
        // The findings come last, so that their count of tiles vouches for the copies too.
        encoder.copy_buffer_to_buffer(&self.findings, 0, &self.readback, 2 * cell_bytes, None);
    }

    /// `first_ahead` says how far past the last generation the first new one is, if it is past it.
    fn step_and_compare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        generations: u32,
        first_ahead: Option<u32>,
    ) {
        let descriptor = wgpu::ComputePassDescriptor { label: Some("sweep"), ..Default::default() };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        let pipeline =
            if first_ahead.is_some() { &self.kernels.look_ahead } else { &self.kernels.step };
        pass.set_pipeline(pipeline);
        let mut done = 0;
        while done < generations {
            let dispatch = Dispatch {
                source: self.present,
                generations: (generations - done).min(self.tiling.most_generations()),
                first_ahead: first_ahead.map_or(0, |first| first + done),
                parity: self.parity,
            };
            if !self.bind_groups.contains_key(&dispatch) {
                self.bind_groups.insert(dispatch, self.bind(pipeline, dispatch));
            }
            pass.set_bind_group(0, &self.bind_groups[&dispatch], &[]);
            pass.dispatch_workgroups(self.workgroups() as u32, 1, 1);
            done += dispatch.generations;
            self.parity ^= dispatch.generations % 2;
            self.present = 1 - self.present;
            self.dispatches = self.dispatches.wrapping_add(1);
        }
    }

    fn bind(&self, pipeline: &wgpu::ComputePipeline, dispatch: Dispatch) -> wgpu::BindGroup {
        let Tiling { across, down } = self.tiling;
        let params = Params {
            size: [self.params.size.width(), self.params.size.height()],
            tile: [across.blocks, down.blocks],
            margin: [across.margin, down.margin],
            tiles: [across.tiles, down.tiles],
            layers: self.layers as u32,
            generations: dispatch.generations,
            first_ahead: dispatch.first_ahead,
            parity: dispatch.parity,
        };
        let uniform = upload(self.gpu, "sweep params", bytes_of(&params), BufferUsages::UNIFORM);
        let (before, after) = (&self.cells[dispatch.source], &self.cells[1 - dispatch.source]);
        let buffers = [&uniform, &self.rules, before, after, &self.last, &self.findings];
        let layout = pipeline.get_bind_group_layout(0);
        self.gpu.bind("sweep", &layout, buffers.map(wgpu::Buffer::as_entire_binding))
    }

    /// Waits for [`Self::look_ahead`]. Fails if the device has not done all that it was given.
    pub(super) fn read_results(&self) -> Result<Vec<PackResult>> {
        let words = block_on(self.gpu.read_buffer(&self.readback))?;
        let cells = self.params.size.cells() as usize;
        let (last, rest) = words.split_at(self.layers * cells);
        let (next, findings) = rest.split_at(self.layers * cells);
        let findings: &[Findings] = cast_slice(findings);

        let tiles_given = self.tiling.tiles_a_layer().wrapping_mul(self.dispatches);
        if findings.iter().any(|layer| layer.tiles_stepped != tiles_given) {
            return Err(self.gpu.fail("it dropped some of its work"));
        }
        let result = |pack: usize| {
            let words = pack * LAYERS_A_PACK * cells..(pack + 1) * LAYERS_A_PACK * cells;
            let (low, high) = (findings[LAYERS_A_PACK * pack], findings[LAYERS_A_PACK * pack + 1]);
            PackResult {
                last: join_layers(&last[words.clone()]),
                next: join_layers(&next[words]),
                differing: std::array::from_fn(|n| join(low.differing[n], high.differing[n])),
                touched_wall: join(low.touched_wall, high.touched_wall),
            }
        };
        Ok((0..self.layers / LAYERS_A_PACK).map(result).collect())
    }
}

fn upload(gpu: &Gpu, label: &str, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    let descriptor = wgpu::util::BufferInitDescriptor { label: Some(label), contents, usage };
    gpu.device.create_buffer_init(&descriptor)
}

/// For each pack, the low halves of its words and then the high halves.
fn split_into_layers<'a>(packs: impl Iterator<Item = &'a [u64]>) -> Vec<u32> {
    let mut layers = Vec::new();
    for words in packs {
        layers.extend(words.iter().map(|&word| word as u32));
        layers.extend(words.iter().map(|&word| (word >> 32) as u32));
    }
    layers
}

/// The words of one pack, from its two layers.
fn join_layers(layers: &[u32]) -> Vec<u64> {
    let (low, high) = layers.split_at(layers.len() / 2);
    low.iter().zip(high).map(|(&low, &high)| join(low, high)).collect()
}

fn join(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
