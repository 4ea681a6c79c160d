//! What each dot of the board stands for, before it becomes part of a character.

use crate::analysis::explain::{Counts, Fate};
use crate::geometry::{Point, Rect};
use crate::raster::{Raster, Viewport};
use crate::render::{Glow, Shade};
use crate::rule::Rule;
use crate::tui::app::{App, Ghost};
use crate::tui::camera::{Camera, Glyphs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Dot {
    pub(super) shade: Shade,
    pub(super) mark: Mark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mark {
    #[default]
    None,
    /// Beyond the edge of a bounded grid.
    Outside,
    Fate(Fate),
    Selected,
    Ghost,
    Cursor,
}

impl Dot {
    /// Whether it is drawn in the foreground of its character.
    pub(super) fn is_solid(self) -> bool {
        self.shade.is_alive() || self.mark == Mark::Ghost
    }
}

pub(super) struct Dots<'a> {
    pub(super) viewport: Viewport,
    pub(super) glyphs: Glyphs,
    dots: Vec<Dot>,
    /// The column and row of the cursor.
    pub(super) cursor: Option<Point>,
    pub(super) counts: Option<&'a Counts>,
}

impl<'a> Dots<'a> {
    /// Just the cells and the edge.
    pub(super) fn bare(glow: &Glow, camera: Camera, rule: Rule) -> Self {
        let dots = glow.shades().iter().map(|&shade| Dot { shade, mark: Mark::None }).collect();
        let mut dots = Self {
            viewport: glow.viewport(),
            glyphs: camera.zoom.glyphs(),
            dots,
            cursor: None,
            counts: None,
        };
        if rule.grid().is_some() && !rule.area().encloses(dots.viewport.area()) {
            dots.dots.iter_mut().for_each(|dot| dot.mark = Mark::Outside);
            dots.mark_area(rule.area(), Mark::None);
        }
        dots
    }

    pub(super) fn of(app: &'a App) -> Self {
        let mut dots = Self::bare(&app.glow, app.scene.look.camera, app.scene.rule);
        if let Some(counts) = &app.scene.counts {
            dots.counts = Some(counts);
            for (cell, dot) in dots.viewport.area().points().zip(&mut dots.dots) {
                dot.mark = counts.fate(cell).map_or(dot.mark, Mark::Fate);
            }
        }
        let source = app.editor.ghost.as_ref().and_then(|ghost| ghost.source);
        if let Some(area) = app.editor.selected().or(source) {
            dots.mark_area(area, Mark::Selected);
        }
        if let Some(ghost) = &app.editor.ghost {
            dots.mark_ghost(ghost, app.look.cursor);
        }
        // The ghost is the cursor while there is one.
        dots.cursor = (!app.is_screensaver && app.editor.ghost.is_none())
            .then(|| dots.viewport.place(app.look.cursor));
        dots
    }

    /// An empty dot beyond the viewport.
    #[inline]
    pub(super) fn at(&self, place: Point) -> Dot {
        self.viewport.index(place).map_or(Dot::default(), |index| self.dots[index])
    }

    fn mark_area(&mut self, area: Rect, mark: Mark) {
        let viewport = self.viewport;
        let places = Rect::spanning(
            viewport.place(area.corner()),
            viewport.place(Point::new(area.right, area.bottom)),
        );
        let in_view = places.intersection(Rect::at(
            Point::default(),
            viewport.width as u64,
            viewport.height as u64,
        ));
        in_view
            .into_iter()
            .flat_map(Rect::points)
            .filter_map(|place| viewport.index(place))
            .for_each(|index| self.dots[index].mark = mark);
    }

    fn mark_ghost(&mut self, ghost: &Ghost, cursor: Point) {
        // Moving the window is cheaper than moving the cells.
        let (at, origin) = (self.viewport.place(cursor), self.viewport.place(Point::default()));
        let first = self
            .viewport
            .first
            .offset(origin.x.saturating_sub(at.x), origin.y.saturating_sub(at.y));
        let raster = Raster::of(&ghost.cells, Viewport { first, ..self.viewport });
        self.dots
            .iter_mut()
            .zip(raster.counts)
            .filter(|&(_, count)| count > 0.0)
            .for_each(|(dot, _)| dot.mark = Mark::Ghost);
    }
}
