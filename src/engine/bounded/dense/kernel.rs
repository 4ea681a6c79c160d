//! The in-place vector stepper.
//!
//! [`sweep`] moves along a few rows at once. It adds each column's cells in threes, top to bottom,
//! and keeps the sums of the last two columns in registers. By the time a word is overwritten,
//! everything beside it has thus been read. Only the row below will want the old values, so they
//! are kept in one row of scratch. With AVX-512 a word of 512 cells costs nine instructions.
//! Without its three-input gates, rows and columns are taken in pairs that share half of each
//! adder, which brings 23 gates down to 16.5.
//!
//! A grid that is larger than the cache would be read from memory for every generation. So
//! several generations travel down the slab together, each one group of rows behind the last.

use super::halo::Halo;
use super::layout::{GROUP, Layout};
use crate::engine::kernel::gates::Interpreter;
use crate::engine::kernel::logic::{Kernel, Logic, Method, SumLogic};
use crate::engine::kernel::vector::{Sum, Vector, Word};
use crate::rule::Edges;

/// One thread's share of the grid. See [`crate::engine::bounded::dense::layout`].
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
    pub(super) row_ends: RowEnds,
    pub(super) copied_rows: CopiedRows,
    /// At most the layout's depth, unless the slab needs nothing from outside.
    pub(super) generations: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CopiedRows {
    Fresh,
    Stale,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) {
        let Self { slab, layout, row_ends, copied_rows, generations } = self;
        for done in (0..generations).step_by(layout.depth) {
            if copied_rows == CopiedRows::Stale {
                slab.halo.unpack::<V>(&mut slab.words, layout);
            }
            let logic = [logic[done % 2], logic[1 - done % 2]];
            let generations = layout.depth.min(generations - done);
            // Small grids of 65 to 256 columns, as on a screen, are unrolled for a constant stride.
            match (logic[0].method(), generations, layout.stride()) {
                (Method::Sums(_), 1, 4) => descend::<V, L>(slab, 4, row_ends, 1, logic),
                (Method::Sums(_), 1, 5) => descend::<V, L>(slab, 5, row_ends, 1, logic),
                (Method::Sums(_), 1, 6) => descend::<V, L>(slab, 6, row_ends, 1, logic),
                (_, _, stride) => descend::<V, L>(slab, stride, row_ends, generations, logic),
            }
        }
    }
}

/// Takes as many generations as the layout's depth, or fewer, down the slab together.
#[inline(always)]
fn descend<V: Vector, L: Logic>(
    slab: &mut Slab,
    stride: usize,
    row_ends: RowEnds,
    generations: usize,
    logic: [&L; 2],
) {
    let groups = (slab.words.len() / stride - 2) / GROUP;
    for generation in 0..generations {
        slab.scratch[generation * stride..][..stride].copy_from_slice(&slab.words[..stride]);
    }
    for front in 0..groups + generations - 1 {
        for generation in (front + 1).saturating_sub(groups)..generations.min(front + 1) {
            let first = 1 + (front - generation) * GROUP;
            let rows = &mut slab.words[first * stride..][..(GROUP + 1) * stride];
            let above = &mut slab.scratch[generation * stride..][..stride];
            match logic[generation % 2].method() {
                Method::Sums(logic) => advance_by_sums::<V>(above, rows, row_ends, logic),
                Method::Gates(gates) => {
                    sweep_by_gates::<V>(above, rows, gates);
                    row_ends.fill_group::<V>(rows, stride);
                }
            }
            for &(row, lane) in &slab.dead_lines {
                if (first..first + GROUP).contains(&row) {
                    let row = &mut rows[(row - first) * stride..][..stride];
                    row.iter_mut().for_each(|word| word.0[lane] = 0);
                }
            }
        }
    }
}

#[inline(always)]
fn advance_by_sums<V: Vector>(
    above: &mut [Word],
    rows: &mut [Word],
    row_ends: RowEnds,
    logic: &impl SumLogic,
) {
    if V::Part::HAS_MANY_REGISTERS {
        sweep_group::<V, _, GROUP>(above, rows, logic);
    } else {
        sweep_group::<V, _, 2>(above, rows, logic);
    }
    row_ends.fill_group::<V>(rows, above.len());
}

/// Advances a group of rows, `N` at a time: as many as there are registers for.
#[inline(always)]
fn sweep_group<V: Vector, L: SumLogic, const N: usize>(
    above: &mut [Word],
    rows: &mut [Word],
    logic: &L,
) {
    for row in (0..GROUP).step_by(N) {
        for part in 0..V::PARTS {
            sweep::<V::Part, L, N>(above, &mut rows[row * above.len()..], part, logic);
        }
    }
}

/// Advances one part of each word in the first `N` of `rows`, and leaves the old values of the last
/// of them in `above`.
#[inline(always)]
fn sweep<V: Vector, L: SumLogic, const N: usize>(
    above: &mut [Word],
    mut rows: &mut [Word],
    part: usize,
    logic: &L,
) {
    let stride = above.len();
    let mut own: [&mut [Word]; N] = std::array::from_fn(|_| Default::default());
    for row in &mut own {
        (*row, rows) = rows.split_at_mut(stride);
    }
    let below = &rows[..stride];
    let mut left = column::<V, N>(above, &own, below, 0, part);
    let mut middle = column::<V, N>(above, &own, below, 1, part);
    let mut x = 2;
    while x < stride {
        let right = column::<V, N>(above, &own, below, x, part);
        decide(&mut own, x - 1, part, [middle, right, left], logic);
        if x + 1 >= stride {
            break;
        }
        let beyond = column::<V, N>(above, &own, below, x + 1, part);
        decide(&mut own, x, part, [middle, right, beyond], logic);
        left = right;
        middle = beyond;
        x += 2;
    }
}

/// Each cell of column `x`, added to the cells above and below it.
#[inline(always)]
fn column<V: Vector, const N: usize>(
    above: &mut [Word],
    own: &[&mut [Word]; N],
    below: &[Word],
    x: usize,
    part: usize,
) -> [Sum<V>; N] {
    let mut upper: V = above[x].parts()[part];
    let mut sums = [Sum { low: upper, high: upper }; N];
    for y in (0..N).step_by(2) {
        let (first, second) = (own[y][x].parts()[part], own[y + 1][x].parts()[part]);
        let lower = if y + 2 < N { &own[y + 2][x] } else { &below[x] }.parts()[part];
        (sums[y], sums[y + 1]) = (V::sum(first, second, upper), V::sum(first, second, lower));
        upper = second;
    }
    above[x].parts_mut()[part] = upper;
    sums
}

/// Overwrites column `x`, given its sums and those of the columns beside it.
#[inline(always)]
fn decide<V: Vector, const N: usize>(
    own: &mut [&mut [Word]; N],
    x: usize,
    part: usize,
    [a, b, c]: [[Sum<V>; N]; 3],
    logic: &impl SumLogic,
) {
    for y in 0..N {
        let cells = &mut own[y][x].parts_mut()[part];
        *cells = logic.next([a[y], b[y], c[y]], *cells);
    }
}

/// Advances a group of rows under a rule that is no count, two columns at a time. Like [`sweep`],
/// it leaves the old values of the last row in `above`.
#[inline(always)]
fn sweep_by_gates<V: Vector>(above: &mut [Word], rows: &mut [Word], gates: &Interpreter) {
    let stride = above.len();
    let mut batch = gates.batch();
    // The old values of four columns, of which the middle two are decided.
    let mut old = [[Word::default(); GROUP + 2]; 4];
    let mut read = 0;
    for x in (1..stride - 1).step_by(2) {
        while read < stride.min(x + 3) {
            let column = &mut old[read % 4];
            column[0] = above[read];
            for y in 0..=GROUP {
                column[y + 1] = rows[y * stride + read];
            }
            above[read] = column[GROUP];
            read += 1;
        }
        for index in 0..2 * GROUP {
            let (x, y) = (x + index / GROUP, index % GROUP);
            for part in 0..V::PARTS {
                let mut square = [V::Part::splat(0); 9];
                for (cell, value) in square.iter_mut().enumerate() {
                    *value = old[(x - 1 + cell % 3) % 4][y + cell / 3].parts()[part];
                }
                batch.put(index, part, square);
            }
        }
        // The second column may be the spare word, which is filled afterwards.
        for (index, word) in batch.decide::<V>().iter().enumerate() {
            rows[index % GROUP * stride + x + index / GROUP] = *word;
        }
    }
}

/// Fills the spare word at each end of a row, so that its first and last columns have neighbours.
#[derive(Clone, Copy)]
pub(super) struct RowEnds {
    /// The word and bit of the last cell. The same bit of the next word lies beyond the edge.
    last: (usize, u32),
    /// 1 if the edges wrap, else 0.
    wraps: u64,
    /// The edges wrap and there is no padding, so each spare word is a column, rotated.
    rotates: bool,
}

impl RowEnds {
    pub(super) fn new(layout: &Layout, edges: Edges) -> Self {
        Self {
            last: layout.place(layout.width as isize - 1),
            wraps: edges.sides_wrap().into(),
            rotates: edges.sides_wrap() && layout.width.is_multiple_of(64),
        }
    }

    #[inline(always)]
    fn fill_group<V: Vector>(self, rows: &mut [Word], stride: usize) {
        if self.rotates {
            for row in 0..GROUP {
                let row = &mut rows[row * stride..][..stride];
                row[0] = V::load(&row[stride - 2]).rotate_left(1).word();
                row[stride - 1] = V::load(&row[1]).rotate_left(63).word();
            }
        } else {
            for row in 0..GROUP {
                self.fill::<V>(&mut rows[row * stride..][..stride]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn fill<V: Vector>(self, row: &mut [Word]) {
        let (word, bit) = self.last;
        let end = row.len() - 1;
        let wraps = V::splat(self.wraps);
        let first = V::load(&row[1]);
        row[0] = V::load(&row[end - 1]).shl(1).or(V::load(&row[word]).shr(bit).and(wraps)).word();
        row[end] = first.shr(1).word();
        row[word + 1] =
            V::splat(1 << bit).select(first.and(wraps).shl(bit), V::load(&row[word + 1])).word();
    }
}
