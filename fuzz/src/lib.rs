//! What must hold for any input.

use cellforge::{Pattern, Rule};

/// Reads `data` after a first line that picks the parser. A refusal must be safe to print, and a
/// pattern must come back from RLE as it went in.
pub fn check(first_line: &str, data: &[u8]) {
    let pattern = match Pattern::from_bytes(&[first_line.as_bytes(), data].concat()) {
        Ok(pattern) => pattern,
        Err(refusal) => {
            let message = refusal.to_string();
            assert!(message.len() < 2000 && !message.contains(char::is_control), "{message:?}");
            return;
        }
    };
    // Writing the largest patterns would leave no time to try others.
    if pattern.bounding_box().is_some_and(|area| area.width.max(area.height) > 2000) {
        return;
    }
    let text = pattern.to_rle();
    let again: Pattern = text.parse().expect("our own RLE is read");
    assert_eq!((again.rule(), again.bounding_box()), (pattern.rule(), pattern.bounding_box()));
    assert_eq!(again.to_rle(), text);
}

/// A rule must come back from its own spelling, and a refusal must be safe to print.
pub fn check_rule(text: &str) {
    match text.parse::<Rule>() {
        Ok(rule) => {
            assert_eq!(rule.to_string().parse::<Rule>().expect("a printed rule is read"), rule)
        }
        Err(refusal) => assert!(!refusal.to_string().contains(char::is_control), "{refusal:?}"),
    }
}

/// Formulas must give a circuit that passes its own check, or a refusal that says where they are wrong.
pub fn check_formulas(text: &str) {
    // Large circuits would leave no time to try others, so for long texts the work is stopped at once.
    let stop = (text.len() > 48).into();
    match cellforge::circuit(text, &stop) {
        Ok(_) | Err(cellforge::Error::Stopped) => {}
        Err(refusal) => {
            let message = refusal.to_string();
            assert!(
                message.starts_with("line ") && !message.contains(char::is_control),
                "{message:?}"
            );
        }
    }
}
