//! Getting bytes in and out: from a file or an archive to clean text, and back to a file, whole.

pub(super) mod archive;
pub(super) mod decode;
#[cfg(unix)]
mod descriptor;
pub(crate) mod picture;
pub(super) mod replace;
mod tidy;
pub(super) mod unfinished;
