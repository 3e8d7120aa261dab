//! Lessons, and the graph and the view that a learner watches.

use super::{Command::*, *};
use crate::{
    pattern::gallery,
    window::{
        editor::{LessonStep, Origin, Speed},
        lesson::Lesson,
    },
};

fn r_pentomino() -> Rig {
    editor(&Setup::pattern(gallery::find("r-pentomino").unwrap().pattern().unwrap()))
}

#[test]
fn the_graph_has_the_peak_that_go_to_passed_over() {
    let mut editor = r_pentomino();
    let peak = |editor: &Rig| *editor.status.graph.iter().max_by_key(|sample| sample.1).unwrap();
    editor.run([GoTo(1103)]);
    assert_eq!(peak(&editor), (821, 319.into()));
    assert!(editor.status.graph.len() > 200 && editor.status.graph.len() <= 600);
    editor.run([GoTo(500)]);
    assert_eq!(editor.status.graph.last().unwrap().0, 500);
}

#[test]
fn the_view_lets_escaping_gliders_go() {
    for (name, stride) in [("r-pentomino", 250), ("acorn", 250), ("acorn", 40)] {
        let mut editor = editor(&Setup::pattern(Pattern::load(name).unwrap()));
        for generation in (0..=5206).step_by(stride) {
            editor.run([GoTo(generation)]);
        }
        let camera = editor.view.camera;
        assert!(camera.scale() >= 1.5 && camera.visible().has_cell(Point::default()), "{camera:?}");
    }
}

#[test]
fn a_step_of_a_lesson_stops_at_its_generation_once() {
    let first = LessonStep::first(Lesson::bundled()[0].clone());
    let mut steps = std::iter::successors(Some(first), |step| step.after(1));
    let place = steps.find(|place| place.step().stop.is_some_and(|stop| stop > 100)).unwrap();
    let stop = place.step().stop.unwrap();
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.run([Study(place.clone())]);
    assert!(!editor.status.is_playing);
    editor.run([SetSpeed(Speed::Unlimited), TogglePlay]);
    editor.work_until(|editor| !editor.status.is_playing);
    assert_eq!(editor.status.generation, stop);
    editor.run([TogglePlay]);
    editor.work_until(|editor| editor.status.generation > stop);

    editor.run([Clear, press((0, 0), Tool::Draw), Release]);
    assert_eq!(editor.status.origin, Origin::Lesson(place.clone()));
    let previous = place.after(-1).unwrap();
    editor.run([Study(previous.clone())]);
    assert!(editor.status.origin == Origin::Lesson(previous) && editor.status.has_unsaved_drawing);
    editor.run([LeaveLesson]);
    assert_eq!(editor.status.origin, Origin::Other);
}
