//! The rule picker: rules by name, a typed one, or a random one, each tried out on a small soup.

use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Size;

use super::filter::Filter;
use super::preview::Preview;
use super::response::{Choice, Response};
use crate::library::rules::{self, RuleFinder};
use crate::rule::{RULE_GROUPS, Rule, Transition};
use crate::tui::input::key::Key;

/// Where the random rule is among the items.
const NEARBY: usize = 0;

pub(in crate::tui) struct RulePicker {
    pub(in crate::tui) filter: Filter,
    pub(in crate::tui) items: Vec<Item>,
    /// A position in [`RULE_GROUPS`]. `None` shows all.
    group: Option<usize>,
    present: Transition,
    /// The notation that `rule` was read from. Reading a rule file is too slow to repeat.
    parsed_notation: String,
    rule: Result<Rule, String>,
    preview: Option<(Transition, Size, Preview)>,
}

pub(in crate::tui) struct Item {
    pub(in crate::tui) name: String,
    pub(in crate::tui) group: &'static str,
    pub(in crate::tui) character: &'static str,
    notation: String,
}

impl RulePicker {
    pub(in crate::tui) fn new(present: Transition) -> Self {
        let mut items = vec![random_item(present)];
        for group in RULE_GROUPS {
            items.extend(group.rules.iter().map(|rule| Item {
                name: rule.name.to_owned(),
                group: group.name,
                character: rule.character,
                notation: rule.notation.to_owned(),
            }));
        }
        for name in rules::installed() {
            if items.iter().all(|item| item.notation != name) {
                items.push(Item {
                    notation: name.clone(),
                    name,
                    group: "file",
                    character: "a rule file on this computer",
                });
            }
        }
        let mut picker = Self {
            filter: Filter::default(),
            items,
            group: None,
            present,
            parsed_notation: String::new(),
            rule: Err(String::new()),
            preview: None,
        };
        picker.refresh();
        picker.filter.selected = picker.position_of(present).unwrap_or(NEARBY);
        picker
    }

    pub(in crate::tui) fn group_name(&self) -> Option<&'static str> {
        self.group.map(|group| RULE_GROUPS[group].name)
    }

    pub(in crate::tui) fn chosen(&self) -> Option<&Item> {
        self.filter.chosen().map(|index| &self.items[index])
    }

    /// What Enter would take: the chosen rule, or else what is typed.
    pub(in crate::tui) fn notation(&self) -> &str {
        self.chosen().map_or(self.filter.input.value(), |item| &item.notation)
    }

    /// What [`RulePicker::notation`] stood for at the last frame.
    pub(in crate::tui) fn rule(&self) -> &Result<Rule, String> {
        &self.rule
    }

    fn position_of(&self, transition: Transition) -> Option<usize> {
        let name = transition.name()?;
        self.items.iter().position(|item| item.name == name)
    }

    fn refresh(&mut self) {
        let query = self.filter.input.value().to_owned();
        let group = self.group_name();
        let texts: Vec<_> =
            self.items.iter().map(|item| format!("{} {}", item.group, item.character)).collect();
        let shown = (self.items.iter().enumerate())
            .filter(|(_, item)| group.is_none_or(|group| group == item.group));
        self.filter.rank(&query, shown.map(|(index, item)| (index, &*item.name, &*texts[index])));
        // A rule that is spelt out means that rule, and no name that looks like it.
        if query.contains(|c: char| c.is_ascii_digit())
            && let Ok(rule) = query.parse::<Rule>()
        {
            let named = self.position_of(rule.transition()).filter(|_| !query.contains(':'));
            self.filter.matches = named.into_iter().collect();
        }
    }

    pub(super) fn insert(&mut self, text: &str) {
        self.filter.insert(text);
        self.refresh();
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Response {
        let groups = RULE_GROUPS.len();
        match key.code {
            KeyCode::Enter => return Response::Chose(Choice::Rule(self.notation().to_owned())),
            KeyCode::Tab => {
                let next = self.group.map_or(0, |group| group + 1);
                self.group = (next < groups).then_some(next);
            }
            KeyCode::BackTab => self.group = self.group.unwrap_or(groups).checked_sub(1),
            _ if Key::from(key).is_control('r') => {
                self.items[NEARBY] = random_item(self.present);
                self.group = None;
                self.filter = Filter::default();
            }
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

    pub(in crate::tui) fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref().map(|(_, _, preview)| preview)
    }

    /// Tells whether the picture changed.
    pub(in crate::tui) fn animate(&mut self, now: Instant, size: Size) -> bool {
        if self.parsed_notation != self.notation() {
            self.parsed_notation = self.notation().to_owned();
            self.rule = RuleFinder::new().parse(&self.parsed_notation);
        }
        let &Ok(rule) = self.rule() else {
            return self.preview.take().is_some();
        };
        let transition = rule.transition();
        if !matches!(self.preview, Some((shown, room, _)) if shown == transition && room == size) {
            self.preview = Preview::of_soup(rule, size).map(|preview| (transition, size, preview));
        }
        self.preview.as_mut().is_some_and(|(_, _, preview)| preview.animate(now, size))
    }

    pub(super) fn next_frame(&self) -> Option<Instant> {
        self.preview()?.next_frame
    }
}

fn random_item(present: Transition) -> Item {
    Item {
        name: "Random nearby rule".to_owned(),
        group: "",
        character: "one small change to the present rule; Ctrl-R tries another",
        notation: present.nearby(&mut rand::rng()).to_string(),
    }
}
