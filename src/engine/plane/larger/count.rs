//! Counts the live neighbours of the cells in a window, one strip of columns at a time.
//!
//! The count of a span is the difference of two running sums along its row. A square also keeps
//! a running sum down the strip, so its cost does not depend on its size. Sums may wrap around:
//! their differences are still right, since every count fits its type.

use bytemuck::Pod;

use super::stencil::{Span, Stencil};
use super::tile::STRIP;
use super::window::{Window, strip_at};

/// An unsigned integer, with arithmetic that wraps.
pub(super) trait Count: Pod + Ord + From<u8> {
    fn truncating(count: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! impl_count {
    ($($integer:ty),*) => {$(
        impl Count for $integer {
            #[inline(always)]
            fn truncating(count: u32) -> Self {
                count as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

impl_count!(u8, u16, u32);

/// Working memory, for counts of any type.
#[derive(Default)]
pub(super) struct Sums {
    along_rows: Vec<u32>,
    counts: Vec<u32>,
}

pub(super) struct Counter<'a, C> {
    stencil: &'a Stencil,
    window: &'a Window,
    /// For each cell of the window, the live cells to its left. A small square does without.
    along_rows: &'a [C],
    counts: &'a mut [[C; STRIP]],
}

/// Up to this range, adding a square's columns one by one is faster than running sums.
const LARGEST_SMALL_RANGE: usize = 12;

impl<'a, C: Count> Counter<'a, C> {
    #[inline(always)]
    pub(super) fn new(stencil: &'a Stencil, window: &'a Window, sums: &'a mut Sums) -> Self {
        let is_small_square = stencil.is_square && stencil.range <= LARGEST_SMALL_RANGE;
        let length = if is_small_square { 0 } else { window.cells().len() };
        let along_rows = room::<C>(&mut sums.along_rows, length);
        for row in 0..length / window.stride {
            let start = row * window.stride;
            let cells = &window.cells()[start..start + window.width];
            let mut sum = C::from(0);
            along_rows[start] = sum;
            for (target, &cell) in along_rows[start + 1..].iter_mut().zip(cells) {
                sum = sum.plus(cell.into());
                *target = sum;
            }
        }
        let (counts, _) = room(&mut sums.counts, window.height * STRIP).as_chunks_mut();
        Self { stencil, window, along_rows, counts }
    }

    /// The counts of each row of the strip that starts `x` columns inside the window's margin.
    /// `parity` is that of x + y for its first cell.
    #[inline(always)]
    pub(super) fn strip(&mut self, x: usize, parity: usize) -> &[[C; STRIP]] {
        let height = self.window.height - 2 * self.stencil.range;
        if self.stencil.is_square {
            self.count_rows_of_square(x);
            self.add_rows_of_square(height);
        } else {
            for y in 0..height {
                self.counts[y] = self.count_shape(y * self.window.stride + x, parity + y);
            }
        }
        &self.counts[..height]
    }

    #[inline(always)]
    fn count_rows_of_square(&mut self, x: usize) {
        let side = 2 * self.stencil.range + 1;
        if !self.along_rows.is_empty() {
            for (y, counts) in self.counts.iter_mut().enumerate() {
                let start = y * self.window.stride + x;
                *counts = strip_at(self.along_rows, start + side);
                subtract(counts, strip_at(self.along_rows, start));
            }
            return;
        }
        // The commonest ranges get unrolled loops.
        match side {
            5 => self.add_columns(x, 5),
            7 => self.add_columns(x, 7),
            9 => self.add_columns(x, 9),
            11 => self.add_columns(x, 11),
            _ => self.add_columns(x, side),
        }
    }

    #[inline(always)]
    fn add_columns(&mut self, x: usize, side: usize) {
        let cells = self.window.cells();
        let stride = self.window.stride;
        for (y, counts) in self.counts.iter_mut().enumerate() {
            let row = &cells[y * stride + x..][..STRIP + side - 1];
            let mut sum = [0; STRIP];
            for dx in 0..side {
                add(&mut sum, strip_at(row, dx));
            }
            for lane in 0..STRIP {
                counts[lane] = sum[lane].into();
            }
        }
    }

    /// Replaces the count of each row by that of the square whose top row it is.
    #[inline(always)]
    fn add_rows_of_square(&mut self, height: usize) {
        let further_rows = 2 * self.stencil.range;
        let mut sum = [C::from(0); STRIP];
        for &row in &self.counts[..further_rows] {
            add(&mut sum, row);
        }
        for y in 0..height {
            add(&mut sum, self.counts[y + further_rows]);
            let top = std::mem::replace(&mut self.counts[y], sum);
            subtract(&mut sum, top);
        }
    }

    #[inline(always)]
    fn count_shape(&self, corner: usize, parity: usize) -> [C; STRIP] {
        let mut counts = self.count_spans(corner, &self.stencil.spans);
        if let Some(spans) = &self.stencil.flipped_spans {
            let flipped = self.count_spans(corner, spans);
            for lane in 0..STRIP {
                counts[lane] = if (lane + parity) % 2 == 1 { flipped[lane] } else { counts[lane] };
            }
        }
        counts
    }

    #[inline(always)]
    fn count_spans(&self, corner: usize, spans: &[Span]) -> [C; STRIP] {
        let mut counts = [C::from(0); STRIP];
        for span in spans {
            let row = corner + usize::from(span.row) * self.window.stride;
            add(&mut counts, strip_at(self.along_rows, row + usize::from(span.end)));
            subtract(&mut counts, strip_at(self.along_rows, row + usize::from(span.start)));
        }
        counts
    }
}

#[inline(always)]
fn room<C: Count>(words: &mut Vec<u32>, length: usize) -> &mut [C] {
    let word_count = (length * size_of::<C>()).div_ceil(size_of::<u32>());
    if words.len() < word_count {
        words.resize(word_count, 0);
    }
    &mut bytemuck::cast_slice_mut(words)[..length]
}

#[inline(always)]
fn add<C: Count>(sum: &mut [C; STRIP], other: [C; STRIP]) {
    for lane in 0..STRIP {
        sum[lane] = sum[lane].plus(other[lane]);
    }
}

#[inline(always)]
fn subtract<C: Count>(sum: &mut [C; STRIP], other: [C; STRIP]) {
    for lane in 0..STRIP {
        sum[lane] = sum[lane].minus(other[lane]);
    }
}
