//! The dots of a viewport, built up in layers: the cells first, and marks over them.

use super::ages::{AGELESS, Ages};
use super::dot::{Dot, Mark, Shade};
use super::periods::Periods;
use crate::analysis::explain::{Counts, Fate};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::raster::{Raster, Viewport};
use crate::rule::{Rule, Transition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Full,
    /// No trails and no ages, so that a dot changes only when its cell does.
    Reduced,
}

pub(crate) struct Image {
    viewport: Viewport,
    /// In reading order.
    dots: Vec<Dot>,
    transition: Transition,
}

impl Image {
    /// The cells, and the edge of the rule's grid.
    pub(crate) fn new(ages: &Ages, rule: Rule) -> Self {
        let dots = ages.shades().iter().copied().map(Dot::unmarked).collect();
        let mut image = Self { viewport: ages.viewport(), dots, transition: rule.transition() };
        if rule.grid().is_some() && !rule.area().encloses(image.viewport.area()) {
            image.dots.iter_mut().for_each(|dot| dot.mark = Mark::Outside);
            image.mark_area(rule.area(), Mark::None);
        }
        image
    }

    /// Says what the states mean.
    pub(crate) fn transition(&self) -> Transition {
        self.transition
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The dot in a column and row. Beyond the viewport all is empty.
    #[inline]
    pub(crate) fn at(&self, place: Point) -> Dot {
        self.viewport.index(place).map_or(Dot::default(), |index| self.dots[index])
    }

    /// Leaves what [`Detail::Reduced`] shows.
    pub(crate) fn reduce_detail(&mut self) {
        for dot in &mut self.dots {
            dot.shade = match dot.shade {
                state @ Shade::State(_) => state,
                Shade::Trail(_) => Shade::EMPTY,
                Shade::Alive(_) => AGELESS,
                crowd @ Shade::Crowd(_) => crowd,
            };
        }
    }

    /// For a viewport with one cell to a dot.
    pub(crate) fn mark_fates(&mut self, counts: &Counts) {
        for (cell, dot) in self.viewport.area().points().zip(&mut self.dots) {
            // A dying cell or a mark that is not born keeps the colour of its state.
            let has_state = matches!(dot.shade, Shade::State(_));
            if let Some(fate) = counts.fate(cell)
                && !(has_state && fate == Fate::StaysDead)
            {
                dot.mark = Mark::Fate(fate);
            }
        }
    }

    /// A dot of several cells shows the longest of their periods.
    pub(crate) fn mark_periods(&mut self, periods: &Periods) {
        for layer in periods.layers() {
            self.mark_raster(Raster::of(&layer.cells, self.viewport), Mark::Period(layer.rank));
        }
    }

    pub(crate) fn mark_area(&mut self, area: Rect, mark: Mark) {
        let viewport = self.viewport;
        let first = viewport.place(area.corner());
        let last = viewport.place(Point::new(area.right, area.bottom));
        let all = Rect::at(Point::default(), viewport.width as u64, viewport.height as u64);
        let Some(in_view) = Rect::spanning(first, last).intersection(all) else { return };
        for index in in_view.points().filter_map(|place| viewport.index(place)) {
            self.dots[index].mark = mark;
        }
    }

    /// Marks `cells` as they would lie with their origin at `position`.
    pub(crate) fn mark_ghost(&mut self, cells: &Cells, position: Point) {
        // Moving the viewport is cheaper than moving the cells.
        let at = self.viewport.place(position);
        let origin = self.viewport.place(Point::default());
        let first = self
            .viewport
            .first
            .offset(origin.x.saturating_sub(at.x), origin.y.saturating_sub(at.y));
        self.mark_raster(Raster::of(cells, Viewport { first, ..self.viewport }), Mark::Ghost);
    }

    fn mark_raster(&mut self, raster: Raster, mark: Mark) {
        for (dot, count) in self.dots.iter_mut().zip(raster.counts) {
            if count > 0.0 {
                dot.mark = mark;
            }
        }
    }
}
