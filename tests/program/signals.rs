//! Stopping a run from outside.

use std::{fs, time::Duration};

use crate::{background::*, *};

const WORLD: &str = "run --rule seeds --seed 1 --size 128x128 --engine cpu";
const A_MOMENT: Duration = Duration::from_millis(200);

/// The options for outputs that share a name.
fn outputs(name: &str) -> String {
    format!("-o {name}.rle --stats {name}.csv --every 1000")
}

/// Checks that `cut.rle` and `cut.csv` are what a plain run gives, and returns their generation.
fn assert_true_generation(folder: &Path) -> u64 {
    let generation = json(folder, "run cut.rle")["generation"].as_u64().unwrap();
    json(folder, &format!("{WORLD} -g {generation} {}", outputs("whole")));
    assert!(read(folder, "cut.rle") == read(folder, "whole.rle"));
    assert!(read(folder, "cut.csv") == read(folder, "whole.csv"));
    generation
}

#[test]
fn each_signal_stops_at_a_whole_generation_and_saves() {
    for (signals, status) in [("INT", 130), ("TERM", 143), ("HUP", 129), ("INT INT", 130)] {
        let folder = tempfile::tempdir().unwrap();
        let endless = format!("{WORLD} -g 1e15 {}", outputs("cut"));
        let mut run = Background::start(folder.path(), &endless);
        run.work_for(A_MOMENT);
        run.send(signals);
        assert_eq!(run.finish().0, Some(status), "{signals}");
        assert_eq!(names_in(folder.path()), ["cut.csv", "cut.rle"], "{signals}");
        assert!(assert_true_generation(folder.path()) > 0);
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let endless = format!("{WORLD} -g 1e15 -o cut.rle");
    let mut run = Background::through(&["--ignore-signal=HUP,INT"], folder.path(), &endless);
    run.work_for(A_MOMENT);
    run.send("HUP INT");
    run.work_for(A_MOMENT);
    run.send("TERM");
    assert_eq!(run.finish().0, Some(143));
}

#[test]
fn a_later_ctrl_c_ends_a_save_that_is_stuck_but_a_hang_up_does_not() {
    let folder = tempfile::tempdir().unwrap();
    make_pipe(&folder.path().join("unread.rle"));
    let mut run = Background::start(folder.path(), &format!("{WORLD} -g 1e15 -o unread.rle"));
    run.work_for(A_MOMENT);
    for _ in 0..4 {
        run.send("HUP");
        std::thread::sleep(A_MOMENT);
    }
    assert!(!run.has_ended());
    wait_until("Ctrl+C ends it", || {
        run.send("INT");
        run.has_ended()
    });
    assert_eq!(run.finish().0, Some(130));
}

#[test]
fn a_kill_leaves_the_old_files_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["old.csv", "old.gif", "old.rle"];
    for name in names {
        fs::write(folder.path().join(name), "old").unwrap();
    }
    let endless = format!("{WORLD} -g 1e15 -o old.gif {}", outputs("old"));
    let mut run = Background::start(folder.path(), &endless);
    run.work_for(A_MOMENT);
    run.send("KILL");
    assert_eq!(run.finish().0, None);
    assert_eq!(names_in(folder.path()), names);
    assert_eq!(names.map(|name| read(folder.path(), name)), ["old"; 3]);
}

#[test]
fn a_search_for_a_cycle_saves_the_generation_that_it_has_reached() {
    for picture in ["", "-o cut.png --scale 1"] {
        let folder = tempfile::tempdir().unwrap();
        let endless = format!("{WORLD} --until-repeat -g 1e15 {picture} {}", outputs("cut"));
        let mut run = Background::start(folder.path(), &endless);
        run.work_for(A_MOMENT);
        run.send("INT");
        assert_eq!(run.finish().0, Some(130));
        assert!(assert_true_generation(folder.path()) > 0);
    }
}

#[test]
fn a_stopped_gif_has_every_frame_and_cannot_hold_up_the_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Background::start(folder.path(), "run gosper-gun -g 1e15 -o o.gif -o o.rle");
    run.work_for(A_MOMENT);
    run.send("INT");
    assert_eq!(run.finish().0, Some(130));
    let generation = json(folder.path(), "run o.rle")["generation"].as_u64().unwrap();
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let film = options.read_info(fs::File::open(folder.path().join("o.gif")).unwrap()).unwrap();
    assert_eq!(film.into_iter().count() as u64, generation + 1);

    let changed = |name| fs::metadata(folder.path().join(name)).unwrap().modified().unwrap();
    assert!(changed("o.rle") <= changed("o.gif"));
}
