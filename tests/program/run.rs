use std::fs;

use serde_json::json as object;

use crate::*;

#[test]
fn the_json_has_every_field() {
    let expected = object!({
        "generation": 4, "population": 5, "heads": null, "rule": "B36/S23", "edges": "dead",
        "width": 9, "height": 8, "bounding_box": {"x": -3, "y": -2, "width": 3, "height": 3},
        "engine": "cpu", "adapter": null, "seed": null, "cycle": null, "background": 0,
    });
    let arguments = "run glider --rule 23/36 --size 9x8 --edges dead --at -4,-3 -g 4 --engine cpu";
    assert_eq!(json(here(), arguments), expected);

    let wires = json(here(), "run --rule wireworld --engine gpu");
    assert_eq!([&wires["population"], &wires["heads"]], [0, 0]);
    assert!(wires["bounding_box"].is_null() && wires["adapter"].is_string());
    assert!(json(here(), "run glider")["width"].is_null());
}

#[test]
fn a_drawn_seed_gives_the_same_soup_again() {
    let first = json(here(), "run -g 3 --engine cpu");
    let seed = first["seed"].as_u64().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(json(here(), &format!("run -g 3 --engine cpu --seed {seed}")), first);
}

#[test]
fn a_file_wins_over_a_bundled_name_and_continues_its_count() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), "run r-pentomino -g 1000 -o saved.rle");
    fs::rename(folder.path().join("saved.rle"), folder.path().join("glider")).unwrap();
    let report = json(folder.path(), "run glider -g 103");
    assert_eq!([&report["generation"], &report["population"]], [1103, 116]);
}

#[test]
fn a_full_plane_is_reported_and_still_saved() {
    let folder = tempfile::tempdir().unwrap();
    let ships = "x = 0, y = 0, rule = B2/S\n2bo65490bo$o65494bo$o65494bo$2bo65490bo!";
    fs::write(folder.path().join("in.rle"), ships).unwrap();
    let (status, _, message) =
        outcome(&mut cellforge(folder.path(), "run in.rle -g 99 -o out.rle --engine cpu"));
    assert!(status == 1 && message.contains("generation 20"), "{message}");
    assert_eq!(json(folder.path(), "run out.rle")["generation"], 20);
    assert_eq!(json(folder.path(), "run out.rle --to 99")["bounding_box"]["width"], 65_694);
}

#[test]
fn every_command_reads_counts_alike() {
    for count in ["1e3", "10^3", "1_000", "1,000"] {
        assert_eq!(json(here(), &format!("run glider -g {count}"))["generation"], 1000);
    }
    assert_eq!(json(here(), "bench --size 8x8 --engine cpu -g 2^4")["generation"], 16);
    assert_eq!(json(here(), "identify diehard -g 1e2")["kind"], "unsettled");
    let sweep = "sweep --rules life --seeds 1 --size 8x8 -g 1e2 -o -";
    assert!(outcome(&mut cellforge(here(), sweep)).1.contains("0.25,100,"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_or_a_picture_that_fails_does_not_cost_the_pattern() {
    for (full, output) in [("full.csv", "--stats"), ("full.gif", "-o"), ("full.png", "-o")] {
        let folder = tempfile::tempdir().unwrap();
        // The limit on a file's size stands for a full disk. It lets the pattern through.
        let run = format!("run --seed 1 --size 16x16 --rule seeds -g 400 {output} {full} -o a.rle");
        let mut command = limited("trap '' XFSZ; ulimit -f 2", folder.path(), &run);
        let (status, _, message) = outcome(command.args(["--scale", "30"]));
        assert!(status == 1 && message.contains(full), "{message}");
        assert_eq!(names_in(folder.path()), ["a.rle"]);
        json(folder.path(), "run a.rle");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_that_is_too_large_is_refused_before_the_world_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let run = "run --size 65536x16385 -o a.png";
    let (status, _, message) = outcome(&mut limited("ulimit -v 150000", folder.path(), run));
    assert!(status == 1 && message.contains("65536x16385 pixels"), "{message}");
}

#[test]
fn a_rule_may_name_its_grid_as_a_file_does() {
    let folder = tempfile::tempdir().unwrap();
    let grid = |arguments: &str| {
        let report = json(folder.path(), &format!("run -g 1 {arguments}"));
        format!("{} {} {}", report["edges"].as_str().unwrap(), report["width"], report["height"])
    };
    assert_eq!(grid("--rule B3/S23:K40*,20"), "klein 40 20");
    assert_eq!(grid("glider --rule highlife:T0,9"), "tube null 9");
    assert_eq!(grid("glider --rule life:P8 --size 9x7"), "dead 9 7");
    assert_eq!(grid("--rule life:T0,0"), "open null null");
    assert_eq!(grid("--edges sphere"), "sphere 256 256");
}

#[test]
fn a_showpiece_is_made_at_its_own_size_or_at_the_one_that_is_asked_for() {
    for (options, width) in [("", 3840), ("--size 600x400", 600)] {
        let report = json(here(), &format!("run domains -g 0 {options}"));
        assert_eq!(report["width"], width);
        assert_eq!(report["bounding_box"]["width"], width);
        assert_eq!(report["rule"], "B4678/S35678");
    }
}
