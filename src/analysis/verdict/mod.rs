//! What becomes of a pattern: it dies, repeats, settles or grows.

pub(crate) mod identify;
pub(super) mod identity;
pub(super) mod marks;
pub(crate) mod repeats;
pub(super) mod replay;
mod trend;
mod watcher;
mod wording;
