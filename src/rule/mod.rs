//! Rules: which cells are born, which survive, and what lies beyond the edge.

mod grid;
mod names;
mod parse;

use std::fmt;

pub(crate) use grid::{Edges, Grid};
pub(crate) use names::NAMED_RULES;
pub use parse::ParseRuleError;
pub(crate) use parse::is_life_history;

use crate::geometry::{Point, Rect};

/// A birth and survival rule on eight neighbours, with the bounded grid that it runs on, if any.
///
/// ```
/// use lifescope::Rule;
///
/// let rule: Rule = "HighLife:T40,30".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T40,30");
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), lifescope::ParseRuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    transition: Transition,
    grid: Option<Grid>,
}

impl Rule {
    /// Conway's Life, `B3/S23`, on the unbounded plane.
    pub const LIFE: Self = Self { transition: Transition::LIFE, grid: None };

    /// What becomes of a cell, whatever the edges.
    pub(crate) fn transition(self) -> Transition {
        self.transition
    }

    /// `None` on the unbounded plane.
    pub(crate) fn grid(self) -> Option<Grid> {
        self.grid
    }

    /// The grid, if it is bounded in both directions.
    pub(crate) fn finite_grid(self) -> Option<Grid> {
        self.grid.filter(|grid| grid.is_finite())
    }

    /// The same transition on another grid.
    pub(crate) fn on(self, grid: Option<Grid>) -> Self {
        Self { grid, ..self }
    }

    /// The cells that may be alive.
    pub(crate) fn area(self) -> Rect {
        self.grid.map_or(Rect::WORLD, Grid::rect)
    }

    /// The cell that `point` stands for, which may be at most one cell beyond an edge.
    pub(crate) fn resolve(self, point: Point) -> Option<Point> {
        match self.grid {
            Some(grid) => grid.resolve(point),
            None => Some(point),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.transition)?;
        if let Some(grid) = self.grid {
            write!(f, ":{grid}")?;
        }
        Ok(())
    }
}

/// What becomes of a cell. Bit `n` of each set stands for `n` live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transition {
    birth: u16,
    survival: u16,
}

impl Transition {
    /// Born with three neighbours; survives with two or three.
    pub(crate) const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell is alive in the next generation.
    pub(crate) fn next(self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }

    /// Under B0 empty space comes alive. As in Golly, the cells that are stored and shown are
    /// then those that differ from this background.
    pub(crate) fn background(self, generation: u64) -> bool {
        let empty_space_fills = self.birth & 1 != 0;
        let full_space_stays = self.survival & 1 << 8 != 0;
        empty_space_fills && (full_space_stays || generation % 2 == 1)
    }

    /// The transition that takes the stored cells of `generation` to the next. It never has B0.
    pub(crate) fn at(self, generation: u64) -> Self {
        let background = self.background(generation);
        let next_background = self.background(generation ^ 1);
        let mut stored = Self { birth: 0, survival: 0 };
        for count in 0..=8u8 {
            // On a live background, the stored cells are the dead ones.
            let live_neighbours = if background { 8 - count } else { count };
            if self.next(background, live_neighbours) != next_background {
                stored.birth |= 1 << count;
            }
            if self.next(!background, live_neighbours) != next_background {
                stored.survival |= 1 << count;
            }
        }
        stored
    }

    /// The background blinks, so even and odd generations follow different transitions.
    pub(crate) fn alternates(self) -> bool {
        self.background(0) != self.background(1)
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |counts: u16| -> String {
            (0..=8).filter(|n| counts >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

#[cfg(test)]
mod tests;
