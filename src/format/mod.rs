//! Pattern files: bytes to [`Pattern`](crate::pattern::Pattern)s and back.
//!
//! A file is read right or refused. [`decode`] makes clean text of the bytes, [`detect`] tells
//! the format from that text, and the format's own file reads it into a
//! [`partial::PartialPattern`].

pub(crate) mod apgcode;
mod archive;
mod carried_rule;
mod cell_list;
mod decode;
#[cfg(unix)]
mod descriptor;
mod detect;
mod dropped;
mod error;
mod file_name;
mod grid;
pub(crate) mod hashsoup;
mod kind;
mod label;
mod life105;
mod life106;
mod lines;
mod losses;
mod macrocell;
mod mcell;
mod mentioned_rule;
mod notation;
mod original;
mod partial;
mod plaintext;
mod read;
mod replace;
mod rle;
pub(crate) mod rule_file;
mod size;
mod tidy;
mod unfinished;
pub(crate) mod viewer_script;
mod write;

pub(crate) use dropped::{Dropped, Imposed, dropped};
pub use error::ReadError;
pub(crate) use file_name::{extension, stem};
pub use kind::Format;
pub(crate) use notation::Notation;
pub(crate) use original::{reads_back, write_board};
pub use partial::Reading;
pub(crate) use read::{read_file_with, read_with, zipped_patterns, zipped_rule};
pub(crate) use replace::replace_file;
pub(crate) use size::estimated_bytes;
pub(crate) use unfinished::discard_unfinished_files;
pub(crate) use write::write_named;
pub use write::{WriteError, write, write_file};

#[cfg(test)]
mod tests;
