//! What the ending of a file's name says.

use std::path::Path;

use crate::text;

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
