//! Rules: what they mean, and how they are spelled.
//!
//! Only this folder and the kernels know the families. All else asks [`Rule::describe`].

mod background;
mod description;
mod hensel;
mod interned;
mod larger;
mod machines;
mod map;
mod marked;
mod names;
mod notation;
mod table;

use std::path::{Path, PathBuf};

use crate::grid::{Grid, Lattice, Size, Soup};
use hensel::Arrangements;
use interned::Interned;
use map::Map;
use table::Origin;

pub(crate) use description::{Counted, Description, Role, StateKind, Use};
pub(crate) use larger::{Counts, Larger, Limits, NAMED_SHAPES, Sums};
pub(crate) use names::{LARGER_PRESETS, PRESETS, Preset, WELL_KNOWN};
pub(crate) use notation::NotBuiltIn;
pub(crate) use table::{Icons, Table, Tree};

/// Wireworld's states, numbered as in Golly. 0 is empty.
pub(crate) mod wireworld {
    pub(crate) const HEAD: u8 = 1;
    pub(crate) const TAIL: u8 = 2;
    pub(crate) const WIRE: u8 = 3;
}

/// How cells change: a Life-like, Generations, isotropic, MAP or Larger than Life rule, Wireworld,
/// History and its kin, one of von Neumann's or Wolfram's rules, or a rule table.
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
    /// It is alive or dead, and may be marked. The engines step it as a table.
    Marked(Marks),
}

/// The states that can be added to a rule of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marks {
    /// Odd states are alive. Even ones are trails, marked places and walls.
    History,
    /// As History, with colours that cells inherit, and labels.
    Super,
    /// State 1 is alive. The others are fixed cells that act on their neighbours.
    Investigator,
}

/// What a marked rule is made of.
#[derive(Clone, Copy)]
pub(crate) struct Marked {
    pub(crate) marks: Marks,
    /// The rule that is named before the marks.
    pub(crate) plain: Rule,
    /// The rule whose [`Rule::fires`] the live cells follow.
    pub(crate) deciding: Rule,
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

    fn lattice(self) -> Lattice {
        if self == Self::Hexagonal { Lattice::Hexagons } else { Lattice::Squares }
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

    /// The rule of a table that is built in, which is made only once.
    fn from_built_in_table(name: &str, make: impl FnOnce() -> Table) -> Self {
        let table =
            Interned::<Table>::find(&Table::heading(name)).unwrap_or_else(|| Interned::new(make()));
        let family = match table.origin {
            Origin::Marked(marked) => Family::Marked(marked.marks),
            Origin::Text | Origin::Machine => Family::Table { states: table.tree.states() },
        };
        Self { family, logic: Logic::Table(table, TableFile(None)) }
    }

    pub(crate) const fn with_states(self, states: u16) -> Self {
        let family = if states > 2 { Family::Generations { states } } else { Family::TwoState };
        Self { family, ..self }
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

    fn table_from_text(self) -> Option<&'static Table> {
        self.table().filter(|table| matches!(table.origin, Origin::Text))
    }

    /// The same rule for a grid whose first triangle points up. Any rule on other cells is unchanged.
    pub(crate) fn with_triangles_flipped(self) -> Self {
        match self.larger().filter(|rule| rule.lattice() == Lattice::Triangles) {
            Some(rule) => Self::from_larger(rule.flipped()),
            None => self,
        }
    }

    /// The text of the `.rule` file that a saved pattern must carry, unless the rule is built in.
    pub(crate) fn definition(self) -> Option<&'static str> {
        self.table_from_text().map(Table::text)
    }

    /// What tells two tables of one name apart. Any other rule is known by its spelling.
    pub(crate) fn table_checksum(self) -> Option<u32> {
        self.table_from_text().map(Table::checksum)
    }

    /// The file that the rule's table was read from.
    pub(crate) fn file(self) -> Option<&'static Path> {
        if let Logic::Table(_, TableFile(Some(file))) = self.logic {
            Some(file.get())
        } else {
            None
        }
    }

    /// The birth and survival masks, if only the number of neighbours matters.
    pub(crate) fn counts(self) -> Option<(u16, u16)> {
        match self.logic {
            Logic::Arranged { birth, survival, .. } => birth.counts().zip(survival.counts()),
            Logic::Map(_) | Logic::Larger(_) | Logic::Table(..) => None,
        }
    }

    /// The birth and survival masks, if the rule only counts its eight neighbours.
    pub(crate) fn moore_masks(self) -> Option<(u16, u16)> {
        self.counts().filter(|_| self.describe().neighbourhood == Neighbourhood::Moore)
    }

    /// The masks from which [`Rule::from_masks`] and [`Rule::with_states`] make this rule again.
    pub(crate) fn editable_masks(self) -> Option<(u16, u16)> {
        self.moore_masks().filter(|_| self.family != Family::Wireworld)
    }

    /// The birth and survival masks of a Life-like rule.
    pub(crate) fn life_like_masks(self) -> Option<(u16, u16)> {
        self.moore_masks().filter(|_| self.family == Family::TwoState)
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

    pub(crate) fn soup(self, soup: Soup, size: Size) -> Grid {
        match self.family {
            Family::Wireworld => soup.wires(size),
            Family::Table { states } => soup.mixed_cells(size, states, self.planes()),
            _ => soup.live_cells(size, self.planes()),
        }
    }

    /// Carries cells over from the rule `from`. Live cells and wire stand for each other, and
    /// dying cells whose state this rule lacks are dead. To or from a table, states keep their
    /// numbers, or take the highest that there is, as in Golly. Marks that this rule lacks are dropped.
    pub(crate) fn adopt(self, cells: Grid, from: Self) -> Grid {
        if self.family == from.family {
            return cells;
        }
        cells.map_states(self.planes(), |state| match (from.family, self.family) {
            (Family::Table { .. }, _) | (_, Family::Table { .. }) => {
                state.min((self.states() - 1) as u8)
            }
            (Family::Marked(old), Family::Marked(new)) => new.adopt(state, old),
            (Family::Marked(old), _) => u8::from(old.is_alive(state)) * self.usual_state(),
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
