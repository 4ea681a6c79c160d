//! What an overlay answers a key with.

use super::question::{Question, SaveTarget};
use crate::library::Entry;
use crate::tui::action::Action;

pub(in crate::tui) enum Outcome {
    Stay,
    Close,
    Chose(Choice),
}

#[derive(Clone)]
pub(in crate::tui) enum Choice {
    Action(Action),
    Rule(String),
    Pattern(Entry, OpenAs),
    Answer(Question, String),
    Replace(SaveTarget),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum OpenAs {
    /// In place of the present one.
    Pattern,
    Ghost,
}
