//! One reader for each format, and a writer for most.

pub(crate) mod apgcode;
pub(super) mod board;
pub(super) mod cell_list;
pub(crate) mod hashsoup;
pub(super) mod life105;
pub(super) mod life106;
pub(super) mod macrocell;
pub(super) mod mcell;
pub(super) mod plaintext;
pub(super) mod rle;
