//! The clipboard, and the ghost that a paste or a move puts under the cursor.

use super::edit::require_selection;
use super::time;
use crate::cells::{Cells, Turn};
use crate::document::Document;
use crate::document::refusal::Refusal;
use crate::format::{self, Format};
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::text::counted;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::event::Effect;
use crate::tui::parts::editor::Ghost;
use crate::tui::reply::Reply;
use crate::universe::Universe;

/// Terminals ignore, or choke on, much more than this.
const MOST_RUNS_FOR_SYSTEM_CLIPBOARD: u128 = 100_000;

pub(super) fn copy(app: &mut App) {
    let area = app.selected().unwrap_or(Rect::WORLD);
    app.editor.deselect();
    app.on_document(move |document| copy_of(document, area, "copied"));
}

pub(super) fn cut(app: &mut App) {
    let Some(area) = require_selection(app) else { return };
    app.editor.deselect();
    app.on_document(move |document| {
        let copy = copy_of(document, area, "cut")?;
        document.edit(|cells| Ok(cells.without(area)))?;
        Ok(copy)
    });
}

fn copy_of(document: &mut Document, area: Rect, verb: &'static str) -> Result<Reply, Refusal> {
    let whole = document.pattern();
    let cells = whole.cells.within(area);
    if cells.is_empty() {
        return Err("there are no live cells to copy".into());
    }
    let rle = as_rle(&cells, whole.rule);
    Ok(Reply::Copied { verb, cells: cells.centred_on(Point::default())?, rle })
}

/// For other programs: at the origin, and on the plane.
fn as_rle(cells: &Cells, rule: Rule) -> Option<String> {
    if cells.run_count() > MOST_RUNS_FOR_SYSTEM_CLIPBOARD {
        return None;
    }
    let cells = cells.placed_at(Point::default()).ok()?;
    let pattern = Pattern { cells, rule: rule.on(None), ..Pattern::default() };
    let mut text = Vec::new();
    format::write(&pattern, Format::Rle, &mut text).ok()?;
    String::from_utf8(text).ok()
}

pub(in crate::tui) fn copied(app: &mut App, verb: &str, cells: Cells, rle: Option<String>) {
    let count = counted(cells.population(), "cell");
    let aside = if rle.is_some() { "" } else { " (too many for the system clipboard)" };
    let key = app.keymap().key(Action::Paste);
    app.messages.say(format!("{verb} {count}{aside}; {key} pastes them here"));
    app.editor.copy(cells);
    if let Some(text) = rle {
        app.ask_host(Effect::CopyToClipboard(text));
    }
}

/// A terminal never says whether it took a copy, so only the system's word counts as success.
pub(in crate::tui) fn copy_ended(app: &mut App, is_on_clipboard: bool) {
    app.messages.add_to(
        "pastes them here",
        if is_on_clipboard {
            ", and they are on the clipboard"
        } else {
            " (elsewhere needs OSC 52)"
        },
    );
    app.redraw();
}

pub(super) fn paste(app: &mut App) {
    match app.editor.clipboard().cloned() {
        Some(cells) => {
            if let Some(misfit) = misfit(&cells, app.display.scene().rule) {
                let key = app.keymap().key(Action::OpenGhost);
                app.messages.warn(format!("{misfit}; {key} opens it on its own"));
            }
            show_ghost(app, cells, None);
        }
        None => app
            .messages
            .warn("nothing has been copied; to take RLE from elsewhere, use your terminal's paste"),
    }
}

/// As a ghost if it can be one. Either way, it can then be opened on its own.
pub(in crate::tui) fn show_pattern(
    app: &mut App,
    pattern: Pattern,
    centred: Option<Cells>,
    mut warnings: Vec<String>,
) {
    let here = app.display.scene().rule;
    let theirs = pattern.rule.transition();
    let open = format!("{} opens it on its own", app.keymap().key(Action::OpenGhost));
    let centred = centred.map(|cells| Pattern { cells, ..pattern.clone() }.cells_under(here));
    app.editor.note_paste(pattern);
    let Some(cells) = centred else {
        return app.messages.warn(format!("this is too large for a ghost; {open}"));
    };
    if cells.is_empty() {
        warnings.push(format!("this has no live cells; {open}"));
        return app.messages.warn_of(&warnings);
    }
    if let Some(misfit) = misfit(&cells, here) {
        return app.messages.warn(format!("{misfit}; {open}"));
    }
    if theirs != here.transition() {
        warnings.push(format!("this is for {theirs}, not {}; {open}", here.transition()));
    }
    app.messages.warn_of(&warnings);
    show_ghost(app, cells, None);
}

/// Why the cells cannot be stamped anywhere under `rule`.
fn misfit(cells: &Cells, rule: Rule) -> Option<String> {
    let (grid, bounds) = (rule.grid()?, cells.bounds()?);
    let (width, height) = (bounds.width(), bounds.height());
    (width > grid.rect().width() || height > grid.rect().height())
        .then(|| format!("this is {width}x{height} and does not fit the {} grid", grid.size()))
}

fn show_ghost(app: &mut App, cells: Cells, source: Option<Rect>) {
    let generation = app.display.scene().generation % 2;
    app.viewing.bring_cursor_into_view();
    app.viewing.stop_tracking();
    app.editor.show_ghost(Ghost { cells, source, generation });
}

/// Picks the selection up. Its cells stay where they are until they are put down.
pub(super) fn lift(app: &mut App) {
    let Some(area) = require_selection(app) else { return };
    time::pause(app);
    app.on_document(move |document| {
        let cells = document.pattern().cells.within(area);
        let centre = cells.bounds().ok_or("there are no live cells to move")?.centre();
        Ok(Reply::Lifted { area, centre, cells: cells.centred_on(Point::default())? })
    });
}

pub(in crate::tui) fn lifted(app: &mut App, area: Rect, centre: Point, cells: Cells) {
    app.viewing.reveal(centre);
    show_ghost(app, cells, Some(area));
}

pub(super) fn turn_ghost(app: &mut App, turn: Turn) {
    change_ghost(app, move |ghost, _| {
        Ok(Ghost { cells: ghost.cells.turned(turn).centred_on(Point::default())?, ..ghost })
    });
}

pub(super) fn advance_ghost(app: &mut App) {
    change_ghost(app, |ghost, universe| {
        let pattern = Pattern {
            cells: ghost.cells,
            rule: universe.rule().on(None),
            generation: ghost.generation,
            ..Pattern::default()
        };
        let mut alone = Universe::with_settings(&pattern, universe.settings())?;
        alone.advance(1)?;
        Ok(Ghost { cells: alone.pattern().cells, generation: alone.generation(), ..ghost })
    });
}

/// A ghost can be as large as any pattern, so this too is work for the worker.
fn change_ghost(
    app: &mut App,
    change: impl FnOnce(Ghost, &Universe) -> Result<Ghost, Limit> + Send + 'static,
) {
    let Some(ghost) = app.editor.ghost().cloned() else {
        let key = app.keymap().key(Action::Paste);
        return app.messages.warn(format!("there is no ghost; {key} pastes one"));
    };
    app.on_document(|document| Ok(Reply::GhostChanged(change(ghost, document.universe())?)));
}
