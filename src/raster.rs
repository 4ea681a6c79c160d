//! A window on the universe, and the live cells that fall on each of its dots.

use crate::cells::{BLOCK_LEVEL, Block, Cells, ones, state_in};
use crate::geometry::{Point, Rect};

/// A rectangle of square dots, each `2^shift` cells on a side.
///
/// Dots are numbered across the whole plane, so that they stay put when the window moves, and
/// they line up with the nodes of [`Cells`], so that a large dot is one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// The top left dot.
    pub(crate) first: Point,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) shift: u32,
}

impl Viewport {
    /// Far enough out for the world to be two dots wide.
    pub(crate) const MAX_SHIFT: u32 = 62;

    /// The window of this size with the dot of `cell` in the middle.
    pub(crate) fn around(cell: Point, width: usize, height: usize, shift: u32) -> Self {
        let first = Self::dot_at(cell, shift).offset(-(width as i64 / 2), -(height as i64 / 2));
        Self { first, width, height, shift }
    }

    /// The smallest window that shows all of `area`.
    pub(crate) fn covering(area: Rect, shift: u32) -> Self {
        let last = Self::dot_at(Point::new(area.right, area.bottom), shift);
        let dots = Rect::spanning(Self::dot_at(area.corner(), shift), last);
        Self {
            first: dots.corner(),
            width: dots.width() as usize,
            height: dots.height() as usize,
            shift,
        }
    }

    fn dot_at(cell: Point, shift: u32) -> Point {
        Point::new(cell.x >> shift, cell.y.saturating_sub(1) >> shift)
    }

    /// The column and row of the dot that holds `cell`. They may lie outside the window.
    pub(crate) fn place(self, cell: Point) -> Point {
        let dot = Self::dot_at(cell, self.shift);
        Point::new(dot.x.saturating_sub(self.first.x), dot.y.saturating_sub(self.first.y))
    }

    /// The top left cell of the dot in this column and row.
    pub(crate) fn cell(self, column: i64, row: i64) -> Point {
        let (dot, side) = (self.first.offset(column, row), 1i64 << self.shift);
        Point::new(dot.x.saturating_mul(side), dot.y.saturating_mul(side).saturating_add(1))
    }

    pub(crate) fn area(self) -> Rect {
        Rect::spanning(
            self.cell(0, 0),
            self.cell(self.width as i64, self.height as i64).offset(-1, -1),
        )
    }

    /// Where the dot in this column and row is kept in a list of the window's dots.
    pub(crate) fn index(self, place: Point) -> Option<usize> {
        let (column, row) = (usize::try_from(place.x).ok()?, usize::try_from(place.y).ok()?);
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }
}

/// The number of live cells on each dot of a viewport, in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Raster {
    pub(crate) viewport: Viewport,
    pub(crate) counts: Vec<f32>,
    /// For dots of one cell: the states above 1, and 0 for the rest. Empty while there are none.
    pub(crate) states: Vec<u8>,
}

impl Raster {
    pub(crate) fn new(viewport: Viewport) -> Self {
        Self { viewport, counts: vec![0.0; viewport.width * viewport.height], states: Vec::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.counts.iter().all(|&count| count == 0.0)
    }

    pub(crate) fn of(cells: &Cells, viewport: Viewport) -> Self {
        let mut raster = Self::new(viewport);
        raster.add_cells(cells);
        raster
    }

    pub(crate) fn add_cells(&mut self, cells: &Cells) {
        let Viewport { shift, .. } = self.viewport;
        cells.for_each_node(self.viewport.area(), shift, &mut |corner, node| match shift {
            BLOCK_LEVEL.. => self.add(corner, node.population() as f32),
            _ => self.add_planes(corner, node.block(), node.planes()),
        });
    }

    pub(crate) fn add_block(&mut self, corner: Point, block: &Block) {
        for (y, &bits) in (0..).zip(block) {
            self.add_bits(corner.offset(0, y), bits);
        }
    }

    pub(crate) fn add_planes(&mut self, corner: Point, occupied: &Block, planes: &[Block]) {
        self.add_block(corner, occupied);
        if planes.is_empty() || self.viewport.shift > 0 {
            return;
        }
        self.states.resize(self.counts.len(), 0);
        for (y, &row) in occupied.iter().enumerate() {
            let above_one = planes.iter().fold(0, |bits, plane| bits | plane[y]);
            for x in ones(row & above_one) {
                let place = self.viewport.place(corner.offset(x as i64, y as i64));
                if let Some(index) = self.viewport.index(place) {
                    self.states[index] = state_in(planes, x, y);
                }
            }
        }
    }

    /// Of the dot at `index`, if that is one cell.
    pub(crate) fn state(&self, index: usize) -> u8 {
        let above_one = self.states.get(index).copied().unwrap_or(0);
        above_one.max(u8::from(self.counts[index] > 0.0))
    }

    /// Adds up to 64 cells of a row. The lowest bit is the cell at `start`.
    pub(crate) fn add_bits(&mut self, start: Point, mut bits: u64) {
        let side = 1i64 << self.viewport.shift;
        while bits != 0 {
            let first = bits.trailing_zeros();
            let cell = start.offset(first.into(), 0);
            let rest_of_dot = (side - (cell.x & (side - 1))).min(64);
            let on_dot = bits & (u64::MAX >> (64 - rest_of_dot) << first);
            self.add(cell, on_dot.count_ones() as f32);
            bits ^= on_dot;
        }
    }

    fn add(&mut self, cell: Point, count: f32) {
        if let Some(index) = self.viewport.index(self.viewport.place(cell)) {
            self.counts[index] += count;
        }
    }
}
