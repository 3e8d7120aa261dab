use fearless_simd::Level;
use proptest::{prelude::*, sample::select};

use super::{gpu::PackStepper, method::Packer, *};
use crate::{
    engine::{Device, testing::seeded},
    gpu::Gpu,
    grid::{Edges, Size},
    universe::{Setup, Simulation},
};

fn plan(conditions: Conditions, rules: &str, seeds: &str, shard: &str) -> Plan {
    plan_at(&[0.3], conditions, rules, seeds, shard)
}

fn plan_at(
    densities: &[f64],
    conditions: Conditions,
    rules: &str,
    seeds: &str,
    shard: &str,
) -> Plan {
    Plan::new(
        conditions,
        Rules::load(rules).unwrap(),
        Densities::new(densities).unwrap(),
        seeds.parse().unwrap(),
        shard.parse().unwrap(),
    )
    .unwrap()
}

/// With cells cropped, as each method keeps another part of the plane.
fn outcomes(plan: &Plan, methods: impl Into<Vec<Method>>) -> Vec<Outcome> {
    let mut all = outcomes_until(plan, methods.into(), &AtomicBool::new(false));
    assert_eq!(all.len() as u64, plan.worlds());
    for Outcome { cells, trial, .. } in &mut all {
        if plan.conditions.edges == Edges::Open {
            *cells = crate::Pattern::new(cells, (0, 0), trial.rule).grid_of_cells();
        }
    }
    all
}

fn outcomes_until(plan: &Plan, methods: Vec<Method>, stop: &AtomicBool) -> Vec<Outcome> {
    let mut all = Vec::new();
    let take = |outcomes| {
        all.extend(outcomes);
        Ok::<_, Error>(())
    };
    Sweeper { plan, methods, is_auto: false }.run(0, stop, take).unwrap();
    all
}

fn alone_within(most_cells: u64) -> Method {
    Method::Alone { request: EngineRequest::new(Engine::Cpu, None), worlds_a_wave: 7, most_cells }
}

fn alone() -> Method {
    alone_within(u64::MAX)
}

fn gpu_stepper() -> &'static PackStepper {
    static STEPPER: std::sync::OnceLock<PackStepper> = std::sync::OnceLock::new();
    STEPPER.get_or_init(|| PackStepper::new(Gpu::shared().clone()).unwrap())
}

fn every_packer() -> Vec<Packer> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse2().map(Level::Sse2)].into_iter().flatten(),
    );
    levels.into_iter().map(Packer::Cpu).chain([Packer::Gpu(gpu_stepper().clone())]).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn packs_give_what_each_world_gives_alone(
        sides in [select(&[1, 2, 3, 17, 63, 65]), select(&[1, 2, 5, 16, 33])],
        edges in select(&[Edges::Wrap, Edges::Dead, Edges::Open]),
        generations in 0..20u64,
        density in 0.0..1.0,
        first in 1..1000u32,
    ) {
        let conditions = Conditions { size: Size::clamped(sides[0], sides[1]), edges, generations };
        // About 130 rules from all over the list, with two densities and seeds between them.
        let plan = plan_at(&[density, 0.5], conditions, "all", &format!("{first},7777"), &format!("{first}/8003"));
        let expected = outcomes(&plan, [alone()]);
        for packer in every_packer() {
            let packed = Method::Packed(packer, conditions.light_cone().unwrap());
            prop_assert_eq!(&outcomes(&plan, [packed]), &expected);
        }
    }
}

#[test]
fn the_gpu_gives_the_same_however_its_tiles_fall() {
    // One whole tile, several tiles to a workgroup, margins in one direction, and in both.
    for (width, height) in [(64, 64), (8, 12), (16, 300), (300, 7), (130, 71)] {
        for edges in [Edges::Wrap, Edges::Dead] {
            let size = Size::clamped(width, height);
            let conditions = Conditions { size, edges, generations: 10 };
            let plan = plan(conditions, "all", "1", "1/2003");
            let [on_gpu, on_cpu] = [Packer::Gpu(gpu_stepper().clone()), Packer::Cpu(Level::new())]
                .map(|packer| outcomes(&plan, [Method::Packed(packer, size)]));
            assert!(on_gpu == on_cpu, "{size} with {edges} edges");
        }
    }
}

fn open_plane(generations: u64) -> Conditions {
    Conditions { size: Size::clamped(9, 6), edges: Edges::Open, generations }
}

/// How many of a plan's worlds outgrow a method.
fn outgrown(plan: &Plan, method: &Method) -> usize {
    let trials: Vec<_> = (0..plan.worlds()).map(|index| plan.trial(index)).collect();
    let attempts = method.run(plan.conditions, &trials, &AtomicBool::new(false)).unwrap();
    attempts.iter().filter(|attempt| matches!(attempt, Attempt::Outgrown(_))).count()
}

#[test]
fn worlds_that_outgrow_their_packs_run_again_and_keep_their_places() {
    let plan = plan(open_plane(60), "life,B03/S23,highlife,seeds,B3/S", "1-60", "1/1");
    let expected = outcomes(&plan, [alone()]);
    for packer in every_packer() {
        let packed =
            |room| Method::Packed(packer.clone(), plan.conditions.with_room(room).unwrap());
        let (tight, roomy) = (outgrown(&plan, &packed(3)), outgrown(&plan, &packed(32)));
        assert!(0 < roomy && roomy < tight && tight < 200, "{tight}, {roomy}");
        assert!(outcomes(&plan, [packed(3), packed(32), alone()]) == expected);
    }
}

#[test]
fn only_worlds_that_really_grow_large_lose_their_core() {
    let plan = plan(open_plane(1100), "life", "1-40", "1/1");
    let large = outgrown(&plan, &alone_within(2500));
    assert!((1..20).contains(&large), "{large}");
    assert!(outcomes(&plan, [alone_within(2500), alone()]) == outcomes(&plan, [alone()]));
}

#[test]
fn open_worlds_begin_in_small_packs_however_long_the_run() {
    let pack_widths = |methods: Vec<Method>| -> Vec<u32> {
        let width = |method: &Method| match method {
            Method::Packed(_, size) => Some(size.width()),
            Method::Alone { .. } => None,
        };
        methods.iter().map_while(width).collect()
    };
    let on = |device_type| {
        let gpu = Gpu::shared().posing_as(device_type, Default::default());
        PackStepper::new(gpu).unwrap()
    };
    let (software, card) = (on(wgpu::DeviceType::Cpu), on(wgpu::DeviceType::DiscreteGpu));
    for (generations, on_a_card) in [(400, &[89, 873][..]), (1409, &[89]), (1 << 40, &[89])] {
        let plan = plan(open_plane(generations), "life", "1-512", "1/1");
        let on_gpu = |stepper| strategy::gpu_methods(&plan, stepper, EngineRequest::default());
        assert_eq!(pack_widths(strategy::cpu_methods(&plan, Engine::Cpu)), [89]);
        assert_eq!(pack_widths(on_gpu(&software)), [89]);
        assert_eq!(pack_widths(on_gpu(&card)), on_a_card);
    }
}

#[test]
fn the_measures_are_those_of_the_reference_engine() {
    let size = Size::clamped(12, 9);
    let conditions = Conditions { size, edges: Edges::Wrap, generations: 60 };
    // The last four rules fit no pack, so their worlds pass on to the next method.
    let rules = "life,maze,B0/S,seeds,brians-brain,345/2/4,B2-a/S12,B2/S34H";
    let plan = plan_at(&[0.4, 0.1], conditions, rules, "1-75", "1/1");
    let mut periods = Vec::new();
    let packed = outcomes(&plan, [Method::Packed(Packer::Cpu(Level::new()), size), alone()]);
    for (place, outcome) in packed.iter().enumerate().step_by(7) {
        let Trial { rule, density, seed } = outcome.trial;
        assert_eq!(outcome.trial, plan.trial(place as u64));
        let setup = Setup::soup(density, seed).size(size).rule(rule);
        let mut simulation = Simulation::new(&setup, Engine::Reference).unwrap();
        simulation.step(59).unwrap();
        let ahead: Vec<Vec<u8>> = (0..=32)
            .map(|_| {
                simulation.step(1).unwrap();
                let cells = simulation.dense_snapshot().unwrap().cells.grid;
                (0..108).map(|cell| cells.get(cell % 12, cell / 12)).collect()
            })
            .collect();
        let changing = ahead[0].iter().zip(&ahead[1]).filter(|(now, next)| now != next).count();
        assert_eq!(outcome.population, ahead[0].iter().filter(|&&cell| cell != 0).count() as u64);
        assert_eq!(outcome.changing, changing as u64);
        assert_eq!(outcome.period, (1..=32).find(|&period| ahead[period] == ahead[0]));
        periods.push(outcome.period);
    }
    assert!([None, Some(1), Some(2)].iter().all(|period| periods.contains(period)));
}

#[test]
fn a_world_alone_on_the_gpu_gives_the_same() {
    let conditions =
        Conditions { size: Size::clamped(70, 40), edges: Edges::Open, generations: 200 };
    let plan = plan(conditions, "life,B036/S23", "1-2", "1/1");
    let request = EngineRequest {
        engine: Engine::Gpu,
        device: Device::Open(Gpu::shared().clone()),
        memory: None,
    };
    let on_gpu = Method::Alone { request, worlds_a_wave: 1, most_cells: u64::MAX };
    assert_eq!(outcomes(&plan, [on_gpu]), outcomes(&plan, [alone()]));
}

#[test]
fn a_stopped_wave_is_empty() {
    let conditions = Conditions { size: Size::DEFAULT, edges: Edges::Wrap, generations: 1 << 60 };
    let plan = plan(conditions, "life", "1", "1/1");
    let packed = every_packer().into_iter().map(|packer| Method::Packed(packer, Size::DEFAULT));
    for method in packed.chain([alone()]) {
        assert_eq!(outcomes_until(&plan, vec![method], &AtomicBool::new(true)), []);
    }
}
