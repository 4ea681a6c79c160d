//! 64x64 cells that evolve in registers: the heart of both `tiles` and `hashlife`.
//!
//! Row `8l + v` is lane `l` of vector `v`. The rows above and below a vector's rows are thus the
//! vectors before and after it, and only the first and the last need their lanes moved. With
//! AVX-512 a generation is 92 instructions, and touches no memory.
//!
//! The square knows nothing of what lies around it, so each generation spoils one more ring of
//! cells. Callers keep only the middle.

use super::logic::Logic;
use super::vector::{Sum, Vector};

pub(super) type Square<V> = [V; 8];

#[inline(always)]
pub(super) fn evolve<V: Vector, L: Logic>(
    square: &mut Square<V>,
    generations: usize,
    logic: [&L; 2],
) {
    for generation in 0..generations {
        let logic = logic[generation % 2];
        let (first, last) = (row_sum(square[0]), row_sum(square[7]));
        let mut above = Sum {
            low: last.low.previous_lanes(last.low),
            high: last.high.previous_lanes(last.high),
        };
        let mut level = first;
        // Spelt out, because the compiler will not unroll a body this long, and must if the
        // square is to stay in registers.
        macro_rules! decide {
            ($($vector:literal over $below:expr),*) => {$(
                let below = $below;
                square[$vector] = logic.next([above, level, below], square[$vector]);
                (above, level) = (level, below);
            )*};
        }
        decide!(0 over row_sum(square[1]), 1 over row_sum(square[2]), 2 over row_sum(square[3]));
        decide!(3 over row_sum(square[4]), 4 over row_sum(square[5]), 5 over row_sum(square[6]), 6 over last);
        let below =
            Sum { low: first.low.next_lanes(first.low), high: first.high.next_lanes(first.high) };
        square[7] = logic.next([above, level, below], square[7]);
    }
}

#[inline(always)]
fn row_sum<V: Vector>(cells: V) -> Sum<V> {
    V::sum(cells.shl(1), cells.shr(1), cells)
}
