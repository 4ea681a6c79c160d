//! Changing cells and rules, and the selection that changes apply to.

use super::{places, time};
use crate::cells::{Cells, Turn};
use crate::document::Document;
use crate::document::envelope::Envelope;
use crate::document::refusal::Refusal;
use crate::geometry::Rect;
use crate::library::rules::RuleFinder;
use crate::tui::app::App;
use crate::tui::exchange::reply::Reply;
use crate::tui::input::action::Action;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::pickers::StatePicker;
use crate::tui::parts::playback::ScriptedPace;
use crate::tui::viewport::extent::Extent;

/// The reason to clear is to draw, so this pauses: a lone cell does not last.
pub(super) fn clear(app: &mut App) {
    time::pause(app);
    app.on_document(|document| {
        document.clear()?;
        Ok(Reply::Cleared(Extent::of(document)))
    });
}

pub(in crate::tui) fn cleared(app: &mut App, extent: Extent) {
    places::enter(app, extent.timeline);
    time::set_scripted_pace(app, ScriptedPace::default());
    app.viewing.prepare_to_draw(extent);
    if let Some(grid) = extent.rule.grid() {
        let (size, edges) = (grid.size(), grid.edges.description());
        let key = app.keymap().way_to(Action::Edges);
        app.messages.say(format!("an empty {size} grid, {edges}; {key} changes the edges"));
    }
}

pub(super) fn undo_or_redo(app: &mut App, step: fn(&mut Document) -> Result<(), Refusal>) {
    time::pause(app);
    app.editor.end_move();
    app.on_document(move |document| {
        step(document)?;
        Ok(Reply::Restored(Extent::of(document)))
    });
}

/// A pattern that comes back is seen as it was left.
pub(in crate::tui) fn restored(app: &mut App, extent: Extent) {
    if let Some(left) = places::enter(app, extent.timeline) {
        app.viewing.adapt_to(extent.rule);
        app.viewing.return_to(left.view);
        time::set_scripted_pace(app, left.scripted_pace);
    } else {
        app.viewing.fit_if_lost(extent);
    }
}

pub(super) fn toggle_envelope(app: &mut App) {
    let key = app.keymap().key(Action::Envelope);
    app.on_document(move |document| {
        Ok(Reply::Say(match document.toggle_envelope()? {
            Envelope::On => {
                format!("envelope on: cells leave a mark where they have been; {key} ends that")
            }
            Envelope::Off => "envelope off".to_owned(),
        }))
    });
}

pub(super) fn next_edges(app: &mut App) {
    let size = app.viewing.soup_size();
    change_rule(app, move |document| document.next_edges(size));
}

/// A rule that names no grid keeps the present one.
pub(super) fn set_rule(app: &mut App, typed: &str) -> Result<(), String> {
    let rule = RuleFinder::new().parse(typed)?;
    let names_grid = typed.contains(':');
    change_rule(app, move |document| {
        let grid = if names_grid { rule.grid() } else { document.universe().rule().grid() };
        document.set_rule(rule.on(grid))
    });
    Ok(())
}

fn change_rule(
    app: &mut App,
    change: impl FnOnce(&mut Document) -> Result<(), Refusal> + Send + 'static,
) {
    app.on_document(|document| {
        let before = document.pattern();
        change(document)?;
        let drops_states = before.cells_under(document.universe().rule()) != before.cells;
        Ok(Reply::RuleChanged { extent: Extent::of(document), drops_states })
    });
}

pub(in crate::tui) fn rule_changed(app: &mut App, extent: Extent, drops_states: bool) {
    let rule = extent.rule;
    app.viewing.fit_if_lost(extent);
    let transition = rule.transition();
    let name = transition.name().map_or(transition.to_string(), str::to_owned);
    if drops_states {
        let key = app.keymap().key(Action::Undo);
        return app
            .messages
            .warn(format!("{name} drops states that the pattern had; {key} undoes that"));
    }
    app.messages.say(match rule.grid() {
        Some(grid) => format!("{name}, {}, {}", grid.edges.description(), grid.size()),
        None => format!("{name}, no edges: the plane is unbounded"),
    });
}

pub(super) fn choose_state(app: &mut App) {
    let transition = app.display.scene().rule.transition();
    if transition.states() == 2 {
        let key = app.keymap().key(Action::Rule);
        return app
            .messages
            .say(format!("this rule has only dead and live cells; {key} lists others"));
    }
    app.overlay = Some(Overlay::States(StatePicker::new(transition, app.editor.drawing_state())));
}

pub(super) fn select(app: &mut App) {
    let cursor = app.viewing.bring_cursor_into_view();
    if app.editor.is_stretching_selection() {
        app.editor.select(app.selected());
    } else {
        app.editor.start_selection(cursor);
    }
}

pub(super) fn select_all(app: &mut App) {
    app.editor.dismiss_ghost();
    app.on_document(|document| {
        let all = document.universe().extent().ok_or("there are no live cells to select")?;
        Ok(Reply::Selected(Some(all)))
    });
}

/// Says how to make a selection if there is none.
pub(super) fn require_selection(app: &mut App) -> Option<Rect> {
    if !app.editor.has_selection() {
        let key = app.keymap().key(Action::Select);
        app.messages.warn(format!("select something first: {key} starts a selection"));
    }
    app.selected()
}

pub(super) fn edit_selection(app: &mut App, change: fn(&Cells, Rect) -> Cells) {
    let Some(area) = require_selection(app) else { return };
    app.on_document(move |document| {
        document.edit(|cells| Ok(change(cells, area)))?;
        Ok(Reply::Selected(None))
    });
}

pub(super) fn fill(app: &mut App) {
    let Some(area) = require_selection(app) else { return };
    let soup = app.soups.next_plain();
    let memory = app.settings().engine.resources.memory / 2;
    app.editor.select(Some(area));
    app.on_document(move |document| {
        document.edit(|cells| Ok(cells.without(area).union(&soup.cells(area, memory)?)))
    });
}

/// The selection, or else the whole pattern.
pub(super) fn turn(app: &mut App, turn: Turn) {
    let selection = app.selected();
    app.on_document(move |document| match selection {
        Some(area) => Ok(Reply::Selected(Some(document.turn(area, turn)?))),
        None => {
            let all = document.universe().extent().ok_or("there are no live cells to turn")?;
            document.turn(all, turn)?;
            Ok(Reply::Done)
        }
    });
}
