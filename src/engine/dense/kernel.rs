//! The in-place vector stepper.
//!
//! [`sweep`] moves along a few rows at once. It adds each column's cells in threes, top to bottom,
//! and keeps the sums of the last two columns in registers. By the time a word is overwritten,
//! everything beside it has thus been read. Only the row below will want the old values, so they
//! are kept in one row of scratch. With AVX-512 a word of 512 cells costs nine instructions.
//!
//! A grid that is larger than the cache would be read from memory for every generation. So
//! several generations travel down the slab together, each one group of rows behind the last.

use super::halo::Halo;
use super::layout::{GROUP, Layout};
use crate::engine::logic::{Kernel, Logic};
use crate::engine::vector::{Sum, Vector, Word};

/// One thread's share of the grid. See [`super::layout`].
pub(super) struct Slab {
    pub(super) words: Vec<Word>,
    /// One row for each generation in flight: what the row above its next group used to be.
    pub(super) scratch: Vec<Word>,
    pub(super) halo: Halo,
    /// The rows and lanes that lie just beyond a dead edge.
    pub(super) dead_lines: Vec<(usize, usize)>,
}

pub(super) struct Pass<'a> {
    pub(super) slab: &'a mut Slab,
    pub(super) layout: &'a Layout,
    pub(super) seam: Seam,
    /// At most the layout's depth.
    pub(super) generations: usize,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) {
        let Self { slab, layout, seam, generations } = self;
        let (stride, groups) = (layout.stride(), (layout.rows - 2) / GROUP);
        for generation in 0..generations {
            slab.scratch[generation * stride..][..stride].copy_from_slice(&slab.words[..stride]);
        }
        for front in 0..groups + generations - 1 {
            for generation in (front + 1).saturating_sub(groups)..generations.min(front + 1) {
                let first = 1 + (front - generation) * GROUP;
                let rows = &mut slab.words[first * stride..][..(GROUP + 1) * stride];
                let above = &mut slab.scratch[generation * stride..][..stride];
                if V::ROOMY {
                    sweep::<V, L, GROUP>(above, rows, logic[generation % 2]);
                } else {
                    for row in 0..GROUP {
                        sweep::<V, L, 1>(above, &mut rows[row * stride..], logic[generation % 2]);
                    }
                }
                for row in 0..GROUP {
                    seam.close::<V>(&mut rows[row * stride..][..stride]);
                }
                for &(row, lane) in
                    slab.dead_lines.iter().filter(|(row, _)| (first..first + GROUP).contains(row))
                {
                    rows[(row - first) * stride..][..stride]
                        .iter_mut()
                        .for_each(|word| word.0[lane] = 0);
                }
            }
        }
    }
}

/// Advances the first `N` of `rows`, and leaves the old values of the last of them in `above`.
#[inline(always)]
fn sweep<V: Vector, L: Logic, const N: usize>(
    above: &mut [Word],
    mut rows: &mut [Word],
    logic: &L,
) {
    let stride = above.len();
    let mut own: [&mut [Word]; N] = std::array::from_fn(|_| Default::default());
    for row in &mut own {
        (*row, rows) = rows.split_at_mut(stride);
    }
    let below = &rows[..stride];
    let (mut left, _) = column::<V, N>(above, &own, below, 0);
    let (mut middle, mut cells) = column::<V, N>(above, &own, below, 1);
    for x in 2..stride {
        let (right, next_cells) = column::<V, N>(above, &own, below, x);
        for y in 0..N {
            own[y][x - 1] = logic.next([left[y], middle[y], right[y]], cells[y]).word();
        }
        (left, middle, cells) = (middle, right, next_cells);
    }
}

/// Reads column `x`: each cell's sum with the cells above and below it, and the cells themselves.
#[inline(always)]
fn column<V: Vector, const N: usize>(
    above: &mut [Word],
    own: &[&mut [Word]; N],
    below: &[Word],
    x: usize,
) -> ([Sum<V>; N], [V; N]) {
    let (mut upper, mut cell) = (V::load(&above[x]), V::load(&own[0][x]));
    let (mut sums, mut cells) = ([Sum { low: cell, high: cell }; N], [cell; N]);
    for y in 0..N {
        let lower = V::load(if y + 1 < N { &own[y + 1][x] } else { &below[x] });
        (sums[y], cells[y]) = (V::sum(upper, lower, cell), cell);
        (upper, cell) = (cell, lower);
    }
    above[x] = upper.word();
    (sums, cells)
}

/// What it takes to give the two ends of a row their neighbours.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    /// The word and bit of the last cell. The same bit of the next word lies beyond the edge.
    last: (usize, u32),
    /// 1 if the edges wrap, else 0.
    wraps: u64,
}

impl Seam {
    pub(super) fn new(layout: &Layout, wraps: bool) -> Self {
        Self { last: layout.place(layout.width as isize - 1), wraps: wraps.into() }
    }

    #[inline(always)]
    pub(super) fn close<V: Vector>(self, row: &mut [Word]) {
        let ((word, bit), end, wraps) = (self.last, row.len() - 1, V::splat(self.wraps));
        let first = V::load(&row[1]);
        row[0] = V::load(&row[end - 1]).shl(1).or(V::load(&row[word]).shr(bit).and(wraps)).word();
        row[end] = first.shr(1).word();
        row[word + 1] =
            V::splat(1 << bit).select(first.and(wraps).shl(bit), V::load(&row[word + 1])).word();
    }
}
