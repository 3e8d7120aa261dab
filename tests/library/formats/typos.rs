//! One wrong, missing or added character never makes a row of cells vanish without a message.

use cellforge::Pattern;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{read, start};

/// Every row has at least four cells, and no character stands for more than two. So a pattern
/// that has lost more than two cells has lost more than the character that was changed.
const FILES: [&str; 23] = [
    "#N Name\nx = 5, y = 3, rule = B3/S23\n2ob2o$\nb2o2o$2o2ob$\n2ob2o!\n",
    "x = 5, y = 3\n2ob2o$b2o\n2o$oobo\no$oooo!\n",
    "2ob2o$\nb2o2o$\n2o2o!\n",
    "x = 5, y = 2, rule = WireWorld\nAB.2C$\n2C.BA!\n",
    "!Name: Name\nOO.OO\n.OOOO\nOOOO.\n",
    "oo.oo\n.oooo\noooo\n",
    "****\n**.**\n****\n",
    "##.##\n.####\n#####\n",
    "# Name\n#####\n.####\n####.\n",
    "3 5\nXX-XX\n-XXXX\nXXXXX\n",
    "OO OO\n OOOO\nOOOO\n",
    "O O . O O\n. O O O O\nO O O O O\n",
    "tH...\n. ...\n....\n",
    "5 3\n~@###\n# ###\n####\n",
    "11011\n01111\n11111\n",
    "1 1 0 1 1\n0 1 1 1 1\n1 1 1 1 1\n",
    "1,1,0,1,1\n0,1,1,1,1\n1,1,1,1,1\n",
    "[[1,1,0,1,1],\n[0,1,1,1,1],\n[1,1,1,1,1]]\n",
    "> x = 5, y = 2\n> 2ob2o$\n> b2o2o!\n",
    "#Life 1.05\n#P 0 0\n**.**\n.****\n#P 77 88\n****\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L 2A.2A$\n#L .2A2A$\n#L AAAA\n",
    "[M2]\n****$\n$.****$\n4 1 0 0 2\n",
    // Here a row is a line, so not even one cell may go.
    "#Life 1.06\n0 1\n-13 20\n45 -67\n",
];
const TYPED: &str = "#!$.*-_=,;:[]>@~ \t\n\"/0129abdoqtxzACDHLNOPRXZé…";

fn population(pattern: &Pattern) -> usize {
    super::picture(pattern).matches(|c: char| c.is_ascii_digit()).count()
}

/// Replaces `removed` characters at `at`, and fails if cells go missing silently.
fn check(file: &str, at: usize, removed: usize, typed: &str) -> Result<(), String> {
    let line = file[..at].rsplit('\n').next().unwrap_or("");
    // The line after a comment becomes part of it, which no reader can tell from a longer comment.
    let joins_comment = removed == 1
        && file[at..].starts_with('\n')
        && line.starts_with(['#', '!'])
        && line.contains(' ');
    let text = format!("{}{typed}{}", &file[..at], &file[at + removed..]);
    let Ok(changed) = text.parse::<Pattern>() else { return Ok(()) };
    let spare = if file.contains("1.06") { 0 } else { 2 };
    let is_whole = population(&changed) + spare >= population(&read(file));
    match is_whole || joins_comment || !start(changed).warnings().is_empty() {
        true => Ok(()),
        false => Err(format!("cells vanish from {text:?}")),
    }
}

#[test]
fn the_files_are_clean_to_begin_with() {
    for file in FILES {
        assert_eq!(start(read(file)).warnings(), [""; 0], "{file}");
    }
}

#[test]
fn no_likely_typo_loses_a_row() {
    let mut faults = Vec::new();
    for file in FILES {
        for at in 0..file.len() {
            faults.extend(check(file, at, 1, "").err());
            for typed in TYPED.matches(|_| true) {
                faults.extend((0..=1).filter_map(|removed| check(file, at, removed, typed).err()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_mixture_of_the_formats_is_read_or_refused_with_a_message(
        pieces in prop::collection::vec((select(&FILES[..]), any::<[prop::sample::Index; 2]>()), 1..5),
        between in select(&["", "\n", "é", "\n#", "\n> ", "\nxs4_", "\t", "\n!Rule: life:"][..]),
    ) {
        let piece = |&(file, ends): &(&'static str, [prop::sample::Index; 2])| {
            let [a, b] = ends.map(|end| end.index(file.len()));
            &file[a.min(b)..a.max(b)]
        };
        let text = pieces.iter().map(piece).collect::<Vec<_>>().join(between);
        match text.parse::<Pattern>() {
            Ok(pattern) => prop_assert_eq!(read(&pattern.to_rle()).bounding_box(), pattern.bounding_box()),
            Err(why) => prop_assert!(!why.to_string().contains(char::is_control), "{}", why),
        }
    }

    #[test]
    fn no_character_at_all_loses_a_row(
        file in select(&FILES[..]),
        at: prop::sample::Index,
        removed in 0..=1usize,
        typed: char,
    ) {
        prop_assert_eq!(check(file, at.index(file.len()), removed, &typed.to_string()), Ok(()));
    }
}
