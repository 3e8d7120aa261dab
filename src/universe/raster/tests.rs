use pollster::block_on;
use proptest::prelude::*;

use super::*;
use crate::{
    engine::{Engine, LOOK_AHEAD, Slice, testing::seeded},
    gpu::Gpu,
    grid::MAX_AGE,
    rule::Rule,
    universe::{
        Setup,
        tests::{on_cpu, run_to, snapshot, start},
    },
};

/// The states of the cells in each block of `area`, block by block.
fn states_by_block(universe: &Universe, area: Region, block: i128) -> Vec<Vec<u8>> {
    let cells = block_on(universe.read(area)).unwrap();
    let mut blocks = vec![Vec::new(); (area.width / block * area.height / block) as usize];
    for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
        let index = y / block * (area.width / block) + x / block;
        blocks[index as usize].push(cells.get(x as u32, y as u32));
    }
    blocks
}

/// Checks the shares in view against cells that are counted one by one. `twin` holds the same world.
fn assert_exact_shares(universe: &mut Universe, mut twin: Universe, visible: Region, zoom: f64) {
    let shares = block_on(universe.shares(visible, zoom)).unwrap();
    let (area, block) = (shares.area(), shares.block as i128);
    assert!(area.contains(visible.intersection(twin.area()).unwrap()));
    assert!((0.75..=1.5).contains(&(zoom / block as f64)));

    let now = states_by_block(&twin, area, block);
    let later = twin.generation() + u128::from(LOOK_AHEAD);
    run_to(&mut twin, later).unwrap();
    let blocks = now.iter().zip(states_by_block(&twin, area, block));
    for (index, (sample, (now, later))) in shares.samples.iter().zip(blocks).enumerate() {
        let is_active = |&(&now, later): &(&u8, u8)| match twin.rule() {
            rule if rule == Rule::WIREWORLD || rule == "brians-brain".parse().unwrap() => now == 1,
            _ => now != later,
        };
        let occupied = now.iter().filter(|&&state| state != 0).count();
        let counts = [occupied, now.iter().zip(later).filter(is_active).count()];
        let expected = counts.map(|count| (255 * count).div_ceil(now.len()) as u8);
        assert_eq!(*sample, expected, "block {index} of {area:?} on {}", universe.engine());
    }
}

fn soup(rule: &str, edges: Edges, size: Size) -> Universe {
    let setup = Setup::soup(0.4, 1).rule(rule.parse().unwrap()).size(size);
    let mut universe = on_cpu(snapshot(&setup.edges(edges)));
    run_to(&mut universe, 2).unwrap();
    universe
}

fn copy_on(engine: Engine, universe: &mut Universe) -> Universe {
    start(block_on(universe.snapshot()).unwrap(), engine, Gpu::shared())
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn both_engines_sample_each_cell_in_any_view(
        rule in prop::sample::select(&["life", "star-wars"]),
        edges in prop::sample::select(&[Edges::Wrap, Edges::Dead]),
        (width, height) in (1..300u32, 1..200u32),
        (x, y) in (-200..0i128, -150..0i128),
    ) {
        let mut world = soup(rule, edges, Size::clamped(width, height));
        let visible = Region { x, y, width: 230, height: 170 };
        for engine in [Engine::Cpu, Engine::Gpu] {
            let mut universe = copy_on(engine, &mut world);
            universe.watch_ages(Some(visible));
            let Raster { corner, size, samples } = block_on(universe.raster(visible, 0.7)).unwrap();
            let area = Region::new(corner, Size::clamped(size[0], size[1]));
            prop_assert!(area.contains(visible.intersection(world.area()).unwrap()));
            let samples = match samples {
                Samples::Memory(samples) => samples,
                Samples::Texture(texture) => block_on(gpu::download(Gpu::shared(), &texture)).unwrap(),
            };
            let newborn = |state: u8| [state, if state == 0 { 0 } else { MAX_AGE }];
            let expected = states_by_block(&world, area, 1).concat().into_iter().map(newborn);
            prop_assert!(samples.into_iter().eq(expected), "{}", engine);
        }
    }

    #[test]
    fn every_engine_finds_the_shares_of_any_view(
        rule in prop::sample::select(&["life", "star-wars", "wireworld", "brians-brain"]),
        edges in prop::sample::select(&[Edges::Wrap, Edges::Dead, Edges::Open]),
        (width, height) in (1..300u32, 1..200u32),
        (x, y) in (-200..0i128, -150..0i128),
        zoom in 0.0..7.0f64,
    ) {
        // Blocks start again at a seam, so a count of cells agrees with them only on such a torus.
        let side = |cells: u32| if edges == Edges::Wrap { cells.next_multiple_of(128) } else { cells };
        let mut world = soup(rule, edges, Size::clamped(side(width), side(height)));
        let visible = Region { x, y, width: 230, height: 170 };
        let engines = match edges {
            Edges::Open => &[Engine::HashLife][..],
            _ => &[Engine::Cpu, Engine::Gpu, Engine::Reference],
        };
        for &engine in engines {
            let twin = copy_on(Engine::Cpu, &mut world);
            assert_exact_shares(&mut copy_on(engine, &mut world), twin, visible, zoom.exp2());
        }
    }
}

#[test]
fn a_part_of_a_grid_of_many_tiles_has_the_right_shares_under_every_kind_of_rule() {
    for rule in ["life", "R2,C2,S6-11,B7-9,NM", "Example-Sandpile"] {
        let mut world = soup(rule, Edges::Dead, Size::clamped(2100, 800));
        for (x, y) in [(-1050, -400), (-346, -133), (22, 0)] {
            let visible = Region { x, y, width: 200, height: 132 };
            let twin = copy_on(Engine::Cpu, &mut world);
            assert_exact_shares(&mut world, twin, visible, 2.0);
        }
    }
}

#[test]
fn looking_ahead_leaves_the_run_as_it_was() {
    for engine in [Engine::Cpu, Engine::Gpu] {
        let mut plain = soup("life", Edges::Wrap, Size::clamped(1000, 1600));
        let mut watched = copy_on(engine, &mut plain);
        // The first slices are too short for a pass, so pictures come in the middle of one too.
        while watched.generation() < 100 {
            block_on(watched.advance(100, Slice::INTERACTIVE)).unwrap();
            block_on(watched.shares(watched.area(), 16.0)).unwrap();
        }
        run_to(&mut plain, 100).unwrap();
        let [watched, plain] =
            [watched, plain].map(|world| block_on(world.read(world.area())).unwrap());
        assert_eq!(watched, plain, "{engine}");
    }
}

#[test]
fn a_world_at_rest_has_no_activity_at_twisted_seams() {
    // Every cell of a full grid survives, but for those by a wall.
    let setup = Setup::soup(1.0, 1).rule("B/S8".parse().unwrap()).size(Size::clamped(65, 65));
    for edges in ["klein", "cross-surface"] {
        let mut universe = on_cpu(snapshot(&setup.clone().edges(edges.parse().unwrap())));
        for zoom in [1.0, 4.0] {
            let shares = block_on(universe.shares(universe.area(), zoom)).unwrap();
            assert!(shares.samples.iter().all(|&[occupied, active]| occupied > 0 && active == 0));
        }
    }
}
