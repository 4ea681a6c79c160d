//! Unsaved edits, kept as ordinary pattern files in the user's state folder.
//!
//! Each edit that is kept gets a file of its own, named after the time and the process, so neither
//! another instance nor a later soup can overwrite it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use super::timeline::TimelineId;
use crate::format::{self, Format, WriteError};
use crate::pattern::Pattern;
use crate::{folders, text};

/// The longest that an edit waits to be written.
pub(crate) const AUTOSAVE_DELAY: Duration = Duration::from_secs(30);
const MOST_FILES: usize = 200;
const LONGEST_KEPT: Duration = Duration::from_secs(90 * 24 * 60 * 60);
/// Larger patterns go to macrocell.
const MOST_RLE_RUNS: u128 = 1 << 20;

/// Which edit a recovery file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    EarliestEdit(TimelineId),
    LatestEdit(TimelineId),
}

/// Clones share their files, so edits can be written whatever has become of the document's thread.
#[derive(Clone)]
pub(crate) struct Recovery(Arc<Shared>);

struct Shared {
    folder: Option<PathBuf>,
    /// Starts the names of this instance's files.
    stem: String,
    list: Mutex<List>,
    list_changed: Condvar,
    /// Held while files are written, so that an older write cannot overtake a newer one.
    writing: Mutex<()>,
}

#[derive(Default)]
struct List {
    /// The most recently changed last.
    files: Vec<File>,
    has_changed: bool,
}

#[derive(Clone)]
struct File {
    slot: Slot,
    /// `None` once the edit is saved or undone.
    pattern: Option<Arc<Pattern>>,
    modified: SystemTime,
}

impl Recovery {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Self(Arc::new(Shared {
            folder,
            stem: format!("{millis}-{}", std::process::id()),
            list: Mutex::default(),
            list_changed: Condvar::new(),
            writing: Mutex::default(),
        }))
    }

    /// The file that was edited last, by any instance.
    pub(crate) fn latest(&self) -> Option<PathBuf> {
        newest_first(self.0.folder.as_ref()?).into_iter().next().map(|(_, path)| path)
    }

    pub(super) fn holds(&self, file: &Path) -> bool {
        let Some(folder) = &self.0.folder else { return false };
        match (folder.canonicalize(), file.canonicalize()) {
            (Ok(folder), Ok(file)) => file.starts_with(folder),
            _ => false,
        }
    }

    /// Says what belongs in a slot from now on.
    pub(super) fn keep(&self, slot: Slot, pattern: Option<&Arc<Pattern>>) {
        // Having erased everything is no work worth keeping, and may be the accident to recover from.
        if pattern.is_some_and(|pattern| pattern.population() == 0) {
            return;
        }
        let mut list = self.list();
        let known = list.files.iter().find(|file| file.slot == slot);
        let kept = known.and_then(|file| file.pattern.as_ref());
        if kept.map(Arc::as_ptr) == pattern.map(Arc::as_ptr) {
            return;
        }
        list.files.retain(|file| file.slot != slot);
        list.files.push(File { slot, pattern: pattern.cloned(), modified: SystemTime::now() });
        if list.files.len() > MOST_FILES {
            list.files.remove(0);
        }
        list.has_changed = true;
        self.0.list_changed.notify_all();
    }

    /// From now on, a thread of its own writes each change within `delay`, and reports failures.
    pub(crate) fn start_autosave(&self, delay: Duration, report: impl Fn(String) + Send + 'static) {
        let recovery = self.clone();
        thread::spawn(move || {
            loop {
                drop(recovery.0.list_changed.wait_while(recovery.list(), |list| !list.has_changed));
                thread::sleep(delay);
                if let Err(failure) = recovery.write() {
                    report(failure);
                }
            }
        });
    }

    /// Writes everything, and says what the user should know.
    pub(crate) fn finish(&self) -> Option<String> {
        let outcome = self.write();
        let files = self.list().files.clone();
        if files.iter().all(|file| file.pattern.is_none()) {
            return None;
        }
        let Err(failure) = outcome else {
            let latest = text::path(&self.latest()?);
            return Some(format!(
                "your unsaved edits are kept; `lifescope --resume` reopens them from {latest}"
            ));
        };
        // The last resort is any folder that can be written to.
        let stem = format!("lifescope-{}", self.0.stem);
        let kept: Vec<_> = files
            .iter()
            .filter_map(|file| file.write(&std::env::temp_dir(), &stem).ok()?)
            .map(|path| text::path(&path))
            .collect();
        if kept.is_empty() {
            return Some(failure);
        }
        Some(format!("{failure}; they are in {} instead", kept.join(", ")))
    }

    pub(crate) fn write(&self) -> Result<(), String> {
        let _writing = self.0.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let files = {
            let mut list = self.list();
            list.has_changed = false;
            list.files.clone()
        };
        let Some(folder) = &self.0.folder else {
            return Err("cannot keep your unsaved edits: there is no home folder".to_owned());
        };
        for file in &files {
            file.write(folder, &self.0.stem).map_err(|error| {
                format!("cannot keep your unsaved edits in {}: {error}", text::path(folder))
            })?;
        }
        if !files.is_empty() {
            prune(folder);
        }
        Ok(())
    }

    /// A panic elsewhere is exactly when the edits must still be reached.
    fn list(&self) -> MutexGuard<'_, List> {
        self.0.list.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl File {
    /// Removes what is out of date, and gives the path that was written, if any.
    fn write(&self, folder: &Path, stem: &str) -> Result<Option<PathBuf>, WriteError> {
        let name = match self.slot {
            Slot::EarliestEdit(TimelineId(id)) => format!("{stem}-{id}-earliest"),
            Slot::LatestEdit(TimelineId(id)) => format!("{stem}-{id}-latest"),
        };
        let path = |format: Format| folder.join(format!("{name}.{}", format.name()));
        let mut written = None;
        if let Some(pattern) = &self.pattern {
            let is_large = pattern.cells.run_count() > MOST_RLE_RUNS;
            let format = if is_large { Format::Macrocell } else { Format::Rle };
            fs::create_dir_all(folder)?;
            format::write_file(pattern, format, path(format))?;
            // The latest is the one that was edited last, whenever its instance came to write it.
            fs::File::options().append(true).open(path(format))?.set_modified(self.modified)?;
            written = Some(format);
        }
        for format in [Format::Rle, Format::Macrocell] {
            if written != Some(format) {
                let _ = fs::remove_file(path(format));
            }
        }
        Ok(written.map(path))
    }
}

fn newest_first(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let patterns =
        folders::files_in(folder).into_iter().filter(|(path, _)| Format::from_path(path).is_some());
    let mut files: Vec<_> = patterns
        .filter_map(|(path, _)| Some((path.metadata().ok()?.modified().ok()?, path)))
        .collect();
    files.sort_by(|a, b| b.cmp(a));
    files
}

/// The newest file is kept whatever its age.
fn prune(folder: &Path) {
    for (rank, (modified, path)) in newest_first(folder).into_iter().enumerate().skip(1) {
        if rank >= MOST_FILES || modified.elapsed().is_ok_and(|age| age > LONGEST_KEPT) {
            let _ = fs::remove_file(path);
        }
    }
}
