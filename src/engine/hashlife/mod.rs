//! HashLife: a quadtree that remembers the future of every square that it has seen.
//!
//! [`jump`] is the algorithm, [`leaf`] its base case, and [`store`] and [`table`] its memory.
//! This file turns any number of generations into jumps of powers of two.

mod jump;
mod leaf;
mod store;
mod table;

use std::cell::OnceCell;

use jump::{Halt, Jump};
use rustc_hash::FxHashMap;
use store::{EMPTY, Id, Store};

use super::logic::Circuit;
use super::{Engine, Resources};
use crate::cells::{BLOCK_LEVEL, Cells, WORLD_LEVEL};
use crate::rule::Law;
use crate::{Interrupt, Limit};

const FIRST_JUMP: u64 = 64;

pub(crate) struct HashLife {
    store: Store,
    circuit: Circuit,
    /// The cells in either form, and always in at least one. Each is made when it is asked for.
    root: Option<Root>,
    cells: OnceCell<Cells>,
    /// Jumps start short and lengthen, so that progress shows and an interrupt loses little.
    travelled: u64,
    /// Lowered when a jump meets a limit that shorter ones may stay within.
    longest_jump: u64,
}

/// A square around the same centre as the root of [`Cells`].
#[derive(Clone, Copy)]
struct Root {
    id: Id,
    level: u32,
}

impl HashLife {
    pub(crate) fn new(law: Law, resources: Resources) -> Self {
        Self {
            store: Store::new(resources.memory),
            circuit: Circuit::new(law, resources.isa),
            root: None,
            cells: Cells::default().into(),
            travelled: 0,
            longest_jump: u64::MAX,
        }
    }

    #[cfg(test)]
    pub(super) fn collections(&self) -> usize {
        self.store.collections
    }

    fn root(&mut self) -> Result<Root, Limit> {
        if let Some(root) = self.root {
            return Ok(root);
        }
        let cells = self.cells();
        let (node, level) = cells.root();
        self.store.pinned.clear();
        let id = self.store.import(node, &mut FxHashMap::default())?;
        Ok(*self.root.insert(Root { id, level }))
    }

    fn jump(&mut self, generation: u64, exponent: u32, interrupt: &Interrupt) -> Result<(), Halt> {
        let mut root = self.root()?;
        self.store.pinned = vec![root.id];
        self.store.make_room()?;
        // The future covers half of the square, and the cells may spread a quarter of that each way.
        root = self.padded(root);
        while root.level < exponent + 2 {
            root = self.padded(root);
        }
        root = self.padded(root);
        self.store.pinned.push(root.id);

        let Self { store, circuit, .. } = self;
        let mut jump = Jump {
            store,
            circuit,
            interrupt,
            exponent,
            phase: circuit.phase(generation),
            computed: 0,
        };
        let id = jump.future(root.id, root.level)?;
        let root = self.trimmed(Root { id, level: root.level - 1 });
        if root.level > WORLD_LEVEL {
            return Err(Limit::Coordinates.into());
        }
        (self.root, self.cells) = (Some(root), OnceCell::new());
        Ok(())
    }

    fn padded(&mut self, root: Root) -> Root {
        let ([nw, ne, sw, se], o) = (self.store.children(root.id), EMPTY);
        let children =
            self.store.join([[o, o, o, nw], [o, o, ne, o], [o, sw, o, o], [se, o, o, o]]);
        Root { id: self.store.join([children])[0], level: root.level + 1 }
    }

    fn trimmed(&mut self, mut root: Root) -> Root {
        while root.level > BLOCK_LEVEL + 1 {
            let mut sixteenths =
                self.store.children(root.id).map(|child| self.store.children(child));
            let middle = [0, 1, 2, 3]
                .map(|quadrant| std::mem::take(&mut sixteenths[quadrant][3 - quadrant]));
            if sixteenths != [[EMPTY; 4]; 4] {
                break;
            }
            root = Root { id: self.store.join([middle])[0], level: root.level - 1 };
        }
        root
    }
}

impl Engine for HashLife {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        (self.root, self.cells, self.longest_jump) = (None, cells.clone().into(), u64::MAX);
        Ok(())
    }

    fn cells(&self) -> Cells {
        let export = |Root { id, level }| {
            Cells::from_root(self.store.export(id, level, &mut FxHashMap::default()), level)
        };
        self.cells.get_or_init(|| self.root.map(export).unwrap_or_default()).clone()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            let wanted =
                (target - *generation).min(self.travelled.max(FIRST_JUMP)).min(self.longest_jump);
            let exponent = if self.circuit.phase(*generation) == 1 { 0 } else { wanted.ilog2() };
            match self.jump(*generation, exponent, interrupt) {
                Ok(()) => {
                    *generation += 1 << exponent;
                    self.travelled = self.travelled.saturating_add(1 << exponent);
                }
                Err(Halt::Interrupted) => break,
                Err(Halt::Reached(limit)) if exponent == 0 || self.root.is_none() => {
                    return Err(limit);
                }
                Err(Halt::Reached(Limit::Memory)) if self.longest_jump < u64::MAX => {
                    return Err(Limit::Memory);
                }
                Err(Halt::Reached(_)) => self.longest_jump = 1 << (exponent - 1),
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }
}
