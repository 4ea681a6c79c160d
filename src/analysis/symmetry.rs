//! The rotations and reflections under which a rule stays the same.

use crate::geometry::Point;
use crate::rule::{Neighbourhood, Transition};

/// A reflection in the line x = y, or none, and then some turns about the origin.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    neighbourhood: Neighbourhood,
    is_reflected: bool,
    /// Sixths of a circle on a hexagonal grid, else quarters.
    turns: u8,
}

impl Symmetry {
    /// Never empty: every rule respects leaving the cells as they are.
    pub(super) fn all_of(transition: Transition) -> Vec<Self> {
        let neighbourhood = transition.neighbourhood();
        let full_circle = if neighbourhood == Neighbourhood::Hexagonal { 6 } else { 4 };
        let with_turns =
            |turns| [false, true].map(|is_reflected| Self { neighbourhood, is_reflected, turns });
        let mut symmetries: Vec<Self> = (0..full_circle).flat_map(with_turns).collect();
        if transition.counts().is_none() {
            symmetries.retain(|symmetry| transition.respects(|x, y| symmetry.offset(x, y)));
        }
        symmetries
    }

    pub(super) fn apply(self, place: Point) -> Point {
        let (x, y) = self.offset(place.x, place.y);
        Point::new(x, y)
    }

    fn offset(self, x: i64, y: i64) -> (i64, i64) {
        let start = if self.is_reflected { (y, x) } else { (x, y) };
        (0..self.turns).fold(start, |(x, y), _| match self.neighbourhood {
            Neighbourhood::Hexagonal => (x - y, x),
            _ => (-y, x),
        })
    }
}
