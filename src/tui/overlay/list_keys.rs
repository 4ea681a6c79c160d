//! The keys that move through a list in which nothing is typed.

use crossterm::event::{KeyCode, KeyEvent};

use crate::tui::input::action::Action;

pub(super) const PAGE: usize = 10;

pub(super) enum Pressed {
    Enter,
    Other,
}

pub(super) fn press(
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
