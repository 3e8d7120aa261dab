//! Circuits from formulas, truth tables and challenges.

use std::sync::Arc;

use super::{Command::*, *};
use crate::{
    pattern::{Probe, gallery},
    rule::{Rule, wireworld::HEAD},
    window::{
        editor::{Delivery, LessonStep},
        lesson::{Lesson, StepDraft},
    },
};

fn build(formulas: &str, delivery: Delivery) -> Command {
    Build(Arc::new(formulas.parse().unwrap()), delivery)
}

fn with_table() -> Rig {
    let mut editor = editor(&soup(0.0, Edges::Dead).rule(Rule::WIREWORLD));
    editor.settings.shows_truth_table = true;
    editor.settle();
    editor
}

/// The outputs of each row, or why there is no table.
fn answers(editor: &Rig) -> String {
    match &editor.status.truth.as_ref().unwrap().table {
        Err(obstacle) => obstacle.to_string(),
        Ok(table) => {
            let digits =
                |row: Vec<u8>| row[table.inputs().len()..].iter().map(u8::to_string).collect();
            Vec::<String>::from_iter(table.rows().map(digits)).join(" ")
        }
    }
}

fn verdict(editor: &Rig) -> Result<String, String> {
    let verdict = editor.status.truth.as_ref().unwrap().verdict().unwrap();
    verdict.map(|words| words.to_string()).map_err(|words| words.to_string())
}

fn stamp(editor: &mut Rig, part: &str, cell: Cell) {
    editor.run([Stamp(Arc::new(gallery::find(part).unwrap().pattern().unwrap()))]);
    editor.stroke(Tool::Draw, &[cell]);
    editor.run([PutAwayStamp]);
}

#[test]
fn the_table_follows_each_edit_and_its_undo() {
    let mut editor = with_table();
    editor.stroke(Tool::Draw, &[(0, 0), (9, 0)]);
    assert!(answers(&editor).contains("no probe is an input"));
    editor.run([SetProbes(vec![Probe::new("A", point((0, 0))), Probe::new("Y", point((9, 0)))])]);
    assert_eq!(answers(&editor), "0 1");
    editor.run([GoTo(7)]);
    editor.stroke(Tool::Erase, &[(4, 0)]);
    assert_eq!(answers(&editor), "0 0");
    editor.run([Undo, SetDelay(Some(8))]);
    assert_eq!(answers(&editor), "0 0");
    editor.run([SetDelay(Some(9))]);
    assert_eq!(answers(&editor), "0 1");
}

#[test]
fn a_row_plays_until_its_answer_and_a_click_toggles_an_input() {
    let mut editor = with_table();
    editor.run([build("sum = a xor b; carry = a and b", Delivery::World)]);
    assert_eq!(answers(&editor), "00 10 10 01");
    let notes = editor.status.notes.clone();
    let cell = |name| notes.probe(name).unwrap().cell;
    let outcome = |editor: &mut Rig| {
        editor.run([SetSpeed(crate::window::editor::Speed::Unlimited)]);
        editor.work_until(|editor| !editor.status.is_playing);
        editor.settle();
        assert_eq!(editor.generation(), u128::from(notes.timing.unwrap().delay));
        assert_eq!(answers(editor), "00 10 10 01");
        let world = editor.world().pattern();
        let heads = ["sum", "carry"].map(cell).map(|at| world.wide_cell(at.x, at.y) == HEAD);
        (editor.status.truth.as_ref().unwrap().row, heads)
    };
    editor.run([PlayRow(3)]);
    assert_eq!(outcome(&mut editor), (3, [false, true]));
    editor.run([Press(cell("b"), Tool::Draw), Release]);
    assert_eq!(outcome(&mut editor), (2, [true, false]));
    editor.run([PlayRow(0)]);
    assert_eq!(outcome(&mut editor), (0, [false, false]));
}

#[test]
fn a_circuit_is_stamped_with_its_probes() {
    let mut editor = with_table();
    editor.run([build("y = a and not b", Delivery::Stamp)]);
    editor.stroke(Tool::Draw, &[(3, 4)]);
    assert_eq!(answers(&editor), "0 0 1 0");
    editor.run([Undo]);
    assert!(editor.status.notes.probes.is_empty());
}

#[test]
fn a_challenge_names_the_wrong_row_until_it_is_solved() {
    let course = Lesson::bundled().iter().find(|lesson| lesson.title().contains("adder")).unwrap();
    let diode = LessonStep::first(course.clone());
    let mut editor = editor(&soup(0.0, Edges::Dead));
    editor.run([Study(diode.clone())]);
    editor.stroke(Tool::Draw, &[(-8, 0), (8, 0)]);
    assert_eq!(
        verdict(&editor).unwrap_err(),
        "1 row is wrong: A = 0, B = 1 should give OUT = 1, BACK = 0, and gives OUT = 1, BACK = 1"
    );
    editor.stroke(Tool::Erase, &[(-2, 0), (2, 0)]);
    stamp(&mut editor, "part-diode", (0, 0));
    assert!(verdict(&editor).is_ok(), "{:?}", verdict(&editor));

    editor.run([Study(diode.after(1).unwrap())]);
    assert!(verdict(&editor).unwrap_err().starts_with("3 rows"));
    for path in [[(-10, -3), (-3, -3)], [(-10, 3), (-3, 3)], [(2, 0), (10, 0)]] {
        editor.stroke(Tool::Draw, &path);
    }
    stamp(&mut editor, "part-or", (0, 0));
    assert!(verdict(&editor).is_ok(), "{:?}", verdict(&editor));
    editor.settings.shows_truth_table = true;
    editor.run([LeaveLesson]);
    assert!(editor.status.truth.as_ref().unwrap().verdict().is_none());
}

#[test]
fn a_teacher_adds_steps_to_a_lesson_and_never_to_another_file() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), with_table());
    let [lesson, other] = ["mine.lesson", "other.lesson"].map(|name| folder.path().join(name));
    let draft = |title: &str, goal: &str| {
        let text = "Look.\nSpeed: is no key here".into();
        DraftStep(Box::new(StepDraft { title: title.into(), text, goal: goal.into() }))
    };
    editor.run([
        build("y = a or b", Delivery::World),
        draft("Watch", ""),
        SaveStep(lesson.clone()),
    ]);
    editor.run([draft("Change it", "y = a xor b"), SaveStep(lesson.clone())]);
    let cells = editor.cells();
    let second = LessonStep::first(Arc::new(Lesson::open(&lesson).unwrap())).after(1).unwrap();
    editor.run([Clear, Study(second)]);
    assert_eq!(editor.cells(), cells);
    assert!(verdict(&editor).unwrap_err().contains("a = 1, b = 1 should give y = 0"));

    std::fs::write(&other, "a shopping list").unwrap();
    editor.run([SaveStep(other.clone())]);
    assert!(editor.take_error().contains("other.lesson"));
    assert_eq!(std::fs::read_to_string(other).unwrap(), "a shopping list");
}
