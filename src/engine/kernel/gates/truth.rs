//! Functions of a cell's 3x3 square, as truth tables.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A bit for each of the 512 squares. It serves both as a function and as a set of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Truth([u64; 8]);

impl Truth {
    pub(super) const NONE: Self = Self([0; 8]);
    pub(super) const ALL: Self = Self([u64::MAX; 8]);

    pub(super) fn from_fn(function: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..512 {
            words[usize::from(square / 64)] |= u64::from(function(square)) << (square % 64);
        }
        Self(words)
    }

    pub(super) fn get(&self, square: u16) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        (0..8).any(|index| self.0[index] & other.0[index] != 0)
    }

    #[inline]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..8 {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }
}

impl BitAnd for Truth {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl BitOr for Truth {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl BitXor for Truth {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, u64::bitxor)
    }
}

impl Not for Truth {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
