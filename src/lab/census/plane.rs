//! The open plane, for a few small active patches among still ash.
//!
//! A pass copies the blocks that can change into one strip, steps that, and copies them back. If
//! nothing within a pass's reach of a block changed in the last pass, this one leaves it as it is.
//! That passes over empty space, still lifes and blinkers.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};
use rustc_hash::FxHashMap;

use super::cells::{Bounds, Cell, set_bits, sort};
use crate::{
    engine::cpu::{level, strip::StripStepper},
    rule::Rule,
};

/// The most generations in a pass. It is also a block's height, and the margin on each side.
pub(super) const PASS: usize = 4;

/// A word for each row, with the cells between two empty margins.
pub(super) type Block = [u64; PASS];

const WIDTH: usize = 64 - 2 * PASS;
const CELLS: u64 = u64::MAX >> (2 * PASS) << PASS;
/// The cells that lie in the margin of the next tile to the west, and to the east.
const WEST_EDGE: u64 = ((1 << PASS) - 1) << PASS;
const EAST_EDGE: u64 = ((1 << PASS) - 1) << WIDTH;

/// A tile's blocks are numbered from 1. In a set of them, which is a word, bits 0 and 63 so stand
/// for the nearest blocks of the tiles above and below.
const BLOCKS: usize = 62;
const OWN_BLOCKS: u64 = u64::MAX >> 2 << 1;
const HEIGHT: usize = BLOCKS * PASS;

/// Where the first tile begins. A soup at (0, 0) lies in its middle.
const ORIGIN: Cell = Cell { y: -116, x: -20 };
/// The index of the empty tile that stands in for all that have not been made.
const NOWHERE: usize = 0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Blocks([Block; 64]);

struct Tile {
    blocks: Blocks,
    /// In tiles from the first.
    place: Cell,
    /// The indices of the 3x3 tiles that have this one in their middle, row by row.
    around: [[usize; 3]; 3],
    /// The blocks that the next pass steps.
    awake: u64,
    /// The blocks that may hold cells.
    used: u64,
}

/// Blocks of one tile that hold cells, between two that hold none.
pub(super) struct Patch {
    pub(super) bounds: Bounds,
    pub(super) is_awake: bool,
    tile: usize,
    blocks: u64,
}

impl Tile {
    fn empty(place: Cell) -> Self {
        Self {
            blocks: Blocks([[0; PASS]; 64]),
            place,
            around: [[NOWHERE; 3]; 3],
            awake: 0,
            used: 0,
        }
    }

    /// The cell that bit 0 of a block's first word stands for.
    #[inline(always)]
    fn corner(&self, block: usize) -> Cell {
        let y = self.place.y * HEIGHT as i32 + ((block - 1) * PASS) as i32;
        ORIGIN + Cell { y, x: self.place.x * WIDTH as i32 - PASS as i32 }
    }
}

/// The blocks of a tile that have changed at all, near its west edge, and near its east edge.
#[derive(Default)]
struct Changes {
    anywhere: u64,
    west: u64,
    east: u64,
}

impl Changes {
    #[inline(always)]
    fn add(&mut self, block: usize, [a, b, c, d]: Block) {
        let columns = a | b | c | d;
        self.anywhere |= u64::from(columns != 0) << block;
        self.west |= u64::from(columns & WEST_EDGE != 0) << block;
        self.east |= u64::from(columns & EAST_EDGE != 0) << block;
    }
}

pub(super) struct Plane {
    stepper: StripStepper,
    level: Level,
    tiles: Vec<Tile>,
    index_of_place: FxHashMap<Cell, usize>,
    /// The tiles that have blocks awake.
    awake: Vec<usize>,
    /// The length of the last pass. Only another as long is sure to leave the other blocks alone.
    last_pass: Option<usize>,
    /// Working space: the tiles of a pass, each with its blocks that are awake, and their cells.
    stepping: Vec<(usize, u64)>,
    strip: Vec<Block>,
}

impl Plane {
    /// For a rule of two states and range 1, under which empty space stays empty.
    pub(super) fn new(rule: Rule) -> Self {
        Self {
            stepper: StripStepper::new(rule),
            level: level::widest(),
            tiles: vec![Tile::empty(Cell::default())],
            index_of_place: FxHashMap::default(),
            awake: Vec::new(),
            last_pass: None,
            stepping: Vec::new(),
            strip: Vec::new(),
        }
    }

    /// Replaces all the cells.
    pub(super) fn load(&mut self, cells: &[Cell]) {
        self.tiles.truncate(NOWHERE + 1);
        self.index_of_place.clear();
        self.awake.clear();
        self.last_pass = None;
        let mut last = NOWHERE;
        for &cell in cells {
            last = self.flip(cell, last).0;
        }
    }

    /// Swaps some cells between alive and dead.
    pub(super) fn toggle(&mut self, cells: impl Iterator<Item = Cell>) {
        let mut last = NOWHERE;
        for cell in cells {
            let (tile, number, bit) = self.flip(cell, last);
            last = tile;
            let mut changes = Changes::default();
            changes.add(number, [bit; PASS]);
            self.wake_around(tile, changes);
        }
    }

    /// Returns the cell's tile, block and bit. It is usually in the `likely` tile.
    fn flip(&mut self, cell: Cell, likely: usize) -> (usize, usize, u64) {
        let (place, row, bit) = locate(cell);
        let is_likely = likely != NOWHERE && self.tiles[likely].place == place;
        let index = if is_likely { likely } else { self.tile_at(place) };
        let tile = &mut self.tiles[index];
        tile.blocks.0.as_flattened_mut()[row] ^= bit;
        tile.used |= 1 << (row / PASS);
        (index, row / PASS, bit)
    }

    /// The place of the tile that holds a cell.
    pub(super) fn tile_of(cell: Cell) -> Cell {
        locate(cell).0
    }

    /// Each takes 2 KiB, and stays until the next [`Plane::load`].
    pub(super) fn tiles(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn is_alive(&self, cell: Cell) -> bool {
        let (place, row, bit) = locate(cell);
        let tile = self.index_of_place.get(&place).copied().unwrap_or(NOWHERE);
        self.tiles[tile].blocks.0.as_flattened()[row] & bit != 0
    }

    pub(super) fn population(&self) -> usize {
        self.occupied_blocks().map(|(_, block)| count(block)).sum()
    }

    /// In reading order.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(256);
        for (corner, block) in self.occupied_blocks() {
            for_each_cell(corner, block, |cell| cells.push(cell));
        }
        sort(&mut cells);
        cells
    }

    fn occupied_blocks(&self) -> impl Iterator<Item = (Cell, Block)> {
        self.tiles[NOWHERE + 1..].iter().flat_map(|tile| {
            set_bits(tile.used).map(|number| (tile.corner(number), tile.blocks.0[number]))
        })
    }

    /// Replaces `patches` by those that hold all the cells.
    pub(super) fn find_patches(&mut self, patches: &mut Vec<Patch>) {
        patches.clear();
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            let columns =
                |number: usize| tile.blocks.0[number].iter().fold(0, |all, row| all | row);
            let occupied = set_bits(tile.used).map(|at| u64::from(columns(at) != 0) << at).sum();
            let mut left: u64 = occupied;
            while left != 0 {
                let first = left.trailing_zeros() as usize;
                let blocks = left & !(left + (1 << first));
                let columns = set_bits(blocks).fold(0, |all, number| all | columns(number));
                let low = Cell { y: 0, x: columns.trailing_zeros() as i32 };
                let high = Cell { y: PASS as i32 - 1, x: columns.ilog2() as i32 };
                let bounds = Bounds {
                    low: tile.corner(first) + low,
                    high: tile.corner(blocks.ilog2() as usize) + high,
                };
                patches.push(Patch {
                    bounds,
                    is_awake: tile.awake & blocks != 0,
                    tile: index,
                    blocks,
                });
                left ^= blocks;
            }
            tile.used = occupied;
        }
    }

    /// In reading order.
    pub(super) fn cells_of(&self, patch: &Patch) -> Vec<Cell> {
        let (tile, mut cells) = (&self.tiles[patch.tile], Vec::with_capacity(16));
        for number in set_bits(patch.blocks) {
            for_each_cell(tile.corner(number), tile.blocks.0[number], |cell| cells.push(cell));
        }
        cells
    }

    /// Steps one generation, and returns what `population` has become.
    pub(super) fn step_counting(&mut self, mut population: usize) -> usize {
        self.pass(1, |_, changed, alive| {
            let born = count(std::array::from_fn(|row| changed[row] & alive[row]));
            population = population + 2 * born - count(changed);
        });
        population
    }

    pub(super) fn advance(&mut self, generations: u64) {
        for _ in 0..generations / PASS as u64 {
            self.pass(PASS, |_, _, _| ());
        }
        for _ in 0..generations % PASS as u64 {
            self.pass(1, |_, _, _| ());
        }
    }

    /// Makes some whole passes, and returns how many cells the last one changed.
    pub(super) fn advance_counting_changes(&mut self, passes: usize) -> usize {
        let mut changes = 0;
        self.advance(((passes - 1) * PASS) as u64);
        self.pass(PASS, |_, changed, _| changes += count(changed));
        changes
    }

    /// Steps 1 to [`PASS`] generations. For each block that may have changed, `watch` is given its
    /// corner, the cells that have changed, and the cells that are now alive.
    pub(super) fn pass(&mut self, generations: usize, watch: impl FnMut(Cell, Block, Block)) {
        if self.last_pass.replace(generations) != Some(generations) {
            self.wake_all();
        }
        if !self.awake.is_empty() {
            dispatch!(self.level, simd => self.pass_with(simd, generations, watch));
        }
    }

    #[inline(always)]
    fn pass_with<S: Simd>(
        &mut self,
        simd: S,
        generations: usize,
        mut watch: impl FnMut(Cell, Block, Block),
    ) {
        let mut strip = std::mem::take(&mut self.strip);
        let length = self.copy_out(simd, &mut strip);
        let rows = self.stepper.step(simd, strip.as_flattened_mut(), length * PASS, generations);

        let mut first_row = 0;
        for turn in 0..self.stepping.len() {
            let (index, awake) = self.stepping[turn];
            let (tile, copied) = (&mut self.tiles[index], with_neighbours(awake));
            let mut changes = Changes::default();
            for number in set_bits(awake) {
                let blocks_before = (copied << (64 - number)).count_ones() as usize;
                let row = first_row + blocks_before * PASS - generations;
                let new = u64x4::from_slice(simd, &rows[row..row + PASS]) & CELLS;
                let changed = (new ^ u64x4::simd_from(simd, tile.blocks.0[number])).into();
                tile.blocks.0[number] = new.into();
                changes.add(number, changed);
                watch(tile.corner(number), changed, new.into());
            }
            tile.used |= changes.anywhere;
            first_row += copied.count_ones() as usize * PASS;
            self.wake_around(index, changes);
        }
        self.strip = strip;
    }

    /// Fills `strip` with the blocks that are awake and those above and below them, each with its
    /// margins, and returns their number. They move from `awake` to `stepping`.
    #[inline(always)]
    fn copy_out<S: Simd>(&mut self, simd: S, strip: &mut Vec<Block>) -> usize {
        let mut length = 0;
        self.stepping.clear();
        for &index in &self.awake {
            let awake = std::mem::take(&mut self.tiles[index].awake);
            self.stepping.push((index, awake));
            let room = StripStepper::room_for((length + 64) * PASS).div_ceil(PASS);
            if strip.len() < room {
                strip.resize(room, [0; PASS]);
            }
            let copied = with_neighbours(awake);
            let [north, own, south] = &self.tiles[index].around;
            let first_own = length + (copied & 1) as usize;
            self.copy_blocks(simd, north, (copied & 1) << BLOCKS, &mut strip[length..]);
            self.copy_blocks(simd, own, copied & OWN_BLOCKS, &mut strip[first_own..]);
            length += copied.count_ones() as usize;
            self.copy_blocks(simd, south, copied >> 63 << 1, &mut strip[length - 1..]);
        }
        self.awake.clear();
        length
    }

    /// Copies some blocks of the middle one of three tiles, with margins from the other two.
    #[inline(always)]
    fn copy_blocks<S: Simd>(&self, simd: S, row: &[usize; 3], blocks: u64, to: &mut [Block]) {
        if blocks == 0 {
            return;
        }
        let (west, own, east) = (&self.tiles[row[0]], &self.tiles[row[1]], &self.tiles[row[2]]);
        for (place, number) in set_bits(blocks).enumerate() {
            let west = u64x4::simd_from(simd, west.blocks.0[number]) >> WIDTH as u32;
            let east = u64x4::simd_from(simd, east.blocks.0[number]) << WIDTH as u32;
            to[place] = (west | u64x4::simd_from(simd, own.blocks.0[number]) | east).into();
        }
    }

    fn wake_all(&mut self) {
        for index in NOWHERE + 1..self.tiles.len() {
            let mut changes = Changes::default();
            for number in set_bits(self.tiles[index].used) {
                changes.add(number, self.tiles[index].blocks.0[number]);
            }
            self.wake_around(index, changes);
        }
    }

    #[inline(always)]
    fn wake_around(&mut self, index: usize, Changes { anywhere, west, east }: Changes) {
        self.wake_column(index, 0, west);
        self.wake_column(index, 1, anywhere);
        self.wake_column(index, 2, east);
    }

    /// Wakes the blocks within reach of `changed`, in one column of the tiles around a tile.
    #[inline(always)]
    fn wake_column(&mut self, index: usize, column: usize, changed: u64) {
        if changed != 0 {
            let reached = with_neighbours(changed);
            self.wake(index, (0, column), (reached & 1) << BLOCKS);
            self.wake(index, (1, column), reached & OWN_BLOCKS);
            self.wake(index, (2, column), reached >> 63 << 1);
        }
    }

    #[inline(always)]
    fn wake(&mut self, middle: usize, (row, column): (usize, usize), blocks: u64) {
        if blocks == 0 {
            return;
        }
        let mut index = self.tiles[middle].around[row][column];
        if index == NOWHERE {
            std::hint::cold_path();
            index = self.tile_at(self.tiles[middle].place + step_to(row, column));
        }
        let awake = &mut self.tiles[index].awake;
        if *awake == 0 {
            self.awake.push(index);
        }
        *awake |= blocks;
    }

    /// The index of the tile at a place. It is made if there is none.
    fn tile_at(&mut self, place: Cell) -> usize {
        let new = self.tiles.len();
        let index = *self.index_of_place.entry(place).or_insert(new);
        if index == new {
            self.tiles.push(Tile::empty(place));
            for (row, column) in (0..9).map(|number| (number / 3, number % 3)) {
                if let Some(&other) = self.index_of_place.get(&(place + step_to(row, column))) {
                    self.tiles[new].around[row][column] = other;
                    self.tiles[other].around[2 - row][2 - column] = new;
                }
            }
        }
        index
    }
}

/// The move from the middle of [`Tile::around`] to one of its entries.
fn step_to(row: usize, column: usize) -> Cell {
    Cell { y: row as i32 - 1, x: column as i32 - 1 }
}

/// A cell's tile, its word among that tile's blocks, and its bit.
fn locate(cell: Cell) -> (Cell, usize, u64) {
    let (Cell { y, x }, height, width) = (cell - ORIGIN, HEIGHT as i32, WIDTH as i32);
    let place = Cell { y: y.div_euclid(height), x: x.div_euclid(width) };
    (place, PASS + y.rem_euclid(height) as usize, 1 << (PASS + x.rem_euclid(width) as usize))
}

#[inline(always)]
fn with_neighbours(blocks: u64) -> u64 {
    blocks | blocks << 1 | blocks >> 1
}

#[inline(always)]
pub(super) fn count([a, b, c, d]: Block) -> usize {
    (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
}

#[inline(always)]
pub(super) fn for_each_cell(corner: Cell, block: Block, mut visit: impl FnMut(Cell)) {
    for (y, &word) in (0..).zip(&block) {
        for x in set_bits(word) {
            visit(corner + Cell { y, x: x as i32 });
        }
    }
}
