//! Where the user's files are kept, by each platform's custom.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use etcetera::BaseStrategy;

const APP: &str = "lifescope";

pub(crate) fn config_file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join(APP).join("config.toml"))
}

pub(crate) fn patterns() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join(APP).join("patterns"))
}

pub(crate) fn rules() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join(APP).join("rules"))
}

/// Where a search leaves the findings that it could not print.
pub(crate) fn searches() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join(APP).join("searches"))
}

/// Where Golly keeps the user's rule files, and where it may keep its own.
pub(crate) fn golly_rules() -> (Option<PathBuf>, Vec<PathBuf>) {
    let (own, supplied): (&str, &[&str]) = if cfg!(windows) {
        (r"AppData\Roaming\Golly\Rules", &[r"C:\Program Files\Golly\Rules"])
    } else if cfg!(target_os = "macos") {
        ("Library/Application Support/Golly/Rules", &["/Applications/Golly/Rules"])
    } else {
        (".golly/Rules", &["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"])
    };
    let own = etcetera::home_dir().ok().map(|home| home.join(own));
    (own, supplied.iter().map(PathBuf::from).collect())
}

pub(crate) fn recovery() -> Option<PathBuf> {
    Some(state()?.join("recovery"))
}

pub(crate) fn recent_list() -> Option<PathBuf> {
    Some(state()?.join("recent"))
}

fn state() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join(APP))
}

/// A path as it was typed, with a leading `~` standing for the home folder.
pub(crate) fn expand(typed: &str) -> PathBuf {
    let in_home =
        typed.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    in_home.unwrap_or_else(|| typed.into())
}

/// The files and folders in `folder` that are not hidden, in order, each with whether it is a folder.
pub(crate) fn files_in(folder: &Path) -> Vec<(PathBuf, bool)> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = listing.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = visible
        .filter_map(|entry| {
            let path = entry.path();
            let kind = entry.file_type().ok()?;
            let kind = if kind.is_symlink() { fs::metadata(&path).ok()?.file_type() } else { kind };
            (kind.is_file() || kind.is_dir()).then_some((path, kind.is_dir()))
        })
        .collect();
    files.sort_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
    files
}

/// How long a folder may do nothing before it counts as stalled, as on a server that has gone.
pub(crate) const PATIENCE: Duration = Duration::from_secs(3);

pub(crate) fn stalled() -> io::Error {
    io::Error::new(io::ErrorKind::TimedOut, "the folder does not answer")
}

/// For brief work on files. No call to a stalled folder can be cancelled, so it gets a thread that
/// can be left behind.
pub(crate) fn unless_stalled<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    let (sender, outcome) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    outcome.recv_timeout(PATIENCE).map_err(|_| stalled())
}
