//! The kinds of pattern file, and what the ending of a name says.

use std::path::Path;

use crate::text;

/// A kind of pattern file. All can be read, and most written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A board: rows of 0 and 1, or of two other symbols, which are the whole universe.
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
    /// The coordinates of live cells, as `x,y` lines or as pairs in brackets. Read only.
    CellList,
    /// The files of Mirek's Cellebration, `.mcl`. Read only.
    MCell,
    /// The address or id of one of Catagolue's soups, such as `hashsoup/C1/k_abc12`. Read only.
    Hashsoup,
    /// A picture, with a cell for each pixel. Read only.
    Png,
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
            Self::CellList => "list",
            Self::MCell => "mcell",
            Self::Hashsoup => "hashsoup",
            Self::Png => "png",
        }
    }

    /// The name in a sentence.
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Grid => "a board",
            Self::Plaintext => "plaintext",
            Self::Rle => "RLE",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
            Self::Apgcode => "an apgcode",
            Self::CellList => "a list of cells",
            Self::MCell => "MCell",
            Self::Hashsoup => "the address of a soup",
            Self::Png => "a PNG",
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
        !matches!(
            self,
            Self::Life105
                | Self::Apgcode
                | Self::CellList
                | Self::MCell
                | Self::Hashsoup
                | Self::Png
        )
    }

    /// Whether it was drawn to be looked at as it stands, and would soon decay if it ran.
    pub(crate) fn opens_paused(self) -> bool {
        matches!(self, Self::Grid | Self::Png)
    }

    /// Whether it is written with the states of the cells, rather than with the live cells alone.
    pub(crate) fn keeps_states(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }
}

pub(super) fn is_gzip_name(path: &Path) -> bool {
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

/// A file's name without its extension or a final `.gz`, safe to show.
pub(crate) fn stem(path: &Path) -> String {
    text::printable(&unzipped_name(path).file_stem().unwrap_or_default().to_string_lossy())
}
