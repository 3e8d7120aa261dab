//! Files as programs write them and as people save and type them.

use cellforge::{Edges, Engine, Pattern, Rule, Setup, Simulation, Size};

use super::{corner, gzip, picture, read, start};

const GLIDER: &str = ".1. ..1 111";
/// A HighLife glider with its corner at (-1, -1), in every format that can name a rule.
const WITH_RULE: [&str; 6] = [
    "#N Glider\n#O Zoë\n#C Small.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n",
    "#CXRLE Pos=-1,-1 Gen=7\nx = 3, y = 3, rule = B36/S23:T8,9\nbo$2bo$3o\n",
    "#Life 1.05\n#D Small.\n#R 23/36\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n#R B36/S23\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#D Small.\n#L .A$..A$\n#L 3A\n",
    "[M2] (golly 3.3)\n#R B36/S23\n$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n",
];
const WITHOUT_RULE: [&str; 5] = [
    "!Name: Glider\n.O.\n..O\nOOO\n",
    ".*\n..*\n***\n",
    "bo$2bo$3o!\n",
    "\"0\";\"-1\"\n1;0\n-1,1\n0\t1\n1, 1\n",
    "0 -1\n1 0\n-1 1\n0 1\n1 1\n",
];

#[test]
fn every_format_gives_the_same_glider() {
    let rules = WITH_RULE.map(|text| (text, "highlife")).into_iter();
    for (text, rule) in rules.chain(WITHOUT_RULE.map(|text| (text, "life"))) {
        let pattern = read(text);
        assert_eq!((picture(&pattern).as_str(), corner(&pattern)), (GLIDER, (-1, -1)), "{text}");
        assert_eq!(pattern.rule(), rule.parse().unwrap(), "{text}");
    }
}

#[test]
fn the_way_a_file_was_saved_or_pasted_changes_nothing() {
    for text in WITH_RULE.into_iter().chain(WITHOUT_RULE) {
        let indented = |by: &str| text.lines().map(|line| format!("{by}{line}\n")).collect();
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\r\r\n"),
            text.replace('\n', " \t\n"),
            text.trim_end().into(),
            format!("\u{feff}{text}"),
            format!("\n \n{text}\n\n"),
            format!("{text}\x1a"),
            indented("    "),
            indented("\t"),
            indented("\u{a0}\u{a0}"),
            format!("Here is what I found (it costs $0, too):\n{text}"),
            format!("{text}Hope this helps!\n"),
            format!("Code: Select all\n\n{text}\nFound by Bob in 1970, see you.\n"),
            format!("Look!\n{text}Cool.\n"),
            format!("```\n{text}```\n"),
            format!("[code]\n{text}[/code]\n"),
        ];
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let (first, second) = text.as_bytes().split_at(9);
        let encodings = [
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            gzip(text.as_bytes()),
            gzip(&utf16(u16::to_le_bytes)),
            [gzip(first), gzip(second)].concat(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain(encodings) {
            let outcome = Pattern::from_bytes(&bytes).map_err(|why| why.to_string());
            assert_eq!(outcome, Ok(read(text)), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn an_rle_header_may_be_spelled_in_many_ways() {
    let clean = read("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    for header in [
        "X = 3, Y = 3, RULE = b36/s23\n",
        "x=3,y=3,rule=23/36\n",
        "x =3  y= 3\trule = S23 / B36,\n\n",
        "x = 3, y = 3, color=(0,255,0), rule = HighLife, h = -39\n",
        "x = 0, y = 0, rule = B36S23\n",
        "x = -96, y = 126, rule = B36/S23:T0,0\n",
        "x = 3, y = 3,\nrule = B36/S23\n",
        "#r 23/36\nx = 3, y = 3\n",
        "#R -22 -57\nx = 3, y = 3, rule = B36/S23\n",
        "#r 23/36\n",
        "[code]x = 3, y = 3, rule = B36/S23\n",
        "x = 3, y = 3, rule = B36/S23 ",
    ] {
        assert_eq!(read(&format!("{header}bo$2bo$3o!")), clean, "{header}");
    }
}

#[test]
fn rle_cells_may_be_spelled_in_many_ways() {
    for cells in [
        "bob$bbo$ooo$!",
        "bx$2by$3z!",
        ".A$2.A$3A!",
        "b o $ 2b o $ 3 o !",
        "bo$2\nbo$\n\n#C Half-way.\n3o",
        "bo$2bo$3o! It moves, for $5!\n4o!",
        "bo$2bo$3o!\nx = 1, y = 1, rule = B2/S\no!",
    ] {
        let pattern = read(&format!("x = 3, y = 3\n{cells}"));
        assert_eq!((picture(&pattern).as_str(), pattern.rule()), (GLIDER, Rule::LIFE), "{cells}");
    }
    let many = read("x = 6, y = 1, rule = /2/256\nAXpA2xXyO!");
    assert_eq!([-3, -2, -1, 0, 1, 2].map(|x| many.wide_cell(x, 0)), [1, 24, 25, 240, 240, 255]);
}

#[test]
fn the_headers_size_centres_rle_that_has_no_position() {
    assert_eq!(corner(&read("x = 10, y = 7\n2$3bo!")), (-2, -1));
    assert_eq!(corner(&read("x = 1, y = 1\n9o!")), (0, 0));
    assert_eq!(corner(&read("#CXRLE Pos=40,-7\nx = 10, y = 7\n2$3bo!")), (43, -5));
    assert_eq!(corner(&read("x = 0, y = 0, rule = B3/S23:P8,5\no!")), (-4, -2));
}

#[test]
fn a_grid_suffix_gives_the_size_and_edges() {
    for (suffix, size, edges) in [
        ("T256,172", "256x172", Edges::Wrap),
        ("t8", "8x8", Edges::Wrap),
        ("P5,9", "5x9", Edges::Dead),
    ] {
        let world = start(read(&format!("x = 1, y = 1, rule = B3/S23:{suffix}\no!")));
        assert_eq!((world.size(), world.edges()), (size.parse().ok(), edges));
    }
}

#[test]
fn plaintext_rows_may_be_ragged_empty_or_drawn_with_blanks() {
    assert_eq!(picture(&read("!c\n\n..O\n\n!c\nO\n.\n*o")), "..1 ... 1.. ... 11.");
    assert_eq!(picture(&read("   O\n    O\n  OOO")), GLIDER);
    assert_eq!(picture(&read(".X\n    ..X\n    XXX")), GLIDER);
}

#[test]
fn life_1_05_needs_no_first_line() {
    let pattern = read("#CTwo blocks\n#P 1 1\n**\n\n.\n*\n#P -3 2\n*");
    assert_eq!((picture(&pattern).as_str(), corner(&pattern)), ("....11 1..... ....1.", (-3, 1)));
}

#[test]
fn mcell_has_a_board_and_knows_wireworld_by_its_table() {
    let table = "#GAME Rules table\n\
        #RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n\
        #RULE 0,3,1,1,3,3,3,3,3,3";
    for (rule, wrap, edges) in
        [(table, 1, Edges::Wrap), ("#GAME Other\n#RULE 1,2\n#GOLLY WireWorld", 0, Edges::Dead)]
    {
        let pattern = read(&format!("#MCell 4.00\n{rule}\n#BOARD 10x7\n#WRAP {wrap}\n#L $2.BA2C"));
        assert_eq!((picture(&pattern).as_str(), corner(&pattern)), ("2133", (0, 1)));
        let world = start(pattern);
        assert_eq!((world.rule(), world.edges()), (Rule::WIREWORLD, edges));
        assert_eq!(world.size(), Size::new(10, 7).ok());
    }
    assert_eq!(picture(&read("#MCell 4.20\n#RULE 23/3\n#CCOLORS 9\n#L A.CH")), "1.11");
    assert_eq!(read("#MCell 4.20\n#GAME Generations\n#RULE /2/99\n#L bC").wide_cell(0, 0), 51);
}

#[test]
fn a_macrocell_tree_has_states_shared_nodes_and_a_generation() {
    let pattern = read("[M2]\n#R WireWorld\n#G 12\n1 1 2 0 3\n2 1 1 0 1\n");
    assert_eq!((picture(&pattern).as_str(), corner(&pattern)), ("1212 .3.3 ..12 ...3", (-2, -1)));
    assert_eq!(start(pattern).generation(), 12);
}

#[test]
fn history_and_super_files_keep_their_marks_unless_the_plain_rule_is_given() {
    for (rule, cells, base) in [
        ("LifeHistory", "ABCDEF", "life"),
        ("B2-a/S12history:T9,9", "ABCDEF", "B2-a/S12"),
        ("B36/S23Super", "pAXWBG2H", "highlife"),
    ] {
        let pattern = read(&format!("x = 0, y = 0, rule = {rule}\n{cells}!"));
        assert!(pattern.to_rle().contains(cells) && start(pattern.clone()).warnings().is_empty());
        let flat =
            Simulation::new(&Setup::pattern(pattern).rule(base.parse().unwrap()), Engine::Cpu);
        assert_eq!(picture(&flat.unwrap().pattern().unwrap()), "1.1.1");
    }
}

#[test]
fn b0_files_are_inverted_when_golly_would_have_inverted_them() {
    for (rule, generation, population) in [
        ("B0/S8", 0, 22),
        ("B0/S8", 1, 22),
        ("B0/S2", 0, 2),
        ("B0/S2", 3, 22),
        ("B0/S6H", 0, 22),
        ("B0/S4V", 2, 22),
        ("B1/S8", 1, 2),
    ] {
        // With no grid of its own, it is inverted on the one that it is given.
        for suffix in [":T6,4", ""] {
            let text = format!("#CXRLE Gen={generation}\nx = 2, y = 1, rule = {rule}{suffix}\n2o!");
            let setup = Setup::pattern(read(&text)).size(Size::new(6, 4).unwrap());
            let census = Simulation::new(&setup, Engine::Cpu).unwrap().census().unwrap();
            assert_eq!(census.population, population, "{text}");
        }
    }
}

#[test]
fn name_author_and_comments_are_kept() {
    for text in [
        "#N Glider\n#O Richard Guy\n#COne\nx = 1, y = 1\no!\n#C   two",
        "!Name: Glider\n!Author: Richard Guy\n!One\n!   two\nO",
        "#Life 1.05\n#D Name: Glider\n#D Author: Richard Guy\n#D One\n#D   two\n#N\n#P 0 0\n*",
        "#MCell 4.20\n#D Name: Glider\n#D Author: Richard Guy\n#D One\n#d   two\n#SPEED 9\n#L A",
        "[M2]\n#N Glider\n#O Richard Guy\n# One\n#C   two\n*$",
    ] {
        let pattern = read(text);
        assert_eq!((pattern.name(), pattern.author()), (Some("Glider"), Some("Richard Guy")));
        assert_eq!(pattern.comments(), ["One", "  two"], "{text}");
    }
}

#[test]
fn notes_cannot_steer_a_terminal_and_stray_bytes_do_no_harm() {
    let pattern =
        Pattern::from_bytes(b"#N a\x1b[2Jb\x07c\n#O Ekstr\xf6m\nx = 1, y = 1\no!").unwrap();
    assert_eq!((pattern.name(), pattern.author()), (Some("a [2Jb c"), Some("Ekstr\u{fffd}m")));
}
