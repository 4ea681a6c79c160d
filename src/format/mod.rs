//! Pattern files: bytes to [`Pattern`](crate::pattern::Pattern)s and back.
//!
//! A file is read right or refused. [`decode`] makes clean text of the bytes, [`detect`] tells
//! the format from that text, and the format's own file reads it into a [`draft::Draft`].

pub(crate) mod apgcode;
mod decode;
mod detect;
mod draft;
mod grid;
mod life105;
mod life106;
mod macrocell;
mod plaintext;
mod read;
mod remarks;
mod rle;
mod write;

use std::path::Path;

pub use read::{ReadError, Reading, read, read_file};
pub(crate) use read::{read_file_within, read_within};
pub use write::{WriteError, write, write_file};
pub(crate) use write::{replace_file, write_named};

/// A kind of pattern file. All can be read, and all but two written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of 0 and 1, which are the whole universe.
    Grid,
    /// Rows of `.` and `O`, as in `.cells` files. Reading also takes dblife's counts.
    Plaintext,
    /// Run-length encoding, the usual format.
    Rle,
    /// Blocks of `.` and `*`. Read only.
    Life105,
    /// One pair of coordinates a line.
    Life106,
    /// Golly's quadtree, for huge patterns.
    Macrocell,
    /// A name that spells an object, such as `xq4_153`. Read only.
    Apgcode,
}

impl Format {
    /// The name that the command line and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Plaintext => "cells",
            Self::Rle => "rle",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
            Self::Apgcode => "apgcode",
        }
    }

    /// The format to write that a file's extension asks for, looking past a final `.gz`.
    pub fn from_path(path: &Path) -> Option<Self> {
        match extension(path)?.as_str() {
            "txt" | "grid" | "csv" => Some(Self::Grid),
            "cells" => Some(Self::Plaintext),
            "rle" => Some(Self::Rle),
            "lif" | "life" | "life106" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }

    pub(crate) fn is_writable(self) -> bool {
        !matches!(self, Self::Life105 | Self::Apgcode)
    }
}

fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The name without a final `.gz`.
pub(crate) fn unzipped_name(path: &Path) -> &Path {
    Path::new(
        if is_gzip_name(path) { path.file_stem() } else { path.file_name() }.unwrap_or_default(),
    )
}

/// In lower case, looking past a final `.gz`.
pub(crate) fn extension(path: &Path) -> Option<String> {
    Some(unzipped_name(path).extension()?.to_str()?.to_ascii_lowercase())
}

#[cfg(test)]
mod tests;
