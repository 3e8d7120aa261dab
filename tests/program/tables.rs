//! Where rule tables are found, and what is said when they are not.

use crate::*;

/// A table under which one cell leaves a trail of this state to its south.
fn table(name: &str, trail: u8) -> String {
    format!(
        "@RULE {name}\n\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n010001\n10000{trail}\n"
    )
}

fn pattern(rule: &str) -> String {
    format!("x = 1, y = 1, rule = {rule}\nA!\n")
}

/// The state that the first cell has after one generation.
fn trail(command: &mut Command) -> u8 {
    let (status, rle, said) = outcome(command.args(["-g", "1", "-o", "-"]));
    assert_eq!(status, 0, "{said}");
    let runs = rle.lines().find(|line| line.ends_with('!')).unwrap();
    runs.as_bytes()[0] - b'A' + 1
}

fn folder_with(files: &[(&str, String)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn a_table_is_looked_for_inside_the_pattern_then_beside_it_then_in_the_listed_folders() {
    let folder = folder_with(&[
        ("near/inline.rle", pattern("Drip") + &table("Drip", 2)),
        ("near/bare.rle", pattern("Drip")),
        ("near/life.rle", pattern("B3/S23")),
        ("near/Drip.rule", table("Drip", 3)),
        ("far/bare.rle", pattern("drip")),
        ("first/Drip.rule", table("Drip", 4)),
        ("second/Drip.rule", table("Drip", 5)),
        ("Other.rule", table("Other", 6)),
    ]);
    let listed = std::env::join_paths(["absent", "first", "second"]).unwrap();
    for (arguments, expected) in [
        ("near/inline.rle", 2),
        ("near/bare.rle", 3),
        ("near/life.rle --rule Drip", 3),
        ("far/bare.rle", 4),
        ("near/bare.rle --rule Other.rule", 6),
    ] {
        let mut command = cellforge(folder.path(), &format!("run {arguments}"));
        assert_eq!(trail(command.env("CELLFORGE_RULES", &listed)), expected, "{arguments}");
    }
    // The table that is given needs no finding.
    assert_eq!(trail(&mut cellforge(folder.path(), "run far/bare.rle --rule second/Drip.rule")), 5);
    assert_eq!(json(here(), "run --rule Langtons-Loops -g 1")["rule"], "Langtons-Loops");
}

#[test]
fn a_saved_pattern_carries_its_table() {
    // The second table has the name of a built-in rule, which the saved file must not be taken for.
    for name in ["Drip", "Maze"] {
        let file = format!("{name}.rule");
        let folder = folder_with(&[
            ("a.rle", pattern("life")),
            (&file, table(name, 7)),
            ("far/x", String::new()),
        ]);
        json(folder.path(), &format!("run a.rle --rule {file} -g 0 -o b.rle -o far/b.rle"));
        fs::remove_file(folder.path().join(file)).unwrap();
        for saved in ["b.rle", "far/b.rle"] {
            assert_eq!(trail(&mut cellforge(folder.path(), &format!("run {saved}"))), 7);
        }
    }
}

#[test]
fn a_saved_pattern_with_its_table_stays_readable() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/with-table.rle");
    assert_eq!(trail(cellforge(here(), "run").arg(saved)), 2);
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let text = table("Drip", 3);
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 5] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n  ")
            .replace(':', " :\u{a0}")
            .replace("010001", "0, 1,\t0,0,0,1")
            .into(),
        [text.as_bytes(), b"# Caf\xe9\n\x1a"].concat(),
        utf16,
    ];
    for bytes in variants {
        let folder = folder_with(&[("a.rle", pattern("Drip"))]);
        fs::write(folder.path().join("Drip.rule"), bytes).unwrap();
        assert_eq!(trail(&mut cellforge(folder.path(), "run a.rle")), 3);
    }
}

#[test]
fn what_is_wrong_is_named() {
    let broken = table("Broken", 9);
    let folder = folder_with(&[
        ("in/missing.rle", pattern("Absent")),
        ("in/escaping.rle", pattern("../Outside")),
        ("in/path.rle", pattern("../Outside.rule")),
        ("Outside.rule", table("Outside", 2)),
        ("in/beside.rle", pattern("Broken")),
        ("in/Broken.rule", broken.clone()),
        ("inline.rle", pattern("Broken") + &broken),
        ("unused.rle", pattern("B3/S23") + &broken),
    ]);
    for (arguments, status, words) in [
        ("in/missing.rle", 1, "no rule table Absent.rule in in, mine, "),
        ("in/escaping.rle", 1, "no rule table can have such a name"),
        ("in/path.rle", 1, "no rule table can have such a name"),
        ("in/beside.rle", 1, "Broken.rule: line 8: there is no state 9"),
        ("--rule in/Broken.rule", 1, "line 8: there is no state 9"),
        ("inline.rle", 1, "line 10: there is no state 9"),
        ("unused.rle", 1, "line 3: the table \"Broken\" is not the file's rule"),
        ("unused.rle --rule life", 0, "line 3: the table \"Broken\" is left out"),
        ("Outside.rule", 1, "give it with --rule"),
    ] {
        let mut command = cellforge(folder.path(), &format!("run {arguments} -g 1"));
        let (found, _, said) = outcome(command.env("CELLFORGE_RULES", "mine"));
        assert!(found == status && said.contains(words), "{arguments}: {said}");
    }
}
