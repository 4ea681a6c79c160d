//! The cells just outside a grid whose edges are twisted or shifted.
//!
//! Each side of the ring is one of the grid's own edges, perhaps mirrored and rotated. Rows are
//! copied 64 cells at a time. A column has one cell in each lane, so it goes by way of bytes.
//! The ring is one cell thick, so the layout of such a grid has a depth of 1.

use super::kernel::{RowEnds, Slab};
use super::layout::{Layout, RowPlace};
use crate::engine::kernel::vector::{Isa, LANES, Plain, Vector, Vectorised, Word};
use crate::engine::memory;
use crate::geometry::Point;
use crate::limits::Limit;
use crate::rule::{Edges, Grid};

pub(super) struct Ring {
    layout: Layout,
    row_ends: RowEnds,
    masks: Vec<u64>,
    /// The lines above and below the grid.
    ends: [RowPlace; 2],
    joins: Joins,
    /// The cells that the corners stand for: top left, top right, bottom left, bottom right.
    corners: [(RowPlace, isize); 4],
    /// The columns left and right of the grid, from row -1 to the row below the last band.
    sides: [Vec<u8>; 2],
    /// One row's lanes, on their way to an end.
    lanes: Vec<u64>,
    /// One slab's part of a column, on its way: a byte for each row, and in it a bit for each lane.
    bytes: Vec<u8>,
    isa: Isa,
}

enum Joins {
    Opposite {
        ends: [Order; 2],
        /// `None` if the sides simply wrap, which the kernel sees to.
        sides: Option<[Order; 2]>,
    },
    Sphere,
}

/// How a side of the ring runs along the edge that it copies.
#[derive(Clone, Copy)]
struct Order {
    first: usize,
    is_mirrored: bool,
}

impl Order {
    /// `source` gives the position on the edge for a position on the ring.
    fn new(length: usize, source: impl Fn(isize) -> usize) -> Self {
        let first = source(0);
        Self { first, is_mirrored: length > 1 && source(1) != (first + 1) % length }
    }

    fn arrange(self, cells: &mut [u8]) {
        if self.is_mirrored {
            cells.reverse();
            cells.rotate_right(self.first + 1);
        } else {
            cells.rotate_left(self.first);
        }
    }
}

impl Ring {
    /// `None` if the edges are dead or simply wrap.
    pub(super) fn new(grid: Grid, layout: Layout, isa: Isa) -> Result<Option<Self>, Limit> {
        if matches!(grid.edges, Edges::Dead | Edges::WRAP) {
            return Ok(None);
        }
        let (width, height) = (layout.width as isize, layout.height as isize);
        let origin = grid.rect().corner();
        let source = |x: isize, y: isize| {
            let Point { x, y } = grid.resolve(origin.offset(x as i64, y as i64)).unwrap_or(origin);
            ((x - origin.x) as usize, (y - origin.y) as usize)
        };
        let joins = if grid.edges == Edges::Sphere {
            Joins::Sphere
        } else {
            let ends = [-1, height].map(|y| Order::new(layout.width, |x| source(x, y).0));
            let sides = [-1, width].map(|x| Order::new(layout.height, |y| source(x, y).1));
            Joins::Opposite { ends, sides: (!grid.edges.sides_wrap()).then_some(sides) }
        };
        let corners = [(-1, -1), (width, -1), (-1, height), (width, height)].map(|(x, y)| {
            let (x, y) = source(x, y);
            (layout.line(y), x as isize)
        });
        let top = layout.line(0);
        let bottom = layout.line(layout.height - 1);
        let side = || memory::filled(0, layout.slabs * LANES * layout.band_height + 2);
        Ok(Some(Self {
            layout,
            row_ends: RowEnds::new(&layout, grid.edges),
            masks: layout.masks(),
            ends: [
                RowPlace { row: top.row - 1, ..top },
                RowPlace { row: bottom.row + 1, ..bottom },
            ],
            joins,
            corners,
            sides: [side()?, side()?],
            lanes: memory::filled(0, layout.columns)?,
            bytes: memory::filled(0, layout.band_height + 2)?,
            isa,
        }))
    }

    pub(super) fn fill(&mut self, slabs: &mut [Slab]) {
        let Layout { width, height, .. } = self.layout;
        // The top and bottom come first, because filling their row ends clears the sides.
        match self.joins {
            Joins::Opposite { ends, sides } => {
                self.copy_row(slabs, height - 1, ends[0], self.ends[0]);
                self.copy_row(slabs, 0, ends[1], self.ends[1]);
                let Some(orders) = sides else { return };
                for (side, x) in [width - 1, 0].into_iter().enumerate() {
                    self.read_column(slabs, x, side);
                    orders[side].arrange(&mut self.sides[side][1..=height]);
                }
            }
            Joins::Sphere => {
                for (side, edge) in [0, width - 1].into_iter().enumerate() {
                    self.read_column(slabs, edge, side);
                    self.exchange_with_row(slabs, edge, side);
                    self.write_end(slabs, self.ends[side]);
                }
            }
        }
        for (corner, &(line, x)) in self.corners.iter().enumerate() {
            let (word, bit) = self.layout.place(x);
            let cell = self.row(slabs, line)[word].0[line.lane] >> bit & 1;
            self.sides[corner % 2][corner / 2 * (height + 1)] = cell as u8;
        }
        self.write_column(slabs, -1, 0);
        self.write_column(slabs, width as isize, 1);
    }

    fn row<'a>(&self, slabs: &'a mut [Slab], line: RowPlace) -> &'a mut [Word] {
        let stride = self.layout.stride();
        &mut slabs[line.slab].words[line.row * stride..][..stride]
    }

    fn copy_row(&mut self, slabs: &mut [Slab], y: usize, order: Order, end: RowPlace) {
        let (width, columns) = (self.layout.width as i64, self.layout.columns as i64);
        let line = self.layout.line(y);
        let row = self.row(slabs, line);
        // The cells `x`, `x + columns` and so on share a lane. Those outside the grid are dead.
        let lane_from = |x: i64| {
            let column = x.rem_euclid(columns) as usize;
            let bits = row[1 + column].0[line.lane] & self.masks[column];
            match x.div_euclid(columns) {
                bit @ 0..64 => bits >> bit,
                bit @ -63..0 => bits << -bit,
                _ => 0,
            }
        };
        for (column, bits) in (0..).zip(&mut self.lanes) {
            // The second term holds the cells that lie past the end of the row, and wrap.
            *bits = if order.is_mirrored {
                let x = order.first as i64 - column - 63 * columns;
                (lane_from(x) | lane_from(x + width)).reverse_bits()
            } else {
                let x = order.first as i64 + column;
                lane_from(x) | lane_from(x - width)
            };
        }
        self.write_end(slabs, end);
    }

    /// Moves a side's cells into `lanes`, and puts those of row `y` in their place.
    fn exchange_with_row(&mut self, slabs: &mut [Slab], y: usize, side: usize) {
        let line = self.layout.line(y);
        let row = &self.row(slabs, line)[1..];
        self.lanes.fill(0);
        let cells = &mut self.sides[side][1..=self.layout.height];
        for (bit, cells) in cells.chunks_mut(self.layout.columns).enumerate() {
            for ((cell, bits), word) in cells.iter_mut().zip(&mut self.lanes).zip(row) {
                *bits |= u64::from(*cell) << bit;
                *cell = (word.0[line.lane % LANES] >> bit & 1) as u8;
            }
        }
    }

    fn write_end(&self, slabs: &mut [Slab], end: RowPlace) {
        let row = self.row(slabs, end);
        for (word, &bits) in row[1..].iter_mut().zip(&self.lanes) {
            word.0[end.lane % LANES] = bits;
        }
        self.row_ends.fill::<Plain>(row);
    }

    fn read_column(&mut self, slabs: &[Slab], x: usize, side: usize) {
        let band_height = self.layout.band_height;
        let (word, bit) = self.layout.place(x as isize);
        for (index, slab) in slabs.iter().enumerate() {
            let words = &slab.words[self.layout.stride() + word..];
            let bytes = &mut self.bytes[..band_height];
            self.isa.run(ReadBits { words, stride: self.layout.stride(), bit, bytes });
            let cells = &mut self.sides[side][1 + index * LANES * band_height..];
            for (lane, band) in cells.chunks_mut(band_height).take(LANES).enumerate() {
                for (cell, byte) in band.iter_mut().zip(&self.bytes) {
                    *cell = u8::from(byte & 1 << lane != 0);
                }
            }
        }
    }

    fn write_column(&mut self, slabs: &mut [Slab], x: isize, side: usize) {
        let band_height = self.layout.band_height;
        let (word, bit) = self.layout.place(x);
        for (index, slab) in slabs.iter_mut().enumerate() {
            let cells = &self.sides[side][index * LANES * band_height..];
            self.bytes.fill(0);
            for lane in (0..LANES).rev() {
                for (byte, cell) in self.bytes.iter_mut().zip(&cells[lane * band_height..]) {
                    *byte = *byte << 1 | cell;
                }
            }
            let words = &mut slab.words[word..];
            self.isa.run(WriteBits {
                words,
                stride: self.layout.stride(),
                bit,
                bytes: &self.bytes,
            });
        }
    }
}

/// Gathers one bit of each lane into a byte, for every `stride`th word.
struct ReadBits<'a> {
    words: &'a [Word],
    stride: usize,
    bit: u32,
    bytes: &'a mut [u8],
}

impl Vectorised for ReadBits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (row, byte) in self.bytes.iter_mut().enumerate() {
            let cells = V::load(&self.words[row * self.stride]).and(V::splat(1 << self.bit));
            *byte = !cells.zero_lanes() as u8;
        }
    }
}

/// The reverse of [`ReadBits`].
struct WriteBits<'a> {
    words: &'a mut [Word],
    stride: usize,
    bit: u32,
    bytes: &'a [u8],
}

impl Vectorised for WriteBits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (row, &byte) in self.bytes.iter().enumerate() {
            let mut cells = Word::default();
            for lane in 0..LANES {
                cells.0[lane] = u64::from(byte) >> lane;
            }
            let word = &mut self.words[row * self.stride];
            let moved = V::load(&cells).shl(self.bit);
            *word = V::splat(1 << self.bit).select(moved, V::load(word)).word();
        }
    }
}
