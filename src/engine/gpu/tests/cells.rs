//! Every kernel gives the reference engine's cells.

use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_kernel_follows_the_reference_under_any_rule(
        rule in any_rule(), edges in any_edges(), size in awkward_size(), seed: u64,
        kernel: prop::sample::Index, strides in [1..4u64, 16..45],
    ) {
        let cells = soup(rule, size, seed);
        let mut engines = each_kernel(Gpu::shared(), rule, edges, &cells);
        let chosen = engines.swap_remove(kernel.index(engines.len()));
        assert_follows_reference([chosen], (rule, edges, cells), &strides);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_kernel_follows_the_reference_at_any_size(
        edges in any_edges(), size in awkward_size(), seed: u64, strides in [1..4u64, 16..45],
    ) {
        let cells = soup(Rule::LIFE, size, seed);
        let engines = each_kernel(Gpu::shared(), Rule::LIFE, edges, &cells);
        assert_follows_reference(engines, (Rule::LIFE, edges, cells), &strides);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_kernels_without_a_circuit_follow_the_reference(
        rule in any_rule_without_circuit(), edges in any_edges(), size in awkward_size(), seed: u64,
    ) {
        let cells = soup(rule, size, seed);
        let engines = each_kernel(Gpu::shared(), rule, edges, &cells).pop();
        assert_follows_reference(engines, (rule, edges, cells), &[1, 3]);
    }
}

#[test]
fn the_widest_neighbourhoods_follow_the_reference() {
    for (rule, edges, cells) in widest_worlds() {
        let engines = each_kernel(Gpu::shared(), rule, edges, &cells);
        assert_follows_reference(engines, (rule, edges, cells), &[2]);
    }
}

#[test]
fn running_sums_join_across_the_parts_of_a_large_grid() {
    let rule = restless_rule(3, 2, "N");
    for size in [Size::clamped(4200, 9), Size::clamped(40, 2070)] {
        let cells = soup(rule, size, 1);
        let engines = each_kernel(Gpu::shared(), rule, Edges::Wrap, &cells);
        assert_follows_reference(engines, (rule, Edges::Wrap, cells), &[2]);
    }
}

#[test]
fn every_kernel_runs_wireworld_and_b0_between_walls() {
    for rule in [Rule::WIREWORLD, "B017/S1".parse().unwrap()] {
        for size in [Size::clamped(520, 301), Size::clamped(250, 171)] {
            let cells = soup(rule, size, 1);
            let engines = each_kernel(Gpu::shared(), rule, Edges::Dead, &cells);
            assert_follows_reference(engines, (rule, Edges::Dead, cells), &[35]);
        }
    }
}

#[test]
fn one_workgroup_takes_a_small_grid_through_thousands_of_generations_at_once() {
    for size in [Size::DEFAULT, Size::clamped(256, 256), Size::clamped(131, 205)] {
        let cells = soup(Rule::LIFE, size, 1);
        let mut whole = engine(&as_graphics_card(Gpu::shared()), Rule::LIFE, Edges::Wrap, &cells);
        let before = whole.board.progress.side;
        step(&mut whole, 4096);
        assert!(whole.kernel().starts_with("whole"), "{}", whole.kernel());
        assert_ne!(whole.board.progress.side, before, "an odd number of passes");
        let mut cpu = crate::engine::CpuEngine::new(Rule::LIFE, Edges::Wrap, cells);
        cpu.step(4096);
        assert_eq!(cells_of(&whole), *cpu.grid());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_gl_backend_runs_every_kernel_that_needs_no_subgroups() {
    let gpu = Gpu::for_one_test(Some("[gl"));
    let cells = soup(Rule::LIFE, Size::clamped(129, 172), 1);
    let engines = each_kernel(&gpu, Rule::LIFE, Edges::Wrap, &cells);
    assert!(engines[0].kernel().starts_with("portable"));
    assert_follows_reference(engines, (Rule::LIFE, Edges::Wrap, cells), &[35]);
    for rule in [restless_rule(4, 3, "H"), "Example-Sandpile".parse().unwrap()] {
        let cells = soup(rule, Size::clamped(129, 50), 1);
        let engines = each_kernel(&gpu, rule, Edges::Wrap, &cells);
        assert_follows_reference(engines, (rule, Edges::Wrap, cells), &[3]);
    }
}

#[test]
fn the_kernels_that_only_a_graphics_card_gets_follow_the_reference() {
    let gpu = as_graphics_card(Gpu::shared());
    for (edges, size) in
        [(Edges::Wrap, Size::clamped(800, 132)), (Edges::Dead, Size::clamped(97, 41))]
    {
        let cells = soup(Rule::LIFE, size, 1);
        for purpose in [Purpose::Wide, Purpose::Fused] {
            let mut engine = engine(&gpu, Rule::LIFE, edges, &cells);
            engine.force_kernel(
                Kernel::new(purpose, engine.layout, &Capabilities::of(&gpu)).unwrap(),
            );
            assert_follows_reference([engine], (Rule::LIFE, edges, cells.clone()), &[16]);
        }
    }
}

#[test]
fn subgroups_need_not_be_full_nor_workgroups_in_one_line() {
    // Told that subgroups have 32 lanes, the kernel finds each of the driver's mostly empty.
    let gpu = tampered_device(|program, wgsl| match program {
        Program::Step { shape, .. } if shape.needs_subgroups() => {
            let wgsl = replaced(&wgsl, "(THREADS + lanes - 1u) / lanes", "THREADS / 32u");
            replaced(&wgsl, "min(lanes, THREADS)", "32u")
        }
        _ => wgsl,
    });
    let gpu = as_graphics_card(&gpu);
    let cells = soup(Rule::LIFE, Size::clamped(3008, 900), 1);
    let mut strips = engine(&gpu, Rule::LIFE, Edges::Wrap, &cells);
    let large = Kernel::new(Purpose::Large, strips.layout, &Capabilities::of(&gpu)).unwrap();
    let single = Kernel::new(Purpose::Single, strips.layout, &Capabilities::of(&gpu)).unwrap();
    let limits = wgpu::Limits { max_compute_workgroups_per_dimension: 5, ..Default::default() };
    let planner = plan::Planner::new(strips.layout, large, single, &limits);
    strips.kernels = Some(block_on(KernelSet::compile(&gpu, planner)).unwrap());
    assert_follows_reference([strips], (Rule::LIFE, Edges::Wrap, cells), &[17]);
}

#[test]
fn skipping_tiles_changes_nothing() {
    assert_skipping_changes_nothing(|rule, edges, cells| {
        engine(Gpu::shared(), rule, edges, &cells)
    });
}

/// Whether the next pass leaves `area` of its destination as it is.
fn next_pass_skips(engine: &mut GpuEngine, area: Rect) -> bool {
    let mark = soup(Rule::LIFE, area.size(), 5);
    let progress = engine.board.progress;
    engine.board.progress.side ^= 1;
    block_on(engine.write(area.x, area.y, &mark)).unwrap();
    engine.board.progress = progress;
    step(engine, engine.forced.unwrap().shape.longest_pass().into());
    block_on(engine.read(area)).unwrap() == mark
}

#[test]
fn every_kernel_skips_what_is_quiet_and_nothing_else() {
    // Still lifes all over, and one pentadecathlon, whose period divides no pass.
    let mut cells = Grid::empty(Size::clamped(2048, 2048), 1);
    for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (256 * x + 200, 256 * y + 200))) {
        cells.fill(x..x + 2, y, 1);
        cells.fill(x..x + 2, y + 1, 1);
    }
    cells.fill(300..310, 300, 1);
    let area = Size::clamped(32, 8);
    for (skipping, area, expected) in [
        (true, area.at(1280, 1280), true),
        (true, area.at(384, 384), false),
        (false, area.at(1280, 1280), false),
    ] {
        for mut engine in each_kernel(Gpu::shared(), Rule::LIFE, Edges::Wrap, &cells) {
            engine.set_skipping(skipping);
            let pass = u64::from(engine.forced.unwrap().shape.longest_pass());
            step(&mut engine, pass);
            engine.board.progress.activity.expire();
            step(&mut engine, pass);
            assert_eq!(next_pass_skips(&mut engine, area), expected, "{}", engine.kernel());
        }
    }
}

#[test]
fn every_kernel_wakes_for_an_edit_and_for_what_travels() {
    let cells = sparse_life(Size::clamped(1024, 1024));
    let patch = soup(Rule::LIFE, Size::clamped(45, 39), 3);
    let mut results = Vec::new();
    for mut engine in each_kernel(Gpu::shared(), Rule::LIFE, Edges::Wrap, &cells) {
        engine.set_skipping(!results.is_empty());
        step(&mut engine, 544);
        block_on(engine.write(41, 750, &patch)).unwrap();
        assert_eq!(block_on(engine.read(patch.size().at(41, 750))).unwrap(), patch);
        step(&mut engine, 96);
        results.push(cells_of(&engine));
    }
    assert!(results.iter().all(|cells| *cells == results[0]));
}

#[test]
fn a_pass_can_be_spread_over_submissions() {
    let cells = soup(Rule::LIFE, Size::clamped(256, 2000), 1);
    let mut engines = each_kernel(Gpu::shared(), Rule::LIFE, Edges::Wrap, &cells);
    for engine in &mut engines {
        assert_eq!(block_on(engine.submit(32, 1)).unwrap(), 0);
        assert_eq!(cells_of(engine), cells);
    }
    assert_follows_reference(engines, (Rule::LIFE, Edges::Wrap, cells), &[33]);
}
