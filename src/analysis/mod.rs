//! Says what a pattern is, and why it changes.
//!
//! Nothing here guesses. A period is reported only when the cells have been seen to return, and
//! a pattern has settled only when its objects have been shown never to meet again.

mod census;
pub(crate) mod explain;
mod identify;
mod identity;
mod motion;
mod names;
mod object;
mod orbit;
pub(crate) mod repeats;
mod separate;
mod wording;

pub use identify::identify;
pub(crate) use identify::identify_with_progress;
pub use identity::{Identity, Kind, Tally};
pub(crate) use object::object_at;

/// The most generations that [`identify()`] runs, unless told otherwise.
pub(crate) const DEFAULT_LIMIT: u64 = 60_000;

#[cfg(test)]
mod tests;
