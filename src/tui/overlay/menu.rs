//! A list to search and choose from: the command palette, and the rules.

use crossterm::event::{KeyCode, KeyEvent};

use super::line;
use super::outcome::{Choice, Outcome};
use super::search::Search;
use crate::rule::{Rule, named_rules};
use crate::tui::action::ACTIONS;
use crate::tui::keymap::Keymap;

pub(in crate::tui) struct Menu {
    pub(in crate::tui) title: &'static str,
    pub(in crate::tui) placeholder: &'static str,
    pub(in crate::tui) items: Vec<Item>,
    pub(in crate::tui) search: Search,
    subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Actions,
    Rules,
}

pub(in crate::tui) struct Item {
    pub(in crate::tui) name: &'static str,
    /// The keys of an action, or the notation of a rule.
    pub(in crate::tui) code: String,
    pub(in crate::tui) help: &'static str,
    choice: Choice,
}

impl Menu {
    pub(in crate::tui) fn of_actions(keymap: &Keymap) -> Self {
        let items = ACTIONS.iter().map(|entry| {
            let code = keymap.keys(entry.action).collect::<Vec<_>>().join(" ");
            Item { name: entry.name, code, help: entry.help, choice: Choice::Action(entry.action) }
        });
        Self::new("Actions", "type to search", items.collect(), Subject::Actions)
    }

    pub(in crate::tui) fn of_rules() -> Self {
        let items = named_rules().map(|rule| Item {
            name: rule.name,
            code: rule.notation.to_owned(),
            help: rule.character,
            choice: Choice::Rule(rule.notation.to_owned()),
        });
        Self::new(
            "Rule",
            "search, or type a rule such as B36/S23 or Life:T80,40",
            items.collect(),
            Subject::Rules,
        )
    }

    fn new(
        title: &'static str,
        placeholder: &'static str,
        items: Vec<Item>,
        subject: Subject,
    ) -> Self {
        let mut menu = Self { title, placeholder, items, search: Search::default(), subject };
        menu.refresh();
        menu
    }

    fn refresh(&mut self) {
        let query = self.search.input.value().to_owned();
        self.search.rank(
            &query,
            self.items.iter().enumerate().map(|(index, item)| (index, item.name, item.help)),
        );
        // A rule that is spelt out means that rule, and no name that looks like it.
        if self.subject == Subject::Rules
            && query.contains(|c: char| c.is_ascii_digit())
            && let Ok(rule) = query.parse::<Rule>()
        {
            let is_that_rule = |item: &Item| item.code == rule.to_string() && !query.contains(':');
            self.search.matches = self.items.iter().position(is_that_rule).into_iter().collect();
        }
    }

    pub(super) fn insert(&mut self, text: &str) {
        line::insert(&mut self.search.input, text);
        self.refresh();
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Outcome {
        match (key.code, self.search.chosen()) {
            (KeyCode::Enter, Some(index)) => {
                return Outcome::Chose(self.items[index].choice.clone());
            }
            (KeyCode::Enter, None) if self.subject == Subject::Rules => {
                return Outcome::Chose(Choice::Rule(self.search.input.value().to_owned()));
            }
            _ if self.search.press(key) => self.refresh(),
            _ => {}
        }
        Outcome::Stay
    }

    pub(in crate::tui) fn when_nothing_matches(&self) -> &'static str {
        if self.subject == Subject::Rules {
            "Enter takes the rule as typed"
        } else {
            "no action matches"
        }
    }
}
