//! Populations on 256x172 that Golly gives too.

use cellforge::{Edges, Setup};

use super::*;

fn on_default_grid(text: &str, edges: Edges) -> Setup {
    pattern(text).size(size("256x172")).edges(edges)
}

#[test]
fn methuselahs_settle_to_their_populations() {
    for (setup, generation, expected) in [
        (on_default_grid(R_PENTOMINO, Edges::Wrap), 1103, 116),
        (on_default_grid(R_PENTOMINO, Edges::Wrap), 5000, 94),
        (on_default_grid(R_PENTOMINO, Edges::Dead), 5000, 110),
        (on_default_grid(ACORN, Edges::Wrap), 5206, 439),
        (on_default_grid(ACORN, Edges::Dead), 5206, 510),
        (on_default_grid(ACORN, Edges::Dead).at(0, 0), 5206, 493),
    ] {
        for engine in FAST_ENGINES {
            assert_eq!(population(&after(&setup, engine, generation)), expected, "{engine}");
        }
    }
}

#[test]
fn diehard_is_first_empty_at_130() {
    for engine in [Engine::Gpu, Engine::Cpu, Engine::Reference] {
        let mut diehard = after(&on_default_grid("6bo$2o$bo3b3o!", Edges::Wrap), engine, 129);
        assert_ne!(population(&diehard), 0);
        diehard.step(1).unwrap();
        assert_eq!(diehard.census().unwrap().bounding_box, None);
    }
}

#[test]
fn a_glider_is_first_back_on_its_cells_at_44032() {
    // A glider has its first shape only every fourth generation.
    for (engine, stride) in [(Engine::Cpu, 4), (Engine::Gpu, 16)] {
        let mut glider = after(&on_default_grid(GLIDER, Edges::Wrap), engine, 0);
        let cells = |simulation: &Simulation| {
            let pattern = simulation.pattern().unwrap();
            (pattern.bounding_box(), pattern.to_rle().lines().last().map(String::from))
        };
        let start = cells(&glider);
        glider.step(stride).unwrap();
        while cells(&glider) != start && glider.generation() < 50_000 {
            glider.step(stride).unwrap();
        }
        assert_eq!(glider.generation(), 44_032, "{engine}");
    }
}
