//! Lists whose copies share their older items, so that an undo step costs only what it added.

use std::ptr;

use rustc_hash::FxHashSet;

/// Newest first.
pub(super) type SharedList<T> = rpds::ListSync<T>;

/// An item, its link, and the counts and allocator's words of both.
pub(super) const fn item_bytes<T>() -> usize {
    size_of::<T>() + size_of::<[usize; 8]>()
}

/// The items that are not yet in `seen`, to which they are added.
pub(super) fn unseen<'a, T>(list: &'a SharedList<T>, seen: &mut FxHashSet<usize>) -> Vec<&'a T> {
    list.iter().take_while(|&item| seen.insert(ptr::from_ref(item).addr())).collect()
}

/// The memory of the items that `list` does not share with `other`.
pub(crate) fn bytes_beyond<T>(list: &SharedList<T>, other: &SharedList<T>) -> usize {
    let extra = list.len().saturating_sub(other.len());
    let others = other.iter().skip(other.len().saturating_sub(list.len()));
    let differing = list.iter().skip(extra).zip(others).take_while(|&(a, b)| !ptr::eq(a, b));
    (extra + differing.count()) * item_bytes::<T>()
}
