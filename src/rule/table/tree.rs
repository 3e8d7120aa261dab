//! A table as a decision tree, which is how every engine runs it, and the `@TREE` section.

use super::{Line, Section, quoted};

/// The cells of a block, numbered row by row from the north-west.
pub(in crate::rule) mod place {
    pub(in crate::rule) const NW: u8 = 0;
    pub(in crate::rule) const N: u8 = 1;
    pub(in crate::rule) const NE: u8 = 2;
    pub(in crate::rule) const W: u8 = 3;
    pub(in crate::rule) const CENTRE: u8 = 4;
    pub(in crate::rule) const E: u8 = 5;
    pub(in crate::rule) const SW: u8 = 6;
    pub(in crate::rule) const S: u8 = 7;
    pub(in crate::rule) const SE: u8 = 8;
}

/// Each level of the tree looks at one cell of a block, whose state picks a branch.
pub(crate) struct Tree {
    states: u16,
    /// The cell that each level looks at, from the root down.
    pub(crate) places: Vec<u8>,
    /// Nodes, each with an entry for every state. An entry says where a node of the next level
    /// starts, or on the last level is the new state.
    pub(crate) entries: Vec<u32>,
    /// Where the first level's node starts.
    pub(crate) root: u32,
}

impl Tree {
    /// The root is the last node.
    pub(super) fn new(states: u16, places: Vec<u8>, mut entries: Vec<u32>) -> Self {
        let root = entries.len() as u32 - u32::from(states);
        // With these, not even a state that the rule lacks leads out of bounds.
        entries.extend([0; 256]);
        Self { states, places, entries, root }
    }

    pub(crate) fn states(&self) -> u16 {
        self.states
    }

    /// What becomes of the middle one of 3x3 cells, given row by row from the north-west.
    #[inline]
    pub(crate) fn next_state(&self, block: &[u8; 9]) -> u8 {
        let follow = |node: u32, &place: &u8| {
            self.entries[node as usize + usize::from(block[usize::from(place)])]
        };
        self.places.iter().fold(self.root, follow) as u8
    }

    /// Reads a `@TREE` section: three settings, then a node a line, the root last.
    pub(super) fn read(section: &Section) -> Result<Self, String> {
        use place::*;
        let (mut states, mut places, mut promised) = (None, None, None);
        let (mut entries, mut levels) = (Vec::new(), Vec::new());
        let mut last = section.heading;
        for line in section.statements() {
            last = line;
            let is_setting = line.text.contains(['=', ':']);
            if is_setting && !levels.is_empty() {
                return Err(line.error("settings must come before the first node"));
            } else if let Some(value) = line.value_of("num_states") {
                states = Some(line.number_of_states(value)?);
            } else if let Some(value) = line.value_of("num_neighbors") {
                places = Some(match value {
                    "4" => vec![N, W, E, S, CENTRE],
                    "8" => vec![NW, NE, SW, SE, N, W, E, S, CENTRE],
                    _ => return Err(line.error("num_neighbors must be 4 or 8")),
                });
            } else if let Some(value) = line.value_of("num_nodes") {
                promised = Some(number(line, value)? as usize);
            } else if let Some(states) = states {
                let level = read_node(line, states, &levels, &mut entries)?;
                levels.push(level);
            } else {
                return Err(line.error("num_states must be given before the first node"));
            }
        }
        let (Some(states), Some(places), Some(promised)) = (states, places, promised) else {
            return Err(section
                .heading
                .error("a tree needs num_states, num_neighbors and num_nodes"));
        };
        if levels.len() != promised {
            let found = levels.len();
            return Err(last.error(format!("num_nodes is {promised}, but there are {found}")));
        }
        if levels.last() != Some(&(places.len() as u32)) {
            return Err(
                last.error(format!("the last node must be the root, of level {}", places.len()))
            );
        }
        Ok(Self::new(states, places, entries))
    }
}

/// Adds a node's entries, and returns its level. `levels` are those of the nodes before it.
fn read_node(
    line: Line,
    states: u16,
    levels: &[u32],
    entries: &mut Vec<u32>,
) -> Result<u32, String> {
    let mut numbers = line.text.split_whitespace().map(|word| number(line, word));
    let level = numbers.next().unwrap_or(Ok(0))?;
    let start = entries.len();
    for value in numbers {
        let value = value?;
        if level == 1 && value < states.into() {
            entries.push(value);
        } else if level == 1 {
            return Err(line.error(format!("there is no state {value}, as num_states is {states}")));
        } else if levels.get(value as usize).is_some_and(|below| below + 1 == level) {
            entries.push(value * u32::from(states));
        } else {
            return Err(line.error(format!("{value} is no earlier node of the level below")));
        }
    }
    if entries.len() - start != usize::from(states) {
        return Err(line.error(format!("a node is its level and then {states} numbers")));
    }
    Ok(level)
}

fn number(line: Line, word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| line.error(format!("{} is not a number", quoted(word))))
}
