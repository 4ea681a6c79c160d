//! The command palette: a list of actions to search and choose from.

use crossterm::event::{KeyCode, KeyEvent};

use super::filter::Filter;
use super::response::{Choice, Response};
use crate::tui::input::action::{ACTIONS, Action};
use crate::tui::input::keymap::Keymap;

pub(in crate::tui) struct Menu {
    pub(in crate::tui) items: Vec<Item>,
    pub(in crate::tui) filter: Filter,
}

pub(in crate::tui) struct Item {
    pub(in crate::tui) name: &'static str,
    pub(in crate::tui) keys: String,
    pub(in crate::tui) help: &'static str,
    action: Action,
}

impl Menu {
    pub(in crate::tui) fn of_actions(keymap: &Keymap) -> Self {
        let items = ACTIONS.iter().map(|entry| {
            let keys = keymap.keys(entry.action).collect::<Vec<_>>().join(" ");
            Item { name: entry.name, keys, help: entry.help, action: entry.action }
        });
        let mut menu = Self { items: items.collect(), filter: Filter::default() };
        menu.refresh();
        menu
    }

    fn refresh(&mut self) {
        let query = self.filter.input.value().to_owned();
        self.filter.rank(
            &query,
            self.items.iter().enumerate().map(|(index, item)| (index, item.name, item.help)),
        );
    }

    pub(super) fn insert(&mut self, text: &str) {
        self.filter.insert(text);
        self.refresh();
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Response {
        match (key.code, self.filter.chosen()) {
            (KeyCode::Enter, Some(index)) => {
                return Response::Chose(Choice::Action(self.items[index].action));
            }
            _ if self.filter.press(key) => self.refresh(),
            _ => {}
        }
        Response::Stay
    }
}
