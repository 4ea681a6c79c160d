//! A whole tree in the [`Store`]: making it from [`Cells`], measuring it, and making cells of it.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::store::{EMPTY, Id, Store};
use crate::cells::{BLOCK_LEVEL, Block, Cells, Content, Node, block_bounds};
use crate::geometry::Rect;
use crate::limits::Limit;

/// A square around the same centre as the root of [`Cells`].
#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub(super) id: Id,
    pub(super) level: u32,
}

impl Tree {
    /// Whatever was on the stack is dropped.
    pub(super) fn import(cells: &Cells, store: &mut Store) -> Result<Self, Limit> {
        let (node, level) = cells.root();
        store.stack = vec![EMPTY];
        let place = import(node, store, &mut FxHashMap::default())?;
        Ok(Self { id: store.stack[place], level })
    }

    /// The same cells in a square of twice the side.
    pub(super) fn padded(self, store: &mut Store) -> Self {
        let [nw, ne, sw, se] = store.children(self.id);
        let o = EMPTY;
        let quads = [[o, o, o, nw], [o, o, ne, o], [o, sw, o, o], [se, o, o, o]];
        let children = quads.map(|quad| store.branch(quad));
        Self { id: store.branch(children), level: self.level + 1 }
    }

    /// The same cells in the smallest square.
    pub(super) fn trimmed(mut self, store: &mut Store) -> Self {
        while self.level > BLOCK_LEVEL + 1 {
            let mut sixteenths = store.children(self.id).map(|child| store.children(child));
            let middle = [0, 1, 2, 3]
                .map(|quadrant| std::mem::take(&mut sixteenths[quadrant][3 - quadrant]));
            if sixteenths != [[EMPTY; 4]; 4] {
                break;
            }
            self = Self { id: store.branch(middle), level: self.level - 1 };
        }
        self
    }

    pub(super) fn export(self, store: &Store) -> Cells {
        let root = self.fold(store, |block| Node::leaf(Box::new(block)), Node::branch);
        Cells::from_root(root, self.level)
    }

    pub(super) fn population(self, store: &Store) -> u128 {
        let of_block = |block: Block| block.iter().map(|row| row.count_ones()).sum::<u32>().into();
        self.fold(store, of_block, |_, quadrants| quadrants.iter().sum())
    }

    pub(super) fn bounds(self, store: &Store) -> Option<Rect> {
        let within = Rect {
            left: self.edge(store, [[0, 2], [1, 3]], |block| block.left)?,
            top: self.edge(store, [[0, 1], [2, 3]], |block| block.top)?,
            right: -self.edge(store, [[1, 3], [0, 2]], |block| 63 - block.right)?,
            bottom: -self.edge(store, [[2, 3], [0, 1]], |block| 63 - block.bottom)?,
        };
        let square = Cells::square(self.level);
        Some(Rect {
            left: square.left + within.left,
            top: square.top + within.top,
            right: square.right + within.right,
            bottom: square.bottom + within.bottom,
        })
    }

    /// The distance from one side of the square to its nearest live cell. Only the nodes along
    /// that edge of the pattern are visited.
    fn edge(
        self,
        store: &Store,
        [near, far]: [[usize; 2]; 2],
        gap: fn(Rect) -> i64,
    ) -> Option<i64> {
        let mut nodes = vec![self.id];
        let mut distance = 0;
        for level in (BLOCK_LEVEL..self.level).rev() {
            let half = |quadrants: [usize; 2]| -> Vec<Id> {
                let children =
                    nodes.iter().flat_map(|&id| quadrants.map(|q| store.children(id)[q]));
                children.filter(|&child| child != EMPTY).collect()
            };
            let mut nearest = half(near);
            if nearest.is_empty() {
                distance += 1 << level;
                nearest = half(far);
            }
            nodes = nearest;
            nodes.sort_unstable();
            nodes.dedup();
        }
        let gaps = nodes.into_iter().filter_map(|id| block_bounds(&block(id, store)).map(gap));
        Some(distance + gaps.min()?)
    }

    /// Makes a value of each distinct block, and of each distinct branch from those of its children.
    fn fold<T: Clone + Default>(
        self,
        store: &Store,
        of_block: impl Fn(Block) -> T,
        of_branch: impl Fn(u32, [T; 4]) -> T,
    ) -> T {
        // For each branch, its place among the values. Going a level at a time lets the cache
        // misses overlap.
        let mut places = vec![0u32; store.branch_count()];
        let mut levels = vec![vec![self.id]];
        for _ in BLOCK_LEVEL..self.level {
            let mut below = vec![EMPTY];
            for child in levels[levels.len() - 1].iter().flat_map(|&id| store.children(id)) {
                if child != EMPTY && places[child as usize] == 0 {
                    places[child as usize] = below.len() as u32;
                    below.push(child);
                }
            }
            levels.push(below);
        }
        let blocks = levels.pop().unwrap_or_default();
        let mut values: Vec<T> = blocks.into_iter().map(|id| of_block(block(id, store))).collect();
        for (level, ids) in (BLOCK_LEVEL + 1..).zip(levels.into_iter().rev()) {
            let value = |child: Id| values[places[child as usize] as usize].clone();
            values =
                ids.into_iter().map(|id| of_branch(level, store.children(id).map(value))).collect();
        }
        values.pop().unwrap_or_default()
    }
}

fn block(id: Id, store: &Store) -> Block {
    Leaf::block(store.leaves().of(store.children(id)))
}

/// Gives the node's place on the stack, where it is safe from the collector.
fn import(
    node: &Node,
    store: &mut Store,
    places: &mut FxHashMap<usize, usize>,
) -> Result<usize, Limit> {
    let mut children = [0; 4];
    match (node.content(), places.get(&node.identity())) {
        (None, _) => return Ok(0),
        (_, Some(&place)) => return Ok(place),
        (Some(Content::Leaf(block, ..)), _) => {
            store.make_room()?;
            children = [0, 1, 2, 3].map(|quadrant| store.stack.len() + quadrant);
            store.push_leaves(|_, leaves| {
                leaves.extend((0..4).map(|q| Leaf::quadrant_of(block, q)))
            });
        }
        (Some(Content::Branch(nodes, ..)), _) => {
            for (child, node) in children.iter_mut().zip(nodes) {
                *child = import(node, store, places)?;
            }
            store.make_room()?;
        }
    }
    store.push_branches(&[children.map(|place| store.stack[place])]);
    places.insert(node.identity(), store.stack.len() - 1);
    Ok(store.stack.len() - 1)
}
