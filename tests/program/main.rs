//! `run`, `bench` and `list`, as scripts meet them.

#![cfg(test)]

#[cfg(target_os = "linux")]
mod background;
mod bench;
mod census;
#[cfg(target_os = "linux")]
mod census_drivers;
mod circuit;
#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "gui", target_os = "linux"))]
#[path = "../common/desktop/mod.rs"]
mod desktop;
#[cfg(target_os = "linux")]
mod drivers;
mod films;
mod huge;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
#[path = "../common/mock_vulkan/mod.rs"]
mod mock_vulkan;
mod overwriting;
mod probes;
mod released;
mod resuming;
mod run;
#[cfg(target_os = "linux")]
mod signals;
mod sweep;
#[cfg(target_os = "linux")]
mod sweep_drivers;
mod tables;
mod until_repeat;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;

use std::{fs, path::Path, process::Command};

use common::{cellforge, json};

/// For commands that write no file.
fn here() -> &'static Path {
    Path::new(".")
}

/// The exit status, standard output and standard error.
fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

/// Every file in a folder, hidden ones too, in order.
fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(name).collect();
    names.sort();
    names
}

#[cfg(unix)]
fn make_pipe(path: &Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

/// The program on one thread, in a shell that has first run `limits`.
#[cfg(target_os = "linux")]
fn limited(limits: &str, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("{limits} && exec \"$0\" \"$@\""),
        env!("CARGO_BIN_EXE_cellforge"),
    ]);
    command.args(arguments.split_whitespace()).current_dir(folder).env("RAYON_NUM_THREADS", "1");
    command
}

fn without_drivers(mut command: Command) -> Command {
    command.env("WGPU_BACKEND", "noop");
    command
}

#[test]
fn every_listed_name_works() {
    for (what, option) in [("patterns", ""), ("rules", "--rule")] {
        let (status, listing, _) = outcome(&mut cellforge(here(), &format!("list {what}")));
        assert!(status == 0 && listing.lines().count() > 5);
        for name in listing.lines().filter_map(|line| line.split(' ').next()) {
            assert_eq!(json(here(), &format!("run {option} {name} -g 1"))["generation"], 1);
        }
    }
    let (_, adapters, _) = outcome(&mut cellforge(here(), "list adapters"));
    let first = adapters.lines().next().unwrap();
    let (_, report, _) = outcome(cellforge(here(), "run --adapter").arg(first.to_uppercase()));
    assert!(report.contains(first));
}

#[test]
fn wrong_usage_exits_2_and_a_refusal_exits_1_with_its_cause() {
    for (arguments, expected, cause) in [
        ("run glider --soup 0.5", 2, "cannot be used with"),
        ("run --soup 25", 2, "0 to 1"),
        ("run --size 100", 2, "256x172"),
        ("run --edges moebius", 2, "klein"),
        ("run -g -1", 2, "-1"),
        ("run -g 2^128", 2, "the largest count is"),
        ("run --at 1,1", 2, "PATTERN"),
        ("run -o - --json", 2, "standard output"),
        ("bench -g 0", 2, "0"),
        ("run --size 65537x4", 1, "65536"),
        ("run --size 0x4", 1, "0x4"),
        ("run --rule B9/S23", 1, "8 neighbours"),
        ("run acorn --size 4x4", 1, "7x3"),
        ("run acron", 1, "list patterns"),
        ("run missing.rle", 1, "missing.rle"),
        ("run --adapter no-such-card", 1, "no-such-card"),
    ] {
        let (status, results, message) = outcome(&mut cellforge(here(), arguments));
        assert_eq!((status, results.as_str()), (expected, ""), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn with_no_driver_auto_works_and_gpu_says_what_to_install() {
    let (status, report, _) = outcome(&mut without_drivers(cellforge(here(), "bench -g 10")));
    assert!(status == 0 && report.contains("cpu"));
    let (status, _, message) = outcome(&mut without_drivers(cellforge(here(), "run --engine gpu")));
    assert!(status == 1 && message.contains("mesa-vulkan-drivers"), "{message}");
}

#[test]
fn no_argument_can_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let hostile = "a\u{1b}]0;\u{9b}2J\u{202e}\u{2066}\r\n\u{7}z";
    for arguments in [
        "run --seed @",
        "run --size @",
        "run --edges @",
        "run --rule @",
        "run -g @",
        "run --@",
        "run glider @",
        "run @",
        "run @.rle",
        "run glider -o @",
        "run glider -o @/a.rle",
        "run --adapter @",
        "census @",
        "census --soups 1 --rule @",
        "list @",
        "help @",
        "bench --emit-wgsl @",
        "sweep --rules @ --seeds 1 -g 1 -o -",
        "sweep --rules life --seeds @ -g 1 -o -",
    ] {
        let mut command = cellforge(folder.path(), "");
        command.args(arguments.split(' ').map(|word| word.replace('@', hostile)));
        let (_, results, messages) = outcome(&mut command);
        let shown = results + &messages;
        assert!(shown.contains("]0"), "{arguments}: {shown}");
        assert!(shown.is_ascii(), "{arguments}: {shown:?}");
        assert!(!shown.contains(['\u{1b}', '\r', '\u{7}']), "{arguments}: {shown:?}");
    }
}
