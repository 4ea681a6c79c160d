//! The clipboard, and the ghost that a paste or a move puts under the cursor.

use super::edit::require_selection;
use super::time;
use crate::cells::Cells;
use crate::document::Document;
use crate::document::refusal::Refusal;
use crate::format::{self, Format};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::text::counted;
use crate::tui::app::App;
use crate::tui::exchange::event::Effect;
use crate::tui::exchange::reply::Reply;
use crate::tui::input::action::Action;
use crate::tui::parts::ghost::Ghost;

/// Terminals ignore, or choke on, much more than this.
const MOST_RUNS_FOR_SYSTEM_CLIPBOARD: u128 = 100_000;

/// With no selection: the predecessor of a trace, or else everything.
pub(super) fn copy(app: &mut App) {
    let predecessor = app.shown_trace().and_then(|trace| trace.predecessor.as_ref());
    if let Some(predecessor) = predecessor.filter(|_| app.selected().is_none()) {
        let copy = predecessor.pattern.excerpt(Rect::WORLD);
        return app.on_document(move |_| taken(copy, "copied"));
    }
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
    let whole = document.pattern_without_envelope();
    let mut copy = whole.excerpt(area);
    if copy.cells.is_empty() {
        return Err("there are no live cells to copy".into());
    }
    if whole.cells.fits(area) {
        copy.about = whole.about;
    }
    taken(copy, verb)
}

fn taken(copy: Pattern, verb: &'static str) -> Result<Reply, Refusal> {
    Ok(Reply::Copied { verb, rle: as_rle(&copy), ghost: Ghost::new(copy.centred()?) })
}

/// For other programs: at the origin, and at generation 0.
fn as_rle(copy: &Pattern) -> Option<String> {
    if copy.cells.run_count() > MOST_RUNS_FOR_SYSTEM_CLIPBOARD {
        return None;
    }
    let cells = copy.cells.placed_at(Point::default()).ok()?;
    let pattern = Pattern { cells, generation: 0, ..copy.clone() };
    let mut text = Vec::new();
    format::write(&pattern, Format::Rle, &mut text).ok()?;
    String::from_utf8(text).ok()
}

pub(in crate::tui) fn copied(app: &mut App, verb: &str, ghost: Ghost, rle: Option<String>) {
    let count = counted(ghost.cells().population(), "cell");
    let aside = if rle.is_some() { "" } else { " (too many for the system clipboard)" };
    let key = app.keymap().key(Action::Paste);
    app.messages.say(format!("{verb} {count}{aside}; {key} pastes them here"));
    app.editor.copy(ghost);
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
        Some(ghost) => {
            if let Some(misfit) = misfit(ghost.cells(), app.display.scene().rule) {
                let key = app.keymap().key(Action::OpenGhost);
                app.messages.warn(format!("{misfit}; {key} opens it on its own"));
            }
            show_ghost(app, ghost);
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
    let generation = app.display.scene().generation;
    show_ghost(app, Ghost::new(Pattern { cells, rule: here, generation, ..Pattern::default() }));
}

/// Why the cells cannot be stamped anywhere under `rule`.
fn misfit(cells: &Cells, rule: Rule) -> Option<String> {
    let grid = rule.grid()?;
    let bounds = cells.bounds()?;
    let (width, height) = (bounds.width(), bounds.height());
    (width > grid.rect().width() || height > grid.rect().height())
        .then(|| format!("this is {width}x{height} and does not fit the {} grid", grid.size()))
}

fn show_ghost(app: &mut App, ghost: Ghost) {
    app.viewing.bring_cursor_into_view();
    app.viewing.stop_tracking();
    // The match that it may replace stays highlighted.
    let highlighted = app.shown_matches().and(app.selected());
    app.editor.show_ghost(ghost);
    app.editor.select(highlighted);
}

/// Picks the selection up. Its cells stay where they are until they are put down.
pub(super) fn lift(app: &mut App) {
    let Some(area) = require_selection(app) else { return };
    time::pause(app);
    app.on_document(move |document| {
        let lifted = document.pattern_without_envelope().excerpt(area);
        let centre = lifted.cells.bounds().ok_or("there are no live cells to move")?.centre();
        let mut ghost = Ghost::new(lifted.centred()?);
        ghost.set_source(Some(area));
        Ok(Reply::Lifted { centre, ghost })
    });
}

pub(in crate::tui) fn lifted(app: &mut App, centre: Point, ghost: Ghost) {
    app.viewing.reveal(centre);
    show_ghost(app, ghost);
}
