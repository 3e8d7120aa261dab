//! Cells as counted runs, such as `3o2b$`, which RLE and MCell share.

use std::ops::RangeInclusive;

use super::{
    canvas::Canvas,
    text::{Line, is_blank},
};
use crate::{error::Result, grid::Rect};

/// `A` to `X` are the first 24 states, and each prefix letter stands for 24 more.
pub(super) const STATES_A_PREFIX: u8 = 24;

/// The most cells that runs can span, across or down.
pub(super) const LONGEST: u64 = Rect::MAX_COORDINATE as u64;

pub(super) struct Alphabet {
    pub(super) prefixes: RangeInclusive<u8>,
    /// Whether `b` is an empty cell and `o`, `x`, `y` and `z` are live ones.
    pub(super) two_state_letters: bool,
}

enum Token {
    Digit(u8),
    Cells { state: u32 },
    EndOfRow,
    End,
    Blank,
    Stray,
}

impl Alphabet {
    /// The token that starts `text[at..]`, and its length in bytes.
    #[inline(always)]
    fn token(&self, text: &str, at: usize) -> (Token, usize) {
        let cells = |state: u8| (Token::Cells { state: state.into() }, 1);
        let bytes = text.as_bytes();
        match bytes[at] {
            letter @ (b'b' | b'o') if self.two_state_letters => cells(u8::from(letter == b'o')),
            digit @ b'0'..=b'9' => (Token::Digit(digit - b'0'), 1),
            b'.' => cells(0),
            letter @ b'A'..=b'X' => cells(letter - b'A' + 1),
            b'$' => (Token::EndOfRow, 1),
            b'!' => (Token::End, 1),
            _ => self.rare_token(&text[at..]),
        }
    }

    fn rare_token(&self, text: &str) -> (Token, usize) {
        match *text.as_bytes() {
            [prefix, letter @ b'A'..=b'X', ..] if self.prefixes.contains(&prefix) => {
                let below = u32::from(prefix - self.prefixes.start() + 1);
                let state = below * u32::from(STATES_A_PREFIX) + u32::from(letter - b'A' + 1);
                (Token::Cells { state }, 2)
            }
            [b'x'..=b'z', ..] if self.two_state_letters => (Token::Cells { state: 1 }, 1),
            _ => {
                let c = text.chars().next().unwrap_or(' ');
                (if is_blank(c) { Token::Blank } else { Token::Stray }, c.len_utf8())
            }
        }
    }

    /// How many characters of `text` can be no part of a run.
    pub(super) fn strays(&self, text: &str) -> usize {
        // The usual line needs no tokens, and this test of it has no branch to mispredict.
        let usual = |byte: u8| byte.is_ascii_digit() | (byte == b'b') | (byte == b'o');
        if self.two_state_letters && text.bytes().fold(true, |all, byte| all & usual(byte)) {
            return 0;
        }
        let (mut at, mut strays) = (0, 0);
        while at < text.len() {
            let (token, length) = self.token(text, at);
            strays += usize::from(matches!(token, Token::Stray));
            at += length;
        }
        strays
    }
}

/// The place that runs have reached. By default they start from (0, 0).
#[derive(Default)]
pub(super) struct Cursor {
    /// The column at which each row starts.
    left: i64,
    x: i64,
    y: i64,
    /// Mail programs break lines anywhere, so a count may continue on the next.
    count: u64,
    /// Whether `!` was reached.
    pub(super) ended: bool,
}

impl Cursor {
    pub(super) fn at(x: i32, y: i32) -> Self {
        Self { left: x.into(), x: x.into(), y: y.into(), ..Self::default() }
    }

    /// How many rows have been begun.
    pub(super) fn rows(&self) -> i64 {
        self.y + i64::from(self.x > self.left)
    }

    /// Whether a count is still waiting for its cell.
    pub(super) fn is_within_run(&self) -> bool {
        self.count > 0
    }

    /// Draws the runs in `text`, which is part of `line`. `state` checks a state as written.
    pub(super) fn draw(
        &mut self,
        (line, text): (Line, &str),
        alphabet: &Alphabet,
        state: impl Fn(u32) -> Result<u8, String>,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let (mut at, mut count_at, mut after_blank) = (0, 0, false);
        while at < text.len() && !self.ended {
            let (token, length) = alphabet.token(text, at);
            let run = self.count.max(1);
            match token {
                Token::Digit(digit) => {
                    count_at = if self.count == 0 { at } else { count_at };
                    let split = after_blank && self.count > 0;
                    self.count = self.count * 10 + u64::from(digit);
                    if split || self.count == 0 || self.count > LONGEST {
                        return Err(line.error(&text[count_at..], self.fault_in_count()));
                    }
                }
                Token::Cells { state: written } => {
                    let state = state(written).map_err(|why| line.error(&text[at..], why))?;
                    canvas.run(self.x, self.y, run, state);
                    (self.x, self.count) = (self.x + run as i64, 0);
                }
                Token::EndOfRow => {
                    (self.x, self.y, self.count) = (self.left, self.y + run as i64, 0);
                }
                Token::End => self.ended = true,
                Token::Blank => {}
                Token::Stray => return Err(line.unexpected(&text[at..], "a count, a cell or $")),
            }
            if self.x.max(self.y) > LONGEST as i64 {
                return Err(line.error(&text[at..], "the runs pass the limit of 2^60 cells a side"));
            }
            after_blank = matches!(token, Token::Blank);
            at += length;
        }
        Ok(())
    }

    #[cold]
    fn fault_in_count(&self) -> String {
        match self.count {
            0 => "a run count cannot start with 0".into(),
            1..=LONGEST => "two run counts follow each other".into(),
            _ => "this run count is over the limit of 2^60 cells a side".into(),
        }
    }
}
