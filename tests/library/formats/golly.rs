//! Golly continues our files, and we continue Golly's.

use std::fs;

use bgolly::{algorithm, golly};
use cellforge::{Edges, Engine, Pattern, Setup, Simulation, Size};

use super::{picture, read, start};
use crate::common::bgolly;

fn soup(rule: &str, edges: Edges, generation: u64) -> Simulation {
    let size = Size::new(37, 22).unwrap();
    let setup = Setup::soup(0.4, 11).rule(rule.parse().unwrap()).size(size).edges(edges);
    let mut simulation = Simulation::new(&setup, Engine::Cpu).unwrap();
    simulation.step(generation).unwrap();
    simulation
}

fn rle(simulation: &Simulation) -> String {
    simulation.pattern().unwrap().to_rle()
}

fn macrocell(simulation: &Simulation) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    simulation.pattern().unwrap().save(folder.path().join("a.mc")).unwrap();
    fs::read(folder.path().join("a.mc")).unwrap()
}

#[test]
fn hashlife_and_golly_continue_each_other_at_far_generations() {
    const HALFWAY: u64 = 1_000_000_007;
    for rule in ["life", "B36/S23", "B3-k/S23", "B3/S23/C3", "B245/S3H", "B3/S012V", "wireworld"] {
        let mut ours = Simulation::new(
            &Setup::pattern(soup(rule, Edges::Open, 0).pattern().unwrap()),
            Engine::HashLife,
        )
        .unwrap();
        ours.step(HALFWAY).unwrap();
        let theirs = golly(&macrocell(&ours), algorithm(ours.rule()), HALFWAY + (1 << 30), "mc");
        ours.step(1 << 30).unwrap();
        assert_eq!(read(&theirs), ours.pattern().unwrap(), "{rule}");
    }
}

#[test]
fn the_first_macrocell_files_still_open() {
    let saved = read(include_str!("../../fixtures/macrocell-1.mc"));
    let simulation = Simulation::new(&Setup::pattern(saved), Engine::Auto).unwrap();
    assert_eq!(simulation.wide_generation(), 3 * 10u128.pow(21));
    assert_eq!(
        simulation.wide_census().unwrap().population.to_u128(),
        Some(5 * 10u128.pow(20) + 36)
    );
}

#[test]
fn a_run_passes_to_golly_and_back_with_its_rule_grid_place_and_generation() {
    for rule in ["life", "B2-a/S12", "B2/S34H", "B2/S013V", "star-wars", "2/13/40", "wireworld"] {
        for edges in [Edges::Wrap, Edges::Dead, Edges::Open] {
            let ours = soup(rule, edges, 7);
            let theirs = golly(rle(&ours).as_bytes(), algorithm(ours.rule()), 45, "mc");
            let from_macrocell = golly(&macrocell(&ours), algorithm(ours.rule()), 45, "mc");
            assert_eq!(read(&from_macrocell).to_rle(), read(&theirs).to_rle(), "{rule} {edges}");
            let mut continued = start(read(&theirs));
            assert_eq!(rle(&continued), rle(&soup(rule, edges, 45)), "{rule} {edges}");
            continued.step(10).unwrap();
            assert_eq!(rle(&continued), rle(&soup(rule, edges, 55)), "{rule} {edges}");
        }
    }
}

#[test]
fn a_b0_torus_means_the_same_in_both_programs() {
    let cells = |text: &str| text[text.find("x = ").unwrap()..].replace('\n', "");
    for rule in ["B0123478/S01234678", "B017/S1", "B03/S23", "B01/S36H", "B01/S2H", "B03/S14V"] {
        for (saved, compared) in [(0, 5), (3, 8), (3, 9), (4, 10)] {
            let ours = rle(&soup(rule, Edges::Wrap, saved));
            let theirs = golly(ours.as_bytes(), "QuickLife", compared, "rle");
            let expected = rle(&soup(rule, Edges::Wrap, compared));
            assert_eq!(cells(&theirs), cells(&expected), "{rule} from {saved} to {compared}");
        }
    }
}

#[test]
fn files_with_no_position_are_placed_where_golly_places_them() {
    for text in [
        "x = 7, y = 4, rule = B3/S23:P12,9\n$2bo$3bo$b3o!",
        "x = 0, y = 0, rule = B3/S23:T12,9\n$2bo$3bo$b3o!",
        "#Life 1.05\n#R 23/36\n#P -4 7\n.*\n..*\n***\n#P 9 -9\n***",
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 21x14\n#WRAP 1\n#L $..ABC$.4A",
        "#MCell 4.20\n#GOLLY WireWorld\n#BOARD 20x15\n#WRAP 0\n#L 2$.BA4C$C",
    ] {
        let mut ours = start(read(text));
        ours.step(3).unwrap();
        let theirs = golly(text.as_bytes(), algorithm(ours.rule()), 3, "mc");
        assert_eq!(rle(&start(read(&theirs))), rle(&ours), "{text}");
    }
}

#[test]
fn golly_reads_our_plaintext_life_1_06_and_gzip() {
    let folder = tempfile::tempdir().unwrap();
    let named = rle(&soup("life", Edges::Open, 0)).replace("x = ", "#N Soup\n#C Of 3o.\nx = ");
    let expected = soup("life", Edges::Open, 20).pattern().unwrap();
    for (name, keeps_place) in [("a.cells", false), ("a.lif", true), ("a.rle.gz", true)] {
        let path = folder.path().join(name);
        read(&named).save(&path).unwrap();
        let theirs: Pattern = read(&golly(&fs::read(path).unwrap(), "HashLife", 20, "mc"));
        assert_eq!(picture(&theirs), picture(&expected), "{name}");
        assert!(!keeps_place || theirs.bounding_box() == expected.bounding_box(), "{name}");
    }
}

#[test]
fn golly_reads_past_the_tables_that_our_files_carry() {
    let folder = tempfile::tempdir().unwrap();
    for (rule, names) in [("Langtons-Loops", &["a.rle", "a.mc"][..]), ("Banks-I", &["a.lif"])] {
        let expected = soup(rule, Edges::Open, 5).pattern().unwrap();
        for name in names {
            let path = folder.path().join(name);
            soup(rule, Edges::Open, 0).pattern().unwrap().save(&path).unwrap();
            let text = fs::read_to_string(path).unwrap();
            assert!(text.contains(&format!("@RULE {rule}")), "{name}");
            let theirs = read(&golly(text.as_bytes(), "RuleLoader", 5, "mc"));
            assert_eq!(picture(&theirs), picture(&expected), "{rule} {name}");
        }
    }
}

#[test]
fn a_file_with_too_narrow_a_grid_gives_gollys_cells() {
    let cells = |text: &str| text[text.find("x = ").unwrap()..].replace('\n', "");
    let setup = Setup::soup(0.4, 1).size(Size::new(8, 40).unwrap());
    let soup = rle(&Simulation::new(&setup, Engine::Cpu).unwrap());
    for shape in ['T', 'P'] {
        let text = soup.replace("B3/S23:T", &format!("R5,C0,M1,S21..58,B24..45,NM:{shape}"));
        let mut ours = start(read(&text));
        ours.step(2).unwrap();
        assert_eq!(
            cells(&rle(&ours)),
            cells(&golly(text.as_bytes(), "Larger than Life", 2, "rle"))
        );
    }
}

#[test]
fn golly_ignores_probes() {
    let cells = |file: &[u8]| golly(file, "RuleLoader", 9, "rle");
    assert_eq!(
        cells(include_bytes!("../../fixtures/probes-1.rle")),
        cells(include_bytes!("../../../patterns/ring-small.rle"))
    );
}
