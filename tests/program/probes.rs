//! `run --probe`.

use crate::*;

/// The fields of a table's rows from the fourth on.
fn probe_columns(folder: &Path) -> Vec<String> {
    let probes = |row: &str| row.splitn(4, ',').nth(3).unwrap_or("").to_owned();
    read(folder, "s.csv").lines().map(probes).collect()
}

#[test]
fn every_engine_gives_each_probe_a_column_of_states() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for engine in ["reference", "cpu", "gpu", "hashlife"] {
        let probes = "--probe first=4,0 --probe señal=5,3 --probe far=-900,900";
        json(
            folder,
            &format!("run ring-small --at 0,0 -g 5 {probes} --stats s.csv --engine {engine}"),
        );
        assert_eq!(
            probe_columns(folder),
            ["first,señal,far", "3,3,0", "1,3,0", "2,3,0", "3,3,0", "3,1,0", "3,2,0"],
            "{engine}"
        );
    }
}

#[test]
fn a_files_probes_are_saved_and_have_columns_only_when_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let fixture = include_str!("../fixtures/probes-1.rle");
    json(folder, "run ring-small --probe A=1,-3 --probe señal=2,0 -o ring.rle");
    assert_eq!(read(folder, "ring.rle"), fixture);

    json(folder, "run ring.rle -g 1 --stats s.csv");
    assert_eq!(read(folder, "s.csv"), "generation,population,heads\n0,20,1\n1,20,1\n");
    json(folder, "run ring.rle --at 70,9 -g 2 --probe A --stats s.csv");
    assert_eq!(probe_columns(folder), ["A", "3", "1", "2"]);
}

#[test]
fn a_run_goes_on_with_the_same_probes_and_with_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let run = "run r-pentomino --every 3 --stats s.csv";
    let probes = "--probe A=0,0 --probe B=-3,1";
    json(folder, &format!("{run} {probes} -g 50"));
    let whole = read(folder, "s.csv");
    json(folder, &format!("{run} {probes} --to 20 -o state.rle"));
    let half = read(folder, "s.csv");
    for (other, cause) in [("", "columns are"), ("--probe A=1,0 --probe B", "A=0,0")] {
        let arguments = format!("{run} {other} --to 50 -o state.rle");
        let (status, _, message) = outcome(&mut cellforge(folder, &arguments));
        assert!(status == 1 && message.contains(cause), "{message}");
        assert_eq!(read(folder, "s.csv"), half);
    }
    json(folder, &format!("{run} {probes} --to 50 -o state.rle"));
    assert_eq!(read(folder, "s.csv"), whole);
}

#[test]
fn a_probe_that_makes_no_column_is_refused() {
    let many: String = (0..129).map(|x| format!(" --probe P{x}={x},0")).collect();
    for (arguments, expected, cause) in [
        ("--probe a-b=1,1", 2, "letters, digits and _"),
        ("--probe A=1", 2, "OUT=-10,4"),
        ("--probe heads=1,1", 2, "already"),
        ("--probe A=1,1 --probe A=2,2", 2, "twice"),
        ("--probe A", 1, "no probe named A"),
        ("--size 8x8 --probe A=4,0", 1, "from -4,-4 to 3,3"),
        (&many, 1, "limit is 128"),
    ] {
        let (status, _, message) = outcome(&mut cellforge(here(), &format!("run tub {arguments}")));
        assert!(status == expected && message.contains(cause), "{arguments}: {message}");
    }
}
