//! The wait for the letter that names a marked view.

use crossterm::event::{KeyCode, KeyEvent};

use super::outcome::{Choice, Outcome};
use crate::tui::input::action::Action;
use crate::tui::input::key::Key;

pub(in crate::tui) enum MarkPrompt {
    Mark,
    /// With the letters that are in use.
    Return(Vec<char>),
}

impl MarkPrompt {
    pub(super) fn press(&self, event: KeyEvent, action: Option<Action>) -> Outcome {
        let key = Key::from(event);
        let letter = match key.code {
            KeyCode::Char(c) if c.is_alphabetic() && key.modifiers.is_empty() => Some(c),
            _ => None,
        };
        match (self, letter) {
            (Self::Return(_), _) if action == Some(Action::ReturnToMark) => {
                Outcome::Chose(Choice::JumpBack)
            }
            (Self::Return(_), Some(letter)) => Outcome::Chose(Choice::ReturnToMark(letter)),
            (Self::Mark, Some(letter)) => Outcome::Chose(Choice::Mark(letter)),
            (_, None) => Outcome::Close,
        }
    }
}
