//! A rule as a circuit that decides 512 cells at once.
//!
//! Each kernel first adds cells in threes, along a row or a column. One such sum serves three
//! cells, and three of them make up a cell's 3x3 square. What is left is the same for every
//! kernel, and is here: two more adders, then the rule itself. Life has a circuit of its own. Any
//! other count of neighbours is evaluated as a polynomial, which costs about three times as much.
//!
//! A rule that cares where the neighbours are has no use for sums, and runs as [`crate::engine::kernel::gates`].

use std::convert::Infallible;
use std::sync::Arc;

use super::gates::{Interpreter, Program};
use super::vector::{Isa, Sum, Vector, Vectorised};
use crate::rule::{Counts, Transition};

/// A rule in the form that kernels run. Each type has one [`Method`], so asking costs nothing.
pub(crate) trait Logic {
    type Sums: SumLogic;

    fn method(&self) -> Method<'_, Self::Sums>;
}

pub(crate) enum Method<'a, S> {
    Sums(&'a S),
    Gates(&'a Interpreter<'a>),
}

/// A rule that only counts the neighbours.
pub(crate) trait SumLogic {
    /// The next state of `cell`, from the three sums that cover its 3x3 square. Two cells side by
    /// side have two sums in common; passing those first lets them share gates.
    fn next<V: Vector>(&self, sums: [Sum<V>; 3], cell: V) -> V;
}

struct Life;

impl SumLogic for Life {
    #[inline(always)]
    fn next<V: Vector>(&self, sums: [Sum<V>; 3], cell: V) -> V {
        V::life(sums, cell)
    }
}

/// A rule as a polynomial over single bits, in which `and` multiplies and `xor` adds. Each
/// coefficient is all ones or all zeros.
#[derive(Clone, Copy)]
struct Polynomial {
    /// For a square of up to seven live cells. The bits of the index say which factors a term has:
    /// the cell, and the ones, twos and fours of the square's total.
    terms: [u64; 16],
    /// What a total of eight or nine adds to that: a constant, the cell's term and the ones' term.
    eights: [u64; 3],
}

impl Polynomial {
    fn new(counts: Counts) -> Self {
        let next_state = |total: u8, alive: bool| {
            if total > 0 && counts.next(alive, total - u8::from(alive)) { u64::MAX } else { 0 }
        };
        let mut terms = std::array::from_fn(|index| next_state(index as u8 / 2, index % 2 == 1));
        // Turns the truth table into coefficients, one factor at a time.
        for factor in [1, 2, 4, 8] {
            for index in 0..16 {
                if index & factor != 0 {
                    terms[index] ^= terms[index ^ factor];
                }
            }
        }
        let [dead, alive] = [next_state(8, false), next_state(8, true)];
        Self {
            terms,
            eights: [dead, dead ^ alive, alive ^ next_state(9, true) ^ next_state(1, true)],
        }
    }

    /// The four terms from `first` on, which differ only in the cell and the ones.
    #[inline(always)]
    fn four_terms<V: Vector>(&self, first: usize, odd: V, cell: V) -> V {
        let terms = &self.terms[first..];
        // Without B0, the first two terms are always zero.
        let even = if first == 0 {
            V::splat(0)
        } else {
            V::splat(terms[0]).add_product(cell, V::splat(terms[1]))
        };
        even.add_product(odd, V::splat(terms[2]).add_product(cell, V::splat(terms[3])))
    }
}

impl SumLogic for Polynomial {
    #[inline(always)]
    fn next<V: Vector>(&self, sums: [Sum<V>; 3], cell: V) -> V {
        let (ones, twos) = Sum::total(sums);
        let odd = ones.low;
        let two = ones.high.xor(twos.low);
        let carry = ones.high.and(twos.low);
        let four = carry.xor(twos.high);
        let eight = carry.and(twos.high);
        let no_four = self.four_terms(0, odd, cell).add_product(two, self.four_terms(4, odd, cell));
        let with_four =
            self.four_terms(8, odd, cell).add_product(two, self.four_terms(12, odd, cell));
        let [a, b, c] = self.eights;
        let with_eight = V::splat(a).add_product(cell, V::splat(b)).add_product(odd, V::splat(c));
        no_four.add_product(four, with_four).add_product(eight, with_eight)
    }
}

impl<S: SumLogic> Logic for S {
    type Sums = S;

    #[inline(always)]
    fn method(&self) -> Method<'_, S> {
        Method::Sums(self)
    }
}

impl Logic for Interpreter<'_> {
    type Sums = Infallible;

    #[inline(always)]
    fn method(&self) -> Method<'_, Infallible> {
        Method::Gates(self)
    }
}

impl SumLogic for Infallible {
    fn next<V: Vector>(&self, _: [Sum<V>; 3], _: V) -> V {
        match *self {}
    }
}

/// Work that can be done with any vector and any rule.
pub(crate) trait Kernel {
    type Output;

    /// `logic` is for the first generation and the second, and so on in turn.
    /// Implementations must be `#[inline(always)]`.
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) -> Self::Output;
}

/// Runs kernels for one rule on one instruction set.
#[derive(Clone)]
pub(crate) struct Circuit {
    pub(crate) isa: Isa,
    form: Form,
    alternates: bool,
}

/// A pair is for even and odd generations.
#[derive(Clone)]
enum Form {
    Life,
    Polynomials(Box<[Polynomial; 2]>),
    Programs([Arc<Program>; 2]),
}

impl Circuit {
    pub(crate) fn new(transition: Transition, isa: Isa) -> Self {
        let transitions = [transition.at(0), transition.at(1)];
        let form = match transitions.map(Transition::counts) {
            _ if transitions == [Transition::LIFE; 2] => Form::Life,
            [Some(even), Some(odd)] => Form::Polynomials([even, odd].map(Polynomial::new).into()),
            _ => Form::Programs(transitions.map(Program::of)),
        };
        Self { isa, form, alternates: transition.alternates() }
    }

    /// 1 if `generation` follows another transition than generation 0 does, else 0.
    pub(crate) fn phase(&self, generation: u64) -> u8 {
        u8::from(self.alternates && generation % 2 == 1)
    }

    pub(crate) fn run<K: Kernel>(&self, generation: u64, kernel: K) -> K::Output {
        let first = usize::from(generation % 2 == 1);
        match &self.form {
            Form::Life => self.isa.run(KernelWithLogic(kernel, [&Life; 2])),
            Form::Polynomials(pair) => {
                self.isa.run(KernelWithLogic(kernel, [&pair[first], &pair[1 - first]]))
            }
            Form::Programs(pair) => {
                let now = Interpreter::new(&pair[first]);
                let next = Interpreter::new(&pair[1 - first]);
                // One interpreter takes half the cache of two.
                let second = if self.alternates { &next } else { &now };
                self.isa.run(KernelWithLogic(kernel, [&now, second]))
            }
        }
    }
}

struct KernelWithLogic<'a, K, L>(K, [&'a L; 2]);

impl<K: Kernel, L: Logic> Vectorised for KernelWithLogic<'_, K, L> {
    type Output = K::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> K::Output {
        self.0.run::<V, L>(self.1)
    }
}
