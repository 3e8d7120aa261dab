//! From a tree into the store, and back.

use rustc_hash::FxHashMap;

use super::{
    leaves::Leaves,
    record::{EMPTY, Id},
    shared::{Records, Stop},
    store::Store,
};
use crate::tree::{LEAF_LEVEL, LEAF_SIDE, Node, Plane, node::corners_within_leaf};

pub(super) struct Import<'a> {
    leaves: &'a Leaves,
    /// By the address of each node.
    known: FxHashMap<usize, Id>,
    words: Vec<u64>,
}

impl<'a> Import<'a> {
    pub(super) fn new(leaves: &'a Leaves) -> Self {
        let known = FxHashMap::from_iter([(Node::EMPTY.address(), EMPTY)]);
        Self { leaves, known, words: vec![0; leaves.words()] }
    }

    /// After a stop it can be called again, as long as no record has moved.
    pub(super) fn node(
        &mut self,
        table: &mut Records<'_>,
        node: &Node,
        level: u32,
    ) -> Result<Id, Stop> {
        if let Some(&id) = self.known.get(&node.address()) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            self.part_of_leaf(table, node.planes(), (0, 0), level)?
        } else {
            let mut quarters = [EMPTY; 4];
            for (id, quarter) in quarters.iter_mut().zip(node.quarters()) {
                *id = self.node(table, quarter, level - 1)?;
            }
            table.join(quarters)?
        };
        self.known.insert(node.address(), id);
        Ok(id)
    }

    fn part_of_leaf(
        &mut self,
        table: &mut Records<'_>,
        planes: &[Plane],
        corner: (usize, usize),
        level: u32,
    ) -> Result<Id, Stop> {
        if level == self.leaves.level() {
            self.leaves.copy_from(planes, corner, &mut self.words);
            return table.find_leaf(&self.words);
        }
        let mut quarters = [EMPTY; 4];
        for (id, corner) in quarters.iter_mut().zip(corners_within_leaf(corner, level)) {
            *id = self.part_of_leaf(table, planes, corner, level - 1)?;
        }
        table.join(quarters)
    }
}

pub(super) struct Export<'a> {
    store: &'a Store,
    leaves: &'a Leaves,
    known: FxHashMap<Id, Node>,
    planes: Vec<Plane>,
}

impl<'a> Export<'a> {
    pub(super) fn new(store: &'a Store, leaves: &'a Leaves, planes: usize) -> Self {
        Self { store, leaves, known: FxHashMap::default(), planes: vec![[0; LEAF_SIDE]; planes] }
    }

    pub(super) fn node(&mut self, id: Id, level: u32) -> Node {
        if id == EMPTY {
            return Node::EMPTY;
        }
        if let Some(node) = self.known.get(&id) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            self.planes.fill([0; LEAF_SIDE]);
            self.paint(id, (0, 0), level);
            Node::leaf(&self.planes)
        } else {
            Node::join(self.store.quarters(id).map(|quarter| self.node(quarter, level - 1)))
        };
        self.known.insert(id, node.clone());
        node
    }

    fn paint(&mut self, id: Id, corner: (usize, usize), level: u32) {
        if level == self.leaves.level() {
            self.leaves.copy_to(&mut self.planes, corner, self.store.leaf(id));
        } else if id != EMPTY {
            for (quarter, corner) in
                self.store.quarters(id).into_iter().zip(corners_within_leaf(corner, level))
            {
                self.paint(quarter, corner, level - 1);
            }
        }
    }
}
