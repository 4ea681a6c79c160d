//! Writes each distinct node once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::leaf::{LEAF_LEVEL, write_leaf};
use crate::cells::{BLOCK_LEVEL, Block, Content, Node};
use crate::format::lines::write_notes;
use crate::pattern::Pattern;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "[M2] (lifescope)\n#R {}", pattern.rule)?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_notes(pattern, out)?;
    let (root, level) = pattern.cells.root();
    if root.is_empty() {
        return writeln!(out, "4 0 0 0 0");
    }
    Writer { out, lines: FxHashMap::default(), visited: FxHashMap::default() }
        .node(root, level)
        .map(drop)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Leaf([u8; 8]),
    Branch(u32, [usize; 4]),
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    /// The number of each line that has been written.
    lines: FxHashMap<Line, usize>,
    /// The line number of each node that has been visited, by its identity.
    visited: FxHashMap<usize, usize>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node, level: u32) -> io::Result<usize> {
        let number = match (node.content(), self.visited.get(&node.identity())) {
            (None, _) => return Ok(0),
            (_, Some(&number)) => return Ok(number),
            (Some(Content::Leaf(block)), _) => self.part(block, BLOCK_LEVEL, 0, 0)?,
            (Some(Content::Branch(children)), _) => {
                self.branch(level, |writer, quadrant| writer.node(&children[quadrant], level - 1))?
            }
        };
        self.visited.insert(node.identity(), number);
        Ok(number)
    }

    fn part(&mut self, block: &Block, level: u32, x: usize, y: usize) -> io::Result<usize> {
        if level == LEAF_LEVEL {
            return self.line(Line::Leaf(std::array::from_fn(|row| (block[y + row] >> x) as u8)));
        }
        let half = 1 << (level - 1);
        self.branch(level, |writer, quadrant| {
            writer.part(block, level - 1, x + quadrant % 2 * half, y + quadrant / 2 * half)
        })
    }

    fn branch(
        &mut self,
        level: u32,
        child: impl Fn(&mut Self, usize) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line(Line::Branch(level, children))
    }

    fn line(&mut self, line: Line) -> io::Result<usize> {
        match (line, self.lines.get(&line)) {
            (Line::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | Line::Branch(_, [0, 0, 0, 0]), _) => {
                return Ok(0);
            }
            (_, Some(&number)) => return Ok(number),
            (Line::Branch(level, [nw, ne, sw, se]), None) => {
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?
            }
            (Line::Leaf(rows), None) => write_leaf(rows, self.out)?,
        }
        self.lines.insert(line, self.lines.len() + 1);
        Ok(self.lines.len())
    }
}
