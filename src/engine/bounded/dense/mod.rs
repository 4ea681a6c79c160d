//! A bounded grid with one bit a cell, stepped in place with vector instructions.
//!
//! [`layout`] says where the cells are, [`kernel`] steps them, and [`bits`] reads and writes them.
//! [`halo`] keeps the rows that bands share, and [`ring`] the edges that are twisted or shifted.

mod bits;
mod halo;
mod kernel;
mod layout;
mod ring;

use bits::BitGrid;
use kernel::Pass;
use layout::Layout;

use crate::cells::{Builder, Cells, Strip};
use crate::engine::kernel::logic::Circuit;
use crate::engine::kernel::vector::LANES;
use crate::engine::threads::LazyPool;
use crate::engine::{Engine, Resources};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::raster::Raster;
use crate::rule::{Grid, Transition};
use crate::soup::Soup;

/// The interrupt is checked after about this many cell updates.
const CELLS_PER_CHECK: usize = 1 << 22;

pub(crate) struct Dense {
    bit_grid: BitGrid,
    rect: Rect,
    circuit: Circuit,
    pool: LazyPool,
}

impl Dense {
    /// `grid` must be finite.
    pub(crate) fn new(
        transition: Transition,
        grid: Grid,
        resources: Resources,
    ) -> Result<Self, Limit> {
        if !Self::fits(grid, resources) {
            return Err(Limit::Memory);
        }
        let layout = Layout::new(grid, resources.threads);
        let circuit = Circuit::new(transition, resources.isa);
        Ok(Self {
            bit_grid: BitGrid::new(grid, layout, resources.isa)?,
            rect: grid.rect(),
            circuit,
            pool: LazyPool::new(layout.slabs),
        })
    }

    pub(crate) fn fits(grid: Grid, resources: Resources) -> bool {
        Layout::new(grid, resources.threads).bytes() <= resources.memory as u128
    }

    /// Whether the grid fits in memory while `cells` are loaded into it.
    pub(crate) fn fits_beside(cells: &Cells, grid: Grid, resources: Resources) -> bool {
        let bytes = Layout::new(grid, resources.threads).bytes();
        resources.can_copy(cells, usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    /// Fills the grid directly, so that a huge soup never exists twice.
    pub(crate) fn fill_with_soup(&mut self, soup: Soup) {
        soup.for_each_row(self.rect.width(), self.rect.height(), |y, cells| {
            self.bit_grid.stage_row(y as usize, cells)
        });
        self.pool.enter(|threads| self.bit_grid.spread_staged_rows(threads));
    }

    /// Visits the cells of the rows that cross `area`, 64 at a time.
    fn for_each_word(&self, area: Rect, mut visit: impl FnMut(Point, u64)) {
        let Some(area) = area.intersection(self.rect) else { return };
        let mut cells = vec![0; self.bit_grid.layout.columns + 1];
        for y in area.top..=area.bottom {
            self.bit_grid.read_row((y - self.rect.top) as usize, &mut cells);
            for (x, &bits) in (self.rect.left..=area.right).step_by(64).zip(&cells) {
                if bits != 0 && x + 63 >= area.left {
                    visit(Point::new(x, y), bits);
                }
            }
        }
    }

    fn column_and_row(&self, point: Point) -> (usize, usize) {
        ((point.x - self.rect.left) as usize, (point.y - self.rect.top) as usize)
    }
}

impl Engine for Dense {
    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        let Self { bit_grid, circuit, pool, .. } = self;
        let layout = bit_grid.layout;
        let row_ends = bit_grid.row_ends;
        let copied_rows = bit_grid.copied_rows();
        let passes_per_check =
            (CELLS_PER_CHECK / (layout.rows * layout.stride() * 512 * layout.depth)).max(1);
        let passes_per_call = if bit_grid.is_self_contained() { passes_per_check } else { 1 };
        pool.enter(|threads| {
            let mut passes = 0;
            while *generation < target {
                let generations =
                    (target - *generation).min((passes_per_call * layout.depth) as u64) as usize;
                bit_grid.for_each_slab(threads, |slab| {
                    let pass = Pass { slab, layout: &layout, row_ends, copied_rows, generations };
                    circuit.run(*generation, pass);
                });
                *generation += generations as u64;
                passes += passes_per_call;
                if passes % passes_per_check == 0 && interrupt.is_due() {
                    break;
                }
            }
        });
        Ok(())
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        let words = self.bit_grid.layout.columns + 2;
        // A block may start left of the grid, so each row has a spare word in front.
        let mut strip = vec![0; self.bit_grid.layout.height.min(64) * words];
        for top in (self.rect.top..=self.rect.bottom).step_by(64) {
            let area = Rect { top, bottom: self.rect.bottom.min(top + 63), ..self.rect };
            strip.fill(0);
            cells.for_each_block(area, &mut |corner, block| {
                let x = (corner.x - area.left + 64) as usize;
                for y in area.top.max(corner.y)..=area.bottom.min(corner.y + 63) {
                    let bits = u128::from(block[(y - corner.y) as usize]) << (x % 64);
                    let row = &mut strip[(y - top) as usize * words..];
                    row[x / 64] |= bits as u64;
                    row[x / 64 + 1] |= (bits >> 64) as u64;
                }
            });
            for (y, row) in (area.top..=area.bottom).zip(strip.chunks(words)) {
                self.bit_grid.write_row((y - self.rect.top) as usize, &row[1..]);
            }
        }
        Ok(())
    }

    fn cells(&self) -> Cells {
        let Layout { height, band_height, columns, .. } = self.bit_grid.layout;
        let mut builder = Builder::default();
        let mut cells = vec![0; columns + 1];
        // The bands of a slab share their memory, so they are read side by side.
        for first in (0..height).step_by(LANES * band_height) {
            let tops = (first..height).step_by(band_height).take(LANES);
            let band = |y: usize| {
                let top = self.rect.top + y as i64;
                let bottom = self.rect.bottom.min(top + band_height as i64 - 1);
                Strip::new(Rect { top, bottom, ..self.rect })
            };
            let mut strips: Vec<_> = tops.map(band).collect();
            for row in 0..band_height {
                for (y, strip) in (first + row..height).step_by(band_height).zip(&mut strips) {
                    self.bit_grid.read_row(y, &mut cells);
                    strip.push(cells.iter().copied(), &mut builder);
                }
            }
        }
        builder.finish()
    }

    fn into_cells(self: Box<Self>) -> Cells {
        let Rect { left, top, right, .. } = self.rect;
        let mut builder = Builder::default();
        self.bit_grid.drain_rows(|y, cells| {
            for (x, &bits) in (left..=right).step_by(64).zip(cells) {
                builder.add_bits(Point::new(x, top + y as i64), bits);
            }
        });
        builder.finish()
    }

    fn set_state(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        let alive = state != 0;
        let (x, y) = self.column_and_row(point);
        self.bit_grid.set(x, y, alive);
        Ok(())
    }

    fn state(&self, point: Point) -> u8 {
        let (x, y) = self.column_and_row(point);
        u8::from(self.bit_grid.get(x, y))
    }

    fn population(&self) -> u128 {
        self.bit_grid.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        Some(self.bit_grid.bounds()?.offset(self.rect.left, self.rect.top))
    }

    fn paint(&self, raster: &mut Raster) {
        self.for_each_word(raster.viewport.area(), |start, bits| raster.add_bits(start, bits));
    }
}
