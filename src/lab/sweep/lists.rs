//! The lists of rules, densities and seeds that a sweep is given.

use std::{collections::HashSet, fs::File, path::Path, str::FromStr};

use crate::{
    error::{Error, Result},
    grid::Soup,
    pattern::format::read_text,
    platform::atomic::failed,
    rule::{Rule, Use},
};

/// A Life-like rule: bit `n` is birth with `n` neighbours, and bit `9 + n` is survival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RuleBits(pub(super) u32);

impl RuleBits {
    pub(super) const COUNT: usize = 18;

    pub(super) fn rule(self) -> Rule {
        Rule::from_masks(self.0 as u16 & 511, (self.0 >> 9) as u16)
    }

    /// `None` unless the rule is Life-like.
    pub(super) fn of(rule: Rule) -> Option<Self> {
        let (birth, survival) = rule.life_like_masks()?;
        Some(Self(u32::from(survival) << 9 | u32::from(birth)))
    }
}

fn parse_rule(text: &str) -> Result<Rule> {
    // A list is split at commas, which leaves only the range of a Larger than Life rule.
    if text.trim_start_matches(['R', 'r']).parse::<u32>().is_ok() {
        return Err(Error::of_rule(text, Rule::NOT_FOR_SWEEPS));
    }
    let rule: Rule = text.parse()?;
    rule.check_use(Use::Sweep).map(|()| rule)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// Every Life-like rule, in the order of its [`RuleBits`].
    All,
    /// In the order given, each once. Never empty.
    Listed(Vec<Rule>),
}

impl Rules {
    /// `all`, a comma list, or `@FILE`.
    pub(crate) fn load(list: &str) -> Result<Self> {
        let Some(path) = list.strip_prefix('@').map(Path::new) else {
            return Self::parse(list, |_, error| error);
        };
        let name = path.display();
        let text = read_text(File::open(path).map_err(failed(path))?)
            .map_err(|error| Error::World(format!("{name}: {error}")))?;
        Self::parse(&text, |line, error| Error::World(format!("{name}: line {line}: {error}")))
    }

    fn parse(text: &str, locate: impl Fn(usize, Error) -> Error) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let (mut rules, mut seen) = (Vec::new(), HashSet::new());
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            for item in line.split('#').next().unwrap_or_default().split([',', ';', '\t']) {
                let item = item.trim().trim_matches('"');
                // A column cut from a sweep's table begins with its heading.
                if item.is_empty() || rules.is_empty() && item.eq_ignore_ascii_case("rule") {
                    continue;
                }
                let rule = parse_rule(item).map_err(|error| locate(number, error))?;
                if seen.insert(rule) {
                    rules.push(rule);
                }
            }
        }
        if rules.is_empty() {
            return Err(Error::World("the list of rules is empty".into()));
        }
        Ok(Self::Listed(rules))
    }

    pub(super) fn count(&self) -> usize {
        match self {
            Self::All => 1 << RuleBits::COUNT,
            Self::Listed(rules) => rules.len(),
        }
    }

    pub(super) fn get(&self, place: usize) -> Rule {
        match self {
            Self::All => RuleBits(place as u32).rule(),
            Self::Listed(rules) => rules[place],
        }
    }

    pub(super) fn count_life_like(&self) -> usize {
        match self {
            Self::All => self.count(),
            Self::Listed(rules) => rules.iter().filter_map(|&rule| RuleBits::of(rule)).count(),
        }
    }
}

/// The shares of cells that start alive, in the order given, each once. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Densities(pub(super) Vec<f64>);

impl Densities {
    pub(crate) fn new(given: &[f64]) -> Result<Self> {
        let (mut densities, mut seen) = (Vec::new(), HashSet::new());
        for &density in given {
            Soup::new(density, 0)?;
            if seen.insert(density.abs().to_bits()) {
                densities.push(density);
            }
        }
        if densities.is_empty() {
            return Err(Error::World("the list of densities is empty".into()));
        }
        Ok(Self(densities))
    }
}

/// In rising order, each once. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seeds {
    /// For each range, its place in the list and its first seed.
    ranges: Vec<(u128, u64)>,
    count: u128,
}

impl Seeds {
    pub(super) fn count(&self) -> u128 {
        self.count
    }

    pub(super) fn get(&self, place: u128) -> u64 {
        let (start, first) = self.ranges[self.ranges.partition_point(|range| range.0 <= place) - 1];
        first + (place - start) as u64
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |item: &str| {
            let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
            match (first.trim().parse::<u64>(), last.trim().parse::<u64>()) {
                (Ok(first), Ok(last)) if first <= last => Ok((first, last)),
                (Ok(first), Ok(last)) => Err(format!("a range rises: write {last}-{first}")),
                _ => Err("give whole numbers and ranges, such as 1-100,250".to_owned()),
            }
        };
        let items = text.trim().trim_end_matches(',').split(',');
        let mut given = items.map(range).collect::<Result<Vec<_>, _>>()?;
        given.sort_unstable();
        let (mut seeds, mut unused) = (Self { ranges: Vec::new(), count: 0 }, 0);
        for (first, last) in given {
            let (first, end) = (u128::from(first).max(unused), u128::from(last) + 1);
            if first < end {
                seeds.ranges.push((seeds.count, first as u64));
                seeds.count += end - first;
                unused = end;
            }
        }
        Ok(seeds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_sorted_and_counted_once() {
        let seeds: Seeds = "9, 2-4,3-5 ,4,18446744073709551615,".parse().unwrap();
        let listed: Vec<_> = (0..seeds.count()).map(|place| seeds.get(place)).collect();
        assert_eq!(listed, [2, 3, 4, 5, 9, u64::MAX]);
        for wrong in ["", "5-1", "-3", "1-", "1,,2", "1.5", "18446744073709551616"] {
            assert!(wrong.parse::<Seeds>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_rule_file_reads_the_same_however_it_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rules.txt");
        let load = |bytes: &[u8]| {
            std::fs::write(&path, bytes).unwrap();
            Rules::load(&format!("@{}", path.display()))
        };
        let utf16 = "\u{feff}life\r\nhighlife".encode_utf16().flat_map(u16::to_le_bytes);
        for bytes in [
            &b"B3/S23\nB36/S23\n23/3\n"[..],
            b"\xef\xbb\xbfrule\r\n\"B3/S23\"\r\n\r\n\"B36/S23\",\r\n",
            b"# Caf\xe9\r  life # the classic\rHighLife",
            &utf16.collect::<Vec<_>>(),
        ] {
            assert_eq!(load(bytes).unwrap(), Rules::load("life, B36/S23").unwrap());
        }
        let refusal = load(b"life\n\nwireworld").unwrap_err().to_string();
        assert!(refusal.contains("line 3") && refusal.contains("Life-like"), "{refusal}");
        let refusal = load(b"life, R5,C2,S33-57,B34-45").unwrap_err().to_string();
        assert!(refusal.contains("not Larger than Life"), "{refusal}");
        assert!(load(b"# nothing").unwrap_err().to_string().contains("empty"));
    }
}
