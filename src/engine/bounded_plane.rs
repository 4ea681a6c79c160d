//! A bounded grid on top of an unbounded engine, for a grid with an infinite side or one too
//! vast to store.
//!
//! Before each generation, the live cells on the edges are copied to wherever they are seen from
//! beyond an edge. After it, everything outside the grid is cut off. While the pattern is far from
//! every edge none of that matters, and the engine runs freely for as long as a signal at one
//! cell a generation would take to get there.

use rustc_hash::FxHashSet;

use super::Engine;
use crate::cells::{Cells, Node};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::rule::{Edges, Grid};

/// The live cells on an edge are copied one by one, every generation, so their number is limited.
const MOST_EDGE_CELLS: u128 = 1 << 22;

pub(crate) struct BoundedPlane {
    cells: Cells,
    grid: Grid,
    plane: Box<dyn Engine>,
    /// For the copies of the cells. The plane has its own.
    memory: usize,
    /// `plane` was interrupted before it gained a generation. Loading it again would lose its work.
    is_mid_jump: bool,
}

impl BoundedPlane {
    pub(crate) fn new(grid: Grid, plane: Box<dyn Engine>, memory: usize) -> Self {
        Self { cells: Cells::default(), grid, plane, memory, is_mid_jump: false }
    }

    /// A step holds the cells twice: as they were, and as they come back from the plane.
    fn check_memory(&self) -> Result<(), Limit> {
        let room = self.memory / 2;
        let surely_fits = self.cells.highest_state() <= 1
            && self.cells.block_count() <= (room / Node::LEAF_BYTES) as u64;
        if surely_fits || self.cells.bytes(&mut FxHashSet::default()) <= room {
            Ok(())
        } else {
            Err(Limit::Memory)
        }
    }

    /// The sides that are not at infinity.
    fn edges(&self) -> impl Iterator<Item = Rect> {
        let [top, bottom, left, right] = self.grid.rect().sides();
        let rows = if self.grid.height == 0 { None } else { Some([top, bottom]) };
        let columns = if self.grid.width == 0 { None } else { Some([left, right]) };
        [rows, columns].into_iter().flatten().flatten()
    }

    /// The generations that must pass before a live cell can lie on an edge.
    fn generations_to_edge(&self) -> u64 {
        let Some(bounds) = self.cells.bounds() else { return u64::MAX };
        let gap = |edge: Rect| {
            let gaps = [
                edge.left - bounds.right,
                bounds.left - edge.right,
                edge.top - bounds.bottom,
                bounds.top - edge.bottom,
            ];
            gaps.into_iter().fold(0, i64::max) as u64
        };
        self.edges().map(gap).min().unwrap_or(u64::MAX)
    }

    /// The cells of the ring around the grid, with their states.
    fn ring(&self) -> Result<Cells, Limit> {
        if self.grid.edges == Edges::Dead {
            return Ok(Cells::default());
        }
        let mut ring = Vec::new();
        for edge in self.edges() {
            let live = self.cells.within(edge);
            if live.population() > MOST_EDGE_CELLS {
                return Err(Limit::Memory);
            }
            // Being neighbours is mutual. So each place in the ring that stands for a cell lies next
            // to one of that cell's neighbours, and only those places need to be tried.
            for (cell, state) in live.points_with_states() {
                let seen =
                    cell.neighbours().into_iter().filter_map(|place| self.grid.resolve(place));
                let places = seen.chain([cell]).flat_map(Point::neighbours);
                let copies =
                    places.filter(|&place| place != cell && self.grid.resolve(place) == Some(cell));
                ring.extend(copies.map(|place| (place, state)));
            }
        }
        Ok(ring.into_iter().filter(|&(place, _)| Rect::WORLD.contains(place)).collect())
    }
}

impl Engine for BoundedPlane {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.cells = cells.clone();
        self.is_mid_jump = false;
        Ok(())
    }

    fn cells(&self) -> Cells {
        self.cells.clone()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            let start = *generation;
            let generations = self.generations_to_edge().clamp(1, target - start);
            if !self.is_mid_jump {
                self.check_memory()?;
                self.plane.load(&self.cells.union(&self.ring()?))?;
            }
            let outcome = self.plane.advance(generation, start + generations, interrupt);
            self.is_mid_jump = *generation == start && outcome.is_ok();
            if *generation > start {
                self.cells = self.plane.cells().within(self.grid.rect());
            }
            outcome?;
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }
}
