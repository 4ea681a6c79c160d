//! Steps cells of a byte each under any rule of range 1. It asks the rule only for the next state
//! of a cell, and keeps the latest answers, four cells at a time.

use crate::rule::Transition;

const CACHE_BITS: u32 = 14;

/// 4x4 cells. Cell `x` of a row is its byte `x`, counted from the lowest.
pub(crate) type Patch = [u32; 4];

pub(crate) struct NextStates {
    transition: Transition,
    /// A patch, and its middle one generation later. A patch has one place, which it takes from
    /// whatever was there. Zeros are a true entry: empty space stays so.
    cache: Vec<[u32; 5]>,
}

impl NextStates {
    pub(crate) fn new(transition: Transition) -> Self {
        debug_assert!(!transition.alternates(), "a rule that alternates is stepped as bits");
        Self { transition: transition.at(0), cache: vec![[0; 5]; 1 << CACHE_BITS] }
    }

    /// The two rows of the middle 2x2 cells, one generation later.
    #[inline(always)]
    pub(crate) fn middle(&mut self, patch: Patch) -> [u64; 2] {
        let [known @ .., middle] = &mut self.cache[place(patch)];
        if *known != patch {
            *known = patch;
            *middle = compute_middle(&self.transition, patch);
        }
        [u64::from(*middle & 0xFFFF), u64::from(*middle >> 16)]
    }
}

#[inline(always)]
fn place([first, second, third, fourth]: Patch) -> usize {
    let north = u64::from(first) | u64::from(second) << 32;
    let south = u64::from(third) | u64::from(fourth) << 32;
    let hash =
        north.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ south.wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (hash >> (64 - CACHE_BITS)) as usize
}

/// A byte for each cell, in reading order.
#[inline(never)]
fn compute_middle(transition: &Transition, patch: Patch) -> u32 {
    let states = patch.map(u32::to_le_bytes);
    let next_state = |(left, top): (usize, usize)| {
        transition.next_state(std::array::from_fn(|cell| states[top + cell / 3][left + cell % 3]))
    };
    u32::from_le_bytes([(0, 0), (1, 0), (0, 1), (1, 1)].map(next_state))
}
