//! A bounded grid on top of an unbounded engine, for a grid that has an infinite side, is too vast
//! to store, or is nearly empty.
//!
//! Before each generation, the live cells on the edges are copied to wherever they are seen from
//! beyond an edge. After it, everything outside the grid is cut off. While the pattern is far from
//! every edge none of that matters, and the engine runs freely for as long as a signal at one
//! cell a generation would take to get there.
//!
//! On a plain torus a wide margin is copied instead, which lasts for as many generations as it is
//! wide.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::cells::{Cells, Node};
use crate::engine::{Activity, Engine};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::rule::{Edges, Grid};

/// The live cells on an edge are copied one by one, every generation, so their number is limited.
const MOST_EDGE_CELLS: u128 = 1 << 22;
const WIDEST_MARGIN: u32 = 256;
/// In shorter runs, loading the plane costs more than stepping it.
const SHORTEST_TELLING_RUN: u64 = 32;

pub(crate) struct BoundedPlane {
    /// Made from `plane` when it is asked for.
    cells: OnceCell<Cells>,
    grid: Grid,
    plane: Box<dyn Engine>,
    /// For the copies of the cells. The plane has its own.
    memory: usize,
    /// For how many generations `plane` was loaded, and how many of them are left. Loading it any
    /// sooner would lose what it has learnt.
    run_length: u64,
    run_left: u64,
}

impl BoundedPlane {
    pub(crate) fn new(grid: Grid, plane: Box<dyn Engine>, memory: usize) -> Self {
        Self { cells: Cells::default().into(), grid, plane, memory, run_length: 0, run_left: 0 }
    }

    fn present(&self) -> &Cells {
        self.cells.get_or_init(|| self.plane.cells().within(self.grid.rect()))
    }

    /// A step holds the cells twice: as they were, and as they come back from the plane.
    fn check_memory(&self) -> Result<(), Limit> {
        let room = self.memory / 2;
        let surely_fits = self.present().highest_state() <= 1
            && self.present().block_count() <= (room / Node::LEAF_BYTES) as u64;
        if surely_fits || self.present().bytes(&mut FxHashSet::default()) <= room {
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
        let Some(bounds) = self.present().bounds() else { return u64::MAX };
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

    /// Loads the plane to run up to `wanted` generations, and tells for how many it may run.
    fn load_plane(&mut self, wanted: u64) -> Result<u64, Limit> {
        self.check_memory()?;
        let free = self.generations_to_edge().max(1);
        let sides = [self.grid.width, self.grid.height].into_iter().filter(|&side| side != 0);
        let margin = u64::from(sides.fold(WIDEST_MARGIN, u32::min)).min(wanted);
        if self.grid.edges == Edges::WRAP
            && margin > free
            && let Some(cells) = self.with_margin(margin as i64)
        {
            self.plane.load(&cells)?;
            return Ok(margin);
        }
        self.plane.load(&self.present().union(&self.ring()?))?;
        Ok(free)
    }

    /// The cells of a torus, repeated for `margin` cells beyond each edge, if there is room.
    fn with_margin(&self, margin: i64) -> Option<Cells> {
        /// A block that is moved may straddle four, and may be copied beyond two edges.
        const BYTES_PER_COPIED_BLOCK: usize = 8 * Node::LEAF_BYTES;

        let planes = 1 + self.present().highest_state().max(1).ilog2() as usize * 2;
        let most_blocks = (self.memory / 4 / planes / BYTES_PER_COPIED_BLOCK) as u64;
        let copy = |cells: &Cells, area: Rect, dx: i64, dy: i64| {
            let part = cells.within(area);
            if part.block_count() <= most_blocks { part.moved(dx, dy).ok() } else { None }
        };
        let Rect { left, top, right, bottom } = self.grid.rect();
        let width = i64::from(self.grid.width);
        let height = i64::from(self.grid.height);
        let mut cells = self.present().clone();
        if width != 0 {
            let first = copy(&cells, Rect { right: left + margin - 1, ..Rect::WORLD }, width, 0)?;
            let last = copy(&cells, Rect { left: right - margin + 1, ..Rect::WORLD }, -width, 0)?;
            cells = cells.union(&first).union(&last);
        }
        if height != 0 {
            let first = copy(&cells, Rect { bottom: top + margin - 1, ..Rect::WORLD }, 0, height)?;
            let last = copy(&cells, Rect { top: bottom - margin + 1, ..Rect::WORLD }, 0, -height)?;
            cells = cells.union(&first).union(&last);
        }
        Some(cells)
    }

    /// The cells of the ring around the grid, with their states.
    fn ring(&self) -> Result<Cells, Limit> {
        if self.grid.edges == Edges::Dead {
            return Ok(Cells::default());
        }
        let mut ring = Vec::new();
        for edge in self.edges() {
            let live = self.present().within(edge);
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
        self.cells = cells.clone().into();
        self.run_left = 0;
        Ok(())
    }

    fn cells(&self) -> Cells {
        self.present().clone()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            let start = *generation;
            if self.run_left == 0 {
                self.run_length = self.load_plane(target - start)?;
                self.run_left = self.run_length;
            }
            let end = start + self.run_left.min(target - start);
            let outcome = self.plane.advance(generation, end, interrupt);
            self.run_left = if outcome.is_ok() { self.run_left - (*generation - start) } else { 0 };
            if *generation > start {
                self.cells.take();
            }
            outcome?;
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn tile_count(&self) -> usize {
        self.plane.tile_count()
    }

    fn activity(&self) -> Option<Activity> {
        (self.run_length >= SHORTEST_TELLING_RUN).then(|| self.plane.activity()).flatten()
    }
}
