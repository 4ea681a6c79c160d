//! Collects live cells in any order and makes a tree of them.

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, Block, Cells, Node, ones};
use crate::geometry::Point;
use crate::limits::Limit;

/// A node's column and row among those of its level. The four around the centre are -1 and 0.
type Key = (i64, i64);

/// Every cell that is added must lie in [`crate::geometry::Rect::WORLD`].
#[derive(Default)]
pub(crate) struct Builder {
    blocks: FxHashMap<Key, Box<Block>>,
    pending: PendingRow,
    /// One for each of the leaves' [planes](super::states).
    planes: Vec<Builder>,
}

/// One row of one block. Readers add many short runs to it, which then cost one look-up.
#[derive(Clone, Copy, Default)]
struct PendingRow {
    key: Key,
    row: usize,
    bits: u64,
}

impl Builder {
    /// Adds up to 64 cells of a row. The lowest bit is the cell at `start`.
    #[inline]
    pub(crate) fn add_bits(&mut self, start: Point, bits: u64) {
        let (key, column, row) = locate(start);
        self.add_word(key, row, bits << column);
        self.add_word((key.0 + 1, key.1), row, bits >> 1 >> (63 - column));
    }

    #[inline]
    pub(crate) fn add_run(&mut self, start: Point, length: u64) {
        for done in (0..length).step_by(64) {
            self.add_bits(
                start.offset(done as i64, 0),
                u64::MAX >> 64u64.saturating_sub(length - done),
            );
        }
    }

    pub(crate) fn add_block(&mut self, corner: Point, block: &Block) {
        let (key, column, row) = locate(corner);
        let (upper, lower) = block.split_at(64 - row);
        for (down, rows, first_row) in [(0, upper, row), (1, lower, 0)] {
            for across in [0, 1] {
                let part = |bits: u64| {
                    if across == 0 { bits << column } else { bits >> 1 >> (63 - column) }
                };
                if rows.iter().any(|&bits| part(bits) != 0) {
                    let target = &mut self.block((key.0 + across, key.1 + down))[first_row..];
                    target.iter_mut().zip(rows).for_each(|(target, &bits)| *target |= part(bits));
                }
            }
        }
    }

    /// No cell may be added twice with different states.
    pub(crate) fn add_state_run(&mut self, start: Point, length: u64, state: u8) {
        let Some(less_one) = state.checked_sub(1) else { return };
        self.add_run(start, length);
        for plane in ones(less_one.into()) {
            self.plane(plane).add_run(start, length);
        }
    }

    pub(crate) fn add_planes(&mut self, corner: Point, occupied: &Block, planes: &[Block]) {
        self.add_block(corner, occupied);
        for (index, plane) in planes.iter().enumerate() {
            self.plane(index).add_block(corner, &std::array::from_fn(|y| plane[y] & occupied[y]));
        }
    }

    fn plane(&mut self, index: usize) -> &mut Self {
        if index >= self.planes.len() {
            self.planes.resize_with(index + 1, Self::default);
        }
        &mut self.planes[index]
    }

    /// The memory that the cells so far take, leaving out the branches above them.
    pub(crate) fn bytes(&self) -> usize {
        self.blocks.len() * (Node::LEAF_BYTES + self.planes.len() * size_of::<Block>())
    }

    pub(crate) fn finish(self) -> Cells {
        self.finish_within(usize::MAX).expect("no tree is larger than the address space")
    }

    /// Scattered cells need dozens of branches each, so the limit is checked at every level.
    pub(crate) fn finish_within(mut self, memory: usize) -> Result<Cells, Limit> {
        self.flush();
        let mut bytes = self.bytes();
        self.planes.iter_mut().for_each(Self::flush);
        let mut leaf = |(key, block)| {
            let take = |plane: &mut Self| plane.blocks.remove(&key).map_or([0; 64], |bits| *bits);
            (key, Node::leaf_with_planes(block, self.planes.iter_mut().map(take).collect()))
        };
        // Reading the blocks in the order of their addresses spares most cache misses.
        let mut blocks = Vec::from_iter(self.blocks);
        blocks.sort_unstable_by_key(|(_, block)| std::ptr::from_ref(&**block));
        let mut nodes: Vec<_> = blocks.into_iter().map(&mut leaf).collect();
        let mut level = BLOCK_LEVEL + 1;
        while !nodes.iter().all(|(key, _)| matches!(key, (-1 | 0, -1 | 0))) {
            let mut parents = FxHashMap::<Key, [Node; 4]>::default();
            for ((x, y), node) in nodes {
                parents.entry((x >> 1, y >> 1)).or_default()[((y & 1) * 2 + (x & 1)) as usize] =
                    node;
            }
            bytes += parents.len() * Node::BRANCH_BYTES;
            if bytes > memory {
                return Err(Limit::Memory);
            }
            nodes = parents
                .into_iter()
                .map(|(key, children)| (key, Node::branch(level, children)))
                .collect();
            level += 1;
        }
        let mut quadrants = [Node::EMPTY; 4];
        for ((x, y), node) in nodes {
            quadrants[((y + 1) * 2 + x + 1) as usize] = node;
        }
        Ok(Cells::from_root(Node::branch(level, quadrants), level))
    }

    #[inline]
    fn add_word(&mut self, key: Key, row: usize, bits: u64) {
        if bits == 0 {
            return;
        }
        if key != self.pending.key || row != self.pending.row {
            self.flush();
            self.pending = PendingRow { key, row, bits: 0 };
        }
        self.pending.bits |= bits;
    }

    fn flush(&mut self) {
        let PendingRow { key, row, bits } = self.pending;
        if bits != 0 {
            self.block(key)[row] |= bits;
        }
    }

    fn block(&mut self, key: Key) -> &mut Block {
        self.blocks.entry(key).or_insert_with(|| Box::new([0; 64]))
    }
}

/// Whether row `y` is the first of a block.
pub(super) fn starts_block(y: i64) -> bool {
    let (_, _, row) = locate(Point::new(0, y));
    row == 0
}

/// The block that holds `point`, and the column and row within it.
fn locate(point: Point) -> (Key, u32, usize) {
    let (x, y) = (point.x, point.y - 1);
    ((x >> BLOCK_LEVEL, y >> BLOCK_LEVEL), (x & 63) as u32, (y & 63) as usize)
}
