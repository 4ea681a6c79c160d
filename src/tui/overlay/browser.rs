//! The library browser. A query with a slash in it browses folders instead.

use std::path::{Path, is_separator};
use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Size;
use tui_input::Input;

use super::filter::Filter;
use super::line;
use super::preview::Preview;
use super::response::{Choice, OpenAs, Response};
use crate::document::saving::recovery::folder::RECOVERED;
use crate::folders;
use crate::format::codecs::{apgcode, hashsoup};
use crate::library::{self, Entry, Source, lifewiki};
use crate::tui::input::key::Key;

pub(in crate::tui) struct Browser {
    pub(in crate::tui) filter: Filter,
    /// What is always listed, and after the first query LifeWiki's objects.
    library: Vec<Entry>,
    always_listed: usize,
    categories: Vec<&'static str>,
    /// `None` shows all.
    pub(in crate::tui) category: Option<&'static str>,
    /// While a path is typed: its folder, and what is in it.
    folder: Option<(String, Vec<Entry>)>,
    preview: Option<(Entry, Result<Preview, String>)>,
    is_loading_preview: bool,
    /// The next key says whether the chosen file is to be deleted.
    pub(in crate::tui) is_asking_to_delete: bool,
}

impl Browser {
    pub(in crate::tui) fn new(library: Vec<Entry>) -> Self {
        let mut categories: Vec<_> = library.iter().map(|entry| entry.category).collect();
        categories.dedup();
        let mut browser = Self {
            filter: Filter::default(),
            always_listed: library.len(),
            library,
            categories,
            category: None,
            folder: None,
            preview: None,
            is_loading_preview: false,
            is_asking_to_delete: false,
        };
        browser.refresh();
        browser
    }

    pub(in crate::tui) fn entries(&self) -> &[Entry] {
        self.folder.as_ref().map_or(&self.library, |(_, files)| files)
    }

    pub(in crate::tui) fn is_in_folder(&self) -> bool {
        self.folder.is_some()
    }

    pub(in crate::tui) fn chosen(&self) -> Option<&Entry> {
        self.filter.chosen().map(|index| &self.entries()[index])
    }

    /// Only recovered work can be deleted, and only while the key has no text to delete.
    pub(in crate::tui) fn deletable(&self) -> Option<&Path> {
        let input = &self.filter.input;
        let is_at_end = input.cursor() == input.value().chars().count();
        self.chosen().filter(|entry| entry.category == RECOVERED && is_at_end)?.path()
    }

    /// The selection stays where it is in the list.
    pub(in crate::tui) fn remove_chosen(&mut self) {
        let Some(index) = self.filter.chosen() else { return };
        let selected = self.filter.selected;
        self.library.remove(index);
        self.always_listed -= 1;
        self.refresh();
        self.filter.selected = selected.min(self.filter.matches.len().saturating_sub(1));
    }

    fn refresh(&mut self) {
        let typed = self.filter.input.value().to_owned();
        let (folder, name) = line::split_path(&typed);
        // A speed such as c/4 is something to search for.
        let is_path =
            !folder.is_empty() && (folders::expand(folder).is_dir() || !folder.ends_with("c/"));
        if !is_path {
            self.folder = None;
        } else if self.folder.as_ref().is_none_or(|(listed, _)| listed != folder) {
            let entry = |(name, path)| Entry {
                name,
                category: "",
                title: None,
                description: String::new(),
                source: Source::File(path),
            };
            let entries = patterns_in_zip(folder)
                .unwrap_or_else(|| line::listing(folder).into_iter().map(entry).collect());
            self.folder = Some((folder.to_owned(), entries));
        }
        let entries =
            self.folder.as_ref().map_or(&self.library[..self.always_listed], |(_, files)| files);
        let shown = entries.iter().enumerate().filter(|(_, entry)| {
            is_path || self.category.is_none_or(|category| category == entry.category)
        });
        self.filter.rank(
            if is_path { name } else { &typed },
            shown.map(|(index, entry)| (index, &*entry.name, &*entry.description)),
        );
        if !is_path && self.category.is_none() && !typed.trim().is_empty() {
            self.add_lifewiki_matches(typed.trim());
        }
    }

    /// There are so many that they must hold the very words, and come last unless named in full.
    fn add_lifewiki_matches(&mut self, query: &str) {
        if self.library.len() == self.always_listed {
            self.library.extend(library::lifewiki_entries(&self.library));
        }
        let wanted = lifewiki::slug(query);
        let name = |index: usize| &self.library[index].name;
        let mut found: Vec<usize> = (self.always_listed..self.library.len())
            .filter(|&index| wanted.split('-').all(|word| name(index).contains(word)))
            .collect();
        found.sort_by_key(|&index| (*name(index) != wanted, name(index).len()));
        if found.first().is_some_and(|&first| *name(first) == wanted) {
            self.filter.matches.insert(0, found.remove(0));
        }
        self.filter.matches.extend(found);
    }

    pub(super) fn insert(&mut self, text: &str) {
        self.is_asking_to_delete = false;
        self.filter.insert(text);
        self.refresh();
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Response {
        if std::mem::take(&mut self.is_asking_to_delete) {
            return match (key.code, self.deletable()) {
                (KeyCode::Char('y' | 'Y'), Some(file)) => Response::Delete(file.to_owned()),
                _ => Response::Stay,
            };
        }
        match key.code {
            KeyCode::Delete if self.deletable().is_some() => {
                self.is_asking_to_delete = true;
                return Response::Stay;
            }
            KeyCode::Enter => return self.choose(OpenAs::Pattern),
            _ if Key::from(key).is_control('g') => return self.choose(OpenAs::Ghost),
            KeyCode::Tab
                if self.is_in_folder()
                    || self.filter.matches.is_empty() && !self.filter.input.value().is_empty() =>
            {
                line::complete(&mut self.filter.input);
            }
            KeyCode::Tab => self.category = next(self.categories.iter(), self.category),
            KeyCode::BackTab => self.category = next(self.categories.iter().rev(), self.category),
            _ => {
                let has_query_changed = self.filter.press(key);
                if !has_query_changed {
                    return Response::Stay;
                }
            }
        }
        self.refresh();
        Response::Stay
    }

    fn choose(&mut self, open_as: OpenAs) -> Response {
        let typed = self.filter.input.value().trim();
        let path = folders::expand(typed);
        let entry = match self.chosen() {
            // A file that is named in full is meant, unless the user has moved on from it.
            Some(entry) if !path.is_file() || self.filter.selected > 0 => entry.clone(),
            _ if typed.is_empty() => return Response::Stay,
            _ if !path.exists()
                && (hashsoup::is_soup(typed) || apgcode::is_code_or_address(typed)) =>
            {
                Entry {
                    source: Source::Text(typed.to_owned()),
                    name: String::new(),
                    ..Entry::file(path, "")
                }
            }
            _ => Entry::file(path, ""),
        };
        if entry.name.ends_with(is_separator) {
            self.filter.input = Input::new(format!("{}{}", line::split_path(typed).0, entry.name));
            self.refresh();
            return Response::Stay;
        }
        if entry.path().is_some_and(|path| self.enter_zip(path)) {
            return Response::Stay;
        }
        Response::Chose(Choice::Pattern(entry, open_as))
    }

    /// A zip with several patterns is browsed like a folder. Tells whether `path` is one.
    pub(in crate::tui) fn enter_zip(&mut self, path: &Path) -> bool {
        let folder = format!("{}/", path.display());
        let is_zip = patterns_in_zip(&folder).is_some_and(|entries| entries.len() > 1);
        if is_zip {
            self.filter.input = Input::new(folder);
            self.refresh();
        }
        is_zip
    }

    /// The preview of the chosen entry, or why there is none, once that is known.
    pub(in crate::tui) fn preview(&self) -> Option<&Result<Preview, String>> {
        self.preview
            .as_ref()
            .filter(|(entry, _)| Some(entry) == self.chosen())
            .map(|(_, preview)| preview)
    }

    /// One is loaded at a time, so scrolling through thousands of files reads few of them.
    pub(in crate::tui) fn take_wanted_preview(&mut self) -> Option<Entry> {
        let is_wanted = |entry: &&Entry| {
            !self.is_loading_preview
                && self.preview().is_none()
                && !entry.name.ends_with(is_separator)
        };
        let entry = self.chosen().filter(is_wanted).cloned()?;
        self.is_loading_preview = true;
        Some(entry)
    }

    pub(in crate::tui) fn receive_preview(
        &mut self,
        entry: Entry,
        preview: Result<Preview, String>,
    ) {
        self.preview = Some((entry, preview));
        self.is_loading_preview = false;
    }

    /// Tells whether the picture changed.
    pub(in crate::tui) fn animate(&mut self, now: Instant, size: Size) -> bool {
        match &mut self.preview {
            Some((_, Ok(preview))) => preview.animate(now, size),
            _ => false,
        }
    }

    pub(super) fn next_frame(&self) -> Option<Instant> {
        self.preview()?.as_ref().ok()?.next_frame
    }
}

/// `None` unless the typed folder is really a zip.
fn patterns_in_zip(folder: &str) -> Option<Vec<Entry>> {
    let path = folders::expand(folder.trim_end_matches(is_separator));
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    if is_zip && path.is_file() { library::zip_entries(&path).ok() } else { None }
}

/// The category after `present`; after the last comes none.
fn next<'a>(
    mut categories: impl Iterator<Item = &'a &'static str>,
    present: Option<&str>,
) -> Option<&'static str> {
    if present.is_some() {
        categories.find(|&&category| Some(category) == present);
    }
    categories.next().copied()
}
