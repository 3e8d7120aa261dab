//! The panels, driven through the accessibility tree.

mod languages;
mod large_worlds;
mod touch;
mod workbench;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, accesskit::Toggled, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

use super::{file_chooser::FileChooser, preferences::Preferences, theme, workbench::Workbench};
use crate::{
    export::palette::Palette,
    grid::{Edges, Region, Size},
    pattern::Pattern,
    rule::Rule,
    window::{
        editor::{
            FileRequest, Speed, Subject,
            tests::{Cell, Rig, editor, point, soup},
        },
        locale::{Language, tr},
    },
};

struct Ui(Harness<'static, (Workbench, Rig)>);

impl Ui {
    fn sized(width: f32, height: f32, scale: f32) -> Self {
        let state = (Workbench::default(), editor(&soup(0.0, Edges::Wrap)));
        let builder = Harness::builder().with_size([width, height]).with_pixels_per_point(scale);
        let show = |ui: &mut egui::Ui, (workbench, editor): &mut (Workbench, Rig)| {
            workbench.show(ui, editor)
        };
        let mut ui = Self(builder.with_context_setup(theme::install).build_ui_state(show, state));
        ui.settle();
        ui
    }

    fn new() -> Self {
        Self::sized(1280.0, 800.0, 1.0)
    }

    fn editor(&mut self) -> &mut Rig {
        &mut self.0.state_mut().1
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            self.0.step();
            self.editor().settle();
        }
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn field(&self, label: &'static str) -> egui_kittest::Node<'_> {
        let line = self.0.query_by_role_and_label(Role::TextInput, label);
        line.unwrap_or_else(|| self.0.get_by_role_and_label(Role::MultilineTextInput, label))
    }

    fn type_into(&mut self, label: &'static str, text: &str) {
        self.field(label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.field(label).type_text(text);
        self.settle();
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// For what a panel loads in the background.
    fn wait_for(&mut self, words: &str) {
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
        while !self.shows(words) {
            assert!(std::time::Instant::now() < deadline, "{words} never showed");
            self.settle();
        }
    }

    fn is_on(&self, label: &str) -> bool {
        self.0.get_by_label(label).accesskit_node().toggled() == Some(Toggled::True)
    }

    fn position(&self, cell: Cell) -> Pos2 {
        let (workbench, editor) = self.0.state();
        workbench.canvas.on_screen(&editor.view.camera, Region::of_cell(point(cell))).center()
    }

    /// The whole drag arrives within one frame.
    fn drag(&mut self, button: PointerButton, modifiers: Modifiers, path: &[Cell]) {
        let path: Vec<_> = path.iter().map(|&cell| self.position(cell)).collect();
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let events = &mut self.0.input_mut().events;
        events.extend([Event::PointerMoved(path[0]), click(path[0], true)]);
        events.extend(path.iter().map(|&at| Event::PointerMoved(at)));
        events.push(click(path[path.len() - 1], false));
        self.settle();
    }

    fn draw(&mut self, path: &[Cell]) {
        self.drag(PointerButton::Primary, Modifiers::NONE, path);
    }
}

#[test]
fn step_is_enabled_only_when_paused() {
    let mut ui = Ui::new();
    ui.click("Step");
    ui.click("Step");
    ui.click("Back");
    assert_eq!(ui.editor().status.generation, 1);
    ui.click("Play");
    assert!(ui.0.get_by_label("Step").accesskit_node().is_disabled());
    ui.click("Reset");
    assert!(ui.editor().status.generation == 0 && ui.shows("Paused"));
}

#[test]
fn presets_notation_and_check_boxes_stay_in_step() {
    let mut ui = Ui::new();
    ui.click("Born with 6 live neighbours");
    assert_eq!(ui.field("Notation").value().unwrap(), "B36/S23");
    assert!(ui.is_on("HighLife") && !ui.is_on("Life"));

    ui.click("Seeds");
    assert!(
        ui.is_on("Born with 2 live neighbours") && !ui.is_on("Survives with 2 live neighbours")
    );

    ui.type_into("Notation", "B9/S23");
    ui.press(Modifiers::NONE, Key::Enter);
    assert!(ui.shows("only 8 neighbours") && ui.is_on("Seeds") && !ui.editor().status.is_playing);
    ui.type_into("Notation", "23/3");
    ui.press(Modifiers::NONE, Key::Enter);
    assert!(ui.is_on("Life") && !ui.shows("only 8 neighbours"));

    ui.click("Star Wars");
    ui.click("Survives with 5 live neighbours");
    assert_eq!(ui.editor().status.layout.rule.to_string(), "34/2/4");
    ui.click("Undo");
    assert_eq!(ui.field("Notation").value().unwrap(), "345/2/4");
}

#[test]
fn the_world_tab_offers_the_other_grids() {
    let mut ui = Ui::new();
    ui.click("More edges");
    ui.click("Klein bottle");
    ui.click("Left and right");
    assert_eq!(ui.editor().status.layout.edges.to_string(), "klein-sides");
    assert!(ui.shows("64x48 Klein bottle"));
    ui.click("More edges");
    ui.click("Endless tube");
    assert!(ui.shows("endless tube, 48 cells tall"));
}

#[test]
fn larger_than_life_has_presets_and_controls() {
    let mut ui = Ui::new();
    ui.click("Bosco");
    assert!(ui.shows("of 121"));
    let mut nudge = |role, label| {
        ui.0.get_by_role_and_label(role, label).focus();
        ui.settle();
        ui.press(
            Modifiers::NONE,
            if role == Role::Slider { Key::ArrowRight } else { Key::ArrowUp },
        );
        ui.editor().status.layout.rule.to_string()
    };
    assert_eq!(nudge(Role::SpinButton, "Birth to"), "R5,C0,M1,S34..58,B34..46,NM");
    assert_eq!(nudge(Role::Slider, "Range"), "R6,C0,M1,S47..81,B47..64,NM");
}

#[test]
fn a_table_gives_the_pens_and_the_legend() {
    let mut ui = Ui::new();
    ui.click("Sandpile");
    assert!(ui.shows("one grain") && ui.shows("5 more states"));
    ui.click("Draw");
    ui.click("five, toppling");
    ui.draw(&[(0, 0)]);
    assert_eq!(ui.editor().world().pattern().wide_cell(0, 0), 5);
}

#[test]
fn the_world_tab_sets_edges_size_and_soup() {
    let mut ui = Ui::new();
    ui.click("Walls");
    ui.click("512x512");
    assert!(ui.shows("512x512 with walls"));
    ui.type_into("Custom", "70000x5");
    assert!(ui.shows("from 1 to 65536"));
    ui.type_into("Custom", "64 x 48");
    ui.press(Modifiers::NONE, Key::Enter);
    ui.type_into("Seed", "7");
    ui.click("Random fill");
    assert_eq!(ui.editor().world(), soup(0.25, Edges::Dead).dense());
    assert!(ui.shows("Random soup, 25%, seed 7"));
}

#[test]
fn keys_go_to_a_field_that_is_typed_in_and_space_never_to_a_button() {
    let mut ui = Ui::new();
    ui.field("Notation").focus();
    ui.settle();
    ui.press(Modifiers::NONE, Key::N);
    assert_eq!(ui.editor().status.generation, 0);

    ui.0.get_by_label("Seeds").focus();
    ui.settle();
    ui.press(Modifiers::NONE, Key::Space);
    assert!(ui.editor().status.is_playing && ui.editor().status.layout.rule == Rule::LIFE);
    ui.press(Modifiers::SHIFT, Key::Plus);
    assert_eq!(ui.editor().status.speed, Speed::PerSecond(25));
}

#[test]
fn the_pointer_hits_the_cell_under_it_at_any_size_and_scale() {
    for (width, height, scale) in [(1280.0, 800.0, 1.0), (1280.0, 800.0, 2.0), (480.0, 420.0, 1.5)]
    {
        let mut ui = Ui::sized(width, height, scale);
        assert!(ui.0.state().0.canvas.rect.contains(Pos2::new(width / 2.0, height / 2.0)));
        ui.draw(&[(-32, -24), (-30, -24), (-30, -23)]);
        ui.drag(PointerButton::Secondary, Modifiers::NONE, &[(-31, -24)]);
        assert_eq!(ui.editor().cells(), [(-32, -24), (-30, -24), (-30, -23)]);
        assert!(
            ui.shows("(-31, -24)") && ui.shows("Empty with 3 live neighbours: it will be born")
        );

        ui.drag(PointerButton::Middle, Modifiers::NONE, &[(0, 0), (5, 5)]);
        ui.drag(PointerButton::Primary, Modifiers::SHIFT, &[(1, 1), (4, 2)]);
        assert_eq!(ui.editor().status.selection, Some(Size::clamped(4, 2).at(1, 1).into()));
    }
}

#[test]
fn every_tab_and_dialog_survives_a_tiny_window() {
    let mut ui = Ui::new();
    let fitted = ui.editor().view.camera;
    for (label, content) in [
        ("Draw", "Brush size"),
        ("Gallery", "Watch Block"),
        ("Lab", "Open the atlas"),
        ("View", "Grid lines"),
        ("F1", "Ctrl+Shift+Z"),
    ] {
        match label {
            "F1" => ui.press(Modifiers::NONE, Key::F1),
            _ => ui.click(label),
        }
        for size in [vec2(40.0, 30.0), vec2(150.0, 120.0), vec2(1280.0, 800.0)] {
            ui.0.set_size(size);
            ui.settle();
        }
        assert!(ui.shows(content), "{label}");
        assert_eq!(ui.editor().view.camera, fitted, "{label}");
    }
}

#[test]
fn the_gallery_stamps_and_opens_but_asks_before_discarding() {
    let mut ui = Ui::new();
    ui.click("Draw");
    ui.click("Stamp Blinker");
    ui.click("Rotate");
    ui.draw(&[(3, 3)]);
    assert_eq!(ui.editor().cells(), [(3, 2), (3, 3), (3, 4)]);

    ui.click("Gallery");
    ui.click("Watch Block");
    ui.draw(&[(-30, 20)]);
    assert_eq!(ui.editor().cells().len(), 3, "a click beside the question only closes it");
    ui.click("Watch Block");
    ui.click("Discard");
    assert!(ui.editor().cells().len() == 4 && ui.editor().status.is_playing);

    ui.click("Lab");
    ui.click("Identify");
    assert!(ui.shows("This world is a still life"));
    ui.click("Small board");
    assert!(ui.shows("32x20 torus") && !ui.shows("This world is a still life"));
}

#[test]
fn wireworld_has_named_pens_a_legend_and_a_count_of_heads() {
    let mut ui = Ui::new();
    ui.click("Wireworld");
    ui.click("Draw");
    ui.0.get_by_role_and_label(Role::Button, "Head").click();
    ui.settle();
    ui.draw(&[(0, 0), (2, 0)]);
    assert!(
        ui.editor().status.count.heads == Some(3.into()) && ui.shows("Heads") && ui.shows("Tail")
    );
    ui.click("View");
    ui.click("Colour-blind safe");
    assert_eq!(ui.editor().settings.palette, Palette::ColourBlindSafe);
}

#[test]
fn go_to_takes_a_number_as_people_write_it() {
    let mut ui = Ui::new();
    ui.click("Go to…");
    ui.type_into("Generation to go to", "soon");
    assert!(ui.shows("Type a whole number"));
    ui.type_into("Generation to go to", "1,103");
    ui.press(Modifiers::NONE, Key::Enter);
    assert!(ui.editor().status.generation == 1103 && !ui.editor().status.is_playing);
    ui.press(Modifiers::NONE, Key::F1);
    assert!(ui.shows("Ctrl+Shift+Z"));
}

#[test]
fn a_typed_name_replaces_a_file_only_by_a_click_and_a_dropped_file_opens() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|why| why.to_string())
        }
    }

    let (folder, mut ui) = (tempfile::tempdir().unwrap(), Ui::new());
    let path = folder.path().join("mine.rle");
    std::fs::write(&path, "#N Domino\n#O Someone\n#C First.\n#C Second.\nx = 2, y = 1\n2o!")
        .unwrap();
    ui.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.clone())));
    ui.settle();
    assert!(
        ui.shows("Domino") && ui.shows("Someone") && ui.shows("First.") && !ui.shows("Second.")
    );
    ui.click("Notes");
    assert_eq!(ui.0.get_by_role(Role::MultilineTextInput).value().unwrap(), "First.\nSecond.");
    ui.click("Cancel");

    ui.draw(&[(4, 4)]);
    ui.0.state_mut().0.dialogs.chooser =
        Some(FileChooser::browser(FileRequest::Save(Subject::Screen), String::new()));
    ui.settle();
    ui.type_into("File name", folder.path().join("mine").to_str().unwrap());
    ui.press(Modifiers::NONE, Key::Enter);
    assert_eq!(Pattern::open(&path).unwrap().wide_cell(4, 4), 0);
    ui.click("Replace");
    assert_eq!(Pattern::open(&path).unwrap().wide_cell(4, 4), 1);
}

#[test]
fn the_status_line_names_the_engine_and_the_file_menu_offers_both_saves() {
    let mut ui = Ui::new();
    assert!(ui.shows("CPU engine"));
    for is_drawn in [false, true] {
        ui.click("File");
        let is_disabled =
            ui.0.get_by_label_contains("Save as last edited").accesskit_node().is_disabled();
        assert!(ui.shows("Save as…") && is_disabled != is_drawn);
        ui.click("File");
        ui.draw(&[(0, 0)]);
    }
}

#[test]
fn the_next_window_has_the_view_settings_and_the_recent_files() {
    let folder = tempfile::tempdir().unwrap();
    let open_window = || {
        let mut ui = Ui::new();
        let preferences = Preferences::load(Some(folder.path()));
        preferences.restore_view(ui.editor());
        ui.0.state_mut().0.preferences = preferences;
        ui
    };
    let mut ui = open_window();
    for label in ["View", "Two colours", "Grid lines"] {
        ui.click(label);
    }
    ui.draw(&[(3, 4)]);
    ui.editor().apply(crate::window::editor::Command::SaveAs(
        Subject::Screen,
        folder.path().join("dot.rle"),
    ));
    ui.settle();

    let mut ui = open_window();
    assert!(ui.editor().settings.palette == Palette::Plain && !ui.editor().view.grid_lines);
    ui.click("File");
    ui.0.get_by_label_contains("Open recent").click();
    ui.settle();
    ui.click("dot.rle");
    assert_eq!(ui.editor().cells(), [(3, 4)]);
}

#[test]
fn one_switch_turns_history_on_and_off_for_the_present_world() {
    let mut ui = Ui::new();
    ui.draw(&[(0, 0), (2, 0)]);
    let drawn = ui.editor().cells();
    ui.click("Keep history");
    assert_eq!(ui.editor().status.layout.rule.to_string(), "LifeHistory");
    assert!(ui.is_on("Keep history") && ui.shows("history"));
    ui.press(Modifiers::NONE, Key::N);
    assert_eq!((ui.editor().cells().len(), ui.editor().status.count.population), (5, 3.into()));
    ui.press(Modifiers::NONE, Key::N);
    ui.click("Keep history");
    assert_eq!(
        (ui.editor().status.layout.rule.to_string(), ui.editor().cells()),
        ("B3/S23".into(), drawn)
    );
}
