//! Every family of rule on every engine, cell for cell against bgolly.

use cellforge::{Edges, Rule};

use super::*;

pub use crate::common::bgolly;

fn assert_matches_golly(rule: Rule, edges: Edges, generations: u64, engines: &[Engine]) {
    let setup = Setup::soup(0.45, 5).rule(rule).size(size("131x77")).edges(edges);
    let start = after(&setup, Engine::Cpu, 0).pattern().unwrap().to_rle();
    let theirs = bgolly::golly(start.as_bytes(), bgolly::algorithm(rule), generations, "mc");
    let expected = after(&pattern(&theirs), Engine::Cpu, 0).pattern().unwrap().to_rle();
    for &engine in engines {
        let ours = after(&setup, engine, generations).pattern().unwrap().to_rle();
        assert_eq!(ours, expected, "{rule} {edges} {engine}");
    }
}

#[test]
fn every_family_matches_on_every_engine() {
    let rules = [
        "life",
        "day-and-night",
        "wireworld",
        "brians-brain",
        "23/3/256",
        "B2-a/S12",
        "B2ei3/S2-c4z/C5",
        "B2/S34H",
        "B2/S013V",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAQUJDAA",
        "MAPEjRWeJq83vABI0VniavN7w/4",
        "MAPNl7LgA",
    ];
    for (rule, edges) in
        rules.into_iter().zip([Edges::Wrap, Edges::Dead, Edges::Open].into_iter().cycle())
    {
        let engines = [Engine::Gpu, Engine::Cpu, Engine::Reference];
        assert_matches_golly(rule.parse().unwrap(), edges, 45, &engines);
        assert_matches_golly(rule.parse().unwrap(), Edges::Open, 45, &[Engine::HashLife]);
    }
}

#[test]
fn dying_cells_count_through_all_256_states() {
    assert_matches_golly("23/3/256".parse().unwrap(), Edges::Wrap, 300, &FAST_ENGINES);
}

#[test]
fn every_hensel_letter_means_what_it_does_in_golly() {
    for (index, letter) in "ceaiknjqrytwz".char_indices() {
        let shapes = [2, 6, 10, 13, 10, 6, 2];
        let counts =
            (1..).zip(shapes).filter(|&(_, shapes)| index < shapes).map(|(count, _)| count);
        let named: Vec<_> = counts.map(|count: u8| format!("{count}{letter}")).collect();
        let rule = format!("B{0}/S{0}", named.concat()).parse().unwrap();
        assert_matches_golly(rule, Edges::Wrap, 1, &[Engine::Cpu, Engine::Reference]);
    }
}

#[test]
fn a_map_rule_may_keep_its_padding_in_a_header() {
    let read =
        |rule| format!("x = 2, y = 1, rule = {rule}:T8,8\n2o!").parse::<cellforge::Pattern>();
    assert_eq!(read("MAPNl7LgA==").unwrap(), read("MAPNl7LgA").unwrap());
}
