//! What there is to bring into view.

use crate::document::Document;
use crate::geometry::Rect;
use crate::rule::Grid;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// Of the live cells.
    pub(super) bounds: Option<Rect>,
    pub(super) grid: Option<Rect>,
    pub(super) is_soup: bool,
}

impl Extent {
    pub(super) fn of(document: &Document) -> Self {
        let universe = document.universe();
        Self {
            bounds: universe.bounds(),
            grid: universe.rule().finite_grid().map(Grid::rect),
            is_soup: document.is_soup(),
        }
    }
}
