//! `run --until-repeat` and `identify`, as a user runs them.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::common::json;

#[test]
fn a_run_ends_where_its_cycle_closes_on_both_fast_engines() {
    let folder = tempdir().unwrap();
    for (world, start, period) in
        [("diehard", 130, 1), ("pulsar", 0, 3), ("gosper-gun --edges dead", 307, 60)]
    {
        for engine in ["cpu", "gpu"] {
            let run = format!("run {world} --size 256x172 --until-repeat --engine {engine}");
            let result = json(folder.path(), &run);
            assert_eq!(result["cycle"], json!({"start": start, "period": period}), "{run}");
            assert_eq!(result["generation"], start + period);
        }
    }
    let trip = json(folder.path(), "run glider --edges wrap --until-repeat");
    assert_eq!(trip["cycle"], json!({"start": 0, "period": 44_032}));
}

#[test]
fn the_cap_counts_from_the_generation_of_the_file() {
    let folder = tempdir().unwrap();
    json(folder.path(), "run diehard -g 100 -o late.rle");
    let short = json(folder.path(), "run late.rle --until-repeat -g 30");
    assert_eq!((&short["cycle"], &short["generation"]), (&json!(null), &json!(130)));
    let enough = json(folder.path(), "run late.rle --until-repeat -g 31");
    assert_eq!(enough["cycle"], json!({"start": 130, "period": 1}));
}

#[test]
fn the_outputs_are_those_of_a_plain_run_to_the_same_generation() {
    let folder = tempdir().unwrap();
    let outputs = |name: &str| {
        format!("-o {name}.rle -o {name}.png -o {name}.gif --stats {name}.csv --every 50 --scale 1")
    };
    // The search passes the end of each cycle. The last world has none, and reaches its cap.
    for world in ["r-pentomino --size 64x64", "diehard", "pulsar", "glider -g 500"] {
        let found =
            json(folder.path(), &format!("run {world} --until-repeat {}", outputs("found")));
        let world = world.trim_end_matches("-g 500");
        json(
            folder.path(),
            &format!("run {world} -g {} {}", found["generation"], outputs("plain")),
        );
        for extension in ["rle", "png", "gif", "csv"] {
            let read = |name| fs::read(folder.path().join(name).with_extension(extension)).unwrap();
            assert!(read("found") == read("plain"), "{world}: {extension}");
        }
    }
}

#[test]
fn identify_gives_the_kind_and_the_cycle_of_the_whole() {
    let folder = tempdir().unwrap();
    for (pattern, kind, start, period, (dx, dy), speed) in [
        ("block", "still life", Some(0), Some(1), (0, 0), None),
        ("pentadecathlon", "oscillator", Some(0), Some(15), (0, 0), None),
        ("adder", "oscillator", Some(0), Some(64), (0, 0), None),
        ("glider", "spaceship", Some(0), Some(4), (1, 1), Some("c/4 diagonal")),
        ("lwss", "spaceship", Some(0), Some(4), (2, 0), Some("c/2 orthogonal")),
        ("diehard", "dies", Some(130), None, (0, 0), None),
        ("block --rule B3/S", "dies", Some(1), None, (0, 0), None),
        ("gosper-gun -g 500", "unsettled", None, None, (0, 0), None),
    ] {
        let found = json(folder.path(), &format!("identify {pattern}"));
        let expected = json!({"kind": kind, "start": start, "period": period, "dx": dx, "dy": dy, "speed": speed});
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(found.get(field), Some(value), "{field} of {pattern}");
        }
    }
}
