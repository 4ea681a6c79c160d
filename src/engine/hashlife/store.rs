//! The nodes of the tree, each stored once, and the collector that keeps them within bounds.
//!
//! The collector keeps what can be reached from [`Store::stack`], closes up the gaps, and
//! renumbers the stack. A number that is held anywhere else is good only until the next
//! [`Store::make_room`].

use super::jump::BATCH;
use super::leaf::Leaf;
use super::table::{Item, Table, mix};
use crate::engine::memory;
use crate::limits::Limit;

/// A branch or a leaf. Empty space is [`EMPTY`] at every level.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
/// Keeps a branch of leaves apart from a branch of branches with the same numbers.
const LEAF_BIT: Id = 1 << 31;

/// The items of each kind that may be added after one call of [`Store::make_room`]: one step of
/// a jump, or the padding of a root by every level that there is.
const ROOM: usize = 5 * if BATCH > 70 { BATCH } else { 70 };

#[derive(Clone, Copy, Default)]
struct Branch {
    children: [Id; 4],
    /// The middle of the branch some generations later.
    future: Id,
    /// Says how many, so that a change of speed leaves other futures alone. 0 if there is none.
    span: u8,
}

impl Item for Branch {
    type Key = [Id; 4];

    #[inline(always)]
    fn new(&children: &[Id; 4]) -> Self {
        Self { children, ..Self::default() }
    }

    #[inline(always)]
    fn key(&self) -> &[Id; 4] {
        &self.children
    }

    #[inline(always)]
    fn hash(&children: &[Id; 4]) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(children);
        mix(north, south, 0).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
    }

    #[inline(always)]
    fn same(a: &[Id; 4], b: &[Id; 4]) -> bool {
        a == b
    }

    #[inline(always)]
    fn prefetch(&self) {
        memory::prefetch(&self.children);
        memory::prefetch(&self.span);
    }
}

/// Finds a leaf by its [`Id`].
#[derive(Clone, Copy)]
pub(super) struct Leaves<'a>(&'a [Leaf]);

impl<'a> Leaves<'a> {
    #[inline(always)]
    pub(super) fn of(self, ids: [Id; 4]) -> [&'a Leaf; 4] {
        ids.map(|id| &self.0[(id & !LEAF_BIT) as usize])
    }
}

pub(super) struct Store {
    branches: Table<Branch>,
    leaves: Table<Leaf>,
    pub(super) stack: Vec<Id>,
    new_leaves: Vec<Leaf>,
    memory: usize,
    #[cfg(test)]
    pub(super) collections: usize,
}

impl Store {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            branches: Table::new(),
            leaves: Table::new(),
            stack: Vec::new(),
            new_leaves: Vec::new(),
            memory,
            #[cfg(test)]
            collections: 0,
        }
    }

    #[inline(always)]
    pub(super) fn children(&self, id: Id) -> [Id; 4] {
        self.branches.items[id as usize].children
    }

    pub(super) fn leaves(&self) -> Leaves<'_> {
        Leaves(&self.leaves.items)
    }

    /// Every branch's [`Id`] is less than this.
    pub(super) fn branch_count(&self) -> usize {
        self.branches.items.len()
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, id: Id, span: u8, future: Id) {
        let branch = &mut self.branches.items[id as usize];
        (branch.span, branch.future) = (span, future);
    }

    #[inline(always)]
    pub(super) fn recall(&self, id: Id, span: u8) -> Option<Id> {
        let branch = &self.branches.items[id as usize];
        (branch.span == span || id == EMPTY).then_some(branch.future)
    }

    /// Pushes a branch whose future is wanted, unless it is on the stack from `start` up already.
    /// Meanwhile its `future` tells where to look for it there.
    #[inline(always)]
    pub(super) fn push_once(&mut self, id: Id, start: usize) {
        let branch = &mut self.branches.items[id as usize];
        if self.stack[start..].get(branch.future as usize) != Some(&id) {
            (branch.span, branch.future) = (0, (self.stack.len() - start) as Id);
            self.stack.push(id);
            for child in branch.children {
                match child & LEAF_BIT {
                    0 => self.branches.items[child as usize].prefetch(),
                    _ => self.leaves.items[(child & !LEAF_BIT) as usize].prefetch(),
                }
            }
        }
    }

    /// Pushes the branch that has each of these families for its children.
    pub(super) fn push_branches(&mut self, families: &[[Id; 4]]) {
        self.branches.intern(families, &mut self.stack);
    }

    pub(super) fn branch(&mut self, children: [Id; 4]) -> Id {
        self.push_branches(&[children]);
        self.stack.pop().unwrap_or(EMPTY)
    }

    /// Pushes the leaves that `make` puts in its list.
    pub(super) fn push_leaves(&mut self, make: impl FnOnce(Leaves, &mut Vec<Leaf>)) {
        let start = self.stack.len();
        self.new_leaves.clear();
        make(Leaves(&self.leaves.items), &mut self.new_leaves);
        self.leaves.intern(&self.new_leaves, &mut self.stack);
        for id in &mut self.stack[start..] {
            *id |= if *id == EMPTY { 0 } else { LEAF_BIT };
        }
    }

    /// Must be called before adding nodes.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> Result<(), Limit> {
        if self.is_crowded(15) {
            self.collect()?;
        }
        // One table has grown into what the other no longer uses.
        if self.branches.bytes_taken() + self.leaves.bytes_taken() > self.memory {
            self.branches.shrink();
            self.leaves.shrink();
        }
        self.branches.reserve(ROOM, self.memory)?;
        self.leaves.reserve(ROOM, self.memory)
    }

    /// Whether the nodes take more than so many sixteenths of the limit.
    #[inline(always)]
    fn is_crowded(&self, sixteenths: usize) -> bool {
        self.branches.bytes_in_use() + self.leaves.bytes_in_use() > self.memory / 16 * sixteenths
    }

    /// Keeps the futures of the nodes in use if that frees enough, and else drops those too.
    #[cold]
    fn collect(&mut self) -> Result<(), Limit> {
        #[cfg(test)]
        (self.collections += 1);
        self.compact();
        if self.is_crowded(8) {
            self.branches.items.iter_mut().for_each(|branch| branch.span = 0);
            self.compact();
        }
        if self.is_crowded(13) { Err(Limit::Memory) } else { Ok(()) }
    }

    fn compact(&mut self) {
        let future = |branch: &Branch| if branch.span == 0 { EMPTY } else { branch.future };
        // For branches and for leaves: first 1 for each that is kept, and then its new number.
        let mut numbers = [self.branches.items.len(), self.leaves.items.len()].map(|n| vec![0; n]);
        let place = |id: Id| (usize::from(id & LEAF_BIT != 0), (id & !LEAF_BIT) as usize);
        let mut waiting = self.stack.clone();
        while let Some((kind, index)) = waiting.pop().map(place) {
            if std::mem::replace(&mut numbers[kind][index], 1) == 0 && kind == 0 {
                let branch = &self.branches.items[index];
                waiting.extend(branch.children.into_iter().chain([future(branch)]));
            }
        }
        for numbers in &mut numbers {
            numbers[0] = 0;
            numbers.iter_mut().filter(|kept| **kept == 1).zip(1..).for_each(|(kept, n)| *kept = n);
        }
        let renumber = |id: Id| numbers[place(id).0][place(id).1] | id & LEAF_BIT;
        self.leaves.retain(|index, &leaf| (index == 0 || numbers[1][index] != 0).then_some(leaf));
        self.branches.retain(|index, branch| {
            (index == 0 || numbers[0][index] != 0).then(|| Branch {
                children: branch.children.map(renumber),
                future: renumber(future(branch)),
                span: branch.span,
            })
        });
        self.stack.iter_mut().for_each(|id| *id = renumber(*id));
    }
}
