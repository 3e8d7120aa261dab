//! The recovery file. Dropping an editor without shutting it down stands for a crash.

use std::path::{Path, PathBuf};

use super::{Command::*, *};
use crate::{
    grid::Region,
    window::{
        editor::{Answer as Reply, LessonStep, Origin, Question, Recover as Offer, Subject},
        lesson::Lesson,
    },
};

impl Rig {
    fn has_offer(&self) -> bool {
        self.status.drawings_on_offer > 0
    }
}

fn window_in(folder: &Path) -> Rig {
    Rig::new(Launch { state_folder: Some(folder.into()), ..launch(&soup(0.0, Edges::Dead)) })
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect()
}

fn recovery_files(folder: &Path) -> Vec<Vec<Cell>> {
    let mut files = files_in(folder);
    files.retain(|path| path.extension().is_some_and(|extension| extension == "rle"));
    let mut drawings: Vec<_> =
        files.iter().map(|path| cells_of(&Pattern::open(path).unwrap())).collect();
    drawings.sort();
    drawings
}

#[test]
fn the_next_window_offers_the_drawing_as_it_was_last_edited() {
    let folder = tempfile::tempdir().unwrap();
    let mut crashed = window_in(folder.path());
    crashed.run([GoTo(9)]);
    crashed.stroke(Tool::Draw, &[(0, 0), (1, 0)]);
    let drawn = crashed.world();
    crashed.run([GoTo(30)]);
    drop(crashed);

    let mut next = window_in(folder.path());
    assert!(next.has_offer());
    next.run([Recover(Offer::Restore)]);
    assert_eq!(next.world(), drawn);
    assert!(next.status.has_unsaved_drawing && !next.has_offer());
    assert_eq!(recovery_files(folder.path()), [[(0, 0), (1, 0)]], "a second crash loses nothing");

    next.run([Undo]);
    assert!(next.world() == drawn && !next.status.can_undo, "Undo stops at the drawing");

    next.run([Quit]);
    assert_eq!(next.status.question, Some(Question::Discard));
    next.run([Answer(Reply::Yes)]);
    assert_eq!(block_on(next.editor.shut_down()).unwrap(), None);
    assert_eq!(files_in(folder.path()), Vec::<PathBuf>::new());
}

#[test]
fn two_windows_leave_each_others_files_alone() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut one = window_in(folder.path());
    one.stroke(Tool::Draw, &[(1, 1)]);
    let mut other = window_in(folder.path());
    assert!(!other.has_offer());
    other.stroke(Tool::Draw, &[(2, 2)]);
    assert_eq!(recovery_files(folder.path()), [[(1, 1)], [(2, 2)]]);

    other.run([SaveAs(Subject::Screen, elsewhere.path().join("saved.rle"))]);
    assert_eq!(recovery_files(folder.path()), [[(1, 1)]]);
}

#[test]
fn an_offer_can_be_put_off_or_deleted_and_is_made_by_one_window_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_str!("../../../../tests/fixtures/recovery-1.rle");
    std::fs::write(folder.path().join("recovery-1.rle"), fixture).unwrap();
    let mut first = window_in(folder.path());
    assert!(first.has_offer() && !window_in(folder.path()).has_offer());
    first.run([Recover(Offer::Later)]);

    let mut second = window_in(folder.path());
    assert!(second.has_offer() && !first.has_offer());
    second.run([Recover(Offer::Discard)]);
    assert!(!second.has_offer() && files_in(folder.path()).is_empty());
}

#[test]
fn a_window_that_is_told_to_end_writes_the_very_last_edit() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = window_in(folder.path());
    editor.stroke(Tool::Draw, &[(1, 1)]);
    editor.apply_now(press((2, 2), Tool::Draw));
    let path = block_on(editor.editor.shut_down()).unwrap().unwrap();
    assert_eq!(cells_of(&Pattern::open(path).unwrap()), [(1, 1), (2, 2)]);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut editor = window_in(&file.path().join("state"));
    editor.stroke(Tool::Draw, &[(1, 1)]);
    assert!(editor.take_error().contains("no recovery file"));
    editor.stroke(Tool::Draw, &[(2, 2)]);
    assert!(editor.take_notice().is_none() && editor.status.is_drawing_at_risk);
}

/// A window that has restored the newest drawing.
fn restored_from(folder: &Path) -> Rig {
    let mut window = window_in(folder);
    window.run([Recover(Offer::Restore)]);
    window
}

#[test]
fn every_kept_drawing_is_offered_and_restoring_one_loses_no_other() {
    let folder = tempfile::tempdir().unwrap();
    for (name, cells) in [("recovery-a.rle", "o!"), ("recovery-b.rle", "2o!")] {
        std::fs::write(folder.path().join(name), format!("x = 2, y = 1\n{cells}")).unwrap();
    }
    let mut window = window_in(folder.path());
    window.run([press((0, 0), Tool::Draw), drag((2, 0)), Release, Clear]);
    let mut populations = [0; 3].map(|_| {
        window.run([Recover(Offer::Restore)]);
        assert_eq!((window.status.drawings_on_offer, window.status.question), (2, None));
        window.cells().len()
    });
    populations.sort();
    assert_eq!((populations, recovery_files(folder.path()).len()), ([1, 2, 3], 3));

    window.run([Recover(Offer::Later)]);
    window.run([Recover(Offer::Discard)]);
    assert!(!window.has_offer() && recovery_files(folder.path()).len() == 2);
}

#[test]
fn a_drawing_comes_back_with_the_rule_and_edges_that_were_chosen_later() {
    let (folder, maze) = (tempfile::tempdir().unwrap(), "maze".parse().unwrap());
    let mut crashed = window_in(folder.path());
    crashed.stroke(Tool::Draw, &[(0, 0), (4, 0)]);
    crashed.run([Step, Step, SetRule(maze), SetEdges(Edges::Wrap)]);
    drop(crashed);

    let mut next = restored_from(folder.path());
    assert_eq!((next.status.layout.rule, next.status.layout.edges), (maze, Edges::Wrap));
    assert_eq!((next.generation(), next.cells().len()), (0, 5));
}

#[test]
fn a_drawing_comes_back_with_its_view_and_its_step_of_a_lesson() {
    let folder = tempfile::tempdir().unwrap();
    let place = LessonStep::first(Lesson::bundled()[0].clone()).after(2).unwrap();
    let mut crashed = window_in(folder.path());
    crashed.run([Study(place.clone()), press((3, 3), Tool::Draw), Release]);
    crashed.zoom(2.0);
    let view = crashed.view.camera.visible();
    drop(crashed);

    let next = restored_from(folder.path());
    assert_eq!((&next.status.origin, next.view.camera.looked_at()), (&Origin::Lesson(place), view));
    assert!(next.status.has_unsaved_drawing);
}

#[test]
fn the_first_format_of_a_view_is_read_and_a_spoiled_one_is_passed_over() {
    let first = include_str!("../../../../tests/fixtures/recovery-1.view");
    let view = Region { x: -8, y: -6, width: 16, height: 12 };
    for (text, view) in [(first, Some(view)), ("lesson=none&view=1,2", None)] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("recovery-1.rle"), "x = 2, y = 1\n2o!").unwrap();
        std::fs::write(folder.path().join("recovery-1.view"), text).unwrap();
        let mut window = restored_from(folder.path());
        assert_eq!((window.cells().len(), window.view.camera.chosen_view()), (2, view));
        assert_eq!(matches!(window.status.origin, Origin::Lesson(_)), view.is_some());
    }
}

#[test]
fn a_download_leaves_the_recovery_file_and_a_second_one_leaves_the_drawing_saved() {
    let (folder, downloads) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut page = window_in(folder.path());
    page.editor.saves.are_downloads = true;
    page.stroke(Tool::Draw, &[(1, 1)]);
    page.run([
        SaveAs(Subject::Screen, downloads.path().join("g.rle")),
        Step,
        Save(Subject::Screen),
    ]);
    assert!(!page.status.has_unsaved_drawing && !page.status.is_drawing_at_risk);
    assert_eq!(recovery_files(folder.path()), [[(1, 1)]]);
}
