//! MAP rules: a verdict for every block of live and dead cells, written in base64.

use std::fmt;

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::{CENTRE, Neighbourhood};

/// Golly ignores the bits that the last character has to spare.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The number of characters tells the neighbourhood.
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::Moore), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::VonNeumann)];

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Map {
    pub(super) neighbourhood: Neighbourhood,
    /// A bit for each case, the highest bit of a byte first. A case is the cells that matter, as a
    /// binary number with the north-west one highest, but for a hexagon of two states.
    cases: Vec<u8>,
    /// The number that it is known by, if it is one of Wolfram's rules.
    pub(super) wolfram: Option<u8>,
}

impl Map {
    /// Reads what follows `MAP`. Returns the number of states too, as text, if one is given.
    pub(super) fn parse(text: &str) -> Result<(Self, Option<&str>), String> {
        // A slash is also a base64 digit, so only the length says where the map ends.
        let parts = |(length, neighbourhood)| {
            let (digits, rest) = text.split_at_checked(length)?;
            let rest = rest.strip_prefix("==").unwrap_or(rest);
            let states = rest.strip_prefix('/').filter(|states| states.len() <= 3);
            (rest.is_empty() || states.is_some()).then_some((neighbourhood, digits, states))
        };
        let (neighbourhood, digits, states) = LENGTHS
            .into_iter()
            .find_map(parts)
            .ok_or("MAP must be followed by 6, 22 or 86 characters")?;
        let cases = BASE64
            .decode(digits)
            .map_err(|_| "MAP must be followed by base64: letters, digits, + and /")?;
        Ok((Self { neighbourhood, cases, wolfram: None }, states))
    }

    /// The map of eight neighbours in which `fires` decides each block.
    pub(super) fn from_verdicts(fires: impl Fn(u16) -> bool) -> Self {
        let mut cases = vec![0; 64];
        for case in 0..512u16 {
            cases[usize::from(case / 8)] |=
                u8::from(fires(case.reverse_bits() >> 7)) << (7 - case % 8);
        }
        Self { neighbourhood: Neighbourhood::Moore, cases, wolfram: None }
    }

    /// Reads the number of one of Wolfram's rules of one dimension. Each row is the future of the one
    /// above it: a cell is born as the three above it say, and never dies.
    pub(super) fn wolfram(digits: &str) -> Result<Self, String> {
        let number = digits.parse::<u8>().ok().filter(|number| number.is_multiple_of(2));
        let number =
            number.ok_or("a Wolfram rule is W and an even number from 0 to 254, as in Golly")?;
        let fires =
            |block: u16| block & CENTRE != 0 || number >> (block.reverse_bits() >> 13) & 1 == 1;
        Ok(Self { wolfram: Some(number), ..Self::from_verdicts(fires) })
    }

    pub(super) fn fires(&self, block: u16, states: u16) -> bool {
        /// Golly's two-state engines read a hexagon from the south: S, SE, W, C, E, NW, N.
        const TWO_STATE_HEXAGON: [u16; 7] = [7, 8, 3, 4, 5, 0, 1];
        let add = |case: usize, cell: u16| case << 1 | usize::from(block >> cell & 1);
        let matters = self.neighbourhood.mask() | CENTRE;
        let case = match (self.neighbourhood, states) {
            (Neighbourhood::Hexagonal, 2) => TWO_STATE_HEXAGON.into_iter().fold(0, add),
            _ => (0..9).filter(|cell| matters >> cell & 1 == 1).fold(0, add),
        };
        self.cases[case / 8] << (case % 8) & 0x80 != 0
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.wolfram {
            Some(number) => write!(f, "W{number}"),
            None => write!(f, "MAP{}", BASE64.encode(&self.cases)),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rule::Rule;

    #[test]
    fn the_map_of_life_is_life() {
        let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
        let map: Rule = map.parse().unwrap();
        for block in 0..512 {
            assert_eq!(map.fires(block), Rule::LIFE.fires(block), "{block:09b}");
        }
    }

    #[test]
    fn the_first_cell_in_reading_order_is_the_highest_bit() {
        // The second half of the cases fire: those in which the northern neighbour is alive.
        let falling: Rule = "MAPAAD//w".parse().unwrap();
        assert_eq!(falling.next_state([0, 1, 0, 0, 0, 0, 0, 0, 0]), 1);
        assert_eq!(falling.next_state([1, 0, 1, 1, 1, 1, 1, 1, 1]), 0);
    }
}
