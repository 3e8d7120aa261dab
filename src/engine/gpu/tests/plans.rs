//! Plans stay within an adapter's limits and cover the grid. Nothing here needs a GPU.

use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};

use super::{super::plan::*, *};
use crate::engine::gpu::{
    job::{texel_rows, words_across},
    tournament::TALLEST_STRIP,
};

const SUBGROUPS: [u32; 6] = [4, 8, 16, 32, 64, 128];
const SIDES: [u32; 11] = [1, 31, 64, 172, 256, 901, 3000, 16_384, 49_152, 65_535, 65_536];

/// An adapter with WebGPU's default limits.
fn adapter(kind: wgpu::DeviceType, subgroup: Option<u32>) -> Capabilities {
    Capabilities { kind, subgroup, limits: wgpu::Limits::default() }
}

fn torus(rule: Rule, width: u32, height: u32) -> Layout {
    Layout { rule, edges: Edges::Wrap, size: Size::clamped(width, height) }
}

/// A rule of every family at every size.
fn every_world() -> Vec<Layout> {
    let mut specs = Vec::new();
    for rule in RULES.map(|rule| rule.parse().unwrap()) {
        for (width, height) in SIDES.into_iter().flat_map(|w| SIDES.map(|h| (w, h))) {
            let size = Size::clamped(width, height);
            specs.extend([Edges::Wrap, Edges::Dead].map(|edges| Layout { rule, edges, size }));
        }
    }
    specs
}

/// The dispatches of one pass and its survey, in plans of `most_updates`.
fn one_pass(
    layout: Layout,
    kernel: Kernel,
    limits: &wgpu::Limits,
    most_updates: u64,
) -> Vec<Dispatch> {
    let mut planner = Planner::new(layout, kernel, kernel, limits);
    planner.skips_tiles = true;
    let mut progress = Progress::default();
    let mut dispatches = Vec::new();
    while progress.side == 0 {
        let plan = planner.plan(&mut progress, kernel.shape.shortest_pass().into(), most_updates);
        dispatches.extend(plan.dispatches);
    }
    dispatches
}

fn assert_within_limits_and_enough(dispatch: &Dispatch, size: Size, limits: &wgpu::Limits) {
    let Dispatch { program, job, workgroups: [across, down], .. } = *dispatch;
    let allowed = 1..=limits.max_compute_workgroups_per_dimension;
    assert!(allowed.contains(&across) && allowed.contains(&down), "{dispatch:?}");
    let shape = match program {
        Program::Step { shape, .. } => shape,
        Program::Survey { stage, .. } => {
            return assert!(across * 64 >= job.tile_count() * stage.threads_a_tile());
        }
        _ => panic!("{program} is no part of a plan for a circuit"),
    };
    assert!(shape.threads() <= limits.max_compute_invocations_per_workgroup);
    assert!(shape.threads() <= limits.max_compute_workgroup_size_x);
    assert!(shape.workgroup_bytes() <= limits.max_compute_workgroup_storage_size);

    let pieces_down = (job.band[1] - job.band[0]).div_ceil(job.kept_rows);
    match shape {
        Shape::Strip(strip) => {
            // In a subgroup, the last word of a row is finished by the half word beyond it.
            let words = words_across(size) + u32::from(shape.needs_subgroups());
            assert!(job.threads_across * strip.kept_words() >= words);
            for lanes in SUBGROUPS {
                let writers = across * down * strip.writers(lanes);
                assert!(writers >= pieces_down * job.threads_across, "{dispatch:?}");
            }
        }
        Shape::Part { block, generations } => {
            let rows_held = block.threads / job.threads_across * block.texels;
            assert!(rows_held * 4 >= job.kept_rows * 4 + 2 * generations, "{dispatch:?}");
            let kept_words = job.threads_across - generations / 16;
            assert_eq!([across, down], [words_across(size).div_ceil(kept_words), pieces_down]);
        }
        Shape::Whole(block) => {
            assert_eq!((dispatch.workgroups, job.threads_across), ([1, 1], words_across(size)));
            assert!(block.threads / job.threads_across * block.texels >= texel_rows(size));
        }
        Shape::Texels => panic!("{program} runs no circuit"),
    }
}

#[test]
fn every_plan_is_within_the_limits_and_has_enough_workgroups() {
    let mut generous = adapter(DiscreteGpu, Some(32));
    generous.limits.max_compute_workgroup_storage_size = 32_768;
    let mut downlevel = adapter(IntegratedGpu, None);
    downlevel.limits = wgpu::Limits::downlevel_defaults();
    let mut adapters = vec![adapter(IntegratedGpu, Some(128)), generous, downlevel];
    adapters.extend(SUBGROUPS.map(|lanes| adapter(Cpu, Some(lanes))));

    let mut folded = 0;
    for layout in every_world().into_iter().filter(|layout| layout.rule.describe().has_circuit) {
        for adapter in &adapters {
            let kernels = Kernel::likeliest_first(layout, adapter);
            assert!(kernels.len() >= 3 && kernels[0].purpose != Purpose::Single);
            for kernel in kernels {
                assert!(adapter.subgroup.is_some() || !kernel.shape.needs_subgroups());
                let heights: &[u32] = match kernel.shape {
                    Shape::Strip(_) => &[1, kernel.tallest_strip, TALLEST_STRIP],
                    Shape::Part { .. } | Shape::Whole(_) | Shape::Texels => &[0],
                };
                for &tallest_strip in heights {
                    let kernel = Kernel { tallest_strip, ..kernel };
                    for dispatch in one_pass(layout, kernel, &adapter.limits, u64::MAX) {
                        assert_within_limits_and_enough(&dispatch, layout.size, &adapter.limits);
                        folded += u32::from(tallest_strip > 0 && dispatch.workgroups[1] > 1);
                    }
                }
            }
        }
    }
    assert!(folded > 0, "no plan came near the limit");
}

#[test]
fn a_rule_without_a_circuit_has_one_kernel_whose_plans_cover_the_grid() {
    let adapter = adapter(IntegratedGpu, None);
    for layout in every_world().into_iter().filter(|layout| !layout.rule.describe().has_circuit) {
        let [kernel] = Kernel::all(layout, &adapter)[..] else { panic!("{layout:?}") };
        let dispatches = one_pass(layout, kernel, &adapter.limits, 1 << 28);
        let allowed = 1..=adapter.limits.max_compute_workgroups_per_dimension;
        assert!(dispatches.iter().flat_map(|one| &one.workgroups).all(|n| allowed.contains(n)));
        assert_eq!(Plan { dispatches, generations: 1 }.updates(), layout.size.cells());
    }
}

#[test]
fn the_census_and_the_textures_are_within_the_limits() {
    let limits = wgpu::Limits::default();
    for Layout { rule, size, .. } in every_world() {
        let [across, down] = census_workgroups(size);
        assert!(across.max(down) <= limits.max_compute_workgroups_per_dimension);
        assert!(across * 32 * 32 >= size.width() && down * 64 * 4 >= size.height());

        let planes = rule.planes() as u32;
        let largest = largest_grid(planes, &limits);
        let is_allowed = size.width() <= largest.width() && size.height() <= largest.height();
        let [width, height] = texture_sides(size, planes);
        assert_eq!(is_allowed, width.max(height) <= limits.max_texture_dimension_2d, "{size}");
    }
}

/// The corners of the pieces that a dispatch writes, worked out as its shader does, and their width.
fn written_pieces(dispatch: &Dispatch, lanes: u32) -> (Vec<[u32; 2]>, u32) {
    let Dispatch { program: Program::Step { shape, .. }, job, workgroups: [across, down], .. } =
        *dispatch
    else {
        return (Vec::new(), 0);
    };
    let (pieces, pieces_across, words) = match shape {
        Shape::Strip(strip) => {
            (across * down * strip.writers(lanes), job.threads_across, strip.kept_words())
        }
        Shape::Part { generations, .. } => {
            (across * down, across, job.threads_across - generations / 16)
        }
        Shape::Whole(_) => (1, 1, job.threads_across),
        Shape::Texels => panic!("this kernel runs no circuit"),
    };
    let corner = |piece: u32| {
        [piece % pieces_across * words, job.band[0] + piece / pieces_across * job.kept_rows]
    };
    ((0..pieces).map(corner).collect(), words)
}

#[test]
fn a_pass_writes_every_texel_exactly_once_however_it_is_split() {
    let limits = wgpu::Limits { max_compute_workgroups_per_dimension: 40, ..Default::default() };
    for rule in ["life", "wireworld", "B2/S34H"].map(|rule| rule.parse().unwrap()) {
        for (width, height) in [(1, 1), (256, 172), (33, 2001), (3000, 901), (1024, 1024)] {
            let layout = torus(rule, width, height);
            let (words, rows) = (words_across(layout.size), texel_rows(layout.size));
            for kernel in Kernel::on_any_adapter(layout) {
                for (lanes, most_updates) in
                    SUBGROUPS.into_iter().zip([u64::MAX, 1, 1 << 21].repeat(2))
                {
                    let mut writes = vec![0; (words * rows) as usize];
                    for dispatch in one_pass(layout, kernel, &limits, most_updates) {
                        let (corners, kept_words) = written_pieces(&dispatch, lanes);
                        for [left, top] in corners {
                            for y in top..(top + dispatch.job.kept_rows).min(dispatch.job.band[1]) {
                                for x in left..(left + kept_words).min(words) {
                                    writes[(y * words + x) as usize] += 1;
                                }
                            }
                        }
                    }
                    assert!(writes.iter().all(|&count| count == 1), "{kernel:?} {layout:?}");
                }
            }
        }
    }
}

#[test]
fn a_plan_keeps_to_its_budget_and_to_the_generations_asked_for() {
    let card = adapter(DiscreteGpu, Some(32));
    for layout in [torus(Rule::LIFE, 256, 172), torus(Rule::LIFE, 4096, 4096)] {
        let single = Kernel::new(Purpose::Single, layout, &card).unwrap();
        for kernel in Kernel::all(layout, &card) {
            let planner = Planner::new(layout, kernel, single, &card.limits);
            let plan = planner.plan(&mut Progress::default(), 99, u64::MAX);
            assert_eq!((plan.generations, plan.updates()), (99, 99 * layout.size.cells()));

            let budget = 100 * layout.size.cells();
            let plan = planner.plan(&mut Progress::default(), u64::MAX, budget);
            assert!((budget / 2..=budget).contains(&plan.updates()), "{kernel:?}");
        }
    }
}

#[test]
fn the_medium_kernel_keeps_most_of_its_work_at_every_middle_size() {
    let sides = || (1024..=4096).step_by(61).chain([1025, 2048, 4096]);
    let mut least = 1.0f64;
    for (width, height) in sides().flat_map(|width| sides().map(move |height| (width, height))) {
        let layout = torus(Rule::LIFE, width, height);
        let kernel = Kernel::new(Purpose::Medium, layout, &adapter(IntegratedGpu, None)).unwrap();
        let Shape::Part { block, .. } = kernel.shape else { panic!() };
        let dispatches = one_pass(layout, kernel, &wgpu::Limits::default(), u64::MAX);
        let [across, down] = dispatches.last().unwrap().workgroups;
        let held = across * down * block.threads * block.texels * 128;
        least = least.min(layout.size.cells() as f64 / f64::from(held));
    }
    assert!(least >= 0.6, "{least}");
}

#[test]
fn the_first_guess_suits_the_size_of_the_grid_and_of_the_gpu() {
    use Purpose::*;
    let guess = |layout, kind, subgroup| {
        Kernel::likeliest_first(layout, &adapter(kind, subgroup))[0].purpose
    };
    for (side, discrete, integrated) in [
        (200, Whole, Whole),
        (512, Small, Medium),
        (1024, Medium, Medium),
        (4096, Medium, Large),
        (16_384, Large, Large),
    ] {
        let layout = torus(Rule::LIFE, side, side);
        assert_eq!(guess(layout, DiscreteGpu, Some(32)), discrete, "{side}");
        assert_eq!(guess(layout, IntegratedGpu, Some(32)), integrated, "{side}");
    }
    let wireworld = torus(Rule::WIREWORLD, 16_384, 16_384);
    assert_eq!(guess(wireworld, IntegratedGpu, Some(32)), Deep);
    assert_eq!(guess(wireworld, IntegratedGpu, None), Medium);
    assert_eq!(guess(wireworld, Cpu, None), Software);
}
