//! Tells one timeline from another.

/// Opening, clearing and a new soup each begin a timeline with a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimelineId(pub(super) u64);

impl TimelineId {
    pub(super) const FIRST: Self = Self(1);
}
