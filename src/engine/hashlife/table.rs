//! A set of values that gives each a small number, and finds it again by content.
//!
//! Nearly all of HashLife's time goes to this look-up, and nearly all of that to cache misses. So
//! the index is an open-addressed array of 32-bit slots, in which the bits that the number does
//! not need hold more of the hash. A probe then touches an item only if it is almost surely the
//! right one, and a caller can prefetch the slots of several look-ups before it waits for any.

use crate::Limit;
use crate::engine::memory;

pub(super) trait Item: Copy + Default {
    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;
}

/// Number 0 is the default item. It is always there, and never looked up.
pub(super) struct Table<T> {
    pub(super) items: Vec<T>,
    /// A power of two in length. 0 is a free slot.
    slots: Vec<u32>,
    unused: Vec<u32>,
}

/// The bytes of index for each item: at most 16/3 slots while it grows, and the list of unused.
const INDEX_BYTES: usize = 16;
/// Leaves the top bit of a number free.
const MOST_ITEMS: usize = 1 << 30;

impl<T: Item> Table<T> {
    pub(super) fn new() -> Self {
        Self { items: vec![T::default()], slots: vec![0; 256], unused: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len() - self.unused.len()
    }

    /// The memory of `count` items.
    pub(super) fn bytes_of(count: usize) -> usize {
        count * (size_of::<T>() + INDEX_BYTES)
    }

    /// How many more items fit without taking more memory than is taken already.
    pub(super) fn spare(&self) -> usize {
        self.unused.len()
    }

    /// Makes sure that `count` more items can be added, with no allocation that could fail.
    #[inline]
    pub(super) fn reserve(&mut self, count: usize, memory: usize) -> Result<(), Limit> {
        let needed = self.items.len() + count;
        if needed <= self.items.capacity() && needed <= self.slots.len() / 4 * 3 {
            Ok(())
        } else {
            self.grow(count, memory)
        }
    }

    #[cold]
    fn grow(&mut self, count: usize, memory: usize) -> Result<(), Limit> {
        let needed = self.items.len() + count;
        if needed > MOST_ITEMS {
            return Err(Limit::Memory);
        }
        memory::make_room(&mut self.items, count, (memory / size_of::<T>()).min(MOST_ITEMS))?;
        if needed > self.slots.len() / 4 * 3 {
            let mut used = vec![true; self.items.len()];
            self.unused.iter().for_each(|&number| used[number as usize] = false);
            self.slots =
                memory::filled(0, (2 * self.slots.len()).max((2 * needed).next_power_of_two()))?;
            self.index(|number| used[number]);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        memory::prefetch(&self.slots[hash as usize & (self.slots.len() - 1)]);
    }

    /// The number of `item`, which is added if it is new. Room must have been reserved.
    #[inline(always)]
    pub(super) fn intern(&mut self, item: &T, hash: u64) -> u32 {
        let mask = self.slots.len() - 1;
        let (mut position, tag) = (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32));
        while self.slots[position] != 0 {
            let number = self.slots[position] ^ tag;
            if number as usize <= mask && self.items[number as usize].same(item) {
                return number;
            }
            position = (position + 1) & mask;
        }
        let number = self.unused.pop().unwrap_or(self.items.len() as u32);
        match self.items.get_mut(number as usize) {
            Some(unused) => *unused = *item,
            None => self.items.push(*item),
        }
        self.slots[position] = tag | number;
        number
    }

    /// Forgets the items that are not marked. The others keep their numbers.
    pub(super) fn retain(&mut self, marked: &[bool]) {
        self.unused =
            (1..self.items.len() as u32).rev().filter(|&number| !marked[number as usize]).collect();
        self.slots.fill(0);
        self.index(|number| marked[number]);
    }

    fn index(&mut self, is_used: impl Fn(usize) -> bool) {
        const BATCH: usize = 32;
        let mask = self.slots.len() - 1;
        for first in (1..self.items.len()).step_by(BATCH) {
            let mut hashes = [0; BATCH];
            for (hash, item) in hashes.iter_mut().zip(&self.items[first..]) {
                *hash = item.hash();
                self.prefetch(*hash);
            }
            for (number, hash) in
                (first..self.items.len()).zip(hashes).filter(|&(number, _)| is_used(number))
            {
                let mut position = hash as usize & mask;
                while self.slots[position] != 0 {
                    position = (position + 1) & mask;
                }
                self.slots[position] = (hash >> 32) as u32 & !(mask as u32) | number as u32;
            }
        }
    }
}

/// Mixes two words. Each position in an item should have a `salt` of its own.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64, salt: u64) -> u64 {
    let salt = (2 * salt + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let product =
        u128::from(a ^ salt) * u128::from(b ^ salt.rotate_left(29) ^ 0xD6E8_FEB8_6659_FD93);
    product as u64 ^ (product >> 64) as u64
}
