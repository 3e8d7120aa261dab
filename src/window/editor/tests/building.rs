//! Moving, stepping and inverting cells, the line tool, and the ways to paste.

use super::{Command::*, *};
use crate::{
    grid::Region,
    window::editor::{PasteMode, edits::phases::Phase},
};

const BLOCK: [Cell; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

fn moved(cells: &[Cell], (dx, dy): Cell) -> Vec<Cell> {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn with_a_selected_block(edges: Edges) -> Rig {
    let mut editor = editor(&soup(0.0, edges));
    editor.stroke(Tool::Draw, &[(0, 0), (1, 0), (1, 1), (0, 1)]);
    editor.stroke(Tool::Select, &[(0, 0), (1, 1)]);
    editor
}

#[test]
fn a_selection_floats_over_the_cells_that_it_crosses_as_one_step_of_undo() {
    for edges in [Edges::Wrap, Edges::Dead, Edges::Open] {
        let mut editor = with_a_selected_block(edges);
        editor.stroke(Tool::Draw, &[(4, 0), (4, 1)]);
        let before = editor.cells();
        editor.run([Grab(point((1, 1)), Tool::Draw), drag((4, 1)), drag((6, 1)), Release]);
        editor.run([Nudge(point((-1, 0))), Nudge(point((4, 0))), Nudge(point((0, 3)))]);
        let expected = [vec![(4, 0), (4, 1)], moved(&BLOCK, (8, 3))].concat();
        assert_eq!(editor.cells(), expected, "{edges}");

        editor.run([Step, Back]);
        assert_eq!(editor.cells(), expected, "a replay moves them too");
        editor.run([Undo]);
        assert_eq!(editor.cells(), before);
        assert_eq!(editor.status.selection, Some(Region { x: 0, y: 0, width: 2, height: 2 }));
    }
}

#[test]
fn a_moved_selection_stops_at_a_wall_crosses_a_seam_and_goes_any_distance_on_the_plane() {
    const FAR: i64 = 1 << 40;
    for (edges, by, expected) in [
        (Edges::Dead, (50, 0), moved(&BLOCK, (30, 0))),
        (Edges::CrossSurface, (-50, -50), moved(&BLOCK, (-32, -24))),
        (Edges::Wrap, (31, 0), vec![(-32, 0), (31, 0), (-32, 1), (31, 1)]),
    ] {
        let mut editor = with_a_selected_block(edges);
        editor.run([Nudge(point(by))]);
        assert_eq!(editor.cells(), expected, "{edges}");
    }
    let mut editor = with_a_selected_block(Edges::Open);
    editor.run([Nudge(point((FAR, 0)))]);
    let cells = editor.status.count.bounding_box;
    assert_eq!(cells, Some(Region { x: FAR.into(), y: 0, width: 2, height: 2 }));
}

#[test]
fn a_press_beside_the_selection_is_the_tools_own() {
    let mut editor = with_a_selected_block(Edges::Wrap);
    editor.run([Grab(point((5, 5)), Tool::Draw), Release]);
    assert_eq!(editor.cells(), [BLOCK.as_slice(), &[(5, 5)]].concat());
}

#[test]
fn a_selection_and_a_stamp_change_phase_while_the_world_stands_still() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.stroke(Tool::Draw, &[(-1, 0), (1, 0)]);
    editor.stroke(Tool::Draw, &[(9, 0)]);
    editor.stroke(Tool::Select, &[(-1, 0), (1, 0)]);
    editor.run([Advance(Phase::Next)]);
    assert_eq!((editor.cells(), editor.generation()), (vec![(0, -1), (0, 0), (9, 0), (0, 1)], 0));
    assert_eq!(editor.status.selection, Some(Region { x: -1, y: -1, width: 3, height: 3 }));

    editor.run([
        Clear,
        Paste("3o!".into()),
        Advance(Phase::Next),
        Nudge(point((2, 0))),
        press((0, 0), Tool::Draw),
    ]);
    assert_eq!(editor.cells(), [(2, -1), (2, 0), (2, 1)]);
    editor.run([Paste("o!".into()), Advance(Phase::Next)]);
    assert!(editor.take_error().contains("nothing would be left"));
}

#[test]
fn a_stamp_adds_replaces_or_toggles() {
    for (mode, expected) in [
        (PasteMode::Add, vec![(-1, 0), (0, 0), (1, 0)]),
        (PasteMode::Replace, vec![(-1, 0), (1, 0)]),
        (PasteMode::Toggle, vec![(0, 0), (1, 0)]),
    ] {
        for mut editor in on_both_engines(&soup(0.0, Edges::Open)) {
            editor.stroke(Tool::Draw, &[(-1, 0), (0, 0)]);
            editor.settings.paste = mode;
            editor.run([Paste("obo!".into()), press((0, 0), Tool::Draw)]);
            assert_eq!(editor.cells(), expected, "{mode:?}");
        }
    }
}

#[test]
fn a_line_is_drawn_straight_when_it_is_let_go() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.run([press((0, 0), Tool::Line), drag((-9, 7)), drag((3, 3))]);
    assert!(editor.cells().is_empty() && editor.status.planned_line.is_some());
    editor.run([Release]);
    assert_eq!(editor.cells(), [(0, 0), (1, 1), (2, 2), (3, 3)]);
}

#[test]
fn invert_takes_the_selection_or_a_whole_bounded_grid() {
    let mut editor = with_a_selected_block(Edges::Wrap);
    editor.stroke(Tool::Select, &[(1, 0), (2, 0)]);
    editor.run([Invert]);
    assert_eq!(editor.cells(), [(0, 0), (2, 0), (0, 1), (1, 1)]);
    editor.run([Escape, Invert]);
    assert_eq!(editor.status.count.population, 64 * 48 - 4);
    editor.run([SetEdges(Edges::Open), Invert]);
    assert!(editor.take_error().contains("select the part"));
}

#[test]
fn neighbour_counts_come_with_the_picture() {
    let mut editor = editor(&soup(0.0, Edges::Wrap).size(Size::clamped(8, 8)));
    editor.settings.shows_neighbours = true;
    editor.stroke(Tool::Draw, &[(3, -1), (3, 1)]);
    let counts = &editor.frame().unwrap().neighbour_counts;
    let count = |cell| counts.iter().find(|one| one.cell == point(cell)).map(|one| one.count);
    assert_eq!([(3, 0), (3, 1), (-4, 0), (0, 0)].map(count), [Some(2), Some(1), Some(3), None]);
}
