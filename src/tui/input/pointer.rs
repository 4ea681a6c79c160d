//! Where the mouse is.

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub(crate) character: Position,
    /// Within that character, where the terminal tells.
    pub(crate) pixel: Option<Position>,
}

impl Pointer {
    pub(crate) fn of(mouse: MouseEvent, pixel: Option<Position>) -> Self {
        Self { character: Position::new(mouse.column, mouse.row), pixel }
    }

    /// In columns and rows. Without a pixel, that is the character's top left corner.
    pub(crate) fn place(self, character: Size) -> (f64, f64) {
        let within =
            |pixel: u16, size: u16| (f64::from(pixel.min(size - 1)) + 0.5) / f64::from(size);
        let (x, y) = self.pixel.map_or((0.0, 0.0), |pixel| {
            (within(pixel.x, character.width), within(pixel.y, character.height))
        });
        (f64::from(self.character.x) + x, f64::from(self.character.y) + y)
    }
}

impl From<Position> for Pointer {
    fn from(character: Position) -> Self {
        Self { character, pixel: None }
    }
}
