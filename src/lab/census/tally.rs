//! Counts of objects, and all else that is kept of the soups that have been run.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use super::{ash::Ash, naming::common_name};

/// More unsettled soups than this are only counted, so that memory stays bounded.
const MOST_UNSETTLED: usize = 10_000;

/// One kind of object: a row of a census's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Its name on Catagolue, such as `xs4_33`.
    pub apgcode: String,
    /// How many there are.
    pub count: u64,
    /// Its common name in English, if it has one.
    pub name: Option<&'static str>,
    /// The first soup that made it. `None` for a pattern.
    pub sample: Option<String>,
}

impl ObjectCount {
    /// The objects of one world.
    pub(super) fn of(ash: &Ash) -> Vec<Self> {
        let mut tally = Tally::default();
        tally.add_ash(0, ash);
        tally.rows(|_| None)
    }
}

/// The first so many soups of a search, which are known by their numbers. A checkpoint holds this,
/// so its fields keep their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(super) soups: u64,
    objects: BTreeMap<String, Sightings>,
    pub(super) unsettled: Vec<u64>,
    pub(super) unsettled_count: u64,
    pub(super) longest: Option<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Sightings {
    count: u64,
    first_soup: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) soup: u64,
    pub(super) lifespan: u64,
}

impl Tally {
    /// How many soups have been run.
    pub(crate) fn soups(&self) -> u64 {
        self.soups
    }

    pub(super) fn add_ash(&mut self, soup: u64, ash: &Ash) {
        self.soups += 1;
        for apgcode in ash.apgcodes() {
            self.add_sightings(apgcode, Sightings { count: 1, first_soup: soup });
        }
    }

    /// What grows in a world that never settles.
    pub(super) fn add_growth(&mut self, soup: u64, codes: &[String]) {
        for code in codes {
            self.add_sightings(code, Sightings { count: 1, first_soup: soup });
        }
    }

    pub(super) fn add_unsettled(&mut self, soup: u64) {
        let unsettled = vec![soup];
        self.append(Self { soups: 1, unsettled, unsettled_count: 1, ..Self::default() });
    }

    /// Of soups that live equally long, the first keeps the record.
    pub(super) fn add_record(&mut self, record: Record) {
        if self.longest.is_none_or(|longest| record.lifespan > longest.lifespan) {
            self.longest = Some(record);
        }
    }

    /// Adds the soups that come next.
    pub(super) fn append(&mut self, later: Self) {
        self.soups += later.soups;
        for (apgcode, sightings) in later.objects {
            self.add_sightings(&apgcode, sightings);
        }
        self.unsettled.extend(later.unsettled);
        self.unsettled.truncate(MOST_UNSETTLED);
        self.unsettled_count = self.unsettled_count.saturating_add(later.unsettled_count);
        if let Some(record) = later.longest {
            self.add_record(record);
        }
    }

    fn add_sightings(&mut self, apgcode: &str, later: Sightings) {
        match self.objects.get_mut(apgcode) {
            Some(known) => known.count = known.count.saturating_add(later.count),
            None => drop(self.objects.insert(apgcode.into(), later)),
        }
    }

    pub(super) fn apgcodes(&self) -> impl Iterator<Item = &String> {
        self.objects.keys()
    }

    /// Commonest first, and then by apgcode.
    pub(super) fn rows(&self, name_of_soup: impl Fn(u64) -> Option<String>) -> Vec<ObjectCount> {
        let row = |(apgcode, sightings): (&String, &Sightings)| ObjectCount {
            apgcode: apgcode.clone(),
            count: sightings.count,
            name: common_name(apgcode),
            sample: name_of_soup(sightings.first_soup),
        };
        let mut rows: Vec<_> = self.objects.iter().map(row).collect();
        rows.sort_by_key(|row| Reverse(row.count));
        rows
    }
}
