//! Whatever is written is read back whole, and no part of it is taken for the whole.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{
    grid::{Edges, Generation},
    pattern::{Notes, Probe},
    universe::Setup,
};

const FORMATS: [Format; 4] = [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106];
/// Some of each family. Those that start with `@` are tables that no name would find.
const RULES: [&str; 20] = [
    "life",
    "B36/S23",
    "B2-a/S12",
    "B2/S34H",
    "B0123/S2",
    "B01/S8",
    "B0/S4V",
    "MAPSGJMWdiYEGQAwghIBJhwTg",
    "MAPFmj/gA/3",
    "wireworld",
    "star-wars",
    "012345678/1/256",
    "majority",
    "R2,C2,S3-5,7,B0-2,N#",
    "R2,C5,S2-3,5,B3,6,N@C91893H",
    "Example-Ant",
    "@RULE Fall\nx = 1, y = 1\n  o!\n\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001",
    "@RULE Flash\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0001\n1110",
    "@RULE Life\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101",
    "@RULE Many\n@TABLE\nn_states:200\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,199",
];
const EDGES: &str = "wrap dead open klein klein+1 klein-sides cross-surface sphere shifted-2 \
    shifted-sides+1 tube tube-sides strip strip-sides";
const COMMENTS: [&str; 6] =
    ["", "  A plain remark, ñ.", "It runs in B36/S23", "Rule: Seeds", "x = 1, y = 1", "@RULE Not"];

fn rule(text: &str) -> Rule {
    if text.starts_with('@') { Rule::from_table(text) } else { text.parse() }.unwrap()
}

fn worlds() -> impl Strategy<Value = Pattern> {
    let side = || select(&[1, 2, 3, 9, 31, 64, 65][..]);
    let edges = select(Vec::from_iter(EDGES.split(' ').map(|it| it.parse::<Edges>().unwrap())));
    let soups = (select(&[0.0, 0.01, 0.5, 1.0][..]), any::<u64>());
    let generations = select(&[0, 1, 40, Generation::MAX][..]);
    let notes = (prop::collection::vec(select(&COMMENTS[..]), 0..3), 0..3i128, any::<bool>());
    let parts = (select(&RULES[..]), [side(), side()], edges, soups, generations, notes);
    parts.prop_map(|(name, [width, height], edges, (density, seed), generation, notes)| {
        let (rule, (comments, probes, is_named)) = (rule(name), notes);
        let size = edges.size_from(rule.widened(Size::clamped(width, height)));
        let setup = Setup::soup(density, seed).rule(rule).size(size).edges(edges);
        let probe = |at| Probe {
            is_input: at == 1,
            ..Probe::new(format!("P{at}"), Point::new(at - 1, -7 * at))
        };
        let notes = Notes {
            timing: "delay=5".parse().ok(),
            name: is_named.then(|| "A soup".into()),
            author: is_named.then(|| "cellforge".into()),
            comments: comments.into_iter().map(String::from).collect(),
            probes: (0..probes).map(probe).collect(),
        };
        let pattern = Pattern { generation, ..setup.snapshot().unwrap().0.to_pattern(notes) };
        match pattern.grid {
            None if pattern.population() != 0 => pattern.moved(-1 << 50, 77).unwrap(),
            _ => pattern,
        }
    })
}

fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut text = Vec::new();
    format.write(pattern, &mut text).unwrap();
    text
}

/// What the reader of texts that are held whole makes of one, and what the reader of long ones does.
fn readings(text: &[u8]) -> [Result<Pattern, String>; 2] {
    [Pattern::read_stream(text, None, None), Pattern::read_long(text, None, None)]
        .map(|read| read.map(|(pattern, _)| pattern).map_err(|why| why.to_string()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_gives_back_every_world(pattern in worlds()) {
        for format in FORMATS.into_iter().filter(|format| format.check(pattern.rule).is_ok()) {
            for read in readings(&written(&pattern, format)) {
                prop_assert_eq!(read.as_ref(), Ok(&pattern), "{:?}", format);
            }
        }
    }
}

#[test]
fn no_start_of_a_saved_file_opens_as_another_world() {
    for name in ["B36/S23", RULES[16]] {
        let setup = Setup::soup(0.5, 3).rule(rule(name)).size(Size::clamped(70, 24));
        let pattern = setup.snapshot().unwrap().0.to_pattern(Notes::default());
        for format in FORMATS {
            let text = written(&pattern, format);
            // What is left of the first two lines does not show who wrote them.
            let start = text.iter().position(|&byte| byte == b'=' || byte == b'#').unwrap();
            let start = start.max(text.iter().position(|&byte| byte == b'\n').unwrap()) + 20;
            let ends =
                (start..text.len() - 1).filter(|end| end % 41 == 0 || text.len() - end < 200);
            for end in ends {
                for read in readings(&text[..end]).into_iter().flatten() {
                    assert_eq!(read, pattern, "{}", String::from_utf8_lossy(&text[..end]));
                }
            }
        }
    }
}

#[test]
fn a_long_file_keeps_to_its_size_and_its_rule() {
    let long = |text: &str| Pattern::read_long(text.as_bytes(), None, None).map(|(it, _)| it);
    for (text, cause) in [
        ("x = 2, y = 2\n3o!", "outside the 2x2"),
        ("x = 2, y = 2\n2$o!", "outside the 2x2"),
        ("x = 2, y = 2\nAC!", "only 2 states"),
        ("x = 2, y = 2\n2o$o", "cut short"),
        ("x = 70000, y = 2\no!", "stated size"),
        (".O.\nOOO", "stated size"),
        (&format!("x = 1, y = 1\no{}!", "\n".repeat(1 << 21)), "stated size"),
        ("#Life 1.06\n#D cellforge world: at=0,0 size=2x2\n-1 0", "outside the 2x2"),
    ] {
        let message = long(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for text in [
        "x = 9, y = 4, rule = LifeHistory\n$.ABCDEF\n!\n#C After.",
        "[M2]\n#R LifeHistory\n1 1 2 3 6\n2 1 0 0 1",
    ] {
        assert_eq!(long(text).unwrap(), text.parse().unwrap());
    }
}

#[test]
fn a_pattern_knows_what_saving_over_its_file_would_lose() {
    for (text, lost) in [
        ("x = 2, y = 1, rule = LifeHistory\nAD!", None),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", Some("second pattern")),
        (".*.\n***\nx = 1, y = 1\no!", Some("look like cells")),
        ("x = 1, y = 1, rule = WireWorld\nA!\n@RULE WireWorld\n@COLORS", Some("table")),
        ("Look:\n#C .O.\nx = 1, y = 1\n#bo$2bo$\no!", None),
    ] {
        let found = Setup::pattern(text.parse().unwrap()).left_out();
        assert_eq!(found.map(|it| it.contains(lost.unwrap_or("?"))), lost.map(|_| true), "{text}");
    }
}
