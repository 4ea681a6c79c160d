//! The command palette, where typing finds an action or a term, and the glossary, which lists the terms.

use crossterm::event::{KeyCode, KeyEvent};

use super::filter::Filter;
use super::glossary::{self, Term};
use super::response::{Choice, OpenAs, Response};
use crate::library;
use crate::tui::input::action::{ACTIONS, Action};
use crate::tui::input::keymap::Keymap;
use crate::tui::input::words;

pub(in crate::tui) struct Menu {
    pub(in crate::tui) items: Vec<Item>,
    pub(in crate::tui) filter: Filter,
    pub(in crate::tui) is_glossary: bool,
}

pub(in crate::tui) struct Item {
    pub(in crate::tui) name: &'static str,
    other_names: &'static str,
    pub(in crate::tui) keys: String,
    pub(in crate::tui) help: &'static str,
    subject: Subject,
}

enum Subject {
    Action(Action),
    Term(Term),
}

/// The best comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Closeness {
    is_partial: bool,
    is_term: bool,
    is_other_name: bool,
    length: usize,
}

impl Item {
    fn of_term(term: Term) -> Self {
        let Term { name, other_names, meaning, .. } = term;
        Self { name, other_names, keys: String::new(), help: meaning, subject: Subject::Term(term) }
    }

    pub(in crate::tui) fn term(&self) -> Option<Term> {
        if let Subject::Term(term) = self.subject { Some(term) } else { None }
    }

    /// `None` unless each word that was typed begins a word in one of its names.
    fn closeness(&self, typed: &[String]) -> Option<Closeness> {
        let names = [self.name].into_iter().chain(self.other_names.split(", "));
        let closeness = |name: &str| {
            let words = words_of(name);
            let is_begun = |start: &String| words.iter().any(|word| word.starts_with(start));
            typed.iter().all(is_begun).then(|| Closeness {
                is_partial: words != typed,
                is_term: self.term().is_some(),
                is_other_name: name != self.name,
                length: name.len(),
            })
        };
        names.filter_map(closeness).min()
    }
}

/// The words that matter, so that "What is a still-life?" finds "still life".
fn words_of(text: &str) -> Vec<String> {
    let words = text.split([' ', '-', '?']).map(str::to_lowercase);
    let mut words: Vec<String> = words.filter(|word| !word.is_empty()).collect();
    while words.len() > 1 && ["what", "is", "are", "a", "an", "the"].contains(&&*words[0]) {
        words.remove(0);
    }
    words
}

impl Menu {
    pub(in crate::tui) fn of_actions(keymap: &Keymap) -> Self {
        let actions = ACTIONS.iter().map(|entry| Item {
            name: entry.name,
            other_names: words::other_names(entry.action),
            keys: keymap.keys(entry.action).collect::<Vec<_>>().join(" "),
            help: entry.help,
            subject: Subject::Action(entry.action),
        });
        Self::new(actions.collect())
    }

    pub(in crate::tui) fn glossary() -> Self {
        Self::new(Vec::new())
    }

    fn new(mut items: Vec<Item>) -> Self {
        let is_glossary = items.is_empty();
        items.extend(glossary::terms().map(Item::of_term));
        let mut menu = Self { items, filter: Filter::default(), is_glossary };
        menu.refresh();
        menu
    }

    pub(in crate::tui) fn chosen_term(&self) -> Option<Term> {
        self.items[self.filter.chosen()?].term()
    }

    /// Close matches come before loose ones. The palette shows a term only as a close match.
    fn refresh(&mut self) {
        let query = self.filter.input.value().to_owned();
        let items = || self.items.iter().enumerate();
        let listed = items().filter(|(_, item)| self.is_glossary || item.term().is_none());
        self.filter.rank(&query, listed.map(|(index, item)| (index, item.name, item.help)));
        let typed = words_of(&query);
        if typed.is_empty() {
            return;
        }
        let mut close: Vec<_> =
            items().filter_map(|(index, item)| Some((item.closeness(&typed)?, index))).collect();
        close.sort();
        let close: Vec<usize> = close.into_iter().map(|(_, index)| index).collect();
        self.filter.matches.retain(|index| !close.contains(index));
        self.filter.matches.splice(..0, close);
    }

    pub(super) fn insert(&mut self, text: &str) {
        self.filter.insert(text);
        self.refresh();
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Response {
        match (key.code, self.filter.chosen()) {
            (KeyCode::Enter, Some(index)) => match self.items[index].subject {
                Subject::Action(action) => return Response::Chose(Choice::Action(action)),
                Subject::Term(term) if !self.is_glossary => {
                    *self = Self::glossary();
                    let place = self.items.iter().position(|item| item.name == term.name);
                    self.filter.selected = place.unwrap_or(0);
                }
                Subject::Term(term) => {
                    let is_example = |entry: &library::Entry| term.example == Some(&entry.name);
                    if let Some(entry) = library::built_in().into_iter().find(is_example) {
                        return Response::Chose(Choice::Pattern(entry, OpenAs::Pattern));
                    }
                }
            },
            _ if self.filter.press(key) => self.refresh(),
            _ => {}
        }
        Response::Stay
    }
}
