//! What there is to bring into view.

use super::camera::Camera;
use super::zoom::Zoom;
use crate::document::Document;
use crate::document::saving::files::TimelineId;
use crate::geometry::Rect;
use crate::rule::{Grid, Rule};

#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// Of the live cells and any marks.
    pub(crate) bounds: Option<Rect>,
    pub(crate) rule: Rule,
    pub(crate) is_soup: bool,
    pub(crate) timeline: TimelineId,
}

impl Extent {
    pub(crate) fn of(document: &Document) -> Self {
        let universe = document.universe();
        Self {
            bounds: universe.extent(),
            rule: universe.rule(),
            is_soup: document.is_soup(),
            timeline: document.timeline_id(),
        }
    }

    pub(crate) fn grid(self) -> Option<Rect> {
        self.rule.finite_grid().map(Grid::rect)
    }

    /// Centres the pattern with some room around it, or its grid if that leaves the cells distinct.
    pub(crate) fn fitted(self, camera: Camera) -> Camera {
        let showing = |area: Rect| {
            let mut camera = camera;
            camera.fit(area, Zoom::TWO_ROWS);
            camera
        };
        let with_margin = |bounds: Rect| {
            let margin = 1 + (bounds.longer_side() / 40) as i64;
            if self.is_soup { bounds } else { bounds.grown(margin) }
        };
        let on_grid = self.grid().map(showing);
        let on_pattern = self.bounds.map(with_margin).map(showing);
        if let (Some(grid), Some(pattern)) = (on_grid, on_pattern)
            && grid.zoom < Zoom::HALF_ROW
            && pattern.zoom > grid.zoom.by(1)
        {
            return pattern;
        }
        on_grid.or(on_pattern).unwrap_or(camera)
    }
}
