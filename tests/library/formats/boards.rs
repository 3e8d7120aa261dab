//! Boards from courses, puzzles, notebooks and mail: each is read right, or draws a message.

use std::{fs, path::Path};

use cellforge::{Edges, Engine, Pattern, Rule, Setup, Simulation, Size};

use super::{corner, picture, read, refusal, start};
use crate::common::{cellforge, json};

const GLIDER: &str = ".1. ..1 111";

fn warnings(text: &str) -> String {
    start(read(text)).warnings().join("\n")
}

/// What the warning or the refusal of a file in `tests/fixtures/boards` must say, if it has one.
fn cause(file: &str) -> Option<(bool, &'static str)> {
    let (warned, refused) = (true, false);
    Some(match file {
        "size-then-positions.txt" => (warned, "read as the position"),
        "bitmap.pbm" => (refused, "a picture, not a pattern"),
        "rule-name-with-minuses.rle" => (refused, "Conway--"),
        "shopping-list.txt" => (refused, "is not a pattern"),
        "triangular.rle" => (refused, "riangular"),
        "xlife-include.life" => (refused, "XLife"),
        _ => return None,
    })
}

/// The rows of `expected.tsv` give a file, its options, and its cells as RLE.
#[test]
fn every_sample_board_gives_its_row() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/boards");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), fs::read_dir(&folder).unwrap().count());
    let faults = table.lines().skip(1).filter_map(|row| {
        let [file, options, cells, or_else] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row:?} is not four fields");
        };
        let run = cellforge(&folder, &format!("run {file} {options} -o -")).output().unwrap();
        let [out, errors] = [run.stdout, run.stderr].map(|text| String::from_utf8(text).unwrap());
        let is_right = match cause(file) {
            None => out.lines().last() == Some(cells) && !errors.contains("warning"),
            Some((true, cause)) => {
                or_else == "warned" && run.status.success() && errors.contains(cause)
            }
            Some((false, cause)) => {
                or_else == "refused" && run.status.code() == Some(1) && errors.contains(cause)
            }
        };
        (!is_right).then(|| format!("{file}: {out}{errors}"))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_alphabet_and_matrix_gives_the_same_glider() {
    for text in [
        ".#.\n..#\n###",
        "# A glider\n.#.\n..#\n###\n# The end",
        " #\n  #\n###",
        "_*_\n__*\n***",
        "3 3\n-X-\n--X\nXXX",
        "# Rows, then columns\n3\n4\n-X--\n--X-\nXXX-",
        "3x3\n.@.\n..@\n@@@",
        "□■□\n□□■\n■■■",
        ". O .\n. . O\nO O O",
        "-  #  -\n-  -  #\n#  #  #",
        ".\tO\t.\n.\t.\tO\nO\tO\tO",
        "Glider\n------\n.O.\n..O\nOOO",
        "#\n# Glider\n#\n.O.\n..O\nOOO",
        "\t O\n\t  O\n\tOOO",
        "010\n001\n111",
        "3 3\n0 1 0\n0 0 1\n1 1 1",
        "3,3\n0 1 0\n0 0 1\n1 1 1",
        "a,b,c\n0, 1, 0,\n0, 0, 1,\n1, 1, 1,\n,,,",
        "0;1;0\n0;0;1\n1;1;1",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        ",1,\n,,1\n1,1,1",
        "\t1\t\n\t\t1\n1\t1\t1",
        "FALSE\tTRUE\tFALSE\nFALSE\tFALSE\tTRUE\nTRUE\tTRUE\tTRUE",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "[[0. 1.\n  0.]\n [0. 0.\n  1.]\n [1. 1.\n  1.]]",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [0, 0, 1],\n  [true, true, true]\n]",
        "board = np.array([[0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]], dtype=int)",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "[0 1 0; 0 0 1; 1 1 1]",
        "Bob wrote:\n> > .O.\n> > ..O\n> > OOO\nThanks, Bob.",
        "#Life 1.05\n#P -1 -1\n *\n  *\n***",
        "  #P -1 -1\n   *\n    *\n  ***",
        "#GAME Life\n#RULE 23/3\nbo$2bo$3o!",
    ] {
        let pattern = read(text);
        assert_eq!((picture(&pattern).as_str(), corner(&pattern)), (GLIDER, (-1, -1)), "{text}");
        assert_eq!((pattern.rule(), warnings(text)), (Rule::LIFE, String::new()), "{text}");
    }
}

#[test]
fn wireworld_pictures_bring_their_rule() {
    for text in ["tH.\n  .", "3 2\n~@#\n  #", "~@#\n..#"] {
        let pattern = read(text);
        assert_eq!((picture(&pattern).as_str(), pattern.rule()), ("213 ..3", Rule::WIREWORLD));
    }
}

#[test]
fn a_picture_as_large_as_its_grid_fills_it() {
    let place = |text: &str, setup_with: fn(Setup) -> Setup| {
        let setup = Setup::pattern(read(text)).size(Size::new(5, 4).unwrap()).edges(Edges::Dead);
        corner(&Simulation::new(&setup_with(setup), Engine::Cpu).unwrap().pattern().unwrap())
    };
    let as_it_is = |setup| setup;
    for (text, expected) in [
        ("\n\nOO...\n.\n\n.\n\n", (-2, -2)),
        (".....\n.....\n.....\n...##", (1, 1)),
        ("0 0 0 0 0\n1 1 0 0 0\n0 0 0 0 0\n0 0 0 0 0", (-2, -1)),
        (". . . . .\n. . . . .\n. . . . .\n. . . O O", (1, 1)),
        ("5 4\n\n\n   @#", (1, 0)),
        // Any other size is centred by its live cells.
        ("OO...\n.....\n.....", (-1, 0)),
    ] {
        assert_eq!(place(text, as_it_is), expected, "{text}");
    }
    assert_eq!(place("OO...\n.\n.\n.", |setup| setup.at(0, 1)), (0, 1));
    assert_eq!(corner(&read("OO...\n.\n.\n.")), (-1, 0));
}

#[test]
fn a_line_that_could_be_a_row_is_never_dropped() {
    for (text, cause) in [
        (",X,\n,,X\nXXX", "line 1, column 1"),
        ("bOb\nbbO\nOOO", "line 1, column 1"),
        (".O. <- the front\n..O\nOOO", "line 1, column 4"),
        ("row one: .O.\n..O\nOOO", "line 1, column 1"),
        ("..O\n.O.\n000", "line 3, column 1"),
        ("#O.\n..O\nOOO", "line 1, column 1"),
        ("oxo\noox\nxxx", "is the dead cell"),
        ("O O\n.O.", "the blank between two cells"),
        ("O\tO\nOOO", "'\\t'"),
        (".#.\n# half-way\n###", "middle of the pattern"),
        ("0,1,2\n0,1,0", "\"2\" is not a cell"),
        ("0,1,0\n0,01", "\"01\" is not a cell"),
        ("#N/A,1,0\n0,0,1\n1,1,1", "\"#N/A\" is not a cell"),
        ("NaN,12\n3,4\n5,6", "\"NaN\" is not a whole number"),
        ("１２,１２\n3,4\n5,6", "is not a whole number"),
        ("[[0,1,0],\n[0,0,1]", "do not pair up"),
        ("[[[0,1,0]]]", "two dimensions"),
        ("[[0 1 ... 0]\n [0 0 ... 1]]", "\"...\" is not a cell"),
        ("P1\n3 1\n1 1 1", "a picture, not a pattern"),
        ("#Life 1.06\n(0, 1)\n1 1", "line 2, column 1"),
        ("#Life 1.06\n0 0\n1 1 is the last", "line 3, column 1"),
        ("#P 0 0\n*\n#I glider 5 5", "XLife"),
        ("Shopping list\n2 3", "is not a pattern"),
    ] {
        assert!(refusal(text).contains(cause), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn what_would_place_cells_or_set_the_rule_is_not_left_out_silently() {
    for (text, cause) in [
        ("!.O.\n..O\nOOO", "line 1: \"!.O.\" looks like cells"),
        ("###\n..O\nOOO", "looks like cells"),
        ("1 1\n1 0", "read as the position"),
        ("#Life 1.06\n#1 2\n0 0", "looks like cells"),
        ("#Life 1.06\n#P 5 5\n0 0", "does not move"),
        ("x = 3, y = 3\n#bo$2bo$\n3o!", "looks like cells"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "line 3: another pattern"),
        (".*.\n***\nx = 1, y = 1\no!", "line 1: \".*.\" looks like cells"),
        ("#CXRLE Gen=0\n#C [[ THEME 2\n#C PASTE 2o! 1 1 ]]\no!", "line 3: LifeViewer's PASTE"),
        ("#C A replicator for B36/S23.\no!", "\"B36/S23\" is taken from"),
        ("#GAME Life\n#BOARD 9x9\nx = 1, y = 1\no!", "#BOARD"),
    ] {
        assert!(warnings(text).contains(cause), "{text:?}: {}", warnings(text));
    }
    for text in [
        "#C Also runs in B36/S23.\nx = 1, y = 1, rule = B3/S23\no!",
        "#C As a rule of thumb, use B3/S23.\n#C [[ ZOOM 4 ]]\n#C Do not PASTE it.\no!",
        "#C ####\n#C .O.\n#####\nx = 1, y = 1\no!",
    ] {
        assert_eq!(warnings(text), "", "{text:?}");
    }
}

#[test]
fn an_apgcode_is_a_pattern() {
    let gaps = "1..1...1....1.....1";
    for (code, cells) in [
        ("xq4_153", "111 ..1 .1."),
        ("xs4_33", "11 11"),
        ("xp2_1w1x1y01y11", gaps),
        ("xp2_gz1zz2", "1 1 . . . . . . . . . . 1"),
    ] {
        assert_eq!(picture(&read(code)), cells, "{code}");
    }
    assert_eq!(read("xs4_33/b36s23").rule(), "highlife".parse().unwrap());
    for (code, cause) in [
        ("xs5_33", "has 4 cells"),
        ("xp2_7y", "a count must follow"),
        ("xp2_7A", "column 6"),
        ("xq1_3_03", "needs a Generations rule"),
    ] {
        assert!(code.parse::<Pattern>().unwrap_err().to_string().contains(cause), "{code}");
    }
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(json(folder.path(), "run xq4_6frc -g 4")["population"], 12);
}

#[test]
fn a_table_replaces_an_earlier_one_but_never_a_matrix() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        json(folder.path(), "run --soup 0 -g 1 --stats empty.csv");
    }
    fs::write(folder.path().join("board.csv"), "0,1,0\n0,0,1\n1,1,1\n").unwrap();
    let run = cellforge(folder.path(), "run glider --stats board.csv").output().unwrap();
    assert!(String::from_utf8(run.stderr).unwrap().contains("holds a pattern"));
}
