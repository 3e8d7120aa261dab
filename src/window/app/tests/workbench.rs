//! Building, probing and exporting, and what a small window keeps.

use egui::Shape;

use super::*;
use crate::{
    pattern::{Probe, gallery},
    window::{
        editor::{Command, Notice},
        locale::text,
    },
};

impl Ui {
    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// All that the last frame painted, each with the rectangle that it was clipped to.
    fn shapes(&self) -> impl Iterator<Item = (egui::Rect, &Shape)> {
        self.0.output().shapes.iter().map(|clipped| (clipped.clip_rect, &clipped.shape))
    }

    pub(super) fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        let click =
            |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in [Event::PointerMoved(pos), click(true), click(false)] {
            self.0.input_mut().events.push(event);
            self.0.step();
        }
        self.settle();
    }
}

#[test]
fn a_selection_is_dragged_and_nudged_with_its_place_in_sight() {
    let mut ui = Ui::new();
    ui.draw(&[(0, 0), (1, 0)]);
    ui.drag(PointerButton::Primary, Modifiers::SHIFT, &[(0, 0), (2, 1)]);
    ui.draw(&[(1, 1), (6, 3)]);
    ui.key(Key::ArrowUp);
    ui.press(Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(ui.editor().cells(), [(-5, 1), (-4, 1)]);
    assert!(ui.shows("3x2 from (-5, 1)"));
}

#[test]
fn a_probe_is_named_with_a_click_and_its_diagram_goes_to_a_generation() {
    let mut ui = Ui::new();
    ui.draw(&[(-1, 0), (1, 0)]);
    ui.key(Key::P);
    ui.draw(&[(0, 1)]);
    ui.type_into("Name of the probe", "no spaces");
    assert!(ui.shows("one short word"));
    ui.type_into("Name of the probe", "señal");
    ui.key(Key::Enter);
    assert_eq!(ui.editor().status.notes.probes[0].name, "señal");

    // The names take 64 points, and each generation 8.
    let diagram = ui.0.get_by_label("Timing diagram").rect();
    ui.click_at(diagram.left_center() + vec2(64.0 + 8.0 * 7.5, 0.0), PointerButton::Primary);
    let status = &ui.editor().status;
    assert_eq!((status.generation, status.trace.at(7).unwrap()[0]), (7, 1));

    ui.draw(&[(0, 1)]);
    ui.click("Remove");
    assert!(!ui.shows("Timing diagram"));
}

#[test]
fn a_part_stays_on_the_shelf_for_the_next_window_until_it_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let open_window = || {
        let mut ui = Ui::sized(1280.0, 1400.0, 1.0);
        ui.0.state_mut().0.sidebar.shelf.folder = Some(folder.path().join("parts"));
        ui.click("Draw");
        ui
    };
    let mut ui = open_window();
    ui.draw(&[(0, 0), (0, 2)]);
    ui.press(Modifiers::COMMAND, Key::A);
    for _ in 0..2 {
        ui.click("Add the selection…");
        ui.type_into("Name of the part", "../Mi pieza");
        ui.key(Key::Enter);
    }
    let file = folder.path().join("parts/mi-pieza.rle");
    std::fs::remove_file(file.with_file_name("mi-pieza-2.rle")).unwrap();

    let mut ui = open_window();
    ui.wait_for("Stamp ../Mi pieza");
    ui.click("Stamp ../Mi pieza");
    ui.draw(&[(5, 5)]);
    assert_eq!(ui.editor().cells(), [(5, 4), (5, 5), (5, 6)]);
    let part = ui.0.get_by_label("Stamp ../Mi pieza").rect().center();
    ui.click_at(part, PointerButton::Secondary);
    ui.click("Delete this part…");
    ui.click("Delete the file");
    assert!(!file.exists());
}

#[test]
fn open_browses_folders_and_shows_recent_files() {
    let (folder, mut ui) = (tempfile::tempdir().unwrap(), Ui::new());
    std::fs::create_dir(folder.path().join("mine")).unwrap();
    std::fs::write(folder.path().join("mine/domino.rle"), "x = 2, y = 1\n2o!").unwrap();
    let browse = |ui: &mut Ui| {
        ui.0.state_mut().0.dialogs.chooser =
            Some(FileChooser::browser(FileRequest::Open, String::new()));
        ui.settle();
    };
    browse(&mut ui);
    ui.type_into("File name", folder.path().to_str().unwrap());
    ui.key(Key::Enter);
    ui.click("mine/");
    ui.click("domino.rle");
    assert_eq!(ui.editor().cells().len(), 2);

    ui.click("Clear");
    browse(&mut ui);
    ui.click("domino.rle");
    assert_eq!(ui.editor().cells().len(), 2);
}

#[test]
fn the_title_and_the_notes_can_be_changed_and_are_saved() {
    let (folder, mut ui) = (tempfile::tempdir().unwrap(), Ui::new());
    ui.editor().apply(Command::Show(gallery::find("block").unwrap()));
    ui.settle();
    ui.click("Block");
    ui.type_into("Title", "My block");
    ui.click("OK");
    assert!(ui.shows("My block") && ui.editor().status.has_unsaved_drawing);
    let path = folder.path().join("a.rle");
    ui.editor().apply(Command::SaveAs(Subject::Screen, path.clone()));
    ui.settle();
    let saved = Pattern::open(path).unwrap();
    assert!(saved.name() == Some("My block") && !saved.comments().is_empty());
    assert!(!ui.editor().status.has_unsaved_drawing);
}

#[test]
fn escape_closes_a_menu_and_leaves_the_selection() {
    let mut ui = Ui::new();
    ui.press(Modifiers::COMMAND, Key::A);
    ui.click("File");
    assert!(ui.shows("Save as…"));
    ui.key(Key::Escape);
    assert!(!ui.shows("Save as…") && ui.editor().status.selection.is_some());
}

#[test]
fn small_windows_keep_the_toolbar_on_one_line_and_the_grid_in_sight() {
    for language in Language::all() {
        language.make_current();
        let ui = Ui::sized(1024.0, 600.0, 1.0);
        let top = |label: String| ui.0.get_by_role_and_label(Role::Button, &label).rect().top();
        assert!(
            [tr!("action-clear"), tr!("action-undo"), tr!("action-showpiece")]
                .map(top)
                .iter()
                .all(|&y| y < 20.0)
        );
        let ui = Ui::sized(320.0, 240.0, 1.0);
        assert!(ui.0.state().0.canvas.rect.height() > 150.0, "{language:?}");
    }
}

#[test]
fn the_benchmark_gives_a_rate_that_can_be_copied() {
    let mut ui = Ui::sized(1280.0, 1000.0, 1.0);
    ui.click("Lab");
    ui.click("Benchmark");
    ui.wait_for("generations a second");
    ui.0.get_by_label("Copy the report").click();
    ui.0.step();
    let [egui::OutputCommand::CopyText(result)] = &ui.0.output().platform_output.commands[..]
    else {
        panic!("nothing was copied");
    };
    for world in ["| B3/S23 | 64x48 torus, as it was open", "| B3/S23 | 1024x1024 |"] {
        assert!(result.contains(world), "{result}");
    }
    assert!(ui.shows("THIS WORLD") && !result.contains("| 0 |"), "{result}");
}

#[test]
fn notes_outlast_a_click_outside_and_another_dialog() {
    let mut ui = Ui::new();
    ui.click("New world");
    ui.type_into("Title", "Mine");
    ui.key(Key::F1);
    ui.key(Key::Escape);
    assert_eq!(ui.field("Title").value().unwrap(), "Mine");
    ui.click_at(Pos2::new(1200.0, 400.0), PointerButton::Primary);
    assert!(ui.editor().status.title() == "Mine" && ui.editor().cells().is_empty());

    ui.click("Mine");
    ui.type_into("Title", "Not this");
    ui.click("Cancel");
    assert_eq!(ui.editor().status.title(), "Mine");
}

#[test]
fn a_name_with_a_dot_in_it_gains_the_extension() {
    let (folder, mut ui) = (tempfile::tempdir().unwrap(), Ui::new());
    for (typed, file) in [("glider v1.2", "glider v1.2.rle"), ("a.MC.gz", "a.MC.gz")] {
        ui.0.state_mut().0.dialogs.chooser =
            Some(FileChooser::browser(FileRequest::Save(Subject::Screen), String::new()));
        ui.settle();
        ui.type_into("File name", folder.path().join(typed).to_str().unwrap());
        ui.key(Key::Enter);
        assert!(folder.path().join(file).exists(), "{file}");
    }
}

#[test]
fn a_verdict_moves_no_cell_and_goes_when_the_world_is_changed() {
    let mut ui = Ui::new();
    ui.draw(&[(0, 0), (2, 0)]);
    let corner = ui.position((31, 23));
    let changes: [fn(&mut Ui); 2] = [|ui| ui.draw(&[(9, 9)]), |ui| ui.click("HighLife")];
    for change in changes {
        ui.key(Key::I);
        ui.key(Key::N);
        assert!(ui.shows("period 2") && ui.position((31, 23)) == corner);
        change(&mut ui);
        assert!(!ui.shows("period 2"));
    }
}

#[test]
fn the_diagram_moves_no_cell_and_has_room_for_its_names() {
    let mut ui = Ui::new();
    let places = |ui: &Ui| [(-32, -24), (31, 0)].map(|cell| ui.position(cell));
    let before = places(&ui);
    let probe = Probe::new("carry_out_high", point((0, 0)));
    ui.editor().apply(Command::SetProbes(vec![probe]));
    ui.settle();
    ui.draw(&[(5, 5)]);
    assert!(places(&ui).iter().zip(before).all(|(now, before)| now.distance(before) < 0.01));

    let diagram = ui.0.get_by_label("Timing diagram").rect();
    let mut names = ui.shapes().filter(|(clip, shape)| {
        matches!(shape, Shape::Text(text) if text.galley.text() == "carry_out_high")
            && diagram.contains_rect(*clip)
    });
    let (clip, name) = names.next().unwrap();
    assert!(clip.right() >= name.visual_bounding_rect().right());
}

#[test]
fn a_long_error_after_a_short_notice_is_centred_and_whole_in_its_first_frame() {
    for mut ui in [Ui::new(), Ui::sized(390.0, 700.0, 2.0)] {
        ui.editor().inform(text!("copied"));
        ui.settle();
        let error = "Some prose.".parse::<Pattern>().unwrap_err();
        ui.editor().report(&error);
        ui.0.step();
        let words = ui.0.get_by_label(&theme::sentence(&Notice::of_error(&error).words())).rect();
        let card = words.union(ui.0.get_by_label("Dismiss").rect());
        let grid = ui.0.state().0.canvas.rect;
        assert!(grid.contains_rect(card), "{card} in {grid}");
        assert!((card.center().x - grid.center().x).abs() < 2.0, "{card} in {grid}");
    }
}

#[test]
fn tab_puts_a_ring_round_one_control() {
    let mut ui = Ui::new();
    let rings = |ui: &Ui| -> Vec<_> {
        let ring = |(_, shape): (_, &Shape)| match shape {
            Shape::Rect(ring) if ring.stroke.color == theme::FOCUS => Some(ring.rect),
            _ => None,
        };
        ui.shapes().filter_map(ring).collect()
    };
    assert_eq!(rings(&ui), []);
    for label in ["Panel", "File"] {
        ui.key(Key::Tab);
        assert_eq!(rings(&ui), [ui.0.get_by_label(label).rect()]);
    }
}

#[test]
fn typed_formulas_give_a_circuit_whose_rows_play() {
    let mut ui = Ui::new();
    ui.click("Lab");
    ui.click("Formula to circuit…");
    ui.type_into("Formulas, one a line", "y = a + b");
    assert!(ui.shows("column 7"));
    ui.type_into("Formulas, one a line", "y = a xor b");
    ui.click("Open as a world");
    ui.click("a = 1, b = 0 gives y = 1");
    assert_eq!(ui.editor().status.truth.as_ref().unwrap().row, 2);
}
