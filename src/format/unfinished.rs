//! The temporary files that are being written, listed so that an exit leaves none behind.
//!
//! A destructor is not enough: none runs on other threads when the process ends.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;

struct List {
    files: BTreeMap<u64, AtomicWriteFile>,
    next_key: u64,
    is_closed: bool,
}

static LIST: Mutex<List> =
    Mutex::new(List { files: BTreeMap::new(), next_key: 0, is_closed: false });

fn list() -> MutexGuard<'static, List> {
    LIST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file, and refuses new ones. For a process that is about to end.
pub(crate) fn discard_unfinished_files() {
    let mut list = list();
    list.is_closed = true;
    list.files.clear();
}

fn ending() -> io::Error {
    io::Error::other("the program is ending")
}

/// A temporary file with the permissions of the file that it will replace. Dropping removes it.
pub(super) struct UnfinishedFile {
    key: u64,
    pub(super) content: File,
}

impl UnfinishedFile {
    pub(super) fn create(destination: &Path) -> io::Result<Self> {
        let mut list = list();
        if list.is_closed {
            return Err(ending());
        }
        let file = AtomicWriteFile::open(destination)?;
        let content = file.as_file().try_clone()?;
        let key = list.next_key;
        list.next_key += 1;
        list.files.insert(key, file);
        Ok(Self { key, content })
    }

    /// Puts the file in the place of its destination.
    pub(super) fn commit(self) -> io::Result<()> {
        // The slow part comes before the lock, which an exit has to wait for.
        self.content.sync_all()?;
        let mut list = list();
        list.files.remove(&self.key).ok_or_else(ending)?.commit()
    }
}

impl Drop for UnfinishedFile {
    fn drop(&mut self) {
        list().files.remove(&self.key);
    }
}
