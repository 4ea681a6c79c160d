//! What a search of soups has found so far: the census, and below it the longest-lived soups.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Size;

use super::filter::{self, Pressed};
use super::preview::Preview;
use crate::analysis::Kind;
use crate::analysis::search::{Find, Findings, LongLived, Plan};
use crate::tui::input::action::Action;

const MOST_LONG_LIVED: usize = 3;

/// What the census can be narrowed to.
pub(in crate::tui) const NARROWINGS: [(&str, Option<Kind>); 3] =
    [("all", None), ("ships", Some(Kind::Spaceship)), ("oscillators", Some(Kind::Oscillator))];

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
    /// A place in [`NARROWINGS`].
    pub(in crate::tui) narrowing: usize,
    /// The rows that the narrowing leaves.
    census: Arc<[Find]>,
    picture: Picture,
}

/// A row, whatever its place in the list.
#[derive(PartialEq)]
enum Row {
    Object(String),
    Soup(u64),
}

/// A copy of the list starts without one, and makes its own once it is shown.
#[derive(Default)]
struct Picture(Option<(Row, Preview)>);

impl Clone for Picture {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl FindingsList {
    pub(in crate::tui) fn new(plan: Plan) -> Self {
        Self {
            plan,
            report: None,
            long_lived: Vec::new(),
            selected: 0,
            narrowing: 0,
            census: Arc::default(),
            picture: Picture::default(),
        }
    }

    pub(in crate::tui) fn census(&self) -> &[Find] {
        &self.census
    }

    pub(in crate::tui) fn preview(&self) -> Option<&Preview> {
        self.picture.0.as_ref().map(|(_, preview)| preview)
    }

    /// Shows the selected object, or else the soup. Tells whether the picture changed.
    pub(in crate::tui) fn animate(&mut self, now: Instant, size: Size) -> bool {
        let Some(soup) = self.selected_soup().filter(|_| size.width > 0 && size.height > 0) else {
            return self.picture.0.take().is_some();
        };
        let find = self.census.get(self.selected);
        let row = find.map_or(Row::Soup(soup), |find| Row::Object(find.apgcode.clone()));
        self.picture.0.take_if(|(shown, _)| *shown != row);
        let (_, preview) = self.picture.0.get_or_insert_with(|| {
            let object = find.and_then(|find| find.object(self.plan.transition));
            (row, object.map_or_else(|| Preview::new(self.plan.pattern(soup)), Preview::of_object))
        });
        preview.animate(now, size)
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
        let (_, kind) = NARROWINGS[self.narrowing];
        let is_shown = |find: &&Find| {
            kind.is_none() || find.behaviour.as_ref().map(|behaviour| behaviour.kind) == kind
        };
        let census: Arc<[Find]> = report.findings.census.iter().filter(is_shown).cloned().collect();
        let longest = report.findings.longest.iter().take(MOST_LONG_LIVED);
        let mut long_lived: Vec<_> = longest.copied().collect();
        // At the top of a list with no objects, the selection waits for the first.
        if let Some(row) = self.selected_long_lived().filter(|_| self.selected > 0) {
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
        self.census = census;
        self.long_lived = long_lived;
        self.report = Some(report);
    }

    /// Tells whether the key has chosen the selected soup.
    pub(super) fn press(&mut self, key: KeyEvent, action: Option<Action>) -> bool {
        let turn = match (key.code, action) {
            (KeyCode::Right, _) | (_, Some(Action::Right)) => 1,
            (KeyCode::Left, _) | (_, Some(Action::Left)) => NARROWINGS.len() - 1,
            _ => 0,
        };
        if turn > 0 {
            self.narrowing = (self.narrowing + turn) % NARROWINGS.len();
            self.selected = 0;
            self.census = Arc::default();
            if let Some(report) = self.report.take() {
                self.update(report);
            }
            return false;
        }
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
