//! Random worlds on which the fast engines are held equal to the reference.

use pollster::block_on;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{ReferenceEngine, Stepper};
use crate::{
    grid::{Edges, Grid, Size, Soup},
    rule::{NAMED_SHAPES, Rule},
};

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 8,
        ..Config::default()
    }
}

pub(crate) fn any_rule() -> impl Strategy<Value = Rule> {
    let parsed = |text: String| text.parse::<Rule>().unwrap();
    let isotropic =
        "B(1[ce])?2-?[ceaikn]{1,3}3-?[ceaiknjqry]{0,4}y(6-k)?/S2[ain]{0,2}4-?[jqrytwz]{1,4}8?";
    prop_oneof![
        1 => Just(Rule::LIFE),
        1 => Just(Rule::WIREWORLD),
        4 => (0..512u16, 0..512u16).prop_map(|(birth, survival)| Rule::from_masks(birth, survival)),
        2 => "B[23][1-8]{0,2}/S[0-8]{0,4}/C(3|4|5|8|21|256)".prop_map(parsed),
        1 => isotropic.prop_map(parsed),
        1 => "B2-a/S1[2-4]k/C[3-7]".prop_map(parsed),
        1 => "B[0-4]{1,2}/S[0-4]{1,3}[HV]".prop_map(parsed),
        1 => "MAP[A-Za-z0-9+/]{86}|MAP[A-Z][a-z0-9+/]{21}/3|MAP[A-Za-z]{6}".prop_map(parsed),
    ]
}

/// Larger than Life with every kind of neighbourhood, and tables.
pub(super) fn any_rule_without_circuit() -> impl Strategy<Value = Rule> {
    let range = || select(&[1, 2, 3, 5, 10, 29, 30, 40]);
    let states = || select(&[2, 2, 3, 4, 21]);
    let named = (range(), states(), select(&NAMED_SHAPES))
        .prop_map(|(range, states, (letter, _))| restless_rule(range, states, &letter.to_string()));
    let listed = "@[0-9A-F]{5}F|W7[0-9A-F]{24}|W7F([0-4][0-9A-F]){20}([89AB][0-9A-F]){4}";
    prop_oneof![
            6 => named,
            2 => (states(), listed).prop_map(|(states, shape)| restless_rule(2, states, &shape)),
            1 => "W7[0-9A]{8},0[1-9][0-9A-F]".prop_map(|shape| restless_rule(1, 3, &shape)),
            1 => "W7[0-9A]{24},[0-3][4-9]".prop_map(|shape| restless_rule(2, 2, &shape)),
            2 => (states(), "@[0-9A-F]{5}FL|W7[0-9A-F]{24}L|L").prop_map(|(states, shape)| restless_rule(2, states, &shape)),
    3 => "(Life|Life|B2-a/S12|B2/S34H|B2/S013V|B0123478/S01234678)(History|History|Super|Investigator)|JvN29|Hutton32".prop_map(|name| name.parse().unwrap()),
    1 => select(&["Example-Ant", "Example-Sandpile"]).prop_map(|name| name.parse().unwrap()),
            3 => (select(&[2, 3, 5, 17, 256]), any::<u64>()).prop_map(|(states, seed)| random_tree(states, seed)),
        ]
}

/// A Larger than Life rule whose births and survivals come and go with the count, so that no soup
/// settles and a wrong count shows.
pub(super) fn restless_rule(range: u32, states: u16, shape: &str) -> Rule {
    let rule = |survival: &str, birth: &str| {
        format!("R{range},C{states},S{survival},B{birth},N{shape}").parse::<Rule>().unwrap()
    };
    let most = *rule("", "").larger().unwrap().totals.end();
    let step = (most / 100).max(1);
    let intervals = |first: i32, period: usize| {
        let starts = (first..most - step).step_by(period * step as usize);
        starts.map(|start| format!("{start}-{}", start + step - 1)).collect::<Vec<_>>().join(",")
    };
    rule(&intervals(0, 3), &intervals(step, 2))
}

/// A table of eight neighbours whose tree has three nodes a level. Empty space may come alive.
fn random_tree(states: u16, seed: u64) -> Rule {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut text =
        format!("@RULE Random\n@TREE\nnum_states={states}\nnum_neighbors=8\nnum_nodes=25");
    for node in 0..25 {
        let level = node / 3;
        text += &format!("\n{}", level + 1);
        for state in 0..states {
            let entry = match level {
                0 if state == 0 && seed.is_multiple_of(2) && node == 0 => 0,
                0 => random.next_u64() % u64::from(states),
                _ if state == 0 && seed.is_multiple_of(2) && node % 3 == 0 => 3 * (level - 1),
                _ => 3 * (level - 1) + random.next_u64() % 3,
            };
            text += &format!(" {entry}");
        }
    }
    Rule::from_table(&text).unwrap()
}

/// Worlds that need each width of number, or whose neighbourhoods are wider than the grid.
pub(super) fn widest_worlds() -> Vec<(Rule, Edges, Grid)> {
    let world = |(range, shape, edges, width, height)| {
        let rule = restless_rule(range, 2, shape);
        // A full block makes a total rise from one row to the next by as much as it can.
        let mut cells = soup(rule, Size::clamped(width, height), 1);
        for y in 0..height {
            cells.fill(0..width / 2, y, u8::from(y > height * 3 / 4));
        }
        (rule, edges, cells)
    };
    let heavy = format!(
        "W{},0F",
        ["7F", "00"].map(|weight| weight.repeat(11)).concat().repeat(5) + &"7F".repeat(11)
    );
    Vec::from(
        [
            (500, "M", Edges::Wrap, 3, 2),
            (500, "M", Edges::Dead, 1100, 40),
            (500, "N", Edges::Wrap, 96, 32),
            (200, "C", Edges::Dead, 301, 99),
            (63, "M", Edges::Dead, 300, 200),
            (64, "M", Edges::Dead, 300, 200),
            (5, &heavy, Edges::Wrap, 50, 20),
            (50, "G", Edges::Wrap, 1, 70),
        ]
        .map(world),
    )
}

pub(super) fn any_edges() -> impl Strategy<Value = Edges> {
    select(&[Edges::Wrap, Edges::Dead])
}

pub(super) fn awkward_size() -> impl Strategy<Value = Size> {
    let sides = [1, 2, 3, 31, 32, 33, 64, 127, 128, 129, 172];
    let widths = select([&sides[..], &[256, 449, 520]].concat());
    (widths, select(sides.to_vec())).prop_map(|(width, height)| Size::clamped(width, height))
}

pub(super) fn soup(rule: Rule, size: Size, seed: u64) -> Grid {
    let soup = Soup::new(0.4, seed).unwrap();
    // A soup has no marks by itself.
    if rule.marked().is_some() && !seed.is_multiple_of(3) {
        return soup.mixed_cells(size, rule.states(), rule.planes());
    }
    rule.soup(soup, size)
}

/// Steps an engine that holds `cells` by each stride in turn, beside the reference.
pub(super) fn assert_follows_reference(
    engines: impl IntoIterator<Item = impl Into<Stepper>>,
    (rule, edges, cells): (Rule, Edges, Grid),
    strides: &[u64],
) {
    let mut engines: Vec<Stepper> = engines.into_iter().map(Into::into).collect();
    let mut reference = Stepper::from(ReferenceEngine::new(rule, edges, cells).unwrap());
    block_on(async {
        for &stride in strides {
            reference.step(stride).await.unwrap();
            let cells = reference.cells().await.unwrap();
            let census = reference.census().await.unwrap();
            for engine in &mut engines {
                engine.step(stride).await.unwrap();
                assert_eq!(engine.cells().await.unwrap(), cells, "{}", engine.kernel());
                assert_eq!(engine.census().await.unwrap(), census);
            }
        }
    });
}

/// Gliders that cross empty tiles and both seams, to hit oscillators in tiles that had gone quiet.
pub(super) fn sparse_life(size: Size) -> Grid {
    let mut cells = Grid::empty(size, 1);
    let (right, bottom) = (size.width(), size.height());
    for (x, y) in [(right - 90, bottom - 70), (150, 180), (right - 200, 20)] {
        for (dx, dy) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
            cells.set(x + dx, y + dy, 1);
        }
    }
    for (x, y) in [(260, 281), (521, 551), (700, 700)] {
        cells.fill(x..x + 3, y, 1);
    }
    // Ten in a row become a pentadecathlon, whose period divides no pass.
    cells.fill(900..910, 600, 1);
    cells
}

/// Holds an engine that skips tiles equal to one that does not, over passes of mixed lengths.
pub(super) fn assert_skipping_changes_nothing<E: Into<Stepper>>(
    start: impl Fn(Rule, Edges, Grid) -> E,
) {
    let size = Size::clamped(1500, 1301);
    for (rule, edges) in
        [("life", Edges::Wrap), ("life", Edges::Dead), ("B0123478/S01234678", Edges::Wrap)]
    {
        let rule = rule.parse().unwrap();
        let [mut skipping, mut dense] = [true, false].map(|skip| {
            let mut engine: Stepper = start(rule, edges, sparse_life(size)).into();
            engine.set_skipping(skip);
            engine
        });
        for stride in [1, 1, 640, 3, 1, 1, 32, 1024, 7, 320] {
            block_on(skipping.step(stride)).unwrap();
            block_on(dense.step(stride)).unwrap();
            assert_eq!(
                block_on(skipping.cells()).unwrap(),
                block_on(dense.cells()).unwrap(),
                "{rule} {edges}"
            );
        }
    }
}
