//! A window on the universe, and the live cells that fall on each of its dots.

use std::borrow::Cow;

use crate::cells::{BLOCK_LEVEL, Block, Cells};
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

    #[inline]
    fn dot_at(cell: Point, shift: u32) -> Point {
        Point::new(cell.x >> shift, cell.y.saturating_sub(1) >> shift)
    }

    /// The column and row of the dot that holds `cell`. They may lie outside the window.
    #[inline]
    pub(crate) fn place(self, cell: Point) -> Point {
        let dot = Self::dot_at(cell, self.shift);
        Point::new(dot.x.saturating_sub(self.first.x), dot.y.saturating_sub(self.first.y))
    }

    /// The top left cell of the dot in this column and row.
    pub(crate) fn cell(self, column: i64, row: i64) -> Point {
        let dot = self.first.offset(column, row);
        let side = 1i64 << self.shift;
        Point::new(dot.x.saturating_mul(side), dot.y.saturating_mul(side).saturating_add(1))
    }

    pub(crate) fn area(self) -> Rect {
        Rect::spanning(
            self.cell(0, 0),
            self.cell(self.width as i64, self.height as i64).offset(-1, -1),
        )
    }

    /// Where the dot in this column and row is kept in a list of the window's dots.
    #[inline]
    pub(crate) fn index(self, place: Point) -> Option<usize> {
        let (column, row) = (usize::try_from(place.x).ok()?, usize::try_from(place.y).ok()?);
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }
}

/// The number of live cells on each dot, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Populations {
    /// For dots of up to 8x8 cells.
    Small(Vec<u8>),
    Large(Vec<f32>),
}

/// The live cells on each dot of a viewport.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Raster {
    pub(crate) viewport: Viewport,
    pub(crate) populations: Populations,
    /// For dots of one cell: each live cell's state, less one. Empty while all of those are 0.
    states_less_one: Vec<u8>,
}

impl Default for Raster {
    fn default() -> Self {
        Self::new(Viewport::default())
    }
}

impl Raster {
    pub(crate) fn new(viewport: Viewport) -> Self {
        let dots = viewport.width * viewport.height;
        let populations = match viewport.shift {
            ..=BYTE_SHIFT => Populations::Small(vec![0; dots]),
            _ => Populations::Large(vec![0.0; dots]),
        };
        Self { viewport, populations, states_less_one: Vec::new() }
    }

    pub(crate) fn of(cells: &Cells, viewport: Viewport) -> Self {
        let mut raster = Self::new(viewport);
        raster.add_cells(cells);
        raster
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.occupied().chunks(1024).all(|dots| dots.iter().fold(0, |any, dot| any | dot) == 0)
    }

    /// A byte for each dot, which is 0 only if the dot is empty.
    pub(crate) fn occupied(&self) -> Cow<'_, [u8]> {
        match &self.populations {
            Populations::Small(dots) => Cow::Borrowed(dots),
            Populations::Large(dots) => dots.iter().map(|&cells| u8::from(cells > 0.0)).collect(),
        }
    }

    /// Of the dot at `index`, if that is one cell.
    pub(crate) fn state(&self, index: usize) -> u8 {
        let is_occupied = match &self.populations {
            Populations::Small(dots) => dots[index] > 0,
            Populations::Large(dots) => dots[index] > 0.0,
        };
        self.states_less_one.get(index).unwrap_or(&0).saturating_add(is_occupied.into())
    }

    /// The same for every dot.
    pub(crate) fn states(&self) -> Vec<u8> {
        let mut states = self.occupied().into_owned();
        for (state, &less_one) in states.iter_mut().zip(&self.states_less_one) {
            *state = state.saturating_add(less_one);
        }
        states
    }

    pub(crate) fn add_cells(&mut self, cells: &Cells) {
        let viewport = self.viewport;
        cells.for_each_node(viewport.area(), viewport.shift, &mut |corner, node| {
            if viewport.shift < BLOCK_LEVEL {
                self.add_planes(corner, node.block(), node.planes());
            } else {
                self.add_population(corner, node.population());
            }
        });
    }

    /// For the cells of a square that is at least a block, and lies within the dot of `corner`.
    pub(crate) fn add_population(&mut self, corner: Point, population: u128) {
        if let Populations::Large(dots) = &mut self.populations
            && let Some(index) = self.viewport.index(self.viewport.place(corner))
        {
            dots[index] += population as f32;
        }
    }

    pub(crate) fn add_planes(&mut self, corner: Point, occupied: &Block, planes: &[Block]) {
        self.add_block(corner, occupied);
        if planes.is_empty() || self.viewport.shift > 0 {
            return;
        }
        self.states_less_one.resize(self.viewport.width * self.viewport.height, 0);
        for (y, &row) in occupied.iter().enumerate().filter(|&(_, &row)| row != 0) {
            let mut less_one = [0; 8];
            for (bit, plane) in planes.iter().enumerate() {
                for (sum, bytes) in less_one.iter_mut().zip(bits_as_bytes(plane[y] & row)) {
                    *sum |= u64::from_le_bytes(bytes) << bit;
                }
            }
            let less_one = less_one.map(u64::to_le_bytes);
            let start = corner.offset(0, y as i64);
            add_row(&mut self.states_less_one, self.viewport, start, less_one.as_flattened());
        }
    }

    pub(crate) fn add_block(&mut self, corner: Point, block: &Block) {
        let offset = self.offset_in_dot(corner);
        if offset == 0 {
            return self.add_rows(corner, block);
        }
        self.add_rows(corner.offset(-offset, 0), &block.map(|row| row << offset));
        self.add_rows(corner.offset(64 - offset, 0), &block.map(|row| row >> (64 - offset)));
    }

    /// Adds up to 64 cells of a row. The lowest bit is the cell at `start`.
    pub(crate) fn add_bits(&mut self, start: Point, bits: u64) {
        let offset = self.offset_in_dot(start);
        let aligned = u128::from(bits) << offset;
        self.add_rows(start.offset(-offset, 0), &[aligned as u64]);
        self.add_rows(start.offset(64 - offset, 0), &[(aligned >> 64) as u64]);
    }

    /// How far to the left a word must start, for no dot to begin in one word and end in the next.
    fn offset_in_dot(&self, start: Point) -> i64 {
        start.x & ((1 << self.viewport.shift.min(BLOCK_LEVEL)) - 1)
    }

    /// `start` has no [offset](Self::offset_in_dot).
    fn add_rows(&mut self, start: Point, rows: &[u64]) {
        let viewport = self.viewport;
        match (&mut self.populations, viewport.shift) {
            (Populations::Small(dots), 0) => for_each_band(start, rows, 1, |start, band| {
                let cells = bits_as_bytes(band[0]);
                add_row(dots, viewport, start, cells.as_flattened());
            }),
            (Populations::Small(dots), 1) => add_squares::<4>(dots, viewport, start, rows),
            (Populations::Small(dots), 2) => add_squares::<2>(dots, viewport, start, rows),
            (Populations::Small(dots), _) => add_squares::<1>(dots, viewport, start, rows),
            (Populations::Large(dots), shift) => for_each_band(start, rows, 8, |start, band| {
                let squares = count_squares::<1>(band);
                let squares = squares.as_flattened();
                let first = viewport.place(start);
                let squares_in_dot = 1 << (shift.min(BLOCK_LEVEL) - BYTE_SHIFT);
                for (x, squares) in (0..).zip(squares.chunks(squares_in_dot)) {
                    if let Some(index) = viewport.index(first.offset(x, 0)) {
                        dots[index] +=
                            f32::from(squares.iter().map(|&n| u16::from(n)).sum::<u16>());
                    }
                }
            }),
        }
    }
}

/// The shift at which a dot is as wide as a byte of a row.
const BYTE_SHIFT: u32 = 3;
const EACH_BYTE: u64 = u64::MAX / 0xff;

/// Cuts `rows` where dots of this height end, and leaves out the bands that are empty.
#[inline]
fn for_each_band(
    mut start: Point,
    rows: &[u64],
    height: usize,
    mut visit: impl FnMut(Point, &[u64]),
) {
    let above = start.y.wrapping_sub(1).rem_euclid(height as i64) as usize;
    let (first, rest) = rows.split_at((height - above).min(rows.len()));
    for band in std::iter::once(first).chain(rest.chunks(height)) {
        if band.iter().any(|&row| row != 0) {
            visit(start, band);
        }
        start = start.offset(0, band.len() as i64);
    }
}

/// For dots of which `PER_BYTE` fit side by side in a byte.
fn add_squares<const PER_BYTE: usize>(
    dots: &mut [u8],
    viewport: Viewport,
    start: Point,
    rows: &[u64],
) {
    for_each_band(start, rows, 8 / PER_BYTE, |start, band| {
        add_row(dots, viewport, start, count_squares::<PER_BYTE>(band).as_flattened());
    });
}

/// The cells of `band` in each square, from the left. Eight squares are counted in one word.
#[inline]
fn count_squares<const PER_BYTE: usize>(band: &[u64]) -> [[u8; PER_BYTE]; 8] {
    let side = 8 / PER_BYTE;
    let first_square = EACH_BYTE * ((1 << side) - 1);
    let mut sums = [0; PER_BYTE];
    for &row in band {
        // Each square's bits come to hold their own sum.
        let mut fields = row;
        for (width, mask) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
            if width < side {
                fields = (fields & (EACH_BYTE * mask)) + ((fields >> width) & (EACH_BYTE * mask));
            }
        }
        for (square, sum) in sums.iter_mut().enumerate() {
            *sum += (fields >> (square * side)) & first_square;
        }
    }
    let sums = sums.map(u64::to_le_bytes);
    std::array::from_fn(|byte| std::array::from_fn(|square| sums[square][byte]))
}

/// Each bit as a byte of 0 or 1, eight to a word.
#[inline]
fn bits_as_bytes(bits: u64) -> [[u8; 8]; 8] {
    static SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte >> 1] << 8 | (byte as u64 & 1);
            byte += 1;
        }
        table
    };
    let mut words = [[0; 8]; 8];
    for (byte, word) in words.iter_mut().enumerate() {
        *word = SPREAD[usize::from((bits >> (8 * byte)) as u8)].to_le_bytes();
    }
    words
}

/// Adds `values` to the dots from that of the cell `start` rightwards, as far as they are in view.
#[inline(always)]
fn add_row(dots: &mut [u8], viewport: Viewport, start: Point, values: &[u8]) {
    let add = |dots: &mut [u8], values: &[u8]| {
        dots.iter_mut().zip(values).for_each(|(dot, &value)| *dot = dot.wrapping_add(value));
    };
    let place = viewport.place(start);
    let column = place.x.max(0);
    let Some(index) = viewport.index(Point::new(column, place.y)) else { return };
    let room = viewport.width - column as usize;
    if place.x >= 0 && room >= values.len() {
        // The usual case has a length that the compiler knows.
        add(&mut dots[index..][..values.len()], values);
    } else if let Ok(hidden) = usize::try_from(column.abs_diff(place.x)) {
        add(&mut dots[index..][..room], values.get(hidden..).unwrap_or_default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_and_rows_at_any_offset_are_counted_on_their_own_dots() {
        let mut block: Block =
            std::array::from_fn(|y| (y as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        block[30..50].fill(u64::MAX);
        for shift in 0..9 {
            for corner in
                [(0, 1), (-64, -63), (-37, -22), (-3, 6), (5, -60)].map(|(x, y)| Point::new(x, y))
            {
                let viewport = Viewport::around(Point::new(3, 2), 75 >> shift | 3, 9, shift);
                let mut expected = vec![0.0; viewport.width * viewport.height];
                let mut by_rows = Raster::new(viewport);
                for (y, &row) in (0..).zip(&block) {
                    by_rows.add_bits(corner.offset(0, y), row);
                    let places =
                        crate::cells::ones(row).map(|x| viewport.place(corner.offset(x as i64, y)));
                    places
                        .filter_map(|place| viewport.index(place))
                        .for_each(|dot| expected[dot] += 1.0);
                }
                let mut raster = Raster::new(viewport);
                raster.add_block(corner, &block);
                assert_eq!(raster, by_rows);
                let found = match raster.populations {
                    Populations::Small(dots) => dots.into_iter().map(f32::from).collect(),
                    Populations::Large(dots) => dots,
                };
                assert_eq!(found, expected, "shift {shift} at {corner}");
            }
        }
    }

    #[test]
    fn a_dot_of_one_cell_has_its_state() {
        let area = Rect::at(Point::new(-70, -1), 141, 3);
        let mut cells = Cells::default();
        for (cell, state) in area.grown(1).points().zip((0..=u8::MAX).cycle()) {
            cells = cells.with_state(cell, state);
        }
        let expected: Vec<_> = area.points().map(|cell| cells.state(cell)).collect();
        assert_eq!(Raster::of(&cells, Viewport::covering(area, 0)).states(), expected);
    }
}
