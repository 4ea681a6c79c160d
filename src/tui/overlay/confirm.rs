//! A question that is answered with yes or no.

use super::question::SaveTarget;

pub(in crate::tui) struct Confirm {
    pub(in crate::tui) question: String,
    pub(in crate::tui) consequence: Consequence,
}

/// What a yes leads to.
#[derive(Clone)]
pub(in crate::tui) enum Consequence {
    Replace(SaveTarget),
    QuitAndLoseEdits,
}
