//! What the user can ask for, and with which keys.

pub(super) mod action;
pub(super) mod dropped_path;
pub(super) mod key;
pub(crate) mod keymap;
pub(crate) mod words;
