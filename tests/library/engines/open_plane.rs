//! The grid that grows.

use cellforge::{Edges, Error, Rect};

use super::*;

#[test]
fn methuselahs_give_their_published_populations() {
    for engine in FAST_ENGINES {
        assert_eq!(population(&after(&pattern(R_PENTOMINO), engine, 1103)), 116);
        assert_eq!(population(&after(&pattern(ACORN), engine, 5206)), 633);
    }
}

#[test]
fn the_grid_follows_a_glider_far_past_the_size_limit() {
    let glider = after(&pattern(GLIDER).at(0, 0), Engine::Cpu, 400_000);
    let expected = Rect { x: 100_000, y: 100_000, width: 3, height: 3 };
    assert_eq!(glider.census().unwrap().bounding_box, Some(expected));
    assert_eq!(glider.size(), None);
}

#[test]
fn growth_at_the_speed_of_light_is_never_clipped() {
    let seed = pattern("o!").rule("B1/S012345678".parse().unwrap());
    let roomy = after(&seed.clone().size(size("900x900")), Engine::Cpu, 400).census().unwrap();
    assert_eq!(roomy.bounding_box.map(|cells| cells.width), Some(801));
    for engine in FAST_ENGINES {
        assert_eq!(after(&seed, engine, 400).census().unwrap(), roomy);
    }
}

#[test]
fn at_the_size_limit_it_stops_at_an_exact_generation() {
    // Under Seeds this pair of ships flies apart, each at a cell a generation.
    let ships = pattern("x = 0, y = 0, rule = B2/S\n2bo65490bo$o65494bo$o65494bo$2bo65490bo!");
    let width = |simulation: &Simulation| simulation.census().unwrap().bounding_box.unwrap().width;
    for engine in FAST_ENGINES {
        let mut simulation = after(&ships, engine, 0);
        assert!(matches!(simulation.step(1000), Err(Error::PlaneFull { generation: 20, .. })));
        assert_eq!((simulation.generation(), width(&simulation)), (20, 65_536));
        assert_eq!(
            simulation.pattern().unwrap(),
            after(&ships, Engine::Cpu, 20).pattern().unwrap()
        );
    }
}

#[test]
fn a_table_that_fills_empty_space_gets_a_torus_and_a_warning() {
    let table = "@RULE Fill\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n000001";
    let simulation =
        after(&pattern(GLIDER).rule(cellforge::Rule::from_table(table).unwrap()), Engine::Cpu, 0);
    assert_eq!((simulation.edges(), simulation.size()), (Edges::Wrap, Some(size("256x172"))));
    assert!(simulation.warnings()[0].contains("wraps"));
}
