//! The engines through the library, against known results and against Golly.

mod families;
mod golly;
mod grids;
mod known_results;
mod larger;
mod open_plane;
mod setups;
mod tables;

use cellforge::{Engine, Pattern, Setup, Simulation, Size};

const FAST_ENGINES: [Engine; 2] = [Engine::Gpu, Engine::Cpu];
const R_PENTOMINO: &str = "b2o$2o$bo!";
const ACORN: &str = "bo$3bo$2o2b3o!";
const GLIDER: &str = "bo$2bo$3o!";

fn pattern(text: &str) -> Setup {
    Setup::pattern(text.parse::<Pattern>().unwrap())
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn after(setup: &Setup, engine: Engine, generations: u64) -> Simulation {
    let mut simulation = Simulation::new(setup, engine).unwrap();
    simulation.step(generations).unwrap();
    simulation
}

fn population(simulation: &Simulation) -> u64 {
    simulation.census().unwrap().population
}
