//! The store as threads see it. They find and add records side by side, with no locks.
//!
//! A record is written first, in space that its thread has claimed, and is then published by one
//! exchange in the index. If another thread publishes the same square first, that one counts.

use std::{
    ops::Range,
    sync::atomic::{
        AtomicIsize, AtomicU32, AtomicU64, AtomicUsize,
        Ordering::{AcqRel, Acquire, Relaxed, Release},
    },
};

use super::record::{EMPTY, Header, Id, UNIT_WORDS, hash, pack, unpack};
use crate::engine::cpu::vector::prefetch_now;

/// Why a thread gave up its work. What it had finished is not lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    /// Its time is up, or another thread has ended the work.
    Paused,
    /// The arena or the index has no more room.
    Full,
}

pub(super) struct Shared<'a> {
    pub(super) units: &'a [[AtomicU64; UNIT_WORDS]],
    pub(super) slots: &'a [AtomicU32],
    pub(super) id_bits: u32,
    pub(super) leaf_words: usize,
    pub(super) leaf_units: usize,
    /// The units that a thread takes at once.
    pub(super) claim: usize,
    pub(super) used: AtomicUsize,
    /// The records that the index still has room for. A claim counts as one for each unit until
    /// it is given back.
    pub(super) spare_records: AtomicIsize,
}

/// One thread's access to the store.
pub(super) struct Records<'a> {
    shared: &'a Shared<'a>,
    // Copies, since the cache line of the original changes with every claim.
    units: &'a [[AtomicU64; UNIT_WORDS]],
    slots: &'a [AtomicU32],
    id_bits: u32,
    id_mask: u32,
    leaf_words: usize,
    leaf_units: usize,
    /// What is left of this thread's claim.
    free: Range<usize>,
    /// The records that were counted for the claim and have not been added.
    unused_records: usize,
}

impl<'a> Records<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        let Shared { units, slots, id_bits, leaf_words, leaf_units, .. } = *shared;
        let id_mask = ((1u64 << id_bits) - 1) as u32;
        Self {
            shared,
            units,
            slots,
            id_bits,
            id_mask,
            leaf_words,
            leaf_units,
            free: 0..0,
            unused_records: 0,
        }
    }

    #[inline]
    pub(super) fn header(&self, id: Id) -> Header {
        Header(self.units[id as usize][0].load(Acquire))
    }

    /// Threads can overwrite each other's headers. At worst a result is then worked out twice.
    #[inline]
    pub(super) fn set_header(&self, id: Id, header: Header) {
        self.units[id as usize][0].store(header.0, Release);
    }

    #[inline]
    pub(super) fn quarters(&self, id: Id) -> [Id; 4] {
        let [_, north, south] = &self.units[id as usize];
        unpack([north.load(Relaxed), south.load(Relaxed)])
    }

    #[inline]
    pub(super) fn leaf(&self, id: Id) -> &'a [AtomicU64] {
        &self.units[id as usize..].as_flattened()[1..=self.leaf_words]
    }

    #[inline]
    pub(super) fn prefetch_branch(&self, id: Id) {
        prefetch_now(self.units.as_ptr().wrapping_add(id as usize));
    }

    #[inline]
    pub(super) fn prefetch_leaf(&self, id: Id) {
        const LINE_WORDS: usize = 8;
        let start = self.units.as_ptr().wrapping_add(id as usize).cast::<u64>();
        for line in 0..=self.leaf_words / LINE_WORDS {
            prefetch_now(start.wrapping_add(line * LINE_WORDS));
        }
    }

    #[inline]
    pub(super) fn prefetch_slot(&self, hash: u32) {
        prefetch_now(self.slots.as_ptr().wrapping_add(self.home(hash)));
    }

    /// The branch with these quarters.
    #[inline]
    pub(super) fn join(&mut self, quarters: [Id; 4]) -> Result<Id, Stop> {
        let key = pack(quarters);
        self.find_branch(key, hash(&key))
    }

    /// Joins several at once, so that their waits for memory overlap.
    #[inline]
    pub(super) fn join_all<const N: usize>(
        &mut self,
        blocks: [[Id; 4]; N],
    ) -> Result<[Id; N], Stop> {
        let keys = blocks.map(pack);
        let hashes = keys.map(|key| hash(&key));
        for hash in hashes {
            self.prefetch_slot(hash);
        }
        for hash in hashes {
            let entry = self.slots[self.home(hash)].load(Relaxed);
            let is_likely = entry & !self.id_mask == self.tag(hash);
            self.prefetch_branch(if is_likely { entry & self.id_mask } else { EMPTY });
        }
        let mut ids = [EMPTY; N];
        for at in 0..N {
            ids[at] = self.find_branch(keys[at], hashes[at])?;
        }
        Ok(ids)
    }

    #[inline]
    fn find_branch(&mut self, key: [u64; 2], hash: u32) -> Result<Id, Stop> {
        if key == [0, 0] {
            return Ok(EMPTY);
        }
        self.find_or_add(hash, Header(Header::BRANCH), &key, 1, |table, id| {
            let [header, north, south] = &table.units[id as usize];
            [north.load(Relaxed), south.load(Relaxed)] == key
                && !Header(header.load(Relaxed)).is_leaf()
        })
    }

    /// The leaf with these cells.
    #[inline]
    pub(super) fn find_leaf(&mut self, cells: &[u64]) -> Result<Id, Stop> {
        if cells.iter().fold(0, |any, word| any | word) == 0 {
            return Ok(EMPTY);
        }
        let hash = hash(cells);
        let header = Header::of_leaf(hash);
        self.find_or_add(hash, header, cells, self.leaf_units, |table, id| {
            table.header(id).0 == header.0
                && table.leaf(id).iter().zip(cells).all(|(held, &word)| held.load(Relaxed) == word)
        })
    }

    #[inline]
    fn find_or_add(
        &mut self,
        hash: u32,
        header: Header,
        contents: &[u64],
        length: usize,
        is_same: impl Fn(&Self, Id) -> bool,
    ) -> Result<Id, Stop> {
        let (mut slot, tag) = (self.home(hash), self.tag(hash));
        loop {
            let mut entry = self.slots[slot].load(Acquire);
            if entry == 0 {
                if self.free.len() < length {
                    self.claim_more()?;
                }
                let id = self.free.start as Id;
                let record = &self.units[self.free.start..].as_flattened()[..=contents.len()];
                record[0].store(header.0, Relaxed);
                for (held, &word) in record[1..].iter().zip(contents) {
                    held.store(word, Relaxed);
                }
                match self.slots[slot].compare_exchange(0, tag | id, AcqRel, Acquire) {
                    Ok(_) => {
                        self.free.start += length;
                        self.unused_records -= 1;
                        return Ok(id);
                    }
                    Err(winner) => entry = winner,
                }
            }
            if entry & !self.id_mask == tag && is_same(self, entry & self.id_mask) {
                return Ok(entry & self.id_mask);
            }
            slot = self.after(slot);
        }
    }

    /// Enters a record that the index lacks. No other thread may be at work.
    #[inline]
    pub(super) fn enter(&self, id: Id, hash: u32) {
        let mut slot = self.home(hash);
        while self.slots[slot].load(Relaxed) != 0 {
            slot = self.after(slot);
        }
        self.slots[slot].store(self.tag(hash) | id, Relaxed);
    }

    /// The slot at which the search for a hash starts.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    #[inline]
    fn tag(&self, hash: u32) -> u32 {
        (u64::from(hash) << self.id_bits) as u32
    }

    #[cold]
    fn claim_more(&mut self) -> Result<(), Stop> {
        self.give_back();
        let Shared { claim, used, spare_records, .. } = self.shared;
        self.unused_records = *claim;
        if spare_records.fetch_sub(*claim as isize, Relaxed) < *claim as isize {
            return Err(Stop::Full);
        }
        let grown = |used: usize| Some(used + claim).filter(|&end| end <= self.units.len());
        let start = used.fetch_update(AcqRel, Acquire, grown).map_err(|_| Stop::Full)?;
        self.free = start..start + claim;
        Ok(())
    }

    /// Returns the rest of the claim, or marks it as a gap if another lies after it.
    fn give_back(&mut self) {
        let free = std::mem::take(&mut self.free);
        self.shared
            .spare_records
            .fetch_add(std::mem::take(&mut self.unused_records) as isize, Relaxed);
        if self.shared.used.compare_exchange(free.end, free.start, AcqRel, Acquire).is_err() {
            self.units[free].iter().for_each(|unit| unit[0].store(0, Relaxed));
        }
    }
}

impl Drop for Records<'_> {
    fn drop(&mut self) {
        self.give_back();
    }
}
