//! Going to the birth of the object under the cursor.

use super::time;
use crate::analysis::trace::{self, Trace, Wanted};
use crate::document::saving::writing::Progress;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::parts::matches::Future;

/// The cells around a reaction that are shown with it.
const MARGIN: i64 = 4;

/// The past is known back to the start or the latest edit.
pub(super) fn trace(app: &mut App) {
    let cursor = app.viewing.bring_cursor_into_view();
    let settings = app.settings().engine;
    time::pause(app);
    app.on_document(move |document| {
        let (start, future) = (document.latest_keyframe().clone(), Future::of(document));
        let wanted = Wanted::At(cursor, Some(document.generation()));
        let progress = Progress::default();
        let shown = progress.clone();
        let task = Task::new(TaskKind::Tracing, move |interrupt| {
            let show = |part: f64| shown.set_percent((100.0 * part) as u8);
            match trace::trace(&start, &wanted, settings, interrupt, &show) {
                Ok(found) if found.predecessor.is_none() => Reply::Say(found.to_string()),
                Ok(found) => Reply::Traced(Box::new(found), Box::new(future)),
                Err(reason) => Reply::Warn(reason.to_string()),
            }
        });
        Ok(Reply::StartTask(task.with_progress(progress)))
    });
}

pub(in crate::tui) fn traced(app: &mut App, found: Trace, future: Future) {
    app.editor.deselect();
    app.editor.dismiss_ghost();
    app.period_colours.end();
    app.places.note_jump_from(app.viewing.view());
    app.viewing.frame(found.scene().grown(MARGIN));
    app.viewing.reveal(found.bounds.centre());
    let born = found.born;
    app.on_document(move |document| document.go_to(born.into()));
    app.trace = Some((found, future));
}

/// Tells whether one was shown.
pub(super) fn end(app: &mut App) -> bool {
    let was_shown = app.shown_trace().is_some();
    app.trace = None;
    was_shown
}
