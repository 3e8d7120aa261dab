//! The brush, the showpieces, the canvas alone, and the fields of the World tab.

use super::*;
use crate::{pattern::gallery::SHOWPIECES, window::editor::Origin};

#[test]
fn the_brush_has_its_size_on_the_screen_at_any_zoom() {
    let mut ui = Ui::new();
    ui.click("4096x4096");
    let painted_points = |ui: &mut Ui| {
        ui.draw(&[(0, 0)]);
        let cells = ui.editor().status.count.bounding_box.unwrap().width;
        let points = cells as f64 * ui.editor().view.camera.scale();
        ui.click("Undo");
        points.round()
    };
    assert_eq!(painted_points(&mut ui), 16.0);
    ui.editor().view.brush_points = Some(64);
    assert_eq!(painted_points(&mut ui), 64.0);
    ui.editor().view.camera.zoom_at_middle(8.0);
    assert!((painted_points(&mut ui) - 64.0).abs() < 3.0);
}

#[test]
fn the_draw_tab_chooses_the_spray_and_the_symmetry() {
    let mut ui = Ui::new();
    ui.click("Draw");
    ui.click("4-fold");
    ui.draw(&[(3, 5)]);
    assert_eq!(ui.editor().cells(), [(-4, -6), (3, -6), (-4, 5), (3, 5)]);
    ui.click("Spray");
    assert!(ui.shows("Spray density"));
}

#[test]
fn one_click_opens_a_showpiece_and_one_key_leaves_only_the_canvas() {
    let mut ui = Ui::new();
    for piece in &SHOWPIECES[..2] {
        ui.click("Showpiece");
        assert_eq!(ui.editor().status.origin, Origin::Showpiece(piece));
    }
    ui.click("Fractal");
    assert_eq!(ui.editor().status.title(), "Fractal");
    ui.press(Modifiers::NONE, Key::C);
    assert!(ui.0.state().0.canvas.rect.area() > 1250.0 * 780.0 && !ui.shows("Generation"));
    ui.press(Modifiers::NONE, Key::Escape);
    assert!(ui.shows("Generation"));
}

#[test]
fn a_wrong_rule_keeps_the_keyboard_and_is_gone_once_the_field_is_left() {
    let mut ui = Ui::new();
    ui.type_into("Notation", "B9/S23");
    ui.press(Modifiers::NONE, Key::Enter);
    ui.press(Modifiers::NONE, Key::N);
    assert!(ui.field("Notation").is_focused() && ui.editor().status.generation == 0);
    ui.draw(&[(0, 0)]);
    assert_eq!(ui.field("Notation").value().unwrap(), "B3/S23");
}

#[test]
fn a_mistake_in_the_rule_names_the_controls_of_the_window() {
    let mut ui = Ui::new();
    for (typed, advice) in [("B3/S23:T64,64", "Edges and Size"), ("nosuch", "File > Open")] {
        ui.type_into("Notation", typed);
        assert!(ui.shows(advice) && !ui.shows("--") && !ui.shows("cellforge list"), "{typed}");
    }
}

#[test]
fn the_first_click_after_typing_acts() {
    for typed in ["B36/S23", "B9/S23"] {
        let mut ui = Ui::new();
        ui.type_into("Notation", typed);
        let (pos, button) = (ui.0.get_by_label("Walls").rect().center(), PointerButton::Primary);
        for pressed in [true, false] {
            let click = Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
            ui.0.input_mut().events.extend([Event::PointerMoved(pos), click]);
            // The button is down for one frame, as several would be too long for a click.
            ui.0.step();
            ui.editor().settle();
        }
        ui.settle();
        assert_eq!(ui.editor().status.layout.edges, Edges::Dead, "{typed}");
    }
}
