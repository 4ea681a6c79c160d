//! HashLife: a quadtree that remembers the future of every square that it has seen.
//!
//! [`jump`] is the algorithm, [`leaf`] its base case, [`store`] and [`table`] its memory, and
//! [`tree`] the way in and out. This file turns any number of generations into jumps of powers of two.

mod jump;
mod leaf;
mod store;
mod table;
mod tree;

use std::cell::OnceCell;

use jump::Jump;
use store::Store;
use tree::Tree;

use super::logic::Circuit;
use super::{Engine, Resources};
use crate::cells::{Cells, WORLD_LEVEL};
use crate::geometry::Rect;
use crate::limits::{Interrupt, Limit};
use crate::rule::Transition;

const FIRST_JUMP: u64 = 64;

pub(crate) struct HashLife {
    store: Store,
    circuit: Circuit,
    /// The cells are in the store, as the tree of this level at the bottom of its stack, or in
    /// `cells`, or both. Each form is made when it is asked for.
    level: Option<u32>,
    cells: OnceCell<Cells>,
    /// An interrupted jump, with the level of the square that it will give.
    underway: Option<(Jump, u32)>,
    /// Jumps start short and lengthen, so that progress shows.
    travelled: u64,
    /// Lowered when a jump meets a limit that shorter ones may stay within.
    longest_jump: u64,
}

impl HashLife {
    pub(crate) fn new(transition: Transition, resources: Resources) -> Self {
        Self {
            store: Store::new(resources.memory),
            circuit: Circuit::new(transition, resources.isa),
            level: None,
            cells: Cells::default().into(),
            underway: None,
            travelled: 0,
            longest_jump: u64::MAX,
        }
    }

    #[cfg(test)]
    pub(super) fn collections(&self) -> usize {
        self.store.collections
    }

    fn tree(&self) -> Option<Tree> {
        self.level.map(|level| Tree { id: self.store.stack[0], level })
    }

    fn plant(&mut self, tree: Tree) {
        (self.store.stack, self.level) = (vec![tree.id], Some(tree.level));
    }

    fn set_out(&mut self, generation: u64, exponent: u32) -> Result<(Jump, u32), Limit> {
        let tree = self.tree().map_or_else(|| Tree::import(&self.cells(), &mut self.store), Ok)?;
        self.plant(tree);
        let store = &mut self.store;
        store.make_room()?;
        // The future covers half of the square, and the cells may spread a quarter of that each way.
        let mut square = Tree { id: store.stack[0], ..tree };
        while square.level < (tree.level + 2).max(exponent + 3) {
            square = square.padded(store);
        }
        store.stack.push(square.id);
        let jump = Jump::new(store, square.level, exponent, self.circuit.phase(generation));
        Ok((jump, square.level - 1))
    }

    /// Tells whether the jump was completed.
    fn jump(
        &mut self,
        generation: u64,
        exponent: u32,
        interrupt: &Interrupt,
    ) -> Result<bool, Limit> {
        let underway = self.underway.take().filter(|(jump, _)| jump.exponent == exponent);
        let (mut jump, level) = underway.map_or_else(|| self.set_out(generation, exponent), Ok)?;
        if !jump.resume(&mut self.store, &self.circuit, interrupt)? {
            self.underway = Some((jump, level));
            return Ok(false);
        }
        self.store.make_room()?;
        let tree = Tree { id: self.store.stack[1], level }.trimmed(&mut self.store);
        if tree.level > WORLD_LEVEL {
            return Err(Limit::Coordinates);
        }
        self.plant(tree);
        self.cells.take();
        Ok(true)
    }

    /// The next jump. One that is under way is seen through, if it is not too long.
    fn exponent(&self, generation: u64, target: u64) -> u32 {
        let wanted =
            (target - generation).min(self.travelled.max(FIRST_JUMP)).min(self.longest_jump);
        match &self.underway {
            _ if self.circuit.phase(generation) == 1 => 0,
            Some((jump, _)) => jump.exponent.min(wanted.ilog2()),
            None => wanted.ilog2(),
        }
    }

    /// The tree, if measuring that is cheaper than making cells of it.
    fn unexported(&self) -> Option<Tree> {
        self.tree().filter(|_| self.cells.get().is_none())
    }
}

impl Engine for HashLife {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        (self.level, self.cells) = (None, cells.clone().into());
        (self.underway, self.longest_jump) = (None, u64::MAX);
        Ok(())
    }

    fn cells(&self) -> Cells {
        let export = || self.tree().map(|tree| tree.export(&self.store)).unwrap_or_default();
        self.cells.get_or_init(export).clone()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            let exponent = self.exponent(*generation, target);
            match self.jump(*generation, exponent, interrupt) {
                Ok(true) => {
                    *generation += 1 << exponent;
                    self.travelled = self.travelled.saturating_add(1 << exponent);
                }
                Ok(false) => break,
                Err(limit) if exponent == 0 || self.level.is_none() => return Err(limit),
                Err(Limit::Memory) if self.longest_jump < u64::MAX => return Err(Limit::Memory),
                Err(_) => self.longest_jump = 1 << (exponent - 1),
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn population(&self) -> u128 {
        self.unexported()
            .map_or_else(|| self.cells().population(), |tree| tree.population(&self.store))
    }

    fn bounds(&self) -> Option<Rect> {
        self.unexported().map_or_else(|| self.cells().bounds(), |tree| tree.bounds(&self.store))
    }
}
