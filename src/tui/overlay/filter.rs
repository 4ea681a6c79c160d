//! Lists: moving through one, and narrowing it down as one types.

use std::cmp::Reverse;

use crossterm::event::{KeyCode, KeyEvent};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};
use tui_input::Input;

use super::line;
use crate::tui::input::action::Action;
use crate::tui::input::key::Key;

/// Matching takes time for each character, and no name or path is longer.
const LONGEST_QUERY: usize = 4096;

#[derive(Default)]
pub(in crate::tui) struct Filter {
    pub(in crate::tui) input: Input,
    /// The indices of the items that match, best first.
    pub(in crate::tui) matches: Vec<usize>,
    /// A position in `matches`.
    pub(in crate::tui) selected: usize,
}

impl Filter {
    pub(super) fn chosen(&self) -> Option<usize> {
        self.matches.get(self.selected).copied()
    }

    pub(super) fn insert(&mut self, pasted: &str) {
        line::insert(&mut self.input, &pasted.chars().take(LONGEST_QUERY).collect::<String>());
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
            _ => return line::edit(&mut self.input, key),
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
        let mut matcher = Matcher::default();
        let mut buffer = Vec::new();
        let query = query.trim().to_lowercase();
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
        self.matches = ranked.into_iter().map(|(_, index)| index).collect();
        self.selected = 0;
    }
}

pub(super) const PAGE: usize = 10;

pub(super) enum Pressed {
    Enter,
    Other,
}

pub(super) fn move_in_list(
    selected: &mut usize,
    rows: usize,
    key: KeyEvent,
    action: Option<Action>,
) -> Pressed {
    let wanted = match (key.code, action) {
        (KeyCode::Enter, _) => return Pressed::Enter,
        (KeyCode::Up, _) | (_, Some(Action::Up)) => selected.saturating_sub(1),
        (KeyCode::Down, _) | (_, Some(Action::Down)) => *selected + 1,
        (KeyCode::PageUp, _) => selected.saturating_sub(PAGE),
        (KeyCode::PageDown, _) => *selected + PAGE,
        (KeyCode::Home, _) => 0,
        (KeyCode::End, _) => rows,
        _ => *selected,
    };
    *selected = wanted.min(rows.saturating_sub(1));
    Pressed::Other
}
