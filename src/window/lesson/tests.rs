use std::{collections::BTreeSet, fs};

use super::*;
use crate::{
    engine::Engine,
    grid::{Edges, Point, Size},
    rule::Rule,
    universe::Simulation,
    window::{
        gallery_words::tests::{assert_translated, numbers_in},
        locale::Language,
    },
};

/// What fits the window's side panel.
const MOST_WORDS: usize = 62;
const FIXTURE: &str = include_str!("../../../tests/fixtures/teacher-1.lesson");

fn bundled() -> [Lesson; 4] {
    BUNDLED_FILES.map(|text| Lesson::read(text, Source::Bundled).unwrap())
}

fn steps() -> impl Iterator<Item = Step> {
    bundled().into_iter().flat_map(|lesson| lesson.steps)
}

/// Opens a lesson with these bytes, which has the pattern `my ship.rle` beside it.
fn open(bytes: impl AsRef<[u8]>) -> Result<Lesson> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.lesson.txt");
    fs::write(folder.path().join("my ship.rle"), "bo$2bo$3o!").unwrap();
    fs::write(&path, bytes).unwrap();
    Lesson::open(&path).inspect(|_| assert!(is_lesson_file(&path)))
}

#[test]
fn every_figure_of_every_lesson_is_true() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/lessons")).unwrap();
    assert_eq!(files.count(), Lesson::bundled().len());
    for lesson in bundled() {
        lesson.verify(Work::ALLOWED).unwrap_or_else(|why| panic!("{}: {why}", lesson.title()));
    }
}

#[test]
fn a_text_states_no_figure_that_nothing_checks() {
    const NUMBER_WORDS: &str = "two three four five six seven eight nine ten eleven twelve twenty \
        thirty hundred thousand";
    for step in steps() {
        let (world, warnings) = step.setup.snapshot().unwrap();
        assert_eq!(warnings, [""; 0], "{}", step.title());
        let mut known = BTreeSet::new();
        for check in &step.checks {
            known.extend(check.stated.iter().map(|number| number.unsigned_abs()));
            known.insert(check.generation);
        }
        known.extend(
            step.setup.size.iter().flat_map(|it| [it.width(), it.height()].map(u128::from)),
        );
        for word in step.text().split(' ').map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()))
        {
            assert!(!NUMBER_WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word)), "{word}");
            match word.contains("/S") {
                true => assert_eq!(word.parse::<Rule>().unwrap(), world.rule),
                false => numbers_in(word, Language::ENGLISH).iter().for_each(|number| {
                    assert!(known.contains(number), "{}: {number}", step.title());
                }),
            }
        }
    }
}

#[test]
fn every_language_has_every_step_and_keeps_it_short() {
    bundled().iter().for_each(|lesson| assert_translated(&lesson.title));
    let mut titles = BTreeSet::new();
    for step in steps() {
        assert!(titles.insert(step.title()), "a title names its translation, so it stands once");
        [&step.title, &step.text].into_iter().for_each(assert_translated);
        for language in Language::all() {
            language.make_current();
            assert!(step.text().split(' ').count() <= MOST_WORDS, "{}", step.text());
        }
        Language::ENGLISH.make_current();
    }
}

#[test]
fn day_and_night_keeps_an_inverted_soup_inverted_and_life_does_not() {
    for (rule, is_symmetric) in [("day-and-night", true), ("life", false)] {
        let [mut day, night] = ["Day & Night", "Night & Day"].map(|title| {
            let step = steps().find(|step| step.title() == title).unwrap();
            let setup = step.setup.rule(rule.parse().unwrap());
            let mut simulation = Simulation::new(&setup, Engine::Cpu).unwrap();
            simulation.wide_step(step.stop.unwrap()).unwrap();
            simulation.dense_snapshot().unwrap().cells.grid
        });
        day.invert();
        assert_eq!(day == night, is_symmetric);
    }
}

#[test]
fn a_teachers_file_opens_however_it_was_saved() {
    let lesson = open(FIXTURE).unwrap();
    Language::named("es").unwrap().make_current();
    let [ship, wire, soup, blank] = &lesson.steps[..] else { panic!("{lesson:?}") };
    assert_eq!([lesson.title(), ship.title()], ["The Game of Life", "Spaceships"]);
    assert_eq!(ship.text(), "Mira la nave: ¿adónde va?\n\nIt is back at generation 48.");
    assert_eq!((ship.speed, ship.stop, ship.shows_neighbours), (12, Some(48), true));
    assert_eq!((ship.setup.size, ship.setup.edges), (Size::new(12, 12).ok(), Some(Edges::Wrap)));
    assert_eq!(wire.setup.notes().probes[0].cell, Point::new(4, 0));
    assert_eq!((soup.stop, blank.setup.soup_recipe()), (None, Some((0.0, 1))));

    let utf16 = FIXTURE.replace('\n', "\r\n");
    let utf16 = [0xfeff].into_iter().chain(utf16.encode_utf16()).flat_map(u16::to_le_bytes);
    for bytes in [
        format!("\u{feff}{}", FIXTURE.replace('\n', " \t\r\n")).into_bytes(),
        FIXTURE.replace('\n', "\r").replace("Step:", "STEP :").replace("  ", "\t").into_bytes(),
        FIXTURE.replace("eighbour", "eighbor").replace("yes", "Yes").trim_end().into(),
        utf16.collect(),
    ] {
        let contents = |lesson: &Lesson| -> Vec<_> {
            let of = |it: &Step| (it.text(), it.setup.snapshot().unwrap(), it.shows_neighbours);
            lesson.steps.iter().map(of).collect()
        };
        assert_eq!(contents(&open(bytes).unwrap()), contents(&lesson));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let many_steps = "Step: S\nText: T\n".repeat(MOST_STEPS);
    for (lines, line, cause) in [
        ("and so on", 4, "Indent it"),
        ("Sped: 4", 4, "Speed"),
        ("Speed: 0", 4, "from 1 up"),
        ("Stop: 1.103", 4, "whole number"),
        ("Stop:", 4, "nothing follows `Stop:`"),
        ("Rule: B9/S", 4, "8 neighbours"),
        ("Size: 4000x4", 4, "2048"),
        ("Rule: B3/S23:T65536,65536", 2, "2048"),
        ("Cells:\n  x = 1, y = 1, rule = B3/S23:P4,65536\n  o!", 2, "2048"),
        ("Cells:\n  o4000bo!\nEdges: dead", 2, "2048"),
        ("Pattern: acron", 4, "beside the lesson"),
        ("Pattern: acorn\nSoup: 5%", 5, "`Pattern:` already, on line 4"),
        ("Pattern: acorn\nSize: 4x4", 2, "7x3"),
        ("Pattern: acorn\nInvert: yes", 5, "with a size"),
        ("Soup: 12,5%", 4, "30%"),
        ("Seed: 3", 4, "`Soup:`"),
        ("At: 1,1", 4, "no pattern"),
        ("Neighbours: sí", 4, "yes or no"),
        ("Cells:\n  .O.\n# a remark\n  .Q.\n  OOO", 7, "Q"),
        ("Size: 8x8\nProbe: A=9,0", 5, "outside the grid"),
        ("Check: mass = 4", 4, "population"),
        ("Check: pulses of A = 4", 4, "no probe"),
        ("Pattern: glider\n\nCheck: population = 6 at 8", 6, r#"gives "5", not "6""#),
        ("Pattern: block\nCheck: period = 2", 5, r#"gives "1", not "2""#),
        ("Pattern: glider\nSize: 40x40\nCheck: period = 320", 6, r#"gives "160""#),
        ("Pattern: diehard\nCheck: settling = 120 at 140", 5, r#"gives "130""#),
        ("Goal: Y = A", 4, "Wireworld"),
        ("Rule: wireworld\nProbe: A=0,0\nGoal: Y = A", 6, r#"no probe is named "Y""#),
        ("Rule: wireworld\nGoal: Y = A\n  Z = A + B", 6, "no sign of a formula"),
        ("Step: Next", 4, "no `Text:`"),
        ("Lesson: Another", 4, "only one"),
        (&many_steps, 202, "100 steps"),
    ] {
        let message =
            open(format!("Lesson: L\nStep: S\nText: T\n{lines}")).unwrap_err().to_string();
        let place = message.split_once("mine.lesson.txt: line ").unwrap().1;
        assert!(place.starts_with(&line.to_string()) && place.contains(cause), "{message}");
    }
    for (bytes, cause) in [
        (&b""[..], "starts with its title"),
        (b"Step: S", "line 1: a lesson starts"),
        (b"Lesson: L", "line 1: the lesson has no steps"),
        (b"Lesson: L\nSize: 4x4", "line 2: a `Step:`"),
        (b"\nLesson: Ca\xf1ones", "line 2: a letter cannot be read"),
        (&[b'#'; MOST_BYTES + 1], "limit of 1 MiB"),
    ] {
        let message = open(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_checks_share_a_limit_of_work() {
    let verify = |checks: &str| {
        let text = format!("Lesson: L\nStep: S\nText: T\nPattern: glider\nSize: 64x64\n{checks}");
        Lesson::read(&text, Source::Bundled).unwrap().verify(Work(10_000_000))
    };
    let check = "Check: population = 5 at 1000\n";
    verify(check).unwrap();
    for (checks, line) in [(check.repeat(2), 7), (check.replace("1000", "1e30"), 6)] {
        let cause = "the checks up to this one take more than the limit of work";
        assert_eq!(verify(&checks).unwrap_err().to_string(), format!("line {line}: {cause}"));
    }
}

#[test]
fn each_challenge_has_room_for_a_solution_and_does_not_begin_with_one() {
    let stop = &false.into();
    let challenges =
        BUNDLED_FILES[2].split("\nGoal:").skip(1).map(|rest| rest.split("\n\n").next().unwrap());
    let steps = Vec::from_iter(steps().filter(|step| step.goal.is_some()));
    assert_eq!(steps.len(), 8);
    for (step, formulas) in steps.iter().zip(challenges) {
        let (solution, goal) =
            (crate::circuit(formulas, stop).unwrap(), step.goal.as_ref().unwrap());
        let size = step.setup.size.unwrap();
        assert!(
            solution.width + 8 <= size.width() && solution.height <= size.height(),
            "{formulas}"
        );
        let start = step.setup.snapshot().unwrap().0.to_pattern(step.setup.notes());
        let (inputs, outputs) = (Some(goal.inputs().to_vec()), Some(goal.outputs().to_vec()));
        let table =
            crate::truth(&start, &crate::TruthOptions { inputs, outputs, delay: None }, stop);
        assert!(table.unwrap().rows().ne(goal.rows()), "{formulas}");
    }
}

#[test]
fn a_step_that_the_window_saved_keeps_its_goal() {
    let lesson = open(include_str!("../../../tests/fixtures/challenge-1.lesson")).unwrap();
    let goal = lesson.steps[0].goal.as_ref().unwrap();
    assert_eq!(Vec::from_iter(goal.rows()), [[0, 0], [1, 1]]);
    assert!(lesson.steps[0].setup.notes().probes[0].is_input);
}

#[test]
fn a_pattern_is_no_lesson() {
    assert!(!is_lesson_file(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/tub.rle"))));
    assert!(is_lesson_file(Path::new("missing.LESSON")));
}
