//! The stepping kernels, and which of them suit a world on an adapter.

use super::{
    job::{texel_rows, words_across},
    shape::{Block, Shape, Strip, Team, Tiling},
    source::{Program, Seam},
};
use crate::{
    engine::Layout,
    gpu::Gpu,
    grid::{Edges, Size},
    rule::Rule,
};

/// Every WebGPU adapter allows this many threads in a workgroup.
const BLOCK_THREADS: u32 = 256;
/// The most threads that a GPU's core runs in step.
const WIDEST_WAVE: u32 = 64;

/// What is known of an adapter before anything is timed on it.
#[derive(Clone, Debug)]
pub(super) struct Capabilities {
    pub(super) kind: wgpu::DeviceType,
    /// The largest subgroup that it reports, if it has subgroups. Only speed depends on the figure.
    pub(super) subgroup: Option<u32>,
    pub(super) limits: wgpu::Limits,
}

/// What a kernel is meant for. `docs/kernels.md` has their shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    /// A grid that fits one workgroup.
    Whole,
    /// The most workgroups and the fewest dispatches, for grids that cannot fill the GPU.
    Small,
    /// Grids that fill the GPU with blocks, but not with strips.
    Medium,
    /// As `Medium`, with half the dispatches. Needs twice the workgroup memory.
    Broad,
    /// Keeps the most of its work. Needs subgroups.
    Large,
    /// As `Large`, one word wide: less memory traffic for one plane, fewer registers for two.
    Deep,
    /// As `Large`, three words wide, for a graphics card with registers to spare. Its workgroups are
    /// narrow, since AMD's recent GPUs shuffle quickly only among 32 threads.
    Wide,
    /// `Wide` for Life, with the circuit that suits three-input gates.
    Fused,
    /// For a software driver, `Large` with half the generations. Which is faster depends on the processor.
    Shallow,
    /// Strips that need no optional feature.
    Portable,
    /// Holds more than a GPU has registers for, to spare a software driver's slow texture reads.
    Software,
    /// One generation a pass, for single steps and remainders.
    Single,
    /// Rule tables. No other kernel can run them, and it runs nothing else.
    Table,
    /// Larger than Life, whose neighbours are added up from running sums.
    Sums,
}

impl Purpose {
    /// The simplest come first. A kernel that fails its check gives way to these, in this order.
    const ALL: [Self; 14] = [
        Self::Portable,
        Self::Software,
        Self::Small,
        Self::Medium,
        Self::Broad,
        Self::Whole,
        Self::Large,
        Self::Deep,
        Self::Wide,
        Self::Fused,
        Self::Shallow,
        Self::Single,
        Self::Table,
        Self::Sums,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Whole => "whole",
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Broad => "broad",
            Self::Large => "large",
            Self::Deep => "deep",
            Self::Wide => "wide",
            Self::Fused => "fused",
            Self::Shallow => "shallow",
            Self::Portable => "portable",
            Self::Software => "software",
            Self::Single => "single",
            Self::Table => "table",
            Self::Sums => "sums",
        }
    }
}

/// A way to step a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kernel {
    pub(super) purpose: Purpose,
    pub(super) shape: Shape,
    /// The most texel rows that a thread writes, if the shape is a strip.
    pub(super) tallest_strip: u32,
}

impl Kernel {
    /// The kernel for a purpose, if the adapter can run one for this world.
    pub(super) fn new(purpose: Purpose, layout: Layout, adapter: &Capabilities) -> Option<Self> {
        if !layout.rule.describe().has_circuit {
            let only = if layout.rule.table().is_some() { Purpose::Table } else { Purpose::Sums };
            return (purpose == only).then_some(Self {
                purpose,
                shape: Shape::Texels,
                tallest_strip: 0,
            });
        }
        let is_software = adapter.kind == wgpu::DeviceType::Cpu;
        // A workgroup sleeps or wakes as one, so a software driver gets the narrowest it can fill.
        let team_threads = match adapter.subgroup {
            Some(lanes) if is_software => lanes.clamp(8, WIDEST_WAVE),
            _ => WIDEST_WAVE,
        };
        let is_fused = purpose == Purpose::Fused;
        let strip = |team, words, generations, threads, tallest_strip| Self {
            purpose,
            shape: Shape::Strip(Strip { team, words, generations, threads, is_fused }),
            tallest_strip,
        };
        let part = |texels, generations| Self {
            purpose,
            shape: Shape::Part { block: Block { texels, threads: BLOCK_THREADS }, generations },
            tallest_strip: 0,
        };
        let kernel = match (purpose, Weight::of(layout.rule)) {
            (Purpose::Whole, _) => {
                Self { purpose, shape: Shape::Whole(whole_block(layout)?), tallest_strip: 0 }
            }
            (Purpose::Table | Purpose::Sums, _) => return None,
            (Purpose::Small, _) => part(1, 32),
            (Purpose::Medium, _) => part(2, 16),
            (Purpose::Broad, Weight::Heavy) => return None,
            (Purpose::Broad, _) => part(4, 32),
            (Purpose::Large, Weight::Heavy) => strip(Team::Subgroup, 1, 4, team_threads, 32),
            // A software driver has registers enough, and slow texture reads to spread over more work.
            (Purpose::Large, Weight::OnePlane) if is_software => {
                strip(Team::Subgroup, 2, 16, team_threads, 64)
            }
            (Purpose::Large, _) => strip(Team::Subgroup, 2, 8, team_threads, 32),
            (Purpose::Deep, Weight::OnePlane) => strip(Team::Subgroup, 1, 16, team_threads, 64),
            (Purpose::Deep, Weight::TwoPlanes) => strip(Team::Subgroup, 1, 8, team_threads, 32),
            (Purpose::Deep, Weight::Heavy) => return None,
            (Purpose::Fused, _) if layout.rule != Rule::LIFE => return None,
            (Purpose::Wide | Purpose::Fused, Weight::OnePlane) if !is_software => {
                strip(Team::Subgroup, 3, 8, 32, 64)
            }
            (Purpose::Wide | Purpose::Fused, _) => return None,
            (Purpose::Shallow, Weight::OnePlane) if is_software => {
                strip(Team::Subgroup, 2, 8, team_threads, 64)
            }
            (Purpose::Shallow, _) => return None,
            (Purpose::Portable, Weight::Heavy) => strip(Team::Solo, 2, 4, 64, 16),
            (Purpose::Portable, _) => strip(Team::Solo, 4, 4, 64, 16),
            (Purpose::Software, _) if !is_software => return None,
            (Purpose::Software, Weight::Heavy) => strip(Team::Solo, 3, 4, 8, 32),
            (Purpose::Software, _) => strip(Team::Solo, 5, 8, 8, 64),
            (Purpose::Single, Weight::OnePlane) => strip(Team::Solo, 5, 1, 32, 8),
            (Purpose::Single, Weight::TwoPlanes) => strip(Team::Solo, 3, 1, 32, 8),
            (Purpose::Single, Weight::Heavy) => strip(Team::Solo, 2, 1, 32, 8),
        };
        adapter.can_run(kernel.shape).then_some(kernel)
    }

    /// Every kernel that the adapter can run for this world, the simplest first.
    pub(super) fn all(layout: Layout, adapter: &Capabilities) -> Vec<Self> {
        Purpose::ALL.into_iter().filter_map(|purpose| Self::new(purpose, layout, adapter)).collect()
    }

    /// Every kernel that a graphics card or a software driver could run for this world.
    pub(super) fn on_any_adapter(layout: Layout) -> Vec<Self> {
        let limits =
            wgpu::Limits { max_compute_workgroup_storage_size: u32::MAX, ..Default::default() };
        let mut kernels = Vec::new();
        for kind in [wgpu::DeviceType::DiscreteGpu, wgpu::DeviceType::Cpu] {
            let adapter =
                Capabilities { kind, subgroup: Some(WIDEST_WAVE), limits: limits.clone() };
            for kernel in Self::all(layout, &adapter) {
                if !kernels.contains(&kernel) {
                    kernels.push(kernel);
                }
            }
        }
        kernels
    }

    /// The same kernels, with the one that is likely to be fastest moved to the front.
    pub(super) fn likeliest_first(layout: Layout, adapter: &Capabilities) -> Vec<Self> {
        let guesses = guesses(layout, adapter.kind);
        let mut kernels = Self::all(layout, adapter);
        let best = guesses.iter().find_map(|&purpose| Self::new(purpose, layout, adapter));
        kernels.sort_by_key(|&kernel| Some(kernel) != best);
        kernels
    }

    pub(super) fn program(self, layout: Layout) -> Program {
        let seam = Seam::of(layout.edges, layout.size);
        Program::Step { rule: layout.rule, seam, shape: self.shape }
    }

    /// Whether it can pass over the tiles that the survey finds quiet.
    pub(super) fn has_tiles(self) -> bool {
        !matches!(self.purpose, Purpose::Whole | Purpose::Sums)
    }

    pub(super) fn tiling(self, size: Size) -> Tiling {
        self.shape.tiling(size, self.tallest_strip)
    }

    /// The first word of its name, which depends on neither the rule nor the grid.
    pub(crate) fn family_name(self) -> &'static str {
        self.purpose.name()
    }

    /// Names its code, which does not depend on the tiling.
    pub(super) fn code_name(self) -> String {
        let purpose = self.purpose.name();
        let generations = self.shape.longest_pass();
        match self.shape {
            Shape::Strip(strip) => format!("{purpose}-w{}-g{generations}", strip.words),
            Shape::Part { block, .. } | Shape::Whole(block) => {
                format!("{purpose}-t{}-g{generations}", block.texels)
            }
            Shape::Texels => purpose.into(),
        }
    }

    /// Names its code and, for strips, their height in cells on a grid of this size.
    pub(super) fn name(self, size: Size) -> String {
        match self.shape {
            Shape::Strip(_) => format!("{}-h{}", self.code_name(), self.tiling(size).kept_rows * 4),
            Shape::Part { .. } | Shape::Whole(_) | Shape::Texels => self.code_name(),
        }
    }
}

impl Capabilities {
    pub(super) fn of(gpu: &Gpu) -> Self {
        Self {
            kind: gpu.info.device_type,
            subgroup: gpu.has_subgroups().then_some(gpu.info.subgroup_max_size),
            limits: gpu.device.limits(),
        }
    }

    fn can_run(&self, shape: Shape) -> bool {
        let limits = &self.limits;
        (self.subgroup.is_some() || !shape.needs_subgroups())
            && shape.threads() <= limits.max_compute_invocations_per_workgroup
            && shape.threads() <= limits.max_compute_workgroup_size_x
            && shape.workgroup_bytes() <= limits.max_compute_workgroup_storage_size
    }
}

/// How many registers a rule takes for each word. More leave room for fewer words and generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Weight {
    OnePlane,
    TwoPlanes,
    /// More planes, or a circuit that needs the neighbours' places.
    Heavy,
}

impl Weight {
    fn of(rule: Rule) -> Self {
        match (rule.planes(), rule.moore_masks()) {
            (1, Some(_)) => Self::OnePlane,
            (2, Some(_)) => Self::TwoPlanes,
            _ => Self::Heavy,
        }
    }
}

/// The block that holds a whole grid with the least work for each thread, if any does.
fn whole_block(layout: Layout) -> Option<Block> {
    let spare_threads = match layout.edges {
        Edges::Wrap => 0,
        // An open plane would soon outgrow it.
        Edges::Open => return None,
        _ => 1,
    };
    [1, 2].into_iter().find_map(|texels| {
        let busy_threads = words_across(layout.size) * texel_rows(layout.size).div_ceil(texels);
        let threads = (busy_threads + spare_threads).next_multiple_of(WIDEST_WAVE);
        (threads <= BLOCK_THREADS).then_some(Block { texels, threads })
    })
}

/// The kernels that are likely to be fastest, best first. No adapter says how many cores it has, so
/// the bounds are for some 30 in a discrete GPU and some 8 in any other.
fn guesses(layout: Layout, kind: wgpu::DeviceType) -> &'static [Purpose] {
    let cores = match kind {
        wgpu::DeviceType::Cpu => return &[Purpose::Large, Purpose::Software],
        wgpu::DeviceType::DiscreteGpu => 32,
        _ => 8,
    };
    let cells_a_core = layout.size.cells() / cores;
    // A medium block keeps some 48,000 cells. Below half of that a core, most cores would be idle.
    if cells_a_core < 24_000 {
        return &[Purpose::Whole, Purpose::Small];
    }
    // A core needs some 256 threads, and a large strip is 8,192 cells.
    if cells_a_core < 256 * 8192 {
        return &[Purpose::Medium];
    }
    match Weight::of(layout.rule) {
        Weight::TwoPlanes => &[Purpose::Deep, Purpose::Medium],
        Weight::OnePlane | Weight::Heavy => &[Purpose::Large, Purpose::Medium],
    }
}

/// The name and complete WGSL of every stepping kernel for a world. Needs no adapter.
pub(crate) fn kernel_sources(rule: Rule, edges: Edges, size: Size) -> Vec<(String, String)> {
    let layout = Layout { rule, edges, size };
    let source = |kernel: Kernel| (kernel.code_name(), kernel.program(layout).wgsl());
    Kernel::on_any_adapter(layout).into_iter().map(source).collect()
}
