use super::{Command::*, *};
use crate::{
    export::palette::{MAX_AGE, Palette},
    pattern::gallery,
    rule::Rule,
    window::{
        editor::{
            Activity, Answer as Reply, FileRequest, LessonStep, Question,
            Subject::{Drawing, Screen},
        },
        lesson::Lesson,
    },
};

fn with_a_drawing() -> Rig {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.stroke(Tool::Draw, &[(0, 0), (5, 0)]);
    editor
}

#[test]
fn a_drawing_is_not_discarded_unasked() {
    let acorn = gallery::find("acorn").unwrap();
    let lesson = LessonStep::first(Lesson::bundled()[0].clone());
    for command in [Show(acorn), Study(lesson), Fill { density: 0.5, seed: 1 }, Quit] {
        let mut editor = with_a_drawing();
        let drawn = editor.world();
        editor.run([command]);
        assert!(editor.status.question == Some(Question::Discard));
        assert!(editor.world() == drawn && !editor.has_closed());
        editor.run([Answer(Reply::Yes)]);
        assert!(editor.world() != drawn || editor.has_closed());
    }
}

#[test]
fn saving_first_goes_on_only_once_the_file_is_written() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), with_a_drawing());
    editor.run([Quit, Save(Drawing)]);
    assert_eq!(editor.take_request(), Some(WindowRequest::ChooseFile(FileRequest::Save(Drawing))));
    editor.run([SaveAs(Drawing, folder.path().join("missing/drawing.rle"))]);
    assert!(editor.take_error().contains("drawing.rle") && !editor.has_closed());
    let path = folder.path().join("drawing.rle");
    editor.run([SaveAs(Drawing, path.clone())]);
    assert!(editor.has_closed());
    assert_eq!(Pattern::open(path).unwrap(), editor.world().pattern());
}

#[test]
fn save_writes_again_where_it_was_told_to_but_never_over_the_opened_file() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), with_a_drawing());
    let [opened, saved] = ["opened.rle", "saved.rle"].map(|name| folder.path().join(name));
    editor.run([SaveAs(Screen, saved.clone()), Step, Save(Screen)]);
    assert_eq!(editor.take_request(), None);
    assert_eq!(Pattern::open(&saved).unwrap().generation, 1);

    std::fs::write(&opened, "#N Mine\n#O Me\n#C Slow.\nx = 3, y = 3\nbo$2bo$3o!").unwrap();
    editor.run([Open(opened)]);
    editor.run([Answer(Reply::Yes), Save(Screen)]);
    assert_eq!(editor.take_request(), Some(WindowRequest::ChooseFile(FileRequest::Save(Screen))));
    editor.run([SaveAs(Screen, saved.clone())]);
    assert_eq!(editor.status.title(), "Mine");
    assert_eq!(Pattern::open(&saved).unwrap().author(), Some("Me"));
}

/// The drawing of [`with_a_drawing`] is unsaved, and "Save first" puts it in a file as it was made.
fn assert_quitting_saves_the_drawing(mut editor: Rig, generation: u64, why: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drawing.rle");
    editor.run([Quit]);
    assert_eq!(editor.status.question, Some(Question::Discard), "{why}");
    editor.run([Save(Drawing)]);
    assert_eq!(editor.take_request(), Some(WindowRequest::ChooseFile(FileRequest::Save(Drawing))));
    editor.run([SaveAs(Drawing, path.clone())]);
    let saved = Pattern::open(path).unwrap();
    assert_eq!(cells_of(&saved), Vec::from_iter((0..6).map(|x| (x, 0))), "{why}");
    assert!(saved.generation == u128::from(generation) && editor.has_closed(), "{why}");
}

#[test]
fn a_drawing_is_unsaved_until_a_file_holds_it_whatever_has_become_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let save = || SaveAs(Screen, folder.path().join("screen.rle"));
    for (why, commands) in [
        ("it has died", vec![GoTo(60)]),
        ("the file holds what it became", vec![GoTo(22), save()]),
        ("the file that held it was replaced", vec![save(), GoTo(60), save()]),
        ("the file holds the time before it", vec![Back, save()]),
        ("a change of rule has left it behind", vec![Back, SetRule(Rule::WIREWORLD)]),
        ("it was reset", vec![Reset]),
        ("it was cleared", vec![Clear, Step, save()]),
        ("it was undone and redone", vec![Undo, Redo, GoTo(60)]),
    ] {
        let mut editor = editor(&soup(0.0, Edges::Wrap));
        editor.run([GoTo(20)]);
        editor.stroke(Tool::Draw, &[(0, 0), (5, 0)]);
        for command in commands {
            editor.run([command]);
        }
        assert_quitting_saves_the_drawing(editor, 20, why);
    }
}

#[test]
fn a_drawing_outlasts_the_steps_of_undo_that_held_it() {
    let mut editor = with_a_drawing();
    editor.editor.world.history.budget = 0;
    editor.run([Clear, Clear, Clear]);
    assert_quitting_saves_the_drawing(editor, 0, "undo has forgotten it");
}

#[test]
fn a_drawing_that_was_saved_undone_or_discarded_is_not_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let [first, later] = ["first.rle", "later.rle"].map(|name| folder.path().join(name));
    for commands in [
        vec![SaveAs(Screen, first), GoTo(60), SaveAs(Screen, later), Clear],
        vec![Undo],
        vec![Fill { density: 0.5, seed: 1 }, Answer(Reply::Yes)],
    ] {
        let mut editor = with_a_drawing();
        for command in commands.into_iter().chain([Quit]) {
            editor.run([command]);
        }
        assert!(editor.has_closed());
    }
    let mut editor = with_a_drawing();
    for command in [Fill { density: 0.5, seed: 1 }, Answer(Reply::Yes), Undo] {
        editor.run([command]);
    }
    assert_quitting_saves_the_drawing(editor, 0, "Undo has brought it back");
}

#[test]
fn saving_the_screen_does_not_replace_a_file_that_was_made_for_the_drawing() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), with_a_drawing());
    let [screen, drawing] = ["screen.rle", "drawing.rle"].map(|name| folder.path().join(name));
    editor.run([
        GoTo(3),
        SaveAs(Screen, screen.clone()),
        SaveAs(Drawing, drawing.clone()),
        Step,
        Save(Screen),
    ]);
    assert_eq!([screen, drawing].map(|path| Pattern::open(path).unwrap().generation), [4, 0]);
}

#[test]
fn a_picture_of_a_very_late_generation_is_made_at_once() {
    let (folder, mut editor) =
        (tempfile::tempdir().unwrap(), editor(&pattern("3o!").size(Size::DEFAULT)));
    let path = folder.path().join("late.png");
    editor.run([GoTo(1_000_000_000_000), Export(path.clone())]);
    assert!(path.exists());
}

#[test]
fn a_new_rule_makes_a_saved_drawing_unsaved() {
    let (folder, maze) = (tempfile::tempdir().unwrap(), "maze".parse().unwrap());
    for generation in [0, 2] {
        let (mut editor, path) = (with_a_drawing(), folder.path().join("a.rle"));
        editor.run([SaveAs(Screen, path.clone()), GoTo(generation)]);
        assert!(!editor.status.has_unsaved_drawing);
        editor.run([SetRule(maze), Quit]);
        assert_eq!(editor.status.question, Some(Question::Discard));
        editor.run([Save(Drawing)]);
        let saved = Pattern::open(path).unwrap();
        assert_eq!((saved.rule, saved.generation, cells_of(&saved).len()), (maze, 0, 6));
    }
}

#[test]
fn a_drawing_opens_as_the_same_world_from_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for extension in crate::pattern::format::WRITTEN_EXTENSIONS {
        let (mut editor, path) = (with_a_drawing(), folder.path().join(format!("x.{extension}")));
        editor.run([SetRule("highlife".parse().unwrap()), SaveAs(Screen, path.clone())]);
        let saved = editor.world();
        assert!(!editor.status.has_unsaved_drawing, "{extension}");
        editor.run([SetEdges(Edges::Open), Clear, Open(path)]);
        assert_eq!(editor.world(), saved, "{extension}");
    }
}

#[test]
fn an_edit_in_the_past_says_that_it_leaves_a_later_drawing_behind() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.run([GoTo(20), press((0, 0), Tool::Draw), Release, GoTo(7)]);
    assert_eq!(editor.take_notice(), None);
    editor.stroke(Tool::Draw, &[(5, 5)]);
    assert!(editor.take_notice().unwrap().contains("after generation 7 is left behind"));
}

#[test]
fn what_is_drawn_in_place_of_an_erased_pattern_is_not_its_authors() {
    let folder = tempfile::tempdir().unwrap();
    let saved_notes = |editor: &mut Rig| {
        editor.run([SaveAs(Screen, folder.path().join("a.rle"))]);
        Pattern::open(folder.path().join("a.rle")).unwrap().notes
    };
    let gun = Pattern::load("gosper-gun").unwrap();
    let mut editor = editor(&Setup::pattern(gun.clone()));
    editor.stroke(Tool::Erase, &[(0, 0)]);
    assert_eq!(saved_notes(&mut editor), gun.notes, "most of it is still there");
    editor.run([SelectAll, Delete, Escape, press((0, 0), Tool::Draw), Release]);
    assert_eq!(saved_notes(&mut editor), Default::default());
    editor.run([Undo, Undo]);
    assert_eq!(saved_notes(&mut editor), gun.notes);

    let mut board = self::editor(&pattern("#N Homework\nx = 0, y = 0, rule = B3/S23:T9,9\n!"));
    board.stroke(Tool::Erase, &[(0, 0)]);
    assert_eq!(board.status.title(), "Homework");
}

#[test]
fn quitting_shows_that_it_waits_for_an_export_and_asks_about_what_is_drawn_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor(&pattern(GLIDER).size(Size::clamped(33, 31)));
    editor.settings.export.generations = u64::MAX;
    editor.settings.export.every = std::num::NonZeroU64::MAX;
    editor.apply(Export(folder.path().join("endless.gif")));
    editor.apply(Quit);
    editor.work_until(|editor| editor.status.activity == Some(Activity::ExportingBeforeClosing));
    editor.run([press((0, 0), Tool::Draw), Release, Escape]);
    assert!(editor.status.question == Some(Question::Discard) && !editor.has_closed());
}

#[test]
fn a_bad_file_shows_its_error_and_asks_nothing() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), with_a_drawing());
    let (drawn, page) = (editor.world(), folder.path().join("page.rle"));
    std::fs::write(&page, "<!DOCTYPE html><html>Not found</html>").unwrap();
    for path in [page, folder.path().join("missing.rle"), folder.path().into()] {
        editor.run([Open(path)]);
        assert!(!editor.take_error().is_empty() && editor.status.question.is_none());
    }
    assert_eq!(editor.world(), drawn);
}

#[test]
fn a_fill_gives_the_soup_that_the_command_line_gives() {
    let mut editor = editor(&soup(0.0, Edges::Dead));
    editor.run([Fill { density: 0.4, seed: 7 }, Step]);
    assert_eq!(editor.world(), stepped(soup(0.4, Edges::Dead).dense(), 1));
}

#[test]
fn a_picture_has_the_ages_on_screen_and_an_animation_its_frames() {
    let folder = tempfile::tempdir().unwrap();
    let [picture, animation] = ["a.png", "a.gif"].map(|name| folder.path().join(name));
    let mut editor = editor(&pattern("2o$2o!").size(Size::clamped(6, 6)));
    editor.settings.export.scale = 1;
    editor.settings.export.margin = 0;
    editor.settings.palette = Palette::ColourBlindSafe;
    editor.run([GoTo(40), Export(picture.clone())]);
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(picture).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = [0; 6 * 6 * 3];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(
        pixels[(3 * 6 + 3) * 3..][..3],
        Palette::ColourBlindSafe.colour(Rule::LIFE, 1, MAX_AGE)
    );

    editor.settings.export.generations = 4;
    editor.run([
        Clear,
        press((-1, 0), Tool::Draw),
        drag((1, 0)),
        Release,
        Export(animation.clone()),
    ]);
    let frames = gif::Decoder::new(std::fs::File::open(animation).unwrap()).unwrap();
    assert_eq!((frames.into_iter().count(), editor.generation()), (5, 0));
}

#[test]
fn identify_takes_the_selection_or_else_everything() {
    let mut editor = with_a_drawing();
    editor.run([Identify]);
    assert!(editor.take_text().contains("This world dies out"));
    editor.stroke(Tool::Select, &[(0, -1), (2, 1)]);
    editor.run([Identify]);
    assert!(editor.take_text().ends_with("period 2. Its name: blinker."));
}

#[test]
fn identify_lists_the_objects_of_ash_and_knows_a_gun() {
    for (name, expected) in [
        ("r-pentomino", "at generation 1,103. It has 25 objects: 8 × block, 6 × glider, "),
        ("gosper-gun", "is a gun with period 30. In each period it emits 1 × glider."),
    ] {
        let mut editor = editor(&Setup::pattern(Pattern::load(name).unwrap()));
        editor.run([Identify]);
        let answer = editor.take_text();
        assert!(answer.contains(expected), "{answer}");
    }
}
