//! A rule as a circuit that decides 512 cells at once.
//!
//! Each kernel first adds cells in threes, along a row or a column. One such sum serves three
//! cells, and three of them make up a cell's 3x3 square. What is left is the same for every
//! kernel, and is here: two more adders, then the rule itself. Life has a circuit of its own. Any
//! other rule is evaluated as a polynomial, which costs about three times as much.

use super::vector::{Isa, Sum, Vector, Vectorised};
use crate::rule::Transition;

pub(super) trait Logic {
    /// The next state of `cell`, from the three sums that cover its 3x3 square. Two cells side by
    /// side have two sums in common; passing those first lets them share gates.
    fn next<V: Vector>(&self, sums: [Sum<V>; 3], cell: V) -> V;
}

struct Life;

impl Logic for Life {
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
    fn new(transition: Transition) -> Self {
        let next_state = |total: u8, alive: bool| {
            if total > 0
                && transition
                    .counts()
                    .is_some_and(|counts| counts.next(alive, total - u8::from(alive)))
            {
                u64::MAX
            } else {
                0
            }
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

impl Logic for Polynomial {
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

/// Work that can be done with any vector and any rule.
pub(super) trait Kernel {
    type Output;

    /// `logic` is for the first generation and the second, and so on in turn.
    /// Implementations must be `#[inline(always)]`.
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) -> Self::Output;
}

/// Runs kernels for one rule on one instruction set.
#[derive(Clone, Copy)]
pub(super) struct Circuit {
    isa: Isa,
    /// For even and odd generations. Life needs none.
    polynomials: Option<[Polynomial; 2]>,
    alternates: bool,
}

impl Circuit {
    pub(super) fn new(transition: Transition, isa: Isa) -> Self {
        let transitions = [transition.at(0), transition.at(1)];
        let is_life = transitions == [Transition::LIFE; 2];
        let polynomials = if is_life { None } else { Some(transitions.map(Polynomial::new)) };
        Self { isa, polynomials, alternates: transition.alternates() }
    }

    /// 1 if `generation` follows another transition than generation 0 does, else 0.
    pub(super) fn phase(&self, generation: u64) -> u8 {
        u8::from(self.alternates && generation % 2 == 1)
    }

    pub(super) fn run<K: Kernel>(&self, generation: u64, kernel: K) -> K::Output {
        match &self.polynomials {
            None => self.isa.run(KernelWithLogic(kernel, [&Life; 2])),
            Some([even, odd]) if generation % 2 == 1 => {
                self.isa.run(KernelWithLogic(kernel, [odd, even]))
            }
            Some([even, odd]) => self.isa.run(KernelWithLogic(kernel, [even, odd])),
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
