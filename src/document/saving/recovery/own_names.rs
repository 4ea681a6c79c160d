//! The names and authors that the user has typed, which tell their own files from other people's.
//!
//! Nothing in a pattern file says who is reading it, so they are listed in the recovery folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::folder;
use crate::folders::unless_stalled;
use crate::pattern::About;

/// Hidden, so that it is not listed as a pattern.
const FILE_NAME: &str = ".own-names";

pub(crate) struct OwnNames {
    folder: Option<PathBuf>,
    /// Those that were typed or looked up in this run.
    known: Mutex<Vec<String>>,
}

impl OwnNames {
    pub(crate) fn in_folder(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(Path::to_owned), known: Mutex::default() }
    }

    pub(in crate::document) fn add(&self, about: &About) {
        let line = line_for(about);
        self.known().push(line.clone());
        let Some(folder) = self.folder.clone() else { return };
        // Autosave tells the user of a folder that cannot be written to.
        let _ = unless_stalled(move || append(&folder, &line));
    }

    /// Whether it has a name or an author, and the user did not give it those.
    pub(crate) fn is_anothers(&self, about: &About) -> bool {
        let line = line_for(about);
        if about.name.is_none() && about.author.is_none() || self.known().contains(&line) {
            return false;
        }
        let Some(folder) = self.folder.clone() else { return true };
        let listed = unless_stalled(move || fs::read_to_string(folder.join(FILE_NAME))).flatten();
        let is_own = listed.is_ok_and(|listed| listed.lines().any(|own| own == line));
        self.known().extend(is_own.then_some(line));
        !is_own
    }

    fn known(&self) -> MutexGuard<'_, Vec<String>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Neither part can hold a tab, which is a control character.
fn line_for(about: &About) -> String {
    [&about.name, &about.author].map(|part| part.as_deref().unwrap_or_default()).join("\t")
}

fn append(folder: &Path, line: &str) -> io::Result<()> {
    folder::prepare(folder)?;
    let path = folder.join(FILE_NAME);
    let mut file = File::options().create(true).append(true).open(&path)?;
    folder::make_private(&path);
    // One write, so that the lines of two instances cannot mix.
    file.write_all(format!("{line}\n").as_bytes())
}
