//! Seeing what a stamp would lead to: where the ghost is, and at the places nearby.

use super::ghost::require_ghost;
use super::time;
use crate::analysis::forecast::{self, Placement};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::overlay::Overlay;
use crate::tui::overlay::trials::{Row, TrialList};
use crate::tui::parts::ghost::Stamp;
use crate::universe::Settings;

/// The rest are messier than anyone wants.
const MOST_OUTCOMES: usize = 100;

/// Starts afresh whenever the ghost, its place or the cells under it have changed.
pub(in crate::tui) fn keep_up(app: &mut App) {
    let stamp = intended_stamp(app);
    if !app.forecasting.set_stamp(stamp.as_ref()) {
        return;
    }
    app.redraw();
    let Some(stamp) = stamp else { return app.work.cancel_all(TaskKind::Forecasting) };
    let settings = app.settings().engine;
    app.start_task(Task::new(TaskKind::Forecasting, move |interrupt| {
        Reply::Forecast(forecast::forecast(&placement(&stamp), settings, interrupt))
    }));
}

fn intended_stamp(app: &App) -> Option<Stamp> {
    if app.playback.is_running() || app.quitting.has_begun() {
        return None;
    }
    Some(Stamp {
        at: app.viewing.cursor(),
        mode: app.editor.paste_mode(),
        ghost: app.editor.ghost()?.clone(),
        pattern: app.display.scene().pattern.clone()?,
    })
}

fn placement(stamp: &Stamp) -> Placement {
    let cells = stamp.ghost.rest_of(&stamp.pattern.cells);
    Placement {
        world: Pattern { cells, ..stamp.pattern.clone() },
        ghost: stamp.ghost.cells().clone(),
        at: stamp.at,
        mode: stamp.mode,
    }
}

pub(super) fn try_nearby(app: &mut App) {
    let Some(ghost) = require_ghost(app) else { return };
    time::pause(app);
    let at = app.viewing.bring_cursor_into_view();
    let mode = app.editor.paste_mode();
    let settings = app.settings().engine;
    app.on_document(move |document| {
        let stamp = Stamp { at, mode, ghost, pattern: document.pattern() };
        Ok(Reply::StartTask(Task::new(TaskKind::Trying, move |interrupt| {
            Reply::Tried(trials_of(&stamp, settings, interrupt))
        })))
    });
}

fn trials_of(stamp: &Stamp, settings: Settings, interrupt: &Interrupt) -> TrialList {
    let trials = forecast::try_nearby(&placement(stamp), settings, interrupt);
    let mut rows = Vec::new();
    for trial in trials.outcomes.into_iter().take(MOST_OUTCOMES) {
        if let Ok(ghost) = stamp.ghost.clone().advanced(trial.phase as i64, settings) {
            rows.push(Row { trial, ghost });
        }
    }
    TrialList::new(rows, trials.tried, trials.planned)
}

pub(in crate::tui) fn tried(app: &mut App, list: TrialList) {
    if list.rows.is_empty() {
        app.messages.warn("no placement nearby could be tried");
    } else if app.editor.ghost().is_some() && app.overlay.is_none() {
        app.overlay = Some(Overlay::Trials(list));
    }
}

pub(super) fn take_placement(app: &mut App, row: Row) {
    app.editor.update_ghost(row.ghost);
    app.viewing.reveal(row.trial.at);
}
