//! Making room in a full store: a larger index while the budget allows, and then collecting garbage.
//!
//! A collection keeps the world, the step that is under way, and as many of the results that have
//! proved useful as fit in half of the store. It moves them to the front of the arena. With
//! gigabytes that takes seconds, so it is done in pieces.

use super::{
    record::{EMPTY, Header, Id, hash, pack},
    shared::Records,
    store::Store,
};
use crate::error::Result;

/// The units that one piece of work passes over.
const PIECE: usize = 1 << 16;

/// Each stage goes through the arena once, and has reached the unit `next`.
pub(super) enum Upkeep {
    Marking { marks: Marks, next: usize },
    Compacting { moves: Moves, next: usize, slots: usize },
    Indexing { next: usize },
}

/// A bit for each unit that is kept.
pub(super) struct Marks {
    bits: Vec<u64>,
    units: usize,
    records: usize,
}

impl Marks {
    /// Marks the world, and the `pending` squares with their results.
    pub(super) fn of_essentials(store: &Store, root: Id, pending: &[Id]) -> Self {
        let mut marks = Self { bits: vec![0; store.used.div_ceil(64)], units: 0, records: 0 };
        marks.set(0, store.first_record());
        marks.keep(store, root);
        pending.iter().for_each(|&square| marks.keep_with_result(store, square));
        marks
    }

    /// Whether so little would be freed that the work could not go on.
    pub(super) fn crowd(&self, store: &Store) -> bool {
        self.units > store.units().len() / 4 * 3 || self.records > store.capacity() / 4 * 3
    }

    fn has(&self, id: Id) -> bool {
        self.bits[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn set(&mut self, first: usize, length: usize) {
        (first..first + length).for_each(|unit| self.bits[unit / 64] |= 1 << (unit % 64));
        self.units += length;
    }

    fn keep(&mut self, store: &Store, id: Id) {
        if self.has(id) {
            return;
        }
        let header = store.header(id);
        self.set(id as usize, store.length(header));
        self.records += 1;
        if !header.is_leaf() {
            store.quarters(id).into_iter().for_each(|quarter| self.keep(store, quarter));
        }
    }

    fn keep_with_result(&mut self, store: &Store, id: Id) {
        self.keep(store, id);
        self.keep(store, store.header(id).result().map_or(EMPTY, |(result, _)| result));
    }
}

/// Where the marked records go.
pub(super) struct Moves {
    marks: Marks,
    /// The number of marked units before each word of marks.
    before: Vec<Id>,
}

impl Moves {
    fn of(marks: Marks) -> Self {
        let running_sum =
            |sum: &mut Id, word: &u64| Some(std::mem::replace(sum, *sum + word.count_ones()));
        Self { before: marks.bits.iter().scan(0, running_sum).collect(), marks }
    }

    fn new_id(&self, id: Id) -> Id {
        let word = id as usize / 64;
        self.before[word] + (self.marks.bits[word] & ((1 << (id % 64)) - 1)).count_ones()
    }

    fn carry_out(&self, store: &mut Store, id: Id, header: Header) {
        let (from, to) = (id as usize, self.new_id(id) as usize);
        if header.is_leaf() {
            let length = store.leaf_units();
            return store.units_mut().copy_within(from..from + length, to);
        }
        let header = match header.result() {
            Some((result, exponent)) if self.marks.has(result) => {
                Header::with_result(self.new_id(result), exponent)
            }
            _ => Header(Header::BRANCH),
        };
        let [north, south] = pack(store.quarters(id).map(|quarter| self.new_id(quarter)));
        store.units_mut()[to] = [header.0, north, south];
    }
}

impl Upkeep {
    pub(super) fn new_index(store: &mut Store, slots: usize) -> Result<Self> {
        store.replace_index(slots)?;
        Ok(Self::Indexing { next: store.first_record() })
    }

    pub(super) fn collection(store: &Store, marks: Marks) -> Self {
        Self::Marking { marks, next: store.first_record() }
    }

    /// Whether records are on the move, so that none can be read.
    pub(super) fn is_compacting(&self) -> bool {
        matches!(self, Self::Compacting { .. })
    }

    /// Does one piece, and returns what is left. The ids in `held` follow their records.
    pub(super) fn work<'a>(
        self,
        store: &mut Store,
        held: impl Iterator<Item = &'a mut Id>,
    ) -> Result<Option<Self>> {
        Ok(Some(match self {
            Self::Marking { mut marks, next } if next < store.used => {
                let (most_units, most_records) = (store.units().len() / 2, store.capacity() / 2);
                let next = for_each_record(store, next, |store, id, header| {
                    if header.has(Header::REUSED)
                        && marks.units < most_units
                        && marks.records < most_records
                    {
                        marks.keep_with_result(store, id);
                    }
                });
                Self::Marking { marks, next }
            }
            Self::Marking { marks, .. } => {
                let slots = store.drop_index();
                Self::Compacting { moves: Moves::of(marks), next: store.first_record(), slots }
            }
            Self::Compacting { moves, next, slots } if next < store.used => {
                let next = for_each_record(store, next, |store, id, header| {
                    if moves.marks.has(id) {
                        moves.carry_out(store, id, header);
                    }
                });
                Self::Compacting { moves, next, slots }
            }
            Self::Compacting { moves, slots, .. } => {
                held.for_each(|id| *id = moves.new_id(*id));
                (store.used, store.records) = (moves.marks.units, moves.marks.records);
                drop(moves);
                Self::new_index(store, slots)?
            }
            Self::Indexing { next } if next < store.used => {
                Self::Indexing { next: index_piece(store, next)? }
            }
            Self::Indexing { .. } => return Ok(None),
        }))
    }
}

/// Visits the records of one piece, and returns where the next piece starts.
fn for_each_record(
    store: &mut Store,
    mut next: usize,
    mut visit: impl FnMut(&mut Store, Id, Header),
) -> usize {
    let end = store.used.min(next + PIECE);
    while next < end {
        let header = store.header(next as Id);
        if header.0 != 0 {
            visit(store, next as Id, header);
        }
        next += store.length(header);
    }
    next
}

fn index_piece(store: &mut Store, next: usize) -> Result<usize> {
    /// How many records ahead a slot is fetched.
    const AHEAD: usize = 24;
    let mut records = Vec::with_capacity(PIECE.min(store.used));
    let next = for_each_record(store, next, |store, id, header| {
        records.push((
            id,
            if header.is_leaf() { header.0 as u32 } else { hash(&pack(store.quarters(id))) },
        ));
    });
    store.share(|shared| {
        let table = Records::new(shared);
        for (at, &(id, hash)) in records.iter().enumerate() {
            if let Some(&(_, coming)) = records.get(at + AHEAD) {
                table.prefetch_slot(coming);
            }
            table.enter(id, hash);
        }
    })?;
    Ok(next)
}
