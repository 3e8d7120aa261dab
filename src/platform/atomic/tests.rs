use std::fs::{self, File};

use super::{
    replacement::{TemporaryName, retry},
    *,
};

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, "old").unwrap();
    let outcome = write_atomically(&path, |out| {
        out.write_all(&[b'o'; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(outcome.unwrap_err().to_string().contains("a.rle"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(names_in(folder.path()), ["a.rle"]);
}

#[test]
fn named_temporary_files_are_distinct_and_go_when_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let make = || TemporaryName::make(folder.path(), |path| File::create_new(path)).unwrap();
    let both = [make(), make()];
    assert_eq!(names_in(folder.path()).len(), 2);
    drop(both);
    assert_eq!(names_in(folder.path()), [""; 0]);
}

#[test]
fn a_file_that_cannot_take_its_place_is_kept_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let mut file = PendingFile::create(&path).unwrap();
    file.write_all(b"a week's work").unwrap();
    fs::create_dir(&path).unwrap();
    let message = file.commit().unwrap_err().to_string();

    let rescued = format!("rescued-{}-a.rle", std::process::id());
    assert_eq!(names_in(folder.path()), ["a.rle", &rescued]);
    assert_eq!(fs::read_to_string(folder.path().join(&rescued)).unwrap(), "a week's work");
    assert!(message.ends_with(&rescued), "{message}");
}

#[test]
fn a_busy_file_is_tried_again_but_not_for_ever() {
    for (busy_for, succeeds) in [(0, true), (2, true), (3, false)] {
        let mut calls = 0;
        let outcome = retry(3, || {
            calls += 1;
            if calls > busy_for { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
        });
        assert_eq!((outcome.is_ok(), calls), (succeeds, (busy_for + 1).min(3)));
    }
}

#[test]
#[cfg(unix)]
fn links_stay_links_whether_or_not_their_file_exists() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [store, real, near, far, circle] =
        ["store", "store/real", "store/near", "far", "circle"].map(|name| folder.path().join(name));
    let mode = || fs::metadata(&real).unwrap().permissions().mode() & 0o777;
    fs::create_dir(store).unwrap();
    symlink("real", &near).unwrap();
    symlink("store/near", &far).unwrap();

    write_atomically(&far, |out| out.write_all(b"first")).unwrap();
    assert_eq!((fs::read_to_string(&real).unwrap().as_str(), mode() & 0o111), ("first", 0));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&far, |out| out.write_all(b"second")).unwrap();
    assert_eq!((fs::read_to_string(&real).unwrap().as_str(), mode()), ("second", 0o640));
    assert!(far.is_symlink() && near.is_symlink());

    symlink("circle", &circle).unwrap();
    assert!(PendingFile::check(&circle).unwrap_err().to_string().contains("in a circle"));
}
