//! `sweep`, as a user runs it.

use std::{fs, path::Path, process::Command};

use tempfile::tempdir;

use crate::common::{away_from_home, cellforge, json};

const SMALL: &str = "sweep --rules life,B03/S23,maze --seeds 1-30 --size 33x20 -g 40";

/// Runs a sweep that must succeed into `name`, and returns that file.
fn table(folder: &Path, sweep: &str, name: &str) -> String {
    let output = cellforge(folder, sweep).args(["-o", name]).output().unwrap();
    assert!(output.status.success(), "{sweep}: {}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(folder.join(name)).unwrap()
}

fn refusal(folder: &Path, arguments: &str, status: i32) -> String {
    let output = cellforge(folder, arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn each_row_is_what_run_gives_on_every_engine_and_with_any_edges() {
    let folder = tempdir().unwrap();
    for edges in ["wrap", "dead", "open"] {
        let sweep = |engine| {
            table(
                folder.path(),
                &format!("{SMALL} --soup 0.4 --edges {edges} --engine {engine} --replace"),
                "t.csv",
            )
        };
        let rows = sweep("cpu");
        assert!(rows.starts_with("rule,seed,soup,generation,population,"));
        assert_eq!((rows.lines().count(), &sweep("gpu")), (91, &rows));
        for row in rows.lines().skip(1).step_by(13) {
            let row: Vec<_> = row.split(',').collect();
            let world =
                format!("--rule {} --seed {} --soup {} -g {}", row[0], row[1], row[2], row[3]);
            let run = json(folder.path(), &format!("run {world} --size 33x20 --edges {edges}"));
            assert_eq!(
                (run["population"].to_string(), &run["edges"]),
                (row[4].into(), &row[10].into())
            );
        }
    }
    let wrapped = |engine| table(folder.path(), &format!("{SMALL} --engine {engine}"), "w.csv");
    assert_eq!(wrapped("reference"), wrapped("auto"));
}

#[test]
fn densities_and_other_families_of_rule_give_what_run_gives_and_resume() {
    const MIXED: &str = "sweep --rules brians-brain,life,B2-a/S12 --soup 0.5,0.1,0.50 --seeds 1-40 \
        --size 33x20 -g 40";
    let folder = tempdir().unwrap();
    let whole = table(folder.path(), MIXED, "t.csv");
    let rows: Vec<Vec<_>> = whole.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let firsts: Vec<_> = rows.iter().step_by(40).map(|row| row[..3].join(" ")).collect();
    let expected = ["/2/3", "B3/S23", "B2-a/S12"]
        .map(|rule| [format!("{rule} 1 0.5"), format!("{rule} 1 0.1")]);
    assert_eq!(firsts, expected.as_flattened());
    for row in rows.iter().step_by(37) {
        let world = format!("--rule {} --seed {} --soup {}", row[0], row[1], row[2]);
        let run = json(folder.path(), &format!("run {world} --size 33x20 -g 40"));
        assert_eq!(run["population"].to_string(), row[4]);
    }
    fs::write(folder.path().join("t.csv"), &whole[..whole.len() / 4]).unwrap();
    assert_eq!(table(folder.path(), &format!("{MIXED} --resume --engine gpu"), "t.csv"), whole);
    assert!(refusal(folder.path(), &format!("{SMALL} --soup 0.1,25 -o -"), 2).contains("0 to 1"));
}

#[test]
fn shards_run_by_gnu_parallel_add_up_to_the_whole() {
    let folder = tempdir().unwrap();
    let status = away_from_home(&mut Command::new("parallel"))
        .current_dir(&folder)
        .env("PARALLEL_HOME", folder.path())
        .args(["--quote", env!("CARGO_BIN_EXE_cellforge")])
        .args(format!("{SMALL} --shard {{}}/7 -o part{{}}.csv ::: 1 2 3 4 5 6 7").split(' '))
        .output()
        .expect("GNU parallel is installed");
    assert!(status.status.success(), "{}", String::from_utf8_lossy(&status.stderr));
    let read = |shard| fs::read_to_string(folder.path().join(format!("part{shard}.csv"))).unwrap();
    let parts: Vec<_> = (1..=7).map(read).collect();
    let mut rows: Vec<_> = parts.iter().flat_map(|part| part.lines().skip(1)).collect();
    let whole = table(folder.path(), SMALL, "whole.csv");
    let mut expected: Vec<_> = whole.lines().skip(1).collect();
    rows.sort_unstable();
    expected.sort_unstable();
    assert_eq!(rows, expected);
    assert_eq!(
        table(folder.path(), &format!("{SMALL} --shard 100/100"), "none.csv").lines().count(),
        1
    );
}

#[test]
fn a_table_cut_at_any_byte_is_resumed_to_the_same_file() {
    let folder = tempdir().unwrap();
    let whole = table(folder.path(), SMALL, "whole.csv");
    let header = whole.find('\n').unwrap();
    let resume = |begun: &str| {
        fs::write(folder.path().join("cut.csv"), begun).unwrap();
        table(folder.path(), &format!("{SMALL} --resume"), "cut.csv")
    };
    let cuts = [0, 5, header, header + 1, whole.len() - 1, whole.len()];
    for cut in cuts.into_iter().chain((1000..1080).step_by(7)) {
        assert_eq!(resume(&whole[..cut]), whole, "cut at {cut}");
    }
    assert_eq!(resume(&format!("{}{}", &whole[..1000], "\0".repeat(4096))), whole);
    let from_windows = format!("\u{feff}{}", whole[..1000].replace('\n', "\r\n"));
    assert_eq!(resume(&from_windows).replace(['\r', '\u{feff}'], ""), whole);
    assert_eq!(table(folder.path(), &format!("{SMALL} --resume"), "new.csv"), whole);
}

#[test]
#[cfg(unix)]
fn ctrl_c_and_a_kill_lose_no_row_and_double_none() {
    use std::{process::Stdio, thread::sleep, time::Duration};

    const ENDLESS: &str =
        "sweep --rules life --seeds 1-1000000000 --size 16x16 -g 500 -o cut.csv --resume";
    let folder = tempdir().unwrap();
    let length = || fs::metadata(folder.path().join("cut.csv")).map_or(0, |file| file.len());
    for (signal, status) in [("-INT", Some(130)), ("-KILL", None), ("-INT", Some(130))] {
        let before = length();
        // The tests may have been started with Ctrl+C ignored, which the program would respect.
        let mut sweep = Command::new("env");
        sweep.args(["--default-signal", env!("CARGO_BIN_EXE_cellforge")]).args(ENDLESS.split(' '));
        away_from_home(&mut sweep).current_dir(folder.path());
        let mut child = sweep.stderr(Stdio::null()).spawn().unwrap();
        while length() < before + 1000 && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(10));
        }
        let rival = cellforge(folder.path(), ENDLESS).output().unwrap();
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(String::from_utf8_lossy(&rival.stderr).contains("another run"));
    }
    let cut = fs::read_to_string(folder.path().join("cut.csv")).unwrap();
    let same =
        format!("sweep --rules life --seeds 1-{} --size 16x16 -g 500", cut.lines().count() - 1);
    assert!(table(folder.path(), &same, "whole.csv") == cut);
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_table_alone() {
    let folder = tempdir().unwrap();
    let begun = &table(folder.path(), SMALL, "t.csv")[..1000];
    fs::write(folder.path().join("t.csv"), begun).unwrap();
    for (arguments, status, cause) in [
        (SMALL.into(), 1, "Add --resume"),
        (format!("{SMALL} --resume --soup 0.5"), 1, "line 2 has soup 0.25"),
        (format!("{SMALL} --resume --edges dead"), 1, "edges wrap"),
        (format!("{SMALL} --resume --shard 1/2"), 1, "line 3 has seed 2"),
        (SMALL.replace("33x20", "34x20 --resume"), 1, "width 33"),
        (
            SMALL.replace("life,B03/S23,maze --seeds 1-30", "life --seeds 1-3 --resume"),
            1,
            "more than",
        ),
        (SMALL.replace("maze", "wireworld"), 1, "only Life-like"),
        (SMALL.replace("life,B03/S23,maze", "@absent.txt"), 1, "absent.txt"),
        (SMALL.replace("1-30", "0-18446744073709551615"), 1, "at most"),
        (SMALL.replace("1-30", "1-5000 --sheet s.png"), 1, "4096"),
        (format!("{SMALL} --sheet absent/s.png"), 1, "s.png"),
        (format!("{SMALL} --adapter no-such-card"), 1, "no-such-card"),
        (SMALL.replace("33x20", "40000x30000 --soup 0 --engine reference"), 1, "engine holds"),
        (SMALL.replace("1-30", "30-1"), 2, "1-30"),
        (format!("{SMALL} --shard 0/2"), 2, "from 1 to N"),
    ] {
        let message = refusal(folder.path(), &format!("{arguments} -o t.csv"), status);
        assert!(message.contains(cause), "{arguments}: {message}");
        assert_eq!(fs::read_to_string(folder.path().join("t.csv")).unwrap(), begun);
    }
    fs::write(folder.path().join("notes.csv"), "mine").unwrap();
    assert!(
        refusal(folder.path(), &format!("{SMALL} -o notes.csv --resume"), 1).contains("header")
    );
    assert_eq!(fs::read_to_string(folder.path().join("notes.csv")).unwrap(), "mine");
}

#[test]
fn the_sheet_shows_every_world_with_a_label_also_after_a_resume() {
    const SWEEP: &str =
        "sweep --rules B/S,B/S012345678,life --seeds 1-3 --size 64x64 -g 5 --sheet s.png";
    let folder = tempdir().unwrap();
    let rows = table(folder.path(), SWEEP, "t.csv");
    let picture = fs::read(folder.path().join("s.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(&picture)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let count = |value| pixels.iter().filter(|&&pixel| pixel == value).count();
    let population = |row: &str| row.split(',').nth(4).unwrap().parse::<usize>().unwrap();
    // Cells are 4 pixels a side. In the palette, 0 is dead, 253 alive and 255 lettering.
    assert_eq!(count(253), 16 * rows.lines().skip(1).map(population).sum::<usize>());
    assert_eq!(count(0) + count(253), 9 * 256 * 256);
    assert!(count(255) > 9 * 80);

    fs::write(folder.path().join("t.csv"), &rows[..rows.len() / 2]).unwrap();
    fs::remove_file(folder.path().join("s.png")).unwrap();
    assert_eq!(table(folder.path(), &format!("{SWEEP} --resume"), "t.csv"), rows);
    assert!(fs::read(folder.path().join("s.png")).unwrap() == picture);
}

#[test]
fn life_soups_settle_near_the_published_density() {
    let folder = tempdir().unwrap();
    let sweep = "sweep --rules life --seeds 1-4 --size 1024x1024 --soup 0.5 -g 20000";
    let rows = table(folder.path(), sweep, "ash.csv");
    let density = |row: &str| row.split(',').nth(5).unwrap().parse::<f64>().unwrap();
    let mean = rows.lines().skip(1).map(density).sum::<f64>() / 4.0;
    assert!((mean - 0.0287).abs() < 0.0005, "{mean}");
}
