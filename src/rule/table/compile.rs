//! Turns a list of transitions into a decision tree.
//!
//! The tree is built from the root down. Each node stands for the transitions that can still match,
//! in order, less the cells that have been looked at. Equal lists make one node, and so do lists
//! that turn out to have equal branches.

use std::{collections::HashMap, hash::Hash};

use super::{
    Tree,
    symmetry::Symmetry,
    transitions::{Term, Transition, Transitions},
    tree::place::CENTRE,
};

/// What one entry of a hash table and its vector take, with the room that they keep to grow into.
const ENTRY_BYTES: usize = 160;
/// Looking something up in a large hash table takes about as long as this many steps.
const LOOKUP_STEPS: u64 = 16;

/// What compiling may take. It counts work and not time, so that a table compiles or not on every
/// machine alike.
pub(super) struct Budget {
    /// A step is about one entry of a list that is copied or compared.
    pub(super) steps: u64,
    pub(super) bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { steps: 2_000_000_000, bytes: 1 << 30 }
    }
}

/// An index into [`Compiler::sets`].
type SetId = u32;
/// An index into [`Compiler::rests`].
type RestId = u32;

/// What is left of a transition: a set of states for each cell to come, and then its outcome.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rest {
    Outcome(u8),
    Cell(SetId, RestId),
}

/// What is known of a [`Rest`].
#[derive(Clone, Copy)]
struct Facts {
    outcome: u8,
    always_matches: bool,
    /// The last list that it was found in, to find repeats quickly.
    last_list: u64,
}

/// Gives equal values one number.
struct Numbering<T> {
    values: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn new() -> Self {
        Self { values: Vec::new(), numbers: HashMap::new() }
    }

    fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

struct Compiler {
    states: usize,
    is_unordered: bool,
    /// Sets of states, each in rising order.
    sets: Numbering<Vec<u8>>,
    rests: Numbering<Rest>,
    facts: Vec<Facts>,
    lists_tidied: u64,
    /// Where the node for each list starts in `entries`.
    node_of_list: HashMap<Vec<RestId>, u32>,
    /// Where the node with these entries starts. Two levels may share a node, as it is only numbers.
    node_of_entries: HashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
    budget: Budget,
    steps: u64,
    bytes: usize,
}

pub(super) fn compile(table: &Transitions, budget: Budget) -> Result<Tree, String> {
    let mut compiler = Compiler {
        states: table.states.into(),
        is_unordered: table.symmetry == Symmetry::Permute,
        sets: Numbering::new(),
        rests: Numbering::new(),
        facts: Vec::new(),
        lists_tidied: 0,
        node_of_list: HashMap::new(),
        node_of_entries: HashMap::new(),
        entries: Vec::new(),
        budget,
        steps: 0,
        bytes: 0,
    };
    let asked = order_of_asking(table);
    let neighbours: Vec<u8> = asked.iter().map(|&at| table.neighbourhood.neighbours[at]).collect();
    // For each state of the centre, the transitions that begin with it.
    let mut lists = vec![Vec::new(); compiler.states];
    let as_asked = |order: Vec<usize>| asked.iter().map(|&at| order[at]).collect();
    let orders: Vec<_> = table.symmetry.orders(asked.len()).into_iter().map(as_asked).collect();
    for transition in &table.list {
        let added = compiler.add(table, transition, &orders, &mut lists);
        added.map_err(|why| transition.line.error(why))?;
    }
    let any = compiler.sets.number((0..=(table.states - 1) as u8).collect());
    let mut root = Vec::new();
    for (centre, mut list) in (0..=u8::MAX).zip(lists) {
        // A cell that no transition matches stays as it is.
        list.push(compiler.chain(&vec![any; neighbours.len()], centre));
        root.push(compiler.node(list)?);
    }
    compiler.entries.extend(root);
    Ok(Tree::new(table.states, [vec![CENTRE], neighbours].concat(), compiler.entries))
}

/// The order in which the tree asks about the neighbours, which is clockwise as a rule.
///
/// A variable that is bound in opposite neighbours must be remembered from the one to the other.
/// With many states, and a symmetry that repeats it all round, the tree would need a node for every
/// way to fill half of the ring. So then each neighbour is followed by its opposite.
fn order_of_asking(table: &Transitions) -> Vec<usize> {
    /// With this many nodes, the clockwise tree would be near the limit of memory.
    const TOO_MANY: u64 = 1 << 22;
    let count = table.neighbourhood.neighbours.len();
    let (half, orders) = (count / 2, table.symmetry.orders(count));
    // For each pair of opposite neighbours, the most states of a variable that is bound in it.
    let mut remembered = vec![1; half];
    for (Transition { terms, .. }, order) in
        table.list.iter().flat_map(|it| orders.iter().map(move |order| (it, order)))
    {
        for (pair, most) in remembered.iter_mut().enumerate() {
            if let term @ Term::Variable(index) = terms[1 + order[pair]]
                && terms[1 + order[pair + half]] == term
            {
                *most = table.variables[index].states.len().max(*most);
            }
        }
    }
    match remembered.into_iter().map(|states| states as u64).product() {
        TOO_MANY.. => (0..half).flat_map(|pair| [pair, pair + half]).collect(),
        _ => (0..count).collect(),
    }
}

impl Compiler {
    /// Counts memory that is kept until the end, and looks at the work so far.
    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.check_room(0)?;
        if self.steps > self.budget.steps {
            let millions = self.budget.steps / 1_000_000;
            return Err(format!(
                "the table would take more than {millions} million steps to compile"
            ));
        }
        Ok(())
    }

    fn check_room(&self, bytes: usize) -> Result<(), String> {
        let in_use = self.bytes.saturating_add(self.facts.len() * ENTRY_BYTES);
        if in_use.saturating_add(bytes) > self.budget.bytes {
            let mebibytes = self.budget.bytes >> 20;
            return Err(format!("the table would take more than {mebibytes} MiB to compile"));
        }
        Ok(())
    }

    /// Adds all that one transition stands for to the `lists` of its centre's states.
    fn add(
        &mut self,
        table: &Transitions,
        Transition { terms, .. }: &Transition,
        orders: &[Vec<usize>],
        lists: &mut [Vec<RestId>],
    ) -> Result<(), String> {
        // A variable that appears twice is bound: it is the same state in both places. Where a
        // symmetry makes two cases overlap, their order matters, so it is Golly's: the variable
        // whose name sorts first changes fastest.
        let mut bound = Vec::new();
        for (at, &term) in terms.iter().enumerate() {
            if let Term::Variable(index) = term
                && terms[..at].contains(&term)
                && !bound.contains(&index)
            {
                bound.push(index);
            }
        }
        bound.sort_by_key(|&index| table.variables[index].name);
        let choices = |index: usize| &table.variables[index].states;
        let cases = bound.iter().fold(1usize, |n, &index| n.saturating_mul(choices(index).len()));
        self.check_room(cases.saturating_mul(orders.len() * size_of::<RestId>()))?;

        for case in 0..cases {
            let (mut terms, mut digits) = (terms.clone(), case);
            for &index in &bound {
                let state = choices(index)[digits % choices(index).len()];
                digits /= choices(index).len();
                for term in terms.iter_mut().filter(|term| **term == Term::Variable(index)) {
                    *term = Term::State(state);
                }
            }
            let mut sets: Vec<SetId> = terms.iter().map(|&term| self.set_of(table, term)).collect();
            let outcome = sets.pop().map_or(0, |set| self.sets.values[set as usize][0]);
            let centre = sets.remove(0) as usize;
            if self.is_unordered {
                sets.sort_unstable();
            }
            for order in orders {
                let turned: Vec<SetId> = order.iter().map(|&at| sets[at]).collect();
                let rest = self.chain(&turned, outcome);
                for &state in &self.sets.values[centre] {
                    lists[usize::from(state)].push(rest);
                }
            }
            // A vector may be twice as long as what it holds.
            self.spend(2 * size_of::<RestId>() * orders.len() * self.sets.values[centre].len())?;
        }
        Ok(())
    }

    fn set_of(&mut self, table: &Transitions, term: Term) -> SetId {
        let mut states = match term {
            Term::State(state) => vec![state],
            Term::Variable(index) => table.variables[index].states.clone(),
        };
        self.steps += LOOKUP_STEPS + states.len() as u64;
        states.sort_unstable();
        self.sets.number(states)
    }

    fn chain(&mut self, sets: &[SetId], outcome: u8) -> RestId {
        let end = self.rest(Rest::Outcome(outcome));
        self.prepend(sets, end)
    }

    fn prepend(&mut self, sets: &[SetId], end: RestId) -> RestId {
        sets.iter().rev().fold(end, |rest, &set| self.rest(Rest::Cell(set, rest)))
    }

    fn rest(&mut self, rest: Rest) -> RestId {
        self.steps += LOOKUP_STEPS;
        let id = self.rests.number(rest);
        if id as usize == self.facts.len() {
            self.facts.push(match rest {
                Rest::Outcome(outcome) => Facts { outcome, always_matches: true, last_list: 0 },
                Rest::Cell(set, later) => {
                    let later = self.facts[later as usize];
                    let is_any = self.sets.values[set as usize].len() == self.states;
                    Facts { always_matches: is_any && later.always_matches, last_list: 0, ..later }
                }
            });
        }
        id
    }

    /// The node that decides among the transitions of `list`, or the outcome if no cell is left.
    fn node(&mut self, list: Vec<RestId>) -> Result<u32, String> {
        if let Rest::Outcome(outcome) = self.rests.values[list[0] as usize] {
            return Ok(outcome.into());
        }
        // The list is copied, sorted and hashed.
        self.steps += 2 * LOOKUP_STEPS + 4 * list.len() as u64;
        let list = self.tidied(list);
        if let Some(&node) = self.node_of_list.get(&list) {
            return Ok(node);
        }
        let branches = self.branches(&list)?;
        let held = branches.iter().map(Vec::capacity).sum::<usize>() * size_of::<RestId>();
        self.spend(held + ENTRY_BYTES + size_of_val(list.as_slice()))?;
        let mut entries = Vec::with_capacity(self.states);
        for (state, branch) in branches.iter().enumerate() {
            // Most states of a large table are alike to any one transition.
            let is_like_last = state > 0 && *branch == branches[state - 1];
            let entry = if is_like_last { entries[state - 1] } else { self.node(branch.clone())? };
            entries.push(entry);
        }
        self.bytes -= held;

        let node = match self.node_of_entries.get(&entries) {
            Some(&node) => node,
            None => {
                self.spend(ENTRY_BYTES + 3 * size_of_val(entries.as_slice()))?;
                let node = self.entries.len() as u32;
                self.entries.extend(&entries);
                self.node_of_entries.insert(entries, node);
                node
            }
        };
        self.node_of_list.insert(list, node);
        Ok(node)
    }

    /// For each state of the next cell, what is left of the transitions that allow it.
    fn branches(&mut self, list: &[RestId]) -> Result<Vec<Vec<RestId>>, String> {
        let mut branches = vec![Vec::new(); self.states];
        let mut pushed = 0;
        for (index, &whole) in list.iter().enumerate() {
            let (mut passed, mut rest) = (Vec::new(), whole);
            // If the order is free, any of the sets may be the one that this cell uses up.
            while let Rest::Cell(set, later) = self.rests.values[rest as usize] {
                if passed.last() != Some(&set) {
                    let others = self.prepend(&passed, later);
                    for &state in &self.sets.values[set as usize] {
                        branches[usize::from(state)].push(others);
                    }
                    pushed += self.sets.values[set as usize].len();
                }
                if !self.is_unordered {
                    break;
                }
                passed.push(set);
                rest = later;
            }
            if index % 1024 == 1023 {
                self.check_room(2 * pushed * size_of::<RestId>())?;
                self.spend(0)?;
            }
        }
        self.steps += (self.states + pushed) as u64;
        Ok(branches)
    }

    /// A list that decides alike, and is the same for as many such lists as is quick to arrange.
    fn tidied(&mut self, list: Vec<RestId>) -> Vec<RestId> {
        self.lists_tidied += 1;
        let mut kept: Vec<RestId> = Vec::new();
        for rest in list {
            let facts = &mut self.facts[rest as usize];
            let is_repeat = facts.last_list == self.lists_tidied;
            facts.last_list = self.lists_tidied;
            let Facts { outcome, always_matches, .. } = *facts;
            if always_matches {
                // Nothing after it is reached, and its like just before it change nothing.
                while kept.pop_if(|last| self.facts[*last as usize].outcome == outcome).is_some() {}
                kept.push(rest);
                break;
            }
            if !is_repeat {
                kept.push(rest);
            }
        }
        // Neighbours in the list that have the same outcome can be in any order.
        let outcome = |rest: &RestId| self.facts[*rest as usize].outcome;
        kept.chunk_by_mut(|a, b| outcome(a) == outcome(b)).for_each(<[RestId]>::sort_unstable);
        kept.shrink_to_fit();
        kept
    }
}
