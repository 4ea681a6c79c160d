//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::unfinished::UnfinishedFile;
use crate::format::kind::is_gzip_name;

/// Gives `fill` a temporary file, which takes the place of `path` only if all goes well.
/// The content is compressed if the name ends in `.gz`.
pub(crate) fn replace_file<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let write_content = |file: &mut dyn Write| {
        if !is_gzip_name(path) {
            return fill(file);
        }
        let mut zipped = GzEncoder::new(file, Compression::default());
        let value = fill(&mut zipped)?;
        zipped.finish()?;
        Ok(value)
    };
    #[cfg(unix)]
    if let Some(file) =
        link_chain(path).find_map(|link| crate::format::bytes::descriptor::open(&link))
    {
        return write_content(&mut file?);
    }
    if let Ok(existing) = fs::metadata(path) {
        // A device or a pipe must be written to, never replaced.
        if !existing.is_file() {
            return write_content(&mut File::create(path)?);
        }
        // A rename succeeds even over a read-only file, so check for permission first.
        File::options().append(true).open(path)?;
    }
    let file = UnfinishedFile::create(link_chain(path).last().unwrap_or_default())?;
    let value = write_content(&mut file.content())?;
    file.commit()?;
    Ok(value)
}

/// `path`, and then the target of each symbolic link. The last need not exist yet.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// Links can form a loop.
    const LONGEST_CHAIN: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(LONGEST_CHAIN)
}
