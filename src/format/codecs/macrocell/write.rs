//! Writes each shared node once, and each equal line once for as long as it is remembered.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::leaf::{Dialect, LEAF_LEVEL, is_empty_at, leaf_at, states_at, write_leaf};
use crate::cells::{BLOCK_LEVEL, Block, Content, Node, StateBlock};
use crate::format::parsing::lines::write_notes;
use crate::pattern::Pattern;

pub(crate) fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "[M2] (lifescope)\n#R {}", pattern.rule)?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_notes(pattern, out)?;
    let (root, level) = pattern.cells.root();
    if root.is_empty() {
        return writeln!(out, "4 0 0 0 0");
    }
    let mut writer = Writer {
        out,
        dialect: Dialect::of(pattern.rule),
        count: 0,
        lines: RecentLines::default(),
        visited: FxHashMap::default(),
    };
    writer.node(root, level).map(drop)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NodeLine {
    Leaf([u8; 8]),
    States([u8; 4]),
    /// The children also tell the level.
    Branch([u32; 4]),
}

/// The numbers of the lines that were last written or used, in 13 MB at most. A line that has been
/// forgotten is written again, which makes the file longer but no less right.
#[derive(Default)]
struct RecentLines {
    newer: FxHashMap<NodeLine, u32>,
    older: FxHashMap<NodeLine, u32>,
}

impl RecentLines {
    /// As many as a table of 2^18 slots holds.
    const HALF: usize = 7 << 15;

    /// The number of `line`, which becomes `next` if it is not known.
    fn number(&mut self, line: NodeLine, next: u32) -> u32 {
        if self.newer.len() == Self::HALF {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        *self.newer.entry(line).or_insert_with(|| self.older.get(&line).copied().unwrap_or(next))
    }
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    dialect: Dialect,
    /// The lines written so far. The limit on a file's length keeps it far from overflowing.
    count: u32,
    lines: RecentLines,
    /// The line number of each shared node that has been visited, by its identity.
    visited: FxHashMap<usize, u32>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node, level: u32) -> io::Result<u32> {
        let number = match (node.content(), self.visited.get(&node.identity())) {
            (None, _) => return Ok(0),
            (_, Some(&number)) => return Ok(number),
            (Some(Content::Leaf(..)), _) => match self.dialect {
                Dialect::Leaves => self.part(node.block(), BLOCK_LEVEL, 0, 0)?,
                Dialect::States => {
                    self.part_with_states(node.block(), &node.states(), BLOCK_LEVEL, 0, 0)?
                }
            },
            (Some(Content::Branch(children, ..)), _) => {
                self.branch(level, |writer, quadrant| writer.node(&children[quadrant], level - 1))?
            }
        };
        if node.is_shared() {
            self.visited.insert(node.identity(), number);
        }
        Ok(number)
    }

    fn part(&mut self, block: &Block, level: u32, x: usize, y: usize) -> io::Result<u32> {
        if level == LEAF_LEVEL {
            return self.line(level, NodeLine::Leaf(leaf_at(block, x, y)));
        }
        let half = 1 << (level - 1);
        self.branch(level, |writer, quadrant| {
            writer.part(block, level - 1, x + quadrant % 2 * half, y + quadrant / 2 * half)
        })
    }

    fn part_with_states(
        &mut self,
        block: &Block,
        states: &StateBlock,
        level: u32,
        x: usize,
        y: usize,
    ) -> io::Result<u32> {
        if is_empty_at(block, level, x, y) {
            return Ok(0);
        }
        if level == 1 {
            return self.line(level, NodeLine::States(states_at(states, x, y)));
        }
        let half = 1 << (level - 1);
        self.branch(level, |writer, quadrant| {
            writer.part_with_states(
                block,
                states,
                level - 1,
                x + quadrant % 2 * half,
                y + quadrant / 2 * half,
            )
        })
    }

    fn branch(
        &mut self,
        level: u32,
        child: impl Fn(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line(level, NodeLine::Branch(children))
    }

    fn line(&mut self, level: u32, line: NodeLine) -> io::Result<u32> {
        if line == NodeLine::Leaf([0; 8]) || line == NodeLine::Branch([0; 4]) {
            return Ok(0);
        }
        let number = self.lines.number(line, self.count + 1);
        if number > self.count {
            self.count = number;
            match line {
                NodeLine::Leaf(rows) => write_leaf(rows, self.out)?,
                NodeLine::States([nw, ne, sw, se]) => writeln!(self.out, "1 {nw} {ne} {sw} {se}")?,
                NodeLine::Branch([nw, ne, sw, se]) => {
                    writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?
                }
            }
        }
        Ok(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_in_use_are_remembered_and_others_forgotten() {
        let line = |number| NodeLine::Branch([number; 4]);
        let mut lines = RecentLines::default();
        for number in 1..=3 * RecentLines::HALF as u32 {
            assert_eq!(lines.number(line(number), number), number);
            if number % 1000 == 0 {
                assert_eq!(lines.number(line(1), 0), 1);
            }
        }
        assert_eq!(lines.number(line(2), 0), 0);
    }
}
