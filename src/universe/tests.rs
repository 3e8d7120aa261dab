use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::SeqCst},
};

use pollster::block_on;
use wgpu::DeviceType;

use super::{Setup, *};
use crate::{
    engine::{CpuEngine, Device},
    error::Error,
    grid::Point,
    pattern::Pattern,
    shader_checks::{Shader, assert_chromium_accepts, assert_layout},
};

impl Snapshot<Patch> {
    pub(crate) fn pattern(&self) -> Pattern {
        Snapshot::from(self.clone()).to_pattern(Default::default())
    }
}

impl Setup {
    pub(crate) fn dense(&self) -> Snapshot<Patch> {
        self.snapshot().unwrap().0.into_dense().unwrap()
    }
}

pub(crate) fn snapshot(setup: &Setup) -> Snapshot {
    setup.snapshot().unwrap().0
}

fn glider() -> Setup {
    Setup::pattern("bo$2bo$3o!".parse().unwrap())
}

fn soup() -> Snapshot {
    snapshot(&Setup::soup(0.4, 1).rule("B34/S34".parse().unwrap()))
}

pub(crate) fn start(snapshot: Snapshot, engine: Engine, gpu: &Gpu) -> Universe {
    let request = EngineRequest { engine, device: Device::Open(gpu.clone()), memory: None };
    let options = Options { request, clock: gpu.clock.clone(), ..Options::default() };
    block_on(Universe::new(snapshot, options)).unwrap()
}

pub(crate) fn on_cpu(snapshot: Snapshot) -> Universe {
    let options = Options { request: EngineRequest::new(Engine::Cpu, None), ..Options::default() };
    block_on(Universe::new(snapshot, options)).unwrap()
}

pub(crate) fn run_to(universe: &mut Universe, to: Generation) -> Result<()> {
    while universe.generation() < to {
        block_on(universe.advance(to, Slice::BATCH))?;
    }
    Ok(())
}

/// Checks a universe that began as [`soup`].
fn assert_is_the_soup(universe: &mut Universe) {
    let (now, start) = (block_on(universe.read_grid()).unwrap(), soup().into_dense().unwrap());
    let mut expected = CpuEngine::new(start.rule, start.edges, start.cells.grid);
    expected.step(now.generation as u64);
    assert_eq!(&now.cells.grid, expected.grid(), "at generation {}", now.generation);
}

/// A clock on which time passes only when it is read, by as much as the test says.
#[derive(Default)]
struct Ticker {
    milliseconds: AtomicU64,
    tick: AtomicU64,
}

/// A graphics card, as far as a universe can tell, and the clock that times it.
fn graphics_card(gpu: &Gpu) -> (Gpu, Arc<Ticker>) {
    let ticker = Arc::new(Ticker::default());
    let read = ticker.clone();
    let elapsed =
        move || Duration::from_millis(read.milliseconds.fetch_add(read.tick.load(SeqCst), SeqCst));
    (gpu.posing_as(DeviceType::DiscreteGpu, Clock::scripted(elapsed)), ticker)
}

/// Steps until the selector has decided, with the clock ticking so many milliseconds on each
/// engine. Returns whether the GPU had a turn.
fn race(universe: &mut Universe, ticker: &Ticker, on_cpu: u64, on_gpu: u64) -> bool {
    let mut gpu_had_turn = false;
    for _ in 0..300 {
        block_on(universe.review_engine()).unwrap();
        if universe.is_preparing() {
            std::thread::sleep(Duration::from_millis(1));
            block_on(universe.selector.look_for_gpu(universe.layout()));
        }
        gpu_had_turn |= universe.engine() == Engine::Gpu;
        ticker.tick.store(if universe.engine() == Engine::Gpu { on_gpu } else { on_cpu }, SeqCst);
        run_to(universe, universe.generation() + 8).unwrap();
        if gpu_had_turn && !universe.selector.is_racing() {
            break;
        }
    }
    ticker.tick.store(0, SeqCst);
    block_on(universe.review_engine()).unwrap();
    gpu_had_turn
}

#[test]
fn auto_keeps_whichever_engine_proves_faster_and_the_cells_are_the_same() {
    for (on_cpu, on_gpu, winner) in [(30, 3, Engine::Gpu), (3, 30, Engine::Cpu)] {
        let (card, ticker) = graphics_card(Gpu::shared());
        let mut universe = start(soup(), Engine::Auto, &card);
        assert!(race(&mut universe, &ticker, on_cpu, on_gpu));
        assert_eq!(universe.engine(), winner);
        assert_is_the_soup(&mut universe);
    }
}

#[test]
fn auto_looks_for_no_gpu_in_a_short_run_and_takes_no_software_driver() {
    let (card, ticker) = graphics_card(Gpu::shared());
    assert!(!race(&mut start(soup(), Engine::Auto, &card), &ticker, 0, 0));
    let software = card.posing_as(DeviceType::Cpu, card.clock.clone());
    assert!(!race(&mut start(soup(), Engine::Auto, &software), &ticker, 30, 3));
}

#[test]
fn auto_tries_the_gpu_again_once_the_plane_has_grown() {
    let (card, ticker) = graphics_card(Gpu::shared());
    let mut universe = start(snapshot(&glider()), Engine::Auto, &card);
    universe.prefer_grids();
    assert!(race(&mut universe, &ticker, 3, 30));
    assert!(!race(&mut universe, &ticker, 30, 3), "the same size gets no second trial");
    let far = universe.area().moved(1000, 1000);
    block_on(universe.reach(far)).unwrap();
    assert!(race(&mut universe, &ticker, 30, 3));
    assert_eq!(universe.engine(), Engine::Gpu);
}

/// `tests/program/drivers.rs` loses devices for real.
#[test]
fn auto_catches_up_on_the_cpu_if_the_device_fails_before_a_read() {
    let (card, ticker) = graphics_card(&Gpu::for_one_test(None));
    let mut universe = start(soup(), Engine::Auto, &card);
    race(&mut universe, &ticker, 30, 3);
    let generation = universe.generation() + 50;
    run_to(&mut universe, generation).unwrap();
    assert_eq!(universe.engine(), Engine::Gpu);

    card.fail("a test said so");
    block_on(universe.count()).unwrap();
    assert_eq!((universe.engine(), universe.generation()), (Engine::Cpu, generation));
    assert_is_the_soup(&mut universe);
}

#[test]
fn a_named_gpu_that_fails_leaves_the_world_at_its_last_backup() {
    let (card, ticker) = graphics_card(&Gpu::for_one_test(None));
    let mut universe = start(soup(), Engine::Gpu, &card);
    run_to(&mut universe, 40).unwrap();
    ticker.milliseconds.fetch_add(2000, SeqCst);
    run_to(&mut universe, 90).unwrap();

    card.fail("a test said so");
    let error = run_to(&mut universe, 200).unwrap_err().to_string();
    assert!(error.contains("a test said so") && error.contains("generation 40"), "{error}");
    assert_eq!(universe.generation(), 40);
    assert_is_the_soup(&mut universe);
}

#[test]
fn slices_on_a_gpu_grow_while_they_are_quick_and_shrink_once_they_are_slow() {
    let (card, ticker) = graphics_card(Gpu::shared());
    let mut universe = start(soup(), Engine::Gpu, &card);
    let mut slice = |tick| {
        ticker.tick.store(tick, SeqCst);
        let before = universe.generation();
        block_on(universe.advance(Generation::MAX, Slice::INTERACTIVE)).unwrap();
        universe.generation() - before
    };
    let quick = [0; 3].map(&mut slice);
    assert!(quick[2] > 3 * quick[0], "{quick:?}");
    let slow = [25; 5].map(&mut slice);
    assert!(slow[4] * 20 < quick[2], "{slow:?}");
    assert_is_the_soup(&mut universe);
}

#[test]
fn positions_and_generations_go_past_2_to_the_100() {
    let far = Point::new(1 << 100, -(1 << 101));
    let near = snapshot(&glider());
    let start = Snapshot { cells: near.cells.moved_to(far).unwrap(), generation: 1 << 100, ..near };
    let first = start.cells.area();
    let mut universe = on_cpu(start);
    run_to(&mut universe, (1 << 100) + 4000).unwrap();
    assert_eq!(block_on(universe.count()).unwrap().bounding_box, Some(first.moved(1000, 1000)));
    assert!(
        block_on(universe.snapshot()).unwrap().cells.area().relative_to(Point::default()).is_err()
    );
}

#[test]
fn a_pattern_that_travels_far_out_can_always_be_read_back() {
    // The first is past the limit of 0.1.0, which saved such files and could not open them.
    for (x, reaches_the_end) in [((1 << 52) - 6, false), (1 << 63, false), ((1 << 120) - 20, true)]
    {
        let near = snapshot(&glider());
        let mut universe =
            on_cpu(Snapshot { cells: near.cells.moved_to(Point::new(x, 0)).unwrap(), ..near });
        let outcome = run_to(&mut universe, 400);
        assert_eq!(matches!(outcome, Err(Error::PlaneFull { .. })), reaches_the_end);
        let pattern = block_on(universe.snapshot()).unwrap().to_pattern(Default::default());
        assert_eq!(pattern.to_rle().parse::<Pattern>().unwrap(), pattern);
    }
}

fn shaders() -> [Shader; 2] {
    [Shader::new("age", ages::gpu::SHADER), Shader::new("raster", raster::gpu::SHADER)]
}

#[test]
fn the_shaders_are_valid_and_agree_with_their_uniforms() {
    let [age, raster] = shaders();
    assert_layout!(age, "Update", ages::gpu::Uniforms: in_cells in_old planes cause);
    assert_layout!(raster, "Sampling", raster::gpu::Uniforms: blocks first_block ages_corner block planes has_future padding);
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_accepts_the_shaders() {
    assert_chromium_accepts(&shaders());
}
