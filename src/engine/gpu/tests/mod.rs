mod cells;
mod checks;
mod plans;
mod sources;
mod tuning;

use pollster::block_on;

use super::{
    kernel::{Capabilities, Purpose},
    shape::Shape,
    source::Program,
    *,
};
use crate::{engine::testing::*, platform::Clock};

pub(super) use tuning::spend_scripted_time;

/// A rule of every family, and of every weight.
const RULES: [&str; 12] = [
    "life",
    "B34/S34",
    "B/S",
    "wireworld",
    "345/2/4",
    "23/3/256",
    "B2-a/S12",
    "34/2/5H",
    "Example-Ant",
    "bosco",
    "R9,C5,S,B9,NN",
    "R1,C3,S2,B3,NW111101111,012",
];

/// Rewrites a device's shaders before they are compiled, to stand in for a faulty driver.
struct Tampering(fn(Program, String) -> String);

pub(super) fn tampered(gpu: &Gpu, program: Program, wgsl: String) -> String {
    gpu.cached(|| Tampering(|_, wgsl| wgsl)).0(program, wgsl)
}

fn tampered_device(tamper: fn(Program, String) -> String) -> Gpu {
    let gpu = Gpu::for_one_test(None);
    gpu.cached(|| Tampering(tamper));
    gpu
}

fn replaced(wgsl: &str, old: &str, new: &str) -> String {
    assert!(wgsl.contains(old), "the shader has no {old:?}");
    wgsl.replace(old, new)
}

fn as_graphics_card(gpu: &Gpu) -> Gpu {
    gpu.posing_as(wgpu::DeviceType::DiscreteGpu, Clock::default())
}

fn engine(gpu: &Gpu, rule: Rule, edges: Edges, cells: &Grid) -> GpuEngine {
    block_on(GpuEngine::new(gpu, rule, edges, cells)).unwrap()
}

fn each_kernel(gpu: &Gpu, rule: Rule, edges: Edges, cells: &Grid) -> Vec<GpuEngine> {
    let forced = |kernel| {
        let mut engine = engine(gpu, rule, edges, cells);
        engine.force_kernel(kernel);
        engine
    };
    kernels::all(gpu, rule, edges, cells.size()).into_iter().map(forced).collect()
}

fn step(engine: &mut GpuEngine, mut generations: u64) {
    while generations > 0 {
        generations -= block_on(engine.submit(generations, u64::MAX)).unwrap();
    }
}

fn cells_of(engine: &GpuEngine) -> Grid {
    block_on(engine.read(engine.size().at(0, 0))).unwrap()
}
