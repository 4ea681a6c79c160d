//! The recovery folder: what stays in it, who can read it, and what happens when it stalls.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::tempdir;

use super::script::Cue;
use super::{ColourDepth, Launch, User, launch};
use crate::document::saving::recovery::Recovery;
use crate::folders;
use crate::library::read_file;

pub(super) fn with_recovery(folder: &Path) -> (User, Recovery) {
    let recovery = Recovery::new(Some(folder.to_owned()));
    let launch = Launch { recovery: recovery.clone(), ..launch("glider") };
    (User::launching(launch, ColourDepth::None), recovery)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    folders::files_in(folder).into_iter().map(|(file, _)| file).collect()
}

fn names(folder: &Path) -> Vec<String> {
    let name = |file| read_file(file).unwrap().pattern.name().unwrap_or_default().to_owned();
    files(folder).into_iter().map(name).collect()
}

#[test]
fn neither_age_nor_number_removes_unsaved_work() {
    let folder = tempdir().unwrap();
    for old in 0..220 {
        let file = folder.path().join(format!("{old}.rle"));
        fs::write(&file, "o!").unwrap();
        let file = File::options().append(true).open(file).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let (mut user, recovery) = with_recovery(folder.path());
    user.presses("Enter q");
    recovery.finish().unwrap();
    assert_eq!(files(folder.path()).len(), 221);
}

#[test]
fn recovered_work_is_deleted_from_the_library_after_a_yes_and_stays_deleted() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("0.rle"), "#N Keepsake\no!").unwrap();
    let (mut user, recovery) = with_recovery(folder.path());
    user.presses("Enter");
    recovery.write().unwrap();
    user.presses("o Delete").does_not_see("for good?");
    user.types("from glider just").sees("Delete delete it");
    user.presses("Delete").sees("for good?").presses("n").does_not_see("for good?");
    assert_eq!(files(folder.path()).len(), 2);
    user.presses("Delete y").sees("Open").does_not_see("from glider, just now").presses("Esc q");
    assert_eq!(recovery.finish(), Ok(None));
    assert_eq!(names(folder.path()), ["Keepsake"]);
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_it() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755)).unwrap();
    let (mut user, _) = with_recovery(folder.path());
    user.presses("Enter q");
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(folder.path()), mode(&files(folder.path())[0])), (0o700, 0o600));
}

/// Opening a pipe that nobody reads never returns, like a call to a server that has gone.
#[cfg(unix)]
#[test]
fn a_stalled_folder_is_told_of_and_does_not_hold_up_quitting() {
    let folder = tempdir().unwrap();
    let (mut user, recovery) = with_recovery(folder.path());
    user.presses("Enter");
    recovery.write().unwrap();
    let file = &files(folder.path())[0];
    fs::remove_file(file).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(file).status().unwrap().success());

    let edit = user.presses("l Enter").pattern();
    assert!(recovery.write().unwrap_err().ends_with("the folder does not answer"));
    assert!(user.presses("l").sees("autosave failed").presses("q").app.has_quit());
    let note = recovery.finish().unwrap().unwrap();
    let elsewhere =
        Path::new(note.split_once("they are in ").unwrap().1.trim_end_matches(" instead"));
    assert_eq!(read_file(elsewhere).unwrap().pattern, edit);
    fs::remove_file(elsewhere).unwrap();
    fs::remove_dir(elsewhere.parent().unwrap()).unwrap();
}

#[test]
fn text_in_the_description_form_outlives_any_ending_but_esc() {
    type Ending = fn(&mut User) -> &mut User;
    let endings: [(Ending, &[&str]); 7] = [
        (|user| user.presses("Ctrl-C"), &["Mine"]),
        (|user| user.follows([Cue::Signal(129), Cue::FinishAll]), &["Mine"]),
        // After a panic, no job is waited for.
        (|user| user.follows([Cue::Signal(101)]), &["Mine"]),
        (|user| user.presses("Ctrl-Z"), &["Mine"]),
        (|user| user.presses("Alt-b Ctrl-C"), &["Mine"]),
        (|user| user.presses("Enter q"), &["Mine"]),
        (|user| user.presses("Esc q"), &[]),
    ];
    for start in ["", "c", "Ctrl-A x Esc"] {
        for (index, (end, kept)) in endings.iter().enumerate() {
            let folder = tempdir().unwrap();
            let (mut user, recovery) = with_recovery(folder.path());
            user.presses(start).presses("I Enter Ctrl-U").types("Mi");
            recovery.write().unwrap();
            end(user.types("ne"));
            recovery.finish().unwrap();
            assert_eq!(names(folder.path()), *kept, "ending {index} after {start:?}");
        }
    }
}

#[test]
fn a_name_may_be_as_long_as_the_system_allows() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("n".repeat(251) + ".rle");
    let mut user = User::opening("glider");
    user.presses("s").pastes(file.to_str().unwrap()).presses("Enter");
    let edit = user.presses("Enter s Enter").pattern();
    assert_eq!(read_file(&file).unwrap().pattern, edit);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
