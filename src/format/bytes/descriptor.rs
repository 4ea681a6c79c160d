//! Paths such as `/dev/fd/1`, which name a file that is open already.
//!
//! Whoever opened that file chose whether to empty it, so it is never truncated or replaced.

use std::fs::{self, File};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::path::Path;

use rustix::io::{FdFlags, fcntl_getfd};

/// `None` unless `path` itself is an entry in a folder of descriptors.
pub(crate) fn open(path: &Path) -> Option<io::Result<File>> {
    let number: RawFd = path.file_name()?.to_str()?.parse().ok()?;
    let folder = Path::new(".").join(path).parent()?.canonicalize().ok()?;
    if !folder.ends_with("fd") || !(folder.starts_with("/proc") || folder == Path::new("/dev/fd")) {
        return None;
    }
    let is_ours = folder.starts_with("/dev")
        || fs::canonicalize("/proc/self").is_ok_and(|process| folder.starts_with(process));
    if is_ours
        && path.symlink_metadata().is_ok()
        && let Some(file) = duplicate_inherited(number)
    {
        return Some(Ok(file));
    }
    Some(File::options().append(true).open(path))
}

/// A duplicate shares its position with the original, so what others write next comes after ours.
/// `None` for a descriptor that the program opened for its own use.
#[allow(unsafe_code)]
fn duplicate_inherited(number: RawFd) -> Option<File> {
    // SAFETY: the system has just listed this descriptor as open, so it is not -1. It is only
    // queried and duplicated, and both calls merely fail if it has been closed since.
    let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
    if fcntl_getfd(descriptor).ok()?.contains(FdFlags::CLOEXEC) {
        return None;
    }
    descriptor.try_clone_to_owned().ok().map(File::from)
}
