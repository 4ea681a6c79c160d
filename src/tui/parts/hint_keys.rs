//! The key that a click on each place of the hints stands for.

use std::cell::RefCell;

use crossterm::event::{Event as Input, KeyEvent, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use crate::tui::input::key::Key;

/// Drawing notes them, so that a click means what the user saw, whichever window is open.
#[derive(Default)]
pub(in crate::tui) struct HintKeys(RefCell<Vec<(Rect, Key)>>);

impl HintKeys {
    /// Of places that overlap, the first wins.
    pub(in crate::tui) fn note(&self, shown: Vec<(Rect, Key)>) {
        self.0.replace(shown);
    }

    pub(in crate::tui) fn clicked(&self, input: &Input) -> Option<Input> {
        let click = input.as_mouse_event()?;
        if click.kind != MouseEventKind::Down(MouseButton::Left) {
            return None;
        }
        let at = Position::new(click.column, click.row);
        let (_, key) = *self.0.borrow().iter().find(|(place, _)| place.contains(at))?;
        Some(Input::Key(KeyEvent::new(key.code, key.modifiers)))
    }
}
