//! What opens over the cells and takes the keys. An overlay never touches the app: it answers with
//! an [`Outcome`].

mod browser;
mod line;
mod menu;
mod page;
mod preview;
mod prompt;

use std::path::PathBuf;
use std::time::Instant;

pub(super) use browser::Browser;
use crossterm::event::{KeyCode, KeyEvent};
pub(super) use line::Search;
pub(super) use menu::Menu;
pub(super) use page::{Content, Page};
pub(super) use preview::Preview;
pub(super) use prompt::{Prompt, Question, Saving};

use super::action::Action;
use crate::library::Entry;

pub(super) enum Overlay {
    Prompt(Prompt),
    /// Asks whether to write over a file.
    Replace {
        what: Saving,
        path: PathBuf,
        question: String,
    },
    Menu(Menu),
    Browser(Box<Browser>),
    Page(Page),
}

pub(super) enum Outcome {
    Stay,
    Close,
    Chose(Choice),
}

#[derive(Clone)]
pub(super) enum Choice {
    Action(Action),
    Rule(String),
    Pattern { entry: Entry, as_ghost: bool },
    Answer(Question, String),
    Replace(Saving, PathBuf),
}

impl Overlay {
    /// `action` is what the key would do with no overlay open.
    pub(super) fn press(&mut self, key: KeyEvent, action: Option<Action>) -> Outcome {
        match self {
            _ if key.code == KeyCode::Esc => Outcome::Close,
            Self::Prompt(prompt) => prompt.press(key),
            Self::Menu(menu) => menu.press(key),
            Self::Browser(browser) => browser.press(key),
            Self::Page(page) => page.press(key, action),
            Self::Replace { what, path, .. } => match key.code {
                KeyCode::Char('y' | 'Y') => Outcome::Chose(Choice::Replace(*what, path.clone())),
                KeyCode::Char('n' | 'N') => {
                    *self = Self::Prompt(Prompt::new(
                        Question::FileName(*what),
                        &crate::text::path(path),
                    ));
                    Outcome::Stay
                }
                _ => Outcome::Stay,
            },
        }
    }

    /// Types pasted text, and tells whether there was anywhere to type it.
    pub(super) fn insert(&mut self, text: &str) -> bool {
        match self {
            Self::Prompt(prompt) => line::insert(&mut prompt.input, text),
            Self::Menu(menu) => menu.insert(text),
            Self::Browser(browser) => browser.insert(text),
            Self::Replace { .. } | Self::Page(_) => return false,
        }
        true
    }

    pub(super) fn next_frame(&self) -> Option<Instant> {
        if let Self::Browser(browser) = self { browser.next_frame() } else { None }
    }
}
