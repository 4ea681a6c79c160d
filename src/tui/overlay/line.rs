//! A line that edits like a shell's, and a list that is searched with one.

use std::cmp::Reverse;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use crossterm::event::{Event, KeyCode, KeyEvent};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::tui::keymap::Key;
use crate::{folders, text};

const LONGEST_LINE: usize = 1024;
const PAGE: usize = 10;

/// Tells whether the text changed.
pub(super) fn edit(input: &mut Input, key: KeyEvent) -> bool {
    let is_printable =
        !matches!(key.code, KeyCode::Char(c) if c.is_control()) && key.code != KeyCode::Tab;
    is_printable && input.handle_event(&Event::Key(key)).is_some_and(|change| change.value)
}

pub(super) fn insert(input: &mut Input, pasted: &str) {
    for c in text::printable(pasted).chars().take(LONGEST_LINE) {
        input.handle(InputRequest::InsertChar(c));
    }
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

#[derive(Default)]
pub(in crate::tui) struct Search {
    pub(in crate::tui) input: Input,
    /// The indices of the items that match, best first.
    pub(in crate::tui) matches: Vec<usize>,
    /// A position in `matches`.
    pub(in crate::tui) selected: usize,
}

impl Search {
    pub(super) fn chosen(&self) -> Option<usize> {
        self.matches.get(self.selected).copied()
    }

    /// Moves the selection or edits the query. Tells whether the query changed.
    pub(super) fn press(&mut self, key: KeyEvent) -> bool {
        let selected = match key.code {
            code if code == KeyCode::Up || Key::from(key).is_control('p') => {
                self.selected.saturating_sub(1)
            }
            code if code == KeyCode::Down || Key::from(key).is_control('n') => self.selected + 1,
            KeyCode::PageUp => self.selected.saturating_sub(PAGE),
            KeyCode::PageDown => self.selected + PAGE,
            _ => return edit(&mut self.input, key),
        };
        self.selected = selected.min(self.matches.len().saturating_sub(1));
        false
    }

    /// Each item is an index, a name that is matched loosely, and text that must hold the very words.
    pub(super) fn rank<'a>(
        &mut self,
        query: &str,
        items: impl Iterator<Item = (usize, &'a str, &'a str)>,
    ) {
        let pattern =
            Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut buffer, query) =
            (Matcher::default(), Vec::new(), query.trim().to_lowercase());
        let mut score = |name: &str, text: &str| {
            let by_name = pattern.score(Utf32Str::new(name, &mut buffer), &mut matcher);
            let by_text = || {
                query.split_whitespace().all(|word| text.to_lowercase().contains(word)).then_some(0)
            };
            // Of equal matches the shortest name is the closest, so `glider` comes before its guns.
            by_name
                .or_else(by_text)
                .map(|score| (Reverse(score), if score > 0 { name.len() } else { 0 }))
        };
        let mut ranked: Vec<_> =
            items.filter_map(|(index, name, text)| Some((score(name, text)?, index))).collect();
        ranked.sort_unstable();
        (self.matches, self.selected) = (ranked.into_iter().map(|(_, index)| index).collect(), 0);
    }
}
