//! The small pickers: of a symmetry for soups, a state to draw with, and a marked view.

use crossterm::event::{KeyCode, KeyEvent};

use super::filter::{self, Pressed};
use super::response::{Choice, Response};
use crate::config::SymmetryChoice;
use crate::rule::Transition;
use crate::soup::Symmetry;
use crate::tui::input::action::Action;
use crate::tui::input::key::Key;

pub(in crate::tui) struct SymmetryList {
    pub(in crate::tui) rows: Vec<SymmetryChoice>,
    pub(in crate::tui) selected: usize,
}

impl SymmetryList {
    pub(in crate::tui) fn new(present: SymmetryChoice, transition: Transition) -> Self {
        let mut rows = vec![SymmetryChoice::Any];
        rows.extend(Symmetry::ALL.iter().copied().map(SymmetryChoice::Always));
        rows.retain(|row| row.suits(transition));
        let selected = rows.iter().position(|&row| row == present).unwrap_or(0);
        Self { rows, selected }
    }

    pub(super) fn press(&mut self, key: KeyEvent, action: Option<Action>) -> Response {
        match filter::move_in_list(&mut self.selected, self.rows.len(), key, action) {
            Pressed::Enter => Response::Chose(Choice::Symmetry(self.rows[self.selected])),
            Pressed::Other => Response::Stay,
        }
    }
}

pub(in crate::tui) fn in_words(symmetry: Symmetry) -> &'static str {
    match symmetry.to_string().as_str() {
        "C1" => "no symmetry",
        "C2_1" => "the same after a half turn about a cell",
        "C2_2" => "the same after a half turn about a cell's side",
        "C2_4" => "the same after a half turn about a cell's corner",
        "C4_1" => "a pinwheel about a cell",
        "C4_4" => "a pinwheel about a cell's corner",
        "D2_+1" => "one mirror, through cells",
        "D2_+2" => "one mirror, between cells",
        "D2_x" => "one diagonal mirror",
        "D4_+1" => "two mirrors that cross in a cell",
        "D4_+2" => "two mirrors that cross on a cell's side",
        "D4_+4" => "two mirrors that cross at a cell's corner",
        "D4_x1" => "two diagonal mirrors that cross in a cell",
        "D4_x4" => "two diagonal mirrors that cross at a cell's corner",
        "D8_1" => "a kaleidoscope about a cell",
        "D8_4" => "a kaleidoscope about a cell's corner",
        _ => "",
    }
}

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
