//! Outputs that must not take the place of what is there.

use std::fs;

use crate::*;

const SWEEP: &str = "sweep --rules life --seeds 1 --size 8x8 -g 1";

/// Checks that a command is refused for this cause, and leaves the file `name` as it was.
fn assert_spared(mut command: Command, name: &str, cause: &str) {
    let path = command.get_current_dir().unwrap().join(name);
    let before = fs::read(&path).unwrap();
    let (status, _, message) = outcome(&mut command);
    assert!(status == 1 && message.contains(cause), "{command:?}: {message}");
    assert_eq!(fs::read(&path).unwrap(), before, "{command:?}");
}

#[test]
fn a_table_or_a_picture_never_replaces_a_pattern_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), "run glider -o glider.rle.gz");
    let gzipped = fs::read(folder.path().join("glider.rle.gz")).unwrap();
    let utf16: Vec<u8> = "\u{feff}.O\n..O\nOOO".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let after_long_notes = "#C a note\n".repeat(100_000) + "3o!";
    for content in [
        &gzipped,
        &utf16,
        after_long_notes.as_bytes(),
        b"[M2] (golly 4.2)\n.*$..*$***$\n",
        b"x = 3, y = 1, rule = NoSuchRule\n3o!",
    ] {
        for (name, arguments) in [
            ("big.mc.gz", "run --stats big.mc.gz".to_owned()),
            ("mine.csv", "run glider --stats mine.csv".to_owned()),
            ("mine.csv", format!("{SWEEP} -o mine.csv")),
            ("mine.png", "run glider -o mine.png".to_owned()),
            ("mine.png", format!("{SWEEP} -o - --sheet mine.png")),
        ] {
            fs::write(folder.path().join(name), content).unwrap();
            assert_spared(cellforge(folder.path(), &arguments), name, "holds a pattern");
        }
    }
}

#[test]
fn no_output_replaces_anything_else_that_cellforge_opens() {
    let folder = tempfile::tempdir().unwrap();
    let table = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";
    for (content, cause) in [
        (table, "holds a rule table"),
        (&format!("\u{feff}# By me\r\n{}", table.replace('\n', "\r\n")), "holds a rule table"),
        (include_str!("../fixtures/teacher-1.lesson"), "holds a lesson"),
        (include_str!("../fixtures/census-1.csv.resume"), "holds a census's checkpoint"),
        (include_str!("../fixtures/window-1.json"), "holds settings"),
        ("# Quiet ones\nB36/S23\nB2/S\n", "holds a list of rules"),
    ] {
        for (name, arguments) in [
            ("mine.rule", "run glider -g 4 --stats mine.rule".to_owned()),
            ("mine.txt", "run glider -o mine.txt".to_owned()),
            ("mine.gif", "run glider -o mine.gif".to_owned()),
            ("mine.csv", format!("{SWEEP} -o mine.csv --replace")),
            ("mine.csv", "census block -o mine.csv".to_owned()),
            ("mine.png", "census block --sheet mine.png".to_owned()),
        ] {
            fs::write(folder.path().join(name), content).unwrap();
            assert_spared(cellforge(folder.path(), &arguments), name, cause);
        }
    }
    fs::write(folder.path().join("draft.lesson"), "To do").unwrap();
    assert_spared(cellforge(folder.path(), "run --stats draft.lesson"), "draft.lesson", "a lesson");
    fs::write(folder.path().join("ash.csv.resume"), "3o!").unwrap();
    let census = cellforge(folder.path(), "census --soups 1 -o ash.csv");
    assert_spared(census, "ash.csv.resume", "holds a pattern");
}

#[test]
fn a_finished_sweep_or_census_is_replaced_only_on_purpose() {
    let jobs = [
        SWEEP,
        "sweep --rules life --seeds 2 --size 8x8 -g 1",
        "census --soups 9 --root a_",
        "census --soups 9 --root b_",
        "census --soups 9",
    ];
    let others = ["census block -o", "run block --stats"].map(String::from);
    for first in [jobs[0], jobs[2]] {
        let folder = tempfile::tempdir().unwrap();
        let succeeds = |arguments: String| {
            let (status, _, message) = outcome(&mut cellforge(folder.path(), &arguments));
            assert_eq!(status, 0, "{arguments}: {message}");
            read(folder.path(), "t.csv")
        };
        let table = succeeds(format!("{first} -o t.csv"));
        assert_eq!(succeeds(format!("{first} -o t.csv")), table);
        let rivals = jobs.iter().filter(|&&job| job != first).map(|job| format!("{job} -o"));
        for rival in rivals.chain(others.clone()) {
            assert_spared(
                cellforge(folder.path(), &format!("{rival} t.csv")),
                "t.csv",
                "--replace",
            );
            assert_ne!(succeeds(format!("{rival} t.csv --replace")), table);
            assert_eq!(succeeds(format!("{first} -o t.csv --replace")), table);
        }
    }
}

#[test]
fn saving_over_the_input_never_loses_what_was_not_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("h.rle"), "x = 3, y = 1\n3o!\nx = 2, y = 1\n2o!").unwrap();
    for run in ["run h.rle -g 2 -o h.rle", "run h.rle --to 2 -o ./h.rle"] {
        assert_spared(cellforge(folder.path(), run), "h.rle", "would lose a second pattern");
    }
    json(folder.path(), "run h.rle -g 2 -o other.rle");
    json(folder.path(), "run h.rle -g 2 -o h.rle --replace");
}

#[test]
fn a_census_of_soups_is_known_without_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.csv"), include_str!("../fixtures/census-1.csv")).unwrap();
    assert_spared(cellforge(folder.path(), "census --soups 1 -o t.csv"), "t.csv", "many soups");
}

#[test]
#[cfg(target_os = "linux")]
fn two_runs_never_share_an_output() {
    use crate::background::*;

    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("s.rle", folder.path().join("link.rle")).unwrap();
    let endless = "run --size 64x64 --to 1e15 --save-every 0.01 -o s.rle -o s.png --stats s.csv";
    let first = Background::start(folder.path(), &format!("{endless} --every 1e9 --engine cpu"));
    wait_until("it saves", || folder.path().join("s.rle").exists());
    for rival in [
        "run block -o s.rle --replace",
        "run block -o link.rle --replace",
        "run block -o ./s.png",
        "run block --stats s.csv",
        "census block --sheet s.png",
    ] {
        let (status, _, message) = outcome(&mut cellforge(folder.path(), rival));
        assert!(status == 1 && message.contains("another run is writing"), "{rival}: {message}");
    }
    json(folder.path(), "run block -o other.rle -o ./other.rle");
    drop(first);
    json(folder.path(), "run block -o s.png");
}

#[test]
#[cfg(unix)]
fn a_table_never_replaces_the_input_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("pat"), "3o!").unwrap();
    fs::hard_link(path("pat"), path("hard.csv")).unwrap();
    std::os::unix::fs::symlink("pat", path("soft.csv")).unwrap();
    for table in ["pat", "./pat", "hard.csv", "soft.csv"] {
        assert_spared(
            cellforge(folder.path(), &format!("run pat --stats {table}")),
            "pat",
            "input",
        );
    }
    let mut piped = cellforge(folder.path(), "run - --stats pat");
    piped.stdin(fs::File::open(path("pat")).unwrap());
    assert_spared(piped, "pat", "input");

    fs::write(path("rules.csv"), "B3/S23\n").unwrap();
    let sweep = cellforge(folder.path(), "sweep --rules @rules.csv --seeds 1 -g 1 -o rules.csv");
    assert_spared(sweep, "rules.csv", "input");
}

#[test]
fn a_table_never_shares_a_file_with_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, message) =
        outcome(&mut cellforge(folder.path(), "run glider -o a.txt --stats ./a.txt"));
    assert!(status == 2 && message.contains("both"), "{message}");
    assert_eq!(names_in(folder.path()), [""; 0]);
}

#[test]
fn earlier_tables_and_pictures_are_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        json(folder.path(), "run --seed 1 -g 30 --stats a.csv -o a.png -o a.gif --scale 1");
        json(folder.path(), "census r-pentomino -o ash.csv");
        json(folder.path(), "census soup:a -o ash.csv");
    }
    assert_eq!(outcome(&mut cellforge(folder.path(), &format!("{SWEEP} -o a.csv"))).0, 0);
    assert!(read(folder.path(), "a.csv").starts_with("rule,"));
}

#[test]
#[cfg(unix)]
fn a_pipe_gets_what_a_file_would() {
    for (world, option, extension) in [
        ("glider --to 4 --save-every 1e-9", "-o", "rle"),
        ("glider -g 4", "-o", "png"),
        ("glider -g 4", "-o", "gif"),
        ("glider --to 4", "--stats", "csv"),
        ("blinker --until-repeat", "--stats", "csv"),
        ("blinker --size 5x5 --until-repeat", "-o", "gif"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe").with_extension(extension);
        make_pipe(&pipe);
        let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
        let run = |name| format!("run {world} {option} {name}.{extension}");
        let mut writer = assert_cmd::Command::from(cellforge(folder.path(), &run("pipe")));
        writer.timeout(std::time::Duration::from_secs(120)).assert().success();
        json(folder.path(), &run("file"));
        let file = fs::read(folder.path().join("file").with_extension(extension)).unwrap();
        assert!(reader.join().unwrap() == file, "{extension}");
    }
}
