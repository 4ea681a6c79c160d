//! The nodes of the tree, each stored once, and the collector that keeps them within bounds.
//!
//! The collector marks and sweeps, and moves nothing, so a number stays good as long as its node
//! can be reached from [`Store::pinned`]. The recursion pins what it holds, which is why a
//! collection can happen in the middle of a jump.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::table::{Item, Table, mix};
use crate::Limit;
use crate::cells::{BLOCK_LEVEL, Content, Node};

/// A branch or a leaf. Empty space is [`EMPTY`] at every level.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
/// Keeps a branch of leaves apart from a branch of branches with the same numbers.
const LEAF_BIT: Id = 1 << 31;

/// The items of each kind that may be added after one call of [`Store::make_room`]. It covers a
/// whole return from the deepest recursion.
const ROOM: usize = 512;

#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub(super) children: [Id; 4],
    /// The middle of the branch some generations later.
    pub(super) future: Id,
    /// Says how many, so that a change of speed leaves other futures alone. 0 if there is none.
    pub(super) span: u8,
}

impl Item for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(self.children);
        mix(north, south, 0).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.children == other.children
    }
}

pub(super) struct Store {
    branches: Table<Branch>,
    leaves: Table<Leaf>,
    pub(super) pinned: Vec<Id>,
    memory: usize,
    #[cfg(test)]
    pub(super) collections: usize,
}

impl Store {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            branches: Table::new(),
            leaves: Table::new(),
            pinned: Vec::new(),
            memory,
            #[cfg(test)]
            collections: 0,
        }
    }

    #[inline(always)]
    pub(super) fn branch(&self, id: Id) -> &Branch {
        &self.branches.items[id as usize]
    }

    #[inline(always)]
    pub(super) fn children(&self, id: Id) -> [Id; 4] {
        self.branch(id).children
    }

    #[inline(always)]
    pub(super) fn leaves_of(&self, ids: [Id; 4]) -> [&Leaf; 4] {
        ids.map(|id| &self.leaves.items[(id & !LEAF_BIT) as usize])
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, id: Id, span: u8, future: Id) {
        let branch = &mut self.branches.items[id as usize];
        (branch.span, branch.future) = (span, future);
    }

    /// Finds or makes several branches at once, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn join<const N: usize>(&mut self, families: [[Id; 4]; N]) -> [Id; N] {
        let branches = families.map(|children| Branch { children, ..Branch::default() });
        let mut hashes = [0; N];
        for (hash, branch) in hashes.iter_mut().zip(&branches) {
            *hash = branch.hash();
            self.branches.prefetch(*hash);
        }
        let mut ids = [EMPTY; N];
        for index in 0..N {
            if families[index] != [EMPTY; 4] {
                ids[index] = self.branches.intern(&branches[index], hashes[index]);
            }
        }
        ids
    }

    #[inline]
    pub(super) fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.is_empty() { EMPTY } else { self.leaves.intern(leaf, leaf.hash()) | LEAF_BIT }
    }

    /// Must be called before adding nodes. Whatever is not pinned may be lost.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> Result<(), Limit> {
        if self.is_full() {
            self.collect()?;
        }
        self.branches.reserve(ROOM, self.memory)?;
        self.leaves.reserve(ROOM, self.memory)
    }

    /// Whether the next nodes would take the tables, which never shrink, past the limit.
    #[inline(always)]
    fn is_full(&self) -> bool {
        let taken = Table::<Branch>::bytes_of(self.branches.items.len())
            + Table::<Leaf>::bytes_of(self.leaves.items.len());
        taken > self.memory
            && (self.branches.spare() < ROOM || self.leaves.spare() < ROOM)
            && self.is_crowded(15)
    }

    /// Whether the nodes in use take more than so many sixteenths of the limit.
    fn is_crowded(&self, sixteenths: usize) -> bool {
        Table::<Branch>::bytes_of(self.branches.len()) + Table::<Leaf>::bytes_of(self.leaves.len())
            > self.memory / 16 * sixteenths
    }

    /// Keeps the futures of the pinned nodes if that frees enough, and else drops those too.
    #[cold]
    fn collect(&mut self) -> Result<(), Limit> {
        #[cfg(test)]
        (self.collections += 1);
        self.sweep();
        if self.is_crowded(8) {
            self.branches
                .items
                .iter_mut()
                .for_each(|branch| (branch.span, branch.future) = (0, EMPTY));
            self.sweep();
        }
        if self.is_crowded(13) { Err(Limit::Memory) } else { Ok(()) }
    }

    fn sweep(&mut self) {
        let (mut branches, mut leaves) =
            (vec![false; self.branches.items.len()], vec![false; self.leaves.items.len()]);
        let mut waiting = self.pinned.clone();
        while let Some(id) = waiting.pop() {
            if id & LEAF_BIT != 0 {
                leaves[(id & !LEAF_BIT) as usize] = true;
            } else if !std::mem::replace(&mut branches[id as usize], true) {
                waiting.extend(self.children(id));
                waiting.push(self.branch(id).future);
            }
        }
        self.branches.retain(&branches);
        self.leaves.retain(&leaves);
    }

    /// Adds a tree of cells. Leaves its nodes pinned.
    pub(super) fn import(
        &mut self,
        node: &Node,
        imported: &mut FxHashMap<usize, Id>,
    ) -> Result<Id, Limit> {
        let mut children = [EMPTY; 4];
        match (node.content(), imported.get(&node.identity())) {
            (None, _) => return Ok(EMPTY),
            (_, Some(&id)) => return Ok(id),
            (Some(Content::Leaf(block)), _) => {
                self.make_room()?;
                children =
                    [0, 1, 2, 3].map(|quadrant| self.add_leaf(&Leaf::quadrant_of(block, quadrant)));
            }
            (Some(Content::Branch(nodes)), _) => {
                for (child, node) in children.iter_mut().zip(nodes) {
                    *child = self.import(node, imported)?;
                }
                self.make_room()?;
            }
        }
        let [id] = self.join([children]);
        self.pinned.push(id);
        imported.insert(node.identity(), id);
        Ok(id)
    }

    pub(super) fn export(&self, id: Id, level: u32, exported: &mut FxHashMap<Id, Node>) -> Node {
        if id == EMPTY {
            return Node::EMPTY;
        }
        if let Some(node) = exported.get(&id) {
            return node.clone();
        }
        let node = match level {
            BLOCK_LEVEL => Node::leaf(Box::new(Leaf::block(self.leaves_of(self.children(id))))),
            _ => Node::branch(
                level,
                self.children(id).map(|child| self.export(child, level - 1, exported)),
            ),
        };
        exported.insert(id, node.clone());
        node
    }
}
