//! Worlds that do not fit in memory.

use std::fs;

use crate::*;

/// The limit is on address space, in KiB, and includes the program itself.
const SMALL: &str = "ulimit -v 300000";

#[test]
fn a_world_that_outgrows_memory_stops_and_is_saved() {
    // The ships fly up and down, so far apart that each new row of the grid is large.
    let ships = "x = 0, y = 0, rule = B2/S\nb2o59997bo2bo2$o2bo59997b2o!";
    for options in ["", "--stats s.csv", "-o keep.png --scale 1", "--until-repeat"] {
        let options = format!("{options} --engine cpu");
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.rle"), ships).unwrap();
        let run = format!("run in.rle -g 100000 -o keep.rle {options}");
        let (status, _, message) = outcome(&mut limited(SMALL, folder.path(), &run));
        assert!(status == 1 && message.contains("not enough memory"), "{options}: {message}");

        let generation = json(folder.path(), "run keep.rle")["generation"].as_u64().unwrap();
        json(folder.path(), &format!("run in.rle -g {generation} -o whole.rle"));
        assert_eq!(read(folder.path(), "keep.rle"), read(folder.path(), "whole.rle"));
    }
}

#[test]
fn chaos_that_outgrows_hashlifes_budget_stops_and_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let chaos = "run --rule seeds --seed 1 --edges open";
    let run = format!("{chaos} -g 1e9 -o keep.rle --engine hashlife --memory 1M");
    let (status, _, message) = outcome(&mut limited(SMALL, folder.path(), &run));
    assert!(status == 1 && message.contains("HashLife's memory"), "{message}");
    let generation = &json(folder.path(), "run keep.rle")["generation"];
    json(folder.path(), &format!("{chaos} -g {generation} -o whole.rle"));
    assert!(read(folder.path(), "keep.rle") == read(folder.path(), "whole.rle"));
}

#[test]
fn a_world_that_cannot_start_or_could_not_be_saved_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let huge = "x = 1, y = 1, rule = 2/2/256\nA65535$65535.A!";
    fs::write(folder.path().join("huge.rle"), huge).unwrap();
    for (limit, arguments) in [
        ("ulimit -v 8000000", "run huge.rle -g 1 --engine cpu"),
        (SMALL, "run huge.rle --edges dead"),
        (SMALL, "run --size 65536x65536"),
        (SMALL, "bench --size 65536x65536"),
        (SMALL, "run glider --size 65536x65536"),
        (SMALL, "run glider --size 32768x8192 --engine reference"),
        ("ulimit -v 1400000", "run glider --size 65536x65536 -g 1e9 -o a.rle"),
        ("ulimit -v 900000", "run glider --size 32768x32768 -g 1e9 -o a.png"),
    ] {
        let (status, _, message) = outcome(&mut limited(limit, folder.path(), arguments));
        assert!(status == 1 && message.contains("not enough memory"), "{arguments}: {message}");
    }
}
