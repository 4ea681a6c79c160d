//! What the ending of a file's name says.

use std::path::Path;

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
