//! What there is to bring into view.

use crate::document::Document;
use crate::document::timeline_id::TimelineId;
use crate::geometry::Rect;
use crate::rule::{Grid, Rule};

#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// Of the live cells and any marks.
    pub(super) bounds: Option<Rect>,
    pub(super) rule: Rule,
    pub(super) is_soup: bool,
    pub(super) timeline: TimelineId,
}

impl Extent {
    pub(super) fn of(document: &Document) -> Self {
        let universe = document.universe();
        Self {
            bounds: universe.extent(),
            rule: universe.rule(),
            is_soup: document.is_soup(),
            timeline: document.timeline_id(),
        }
    }

    pub(super) fn grid(self) -> Option<Rect> {
        self.rule.finite_grid().map(Grid::rect)
    }
}
