//! 64x64 cells that evolve in registers: the inner loop of `tiles`.
//!
//! Row `8l + v` is lane `l` of vector `v`. The rows above and below a vector's rows are thus the
//! vectors before and after it, and only the first and the last need their lanes moved. With
//! AVX-512 a generation is 92 instructions, and touches no memory. Narrower registers take the
//! lanes a part at a time.
//!
//! The square knows nothing of what lies around it, so each generation spoils one more ring of
//! cells. Callers keep only the middle.

use super::gates::Interpreter;
use super::logic::{Logic, Method, SumLogic};
use super::vector::{Sum, Vector};

pub(crate) type Square<V> = [V; 8];

#[inline(always)]
pub(crate) fn evolve<V: Vector, L: Logic>(
    square: &mut Square<V>,
    generations: usize,
    logic: [&L; 2],
) {
    for generation in 0..generations {
        match logic[generation % 2].method() {
            Method::Sums(logic) => step_by_sums(square, logic),
            Method::Gates(gates) => step_by_gates(square, gates),
        }
    }
}

#[inline(always)]
fn step_by_sums<V: Vector>(square: &mut Square<V>, logic: &impl SumLogic) {
    let (first, last) = (square[0].row_sum(), square[7].row_sum());
    let above =
        Sum { low: last.low.previous_lanes(last.low), high: last.high.previous_lanes(last.high) };
    let below =
        Sum { low: first.low.next_lanes(first.low), high: first.high.next_lanes(first.high) };
    for part in 0..V::PARTS {
        let (first, last) = (first.part(part), last.part(part));
        // Spelt out, because the compiler will not unroll a body this long, and must if the
        // square is to stay in registers.
        let sums = decide_two(square, 0, part, [above.part(part), first], None, logic);
        let sums = decide_two(square, 2, part, sums, None, logic);
        let sums = decide_two(square, 4, part, sums, None, logic);
        decide_two(square, 6, part, sums, Some([last, below.part(part)]), logic);
    }
}

/// Advances one part of vectors `v` and `v + 1`. It is given the sums of vectors `v - 1` and `v`,
/// and gives those of `v + 1` and `v + 2`, which it works out unless they are `known`.
#[inline(always)]
fn decide_two<V: Vector>(
    square: &mut Square<V>,
    v: usize,
    part: usize,
    [above, upper]: [Sum<V::Part>; 2],
    known: Option<[Sum<V::Part>; 2]>,
    logic: &impl SumLogic,
) -> [Sum<V::Part>; 2] {
    let [lower, below] = match known {
        Some(sums) => sums,
        None => [square[v + 1].part(part).row_sum(), square[v + 2].part(part).row_sum()],
    };
    *square[v].part_mut(part) = logic.next([upper, lower, above], square[v].part(part));
    *square[v + 1].part_mut(part) = logic.next([upper, lower, below], square[v + 1].part(part));
    [lower, below]
}

#[inline(always)]
fn step_by_gates<V: Vector>(square: &mut Square<V>, gates: &Interpreter) {
    let mut batch = gates.batch();
    let top = square[7].previous_lanes(square[7]);
    let bottom = square[0].next_lanes(square[0]);
    for part in 0..V::PARTS {
        let mut above = top.part(part);
        for v in 0..8 {
            let level = square[v].part(part);
            let below = if v < 7 { square[v + 1].part(part) } else { bottom.part(part) };
            batch.put_rows(v, part, [above, level, below]);
            above = level;
        }
    }
    *square = bytemuck::cast(*batch.decide::<V>());
}
