//! Ways to read the cells out of the tree.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{BLOCK_LEVEL, Block, Cells, Content, Node, ones};
use crate::geometry::{Point, Rect};

/// Live cells side by side, with a dead cell at each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) start: Point,
    pub(crate) length: u64,
}

impl Cells {
    /// Visits the nodes with live cells that may lie in `area`, each with its corner and level.
    /// Goes no deeper than the nodes of `lowest_level`.
    pub(crate) fn for_each_node(
        &self,
        area: Rect,
        lowest_level: u32,
        visit: &mut dyn FnMut(Point, &Node),
    ) {
        fn descend(
            node: &Node,
            square: (Point, u32),
            area: Rect,
            lowest: u32,
            visit: &mut dyn FnMut(Point, &Node),
        ) {
            let (corner, level) = square;
            let Some(bounds) = node.bounds() else { return };
            if bounds.offset(corner.x, corner.y).intersection(area).is_none() {
                return;
            }
            if level <= lowest {
                return visit(corner, node);
            }
            for (quadrant, child) in node.children().iter().enumerate() {
                let (dx, dy) = Node::quadrant_offset(level, quadrant);
                descend(child, (corner.offset(dx, dy), level - 1), area, lowest, visit);
            }
        }
        // The root itself is not aligned to its own size; its children are.
        let lowest_level = lowest_level.clamp(BLOCK_LEVEL, self.level - 1);
        descend(
            &self.root,
            (Self::square(self.level).corner(), self.level),
            area,
            lowest_level,
            visit,
        );
    }

    pub(crate) fn for_each_block(&self, area: Rect, visit: &mut dyn FnMut(Point, &Block)) {
        self.for_each_node(area, BLOCK_LEVEL, &mut |corner, node| visit(corner, node.block()));
    }

    /// Every live cell, in reading order. For small patterns.
    pub(crate) fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        self.for_each_block(Rect::WORLD, &mut |corner, block| {
            for (y, &row) in block.iter().enumerate() {
                points.extend(ones(row).map(|x| corner.offset(x as i64, y as i64)));
            }
        });
        points.sort_unstable_by_key(|point| (point.y, point.x));
        points
    }

    /// Visits the runs in reading order, until `visit` fails.
    pub(crate) fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut open: Option<Run> = None;
        self.try_for_each_leaf_row(|start, leaf, y| {
            let bits = leaf.block()[y];
            for (first, last) in ones(bits & !(bits << 1)).zip(ones(bits & !(bits >> 1))) {
                let piece =
                    Run { start: start.offset(first as i64, 0), length: (last - first + 1) as u64 };
                match &mut open {
                    Some(run) if run.start.offset(run.length as i64, 0) == piece.start => {
                        run.length += piece.length
                    }
                    _ => {
                        if let Some(finished) = open.replace(piece) {
                            visit(finished)?;
                        }
                    }
                }
            }
            Ok(())
        })?;
        match open {
            Some(last) => visit(last),
            None => Ok(()),
        }
    }

    /// Visits each row of each leaf in reading order, with its first cell and its number in the leaf.
    pub(super) fn try_for_each_leaf_row<E>(
        &self,
        mut visit: impl FnMut(Point, &Node, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let corner = Self::square(self.level).corner();
        walk_strip(&[(corner.x, &self.root)], corner.y, self.level, &mut visit)
    }

    /// How many blocks differ in their live cells, going by a hash.
    pub(crate) fn distinct_block_count(&self) -> usize {
        let mut visited = FxHashSet::default();
        let mut hashes = FxHashSet::default();
        let mut waiting = vec![&self.root];
        while let Some(node) = waiting.pop() {
            if node.is_shared() && !visited.insert(node.identity()) {
                continue;
            }
            match node.content() {
                Some(Content::Leaf(block, ..)) => _ = hashes.insert(FxBuildHasher.hash_one(block)),
                Some(Content::Branch(children, _)) => waiting.extend(children),
                None => {}
            }
        }
        hashes.len()
    }

    /// The number of runs, where a run that crosses into another block counts again.
    pub(crate) fn run_count(&self) -> u128 {
        self.sum_over_blocks(|block| block.iter().map(|row| (row & !(row << 1)).count_ones()).sum())
    }

    /// Adds up `measure` of each block with live cells, counting a shared block once for each place.
    pub(crate) fn sum_over_blocks(&self, measure: impl Fn(&Block) -> u32) -> u128 {
        self.sum_over_leaves(|leaf| measure(leaf.block()))
    }

    /// Like [`Cells::sum_over_blocks`], for a measure that needs the states.
    pub(crate) fn sum_over_leaves(&self, measure: impl Fn(&Node) -> u32) -> u128 {
        fn sum(
            node: &Node,
            measure: &impl Fn(&Node) -> u32,
            known: &mut FxHashMap<usize, u128>,
        ) -> u128 {
            if let Some(&total) = known.get(&node.identity()) {
                return total;
            }
            let total = match node.content() {
                None => 0,
                Some(Content::Leaf(..)) => measure(node).into(),
                Some(Content::Branch(children, ..)) => children
                    .iter()
                    .map(|child| sum(child, measure, known))
                    .fold(0, u128::saturating_add),
            };
            if node.is_shared() {
                known.insert(node.identity(), total);
            }
            total
        }
        sum(&self.root, &measure, &mut FxHashMap::default())
    }
}

/// `strip` holds the nodes of `level` whose top is `top`, from left to right, each with its column.
fn walk_strip<E>(
    strip: &[(i64, &Node)],
    top: i64,
    level: u32,
    visit: &mut impl FnMut(Point, &Node, usize) -> Result<(), E>,
) -> Result<(), E> {
    if level == BLOCK_LEVEL {
        for row in 0..64 {
            for &(left, leaf) in strip {
                visit(Point::new(left, top + row as i64), leaf, row)?;
            }
        }
        return Ok(());
    }
    let half = 1 << (level - 1);
    for (west, top) in [(0, top), (2, top + half)] {
        let children: Vec<_> = strip
            .iter()
            .flat_map(|&(left, node)| {
                [(left, &node.children()[west]), (left + half, &node.children()[west + 1])]
            })
            .filter(|(_, child)| !child.is_empty())
            .collect();
        if !children.is_empty() {
            walk_strip(&children, top, level - 1, visit)?;
        }
    }
    Ok(())
}
