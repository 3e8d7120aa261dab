//! Tuning finds the kernel that a scripted clock makes fastest, and remembers it.

use std::{cell::Cell, fs, path::Path, time::Duration};

use super::*;
use crate::engine::gpu::{remembered::Remembered, tournament::Tournament};

const SIZE: Size = Size::clamped(640, 512);

thread_local! {
    static SCRIPTED_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// On the scripted clock, `portable` is fastest and `small` is next. No first guess is either.
pub(in super::super) fn spend_scripted_time(kernel: Kernel, updates: u64) {
    let rate = match kernel.purpose {
        Purpose::Portable => 2e9,
        Purpose::Small => 1.5e9,
        _ => 1e9,
    };
    SCRIPTED_TIME.set(SCRIPTED_TIME.get() + Duration::from_secs_f64(updates as f64 / rate));
}

/// `gpu` as an integrated one on the scripted clock, which keeps its findings in `folder`.
fn scripted(gpu: &Gpu, folder: &Path) -> Gpu {
    gpu.cached(|| Remembered::open(Some(folder), &gpu.info));
    gpu.posing_as(wgpu::DeviceType::IntegratedGpu, Clock::scripted(|| SCRIPTED_TIME.get()))
}

fn life(gpu: &Gpu, edges: Edges) -> GpuEngine {
    engine(gpu, Rule::LIFE, edges, &soup(Rule::LIFE, SIZE, 1))
}

fn layout() -> Layout {
    Layout { rule: Rule::LIFE, edges: Edges::Wrap, size: SIZE }
}

#[track_caller]
fn assert_steps_with(engine: &mut GpuEngine, name: &str) {
    block_on(engine.submit(0, 0)).unwrap();
    assert!(engine.kernel().starts_with(name), "{}", engine.kernel());
}

#[test]
fn tuning_takes_short_steps_to_the_fastest_kernel_which_the_next_run_starts_on() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("not yet made");
    let gpu = scripted(&Gpu::for_one_test(None), &folder);
    let mut first = life(&gpu, Edges::Wrap);
    assert_steps_with(&mut first, "medium");
    assert!(!block_on(first.tune_step()).unwrap());
    assert_eq!(SCRIPTED_TIME.get(), Duration::ZERO, "trials wait for the background's checks");

    let mut is_over = false;
    while !is_over {
        let began = SCRIPTED_TIME.get();
        is_over = block_on(first.tune_step()).unwrap();
        assert!(SCRIPTED_TIME.get() - began <= Duration::from_millis(25));
        std::thread::sleep(Duration::from_millis(5));
    }
    assert_steps_with(&mut first, "portable");
    assert_follows_reference([first], (Rule::LIFE, Edges::Wrap, soup(Rule::LIFE, SIZE, 1)), &[41]);

    let mut next = life(&scripted(&Gpu::for_one_test(None), &folder), Edges::Wrap);
    assert_steps_with(&mut next, "portable");
    assert!(block_on(next.tune_step()).unwrap());
}

#[test]
fn a_wrong_kernel_is_not_used_though_it_is_remembered_and_fastest() {
    let folder = tempfile::tempdir().unwrap();
    let gpu = tampered_device(|program, wgsl| match program {
        Program::Step { shape: Shape::Strip(strip), .. } if strip.words == 4 => {
            replaced(&wgsl, "if is_wanted(strip, 1u)", "if is_wanted(strip, 1u) && strip != 70u")
        }
        _ => wgsl,
    });
    let portable = Kernel::new(Purpose::Portable, layout(), &Capabilities::of(&gpu)).unwrap();
    Remembered::open(Some(folder.path()), &gpu.info).save(layout(), portable).unwrap();
    let gpu = scripted(&gpu, folder.path());
    assert_eq!(Remembered::of(&gpu).fastest(&gpu, layout()), Some(portable));

    let mut engine = life(&gpu, Edges::Wrap);
    assert_steps_with(&mut engine, "medium");
    block_on(engine.tune()).unwrap();
    assert_steps_with(&mut engine, "small");
}

#[test]
fn a_growing_plane_keeps_its_tuning_and_an_unwritable_folder_does_no_harm() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let gpu = scripted(&Gpu::for_one_test(None), not_a_folder.path());
    let mut engine = life(&gpu, Edges::Open);
    let mut height = SIZE.height();
    while !block_on(engine.tune_step()).unwrap() {
        height = SIZE.height() + (height + 1) % 100;
        block_on(engine.load(&soup(Rule::LIFE, Size::clamped(640, height), 1))).unwrap();
        std::thread::sleep(Duration::from_millis(5));
        assert!(SCRIPTED_TIME.get() < Duration::from_secs(2), "the search keeps starting again");
    }
    block_on(engine.load(&soup(Rule::LIFE, Size::clamped(900, 700), 1))).unwrap();
    assert!(block_on(engine.tune_step()).unwrap());
    assert_steps_with(&mut engine, "portable");

    block_on(engine.load(&soup(Rule::LIFE, Size::clamped(2000, 2000), 1))).unwrap();
    assert!(!block_on(engine.tune_step()).unwrap());
}

#[test]
fn a_damaged_or_stale_file_is_ignored_and_then_replaced() {
    let (gpu, folder) = (Gpu::shared(), tempfile::tempdir().unwrap());
    let open = |info| Remembered::open(Some(folder.path()), info);
    let portable = Kernel::new(Purpose::Portable, layout(), &Capabilities::of(gpu)).unwrap();
    assert_eq!(open(&gpu.info).fastest(gpu, layout()), None);
    open(&gpu.info).save(layout(), portable).unwrap();

    let updated = wgpu::AdapterInfo { driver_info: "newer".into(), ..(*gpu.info).clone() };
    let another = wgpu::AdapterInfo { name: "another".into(), ..(*gpu.info).clone() };
    assert_eq!(open(&updated).fastest(gpu, layout()), None);
    assert_eq!(open(&another).fastest(gpu, layout()), None);

    let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let good = fs::read_to_string(&path).unwrap();
    for damaged in [
        Vec::new(),
        vec![0xff; 100],
        good.replacen('\n', "0\n", 1).into_bytes(),
        good.replace("portable", "unheard-of").into_bytes(),
        good.replace("\t16\n", "\t0\n").into_bytes(),
        good.replace("\t16\n", "\t4000000000\n").into_bytes(),
        good.replace("\t16\n", "").into_bytes(),
    ] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(open(&gpu.info).fastest(gpu, layout()), None);
        open(&gpu.info).save(layout(), portable).unwrap();
        assert_eq!(open(&gpu.info).fastest(gpu, layout()), Some(portable));
    }
}

#[test]
fn writers_at_the_same_time_leave_a_whole_file() {
    let (gpu, folder) = (Gpu::shared(), tempfile::tempdir().unwrap());
    let open = || Remembered::open(Some(folder.path()), &gpu.info);
    let portable = Kernel::new(Purpose::Portable, layout(), &Capabilities::of(gpu)).unwrap();
    open().save(layout(), portable).unwrap();
    std::thread::scope(|scope| {
        for writer in 1..=3 {
            scope.spawn(move || {
                for height in 1..=10 {
                    let other = Layout { size: Size::clamped(writer, height), ..layout() };
                    open().save(other, portable).unwrap();
                    assert_eq!(open().fastest(gpu, layout()), Some(portable));
                }
            });
        }
    });
}

/// The winner among a card's kernels at 16384x16384, if their speeds are these.
fn winner(rate: impl Fn(Kernel) -> f64) -> Kernel {
    let layout = Layout { size: Size::clamped(16_384, 16_384), ..layout() };
    let kind = wgpu::DeviceType::DiscreteGpu;
    let card = Capabilities { kind, subgroup: Some(32), limits: wgpu::Limits::default() };
    let kernels = Kernel::likeliest_first(layout, &card);
    let mut tournament = Tournament::new(kernels[0], &kernels, layout.size);
    while let Some(kernel) = tournament.next_trial() {
        tournament.record(rate(kernel));
    }
    tournament.winner()
}

#[test]
fn a_tournament_finds_a_height_between_the_coarse_ones() {
    let best = winner(|kernel| match (kernel.purpose, kernel.tallest_strip) {
        (Purpose::Deep, 33) => 1.3,
        (Purpose::Deep, 32) => 1.1,
        _ => 1.0,
    });
    assert_eq!((best.purpose, best.tallest_strip), (Purpose::Deep, 33));
}

#[test]
fn a_tournament_keeps_the_kernel_in_use_against_one_lucky_timing_or_a_slight_lead() {
    let is_lucky = Cell::new(true);
    let best = winner(|kernel| match kernel.purpose {
        Purpose::Small if is_lucky.replace(false) => 2.0,
        Purpose::Medium => 1.01,
        _ => 1.0,
    });
    assert_eq!((best.purpose, best.tallest_strip), (Purpose::Large, 32));
}
