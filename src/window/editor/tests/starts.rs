//! The starts that presets and sizes bring, and the showpieces.

use super::{Command::*, *};
use crate::{
    pattern::{
        format::EXAMPLE_TABLES,
        gallery::{SHOWPIECES, Showpiece},
    },
    rule::{LARGER_PRESETS, PRESETS, Rule},
    tree::Patch,
    window::{
        editor::{Origin, Speed},
        rule_defaults::RuleDefaults,
    },
};

fn presets() -> Vec<Rule> {
    let larger = LARGER_PRESETS.map(|(_, notation, _)| notation.parse().unwrap());
    let tables = EXAMPLE_TABLES.map(|(_, text, _)| Rule::from_table(text).unwrap());
    PRESETS.iter().map(|preset| preset.rule).chain(larger).chain(tables).collect()
}

fn showpiece(name: &str) -> &'static Showpiece {
    Showpiece::named(name.as_ref()).unwrap()
}

/// Whether the world has cells after `generations`, and some of them are still changing.
fn is_lively_after(world: Snapshot<Patch>, generations: u64) -> bool {
    let mut simulation = Simulation::from_snapshot(world, Engine::Cpu).unwrap();
    simulation.step(generations).unwrap();
    let before = simulation.dense_snapshot().unwrap().cells.grid;
    simulation.step(2).unwrap();
    simulation.census().unwrap().population > 0
        && simulation.dense_snapshot().unwrap().cells.grid != before
}

#[test]
fn each_preset_is_still_lively_after_two_seconds_of_its_own_start() {
    for seed in 1..4 {
        let mut editor = editor(&Setup::soup(0.25, seed));
        for rule in presets() {
            editor.run([ChooseRule(rule)]);
            let speed = RuleDefaults::of(rule).speed;
            assert_eq!(
                (editor.status.layout.rule, editor.status.speed),
                (rule, Speed::PerSecond(speed))
            );
            assert!(is_lively_after(editor.world(), (2 * speed).into()), "{rule}, seed {seed}");
        }
        assert!(!editor.status.has_unsaved_drawing);
    }
}

#[test]
fn from_afar_the_usual_brush_leaves_something_alive_under_each_preset() {
    for rule in presets() {
        let mut editor = editor(&Setup::soup(0.0, 0).size(Size::clamped(512, 256)).rule(rule));
        editor.view.camera.fit(Size::clamped(4096, 4096).centred().into());
        editor.settings.brush = editor.view.brush_cells(&editor.status, 1.0);
        editor.stroke(Tool::Draw, &[(-100, 0), (100, 20)]);
        editor.run([GoTo(60)]);
        assert!(editor.cells().len() > 1000, "{rule}");
    }
}

#[test]
fn a_speed_that_the_user_chose_outlasts_a_preset() {
    let mut editor = editor(&Setup::soup(0.25, 1));
    editor.run([SetSpeed(Speed::PerSecond(3)), ChooseRule("coral".parse().unwrap())]);
    assert_eq!(editor.status.speed, Speed::PerSecond(3));
}

#[test]
fn an_untouched_soup_fills_a_new_size_and_undo_brings_the_old_one_back() {
    let mut editor = editor(&soup(0.3, Edges::Dead));
    let size = Size::clamped(300, 200);
    editor.run([GoTo(9)]);
    let old = editor.world();
    editor.run([SetSize(size)]);
    assert_eq!(editor.world(), soup(0.3, Edges::Dead).size(size).dense());
    editor.run([Undo]);
    assert_eq!(editor.world(), old);

    editor.run([ChooseRule("maze".parse().unwrap()), SetSize(Size::clamped(2048, 2048))]);
    assert!(editor.status.count.bounding_box.unwrap().width > 1500, "its seeds are scattered");
}

#[test]
fn a_drawing_a_pattern_and_an_empty_world_keep_their_cells() {
    let mut drawn = editor(&soup(0.3, Edges::Wrap));
    drawn.stroke(Tool::Erase, &[(0, 0)]);
    for mut editor in [drawn, editor(&pattern(GLIDER)), editor(&soup(0.0, Edges::Wrap))] {
        let cells = editor.cells();
        editor.run([ChooseRule("maze".parse().unwrap()), SetSize(Size::clamped(300, 200))]);
        editor.run([ChooseRule(Rule::WIREWORLD)]);
        assert_eq!(editor.cells(), cells);
    }
}

#[test]
fn each_showpiece_is_still_lively_after_three_seconds() {
    assert!(SHOWPIECES.len() >= 8);
    for piece in SHOWPIECES {
        let cells = piece.pattern(Size::clamped(480, 270), 1).unwrap();
        let (world, warnings) = Setup::pattern(cells).snapshot().unwrap();
        let world = world.into_dense().unwrap();
        assert!(
            warnings.is_empty() && is_lively_after(world, (3 * piece.speed).into()),
            "{}",
            piece.name
        );
        piece.pattern(Size::clamped(1, 1), 1).unwrap();
    }
}

#[test]
fn the_clocks_never_lose_an_electron() {
    let cells = showpiece("clockwork").pattern(Size::clamped(1350, 270), 1).unwrap();
    let mut clocks = Simulation::new(&Setup::pattern(cells), Engine::Cpu).unwrap();
    let heads = clocks.census().unwrap().heads;
    clocks.step(2000).unwrap();
    assert!(heads > Some(1000) && clocks.census().unwrap().heads == heads);
}

#[test]
fn a_showpiece_brings_its_view_and_speed_and_takes_a_new_size() {
    let (mut editor, bugs) = (editor(&soup(0.3, Edges::Wrap)), showpiece("Bugs"));
    editor.run([Exhibit(bugs)]);
    assert!(editor.status.is_playing && editor.status.speed == Speed::PerSecond(bugs.speed));
    assert_eq!(editor.view.camera.looked_at(), bugs.view.unwrap().centred().into());
    editor.run([SetSize(Size::clamped(300, 200))]);
    assert!(editor.status.origin == Origin::Showpiece(bugs) && editor.status.area.width == 300);
}

#[test]
fn a_showpiece_that_falls_behind_shrinks_unless_its_size_was_chosen() {
    let piece = showpiece("domains");
    let too_fast = |size| {
        let opening = Opening::of_showpiece(piece, size).unwrap();
        let opening = Opening { speed: Some(Speed::PerSecond(u32::MAX)), ..opening };
        Rig::new(Launch { opening, ..launch(&soup(0.0, Edges::Wrap)) })
    };
    let mut editor = too_fast(None);
    editor.work_until(|editor| editor.status.layout.size != piece.size);
    assert!(editor.take_notice().unwrap().contains("480x270") && editor.status.is_playing);
    assert!(too_fast(Some(piece.size)).editor.trial.is_none());
}
