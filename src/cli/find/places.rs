//! What the PLACE arguments stand for.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxHashSet;

use crate::library::rules::is_rule_file;
use crate::library::{self, Entry};
use crate::limits::Interrupt;
use crate::{folders, format, text};

pub(super) enum Place {
    /// A file or a pattern of the library, with the name to print.
    Entry(String, Box<Entry>),
    Zip(PathBuf),
    /// Any other PATTERN. It may be a pipe, which can be read only once.
    Argument(PathBuf),
    /// A folder that cannot be read.
    Unlisted(PathBuf, io::Error),
}

/// In the order of the arguments, and within a folder by name.
pub(super) fn list(arguments: &[PathBuf], interrupt: &Interrupt) -> Vec<Place> {
    let mut places = Vec::new();
    if arguments.is_empty() {
        let mut entries = library::entries(&library::usual_folders());
        entries.extend(library::lifewiki_entries(&entries));
        for entry in entries {
            match entry.path() {
                Some(path) => places.extend(file(path)),
                None => places.push(Place::Entry(entry.name.clone(), Box::new(entry))),
            }
        }
    }
    // Links may lead back to a folder that is being listed.
    let mut entered = FxHashSet::default();
    for argument in arguments {
        if argument.is_dir() {
            add_folder(argument, &mut places, &mut entered, interrupt);
        } else {
            let file = argument.is_file().then(|| file(argument)).flatten();
            places.push(file.unwrap_or_else(|| Place::Argument(argument.clone())));
        }
    }
    places
}

fn add_folder(
    folder: &Path,
    places: &mut Vec<Place>,
    entered: &mut FxHashSet<PathBuf>,
    interrupt: &Interrupt,
) {
    match fs::read_dir(folder).and_then(|_| folder.canonicalize()).map(|real| entered.insert(real))
    {
        Err(error) => places.push(Place::Unlisted(folder.to_owned(), error)),
        Ok(is_new) if is_new && !interrupt.is_due() => {
            for (path, is_folder) in folders::files_in(folder) {
                if is_folder {
                    add_folder(&path, places, entered, interrupt);
                } else {
                    places.extend(file(&path));
                }
            }
        }
        Ok(_) => {}
    }
}

/// `None` for a rule, which often lies beside its patterns.
fn file(path: &Path) -> Option<Place> {
    if format::extension(path).as_deref() == Some("zip") {
        return Some(Place::Zip(path.to_owned()));
    }
    let entry = Box::new(Entry::file(path.to_owned(), ""));
    (!is_rule_file(path)).then(|| Place::Entry(text::path(path), entry))
}
