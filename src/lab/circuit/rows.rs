//! Runs many rows of inputs through one circuit at once, with a bit for each row in every cell.
//!
//! Only cells with an electron in some row are visited. So a row's way through a circuit of millions
//! of cells costs about as much as looking at each of them once, where a grid would step them all in
//! every generation.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rustc_hash::FxHashMap;

use super::wiring::Wiring;
use crate::{engine::cpu::level::vectorised, rule::wireworld::HEAD};

/// The rows of a batch.
pub(super) const LANES: usize = 1024;

/// A set of the rows of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rows([u64; LANES / 64]);

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Rows {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for at in 0..self.0.len() {
                    self.0[at] = self.0[at].$method(other.0[at]);
                }
                self
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Rows {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; _])
    }
}

impl Rows {
    pub(super) const NONE: Self = Self([0; _]);

    /// For each input, the rows of a batch in which it is 1. `bits` gives the inputs of a row by its
    /// number, with the first input highest.
    pub(super) fn of_inputs(inputs: usize, batch: u64, bits: impl Fn(u64) -> u64) -> Vec<Self> {
        let mut all = vec![Self::NONE; inputs];
        for lane in 0..LANES {
            let bits = bits(batch * LANES as u64 + lane as u64);
            for (bit, rows) in all.iter_mut().rev().enumerate() {
                rows.0[lane / 64] |= (bits >> bit & 1) << (lane % 64);
            }
        }
        all
    }

    pub(super) fn random(inputs: usize, seed: u64) -> Vec<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        (0..inputs).map(|_| Self(std::array::from_fn(|_| random.next_u64()))).collect()
    }

    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        let mut any = 0;
        for word in self.0 {
            any |= word;
        }
        any == 0
    }
}

/// A cell that has an electron in some row, or lies beside a head.
#[repr(align(32))]
struct Active {
    cell: u32,
    /// While a step is worked out, these are the rows in which it has heard one head or more.
    heads: Rows,
    tails: Rows,
    heard_two: Rows,
    /// The rows in which it cannot become a head: it is no wire, or has heard three.
    barred: Rows,
}

/// The heads and tails of each active cell, at some generation.
pub(super) type Electrons = FxHashMap<u32, [Rows; 2]>;

pub(super) struct Run<'a> {
    wiring: &'a Wiring,
    active: Vec<Active>,
    /// Where in `active` each cell is. The entries of the other cells are stale, and point elsewhere.
    places: Vec<u32>,
    /// Working space for the generation before.
    earlier: Vec<Active>,
}

impl<'a> Run<'a> {
    pub(super) fn new(wiring: &'a Wiring) -> Self {
        let places = vec![0; wiring.cells()];
        let mut run = Self { wiring, active: Vec::new(), places, earlier: Vec::new() };
        for &(cell, state) in &wiring.electrons {
            let cell = run.activate(cell);
            *(if state == HEAD { &mut cell.heads } else { &mut cell.tails }) = !Rows::NONE;
        }
        run
    }

    #[inline(always)]
    fn find(&self, cell: u32) -> Option<usize> {
        let place = self.places[cell as usize] as usize;
        self.active.get(place).is_some_and(|active| active.cell == cell).then_some(place)
    }

    #[inline(always)]
    fn activate(&mut self, cell: u32) -> &mut Active {
        let place = self.find(cell).unwrap_or_else(
            #[inline(always)]
            || self.add(cell, Rows::NONE),
        );
        &mut self.active[place]
    }

    /// Returns the place of a cell that was not active.
    #[inline(always)]
    fn add(&mut self, cell: u32, heads: Rows) -> usize {
        let (place, none) = (self.active.len(), Rows::NONE);
        self.places[cell as usize] = place as u32;
        self.active.push(Active { cell, heads, tails: none, heard_two: none, barred: none });
        place
    }

    /// Makes each of some cells a head, in its own rows.
    pub(super) fn put_heads(&mut self, cells: &[u32], rows: &[Rows]) {
        for (&cell, &rows) in cells.iter().zip(rows) {
            let cell = self.activate(cell);
            (cell.heads, cell.tails) = (cell.heads | rows, cell.tails & !rows);
        }
    }

    /// The rows in which a cell is a head.
    pub(super) fn heads(&self, cell: u32) -> Rows {
        self.find(cell).map_or(Rows::NONE, |place| self.active[place].heads)
    }

    /// What a step costs.
    pub(super) fn active_cells(&self) -> usize {
        self.active.len()
    }

    pub(super) fn step(&mut self) {
        let earlier = std::mem::replace(&mut self.active, std::mem::take(&mut self.earlier));
        self.active.clear();
        vectorised(
            #[inline(always)]
            || self.follow(&earlier),
        );
        self.earlier = earlier;
    }

    #[inline(always)]
    fn follow(&mut self, earlier: &[Active]) {
        let wiring = self.wiring;
        for old in earlier {
            if old.heads.is_empty() {
                continue;
            }
            for &neighbour in wiring.neighbours(old.cell) {
                let Some(place) = self.find(neighbour) else {
                    self.add(neighbour, old.heads);
                    continue;
                };
                let new = &mut self.active[place];
                new.barred = new.barred | new.heard_two & old.heads;
                new.heard_two = new.heard_two | new.heads & old.heads;
                new.heads = new.heads | old.heads;
            }
            self.activate(old.cell).tails = old.heads;
        }
        for old in earlier {
            if let Some(place) = self.find(old.cell) {
                let new = &mut self.active[place];
                new.barred = new.barred | old.heads | old.tails;
            }
        }
        for new in &mut self.active {
            new.heads = new.heads & !new.barred;
        }
    }

    pub(super) fn electrons(&self) -> Electrons {
        self.active.iter().map(|active| (active.cell, [active.heads, active.tails])).collect()
    }

    /// Those of `rows` in which the world is as it was when it had these electrons.
    pub(super) fn same_as(&self, then: &Electrons, mut rows: Rows) -> Rows {
        let gone = then.iter().filter(|&(&cell, _)| self.find(cell).is_none());
        let changes = self.active.iter().map(|now| {
            let [heads, tails] = then.get(&now.cell).copied().unwrap_or([Rows::NONE; 2]);
            (now.heads ^ heads) | (now.tails ^ tails)
        });
        for changed in changes.chain(gone.map(|(_, &[heads, tails])| heads | tails)) {
            rows = rows & !changed;
            if rows.is_empty() {
                break;
            }
        }
        rows
    }
}
