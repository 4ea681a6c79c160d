//! Where each cell of a dense grid is kept.
//!
//! The layout is chosen so that the kernel never shifts. A cell's eight neighbours are the same
//! bit of the eight words around its own, and each word decides 512 cells that lie far apart.
//!
//! **Across.** A row of the grid is spread over `columns` 64-bit lanes in turn: cell `x` is
//! bit `x / columns` of column `x % columns`. One more column at each end holds the far column,
//! moved by a bit, so that the end columns have their neighbours too.
//!
//! **Down.** The grid is cut into bands of equal height, and the eight lanes of a word belong to
//! eight successive bands. Eight bands make a slab, which is one thread's share. Each band
//! carries copies of the `depth` rows above and below it. That is the only scratch, and it lets a
//! slab run `depth` generations without looking at anything else.
//!
//! The grid's size is rounded up to fit. The ring of cells just outside the real ones always
//! holds what the edges say, so whatever grows in the padding beyond it never gets in.

use crate::engine::kernel::vector::{LANES, Word};
use crate::rule::{Edges, Grid};

/// The kernel takes rows in groups of up to this many.
pub(super) const GROUP: usize = 4;
/// The rows that are in flight should fit a second-level cache.
const CACHE_BYTES: usize = 640 << 10;
/// A lone slab of up to this size stays in the cache, and gains nothing from depth.
const SMALL_BYTES: usize = 256 << 10;
const MAX_DEPTH: usize = 16;
/// With fewer cells to itself, a thread waits longer than it works.
const CELLS_PER_THREAD: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) columns: usize,
    pub(super) slabs: usize,
    pub(super) band_height: usize,
    pub(super) depth: usize,
    /// The rows of words in a slab: copies above, the band, copies below, and padding.
    pub(super) rows: usize,
}

/// Where one row of the grid is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowPlace {
    pub(super) slab: usize,
    pub(super) row: usize,
    pub(super) lane: usize,
}

impl Layout {
    pub(super) fn new(grid: Grid, threads: usize) -> Self {
        let (width, height) = (grid.width as usize, grid.height as usize);
        let columns = width.div_ceil(64);
        let slabs =
            threads.min(width.saturating_mul(height) / CELLS_PER_THREAD).min(height / 256).max(1);
        let band_height = height.div_ceil(slabs * LANES);
        let is_small = slabs == 1 && band_height <= SMALL_BYTES / size_of::<Word>() / (columns + 2);
        let depth = match grid.edges {
            // Copied rows are computed too, so there should be few of them beside the band.
            Edges::Dead | Edges::WRAP if !is_small => {
                let cached = CACHE_BYTES / ((GROUP + 1) * (columns + 2) * size_of::<Word>());
                cached.min(band_height.isqrt() / 2).clamp(1, MAX_DEPTH)
            }
            _ => 1,
        };
        let rows = (band_height + 2 * depth - 2).next_multiple_of(GROUP) + 2;
        Self { width, height, columns, slabs, band_height, depth, rows }
    }

    /// The words in a row.
    pub(super) fn stride(&self) -> usize {
        self.columns + 2
    }

    pub(super) fn bytes(&self) -> u128 {
        (self.slabs * (self.rows + self.depth)) as u128
            * (self.stride() * size_of::<Word>()) as u128
    }

    /// The word within a row, and the bit, of column `x`, from -1 to `width`.
    pub(super) fn place(&self, x: isize) -> (usize, u32) {
        match usize::try_from(x) {
            Err(_) => (0, 0),
            Ok(x) if x < self.width => (1 + x % self.columns, (x / self.columns) as u32),
            Ok(x) => (2 + (x - 1) % self.columns, ((x - 1) / self.columns) as u32),
        }
    }

    pub(super) fn line(&self, y: usize) -> RowPlace {
        let band = y / self.band_height;
        RowPlace { slab: band / LANES, row: self.depth + y % self.band_height, lane: band % LANES }
    }

    /// Every line outside the bands that the kernel reads, with the row of the grid that it
    /// stands for. That row may lie beyond an edge.
    pub(super) fn copies(&self) -> Vec<(RowPlace, isize)> {
        let mut copies = Vec::new();
        for (band, top) in (0..self.height).step_by(self.band_height).enumerate() {
            let own = self.band_height.min(self.height - top);
            for row in (0..self.depth).chain(self.depth + own..2 * self.depth + own) {
                let line = RowPlace { slab: band / LANES, row, lane: band % LANES };
                copies.push((line, (top + row) as isize - self.depth as isize));
            }
        }
        copies
    }

    /// Spreads a row's cells, 64 to a word in their natural order, over the columns.
    pub(super) fn scatter(&self, cells: &[u64], mut put: impl FnMut(usize, u64)) {
        for first in (0..self.columns).step_by(64) {
            let mut matrix = [0; 64];
            for (x, bits) in (first..self.width).step_by(self.columns).zip(&mut matrix) {
                *bits = cells[x / 64] >> (x % 64);
                if x % 64 != 0 {
                    *bits |= cells.get(x / 64 + 1).map_or(0, |next| next << (64 - x % 64));
                }
            }
            transpose(&mut matrix);
            (first..self.columns).zip(matrix).for_each(|(column, bits)| put(column, bits));
        }
    }

    /// The reverse of [`Layout::scatter`]. `cells` needs one word more than there are columns.
    pub(super) fn gather(&self, get: impl Fn(usize) -> u64, cells: &mut [u64]) {
        cells.fill(0);
        for first in (0..self.columns).step_by(64) {
            let mut matrix = [0; 64];
            (first..self.columns).zip(&mut matrix).for_each(|(column, bits)| *bits = get(column));
            if matrix == [0; 64] {
                continue;
            }
            transpose(&mut matrix);
            for (x, bits) in (first..self.width).step_by(self.columns).zip(matrix) {
                cells[x / 64] |= bits << (x % 64);
                if x % 64 != 0 {
                    cells[x / 64 + 1] |= bits >> (64 - x % 64);
                }
            }
        }
    }

    /// For each column, the bits that are cells and not padding.
    pub(super) fn masks(&self) -> Vec<u64> {
        (0..self.columns)
            .map(|column| u64::MAX >> (64 - (self.width - column).div_ceil(self.columns)))
            .collect()
    }
}

/// Swaps the off-diagonal quarters of the matrix, then those of each quarter, and so on.
fn transpose(matrix: &mut [u64; 64]) {
    fn swap<const SIDE: usize>(matrix: &mut [u64; 64]) {
        let low_halves = u64::MAX / ((1 << SIDE) + 1);
        for rows in matrix.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = rows.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIDE ^ *lower) & low_halves;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    for swap in [swap::<32>, swap::<16>, swap::<8>, swap::<4>, swap::<2>, swap::<1>] {
        swap(matrix);
    }
}
