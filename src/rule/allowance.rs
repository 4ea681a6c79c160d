//! The bound on the rules that a program keeps.
//!
//! A [`Rule`](super::Rule) is `Copy`, so nothing can tell when its last copy is gone. Each rule
//! file and each Larger than Life rule is therefore made once, and never freed.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::limits::MIB;

/// The largest rule file that can be read takes a little over half of it.
pub(super) static ALLOWANCE: Allowance = Allowance::new(256 * MIB);
const USED_UP: &str = "the rules that were read before it fill 256 MiB, the limit for one program; \
                       start the program again";

/// The bytes that new rules may still take.
pub(super) struct Allowance(AtomicUsize);

impl Allowance {
    pub(super) const fn new(bytes: usize) -> Self {
        Self(AtomicUsize::new(bytes))
    }

    /// For a rule whose lists and texts take `bytes`. A refusal takes nothing.
    pub(super) fn take(&self, bytes: usize) -> Result<(), &'static str> {
        /// Covers a rule's own fields, and its entries in tables.
        const OVERHEAD: usize = 1024;
        let rest = |left: usize| left.checked_sub(bytes + OVERHEAD);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, rest).map(drop).or(Err(USED_UP))
    }
}

/// The memory that a list of lists takes.
pub(super) fn bytes_of_lists<T>(lists: &[Vec<T>]) -> usize {
    size_of_val(lists) + lists.iter().map(|list| list.capacity() * size_of::<T>()).sum::<usize>()
}
