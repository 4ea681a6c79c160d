//! What a click or Enter does to the cells.

use crate::drawing::Figure;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::tui) enum Tool {
    #[default]
    Pencil,
    Figure(Figure),
    Flood,
    Eraser,
}

impl Tool {
    pub(in crate::tui) fn next(self) -> Self {
        match self {
            Self::Pencil => Self::Figure(Figure::Line),
            Self::Figure(Figure::Line) => Self::Figure(Figure::Rectangle),
            Self::Figure(Figure::Rectangle) => Self::Figure(Figure::Ellipse),
            Self::Figure(Figure::Ellipse) => Self::Flood,
            Self::Flood => Self::Eraser,
            Self::Eraser => Self::Pencil,
        }
    }

    /// Its name, and how to use it. The pencil needs no words.
    pub(in crate::tui) fn in_words(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Pencil => return None,
            Self::Figure(Figure::Line) => ("line", "drag, or mark each end"),
            Self::Figure(Figure::Rectangle) => ("rectangle", "drag, or mark two corners"),
            Self::Figure(Figure::Ellipse) => ("ellipse", "drag, or mark two corners"),
            Self::Flood => ("flood fill", "click inside an outline"),
            Self::Eraser => ("eraser", "drag over cells"),
        })
    }
}
