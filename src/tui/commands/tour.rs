//! Going from stop to stop of a lesson, and back to the user's own cells.

use super::{open, time};
use crate::document::saving::files::Origin;
use crate::format::viewer_script::ViewerScript;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::input::action::Action;
use crate::tui::lesson::Lesson;
use crate::tui::parts::tour::Before;
use crate::tui::viewport::extent::Extent;
use crate::tui::viewport::layout::{Numbers, Panels};

pub(in crate::tui) fn begin_if_due(app: &mut App) {
    if app.tour.take_due() {
        next(app);
    }
}

/// Begins the tour, goes on with it, or ends it after the last stop.
pub(super) fn next(app: &mut App) {
    if app.tour.stops().is_empty() {
        match Lesson::tour() {
            Ok(lesson) => app.tour.set_lesson(lesson),
            Err(error) => return app.messages.warn(error),
        }
    }
    if !app.tour.is_under_way() {
        show(app, app.tour.index());
    } else if app.tour.is_at_last_stop() {
        leave(app);
    } else {
        show(app, app.tour.index() + 1);
    }
}

pub(super) fn previous(app: &mut App) {
    if app.tour.is_under_way() {
        show(app, app.tour.index().saturating_sub(1));
    } else {
        app.messages.say(format!("{} starts the tour", app.keymap().way_to(Action::Tour)));
    }
}

/// A stop opens as any pattern does, so undo and recovery keep what it replaces.
fn show(app: &mut App, index: usize) {
    let entry = app.tour.stops()[index].pattern.clone();
    let memory = app.settings().engine.resources.memory;
    app.start_task(Task::new(TaskKind::Reading, move |_| match entry.read_within(memory) {
        Ok(reading) => Reply::RunJob(Box::new(move |document, _| {
            match document.open(&reading.pattern, Origin::Other) {
                Ok(()) => Reply::StopOpened {
                    index,
                    extent: Extent::of(document),
                    script: ViewerScript::of(&reading.pattern),
                    warnings: reading.warnings,
                },
                Err(refusal) => Reply::Warn(refusal.to_string()),
            }
        })),
        Err(error) => Reply::Warn(error.to_string()),
    }));
}

pub(in crate::tui) fn stop_opened(
    app: &mut App,
    index: usize,
    extent: Extent,
    script: ViewerScript,
    warnings: &[String],
) {
    let present = Before {
        timeline: app.places.timeline(),
        panels: app.viewing.panels(),
        was_running: app.playback.is_running(),
    };
    app.tour.arrive(index, extent.timeline, present);

    let stop = &app.tour.stops()[index];
    let (view, cursor, is_paused) = (stop.view, stop.cursor, stop.is_paused);
    let explanation = stop.explains.then_some(Numbers::Neighbours);
    let script =
        ViewerScript { gps: stop.speed.or(script.gps), step: stop.step.or(script.step), ..script };
    app.viewing.set_panels(Panels { caption: true, explanation, graph: false });
    open::opened(app, extent, script, warnings);
    if let Some(view) = view {
        app.viewing.frame(view);
    }
    if let Some(cursor) = cursor {
        app.viewing.place_cursor(cursor);
    }
    if is_paused {
        app.playback.pause();
    } else {
        app.playback.run(app.now());
    }
}

/// Undoes the tour, unless the user has since opened or begun something of their own.
pub(super) fn leave(app: &mut App) {
    let shows_a_stop = app.tour.stop_of(app.places.timeline()).is_some();
    let farewell = if app.tour.is_at_last_stop() {
        let [open, clear] = [Action::Open, Action::Clear].map(|action| app.keymap().way_to(action));
        format!("that was the tour; {open} opens more patterns, and {clear} clears for your own")
    } else {
        format!("you have left the tour; {} goes on with it", app.keymap().way_to(Action::Tour))
    };
    let Some(before) = app.tour.leave() else { return };
    app.viewing.set_panels(before.panels);
    app.messages.say(farewell);
    if !shows_a_stop {
        return;
    }
    time::pause(app);
    app.on_document(move |document| {
        while document.timeline_id().0 > before.timeline.0 {
            let too_far = "undo no longer reaches what you had; any unsaved edits are in recovery";
            document.undo().map_err(|_| too_far)?;
        }
        Ok(Reply::Restored(Extent::of(document)))
    });
    if before.was_running {
        app.playback.run(app.now());
    }
}
