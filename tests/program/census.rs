//! `census`, and the soups that it names.

use serde_json::json;
use tempfile::tempdir;

use crate::*;

const SOUPS: &str = "census --root k_cellforge --soups";

#[test]
fn a_pattern_gives_a_table_a_sheet_and_its_lifespan() {
    let folder = tempdir().unwrap();
    let found = json(folder.path(), "census r-pentomino -o ash.csv --sheet ash.png");
    assert_eq!((&found["lifespan"], &found["unsettled"]), (&json!(1103), &json!([])));
    let table = read(folder.path(), "ash.csv");
    assert!(table.starts_with("apgcode,count,name,sample\nxs4_33,8,block,\nxq4_153,6,glider,\n"));
    assert_eq!(outcome(&mut cellforge(here(), "census r-pentomino -o -")).1, table);
    assert!(fs::read(folder.path().join("ash.png")).unwrap().starts_with(b"\x89PNG"));

    let gun = json(here(), "census gosper-gun -g 500");
    assert_eq!((&gun["lifespan"], &gun["unsettled"]), (&json!(null), &json!(["gosper-gun"])));
}

#[test]
fn a_pattern_is_counted_on_the_grid_that_it_names() {
    let folder = tempdir().unwrap();
    // A block lies across the corners. On the plane its four cells would die.
    let torus = "x = 30, y = 30, rule = B3/S23:T30,30\no28bo15$14b3o14$o28bo!";
    fs::write(folder.path().join("torus.rle"), torus).unwrap();
    let (_, table, _) = outcome(&mut cellforge(folder.path(), "census torus.rle -o -"));
    assert_eq!(table, "apgcode,count,name,sample\nxp2_7,1,blinker,\nxs4_33,1,block,\n");

    // On a small torus the gliders come back, and the objects are all that is left in the end.
    let world = "r-pentomino --rule life:T64,64";
    let (ash, end) =
        (json(here(), &format!("census {world}")), format!("run {world} --until-repeat"));
    assert_eq!(ash["lifespan"], json(here(), &end)["cycle"]["start"]);
    assert_eq!(ash["objects"], json(here(), &format!("identify {world}"))["objects"]);
}

#[test]
fn a_sample_stays_text_wherever_a_spreadsheet_splits_it() {
    let row = |soup: &str| {
        let (_, table, _) = outcome(cellforge(here(), "census -o -").arg(format!("soup:{soup}")));
        table.lines().nth(1).unwrap().to_owned()
    };
    assert!(row("a;b").ends_with(",\"a;b\""));
    for soup in ["=1", "a;=1+1;", "a;\"=1", "a,@b", "a|+1", "a -1"] {
        let row = row(soup);
        assert!(row.ends_with(",\"\"") || row.ends_with(','), "{row}");
    }
}

#[test]
fn each_sample_is_a_soup_that_leaves_its_object() {
    let found = json(here(), &format!("{SOUPS} 100"));
    for object in found["objects"].as_array().unwrap().iter().rev().take(4) {
        let alone = json(here(), &format!("census soup:{}", object["sample"].as_str().unwrap()));
        let mut rows = alone["objects"].as_array().unwrap().iter();
        assert!(rows.any(|row| row["apgcode"] == object["apgcode"]), "{object}");
    }
    let longest = format!("soup:{}", found["longest"]["soup"].as_str().unwrap());
    assert_eq!(
        json(here(), &format!("census {longest}"))["lifespan"],
        found["longest"]["lifespan"]
    );
}

#[test]
fn a_soup_is_the_bits_of_the_hash_of_its_name() {
    // The SHA-256 of "abc" begins with ba78 16bf.
    let soup = cellforge::Pattern::load("soup:abc").unwrap();
    let row = |y| (-8..8).fold(0, |bits, x| bits << 1 | u16::from(soup.wide_cell(x, y)));
    assert_eq!([row(-8), row(-7)], [0xba78, 0x16bf]);
}

#[test]
fn a_drawn_root_is_reported_and_gives_the_same_again() {
    let drawn = json(here(), "census --soups 20");
    let root = drawn["root"].as_str().unwrap();
    assert_eq!(json(here(), &format!("census --soups 20 --root {root}")), drawn);
}

#[test]
fn what_grows_for_ever_has_apgsearchs_code_and_its_soup_is_listed() {
    // This shard holds only soup 94323, which leaves a switch engine.
    let found = json(here(), &format!("{SOUPS} 94324 --shard 94324/94324"));
    assert_eq!(found["unsettled"], json!(["k_cellforge94323"]));
    let engine = json!([{
        "apgcode": "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        "count": 1,
        "name": "block-laying switch engine",
        "sample": "k_cellforge94323",
    }]);
    assert_eq!(found["objects"], engine);
    assert_eq!(json(here(), "census soup:k_cellforge94323")["objects"], engine);
    // With a low cap it could be a soup that only lives long.
    assert_eq!(json(here(), "census soup:k_cellforge94323 -g 9000")["objects"], json!([]));

    let folder = tempdir().unwrap();
    let replicator = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!";
    fs::write(folder.path().join("a.rle"), replicator).unwrap();
    assert_eq!(json(folder.path(), "census a.rle")["objects"][0]["apgcode"], "zz_REPLICATOR");
}

#[test]
fn symmetric_soups_have_samples_that_open_and_a_checkpoint_of_their_own() {
    let folder = tempdir().unwrap();
    let found = json(folder.path(), &format!("{SOUPS} 60 --symmetry d4_+2 -o ash.csv"));
    assert_eq!((&found["symmetry"], &found["engine"]), (&json!("D4_+2"), &json!("cpu")));
    let rarest = found["objects"].as_array().unwrap().last().unwrap();
    let sample = rarest["sample"].as_str().unwrap();
    assert!(sample.ends_with("/D4_+2") && read(folder.path(), "ash.csv").contains(sample));
    let alone = json(here(), &format!("census soup:{sample}"));
    assert!(
        alone["objects"].as_array().unwrap().iter().any(|row| row["apgcode"] == rarest["apgcode"])
    );

    let other = format!("{SOUPS} 90 -o ash.csv --resume");
    let (status, _, message) = outcome(&mut cellforge(folder.path(), &other));
    assert!(status == 1 && message.contains("symmetry D4_+2"), "{message}");
}

#[test]
fn the_gpu_gives_the_cpus_table() {
    for options in ["120", "40 --symmetry D8_4", "40 -g 300", "30 --rule B2n3/S23-q"] {
        let mut on_gpu = json(here(), &format!("{SOUPS} {options} --engine gpu"));
        assert_eq!(std::mem::replace(&mut on_gpu["engine"], json!("cpu")), "gpu");
        assert_eq!(on_gpu, json(here(), &format!("{SOUPS} {options} --engine cpu")), "{options}");
    }
}

#[test]
fn stored_checkpoints_can_still_be_resumed() {
    for (table, options) in [("census-1.csv", ""), ("census-symmetric-1.csv", " --symmetry C2_4")] {
        let folder = tempdir().unwrap();
        for name in [table.into(), format!("{table}.resume")] {
            fs::copy(Path::new("tests/fixtures").join(&name), folder.path().join(&name)).unwrap();
        }
        let resumed =
            json(folder.path(), &format!("census --soups 60 -o {table} --resume{options}"));
        assert_eq!(resumed, json(folder.path(), &format!("{SOUPS} 60 -o whole.csv{options}")));
        assert_eq!(read(folder.path(), table), read(folder.path(), "whole.csv"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_saves_whole_soups_and_only_resume_may_touch_them() {
    let folder = tempdir().unwrap();
    let endless = format!("{SOUPS} 1e12 -o cut.csv");
    let mut run = background::Background::start(folder.path(), &endless);
    background::wait_until("it has begun", || folder.path().join("cut.csv.resume").exists());
    run.work_for(std::time::Duration::from_millis(400));
    run.send("INT");
    let (status, message) = run.finish();
    assert!(status == Some(130) && message.contains("--resume"), "{message}");

    let cut = read(folder.path(), "cut.csv");
    for (arguments, cause) in [
        (endless.as_str(), "Add --resume"),
        ("census --soups 1e12 --root other -o cut.csv --resume", "root"),
        ("census --soups 1e12 --rule highlife -o cut.csv --resume", "rule"),
    ] {
        let (status, _, message) = outcome(&mut cellforge(folder.path(), arguments));
        assert!(status == 1 && message.contains(cause), "{arguments}: {message}");
        assert_eq!(read(folder.path(), "cut.csv"), cut);
    }
    let checkpoint: serde_json::Value = read(folder.path(), "cut.csv.resume").parse().unwrap();
    let more = format!("{SOUPS} {}", checkpoint["tally"]["soups"].as_u64().unwrap() + 50);
    let resumed = json(folder.path(), &format!("{more} -o cut.csv --resume"));
    assert_eq!(resumed, json(folder.path(), &more));
}

#[test]
fn what_cannot_be_counted_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    for (arguments, expected, cause) in [
        ("census", 2, "PATTERN"),
        ("census acorn --soups 5", 2, "cannot be used with"),
        ("census --soups 5 --resume", 2, "--output"),
        ("census --soups 5 -o - --json", 2, "standard output"),
        ("census --soups 5 --symmetry D8", 2, "D8_1, D8_4"),
        ("census --soups 5 --engine hashlife", 2, "auto, cpu or gpu"),
        ("census --soups 5 --adapter nothing-such -o ash.csv", 1, "no adapter is named"),
        ("census --soups 5 --rule seeds -o ash.csv", 1, "explosive"),
        ("census --soups 5 --rule B34/S34", 1, "explosive"),
        ("census --soups 5 --rule brians-brain", 1, "two states"),
        ("census --soups 5 --rule bosco", 1, "range 1"),
        ("census --soups 5 --rule B03/S23", 1, "B0"),
        ("census --soups 5 --rule life:T20,20", 1, "open plane"),
        ("census --soups 5 --root =1+1", 1, "spreadsheet"),
        ("census --soups 5 --root a;=1+1; -o ash.csv", 1, "spreadsheet"),
        ("census xs1_1 --rule B3/S8:T1,1", 1, "depends on the edges"),
        ("census acorn -o ash.rle", 1, ".csv"),
    ] {
        let (status, results, message) = outcome(&mut cellforge(folder.path(), arguments));
        assert_eq!((status, results.as_str()), (expected, ""), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert!(names_in(folder.path()).is_empty());
}

#[test]
fn identify_keeps_its_kinds_and_adds_codes_objects_and_guns() {
    let glider = json(here(), "identify glider");
    assert_eq!((&glider["apgcode"], &glider["gun"]), (&json!("xq4_153"), &json!(null)));
    let ash = json(here(), "identify r-pentomino");
    assert_eq!((&ash["kind"], &ash["apgcode"]), (&json!("unsettled"), &json!(null)));
    assert_eq!(ash["objects"], json(here(), "census r-pentomino")["objects"]);
    let gun = json(here(), "identify gosper-gun");
    assert_eq!((&gun["kind"], &gun["gun"]["period"]), (&json!("unsettled"), &json!(30)));
    assert_eq!(gun["gun"]["emits"][0]["name"], "glider");
}

#[test]
fn identify_gives_up_on_a_pattern_that_keeps_growing_at_the_same_generation_everywhere() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rle"), "x = 2, y = 2, rule = B1357/S1357\n2o$o!").unwrap();
    let (_, said, _) = outcome(&mut cellforge(folder.path(), "identify a.rle"));
    assert_eq!(said, "Unsettled: it grows, so the search was given up at generation 3960\n");
}
