//! Whatever is written is read back the same.

use cellforge::{Edges, Engine, Pattern, Setup, Simulation, Size};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::read;

const TWO_STATE: &[&str] =
    &["life", "B2-a/S12", "B2/S34H", "B0123/S2", "B01/S8", "B0/S4V", "B013/S26H"];
const EDGES: [&str; 9] = [
    "wrap",
    "dead",
    "open",
    "klein+1",
    "klein-sides",
    "cross-surface",
    "shifted-2",
    "tube",
    "strip-sides",
];
const MANY_STATES: &[&str] = &["wireworld", "star-wars", "/2/3", "2/13/30", "012345678/1/256"];

fn patterns(rules: &'static [&str]) -> impl Strategy<Value = Pattern> {
    let side = || select(&[1, 2, 3, 31, 63, 64, 65, 129][..]);
    let edges = select(EDGES.map(|name| name.parse::<Edges>().unwrap()).to_vec());
    let density = select(&[0.0, 0.002, 0.1, 0.5, 1.0][..]);
    let soups = (select(rules), side(), side(), edges, density, any::<u64>(), 0..40u64);
    soups.prop_map(|(rule, width, height, edges, density, seed, generations)| {
        let size = Size::new(width, height).unwrap();
        let setup = Setup::soup(density, seed).rule(rule.parse().unwrap()).size(size).edges(edges);
        let mut simulation = Simulation::new(&setup, Engine::Cpu).unwrap();
        simulation.step(generations).unwrap();
        simulation.pattern().unwrap()
    })
}

fn saved_and_opened(pattern: &Pattern, name: &str) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    pattern.save(folder.path().join(name)).unwrap();
    Pattern::open(folder.path().join(name)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rle_keeps_everything(pattern in prop_oneof![patterns(TWO_STATE), patterns(MANY_STATES)]) {
        let text = pattern.to_rle();
        prop_assert!(text.lines().all(|line| line.len() <= 70));
        prop_assert_eq!(&read(&text), &pattern);
        prop_assert_eq!(saved_and_opened(&pattern, "a.rle.gz"), pattern);
    }

    #[test]
    fn macrocell_keeps_everything(pattern in prop_oneof![patterns(TWO_STATE), patterns(MANY_STATES)]) {
        let opened = saved_and_opened(&pattern, "a.mc");
        prop_assert_eq!(opened.to_rle(), pattern.to_rle());
        prop_assert_eq!(saved_and_opened(&opened, "a.mc.gz"), pattern);
    }

    #[test]
    fn plaintext_and_life_1_06_keep_everything(pattern in patterns(TWO_STATE)) {
        for file in ["a.cells", "a.lif.gz"] {
            prop_assert_eq!(&saved_and_opened(&pattern, file), &pattern, "{}", file);
        }
    }

    #[test]
    fn any_notes_come_back_in_every_format(
        name in "[^\r\n]{0,20}",
        comments in prop::collection::vec("[^\r\n]{0,20}|x = 1, y = 1|\\[M2\\]|XRLE Gen=1", 0..4),
    ) {
        let comments: String = comments.iter().map(|comment| format!("#C {comment}\n")).collect();
        let pattern = read(&format!("#N {name}\n#O Someone\n{comments}x = 1, y = 1\no!"));
        for file in ["a.rle", "a.mc", "a.cells", "a.lif"] {
            prop_assert_eq!(&saved_and_opened(&pattern, file), &pattern, "{}", file);
        }
    }
}
