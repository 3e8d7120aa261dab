//! Running the program, for the integration tests.

#![allow(dead_code, reason = "each test program uses only some of this")]

pub mod bgolly;

use std::{
    fs,
    path::Path,
    process::Command,
    sync::atomic::{AtomicU32, Ordering},
};

/// The program with these space-separated arguments, run in `folder`.
pub fn cellforge(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cellforge"));
    command.current_dir(folder).args(arguments.split_whitespace());
    away_from_home(&mut command);
    command
}

/// Gives a command cache and state folders of its own, which start empty. A test of what is
/// remembered between runs sets these variables again.
pub fn away_from_home(command: &mut Command) -> &mut Command {
    static COMMANDS: AtomicU32 = AtomicU32::new(0);
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let name = format!("{}-{}", std::process::id(), COMMANDS.fetch_add(1, Ordering::Relaxed));
    let home = scratch.join("homes").join(name);
    // An earlier process may have had the same number.
    fs::remove_dir_all(&home).ok();
    for kind in ["CACHE", "STATE", "CONFIG", "DATA"] {
        command.env(format!("XDG_{kind}_HOME"), home.join(kind.to_lowercase()));
    }
    // Mesa's compiled shaders are shared, as compiling takes most of a small GPU test's time.
    command.env("MESA_SHADER_CACHE_DIR", scratch.join("mesa"))
}

/// Runs a command that must succeed, with `--json`, and returns its object.
pub fn json(folder: &Path, arguments: &str) -> serde_json::Value {
    let output = cellforge(folder, arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
