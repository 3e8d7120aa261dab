//! apgcodes, Catagolue's names for objects: `xq4_153` is the glider.
//!
//! After the `_` come strips five rows tall, with `z` between them. Each column of a strip is a
//! base-32 digit whose lowest bit is the top cell, and `w`, `x` and `y` stand for empty columns.
//! Under a Generations rule each further `_` starts another such layer.

use std::collections::BTreeMap;

use super::{
    canvas::{self, Canvas, Place},
    left_out::LeftOut,
    notes::NoteTaker,
    setting::{Reading, Setting},
    text::{Line, Lines},
};
use crate::{
    error::{Error, Result},
    rule::{Role, Rule},
};

const STRIP_HEIGHT: i64 = 5;
/// The cells of several layers are gathered one by one, so such a code must be short.
const LONGEST_IN_LAYERS: usize = 1 << 20;

/// The parts of `xs6_696`, or of `xs6_696/b3s23` as it ends the address of the object's page.
struct Apgcode<'a> {
    /// `xs` for a still life, `xp` for an oscillator and `xq` for a spaceship.
    kind: &'a str,
    /// The population of a still life, and otherwise the period.
    number: &'a str,
    strips: &'a str,
    rule: Option<&'a str>,
}

impl<'a> Apgcode<'a> {
    fn split(text: &'a str) -> Option<Self> {
        let (kind, rest) = text.split_at_checked(2)?;
        if !["xs", "xp", "xq"].contains(&kind) {
            return None;
        }
        let (number, rest) = rest.split_once('_')?;
        let (strips, rule) = rest.split_once('/').map_or((rest, None), |(a, b)| (a, Some(b)));
        let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
        (is_number && !strips.is_empty()).then_some(Self { kind, number, strips, rule })
    }

    /// Returns the population.
    fn draw(&self, line: Line, rule: Rule, canvas: &mut Canvas) -> Result<u64> {
        let Some(second) = self.strips.find('_').map(|at| &self.strips[at..]) else {
            return for_each_cell(line, self.strips, |x, y| canvas.run(x, y, 1, 1));
        };
        let states = rule.states();
        if states == 2 || rule.role(2) != Role::Dying {
            let problem = "an apgcode of more than two states needs a Generations rule";
            return Err(line.error(second, format!("{problem}, as in /g4b2s345")));
        }
        if self.strips.len() > LONGEST_IN_LAYERS {
            return Err(line.error(second, "this apgcode is too long to have several layers"));
        }
        // Each layer is a bit of a number for each cell, the lowest first.
        let mut numbers = BTreeMap::new();
        for (bit, layer) in (0..).zip(self.strips.split('_')) {
            let value = 1u32.checked_shl(bit).unwrap_or(u32::MAX);
            for_each_cell(line, layer, |x, y| *numbers.entry((x, y)).or_insert(0) |= value)?;
        }
        for (&(x, y), &number) in &numbers {
            let state = state_of(number, states).ok_or_else(|| {
                line.error(second, format!("these layers give a state that {rule} lacks"))
            })?;
            canvas.run(x, y, 1, state);
        }
        Ok(numbers.len() as u64)
    }
}

/// A live cell's number is 1, and a dying one's is 4 * (states - state) - 2.
fn state_of(number: u32, states: u16) -> Option<u8> {
    if number == 1 {
        return Some(1);
    }
    let state = u32::from(states).checked_sub(number / 4 + 1)?;
    (number % 4 == 2 && state >= 2).then_some(state as u8)
}

/// Visits the cells of one layer, and returns how many there are.
fn for_each_cell(line: Line, layer: &str, mut visit: impl FnMut(i64, i64)) -> Result<u64> {
    let (mut x, mut y, mut population) = (0, 0, 0);
    let mut symbols = layer.char_indices();
    while let Some((at, symbol)) = symbols.next() {
        let here = &layer[at..];
        match (symbol, digit(symbol)) {
            ('w', _) => x += 2,
            ('x', _) => x += 3,
            ('y', _) => {
                let more = symbols.next().and_then(|(_, count)| digit(count));
                x += 4 + more.ok_or_else(|| line.error(here, "a count must follow y"))?;
            }
            ('z', _) => (x, y) = (0, y + STRIP_HEIGHT),
            (_, Some(column)) => {
                for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1) {
                    visit(x, y + row);
                    population += 1;
                }
                x += 1;
            }
            (_, None) => return Err(line.unexpected(here, "a digit or a small letter")),
        }
    }
    Ok(population)
}

fn digit(symbol: char) -> Option<i64> {
    symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase()).map(i64::from)
}

/// Whether a text starts as an apgcode does, whatever its cells are.
pub(crate) fn is_apgcode(text: &str) -> bool {
    Apgcode::split(text).is_some()
}

/// What follows the `_` for these live cells, which are counted from their top-left corner.
pub(crate) fn apgcode_strips(cells: impl Iterator<Item = (usize, usize)>) -> String {
    /// `y` and one digit stand for up to this many empty columns.
    const LONGEST_GAP: usize = 39;
    let symbol = |digit: usize| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[digit]);
    let mut columns = BTreeMap::new();
    for (x, y) in cells {
        let height = STRIP_HEIGHT as usize;
        *columns.entry((y / height, x)).or_insert(0) |= 1 << (y % height);
    }
    let (mut text, mut last_strip, mut next_x) = (String::new(), 0, 0);
    for ((strip, x), column) in columns {
        if strip > last_strip {
            text += &"z".repeat(strip - last_strip);
            (last_strip, next_x) = (strip, 0);
        }
        text += &"yz".repeat((x - next_x) / LONGEST_GAP);
        match (x - next_x) % LONGEST_GAP {
            0 => {}
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            gap => text.extend(['y', symbol(gap - 4)]),
        }
        text.push(symbol(column));
        next_x = x + 1;
    }
    text
}

pub(super) fn read<'a>(lines: Lines<'a>, mut left_out: LeftOut<'a>) -> Result<Reading> {
    let mut notes = NoteTaker::default();
    let mut found = None;
    for line in lines {
        match Apgcode::split(line.text) {
            Some(code) if found.is_none() => found = Some((line, code)),
            Some(_) => return Err(line.error(line.text, "a second apgcode: give one at a time")),
            None => {
                notes.take(line.text);
                left_out.look_at(line, |_| false);
            }
        }
    }
    let (line, code) = found.ok_or_else(|| Error::Pattern("it holds no apgcode".into()))?;
    let mut setting = Setting::default();
    if let Some(rule) = code.rule {
        setting.read_rule(line, rule)?;
    }
    left_out.settle_rule(lines, &mut setting, &mut notes)?;
    let mut population = 0;
    let cells = canvas::draw(setting.rule, Place::Centred, |canvas| {
        population = code.draw(line, setting.rule, canvas)?;
        Ok(())
    })?;
    if code.kind == "xs" && code.number.parse() != Ok(population) {
        let problem = format!("this apgcode has {population} cells, not the number that it says");
        return Err(line.error(code.number, problem));
    }
    left_out.report(&mut notes);
    Ok(setting.with_cells(cells, notes))
}
