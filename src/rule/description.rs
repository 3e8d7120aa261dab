//! What a rule is like, and what can be done with it. A new family answers here, once.

use super::{Family, Icons, Larger, Logic, Marks, Neighbourhood, Rule, wireworld};
use crate::{
    error::{Error, Result},
    grid::{Edges, Grid, Lattice, Size},
};

/// The facts about a rule that the rest of the program goes by.
#[derive(Clone, Copy)]
pub(crate) struct Description {
    /// The number of states that a cell can have, empty included.
    pub(crate) states: u16,
    pub(crate) state_kind: StateKind,
    /// How far a cell looks, which is also the furthest that a change travels in a generation.
    pub(crate) range: u32,
    /// Which of the eight nearest cells can matter.
    pub(crate) neighbourhood: Neighbourhood,
    pub(crate) lattice: Lattice,
    /// Which cells make up the population.
    pub(crate) counted: Counted,
    /// Whether a pattern that is mirrored or turned is sure to have its future mirrored or turned.
    pub(crate) is_isotropic: bool,
    /// Whether [`Rule::fires`] tells all: the range is 1, and only neighbours in state 1 matter. The
    /// engines have circuits for such rules, which are far faster than their other kernels.
    pub(crate) has_circuit: bool,
    /// Whether a cell's fate can be told to a learner as a count of its nearest neighbours.
    pub(crate) counts_neighbours: bool,
    /// Whether a cell can appear in empty space.
    pub(crate) can_grow: bool,
    /// Whether a cell in state 1 never stays so, and leaves a tail of other states. Waves then
    /// travel through the cells, and state 1 is their front.
    pub(crate) is_excitable: bool,
}

/// What the states of a rule stand for. Cells can stay as they are between rules of one kind that
/// have as many states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StateKind {
    /// State 1 is alive, and any others are stages of dying.
    Living,
    /// There is wire, along which electrons run.
    Wires,
    /// Each state has a meaning of its own, and perhaps its own name and colour.
    Own,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counted {
    NotEmpty,
    OddStates,
    StateOne,
}

/// What one state stands for, which decides its usual name and colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Empty,
    Alive,
    Dying,
    Head,
    Tail,
    Wire,
    Own,
}

/// Work that only some rules allow.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    HashLife,
    Census,
    Sweep,
}

impl Rule {
    #[inline]
    pub(crate) fn describe(self) -> Description {
        let (states, state_kind) = match self.family {
            Family::TwoState => (2, StateKind::Living),
            Family::Generations { states } => (states, StateKind::Living),
            Family::Wireworld => (4, StateKind::Wires),
            Family::Table { states } => (states, StateKind::Own),
            Family::Marked(marks) => (marks.states().into(), StateKind::Own),
        };
        let has_tail = states > 2;
        let usual = Description {
            states,
            state_kind,
            range: 1,
            neighbourhood: Neighbourhood::Moore,
            lattice: Lattice::Squares,
            counted: match self.family {
                Family::Marked(Marks::Investigator) => Counted::StateOne,
                Family::Marked(_) => Counted::OddStates,
                _ => Counted::NotEmpty,
            },
            is_isotropic: false,
            has_circuit: true,
            counts_neighbours: true,
            can_grow: state_kind != StateKind::Wires,
            is_excitable: false,
        };
        match self.logic {
            Logic::Arranged { neighbourhood, survival, .. } => Description {
                neighbourhood,
                lattice: neighbourhood.lattice(),
                is_isotropic: neighbourhood != Neighbourhood::Hexagonal,
                is_excitable: has_tail && survival.is_empty(),
                ..usual
            },
            Logic::Map(map) => Description {
                neighbourhood: map.neighbourhood,
                lattice: map.neighbourhood.lattice(),
                ..usual
            },
            Logic::Larger(rule) => Description {
                range: rule.range(),
                lattice: rule.lattice(),
                has_circuit: rule.range() == 1 && rule.state_weights().is_none(),
                counts_neighbours: false,
                is_excitable: has_tail && rule.survivals.is_empty(),
                ..usual
            },
            Logic::Table(table, _) => Description {
                lattice: table.lattice,
                has_circuit: false,
                counts_neighbours: false,
                ..usual
            },
        }
    }

    /// The number of states that a cell can have, empty included.
    pub fn states(self) -> u16 {
        self.describe().states
    }

    /// How far a cell looks, which is also the furthest that a change travels in a generation.
    pub fn range(self) -> u32 {
        self.describe().range
    }

    /// The number of bit planes that hold a cell.
    pub(crate) fn planes(self) -> usize {
        (self.states() - 1).ilog2() as usize + 1
    }

    /// Whether the cells' ages are kept and shown.
    pub(crate) fn has_ages(self) -> bool {
        self.describe().state_kind == StateKind::Living
    }

    /// Whether its worlds are circuits, whose electron heads are counted.
    pub(crate) fn has_wires(self) -> bool {
        self.describe().state_kind == StateKind::Wires
    }

    /// Whether cells can pass between the two rules unchanged.
    pub(crate) fn has_states_of(self, other: Self) -> bool {
        self.family == other.family
    }

    /// The state that a pen draws, and in which most cells rest.
    pub(crate) fn usual_state(self) -> u8 {
        if self.has_wires() { wireworld::WIRE } else { 1 }
    }

    pub(crate) fn role(self, state: u8) -> Role {
        match (self.describe().state_kind, state) {
            (_, 0) => Role::Empty,
            (StateKind::Living, 1) => Role::Alive,
            (StateKind::Living, _) => Role::Dying,
            (StateKind::Wires, wireworld::HEAD) => Role::Head,
            (StateKind::Wires, wireworld::TAIL) => Role::Tail,
            (StateKind::Wires, _) => Role::Wire,
            (StateKind::Own, _) => Role::Own,
        }
    }

    /// The English name that the rule itself gives a state, if it gives one.
    pub(crate) fn own_name(self, state: u8) -> Option<&'static str> {
        self.table()?.state_names.get(usize::from(state))?.as_deref()
    }

    /// The red, green and blue that the rule itself gives a state, if it gives any.
    pub(crate) fn own_colour(self, state: u8) -> Option<[u8; 3]> {
        *self.table()?.colours.get(usize::from(state))?
    }

    /// The pictures that stand for its states from near by, if it has any.
    pub(crate) fn icons(self) -> Option<&'static Icons> {
        self.table().filter(|table| table.lattice == Lattice::Squares)?.icons.as_ref()
    }

    /// Whether a cell in this state makes a marked world go otherwise than it would without marks.
    pub(crate) fn interferes(self, state: u8) -> bool {
        self.marked().is_some_and(|marked| marked.marks.interferes(state))
    }

    /// The population of `cells`, of which `occupied` are not empty.
    pub(crate) fn population(self, cells: &Grid, occupied: u64) -> u64 {
        match self.describe().counted {
            Counted::NotEmpty => occupied,
            Counted::OddStates => cells.odd_cells(),
            Counted::StateOne => cells.firing(),
        }
    }

    /// Refuses work that the rule does not allow, and says why.
    pub(crate) fn check_use(self, work: Use) -> Result<()> {
        let Description { states, state_kind, range, counts_neighbours, .. } = self.describe();
        let reason = match work {
            Use::HashLife if range > 1 => {
                "HashLife cannot run it, as it looks further than the next cell".into()
            }
            Use::HashLife if self.possible_edges(Edges::Open) != Edges::Open => {
                "HashLife cannot run it, as it fills empty space".into()
            }
            Use::Census if states > 2 => {
                format!("a census needs a rule of two states, and this has {states}")
            }
            Use::Census if range > 1 => {
                format!("a census needs a rule of range 1, and this has range {range}")
            }
            Use::Census if self.fills_empty_space() => {
                "a census needs a rule without B0, whose empty space stays empty".into()
            }
            Use::Sweep if state_kind != StateKind::Living || !counts_neighbours => {
                Self::NOT_FOR_SWEEPS.into()
            }
            Use::HashLife | Use::Census | Use::Sweep => return Ok(()),
        };
        Err(Error::of_rule(&self.to_string(), reason))
    }

    pub(crate) const NOT_FOR_SWEEPS: &str = "a sweep takes only Life-like, Generations, isotropic and \
        MAP rules, and not Larger than Life, Wireworld or tables";

    /// `size`, but no narrower than this rule's grids can be. Golly makes a Larger than Life grid at
    /// least twice the range wide, so a narrower one would mean another world there.
    pub(crate) fn widened(self, size: Size) -> Size {
        let least = self.larger().map_or(1, Larger::least_side);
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
}
