//! Reading and printing rules.

use std::fmt;

use super::{
    Arrangements, Family, Interned, Larger, Logic, Map, Neighbourhood, Rule,
    larger::looks_like_larger, names,
};

/// What follows the counts of a rule on a grid of triangles.
const TRIANGULAR_SUFFIXES: [&str; 5] = ["l", "le", "lv", "li", "lo"];

/// Why a text is no built-in rule. Either way it may still be the name of a table.
#[derive(Debug)]
pub(crate) enum NotBuiltIn {
    /// It looks like notation, and this is what is wrong with it.
    Faulty(String),
    Unknown,
}

impl Rule {
    /// Reads notation or a built-in name. It looks for no table.
    pub(crate) fn built_in(text: &str) -> Result<Self, NotBuiltIn> {
        match Self::parse_marked(text.trim()) {
            Some(parsed) => parsed.map_err(NotBuiltIn::Faulty),
            None => Self::unmarked(text),
        }
    }

    /// As [`Rule::built_in`], for all but History and its kin.
    pub(super) fn unmarked(text: &str) -> Result<Self, NotBuiltIn> {
        if let Some(rule) = names::find(text) {
            return Ok(rule);
        }
        let compact: String = text.split_whitespace().collect();
        let lower = compact.to_ascii_lowercase();
        let parsed = if lower.contains(':') {
            Err("give the grid with --size and --edges, not as a suffix".into())
        } else if let Some(machine) = Self::machine_named(&lower) {
            Ok(machine)
        } else if let Some(digits) =
            lower.strip_prefix('w').filter(|rest| rest.parse::<u64>().is_ok())
        {
            Map::wolfram(digits).and_then(|map| with_states(Logic::Map(Interned::new(map)), None))
        } else if lower.starts_with("3d") && lower.contains('/') {
            Err("rules of three dimensions are not supported".into())
        } else if lower.starts_with("map") {
            // Only here does the case of a letter matter.
            Map::parse(&compact[3..])
                .and_then(|(map, states)| with_states(Logic::Map(Interned::new(map)), states))
        } else if looks_like_larger(&lower) {
            Larger::parse(&lower).map(Self::from_larger).and_then(without_dying_b0)
        } else if looks_like_counts(&lower) {
            parse_counts(&lower)
        } else {
            return Err(NotBuiltIn::Unknown);
        };
        parsed.map_err(NotBuiltIn::Faulty)
    }
}

fn parse_counts(text: &str) -> Result<Rule, String> {
    if TRIANGULAR_SUFFIXES.iter().any(|suffix| text.ends_with(suffix)) {
        return Err(
            "triangular rules are written as Larger than Life, such as R1,C2,S3-4,B4-5,NL".into()
        );
    }
    let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let [birth, survival, states] = split(text)?;
    let logic = Logic::Arranged {
        neighbourhood,
        birth: Arrangements::parse(birth.unwrap_or(""), neighbourhood)?,
        survival: Arrangements::parse(survival.unwrap_or(""), neighbourhood)?,
    };
    with_states(logic, states)
}

/// The rule with as many states as the text `states` says, or else two.
fn with_states(logic: Logic, states: Option<&str>) -> Result<Rule, String> {
    let states = states.map_or(Ok(2), str::parse::<u16>).ok().filter(|n| (2..=256).contains(n));
    let states = states.ok_or("the number of states must be from 2 to 256")?;
    without_dying_b0(Rule { family: Family::TwoState, logic }.with_states(states))
}

fn without_dying_b0(rule: Rule) -> Result<Rule, String> {
    if rule.states() > 2 && rule.fills_empty_space() {
        return Err("a Generations rule cannot have B0".into());
    }
    Ok(rule)
}

fn looks_like_counts(text: &str) -> bool {
    // Catagolue puts the states first, as in `g4b2s345`.
    let rest = text.strip_prefix('g').unwrap_or_else(|| text.trim_start_matches(['b', 's']));
    let starts_well = rest.starts_with(|c: char| c.is_ascii_digit() || c == '/');
    let lacks_counts = text.starts_with('g') && !text.contains(['b', 's']);
    starts_well && !lacks_counts && (rest != text || text.contains('/')) || text == "bs"
}

/// The birth, survival and states fields. Without letters they stand as survival/birth/states.
fn split(text: &str) -> Result<[Option<&str>; 3], String> {
    const BIRTH: usize = 0;
    const SURVIVAL: usize = 1;
    const STATES: usize = 2;
    let mut fields = [None; 3];
    for mut part in text.split(['/', '_']) {
        loop {
            let next = part.char_indices().skip(1).find(|(_, c)| "bs".contains(*c));
            let (field, rest) = part.split_at(next.map_or(part.len(), |(at, _)| at));
            let (slot, value) = match field.split_at_checked(1) {
                Some(("b", value)) => (Some(BIRTH), value),
                Some(("s", value)) => (Some(SURVIVAL), value),
                Some(("c" | "g", value)) => (Some(STATES), value),
                _ => ([SURVIVAL, BIRTH, STATES].into_iter().find(|&s| fields[s].is_none()), field),
            };
            let slot = slot.ok_or("it has more than three parts")?;
            if fields[slot].replace(value).is_some() {
                return Err(format!(
                    "it gives {} twice",
                    ["birth", "survival", "the states"][slot]
                ));
            }
            part = rest;
            if part.is_empty() {
                break;
            }
        }
    }
    Ok(fields)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.describe().neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        f.pad(&match (self.logic, self.family) {
            (_, Family::Wireworld) => "WireWorld".into(),
            (Logic::Arranged { birth, survival, .. }, Family::Generations { states }) => {
                format!("{survival}/{birth}/{states}{suffix}")
            }
            (Logic::Arranged { birth, survival, .. }, _) => format!("B{birth}/S{survival}{suffix}"),
            (Logic::Map(map), Family::Generations { states }) => format!("{}/{states}", *map),
            (Logic::Map(map), _) => map.to_string(),
            (Logic::Larger(rule), _) => rule.to_string(),
            (Logic::Table(table, _), _) => table.name().into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_prints_as_golly_does() {
        for (canonical, spellings) in [
            ("B3/S23", &["b3/s23", "S23/B3", "23/3", "B3S23", " B3 / S32 ", "LIFE", "23/3/2"][..]),
            ("B3/S", &["B3", "/3"]),
            ("B/S", &["/", "b/s"]),
            ("B3678/S34678", &["day-and-night", "Day & Night"]),
            ("345/2/4", &["B2/S345/C4", "B2/S345/4", "star-wars", "g4b2s345"]),
            ("/2/3", &["Brian's Brain", "g3b2s"]),
            ("B2-a/S12", &["B2ceikn/S12", "12/2-a"]),
            ("B2ace/S4aceijkn", &["B2-ikn/S4-qrtwyz"]),
            ("B2/S34H", &["34/2h", "b2s34h"]),
            ("12/2-a/5", &["g5b2-as12"]),
            ("MAPFmj/gA", &["mapFmj/gA==", "MAP Fmj/gB", "MAPFmj/gA/2"]),
            ("MAPFmj/gA/3", &["MAPFmj/gA==/3"]),
            ("012/1/5V", &["b1/s012/c5v"]),
            ("WireWorld", &["wireworld"]),
            ("W30", &["w030", "W 30"]),
            ("LifeHistory", &["b3/s23history", "23/3 History"]),
            ("B36/S23Super", &["HighLifeSuper"]),
            ("B3/S23HInvestigator", &["LifeHInvestigator"]),
            ("JvN29", &["jvn29", "JvN-29"]),
            ("Nobili32", &["JvN-32"]),
            ("Hutton32", &["modJvN-32"]),
            ("R1,C0,S1,B1,NL", &["r1,c2,s1,b1,nl"]),
        ] {
            for spelling in spellings.iter().chain([&canonical]) {
                assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical);
            }
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("B9/S23", "only 8 neighbours"),
            ("B5/S2V", "only 4 neighbours"),
            ("B2z/S", "no arrangement"),
            ("B3/S2-3", "minus"),
            ("B3/B4", "twice"),
            ("23/3/257", "2 to 256"),
            ("1/2/3/4", "three parts"),
            ("Conway--", "no rule table Conway--.rule"),
            ("B45/S34L", "triangular"),
            ("B1/S2LV", "triangular"),
            ("3D4,7/5,8", "three dimensions"),
            ("W31", "even number"),
            ("W256", "0 to 254"),
            ("W30History", "Life-like, isotropic or MAP"),
            ("/2/3Super", "two states"),
            ("B03/S23History", "S8"),
            ("LifeHistoryHistory", "no rule table"),
            ("MAPFmj/g", "6, 22 or 86"),
            ("MAPFmj?gA", "base64"),
            ("MAPgAAAAA/3", "B0"),
            ("", "B3/S23"),
            ("23", "B3/S23"),
            ("B3é/S", "no arrangement"),
            ("B3/S23:T8,8", "--size"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
