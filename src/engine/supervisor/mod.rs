//! Which engine runs now.

pub(super) mod auto;
pub(crate) mod auto_grid;
pub(crate) mod choice;
