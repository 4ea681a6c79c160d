//! A line that edits like a shell's.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use crate::{folders, text};

/// Tells whether the text changed.
pub(super) fn edit(input: &mut Input, key: KeyEvent) -> bool {
    let is_printable =
        !matches!(key.code, KeyCode::Char(c) if c.is_control()) && key.code != KeyCode::Tab;
    is_printable && input.handle_event(&Event::Key(key)).is_some_and(|change| change.value)
}

pub(super) fn insert(input: &mut Input, pasted: &str) {
    let before: String = input.value().chars().take(input.cursor()).collect();
    let after = &input.value()[before.len()..];
    let start = before + &text::printable(pasted);
    *input = Input::new(format!("{start}{after}")).with_cursor(start.chars().count());
}

/// A typed path as its folder, with the final separator, and the start of a name in it.
pub(super) fn split_path(typed: &str) -> (&str, &str) {
    typed.split_at(typed.rfind(is_separator).map_or(0, |separator| separator + 1))
}

/// The files in a typed folder, each with its name as it would be typed.
pub(super) fn listing(folder: &str) -> Vec<(String, PathBuf)> {
    let files =
        folders::files_in(&if folder.is_empty() { ".".into() } else { folders::expand(folder) });
    let named = |(path, is_folder): (PathBuf, bool)| {
        let mut name = text::path(Path::new(path.file_name().unwrap_or_default()));
        name.extend(is_folder.then_some(MAIN_SEPARATOR));
        (name, path)
    };
    files.into_iter().map(named).collect()
}

/// Extends a typed path as far as all the files that it could be agree.
pub(super) fn complete(input: &mut Input) {
    let (folder, start) = split_path(input.value());
    let names =
        listing(folder).into_iter().map(|(name, _)| name).filter(|name| name.starts_with(start));
    let shared = names.reduce(|a, b| {
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c).collect()
    });
    if let Some(shared) = shared {
        *input = Input::new(format!("{folder}{shared}"));
    }
}
