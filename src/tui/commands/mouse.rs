//! Drawing, selecting, panning and zooming with the mouse.

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};

use super::{draw, view};
use crate::geometry::Point;
use crate::tui::app::App;
use crate::tui::input::action::Action;
use crate::tui::launch::Mode;
use crate::tui::parts::editor::Drag;
use crate::tui::parts::tool::Tool;
use crate::tui::viewport::camera::Pointer;

pub(in crate::tui) fn handle(app: &mut App, mouse: MouseEvent, at: Pointer) {
    if let MouseEventKind::Up(_) = mouse.kind {
        return release(app);
    }
    if let Some(overlay) = &mut app.overlay {
        match mouse.kind {
            MouseEventKind::ScrollUp => drop(overlay.press(KeyCode::Up.into(), None)),
            MouseEventKind::ScrollDown => drop(overlay.press(KeyCode::Down.into(), None)),
            _ => {}
        }
        return;
    }
    if !app.viewing.areas().canvas.contains(at.character) {
        return;
    }
    let cell = app.viewing.cell_under(at);
    match mouse.kind {
        MouseEventKind::Down(button) => {
            app.messages.clear();
            app.count.cancel();
            app.viewing.stop_tracking();
            let drag = match button {
                MouseButton::Left if mouse.modifiers.is_empty() => click(app, cell, at),
                MouseButton::Left => start_selection(app, cell),
                _ => Some(Drag::Panning(cell)),
            };
            app.editor.set_drag(drag);
        }
        MouseEventKind::Drag(_) => drag(app, cell, at),
        MouseEventKind::Moved => app.viewing.place_cursor(cell),
        MouseEventKind::ScrollUp => zoom(app, at, 1),
        MouseEventKind::ScrollDown => zoom(app, at, -1),
        MouseEventKind::ScrollLeft => app.viewing.pan(-1, 0),
        MouseEventKind::ScrollRight => app.viewing.pan(1, 0),
        MouseEventKind::Up(_) => {}
    }
}

/// Terminals report every movement, so a frame follows only if the position shown has changed.
pub(in crate::tui) fn hover(app: &mut App, at: Pointer) {
    let before = app.viewing.position();
    app.viewing.point_at(at);
    if app.viewing.position() != before && app.viewing.mode() == Mode::Interactive {
        app.redraw();
    }
}

/// Gives what dragging on from here will do.
fn click(app: &mut App, cell: Point, at: Pointer) -> Option<Drag> {
    if app.editor.is_stretching_selection() {
        return start_selection(app, cell);
    }
    app.viewing.place_cursor(cell);
    if app.editor.ghost().is_some() {
        draw::toggle_or_stamp(app);
        return None;
    }
    let is_outside_grid = app.viewing.cursor() != cell;
    if app.editor.deselect() || is_outside_grid {
        return None;
    }
    match app.editor.tool() {
        Tool::Pencil | Tool::Eraser => begin_stroke(app, cell, at),
        Tool::Figure(_) | Tool::Flood => {
            draw::use_tool(app, cell);
            app.editor.anchor().map(|_| Drag::Stretching)
        }
    }
}

fn begin_stroke(app: &mut App, cell: Point, at: Pointer) -> Option<Drag> {
    // From this far out, a change to one cell could not be seen.
    if app.viewing.camera().shift() > 0 {
        return Some(Drag::Panning(cell));
    }
    if app.viewing.prepare_to_draw_at(cell, at) {
        let key = app.keymap().key(Action::ZoomOut);
        app.messages.say(format!("zoomed in so that every cell can be clicked; {key} zooms out"));
    }
    match stroke_state(app) {
        0 => app.on_document(move |document| document.begin_stroke(cell, 0)),
        state => app.on_document(move |document| document.toggle(cell, state)),
    }
    Some(Drag::Drawing(cell))
}

fn stroke_state(app: &App) -> u8 {
    if app.editor.tool() == Tool::Eraser { 0 } else { app.editor.drawing_state() }
}

fn start_selection(app: &mut App, cell: Point) -> Option<Drag> {
    app.viewing.place_cursor(cell);
    app.editor.start_selection(app.viewing.cursor());
    Some(Drag::Selecting)
}

fn drag(app: &mut App, cell: Point, at: Pointer) {
    if let Some(Drag::Panning(held)) = app.editor.drag() {
        return app.viewing.pin(held, at);
    }
    app.viewing.place_cursor(cell);
    if let Some(Drag::Drawing(last)) = app.editor.drag()
        && last != cell
        && app.viewing.camera().visible().grown(1).contains(last)
    {
        app.editor.set_drag(Some(Drag::Drawing(cell)));
        // With its first cell, which the click may have toggled off.
        let line: Vec<_> = last.line_to(cell).collect();
        let state = stroke_state(app);
        app.on_document(move |document| document.continue_stroke(&line, state));
    }
}

fn release(app: &mut App) {
    let cursor = app.viewing.cursor();
    match app.editor.drag() {
        Some(Drag::Selecting) => app.editor.select(app.selected()),
        // If the pointer has not moved, a second click ends the figure.
        Some(Drag::Stretching) if app.editor.anchor() != Some(cursor) => {
            draw::use_tool(app, cursor)
        }
        _ => {}
    }
    app.editor.set_drag(None);
}

fn zoom(app: &mut App, at: Pointer, steps: i8) {
    view::zoom(app, steps, Some(at));
    app.editor.set_drag(None);
}
