//! The recovery folder, which every instance shares: listing it and keeping it private.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::document::derived::derived_title;
use crate::folders;
use crate::format::Format;
use crate::library::Entry;
use crate::text::{self, counted};

/// The category of its files in the library.
pub(crate) const RECOVERED: &str = "recovered";

pub(super) fn newest_first(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let patterns =
        folders::files_in(folder).into_iter().filter(|(path, _)| Format::from_path(path).is_some());
    let mut files: Vec<_> = patterns
        .filter_map(|(path, _)| Some((path.metadata().ok()?.modified().ok()?, path)))
        .collect();
    files.sort_by(|a, b| b.cmp(a));
    files
}

/// Creates it if need be. Nobody else can look into it, so a file is private from its first byte.
pub(super) fn prepare(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    make_private(folder);
    Ok(())
}

/// Leaves only the owner's permissions, on file systems that have any.
#[cfg_attr(not(unix), allow(unused_variables))]
pub(super) fn make_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(metadata) = path.metadata() {
        use std::os::unix::fs::PermissionsExt;
        let mode = metadata.permissions().mode() & 0o700;
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(mode));
    }
}

/// Newest first, each under its pattern's name and its age.
pub(super) fn entries(folder: &Path) -> Vec<Entry> {
    let entry = |(modified, path): (SystemTime, PathBuf)| {
        let name = pattern_name(&path).unwrap_or_else(|| "untitled".to_owned());
        let age = in_words(modified.elapsed().unwrap_or_default());
        Entry { name: format!("{name}, {age}"), ..Entry::file(path, RECOVERED) }
    };
    newest_first(folder).into_iter().map(entry).collect()
}

/// Both formats of recovery files give it in their first lines, so the cells need not be read.
fn pattern_name(path: &Path) -> Option<String> {
    const LONGEST_NAME: usize = 20;
    let start = BufReader::new(File::open(path).ok()?.take(4096));
    let name_in = |line: String| match line.strip_prefix("#N ") {
        Some(name) => Some(name.to_owned()),
        None => derived_title(line.strip_prefix("#C ")?),
    };
    let name = start.lines().map_while(Result::ok).find_map(name_in)?;
    Some(text::printable(&name).chars().take(LONGEST_NAME).collect())
}

fn in_words(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
