//! Quitting, with a chance to stay if unsaved edits cannot be kept.

use super::describe;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::overlay::Overlay;
use crate::tui::overlay::question::{Confirm, Consequence};

pub(super) fn quit(app: &mut App) {
    prepare(app);
    app.quitting.ask(app.now());
}

/// For a signal or a panic. The edits are kept once the terminal has been given back.
pub(in crate::tui) fn terminate(app: &mut App, status: u8) {
    prepare(app);
    app.quitting.force(status, app.now());
}

fn prepare(app: &mut App) {
    app.work.cancel_all_but_writing();
    describe::apply_what_is_typed(app);
    app.overlay = None;
    if app.set_aside.is_some() {
        app.playback.pause();
    }
    app.on_document(|document| {
        let was_aside = document.take_back();
        document.check_files();
        Ok(if was_aside { Reply::ScreensaverEnded } else { Reply::Done })
    });
}

pub(in crate::tui) fn keep_edits_when_ready(app: &mut App) {
    let now = app.now();
    if app.quitting.begin_keeping_edits(&app.work, now) {
        let recovery = app.settings().recovery.clone();
        let progress = recovery.progress();
        let task =
            Task::new(TaskKind::KeepingEdits, move |_| Reply::EditsKept(recovery.write_anywhere()));
        app.start_task(task.with_progress(progress));
    }
}

pub(in crate::tui) fn edits_kept(app: &mut App, outcome: Result<(), String>) {
    let Err(reason) = outcome else { return app.quitting.finish() };
    app.quitting.stay();
    app.display.mark_stale();
    let question = format!("Lifescope {reason}. Quit and lose them?");
    app.overlay =
        Some(Overlay::Confirm(Confirm { question, consequence: Consequence::QuitAndLoseEdits }));
}

pub(super) fn quit_and_lose_edits(app: &mut App) {
    app.settings().recovery.abandon();
    app.quitting.finish();
}
