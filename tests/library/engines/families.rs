//! History and its kin, B0, von Neumann's and Wolfram's rules, and triangles, against Golly.

use std::sync::atomic::AtomicBool;

use cellforge::{Edges, Kind, Region, Rule, census, identify};

use super::{golly::bgolly, larger::runs, *};

const DENSE_ENGINES: [Engine; 3] = [Engine::Cpu, Engine::Gpu, Engine::Reference];

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn saved(setup: &Setup, engine: Engine, generations: u64) -> String {
    after(setup, engine, generations).pattern().unwrap().to_rle()
}

/// The engines that can run a world.
fn engines_for(setup: &Setup) -> Vec<Engine> {
    let hashlife = Simulation::new(setup, Engine::HashLife).ok().map(|_| Engine::HashLife);
    DENSE_ENGINES.into_iter().chain(hashlife).collect()
}

fn assert_matches_golly(start: &str, algorithm: &str, generations: u64, engines: &[Engine]) {
    let (setup, header) =
        (pattern(start), start.lines().find(|line| line.starts_with('x')).unwrap());
    let end = after(&setup, Engine::Cpu, 0).generation() as u64 + generations;
    let expected = runs(&bgolly::golly(start.as_bytes(), algorithm, end, "rle"));
    assert!(expected.len() > 10, "{header} has died out");
    for &engine in engines {
        assert_eq!(runs(&saved(&setup, engine, generations)), expected, "{header} on {engine}");
    }
}

/// Debian's Golly has none of these rules, so the fixture holds what a later one made of them.
#[test]
fn marks_triangles_and_wide_b0_give_the_cells_that_golly_5_gave() {
    let cases: Vec<_> = include_str!("../../fixtures/golly-5.txt").split("\n\n").skip(1).collect();
    assert_eq!(cases.len(), 22);
    for case in cases {
        let (generations, files) = case.split_once(" generations\n").unwrap();
        let (start, end) = files.split_once("becomes\n").unwrap();
        for engine in engines_for(&pattern(start)) {
            let ours = saved(&pattern(start), engine, generations.parse().unwrap());
            assert_eq!(runs(&ours), runs(end), "{start} on {engine}");
            let rule_of = |file: &str| file.parse::<Pattern>().unwrap().rule();
            assert_eq!(rule_of(&ours), rule_of(end));
        }
    }
}

#[test]
fn history_matches_gollys_table_with_marks_and_without() {
    // A soup of a table of seven states has every mark.
    let marks = "@RULE Seven\n@TABLE\nn_states:7\nneighborhood:Moore\nsymmetries:none";
    let marks = Setup::soup(0.03, 1)
        .rule(Rule::from_table(marks).unwrap())
        .size(size("200x90"))
        .edges(Edges::Open);
    let marks = after(&marks, Engine::Cpu, 0).pattern().unwrap().moved(330, 0).unwrap();
    for edges in [Edges::Open, Edges::Wrap, Edges::Dead] {
        let setup = Setup::soup(0.4, 2).rule(rule("LifeHistory")).size(size("900x90")).edges(edges);
        let mut world = after(&setup, Engine::Cpu, 0);
        world.place(&marks).unwrap();
        let start = world.pattern().unwrap().to_rle();
        assert_matches_golly(&start, "RuleLoader", 70, &engines_for(&setup));
    }
}

#[test]
fn von_neumanns_machines_match_golly() {
    for name in ["JvN29", "Nobili32", "Hutton32"] {
        let soup = |density, sides: &str, edges| {
            Setup::soup(density, 3).rule(rule(name)).size(size(sides)).edges(edges)
        };
        assert_matches_golly(
            &saved(&soup(0.95, "600x600", Edges::Open), Engine::Cpu, 0),
            "JvN",
            2,
            &[Engine::Cpu],
        );
        for edges in [Edges::Open, "klein".parse().unwrap()] {
            let setup = soup(0.7, "61x40", edges);
            assert_matches_golly(&saved(&setup, Engine::Cpu, 0), "JvN", 37, &engines_for(&setup));
        }
    }
}

#[test]
fn wolframs_rules_match_golly() {
    for (name, edges) in [("W30", Edges::Open), ("W110", Edges::Wrap), ("W18", Edges::Dead)] {
        let setup = Setup::soup(0.02, 4).rule(rule(name)).size(size("70x50")).edges(edges);
        assert_matches_golly(&saved(&setup, Engine::Cpu, 0), "QuickLife", 25, &engines_for(&setup));
    }
}

#[test]
fn b0_matches_golly_on_the_plane_and_between_walls_from_either_kind_of_generation() {
    let rules = [
        "B026/S1",
        "B0123478/S01234678",
        "B01e2ce3ei/S1e2-a5i",
        "B02/S1H",
        "B01/S34V",
        "MAPtl7LgA",
    ];
    for (index, name) in rules.into_iter().enumerate() {
        for edges in ["open", "dead", "strip", "tube-sides"] {
            let setup = Setup::soup(0.45, 5)
                .rule(rule(name))
                .size(size("50x37"))
                .edges(edges.parse().unwrap());
            // Each rule takes a GPU three kernels.
            let engines: Vec<_> = engines_for(&setup)
                .into_iter()
                .filter(|&it| it != Engine::Gpu || index < 2)
                .collect();
            for (first, generations) in [(0, 37), (1, 70)] {
                assert_matches_golly(
                    &saved(&setup, Engine::Cpu, first),
                    "QuickLife",
                    generations,
                    &engines,
                );
            }
        }
    }
}

#[test]
fn hashlife_keeps_the_steps_of_even_and_odd_generations_apart() {
    let setup =
        Setup::soup(0.4, 6).rule(rule("B013568/S01")).size(size("30x30")).edges(Edges::Open);
    let [mut hashed, mut dense] =
        [Engine::HashLife, Engine::Cpu].map(|engine| after(&setup, engine, 0));
    for stride in [1, 1, 1, 64, 1, 3, 1000, 1, 1, 1, 33, 2] {
        hashed.step(stride).unwrap();
        dense.step(stride).unwrap();
        assert_eq!(hashed.pattern().unwrap(), dense.pattern().unwrap());
    }
}

#[test]
fn an_endless_grid_counts_what_differs_from_the_background_and_a_bounded_one_what_lives() {
    for (header, generations, cells, background) in [
        ("B0123478/S01234678", 4, 5, 1),
        ("B0123478/S01234678History", 4, 5, 1),
        ("B0123478/S01234678:P20,20", 4, 395, 0),
        ("B0123478/S01234678:T20,20", 4, 395, 0),
        ("B012345678/S", 2, 5, 0),
        ("B012345678/S", 1, 5, 1),
    ] {
        let setup = pattern(&format!("x = 3, y = 3, rule = {header}\n{GLIDER}"));
        let report = after(&setup, Engine::Auto, generations).report().unwrap();
        assert!(report.population == cells && report.background == background, "{report:?}");
    }
}

#[test]
fn b0_is_the_same_world_when_its_edges_or_marks_change() {
    let on =
        |grid: &str| pattern(&format!("x = 3, y = 3, rule = B0123478/S01234678{grid}\n{GLIDER}"));
    let plain = rule("B0123478/S01234678");
    assert_eq!(
        saved(&on(":T20,20").edges(Edges::Open), Engine::Cpu, 4),
        saved(&on(""), Engine::Cpu, 4)
    );
    assert_eq!(
        saved(&on("").size(size("20x20")), Engine::Cpu, 4),
        saved(&on(":T20,20"), Engine::Cpu, 4)
    );
    assert_eq!(
        saved(&on("History:T20,20").rule(plain), Engine::Cpu, 4),
        saved(&on(":T20,20"), Engine::Cpu, 4)
    );
    assert_eq!(
        population(&after(&on(":T20,20").rule(rule("B0123478/S01234678History")), Engine::Cpu, 4)),
        5
    );
}

#[test]
fn marks_are_not_counted_and_other_rules_keep_what_they_can() {
    let states = |pattern: &Pattern| {
        let mut states = [0; 15];
        pattern.copy_states(Region { x: 0, y: 0, width: 15, height: 1 }, &mut states).unwrap();
        states
    };
    let marked: Pattern =
        "#CXRLE Pos=0,0\nx = 15, y = 1, rule = LifeSuper\nABCDEFGHIJKLMNO!".parse().unwrap();
    assert_eq!(marked.population(), 8);
    let live = [1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1];
    for (name, expected) in [
        ("LifeHistory", [1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 2, 1, 0, 1]),
        ("life", live),
        ("LifeInvestigator", live),
    ] {
        let setup = Setup::pattern(marked.clone()).rule(rule(name));
        for engine in engines_for(&setup) {
            let world = after(&setup, engine, 0);
            assert_eq!(
                (states(&world.pattern().unwrap()), population(&world)),
                (expected, 8),
                "{name} on {engine}"
            );
        }
    }
}

#[test]
fn the_laboratory_sees_through_marks_unless_they_act() {
    let (never, read) = (AtomicBool::new(false), |text: &str| text.parse::<Pattern>().unwrap());
    let glider = read("x = 6, y = 3, rule = LifeHistory\n.A3.D$2.C$3A!");
    assert_eq!(identify(&glider, 100, &never).unwrap().kind, Kind::Spaceship);
    assert_eq!(census(&glider, 100, &never).unwrap().objects[0].name, Some("glider"));

    let walled = read("x = 12, y = 8, rule = LifeHistory\n.A$2.A$3A5$12F!");
    assert_ne!(identify(&walled, 100, &never).unwrap().kind, Kind::Spaceship);
    assert!(census(&walled, 100, &never).unwrap_err().to_string().contains("two states"));
}

#[test]
fn a_repeat_needs_the_same_background() {
    let ship: Pattern =
        format!("x = 3, y = 3, rule = B0123478/S01234678\n{GLIDER}").parse().unwrap();
    let found = identify(&ship, 100, &AtomicBool::new(false)).unwrap();
    assert_eq!((found.period(), found.shift()), (Some(4), (1, 1)));

    // Every cell changes in every generation, so those that differ from the background never do.
    let block: Pattern = "x = 2, y = 2, rule = B012345678/S\n2o$2o!".parse().unwrap();
    assert_eq!(identify(&block, 100, &AtomicBool::new(false)).unwrap().period(), Some(2));
}

#[test]
fn arrows_turn_with_their_pattern() {
    let arrows: Pattern = "x = 6, y = 1, rule = Nobili32\nINSpApEpF!".parse().unwrap();
    assert_eq!(runs(&arrows.rotated().unwrap().to_rle()), "L$M$R$pA$pF$pE!");
    assert_eq!(runs(&arrows.flipped_horizontally().unwrap().to_rle()), "pFpEpAQNK!");
    assert_eq!(runs(&arrows.flipped_vertically().unwrap().to_rle()), "IPSpApEpF!");
}
