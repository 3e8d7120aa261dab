//! The brush, and painting into a world that runs on.

use std::collections::BTreeSet;

use super::{Command::*, *};
use crate::{
    rule::Rule,
    window::editor::{Paint, Speed, Symmetry},
};

/// Drags along `path`, and lets the world get on after each part.
fn paint_while_playing(editor: &mut Rig, path: &[Cell]) {
    editor.run([TogglePlay, press(path[0], Tool::Draw)]);
    for &cell in &path[1..] {
        let before = editor.generation();
        editor.apply_now(drag(cell));
        editor.work_until(|editor| editor.generation() > before);
    }
    editor.run([Release, TogglePlay]);
}

#[test]
fn a_world_runs_on_under_the_pen_and_the_stroke_is_one_step_that_replays_exactly() {
    for mut editor in on_both_engines(&soup(0.3, Edges::Wrap)) {
        (editor.settings.brush, editor.settings.symmetry) = (12, Symmetry::Eightfold);
        let start = editor.world();
        editor.run([SetSpeed(Speed::PerSecond(500))]);
        paint_while_playing(&mut editor, &[(0, 0), (9, 2), (18, 9), (40, 20), (-5, 3)]);
        let end = editor.world();
        assert_ne!(end, stepped(start.clone(), end.generation));
        editor.run([GoTo(0), GoTo(end.generation)]);
        assert_eq!(editor.world(), end);
        editor.run([Undo]);
        assert!(editor.world() == start && !editor.status.can_undo);
        editor.run([Redo]);
        assert_eq!(editor.world(), end);
    }
}

#[test]
fn a_grid_whose_passes_take_many_slices_gets_on_between_any_two_parts_of_a_stroke() {
    let mut editor = editor(&Setup::soup(0.3, 1).size(Size::clamped(8192, 8192)));
    editor.run([SetSpeed(Speed::Unlimited), TogglePlay, press((0, 0), Tool::Draw)]);
    for x in 1..12 {
        let before = editor.generation();
        editor.apply_now(drag((x, 0)));
        block_on(editor.editor.work());
        assert!(editor.generation() > before, "part {x}");
    }
}

#[test]
fn wire_lines_and_selections_wait_for_the_hand() {
    for (rule, tool, is_moving_selection) in [
        (Rule::WIREWORLD, Tool::Draw, false),
        (Rule::WIREWORLD, Tool::Erase, false),
        (Rule::LIFE, Tool::Line, false),
        (Rule::LIFE, Tool::Draw, true),
    ] {
        let mut editor = editor(&soup(0.3, Edges::Wrap).rule(rule));
        if is_moving_selection {
            editor.stroke(Tool::Select, &[(-3, -3), (3, 3)]);
        }
        editor.run([SetSpeed(Speed::Unlimited), TogglePlay, Grab(point((0, 0)), tool)]);
        for x in 1..4 {
            editor.run([drag((x * 5, x))]);
        }
        assert!(editor.status.is_playing && editor.generation() == 0, "{rule} {tool:?}");
        editor.run([Release]);
        editor.work_until(|editor| editor.generation() > 0);
    }
}

#[test]
fn a_spray_has_its_density_however_often_it_passes() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.settings.brush = 256;
    (editor.settings.paint, editor.settings.spray_percent) = (Paint::Spray, Some(20));
    editor.stroke(Tool::Draw, &[(0, 0), (5, 0), (0, 0), (5, 5)]);
    let share = editor.cells().len() as f64 / (64.0 * 48.0);
    assert!((share - 0.2).abs() < 0.03, "{share}");
    editor.stroke(Tool::Erase, &[(0, 0)]);
    assert_eq!(editor.cells(), []);
}

#[test]
fn a_symmetric_stroke_has_each_of_its_symmetries_and_no_other() {
    let grids = [(64, Edges::Wrap), (65, Edges::Dead), (64, Edges::Open)];
    for ((side, edges), brush) in grids.into_iter().flat_map(|grid| [1, 4, 9].map(|b| (grid, b))) {
        for (symmetry, expected) in [
            (Symmetry::None, [false, false, false]),
            (Symmetry::Mirror, [true, false, false]),
            (Symmetry::Fourfold, [true, true, false]),
            (Symmetry::Eightfold, [true, true, true]),
        ] {
            let mut editor = editor(&soup(0.0, edges).size(Size::clamped(side, side)));
            (editor.settings.brush, editor.settings.symmetry) = (brush, symmetry);
            // It crosses two mirrors and the grid's edge.
            editor.stroke(Tool::Draw, &[(-6, 3), (11, 17), (40, 9)]);
            let cells = BTreeSet::from_iter(editor.cells());
            let mirrored = |at: i64| i64::from(side % 2) - 1 - at;
            let keeps = |image: &dyn Fn(Cell) -> Cell| {
                cells.iter().all(|&cell| cells.contains(&image(cell)))
            };
            let found = [
                keeps(&|(x, y)| (mirrored(x), y)),
                keeps(&|(x, y)| (x, mirrored(y))),
                keeps(&|(x, y)| (y, x)),
            ];
            assert_eq!(found, expected, "{symmetry:?}, brush {brush}, {side} {edges}");
        }
    }
}

#[test]
fn a_line_past_the_limit_is_refused_with_the_limit() {
    let mut editor = editor(&pattern(GLIDER));
    editor.stroke(Tool::Line, &[(10, 10), (300_000, 10)]);
    assert!(editor.take_error().contains("262,144") && editor.cells().len() == 5);
    editor.stroke(Tool::Draw, &[(10, 10), (300_000, 10)]);
    assert!(editor.take_error().contains("262,144"));
    editor.run([Undo]);
    editor.stroke(Tool::Line, &[(10, 10), (262_009, 10)]);
    assert_eq!(editor.status.count.population, 262_005);
}
