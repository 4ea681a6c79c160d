//! Searching soups, for as long as the window with the findings is open.

use super::open::opening;
use super::time;
use crate::analysis::identify_promptly;
use crate::analysis::search::{self, Plan};
use crate::config::SymmetryChoice;
use crate::document::Document;
use crate::document::saving::files::Origin;
use crate::pattern::Pattern;
use crate::soup::SoupKind;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::input::action::Action;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::findings::{FindingsList, Report};
use crate::tui::parts::matches::{Future, Matches};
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
    let soup = list.plan.pattern(soup);
    app.run_job(opening(soup.clone(), Origin::Other, Vec::new()));
    let back = format!("{} goes back to the search", app.keymap().way_to(Action::SearchSoups));
    let Some(find) = list.census().get(list.selected) else {
        let run = app.keymap().way_to(Action::RunOrPause);
        return app.messages.say(format!("{run} runs this soup; {back}"));
    };
    let apgcode = find.apgcode.clone();
    let restart = app.keymap().way_to(Action::Restart);
    let ways_on = format!("{restart} shows the soup that makes it; {back}");
    app.on_document(move |document| {
        let is_open = document.pattern().cells == soup.cells;
        Ok(if is_open {
            Reply::StartTask(locating(apgcode, soup, document, ways_on))
        } else {
            Reply::Done
        })
    });
}

/// A search keeps no places, so the soup is run again.
fn locating(apgcode: String, soup: Pattern, document: &Document, ways_on: String) -> Task {
    let (future, settings) = (Future::of(document), document.universe().settings());
    Task::new(TaskKind::Identifying, move |interrupt| {
        let identity = match identify_promptly(&soup, settings, interrupt, &|_| {}) {
            Ok(identity) => identity,
            Err(limit) => return Reply::Warn(limit.to_string()),
        };
        let generation = identity.settles_at.unwrap_or(soup.generation);
        let row = identity.census.iter().find(|row| row.apgcode.as_ref() == Some(&apgcode));
        match row.and_then(|row| Matches::new(&row.places, &future, generation)) {
            Some(matches) => Reply::Visit { matches: Box::new(matches), remark: ways_on },
            None => Reply::Say("this is its soup, which was not seen to settle".to_owned()),
        }
    })
}
