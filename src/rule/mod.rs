//! Rules: what they mean, and how they are spelled.

mod hensel;
mod interned;
mod larger;
mod map;
mod names;
mod notation;
mod table;

use std::path::{Path, PathBuf};

use crate::{
    error::Error,
    grid::{Edges, Grid, Size, Soup, wireworld},
};
use hensel::Arrangements;
use interned::Interned;
pub(crate) use larger::{Counts, Larger, Limits, NAMED_SHAPES, Sums};
use map::Map;
pub(crate) use names::{LARGER_PRESETS, PRESETS, Preset, WELL_KNOWN};
pub(crate) use notation::NotBuiltIn;
pub(crate) use table::{Table, Tree};

/// How cells change: a Life-like, Generations, isotropic, MAP or Larger than Life rule, Wireworld,
/// or a rule table.
///
/// Parse one from its name or notation. It prints as Golly spells it.
///
/// ```
/// let rule: cellforge::Rule = "23/36".parse()?;
/// assert_eq!(rule, "HighLife".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), cellforge::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    family: Family,
    logic: Logic,
}

/// How a cell's surroundings decide its fate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Logic {
    /// By the number of live neighbours, and their arrangement up to rotation and reflection.
    Arranged { neighbourhood: Neighbourhood, birth: Arrangements, survival: Arrangements },
    /// By the very cells of a block that are alive.
    Map(Interned<Map>),
    /// By a count over a neighbourhood of any range.
    Larger(Interned<Larger>),
    /// By the states of all the cells of a block.
    Table(Interned<Table>, TableFile),
}

/// The file that a table was read from, if any. A table is the same rule wherever it was found, so
/// all of these are equal.
#[derive(Clone, Copy, Eq)]
struct TableFile(Option<Interned<PathBuf>>);

impl PartialEq for TableFile {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::hash::Hash for TableFile {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

/// What becomes of a cell once its neighbours are counted. Only cells in state 1 count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// It is alive or dead.
    TwoState,
    /// One that does not survive passes through states 2, 3, ... before it is empty again.
    Generations { states: u16 },
    /// Only wire can be born, as a head.
    Wireworld,
    /// Nothing is counted: a table says what becomes of each state.
    Table { states: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

/// The middle cell of a block. A block is 3x3 cells as nine bits, in reading order from bit 0.
pub(crate) const CENTRE: u16 = 1 << 4;

impl Neighbourhood {
    /// The cells of a block that are neighbours.
    pub(crate) const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self = Self::counting(&[3], &[2, 3]);
    /// Brian Silverman's Wireworld. Its states are 0 empty, 1 head, 2 tail and 3 wire.
    pub const WIREWORLD: Self = Self { family: Family::Wireworld, ..Self::counting(&[1, 2], &[]) };

    /// The Life-like rule in which bit `n` of each mask stands for `n` live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        let logic = Logic::Arranged {
            neighbourhood: Neighbourhood::Moore,
            birth: Arrangements::from_counts(birth),
            survival: Arrangements::from_counts(survival),
        };
        Self { family: Family::TwoState, logic }
    }

    const fn counting(birth: &[u8], survival: &[u8]) -> Self {
        const fn mask(counts: &[u8]) -> u16 {
            match counts {
                [] => 0,
                [count, rest @ ..] => 1 << *count | mask(rest),
            }
        }
        Self::from_masks(mask(birth), mask(survival))
    }

    fn from_larger(rule: Larger) -> Self {
        let states = rule.states();
        Self { family: Family::TwoState, logic: Logic::Larger(Interned::new(rule)) }
            .with_states(states)
    }

    /// Compiles a table, unless that has been done. `text` begins with the line `@RULE name`, which
    /// has the number `first_line` in the file that it is from.
    pub(crate) fn from_table_text(
        text: String,
        first_line: isize,
        file: Option<PathBuf>,
    ) -> Result<Self, String> {
        let table = match Interned::<Table>::find(text.as_str()) {
            Some(table) => table,
            None => Interned::new(Table::compile(text, first_line)?),
        };
        let logic = Logic::Table(table, TableFile(file.map(Interned::new)));
        Ok(Self { family: Family::Table { states: table.tree.states() }, logic })
    }

    pub(crate) const fn with_states(self, states: u16) -> Self {
        let family = if states > 2 { Family::Generations { states } } else { Family::TwoState };
        Self { family, ..self }
    }

    /// The number of states that a cell can have, empty included.
    pub fn states(self) -> u16 {
        match self.family {
            Family::TwoState => 2,
            Family::Generations { states } | Family::Table { states } => states,
            Family::Wireworld => 4,
        }
    }

    pub(crate) fn family(self) -> Family {
        self.family
    }

    pub(crate) fn larger(self) -> Option<&'static Larger> {
        if let Logic::Larger(rule) = self.logic { Some(rule.get()) } else { None }
    }

    pub(crate) fn table(self) -> Option<&'static Table> {
        if let Logic::Table(table, _) = self.logic { Some(table.get()) } else { None }
    }

    /// What tells two tables of one name apart. Any other rule is known by its spelling.
    pub(crate) fn table_checksum(self) -> Option<u32> {
        self.table().map(Table::checksum)
    }

    /// The file that the rule's table was read from.
    pub(crate) fn file(self) -> Option<&'static Path> {
        if let Logic::Table(_, TableFile(Some(file))) = self.logic {
            Some(file.get())
        } else {
            None
        }
    }

    /// The cells of a block that can matter.
    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        match self.logic {
            Logic::Arranged { neighbourhood, .. } => neighbourhood,
            Logic::Map(map) => map.neighbourhood,
            Logic::Larger(_) | Logic::Table(..) => Neighbourhood::Moore,
        }
    }

    /// How far a cell looks, which is also the furthest that a change travels in a generation.
    pub fn range(self) -> u32 {
        match self.logic {
            Logic::Arranged { .. } | Logic::Map(_) | Logic::Table(..) => 1,
            Logic::Larger(rule) => rule.range(),
        }
    }

    /// Whether [`Self::fires`] tells all: the range is 1, and only neighbours in state 1 matter.
    /// The engines have circuits for such rules.
    pub(crate) fn has_circuit(self) -> bool {
        match self.logic {
            Logic::Arranged { .. } | Logic::Map(_) => true,
            Logic::Larger(rule) => rule.range() == 1 && rule.state_weights().is_none(),
            Logic::Table(..) => false,
        }
    }

    /// Whether a pattern that is mirrored or turned is sure to have the same future, mirrored or
    /// turned.
    pub(crate) fn is_isotropic(self) -> bool {
        matches!(self.logic, Logic::Arranged { .. })
            && self.neighbourhood() != Neighbourhood::Hexagonal
    }

    /// The number of bit planes that hold a cell.
    pub(crate) fn planes(self) -> usize {
        (self.states() - 1).ilog2() as usize + 1
    }

    /// The birth and survival masks, if only the number of neighbours matters.
    pub(crate) fn counts(self) -> Option<(u16, u16)> {
        match self.logic {
            Logic::Arranged { birth, survival, .. } => birth.counts().zip(survival.counts()),
            Logic::Map(_) | Logic::Larger(_) | Logic::Table(..) => None,
        }
    }

    /// Likewise, if those are all eight neighbours.
    pub(crate) fn masks(self) -> Option<(u16, u16)> {
        self.counts().filter(|_| self.neighbourhood() == Neighbourhood::Moore)
    }

    /// The birth and survival masks of a Life-like rule.
    pub(crate) fn life_like_masks(self) -> Option<(u16, u16)> {
        self.masks().filter(|_| self.family == Family::TwoState)
    }

    /// Whether the middle of a block of state-1 cells is born or survives, if its state allows.
    pub(crate) fn fires(self, block: u16) -> bool {
        match self.logic {
            Logic::Arranged { neighbourhood, birth, survival } => {
                let arrangements = if block & CENTRE == 0 { birth } else { survival };
                arrangements.contains(block & neighbourhood.mask())
            }
            Logic::Map(map) => map.fires(block, self.states()),
            Logic::Larger(_) | Logic::Table(..) => {
                self.next_state(std::array::from_fn(|cell| (block >> cell & 1) as u8)) == 1
            }
        }
    }

    /// What becomes of the middle one of 3x3 cells, given row by row from the north-west. A rule of
    /// wider range finds empty space around them.
    #[inline]
    pub(crate) fn next_state(self, block: [u8; 9]) -> u8 {
        let fires = match self.logic {
            Logic::Table(table, _) => return table.tree.next_state(&block),
            Logic::Larger(rule) => rule.fires(block[4], rule.total_of_block(block)),
            Logic::Arranged { .. } | Logic::Map(_) => {
                self.fires((0..9).fold(0, |live, cell| live | u16::from(block[cell] == 1) << cell))
            }
        };
        self.state_after(block[4], fires)
    }

    /// What becomes of a cell, given whether its neighbours call for a birth or a survival.
    pub(crate) fn state_after(self, state: u8, fires: bool) -> u8 {
        match (self.family, state) {
            (Family::Wireworld, wireworld::HEAD) => wireworld::TAIL,
            (Family::Wireworld, wireworld::WIRE) if fires => wireworld::HEAD,
            (Family::Wireworld, wireworld::TAIL | wireworld::WIRE) => wireworld::WIRE,
            (Family::Wireworld, _) => 0,
            (_, 0 | 1) if fires => 1,
            (_, 0) => 0,
            _ => ((u16::from(state) + 1) % self.states()) as u8,
        }
    }

    /// B0: empty space comes alive.
    pub(crate) fn fills_empty_space(self) -> bool {
        self.next_state([0; 9]) != 0
    }

    /// Whether a plane of live cells stays alive.
    pub(crate) fn keeps_full_space(self) -> bool {
        self.larger().map_or_else(|| self.fires(0b111_111_111), Larger::keeps_full_space)
    }

    /// Whether a cell in state 1 never stays so, and leaves a tail of other states. Waves then
    /// travel through the cells, and state 1 is their front.
    pub(crate) fn is_excitable(self) -> bool {
        let has_no_survival = match self.larger() {
            Some(rule) => rule.survivals.is_empty(),
            None => self.counts().is_some_and(|(_, survival)| survival == 0),
        };
        match self.family() {
            Family::Wireworld => true,
            Family::Generations { .. } => has_no_survival,
            Family::TwoState | Family::Table { .. } => false,
        }
    }

    /// Whether the cells' ages are kept and shown. Wire has none, and a table has its own colours.
    pub(crate) fn has_ages(self) -> bool {
        matches!(self.family, Family::TwoState | Family::Generations { .. })
    }

    /// The edges that a world gets in place of `wanted`. B0 would fill an open plane, so it wraps.
    pub(crate) fn possible_edges(self, wanted: Edges) -> Edges {
        if !wanted.is_bounded() && self.fills_empty_space() { Edges::Wrap } else { wanted }
    }

    /// `size`, but no narrower than this rule's grids can be. Golly makes a Larger than Life grid at
    /// least twice the range wide, so a narrower one would mean another world there.
    pub(crate) fn widened(self, size: Size) -> Size {
        let least = self.larger().map_or(1, |rule| 2 * rule.range());
        Size::clamped(size.width().max(least), size.height().max(least))
    }

    /// Refuses a grid that would have to be [widened](Self::widened).
    pub(crate) fn check_grid(self, size: Size, edges: Edges) -> Result<(), Error> {
        let wider = self.widened(size);
        if edges.sides(wider) == edges.sides(size) {
            return Ok(());
        }
        let (range, [old, new]) = (self.range(), [size, wider].map(|size| edges.describe(size)));
        Err(Error::World(format!(
            "a grid must be at least twice the rule's range of {range} across: the smallest in \
             place of this {old} is the {new}"
        )))
    }

    /// Whether empty space turns full and empty again by turns.
    #[cfg(feature = "gui")]
    pub(crate) fn flashes(self) -> bool {
        self.fills_empty_space() && !self.keeps_full_space()
    }

    pub(crate) fn soup(self, soup: Soup, size: Size) -> Grid {
        match self.family {
            Family::Wireworld => soup.wires(size),
            Family::Table { states } => soup.mixed_cells(size, states, self.planes()),
            _ => soup.live_cells(size, self.planes()),
        }
    }

    /// Carries cells over from the rule `from`. Live cells and wire stand for each other, and
    /// dying cells whose state this rule lacks are dead. To or from a table, states keep their
    /// numbers, or take the highest that there is, as in Golly.
    pub(crate) fn adopt(self, cells: Grid, from: Self) -> Grid {
        if self.family == from.family {
            return cells;
        }
        cells.map_states(self.planes(), |state| match (from.family, self.family) {
            (Family::Table { .. }, _) | (_, Family::Table { .. }) => {
                state.min((self.states() - 1) as u8)
            }
            (Family::Wireworld, _) => 1,
            (_, Family::Wireworld) if state == 1 => wireworld::WIRE,
            (_, Family::Generations { states }) if u16::from(state) < states => state,
            _ => u8::from(state == 1),
        })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rule({self})")
    }
}
