//! The leaf for two states, where computing is cheaper than remembering.
//!
//! A leaf is 32x32 cells. The middle of four of them, 16 generations later, takes about as long to
//! compute as two cache misses. Recursing down to 8x8 leaves would take dozens.

use super::interner::{Item, mix};
use super::leaf::Leaf;
use super::store::{Id, Store};
use crate::cells::{Block, Node};
use crate::engine::memory;

/// Two rows to a word, the upper one in its low half.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct BitLeaf(pub(super) [u64; 16]);

impl BitLeaf {
    fn quadrant_of(block: &Block, quadrant: usize) -> Self {
        let row =
            |y: usize| u64::from((block[quadrant / 2 * 32 + y] >> (quadrant % 2 * 32)) as u32);
        Self(std::array::from_fn(|pair| row(2 * pair) | row(2 * pair + 1) << 32))
    }

    fn row(&self, y: usize) -> u64 {
        u64::from((self.0[y / 2] >> (y % 2 * 32)) as u32)
    }
}

impl Leaf for BitLeaf {
    const LEVEL: u32 = 5;
    const HAS_TWO_STATES: bool = true;

    fn split(node: &Node, leaves: &mut Vec<Self>) {
        leaves.extend((0..4).map(|quadrant| Self::quadrant_of(node.block(), quadrant)));
    }

    fn node(id: Id, store: &Store<Self>) -> Node {
        Node::leaf(Box::new(Self::block(id, store)))
    }

    fn block(id: Id, store: &Store<Self>) -> Block {
        let quadrants = store.leaves().of(store.children(id));
        std::array::from_fn(|y| {
            let west = y / 32 * 2;
            quadrants[west].row(y % 32) | quadrants[west + 1].row(y % 32) << 32
        })
    }

    fn population(id: Id, store: &Store<Self>) -> u32 {
        let count = |leaf: &Self| leaf.0.iter().map(|rows| rows.count_ones()).sum::<u32>();
        store.leaves().of(store.children(id)).into_iter().map(count).sum()
    }
}

impl Item for BitLeaf {
    type Key = Self;

    #[inline(always)]
    fn new(key: &Self) -> Self {
        *key
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(key: &Self) -> u64 {
        let pairs: [[u64; 2]; 8] = bytemuck::cast(key.0);
        mix((0..8).fold(0, |hash, v| hash ^ mix(pairs[v][0], pairs[v][1], v as u64)), 0, 8)
    }

    #[inline(always)]
    fn same(a: &Self, b: &Self) -> bool {
        a.0.iter().zip(b.0).fold(0, |differences, (a, b)| differences | a ^ b) == 0
    }

    #[inline(always)]
    fn prefetch(&self) {
        memory::prefetch(&self.0[0]);
        memory::prefetch(&self.0[8]);
    }
}
