use std::{collections::HashMap, sync::atomic::AtomicBool};

use proptest::{prelude::*, sample::select};

use super::*;
use crate::{
    engine::{Engine, testing::seeded},
    grid::Size,
    pattern::gallery,
    rule::Rule,
    universe::Setup,
};

static NEVER: AtomicBool = AtomicBool::new(false);

/// A flag that is raised once it has been looked at so many times.
struct Countdown(std::cell::Cell<u32>);

impl Stop for Countdown {
    fn is_raised(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) == 0
    }
}

fn bundled(name: &str, edges: Edges) -> Simulation {
    let pattern = gallery::find(name).unwrap().pattern().unwrap();
    Simulation::new(&Setup::pattern(pattern).edges(edges), Engine::Cpu).unwrap()
}

fn in_place(start: u128, period: u128) -> Finding {
    Finding::Cycle(Cycle { start, period, shift: (0, 0) })
}

/// Remembers every generation.
fn find_plainly(simulation: &mut Simulation, cap: u128) -> Finding {
    let mut seen = HashMap::new();
    loop {
        let now = simulation.generation();
        let world = simulation.dense_snapshot().unwrap();
        if let Some(start) = seen.insert((world.has_live_background(), world.cells.grid), now) {
            return in_place(start, now - start);
        } else if now == cap {
            return Finding::NoRepeat;
        }
        simulation.wide_step(1).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_agrees_with_remembering_every_generation_even_if_all_hashes_collide(
        rule in prop_oneof![
            select(&["life", "wireworld", "brians-brain", "seeds"]).prop_map(|name| name.parse().unwrap()),
            (0..512u16, 0..512u16).prop_map(|(birth, survival)| Rule::from_masks(birth, survival)),
        ],
        edges in select(&[Edges::Wrap, Edges::Dead]),
        sides in (1..9u32, 1..9u32),
        seed: u64,
        cap in prop_oneof![0..30u128, 0..1500u128],
        collide: bool,
    ) {
        let setup = Setup::soup(0.5, seed).rule(rule).edges(edges).size(Size::clamped(sides.0, sides.1));
        let start = || Simulation::new(&setup, Engine::Reference).unwrap();
        let mut plain = start();
        let expected = find_plainly(&mut plain, cap);
        let hash = if collide && cap < 100 { |_: &Grid| 0 } else { hash };
        let mut simulation = start();

        let search = Search { hash, ..Search::new(&mut simulation, Repeat::InPlace, &NEVER) };
        prop_assert_eq!(search.run(cap).unwrap(), expected);
        prop_assert_eq!(simulation.dense_snapshot().unwrap(), plain.dense_snapshot().unwrap());

        if let Finding::Cycle(Cycle { start: first, period, .. }) = expected {
            let capped = |cap| find(&mut start(), cap, Repeat::InPlace, &NEVER).unwrap();
            prop_assert_eq!(capped(first + period), expected);
            prop_assert_eq!(capped(first + period - 1), Finding::NoRepeat);
        }
    }
}

#[test]
fn known_cycles_are_found_up_to_the_very_cap() {
    for (name, edges, start, period) in [
        ("diehard", Edges::Wrap, 130, 1),
        ("diehard", Edges::Open, 130, 1),
        ("pulsar", Edges::Open, 0, 3),
        ("glider", Edges::Wrap, 0, 44_032),
        ("ring-large", Edges::Open, 0, 56),
    ] {
        for cap in [start + period, 1_000_000, u128::MAX] {
            let mut simulation = bundled(name, edges);
            let finding = find(&mut simulation, cap, Repeat::InPlace, &NEVER).unwrap();
            assert_eq!(finding, in_place(start, period), "{name}");
            assert_eq!(simulation.generation(), start + period);
        }
    }
}

#[test]
fn a_spaceship_on_the_plane_never_repeats_in_place() {
    let mut glider = bundled("glider", Edges::Open);
    let finding = find(&mut glider, 400, Repeat::InPlace, &NEVER).unwrap();
    assert_eq!(finding, Finding::NoRepeat);
    assert_eq!(glider.census().unwrap().bounding_box.unwrap().x, 99);
}

#[test]
fn an_interrupted_search_stands_where_its_recording_does() {
    for cap in [131, 1000] {
        for patience in 0.. {
            let mut simulation = bundled("diehard", Edges::Wrap);
            let (stop, mut recorded) = (Countdown(patience.into()), 0);
            let advance = &mut |simulation: &mut Simulation, generation: u128| {
                assert_eq!(simulation.generation(), recorded);
                recorded = generation;
                simulation.wide_step(generation - simulation.generation())
            };
            let finding = find_while_recording(&mut simulation, cap, &stop, advance);
            if !matches!(finding, Err(Error::Stopped)) {
                assert!(patience > 0 && finding.unwrap() == in_place(130, 1));
                break;
            }
            assert!((131..=cap).contains(&recorded));
            let mut plain = bundled("diehard", Edges::Wrap);
            plain.wide_step(recorded).unwrap();
            assert_eq!(simulation.dense_snapshot().unwrap(), plain.dense_snapshot().unwrap());
        }
    }
}
