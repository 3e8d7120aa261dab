//! Every claim that the gallery makes, proved by running it.

mod circuits;
mod parts;

use std::collections::BTreeSet;

use super::*;
use crate::{
    engine::Engine,
    universe::{Setup, Simulation},
};

fn pattern(name: &str) -> Pattern {
    find(name).unwrap().pattern().unwrap()
}

fn play(pattern: Pattern) -> Simulation {
    Simulation::new(&Setup::pattern(pattern), Engine::Cpu).unwrap()
}

fn at(simulation: &mut Simulation, generation: u64) -> Pattern {
    simulation.wide_step(u128::from(generation) - simulation.generation()).unwrap();
    simulation.pattern().unwrap()
}

fn population(pattern: &Pattern) -> u64 {
    pattern.grid_of_cells().census().population
}

#[test]
fn every_file_is_an_entry_with_a_title_and_one_line() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).unwrap();
    let files: BTreeSet<_> = folder
        .map(|file| file.unwrap().file_name())
        .filter(|name| name != "tables" && name != "showpieces")
        .collect();
    assert_eq!(files, ENTRIES.iter().map(|entry| format!("{}.rle", entry.name).into()).collect());
    for entry in ENTRIES {
        let pattern = entry.pattern().unwrap();
        assert!(pattern.name().is_some() && pattern.warnings.is_empty(), "{}", entry.name);
        assert_eq!(pattern.comments().len(), 1, "{}", entry.name);
        assert_eq!(find(&entry.name.to_uppercase()), Some(entry));
    }
}

#[test]
fn populations_periods_and_displacements_are_as_described() {
    #[rustfmt::skip]
    let described = [
        ("block", 4, 1, (0, 0)), ("beehive", 6, 1, (0, 0)), ("loaf", 7, 1, (0, 0)),
        ("boat", 5, 1, (0, 0)), ("tub", 4, 1, (0, 0)),
        ("blinker", 3, 2, (0, 0)), ("toad", 6, 2, (0, 0)), ("beacon", 8, 2, (0, 0)),
        ("pulsar", 48, 3, (0, 0)), ("pentadecathlon", 12, 15, (0, 0)),
        ("glider", 5, 4, (1, 1)), ("lwss", 9, 4, (2, 0)), ("mwss", 11, 4, (2, 0)), ("hwss", 13, 4, (2, 0)),
        ("ring-small", 20, 20 - 4, (0, 0)), ("ring-large", 60, 60 - 4, (0, 0)),
        ("ring-twins", 2 * 36, 36 - 4, (0, 0)), ("ring-cut-corners", 32, 32, (0, 0)),
    ];
    for (name, cells, period, (dx, dy)) in described {
        let first = pattern(name);
        let mut simulation = play(first.clone());
        let back = (1..=period)
            .find(|&age| at(&mut simulation, age).grid_of_cells() == first.grid_of_cells());
        assert_eq!((population(&first), back), (cells, Some(period)), "{name}");
        let corner = simulation.pattern().unwrap().corner();
        assert_eq!(corner, (first.corner().0 + dx, first.corner().1 + dy), "{name}");
    }
}

#[test]
fn heads_double_only_at_square_corners_and_the_twins_mirror_each_other() {
    for (name, period, doubled) in [("ring-small", 16, 4), ("ring-cut-corners", 32, 0)] {
        let mut ring = play(pattern(name));
        assert_eq!(
            (0..period).filter(|&age| at(&mut ring, age).grid_of_cells().firing() == 2).count(),
            doubled
        );
    }
    let mut twins = play(pattern("ring-twins"));
    for generation in 0..32 {
        let now = at(&mut twins, generation);
        assert_eq!(now.flipped_horizontally().unwrap().grid_of_cells(), now.grid_of_cells());
    }
}

#[test]
fn methuselahs_settle_when_they_say() {
    for (name, lifespan, cells) in
        [("r-pentomino", 1103, 116), ("diehard", 130, 0), ("acorn", 5206, 633)]
    {
        let mut simulation = play(pattern(name));
        assert_ne!(population(&at(&mut simulation, lifespan - 1)), cells, "{name}");
        for generation in lifespan..lifespan + 30 {
            assert_eq!(population(&at(&mut simulation, generation)), cells, "{name}");
        }
    }
}

#[test]
fn the_gun_adds_a_glider_every_30_generations() {
    let gun = pattern("gosper-gun");
    let mut simulation = play(gun.clone());
    let body = |now: &Pattern| {
        now.grid_of_cells().region(gun.cells.area().relative_to(now.cells.area().corner()).unwrap())
    };
    for generation in 1..=150 {
        let now = at(&mut simulation, generation);
        assert_eq!(body(&now) == gun.grid_of_cells(), generation % 30 == 0);
        assert!(generation % 30 != 0 || population(&now) == 36 + generation / 30 * 5);
    }
}

#[test]
fn a_glider_on_the_marked_lane_is_eaten_or_turned() {
    let with_glider = |name| {
        let (part, glider) = (pattern(name), pattern("glider"));
        let (lane, corner) = (part.notes.probes[0].cell, glider.cells.area().corner());
        let glider = glider.moved(lane.x - 1 - corner.x, lane.y - 1 - corner.y).unwrap();
        (play(part.overlaid(&glider).unwrap()), part)
    };
    let (mut eaten, eater) = with_glider("eater");
    assert_eq!(at(&mut eaten, 40).grid_of_cells(), eater.grid_of_cells());

    let (mut turned, snark) = with_glider("snark");
    let (out, leaving) = (snark.notes.probes[1].cell, at(&mut turned, 49));
    assert_eq!(
        (leaving.wide_cell(out.x, out.y), population(&leaving)),
        (1, population(&snark) + 5)
    );
    assert_eq!(at(&mut turned, 449).wide_cell(out.x + 100, out.y - 100), 1);
}

#[test]
fn the_multipliers_are_fed_on_the_beat_and_keep_going() {
    let piece = Showpiece::named("multiplier".as_ref()).unwrap();
    let mut world = play(piece.pattern(piece.size, USUAL_SEED).unwrap());
    let [early, late] =
        [2000, 4000].map(|generation| at(&mut world, generation).grid_of_cells().firing());
    assert!(early > 1000 && late.abs_diff(early) < early / 3, "{early}, {late}");
}

#[test]
fn the_replicator_doubles_in_12_generations() {
    let parent = pattern("replicator");
    let children = at(&mut play(parent.clone()), 12);
    assert_eq!(population(&children), 2 * population(&parent));
    for shift in [-2, 2] {
        let mut cells = (0..5).flat_map(|y| (0..5).map(move |x| (x - 2, y - 2)));
        assert!(
            cells.all(|(x, y)| parent.wide_cell(x, y) <= children.wide_cell(x + shift, y + shift))
        );
    }
}

#[test]
fn the_walls_keep_the_acorn_and_its_history_within_them() {
    let first = pattern("acorn-history");
    let last = at(&mut play(first.clone()), 8000);
    assert_eq!(last.bounding_box(), first.bounding_box());
    assert!(first.population() == 7 && population(&last) > 10_000);
}

#[test]
fn rule_30_has_its_known_middle_column() {
    let cells = at(&mut play(pattern("rule-30")), 15);
    assert_eq!(
        String::from_iter((0..16).map(|y| cells.wide_cell(0, y).to_string())),
        "1101110011000101"
    );
}

#[test]
fn the_snowflake_and_the_trefoil_are_the_same_when_turned() {
    for (name, turns) in [("snowflake", 6.0), ("trefoil", 3.0)] {
        let grown = at(&mut play(pattern(name)), 21);
        let (lattice, area) = (grown.rule.describe().lattice, grown.cells.area());
        // The middle of a triangle that points down is a third of the way from its top.
        let middle = |x: i128, y: i128| {
            [
                x as f64 + 0.5,
                y as f64 + if turns == 6.0 { 0.5 } else { ((x + y) & 1) as f64 / 3.0 + 1.0 / 3.0 },
            ]
        };
        let ([origin_x, origin_y], (sine, cosine)) =
            (lattice.to_page(middle(0, 0)), (std::f64::consts::TAU / turns).sin_cos());
        assert!(population(&grown) > 100);
        for (x, y) in
            (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)))
        {
            let [right, down] = lattice.to_page(middle(x, y));
            let (right, down) = (right - origin_x, down - origin_y);
            let page =
                [origin_x + right * cosine - down * sine, origin_y + right * sine + down * cosine];
            let ([turned_x, turned_y], _) = lattice.locate(lattice.to_position(page), false);
            assert_eq!(
                grown.wide_cell(x, y),
                grown.wide_cell(turned_x.into(), turned_y.into()),
                "{name}"
            );
        }
    }
}

#[test]
fn the_wire_grows_by_an_arrow_every_6_generations_also_upside_down() {
    let first = pattern("growing-wire");
    for turned in [first.flipped_vertically(), Ok(first)] {
        let mut simulation = play(turned.unwrap());
        let [before, after] =
            [60, 660].map(|generation| population(&at(&mut simulation, generation)));
        assert_eq!(after - before, 100);
    }
}
