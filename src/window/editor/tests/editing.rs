use super::{Command::*, *};
use crate::{
    grid::{Region, Turn as By},
    rule::Rule,
};

#[test]
fn a_fast_stroke_has_no_gaps_and_retracing_it_changes_nothing() {
    let mut editor = editor(&soup(0.0, Edges::Dead));
    editor.stroke(Tool::Draw, &[(-20, -5), (20, 8)]);
    let mut line = editor.cells();
    line.sort_unstable();
    assert_eq!((line.len(), line[0], line[40]), (41, (-20, -5), (20, 8)));
    assert!(
        line.windows(2)
            .all(|pair| pair[1].0 - pair[0].0 == 1 && (pair[1].1 - pair[0].1).abs() <= 1)
    );

    let drawn = editor.world();
    editor.stroke(Tool::Draw, &[(-20, -5), (20, 8), (-20, -5)]);
    assert_eq!(editor.world(), drawn);
    editor.stroke(Tool::Erase, &[(20, 8), (-20, -5)]);
    assert_eq!(editor.cells(), []);
}

#[test]
fn a_stroke_wraps_on_a_torus_stops_at_a_wall_and_grows_the_plane() {
    for (edges, expected) in [
        (Edges::Wrap, vec![(-32, 0), (-31, 0), (30, 0), (31, 0)]),
        (Edges::Dead, vec![(30, 0), (31, 0)]),
        (Edges::Open, vec![(30, 0), (31, 0), (32, 0), (33, 0)]),
    ] {
        for mut editor in on_both_engines(&soup(0.0, edges)) {
            editor.stroke(Tool::Draw, &[(30, 0), (33, 0)]);
            assert_eq!(editor.cells(), expected, "{edges}");
        }
    }
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.stroke(Tool::Draw, &[(0, 3), (-5000, 3)]);
    assert_eq!(editor.cells(), (-32..32).map(|x| (x, 3)).collect::<Vec<_>>());
}

#[test]
fn a_brush_is_round_wherever_it_lands() {
    for (brush, cells) in [(1, 1), (2, 4), (3, 9), (5, 21), (16, 208), (256, 64 * 48)] {
        for centre in [(0, 0), (31, 23), (-32, 100)] {
            let mut editor = editor(&soup(0.0, Edges::Wrap));
            (editor.settings.brush, editor.settings.paint) =
                (brush, crate::window::editor::Paint::Solid);
            editor.stroke(Tool::Draw, &[centre]);
            assert_eq!(editor.status.count.population, cells, "{brush} at {centre:?}");
        }
    }
}

#[test]
fn wireworld_cycles_on_a_click_lays_wire_on_a_drag_and_has_pens() {
    let mut editor = editor(&soup(0.0, Edges::Wrap).rule(Rule::WIREWORLD));
    let states = |editor: &mut Rig| [0, 1, 2].map(|x| editor.world().pattern().wide_cell(x, 0));
    for state in [3, 1, 2, 0] {
        editor.stroke(Tool::Draw, &[(0, 0), (0, 0)]);
        assert_eq!(states(&mut editor), [state, 0, 0]);
    }
    editor.stroke(Tool::Draw, &[(0, 0), (2, 0), (0, 0)]);
    assert_eq!(states(&mut editor), [3, 3, 3]);
    editor.settings.pen = Some(2);
    editor.stroke(Tool::Draw, &[(1, 0)]);
    assert_eq!(states(&mut editor), [3, 2, 3]);
    editor.run([SetRule(Rule::LIFE)]);
    editor.stroke(Tool::Draw, &[(1, 0)]);
    assert_eq!(states(&mut editor), [1, 1, 1]);
}

#[test]
fn a_stamp_crosses_the_seam_and_is_cut_from_there_whole() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.run([Paste(GLIDER.into()), press((31, 23), Tool::Draw), Release, Escape]);
    assert_eq!(editor.cells(), [(-32, -24), (30, -24), (31, -24), (31, 22), (-32, 23)]);
    assert!(editor.status.stamp.is_none());

    editor.stroke(Tool::Select, &[(35, 27), (28, 20)]);
    editor.run([Cut]);
    assert!(editor.take_text().contains(GLIDER));
    assert_eq!(editor.cells(), []);
}

#[test]
fn a_stamp_turns_and_leaves_the_cells_between_its_own() {
    for (turn, expected) in [
        (By::Clockwise, [(-1, -1), (0, -1), (-1, 0), (-1, 1)]),
        (By::LeftToRight, [(1, -1), (-1, 0), (0, 0), (1, 0)]),
        (By::TopToBottom, [(-1, -1), (0, -1), (1, -1), (-1, 0)]),
    ] {
        let mut editor = editor(&soup(0.0, Edges::Dead));
        editor.run([Paste("o$3o!".into()), Turn(turn), press((0, 0), Tool::Draw)]);
        assert_eq!(editor.cells(), expected, "{turn:?}");
    }
    let mut editor = editor(&soup(1.0, Edges::Dead));
    editor.run([Paste(GLIDER.into()), press((0, 0), Tool::Draw)]);
    assert_eq!(editor.status.count.population, 64 * 48);
}

#[test]
fn a_selection_turns_in_place_as_one_step_even_across_the_seam() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.stroke(Tool::Draw, &[(29, 0), (29, 1), (32, 1)]);
    let start = editor.world();
    editor.stroke(Tool::Select, &[(29, 0), (34, 2)]);
    editor.run([Turn(By::Clockwise)]);
    assert_eq!(editor.status.selection, Some(Region { x: 30, y: -1, width: 3, height: 6 }));
    assert_eq!(editor.cells(), [(-32, -1), (31, -1), (31, 0), (31, 1), (31, 2)]);
    editor.run([By::Clockwise; 3].map(Turn));
    assert_eq!(editor.world(), start);
    editor.run([Turn(By::LeftToRight)]);
    assert_eq!(editor.cells(), [(-30, 0), (-32, 1), (-31, 1), (-30, 1), (31, 1)]);
    editor.run([Undo, Turn(By::TopToBottom), Undo]);
    assert_eq!(editor.world(), start);
}

#[test]
fn what_cannot_be_pasted_whole_is_refused_and_the_grid_is_left_alone() {
    let mut editor = editor(&soup(0.3, Edges::Dead));
    let start = editor.world();
    for (text, at, cause) in
        [("100o!", (0, 0), "at least 100x1"), (GLIDER, (31, 0), "beyond the edge")]
    {
        editor.run([Paste(text.into()), press(at, Tool::Draw), Escape]);
        editor.run([Paste(text.into()), press(at, Tool::Draw)]);
        assert!(editor.take_error().contains(cause));
    }
    for text in ["Dear reader, this is no pattern.", "", "x = 0, y = 0\n!"] {
        editor.run([Escape, Paste(text.into())]);
        assert!(!editor.take_error().is_empty() && editor.status.stamp.is_none());
    }
    assert_eq!(editor.world(), start);
    assert!(!editor.status.has_unsaved_drawing);
}

#[test]
fn copy_takes_everything_when_nothing_is_selected() {
    let mut editor = editor(&soup(0.3, Edges::Wrap));
    editor.run([Copy]);
    let copied: Pattern = editor.take_text().parse().unwrap();
    assert_eq!(copied, editor.world().pattern());
    editor.run([SelectAll, Delete]);
    assert_eq!(editor.cells(), []);
}

#[test]
fn the_rule_edges_and_size_change_while_running_keep_the_cells_and_are_undone() {
    for change in [
        SetRule("highlife".parse().unwrap()),
        SetRule(Rule::WIREWORLD),
        SetEdges(Edges::Dead),
        SetEdges(Edges::Open),
        SetSize(Size::clamped(101, 77)),
    ] {
        for mut editor in on_both_engines(&soup(0.3, Edges::Wrap)) {
            editor.run([press((0, 0), Tool::Draw), Release, TogglePlay]);
            editor.work_until(|editor| editor.generation() >= 2);
            let (before, cells) = (editor.world(), editor.cells());
            editor.apply_now(change.clone());
            let after = editor.world();
            assert!(
                editor.status.is_playing && editor.cells() == cells && after != before,
                "{change:?}"
            );

            editor.work_until(|editor| editor.generation() > after.generation + 1);
            let gone = editor.generation() - after.generation;
            assert_eq!(editor.world().pattern(), stepped(after, gone).pattern());
            editor.run([Undo]);
            assert_eq!(editor.world(), before);
        }
    }
}

#[test]
fn a_smaller_grid_keeps_what_it_can_hold_and_says_what_it_cannot() {
    let mut editor = editor(&pattern(GLIDER).at(5000, -9000));
    editor.run([SetEdges(Edges::Wrap), SetSize(Size::clamped(3, 3))]);
    assert!(editor.cells().len() == 5 && editor.notice.is_none());
    editor.run([SetSize(Size::clamped(2, 2))]);
    assert!(editor.take_notice().unwrap().contains("Undo"));
    editor.run([Undo]);
    assert_eq!(editor.cells().len(), 5);
}

#[test]
fn a_rule_that_flashes_is_calmed_on_a_bounded_grid_and_needs_no_calm_on_the_plane() {
    let mut editor = editor(&pattern(GLIDER));
    editor.run([SetRule("B0/S".parse().unwrap())]);
    assert!(editor.status.layout.edges == Edges::Open && !editor.view.calm);
    editor.run([SetEdges(Edges::Wrap)]);
    assert!(editor.view.calm);
}

#[test]
fn a_table_that_fills_empty_space_wraps_the_plane() {
    let table = "@RULE Fill\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n000001";
    let mut editor = editor(&pattern(GLIDER));
    editor.run([SetRule(Rule::from_table(table).unwrap()), SetEdges(Edges::Open)]);
    assert!(
        editor.take_error().contains("would fill") && editor.status.layout.edges == Edges::Wrap
    );
}

#[test]
fn a_cell_is_explained_with_its_neighbours_across_the_seam() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.stroke(Tool::Draw, &[(31, -1), (31, 1)]);
    let fate_of = |editor: &mut Rig, cell| {
        editor.point_at(Some(point(cell)));
        editor.settle();
        editor.status.fate.clone().map(|(cell, fate)| (cell, fate.to_string()))
    };
    let (cell, fate) = fate_of(&mut editor, (32, 0)).unwrap();
    assert!(
        cell == point((-32, 0)) && fate.contains("3 live neighbours: it will be born"),
        "{fate}"
    );
    editor.run([SetEdges(Edges::Dead)]);
    assert!(fate_of(&mut editor, (-32, 0)).unwrap().1.contains("0 live neighbours"));
    assert!(fate_of(&mut editor, (32, 0)).is_none());
}
