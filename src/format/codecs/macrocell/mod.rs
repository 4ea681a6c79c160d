//! Macrocell: a quadtree with one node a line, children first and the root last.
//!
//! A line such as `.*$..*$***$` is a leaf of 8x8 cells. A line such as `5 0 2 3 0` is a node of
//! level 5, with the numbers of its four children; 0 is empty space. With more than two states
//! there are no such leaves, and a node of level 1 holds the states of its four cells.

mod leaf;
mod read;
mod size;
mod write;

pub(crate) use read::read;
pub(crate) use size::estimated_bytes;
pub(crate) use write::write;
