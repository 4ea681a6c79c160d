//! How long the file will be, from a sample of its distinct lines.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::leaf::{Dialect, LEAF_LEVEL, is_empty_at, leaf_at, leaf_bytes, states_at};
use crate::cells::{BLOCK_LEVEL, Block, Content, Node, StateBlock};
use crate::pattern::Pattern;

const MOST_SAMPLES: usize = 1 << 13;

/// The bytes of the nodes' lines, if each distinct line is written once.
pub(crate) fn estimated_bytes(pattern: &Pattern) -> u128 {
    let (root, level) = pattern.cells.root();
    let mut sample = Sample { dialect: Dialect::of(pattern.rule), ..Sample::default() };
    sample.node(root, level);
    let lines = (sample.lines.len() as u128) << sample.halvings;
    // Children are on average half way down the file.
    let digits = u128::from((lines / 2).max(1).ilog10() + 1);
    // But the nodes of level 1 may be few, and are then all near the top.
    let lowest = sample.lines.values().filter(|line| line.level == 1).count() as u128;
    let lowest_digits = digits.min((lowest << sample.halvings).max(10).ilog10() as u128 + 1);
    let bytes = |line: &SampledLine| {
        let digits = if line.level == 2 { lowest_digits } else { digits };
        u128::from(line.fixed_bytes) + u128::from(line.children) * digits
    };
    sample.lines.values().map(bytes).sum::<u128>() << sample.halvings
}

struct SampledLine {
    level: u32,
    fixed_bytes: u8,
    /// The children that are not empty, whose numbers grow longer with the file.
    children: u8,
}

/// Lines are chosen by a hash of their cells, so equal lines are all in or all out.
/// Each method returns that hash, which is 0 for empty space.
#[derive(Default)]
struct Sample {
    dialect: Dialect,
    /// The lines whose hash starts with `halvings` zeros.
    lines: FxHashMap<u64, SampledLine>,
    halvings: u32,
    /// The hashes of the shared nodes, by their identity.
    visited: FxHashMap<usize, u64>,
}

impl Sample {
    fn node(&mut self, node: &Node, level: u32) -> u64 {
        if let Some(&hash) = self.visited.get(&node.identity()) {
            return hash;
        }
        let hash = match node.content() {
            None => return 0,
            Some(Content::Leaf(..)) => match self.dialect {
                Dialect::Leaves => self.part(node.block(), BLOCK_LEVEL, 0, 0),
                Dialect::States => {
                    self.part_with_states(node.block(), &node.states(), BLOCK_LEVEL, 0, 0)
                }
            },
            Some(Content::Branch(children, ..)) => {
                let hashes = children.each_ref().map(|child| self.node(child, level - 1));
                self.branch(level, hashes)
            }
        };
        if node.is_shared() {
            self.visited.insert(node.identity(), hash);
        }
        hash
    }

    fn part(&mut self, block: &Block, level: u32, x: usize, y: usize) -> u64 {
        if level > LEAF_LEVEL {
            let half = 1 << (level - 1);
            let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
            let hashes = corners.map(|(x, y)| self.part(block, level - 1, x, y));
            return self.branch(level, hashes);
        }
        let rows = leaf_at(block, x, y);
        if rows == [0; 8] {
            return 0;
        }
        self.add(u64::from_le_bytes(rows), || SampledLine {
            level,
            fixed_bytes: leaf_bytes(rows),
            children: 0,
        })
    }

    fn part_with_states(
        &mut self,
        block: &Block,
        states: &StateBlock,
        level: u32,
        x: usize,
        y: usize,
    ) -> u64 {
        if is_empty_at(block, level, x, y) {
            return 0;
        }
        if level > 1 {
            let half = 1 << (level - 1);
            let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
            let hashes =
                corners.map(|(x, y)| self.part_with_states(block, states, level - 1, x, y));
            return self.branch(level, hashes);
        }
        let cells = states_at(states, x, y);
        let more_digits = cells.map(|state| state.max(1).ilog10() as u8);
        let fixed_bytes = "1 0 0 0 0\n".len() as u8 + more_digits.iter().sum::<u8>();
        self.add(u32::from_le_bytes(cells).into(), || SampledLine {
            level,
            fixed_bytes,
            children: 0,
        })
    }

    fn branch(&mut self, level: u32, hashes: [u64; 4]) -> u64 {
        let children = hashes.iter().filter(|&&hash| hash != 0).count() as u8;
        if children == 0 {
            return 0;
        }
        let fixed_bytes = "4 0 0 0 0\n".len() as u8 + u8::from(level >= 10) - children;
        self.add(FxBuildHasher.hash_one((level, hashes)), || SampledLine {
            level,
            fixed_bytes,
            children,
        })
    }

    fn add(&mut self, key: u64, line: impl FnOnce() -> SampledLine) -> u64 {
        let hash = scramble(key);
        if hash.leading_zeros() >= self.halvings {
            self.lines.entry(hash).or_insert_with(line);
        }
        if self.lines.len() > MOST_SAMPLES {
            self.halvings += 1;
            self.lines.retain(|hash, _| hash.leading_zeros() >= self.halvings);
        }
        hash
    }
}

/// The last step of SplitMix64. The table's own hash is too regular to sample by.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
