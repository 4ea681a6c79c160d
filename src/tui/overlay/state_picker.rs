//! A row of the rule's states, to choose the one to draw with.

use crossterm::event::{KeyCode, KeyEvent};

use super::response::{Choice, Response};
use crate::rule::Transition;
use crate::tui::input::action::Action;

pub(in crate::tui) struct StatePicker {
    pub(in crate::tui) transition: Transition,
    pub(in crate::tui) chosen: u8,
    /// The number that is being typed.
    typed: u16,
}

impl StatePicker {
    pub(in crate::tui) fn new(transition: Transition, chosen: u8) -> Self {
        Self { transition, chosen, typed: 0 }
    }

    pub(in crate::tui) fn last_state(&self) -> u8 {
        (self.transition.states() - 1) as u8
    }

    pub(super) fn press(&mut self, key: KeyEvent, action: Option<Action>) -> Response {
        let last = self.last_state();
        let typed = std::mem::take(&mut self.typed);
        match (key.code, action) {
            (KeyCode::Enter, _) => return Response::Chose(Choice::State(self.chosen)),
            (KeyCode::Char(digit @ '0'..='9'), _) => {
                let digit = digit as u16 - u16::from(b'0');
                // A digit that would make the number too large starts a new one.
                self.typed =
                    if 10 * typed + digit <= last.into() { 10 * typed + digit } else { digit };
                self.chosen = self.typed.clamp(1, last.into()) as u8;
            }
            (KeyCode::Left, _) | (_, Some(Action::Left)) => {
                self.chosen = if self.chosen > 1 { self.chosen - 1 } else { last };
            }
            (KeyCode::Right | KeyCode::Tab, _) | (_, Some(Action::Right | Action::ChooseState)) => {
                self.chosen = self.chosen % last + 1;
            }
            _ => {}
        }
        Response::Stay
    }
}
