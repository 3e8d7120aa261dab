//! Zip archives and scripts.

use std::{
    fs,
    io::{Cursor, Write},
};

use cellforge::Pattern;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{gzip, picture, refusal, start};

const FALL: &str = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n100000\n";
const DROP: &str = "x = 1, y = 1, rule = Fall\no!";

fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_first_pattern_opens_under_the_archives_rule_and_its_script_is_not_run() {
    let rule = format!("@RULE Fall\n@TABLE\n{FALL}");
    for table in [("Rules/fall.rule", rule.as_bytes()), ("Fall.table", FALL.as_bytes())] {
        let pattern = Pattern::from_bytes(&archive(&[
            ("__MACOSX/._drop.rle", b"3o!"),
            ("README.txt", b"***\n***"),
            ("notes", b"Dear reader"),
            ("start.lua", b"local g = golly()"),
            ("demos/drop.rle.gz", &gzip(DROP.as_bytes())),
            ("second.rle", b"2o!"),
            table,
        ]))
        .unwrap();
        assert_eq!(picture(&pattern), "1");
        assert!(pattern.to_rle().contains("010001"));
        assert_eq!(start(pattern).warnings(), ["the archive's script \"start.lua\" is not run"]);
    }
}

#[test]
fn no_name_in_an_archive_reaches_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let (inner, outside) = (folder.path().join("inner"), folder.path().join("b.rle"));
    fs::create_dir(&inner).unwrap();
    let files = [("../Fall.table", FALL.as_bytes()), (outside.to_str().unwrap(), DROP.as_bytes())];
    fs::write(inner.join("a.zip"), archive(&files)).unwrap();
    assert_eq!(Pattern::open(inner.join("a.zip")).unwrap().rule().to_string(), "Fall");
    assert_eq!([folder.path(), &inner].map(|it| fs::read_dir(it).unwrap().count()), [1, 1]);
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    let whole = archive(&[("a.rle", b"bo$2bo$3o!")]);
    let half = gzip(&vec![b' '; 1 << 20]).repeat(130);
    for (bytes, cause) in [
        (archive(&[("make.py", b"import golly")]), "only the script \"make.py\""),
        (archive(&[("notes", b"Dear reader")]), "holds no pattern"),
        (archive(&[("a\x1b.rle", DROP.as_bytes())]), "in the archive: line 1"),
        (
            archive(&[("a.rle", DROP.as_bytes()), ("Fall.table", b"n_states:1")]),
            "\"Fall.table\": line 1",
        ),
        (archive(&[("inner.zip", &whole)]), "zip archive"),
        (archive(&[("a.rule", &half), ("b.rule", &half)]), "at most 256 MiB"),
        (whole[..whole.len() - 30].to_vec(), "cannot be read"),
    ] {
        let message = refusal(bytes);
        assert!(message.contains(cause) && !message.contains(char::is_control), "{message}");
    }
}

#[test]
fn a_damaged_byte_never_gives_other_cells() {
    let whole = archive(&[("a.rle", b"x = 3, y = 3\nbo$2bo$3o!")]);
    for at in 0..whole.len() {
        for flip in [1, 0x80] {
            let mut bytes = whole.clone();
            bytes[at] ^= flip;
            assert!(
                Pattern::from_bytes(&bytes).ok().is_none_or(|it| picture(&it) == ".1. ..1 111"),
                "{at}"
            );
        }
    }
}

#[test]
fn a_script_is_refused_as_one_even_if_it_quotes_a_pattern() {
    for script in [
        "-- A glider.\nlocal g = golly()\ng.putcells(g.parse([[\nbo$2bo$3o!\n]]))",
        "from glife import *\npattern('''\n.*.\n***\n''').display()",
    ] {
        assert!(refusal(script).contains("Lua or Python script"));
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lua"), "print('hello')").unwrap();
    assert!(Pattern::open(folder.path().join("a.lua")).unwrap_err().to_string().contains("script"));
}

#[test]
fn a_saved_table_outlasts_a_rule_that_is_built_in_under_its_name() {
    let saved: Pattern = include_str!("../../fixtures/table-named-w30.rle").parse().unwrap();
    assert_eq!(saved.rule().to_string(), "W30-table");
    let mut world = start(saved);
    world.step(9).unwrap();
    assert!(world.warnings().is_empty() && world.census().unwrap().population == 1);
}
