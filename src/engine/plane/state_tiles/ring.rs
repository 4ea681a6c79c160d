//! The ring of cells around a finite grid whose edges are joined.
//!
//! Before each generation the ring is filled with the cells that it stands for. The generation
//! clears it again, like everything else outside the grid.

use super::planes::{Planes, row_index};
use crate::engine::plane::tiles::tile_map::locate;
use crate::geometry::Point;
use crate::limits::Limit;
use crate::rule::Grid;

pub(super) struct Ring {
    stretches: Vec<Stretch>,
    /// The tiles up to this number hold the ring and the edges. They must never be freed.
    pub(super) last_tile: u32,
}

/// A part of the ring that lies in one tile, and is copied from one tile.
struct Stretch {
    from_tile: u32,
    to_tile: u32,
    transfers: Vec<Transfer>,
    had_cells: bool,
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
        let mut locate_in_planes = |cell: Point| {
            let (key, x, y) = locate(cell);
            let tile = planes.find_or_add(key)?;
            Ok((tile, Place { row: row_index(tile, y), column: x as u32 }))
        };
        let mut stretches: Vec<Stretch> = Vec::new();
        for cell in grid.rect().grown(1).sides().into_iter().flat_map(|side| side.points()) {
            let Some(source) = grid.resolve(cell) else { continue };
            let (from_tile, from) = locate_in_planes(source)?;
            let (to_tile, to) = locate_in_planes(cell)?;
            let transfer = Transfer { from, to, length: 1 };
            match stretches.last_mut() {
                Some(last) if (last.from_tile, last.to_tile) == (from_tile, to_tile) => {
                    last.add(transfer);
                }
                _ => stretches.push(Stretch {
                    from_tile,
                    to_tile,
                    transfers: vec![transfer],
                    had_cells: false,
                }),
            }
        }
        Ok(Self { stretches, last_tile: planes.map.len() as u32 })
    }

    /// Fills the ring in the first `plane_count` planes, and lists the tiles that got any cells.
    /// A stretch that was empty stays so while the tile that it is copied from sleeps.
    pub(super) fn fill(
        &mut self,
        planes: &mut Planes,
        plane_count: usize,
        is_awake: impl Fn(u32) -> bool,
    ) -> Vec<u32> {
        let mut filled = Vec::new();
        for stretch in &mut self.stretches {
            if stretch.had_cells || is_awake(stretch.from_tile) {
                stretch.had_cells = false;
                for plane in 0..plane_count {
                    stretch.had_cells |= stretch.copy(planes.rows_mut(plane));
                }
                if stretch.had_cells {
                    filled.push(stretch.to_tile);
                }
            }
        }
        filled
    }
}

impl Stretch {
    fn add(&mut self, transfer: Transfer) {
        match self.transfers.last_mut() {
            Some(last) if last.is_followed_by(transfer.from, transfer.to) => last.length += 1,
            _ => self.transfers.push(transfer),
        }
    }

    /// Tells whether there were any cells to copy.
    fn copy(&self, rows: &mut [u64]) -> bool {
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
