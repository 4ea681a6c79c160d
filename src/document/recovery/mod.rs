//! Unsaved edits, kept as ordinary pattern files in the user's state folder.
//!
//! Each line of work gets files of its own, named after the time and the process, so neither
//! another instance nor a later soup can overwrite them.

mod folder;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, SystemTime};

use super::line::LineId;
use super::writing::{self, Progress};
use crate::format::{self, Format, WriteError};
use crate::library::Entry;
use crate::limits::MIB;
use crate::pattern::Pattern;
use crate::text;

/// The longest that an edit waits to be written, and the time until a failed write is tried again.
pub(crate) const AUTOSAVE_DELAY: Duration = Duration::from_secs(30);
/// A pattern of more blocks than this is written as soon as its line is left, to free its memory.
const MOST_BLOCKS_TO_HOLD: u64 = 4096;

/// Which edit a recovery file is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Earliest(LineId),
    Latest(LineId),
}

impl Slot {
    /// Without an extension.
    fn file_name(self, stem: &str) -> String {
        match self {
            Self::Earliest(LineId(line)) => format!("{stem}{line}-earliest"),
            Self::Latest(LineId(line)) => format!("{stem}{line}-latest"),
        }
    }
}

/// Clones share their files, so edits can be written whatever has become of the document's thread.
#[derive(Clone)]
pub(crate) struct Recovery(Arc<Shared>);

struct Shared {
    folder: Option<PathBuf>,
    /// Starts the names of this instance's files.
    stem: String,
    slots: Mutex<Slots>,
    slots_changed: Condvar,
    /// Held while files are written, so that an older write cannot overtake a newer one.
    writing: Mutex<()>,
    progress: Progress,
}

#[derive(Default)]
struct Slots {
    /// What belongs in each slot that is not empty.
    contents: BTreeMap<Slot, Weak<Pattern>>,
    /// The slots whose files are out of date.
    pending: BTreeMap<Slot, Change>,
    is_urgent: bool,
    is_failing: bool,
    /// Where edits went because the recovery folder could not be written to, and why.
    elsewhere: Option<String>,
    /// The user chose to quit without the edits that could not be written.
    is_abandoned: bool,
}

#[derive(Clone)]
struct Change {
    /// `None` once the edit is saved or undone.
    pattern: Option<Arc<Pattern>>,
    time: SystemTime,
}

impl Recovery {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Self(Arc::new(Shared {
            folder,
            stem: format!("{millis}-{}-", std::process::id()),
            slots: Mutex::default(),
            slots_changed: Condvar::new(),
            writing: Mutex::default(),
            progress: Progress::default(),
        }))
    }

    /// The file that was edited last, by any instance.
    pub(crate) fn latest(&self) -> Option<PathBuf> {
        folder::newest_first(self.0.folder.as_ref()?).into_iter().next().map(|(_, path)| path)
    }

    /// Every instance's files, for the library.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        self.0.folder.as_deref().map(folder::entries).unwrap_or_default()
    }

    /// Of the file that is being written.
    pub(crate) fn progress(&self) -> Progress {
        self.0.progress.clone()
    }

    pub(super) fn is_failing(&self) -> bool {
        self.slots().is_failing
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
        let mut slots = self.slots();
        if slots.contents.get(&slot).map(Weak::as_ptr) == pattern.map(Arc::as_ptr) {
            return;
        }
        match pattern {
            Some(pattern) => slots.contents.insert(slot, Arc::downgrade(pattern)),
            None => slots.contents.remove(&slot),
        };
        slots.pending.insert(slot, Change { pattern: pattern.cloned(), time: SystemTime::now() });
        self.0.slots_changed.notify_all();
    }

    /// Has any large pattern written without the usual delay.
    pub(super) fn hurry_if_large(&self) {
        let mut slots = self.slots();
        let waiting = slots.pending.values().filter_map(|change| change.pattern.as_ref());
        let blocks =
            waiting.map(|pattern| pattern.cells.block_count()).fold(0, u64::saturating_add);
        slots.is_urgent |= blocks > MOST_BLOCKS_TO_HOLD;
        self.0.slots_changed.notify_all();
    }

    /// From now on, a thread of its own writes each change within `delay`. It reports the first
    /// of each run of failures, and keeps trying.
    pub(crate) fn start_autosave(&self, delay: Duration, report: impl Fn(String) + Send + 'static) {
        let recovery = self.clone();
        thread::spawn(move || {
            let changed = &recovery.0.slots_changed;
            loop {
                drop(changed.wait_while(recovery.slots(), |slots| slots.pending.is_empty()));
                drop(changed.wait_timeout_while(recovery.slots(), delay, |slots| !slots.is_urgent));
                let was_failing = recovery.is_failing();
                if let Err(failure) = recovery.write()
                    && !was_failing
                {
                    report(failure);
                }
            }
        });
    }

    /// Brings the recovery folder up to date. What fails stays pending.
    pub(crate) fn write(&self) -> Result<(), String> {
        let _writing = self.0.writing.lock().unwrap_or_else(PoisonError::into_inner);
        self.slots().is_urgent = false;
        self.note_missing_files();
        let outcome = self.write_pending(self.0.folder.as_deref(), &self.0.stem);
        self.slots().is_failing = outcome.is_err();
        if let (Some(folder), Ok(written)) = (&self.0.folder, &outcome)
            && !written.is_empty()
        {
            folder::prune(folder, &self.0.stem);
        }
        outcome.map(drop)
    }

    /// Like [`Recovery::write`], with the temporary folder as a last resort.
    pub(crate) fn write_anywhere(&self) -> Result<(), String> {
        let Err(failure) = self.write() else { return Ok(()) };
        let _writing = self.0.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let stem = format!("lifescope-{}", self.0.stem);
        let Ok(written) = self.write_pending(Some(&std::env::temp_dir()), &stem) else {
            return Err(failure);
        };
        let names: Vec<_> = written.iter().map(|path| text::path(path)).collect();
        self.slots().elsewhere =
            Some(format!("{failure}; they are in {} instead", names.join(", ")));
        Ok(())
    }

    /// [`Recovery::finish`] will not try again.
    pub(crate) fn abandon(&self) {
        self.slots().is_abandoned = true;
    }

    /// Writes everything, and says what the user should know. An error means that work was lost.
    pub(crate) fn finish(&self) -> Result<Option<String>, String> {
        if self.slots().is_abandoned {
            return Err("your unsaved edits were not kept".to_owned());
        }
        self.write_anywhere()?;
        let slots = self.slots();
        if slots.contents.is_empty() || slots.elsewhere.is_some() {
            return Ok(slots.elsewhere.clone());
        }
        Ok(self.latest().map(|latest| {
            let latest = text::path(&latest);
            format!("your unsaved edits are kept; `lifescope --resume` reopens them from {latest}")
        }))
    }

    /// Someone may have emptied the folder. What is still in memory is then written again.
    fn note_missing_files(&self) {
        let Some(folder) = &self.0.folder else { return };
        let contents = self.slots().contents.clone();
        for (slot, pattern) in contents {
            let name = folder.join(slot.file_name(&self.0.stem));
            let exists = |format: Format| name.with_extension(format.name()).exists();
            if let Some(pattern) = pattern.upgrade()
                && !exists(Format::Rle)
                && !exists(Format::Macrocell)
            {
                let mut slots = self.slots();
                if slots.elsewhere.is_none()
                    && slots.contents.get(&slot).map(Weak::as_ptr) == Some(Arc::as_ptr(&pattern))
                {
                    slots
                        .pending
                        .entry(slot)
                        .or_insert(Change { pattern: Some(pattern), time: SystemTime::now() });
                }
            }
        }
    }

    /// Tries every pending change, whatever became of the one before. Gives the files written.
    fn write_pending(&self, folder: Option<&Path>, stem: &str) -> Result<Vec<PathBuf>, String> {
        let pending = self.slots().pending.clone();
        let mut written = Vec::new();
        let mut failure = None;
        for (slot, change) in pending {
            let name = slot.file_name(stem);
            let outcome = match folder {
                Some(folder) => {
                    change.write(&folder.join(name), &self.0.progress).map_err(|error| {
                        format!("cannot keep your unsaved edits in {}: {error}", text::path(folder))
                    })
                }
                None if change.pattern.is_none() => Ok(None),
                None => Err("cannot keep your unsaved edits: there is no home folder".to_owned()),
            };
            match outcome {
                Ok(path) => {
                    written.extend(path);
                    let mut slots = self.slots();
                    if slots.pending.get(&slot).is_some_and(|newest| newest.is_same_as(&change)) {
                        slots.pending.remove(&slot);
                    }
                }
                Err(reason) => failure = Some(reason),
            }
        }
        failure.map_or(Ok(written), Err)
    }

    /// A panic elsewhere is exactly when the edits must still be reached.
    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.0.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Change {
    fn is_same_as(&self, other: &Self) -> bool {
        self.pattern.as_ref().map(Arc::as_ptr) == other.pattern.as_ref().map(Arc::as_ptr)
    }

    /// `name` has no extension yet. Removes what is out of date, and gives the file written, if any.
    fn write(&self, name: &Path, progress: &Progress) -> Result<Option<PathBuf>, WriteError> {
        let path = |format: Format| name.with_extension(format.name());
        let format = self.pattern.as_deref().map(recovery_format);
        if let (Some(pattern), Some(format)) = (&self.pattern, format) {
            fs::create_dir_all(name.parent().unwrap_or(name))?;
            writing::write_file(pattern, format, None, &path(format), progress)?;
            // The latest is the one that was edited last, whenever its instance came to write it.
            fs::File::options().append(true).open(path(format))?.set_modified(self.time)?;
        }
        for other in [Format::Rle, Format::Macrocell] {
            if format != Some(other) {
                let _ = fs::remove_file(path(other));
            }
        }
        Ok(format.map(path))
    }
}

/// RLE, unless it would be large and macrocell smaller.
fn recovery_format(pattern: &Pattern) -> Format {
    let as_rle = format::estimated_bytes(pattern, Format::Rle);
    if as_rle > MIB as u128 && format::estimated_bytes(pattern, Format::Macrocell) < as_rle {
        Format::Macrocell
    } else {
        Format::Rle
    }
}
