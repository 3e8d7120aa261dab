//! The shape of the source, as docs/architecture.md describes it.

#![cfg(test)]

mod layers;

use std::{collections::BTreeMap, fs, path::Path};

/// The names from the crate's root down to a module, such as `["grid", "soup"]`.
type Module = Vec<String>;

/// The code of each module of the library, without its comments and its tests.
fn sources() -> BTreeMap<Module, String> {
    fn visit(path: &Path, module: Module, found: &mut BTreeMap<Module, String>) {
        if path.is_file() {
            let text = fs::read_to_string(path).unwrap();
            let is_code = |line: &&str| !line.trim_start().starts_with("//");
            let lines = text.lines().take_while(|line| !line.ends_with("mod tests {"));
            found.insert(module, lines.filter(is_code).collect::<Vec<_>>().join("\n"));
            return;
        }
        for entry in fs::read_dir(path).unwrap() {
            let path = entry.unwrap().path();
            match path.file_stem().unwrap().to_str().unwrap() {
                "tests" | "testing" | "shader_checks" | "main" => {}
                "mod" | "lib" => visit(&path, module.clone(), found),
                name => visit(&path, [module.clone(), vec![name.into()]].concat(), found),
            }
        }
    }
    let mut found = BTreeMap::new();
    visit(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut found);
    found
}

#[test]
fn few_files_name_a_family_of_rules() {
    let signs = [".family()", "WIREWORLD", "wireworld::", ".larger()", ".table()"];
    let names_one =
        |code: &str| signs.iter().any(|sign| code.replace("colours.table", "").contains(sign));
    // Circuits are made of Wireworld alone, so that folder is the family's own.
    let may = ["rule", "engine/cpu", "engine/gpu", "engine/reference", "lab/circuit"];
    let files = sources()
        .into_iter()
        .filter(|(_, code)| names_one(code))
        .map(|(module, _)| module.join("/"));
    let files: Vec<_> =
        files.filter(|file| !may.iter().any(|folder| file.starts_with(folder))).collect();
    assert!((1..=8).contains(&files.len()), "ask `Rule::describe` instead: {files:#?}");
}

/// Under any other `block_on`, a page hangs as soon as the work gives way.
#[test]
fn only_the_platform_blocks_by_itself() {
    for (module, code) in sources().iter().filter(|(module, _)| !module.is_empty()) {
        assert!(module[0] == "platform" || !code.contains("pollster"), "{module:?}");
    }
}
