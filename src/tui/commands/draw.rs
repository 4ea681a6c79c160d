//! The drawing tools, and what else makes many cells at once. Each use is one step of undo.

use super::edit::require_selection;
use super::{clipboard, ghost, time};
use crate::cells::Cells;
use crate::document::Document;
use crate::document::refusal::Refusal;
use crate::drawing;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::text::quoted;
use crate::tui::app::App;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::prompt::Prompt;
use crate::tui::overlay::question::Question;
use crate::tui::parts::ghost::Ghost;
use crate::tui::parts::tool::Tool;

/// Still lifes and most small oscillators leave each other alone at this distance.
const USUAL_GAP: &str = "3";

pub(super) fn toggle_or_stamp(app: &mut App) {
    if let Some(ghost) = app.editor.ghost().cloned() {
        return ghost::stamp(app, ghost);
    }
    let cursor = app.viewing.bring_cursor_into_view();
    use_tool(app, cursor);
}

pub(super) fn take_tool(app: &mut App, tool: Tool) {
    app.viewing.bring_cursor_into_view();
    app.editor.take_tool(tool);
}

/// A figure takes two uses: one to begin it, and one to draw it.
pub(super) fn use_tool(app: &mut App, cell: Point) {
    let state = app.editor.drawing_state();
    match app.editor.tool() {
        Tool::Pencil => app.on_document(move |document| document.toggle(cell, state)),
        Tool::Eraser => {
            app.on_document(move |document| document.edit(|cells| Ok(cells.with_state(cell, 0))))
        }
        Tool::Flood => app.on_document(move |document| {
            let Pattern { cells, rule, .. } = document.pattern_without_envelope();
            if cells.state(cell) == state {
                return Err("that cell is filled already; aim at an empty one".into());
            }
            add(document, &drawing::flood(&cells, cell, rule.area())?, state)
        }),
        Tool::Figure(figure) => match app.editor.take_anchor() {
            Some(anchor) => app
                .on_document(move |document| add(document, &figure.outline(anchor, cell)?, state)),
            None => app.editor.set_anchor(cell),
        },
    }
}

fn add(document: &mut Document, drawn: &Cells, state: u8) -> Result<(), Refusal> {
    document.edit(|cells| Ok(cells.union(&drawn.map_states(|_| state))))
}

pub(super) fn invert(app: &mut App) {
    let Some(area) = require_selection(app) else { return };
    let state = app.editor.drawing_state();
    app.editor.select(Some(area));
    app.on_document(move |document| {
        let inverse = drawing::inverse(&document.pattern_without_envelope().cells, area)?;
        document.edit(|cells| Ok(cells.without(area).union(&inverse.map_states(|_| state))))
    });
}

pub(super) fn ask_gap(app: &mut App) {
    let Some(area) = require_selection(app) else { return };
    app.overlay = Some(Overlay::Prompt(Prompt::new(Question::Gap(area), USUAL_GAP)));
}

pub(super) fn tile(app: &mut App, area: Rect, typed: &str) -> Result<(), String> {
    let gap = typed.parse().map_err(|_| format!("{} is not a gap, such as 3", quoted(typed)))?;
    app.editor.select(Some(area));
    app.on_document(move |document| {
        let tiling = drawing::tiling(&document.pattern_without_envelope().cells, area, gap)?;
        document.edit(|cells| Ok(cells.union(&tiling)))
    });
    Ok(())
}

/// This pauses, because text can be read for only a generation or two.
pub(super) fn make_ghost_of_text(app: &mut App, typed: &str) -> Result<(), String> {
    let state = app.editor.drawing_state();
    let cells = drawing::lettering(typed).map_err(|reason| reason.to_string())?;
    let cells = cells.map_states(|_| state);
    time::pause(app);
    let at = app.viewing.bring_cursor_into_view();
    if let Some(bounds) = cells.bounds() {
        app.viewing.make_room_for(bounds.offset(at.x, at.y));
    }
    let scene = app.display.scene();
    let (rule, generation) = (scene.rule, scene.generation);
    app.editor.copy(Ghost::new(Pattern { cells, rule, generation, ..Pattern::default() }));
    clipboard::paste(app);
    Ok(())
}
