//! What the states of von Neumann's machines stand for, and what a cell sees of its neighbours.

use crate::grid::Turn;

/// Quarter turns to the left from the east.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Direction(pub(super) u8);

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub(super) fn left(self, quarters: u8) -> Self {
        Self((self.0 + quarters) % 4)
    }

    /// 0 is across, and 1 is upright.
    fn axis(self) -> usize {
        usize::from(self.0 % 2)
    }
}

/// The two kinds of wire. A pulse from one kind destroys an arrow of the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    /// Empty space, or a cell that is being built. Its binary digits are the pulses and gaps that
    /// it has had since the first pulse, which is included.
    Building(u8),
    Arrow {
        kind: Kind,
        direction: Direction,
        is_excited: bool,
    },
    /// It passes a pulse on after two generations: first it is excited `next`, and then `now`.
    Confluent {
        now: bool,
        next: bool,
    },
    /// A confluent cell between two wires, with a pulse on one axis or both.
    Crossing([bool; 2]),
}

impl Cell {
    pub(super) const EMPTY: Self = Self::Building(0);
    pub(super) const CONFLUENT: Self = Self::Confluent { now: false, next: false };

    pub(super) fn of(state: u8) -> Self {
        match state {
            ..=8 => Self::Building(state),
            9..=24 => Self::Arrow {
                kind: if state < 17 { Kind::Ordinary } else { Kind::Special },
                direction: Direction((state - 9) % 4),
                is_excited: (state - 9) & 4 != 0,
            },
            25..=28 => Self::Confluent { now: state >= 27, next: state.is_multiple_of(2) },
            _ => Self::Crossing([state != 30, state != 29]),
        }
    }

    pub(super) fn state(self) -> u8 {
        match self {
            Self::Building(pulses) => pulses,
            Self::Arrow { kind, direction, is_excited } => {
                9 + 8 * kind as u8 + 4 * u8::from(is_excited) + direction.0
            }
            Self::Confluent { now, next } => 25 + 2 * u8::from(now) + u8::from(next),
            Self::Crossing([false, false]) => Self::CONFLUENT.state(),
            Self::Crossing([across, upright]) => 28 + u8::from(across) + 2 * u8::from(upright),
        }
    }

    pub(super) fn arrow(kind: Kind, direction: Direction, is_excited: bool) -> Self {
        Self::Arrow { kind, direction, is_excited }
    }

    pub(super) fn turned(self, turn: Turn) -> Self {
        match (self, turn) {
            (Self::Arrow { kind, direction, is_excited }, _) => {
                let quarters = match (turn, direction.axis()) {
                    (Turn::Clockwise, _) => 3,
                    (Turn::LeftToRight, 0) | (Turn::TopToBottom, 1) => 2,
                    _ => 0,
                };
                Self::arrow(kind, direction.left(quarters), is_excited)
            }
            (Self::Crossing([across, upright]), Turn::Clockwise) => {
                Self::Crossing([upright, across])
            }
            _ => self,
        }
    }
}

/// A neighbour, as far as it matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    /// An arrow that points at the cell, and whether it is excited.
    Input(Kind, bool),
    /// An arrow that points any other way.
    Output,
    /// A confluent cell that gives a pulse to this side.
    Emitting,
    Other,
}

impl Side {
    /// For a neighbour that lies `towards` some direction.
    pub(super) fn of(neighbour: Cell, towards: Direction) -> Self {
        match neighbour {
            Cell::Arrow { kind, direction, is_excited } if direction == towards.left(2) => {
                Self::Input(kind, is_excited)
            }
            Cell::Arrow { .. } => Self::Output,
            Cell::Confluent { now: true, .. } => Self::Emitting,
            Cell::Crossing(pulses) if pulses[towards.axis()] => Self::Emitting,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Surroundings {
    pub(super) centre: Cell,
    /// By direction.
    pub(super) sides: [Side; 4],
    /// The cell that the centre points at, if it matters.
    pub(super) ahead: Option<Cell>,
}

impl Surroundings {
    pub(super) fn points(self, towards: Direction) -> bool {
        matches!(self.centre, Cell::Arrow { direction, .. } if direction == towards)
    }

    /// Whether an arrow of this kind brings a pulse.
    pub(super) fn is_hit_by(self, kind: Kind) -> bool {
        self.sides.contains(&Side::Input(kind, true))
    }

    /// Whether `side` is on any side but the one that the centre points at.
    pub(super) fn has_behind_or_beside(self, side: Side) -> bool {
        Direction::ALL
            .into_iter()
            .zip(self.sides)
            .any(|(towards, found)| found == side && !self.points(towards))
    }

    /// Whether an arrow of this kind is excited in the next generation.
    pub(super) fn is_fed(self, kind: Kind) -> bool {
        self.has_behind_or_beside(Side::Input(kind, true))
            || self.has_behind_or_beside(Side::Emitting)
    }

    /// Whether there are ordinary inputs, and all of them have a pulse.
    pub(super) fn has_every_input(self) -> bool {
        self.is_hit_by(Kind::Ordinary) && !self.sides.contains(&Side::Input(Kind::Ordinary, false))
    }

    /// For each axis, whether `side` lies on it.
    pub(super) fn axes_with(self, side: Side) -> [bool; 2] {
        [0, 1].map(|axis| self.sides[axis] == side || self.sides[axis + 2] == side)
    }

    /// A crossing with the pulses that reach it.
    pub(super) fn crossing(self) -> Cell {
        Cell::Crossing(self.axes_with(Side::Input(Kind::Ordinary, true)))
    }
}
