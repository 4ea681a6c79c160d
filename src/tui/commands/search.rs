//! Searching soups, for as long as the window with the findings is open.

use super::open::opening;
use super::time;
use crate::analysis::search::{self, Plan};
use crate::config::SymmetryChoice;
use crate::document::saving::files::Origin;
use crate::soup::SoupKind;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::input::action::Action;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::findings::{FindingsList, Report};
use crate::tui::parts::searching::SoupSearch;

/// The last search goes on if it had the same rule and symmetry.
pub(super) fn open(app: &mut App) {
    let transition = app.display.scene().rule.transition();
    let symmetry = match app.soups.symmetry() {
        SymmetryChoice::Always(symmetry) => SoupKind::Square(symmetry),
        SymmetryChoice::Any => SoupKind::C1,
    };
    if let Some(list) = app.searching.list()
        && list.plan.transition == transition
        && list.plan.symmetry == symmetry
    {
        return show(app);
    }
    let plan = Plan { transition, symmetry, prefix: search::fresh_prefix(), soups: u64::MAX };
    let settings = app.settings().engine;
    app.start_task(Task::new(TaskKind::PreparingSearch, move |_| {
        match SoupSearch::new(plan, settings) {
            Ok(search) => Reply::SearchPrepared(Box::new(search)),
            Err(refusal) => Reply::Warn(refusal),
        }
    }));
}

pub(in crate::tui) fn prepared(app: &mut App, search: SoupSearch) {
    if app.overlay.is_none() {
        app.searching.begin(search);
        show(app);
    }
}

fn show(app: &mut App) {
    time::pause(app);
    app.overlay = app.searching.list().map(|list| Overlay::Findings(Box::new(list.clone())));
}

/// Runs the search from one report to the next while its window is open, and stops it otherwise.
pub(in crate::tui) fn keep_up(app: &mut App) {
    let Some(Overlay::Findings(list)) = &app.overlay else {
        return app.work.cancel_all(TaskKind::Searching);
    };
    app.searching.remember(list);
    if !list.is_finished()
        && !app.work.has_task(TaskKind::Searching)
        && let Some(searcher) = app.searching.searcher()
    {
        app.start_task(Task::new(TaskKind::Searching, move |interrupt| {
            Reply::Searched(searcher.run_until_next_report(interrupt))
        }));
    }
}

pub(in crate::tui) fn searched(app: &mut App, report: Report) {
    if let Some(Overlay::Findings(list)) = &mut app.overlay {
        list.update(report);
    }
}

pub(super) fn open_soup(app: &mut App, list: &FindingsList) {
    let Some(soup) = list.selected_soup() else { return };
    app.searching.remember(list);
    app.run_job(opening(list.plan.pattern(soup), Origin::Other, Vec::new()));
    let run = app.keymap().way_to(Action::RunOrPause);
    let back = app.keymap().way_to(Action::SearchSoups);
    app.messages.say(format!("{run} runs this soup; {back} goes back to the search"));
}
