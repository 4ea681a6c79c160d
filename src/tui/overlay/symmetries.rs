//! The symmetries that soups can have, to choose one from.

use crossterm::event::KeyEvent;

use super::list_keys::{self, Pressed};
use super::response::{Choice, Response};
use crate::config::SymmetryChoice;
use crate::rule::Transition;
use crate::soup::Symmetry;
use crate::tui::input::action::Action;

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
        match list_keys::press(&mut self.selected, self.rows.len(), key, action) {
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
