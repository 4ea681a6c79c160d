//! Gosper's recursion.
//!
//! A square of side `2^k` decides its own middle for `2^(k-2)` generations. To find that future,
//! take the nine overlapping squares of half the side, and advance each of them half of the way.
//! Their futures tile four more such squares, which go the other half. Each square is stored
//! once and remembers its future, so whatever has happened before, anywhere, is not computed again.
//!
//! For a shorter jump, the second half just cuts out the middles.

use super::leaf::{LEAF_LEVEL, Middle};
use super::store::{EMPTY, Id, Store};
use crate::engine::logic::Circuit;
use crate::{Interrupt, Limit};

/// The clock is read once for this many futures that had to be computed.
const FUTURES_PER_CHECK: u32 = 512;

pub(super) enum Halt {
    Interrupted,
    Reached(Limit),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Reached(limit)
    }
}

/// A jump of `2^exponent` generations.
pub(super) struct Jump<'a> {
    pub(super) store: &'a mut Store,
    pub(super) circuit: &'a Circuit,
    pub(super) interrupt: &'a Interrupt,
    pub(super) exponent: u32,
    /// From [`Circuit::phase`]. Only a jump of one generation may start in phase 1.
    pub(super) phase: u8,
    pub(super) computed: u32,
}

impl Jump<'_> {
    /// The middle of a branch, after the jump or after as much of it as the branch decides.
    #[inline(always)]
    pub(super) fn future(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let span = 2 + self.exponent.min(level - 2) as u8 - self.phase;
        let branch = self.store.branch(id);
        if branch.span == span || id == EMPTY {
            return Ok(branch.future);
        }
        // An unfinished future is never stored, but its finished parts are, for the next try.
        let future = if level == LEAF_LEVEL + 1 {
            self.middle_leaf(branch.children, 1 << self.exponent.min(level - 2))
        } else {
            self.compute(id, level)?
        };
        self.store.remember(id, span, future);
        Ok(future)
    }

    fn compute(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let pinned = self.store.pinned.len();
        self.store.make_room()?;
        let corners = self.store.children(id);
        let [nw, ne, sw, se] = corners.map(|corner| self.store.children(corner));
        let [north, west, centre, east, south] = self.store.join([
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ]);
        let nine =
            [corners[0], north, corners[1], west, centre, east, corners[2], south, corners[3]];
        let [a, b, c, d, e, f, g, h, i] = self.futures(nine, level - 1)?;
        let families = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        let middles = if self.exponent >= level - 2 {
            let four = self.store.join(families);
            self.futures(four, level - 1)?
        } else if level == LEAF_LEVEL + 2 {
            families.map(|leaves| self.middle_leaf(leaves, 0))
        } else {
            let inner = families.map(|family| {
                [0, 1, 2, 3].map(|quadrant| self.store.children(family[quadrant])[3 - quadrant])
            });
            self.store.join(inner)
        };
        self.store.pinned.truncate(pinned);
        let [future] = self.store.join([middles]);
        Ok(future)
    }

    /// Pins the branches and their futures while deeper calls may collect.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, mut ids: [Id; N], level: u32) -> Result<[Id; N], Halt> {
        if level == LEAF_LEVEL + 1 {
            self.computed += 1;
            for id in &mut ids {
                *id = self.future(*id, level)?;
            }
            return Ok(ids);
        }
        if self.computed >= FUTURES_PER_CHECK && self.interrupt.is_due() {
            return Err(Halt::Interrupted);
        }
        self.computed %= FUTURES_PER_CHECK;
        self.store.pinned.extend(ids);
        for id in &mut ids {
            *id = self.future(*id, level)?;
            self.store.pinned.push(*id);
        }
        self.store.make_room()?;
        self.computed += 1;
        Ok(ids)
    }

    fn middle_leaf(&mut self, leaves: [Id; 4], generations: usize) -> Id {
        if leaves == [EMPTY; 4] {
            return EMPTY;
        }
        let leaf = self.circuit.run(
            self.phase.into(),
            Middle { quadrants: self.store.leaves_of(leaves), generations },
        );
        self.store.add_leaf(&leaf)
    }
}
