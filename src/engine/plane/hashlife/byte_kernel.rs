//! The base case for cells of a byte each.

use super::byte_leaf::ByteLeaf;
use super::leaf::{BaseCase, Middles};
use crate::engine::kernel::next_states::NextStates;

/// Up to 8x8 cells, from the top left. Cell `x` of a row is its byte `x`.
type Rows = [u64; 8];

/// Steps `SIDE` by `SIDE` cells, and gives all but their outer ring.
#[inline(always)]
fn step<const SIDE: usize>(next_states: &mut NextStates, rows: Rows) -> Rows {
    let mut next = [0; 8];
    for y in (0..SIDE - 2).step_by(2) {
        for x in (0..SIDE - 2).step_by(2) {
            let [upper, lower] = next_states.middle(leaf_at(&rows, x, y).0);
            next[y] |= upper << (8 * x);
            next[y + 1] |= lower << (8 * x);
        }
    }
    next
}

#[inline(always)]
fn leaf_at(rows: &Rows, left: usize, top: usize) -> ByteLeaf {
    ByteLeaf(std::array::from_fn(|y| (rows[top + y] >> (8 * left)) as u32))
}

impl BaseCase for NextStates {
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
                    leaf_at(&step::<6>(self, inner), 0, 0)
                }
                _ => {
                    let halfway = step::<8>(self, rows);
                    leaf_at(&step::<6>(self, halfway), 0, 0)
                }
            });
        }
    }
}
