//! The search of soups. It outlasts its window, so that it can go on from where it was.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::analysis::search::{Plan, Search};
use crate::limits::Interrupt;
use crate::tui::overlay::findings::{FindingsList, Report};
use crate::universe::Settings;

/// The tally is brought up to date this often.
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(in crate::tui) struct Searching(Option<SoupSearch>);

pub(in crate::tui) struct SoupSearch {
    searcher: Searcher,
    /// As its window last showed it.
    list: FindingsList,
}

/// Shared with the task that runs it, so that cancelling the task loses no soups. The event
/// loop's thread never locks it.
#[derive(Clone)]
pub(in crate::tui) struct Searcher(Arc<Mutex<TimedSearch>>);

struct TimedSearch {
    search: Search,
    time: Duration,
}

impl Searching {
    pub(in crate::tui) fn begin(&mut self, search: SoupSearch) {
        self.0 = Some(search);
    }

    pub(in crate::tui) fn list(&self) -> Option<&FindingsList> {
        self.0.as_ref().map(|search| &search.list)
    }

    pub(in crate::tui) fn remember(&mut self, list: &FindingsList) {
        if let Some(search) = &mut self.0 {
            search.list = list.clone();
        }
    }

    pub(in crate::tui) fn searcher(&self) -> Option<Searcher> {
        self.0.as_ref().map(|search| search.searcher.clone())
    }
}

impl SoupSearch {
    pub(in crate::tui) fn new(plan: Plan, settings: Settings) -> Result<Self, String> {
        let search = Search::new(plan.clone(), settings)?;
        let timed = TimedSearch { search, time: Duration::ZERO };
        Ok(Self { searcher: Searcher(Arc::new(Mutex::new(timed))), list: FindingsList::new(plan) })
    }
}

impl Searcher {
    pub(in crate::tui) fn run_until_next_report(&self, interrupt: &Interrupt) -> Report {
        let mut timed = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = Instant::now();
        timed.search.run(&interrupt.or_after(TIME_BETWEEN_REPORTS));
        let findings = Arc::new(timed.search.findings());
        timed.time += start.elapsed();
        Report { findings, time: timed.time, is_finished: timed.search.is_finished() }
    }
}
