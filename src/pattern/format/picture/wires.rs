//! Rarer ways to draw Wireworld, which are spelled anew in the ways that `symbols` reads.

use super::sides;
use crate::pattern::format::text::{COMMENT_MARKS, Lines};

/// The symbols of a head, a tail, wire and an empty cell. A blank is an empty cell too.
const ALPHABETS: [[char; 4]; 3] =
    [['H', 'T', 'C', '.'], ['H', 't', 'c', '.'], ['*', '-', '.', ' ']];

/// The text in a usual spelling, if it has a rare one. Those of [`ALPHABETS`] could mean other
/// things, so they need the user to have asked for Wireworld.
pub(in crate::pattern::format) fn respelled(text: &str, is_wireworld: bool) -> Option<String> {
    let in_alphabet = |symbols| with_usual_symbols(text, symbols);
    without_size_in_first_row(text)
        .or_else(|| ALPHABETS.into_iter().filter(|_| is_wireworld).find_map(in_alphabet))
}

/// Some programs write the width and the height over the empty cells that start the first row.
fn without_size_in_first_row(text: &str) -> Option<String> {
    let first = Lines::new(text).without(&[]).next()?.untrimmed;
    let (size, row) = first.split_at(first.find(['@', '~', '#'])?);
    let is_row = |text: &str| text.chars().all(|c| " @~#".contains(c));
    let is_picture = sides(size).is_some_and(|sides| sides.len() == 2)
        && is_row(row)
        && Lines::new(text).without(&[]).skip(1).all(|line| is_row(line.text))
        && text.contains(['@', '~']);
    is_picture.then(|| text.replacen(size, &" ".repeat(size.chars().count()), 1))
}

fn with_usual_symbols(text: &str, symbols @ [head, tail, wire, _]: [char; 4]) -> Option<String> {
    let is_row = |text: &str| !text.starts_with(COMMENT_MARKS) && sides(text).is_none();
    let cells = || Lines::new(text).filter(|line| is_row(line.text)).flat_map(|it| it.text.chars());
    let has = |symbol| cells().any(|c| c == symbol);
    if !cells().all(|c| c == ' ' || symbols.contains(&c)) || !has(wire) {
        return None;
    }
    // Stars with only dots, or dashes with only dots, are a picture in two states.
    if wire == '.' && !(has(head) && has(tail)) {
        return None;
    }
    // Dots are read as wire only beside an electron. Live cells become wire under this rule.
    let usual = ['H', 't', if has(head) || has(tail) { '.' } else { 'O' }, ' '];
    let respell = |c| symbols.iter().position(|&symbol| symbol == c).map_or(c, |at| usual[at]);
    let mut new = String::new();
    for line in Lines::new(text) {
        match is_row(line.text) {
            true => new.extend(line.untrimmed.chars().map(respell)),
            false => new += line.untrimmed,
        }
        new.push('\n');
    }
    Some(new)
}
