//! Where the first pattern of a timeline came from.

use super::saving::files::PatternFile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Soup,
    File(PatternFile),
    /// Cells that the user cut or copied from their own work.
    Clipboard,
    /// The library, a paste, standard input or a cleared universe.
    Other,
}
