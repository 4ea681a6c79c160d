//! Why each cell is about to change, in the terms of the counting stepper.

use crate::engine::counting;
use crate::geometry::{Point, Rect};
use crate::raster::Viewport;
use crate::rule::{Rule, Transition};
use crate::text::counted;
use crate::universe::Universe;

/// What happens to a cell in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Born,
    Survives,
    Dies,
    StaysDead,
}

/// An area after the counting stepper's first pass.
#[derive(Clone, Debug)]
pub(crate) struct Counts {
    /// With a ring around the area that was asked for. The ring's own values mean nothing.
    patch: Rect,
    values: Vec<i8>,
    rule: Rule,
    generation: u64,
}

impl Counts {
    pub(crate) fn of(universe: &Universe, area: Rect) -> Self {
        let rule = universe.rule();
        let generation = universe.generation();
        let patch = area.grown(1);
        let raster = universe.paint(Viewport::covering(patch, 0));
        let inside = rule.area();
        // Where empty space is alive, the universe stores the dead cells instead.
        let background = rule.transition().background(generation);
        let is_stored = |(place, &count): (Point, &f32)| {
            if inside.contains(place) {
                return count > 0.0;
            }
            // Just past an edge, the cell may be one from the other side of the grid.
            inside.grown(1).contains(place)
                && rule.resolve(place).is_some_and(|cell| universe.get(cell))
        };
        let mut values: Vec<i8> = patch
            .points()
            .zip(&raster.counts)
            .map(|dot| (is_stored(dot) != background).into())
            .collect();
        counting::count_neighbours(&mut values, patch.width() as usize, Some);
        Self { patch, values, rule, generation }
    }

    /// The signed count, for a cell of the area that exists.
    pub(crate) fn value(&self, cell: Point) -> Option<i8> {
        if !self.patch.grown(-1).contains(cell) || !self.rule.area().contains(cell) {
            return None;
        }
        let row = (cell.y - self.patch.top) as usize;
        let column = (cell.x - self.patch.left) as usize;
        Some(self.values[row * self.patch.width() as usize + column])
    }

    pub(crate) fn neighbours(&self, cell: Point) -> Option<u8> {
        let (_, neighbours) = counting::decode(self.value(cell)?);
        Some(neighbours)
    }

    pub(crate) fn fate(&self, cell: Point) -> Option<Fate> {
        let (alive, neighbours) = counting::decode(self.value(cell)?);
        Some(match (alive, self.rule.transition().counts()?.next(alive, neighbours)) {
            (false, true) => Fate::Born,
            (true, true) => Fate::Survives,
            (true, false) => Fate::Dies,
            (false, false) => Fate::StaysDead,
        })
    }

    pub(crate) fn sentence(&self, cell: Point) -> Option<String> {
        let (alive, neighbours) = counting::decode(self.value(cell)?);
        let transition = self.rule.transition();
        let fate = self.fate(cell)?;
        let verdict = match fate {
            Fate::Born => "born",
            Fate::Survives => "lives on",
            Fate::Dies => "dies",
            Fate::StaysDead => "stays dead",
        };
        let reason = match fate {
            Fate::Born | Fate::Survives if transition != Transition::LIFE => {
                format!("{transition} has {}{neighbours}", if alive { 'S' } else { 'B' })
            }
            _ if transition != Transition::LIFE => {
                format!("{transition} has no {}{neighbours}", if alive { 'S' } else { 'B' })
            }
            Fate::Dies if neighbours < 2 => "rule 1, under-population".to_owned(),
            Fate::Survives => "rule 2, survival".to_owned(),
            Fate::Dies => "rule 3, over-population".to_owned(),
            Fate::Born => "rule 4, reproduction".to_owned(),
            Fate::StaysDead => "birth takes exactly 3".to_owned(),
        };
        let state = if alive { "Alive" } else { "Dead" };
        let aside =
            if transition.background(self.generation) { " Empty space is alive now." } else { "" };
        Some(format!(
            "{state} with {}: {verdict} ({reason}).{aside}",
            counted(neighbours, "live neighbour")
        ))
    }
}
