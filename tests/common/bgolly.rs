//! bgolly as an oracle.

use std::{fs, path::Path, process::Command};

use cellforge::Rule;

/// The file that bgolly writes at an absolute generation. Only its macrocell keeps the position.
pub fn golly(input: &[u8], algorithm: &str, generation: u64, extension: &str) -> String {
    golly_with_tables(Path::new("/usr/share/golly/Rules"), input, algorithm, generation, extension)
}

/// The file that bgolly writes when it has the rule tables of this folder.
pub fn golly_with_tables(
    tables: &Path,
    input: &[u8],
    algorithm: &str,
    generation: u64,
    extension: &str,
) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output = format!("out.{extension}");
    fs::write(folder.path().join("in"), input).unwrap();
    let run = Command::new("bgolly")
        .args(["-q", "-q", "-a", algorithm, "-s", &format!("{}/", tables.display())])
        .args(["-m", &generation.to_string(), "-o", &output, "in"])
        .current_dir(&folder)
        .output()
        .expect("bgolly is installed: see tests/run");
    fs::read_to_string(folder.path().join(output)).unwrap_or_else(|_| panic!("{run:?}"))
}

pub fn algorithm(rule: Rule) -> &'static str {
    match rule.states() {
        _ if rule == Rule::WIREWORLD => "RuleLoader",
        2 => "HashLife",
        _ => "Generations",
    }
}
