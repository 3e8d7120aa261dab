//! Compiles each program once for a device.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use wgpu::{BindGroupLayout, BindingType, BufferBindingType, ComputePipeline};

use super::source::Program;
use crate::{error::Result, gpu::Gpu, platform::IS_PAGE};

/// Someone trying rule after rule must not fill memory with old kernels.
pub(super) const MOST_KEPT: usize = 64;

/// Compiled programs.
pub(super) type Pipelines = HashMap<Program, ComputePipeline>;

/// What each kind of program binds.
pub(super) struct Layouts {
    pub(super) step: BindGroupLayout,
    pub(super) survey: BindGroupLayout,
    pub(super) census: BindGroupLayout,
    /// A second group, for the rules that have no circuit.
    pub(super) rule: BindGroupLayout,
}

#[derive(Default)]
struct Compiled(Mutex<Pipelines>);

impl Layouts {
    pub(super) fn of(gpu: &Gpu) -> Arc<Self> {
        gpu.cached(|| Self::new(&gpu.device))
    }

    fn new(device: &wgpu::Device) -> Self {
        let buffer =
            |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let job = buffer(BufferBindingType::Uniform);
        let input = buffer(BufferBindingType::Storage { read_only: true });
        let output = buffer(BufferBindingType::Storage { read_only: false });
        let source = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let destination = BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: wgpu::TextureFormat::Rgba32Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let layout = |label, types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::COMPUTE;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            let descriptor =
                wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries };
            device.create_bind_group_layout(&descriptor)
        };
        Self {
            step: layout("step", &[job, source, destination, input, output]),
            survey: layout("survey", &[job, source, source, output, output]),
            census: layout("census", &[source, output]),
            rule: layout("rule", &[input, output]),
        }
    }

    fn for_program(&self, program: Program) -> Vec<Option<&BindGroupLayout>> {
        let first = match program {
            Program::Step { .. } | Program::Sums { .. } | Program::Tally => &self.step,
            Program::Survey { .. } => &self.survey,
            Program::Census { .. } => &self.census,
        };
        let second = program.takes_rule_data().then_some(&self.rule);
        [first].into_iter().chain(second).map(Some).collect()
    }
}

/// Compiles those of `programs` that the device does not have yet. Nothing here checks them.
pub(super) async fn compile(gpu: &Gpu, programs: &[Program]) -> Result<Pipelines> {
    let compiled = gpu.cached(Compiled::default);
    let mut pipelines = Pipelines::new();
    for &program in programs {
        let known = locked(&compiled.0).get(&program).cloned();
        // The lock is not held while compiling, so that no other thread waits for the compiler.
        let pipeline = match known {
            Some(pipeline) => pipeline,
            None => gpu.with_error_scope(|| create_pipeline(gpu, program)).await?,
        };
        let mut kept = locked(&compiled.0);
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(program, pipeline.clone());
        pipelines.insert(program, pipeline);
    }
    Ok(pipelines)
}

fn create_pipeline(gpu: &Gpu, program: Program) -> ComputePipeline {
    let name = program.to_string();
    log::debug!("compiling {name}");
    let label = Some(name.as_str());
    let wgsl = program.wgsl();
    #[cfg(test)]
    let wgsl = super::tests::tampered(gpu, program, wgsl);
    // A browser demands a directive that naga refuses.
    let directive = match program {
        Program::Step { shape, .. } if IS_PAGE && shape.needs_subgroups() => "enable subgroups; ",
        _ => "",
    };
    let source = wgpu::ShaderSource::Wgsl(format!("{directive}{wgsl}").into());
    let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &Layouts::of(gpu).for_program(program),
        immediate_size: 0,
    });
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout: Some(&layout),
        module: &module,
        entry_point: Some(program.entry_point()),
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[],
            zero_initialize_workgroup_memory: false,
        },
        cache: None,
    })
}

/// Locks a table that is whole even if a thread panicked while holding it.
pub(super) fn locked<T>(table: &Mutex<T>) -> MutexGuard<'_, T> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}
