//! Drawing, selecting, panning and zooming with the mouse.

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::App;
use crate::geometry::{Point, Rect};
use crate::tui::view::Areas;

#[derive(Clone, Copy)]
pub(super) enum Drag {
    /// The last cell that was drawn.
    Drawing(Point),
    Selecting,
    /// The cell that is held under the pointer.
    Panning(Point),
}

impl App {
    pub(super) fn point(&mut self, mouse: MouseEvent) {
        let (at, board) =
            (Position::new(mouse.column, mouse.row), Areas::of(self, self.size).board);
        match (&mut self.overlay, mouse.kind) {
            (Some(overlay), MouseEventKind::ScrollUp) => {
                drop(overlay.press(KeyCode::Up.into(), None))
            }
            (Some(overlay), MouseEventKind::ScrollDown) => {
                drop(overlay.press(KeyCode::Down.into(), None))
            }
            (_, MouseEventKind::Up(_)) => self.release(),
            (Some(_), _) => {}
            _ if !board.contains(at) => {}
            (None, MouseEventKind::Down(button)) => self.grab(at, button, mouse.modifiers),
            (None, MouseEventKind::Drag(_)) => self.drag(at),
            (None, MouseEventKind::Moved) => self.place_cursor(self.cell_under(at)),
            (None, MouseEventKind::ScrollUp) => self.zoom_at(at, 1),
            (None, MouseEventKind::ScrollDown) => self.zoom_at(at, -1),
            (None, MouseEventKind::ScrollLeft) => self.pan(-1, 0),
            (None, MouseEventKind::ScrollRight) => self.pan(1, 0),
        }
    }

    /// A character can hold several cells. It stands for the cursor's if that is one of them, so
    /// that the keys can reach the others, and else for the first.
    fn cell_under(&self, at: Position) -> Point {
        let camera = self.look.camera;
        let (first, beyond) =
            (camera.cell_at(at), camera.cell_at(Position::new(at.x + 1, at.y + 1)));
        let last = Point::new((beyond.x - 1).max(first.x), (beyond.y - 1).max(first.y));
        if Rect::spanning(first, last).contains(self.look.cursor) {
            self.look.cursor
        } else {
            first
        }
    }

    fn grab(&mut self, at: Position, button: MouseButton, modifiers: KeyModifiers) {
        let cell = self.cell_under(at);
        self.message = None;
        self.take_camera();
        if button != MouseButton::Left {
            self.editor.drag = Some(Drag::Panning(cell));
            return;
        }
        let selects = !modifiers.is_empty() || self.editor.is_selecting();
        self.place_cursor(cell);
        self.editor.drag = if selects {
            self.editor.start_selection(self.look.cursor);
            Some(Drag::Selecting)
        } else if self.editor.ghost.is_some() {
            self.toggle_or_stamp();
            None
        } else if self.editor.selection.take().is_some() || self.look.cursor != cell {
            None
        } else if self.look.camera.zoom.shift() > 0 {
            // From this far out, a change to one cell could not be seen.
            Some(Drag::Panning(cell))
        } else {
            self.try_change(move |world| world.draw(&[cell], false));
            Some(Drag::Drawing(cell))
        };
    }

    fn drag(&mut self, at: Position) {
        let cell = self.cell_under(at);
        match self.editor.drag {
            Some(Drag::Panning(held)) => self.look.camera.pin(held, at),
            Some(Drag::Drawing(last))
                if last != cell && self.look.camera.visible().grown(1).contains(last) =>
            {
                self.editor.drag = Some(Drag::Drawing(cell));
                self.place_cursor(cell);
                self.try_change(move |world| {
                    world.draw(&last.line_to(cell).skip(1).collect::<Vec<_>>(), true)
                });
            }
            _ => self.place_cursor(cell),
        }
    }

    fn release(&mut self) {
        if let Some(Drag::Selecting) = self.editor.drag.take() {
            self.editor.fix_selection(self.editor.selected());
        }
    }

    fn zoom_at(&mut self, at: Position, steps: i8) {
        let (cell, camera) = (self.look.camera.cell_at(at), &mut self.look.camera);
        camera.zoom = camera.zoom.by(steps);
        camera.pin(cell, at);
        self.editor.drag = None;
        self.take_camera();
    }
}
