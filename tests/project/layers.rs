//! Imports point one way.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Module, sources};

const LAYERS: [&str; 13] = [
    "error", "platform", "grid", "rule", "tree", "pattern", "gpu", "engine", "universe", "export",
    "lab", "window", "cli",
];

/// Every path of two names or more in some code, with `a::{b, c}` as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<Vec<String>> {
    let code = code.replace("pub(in crate", "").replace("::", " :: ");
    let spaced =
        |c: char| if c.is_alphanumeric() || "_:".contains(c) { c.into() } else { format!(" {c} ") };
    let code: String = code.chars().map(spaced).collect();
    let (mut found, mut groups) = (Vec::new(), Vec::<Vec<String>>::new());
    let (mut path, mut last) = (Vec::new(), "");
    for word in code.split_whitespace() {
        match (last, word) {
            (_, "::") => {}
            ("::", "{") => groups.push(path.clone()),
            ("::", name) => path.push(name.into()),
            ("{" | ",", name) if !groups.is_empty() && name != "}" => {
                path = [groups[groups.len() - 1].clone(), vec![name.into()]].concat()
            }
            _ => {
                found.extend(
                    Some(std::mem::replace(&mut path, vec![word.into()]))
                        .filter(|path| path.len() > 1),
                );
                if word == "}" {
                    groups.pop();
                }
            }
        }
        last = word;
    }
    found
}

/// For each module, the modules that define what it names. Re-exports are followed.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let sources = sources();
    let absolute = |module: &Module, path: Vec<String>| {
        let ups = path.iter().take_while(|name| *name == "super").count();
        let whole = [&module[..module.len().saturating_sub(ups)], &path[ups..]].concat();
        match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            _ => (ups > 0 || sources.contains_key(&whole[..=module.len()])).then_some(whole),
        }
    };
    let named = |module: &Module| -> Vec<_> {
        paths(&sources[module]).into_iter().filter_map(|path| absolute(module, path)).collect()
    };
    let named: BTreeMap<_, _> =
        sources.keys().map(|module| (module.clone(), named(module))).collect();
    let home = |path: &Vec<String>| {
        let mut path = path.clone();
        loop {
            let depth =
                (0..=path.len()).rfind(|&depth| sources.contains_key(&path[..depth])).unwrap();
            let is_re_export = |other: &&Vec<String>| {
                other.last() == path.get(depth) && other[..] != path[..=depth]
            };
            match named[&path[..depth]].iter().find(is_re_export) {
                Some(other) => path = other.clone(),
                None => return path[..depth].to_vec(),
            }
        }
    };
    named.iter().map(|(module, paths)| (module.clone(), paths.iter().map(home).collect())).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let rank = |module: &Module| {
        LAYERS
            .iter()
            .position(|layer| *layer == module[0])
            .expect("a new top-level module needs a place in LAYERS")
    };
    for (module, imported) in imports().iter().filter(|(module, _)| !module.is_empty()) {
        for other in imported {
            assert!(
                !other.is_empty() && rank(other) <= rank(module),
                "{module:?} imports {other:?}"
            );
        }
    }
}

/// A folder's files may use what its `mod.rs` defines. Among themselves they have an order.
#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let mut links = BTreeSet::new();
    for (module, imported) in imports() {
        for other in imported {
            let shared = module.iter().zip(&other).take_while(|(a, b)| a == b).count();
            if shared < module.len().min(other.len()) {
                links.insert((module[..=shared].join("/"), other[..=shared].join("/")));
            }
        }
    }
    assert!(links.contains(&("engine/stepper".into(), "engine/cpu".into())));
    // A link that leads nowhere further, or that nothing leads to, is in no circle.
    loop {
        let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = links.iter().cloned().unzip();
        let before = links.len();
        links.retain(|(from, to)| targets.contains(from) && sources.contains(to));
        if links.len() == before {
            break;
        }
    }
    assert!(links.is_empty(), "these imports form a circle: {links:#?}");
}
