//! The user's files that have been opened or written, and what each is known to hold.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::SystemTime;

use crate::format::{Format, Notation, Reading};
use crate::pattern::Pattern;

/// Tells whether a file has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    length: u64,
    modified: Option<SystemTime>,
    /// Differs for a file that was replaced within one tick of the clock.
    inode: u64,
}

impl Version {
    /// `None` for anything but an existing, ordinary file. Take it before reading the file.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let inode = 0;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), inode })
    }
}

/// A file as it was when it was read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PatternFile {
    pub(crate) path: PathBuf,
    /// What it holds, whatever its name suggests.
    pub(crate) format: Format,
    /// How it is spelled, if it is a board.
    pub(crate) notation: Option<Arc<Notation>>,
    pub(crate) version: Option<Version>,
    /// What it holds that writing its pattern back would drop.
    pub(crate) lost_on_rewriting: Vec<String>,
}

impl PatternFile {
    pub(crate) fn new(path: PathBuf, version: Option<Version>, reading: &Reading) -> Self {
        Self {
            path,
            format: reading.format,
            notation: reading.notation.clone().map(Arc::new),
            version,
            lost_on_rewriting: reading.lost_on_rewriting.clone(),
        }
    }
}

pub(crate) struct KnownFile {
    pub(crate) file: PatternFile,
    pub(crate) generation: u64,
    /// `s` offers this file while this timeline is the present one.
    pub(crate) timeline: Option<TimelineId>,
    /// Dangling if it holds no pattern whole, or one that nothing else remembers.
    pub(crate) content: Weak<Pattern>,
}

impl KnownFile {
    pub(super) fn has_changed(&self) -> bool {
        Version::of(&self.file.path) != self.file.version
    }
}

/// The most recently used last.
#[derive(Default)]
pub(crate) struct Files(Vec<KnownFile>);

impl Files {
    /// Takes the place of whatever was known of the same file, under any name.
    pub(super) fn note(&mut self, known: KnownFile) {
        self.0.retain(|other| !is_same_file(&other.file.path, &known.file.path));
        self.0.push(known);
    }

    pub(super) fn of_timeline(&self, timeline: TimelineId) -> Option<&KnownFile> {
        self.0.iter().rfind(|known| known.timeline == Some(timeline))
    }

    pub(crate) fn hold(&self, pattern: &Arc<Pattern>) -> bool {
        self.0.iter().filter_map(|known| known.content.upgrade()).any(|content| content == *pattern)
    }

    /// A file that something else has changed or removed no longer counts as holding anything.
    pub(super) fn check_on_disk(&mut self) {
        for known in &mut self.0 {
            if known.content.strong_count() > 0 && known.has_changed() {
                known.content = Weak::new();
            }
        }
    }
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// Opening, clearing and a new soup each begin a timeline with a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimelineId(pub(crate) u64);

impl TimelineId {
    pub(crate) const FIRST: Self = Self(1);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Soup,
    File(PatternFile),
    /// Cells that the user cut or copied from their own work.
    Clipboard,
    /// The library, a paste, standard input or a cleared universe.
    Other,
}
