//! Every square that the engine knows, each held once.
//!
//! Records lie one after another in an *arena*, and an open-addressed *index* finds them by their
//! contents.

use std::sync::atomic::{AtomicIsize, AtomicU32, AtomicU64, AtomicUsize};

use zerocopy::FromBytes;

use super::{
    record::{Header, Id, UNIT_BYTES, UNIT_WORDS, Unit, unpack},
    shared::Shared,
};
use crate::{
    error::{Error, Result},
    platform::Pages,
};

/// Where memory is taken before it is written, the arena starts with this many units and doubles.
/// Unit tests do so too, which tests that on a desktop.
const FIRST_UNITS: usize = if Pages::ARE_LAZY && !cfg!(test) { Id::MAX as usize } else { 1 << 14 };
const FIRST_SLOTS: usize = 1 << 14;
/// The index grows fourfold up to this many slots, and then doubles.
const SMALL_INDEX: usize = 1 << 21;

pub(super) struct Store {
    arena: Pages,
    /// There is none while the arena is being compacted.
    index: Option<Index>,
    /// The units that have been handed out.
    pub(super) used: usize,
    pub(super) records: usize,
    pub(super) leaf_words: usize,
    most_slots: usize,
    most_units: usize,
}

/// A slot is 0, or an id with the low bits of its record's hash above it. Those spare most looks
/// at a record that is not the one.
struct Index {
    slots: Pages,
    id_bits: u32,
}

impl Store {
    /// Takes at most `budget` bytes, and less if the system has not so many addresses to give.
    pub(super) fn new(mut budget: usize, leaf_words: usize) -> Result<Self> {
        // A copy of the world as a tree, to save it from, can take three times as much again.
        let can_have = |bytes| [(); 4].map(|()| Pages::zeroed(bytes)).iter().all(Option::is_some);
        while Pages::ARE_LAZY && budget > 1 << 20 && !can_have(budget) {
            budget /= 2;
        }
        let most_units = (budget / 6 * 5 / UNIT_BYTES).min(Id::MAX as usize);
        let arena =
            Pages::zeroed(most_units.min(FIRST_UNITS) * UNIT_BYTES).ok_or_else(no_memory)?;
        let most_slots = (budget / 6 / size_of::<u32>()).min(u32::MAX as usize);
        let mut store =
            Self { arena, index: None, used: 0, records: 0, leaf_words, most_slots, most_units };
        store.clear()?;
        Ok(store)
    }

    pub(super) fn clear(&mut self) -> Result<()> {
        (self.used, self.records) = (self.first_record(), 0);
        self.replace_index(FIRST_SLOTS)
    }

    pub(super) fn leaf_units(&self) -> usize {
        (1 + self.leaf_words).div_ceil(UNIT_WORDS)
    }

    /// The units before it are the empty square.
    pub(super) fn first_record(&self) -> usize {
        self.leaf_units()
    }

    pub(super) fn units(&self) -> &[Unit] {
        bytemuck::cast_slice(&self.arena)
    }

    pub(super) fn units_mut(&mut self) -> &mut [Unit] {
        bytemuck::cast_slice_mut(&mut self.arena)
    }

    pub(super) fn header(&self, id: Id) -> Header {
        Header(self.units()[id as usize][0])
    }

    pub(super) fn quarters(&self, id: Id) -> [Id; 4] {
        let [_, north, south] = self.units()[id as usize];
        unpack([north, south])
    }

    pub(super) fn leaf(&self, id: Id) -> &[u64] {
        &self.units()[id as usize..].as_flattened()[1..=self.leaf_words]
    }

    /// The units that the record or gap with this header takes.
    pub(super) fn length(&self, header: Header) -> usize {
        if header.is_leaf() { self.leaf_units() } else { 1 }
    }

    fn slots(&self) -> usize {
        self.index.as_ref().map_or(0, |index| index.slots.len() / size_of::<u32>())
    }

    pub(super) fn bytes(&self) -> usize {
        self.used * UNIT_BYTES + self.slots() * size_of::<u32>()
    }

    /// The units that can be filled before the largest index is full, whatever they hold.
    pub(super) fn capacity(&self) -> usize {
        self.units().len().min(most_records(self.most_slots))
    }

    /// Grows the arena if that is what the store lacks. Returns the size of the index that must be
    /// made next, unless the budget allows neither to grow.
    pub(super) fn grow(&mut self) -> Option<usize> {
        let (slots, units) = (self.slots(), self.units().len());
        let has_room = self.used < units / 8 * 7;
        if !has_room && units < self.most_units {
            let mut larger = Pages::zeroed(self.most_units.min(2 * units) * UNIT_BYTES)?;
            larger[..self.arena.len()].copy_from_slice(&self.arena);
            self.arena = larger;
            return Some(slots);
        }
        (has_room && slots < self.most_slots)
            .then_some(slots * if slots < SMALL_INDEX { 4 } else { 2 })
    }

    /// Returns the size that it had.
    pub(super) fn drop_index(&mut self) -> usize {
        let slots = self.slots();
        self.index = None;
        slots
    }

    /// Begins an empty index of about this size. Every record must then be entered in it.
    pub(super) fn replace_index(&mut self, slots: usize) -> Result<()> {
        // The old one goes first, as the budget does not hold both.
        self.drop_index();
        let slots = slots.max(2 * self.records).min(self.most_slots);
        let reach = self.units().len().min(self.used + most_records(slots) * self.leaf_units());
        let pages = Pages::zeroed(slots * size_of::<u32>()).ok_or_else(no_memory)?;
        self.index = Some(Index { slots: pages, id_bits: reach.next_power_of_two().ilog2() });
        Ok(())
    }

    /// Lends the store to threads, which can add records until it is full.
    pub(super) fn share<T>(&mut self, work: impl FnOnce(&Shared<'_>) -> T) -> Result<T> {
        let spare_records = most_records(self.slots()).saturating_sub(self.records) as isize;
        let (leaf_units, capacity) = (self.leaf_units(), self.capacity());
        let Index { slots, id_bits } = self.index.as_mut().ok_or_else(no_memory)?;
        // Pages are aligned, and these hold whole words, so neither cast can fail.
        let units = <[AtomicU64]>::mut_from_bytes(&mut self.arena).map_err(|_| no_memory())?;
        let slots = <[AtomicU32]>::mut_from_bytes(slots).map_err(|_| no_memory())?;
        let units = units.as_chunks().0;
        let shared = Shared {
            units: &units[..units.len().min(1usize.checked_shl(*id_bits).unwrap_or(usize::MAX))],
            slots,
            id_bits: *id_bits,
            leaf_words: self.leaf_words,
            leaf_units,
            claim: (capacity / 256).clamp(leaf_units, 1024),
            used: AtomicUsize::new(self.used),
            spare_records: AtomicIsize::new(spare_records),
        };
        let outcome = work(&shared);
        self.used = shared.used.into_inner();
        self.records += (spare_records - shared.spare_records.into_inner()) as usize;
        Ok(outcome)
    }
}

/// A fuller index takes too many probes.
fn most_records(slots: usize) -> usize {
    slots / 4 * 3
}

fn no_memory() -> Error {
    Error::Memory("there is not enough memory for HashLife".into())
}
