//! Reads the nodes straight into a shared tree.

use super::LEAF_LEVEL;
use crate::cells::{BLOCK_LEVEL, Block, Builder, Cells, Node, WORLD_LEVEL};
use crate::format::draft::Draft;
use crate::format::{ReadError, decode};
use crate::geometry::Point;

struct Entry {
    level: u32,
    shape: Shape,
    is_used: bool,
}

enum Shape {
    /// Up to 8x8 cells, a byte for each row.
    Bits([u8; 8]),
    /// Smaller than a block, or larger than the world.
    Parts([usize; 4]),
    Tree(Node),
}

/// Entry 0 is empty space.
struct Entries(Vec<Entry>);

pub(in crate::format) fn read(text: &str, draft: &mut Draft) -> Result<Cells, ReadError> {
    let mut entries = Entries(vec![Entry { level: 0, shape: Shape::Bits([0; 8]), is_used: true }]);
    let mut bytes = 0;
    let lines = decode::numbered_lines(text).skip_while(|(_, line)| !line.starts_with('[')).skip(1);
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let (level, shape) = match (line.as_bytes()[0], line.split_at_checked(2)) {
            (b'.' | b'*' | b'$', _) => (LEAF_LEVEL, read_leaf(number, line)?),
            (b'0'..=b'9', _) => entries.read_node(number, line, draft)?,
            (_, note) => {
                match note {
                    Some(("#R", rule)) => draft.set_rule(number, rule)?,
                    Some(("#G", generation)) if !generation.starts_with(char::is_alphabetic) => {
                        draft.set_generation(number, generation)?
                    }
                    _ if line.starts_with('#') => draft.note(line),
                    _ if decode::is_prose(line, |c| ".*$".contains(c)) => draft.skip_prose(number),
                    _ => {
                        return Err(ReadError::at(
                            number,
                            "this line is neither a node nor a comment",
                        ));
                    }
                }
                continue;
            }
        };
        draft.begin_row()?;
        bytes += 2 * size_of::<Entry>()
            + if level == BLOCK_LEVEL { Node::LEAF_BYTES } else { Node::BRANCH_BYTES / 2 };
        draft.check_memory(number, bytes)?;
        entries.0.push(Entry { level, shape, is_used: false });
    }
    if entries.0.iter().filter(|entry| !entry.is_used).count() != 1 {
        draft.warn("the nodes do not make one tree, so the pattern may have been cut short");
    }
    entries.root().ok_or_else(|| ReadError::new("cells lie more than 2^62 cells from the origin"))
}

fn read_leaf(number: usize, line: &str) -> Result<Shape, ReadError> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for c in line.chars() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => {
                return Err(ReadError::at(number, "a leaf is larger than 8x8"));
            }
            '.' | '*' => (rows[y], x) = (rows[y] | u8::from(c == '*') << x, x + 1),
            _ => return Err(ReadError::stray(number, c, "a leaf holds only . * and $")),
        }
    }
    Ok(Shape::Bits(rows))
}

impl Entries {
    fn read_node(
        &mut self,
        number: usize,
        line: &str,
        draft: &mut Draft,
    ) -> Result<(u32, Shape), ReadError> {
        let fields: Option<Vec<u32>> =
            line.split_whitespace().map(|field| field.parse().ok()).collect();
        let Some(&[level @ 1..=100_000, nw, ne, sw, se]) = fields.as_deref() else {
            return Err(ReadError::at(
                number,
                "a node is five numbers: its level and its four children",
            ));
        };
        if level == 1 {
            let mut bit = |state| draft.is_alive(number, state).map(u8::from);
            return Ok((
                1,
                Shape::Bits([bit(nw)? | bit(ne)? << 1, bit(sw)? | bit(se)? << 1, 0, 0, 0, 0, 0, 0]),
            ));
        }
        let parts = [nw, ne, sw, se].map(|part| part as usize);
        for part in parts.into_iter().filter(|&part| part != 0) {
            let missing =
                || ReadError::at(number, format!("node {part} is used before it is defined"));
            let child = self.0.get_mut(part).ok_or_else(missing)?;
            if child.level != level - 1 {
                return Err(ReadError::at(
                    number,
                    format!("node {part} is of level {}, not {}", child.level, level - 1),
                ));
            }
            child.is_used = true;
        }
        let shape = match level {
            BLOCK_LEVEL => Shape::Tree(Node::leaf(self.block(&Shape::Parts(parts), level))),
            _ if (BLOCK_LEVEL..=WORLD_LEVEL).contains(&level) => {
                Shape::Tree(self.branch(level, parts))
            }
            _ => Shape::Parts(parts),
        };
        Ok((level, shape))
    }

    fn node(&self, entry: usize) -> Node {
        if let Shape::Tree(node) = &self.0[entry].shape { node.clone() } else { Node::EMPTY }
    }

    fn branch(&self, level: u32, parts: [usize; 4]) -> Node {
        Node::branch(level, parts.map(|part| self.node(part)))
    }

    fn block(&self, shape: &Shape, level: u32) -> Box<Block> {
        let mut block = Box::new([0; 64]);
        self.paint(shape, level, (0, 0), &mut block);
        block
    }

    fn paint(&self, shape: &Shape, level: u32, (x, y): (usize, usize), block: &mut Block) {
        match shape {
            Shape::Bits(rows) => block[y..]
                .iter_mut()
                .zip(rows)
                .for_each(|(row, &bits)| *row |= u64::from(bits) << x),
            Shape::Tree(node) => *block = *node.block(),
            Shape::Parts(parts) => {
                let half = 1 << (level - 1);
                for (quadrant, &part) in parts.iter().enumerate().filter(|&(_, &part)| part != 0) {
                    self.paint(
                        &self.0[part].shape,
                        level - 1,
                        (x + quadrant % 2 * half, y + quadrant / 2 * half),
                        block,
                    );
                }
            }
        }
    }

    /// `None` if live cells lie outside the world.
    fn root(&self) -> Option<Cells> {
        let Entry { level, shape, .. } = self.0.last()?;
        match *shape {
            _ if *level <= BLOCK_LEVEL => {
                let (mut builder, half) = (Builder::default(), (1 << level) / 2);
                builder.add_block(Point::new(-half, 1 - half), &self.block(shape, *level));
                Some(builder.finish())
            }
            Shape::Parts(parts) => {
                let mut quadrants = [Node::EMPTY; 4];
                for (quadrant, node) in quadrants.iter_mut().enumerate() {
                    *node = self.innermost(parts[quadrant], 3 - quadrant)?;
                }
                Some(Cells::from_root(Node::branch(WORLD_LEVEL, quadrants), WORLD_LEVEL))
            }
            _ => Some(Cells::from_root(self.node(self.0.len() - 1), *level)),
        }
    }

    /// The quarter of the world that lies in one corner of a larger node, if the rest is empty.
    fn innermost(&self, mut entry: usize, corner: usize) -> Option<Node> {
        while let Shape::Parts(parts) = self.0[entry].shape {
            entry = (0..4)
                .all(|other| other == corner || parts[other] == 0)
                .then_some(parts[corner])?;
        }
        let node = self.node(entry);
        Some(node.children()[corner].clone())
            .filter(|inner| inner.population() == node.population())
    }
}
