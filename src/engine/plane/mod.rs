//! Engines for the unbounded plane. Those for more states or a longer range also take edges.

pub(super) mod hashlife;
pub(super) mod larger;
pub(super) mod patches;
pub(super) mod state_tiles;
pub(super) mod tiles;
