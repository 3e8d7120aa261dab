//! History, Super and Investigator: a rule of two states, with further states that mark its cells.
//!
//! Each is a table that is built in. The definitions are those of Golly's help on its Super algorithm.

mod history;
mod investigator;
mod looks;

use ethnum::U256;

use super::{
    CENTRE, Family, Logic, Marked, Marks, Neighbourhood, Rule, Table, Tree, table::Origin,
};

impl Marks {
    const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    pub(super) fn states(self) -> u8 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    pub(super) fn is_alive(self, state: u8) -> bool {
        state == 1 || self != Self::Investigator && state % 2 == 1
    }

    /// Whether a cell in this state can change which cells are alive.
    pub(super) fn interferes(self, state: u8) -> bool {
        if self == Self::Investigator { state > 1 } else { state == history::WALL }
    }

    /// The nearest state that these marks have to one of `from`.
    pub(super) fn adopt(self, state: u8, from: Self) -> u8 {
        match (from, self, state) {
            (Self::History, Self::Super, _) | (Self::Super, Self::History, ..=6) => state,
            (Self::Super, Self::History, 7 | 8) => state - 4,
            (Self::Super, Self::History, 10 | 12) => 2,
            _ => from.is_alive(state).into(),
        }
    }
}

impl Rule {
    /// Reads a name such as `LifeHistory`, or gives `None` if it has no such ending.
    pub(super) fn parse_marked(text: &str) -> Option<Result<Self, String>> {
        Marks::ALL.into_iter().find_map(|marks| {
            let ending = format!("{marks:?}");
            let (name, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
            let name = match name.to_ascii_lowercase().as_str() {
                _ if !end.eq_ignore_ascii_case(&ending) => return None,
                "lifeh" => "B3/S23H",
                "lifev" => "B3/S23V",
                _ => name,
            };
            Some(Self::unmarked(name).ok()?.with_marks(marks))
        })
    }

    /// Refuses marks on a rule that Golly allows none on.
    pub(crate) fn check_markable(self) -> Result<(), String> {
        let is_life_like = match self.logic {
            Logic::Arranged { .. } => true,
            Logic::Map(map) => map.wolfram.is_none(),
            Logic::Larger(_) | Logic::Table(..) => false,
        };
        if !is_life_like || self.family != Family::TwoState {
            Err("History, Super and Investigator need a Life-like, isotropic or MAP rule of two states".into())
        } else if self.flashes() {
            Err("History, Super and Investigator take B0 only where full space stays full, as with S8".into())
        } else {
            Ok(())
        }
    }

    pub(crate) fn with_marks(self, marks: Marks) -> Result<Self, String> {
        self.check_markable()?;
        let name =
            if self == Self::LIFE { format!("Life{marks:?}") } else { format!("{self}{marks:?}") };
        Ok(Self::from_built_in_table(&name, || {
            // As in Golly, a hexagonal MAP is read here in the order that it has with more states.
            let has_b0 = self.fills_empty_space();
            let deciding = self.with_states(3).between_backgrounds(has_b0, has_b0);
            let description = self.describe();
            let plain = Plain::new(deciding, description.neighbourhood);
            let (tree, looks) = match marks {
                Marks::History => (
                    Tree::of_fold(&history::History(&plain), marks.states(), &plain.neighbours),
                    &looks::HISTORY[..],
                ),
                Marks::Super => (
                    Tree::of_fold(&history::History(&plain), marks.states(), &plain.neighbours),
                    &looks::SUPER[..],
                ),
                Marks::Investigator => (
                    Tree::of_fold(
                        &investigator::Investigator(&plain),
                        marks.states(),
                        &plain.neighbours,
                    ),
                    &looks::INVESTIGATOR[..],
                ),
            };
            let origin = Origin::Marked(Marked { marks, plain: self, deciding });
            let mut table = Table::built_in(&name, tree, looks, origin);
            table.lattice = description.lattice;
            table
        }))
    }

    pub(crate) fn marked(self) -> Option<Marked> {
        if let Origin::Marked(marked) = self.table()?.origin { Some(marked) } else { None }
    }

    /// This rule without its marks, if it has any.
    pub(crate) fn plain(self) -> Self {
        self.marked().map_or(self, |marked| marked.plain)
    }
}

/// The rule of two states, as a tree is built over it.
struct Plain {
    /// Their places in a block.
    neighbours: Vec<u8>,
    /// The verdicts for a dead cell and for a live one.
    verdicts: [Verdicts; 2],
}

/// Whether a cell will be alive, for each way that its unseen neighbours can be. The next of those
/// is the highest bit of a case.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Verdicts(U256);

impl Plain {
    fn new(rule: Rule, neighbourhood: Neighbourhood) -> Self {
        let neighbours: Vec<u8> =
            (0..9).filter(|place| neighbourhood.mask() >> place & 1 == 1).collect();
        let block = |case: u16| {
            (0..)
                .zip(neighbours.iter().rev())
                .fold(0, |block, (bit, place)| block | (case >> bit & 1) << place)
        };
        let verdicts = [0, CENTRE].map(|centre| {
            let firing =
                (0..1 << neighbours.len()).filter(|&case| rule.fires(block(case) | centre));
            Verdicts(firing.fold(U256::ZERO, |verdicts, case| verdicts | U256::ONE << case))
        });
        Self { neighbours, verdicts }
    }

    /// The verdicts that are left once this neighbour has been seen.
    fn see(&self, Verdicts(verdicts): Verdicts, neighbour: usize, is_alive: bool) -> Verdicts {
        let half = 1u32 << (self.neighbours.len() - 1 - neighbour);
        Verdicts(if is_alive { verdicts >> half } else { verdicts & ((U256::ONE << half) - 1) })
    }
}

impl Verdicts {
    /// The verdict, once all the neighbours have been seen.
    fn fires(self) -> bool {
        self.0 != 0
    }
}
