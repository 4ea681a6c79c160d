//! A set of values that gives each a small number, and finds it again by content.
//!
//! Nearly all of HashLife's time goes to this look-up, and nearly all of that to cache misses. So
//! the index is an open-addressed array of 32-bit slots, in which the bits that the number does
//! not need hold more of the hash: a probe touches an item only if it is almost surely the right
//! one. And look-ups come many at a time, in three passes. The first asks for every slot, the
//! second for every item, and only the third waits for any.

use crate::Limit;
use crate::engine::memory;

pub(super) trait Item: Copy + Default {
    /// The part that says which item it is.
    type Key: Copy;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
    fn same(a: &Self::Key, b: &Self::Key) -> bool;
    fn prefetch(&self);
}

/// Number 0 is the default item, and is always there.
pub(super) struct Table<T> {
    pub(super) items: Vec<T>,
    /// A power of two in length. 0 is a free slot.
    slots: Vec<u32>,
    hashes: Vec<u64>,
    /// The most items that have been in memory since it was last given back.
    high_water: usize,
}

/// The bytes for each item besides its own: up to four slots, and its new number in a collection.
const INDEX_BYTES: usize = 20;
/// Leaves the top bit of a number free, and one bit of a slot for the hash.
const MOST_ITEMS: usize = 1 << 30;

impl<T: Item> Table<T> {
    pub(super) fn new() -> Self {
        let mut table =
            Self { items: vec![T::default()], slots: vec![0; 4], hashes: Vec::new(), high_water: 0 };
        table.index();
        table
    }

    pub(super) fn bytes_in_use(&self) -> usize {
        self.items.len() * (size_of::<T>() + INDEX_BYTES)
    }

    pub(super) fn bytes_taken(&self) -> usize {
        self.items.len().max(self.high_water) * (size_of::<T>() + INDEX_BYTES)
    }

    /// Makes sure that `count` more items can be added, with no allocation that could fail.
    #[inline]
    pub(super) fn reserve(&mut self, count: usize, memory: usize) -> Result<(), Limit> {
        let needed = self.items.len() + count;
        if needed <= self.items.capacity() && needed <= self.slots.len() / 2 {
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
        if needed > self.slots.len() / 2 {
            self.slots = memory::filled(0, (2 * needed).next_power_of_two())?;
            self.index();
        }
        Ok(())
    }

    /// Gives back the memory of the items that were collected.
    pub(super) fn shrink(&mut self) {
        memory::release_spare(&mut self.items);
        self.slots.truncate((2 * self.items.len()).next_power_of_two());
        self.slots.shrink_to_fit();
        self.high_water = 0;
        self.slots.fill(0);
        self.index();
    }

    /// The first slot to try for a hash, and what its own slot holds besides the number.
    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u32) {
        let mask = self.slots.len() - 1;
        (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32) | 1 << 31)
    }

    /// Appends the number of each key, adding those that are new. Room must have been reserved.
    #[inline(always)]
    pub(super) fn intern(&mut self, keys: &[T::Key], numbers: &mut Vec<u32>) {
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(keys.iter().map(T::hash).inspect(|&hash| {
            memory::prefetch(&self.slots[self.place(hash).0]);
        }));
        for &hash in &hashes {
            let (position, tag) = self.place(hash);
            let number = |position| (self.slots[position & (self.slots.len() - 1)] ^ tag) as usize;
            let likely = number(position).min(number(position + 1));
            self.items[if likely < self.items.len() { likely } else { 0 }].prefetch();
        }
        numbers.extend(keys.iter().zip(&hashes).map(|(key, &hash)| self.find_or_add(key, hash)));
        self.hashes = hashes;
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: &T::Key, hash: u64) -> u32 {
        let (mut position, tag) = self.place(hash);
        while self.slots[position] != 0 {
            let number = self.slots[position] ^ tag;
            if self.items.get(number as usize).is_some_and(|item| T::same(item.key(), key)) {
                return number;
            }
            position = (position + 1) & (self.slots.len() - 1);
        }
        let number = self.items.len() as u32;
        self.items.push(T::new(key));
        self.slots[position] = tag | number;
        number
    }

    /// Closes up the items for which `keep` gives anything, in their order.
    pub(super) fn retain(&mut self, keep: impl Fn(usize, &T) -> Option<T>) {
        self.high_water = self.high_water.max(self.items.len());
        let mut number = 0;
        self.items.retain_mut(|item| {
            number += 1;
            keep(number - 1, item).map(|kept| *item = kept).is_some()
        });
        self.slots.fill(0);
        self.index();
    }

    /// Fills empty slots.
    fn index(&mut self) {
        const AT_ONCE: usize = 64;
        for (first, items) in (0..).step_by(AT_ONCE).zip(self.items.chunks(AT_ONCE)) {
            let mut places = [(0, 0); AT_ONCE];
            for (place, item) in places.iter_mut().zip(items) {
                *place = self.place(T::hash(item.key()));
                memory::prefetch(&self.slots[place.0]);
            }
            for (number, (mut position, tag)) in (first..first + items.len() as u32).zip(places) {
                while self.slots[position] != 0 {
                    position = (position + 1) & (self.slots.len() - 1);
                }
                self.slots[position] = tag | number;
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
