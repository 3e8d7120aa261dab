//! The rules that are known by name.

use super::Rule;

/// A rule that is known by name.
pub(crate) struct Preset {
    /// As typed on the command line.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) rule: Rule,
    pub(crate) description: &'static str,
}

const fn preset(
    name: &'static str,
    title: &'static str,
    rule: Rule,
    description: &'static str,
) -> Preset {
    Preset { name, title, rule, description }
}

#[rustfmt::skip]
pub(crate) const PRESETS: [Preset; 9] = [
    preset("life", "Life", Rule::LIFE, "Conway's Game of Life"),
    preset("highlife", "HighLife", Rule::counting(&[3, 6], &[2, 3]), "Like Life, with a pattern that copies itself"),
    preset("seeds", "Seeds", Rule::counting(&[2], &[]), "Nothing survives, yet almost everything explodes"),
    preset("day-and-night", "Day & Night", Rule::counting(&[3, 6, 7, 8], &[3, 4, 6, 7, 8]), "Live and dead cells behave alike"),
    preset("maze", "Maze", Rule::counting(&[3], &[1, 2, 3, 4, 5]), "Grows corridors"),
    preset("coral", "Coral", Rule::counting(&[3], &[4, 5, 6, 7, 8]), "Grows slowly, like a reef"),
    preset("brians-brain", "Brian's Brain", Rule::counting(&[2], &[]).with_states(3), "Cells fire, rest a generation, and swarm"),
    preset("star-wars", "Star Wars", Rule::counting(&[2], &[3, 4, 5]).with_states(4), "Fleets of ships among fixed stations"),
    preset("wireworld", "Wireworld", Rule::WIREWORLD, "Electrons run along wires and through logic gates"),
];

/// Larger than Life rules that the window has a button for: a name, its notation and a description.
pub(crate) const LARGER_PRESETS: [(&str, &str, &str); 4] = [
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM", "Range 5. Hollow bugs crawl out of the soup"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM", "Range 4. Each cell follows the vote"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Range 7. A small blob grows into a waffle"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM", "Range 8. A small blob swells into a globe"),
];

/// More names, with their notation. The window has no button for these.
pub(crate) const WELL_KNOWN: &[(&str, &str)] = &[
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Bugs", "B3567/S15678"),
    ("Coagulations", "B378/S235678"),
    ("Diamoeba", "B35678/S5678"),
    ("DotLife", "B3/S023"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Life without Death", "B3/S012345678"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Pseudo Life", "B357/S238"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Bloomerang", "234/34678/24"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Sticks", "3456/2/6"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Majorly", "R7,C0,M1,S113..225,B113..225,NM"),
    ("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"),
];

/// Second names, each with the first.
const SYNONYMS: &[(&str, &str)] = &[
    ("conway", "life"),
    ("conwayslife", "life"),
    ("gameoflife", "life"),
    ("conwaysgameoflife", "life"),
    ("move", "morley"),
    ("boscosrule", "bosco"),
];

impl Rule {
    /// The rule of a name that means something else in a file than it does when it is typed. The
    /// files are LifeViewer's, which has this name for a Life-like rule.
    pub(crate) fn named_in_files(name: &str) -> Option<Self> {
        let majority = Self::counting(&[4, 5, 6, 7, 8], &[5, 6, 7, 8]);
        name.trim().eq_ignore_ascii_case("majority").then_some(majority)
    }
}

/// The rule that has this name, however its words are joined.
pub(super) fn find(typed: &str) -> Option<Rule> {
    let typed = letters(typed)?;
    let name = SYNONYMS.iter().find(|(second, _)| *second == typed).map_or(&*typed, |pair| pair.1);
    let is_it = |known: &str| letters(known).is_some_and(|known| known == name);
    if let Some(preset) = PRESETS.iter().find(|preset| is_it(preset.name)) {
        return Some(preset.rule);
    }
    let larger = LARGER_PRESETS.map(|(name, notation, _)| (name, notation));
    let (_, notation) = WELL_KNOWN.iter().chain(&larger).find(|(known, _)| is_it(known))?;
    Rule::built_in(notation).ok()
}

/// A name without its case and what joins its words. A hyphen that joins nothing is part of some
/// other name: `Conway--` is a rule of its own.
fn letters(name: &str) -> Option<String> {
    let name: String = name.split_whitespace().collect();
    let name = name.to_lowercase().replace('&', "and").replace(['\'', '’'], "");
    let words: Vec<&str> = name.split(['-', '_']).collect();
    (!words.contains(&"")).then(|| words.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_gives_its_own_rule() {
        for &(name, notation) in WELL_KNOWN {
            for typed in [name.to_owned(), name.to_uppercase(), name.replace(' ', "-")] {
                assert_eq!(typed.parse::<Rule>().unwrap().to_string(), notation);
            }
        }
        for (second, first) in SYNONYMS {
            assert_eq!(find(second).unwrap(), find(first).unwrap());
        }
    }

    #[test]
    fn stray_hyphens_make_another_name() {
        for typed in ["Conway--", "life-", "_life", "high--life", "Conway++"] {
            assert_eq!(find(typed), None, "{typed}");
        }
    }
}
