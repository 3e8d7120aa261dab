//! Drawing on twisted and endless grids.

use super::{Command::*, *};

fn on(edges: &str) -> Setup {
    let edges: Edges = edges.parse().unwrap();
    soup(0.0, edges).size(if edges == Edges::Sphere {
        Size::clamped(48, 48)
    } else {
        Size::clamped(64, 48)
    })
}

#[test]
fn a_stroke_goes_on_where_the_seam_leads() {
    for (edges, beyond) in [
        ("klein", (-11, -24)),
        ("klein-sides", (10, -24)),
        ("cross-surface", (-11, -24)),
        ("shifted+5", (15, -24)),
        ("sphere", (23, 10)),
        ("tube", (10, -24)),
        ("tube-sides", (10, 24)),
    ] {
        for mut editor in on_both_engines(&on(edges)) {
            editor.stroke(Tool::Draw, &[(10, 23), (10, 24)]);
            let cells = editor.cells();
            assert!(
                cells.len() == 2 && cells.contains(&(10, 23)) && cells.contains(&beyond),
                "{edges}: {cells:?}"
            );
        }
    }
    let mut editor = editor(&on("strip"));
    editor.stroke(Tool::Draw, &[(900, 23), (900, 24)]);
    assert_eq!(editor.cells(), [(900, 23)]);
}

#[test]
fn a_stroke_over_a_pole_keeps_all_its_cells() {
    let mut editor = editor(&on("sphere"));
    // The square that it spans holds each cell near the pole four times.
    editor.stroke(Tool::Draw, &[(-22, -26), (-26, -22)]);
    assert_eq!(editor.cells(), [(-24, -24), (-23, -24), (-24, -23), (-22, -23), (-23, -22)]);
}

#[test]
fn the_edges_can_change_while_the_world_runs() {
    for mut editor in on_both_engines(&soup(0.3, Edges::Wrap)) {
        for edges in
            ["klein", "tube", "sphere", "strip-sides", "shifted-3", "open", "cross-surface"]
        {
            let population = editor.status.count.population;
            editor.run([SetEdges(edges.parse().unwrap())]);
            assert_eq!(editor.status.layout.edges.to_string(), edges);
            assert_eq!(editor.status.count.population, population);
            let (start, later) = (editor.world(), editor.generation() + 9);
            editor.run([GoTo(later)]);
            assert_eq!(editor.world().pattern(), stepped(start, 9).pattern(), "{edges}");
        }
    }
}

#[test]
fn a_grid_stays_twice_as_wide_as_the_range() {
    let mut editor = editor(&on("wrap"));
    editor.run([SetRule("R30,C2,S1,B1".parse().unwrap())]);
    assert_eq!(editor.status.layout.size, Size::clamped(64, 60));
    editor.run([SetSize(Size::clamped(59, 64))]);
    assert!(editor.take_error().contains("60x64"));
}

#[test]
fn b0_stays_the_same_world_through_other_edges_and_marks() {
    let (plain, marked) = ("B0123478/S01234678", "B0123478/S01234678History");
    let mut editor = editor(&pattern(&format!("x = 3, y = 3, rule = {plain}\nbo$2bo$3o!")));
    let glider = editor.cells();
    editor.run([Command::SetEdges(Edges::Wrap)]);
    assert_eq!(editor.cells().len() as u64, editor.status.layout.size.cells() - 5);
    editor.run([Command::SetRule(marked.parse().unwrap())]);
    assert_eq!(editor.cells(), glider);
    editor.run([Command::SetRule(plain.parse().unwrap()), Command::SetEdges(Edges::Open)]);
    assert_eq!(editor.cells(), glider);
}

#[test]
fn a_selection_of_triangles_moves_without_turning_them_over() {
    let mut editor = editor(&pattern("x = 2, y = 1, rule = R1,C2,S1,B1,NL\n2o!"));
    editor.run([Command::SelectAll, Command::Nudge(point((1, 0)))]);
    assert_eq!(editor.cells(), [(2, 0), (3, 0)]);
}
