//! What `cellforge run` reads and writes.

use std::{fs, path::Path, process::Output};

use super::gzip;
use crate::common::{cellforge, json};

fn run(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let Output { status, stderr, .. } = cellforge(folder, arguments).output().unwrap();
    (status.code(), String::from_utf8(stderr).unwrap())
}

#[test]
fn stats_have_the_first_generation_every_kth_and_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let stats = |arguments: &str| {
        json(folder.path(), &format!("run {arguments} --stats s.csv"));
        fs::read_to_string(folder.path().join("s.csv")).unwrap()
    };
    let header = "generation,population,heads";
    assert_eq!(stats("r-pentomino -g 3"), format!("{header}\n0,5,\n1,6,\n2,7,\n3,9,\n"));
    assert_eq!(stats("r-pentomino -g 1103 --every 1100").lines().last(), Some("1103,116,"));
    let wire = "#CXRLE Gen=7\nx = 5, y = 1, rule = WireWorld\nBA3C!";
    fs::write(folder.path().join("wire.rle"), wire).unwrap();
    assert_eq!(
        stats("wire.rle -g 5 --every 2"),
        format!("{header}\n7,5,1\n9,5,1\n11,5,0\n12,5,0\n")
    );
}

#[test]
fn every_engine_writes_the_same_files_in_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["a.png", "a.gif", "a.rle", "a.cells", "a.lif", "a.csv"];
    let [reference, cpu, gpu] = ["reference", "cpu", "gpu"].map(|engine| {
        let world = format!("run --size 50x30 --seed 4 -g 70 --engine {engine}");
        let outputs = "-o a.png -o a.gif -o a.rle -o a.cells -o a.lif --stats a.csv";
        json(folder.path(), &format!("{world} {outputs} --every 20 --scale 3"));
        names.map(|name| fs::read(folder.path().join(name)).unwrap())
    });
    assert!(reference == cpu && cpu == gpu);
    let png = png::Decoder::new(std::io::Cursor::new(&cpu[0])).read_info().unwrap();
    assert_eq!(png.info().size(), (150, 90));
    let gif = gif::Decoder::new(&cpu[1][..]).unwrap();
    assert_eq!((gif.width(), gif.height(), gif.into_iter().count()), (150, 90, 5));
}

#[test]
fn close_rows_are_the_same_however_an_engine_counts_them() {
    let folder = tempfile::tempdir().unwrap();
    for world in ["acorn -g 70", "adder -g 40 --every 3", "--seed 1 --size 9x9 -g 99 --every 31"] {
        let [reference, cpu] = ["reference", "cpu"].map(|engine| {
            let outputs = "--stats a.csv -o a.png --scale 1";
            json(folder.path(), &format!("run {world} --engine {engine} {outputs}"));
            ["a.csv", "a.png"].map(|name| fs::read(folder.path().join(name)).unwrap())
        });
        assert!(reference == cpu, "{world}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["old.rle", "old.gif"] {
        fs::write(folder.path().join(name), "old").unwrap();
    }
    for (arguments, status, cause) in [
        ("-o a.jpg", 1, ".png or .gif"),
        ("-o a.cells --rule wireworld", 1, "two states"),
        ("-o missing/a.rle", 1, "missing"),
        ("-o missing/a.png", 1, "missing"),
        ("--stats missing/a.csv", 1, "missing"),
        ("--scale 300", 1, "76800x51600"),
        ("--stats old.rle", 2, "CSV"),
        ("--every 0", 2, "from 1 up"),
    ] {
        let endless = format!("run -g 1000000000000 -o old.rle -o old.gif {arguments}");
        let (code, message) = run(folder.path(), &endless);
        assert!(code == Some(status) && message.contains(cause), "{arguments}: {message}");
        let files =
            fs::read_dir(&folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
        assert_eq!(files.collect::<Vec<_>>(), [b"old", b"old"], "{arguments}");
    }
}

#[test]
fn plaintext_and_life_1_06_open_as_the_same_world() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run(folder.path(), arguments);
    let saved = run("run --rule B36/S23 --size 41x23 --seed 2 -g 3 -o a.cells -o a.lif -o -").0;
    for name in ["a.cells", "a.lif"] {
        assert_eq!(run(&format!("run {name} -o -")).0, saved, "{name}");
    }
}

#[test]
fn standard_input_may_be_gzipped_and_its_notes_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = assert_cmd::Command::from(cellforge(folder.path(), "run -"));
    let input = gzip(b"!Name: Dot\n!Author: Ann\n!Gone at once.\nO");
    let output = command.write_stdin(input).assert().success().get_output().stdout.clone();
    let output = String::from_utf8(output).unwrap();
    assert!(["Dot", "Ann", "Gone at once."].iter().all(|note| output.contains(note)), "{output}");
}

/// The limit is on address space, which is never less than the memory used.
#[test]
#[cfg(target_os = "linux")]
fn a_gzip_bomb_is_refused_within_1_gib() {
    let folder = tempfile::tempdir().unwrap();
    // Stray bytes treble in size when they are decoded.
    for (byte, mebibytes) in [(b'o', 8192), (0xff, 255)] {
        fs::write(folder.path().join("bomb"), gzip(&vec![byte; 1 << 20]).repeat(mebibytes))
            .unwrap();
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                "ulimit -v 1048576 && exec \"$0\" run bomb",
                env!("CARGO_BIN_EXE_cellforge"),
            ])
            .current_dir(&folder)
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("256 MiB"), "{message}");
    }
}
