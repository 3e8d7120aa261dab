//! Fingers, on a phone's screen.

use egui::{TouchDeviceId, TouchId, TouchPhase};

use super::*;
use crate::window::{
    editor::{Command, LessonStep},
    lesson::Lesson,
};

impl Ui {
    fn phone() -> Self {
        Self::sized(390.0, 844.0, 3.0)
    }

    fn tap(&mut self, cell: Cell) {
        let at = self.position(cell);
        self.touch(0, TouchPhase::Start, at);
        self.touch(0, TouchPhase::End, at);
    }

    /// Goes to the first step of a bundled lesson that `is_wanted`.
    pub(super) fn study(&mut self, is_wanted: impl Fn(&LessonStep) -> bool) {
        let steps =
            |lesson| std::iter::successors(Some(LessonStep::first(lesson)), |at| at.after(1));
        let place = Lesson::bundled().iter().cloned().flat_map(steps).find(is_wanted).unwrap();
        self.editor().apply(Command::Study(place));
        self.settle();
    }

    /// The events that winit gives for a touch. The first finger is also the pointer.
    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let (device_id, id, modifiers) = (TouchDeviceId(0), TouchId(finger), Modifiers::NONE);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        let events = &mut self.0.input_mut().events;
        events.push(Event::Touch { device_id, id, phase, pos, force: None });
        events.extend(match (finger, phase) {
            (0, TouchPhase::Start) => vec![Event::PointerMoved(pos), button(true)],
            (0, TouchPhase::Move) => vec![Event::PointerMoved(pos)],
            (0, TouchPhase::End) => vec![button(false), Event::PointerGone],
            _ => Vec::new(),
        });
        self.settle();
    }
}

#[test]
fn one_finger_draws_from_where_it_landed() {
    let mut ui = Ui::phone();
    let [dot, from, to] = [(0, -9), (0, 0), (3, 0)].map(|cell| ui.position(cell));
    ui.touch(0, TouchPhase::Start, dot);
    ui.touch(0, TouchPhase::End, dot);
    ui.touch(0, TouchPhase::Start, from);
    ui.touch(0, TouchPhase::Move, to);
    ui.touch(0, TouchPhase::End, to);
    assert_eq!(ui.editor().cells(), [(0, -9), (0, 0), (1, 0), (2, 0), (3, 0)]);
}

#[test]
fn two_fingers_keep_their_cells_under_them_and_draw_nothing() {
    let mut ui = Ui::phone();
    let cells = [(-5, 0), (5, 0)];
    let [one, other] = cells.map(|cell| ui.position(cell));
    let ends = [one + vec2(-10.0, 60.0), other + vec2(70.0, 60.0)];
    ui.touch(0, TouchPhase::Start, one);
    ui.touch(1, TouchPhase::Start, other);
    for phase in [TouchPhase::Move, TouchPhase::End] {
        ui.touch(0, phase, ends[0]);
        ui.touch(1, phase, ends[1]);
    }
    assert!(cells.iter().zip(ends).all(|(&cell, end)| ui.position(cell).distance(end) < 4.0));
    assert!(ui.editor().cells().is_empty() && !ui.editor().status.can_undo);
}

#[test]
fn the_panel_of_an_upright_phone_is_below_the_grid() {
    let mut ui = Ui::phone();
    ui.click("Panel");
    let grid = ui.0.state().0.canvas.rect;
    assert!(grid.width() > 360.0 && grid.height() > 250.0, "{grid}");
    assert!(ui.0.get_by_label("Gallery").rect().top() > grid.bottom());
}

#[test]
fn the_eraser_is_beside_the_grid() {
    let mut ui = Ui::phone();
    ui.draw(&[(0, 0), (1, 0)]);
    ui.click("Eraser");
    ui.tap((0, 0));
    ui.click("Eraser");
    ui.tap((2, 0));
    assert_eq!(ui.editor().cells(), [(1, 0), (2, 0)]);
}

#[test]
fn the_stamp_in_hand_is_named_and_can_be_put_away() {
    let mut ui = Ui::phone();
    let blinker = Pattern::load("blinker").unwrap();
    ui.editor().apply(Command::Stamp(blinker.into()));
    ui.settle();
    ui.click("Rotate");
    ui.tap((0, 0));
    assert!(ui.shows("Blinker is in hand"));
    ui.click("Put away");
    ui.tap((5, 0));
    assert_eq!(ui.editor().cells(), [(0, -1), (0, 0), (5, 0), (0, 1)]);
}

#[test]
fn a_circuits_lesson_keeps_room_for_the_grid_and_its_diagram_has_a_hundred_generations() {
    let mut ui = Ui::sized(390.0, 664.0, 3.0);
    ui.study(|place| place.step().setup.notes().probes.len() >= 3);
    let diagram = ui.0.get_by_label("Timing diagram").rect();
    ui.click_at(diagram.right_center() - vec2(36.0, 0.0), PointerButton::Primary);
    assert!((90..100).contains(&ui.editor().status.generation));

    ui.click("Panel");
    let grid = ui.0.state().0.canvas.rect;
    assert!(grid.height() > 200.0 && ui.shows("Next"), "{grid}");
}
