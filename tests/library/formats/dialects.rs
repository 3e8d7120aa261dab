//! Rules and cells as other programs spell them, against what Golly makes of them.

use std::{fs, path::Path};

use cellforge::Rule;

use super::{picture, read, refusal};
use crate::common::cellforge;

/// The rows of `expected.tsv` give a file, its options, a number of generations, and the
/// population then or else `refused`. The last column says where that figure is from.
#[test]
fn every_sample_gives_its_population() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/dialects");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    let faults = table.lines().skip(1).filter_map(|row| {
        let [file, options, generations, expected, _] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row:?} is not five fields");
        };
        let arguments = format!("run {file} {options} -g {generations} --engine cpu --json");
        let run = cellforge(&folder, &arguments).output().unwrap();
        let errors = String::from_utf8(run.stderr).unwrap();
        let found = match serde_json::from_slice::<serde_json::Value>(&run.stdout) {
            Ok(report) if errors.is_empty() => report["population"].to_string(),
            _ if run.status.code() == Some(1) && errors.contains("line 1") => "refused".into(),
            _ => "something else".into(),
        };
        (found != expected).then(|| format!("{file}: {found}, not {expected}. {errors}"))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn majority_is_larger_than_life_only_when_it_is_typed() {
    assert_eq!("majority".parse::<Rule>().unwrap().range(), 4);
    assert_eq!(read("x = 1, y = 1, rule = Majority\no!").rule().to_string(), "B45678/S5678");
}

#[test]
fn the_layers_of_an_apgcode_give_its_states() {
    assert_eq!(picture(&read("xq1_1_06_02/g4b2s345")), "1. .2 .3");
    assert!(refusal("xq1_1_1/g4b2s345").contains("a state that 345/2/4 lacks"));
}

#[test]
fn a_plain_paste_of_lifeviewer_is_run_once() {
    let pattern = read("#C [[ ZOOM 4 PASTE 2o$o! 2 -1 ]]\nx = 1, y = 1, rule = B3/S23\no!");
    assert_eq!(picture(&pattern), "..11 1.1.");
    assert_eq!(pattern.comments(), ["[[ ZOOM 4  ]]"]);
    assert_eq!(read(&pattern.to_rle()), pattern);
}
