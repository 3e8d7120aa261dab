//! What shows each of the window's preset rules at its best. Most would die or freeze on Life's soup.

use crate::{
    pattern::gallery::{Seed, Start},
    rule::Rule,
};

#[derive(Clone, Copy)]
pub(crate) struct RuleDefaults {
    /// The cells to start with. Only a preset has a start of its own.
    pub(crate) start: Option<Start>,
    /// Generations a second.
    pub(crate) speed: u32,
    /// The density of a spray that leaves something alive.
    pub(crate) spray_percent: u8,
    /// The state that such a spray is made of.
    pub(crate) lively_state: u8,
}

const USUAL: RuleDefaults =
    RuleDefaults { start: None, speed: 20, spray_percent: 35, lively_state: 1 };

const fn soup(density: f64) -> RuleDefaults {
    RuleDefaults { start: Some(Start::Soup(density)), ..USUAL }
}

const fn seeds(seed: Seed, spacing: u32) -> RuleDefaults {
    RuleDefaults { start: Some(Start::Scattered { seed, spacing }), ..USUAL }
}

const ANT: u8 = 2;
const SEVEN_GRAINS: u8 = 7;

/// The presets, each with the name of its rule.
#[rustfmt::skip]
const PRESETS: [(&str, RuleDefaults); 15] = [
    ("life", soup(0.25)),
    ("highlife", soup(0.25)),
    ("seeds", seeds(Seed::new(10, 0.4), 512)),
    ("day-and-night", RuleDefaults { spray_percent: 65, ..soup(0.5) }),
    ("maze", seeds(Seed::new(16, 0.4), 384)),
    ("coral", RuleDefaults { speed: 60, spray_percent: 50, ..seeds(Seed::new(24, 0.55), 192) }),
    ("brians-brain", soup(0.1)),
    ("star-wars", soup(0.25)),
    ("wireworld", RuleDefaults { start: Some(Start::Clocks), ..USUAL }),
    ("bosco", RuleDefaults { spray_percent: 45, ..soup(0.45) }),
    ("majority", RuleDefaults { speed: 8, spray_percent: 75, ..soup(0.5) }),
    ("waffle", RuleDefaults { speed: 8, spray_percent: 55, ..seeds(Seed::new(20, 1.0), 512) }),
    ("globe", RuleDefaults { speed: 12, spray_percent: 45, ..seeds(Seed::new(54, 1.0), 384) }),
    ("example-ant", RuleDefaults { speed: 1000, spray_percent: 2, lively_state: ANT, ..seeds(Seed::new(1, 1.0).of_state(ANT), 256) }),
    ("example-sandpile", RuleDefaults { speed: 250, spray_percent: 100, lively_state: SEVEN_GRAINS, ..seeds(Seed::new(81, 1.0).of_state(SEVEN_GRAINS), 384) }),
];

impl RuleDefaults {
    pub(crate) fn of(rule: Rule) -> Self {
        let is_named = |name: &str| match rule.definition() {
            // A table of the user's own may have an example's name, but other states.
            Some(_) => rule.to_string().eq_ignore_ascii_case(name) && rule.file().is_none(),
            None => Rule::built_in(name).is_ok_and(|named| named == rule),
        };
        let preset = PRESETS.into_iter().find(|(name, _)| is_named(name)).map(|preset| preset.1);
        preset.filter(|preset| u16::from(preset.lively_state) < rule.states()).unwrap_or(USUAL)
    }
}
