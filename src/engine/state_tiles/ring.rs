//! The ring of cells around a finite grid whose edges are joined.
//!
//! Before each generation the ring is filled with the cells that it stands for. The generation
//! clears it again, like everything else outside the grid.

use super::planes::{Planes, row_index};
use crate::engine::tiles::tile_map::locate;
use crate::geometry::Point;
use crate::limits::Limit;
use crate::rule::Grid;

pub(super) struct Ring {
    transfers: Vec<Transfer>,
    /// The tiles up to this number hold the ring and the edges. They must never be freed.
    pub(super) last_tile: u32,
}

/// Cells side by side, which are copied from one row of a plane to another.
struct Transfer {
    from: Place,
    to: Place,
    length: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Place {
    row: usize,
    column: u32,
}

impl Ring {
    /// The most memory that the ring around `grid` takes, apart from its tiles.
    pub(super) fn bytes(grid: Grid) -> u128 {
        let cells = 2 * (u128::from(grid.width) + u128::from(grid.height) + 4);
        cells * size_of::<Transfer>() as u128
    }

    /// Makes the ring's tiles in `planes`, which must have none yet.
    pub(super) fn new(grid: Grid, planes: &mut Planes) -> Result<Self, Limit> {
        let mut place = |cell: Point| {
            let (key, x, y) = locate(cell);
            Ok(Place { row: row_index(planes.find_or_add(key)?, y), column: x as u32 })
        };
        let mut transfers: Vec<Transfer> = Vec::new();
        for cell in grid.rect().grown(1).sides().into_iter().flat_map(|side| side.points()) {
            let Some(source) = grid.resolve(cell) else { continue };
            let from = place(source)?;
            let to = place(cell)?;
            match transfers.last_mut() {
                Some(last) if last.is_followed_by(from, to) => last.length += 1,
                _ => transfers.push(Transfer { from, to, length: 1 }),
            }
        }
        Ok(Self { transfers, last_tile: planes.map.len() as u32 })
    }

    /// Fills the ring in one plane, and tells whether it has any cells.
    pub(super) fn fill(&self, rows: &mut [u64]) -> bool {
        let mut any = 0;
        for Transfer { from, to, length } in &self.transfers {
            let cells = rows[from.row] >> from.column & ((1 << length) - 1);
            rows[to.row] |= cells << to.column;
            any |= cells;
        }
        any != 0
    }
}

impl Transfer {
    fn is_followed_by(&self, from: Place, to: Place) -> bool {
        let end = |start: Place| Place { column: start.column + self.length, ..start };
        end(self.from) == from && end(self.to) == to
    }
}
