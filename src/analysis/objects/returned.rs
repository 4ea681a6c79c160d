//! Have these cells returned, perhaps moved?

use super::stepper::{self, Cell};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::rule::{Edges, Rule, Transition};

/// How far the cells have moved, if `now` is `then` again and so will go on returning every
/// `generations`.
pub(crate) fn returned<S: Snapshot + ?Sized>(
    then: &S,
    now: &S,
    generations: u64,
    rule: Rule,
) -> Option<(i64, i64)> {
    let transition = rule.transition();
    let (from, to) = (then.anchor()?, now.anchor()?);
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let can_move_on = rule.grid().is_none_or(|grid| {
        let is_open = |side, distance| distance == 0 || side == 0;
        let has_no_edge_ahead =
            grid.edges == Edges::WRAP || (is_open(grid.width, dx) && is_open(grid.height, dy));
        // Triangles do not line up across the edge of a torus with an odd side.
        let has_seam =
            flips(transition, grid.width.into(), 0) || flips(transition, 0, grid.height.into());
        has_no_edge_ahead && !has_seam
    });
    let has_same_background = !transition.alternates() || generations.is_multiple_of(2);
    let is_back = has_same_background
        && ((dx, dy) == (0, 0) || can_move_on)
        && !flips(transition, dx, dy)
        && then.moves_onto(now, dx, dy);
    is_back.then_some((dx, dy))
}

/// Whether a move takes triangles to ones that point the other way, where they act differently.
pub(crate) fn flips(transition: Transition, dx: i64, dy: i64) -> bool {
    transition.larger().is_some_and(|larger| larger.is_flipped(Point::new(dx, dy), None))
}

/// The cells of one generation: a tree for a whole pattern, or a list in reading order for an object.
pub(crate) trait Snapshot {
    /// A place that moves with the cells.
    fn anchor(&self) -> Option<Point>;
    fn moves_onto(&self, other: &Self, dx: i64, dy: i64) -> bool;
}

impl Snapshot for Cells {
    fn anchor(&self) -> Option<Point> {
        self.bounds().map(Rect::corner)
    }

    fn moves_onto(&self, other: &Self, dx: i64, dy: i64) -> bool {
        // Moving a tree is costly.
        self.bounds().map(|bounds| bounds.offset(dx, dy)) == other.bounds()
            && self.moved(dx, dy).is_ok_and(|moved| moved == *other)
    }
}

impl Snapshot for [Cell] {
    fn anchor(&self) -> Option<Point> {
        self.first().map(|&(place, _)| place)
    }

    fn moves_onto(&self, other: &Self, dx: i64, dy: i64) -> bool {
        self.iter().map(|&cell| stepper::moved(cell, dx, dy)).eq(other.iter().copied())
    }
}
