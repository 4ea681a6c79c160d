//! Vectors from plain integers, and wide vectors from pairs of narrow ones.

use super::{Vector, Vectorised};

#[inline(never)]
pub(super) fn run<W: Vectorised>(work: W) -> W::Output {
    work.run::<[[[u64; 2]; 2]; 2]>()
}

impl Vector for u64 {
    #[inline(always)]
    fn splat(lane: u64) -> Self {
        lane
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self << bits
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self >> bits
    }
    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        before
    }
    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        after
    }
    #[inline(always)]
    fn or_of_lanes(self) -> u64 {
        self
    }
}

impl<Half: Vector> Vector for [Half; 2] {
    #[inline(always)]
    fn splat(lane: u64) -> Self {
        [Half::splat(lane); 2]
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        [self[0].and(other[0]), self[1].and(other[1])]
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        [self[0].or(other[0]), self[1].or(other[1])]
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        [self[0].xor(other[0]), self[1].xor(other[1])]
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        [self[0].shl(bits), self[1].shl(bits)]
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        [self[0].shr(bits), self[1].shr(bits)]
    }
    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        [self[0].previous_lanes(before[1]), self[1].previous_lanes(self[0])]
    }
    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        [self[0].next_lanes(self[1]), self[1].next_lanes(after[0])]
    }
    #[inline(always)]
    fn or_of_lanes(self) -> u64 {
        self[0].or(self[1]).or_of_lanes()
    }
}
