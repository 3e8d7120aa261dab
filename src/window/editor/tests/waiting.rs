//! Commands that are given during a long wait.

use super::{Command::*, *};
use crate::{
    rule::Rule,
    window::editor::{Activity, Subject},
};

/// An editor that is on its way to a generation that it will never reach.
fn seeking() -> Rig {
    let mut editor = editor(&pattern(GLIDER).size(Size::clamped(64, 48)));
    editor.editor.patience.time = Duration::from_millis(20);
    editor.apply(GoTo(u128::MAX));
    editor.work_until(|editor| editor.status.activity.is_some());
    editor
}

#[test]
fn clear_and_reset_end_a_long_seek() {
    for (command, cells) in [(Clear, 0), (Reset, 5)] {
        let mut editor = seeking();
        editor.run([command]);
        assert_eq!((editor.generation(), editor.cells().len()), (0, cells));
    }
}

#[test]
fn an_edit_or_a_save_is_refused_at_once_and_does_not_happen_after_stop() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("late.rle");
    let stroke = vec![press((9, 9), Tool::Draw), drag((20, 9)), Release];
    let others = [SetRule(Rule::WIREWORLD), SaveAs(Subject::Screen, path.clone())];
    let mut editor = seeking();
    for commands in others.map(|command| vec![command]).into_iter().chain([stroke]) {
        commands.into_iter().for_each(|command| editor.apply(command));
        editor.work();
        assert!(editor.take_error().contains("not done"));
        assert!(matches!(editor.status.activity, Some(Activity::Seeking(_))));
    }
    editor.run([Escape]);
    assert!(editor.cells().len() == 5 && editor.status.layout.rule == Rule::LIFE && !path.exists());
}

#[test]
fn a_command_that_came_before_the_wait_proved_long_is_refused_then() {
    let mut editor = editor(&pattern(GLIDER).size(Size::clamped(64, 48)));
    editor.editor.patience.time = Duration::from_millis(20);
    editor.apply(GoTo(u128::MAX));
    editor.apply(SetRule(Rule::WIREWORLD));
    editor.work_until(|editor| editor.notice.is_some());
    editor.run([Escape]);
    assert_eq!(editor.status.layout.rule, Rule::LIFE);
}

#[test]
fn while_a_file_is_slow_to_open_an_edit_is_refused_and_clear_gives_the_file_up() {
    let mut editor = editor(&pattern(GLIDER));
    editor.editor.patience.time = Duration::from_millis(20);
    let (release, gate) = std::sync::mpsc::channel::<()>();
    let load = move || {
        gate.recv().map_or_else(|_| Opening::new(&soup(0.5, Edges::Wrap)), |()| unreachable!())
    };
    editor.editor.open(load).unwrap();
    editor.apply(press((9, 9), Tool::Draw));
    editor.work_until(|editor| editor.notice.is_some());
    assert_eq!((editor.status.activity, editor.cells().len()), (Some(Activity::Opening), 5));
    editor.run([Clear]);
    drop(release);
    editor.settle();
    assert_eq!(editor.cells(), []);
}
