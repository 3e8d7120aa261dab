//! What docs/library.md promises beyond its examples, which run as documentation tests.

use std::sync::atomic::AtomicBool;

use cellforge::{
    Engine, EngineOptions, Error, Pattern, Rule, Setup, Simulation, Size, Source, WorldOptions,
    census,
};

fn glider() -> Simulation {
    Simulation::new(&Setup::pattern(Pattern::load("glider").unwrap()), Engine::Auto).unwrap()
}

#[test]
fn a_simulation_can_go_to_another_thread() {
    let mut simulation = glider();
    let moved = std::thread::spawn(move || simulation.step(3).map(|()| simulation));
    assert_eq!(moved.join().unwrap().unwrap().generation(), 3);
}

#[test]
fn no_number_saturates() {
    let mut far = glider();
    let start = far.pattern().unwrap().bounding_box().unwrap();
    far.wide_step(1 << 70).unwrap();
    assert_eq!((far.generation(), far.wide_generation()), (1 << 70, 1 << 70));

    let pattern = far.pattern().unwrap();
    let cells = pattern.bounding_box().unwrap();
    assert_eq!((cells.x - start.x).abs(), 1 << 68);
    assert_eq!(pattern.wide_bounding_box(), Some(cells));
    assert_eq!(far.report().unwrap().bounding_box, Some(cells));
    assert!(far.census().unwrap_err().to_string().contains("wide_census"));
}

#[test]
fn a_full_plane_says_its_generation_however_large() {
    let ships = "2bo65490bo$o65494bo$o65494bo$2bo65490bo!";
    let text = format!("#CXRLE Gen={}\nx = 0, y = 0, rule = B2/S\n{ships}", 1u128 << 70);
    let mut full = Simulation::new(&Setup::pattern(text.parse().unwrap()), Engine::Cpu).unwrap();
    let Err(Error::PlaneFull { generation, .. }) = full.step(99) else { panic!("it has room") };
    assert_eq!((generation, full.generation()), ((1 << 70) + 20, (1 << 70) + 20));
}

#[test]
fn an_error_says_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!("B9/S23".parse::<Rule>(), Err(Error::Rule { .. })));
    assert!(matches!("Dear reader".parse::<Pattern>(), Err(Error::Pattern(_))));
    assert!(matches!(Size::new(0, 1), Err(Error::World(_))));
    assert!(matches!(Pattern::open(folder.path().join("none.rle")), Err(Error::File { .. })));

    let mut options = EngineOptions::default();
    options.adapter = Some("no such card".into());
    assert!(matches!(
        Simulation::with_options(&Setup::soup(0.25, 1), &options),
        Err(Error::Gpu(_))
    ));
}

#[test]
fn a_census_that_is_stopped_does_not_call_its_pattern_unsettled() {
    for text in ["b2o$2o$bo!", "x = 3, y = 3, rule = B3/S23:T40,40\nb2o$2o$bo!"] {
        let stopped = census(&text.parse().unwrap(), 10_000, &AtomicBool::new(true));
        assert!(matches!(stopped, Err(Error::Stopped)), "{stopped:?}");
    }
}

#[test]
fn the_library_reports_a_run_as_the_program_does() {
    let mut options = WorldOptions::default();
    (options.rule, options.seed) = (Some("brians-brain:K40*,20".into()), Some(7));
    let mut simulation =
        Simulation::new(&options.setup(Source::Soup).unwrap(), Engine::Cpu).unwrap();
    simulation.step(9).unwrap();

    let arguments = "run --rule brians-brain:K40*,20 --seed 7 -g 9 --engine cpu";
    let mut printed = crate::common::json(".".as_ref(), arguments);
    printed.as_object_mut().unwrap().remove("cycle");
    assert_eq!(serde_json::to_value(simulation.report().unwrap()).unwrap(), printed);
}
