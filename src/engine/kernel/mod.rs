//! What the inner loops are made of.
//!
//! | Where | What |
//! | --- | --- |
//! | [`vector`] | 512 bits at once, on each instruction set |
//! | [`logic`] | a rule as a circuit, with adders for those that only count |
//! | [`gates`] | finds a network of gates for any other two-state rule |
//! | [`square`] | steps a square of 64x64 cells |
//! | [`next_states`] | looks up next states, for cells that are bytes |

pub(super) mod gates;
pub(super) mod logic;
pub(super) mod next_states;
pub(super) mod square;
pub(super) mod vector;
