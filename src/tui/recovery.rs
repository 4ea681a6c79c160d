//! Unsaved edits, kept as ordinary pattern files in the user's state folder.
//!
//! Each piece of work gets a file of its own, named after the time and the process, so neither
//! another instance nor a later soup can overwrite it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use crate::format::{self, Format, WriteError};
use crate::pattern::Pattern;
use crate::{folders, text};

const INTERVAL: Duration = Duration::from_secs(30);
const MOST_FILES: usize = 200;
const LONGEST_KEPT: Duration = Duration::from_secs(90 * 24 * 60 * 60);
/// Larger patterns go to macrocell.
const MOST_RLE_RUNS: u128 = 1 << 20;

pub(crate) struct Recovery {
    folder: Option<PathBuf>,
    /// Starts the names of this instance's files.
    stem: String,
    /// The most recently changed last.
    drafts: Vec<Draft>,
    changed_at: Option<Instant>,
    writing: Option<JoinHandle<Result<(), String>>>,
}

#[derive(Clone)]
struct Draft {
    number: u64,
    /// `None` once it is saved or undone.
    pattern: Option<Arc<Pattern>>,
    modified: SystemTime,
}

impl Recovery {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        let stem = format!(
            "{}-{}",
            SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis(),
            std::process::id()
        );
        Self { folder, stem, drafts: Vec::new(), changed_at: None, writing: None }
    }

    pub(crate) fn latest(&self) -> Option<PathBuf> {
        newest_first(self.folder.as_ref()?).into_iter().next().map(|(_, path)| path)
    }

    pub(super) fn holds(&self, file: &Path) -> bool {
        let real = |folder: Option<&Path>| folder?.canonicalize().ok();
        real(self.folder.as_deref())
            .is_some_and(|folder| real(Some(file)).is_some_and(|file| file.starts_with(folder)))
    }

    /// Takes note of the unsaved state of one draft.
    pub(super) fn note(&mut self, number: u64, pattern: Option<&Arc<Pattern>>) {
        let known = self
            .drafts
            .iter()
            .find(|draft| draft.number == number)
            .and_then(|draft| draft.pattern.as_ref());
        // Having erased everything is no work worth keeping, and may be the accident to recover from.
        if known.map(Arc::as_ptr) != pattern.map(Arc::as_ptr)
            && pattern.is_none_or(|pattern| pattern.population() > 0)
        {
            self.drafts.retain(|draft| draft.number != number);
            self.drafts.push(Draft {
                number,
                pattern: pattern.cloned(),
                modified: SystemTime::now(),
            });
            self.drafts.drain(..self.drafts.len().saturating_sub(MOST_FILES));
            self.changed_at.get_or_insert_with(Instant::now);
        }
    }

    pub(super) fn next_write(&self) -> Option<Instant> {
        self.changed_at.map(|changed| changed + INTERVAL)
    }

    /// Starts a write in the background if one is due. Fails if the one before did.
    pub(super) fn tick(&mut self, now: Instant) -> Result<(), String> {
        let outcome = if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.join()
        } else {
            Ok(())
        };
        if self.next_write().is_some_and(|due| due <= now) {
            self.changed_at = self.writing.is_some().then_some(now);
            let (folder, stem, drafts) =
                (self.folder.clone(), self.stem.clone(), self.drafts.clone());
            self.writing.get_or_insert_with(|| {
                thread::spawn(move || write(folder.as_deref(), &stem, &drafts))
            });
        }
        outcome
    }

    fn join(&mut self) -> Result<(), String> {
        self.writing.take().and_then(|writing| writing.join().ok()).unwrap_or(Ok(()))
    }

    /// Writes everything, and says what the user should know.
    pub(super) fn finish(mut self) -> Option<String> {
        drop(self.join());
        let outcome = write(self.folder.as_deref(), &self.stem, &self.drafts);
        self.drafts.iter().find(|draft| draft.pattern.is_some())?;
        Some(match outcome {
            Ok(()) => format!(
                "your unsaved edits are kept; `lifescope --resume` reopens them from {}",
                text::path(&self.latest()?)
            ),
            // The last resort is any folder that can be written to.
            Err(error) => {
                let (folder, stem) = (std::env::temp_dir(), format!("lifescope-{}", self.stem));
                let kept = self
                    .drafts
                    .iter()
                    .filter_map(|draft| write_draft(&folder, &stem, draft).ok()?);
                match kept.map(|path| text::path(&path)).collect::<Vec<_>>().join(", ") {
                    paths if paths.is_empty() => error,
                    paths => format!("{error}; they are in {paths} instead"),
                }
            }
        })
    }
}

fn write(folder: Option<&Path>, stem: &str, drafts: &[Draft]) -> Result<(), String> {
    let folder = folder.ok_or("cannot keep your unsaved edits: there is no home folder")?;
    for draft in drafts {
        write_draft(folder, stem, draft).map_err(|error| {
            format!("cannot keep your unsaved edits in {}: {error}", text::path(folder))
        })?;
    }
    if !drafts.is_empty() {
        prune(folder);
    }
    Ok(())
}

fn write_draft(folder: &Path, stem: &str, draft: &Draft) -> Result<Option<PathBuf>, WriteError> {
    let path = |format: Format| folder.join(format!("{stem}-{}.{}", draft.number, format.name()));
    let format = draft.pattern.as_ref().map(|pattern| {
        if pattern.cells.run_count() > MOST_RLE_RUNS { Format::Macrocell } else { Format::Rle }
    });
    if let Some((pattern, format)) = draft.pattern.as_ref().zip(format) {
        fs::create_dir_all(folder)?;
        format::write_file(pattern, format, path(format))?;
        // The latest is the one that was edited last, whenever its instance came to write it.
        fs::File::options().append(true).open(path(format))?.set_modified(draft.modified)?;
    }
    for outdated in
        [Format::Rle, Format::Macrocell].into_iter().filter(|&other| Some(other) != format)
    {
        drop(fs::remove_file(path(outdated)));
    }
    Ok(format.map(path))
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
            drop(fs::remove_file(path));
        }
    }
}
