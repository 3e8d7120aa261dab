//! The sweep's shader, compiled for each kind of edge, with and without the look for a period.

use crate::gpu::Gpu;

pub(super) const SHADER: &str = include_str!("../../../../shaders/sweep/step.wgsl");

/// The two pipelines for one kind of edge.
#[derive(Clone)]
pub(super) struct Kernels {
    pub(super) step: wgpu::ComputePipeline,
    /// Also compares each new generation with the last one of the run.
    pub(super) look_ahead: wgpu::ComputePipeline,
}

impl Kernels {
    pub(super) fn new(gpu: &Gpu, shader: &str, wraps: bool) -> Self {
        Self {
            step: gpu.compute_pipeline("sweep", &variant(shader, wraps, false)),
            look_ahead: gpu.compute_pipeline("sweep", &variant(shader, wraps, true)),
        }
    }
}

/// Complete WGSL. These choices are constants because a software driver runs both sides of a branch.
pub(super) fn variant(shader: &str, wraps: bool, looks_ahead: bool) -> String {
    format!("const WRAPS = {wraps};\nconst LOOKS_AHEAD = {looks_ahead};\n{shader}")
}
