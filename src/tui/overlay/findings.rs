//! What a search of soups has found so far: the census, and below it the longest-lived soups.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent};

use super::filter::{self, Pressed};
use crate::analysis::search::{Find, Findings, LongLived, Plan};
use crate::tui::input::action::Action;

const MOST_LONG_LIVED: usize = 3;

#[derive(Clone)]
pub(in crate::tui) struct Report {
    pub(in crate::tui) findings: Arc<Findings>,
    /// How long the search has run.
    pub(in crate::tui) time: Duration,
    pub(in crate::tui) is_finished: bool,
}

#[derive(Clone)]
pub(in crate::tui) struct FindingsList {
    pub(in crate::tui) plan: Plan,
    pub(in crate::tui) report: Option<Report>,
    pub(in crate::tui) long_lived: Vec<LongLived>,
    /// Counted through the census, and on through the long-lived soups.
    pub(in crate::tui) selected: usize,
}

impl FindingsList {
    pub(in crate::tui) fn new(plan: Plan) -> Self {
        Self { plan, report: None, long_lived: Vec::new(), selected: 0 }
    }

    pub(in crate::tui) fn census(&self) -> &[Find] {
        self.report.as_ref().map_or(&[], |report| &report.findings.census)
    }

    pub(in crate::tui) fn is_finished(&self) -> bool {
        self.report.as_ref().is_some_and(|report| report.is_finished)
    }

    /// The number of the soup behind the selected row.
    pub(in crate::tui) fn selected_soup(&self) -> Option<u64> {
        match self.census().get(self.selected) {
            Some(find) => Some(find.soup),
            None => self.selected_long_lived().map(|row| row.soup),
        }
    }

    fn selected_long_lived(&self) -> Option<LongLived> {
        self.long_lived.get(self.selected.checked_sub(self.census().len())?).copied()
    }

    /// The selection stays on its object or soup. A selected soup stays listed, even if outdone.
    pub(in crate::tui) fn update(&mut self, report: Report) {
        let census = &report.findings.census;
        let longest = report.findings.longest.iter().take(MOST_LONG_LIVED);
        let mut long_lived: Vec<_> = longest.copied().collect();
        if let Some(row) = self.selected_long_lived() {
            if !long_lived.contains(&row) {
                long_lived.truncate(MOST_LONG_LIVED - 1);
                long_lived.push(row);
            }
            self.selected =
                census.len() + long_lived.iter().take_while(|&&other| other != row).count();
        } else if let Some(find) = self.census().get(self.selected) {
            self.selected =
                census.iter().position(|other| other.apgcode == find.apgcode).unwrap_or(0);
        }
        self.long_lived = long_lived;
        self.report = Some(report);
    }

    /// Tells whether the key has chosen the selected soup.
    pub(super) fn press(&mut self, key: KeyEvent, action: Option<Action>) -> bool {
        let objects = self.census().len();
        if matches!(key.code, KeyCode::Tab | KeyCode::BackTab) && !self.long_lived.is_empty() {
            self.selected = if self.selected < objects { objects } else { 0 };
            return false;
        }
        // The rarest object is what one goes to the end for.
        if key.code == KeyCode::End && self.selected + 1 < objects {
            self.selected = objects - 1;
            return false;
        }
        match filter::move_in_list(&mut self.selected, objects + self.long_lived.len(), key, action)
        {
            Pressed::Enter => self.selected_soup().is_some(),
            Pressed::Other => false,
        }
    }
}
