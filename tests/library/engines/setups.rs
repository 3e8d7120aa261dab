//! From options to a world.

use cellforge::{Edges, Rule};

use super::*;

fn rows(setup: Setup) -> [String; 2] {
    let cells = after(&setup.size(size("70x2")), Engine::Cpu, 0).pattern().unwrap();
    [-1, 0].map(|y| (-35..35).map(|x| cells.wide_cell(x, y).to_string()).collect())
}

/// These rows come from a separate implementation of the method in docs/worlds.md.
#[test]
fn a_seed_gives_the_same_soup_for_ever() {
    assert_eq!(
        rows(Setup::soup(0.37, 2026)),
        [
            "1010000001110001000001010000010000000000000000111000111111001101100100",
            "1101011110110000010000101011000100101011111011010001100001000000100101"
        ]
    );
    assert_eq!(
        rows(Setup::soup(0.5, 1).rule(Rule::WIREWORLD)),
        [
            "3303300303000033330000003333033033333330000030331030003333130033303300",
            "0000030030303313030303033330303013301010303333303100030130033000033030"
        ]
    );
}

#[test]
fn options_override_the_file_and_defaults_fill_the_rest() {
    let walled = || pattern("x = 3, y = 1, rule = B3/S23:P9,8\n3o!");
    for (setup, edges, expected) in [
        (pattern(GLIDER), Edges::Open, None),
        (pattern(GLIDER).size(size("5x8")), Edges::Wrap, Some("5x8")),
        (pattern(GLIDER).edges(Edges::Dead), Edges::Dead, Some("256x172")),
        (pattern("300o!").edges(Edges::Wrap), Edges::Wrap, Some("364x172")),
        (walled(), Edges::Dead, Some("9x8")),
        (walled().edges(Edges::Wrap), Edges::Wrap, Some("9x8")),
        (walled().size(size("20x20")), Edges::Wrap, Some("20x20")),
        (walled().edges(Edges::Open), Edges::Open, None),
        (Setup::soup(0.5, 1), Edges::Wrap, Some("256x172")),
    ] {
        let simulation = after(&setup, Engine::Cpu, 0);
        assert_eq!((simulation.edges(), simulation.size()), (edges, expected.map(size)));
    }
}

#[test]
fn nothing_is_cropped() {
    let refusal = |setup: Setup| Simulation::new(&setup, Engine::Cpu).unwrap_err().to_string();
    assert!(refusal(pattern(ACORN).size(size("6x6"))).contains("at least 7x3"));
    assert!(refusal(pattern(GLIDER).size(size("8x8")).at(2, -5)).contains("at least 9x10"));
    assert!(refusal(pattern(GLIDER).at(i64::MIN, 0)).contains("position"));
    assert!(refusal(Setup::soup(f64::NAN, 1)).contains("from 0 to 1"));

    let far_off = pattern("#CXRLE Pos=500,500\nx = 3, y = 3\nbo$2bo$3o!").size(size("3x3"));
    let centred = after(&far_off, Engine::Cpu, 0);
    assert_eq!(population(&centred), 5);
    assert!(centred.warnings()[0].contains("centred"));
}

#[test]
fn live_cells_and_wire_stand_for_each_other() {
    let row = |setup: Setup| {
        let cells = after(&setup.at(0, 0), Engine::Cpu, 0).pattern().unwrap();
        [0, 1, 2, 3].map(|x| cells.wide_cell(x, 0))
    };
    assert_eq!(row(pattern("ob2o!").rule(Rule::WIREWORLD)), [3, 0, 3, 3]);
    assert_eq!(
        row(pattern("x = 4, y = 1, rule = WireWorld\nAB.C!").rule(Rule::LIFE)),
        [1, 1, 0, 1]
    );
    let brain = "brians-brain".parse().unwrap();
    assert_eq!(row(pattern("x = 4, y = 1, rule = 345/2/4\nABCA!").rule(brain)), [1, 2, 0, 1]);
}

#[test]
fn the_gpu_counts_a_grid_that_travels_in_several_bands() {
    let setup = Setup::soup(0.3, 1).size(size("16001x9003"));
    let [gpu, cpu] = FAST_ENGINES.map(|engine| after(&setup, engine, 1));
    assert_eq!(gpu.census().unwrap(), cpu.census().unwrap());
    assert!(gpu.pattern().unwrap() == cpu.pattern().unwrap());
}
