//! What the inner loops are made of: vectors, adders and networks of gates.

pub(super) mod gates;
pub(super) mod logic;
pub(super) mod next_states;
pub(super) mod square;
pub(super) mod vector;
