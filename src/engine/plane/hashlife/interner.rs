//! A set of values that gives each a small number, and finds it again by content.
//!
//! Nearly all of HashLife's time goes to this look-up, and nearly all of that to cache misses. So
//! the index is an open-addressed array of 32-bit slots, in which the bits that the number does
//! not need hold more of the hash: a probe touches an item only if it is almost surely the right
//! one. And look-ups come many at a time, in passes. The first asks for every slot; the second
//! guesses each number and asks for its item; the third checks the guesses. None has a branch to
//! mispredict. Only the few that are new or displaced are then probed for in the usual way.

use std::hint::select_unpredictable;

use crate::engine::kernel::vector::{Isa, Vector, Vectorised};
use crate::engine::memory;
use crate::limits::Limit;

pub(super) trait Item: Copy + Default {
    /// The part that says which item it is.
    type Key: Copy;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
    fn same(a: &Self::Key, b: &Self::Key) -> bool;
    fn prefetch(&self);
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// The first slot to try for an item. A multiple of [`NEAR`], so that a guess reads one line.
    position: u32,
    /// What the item's own slot holds besides its number.
    tag: u32,
}

/// A key that is being looked up.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Lookup {
    /// Among the keys.
    index: u32,
    place: Place,
    guess: u32,
}

/// Number 0 is the default item, and is always there.
pub(super) struct Interner<T> {
    pub(super) items: Vec<T>,
    /// A power of two in length. 0 is a free slot.
    slots: Vec<u32>,
    /// Scratch for [`Interner::intern`].
    lookups: Vec<Lookup>,
    isa: Isa,
    /// The most items that have been in memory since it was last given back.
    peak_length: usize,
}

/// The bytes for each item besides its own: up to four slots, and its new number in a collection.
const INDEX_BYTES: usize = 20;
/// A guess looks at this many slots.
const NEAR: usize = 4;
/// Leaves the top bit of a number free, and one bit of a slot for the hash.
const MOST_ITEMS: usize = 1 << 30;

impl<T: Item> Interner<T> {
    pub(super) fn new(isa: Isa) -> Self {
        let mut interner = Self {
            items: vec![T::default()],
            slots: vec![0; 4],
            lookups: Vec::new(),
            isa,
            peak_length: 0,
        };
        interner.rebuild_slots();
        interner
    }

    pub(super) fn bytes_in_use(&self) -> usize {
        self.items.len() * (size_of::<T>() + INDEX_BYTES)
    }

    pub(super) fn bytes_taken(&self) -> usize {
        self.items.len().max(self.peak_length) * (size_of::<T>() + INDEX_BYTES)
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
        let most = (memory / size_of::<T>()).min(MOST_ITEMS);
        memory::make_room(&mut self.items, count, most)?;
        if needed > self.slots.len() / 2 {
            // In place, because the system takes long to hand out fresh memory.
            let length = (2 * needed).next_power_of_two();
            let added = length - self.slots.len();
            memory::make_room(&mut self.slots, added, 4 * most)?;
            self.slots.clear();
            self.slots.resize(length, 0);
            self.rebuild_slots();
        }
        Ok(())
    }

    /// Gives back the memory of the items that were collected.
    pub(super) fn shrink(&mut self) {
        memory::release_spare(&mut self.items);
        self.slots.truncate((2 * self.items.len()).next_power_of_two());
        self.slots.shrink_to_fit();
        self.peak_length = 0;
        self.slots.fill(0);
        self.rebuild_slots();
    }

    /// Appends the number of each key, adding those that are new. Room must have been reserved.
    pub(super) fn intern(&mut self, keys: &[T::Key], numbers: &mut Vec<u32>) {
        let start = numbers.len();
        numbers.resize(start + keys.len(), 0);
        if self.lookups.len() < keys.len() {
            self.lookups.resize(keys.len(), Lookup::default());
        }
        self.isa.run(Intern { interner: self, keys, numbers: &mut numbers[start..] });
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: &T::Key, Place { position, tag }: Place) -> u32 {
        let mut position = position as usize;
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
        self.peak_length = self.peak_length.max(self.items.len());
        let mut number = 0;
        self.items.retain_mut(|item| {
            number += 1;
            let Some(kept) = keep(number - 1, item) else { return false };
            *item = kept;
            true
        });
        self.slots.fill(0);
        self.rebuild_slots();
    }

    /// Enters every item in `slots`, which must all be free.
    fn rebuild_slots(&mut self) {
        const AT_ONCE: usize = 64;
        for (first, items) in (0..).step_by(AT_ONCE).zip(self.items.chunks(AT_ONCE)) {
            let mut places = [Place::default(); AT_ONCE];
            for (own, item) in places.iter_mut().zip(items) {
                *own = place(T::hash(item.key()), self.slots.len() - 1);
                memory::prefetch(&self.slots[own.position as usize]);
            }
            for (number, Place { position, tag }) in (first..first + items.len() as u32).zip(places)
            {
                let mut position = position as usize;
                while self.slots[position] != 0 {
                    position = (position + 1) & (self.slots.len() - 1);
                }
                self.slots[position] = tag | number;
            }
        }
    }
}

/// [`Interner::intern`], which takes half the instructions with a vector minimum and comparison.
struct Intern<'a, T: Item> {
    interner: &'a mut Interner<T>,
    keys: &'a [T::Key],
    /// All 0 at first.
    numbers: &'a mut [u32],
}

impl<T: Item> Vectorised for Intern<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { interner, keys, numbers } = self;
        let lookups = list_lookups::<T>(keys, &interner.slots, &mut interner.lookups);
        guess(lookups, &interner.slots, &interner.items);
        let wrong = keep_wrong_guesses(lookups, &interner.items, keys, numbers);
        for lookup in 0..wrong {
            let Lookup { index, place, .. } = interner.lookups[lookup];
            numbers[index as usize] = interner.find_or_add(&keys[index as usize], place);
        }
    }
}

/// Leaves out the default item, which is about a third of all keys.
#[inline(always)]
fn list_lookups<'a, T: Item>(
    keys: &[T::Key],
    slots: &[u32],
    lookups: &'a mut [Lookup],
) -> &'a mut [Lookup] {
    let default = T::default();
    let mut count = 0;
    for (index, key) in (0..).zip(keys) {
        lookups[count].index = index;
        count += usize::from(!T::same(key, default.key()));
    }
    let lookups = &mut lookups[..count];
    for lookup in &mut *lookups {
        lookup.place = place(T::hash(&keys[lookup.index as usize]), slots.len() - 1);
        memory::prefetch(&slots[lookup.place.position as usize]);
    }
    lookups
}

/// The number that is most likely at each place, or 0. Xor with the tag clears the high bits only
/// of a slot that has this tag, so the least result is the best guess.
#[inline(always)]
fn guess<T: Item>(lookups: &mut [Lookup], slots: &[u32], items: &[T]) {
    let (groups, _) = slots.as_chunks::<NEAR>();
    for lookup in lookups {
        let Place { position, tag } = lookup.place;
        let near = groups[position as usize / NEAR];
        let least = near.iter().fold(u32::MAX, |least, slot| least.min(slot ^ tag));
        lookup.guess = select_unpredictable((least as usize) < items.len(), least, 0);
        items[lookup.guess as usize].prefetch();
    }
}

/// Writes every guess to `numbers`, moves the wrong ones to the front, and counts them.
#[inline(always)]
fn keep_wrong_guesses<T: Item>(
    lookups: &mut [Lookup],
    items: &[T],
    keys: &[T::Key],
    numbers: &mut [u32],
) -> usize {
    let numbers = &mut numbers[..keys.len()];
    let mut wrong = 0;
    for next in 0..lookups.len() {
        let lookup = lookups[next];
        let key = &keys[lookup.index as usize];
        numbers[lookup.index as usize] = lookup.guess;
        lookups[wrong] = lookup;
        wrong += usize::from(!T::same(items[lookup.guess as usize].key(), key));
    }
    wrong
}

#[inline(always)]
fn place(hash: u64, mask: usize) -> Place {
    let position = hash as u32 & (mask & !(NEAR - 1)) as u32;
    Place { position, tag: (hash >> 32) as u32 & !(mask as u32) | 1 << 31 }
}

/// Mixes two words. Each position in an item should have a `salt` of its own.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64, salt: u64) -> u64 {
    let salt = (2 * salt + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let product =
        u128::from(a ^ salt) * u128::from(b ^ salt.rotate_left(29) ^ 0xD6E8_FEB8_6659_FD93);
    product as u64 ^ (product >> 64) as u64
}
