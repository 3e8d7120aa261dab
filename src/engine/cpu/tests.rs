use proptest::prelude::*;

use super::*;
use crate::{engine::testing::*, grid::Size};

fn at_each_width(rule: Rule, edges: Edges, cells: &Grid) -> Vec<CpuEngine> {
    let start = |level| CpuEngine::at_level(level, rule, edges, cells.clone());
    CpuEngine::levels().into_iter().map(start).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_vector_width_follows_the_reference(
        rule in any_rule(), edges in any_edges(), size in awkward_size(), seed: u64,
        strides in [1..4u64, 4..70],
    ) {
        let cells = soup(rule, size, seed);
        let engines = at_each_width(rule, edges, &cells);
        assert_follows_reference(engines, (rule, edges, cells), &strides);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_vector_width_follows_the_reference_without_a_circuit(
        rule in any_rule_without_circuit(), edges in any_edges(), size in awkward_size(), seed: u64,
        strides in [1..3u64, 1..4],
    ) {
        let cells = soup(rule, size, seed);
        let engines = at_each_width(rule, edges, &cells);
        assert_follows_reference(engines, (rule, edges, cells), &strides);
    }
}

#[test]
fn the_widest_neighbourhoods_follow_the_reference() {
    for (rule, edges, cells) in widest_worlds() {
        let engines = at_each_width(rule, edges, &cells);
        assert_follows_reference(engines, (rule, edges, cells), &[1, 1]);
    }
}

#[test]
fn tiles_without_a_circuit_join_and_wake_each_other() {
    let size = Size::clamped(4200, 800);
    // The first rule carries each cell three places to the south-east.
    for rule in ["R3,C2,S1,B1,N@800000000000", "Example-Sandpile"] {
        let rule: Rule = rule.parse().unwrap();
        let mut cells = Grid::empty(size, rule.planes());
        let patch = rule.soup(crate::grid::Soup::new(1.0, 1).unwrap(), Size::clamped(50, 30));
        for (x, y) in [(770, 165), (1290, 375), (4148, 768)] {
            cells.paste(&patch, x, y);
        }
        let engine = CpuEngine::new(rule, Edges::Wrap, cells.clone());
        assert_follows_reference([engine], (rule, Edges::Wrap, cells), &[9]);
    }
}

#[test]
fn a_tile_that_is_clear_of_the_walls_is_interleaved_to_the_same_effect() {
    for rule in ["highlife", "B0134/S1", "LifeHistory"] {
        let rule = rule.parse().unwrap();
        let cells = soup(rule, Size::clamped(1000, 1200), 1);
        let mut by_rows = CpuEngine::new(rule, Edges::Dead, cells.clone());
        (0..4).for_each(|_| by_rows.step(8));
        for mut engine in at_each_width(rule, Edges::Dead, &cells) {
            engine.step(32);
            assert!(engine.grid() == by_rows.grid(), "{rule}, {}", engine.kernel());
        }
    }
}

#[test]
fn tiles_join_without_a_seam() {
    for (rule, edges) in
        [("life", Edges::Wrap), ("B017/S1", Edges::Dead), ("wireworld", Edges::Wrap)]
    {
        let rule = rule.parse().unwrap();
        let cells = soup(rule, Size::clamped(961, 401), 1);
        let engines = at_each_width(rule, edges, &cells);
        assert_follows_reference(engines, (rule, edges, cells), &[37]);
    }
}

#[test]
fn a_pass_can_be_done_in_parts_or_abandoned() {
    let size = Size::clamped(1000, 384 * 4 * rayon::current_num_threads() as u32);
    let start = || CpuEngine::new(Rule::LIFE, Edges::Wrap, soup(Rule::LIFE, size, 1));
    let (mut in_parts, mut whole) = (start(), start());
    let patch = soup(Rule::LIFE, Size::clamped(40, 40), 2);
    for round in 0..4 {
        assert_eq!(in_parts.step_part(100, 1.0).generations, 0);
        assert_eq!(in_parts.grid(), whole.grid());
        if round == 1 {
            in_parts.write(5, 5, &patch);
            whole.write(5, 5, &patch);
        }
        let generations = if round == 2 { 7 } else { 32 };
        while in_parts.step_part(generations, 1.0).generations == 0 {}
        whole.step(generations);
    }
    assert_eq!(in_parts.grid(), whole.grid());
}

#[test]
fn skipping_tiles_changes_nothing() {
    // Seven columns of tiles, so that some lie far from all three gliders.
    let size = Size::clamped(6 * 448 + 1, 1301);
    for (rule, edges) in
        [("life", Edges::Wrap), ("life", Edges::Dead), ("B0123478/S01234678", Edges::Wrap)]
    {
        let start = || CpuEngine::new(rule.parse().unwrap(), edges, sparse_life(size));
        let (mut skipping, mut dense) = (start(), start());
        dense.set_skipping(false);
        for stride in [1, 1, 640, 3, 1, 1, 32, 1024, 7, 320] {
            skipping.run(stride);
            dense.run(stride);
            assert_eq!(skipping.grid(), dense.grid(), "{rule} {edges}");
        }
        assert!(passes_over_a_quiet_tile(&mut skipping), "{rule} {edges}");
        assert!(!passes_over_a_quiet_tile(&mut dense), "{rule} {edges}");
    }
}

#[test]
fn an_edit_wakes_the_tiles_around_it_and_no_others() {
    let size = Size::clamped(6 * 448 + 1, 1301);
    let start = || CpuEngine::new(Rule::LIFE, Edges::Wrap, Grid::empty(size, 1));
    let (mut skipping, mut dense) = (start(), start());
    dense.set_skipping(false);
    let patch = soup(Rule::LIFE, Size::clamped(40, 40), 2);
    for (x, y) in [(-20, -20), (344, 290), (2670, 1280), (5000, 0), (400, 700)] {
        for engine in [&mut skipping, &mut dense] {
            engine.run(64);
            engine.write(x, y, &patch);
            engine.run(32);
        }
        assert_eq!(skipping.grid(), dense.grid(), "{x},{y}");
    }
    skipping.write(0, 0, &patch);
    assert!(passes_over_a_quiet_tile(&mut skipping));
}

/// Spoils a cell of the grid that the next pass writes, far from everything in `sparse_life`.
/// Only a pass that skips its tile leaves it so.
fn passes_over_a_quiet_tile(engine: &mut CpuEngine) -> bool {
    let (x, y) = (1900, 700);
    let spoilt = 1 - engine.current.get(x, y);
    engine.previous.set(x, y, spoilt);
    engine.pass(MOST_GENERATIONS);
    engine.current.get(x, y) == spoilt
}
