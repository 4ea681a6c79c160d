//! Engines for a grid with edges.

pub(super) mod bounded_plane;
pub(super) mod byte_grid;
pub(crate) mod dense;
