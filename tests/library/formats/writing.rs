//! The text that is written, and when a save is refused.

use std::fs;

use cellforge::{Edges, Pattern, Size};

use super::{corner, picture, read, start};

#[test]
fn each_format_is_spelled_as_other_programs_expect() {
    let rle = "#CXRLE Pos=-3,2 Gen=9\n#N Gap\n#O Me\n#C Hi\n\
               x = 13, y = 3, rule = B36/S23:P30,20\n2o10bo2$bo!\n";
    let folder = tempfile::tempdir().unwrap();
    let world = "cellforge world: rule=B36/S23:P30,20 at=-3,2 size=13x3 generation=9";
    let plaintext = format!(
        "!Name: Gap\n!Author: Me\n! Hi\n! {world}\nOO..........O\n.\n.O\n! cellforge end\n"
    );
    let life = format!(
        "#Life 1.06\n#D Name: Gap\n#D Author: Me\n#D Hi\n#D {world}\n#R B36/S23\n\
         -3 2\n-2 2\n9 2\n-2 4\n#D cellforge end\n"
    );
    for (name, text) in [("a.RLE", rle), ("a.cells", &plaintext), ("a.lif", &life)] {
        read(rle).save(folder.path().join(name)).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    assert_eq!(
        read("x=9,y=9\n9b!").to_rle(),
        "#CXRLE Pos=0,0 Gen=0\nx = 0, y = 0, rule = B3/S23\n!\n"
    );
}

#[test]
fn a_refused_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let wire = read("x = 3, y = 1, rule = WireWorld\nBAC!");
    for (name, cause) in [("a.cells", "two states"), ("a.lif", "two states"), ("a.mcl", ".rle")] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        assert!(wire.save(&path).unwrap_err().to_string().contains(cause));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}

#[test]
fn a_very_long_comment_is_broken_into_lines_that_golly_can_read() {
    let comment = "é".repeat(12_000);
    let text = read(&format!("#C {comment}\no!")).to_rle();
    assert!(text.lines().all(|line| line.len() < 20_000));
    assert_eq!(read(&text).comments().concat(), comment);
}

/// The fixture is never rewritten: it stands for the files that people have saved.
#[test]
fn a_file_saved_by_release_0_1_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/saved-by-0.1.0.rle");
    let pattern = Pattern::open(path).unwrap();
    assert_eq!((pattern.name(), pattern.author()), (Some("Release fixture"), Some("cellforge")));
    assert_eq!(pattern.comments(), ["Every later release must open this file."]);
    assert_eq!(pattern.rule().to_string(), "WireWorld");
    assert_eq!(corner(&pattern), (-7, 3));
    assert_eq!(picture(&pattern), ".3333....... 3....3333333 .3123.......");
    let world = start(pattern);
    assert_eq!((world.size(), world.edges()), (Size::new(40, 25).ok(), Edges::Wrap));
    assert_eq!(world.generation(), 1234);
}

/// These fixtures are never rewritten either. Each holds the same world, with its table.
#[test]
fn the_first_files_with_cellforges_own_comments_open() {
    for ending in ["rle", "mc", "cells", "lif"] {
        let path = format!("{}/tests/fixtures/world-1.{ending}", env!("CARGO_MANIFEST_DIR"));
        let pattern = Pattern::open(&path).unwrap();
        let spaced = fs::read_to_string(path).unwrap().replace("cellforge ", "cellforge\u{a0}");
        assert_eq!(read(&spaced), pattern);
        assert_eq!((picture(&pattern).as_str(), corner(&pattern)), ("1.1 .1.", (-3, 2)));
        let world = start(pattern);
        assert_eq!((world.rule().to_string().as_str(), world.generation()), ("Fall", 9));
        assert_eq!((world.size(), world.edges()), (Size::new(12, 10).ok(), Edges::Dead));
    }
}
