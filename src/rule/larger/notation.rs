//! Reading and printing Larger than Life rules. Each is printed in the notation that it was given in.
//!
//! | Notation | Bosco's rule |
//! |---|---|
//! | MCell's | `R5,C0,M1,S34..58,B34..45,NM` |
//! | HROT | `R5,C0,S33-57,B34-45` |
//! | Evans's, printed as MCell's | `5,34,45,34,58` |
//! | Catagolue's, printed as MCell's | `r5b34t45s34t58` |

use std::fmt;

use super::{Counts, Definition, Larger, NAMED_SHAPES, Shape};

/// Golly's limit. It also bounds the work that a custom neighbourhood can take.
const LONGEST_RULE: usize = 2000;
const FORM: &str = "a Larger than Life rule is written R5,C2,S33-57,B34-45,NM";

/// Whether lower-case text without blanks is meant as such a rule.
pub(in crate::rule) fn looks_like_larger(text: &str) -> bool {
    let starts_with_number = text.strip_prefix('r').unwrap_or(text).starts_with(char::is_numeric);
    starts_with_number && text.contains(',') || from_catagolue(text).is_some()
}

pub(super) fn longest_range(shape: &Shape) -> u32 {
    match shape {
        Shape::Named('G') => 50,
        Shape::Named('L') => 250,
        _ => 500,
    }
}

impl Larger {
    /// Reads lower-case text without blanks, or says what is wrong with it.
    pub(in crate::rule) fn parse(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST_RULE {
            return Err(format!("it is longer than the limit of {LONGEST_RULE} characters"));
        }
        let text = from_evans(text).or(from_catagolue(text)).unwrap_or(text.into()).to_uppercase();
        let (fields, shape) = text.split_once(",N").unwrap_or((&text, "M"));
        let [range, states, middle, survival, birth] = split(fields)?;
        let range = number(range.ok_or(FORM)?)? as u32;
        if !(1..=500).contains(&range) {
            return Err("the range must be from 1 to 500".into());
        }
        let states = match states.map_or(Ok(2), number)? {
            states @ ..=256 => states.max(2) as u16,
            _ => return Err("the number of states must be from 2 to 256".into()),
        };
        let counts_middle = match middle {
            None => None,
            Some(flag @ ("0" | "1")) => Some(flag == "1"),
            Some(_) => return Err("M must be 0 or 1".into()),
        };
        let (shape, state_weights) = read_shape(shape, range, states)?;
        if range > longest_range(&shape) {
            return Err(format!("this neighbourhood's range is at most {}", longest_range(&shape)));
        }
        let (birth, survival) = (counts(birth.ok_or(FORM)?)?, counts(survival.ok_or(FORM)?)?);
        if counts_middle.is_some() && (birth.len(), survival.len()) != (1, 1) {
            return Err("with M, birth and survival are one interval each, such as S34..58".into());
        }
        let rule = Self::new(Definition {
            range,
            states,
            shape,
            state_weights,
            counts_middle,
            birth,
            survival,
            inversions: [false; 2],
            is_flipped: false,
        });
        rule.check_counts()?;
        Ok(rule)
    }

    fn check_counts(&self) -> Result<(), String> {
        let Definition { birth, survival, shape, counts_middle, .. } = &self.definition;
        let is_weighted = matches!(shape, Shape::Weighted { .. });
        // Golly allows one more for M1 even where the middle adds nothing.
        let spare = i32::from(is_weighted && *counts_middle == Some(true));
        let most = self.totals.end() - self.definition.survivor_offset() + spare;
        match birth.iter().chain(survival).map(|counts| *counts.end()).max() {
            Some(count) if count > most => {
                Err(format!("this neighbourhood counts up to {most}, not {count}"))
            }
            _ => Ok(()),
        }
    }
}

fn from_evans(text: &str) -> Option<String> {
    let numbers: Vec<u32> = text.split(',').map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let [range, b1, b2, s1, s2] = numbers[..] else { return None };
    Some(format!("r{range},c0,m1,s{s1}..{s2},b{b1}..{b2}"))
}

fn from_catagolue(text: &str) -> Option<String> {
    let text = if text.starts_with('g') { text.to_owned() } else { format!("g2{text}") };
    if text.replace(|c: char| c.is_ascii_digit(), "") != "grbtst" {
        return None;
    }
    let numbers: Vec<&str> = text.split(char::is_alphabetic).collect();
    let ["", states, range, b1, b2, s1, s2] = numbers[..] else { return None };
    Some(format!("r{range},c{states},m1,s{s1}..{s2},b{b1}..{b2}"))
}

/// What follows each of R, C, M, S and B. A field runs up to the next letter.
fn split(mut text: &str) -> Result<[Option<&str>; 5], String> {
    let mut fields = [None; 5];
    while let Some(letter) = text.chars().next() {
        let slot =
            "RCMSB".find(letter).ok_or_else(|| format!("{letter:?} is out of place: {FORM}"))?;
        let end = text[1..].find(char::is_alphabetic).map_or(text.len(), |at| at + 1);
        if fields[slot].replace(text[1..end].trim_end_matches(',')).is_some() {
            return Err(format!("it gives {letter} twice"));
        }
        text = &text[end..];
    }
    Ok(fields)
}

fn number(text: &str) -> Result<i32, String> {
    let number = text.parse().ok().filter(|number| (0..1 << 30).contains(number));
    number.ok_or_else(|| {
        format!("{:?} is not a count: {FORM}", &text[..text.floor_char_boundary(20)])
    })
}

/// Reads a list such as `2,5-7`, or the interval `5..7`.
fn counts(text: &str) -> Result<Counts, String> {
    let mut given = Vec::new();
    for item in text.split_terminator(',') {
        let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let (low, high) = (number(low)?, number(high)?);
        if low > high {
            return Err(format!("an interval rises, and this one goes from {low} to {high}"));
        }
        given.push((low, high));
    }
    given.sort_unstable();
    let mut merged = Counts::new();
    for (low, high) in given {
        match merged.last_mut() {
            Some(last) if low <= last.end() + 1 => *last = *last.start()..=high.max(*last.end()),
            _ => merged.push(low..=high),
        }
    }
    Ok(merged)
}

/// Reads what follows `N`. Returns the weights of the states too, if they are given.
fn read_shape(text: &str, range: u32, states: u16) -> Result<(Shape, Option<Vec<u8>>), String> {
    let places = (2 * range as usize + 1).pow(2);
    // A final H or L says that the cells are hexagons or triangles.
    let digits = text.get(1..).map(|rest| rest.strip_suffix(['H', 'L']).unwrap_or(rest));
    match (text.chars().next(), digits) {
        (Some('@'), Some(digits)) => {
            Ok((Shape::Custom { weights: custom(digits, places)?, text: text.into() }, None))
        }
        (Some('W'), Some(digits)) => {
            let (digits, of_states) = match digits.split_once(',') {
                Some((digits, of_states)) => (digits, Some(hexadecimal(of_states)?)),
                None => (digits, None),
            };
            if of_states.as_ref().is_some_and(|weights| weights.len() != usize::from(states)) {
                return Err(format!("it needs a weight for each of its {states} states"));
            }
            Ok((
                Shape::Weighted { weights: weighted(digits, places)?, text: text.into() },
                of_states,
            ))
        }
        (Some(letter), _)
            if text.len() == 1 && NAMED_SHAPES.iter().any(|known| known.0 == letter) =>
        {
            Ok((Shape::Named(letter), None))
        }
        _ => {
            let letters = String::from_iter(NAMED_SHAPES.map(|(letter, _)| letter));
            Err(format!("N must be followed by one of {letters}, or by @ or W and their digits"))
        }
    }
}

/// A bit for each place but the middle.
fn custom(digits: &str, places: usize) -> Result<Vec<i8>, String> {
    let digits = hexadecimal(digits)?;
    if digits.len() != places / 4 {
        return Err(format!("at this range N@ takes {} digits, not {}", places / 4, digits.len()));
    }
    let bits = |digit: u8| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8);
    let mut weights: Vec<i8> = digits.into_iter().flat_map(bits).collect();
    weights.insert(places / 2, 1);
    Ok(weights)
}

/// One digit for each place, or two. The highest bit is a minus sign.
fn weighted(digits: &str, places: usize) -> Result<Vec<i8>, String> {
    let digits = hexadecimal(digits)?;
    if digits.len() != places && digits.len() != 2 * places {
        let found = digits.len();
        return Err(format!(
            "at this range NW takes {places} or {} digits, not {found}",
            2 * places
        ));
    }
    let weight = |digits: &[u8]| {
        let size =
            digits[1..].iter().fold(digits[0] & 7, |size: u8, &digit| size << 4 | digit) as i8;
        if digits[0] & 8 == 0 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / places).map(weight).collect())
}

fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    let digit = |c: char| c.to_digit(16).ok_or_else(|| format!("{c:?} is not a hexadecimal digit"));
    text.chars().map(|c| Ok(digit(c)? as u8)).collect()
}

impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Definition { range, states, shape, counts_middle, birth, survival, .. } =
            &self.definition;
        write!(f, "R{range},C{}", if *states == 2 { 0 } else { *states })?;
        let list = |counts: &Counts| {
            let items = counts.iter().map(|counts| match (counts.start(), counts.end()) {
                (low, high) if counts_middle.is_some() => format!("{low}..{high}"),
                (low, high) if low == high => low.to_string(),
                (low, high) => format!("{low}-{high}"),
            });
            items.collect::<Vec<_>>().join(",")
        };
        if let Some(middle) = counts_middle {
            write!(f, ",M{}", u8::from(*middle))?;
        }
        write!(f, ",S{},B{}", list(survival), list(birth))?;
        match shape {
            Shape::Named('M') if counts_middle.is_none() => Ok(()),
            Shape::Named(letter) => write!(f, ",N{letter}"),
            Shape::Custom { text, .. } | Shape::Weighted { text, .. } => write!(f, ",N{text}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rule::Rule;

    #[test]
    fn every_spelling_prints_as_golly_does() {
        for (canonical, spellings) in [
            (
                "R5,C0,M1,S34..58,B34..45,NM",
                &[
                    "Bosco",
                    "bosco's rule",
                    "5,34,45,34,58",
                    "r5b34t45s34t58",
                    "r5, c2, m1, s34..58, b34..45",
                ][..],
            ),
            ("R2,C4,M1,S3..9,B5..6,NM", &["g4r2b5t6s3t9"]),
            ("R2,C0,S4-7,9,B4", &["R2,C2,S9,4,5-7,6,B4,NM", "R2,B4,S4..7,9"]),
            ("R3,C9,S,B,NH", &["r3,c9,s,b,nh"]),
            ("R2,C0,S2,B3,N@891891H", &[]),
            ("R1,C3,S2,B3,NW0810080A850A081008,012", &["R1,C3,S2,B3,NW0810080a850a081008,012"]),
        ] {
            for spelling in spellings.iter().chain([&canonical]) {
                assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical);
            }
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("R501,C2,S2,B3", "1 to 500"),
            ("R51,C2,S2,B3,NG", "at most 50"),
            ("R2,C257,S2,B3", "2 to 256"),
            ("R2,C2,S2,B25", "up to 24, not 25"),
            ("R2,C2,S5-3,B3", "rises"),
            ("R2,C2,S2", "is written"),
            ("R251,C2,S2,B3,NL", "at most 250"),
            ("R1,C2,S2,B13,NL", "up to 12"),
            ("R2,C2,S2,B3,NQ", "one of"),
            ("R2,C2,S2,B3,N@89189", "6 digits, not 5"),
            ("R1,C2,S2,B3,NW1111", "9 or 18 digits"),
            ("R1,C3,S2,B3,NW111101111,01", "each of its 3 states"),
            ("R2,C3,S2,B0-3", "B0"),
            ("R2,C2,M1,S2,4,B3", "one interval"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
