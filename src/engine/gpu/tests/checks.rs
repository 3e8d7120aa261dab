//! A device that gets something wrong is caught, and is not trusted with it.

use super::*;
use crate::engine::suite::{Findings, Suite};

const SIZE: Size = Size::clamped(704, 300);

/// A mistake that shows only past the first workgroup, and only from the second pass on, when the
/// tally has grown.
fn wrong_later(wgsl: &str) -> String {
    let store = "at.y), kept);";
    replaced(wgsl, store, "at.y), select(kept, ~kept, at.y == 40 && tally > 5u));")
}

fn wrong_with_subgroups(program: Program, wgsl: String) -> String {
    match program {
        Program::Step { shape, .. } if shape.needs_subgroups() => wrong_later(&wgsl),
        _ => wgsl,
    }
}

/// Steps a soup on `gpu` beside the reference, and returns the kernel that did it.
fn kernel_that_follows_the_reference(gpu: &Gpu) -> String {
    let cells = soup(Rule::LIFE, SIZE, 1);
    let mut engine = engine(gpu, Rule::LIFE, Edges::Wrap, &cells);
    block_on(engine.submit(0, 0)).unwrap();
    let kernel = engine.kernel();
    assert_follows_reference([engine], (Rule::LIFE, Edges::Wrap, cells), &[1, 50]);
    kernel
}

fn prepare(gpu: &Gpu) -> Result<()> {
    block_on(kernels::prepare(gpu, Rule::LIFE, Edges::Wrap, SIZE))
}

#[test]
fn a_sound_device_passes_every_check_under_every_family_of_rule() {
    let worlds = [
        ("life", Edges::Wrap, Size::DEFAULT),
        ("wireworld", Edges::Open, Size::clamped(4096, 4096)),
        ("23/3/256", Edges::Dead, Size::clamped(60, 60)),
        ("B0123478/S01234678", Edges::Wrap, Size::clamped(3000, 3001)),
        ("B2-a/S12", Edges::Wrap, Size::clamped(99, 99)),
    ];
    let gpu = as_graphics_card(Gpu::shared());
    for (rule, edges, size) in worlds {
        let layout = Layout { rule: rule.parse().unwrap(), edges, size };
        let request = kernels::KernelRequest { layout, skipping: None };
        let planner = block_on(kernels::checked(&gpu, request)).unwrap().planner;
        assert_eq!(
            planner.main_kernel(),
            Kernel::likeliest_first(layout, &Capabilities::of(&gpu))[0]
        );
        assert_eq!(planner.skips_tiles, size.width() > 2048, "{rule}");
    }
}

#[test]
fn a_wrong_kernel_gives_way_to_a_simpler_one() {
    let kernel = kernel_that_follows_the_reference(&tampered_device(wrong_with_subgroups));
    assert!(kernel.starts_with("portable"), "{kernel}");
}

#[test]
fn a_kernel_that_does_not_compile_gives_way_too() {
    let gpu = tampered_device(|program, wgsl| match program {
        Program::Step { shape: Shape::Strip(_), .. } => "not WGSL".into(),
        _ => wgsl,
    });
    let kernel = kernel_that_follows_the_reference(&gpu);
    assert!(kernel.starts_with("small"), "{kernel}");
}

#[test]
fn a_device_with_no_right_kernel_is_refused() {
    let gpu = tampered_device(|program, wgsl| match program {
        Program::Step { .. } => wrong_later(&wgsl),
        _ => wgsl,
    });
    let message = prepare(&gpu).unwrap_err().to_string();
    assert!(message.contains("no kernel gives the same cells as the CPU engine"), "{message}");
    assert!(!kernels::is_prepared(&gpu, Rule::LIFE, Edges::Wrap, SIZE));

    let cells = soup(Rule::LIFE, SIZE, 1);
    let mut engine = engine(&gpu, Rule::LIFE, Edges::Wrap, &cells);
    assert!(block_on(engine.submit(8, u64::MAX)).is_err());
    assert_eq!(cells_of(&engine), cells);
}

#[test]
fn a_wrong_census_is_refused() {
    let gpu = tampered_device(|program, wgsl| match program {
        Program::Census { .. } => {
            replaced(&wgsl, "if bits != 0u", "if bits != 0u && thread.x < 32u")
        }
        _ => wgsl,
    });
    let message = prepare(&gpu).unwrap_err().to_string();
    assert!(message.contains("its counts differ"), "{message}");
    let engine = engine(&gpu, Rule::LIFE, Edges::Wrap, &soup(Rule::LIFE, SIZE, 1));
    assert!(block_on(engine.census()).is_err());
}

#[test]
fn with_a_wrong_survey_no_tile_is_skipped() {
    let gpu = tampered_device(|program, wgsl| match program {
        Program::Survey { .. } => replaced(&wgsl, "around < 9u", "around < 6u"),
        _ => wgsl,
    });
    let layout = Layout { rule: Rule::LIFE, edges: Edges::Wrap, size: Size::clamped(4096, 4096) };
    let kernels =
        block_on(kernels::checked(&gpu, kernels::KernelRequest { layout, skipping: None }));
    assert!(!kernels.unwrap().planner.skips_tiles);
}

#[test]
fn the_suite_lists_a_wrong_kernel_as_wrong_even_at_a_size_that_hides_the_fault() {
    let gpu = tampered_device(wrong_with_subgroups);
    let mut suite = Suite::new(Some(gpu), false);
    let mut found = Findings::default();
    suite.measure_rule(Rule::LIFE, Size::clamped(64, 64), &mut found).unwrap();
    let wrong =
        found.rows.iter().filter(|row| !row.correct).map(|row| row.kernel.split('-').next());
    assert_eq!(Vec::from_iter(wrong), [Some("large"), Some("deep"), Some("shallow")]);
}

#[test]
fn work_that_was_dropped_fails_the_device_at_the_next_reading() {
    let readings: [fn(&GpuEngine) -> Result<()>; 2] = [
        |engine| block_on(engine.census()).map(drop),
        |engine| block_on(engine.read(Size::clamped(8, 8).at(0, 0))).map(drop),
    ];
    for reading in readings {
        let gpu = Gpu::for_one_test(None);
        let mut engine = engine(&gpu, Rule::LIFE, Edges::Wrap, &soup(Rule::LIFE, SIZE, 1));
        step(&mut engine, 9);
        reading(&engine).unwrap();
        // The host has submitted a dispatch that the device never ran.
        engine.board.tally.expect(1);
        let message = reading(&engine).unwrap_err().to_string();
        assert!(message.contains("left some of its work undone") && gpu.has_failed(), "{message}");
    }
}

#[test]
fn an_open_plane_is_prepared_once_for_all_its_sizes() {
    let gpu = as_graphics_card(&Gpu::for_one_test(None));
    let is_prepared =
        |side| kernels::is_prepared(&gpu, Rule::LIFE, Edges::Open, Size::clamped(side, side));
    let _compiles_nothing = engine(&gpu, Rule::LIFE, Edges::Open, &soup(Rule::LIFE, SIZE, 1));
    assert!(!is_prepared(128));
    block_on(kernels::prepare(&gpu, Rule::LIFE, Edges::Open, Size::clamped(128, 128))).unwrap();
    assert!([128, 1001, 4096, 30_000].into_iter().all(is_prepared));
}
