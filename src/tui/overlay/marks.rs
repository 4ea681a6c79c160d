//! The wait for the letter that names a marked view.

use crossterm::event::{KeyCode, KeyEvent};

use super::response::{Choice, Response};
use crate::tui::input::action::Action;
use crate::tui::input::key::Key;

pub(in crate::tui) enum MarkPrompt {
    Mark,
    /// With the letters that are in use.
    Return(Vec<char>),
}

impl MarkPrompt {
    pub(super) fn press(&self, event: KeyEvent, action: Option<Action>) -> Response {
        let key = Key::from(event);
        let letter = match key.code {
            KeyCode::Char(c) if c.is_alphabetic() && key.modifiers.is_empty() => Some(c),
            _ => None,
        };
        match (self, letter) {
            (Self::Return(_), _) if action == Some(Action::ReturnToMark) => {
                Response::Chose(Choice::JumpBack)
            }
            (Self::Return(_), Some(letter)) => Response::Chose(Choice::ReturnToMark(letter)),
            (Self::Mark, Some(letter)) => Response::Chose(Choice::Mark(letter)),
            (_, None) => Response::Close,
        }
    }
}
