//! Electrons, Reset, probes and parts.

use super::{Command::*, *};
use crate::{
    pattern::{Probe, gallery},
    rule::{
        Rule,
        wireworld::{HEAD, TAIL, WIRE},
    },
    tree::Patch,
    window::editor::{Phase, Question, Speed, Subject, TRACE_LENGTH},
};

/// A wire from (0, 0) to (9, 0), and on down to (9, 5).
fn bent_wire() -> Rig {
    let mut editor = editor(&soup(0.0, Edges::Dead).rule(Rule::WIREWORLD));
    editor.stroke(Tool::Draw, &[(0, 0), (9, 0), (9, 5)]);
    editor
}

fn in_state(editor: &mut Rig, state: u8) -> Vec<Cell> {
    let pattern = editor.world().pattern();
    cells_of(&pattern)
        .into_iter()
        .filter(|&(x, y)| pattern.wide_cell(x.into(), y.into()) == state)
        .collect()
}

fn probe(name: &str, cell: Cell) -> Probe {
    Probe::new(name, point(cell))
}

#[test]
fn an_electron_runs_only_the_way_of_the_drag() {
    for (path, after_two) in [
        (vec![(4, 0), (7, 1)], (6, 0)),
        (vec![(4, 0), (3, 0)], (2, 0)),
        (vec![(4, 0)], (6, 0)),
        (vec![(4, 0), (4, 3)], (6, 0)),
        (vec![(9, 5)], (9, 3)),
        (vec![(9, 1), (9, 4)], (9, 3)),
        (vec![(8, 0), (2, 0)], (6, 0)),
    ] {
        let mut editor = bent_wire();
        // An earlier electron on the same cell faced some other way.
        editor.stroke(Tool::Electron, &[path[0], (20, -20)]);
        editor.stroke(Tool::Electron, &path);
        editor.run([Step, Step]);
        assert_eq!(in_state(&mut editor, HEAD), [after_two], "{path:?}");
    }
    let mut editor = bent_wire();
    editor.stroke(Tool::Electron, &[(4, 4)]);
    assert!(editor.take_error().contains("on a wire"));
}

#[test]
fn reset_keeps_the_wiring_and_restores_the_electrons() {
    let mut editor = bent_wire();
    editor.stroke(Tool::Electron, &[(1, 0), (5, 0)]);
    editor.run([GoTo(4)]);
    editor.stroke(Tool::Draw, &[(1, 0), (1, 3)]);
    editor.stroke(Tool::Erase, &[(9, 5)]);
    editor.stroke(Tool::Electron, &[(9, 3)]);
    editor.run([Step, RemoveElectrons]);
    assert_eq!(in_state(&mut editor, WIRE), editor.cells());
    editor.stroke(Tool::Select, &[(0, 0), (9, 5)]);
    editor.run([Nudge(point((0, 10)))]);
    let wiring = editor.cells();

    editor.run([Back, Reset]);
    assert_eq!((editor.generation(), editor.cells()), (0, wiring));
    assert_eq!([HEAD, TAIL].map(|state| in_state(&mut editor, state)), [[(1, 10)], [(0, 10)]]);
}

#[test]
fn reset_says_when_it_leaves_an_electron_behind() {
    let mut editor = bent_wire();
    editor.run([Step, press((0, 5), Tool::Draw), drag((3, 5)), Release, Step, Reset]);
    assert_eq!(editor.take_notice(), None, "wire is kept");
    editor.run([Step, press((4, 0), Tool::Electron), Release, Step, Reset]);
    assert!(editor.take_notice().unwrap().contains("electrons that you placed"));
    editor.run([Undo]);
    assert_eq!(in_state(&mut editor, HEAD), [(5, 0)]);
}

#[test]
fn wireworld_takes_the_place_of_a_soup_with_a_circuit_that_runs() {
    let mut editor = editor(&soup(0.3, Edges::Wrap));
    let before = editor.world();
    editor.run([ChooseRule(Rule::WIREWORLD), GoTo(100)]);
    assert!(editor.status.count.heads > Some(1.into()));
    editor.run([Undo]);
    assert_eq!(editor.world(), before);
}

/// Holds every reading against the reference engine, and wants all that the diagram can show.
fn assert_trace_is_exact(editor: &Rig, start: &Snapshot<Patch>) {
    let (status, now) = (&editor.status, editor.status.generation);
    let from = now.saturating_sub(TRACE_LENGTH);
    let mut world = stepped(start.clone(), from);
    for generation in from..=now {
        let cells = world.pattern();
        let probes = status.notes.probes.iter();
        let expected: Vec<_> = probes.map(|at| cells.wide_cell(at.cell.x, at.cell.y)).collect();
        let reading = status.trace.at(generation).map(|reading| &reading[..expected.len()]);
        assert_eq!(reading, Some(expected.as_slice()), "{generation} of {now}");
        world = stepped(world, 1);
    }
}

#[test]
fn probes_are_exact_for_every_generation_however_it_was_reached() {
    let ring = gallery::find("ring-twins").unwrap().pattern().unwrap();
    for setup in [Setup::pattern(ring), soup(0.35, Edges::Wrap).size(Size::clamped(24, 24))] {
        for mut editor in on_both_engines(&setup) {
            let (start, cells) = (editor.world(), editor.cells());
            editor.run([GoTo(150), SetProbes(vec![probe("a", cells[0]), probe("b", cells[7])])]);
            assert_trace_is_exact(&editor, &start);
            editor.run([GoTo(20)]);
            assert_trace_is_exact(&editor, &start);
            assert!(editor.status.trace.at(150).is_some(), "what lies ahead stays");

            editor.run([SetSpeed(Speed::PerSecond(400)), TogglePlay]);
            editor.work_until(|editor| editor.status.generation > 160);
            assert_trace_is_exact(&editor, &start);
            editor.run([SetSpeed(Speed::Unlimited)]);
            editor.work_until(|editor| editor.status.generation > 400);
            editor.run([GoTo(400)]);
            assert_trace_is_exact(&editor, &start);
        }
    }
}

#[test]
fn an_edit_changes_the_readings_from_then_on_and_undo_changes_them_back() {
    let mut editor = bent_wire();
    let heads = |editor: &Rig| {
        let is_head =
            |&at: &u128| editor.status.trace.at(at).is_some_and(|states| states[0] == HEAD);
        (0..40).filter(is_head).collect::<Vec<_>>()
    };
    editor.stroke(Tool::Electron, &[(1, 0)]);
    editor.run([SetProbes(vec![probe("out", (6, 0))]), GoTo(30), GoTo(2), RemoveElectrons]);
    assert!(heads(&editor).is_empty());
    editor.run([GoTo(10)]);
    editor.stroke(Tool::Electron, &[(6, 0)]);
    editor.run([GoTo(3), GoTo(30)]);
    assert_eq!(heads(&editor), [10]);
    editor.run([Undo, Undo, GoTo(30)]);
    assert_eq!(heads(&editor), [5]);
}

#[test]
fn probes_are_work_that_a_file_keeps_and_that_mark_a_part() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), bent_wire());
    let [whole, part] = ["whole.rle", "parts/part.rle"].map(|name| folder.path().join(name));
    let probes = vec![probe("in", (0, 0)), probe("out", (9, 5))];
    editor.run([SaveAs(Subject::Screen, whole.clone())]);
    assert_eq!(editor.status.title(), "whole.rle");
    editor.run([SetProbes(probes.clone()), Quit]);
    assert_eq!(editor.status.question, Some(Question::Discard));
    editor.run([Answer(crate::window::editor::Answer::Cancel), Save(Subject::Screen)]);

    editor.stroke(Tool::Select, &[(7, -3), (12, 9)]);
    editor.run([SavePart("Bend".into(), part.clone())]);
    let part = Pattern::open(part).unwrap();
    assert_eq!((part.name(), &part.notes.probes[..]), (Some("Bend"), &probes[1..]));

    editor.run([Clear, Open(whole)]);
    assert!(editor.status.notes.probes == probes && !editor.status.has_unsaved_drawing);
}

#[test]
fn probes_move_turn_and_are_copied_with_their_cells_and_undone() {
    let mut editor = bent_wire();
    let probes = |editor: &Rig| editor.status.notes.probes.clone();
    let first = vec![probe("in", (0, 0)), probe("out", (9, 5)), probe("far", (-20, 0))];
    editor.run([SetProbes(first.clone()), Undo]);
    assert_eq!((probes(&editor), editor.cells().len()), (vec![], 15));
    editor.run([Redo]);
    editor.stroke(Tool::Select, &[(0, 0), (9, 5)]);
    editor.run([Nudge(point((0, 1))), Nudge(point((2, 0))), Turn(crate::grid::Turn::LeftToRight)]);
    let flipped = [probe("in", (11, 1)), probe("out", (2, 6)), probe("far", (-20, 0))];
    assert_eq!(probes(&editor), flipped);

    editor.run([Copy]);
    let copy = editor.take_text();
    editor.run([Paste(copy)]);
    editor.stroke(Tool::Draw, &[(0, -15)]);
    let (all, cells) = (probes(&editor), editor.cells());
    assert_eq!(Vec::from_iter(all[3..].iter().map(|probe| &probe.name)), ["in_2", "out_2"]);
    assert!(
        all[3..].iter().all(|new| new.cell.y < -9 && cells.iter().any(|&at| point(at) == new.cell))
    );

    editor.run([PutAwayStamp, Undo]);
    editor.stroke(Tool::Select, &[(0, 0), (12, 9)]);
    editor.run([Cut]);
    assert_eq!(probes(&editor), flipped[2..]);
    editor.run([Undo]);
    assert_eq!(probes(&editor), flipped);
    editor.run([Undo, Undo]);
    assert_eq!(probes(&editor), first);
}

#[test]
fn reset_comes_back_to_what_was_made_generation_zero() {
    let mut editor = bent_wire();
    editor.stroke(Tool::Electron, &[(1, 0), (5, 0)]);
    editor.run([SetProbes(vec![probe("in", (0, 0))]), GoTo(4), MakeGenerationZero, GoTo(3), Reset]);
    assert_eq!((editor.generation(), in_state(&mut editor, HEAD)), (0, vec![(5, 0)]));
    assert!(editor.status.has_unsaved_drawing && editor.status.notes.probes.len() == 1);
    // The first takes back the Reset.
    editor.run([Undo, Undo]);
    assert_eq!((editor.generation(), in_state(&mut editor, HEAD)), (4, vec![(5, 0)]));
}

#[test]
fn a_selection_steps_back_a_phase_if_it_has_a_past_of_its_own() {
    let mut wire = bent_wire();
    wire.stroke(Tool::Electron, &[(4, 0), (7, 0)]);
    for mut editor in [wire, editor(&pattern(GLIDER))] {
        let before = editor.world().pattern().to_rle();
        editor.run([SelectAll, Advance(Phase::Next), Advance(Phase::Next)]);
        editor.run([Advance(Phase::Previous), Advance(Phase::Previous)]);
        assert_eq!(editor.world().pattern().to_rle(), before);
    }
    let mut editor = editor(&pattern("2o$o!"));
    editor.run([SelectAll, Advance(Phase::Previous)]);
    assert!(editor.take_error().contains("do not repeat"));
}
