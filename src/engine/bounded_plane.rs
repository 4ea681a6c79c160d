//! A bounded grid on top of an unbounded engine, for tubes and for grids too vast to store.
//!
//! Before each generation, the live cells on the edges are copied to wherever they are seen from
//! beyond an edge. After it, everything outside the grid is cut off. While the pattern is far from
//! every edge none of that matters, and the engine runs freely for as long as light would take to
//! get there.

use super::Engine;
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::rule::{Edges, Grid};

/// Each of these is looked at on its own, every generation.
const MOST_EDGE_CELLS: u128 = 1 << 22;

pub(crate) struct BoundedPlane {
    cells: Cells,
    grid: Grid,
    plane: Box<dyn Engine>,
    /// The plane holds half of a jump from `cells`, which loading them again would throw away.
    is_mid_jump: bool,
}

impl BoundedPlane {
    pub(crate) fn new(grid: Grid, plane: Box<dyn Engine>) -> Self {
        Self { cells: Cells::default(), grid, plane, is_mid_jump: false }
    }

    /// The sides that are not at infinity.
    fn edges(&self) -> impl Iterator<Item = Rect> {
        let lengths = [self.grid.height, self.grid.height, self.grid.width, self.grid.width];
        self.grid
            .rect()
            .sides()
            .into_iter()
            .zip(lengths)
            .filter(|&(_, across)| across != 0)
            .map(|(side, _)| side)
    }

    /// The generations that must pass before a live cell can lie on an edge.
    fn clearance(&self) -> u64 {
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

    /// The live cells of the ring around the grid.
    fn ring(&self) -> Result<Cells, Limit> {
        let mut ring = Vec::new();
        for edge in self.edges().filter(|_| self.grid.edges != Edges::Dead) {
            let live = self.cells.within(edge);
            if live.population() > MOST_EDGE_CELLS {
                return Err(Limit::Memory);
            }
            // Seeing is mutual: if this cell sees another, a place next to that one stands for it.
            for cell in live.points() {
                let seen =
                    cell.neighbours().into_iter().filter_map(|place| self.grid.resolve(place));
                let places = seen.chain([cell]).flat_map(Point::neighbours);
                ring.extend(
                    places.filter(|&place| place != cell && self.grid.resolve(place) == Some(cell)),
                );
            }
        }
        Ok(ring.into_iter().filter(|&place| Rect::WORLD.contains(place)).collect())
    }
}

impl Engine for BoundedPlane {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        (self.cells, self.is_mid_jump) = (cells.clone(), false);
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
            let (start, free) = (*generation, self.clearance().clamp(1, target - *generation));
            if !self.is_mid_jump {
                self.plane.load(&self.cells.union(&self.ring()?))?;
            }
            let outcome = self.plane.advance(generation, start + free, interrupt);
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
