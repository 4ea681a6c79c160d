//! Pattern files: bytes to [`Pattern`](crate::pattern::Pattern)s and back.
//!
//! A file is read right or refused. [`decode`] makes clean text of the bytes, [`detect`] tells
//! the format from that text, and the format's own file reads it into a
//! [`partial::PartialPattern`].

mod bytes;
pub(crate) mod codecs;
mod detect;
mod dropped;
mod error;
mod kind;
mod label;
mod original;
pub(crate) mod parsing;
mod read;
mod size;
pub(crate) mod viewer_script;
mod write;

pub(crate) use bytes::file_name::{extension, stem};
pub(crate) use bytes::replace::replace_file;
pub(crate) use bytes::unfinished::discard_unfinished_files;
pub(crate) use dropped::{Dropped, Imposed, dropped};
pub use error::ReadError;
pub use kind::Format;
pub(crate) use original::{reads_back, write_board};
pub(crate) use parsing::notation::Notation;
pub use parsing::partial::Reading;
pub(crate) use read::{read_file_with, read_with, zipped_patterns, zipped_rule};
pub(crate) use size::estimated_bytes;
pub(crate) use write::write_named;
pub use write::{WriteError, write, write_file};

#[cfg(test)]
mod tests;
