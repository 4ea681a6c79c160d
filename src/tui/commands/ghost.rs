//! Turning the ghost, changing its phase and stamping it.

use crate::cells::Turn;
use crate::document::refusal::Refusal;
use crate::tui::app::App;
use crate::tui::exchange::reply::Reply;
use crate::tui::input::action::Action;
use crate::tui::parts::ghost::Ghost;
use crate::universe::Settings;

pub(super) fn stamp(app: &mut App, ghost: Ghost) {
    let at = app.viewing.bring_cursor_into_view();
    let mode = app.editor.paste_mode();
    app.on_document(move |document| {
        let placed = ghost.cells().moved(at.x, at.y)?;
        document.edit(|cells| Ok(ghost.rest_of(cells).pasted(&placed, mode)))?;
        Ok(Reply::Stamped)
    });
}

pub(super) fn next_paste_mode(app: &mut App) {
    app.editor.next_paste_mode();
    if app.editor.ghost().is_none() {
        app.messages.say(format!("paste mode: {}", app.editor.paste_mode()));
    }
}

pub(super) fn turn(app: &mut App, turn: Turn) {
    change(app, move |ghost, settings| ghost.turned(turn, settings));
}

pub(super) fn advance(app: &mut App, generations: i64) {
    change(app, move |ghost, settings| ghost.advanced(generations, settings));
}

/// A ghost can be as large as any pattern, so this too is work for the worker.
fn change(
    app: &mut App,
    change: impl FnOnce(Ghost, Settings) -> Result<Ghost, Refusal> + Send + 'static,
) {
    let Some(ghost) = require_ghost(app) else { return };
    let settings = app.settings().engine;
    app.on_document(move |_| Ok(Reply::GhostChanged(change(ghost, settings)?)));
}

/// Says how to get a ghost if there is none.
pub(super) fn require_ghost(app: &mut App) -> Option<Ghost> {
    if app.editor.ghost().is_none() {
        let key = app.keymap().key(Action::Paste);
        app.messages.warn(format!("there is no ghost; {key} pastes one"));
    }
    app.editor.ghost().cloned()
}
