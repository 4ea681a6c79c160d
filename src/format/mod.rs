//! Pattern files: bytes to [`Pattern`](crate::pattern::Pattern)s and back.
//!
//! A file is read right or refused. [`mod@read`] has [`bytes`] make clean text of it, [`detect`] tell
//! the format, and that format's file in [`codecs`] read it, with the help of [`parsing`].
//! [`mod@write`] goes the other way, and [`mod@dropped`] says what a format has no room for.

mod bytes;
pub(crate) mod codecs;
mod detect;
mod dropped;
mod error;
mod kind;
mod label;
pub(crate) mod parsing;
mod read;
mod size;
mod stream;
pub(crate) mod viewer_script;
mod write;

pub(crate) use bytes::picture;
pub(crate) use bytes::replace::replace_file;
pub(crate) use bytes::unfinished::discard_unfinished_files;
pub(crate) use dropped::{Dropped, Imposed, dropped};
pub use error::ReadError;
pub use kind::Format;
pub(crate) use kind::{extension, stem};
pub(crate) use parsing::notation::Notation;
pub use parsing::partial::Reading;
pub(crate) use read::{read_file_with, read_with, read_zip_with, zipped_patterns, zipped_rule};
pub(crate) use size::estimated_bytes;
pub(crate) use stream::read_each;
pub(crate) use write::write_named;
pub use write::{WriteError, write, write_file};
pub(crate) use write::{reads_back, write_board};

#[cfg(test)]
mod tests;
