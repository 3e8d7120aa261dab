//! `identify` against what public pattern files say of themselves.
//!
//! `CELLFORGE_CORPUS` names a folder of folders of pattern files.

use std::{env, fs, path::Path};

use cellforge::Pattern;

use crate::common;

/// A file with one of these words gives the period of something that it makes or holds. Fangtian
/// is a metacell, whose files give the period of the pattern that it emulates.
const NOT_ITSELF: [&str; 10] = [
    "gun",
    "puffer",
    "rake",
    "breeder",
    "synthesis",
    "fuses",
    "dot",
    "juxtaposed",
    "media",
    "fangtian",
];

/// The kind and the period that the name and first comments state, if they state both.
fn claim(words: &[&str]) -> Option<(&'static str, u64)> {
    let says = |ending: &str| words.iter().any(|word| word.trim_end_matches('s').ends_with(ending));
    if words.iter().any(|word| NOT_ITSELF.contains(word)) {
        return None;
    }
    if words.windows(2).any(|pair| pair[0] == "still" && pair[1].starts_with("life")) {
        return Some(("still life", 1));
    }
    let spelled =
        words.windows(2).find_map(|pair| pair[1].parse().ok().filter(|_| pair[0] == "period"));
    let period =
        spelled.or_else(|| words.iter().find_map(|word| word.strip_prefix('p')?.parse().ok()))?;
    let oscillates = says("oscillator") || says("agar");
    says("ship").then_some("spaceship").or(oscillates.then_some("oscillator")).zip(Some(period))
}

#[test]
#[ignore = "needs a folder of public pattern files"]
fn identify_finds_the_periods_that_files_state() {
    let corpus = env::var_os("CELLFORGE_CORPUS").expect("CELLFORGE_CORPUS names the folder");
    let paths = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (mut checked, mut wrong) = (0, Vec::new());
    for folder in paths(corpus.as_ref()).filter(|path| path.is_dir()) {
        for path in paths(&folder) {
            let Ok(pattern) = Pattern::open(&path) else { continue };
            // In a link to a forum, `p` and a number name a post.
            let comments = pattern.comments().iter().take(2).map(String::as_str);
            let comments = comments.filter(|comment| !comment.contains("viewtopic"));
            let text =
                Vec::from_iter(pattern.name().into_iter().chain(comments)).join(" ").to_lowercase();
            let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).collect();
            let Some((kind, period)) = claim(&words) else { continue };

            // With no generation to spare, it must be in its cycle from the start.
            let name = path.file_name().unwrap().display();
            let found = common::json(&folder, &format!("identify {name} -g {period}"));
            let speed = found["speed"].as_str().and_then(|speed| speed.split(' ').next());
            let other_speed =
                text.contains("c/") && speed.is_some_and(|speed| !text.contains(speed));
            if found["kind"] != kind || found["period"] != period || other_speed {
                wrong.push(format!("{name} says {kind}, period {period}, but is {found}"));
            }
            checked += 1;
        }
    }
    assert!(wrong.is_empty() && checked >= 25, "of {checked} files:\n{}", wrong.join("\n"));
    println!("{checked} files are what they say");
}
