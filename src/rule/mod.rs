//! Rules: which cells are born, which survive, and what lies beyond the edge.

mod grid;
mod names;
mod parse;

use std::fmt;

pub(crate) use grid::{Edges, Grid};
pub(crate) use names::NAMED_RULES;
pub use parse::ParseRuleError;
pub(crate) use parse::is_life_history;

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
    pub(crate) fn area(self) -> crate::geometry::Rect {
        self.grid.map_or(crate::geometry::Rect::WORLD, Grid::rect)
    }

    /// The cell that `point` stands for, which may be at most one cell beyond an edge.
    pub(crate) fn resolve(self, point: crate::geometry::Point) -> Option<crate::geometry::Point> {
        self.grid.map_or(Some(point), |grid| grid.resolve(point))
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
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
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

    pub(crate) fn next(self, alive: bool, neighbours: u8) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }

    /// Under B0 empty space comes alive. As in Golly, the cells that are stored and shown are
    /// then those that differ from this background.
    pub(crate) fn background(self, generation: u64) -> bool {
        self.next(false, 0) && (self.next(true, 8) || generation % 2 == 1)
    }

    /// The transition that takes the stored cells of `generation` to the next. It never has B0.
    pub(crate) fn at(self, generation: u64) -> Self {
        let (before, after) = (self.background(generation), self.background(generation ^ 1));
        let counts = |stored: bool| {
            (0..=8u8)
                .filter(|&n| self.next(stored != before, if before { 8 - n } else { n }) != after)
                .fold(0, |set, n| set | 1 << n)
        };
        Self { birth: counts(false), survival: counts(true) }
    }

    /// The background blinks, so even and odd generations follow different transitions.
    pub(crate) fn alternates(self) -> bool {
        self.background(0) != self.background(1)
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |alive| -> String {
            (0..=8).filter(|&n| self.next(alive, n)).map(|n| char::from(b'0' + n)).collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

#[cfg(test)]
mod tests;
