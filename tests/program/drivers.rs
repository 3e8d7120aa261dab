//! The program on a graphics driver that misbehaves.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Output, Stdio},
};

use cellforge::{Engine, Pattern, Setup, Simulation};

use crate::{
    common::cellforge,
    mock_vulkan::{Counts, Quirk, with_quirks},
};

#[test]
fn an_adapter_is_listed_as_software_only_if_it_says_so() {
    let listing = |quirks| {
        let mut command = cellforge(Path::new("."), "list adapters");
        String::from_utf8(with_quirks(&mut command, quirks).output().unwrap().stdout).unwrap()
    };
    let honest = listing(&[]);
    assert!(honest.contains("[vulkan, software]"), "{honest}");
    let posing = listing(&[Quirk::Discrete]);
    assert!(posing.contains("[vulkan]") && !posing.contains("software"), "{posing}");
}

#[test]
#[ignore = "needs the layer that .ci/vulkan-validation sets up"]
fn the_validation_layer_ends_a_run_that_lacks_its_barriers() {
    let run = |quirks| {
        let mut command = cellforge(Path::new("."), "run --seed 1 -g 10 --engine gpu");
        with_quirks(&mut command, quirks).output().unwrap()
    };
    let sound = run(&[]);
    assert!(sound.status.success(), "{sound:?}");
    let unordered = run(&[Quirk::DropBufferBarriers]);
    let said = String::from_utf8_lossy(&unordered.stdout);
    assert!(!unordered.status.success() && said.contains("SYNC-HAZARD"), "{unordered:?}");
}

/// Runs a soup on the mock driver. Returns its exit code, what it said, and the file that it saved.
fn run_soup(arguments: &str, quirks: &[Quirk]) -> (Option<i32>, String, Pattern) {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!("run --rule B34/S34 --seed 1 -o end.rle {arguments}");
    let output = with_quirks(&mut cellforge(folder.path(), &arguments), quirks).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(!said.contains("panicked"), "{said}");
    let saved = Pattern::open(folder.path().join("end.rle")).unwrap_or_else(|_| panic!("{said}"));
    (output.status.code(), said, saved)
}

/// Checks a file from [`run_soup`] against the CPU engine, and returns its generation.
fn checked_generation(saved: &Pattern) -> u128 {
    let generation =
        Simulation::new(&Setup::pattern(saved.clone()), Engine::Cpu).unwrap().generation();
    let soup = Setup::soup(0.25, 1).rule(saved.rule());
    let mut expected = Simulation::new(&soup, Engine::Cpu).unwrap();
    expected.wide_step(generation).unwrap();
    assert_eq!(*saved, expected.pattern().unwrap());
    generation
}

#[test]
fn a_run_whose_device_is_lost_saves_a_generation_that_is_right() {
    let arguments = "-g 3000 --engine gpu";
    let (_, said, _) = run_soup(arguments, &[Quirk::Count]);
    let healthy = Counts::read(said.as_bytes());
    // The last calls are those that read the result, and the ones before them step it.
    for back in [0, 1, 2, 3] {
        for quirk in
            [Quirk::LoseAtWait(healthy.waits - back), Quirk::LoseAtSubmit(healthy.submits - back)]
        {
            let (code, said, saved) = run_soup(arguments, &[quirk]);
            let generation = checked_generation(&saved);
            // Slices go by the clock, so this run may have ended before the loss.
            let has_failed = code == Some(1) && said.contains("device was lost");
            assert!(has_failed || (code == Some(0) && generation == 3000), "{said}");
        }
    }
    let (code, said, saved) =
        run_soup("-g 1000000000 --engine gpu", &[Quirk::LoseAtWait(healthy.waits + 5)]);
    let generation = checked_generation(&saved);
    assert!(code == Some(1) && said.contains(&format!("generation {generation} is")), "{said}");
}

#[test]
fn auto_goes_on_on_the_cpu_when_its_graphics_card_is_lost() {
    // The first losses come while the card is being readied, and the last while it steps.
    for wait in 1.. {
        let folder = tempfile::tempdir().unwrap();
        let mut run = cellforge(folder.path(), "run --rule B34/S34 --seed 1 -o end.rle -g 1e15");
        with_quirks(&mut run, &[Quirk::Discrete, Quirk::LoseAtWait(wait)])
            .env("CELLFORGE_LOG", "info");
        let mut run = run.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
        let mut was_on_gpu = false;
        let verdict = said.find(|line| {
            was_on_gpu |= line.contains("the gpu engine takes over");
            line.contains("the CPU steps") || line.contains("the CPU goes on")
        });
        Command::new("kill").arg(run.id().to_string()).status().unwrap();
        assert!(verdict.unwrap().contains("device was lost"));
        assert_eq!(run.wait().unwrap().code(), Some(143));
        checked_generation(&Pattern::open(folder.path().join("end.rle")).unwrap());
        if was_on_gpu {
            break;
        }
    }
}

fn run_on_gpu(arguments: &str, quirks: &[Quirk]) -> Output {
    let mut command = cellforge(Path::new("."), &format!("run --seed 1 --engine gpu {arguments}"));
    with_quirks(&mut command, quirks).output().unwrap()
}

#[test]
fn a_misreported_subgroup_size_changes_no_cell() {
    for size in [4, 16, 128] {
        let run = run_on_gpu("--size 3000x901 -g 99 --json", &[Quirk::LeastSubgroup(size)]);
        assert!(String::from_utf8_lossy(&run.stdout).contains("\"population\":255540"), "{run:?}");
    }
}

#[test]
fn an_adapter_that_computes_nothing_is_refused_before_it_steps() {
    let run = run_on_gpu("-g 99", &[Quirk::Discrete, Quirk::DropDispatchesFrom(1)]);
    let said = String::from_utf8_lossy(&run.stderr);
    assert!(said.contains("left some of its work undone") && run.stdout.is_empty(), "{run:?}");
    assert_eq!(run.status.code(), Some(1));
}

#[test]
fn a_dispatch_that_the_driver_drops_in_silence_is_noticed() {
    // A run this short is one slice, so it always makes the same dispatches.
    let run = |quirk| run_on_gpu("--size 64x64 -g 3", &[quirk]);
    // It ends with three single steps, the dispatch that closes them, and the census.
    let census = Counts::read(&run(Quirk::Count).stderr).dispatches;
    for quirk in [
        Quirk::DropDispatch(census - 3),
        Quirk::DropDispatchesFrom(census - 1),
        Quirk::DropDispatch(census),
    ] {
        let run = run(quirk);
        let said = String::from_utf8_lossy(&run.stderr);
        assert!(said.contains("left some of its work undone"), "{run:?}");
        assert_eq!(run.status.code(), Some(1));
    }
}
