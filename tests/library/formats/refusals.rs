//! What is not a pattern, or not one that cellforge can run, is refused with its cause and place.

use super::{gzip, refusal};

#[track_caller]
fn assert_refusals(cases: &[(&str, &str, &str)]) {
    for (text, place, cause) in cases {
        let message = refusal(text);
        assert!(message.starts_with(place) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn other_kinds_of_file() {
    assert_refusals(&[
        ("", "", "empty"),
        (" \r\n\n", "", "empty"),
        ("\n  Dear Bob,\nsee you soon!", "line 2, column 3", "is not a pattern"),
        ("Oh no!", "line 1, column 1", "is not a pattern"),
        ("Chapter one\n***\nIt was dark.\nIt was late.", "line 1", "is not a pattern"),
        ("Wait\n...\nfor it", "line 1", "is not a pattern"),
        ("404: Not Found", "line 1", "is not a pattern"),
        ("#C only a comment", "line 1", "is not a pattern"),
        ("{\"cells\": [[0, 1]]}", "line 1", "is not a pattern"),
        ("<!DOCTYPE html>\n<pre>\nx = 1, y = 1\no!\n</pre>", "", "web page"),
        ("{\\rtf1\\ansi\nx = 1, y = 1\\\no!}", "", "rich text"),
        ("PK\x03\x04\0", "", "zip archive"),
        ("x\0 \0=\0 \0", "", "byte-order mark"),
        ("@RULE Mine\n@TABLE", "", "rule table"),
    ]);
    assert!(refusal(b"\x89PNG\r\n\x1a\n").contains("a picture"));
    assert!(refusal(&gzip(b"x = 1, y = 1\no!")[..20]).contains("gzip data is damaged"));
}

#[test]
fn rules_and_grids_that_are_impossible_or_lacking() {
    for (rule, column, cause) in [
        ("B9/S23", 22, "only 8 neighbours"),
        ("B45/S34L:T50,50", 22, "triangular"),
        ("W31", 22, "even number"),
        ("WireWorldHistory", 22, "two states"),
        ("B3/S23:K40*,20*", 29, "one twist"),
        ("B3/S23:K40*,20+1", 29, "only the twisted sides"),
        ("B3/S23:C40,0", 29, "endless side"),
        ("LifeHistory:S30,20", 34, "square"),
        ("B3/S23:T30+5,20+1", 29, "only one pair"),
        ("B3/S23:T30*,20", 29, "only a Klein bottle"),
        ("B3/S23:P30+5,20", 29, "can be shifted"),
        ("B3/S23:T0,20+1", 29, "cannot be shifted"),
        ("B3/S23:Q9", 29, "must start with T"),
        ("B3/S23:T70000,20", 29, "65536"),
        ("B3/S23:Tx", 29, "must be numbers"),
    ] {
        let text = format!("#C\nx = 1, y = 1, rule = {rule}\no!");
        assert_refusals(&[(&text, &format!("line 2, column {column}:"), cause)]);
    }
    assert_refusals(&[
        ("#Life 1.05\n#R 23/9\n*", "line 2, column 4", "only 8 neighbours"),
        ("[M2]\n#R Absent\n1 1 1 1 1", "line 2, column 4", "no rule table"),
        ("#MCell 4.20\n#GAME Margolus\n#RULE 1/2\n#L A", "line 2, column 7", "Margolus"),
        ("#MCell 4.20\n#BOARD 0x9\n#L A", "line 2, column 8", "not a board"),
        ("x = 9, y = 1, rule = B0/S8:T4,4\n9o!", "", "at least 9x1"),
    ]);
}

#[test]
fn damaged_rle() {
    assert_refusals(&[
        ("x = 3, y = 3\r\nbo$\r\n  2b?$3o!", "line 3, column 5", "'?'"),
        ("x = 3, y = 3\nbo$2bq$3o!", "line 2, column 6", "'q'"),
        ("x = 3, y = 3\nbo$\nand then\n3o!", "line 3, column 1", "middle of the pattern"),
        ("x = 3, y = 3\nnothing here", "line 2, column 1", "neither cells nor a comment"),
        ("x = 3, y = 3\n.A$2.B!", "line 2, column 6", "B3/S23 has only 2 states"),
        ("x = 1, y = 1, rule = /2/256\nyP!", "line 2, column 1", "state 256"),
        ("x = 3, y = 3\nb0o!", "line 2, column 2", "start with 0"),
        ("x = 3, y = 3\nb2 3o!", "line 2, column 2", "two run counts"),
        ("x = three, y = 3\no!", "line 1, column 5", "not a size"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1, column 12", "two numbers"),
        (
            "#CXRLE Gen=999999999999999999999999999999999999999\no!",
            "line 1, column 12",
            "not a generation",
        ),
    ]);
}

#[test]
fn damage_in_the_other_formats() {
    assert_refusals(&[
        ("!Glider\n.O.\n..0\nOOO", "line 3, column 3", "'0'"),
        (".O.\n..O\nO#O", "line 3, column 2", "'#'"),
        (".O.\nand\nOOO", "line 2, column 1", "middle of the pattern"),
        ("#Life 1.06\n0 0\n1 1 1", "line 3, column 1", "two numbers"),
        ("#Life 1.06\n0 0\n1 1.5", "line 3, column 3", "whole number"),
        ("#Life 1.06\n0 0\n***", "line 3, column 1", "mixes rows"),
        ("#Life 1.05\n#P 0\n*", "line 2, column 4", "two numbers"),
        ("#MCell 4.20\n#L 3A$o", "line 2, column 7", "'o'"),
        ("[M2]\n*$\n4 1 2 0 0", "line 3, column 5", "no earlier node 2"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3, column 3", "of level 4"),
        ("[M2]\n*$\n4 1 0 0", "line 3, column 1", "five numbers"),
        ("[M2]\n........*$", "line 2, column 9", "8x8"),
        ("[M2]\n1 0 2 0 0", "line 2, column 5", "only 2 states"),
    ]);
}
