//! Builds the decision tree of a rule that is given as code.
//!
//! There are far too many blocks to ask about each. So the rule sums up the cells that it has seen
//! in what it still needs to know of them, and equal summaries share one node.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Tree, tree::place::CENTRE};

/// A rule that looks at a cell, and then at its neighbours one by one.
pub(in crate::rule) trait Fold {
    type Summary: Copy + Eq + Hash;

    fn start(&self, centre: u8) -> Self::Summary;
    /// Takes in the state of the neighbour that has this index.
    fn see(&self, summary: Self::Summary, neighbour: usize, state: u8) -> Self::Summary;
    fn next_state(&self, summary: Self::Summary) -> u8;
}

struct Builder<'a, F: Fold> {
    rule: &'a F,
    states: u8,
    neighbours: usize,
    node_of_summary: FxHashMap<(usize, F::Summary), u32>,
    node_of_entries: FxHashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
}

impl Tree {
    /// `neighbours` are places in a block, in the order in which `rule` sees them.
    pub(in crate::rule) fn of_fold(rule: &impl Fold, states: u8, neighbours: &[u8]) -> Self {
        let mut builder = Builder {
            rule,
            states,
            neighbours: neighbours.len(),
            node_of_summary: FxHashMap::default(),
            node_of_entries: FxHashMap::default(),
            entries: Vec::new(),
        };
        let root: Vec<_> = (0..states).map(|centre| builder.node(0, rule.start(centre))).collect();
        Self::new(states.into(), [&[CENTRE], neighbours].concat(), [builder.entries, root].concat())
    }
}

impl<F: Fold> Builder<'_, F> {
    /// Where the node starts that asks about this neighbour, or the new state if none is left.
    fn node(&mut self, neighbour: usize, summary: F::Summary) -> u32 {
        if neighbour == self.neighbours {
            return self.rule.next_state(summary).into();
        } else if let Some(&node) = self.node_of_summary.get(&(neighbour, summary)) {
            return node;
        }
        let (rule, states) = (self.rule, 0..self.states);
        let entries = states
            .map(|state| self.node(neighbour + 1, rule.see(summary, neighbour, state)))
            .collect();
        let node = *self.node_of_entries.entry(entries).or_insert_with_key(|entries| {
            self.entries.extend(entries);
            (self.entries.len() - entries.len()) as u32
        });
        self.node_of_summary.insert((neighbour, summary), node);
        node
    }
}
