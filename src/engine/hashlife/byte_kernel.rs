//! The base case for rules with more than two states. It asks the rule only for the next state of
//! a cell, and keeps the latest answers, four cells at a time.

use super::byte_leaf::ByteLeaf;
use super::interner::Item;
use super::leaf::{BaseCase, Middles};
use crate::rule::Transition;

const CACHE_LENGTH: usize = 1 << 14;

/// Up to 8x8 cells, from the top left. Cell `x` of a row is its byte `x`.
type Rows = [u64; 8];

pub(super) struct ByteKernel {
    transition: Transition,
    /// The four rows of a leaf, and then its middle 2x2 cells one generation later. A leaf has one
    /// place, which it takes from whatever was there. Zeros are a true entry: empty space stays so.
    cache: Vec<[u32; 5]>,
}

impl ByteKernel {
    pub(super) fn new(transition: Transition) -> Self {
        debug_assert!(!transition.alternates(), "only rules with two states alternate");
        Self { transition: transition.at(0), cache: vec![[0; 5]; CACHE_LENGTH] }
    }

    /// Steps `SIDE` by `SIDE` cells, and gives all but their outer ring.
    #[inline(always)]
    fn step<const SIDE: usize>(&mut self, rows: Rows) -> Rows {
        let mut next = [0; 8];
        for y in (0..SIDE - 2).step_by(2) {
            for x in (0..SIDE - 2).step_by(2) {
                let middle = self.next_middle(leaf_at(&rows, x, y));
                next[y] |= u64::from(middle & 0xFFFF) << (8 * x);
                next[y + 1] |= u64::from(middle >> 16) << (8 * x);
            }
        }
        next
    }

    /// The middle 2x2 cells one generation later, a byte for each, in reading order.
    #[inline(always)]
    fn next_middle(&mut self, leaf: ByteLeaf) -> u32 {
        let [rows @ .., middle] = &mut self.cache[ByteLeaf::hash(&leaf) as usize % CACHE_LENGTH];
        if *rows != leaf.0 {
            *rows = leaf.0;
            *middle = compute_middle(&self.transition, leaf);
        }
        *middle
    }
}

#[inline(never)]
fn compute_middle(transition: &Transition, leaf: ByteLeaf) -> u32 {
    let states = leaf.0.map(u32::to_le_bytes);
    let next_state = |(left, top): (usize, usize)| {
        transition.next_state(std::array::from_fn(|cell| states[top + cell / 3][left + cell % 3]))
    };
    u32::from_le_bytes([(0, 0), (1, 0), (0, 1), (1, 1)].map(next_state))
}

#[inline(always)]
fn leaf_at(rows: &Rows, left: usize, top: usize) -> ByteLeaf {
    ByteLeaf(std::array::from_fn(|y| (rows[top + y] >> (8 * left)) as u32))
}

impl BaseCase for ByteKernel {
    type Leaf = ByteLeaf;

    fn phase(&self, _generation: u64) -> u8 {
        0
    }

    fn list_middles(&mut self, _phase: u8, work: Middles<ByteLeaf>) {
        for &quad in work.quads {
            let quadrants = work.leaves.of(quad);
            let rows: Rows = std::array::from_fn(|y| {
                let west = y / 4 * 2;
                u64::from(quadrants[west].0[y % 4]) | u64::from(quadrants[west + 1].0[y % 4]) << 32
            });
            work.middles.push(match work.generations {
                0 => leaf_at(&rows, 2, 2),
                1 => {
                    let inner = std::array::from_fn(|y| rows[(y + 1) % 8] >> 8);
                    leaf_at(&self.step::<6>(inner), 0, 0)
                }
                _ => {
                    let halfway = self.step::<8>(rows);
                    leaf_at(&self.step::<6>(halfway), 0, 0)
                }
            });
        }
    }
}
