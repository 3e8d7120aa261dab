//! What a rule is like, and what can be done with it. A new family answers here, once.

use super::{Family, Larger, Logic, Neighbourhood, Rule, wireworld};
use crate::{
    error::{Error, Result},
    grid::{Edges, Size},
};

/// The facts about a rule that the rest of the program goes by.
#[derive(Clone, Copy)]
pub(crate) struct Description {
    /// The number of states that a cell can have, empty included.
    pub(crate) states: u16,
    pub(crate) state_kind: StateKind,
    /// How far a cell looks, which is also the furthest that a change travels in a generation.
    pub(crate) range: u32,
    /// Which of the eight nearest cells can matter. Six of them make the lattice one of hexagons.
    pub(crate) neighbourhood: Neighbourhood,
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
        };
        let has_tail = states > 2;
        let usual = Description {
            states,
            state_kind,
            range: 1,
            neighbourhood: Neighbourhood::Moore,
            is_isotropic: false,
            has_circuit: true,
            counts_neighbours: true,
            can_grow: state_kind != StateKind::Wires,
            is_excitable: false,
        };
        match self.logic {
            Logic::Arranged { neighbourhood, survival, .. } => Description {
                neighbourhood,
                is_isotropic: neighbourhood != Neighbourhood::Hexagonal,
                is_excitable: has_tail && survival.is_empty(),
                ..usual
            },
            Logic::Map(map) => Description { neighbourhood: map.neighbourhood, ..usual },
            Logic::Larger(rule) => Description {
                range: rule.range(),
                has_circuit: rule.range() == 1 && rule.state_weights().is_none(),
                counts_neighbours: false,
                is_excitable: has_tail && rule.survivals.is_empty(),
                ..usual
            },
            Logic::Table(..) => {
                Description { has_circuit: false, counts_neighbours: false, ..usual }
            }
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

    /// Refuses work that the rule does not allow, and says why.
    pub(crate) fn check_use(self, work: Use) -> Result<()> {
        let Description { states, state_kind, range, counts_neighbours, .. } = self.describe();
        let reason = match work {
            Use::HashLife if range > 1 => {
                "HashLife cannot run it, as it looks further than the next cell".into()
            }
            Use::HashLife if self.fills_empty_space() => {
                "HashLife cannot run it, as it fills empty space".into()
            }
            Use::Census if states > 2 => {
                format!("a census needs a rule of two states, and this has {states}")
            }
            Use::Census if range > 1 => {
                format!("a census needs a rule of range 1, and this has range {range}")
            }
            Use::Census if self.fills_empty_space() => {
                "with B0 it fills the open plane, so nothing settles into objects".into()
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

    /// B0: empty space comes alive.
    pub(crate) fn fills_empty_space(self) -> bool {
        self.next_state([0; 9]) != 0
    }

    /// Whether a plane of live cells stays alive.
    pub(crate) fn keeps_full_space(self) -> bool {
        self.larger().map_or_else(|| self.fires(0b111_111_111), Larger::keeps_full_space)
    }

    /// Whether empty space turns full and empty again by turns.
    pub(crate) fn flashes(self) -> bool {
        self.fills_empty_space() && !self.keeps_full_space()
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
}
