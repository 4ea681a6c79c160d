//! The engines. They differ in speed and memory, never in their results.
//!
//! | Engine | Universe | How |
//! | --- | --- | --- |
//! | [`counting`] | bounded | neighbour counts in the cells themselves |
//! | [`dense`] | bounded | one bit a cell, every cell every generation |
//! | [`tiles`] | unbounded | small tiles that sleep once they settle |
//! | [`patches`] | unbounded | much smaller tiles, for patterns in which little moves |
//! | [`hashlife`] | unbounded | a quadtree that remembers its futures |
//! | [`auto`] | unbounded | `hashlife` or tiles of either kind, whichever is winning |
//! | [`state_tiles`] | both | the tiles, with a bit plane for each bit of a cell's state |
//! | [`byte_grid`] | bounded | a byte a cell, for rule files |
//! | [`larger`] | both | Larger than Life: a byte a cell, and running sums on tiles that sleep |
//! | [`bounded_plane`] | bounded | an unbounded engine inside a grid that is vast or nearly empty |
//! | [`auto_grid`] | bounded | `dense` or `bounded_plane`, whichever is winning |
//!
//! [`counting`] is the plain one: read it first. By default a bounded grid runs on [`dense`] and
//! the plane on [`auto`]; [`choice`] decides.

mod activity;
pub(crate) mod bounded;
pub mod counting;
mod kernel;
mod memory;
mod plane;
mod reference;
pub(crate) mod supervisor;
mod threads;
mod tiling;

pub(crate) use kernel::vector::Isa;

use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit, peak_memory};
use crate::raster::Raster;

/// What an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Resources {
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    pub(crate) isa: Isa,
}

impl Resources {
    /// Whether an engine may make a copy of `cells` that takes `bytes`, while they still exist.
    pub(crate) fn can_copy(self, cells: &Cells, bytes: usize) -> bool {
        cells.takes_at_most(peak_memory(self.memory).saturating_sub(bytes))
    }
}

impl Default for Resources {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { memory: crate::limits::DEFAULT_MEMORY, threads, isa: Isa::chosen() }
    }
}

/// Cells that evolve under one rule. Every cell that is passed in lies inside the rule's grid.
/// After an error the engine holds a whole generation, as it does after any other call.
pub(crate) trait Engine: Send {
    /// Replaces all the cells.
    fn load(&mut self, cells: &Cells) -> Result<(), Limit>;

    fn cells(&self) -> Cells;

    /// Like [`Engine::cells`], but may free its own copy of the cells as it goes.
    fn into_cells(self: Box<Self>) -> Cells {
        self.cells()
    }

    /// Moves the cells and `generation` on together, up to `target` or until interrupted.
    /// Each call does some work, however early the interrupt, so repeated calls get there.
    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit>;

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        self.load(&self.cells().with_state(point, state))
    }

    fn state(&self, point: Point) -> u8 {
        self.cells().state(point)
    }

    /// Like [`Engine::bounds`], this speaks of every state but 0.
    fn population(&self) -> u128 {
        self.cells().population()
    }

    fn points(&self) -> Vec<Point> {
        self.cells().points()
    }

    fn bounds(&self) -> Option<Rect> {
        self.cells().bounds()
    }

    fn paint(&self, raster: &mut Raster) {
        raster.add_cells(&self.cells());
    }
}

/// Writes the methods of [`Engine`] that only read, for an engine that switches between others
/// and gives the active one from `self.engine()`.
macro_rules! read_from_active_engine {
    () => {
        fn cells(&self) -> crate::cells::Cells {
            self.engine().cells()
        }

        fn state(&self, point: crate::geometry::Point) -> u8 {
            self.engine().state(point)
        }

        fn population(&self) -> u128 {
            self.engine().population()
        }

        fn bounds(&self) -> Option<crate::geometry::Rect> {
            self.engine().bounds()
        }

        fn paint(&self, raster: &mut crate::raster::Raster) {
            self.engine().paint(raster);
        }
    };
}
use read_from_active_engine;

#[cfg(test)]
mod tests;
