//! Large worlds to watch. Each is made from a recipe, and so can have any size.

use std::path::Path;

use super::start::{Seed, Start};
use crate::{
    error::Result,
    grid::Size,
    pattern::{Notes, Pattern},
    rule::Rule,
};

#[derive(Debug, PartialEq)]
pub(crate) struct Showpiece {
    /// As typed on the command line.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) description: &'static str,
    rule: &'static str,
    start: Start,
    /// The size on a machine that keeps up.
    pub(crate) size: Size,
    /// Generations a second.
    pub(crate) speed: u32,
    /// The middle part that is shown at first. With none, all of it is.
    pub(crate) view: Option<Size>,
}

/// A showpiece is the same each time, unless a seed is asked for.
pub(crate) const USUAL_SEED: u64 = 1;

const HD: Size = Size::clamped(1920, 1080);
const ULTRA_HD: Size = Size::clamped(3840, 2160);

pub(crate) const SHOWPIECES: &[Showpiece] = &[
    Showpiece {
        name: "fireworks",
        title: "Fireworks",
        description: "Sparks of Life flare up, throw gliders at one another, and cool into ash.",
        rule: "B3/S23",
        start: Start::Scattered { seed: Seed::new(24, 0.4), spacing: 80 },
        size: HD,
        speed: 120,
        view: None,
    },
    Showpiece {
        name: "domains",
        title: "Domains",
        description: "Each cell tends to follow its neighbours, so noise coarsens into continents.",
        rule: "B4678/S35678",
        start: Start::Soup(0.5),
        size: ULTRA_HD,
        speed: 1000,
        view: None,
    },
    Showpiece {
        name: "labyrinth",
        title: "Labyrinth",
        description: "Mazes grow from scattered seeds until they meet. Zoom in to walk the corridors.",
        rule: "B3/S12345",
        start: Start::Scattered { seed: Seed::new(16, 0.4), spacing: 480 },
        size: ULTRA_HD,
        speed: 120,
        view: None,
    },
    Showpiece {
        name: "fractal",
        title: "Fractal",
        description: "Under this rule every pattern is a replicator, and its copies make a fractal.",
        rule: "B1357/S1357",
        start: Start::Single(Seed::new(5, 1.0)),
        size: HD,
        speed: 20,
        view: None,
    },
    Showpiece {
        name: "bugs",
        title: "Bugs",
        description: "Under Bosco's rule, of range five, hollow bugs crawl out of the soup.",
        rule: "bosco",
        start: Start::Soup(0.45),
        size: HD,
        speed: 40,
        view: Some(Size::clamped(960, 540)),
    },
    Showpiece {
        name: "clockwork",
        title: "Clockwork",
        description: "A field of Wireworld clocks. Longer rings fall behind, and spokes wind into spirals.",
        rule: "wireworld",
        start: Start::Clocks,
        size: HD,
        speed: 60,
        view: None,
    },
    Showpiece {
        name: "multiplier",
        title: "Multiplier",
        description: "Wireworld circuits, laid out from formulas, multiply two numbers on every beat.",
        rule: "wireworld",
        start: Start::Multipliers,
        size: Size::clamped(1024, 576),
        speed: 30,
        view: None,
    },
    Showpiece {
        name: "spirals",
        title: "Spirals",
        description: "Cells fire, then rest. Waves of them curl into spirals, as in a chemical reaction.",
        rule: "R4,C10,S,B6-36,NC",
        start: Start::AllStates,
        size: HD,
        speed: 15,
        view: None,
    },
    Showpiece {
        name: "kaleidoscope",
        title: "Kaleidoscope",
        description: "One symmetric seed weaves a carpet that stays symmetric for ever.",
        rule: "B234/S",
        start: Start::Single(Seed::new(12, 0.6).symmetric()),
        size: HD,
        speed: 30,
        view: None,
    },
    Showpiece {
        name: "armada",
        title: "Armada",
        description: "Under the rule Star Wars, a few bases send out fleets that fill the sky.",
        rule: "star-wars",
        start: Start::Scattered { seed: Seed::new(24, 0.4), spacing: 480 },
        size: HD,
        speed: 60,
        view: None,
    },
];

impl Showpiece {
    /// The one that a pattern's name stands for, in any letter case, unless that is a file.
    pub(crate) fn named(pattern: &Path) -> Option<&'static Self> {
        let piece =
            SHOWPIECES.iter().find(|piece| pattern.as_os_str().eq_ignore_ascii_case(piece.name));
        piece.filter(|_| !pattern.is_file())
    }

    /// Its cells, on a torus of this size.
    pub(crate) fn pattern(&self, size: Size, seed: u64) -> Result<Pattern> {
        let (name, comments) = (Some(self.title.into()), vec![self.description.into()]);
        let notes = Notes { name, comments, ..Notes::default() };
        Ok(Pattern { notes, ..self.start.pattern(self.rule.parse::<Rule>()?, size, seed)? })
    }
}
