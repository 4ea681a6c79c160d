//! Reads the nodes straight into a shared tree.

use super::leaf::{LEAF_LEVEL, read_leaf};
use crate::cells::{BLOCK_LEVEL, Block, Builder, Cells, Node, WORLD_LEVEL, ones};
use crate::format::codecs::life105;
use crate::format::error::ReadError;
use crate::format::parsing::lines;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Point;

/// The node that one line of the file defines.
struct FileNode {
    level: u32,
    body: Body,
    is_used: bool,
}

enum Body {
    /// 8x8 cells, a byte for each row.
    Bits([u8; 8]),
    /// 2x2 cells, in reading order.
    States([u8; 4]),
    /// Smaller than a block, or larger than the world.
    Parts([u32; 4]),
    Tree(Node),
}

/// In the order of the file, which numbers them from 1. Number 0 is empty space.
struct FileNodes(Vec<FileNode>);

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let mut nodes = FileNodes(vec![FileNode { level: 0, body: Body::Bits([0; 8]), is_used: true }]);
    let mut bytes = 0;
    let is_from_golly = text.trim_start().starts_with("[M2] (golly");
    let mut lines = lines::numbered_lines(text);
    skip_heading(&mut lines, partial);
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let (level, body) = match line.as_bytes()[0] {
            b'.' | b'*' | b'$' => (LEAF_LEVEL, Body::Bits(read_leaf(number, line)?)),
            b'0'..=b'9' => nodes.read_node(number, line, partial)?,
            _ if line.starts_with("#FRAME") => {
                nodes.read_frame(line);
                partial.losses.add_text_on(number);
                continue;
            }
            _ => {
                let line = if is_from_golly { without_added_mark(line) } else { line };
                read_note(number, line, partial)?;
                continue;
            }
        };
        partial.begin_row()?;
        bytes += size_of::<FileNode>()
            + match &body {
                Body::Tree(leaf) if level == BLOCK_LEVEL => {
                    Node::LEAF_BYTES + size_of_val(leaf.planes())
                }
                Body::Tree(_) => Node::BRANCH_BYTES,
                _ => 0,
            };
        partial.check_memory(number, bytes)?;
        nodes.0.push(FileNode { level, body, is_used: false });
    }
    if nodes.0.iter().rev().skip(1).any(|node| !node.is_used) {
        return Err(ReadError::new(
            "the nodes do not make one tree; the file is cut short, so fetch it again",
        ));
    }
    nodes.root().ok_or_else(|| ReadError::new("cells lie more than 2^62 cells from the origin"))
}

/// Passes the line of `[M2]`, on which the program that wrote the file may be named in brackets.
fn skip_heading<'a>(lines: impl Iterator<Item = (usize, &'a str)>, partial: &mut PartialPattern) {
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let is_mark = line.starts_with('[');
        if !is_mark || !line.ends_with([']', ')']) {
            partial.losses.add_text_on(number);
        }
        if is_mark {
            return;
        }
    }
}

/// Golly puts `#C` in front of every line of notes that it keeps, even the name and the author.
fn without_added_mark(line: &str) -> &str {
    match line.strip_prefix("#C ") {
        Some(note) if note.starts_with("#N ") || note.starts_with("#O ") => note,
        _ => line,
    }
}

/// A line that is no node: the rule, the generation, a comment or prose.
fn read_note(number: usize, line: &str, partial: &mut PartialPattern) -> Result<(), ReadError> {
    match line.split_at_checked(2) {
        Some(("#R", rule)) if life105::stated_rule(line).is_some() => {
            partial.set_rule(number, rule)?
        }
        Some(("#G", generation)) if !generation.starts_with(char::is_alphabetic) => {
            partial.set_generation(number, generation)?
        }
        _ if line.starts_with('#') => partial.note(line),
        _ if lines::is_prose(line, |c| matches!(c, '.' | '*' | '$')) => partial.skip_prose(number),
        _ => return Err(ReadError::at(number, "this line is neither a node nor a comment")),
    }
    Ok(())
}

impl FileNodes {
    /// In Golly's timelines, `#FRAME 2 17` makes node 17 the root of another generation.
    fn read_frame(&mut self, line: &str) {
        if let Some(fields) = line.strip_prefix("#FRAME ")
            && let Some(Ok(root)) = fields.split_whitespace().nth(1).map(str::parse::<usize>)
            && let Some(node) = self.0.get_mut(root)
        {
            node.is_used = true;
        }
    }

    fn read_node(
        &mut self,
        number: usize,
        line: &str,
        partial: &mut PartialPattern,
    ) -> Result<(u32, Body), ReadError> {
        let fields: Option<Vec<u32>> =
            line.split_whitespace().take(6).map(|field| field.parse().ok()).collect();
        let Some(&[level @ 1..=100_000, nw, ne, sw, se]) = fields.as_deref() else {
            return Err(ReadError::at(
                number,
                "a node is five numbers: its level and its four children",
            ));
        };
        if level == 1 {
            let mut checked = |state| partial.checked_state(number, state);
            return Ok((1, Body::States([checked(nw)?, checked(ne)?, checked(sw)?, checked(se)?])));
        }
        let parts = [nw, ne, sw, se];
        for part in parts.into_iter().filter(|&part| part != 0) {
            let missing =
                || ReadError::at(number, format!("node {part} is used before it is defined"));
            let child = self.0.get_mut(part as usize).ok_or_else(missing)?;
            if child.level != level - 1 {
                return Err(ReadError::at(
                    number,
                    format!("node {part} is of level {}, not {}", child.level, level - 1),
                ));
            }
            child.is_used = true;
        }
        let body = match level {
            BLOCK_LEVEL => Body::Tree(self.leaf(&Body::Parts(parts), level)),
            _ if (BLOCK_LEVEL..=WORLD_LEVEL).contains(&level) => {
                Body::Tree(self.branch(level, parts))
            }
            _ => Body::Parts(parts),
        };
        Ok((level, body))
    }

    fn node(&self, index: usize) -> Node {
        if let Body::Tree(node) = &self.0[index].body { node.clone() } else { Node::EMPTY }
    }

    fn branch(&self, level: u32, parts: [u32; 4]) -> Node {
        Node::branch(level, parts.map(|part| self.node(part as usize)))
    }

    /// A body no larger than a block, in the top left corner of one.
    fn leaf(&self, body: &Body, level: u32) -> Node {
        let mut block = Box::new([0; 64]);
        let mut planes = Vec::new();
        self.paint(body, level, (0, 0), &mut block, &mut planes);
        planes.shrink_to_fit();
        Node::leaf_with_planes(block, planes)
    }

    fn paint(
        &self,
        body: &Body,
        level: u32,
        (x, y): (usize, usize),
        block: &mut Block,
        planes: &mut Vec<Block>,
    ) {
        match body {
            Body::Bits(rows) => block[y..]
                .iter_mut()
                .zip(rows)
                .for_each(|(row, &bits)| *row |= u64::from(bits) << x),
            Body::States(states) => {
                for (cell, &state) in states.iter().enumerate().filter(|&(_, &state)| state != 0) {
                    let row = y + cell / 2;
                    let bit = 1 << (x + cell % 2);
                    block[row] |= bit;
                    for plane in ones((state - 1).into()) {
                        planes.resize(planes.len().max(plane + 1), [0; 64]);
                        planes[plane][row] |= bit;
                    }
                }
            }
            Body::Tree(node) => {
                *block = *node.block();
                *planes = node.planes().to_vec();
            }
            Body::Parts(parts) => {
                let half = 1 << (level - 1);
                for (quadrant, &part) in parts.iter().enumerate().filter(|&(_, &part)| part != 0) {
                    self.paint(
                        &self.0[part as usize].body,
                        level - 1,
                        (x + quadrant % 2 * half, y + quadrant / 2 * half),
                        block,
                        planes,
                    );
                }
            }
        }
    }

    /// `None` if live cells lie outside the world.
    fn root(&self) -> Option<Cells> {
        let FileNode { level, body, .. } = self.0.last()?;
        match *body {
            _ if *level <= BLOCK_LEVEL => {
                let half = (1 << level) / 2;
                let mut builder = Builder::default();
                let leaf = self.leaf(body, *level);
                builder.add_planes(Point::new(-half, 1 - half), leaf.block(), leaf.planes());
                Some(builder.finish())
            }
            Body::Parts(parts) => {
                let mut quadrants = [Node::EMPTY; 4];
                for (quadrant, node) in quadrants.iter_mut().enumerate() {
                    *node = self.innermost(parts[quadrant] as usize, 3 - quadrant)?;
                }
                Some(Cells::from_root(Node::branch(WORLD_LEVEL, quadrants), WORLD_LEVEL))
            }
            _ => Some(Cells::from_root(self.node(self.0.len() - 1), *level)),
        }
    }

    /// The quarter of the world that lies in one corner of a larger node, if the rest is empty.
    fn innermost(&self, mut index: usize, corner: usize) -> Option<Node> {
        while let Body::Parts(parts) = self.0[index].body {
            if (0..4).any(|other| other != corner && parts[other] != 0) {
                return None;
            }
            index = parts[corner] as usize;
        }
        let node = self.node(index);
        let inner = node.children()[corner].clone();
        (inner.population() == node.population()).then_some(inner)
    }
}
