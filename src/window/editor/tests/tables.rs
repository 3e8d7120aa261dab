//! A rule table that is opened, and then edited on disk.

use std::fs;

use super::*;

#[test]
fn a_table_reloads_when_its_file_changes_and_a_faulty_one_is_only_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Mine.rule");
    // Each version has another length, since a file's time may be coarse.
    let write = |states: u16, transitions: &str| {
        let head = "@RULE Mine\n@TABLE\nneighborhood:vonNeumann\nsymmetries:none";
        fs::write(&path, format!("{head}\nn_states:{states}\n{transitions}")).unwrap();
    };
    let states = |editor: &Rig| editor.status.layout.rule.states();
    write(3, "100002");
    let mut editor = editor(&pattern("o!"));
    editor.run([Command::Open(path.clone()), Command::Step]);
    assert_eq!((states(&editor), editor.status.generation), (3, 1));

    write(3, "100002\n2,0,0,0,0,x");
    let complains = |editor: &Rig| {
        editor.notice.as_ref().is_some_and(|(notice, _)| notice.words().contains("line 7"))
    };
    editor.work_until(complains);
    assert_eq!(states(&editor), 3);

    write(5, "100002\n200004");
    editor.work_until(|editor| states(editor) == 5);
    editor.run([Command::Step]);
    assert_eq!(editor.world().pattern().wide_cell(0, 0), 4);
}
