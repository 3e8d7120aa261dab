use std::collections::HashSet;

use super::*;
use crate::{
    grid::Grid,
    rule::wireworld::{HEAD, TAIL},
};

/// A cell of a circuit, from its top-left corner.
type Probe = (u32, u32);

/// The generations, of the first 256, in which a head stands on each probe.
fn pulses(circuit: Pattern, probes: &[Probe]) -> Vec<BTreeSet<u64>> {
    let mut simulation = play(circuit);
    let states: Vec<Grid> = (0..256).map(|age| at(&mut simulation, age).grid_of_cells()).collect();
    let heads = |&(x, y): &Probe| {
        (0..)
            .zip(&states)
            .filter(|(_, cells)| cells.get(x, y) == HEAD)
            .map(|(age, _)| age)
            .collect()
    };
    probes.iter().map(heads).collect()
}

/// Plays a circuit, and holds the number on its outputs, lowest bit first, to `expected` of the
/// inputs `delay` generations earlier. Every combination must occur, and no stray electron.
fn assert_truth_table(
    name: &str,
    (inputs, outputs): (&[Probe], &[Probe]),
    delay: u64,
    expected: fn(u32) -> u32,
) {
    let [inputs, outputs] = [inputs, outputs].map(|probes| pulses(pattern(name), probes));
    let number = |wires: &[BTreeSet<u64>], generation| {
        wires.iter().rev().fold(0, |bits, wire| bits * 2 + u32::from(wire.contains(&generation)))
    };
    let beat = inputs[0].first().unwrap() % 8;
    let mut seen = HashSet::new();
    for generation in 0..256 - delay {
        let (given, got) = (number(&inputs, generation), number(&outputs, generation + delay));
        if generation % 8 == beat {
            assert_eq!(got, expected(given), "{name} of {given:b}");
            seen.insert(given);
        } else {
            assert_eq!((given, got), (0, 0), "{name} between beats");
        }
    }
    assert_eq!(seen.len(), 1 << inputs.len(), "{name}");
}

#[test]
fn the_gates_and_the_adder_play_their_truth_tables() {
    let gate = (&[(26, 2), (26, 8)][..], &[(66, 5)][..]);
    assert_truth_table("or", gate, 40, |bits| u32::from(bits != 0));
    assert_truth_table("xor", gate, 40, |bits| bits.count_ones() % 2);
    assert_truth_table("and", (&[(26, 5), (26, 11)], &[(66, 8)]), 43, |bits| u32::from(bits == 3));
    assert_truth_table("not", (&[(26, 7)], &[(66, 4)]), 43, |bit| 1 - bit);
    let adder = (&[(40, 5), (40, 11), (40, 17)][..], &[(110, 11), (110, 4)][..]);
    assert_truth_table("adder", adder, 73, u32::count_ones);
}

#[test]
fn the_diode_conducts_one_way() {
    let seen = pulses(pattern("diode"), &[(20, 1), (36, 1), (20, 7), (36, 7)]);
    assert!(seen[0].len() > 20 && seen[0].range(..240).all(|sent| seen[1].contains(&(sent + 16))));
    assert_eq!((&seen[2], seen[3].len()), (&seen[0], 0));
}

#[test]
fn the_memory_holds_its_bit_from_set_to_reset() {
    const SET: Probe = (42, 2);
    const RESET: Probe = (42, 12);
    // A second electron in each loop also sets what is set, and resets what is clear.
    let memory = pattern("memory");
    let mut cells = memory.grid_of_cells();
    for (x, y) in [(10, 3), (30, 11)] {
        let behind = if y == 3 { x + 1 } else { x - 1 };
        cells.set(x, y, HEAD);
        cells.set(behind, y, TAIL);
    }
    let insistent = Pattern::new(&cells, memory.corner(), memory.rule);
    for (circuit, cases) in [(memory, 4), (insistent, 6)] {
        let wires = pulses(circuit, &[SET, RESET, (78, 7)]);
        let (mut bit, mut seen) = (false, HashSet::new());
        for beat in (58..256 - 36).step_by(8) {
            let (set, reset) = (wires[0].contains(&beat), wires[1].contains(&(beat + 2)));
            seen.insert((bit, set, reset));
            bit |= set;
            assert_eq!(wires[2].contains(&(beat + 36)), bit, "at generation {beat}");
            bit &= !reset;
        }
        assert_eq!(seen.len(), cases);
    }
}
