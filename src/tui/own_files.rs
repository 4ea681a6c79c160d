//! The files that the browser lists first: those lately used, and the patterns in the current folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::library::{self, Entry};
use crate::limits::MIB;
use crate::{folders, format, text};

const MOST_RECENT: usize = 12;
const PATTERN_ENDINGS: [&str; 7] = ["rle", "cells", "mc", "lif", "life", "life106", "mcl"];
/// Other files have these endings too, so their start is read.
const BOARD_ENDINGS: [&str; 4] = ["txt", "grid", "csv", "pbm"];
/// These keep a huge folder from holding up the screen. Typing `./` lists all of it.
const MOST_NAMES_SEEN: usize = 100_000;
const MOST_FILES_READ: usize = 200;
const BYTES_READ: usize = 4096;

/// By default there are none.
#[derive(Clone, Default)]
pub(crate) struct OwnFiles {
    /// A file with one path on each line, the newest first.
    pub(crate) recent_list: Option<PathBuf>,
    pub(crate) current_folder: Option<PathBuf>,
}

impl OwnFiles {
    /// The list is only a convenience, so a failure to write it goes unreported.
    pub(crate) fn note_use(&self, file: &Path) {
        if let (Some(list), Ok(file)) = (self.recent_list.clone(), path::absolute(file)) {
            drop(folders::unless_stalled(move || put_first(&list, &file)));
        }
    }

    pub(super) fn entries(&self) -> io::Result<Vec<Entry>> {
        let Self { recent_list, current_folder } = self.clone();
        folders::unless_stalled(move || {
            let folder = current_folder.as_deref();
            let mut recent = recent_list.as_deref().map(read_list).unwrap_or_default();
            recent.retain(|file| file.is_file());
            let mut here = folder.map(patterns_in).unwrap_or_default();
            here.retain(|file| !recent.contains(file));
            let recent = recent.into_iter().map(|file| entry(file, folder, "recent"));
            recent.chain(here.into_iter().map(|file| entry(file, folder, "here"))).collect()
        })
    }
}

fn read_list(list: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(list).unwrap_or_default();
    text.lines().take(MOST_RECENT).map(PathBuf::from).collect()
}

fn put_first(list: &Path, file: &Path) -> io::Result<()> {
    let is_one_line = file.to_str().is_some_and(|path| !path.contains(['\n', '\r']));
    let Some(folder) = list.parent().filter(|_| is_one_line && file.is_file()) else {
        return Ok(());
    };
    let mut files = read_list(list);
    files.retain(|other| other != file);
    files.insert(0, file.to_owned());
    fs::create_dir_all(folder)?;
    // Only its owner can read a temporary file.
    let mut new_list = NamedTempFile::new_in(folder)?;
    for file in files.iter().take(MOST_RECENT) {
        writeln!(new_list, "{}", file.display())?;
    }
    new_list.persist(list)?;
    Ok(())
}

fn patterns_in(folder: &Path) -> Vec<PathBuf> {
    let mut reads = 0..MOST_FILES_READ;
    let mut is_pattern = |file: &Path| match format::extension(file) {
        Some(ending) if BOARD_ENDINGS.contains(&&*ending) => {
            reads.next().is_some() && file.is_file() && starts_with_cells(file)
        }
        Some(ending) => PATTERN_ENDINGS.contains(&&*ending),
        None => false,
    };
    let mut files: Vec<_> = (fs::read_dir(folder).into_iter().flatten().flatten())
        .take(MOST_NAMES_SEEN)
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .filter(|entry| {
            entry.file_type().is_ok_and(|kind| kind.is_file() || entry.path().is_file())
        })
        .map(|entry| entry.path())
        .filter(|file| is_pattern(file))
        .collect();
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    files
}

fn starts_with_cells(file: &Path) -> bool {
    let mut start = Vec::new();
    let read =
        File::open(file).and_then(|file| file.take(BYTES_READ as u64).read_to_end(&mut start));
    if read.is_ok_and(|length| length == BYTES_READ) {
        start.truncate(start.iter().rposition(|&byte| byte == b'\n').unwrap_or(0));
    }
    library::read_within(&start[..], 4 * MIB)
        .is_ok_and(|reading| reading.warnings.is_empty() && reading.pattern.population() > 0)
}

/// It is named as it would be typed after `s`, with its folder if that is another.
fn entry(file: PathBuf, current_folder: Option<&Path>, category: &'static str) -> Entry {
    let is_rle = file.extension().is_some_and(|ending| ending == "rle");
    let name =
        Path::new(if is_rle { file.file_stem() } else { file.file_name() }.unwrap_or_default());
    let folder = file.parent().filter(|&folder| Some(folder) != current_folder);
    let folder = Path::new(folder.and_then(Path::file_name).unwrap_or_default());
    Entry { name: text::path(&folder.join(name)), ..Entry::file(file.clone(), category) }
}
