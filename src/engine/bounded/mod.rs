//! Engines for a grid with edges.
//!
//! | Engine | How |
//! | --- | --- |
//! | [`dense`] | one bit a cell, every cell every generation. The default for two states |
//! | [`byte_grid`] | a byte a cell, for rule files |
//! | [`bounded_plane`] | gives edges to an engine for the plane, on a vast or nearly empty grid |

pub(super) mod bounded_plane;
pub(super) mod byte_grid;
pub(super) mod dense;
