use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use fluent_syntax::ast::Entry;

use super::*;

const SPANISH: Language = Language("es");

/// Each message and attribute, with the names of its arguments.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for file in language.files() {
        let file = fluent_syntax::parser::parse(file).unwrap_or_else(|(_, why)| panic!("{why:?}"));
        for entry in file.body {
            let Entry::Message(message) = entry else { continue };
            let name = message.id.name;
            let attributes = message.attributes.into_iter();
            let attributes = attributes.map(|one| (format!("{name}.{}", one.id.name), one.value));
            for (id, pattern) in
                message.value.map(|v| (name.into(), v)).into_iter().chain(attributes)
            {
                let tree = format!("{pattern:?}");
                let arguments = strings_after(&tree, "VariableReference { id: Identifier { name:");
                assert!(messages.insert(id.clone(), arguments).is_none(), "{id} stands twice");
            }
        }
    }
    messages
}

/// The string literals that follow `marker`.
fn strings_after(text: &str, marker: &str) -> BTreeSet<String> {
    let literal = |rest: &str| Some(rest.trim_start().strip_prefix('"')?.split('"').next()?.into());
    text.split(marker).skip(1).filter_map(literal).collect()
}

fn source_under(folder: &Path) -> String {
    let read = |path: std::path::PathBuf| match path.is_dir() {
        true if path.ends_with("locale") => String::new(),
        true => source_under(&path),
        false => std::fs::read_to_string(path).unwrap(),
    };
    std::fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    assert!(Language::all().any(|language| language == SPANISH));
    let english = messages(Language::ENGLISH);
    for language in Language::all() {
        let own = messages(language);
        for (id, arguments) in &english {
            assert_eq!(own.get(id), Some(arguments), "{id} in {language:?}");
        }
    }
}

#[test]
fn every_message_that_the_source_names_exists() {
    let source = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let source = source.replace("include_str!(", "");
    let english = messages(Language::ENGLISH);
    let named: Vec<_> = ["tr!(", "text!("].iter().flat_map(|m| strings_after(&source, m)).collect();
    let missing: Vec<_> = named.iter().filter(|id| !english.contains_key(*id)).collect();
    assert!(named.len() > 100 && missing.is_empty(), "{missing:?}");
}

#[test]
fn a_language_is_found_by_any_tag_for_it() {
    for tag in ["es", "ES", "es-419", "es_MX.UTF-8"] {
        assert_eq!(Language::named(tag), Some(SPANISH));
    }
    assert_eq!([Language::named("C"), Language::named("est")], [None, None]);
}

#[test]
fn numbers_are_written_as_the_language_writes_them() {
    assert_eq!(Language::ENGLISH.grouped(-123_456.25), "-123,456.25");
    assert_eq!(SPANISH.grouped(1_234_567.5), "1.234.567,5");
    assert_eq!(SPANISH.compact(10u128.pow(30) / 4), "2,5000e29");
    SPANISH.make_current();
    for (generation, words) in
        [(1103, "1.103"), (u128::from(u64::MAX), "18.446.744.073.709.551.615")]
    {
        assert!(tr!("seeking", generation = generation).contains(words));
    }
}

#[test]
fn a_number_is_read_as_the_language_writes_it_or_refused() {
    for (text, english, spanish) in [
        ("1103", Some(1103), Some(1103)),
        ("1.103", None, Some(1103)),
        ("1,103", Some(1103), None),
        ("1.000", None, Some(1000)),
        ("1,000", Some(1000), None),
        ("1\u{a0}103", Some(1103), Some(1103)),
        ("1 5", None, None),
        ("2,5e3", None, Some(2500)),
        ("2 ^ 10", Some(1024), Some(1024)),
    ] {
        assert_eq!([Language::ENGLISH, SPANISH].map(|l| l.read_count(text)), [english, spanish]);
    }
    for (text, english, spanish) in [
        ("12,5", None, Some(12.5)),
        ("12.5", Some(12.5), None),
        ("-1,234.5", Some(-1234.5), None),
        ("0.125", Some(0.125), None),
        (",5", None, Some(0.5)),
        ("", None, None),
        ("nan", None, None),
    ] {
        let read = [Language::ENGLISH, SPANISH].map(|language| language.read_decimal(text));
        assert_eq!(read, [english, spanish], "{text}");
    }
}
