//! The lines of a macrocell file, joined into a tree as they come.

use super::PICTURE_LEVEL;
use crate::{
    error::{Error, Result},
    grid::check_room_for_bytes,
    pattern::format::text::{Line, quoted},
    tree::{
        LEAF_LEVEL, LEAF_SIDE, MAX_LEVEL, MOST_BYTES, Node, Plane, Tree,
        node::{corners_within_leaf, paint},
        square, too_intricate,
    },
};

/// Memory is asked about each time that the squares have taken this much more.
const BATCH_BYTES: usize = 32 << 20;
/// Programs write each square soon before the first that uses it, so at most three for each level
/// are waiting. Only a file that keeps to this may take more than [`MOST_BYTES`].
const MOST_WAITING: usize = 4 * MAX_LEVEL as usize;

/// One line of the file: a square of side 2^level.
struct Square {
    level: u8,
    contents: Contents,
    /// Whether a later square has it as a quarter.
    is_used: bool,
}

enum Contents {
    Picture([u8; 8]),
    States([u8; 4]),
    /// Indexes of earlier squares, where 0 is empty space. These make up less than a tree's leaf.
    Quarters([u32; 4]),
    Node(Node),
}

impl Square {
    fn new(level: u32, contents: Contents) -> Self {
        Self { level: level as u8, contents, is_used: false }
    }

    fn node(&self) -> Node {
        if let Contents::Node(node) = &self.contents { node.clone() } else { Node::EMPTY }
    }
}

/// The squares so far.
pub(in crate::pattern::format) struct Squares {
    /// Empty space is first.
    list: Vec<Square>,
    /// How many no later square has used yet.
    waiting: usize,
    bytes: usize,
}

impl Squares {
    pub(in crate::pattern::format) fn new() -> Self {
        Self { list: vec![Square::new(1, Contents::States([0; 4]))], waiting: 0, bytes: 0 }
    }

    /// Reads a line. `state` checks a state as written.
    pub(in crate::pattern::format) fn take(
        &mut self,
        line: Line,
        state: impl Fn(u32) -> Result<u8, String>,
    ) -> Result<()> {
        let is_picture = line.text.starts_with(['.', '*', '$']);
        let square = if is_picture { picture(line)? } else { self.branch(line, state)? };
        let batch = self.bytes / BATCH_BYTES;
        self.bytes += size_of::<Square>();
        if let Contents::Node(node) = &square.contents {
            self.bytes += Node::BYTES + size_of_val(node.planes());
        }
        self.waiting += 1;
        if self.bytes > MOST_BYTES && self.waiting > MOST_WAITING {
            return Err(line.error(line.text, too_intricate()));
        }
        if self.bytes / BATCH_BYTES > batch {
            check_room_for_bytes(BATCH_BYTES as u64)?;
        }
        if self.list.len() == self.list.capacity() {
            self.grow()?;
        }
        self.list.push(square);
        Ok(())
    }

    fn grow(&mut self) -> Result<()> {
        let more = self.list.len() / 2 + 1;
        let bytes = more * size_of::<Square>();
        if bytes > BATCH_BYTES {
            check_room_for_bytes(bytes as u64)?;
        }
        let refusal = |_| Error::Memory("there is not enough memory to read it".into());
        self.list.try_reserve_exact(more).map_err(refusal)
    }

    /// The tree whose root is the last square, which must hold all the others.
    pub(in crate::pattern::format) fn into_tree(self) -> Result<Tree> {
        if self.waiting > 1 {
            return Err(Error::Pattern(format!(
                "the file is cut short, or holds several patterns: its last node leaves out {} others",
                self.waiting - 1
            )));
        }
        let root = &self.list[self.list.len() - 1];
        let level = u32::from(root.level);
        let leaf = match level {
            ..LEAF_LEVEL => leaf(&root.contents, level, &self.list),
            LEAF_LEVEL => root.node(),
            _ => return Ok(Tree::new(root.node(), level)),
        };
        Tree::of_grid(&leaf.to_grid(leaf.planes().len().max(1)), square(level).corner())
    }

    fn branch(&mut self, line: Line, state: impl Fn(u32) -> Result<u8, String>) -> Result<Square> {
        let malformed =
            |part| line.error(part, "a node is five numbers: a level and four quarters");
        let mut words = line.text.split_whitespace();
        let mut number = || {
            let word = words.next().ok_or_else(|| malformed(line.text))?;
            let problem =
                || format!("{} is not the number of a level, node or state", quoted(word));
            Ok::<_, Error>((word, word.parse::<u32>().map_err(|_| line.error(word, problem()))?))
        };
        let (word, level) = number()?;
        let parts = [number()?, number()?, number()?, number()?];
        if let Some(extra) = words.next() {
            return Err(malformed(extra));
        }
        if !(1..=MAX_LEVEL).contains(&level) {
            let problem =
                format!("a tree cannot be {level} levels deep: the limit is {MAX_LEVEL} levels");
            return Err(line.error(word, problem));
        }

        let (nodes, mut states) = (&mut self.list, [0; 4]);
        for (cell, (word, part)) in states.iter_mut().zip(parts).filter(|(_, (_, part))| *part != 0)
        {
            if level == 1 {
                *cell = state(part).map_err(|why| line.error(word, why))?;
            } else if nodes.get(part as usize).is_none_or(|node| u32::from(node.level) + 1 != level)
            {
                let problem = format!("there is no earlier node {part} of level {}", level - 1);
                return Err(line.error(word, problem));
            } else if !std::mem::replace(&mut nodes[part as usize].is_used, true) {
                self.waiting -= 1;
            }
        }
        let quarters = parts.map(|(_, part)| part);
        let contents = match level {
            1 => Contents::States(states),
            ..LEAF_LEVEL => Contents::Quarters(quarters),
            LEAF_LEVEL => Contents::Node(leaf(&Contents::Quarters(quarters), level, nodes)),
            _ => Contents::Node(Node::join(quarters.map(|part| nodes[part as usize].node()))),
        };
        Ok(Square::new(level, contents))
    }
}

fn picture(line: Line) -> Result<Square> {
    let mut rows = [0; 8];
    let (mut x, mut y) = (0, 0);
    for (at, c) in line.text.char_indices() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            '*' => return Err(line.error(&line.text[at..], "this cell is outside its 8x8 leaf")),
            _ => return Err(line.unexpected(&line.text[at..], "a cell (. or *) or $")),
        }
    }
    Ok(Square::new(PICTURE_LEVEL, Contents::Picture(rows)))
}

/// A tree's leaf with these contents in its top-left corner.
fn leaf(contents: &Contents, level: u32, nodes: &[Square]) -> Node {
    let mut planes = [[0; LEAF_SIDE]; 8];
    draw(contents, (0, 0), level, nodes, &mut planes);
    Node::leaf(&planes)
}

fn draw(
    contents: &Contents,
    (x, y): (usize, usize),
    level: u32,
    nodes: &[Square],
    planes: &mut [Plane],
) {
    let corners = corners_within_leaf((x, y), level);
    match contents {
        Contents::Picture(rows) => {
            for (cells, &row) in planes[0][y..].iter_mut().zip(rows) {
                *cells |= u32::from(row) << x;
            }
        }
        Contents::States(states) => {
            for (&state, (x, y)) in states.iter().zip(corners) {
                paint(planes, 1 << x, y, state);
            }
        }
        Contents::Quarters(quarters) => {
            for (&part, corner) in quarters.iter().zip(corners).filter(|(part, _)| **part != 0) {
                draw(&nodes[part as usize].contents, corner, level - 1, nodes, planes);
            }
        }
        Contents::Node(_) => {}
    }
}
