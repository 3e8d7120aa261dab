//! Larger than Life against Golly.

use cellforge::Edges;

use super::{golly::bgolly, *};

/// The runs of an RLE file, which hold the cells but not their position.
pub fn runs(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with('#') && !line.starts_with("x =")).collect()
}

#[test]
fn the_older_notation_matches_golly_on_every_engine() {
    let rules = [
        "bosco",
        "R7,C0,M1,S100..200,B75..170,NM",
        "R8,C0,M0,S100..223,B74..150,NM",
        "R1,C0,M1,S1..1,B1..1,NN",
        "R6,C5,M0,S20..41,B22..36,NN",
        "R10,C0,M1,S100..170,B100..140,NC",
        "R2,C255,M1,S6..11,B7..10,NM",
    ];
    let edges = [Edges::Wrap, Edges::Dead, Edges::Open].into_iter().cycle();
    for (rule, edges) in rules.into_iter().zip(edges) {
        let setup = Setup::soup(0.45, 5).rule(rule.parse().unwrap()).size(size("131x77"));
        let setup = setup.edges(edges);
        let start = after(&setup, Engine::Cpu, 0).pattern().unwrap().to_rle();
        let expected = runs(&bgolly::golly(start.as_bytes(), "Larger than Life", 24, "rle"));
        assert!(expected.len() > 10, "{rule} has died out");
        for engine in [Engine::Gpu, Engine::Cpu, Engine::Reference] {
            let ours = after(&setup, engine, 24).pattern().unwrap().to_rle();
            assert_eq!(runs(&ours), expected, "{rule} {edges} {engine}");
        }
    }
}

#[test]
fn the_open_plane_keeps_ahead_of_the_fastest_growth() {
    // The corners of a square fly apart by a whole range each generation.
    for (range, generations) in [(7, 60), (300, 6)] {
        let setup = pattern(&format!("x = 1, y = 1, rule = R{range},C2,S,B1\no!"));
        let area = after(&setup, Engine::Cpu, generations).census().unwrap().bounding_box.unwrap();
        assert_eq!([area.width, area.height].map(u64::from), [2 * range * generations + 1; 2]);
    }
}

#[test]
fn mcell_files_name_the_game() {
    let file = "#MCell 4.20\n#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM\n#L 3A";
    assert_eq!(file.parse::<Pattern>().unwrap().rule(), "bosco".parse().unwrap());
}

/// Debian's Golly knows only three neighbourhoods, so these populations are from bgolly 5.1.
#[test]
fn every_neighbourhood_gives_the_population_that_golly_does() {
    for (rule, expected) in [
        ("R4,C3,M0,S24..40,B24..36,NM", 574),
        ("R4,C3,M1,S12..20,B12..18,NN", 930),
        ("R4,C3,M0,S20..34,B20..30,NC", 928),
        ("R4,C3,M1,S14..24,B14..21,N2", 1293),
        ("R4,C3,M0,S12..20,B12..18,NB", 792),
        ("R4,C3,M1,S12..20,B12..18,ND", 833),
        ("R4,C3,M0,S4..8,B4..7,N+", 2366),
        ("R4,C3,M1,S4..8,B4..7,NX", 2509),
        ("R4,C3,M0,S9..16,B9..14,N*", 1131),
        ("R4,C3,M1,S9..16,B9..14,N#", 1922),
        ("R4,C3,M0,S18..30,B18..27,NH", 785),
        ("R4,C3,M1,S7..12,B7..10,NA", 2239),
        ("R4,C3,M0,S3..6,B3..5,N3", 3415),
        ("R4,C3,M1,S187..312,B187..281,NG", 402),
        ("R4,C2,S190-310,B190-280,NG", 519),
        ("R2,C2,S2-3,5,B3,6,N@C91893H", 2486),
        ("R1,C2,S5-9,B6-8,NW123401323", 2364),
        ("R1,C2,S20-40,B24-36,NW0810080A850A081008", 2581),
        ("R1,C4,S8-20,B9-14,NW1234A1323,0123", 2693),
    ] {
        let setup = Setup::soup(0.45, 5).rule(rule.parse().unwrap()).size(size("90x70"));
        assert_eq!(population(&after(&setup, Engine::Cpu, 4)), expected, "{rule}");
    }
}
