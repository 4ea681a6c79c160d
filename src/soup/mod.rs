//! Soups: random cells from a seed, and Catagolue's from an id.

mod catagolue;
mod random;
mod symmetry;

pub(crate) use catagolue::{SoupKind, address, address_with, check_hashsoup, hashsoup};
pub(crate) use random::Soup;
pub(crate) use symmetry::Symmetry;

#[cfg(test)]
mod tests;
