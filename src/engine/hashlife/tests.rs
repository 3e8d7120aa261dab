use pollster::block_on;
use proptest::prelude::*;

use super::*;
use crate::{
    engine::{
        CpuEngine, ReferenceEngine, Stepper,
        cpu::square::SquareStepper,
        testing::{any_rule, any_rule_without_circuit, seeded, soup},
    },
    grid::{Point, Region, Size},
    pattern::Pattern,
};

/// Room for some hundreds of leaves.
const TINY_BUDGET: u64 = 40 << 10;

fn step(engine: &mut HashLife, generations: Generation) -> Result<()> {
    step_from(engine, 0, generations)
}

fn step_from(
    engine: &mut HashLife,
    mut now: Generation,
    mut generations: Generation,
) -> Result<()> {
    while generations > 0 {
        let advance = engine.advance(now, generations, Slice::INTERACTIVE);
        (now, generations) = (now + advance.generations, generations - advance.generations);
        advance.outcome?;
    }
    Ok(())
}

fn start(rle: &str, budget: u64) -> HashLife {
    let pattern: Pattern = rle.parse().unwrap();
    HashLife::new(pattern.rule, pattern.cells.to_tree().unwrap(), Some(budget)).unwrap()
}

/// A soup on the engine, beside the same on a grid that it cannot fill in these steps.
fn assert_follows(
    rule: Rule,
    (size, seed, corner): (Size, u64, Point),
    steps: &[u64],
    engine: impl FnOnce(Tree) -> HashLife,
) -> HashLife {
    let cells = soup(rule, size, seed);
    let mut engine = engine(Tree::of_grid(&cells, corner).unwrap());
    let reach = i128::from(steps.iter().sum::<u64>());
    let area = Region::new(corner, size).with_margin(reach, reach);
    let roomy = cells.region(area.relative_to(corner).unwrap());
    let mut reference = Stepper::from(ReferenceEngine::new(rule, Edges::Open, roomy).unwrap());
    let mut now = 0;
    for &generations in steps {
        step_from(&mut engine, now, generations.into()).unwrap();
        reference.align(now, false);
        now += Generation::from(generations);
        block_on(reference.step(generations)).unwrap();
        let expected = block_on(reference.to_tree(area.corner())).unwrap();
        assert_eq!(engine.tree(), &expected, "{rule} on {}", engine.kernel());
    }
    engine
}

#[test]
fn it_follows_the_reference_through_collections() {
    let collections = std::cell::Cell::new(0);
    proptest!(seeded(40), |(
        rule in any_rule(),
        (width, height, seed) in (1..70u32, 1..70u32, any::<u64>()),
        (x, y) in (-99..99i128, prop_oneof![-99..99i128, Just(1 << 90)]),
        steps in prop::collection::vec(prop_oneof![1..20u64, 20..70u64], 1..4),
    )| {
        let budget = TINY_BUDGET * rule.planes() as u64;
        let world = (Size::clamped(width, height), seed, Point::new(x, y));
        let budget = if y > 99 { 4 * budget } else { budget };
        let engine = assert_follows(rule, world, &steps, |tree| HashLife::new(rule, tree, Some(budget)).unwrap());
        prop_assert!(engine.bytes() as u64 <= budget);
        collections.set(collections.get() + engine.collections);
    });
    assert!(collections.get() >= 5, "{collections:?}");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn it_follows_the_reference_under_rules_without_a_circuit(
        rule in any_rule_without_circuit().prop_filter("range or B0", |&rule| HashLife::check(rule, Edges::Open).is_ok()),
        seed: u64,
        steps in prop::collection::vec(1..24u64, 1..3),
    ) {
        let world = (Size::clamped(37, 22), seed, Point::new(-11, 5));
        assert_follows(rule, world, &steps, |tree| HashLife::new(rule, tree, Some(1 << 20)).unwrap());
    }
}

#[test]
fn every_vector_width_and_many_threads_give_the_same_cells() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap();
    for level in CpuEngine::levels() {
        for rule in ["life", "wireworld", "B34/S34", "345/2/4", "B2-a/S12", "B2/S34H"] {
            let rule: Rule = rule.parse().unwrap();
            let leaves = vec![
                Leaves::Planes(
                    rule.planes(),
                    SquareStepper::at_level(level, rule.phases()).into()
                );
                7
            ];
            let engine =
                |tree| HashLife { leaves, ..HashLife::new(rule, tree, Some(1 << 20)).unwrap() };
            pool.install(|| {
                assert_follows(
                    rule,
                    (Size::clamped(150, 120), 1, Point::default()),
                    &[3, 64],
                    engine,
                )
                .collections
            });
        }
    }
}

#[test]
fn a_small_budget_is_only_slower() {
    const ACORN: &str = "bo$3bo$2o2b3o!";
    let (mut roomy, mut tight) = (start(ACORN, 64 << 20), start(ACORN, 128 << 10));
    for engine in [&mut roomy, &mut tight] {
        step(engine, (1 << 64) + 12_345).unwrap();
    }
    assert!(roomy.collections == 0 && tight.collections > 10, "{}", tight.collections);
    assert!(tight.tree() == roomy.tree() && tight.tree().population() == 633);
}

#[test]
fn a_pattern_that_outgrows_the_budget_stops_whole() {
    const SEEDS: &str = "x = 0, y = 0, rule = B2/S\n2o$o2bo$bo!";
    let (mut tight, mut reached) = (start(SEEDS, TINY_BUDGET), 0);
    let failure = loop {
        let Advance { generations, outcome } = tight.advance(0, 1 << 20, Slice::BATCH);
        reached += generations;
        if let Err(failure) = outcome {
            break failure;
        }
    };
    assert!(matches!(failure, Error::Memory(_)) && reached > 50, "{failure} at {reached}");
    let mut roomy = start(SEEDS, 64 << 20);
    step(&mut roomy, reached).unwrap();
    assert_eq!(tight.tree(), roomy.tree());
}

#[test]
fn a_glider_stops_at_the_very_end_of_the_plane() {
    let mut glider = start("bo$2bo$3o!", 16 << 20);
    assert!(
        step(&mut glider, Generation::MAX).unwrap_err().to_string().contains("end of the plane")
    );
    assert_eq!(glider.tree().bounding_box().unwrap().right(), 1 << 120);
    assert_eq!(glider.tree().population(), 5);
}
