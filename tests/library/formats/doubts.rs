//! A file that ends early or says two things is refused, and one with a remark is taken at its word.

use cellforge::{Edges, Engine, Pattern, Setup, Simulation, Size};

use super::{gzip, read, refusal, start};
use crate::common::json;

const REPLICATOR: &str = "2b3o$bo2bo$o3bo$o2bo$3o!";

fn soup() -> Pattern {
    Simulation::new(&Setup::soup(0.5, 1), Engine::Cpu).unwrap().pattern().unwrap()
}

#[test]
fn half_a_soup_is_refused_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle", "a.mc", "a.cells", "a.lif", "a.rle.gz"] {
        soup().save(folder.path().join(name)).unwrap();
        let bytes = std::fs::read(folder.path().join(name)).unwrap();
        assert!(refusal(&bytes[..bytes.len() / 2]).contains("cut short"), "{name}");
        // Another program's macrocell has no mark at its end.
        if name == "a.mc" {
            let text = String::from_utf8(bytes).unwrap().replace("(cellforge)", "(golly)");
            for end in text.len() / 2..text.len() / 2 + 80 {
                assert!(refusal(&text[..end]).contains("cut short"), "{end}");
            }
        }
    }
}

#[test]
fn only_a_small_rle_with_all_its_rows_may_lack_its_end() {
    assert!(start(read("x = 3, y = 3\nbo$2bo$3o")).warnings().is_empty());
    let whole = soup().to_rle();
    for text in [
        "x = 3, y = 3\nbo$2b",
        "x = 3, y = 3\nbo$2bo$",
        "x = 3, y = 3\nbo$2bo$3",
        "x = 3, y = 0\nbo$2bo$o2",
        "x = 3, y = 3, rule = B3/S2",
        &whole[..whole.len() - 9],
    ] {
        assert!(refusal(text).contains("cut short"), "{text}");
        assert!(refusal(gzip(text.as_bytes())).contains("cut short"), "{text}");
    }
}

#[test]
fn a_file_that_says_two_things_is_refused() {
    let table = "@RULE T\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101";
    let saved = "! cellforge world: rule=B3/S23 at=0,0 size=1x1 generation=0\nO\n! cellforge end\n";
    for (text, cause) in [
        ("#r 23/36\nx = 1, y = 1, rule = B3/S23\no!", "another rule than line 1"),
        ("x = 1, y = 1, rule = B3/S23, rule = B2/S\no!", "another rule"),
        ("#r life:T8\nx = 1, y = 1, rule = B3/S23:T9\no!", "another grid"),
        ("#Life 1.06\n#R 23/3\n#R 23/36\n0 0", "another rule"),
        ("[M2]\n#R 23/3\n#R 23/36\n*$", "another rule"),
        ("!Rule: life\n!Rule: seeds\nO", "another rule"),
        ("#C Unlike B3/S23, it grows in B36/S23.\no!", "another rule"),
        (&format!("!Rule: seeds\n{saved}"), "another rule"),
        (&saved.repeat(2), "another pattern"),
        (&format!("x = 1, y = 1, rule = B3/S23\no!\n{table}"), "is not the file's rule"),
        ("[M2]\n#G 1\n#G 2\n*$", "differs from what"),
        ("#CXRLE Pos=1,1\n#CXRLE Pos=1,2\no!", "differs from what"),
        ("#CXRLE Gen=1 Gen=2\no!", "differs from what"),
        ("#MCell 4.20\n#BOARD 9x9\n#BOARD 8x8\n#L A", "differs from what"),
        ("[M2]\n*$\n**$\n4 2 0 0 0", "holds several patterns"),
        ("xs4_33\nxs6_696", "a second apgcode"),
        ("x = 3, y = 3\nbo$2bo!3o!", "more cells follow the !"),
        ("x = 3, y = 3\nbo$2bo!\n$3o!", "more cells follow the !"),
        ("9 9\n.O.\n..O\nOOO", "not the size of the picture, which is 3x3"),
        ("010\n01\n111", "this row has 2 cells"),
        (" O.\n..O\nOOO", "indented unevenly"),
        ("# Glider\n#\n.#.\n..#\n###", "cells or a comment"),
        ("#Life 1.06\n0 0\n#P 5 5\n1 0", "move the positions"),
        ("!Rule: Nonesuch\nO", "Nonesuch"),
        ("#MCell 4.20\n#L A\n#DIV #SYSTEM,act=1", "diversities"),
        ("#C [[ RANDOMIZE ]]\no!", "RANDOMIZE cannot be run"),
        ("#C [[ PASTE 2o! 1 1 RCW ]]\no!", "PASTE cannot be run"),
        ("#C [[ PASTE 2o! 1 1 ]]\nx = 1, y = 1, rule = /2/3\nB!", "PASTE cannot be run"),
    ] {
        assert!(refusal(text).contains(cause), "{text:?}: {}", refusal(text));
    }
    assert_eq!(read(&format!("x = 1, y = 1\no!\n{table}")).rule().to_string(), "T");
}

#[test]
fn the_users_own_rule_settles_a_doubt() {
    let folder = tempfile::tempdir().unwrap();
    for text in ["#r 23/36\nx = 1, y = 1, rule = B3/S23\no!", "!Rule: Nonesuch\nO"] {
        std::fs::write(folder.path().join("a.txt"), text).unwrap();
        assert_eq!(json(folder.path(), "run a.txt --rule seeds")["rule"], "B2/S");
    }
}

#[test]
fn a_rule_in_a_remark_is_the_files_rule() {
    let picture = "..OOO\n.O..O\nO...O\nO..O\nOOO";
    for text in [
        format!("#C This replicator runs in B36/S23\nx = 5, y = 5\n{REPLICATOR}"),
        format!("x = 5, y = 5\n{REPLICATOR}\nIt runs under HighLife."),
        format!("x = 5, y = 5, rul = b36/s23\n{REPLICATOR}"),
        format!("#C Not B3/S23.\n#C Rule: 23/36\n{REPLICATOR}"),
        format!("#C\u{a0}For B36/S23\0\n{REPLICATOR}"),
        format!("! Rule: highlife\n{picture}"),
        format!("#Life 1.05\n#D A replicator (B36/S23), as in rule 23/36.\n{picture}"),
    ] {
        let mut world = start(read(&text));
        world.step(12).unwrap();
        assert_eq!(world.census().unwrap().population, 24, "{text}");
    }
    for text in [
        "#C It runs in B36/S23.\nx = 1, y = 1, rule = B3/S23\no!",
        "#C It also works in B36/S23.\no!",
        "#C Rule: any cell with a friend lives.\no!",
    ] {
        assert_eq!(read(text).rule().to_string(), "B3/S23", "{text}");
    }
}

#[test]
fn a_grid_is_at_least_twice_the_range_across() {
    let soup = |rule: &str| Setup::soup(0.5, 1).rule(rule.parse().unwrap());
    for edges in [Edges::Wrap, Edges::Dead] {
        let narrow = soup("bosco").size(Size::new(8, 40).unwrap()).edges(edges);
        let message = Simulation::new(&narrow, Engine::Cpu).unwrap_err().to_string();
        assert!(message.contains("the 10x40"), "{message}");
    }
    let by_default = Simulation::new(&soup("R100,C2,S1,B1"), Engine::Cpu).unwrap();
    assert_eq!(by_default.size(), Size::new(256, 200).ok());
    let small = Setup::pattern(read("o!")).rule("bosco".parse().unwrap());
    assert!(Simulation::new(&small.size(Size::new(40, 9).unwrap()), Engine::Cpu).is_err());
}
