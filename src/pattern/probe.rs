//! Named cells, whose state can be followed from one generation to the next.

use std::{fmt, str::FromStr};

use super::Notes;
use crate::{grid::Point, tree::MAX_LEVEL};

/// A cell with a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub(crate) name: String,
    /// In the same coordinates as the cells of its pattern or world.
    pub(crate) cell: Point,
    /// Whether a truth table puts a head here, and does not read it.
    pub(crate) is_input: bool,
}

/// When a circuit answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    /// The generations from a head on an input to one on an output.
    pub(crate) delay: u64,
    /// The generations after which another row of inputs can follow, if that is known.
    pub(crate) period: Option<u64>,
}

/// Reads `delay=N`, which `period=N` may follow.
impl FromStr for Timing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |word: &str, key| word.strip_prefix(key)?.parse().ok();
        let timing = || match Vec::from_iter(text.split_whitespace())[..] {
            [delay] => Some(Self { delay: number(delay, "delay=")?, period: None }),
            [delay, period] => Some(Self {
                delay: number(delay, "delay=")?,
                period: Some(number(period, "period=")?),
            }),
            _ => None,
        };
        timing().ok_or("it is written as in delay=37 period=8")
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "delay={}", self.delay)?;
        self.period.iter().try_for_each(|period| write!(f, " period={period}"))
    }
}

impl Probe {
    /// The most that a world can have.
    pub(crate) const MOST: usize = 128;
    /// In characters.
    pub(crate) const LONGEST_NAME: usize = 24;

    pub(crate) fn new(name: impl Into<String>, cell: Point) -> Self {
        Self { name: name.into(), cell, is_input: false }
    }

    /// Whether a text can name a probe. A name needs no quotes in a table or in a file.
    pub(crate) fn is_name(text: &str) -> bool {
        (1..=Self::LONGEST_NAME).contains(&text.chars().count())
            && text.chars().all(|c| c.is_alphanumeric() || c == '_')
    }

    /// The name that was typed, or else what a name must be.
    pub(crate) fn parse_name(text: &str) -> Result<String, String> {
        let (name, longest) = (text.trim(), Self::LONGEST_NAME);
        match Self::is_name(name) {
            true => Ok(name.into()),
            false => Err(format!("a probe's name is 1 to {longest} letters, digits and _")),
        }
    }

    pub(crate) fn moved(&self, dx: i128, dy: i128) -> Self {
        Self { cell: Point::new(self.cell.x + dx, self.cell.y + dy), ..self.clone() }
    }
}

/// Reads `NAME=X,Y`.
impl FromStr for Probe {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A file counts from a corner of its cells, so a number can span the whole plane.
        let coordinate = |text: &str| {
            text.trim().parse().ok().filter(|at: &i128| at.unsigned_abs() <= 1 << MAX_LEVEL)
        };
        let (name, cell) = text.split_once('=').unwrap_or((text, ""));
        let cell = cell
            .split_once(',')
            .and_then(|(x, y)| Some(Point::new(coordinate(x)?, coordinate(y)?)));
        let cell = cell.ok_or("a probe is a name and a cell of the plane, as in OUT=-10,4")?;
        Ok(Self::new(Self::parse_name(name)?, cell))
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={},{}", self.name, self.cell.x, self.cell.y)
    }
}

impl Notes {
    pub(crate) fn probe(&self, name: &str) -> Option<&Probe> {
        self.probes.iter().find(|probe| probe.name == name)
    }

    /// Adds a probe, or moves the one that has its name.
    pub(crate) fn set_probe(&mut self, probe: Probe) {
        match self.probes.iter_mut().find(|old| old.name == probe.name) {
            Some(old) => *old = probe,
            None => self.probes.push(probe),
        }
    }

    /// Only what belongs to the cells, and not what people wrote of them.
    #[cfg(feature = "gui")]
    pub(crate) fn without_words(&self) -> Self {
        Self { probes: self.probes.clone(), timing: self.timing, ..Self::default() }
    }

    /// Moves the probes along with cells whose corner goes `from` one place `to` another.
    pub(crate) fn move_probes(&mut self, from: Point, to: Point) {
        for probe in &mut self.probes {
            *probe = probe.moved(to.x - from.x, to.y - from.y);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grid::{Edges, Size},
        pattern::{Pattern, format::Format},
        universe::Setup,
    };

    /// Each probe is on a cell of another state, so a probe that strays reads another number.
    const MARKED: &str = "#C cellforge probe: head=0,0\n#C cellforge probe: tail=4,1\n\
        #C cellforge probe: señal=1,2\n#C cellforge probe: off=-1,0\n\
        x = 5, y = 3, rule = WireWorld\nA$4.B$.C!";

    fn readings(pattern: &Pattern) -> Vec<u8> {
        pattern.notes.probes.iter().map(|probe| pattern.cells.cell(probe.cell)).collect()
    }

    fn as_placed(setup: &Setup) -> Pattern {
        setup.snapshot().unwrap().0.to_pattern(setup.notes())
    }

    #[test]
    fn a_name_is_letters_digits_and_underscores() {
        for name in ["A", "señal_2", "7", &"ñ".repeat(Probe::LONGEST_NAME)] {
            assert!(Probe::is_name(name), "{name}");
        }
        for name in ["", "a b", "a,b", "=A", "-1", "a\n", &"n".repeat(Probe::LONGEST_NAME + 1)] {
            assert!(!Probe::is_name(name), "{name}");
        }
    }

    #[test]
    fn probes_follow_their_cells_when_turned_and_placed() {
        let pattern: Pattern = MARKED.parse().unwrap();
        let (own, small) = (Setup::pattern(pattern.clone()), Size::clamped(9, 6));
        let far = as_placed(&own.clone().at(500, -70));
        for moved in [
            pattern.rotated().unwrap(),
            pattern.rotated().unwrap().flipped_vertically().unwrap(),
            pattern.flipped_horizontally().unwrap(),
            pattern.moved(7, -1 << 100).unwrap(),
            as_placed(&own.clone().size(small).at(-1, 0)),
            as_placed(&own.edges(Edges::Dead).at(900, 3)),
            as_placed(&Setup::pattern(far.clone()).size(small)),
            far,
        ] {
            assert_eq!(readings(&moved), [1, 2, 3, 0], "{}", moved.to_rle());
        }
        let board = "! cellforge probe: A=0,0\n.....\n.....\n....O".parse().unwrap();
        assert_eq!(readings(&as_placed(&Setup::pattern(board).size(Size::clamped(5, 3)))), [1]);
    }

    #[test]
    fn every_format_keeps_probes_on_their_cells() {
        let mut glider = as_placed(&Setup::pattern("bo$2bo$3o!".parse().unwrap()).at(40, -7));
        glider.notes.probes =
            ["A=41,-7", "B=40,-7", "rule=42,-5"].map(|it| it.parse().unwrap()).into();
        // Golly holds this rule's cells inverted, which gives them another corner.
        let inverted = Setup::pattern(glider.clone()).rule("B0/S8".parse().unwrap());
        for (pattern, formats) in [
            (glider, &[Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106][..]),
            (as_placed(&inverted), &[Format::Rle, Format::Macrocell]),
        ] {
            for format in formats {
                let mut text = Vec::new();
                format.write(&pattern, &mut text).unwrap();
                let read = Pattern::from_bytes(&text).unwrap();
                assert_eq!(readings(&read), [1, 0, 1], "{format:?}");
                assert!(read.comments().is_empty() && read.warnings.is_empty(), "{read:?}");
            }
        }
    }

    #[test]
    fn a_saved_circuit_keeps_its_inputs_and_its_timing() {
        let saved = include_str!("../../tests/fixtures/circuit-1.rle");
        let circuit: Pattern = saved.parse().unwrap();
        let inputs = circuit.notes.probes.iter().filter(|probe| probe.is_input);
        assert_eq!(Vec::from_iter(inputs.map(|probe| &probe.name)), ["a", "b"]);
        assert_eq!(circuit.notes.timing.map(|timing| timing.period), Some(Some(8)));
        assert_eq!(circuit.to_rle(), saved);
        for (old, new, cause) in
            [("delay=", "delay=-", "delay=37"), ("inputs: a b", "inputs: a c", "\"c\"")]
        {
            let damaged: Pattern = saved.replace(old, new).parse().unwrap();
            assert!(damaged.warnings[0].contains(cause), "{:?}", damaged.warnings);
        }
    }

    #[test]
    fn no_probe_is_dropped() {
        let line = |probe: &str| format!("#C cellforge probe: {probe}\n");
        let read = |lines: String| format!("{lines}x = 1, y = 1\no!").parse::<Pattern>();
        for (probe, cause) in [
            ("A=1", "OUT=-10,4"),
            (&format!("A={},0", i128::MAX), "OUT=-10,4"),
            ("a-b=1,1", "letters, digits"),
        ] {
            let pattern = read(line(probe)).unwrap();
            assert!(pattern.to_rle().contains(&line(probe)) && pattern.notes.probes.is_empty());
            assert!(pattern.warnings[0].contains(cause), "{:?}", pattern.warnings);
        }
        let many = (0..=Probe::MOST).map(|at| line(&format!("P{at}={at},0"))).collect();
        for (lines, cause) in [(line("A=1,1") + &line("A=2,2"), "one name"), (many, "limit of 128")]
        {
            assert!(read(lines).unwrap_err().to_string().contains(cause));
        }
    }
}
