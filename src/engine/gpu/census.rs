//! Counts cells on the GPU, so that only a few numbers come back.

use wgpu::{BindingResource::TextureView, BufferUsages};

use super::{board::Board, pipelines::Layouts, plan::census_workgroups, tally::WORK_UNDONE};
use crate::{
    error::Result,
    gpu::Gpu,
    grid::{Census, Rect},
    rule::{Counted, Rule},
};

/// `Totals` in `shaders/step/census.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Totals {
    pub(super) population: [u32; 16],
    pub(super) firing: [u32; 16],
    pub(super) bounds: [u32; 4],
    pub(super) workgroups: u32,
}

impl Board {
    /// Counts with `pipeline`, which is the census program of `rule`.
    pub(super) async fn census(
        &self,
        gpu: &Gpu,
        pipeline: &wgpu::ComputePipeline,
        rule: Rule,
    ) -> Result<Census> {
        let [across, down] = census_workgroups(self.size);
        let bytes = size_of::<Totals>() as u64;
        let count = |encoder: &mut wgpu::CommandEncoder, readback: &wgpu::Buffer| {
            let totals =
                gpu.buffer("totals", bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
            let resources = [TextureView(&self.current().view), totals.as_entire_binding()];
            let bindings = gpu.bind("census", &Layouts::of(gpu).census, resources);
            let descriptor =
                wgpu::ComputePassDescriptor { label: Some("census"), ..Default::default() };
            let mut pass = encoder.begin_compute_pass(&descriptor);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(across, down, 1);
            drop(pass);
            encoder.copy_buffer_to_buffer(&totals, 0, readback, 0, bytes);
        };
        let words = self.tally.read_checked(gpu, "census", bytes, count).await?;
        let totals: Totals = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words));
        if totals.workgroups != across * down {
            return Err(gpu.fail(WORK_UNDONE));
        }
        Ok(totals.census(rule))
    }
}

impl Totals {
    fn census(&self, rule: Rule) -> Census {
        let sum = |counters: [u32; 16]| counters.into_iter().map(u64::from).sum();
        let [left, top, right, bottom] = self.bounds;
        let (x, y) = (!left, !top);
        Census {
            population: sum(if rule.describe().counted == Counted::NotEmpty {
                self.population
            } else {
                self.firing
            }),
            heads: rule.has_wires().then(|| sum(self.firing)),
            // A wrong kernel can return any bounds, and its check must get to see them.
            bounding_box: (right > 0).then(|| Rect {
                x: x.into(),
                y: y.into(),
                width: right.saturating_sub(x),
                height: bottom.saturating_sub(y),
            }),
        }
    }
}
