//! The words and signs of formulas.

use super::mistake::{Fault, Mistake, Place};
use crate::pattern::{Probe, format::lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    And,
    Xor,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Constant(bool),
    Not,
    Operator(Operator),
    Open,
    Close,
    Equals,
    /// Each statement has one, at its end.
    End,
}

/// The text of one formula, which a line's end, `;` or a comment ends.
pub(super) struct Statement<'a> {
    pub(super) text: &'a str,
    start: Place,
}

/// Those that are not blank.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let all = (1..).zip(lines(text)).flat_map(|(line, text)| {
        let code = text.split('#').next().unwrap_or_default();
        code.split(';').scan(1, move |column, text| {
            let start = Place { line, column: *column };
            *column += text.chars().count() + 1;
            Some(Statement { text, start })
        })
    });
    all.filter(|statement| !statement.text.chars().all(is_blank))
}

/// Text that was copied from the start of a file may have its byte order mark.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Statement<'a> {
    pub(super) fn tokens(&self) -> Result<Vec<(Token<'a>, Place)>, Mistake> {
        let (mut rest, mut place, mut tokens) = (self.text, self.start, Vec::new());
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|character| !is_in_name(character)).unwrap_or(rest.len());
            let (text, later) = rest.split_at(word.max(first.len_utf8()));
            if !is_blank(first) {
                tokens.push((token(text, first).map_err(|fault| fault.at(place))?, place));
            }
            (rest, place.column) = (later, place.column + text.chars().count());
        }
        tokens.push((Token::End, place));
        Ok(tokens)
    }
}

fn token(text: &str, first: char) -> Result<Token<'_>, Fault> {
    Ok(match text.to_ascii_lowercase().as_str() {
        "not" | "!" | "~" => Token::Not,
        "and" | "&" => Token::Operator(Operator::And),
        "xor" | "^" => Token::Operator(Operator::Xor),
        "or" | "|" => Token::Operator(Operator::Or),
        "(" => Token::Open,
        ")" => Token::Close,
        "=" => Token::Equals,
        "0" | "1" => Token::Constant(text == "1"),
        _ if !is_in_name(first) => return Err(Fault::UnknownSign(first)),
        _ if text.chars().all(char::is_numeric) => return Err(Fault::Number),
        _ if !Probe::is_name(text) => return Err(Fault::LongName),
        _ => Token::Name(text),
    })
}
