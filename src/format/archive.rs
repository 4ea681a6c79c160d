//! Finds the one pattern in a zip archive. Nothing is unpacked to disk.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::error::ReadError;
use super::kind::Format;
use crate::text;

/// A generous guess at the memory that one entry of the archive's directory takes.
const ENTRY_BYTES: usize = 1024;
const MOST_NAMES_SHOWN: usize = 5;

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    // The second is an archive with nothing in it.
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The memory that it takes to open the archive.
pub(super) fn directory_bytes(zip: &[u8]) -> usize {
    let entries = zip.windows(4).filter(|mark| mark == b"PK\x01\x02").count();
    entries.saturating_mul(ENTRY_BYTES)
}

/// Gives `read` the pattern's file, and the length that the archive states for it.
pub(super) fn read_pattern(
    zip: &[u8],
    read: impl FnOnce(&mut dyn Read, u64) -> Result<Vec<u8>, ReadError>,
) -> Result<Vec<u8>, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(unreadable)?;
    let mut files = Vec::new();
    for (index, name) in archive.file_names().enumerate() {
        let name = name.map_err(unreadable)?;
        if !is_clutter(&name) {
            files.push((index, name.into_owned()));
        }
    }
    let has_pattern_name = |name: &str| Format::from_path(Path::new(name)).is_some();
    if files.iter().any(|(_, name)| has_pattern_name(name)) {
        files.retain(|(_, name)| has_pattern_name(name));
    }
    match files[..] {
        [] => Err(ReadError::new("this zip archive holds no pattern")),
        [(index, _)] => {
            let mut file = archive.by_index(index).map_err(unreadable)?;
            let length = file.size();
            read(&mut file, length)
        }
        _ => Err(several_patterns(&files)),
    }
}

pub(super) fn damaged(error: impl std::fmt::Display) -> ReadError {
    let cause = text::printable(&error.to_string());
    ReadError::new(format!("the zip archive is cut off or damaged ({cause}); fetch the file again"))
}

fn unreadable(error: ZipError) -> ReadError {
    match error {
        ZipError::Io(_) | ZipError::InvalidArchive(_) => damaged(error),
        _ => ReadError::new(format!("this zip archive cannot be read ({error}); unpack it first")),
    }
}

/// Folders, hidden files such as those that macOS adds, and notes for the reader.
fn is_clutter(name: &str) -> bool {
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let stem = file_name.split('.').next().unwrap_or_default();
    matches!(stem, "" | "readme" | "license" | "licence" | "copying")
}

fn several_patterns(files: &[(usize, String)]) -> ReadError {
    let mut names: Vec<String> =
        files.iter().take(MOST_NAMES_SHOWN).map(|(_, name)| text::quoted(name)).collect();
    if files.len() > names.len() {
        names.push(format!("and {} more", files.len() - names.len()));
    }
    ReadError::new(format!(
        "this zip archive holds {} patterns ({}); unpack it and open one",
        files.len(),
        names.join(", ")
    ))
}
