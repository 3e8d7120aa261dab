//! `sweep` on a graphics driver that misbehaves.

use std::{fs, path::Path};

use tempfile::tempdir;

use crate::{
    common::cellforge,
    mock_vulkan::{Counts, Quirk, with_quirks},
};

/// Its light cones are large enough for `auto` to want a GPU, and yet the CPU is soon done.
const OPEN_SWEEP: &str = "sweep --rules life --seeds 2-257 --size 16x16 --edges open";
/// The software driver takes it in eight waves.
const LONG_SWEEP: &str = "sweep --rules life --seeds 1-2048 --size 128x128 -g 2";

struct Ending {
    status: Option<i32>,
    said: String,
    table: Option<String>,
}

fn sweep(folder: &Path, arguments: &str, quirks: &[Quirk]) -> Ending {
    let mut command = cellforge(folder, &format!("{arguments} -o table.csv"));
    let output = with_quirks(&mut command, quirks).output().unwrap();
    Ending {
        status: output.status.code(),
        said: String::from_utf8(output.stderr).unwrap(),
        table: fs::read_to_string(folder.join("table.csv")).ok(),
    }
}

/// The calls that a sweep makes on a healthy driver.
fn counts(arguments: &str) -> Counts {
    let arguments = format!("{arguments} --engine gpu");
    Counts::read(sweep(tempdir().unwrap().path(), &arguments, &[Quirk::Count]).said.as_bytes())
}

fn table_from_cpu(arguments: &str) -> Option<String> {
    sweep(tempdir().unwrap().path(), &format!("{arguments} --engine cpu"), &[]).table
}

#[test]
fn auto_warns_and_gives_the_same_table_wherever_the_gpu_fails() {
    let arguments = format!("{OPEN_SWEEP} -g 600");
    let expected = table_from_cpu(&arguments);
    let no_generations = counts(&format!("{OPEN_SWEEP} -g 0"));
    let small_packs = counts(&arguments);
    let (failed_check, failed_later) = ("the CPU steps instead", "the CPU goes on from row");
    for (quirk, warning) in [
        (Quirk::DropDispatch(1), failed_check),
        (Quirk::LoseAtWait(1), failed_check),
        (Quirk::DropDispatch(no_generations.dispatches + 1), failed_later),
        (Quirk::LoseAtSubmit(no_generations.submits + 1), failed_later),
        (Quirk::LoseAtWait(no_generations.waits), failed_later),
        (Quirk::DropDispatchesFrom(small_packs.dispatches + 1), failed_later),
    ] {
        let quirks = [Quirk::Discrete, quirk.clone()];
        let ending = sweep(tempdir().unwrap().path(), &arguments, &quirks);
        assert!(ending.said.contains(warning), "{quirk:?}: {}", ending.said);
        assert_eq!(ending.status, Some(0), "{quirk:?}: {}", ending.said);
        assert!(ending.table == expected, "{quirk:?}");
    }
}

#[test]
fn a_gpu_that_fails_its_check_is_refused_before_the_table_is_begun() {
    let arguments = format!("{LONG_SWEEP} --engine gpu");
    let ending = sweep(tempdir().unwrap().path(), &arguments, &[Quirk::DropDispatch(2)]);
    assert_eq!((ending.status, ending.table), (Some(1), None), "{}", ending.said);
}

#[test]
fn a_gpu_that_fails_midway_leaves_right_rows_to_resume_from() {
    let expected = table_from_cpu(LONG_SWEEP).unwrap();
    let healthy = counts(LONG_SWEEP);
    let arguments = format!("{LONG_SWEEP} --engine gpu --resume");
    for quirk in [Quirk::DropDispatch(healthy.dispatches), Quirk::LoseAtSubmit(healthy.submits)] {
        let folder = tempdir().unwrap();
        let cut = sweep(folder.path(), &arguments, std::slice::from_ref(&quirk));
        assert!(cut.status == Some(1) && cut.said.contains("--resume"), "{quirk:?}: {}", cut.said);
        let rows = cut.table.unwrap();
        assert!(expected.starts_with(&rows), "{quirk:?}");
        assert!((1000..2000).contains(&rows.lines().count()), "{quirk:?}");
        assert!(sweep(folder.path(), &arguments, &[]).table.unwrap() == expected, "{quirk:?}");
    }
}
