//! The window in Spanish.

use super::*;
use crate::{
    pattern::format::EXAMPLE_TABLES,
    rule::{LARGER_PRESETS, NAMED_SHAPES, PRESETS},
    window::{
        app::actions,
        editor::{Origin, state_name},
        lesson::Lesson,
        locale::Text,
    },
};

fn in_spanish() -> Ui {
    let mut ui = Ui::new();
    ui.click("View");
    ui.click("Español");
    ui
}

#[test]
fn every_language_has_the_names_whose_english_is_data() {
    let rules = PRESETS.iter().map(|preset| preset.title).chain(LARGER_PRESETS.map(|one| one.0));
    let rules = rules.chain(EXAMPLE_TABLES.map(|one| one.0.trim_start_matches("Example-")));
    let mut names: Vec<_> =
        rules.flat_map(|name| [Text::name("rule", name), Text::about("rule", name, "")]).collect();
    names.extend(NAMED_SHAPES.map(|(_, name)| Text::name("shape", name)));
    names.extend(Palette::ALL.map(|(_, name)| Text::name("palette", name)));
    let built_in = ["LifeHistory", "LifeSuper", "LifeInvestigator", "Hutton32"]
        .map(|name| name.parse().unwrap());
    for rule in EXAMPLE_TABLES
        .map(|(_, table, _)| Rule::from_table(table).unwrap())
        .into_iter()
        .chain(built_in)
    {
        names.extend((0..rule.states()).map(|state| state_name(rule, state as u8)));
    }
    for language in Language::all().filter(|&language| language != Language::ENGLISH) {
        let missing: Vec<_> = names.iter().filter(|name| !name.is_in(language)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
    for action in actions::ALL {
        assert!(!action.label().starts_with("action-") && !action.help().starts_with("action-"));
    }
}

#[test]
fn the_language_changes_at_once_and_is_remembered() {
    let (folder, mut ui) = (tempfile::tempdir().unwrap(), Ui::new());
    ui.0.state_mut().0.preferences = Preferences::load(Some(folder.path()));
    ui.draw(&[(0, 0), (2, 0)]);
    ui.click("View");
    ui.click("Español");
    ui.draw(&[(1, 0)]);
    assert!(ui.shows("Viva con 2 vecinas vivas: sobrevive") && ui.shows("Mundo nuevo"));
    assert_eq!(Preferences::load(Some(folder.path())).language(), Language::named("es"));
    for (tab, words) in [("Mundo", "Día y noche"), ("Galería", "Ver Bloque")] {
        ui.click(tab);
        assert!(ui.shows(words), "{words}");
    }
    ui.press(Modifiers::NONE, Key::F1);
    assert!(ui.shows("Espacio"));
}

#[test]
fn numbers_are_read_as_the_language_writes_them_and_others_are_refused() {
    let fill = |ui: &mut Ui, typed: &str| {
        ui.0.get_by_role_and_label(Role::SpinButton, &tr!("soup-density")).focus();
        ui.settle();
        ui.press(Modifiers::COMMAND, Key::A);
        ui.0.input_mut().events.push(Event::Text(typed.into()));
        ui.settle();
        ui.press(Modifiers::NONE, Key::Enter);
        let was_refused = ui.editor().notice.is_some();
        ui.click(&tr!("soup-fill"));
        (was_refused, ui.editor().status.title())
    };
    let (was_refused, title) = fill(&mut Ui::new(), "12,5");
    assert!(was_refused && title.contains("25%"), "{title}");

    let mut ui = in_spanish();
    ui.click("Mundo");
    let (was_refused, title) = fill(&mut ui, "12,5");
    assert!(!was_refused && title.contains("12,5 %"), "{title}");
    ui.click("Ir a…");
    ui.type_into("Generación de destino", "1,103");
    assert!(ui.shows("Escribe un número entero"));
    ui.type_into("Generación de destino", "1.103");
    ui.press(Modifiers::NONE, Key::Enter);
    assert!(ui.editor().status.generation == 1103 && ui.shows("1.103"));
}

#[test]
fn each_lesson_can_be_followed_to_its_end() {
    let mut ui = in_spanish();
    ui.click("Taller");
    for lesson in Lesson::bundled() {
        ui.click(&format!("Empezar {}", lesson.title()));
        for step in &lesson.steps {
            assert!(ui.shows(step.text().lines().next().unwrap()), "{}", step.title());
            assert_eq!(ui.editor().settings.shows_neighbours, step.shows_neighbours);
            ui.click("Siguiente");
        }
        ui.click("Dejar");
        assert_eq!(ui.editor().status.origin, Origin::Other);
    }
}

#[test]
fn a_long_title_wraps_beside_the_buttons_of_a_phone() {
    const TITLE: &str = "La bellota entre paredes";
    Language::named("es").unwrap().make_current();
    let mut ui = Ui::sized(390.0, 844.0, 2.0);
    ui.study(|place| place.step().title() == TITLE);
    let is_whole_title = |clipped: &egui::epaint::ClippedShape| matches!(&clipped.shape, egui::Shape::Text(text) if text.galley.text() == TITLE && !text.galley.elided);
    assert!(ui.0.output().shapes.iter().any(is_whole_title));
    let [title, button] = [TITLE, "Anterior"].map(|label| ui.0.get_by_label(label).rect());
    assert!(title.right() <= button.left());
}

#[test]
fn clear_ends_the_stop_of_a_step() {
    let mut ui = Ui::new();
    ui.study(|place| place.step().stop == Some(1));
    assert!(ui.shows("Play stops at generation 1"));
    ui.click("Clear");
    ui.draw(&[(0, 0), (2, 0)]);
    assert!(!ui.shows("Play stops"));
    ui.click("Play");
    ui.editor().work_until(|editor| editor.status.generation > 1);
}

#[test]
fn chinese_japanese_and_emoji_come_from_the_systems_fonts() {
    const TITLE: &str = "生命あ🦀\u{10FFFD}";
    let mut ui = Ui::new();
    // As in the real window. The harness would panic at the last letter.
    ui.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    ui.click("New world");
    ui.type_into("Title", TITLE);
    ui.click("OK");
    let title = ui.0.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.galley.text() == TITLE => Some(&text.galley.rows[0]),
        _ => None,
    });
    let pictures: Vec<_> = title.unwrap().glyphs.iter().map(|glyph| glyph.uv_rect).collect();
    // No font has the last, so that one is a box.
    let (missing, letters) = pictures.split_last().unwrap();
    let is_drawn = letters.iter().all(|letter| !letter.is_nothing() && letter.size != missing.size);
    assert!(is_drawn, "this needs a Chinese font and an emoji font, which tests/run installs");
}
