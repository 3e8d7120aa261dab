//! The bundled patterns and showpieces, and the starts that suit the preset rules.

mod clocks;
mod load;
mod multipliers;
mod showpieces;
mod start;
#[cfg(test)]
mod tests;

use std::fmt;

use super::Pattern;
use crate::error::Result;

pub(crate) use load::soup_name;
pub(crate) use showpieces::{SHOWPIECES, Showpiece, USUAL_SEED};
pub(crate) use start::{Seed, Start};

/// A bundled pattern. Its title, discoverer and one-line description are the notes of its file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// As typed on the command line.
    pub(crate) name: &'static str,
    pub(crate) group: Group,
    rle: &'static str,
}

impl Entry {
    pub(crate) fn pattern(&self) -> Result<Pattern> {
        self.rle.parse()
    }

    /// Whether it is meant to be stamped into a circuit, and has little to show by itself.
    pub(crate) fn is_part(&self) -> bool {
        self.group == Group::Parts
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    StillLifes,
    Oscillators,
    Spaceships,
    Methuselahs,
    Growth,
    Mechanisms,
    OtherRules,
    Clocks,
    Logic,
    Parts,
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLifes => "Still lifes",
            Self::Oscillators => "Oscillators",
            Self::Spaceships => "Spaceships",
            Self::Methuselahs => "Methuselahs",
            Self::Growth => "Endless growth",
            Self::Mechanisms => "For gliders",
            Self::OtherRules => "Other rules",
            Self::Clocks => "Wireworld clocks",
            Self::Logic => "Wireworld logic",
            Self::Parts => "Wireworld parts",
        })
    }
}

macro_rules! entries {
    ($($group:ident: $($name:literal),+;)+) => {
        &[$($(Entry {
            name: $name,
            group: Group::$group,
            rle: include_str!(concat!("../../../patterns/", $name, ".rle")),
        },)+)+]
    };
}

/// The entries of a group stand together.
pub(crate) const ENTRIES: &[Entry] = entries! {
    StillLifes: "block", "beehive", "loaf", "boat", "tub";
    Oscillators: "blinker", "toad", "beacon", "pulsar", "pentadecathlon";
    Spaceships: "glider", "lwss", "mwss", "hwss";
    Methuselahs: "r-pentomino", "diehard", "acorn";
    Growth: "gosper-gun", "ten-cells", "replicator";
    Mechanisms: "eater", "snark";
    OtherRules: "acorn-history", "rule-30", "snowflake", "trefoil", "growing-wire";
    Clocks: "ring-small", "ring-large", "ring-twins", "ring-cut-corners";
    Logic: "diode", "or", "xor", "and", "not", "memory", "adder";
    Parts: "part-clock-8", "part-clock-16", "part-clock-24", "part-diode", "part-or", "part-xor",
        "part-and", "part-and-not", "part-not", "part-fork", "part-crossing", "part-memory";
};

/// The entry with this name, in any letter case.
pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}
