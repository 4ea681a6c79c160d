//! A finite grid with a byte for each cell, stepped in place. It runs rule files.
//!
//! The grid is cut into tiles of 8x8 cells. A tile is stepped only if a cell in it or next to it
//! has changed. Around the grid lies a ring of copies of the cells that are seen across its edges.

use std::cell::OnceCell;

use super::next_states::NextStates;
use super::{Engine, Resources, memory};
use crate::cells::{BLOCK_LEVEL, Builder, Cells, Node, StateBlock, ones, state_in};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::rule::{Grid, Transition};

const TILE_SIDE: usize = 8;
/// Beyond this, looking through the whole grid for each picture takes too long.
const MOST_CELLS: u128 = 1 << 24;
/// The cell, its next state, and two copies of it as [`Cells`].
const BYTES_PER_CELL: u128 = 5;

/// Cell `x` of a row is its byte `x`, counted from the lowest.
type Tile = [u64; TILE_SIDE];

pub(crate) struct ByteGrid {
    next_states: NextStates,
    area: Rect,
    width: usize,
    height: usize,
    /// The rows of whole tiles, with one more cell on every side.
    states: Vec<u8>,
    stride: usize,
    /// For each place in the ring that stands for a cell, its index and that of the cell.
    ring: Vec<(usize, usize)>,
    tiles_across: usize,
    awake: Vec<bool>,
    /// Scratch: the tiles that change in this generation, with their new cells.
    changes: Vec<(usize, Tile)>,
    /// Made when it is asked for.
    cells: OnceCell<Cells>,
}

impl ByteGrid {
    /// `grid` must be finite.
    pub(crate) fn fits(grid: Grid, resources: Resources) -> bool {
        let padded = |side: u32| u128::from(side).next_multiple_of(TILE_SIDE as u128);
        let cells = padded(grid.width) * padded(grid.height);
        let ring = 2 * (padded(grid.width) + padded(grid.height) + 2);
        let bytes = cells * BYTES_PER_CELL + ring * (1 + size_of::<(usize, usize)>() as u128);
        cells <= MOST_CELLS && bytes <= resources.memory as u128
    }

    /// `grid` must [fit](Self::fits).
    pub(crate) fn new(transition: Transition, grid: Grid) -> Result<Self, Limit> {
        let width = grid.width as usize;
        let height = grid.height as usize;
        let tiles_across = width.div_ceil(TILE_SIDE);
        let tiles_down = height.div_ceil(TILE_SIDE);
        let stride = tiles_across * TILE_SIDE + 2;
        let mut engine = Self {
            next_states: NextStates::new(transition),
            area: grid.rect(),
            width,
            height,
            states: memory::filled(0, stride * (tiles_down * TILE_SIDE + 2))?,
            stride,
            ring: Vec::new(),
            tiles_across,
            awake: vec![false; tiles_across * tiles_down],
            changes: Vec::new(),
            cells: OnceCell::new(),
        };
        for place in grid.rect().grown(1).sides().into_iter().flat_map(Rect::points) {
            if let Some(cell) = grid.resolve(place) {
                engine.ring.push((engine.index(place), engine.index(cell)));
            }
        }
        Ok(engine)
    }

    /// For a cell of the grid or of its ring.
    fn index(&self, cell: Point) -> usize {
        (cell.y - self.area.top + 1) as usize * self.stride + (cell.x - self.area.left + 1) as usize
    }

    /// The index of the tile's first cell.
    fn tile_start(&self, tile: usize) -> usize {
        let left = tile % self.tiles_across * TILE_SIDE;
        let top = tile / self.tiles_across * TILE_SIDE;
        (top + 1) * self.stride + left + 1
    }

    /// Wakes the tiles that see any cell of the rectangle with these two indices as its corners.
    fn wake_around(&mut self, first: usize, last: usize) {
        // A position counts from the ring, so the neighbours of `n` are cells `n - 2` to `n`.
        let tiles = |first: usize, last: usize, side: usize| {
            first.saturating_sub(2) / TILE_SIDE..=last.min(side - 1) / TILE_SIDE
        };
        for row in tiles(first / self.stride, last / self.stride, self.height) {
            for column in tiles(first % self.stride, last % self.stride, self.width) {
                self.awake[row * self.tiles_across + column] = true;
            }
        }
    }

    fn fill_ring(&mut self) {
        for entry in 0..self.ring.len() {
            let (place, cell) = self.ring[entry];
            if self.states[place] != self.states[cell] {
                self.states[place] = self.states[cell];
                self.wake_around(place, place);
            }
        }
    }

    /// The tile one generation later, unless it stays the same.
    fn changed_tile(&mut self, tile: usize) -> Option<Tile> {
        let columns = (self.width - tile % self.tiles_across * TILE_SIDE).min(TILE_SIDE);
        let rows = (self.height - tile / self.tiles_across * TILE_SIDE).min(TILE_SIDE);
        let start = self.tile_start(tile);
        let mut next = [0; TILE_SIDE];
        for y in (0..rows).step_by(2) {
            for x in (0..columns).step_by(2) {
                let corner = start + y * self.stride + x - self.stride - 1;
                let row = |y: usize| u32::from_le_bytes(self.read(corner + y * self.stride));
                let patch = [row(0), row(1), row(2), row(3)];
                let [upper, lower] = self.next_states.middle(patch);
                next[y] |= upper << (8 * x);
                next[y + 1] |= lower << (8 * x);
            }
        }
        // A tile may reach past the grid, and what lies there must stay.
        let mut has_changed = false;
        for (y, row) in next.iter_mut().enumerate() {
            let old = u64::from_le_bytes(self.read(start + y * self.stride));
            let in_grid = if y < rows { u64::MAX >> (64 - 8 * columns) } else { 0 };
            *row = *row & in_grid | old & !in_grid;
            has_changed |= *row != old;
        }
        has_changed.then_some(next)
    }

    #[inline(always)]
    fn read<const LENGTH: usize>(&self, index: usize) -> [u8; LENGTH] {
        self.states[index..].first_chunk().copied().unwrap_or([0; LENGTH])
    }

    /// Tells whether any cell has changed.
    fn step(&mut self) -> bool {
        self.fill_ring();
        self.changes.clear();
        for tile in 0..self.awake.len() {
            if std::mem::take(&mut self.awake[tile])
                && let Some(next) = self.changed_tile(tile)
            {
                self.changes.push((tile, next));
            }
        }
        for change in 0..self.changes.len() {
            let (tile, rows) = self.changes[change];
            let start = self.tile_start(tile);
            for (y, row) in rows.into_iter().enumerate() {
                let index = start + y * self.stride;
                self.states[index..index + TILE_SIDE].copy_from_slice(&row.to_le_bytes());
            }
            self.wake_around(start, start + (TILE_SIDE - 1) * (self.stride + 1));
        }
        !self.changes.is_empty()
    }

    fn export(&self) -> Cells {
        let mut builder = Builder::default();
        for top in (0..self.height).step_by(64) {
            for left in (0..self.width).step_by(64) {
                let corner = Point::new(self.area.left + left as i64, self.area.top + top as i64);
                let columns = (self.width - left).min(64);
                let mut block: StateBlock = [[0; 64]; 64];
                for (y, row) in block.iter_mut().enumerate().take(self.height - top) {
                    let index = self.index(corner) + y * self.stride;
                    row[..columns].copy_from_slice(&self.states[index..index + columns]);
                }
                if block != [[0; 64]; 64] {
                    let leaf = Node::of_states(&block);
                    builder.add_planes(corner, leaf.block(), leaf.planes());
                }
            }
        }
        builder.finish()
    }
}

impl Engine for ByteGrid {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.states.fill(0);
        self.awake.fill(false);
        cells.for_each_node(self.area, BLOCK_LEVEL, &mut |corner, leaf| {
            for (y, &row) in leaf.block().iter().enumerate() {
                for x in ones(row) {
                    let index = self.index(corner.offset(x as i64, y as i64));
                    self.states[index] = state_in(leaf.planes(), x, y);
                    self.wake_around(index, index);
                }
            }
        });
        self.cells = cells.clone().into();
        Ok(())
    }

    fn cells(&self) -> Cells {
        self.cells.get_or_init(|| self.export()).clone()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            if !self.step() {
                // Nothing has changed, so nothing ever will.
                *generation = target;
                break;
            }
            self.cells.take();
            *generation += 1;
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        let index = self.index(point);
        self.states[index] = state;
        self.wake_around(index, index);
        self.cells.take();
        Ok(())
    }
}

#[cfg(test)]
mod tests;
