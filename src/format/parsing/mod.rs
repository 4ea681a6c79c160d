//! What the readers share: the pattern that is being read, its rule and its lines.

pub(crate) mod carried_rule;
pub(super) mod lines;
mod losses;
pub(super) mod mentioned_rule;
pub(super) mod notation;
pub(super) mod partial;
pub(crate) mod rule_file;
