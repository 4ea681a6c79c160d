//! A rule as a circuit that decides 512 cells at once.
//!
//! Each kernel first adds cells in threes, along a row or a column. One such sum serves three
//! cells, and three of them make up a cell's 3x3 square. What is left is the same for every
//! kernel, and is here: two more adders, then the verdict. Life's verdict is three gates. Any
//! other rule looks its verdict up in a tree of selects, which costs about three times as much.

use super::vector::{Isa, Sum, Vector, Vectorised};
use crate::rule::Law;

pub(super) trait Logic {
    fn verdict<V: Vector>(&self, ones: Sum<V>, twos: Sum<V>, cell: V) -> V;

    /// The next state of `cell`, from the three sums that cover its 3x3 square.
    #[inline(always)]
    fn next<V: Vector>(&self, [a, b, c]: [Sum<V>; 3], cell: V) -> V {
        self.verdict(V::sum(a.low, b.low, c.low), V::sum(a.high, b.high, c.high), cell)
    }
}

struct Life;

impl Logic for Life {
    #[inline(always)]
    fn verdict<V: Vector>(&self, ones: Sum<V>, twos: Sum<V>, cell: V) -> V {
        V::life(ones, twos, cell)
    }
}

/// All ones or all zeros, for each number of live cells in the 3x3 square.
#[derive(Clone, Copy)]
struct Table {
    if_dead: [u64; 10],
    if_alive: [u64; 10],
}

impl Table {
    fn new(law: Law) -> Self {
        let mask =
            |alive, neighbours: usize| if law.next(alive, neighbours as u8) { u64::MAX } else { 0 };
        Self {
            if_dead: std::array::from_fn(|total| mask(false, total)),
            if_alive: std::array::from_fn(|total| mask(true, total.saturating_sub(1))),
        }
    }

    #[inline(always)]
    fn entry<V: Vector>(&self, total: usize, cell: V) -> V {
        match total {
            0 => V::splat(0),
            9 => V::splat(self.if_alive[9]),
            _ => cell.select(V::splat(self.if_alive[total]), V::splat(self.if_dead[total])),
        }
    }

    #[inline(always)]
    fn pair<V: Vector>(&self, even: usize, odd: V, cell: V) -> V {
        odd.select(self.entry(even + 1, cell), self.entry(even, cell))
    }
}

impl Logic for Table {
    #[inline(always)]
    fn verdict<V: Vector>(&self, ones: Sum<V>, twos: Sum<V>, cell: V) -> V {
        let (odd, two, carry) = (ones.low, ones.high.xor(twos.low), ones.high.and(twos.low));
        let under_four = two.select(self.pair(2, odd, cell), self.pair(0, odd, cell));
        let under_eight = two.select(self.pair(6, odd, cell), self.pair(4, odd, cell));
        twos.high.select(
            carry.select(self.pair(8, odd, cell), under_eight),
            carry.select(under_eight, under_four),
        )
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
    tables: Option<[Table; 2]>,
    alternates: bool,
}

impl Circuit {
    pub(super) fn new(law: Law, isa: Isa) -> Self {
        let laws = [law.at(0), law.at(1)];
        Self {
            isa,
            tables: (laws != [Law::LIFE; 2]).then(|| laws.map(Table::new)),
            alternates: law.alternates(),
        }
    }

    /// 1 if `generation` follows another law than generation 0 does, else 0.
    pub(super) fn phase(&self, generation: u64) -> u8 {
        u8::from(self.alternates && generation % 2 == 1)
    }

    pub(super) fn run<K: Kernel>(&self, generation: u64, kernel: K) -> K::Output {
        match &self.tables {
            None => self.isa.run(Wired(kernel, [&Life; 2])),
            Some([even, odd]) if generation % 2 == 1 => self.isa.run(Wired(kernel, [odd, even])),
            Some([even, odd]) => self.isa.run(Wired(kernel, [even, odd])),
        }
    }
}

struct Wired<'a, K, L>(K, [&'a L; 2]);

impl<K: Kernel, L: Logic> Vectorised for Wired<'_, K, L> {
    type Output = K::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> K::Output {
        self.0.run::<V, L>(self.1)
    }
}
