//! The nodes of the tree, each stored once, and the collector that keeps them within bounds.
//!
//! The collector keeps what can be reached from [`Store::stack`], closes up the gaps, and
//! renumbers the stack. A number that is held anywhere else is good only until the next
//! [`Store::make_room`].

use std::hint::select_unpredictable;

use super::interner::{Interner, Item, mix};
use crate::engine::{Isa, memory};
use crate::limits::Limit;

/// A branch or a leaf. Empty space is [`EMPTY`] at every level.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
/// Keeps a branch of leaves apart from a branch of branches with the same numbers.
const LEAF_BIT: Id = 1 << 31;

/// The most squares that one step of a jump works on.
pub(super) const BATCH: usize = 192;
/// The items of each kind that may be added after one call of [`Store::make_room`]: one step of
/// a jump. That also covers the import of a block (256), and the padding of a root by every level
/// that there is (5 for each of 70).
const ROOM: usize = 5 * BATCH;

#[derive(Clone, Copy, Default)]
struct Branch {
    children: [Id; 4],
    /// The middle of the branch some generations later.
    future: Id,
    /// A code for how many generations later, so that jumps of different lengths do not take each
    /// other's futures. 0 if no future is known.
    span: u8,
}

impl Branch {
    fn known_future(&self) -> Id {
        if self.span == 0 { EMPTY } else { self.future }
    }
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
pub(super) struct Leaves<'a, L>(&'a [L]);

impl<'a, L> Leaves<'a, L> {
    #[inline(always)]
    pub(super) fn get(&self, id: Id) -> &'a L {
        &self.0[(id & !LEAF_BIT) as usize]
    }

    #[inline(always)]
    pub(super) fn of(&self, ids: [Id; 4]) -> [&'a L; 4] {
        ids.map(|id| self.get(id))
    }
}

pub(super) struct Store<L> {
    branches: Interner<Branch>,
    leaves: Interner<L>,
    pub(super) stack: Vec<Id>,
    new_leaves: Vec<L>,
    pub(super) memory: usize,
    /// How often the nodes have been renumbered.
    pub(super) compactions: usize,
    #[cfg(test)]
    pub(super) collections: usize,
}

impl<L: Item<Key = L>> Store<L> {
    pub(super) fn new(memory: usize, isa: Isa) -> Self {
        Self {
            branches: Interner::new(isa),
            leaves: Interner::new(isa),
            stack: Vec::new(),
            new_leaves: Vec::new(),
            memory,
            compactions: 0,
            #[cfg(test)]
            collections: 0,
        }
    }

    #[inline(always)]
    pub(super) fn children(&self, id: Id) -> [Id; 4] {
        self.branches.items[id as usize].children
    }

    pub(super) fn leaves(&self) -> Leaves<'_, L> {
        Leaves(&self.leaves.items)
    }

    /// Every branch's [`Id`] is less than this.
    pub(super) fn branch_count(&self) -> usize {
        self.branches.items.len()
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, id: Id, span: u8, future: Id) {
        let branch = &mut self.branches.items[id as usize];
        branch.span = span;
        branch.future = future;
    }

    #[inline(always)]
    pub(super) fn recall(&self, id: Id, span: u8) -> Option<Id> {
        let branch = &self.branches.items[id as usize];
        (branch.span == span).then_some(branch.future)
    }

    /// Replaces the branches from `start` up by their futures where those are known, and lists the
    /// other places. Which it will be cannot be predicted, so this takes no branch.
    pub(super) fn recall_all(&mut self, start: usize, span: u8, unknown: &mut Vec<usize>) {
        let mut count = unknown.len();
        unknown.resize(count + self.stack.len() - start, 0);
        let (branches, places) = (&self.branches.items[..], &mut unknown[..]);
        for (place, id) in (start..).zip(&mut self.stack[start..]) {
            let branch = &branches[*id as usize];
            let is_known = (branch.span == span) | (*id == EMPTY);
            *id = select_unpredictable(is_known, branch.future, *id);
            places[count] = place;
            count += usize::from(!is_known);
        }
        unknown.truncate(count);
    }

    /// Pushes a branch whose future is wanted, unless it is on the stack from `start` up already.
    /// Until that future is known, the `future` field holds the branch's offset from `start`, so
    /// that finding it there takes no search.
    #[inline(always)]
    pub(super) fn push_once(&mut self, id: Id, start: usize) {
        let branch = &mut self.branches.items[id as usize];
        if self.stack[start..].get(branch.future as usize) != Some(&id) {
            branch.span = 0;
            branch.future = (self.stack.len() - start) as Id;
            self.stack.push(id);
            for child in branch.children {
                match child & LEAF_BIT {
                    0 => self.branches.items[child as usize].prefetch(),
                    _ => self.leaves.items[(child & !LEAF_BIT) as usize].prefetch(),
                }
            }
        }
    }

    /// Pushes the branch that has each of these sets of four children.
    pub(super) fn push_branches(&mut self, quads: &[[Id; 4]]) {
        self.branches.intern(quads, &mut self.stack);
    }

    pub(super) fn branch(&mut self, children: [Id; 4]) -> Id {
        self.push_branches(&[children]);
        self.stack.pop().unwrap_or(EMPTY)
    }

    /// Pushes the leaves that `make` puts in its list.
    pub(super) fn push_leaves(&mut self, make: impl FnOnce(Leaves<L>, &mut Vec<L>)) {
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
        // One interner has grown into what the other no longer uses.
        if self.branches.bytes_taken() + self.leaves.bytes_taken() > self.memory {
            self.branches.shrink();
            self.leaves.shrink();
        }
        self.branches.reserve(ROOM, self.memory)?;
        self.leaves.reserve(ROOM, self.memory)
    }

    /// If the store is large, gives back the memory of all that the stack does not need.
    pub(super) fn make_way(&mut self) {
        if self.branches.bytes_taken() + self.leaves.bytes_taken() > self.memory / 2 {
            self.branches.items.iter_mut().for_each(|branch| branch.span = 0);
            self.compact();
            self.branches.shrink();
            self.leaves.shrink();
        }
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

    /// Drops the nodes that cannot be reached from the stack, and renumbers the rest.
    fn compact(&mut self) {
        self.compactions += 1;
        let (mut branch_numbers, mut leaf_numbers) = self.mark_reachable();
        number_in_order(&mut branch_numbers);
        number_in_order(&mut leaf_numbers);
        let renumber = |id: Id| {
            let numbers = if id & LEAF_BIT == 0 { &branch_numbers } else { &leaf_numbers };
            numbers[(id & !LEAF_BIT) as usize] | id & LEAF_BIT
        };
        self.leaves.retain(|index, &leaf| {
            let is_kept = index == 0 || leaf_numbers[index] != 0;
            is_kept.then_some(leaf)
        });
        self.branches.retain(|index, branch| {
            let is_kept = index == 0 || branch_numbers[index] != 0;
            is_kept.then(|| Branch {
                children: branch.children.map(renumber),
                future: renumber(branch.known_future()),
                span: branch.span,
            })
        });
        for id in &mut self.stack {
            *id = renumber(*id);
        }
    }

    /// For each branch and for each leaf, 1 if it can be reached from the stack, and else 0.
    fn mark_reachable(&self) -> (Vec<Id>, Vec<Id>) {
        let mut branch_marks = vec![0; self.branches.items.len()];
        let mut leaf_marks = vec![0; self.leaves.items.len()];
        let mut waiting = self.stack.clone();
        while let Some(id) = waiting.pop() {
            let index = (id & !LEAF_BIT) as usize;
            if id & LEAF_BIT != 0 {
                leaf_marks[index] = 1;
            } else if branch_marks[index] == 0 {
                branch_marks[index] = 1;
                let branch = &self.branches.items[index];
                waiting.extend(branch.children);
                waiting.push(branch.known_future());
            }
        }
        (branch_marks, leaf_marks)
    }
}

/// Replaces the marks by the numbers from 1 up. [`EMPTY`] keeps its number, 0.
fn number_in_order(marks: &mut [Id]) {
    marks[0] = 0;
    for (mark, number) in marks.iter_mut().filter(|mark| **mark == 1).zip(1..) {
        *mark = number;
    }
}
