//! Rules: which cells are born, which survive, and what lies beyond the edge.
//!
//! The rules of Life are [`Counts::LIFE`].

mod allowance;
mod base;
mod file;
mod grid;
mod larger;
mod letters;
mod map;
mod marks;
mod names;
mod nearby;
mod neighbourhood;
mod orientation;
mod parse;
mod print;
mod span;
mod transition;
mod wolfram;

use std::fmt;

pub(crate) use base::Counts;
pub(crate) use file::{RuleFileError, could_be_name, has_transitions};
pub(crate) use grid::{Edges, Grid};
pub(crate) use larger::Larger;
pub(crate) use names::RULE_GROUPS;
pub(crate) use neighbourhood::{CENTRE, Neighbourhood};
pub(crate) use orientation::Orientation;
pub use parse::ParseRuleError;
pub(crate) use parse::{FindError, FindRule};
pub(crate) use parse::{built_in, is_notation};
pub(crate) use span::RuleSpan;
pub(crate) use transition::{Family, Transition};

use crate::geometry::{Point, Rect};

/// What becomes of each cell, with the bounded grid that the rule runs on, if any.
///
/// Each rule file and Larger than Life rule is kept, once, until the program ends. When they take
/// 256 MiB together, a new one is refused.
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

    /// How many states a cell has, with the dead one: 2 in Life, and at most 256.
    pub fn states(self) -> u16 {
        self.transition.states()
    }

    /// What becomes of a cell, whatever the edges.
    pub(crate) fn transition(self) -> Transition {
        self.transition
    }

    /// Whether a cell in `state` counts towards the population: any state but 0 and the marks.
    pub(crate) fn is_alive(self, state: u8) -> bool {
        if self.transition.has_marks() { self.transition.is_live(state) } else { state != 0 }
    }

    /// `None` on the unbounded plane.
    pub(crate) fn grid(self) -> Option<Grid> {
        self.grid
    }

    /// The grid, if it is bounded in both directions.
    pub(crate) fn finite_grid(self) -> Option<Grid> {
        self.grid.filter(|grid| grid.is_finite())
    }

    /// The same transition on another grid, which Larger than Life may widen.
    pub(crate) fn on(self, grid: Option<Grid>) -> Self {
        let larger = self.transition.larger();
        let grid = grid.map(|grid| larger.map_or(grid, |larger| larger.widened(grid)));
        Self { grid, ..self }
    }

    /// Says why the transition cannot run on the grid, which [`Rule::on`] does not ask.
    pub(crate) fn check_grid(self) -> Result<(), &'static str> {
        match (self.transition.larger(), self.grid) {
            (Some(_), Some(grid)) => Larger::check_grid(grid),
            _ => Ok(()),
        }
    }

    /// Another transition on the same grid.
    pub(crate) fn with_transition(self, transition: Transition) -> Self {
        Self { transition, ..self }.on(self.grid)
    }

    /// The cells that may be alive.
    pub(crate) fn area(self) -> Rect {
        self.grid.map_or(Rect::WORLD, Grid::rect)
    }

    /// The cell that `point` stands for, which may be at most one cell beyond an edge,
    /// unless the edges are dead or plainly wrapped.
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

#[cfg(test)]
mod tests;
