//! Which methods a sweep uses, and in which order.
//!
//! A bounded world keeps its size, and needs one method. On the open plane most soups of some rules
//! stay small, while others spread at a cell a generation, and only running them tells which. So
//! each begins with the method that suits small worlds, and moves on if it outgrows that. The work
//! that is thrown away is small beside that of the larger world.

use std::cell::RefCell;

use super::{
    cpu::PACKS_A_VECTOR,
    gpu::{self, PackStepper},
    method::{Method, Packer},
    pack::WORLDS_A_PACK,
    plan::Plan,
};
use crate::{
    engine::{Choice, Device, Engine, EngineRequest, Workload, choose, cpu::level},
    error::Result,
    gpu::Gpu,
    grid::{Edges, Size},
    platform::turns::block_on,
};

/// Above this size a pack strains the CPU's cache, and an ordinary engine is as fast.
const LARGEST_CPU_PACK: u64 = 1 << 15;
/// Up to this size, even an almost empty pack costs less than compiling a kernel for each rule.
const SMALL_WORLD: u64 = 1 << 16;
/// From this size on, one soup keeps every core busy, and several would strain memory.
pub(super) const LARGE_WORLD: u64 = 1 << 23;
/// A world that has grown is mostly empty, so it keeps a core of its own until it is this large.
const LARGE_GROWN_WORLD: u64 = 1 << 26;
/// The cells on each side of a soup in the first packs on the open plane. Most ash stays within it.
const ROOM_FOR_ASH: u64 = 40;
/// Fewer cell updates than this are done on the CPU before a GPU has started.
const GPU_WORTHY_UPDATES: f64 = 2e11;

/// Opens and checks a GPU, if one is asked for or is worth it.
pub(super) fn choose_methods(plan: &Plan, request: &EngineRequest) -> Result<Vec<Method>> {
    let gpu_packs = gpu_pack_sizes(plan);
    let cells = gpu_packs.last().map_or(0, |size| size.cells());
    let updates = plan.packable_worlds() as f64 * cells as f64 * plan.conditions.generations as f64;
    let workload = if updates > GPU_WORTHY_UPDATES { Workload::Heavy } else { Workload::Light };

    let stepper = RefCell::new(None);
    let vet = async |gpu: &Gpu| {
        // An ordinary engine checks its own kernels.
        if !gpu_packs.is_empty() {
            stepper.replace(Some(PackStepper::new(gpu.clone())?));
        }
        Ok(())
    };
    let methods = match block_on(choose(request, workload, vet))? {
        Choice::Cpu => cpu_methods(plan, request.engine),
        Choice::Reference => alone_methods(plan, Engine::Reference, request.clone()),
        Choice::Gpu(gpu) => {
            let engine = if request.is_auto() { Engine::Auto } else { Engine::Gpu };
            let for_large_worlds =
                EngineRequest { engine, device: Device::Open(gpu), memory: None };
            match stepper.take() {
                Some(stepper) => gpu_methods(plan, &stepper, for_large_worlds),
                None => vec![one_at_a_time(for_large_worlds)],
            }
        }
    };
    let names: Vec<_> = methods.iter().map(Method::to_string).collect();
    log::info!("the sweep runs its worlds {}", names.join("; if they outgrow that, "));
    Ok(methods)
}

/// `engine` is what very large worlds get: the CPU, or `auto`.
pub(super) fn cpu_methods(plan: &Plan, engine: Engine) -> Vec<Method> {
    let mut methods = Vec::new();
    if let Some(&size) = pack_sizes(plan, LARGEST_CPU_PACK).first() {
        // The CPU steps several packs for the price of one. Packs that worlds can outgrow save less,
        // and are worth it only if all of those are full.
        let can_be_outgrown = Some(size) != plan.conditions.light_cone();
        let least_packs = if can_be_outgrown { PACKS_A_VECTOR } else { 1 };
        if plan.packable_worlds() >= (least_packs * WORLDS_A_PACK) as u64 {
            methods.push(Method::Packed(Packer::Cpu(level::widest()), size));
        }
    }
    methods.extend(alone_methods(plan, Engine::Cpu, EngineRequest::new(engine, None)));
    methods
}

/// Worlds that outgrow their packs go to the CPU even so. On the GPU they would run one at a time,
/// each with a kernel to compile and too few cells to keep the device busy.
pub(super) fn gpu_methods(
    plan: &Plan,
    stepper: &PackStepper,
    for_large_worlds: EngineRequest,
) -> Vec<Method> {
    let mut sizes = gpu_pack_sizes(plan);
    if stepper.is_software() {
        // Only a graphics card steps a whole light cone faster than the CPU steps what is alive.
        sizes.truncate(1);
    }
    let packed = |size| Method::Packed(Packer::Gpu(stepper.clone()), size);
    let alone = alone_methods(plan, Engine::Cpu, for_large_worlds);
    sizes.into_iter().map(packed).chain(alone).collect()
}

/// Small worlds run side by side, a core each. Large ones take turns.
fn alone_methods(plan: &Plan, engine: Engine, for_large_worlds: EngineRequest) -> Vec<Method> {
    let mut methods = Vec::new();
    if plan.conditions.size.cells() < LARGE_WORLD {
        // Open worlds differ greatly in cost. With several to a core, no core waits long for another.
        // Small worlds are so quick that waking the cores for each would take much of the time.
        let is_small = plan.conditions.size.cells() <= SMALL_WORLD;
        let worlds_a_core = if plan.conditions.edges == Edges::Open || is_small { 8 } else { 1 };
        methods.push(Method::Alone {
            request: EngineRequest::new(engine, None),
            worlds_a_wave: worlds_a_core * rayon::current_num_threads(),
            most_cells: LARGE_GROWN_WORLD,
        });
    }
    methods.push(one_at_a_time(for_large_worlds));
    methods
}

fn one_at_a_time(request: EngineRequest) -> Method {
    Method::Alone { request, worlds_a_wave: 1, most_cells: u64::MAX }
}

fn gpu_pack_sizes(plan: &Plan) -> Vec<Size> {
    // A pack costs the same however few worlds are in it.
    let fills_a_pack = plan.packable_worlds() >= WORLDS_A_PACK as u64;
    pack_sizes(plan, if fills_a_pack { gpu::MOST_CELLS } else { SMALL_WORLD })
}

/// The grids of at most this many cells that are worth packing worlds on, smallest first.
fn pack_sizes(plan: &Plan, most_cells: u64) -> Vec<Size> {
    let conditions = plan.conditions;
    // Packs know no other edges.
    let has_plain_edges = matches!(conditions.edges, Edges::Wrap | Edges::Dead | Edges::Open);
    if !has_plain_edges || plan.packable_worlds() == 0 {
        return Vec::new();
    }
    let light_cone = conditions.light_cone();
    let mut sizes = Vec::new();
    if conditions.edges == Edges::Open
        && light_cone.is_none_or(|size| size.cells() > LARGEST_CPU_PACK)
    {
        sizes.extend(conditions.with_room(ROOM_FOR_ASH.min(conditions.reach())));
    }
    sizes.extend(light_cone);
    sizes.dedup();
    sizes.retain(|size| size.cells() <= most_cells);
    sizes
}
