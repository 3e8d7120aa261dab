//! `census` against apgsearch's counts.
//!
//! `CELLFORGE_CENSUS` names a folder with `k_cellforge-90000.csv`, which has the columns `apgcode`
//! and `count` for the first 90,000 soups of that root, and `soups.tsv`, which has the name,
//! symmetry and cells of some soups.

use std::{collections::BTreeMap, env, fs, path::Path};

use cellforge::Pattern;

use crate::common::{self, bgolly};

/// apgsearch ends a soup once its population has stayed the same for some hundreds of generations.
/// In these six a glider is still on its way to a crash by then. Each has a generation between
/// that end and the crash, and the objects that apgsearch therefore counts too few or too many.
#[rustfmt::skip]
const ENDED_TOO_SOON: [(u64, u64, Changes); 6] = [
    (11573, 2340, &[("xq4_153", -1), ("xs5_253", -2), ("xp2_7", 2), ("xs6_356", 1), ("xs7_2596", 1)]),
    (12593, 2388, &[("xq4_153", -1), ("xs4_33", -1)]),
    (17563, 2820, &[("xs6_696", -2), ("xs4_33", 4), ("xp2_7", 4), ("xp2_7e", 1), ("xs5_253", 1),
                    ("xs6_356", 1), ("xs10_g8o652z01", 2)]),
    (41890, 1884, &[("xq4_153", -1), ("xs6_696", -1)]),
    (74652, 1812, &[("xq4_153", -1), ("xs6_356", -1), ("xs4_33", 5), ("xp2_7", 4), ("xp2_7e", 1),
                    ("xs6_696", 1), ("xs8_6996", 1)]),
    (77090, 3396, &[("xq4_153", -1), ("xs4_33", -1)]),
];

type Changes = &'static [(&'static str, i64)];

fn census(arguments: &str) -> BTreeMap<String, i64> {
    let found = common::json(Path::new("."), &format!("census {arguments}"));
    assert_eq!(found["unsettled"], serde_json::json!([]));
    let rows = found["objects"].as_array().unwrap().iter();
    rows.map(|row| (row["apgcode"].as_str().unwrap().into(), row["count"].as_i64().unwrap()))
        .collect()
}

fn population(pattern: &str) -> i64 {
    pattern.parse::<Pattern>().unwrap().population().to_string().parse().unwrap()
}

#[test]
fn golly_confirms_the_late_crashes_that_apgsearch_misses() {
    for (soup, before, changes) in ENDED_TOO_SOON {
        let name = format!("soup:k_cellforge{soup}");
        let rle = Pattern::load(&name).unwrap().to_rle();
        let in_golly =
            |generation| population(&bgolly::golly(rle.as_bytes(), "QuickLife", generation, "rle"));
        let ours: i64 = census(&name).iter().map(|(code, count)| count * population(code)).sum();
        let change: i64 = changes.iter().map(|(code, count)| count * population(code)).sum();
        assert_ne!(change, 0);
        assert_eq!([in_golly(before), in_golly(12_000)], [ours - change, ours], "{name}");
    }
}

#[test]
#[ignore = "needs a folder with apgsearch's counts"]
fn soups_leave_what_apgsearch_counts_but_for_those_crashes() {
    let folder = env::var_os("CELLFORGE_CENSUS").expect("CELLFORGE_CENSUS names the folder");
    let mut table =
        csv::Reader::from_path(Path::new(&folder).join("k_cellforge-90000.csv")).unwrap();
    let mut expected: BTreeMap<String, i64> = table.deserialize().map(Result::unwrap).collect();
    for (code, change) in ENDED_TOO_SOON.iter().flat_map(|(_, _, changes)| *changes) {
        *expected.get_mut(*code).unwrap() += change;
    }
    assert_eq!(census("--root k_cellforge --soups 90000"), expected);
}

#[test]
#[ignore = "needs a folder with apgsearch's soups"]
fn symmetric_soups_have_apgsearchs_cells_up_to_a_turn_or_flip() {
    let folder = env::var_os("CELLFORGE_CENSUS").expect("CELLFORGE_CENSUS names the folder");
    let table = fs::read_to_string(Path::new(&folder).join("soups.tsv")).unwrap();
    let cells = |pattern: &Pattern| -> String {
        pattern.to_rle().lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
    };
    assert!(table.lines().count() > 32);
    for row in table.lines().skip(1) {
        let [name, symmetry, rle] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let expected = cells(&format!("x = 0, y = 0\n{rle}").parse().unwrap());
        let mut soup = Pattern::load(format!("soup:{name}/{symmetry}")).unwrap();
        let is_same = (0..8).any(|turn| {
            soup = if turn == 4 { soup.flipped_vertically() } else { soup.rotated() }.unwrap();
            cells(&soup) == expected
        });
        assert!(is_same, "{name}/{symmetry}");
    }
}
