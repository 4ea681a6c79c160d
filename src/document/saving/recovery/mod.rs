//! Unsaved edits, kept as ordinary pattern files in the user's state folder.
//!
//! Each draft gets files of its own, named after the time and the process, so neither
//! another instance nor a later soup can overwrite them. A file goes only when its work is saved
//! or undone, or when the user deletes it.

pub(crate) mod folder;
pub(crate) mod own_names;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};

use own_names::OwnNames;
use writer::Writer;

use super::draft::DraftId;
use super::writing::{self, Progress};
use crate::folders::{PATIENCE, unless_stalled};
use crate::format::{self, Format, WriteError};
use crate::library::Entry;
use crate::limits::{MAX_FILE_BYTES, MIB};
use crate::pattern::Pattern;
use crate::text;

/// The longest that an edit waits to be written, and the time until a failed write is tried again.
pub(crate) const AUTOSAVE_DELAY: Duration = Duration::from_secs(30);
/// A pattern of more blocks than this is written as soon as its draft is left, to free its memory.
const MOST_BLOCKS_TO_HOLD: u64 = 4096;

/// Which edit a recovery file is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Earliest(DraftId),
    Latest(DraftId),
    /// The description that is being typed.
    Draft,
}

impl Slot {
    /// Without an extension.
    fn file_name(self, stem: &str) -> String {
        match self {
            Self::Earliest(DraftId(draft)) => format!("{stem}{draft}-earliest"),
            Self::Latest(DraftId(draft)) => format!("{stem}{draft}-latest"),
            Self::Draft => format!("{stem}draft"),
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
    writer: Writer<Written>,
    /// For the temporary folder, which may answer when the other does not.
    last_resort: Writer<Written>,
    progress: Progress,
    own_names: OwnNames,
}

/// The files that one round of writing made.
type Written = Result<Vec<PathBuf>, WriteError>;

#[derive(Default)]
struct Slots {
    /// What belongs in each slot that is not empty.
    contents: BTreeMap<Slot, Weak<Pattern>>,
    /// The slots whose files are out of date.
    pending: BTreeMap<Slot, Change>,
    /// The file that each slot was last written to, with the time of its edit.
    files: BTreeMap<Slot, (SystemTime, PathBuf)>,
    draft: Option<Arc<Pattern>>,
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
            own_names: OwnNames::in_folder(folder.as_deref()),
            folder,
            stem: format!("{millis}-{}-", std::process::id()),
            slots: Mutex::default(),
            slots_changed: Condvar::new(),
            writer: Writer::new(),
            last_resort: Writer::new(),
            progress: Progress::default(),
        }))
    }

    /// The file that was edited last, by any instance.
    pub(crate) fn latest(&self) -> Option<PathBuf> {
        folder::newest_first(self.0.folder.as_ref()?).into_iter().next().map(|(_, path)| path)
    }

    /// Every instance's files, for the library.
    pub(crate) fn entries(&self) -> io::Result<Vec<Entry>> {
        let Some(folder) = self.0.folder.clone() else { return Ok(Vec::new()) };
        unless_stalled(move || folder::entries(&folder))
    }

    /// For one of the entries. A draft that is still open comes back with its next edit.
    pub(crate) fn delete(&self, file: PathBuf) -> io::Result<()> {
        let recovery = self.clone();
        unless_stalled(move || {
            fs::remove_file(&file)?;
            recovery.slots().files.retain(|_, (_, written)| *written != file);
            Ok(())
        })?
    }

    pub(crate) fn own_names(&self) -> &OwnNames {
        &self.0.own_names
    }

    fn folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    /// Of the file that is being written.
    pub(crate) fn progress(&self) -> Progress {
        self.0.progress.clone()
    }

    pub(super) fn is_failing(&self) -> bool {
        self.slots().is_failing
    }

    pub(crate) fn holds(&self, file: &Path) -> bool {
        let Some(folder) = self.0.folder.clone() else { return false };
        match (unless_stalled(move || folder.canonicalize()), file.canonicalize()) {
            (Ok(Ok(folder)), Ok(file)) => file.starts_with(folder),
            _ => false,
        }
    }

    /// The pattern with the description that is being typed, or `None` once that is over.
    pub(crate) fn keep_draft(&self, pattern: Option<Pattern>) {
        let about = self.slots().draft.as_ref().map(|draft| draft.about.clone());
        if about.as_ref() != pattern.as_ref().map(|pattern| &pattern.about) {
            let draft = pattern.map(Arc::new);
            self.keep(Slot::Draft, draft.as_ref());
            self.slots().draft = draft;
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
        slots.is_urgent |= slots.pending_blocks() > MOST_BLOCKS_TO_HOLD;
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
        self.slots().is_urgent = false;
        let outcome = self.write_with(&self.0.writer, |recovery| {
            recovery.note_missing_files();
            recovery.write_pending(recovery.folder())
        });
        self.slots().is_failing = outcome.is_err();
        outcome.map(drop).map_err(|error| match self.folder() {
            Some(folder) => {
                format!("cannot keep your unsaved edits in {}: {error}", text::path(folder))
            }
            None => format!("cannot keep your unsaved edits: {error}"),
        })
    }

    /// Like [`Recovery::write`], with the temporary folder as a last resort.
    pub(crate) fn write_anywhere(&self) -> Result<(), String> {
        let Err(failure) = self.write() else { return Ok(()) };
        if self.slots().pending.values().all(|change| change.pattern.is_none()) {
            return Ok(());
        }
        let outcome = self.write_with(&self.0.last_resort, |recovery| {
            let folder = tempfile::Builder::new().prefix("lifescope-").tempdir()?.keep();
            recovery.write_pending(Some(&folder))
        });
        let Ok(written) = outcome else { return Err(failure) };
        let names: Vec<_> = written.iter().map(|path| text::path(path)).collect();
        self.slots().elsewhere =
            Some(format!("{failure}; they are in {} instead", names.join(", ")));
        Ok(())
    }

    fn write_with(&self, writer: &Writer<Written>, write: fn(&Self) -> Written) -> Written {
        // Measuring a large pattern and syncing its file show no progress: allow a second for each
        // 4,096 blocks, up to a minute.
        let patience =
            PATIENCE + Duration::from_secs((self.slots().pending_blocks() / 4096).min(60));
        let progress = || (self.slots().pending.len(), self.0.progress.percent());
        let recovery = self.clone();
        writer.run(patience, progress, move || write(&recovery))?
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
        Ok(slots.elsewhere.clone().or_else(|| {
            let latest = text::path(&slots.files.values().max()?.1);
            Some(format!(
                "one of your drawings was not saved; `lifescope --resume` reopens it from {latest}"
            ))
        }))
    }

    /// Someone may have emptied the folder. What is still in memory is then written again.
    fn note_missing_files(&self) {
        let files = self.slots().files.clone();
        for (slot, (time, _)) in files.into_iter().filter(|(_, (_, file))| !file.exists()) {
            let mut slots = self.slots();
            if slots.files.remove(&slot).is_some()
                && let Some(pattern) = slots.contents.get(&slot).and_then(Weak::upgrade)
            {
                slots.pending.entry(slot).or_insert(Change { pattern: Some(pattern), time });
            }
        }
    }

    /// Tries every pending change, whatever became of the one before.
    fn write_pending(&self, folder: Option<&Path>) -> Written {
        let pending = self.slots().pending.clone();
        let mut written = Vec::new();
        let mut failure = None;
        for (slot, change) in pending {
            let outcome = match folder {
                Some(folder) => {
                    change.write(folder, &slot.file_name(&self.0.stem), &self.0.progress)
                }
                None if change.pattern.is_none() => Ok(None),
                None => Err(io::Error::other("there is no home folder").into()),
            };
            match outcome {
                Ok(file) => {
                    written.extend(file.clone());
                    self.slots().note_written(slot, &change, file);
                }
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or(Ok(written), Err)
    }

    /// A panic elsewhere is exactly when the edits must still be reached.
    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.0.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slots {
    fn pending_blocks(&self) -> u64 {
        let waiting = self.pending.values().filter_map(|change| change.pattern.as_ref());
        waiting.map(|pattern| pattern.cells.block_count()).fold(0, u64::saturating_add)
    }

    fn note_written(&mut self, slot: Slot, change: &Change, file: Option<PathBuf>) {
        match file {
            Some(file) => self.files.insert(slot, (change.time, file)),
            None => self.files.remove(&slot),
        };
        if self.pending.get(&slot).is_some_and(|newest| newest.is_same_as(change)) {
            self.pending.remove(&slot);
        }
    }
}

impl Change {
    fn is_same_as(&self, other: &Self) -> bool {
        self.pattern.as_ref().map(Arc::as_ptr) == other.pattern.as_ref().map(Arc::as_ptr)
    }

    /// `name` has no extension yet. Removes what is out of date, and gives the file written, if any.
    fn write(
        &self,
        folder: &Path,
        name: &str,
        progress: &Progress,
    ) -> Result<Option<PathBuf>, WriteError> {
        let path = |format: Format| folder.join(name).with_extension(format.name());
        let format = self.pattern.as_deref().map(recovery_format);
        if let (Some(pattern), Some(format)) = (&self.pattern, format) {
            folder::prepare(folder)?;
            writing::write_file(pattern, format, None, &path(format), progress)?;
            folder::make_private(&path(format));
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

/// Whether a file is sure to have room for it.
pub(crate) fn can_keep(pattern: &Pattern) -> bool {
    /// More than a block of any states takes in a macrocell, with all the branches above it.
    const MOST_BYTES_PER_BLOCK: usize = 1 << 16;
    /// An estimate may be a fifth too low.
    const LARGEST_ESTIMATE: u128 = MAX_FILE_BYTES as u128 / 5 * 4;
    let fits = |format| format::estimated_bytes(pattern, format) <= LARGEST_ESTIMATE;
    pattern.cells.block_count() < (MAX_FILE_BYTES / MOST_BYTES_PER_BLOCK) as u64
        || fits(Format::Macrocell)
        || fits(Format::Rle)
}
