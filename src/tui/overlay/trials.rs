//! The outcomes of the placements near the ghost, to choose one from.

use crossterm::event::KeyEvent;

use super::filter::{self, Pressed};
use crate::analysis::forecast::Trial;
use crate::tui::input::action::Action;
use crate::tui::parts::ghost::Ghost;

pub(in crate::tui) struct TrialList {
    pub(in crate::tui) rows: Vec<Row>,
    pub(in crate::tui) selected: usize,
    /// How many placements were tried, and how many there were to try.
    pub(in crate::tui) tried: usize,
    pub(in crate::tui) planned: usize,
}

#[derive(Clone)]
pub(in crate::tui) struct Row {
    pub(in crate::tui) trial: Trial,
    /// In the trial's phase.
    pub(in crate::tui) ghost: Ghost,
}

impl TrialList {
    pub(in crate::tui) fn new(rows: Vec<Row>, tried: usize, planned: usize) -> Self {
        Self { rows, selected: 0, tried, planned }
    }

    pub(in crate::tui) fn selected_row(&self) -> Option<&Row> {
        self.rows.get(self.selected)
    }

    /// Gives the row that the key has chosen, if any.
    pub(super) fn press(&mut self, key: KeyEvent, action: Option<Action>) -> Option<&Row> {
        match filter::move_in_list(&mut self.selected, self.rows.len(), key, action) {
            Pressed::Enter => self.selected_row(),
            Pressed::Other => None,
        }
    }
}
