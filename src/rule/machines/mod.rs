//! Von Neumann's rule of 29 states, and the two variants of 32 by Renato Nobili and Tim Hutton.
//!
//! Arrows carry pulses, confluent cells join and split them, and a train of pulses into empty space
//! builds any cell. The states are numbered as in Golly. Each rule is a table that is built in.

mod hutton;
mod looks;
mod states;
mod von_neumann;

use super::{
    Rule, Table, Tree,
    table::{Fold, Origin, place},
};
use crate::grid::Turn;
use states::{Cell, Direction, Side, Surroundings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Machine {
    JvN29,
    /// Adds crossings, and lets a confluent cell with no way out keep its pulse.
    Nobili32,
    /// A single wire can build, turn and draw back.
    Hutton32,
}

impl Rule {
    /// The machine that has this name in lower case, or had it in older versions of Golly.
    pub(super) fn machine_named(name: &str) -> Option<Self> {
        let (machine, states) = match name {
            "jvn29" | "jvn-29" => (Machine::JvN29, 29),
            "nobili32" | "jvn-32" => (Machine::Nobili32, 32),
            "hutton32" | "modjvn-32" => (Machine::Hutton32, 32),
            _ => return None,
        };
        let name = format!("{machine:?}");
        Some(Self::from_built_in_table(&name, || {
            let tree = Tree::of_fold(&machine, states, &[place::E, place::N, place::W, place::S]);
            let mut table = Table::built_in(&name, tree, &looks::STATES, Origin::Machine);
            table.icons = Some(looks::icons());
            table
        }))
    }

    /// What a state becomes when its pattern is turned, if that changes any state of this rule.
    pub(crate) fn turning_of_states(self) -> Option<fn(u8, Turn) -> u8> {
        let turned = |state, turn| Cell::of(state).turned(turn).state();
        matches!(self.table()?.origin, Origin::Machine).then_some(turned)
    }
}

impl Fold for Machine {
    type Summary = Surroundings;

    fn start(&self, centre: u8) -> Surroundings {
        Surroundings { centre: Cell::of(centre), sides: [Side::Other; 4], ahead: None }
    }

    fn see(&self, mut seen: Surroundings, neighbour: usize, state: u8) -> Surroundings {
        let (towards, cell) = (Direction::ALL[neighbour], Cell::of(state));
        seen.sides[neighbour] = Side::of(cell, towards);
        if *self == Self::Hutton32 && seen.points(towards) {
            seen.ahead = hutton::worth_knowing_ahead(cell);
        }
        seen
    }

    fn next_state(&self, around: Surroundings) -> u8 {
        match self {
            Self::JvN29 | Self::Nobili32 => von_neumann::next(around, *self == Self::Nobili32),
            Self::Hutton32 => hutton::next(around),
        }
        .state()
    }
}
