//! Hensel's letters for the ways that neighbours can be arranged, up to rotation and reflection.

use std::{fmt, sync::LazyLock};

use super::Neighbourhood;

/// A count of neighbours uses as many of these as it has shapes.
const LETTERS: &str = "ceaiknjqrytwz";

/// A block for each letter of the counts 0 to 4. The counts 5 to 8 are their complements.
const SHAPES: [&[u16]; 5] = [
    &[0],
    &[1, 2],
    &[5, 10, 3, 40, 33, 68],
    &[69, 42, 11, 7, 98, 13, 14, 70, 41, 97],
    &[325, 170, 15, 45, 99, 71, 106, 102, 43, 101, 105, 78, 108],
];

const fn shapes(count: usize) -> &'static [u16] {
    SHAPES[if count > 4 { 8 - count } else { count }]
}

const fn every_letter(count: usize) -> u16 {
    (1 << shapes(count).len()) - 1
}

/// The index in [`LETTERS`] of each block without its centre.
static LETTER_OF: LazyLock<[u8; 512]> = LazyLock::new(|| {
    const TURN: [u16; 9] = [2, 5, 8, 1, 4, 7, 0, 3, 6];
    const FLIP: [u16; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];
    let mut letter_of = [0; 512];
    for count in 0..=8 {
        for (letter, &shape) in (0..).zip(shapes(count)) {
            let mut block = if count > 4 { shape ^ Neighbourhood::Moore.mask() } else { shape };
            for moves in [TURN, TURN, TURN, FLIP].repeat(2) {
                letter_of[usize::from(block)] = letter;
                block = (0..9).map(|cell| (block >> cell & 1) << moves[cell]).sum();
            }
        }
    }
    letter_of
});

/// The arrangements that cause a birth or a survival: a set of letters for each count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Arrangements([u16; 9]);

impl Arrangements {
    pub(super) const fn from_counts(mask: u16) -> Self {
        let mut letters = [0; 9];
        let mut count = 0;
        while count <= 8 {
            letters[count] = every_letter(count) * (mask >> count & 1);
            count += 1;
        }
        Self(letters)
    }

    /// The arrangements of the neighbours for which `fires` holds. It must be isotropic.
    pub(super) fn from_verdicts(neighbourhood: Neighbourhood, fires: impl Fn(u16) -> bool) -> Self {
        let mut sets = [0; 9];
        for block in (0..512).filter(|&block| block & !neighbourhood.mask() == 0 && fires(block)) {
            let count = block.count_ones() as usize;
            sets[count] |= match neighbourhood {
                Neighbourhood::Moore => 1 << LETTER_OF[usize::from(block)],
                Neighbourhood::Hexagonal | Neighbourhood::VonNeumann => every_letter(count),
            };
        }
        Self(sets)
    }

    /// The mask of counts, unless some count depends on its arrangement.
    pub(super) fn counts(self) -> Option<u16> {
        let mask = (0..=8).map(|count| u16::from(self.0[count] != 0) << count).sum();
        (Self::from_counts(mask) == self).then_some(mask)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == [0; 9]
    }

    pub(super) fn contains(self, neighbours: u16) -> bool {
        self.0[neighbours.count_ones() as usize] >> LETTER_OF[usize::from(neighbours)] & 1 == 1
    }

    /// Reads lower-case text such as `2-a34ce`, or says what is wrong with it. As in Golly, a count
    /// that is given twice has the letters of both, so `2-a2-c` is `2-ac` and `33-a` is `3-a`.
    pub(super) fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<Self, String> {
        let most = neighbourhood.mask().count_ones() as usize;
        // For each count that is given, the letters after it without a minus and with one.
        let mut given: [Option<[u16; 2]>; 9] = [None; 9];
        let mut text = text.strip_suffix('-').unwrap_or(text);
        while let Some(first) = text.chars().next() {
            let count = first.to_digit(10).ok_or(format!("expected a digit, found {first:?}"))?;
            let count = count as usize;
            if count > most {
                return Err(format!("a cell has only {most} neighbours, not {count}"));
            }
            let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |at| at + 1);
            if end > 1 && neighbourhood != Neighbourhood::Moore {
                return Err("letters are supported only with all eight neighbours".into());
            }
            let (letters, has_minus) = parse_letters(&text[1..end], count)?;
            given[count].get_or_insert_default()[usize::from(has_minus)] |= letters;
            text = &text[end..];
        }
        let mut sets = [0; 9];
        for (count, letters) in given.into_iter().enumerate() {
            sets[count] = match letters {
                None => 0,
                Some([0, absent]) => every_letter(count) ^ absent,
                Some([present, 0]) => present,
                Some(_) => {
                    return Err(format!("{count} has letters both with and without a minus"));
                }
            };
        }
        Ok(Self(sets))
    }
}

/// The letters after a count, and whether a minus stands before them.
fn parse_letters(text: &str, count: usize) -> Result<(u16, bool), String> {
    let letters = text.strip_prefix('-').unwrap_or(text);
    if text == "-" {
        return Err(format!("letters must follow the minus after {count}; write out every count"));
    }
    let mut named = 0;
    for letter in letters.chars() {
        let index =
            LETTERS[..shapes(count).len()].find(letter).filter(|_| !count.is_multiple_of(8));
        named |= 1 << index.ok_or(format!("{letter:?} is no arrangement of {count} neighbours"))?;
    }
    Ok((named, text.starts_with('-')))
}

impl fmt::Display for Arrangements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (count, &set) in self.0.iter().enumerate().filter(|(_, set)| **set != 0) {
            let missing = every_letter(count) ^ set;
            let (sign, shown) = match missing.count_ones() {
                0 => ("", 0),
                absent if absent + 1 < set.count_ones() => ("-", missing),
                _ => ("", set),
            };
            let mut letters: Vec<char> = LETTERS
                .char_indices()
                .filter(|(at, _)| shown >> at & 1 == 1)
                .map(|(_, c)| c)
                .collect();
            letters.sort_unstable();
            write!(f, "{count}{sign}{}", String::from_iter(letters))?;
        }
        Ok(())
    }
}
