//! Golly's other grids: twisted, shifted and endless ones.

use cellforge::{Edges, Rule, Sides};

use super::{golly::bgolly, *};

const ALL_ENGINES: [Engine; 3] = [Engine::Gpu, Engine::Cpu, Engine::Reference];

fn rle(simulation: &Simulation) -> String {
    simulation.pattern().unwrap().to_rle()
}

#[test]
fn every_grid_matches_golly_on_every_engine() {
    // Hexagonal rules are unlike their mirror images, and B0 is stored inverted.
    let rules =
        ["life", "B2/S34H", "star-wars", "B2-a/S12", "wireworld", "B2/S013V", "B01245/S0124"];
    let grids = "klein klein+1 klein-sides klein-sides+1 cross-surface sphere shifted+5 \
        shifted-sides-7 tube tube-sides strip strip-sides";
    for (index, edges) in grids.split(' ').enumerate() {
        let edges: Edges = edges.parse().unwrap();
        let size = size(if edges == Edges::Sphere { "45x45" } else { "70x38" });
        for (turn, rule) in rules.into_iter().enumerate() {
            let rule: Rule = rule.parse().unwrap();
            let setup = Setup::soup(0.45, 5).rule(rule).size(size).edges(edges);
            let start = rle(&after(&setup, Engine::Cpu, 0));
            // Only its macrocell files keep the position, and its HashLife has no B0.
            if rule.to_string().starts_with("B0") {
                let theirs = bgolly::golly(start.as_bytes(), "QuickLife", 44, "rle");
                let cells = |text: &str| text.split_once("rule").unwrap().1.replace('\n', "");
                assert_eq!(cells(&rle(&after(&setup, Engine::Cpu, 44))), cells(&theirs), "{edges}");
                continue;
            }
            let theirs = bgolly::golly(start.as_bytes(), bgolly::algorithm(rule), 45, "mc");
            let expected = rle(&after(&pattern(&theirs), Engine::Cpu, 0));
            // Compiling takes most of a GPU's time, so it gets one rule on each grid.
            for &engine in &ALL_ENGINES[usize::from(turn != index % 3)..] {
                assert_eq!(rle(&after(&setup, engine, 45)), expected, "{rule} {edges} {engine}");
            }
        }
    }
}

#[test]
fn a_suffix_is_read_and_written_as_golly_does() {
    for (typed, written, edges) in [
        ("k40*,20", "K40*,20", "klein"),
        ("K40,20", "K40,20*", "klein-sides"),
        ("K40*+3,20", "K40*+1,20", "klein+1"),
        ("K41*+1,20", "K41*,20", "klein"),
        ("K40,20*-1", "K40,20*+1", "klein-sides+1"),
        ("C9", "C9,9", "cross-surface"),
        ("S30", "S30", "sphere"),
        ("T30+35,20", "T30+5,20", "shifted+5"),
        ("T30, 20-2", "T30,20-2", "shifted-sides-2"),
        ("T30+30,20", "T30,20", "wrap"),
        ("T0,20", "T0,20", "tube"),
        ("T30,0", "T30,0", "tube-sides"),
        ("P0,20", "P0,20", "strip"),
    ] {
        let world =
            after(&pattern(&format!("x = 1, y = 1, rule = B3/S23:{typed}\no!")), Engine::Cpu, 0);
        assert_eq!(world.edges().to_string(), edges, "{typed}");
        assert!(rle(&world).contains(&format!("rule = B3/S23:{written}\n")), "{}", rle(&world));
    }
}

#[test]
fn a_glider_flies_along_a_tube_for_ever() {
    let tube = pattern(GLIDER).size(size("1x8")).edges(Edges::Tube { joined: Sides::TopAndBottom });
    for engine in FAST_ENGINES {
        let world = after(&tube, engine, 4 * 2000);
        let cells = world.census().unwrap().bounding_box.unwrap();
        assert_eq!((cells.x, cells.y, population(&world)), (1999, -1, 5));
        assert_eq!((world.size(), world.sides()), (None, [None, Some(8)]));
    }
}

#[test]
fn a_wire_along_a_tube_does_not_meet_its_own_end() {
    let wire = pattern("x = 4, y = 1, rule = WireWorld:T0,5\n2CBA!");
    assert_eq!(after(&wire, Engine::Cpu, 1).census().unwrap().heads, Some(0));
}

#[test]
fn a_grid_that_cannot_be_is_refused() {
    let refusal = |setup: Setup| Simulation::new(&setup, Engine::Cpu).err().unwrap().to_string();
    assert!(refusal(pattern(GLIDER).size(size("9x8")).edges(Edges::Sphere)).contains("square"));
    assert!(
        refusal(pattern(GLIDER).size(size("65536x8")).edges(Edges::CrossSurface))
            .contains("at most 65472x")
    );
    let sphere = after(&pattern(GLIDER).edges(Edges::Sphere), Engine::Cpu, 0);
    assert_eq!(sphere.size(), Some(size("256x256")));
}
