//! The universe as it is now, with what has been worked out about it.

use std::sync::Arc;

use super::size::{bytes_if_full, bytes_of_blocks};
use crate::analysis::verdict::repeats::Repeats;
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit, MIB};
use crate::pattern::{About, Pattern};
use crate::universe::Universe;

/// Every change to the universe goes through here, so that nothing known about it goes stale.
pub(super) struct Current {
    universe: Universe,
    cached_pattern: Option<Pattern>,
    cached_population: Option<u128>,
    repeats: Repeats,
    period: Option<u64>,
}

impl Current {
    pub(super) fn new(universe: Universe) -> Self {
        Self {
            universe,
            cached_pattern: None,
            cached_population: None,
            repeats: Repeats::default(),
            period: None,
        }
    }

    pub(super) fn universe(&self) -> &Universe {
        &self.universe
    }

    pub(super) fn pattern(&mut self) -> Pattern {
        self.cached_pattern.get_or_insert_with(|| self.universe.pattern()).clone()
    }

    pub(super) fn population(&mut self) -> u128 {
        *self.cached_population.get_or_insert_with(|| self.universe.population())
    }

    pub(super) fn period(&self) -> Option<u64> {
        self.period
    }

    /// The search holds up to four copies of the cells and a second universe, so it gets a small
    /// share of the memory, and rests while the cells are too many for that.
    pub(super) fn look_for_period(&mut self) {
        let Some(grid) = self.universe.rule().finite_grid() else { return };
        if self.period.is_some() {
            return;
        }
        let population = self.population();
        let settings = self.universe.settings();
        let share = (settings.resources.memory / 4).max(4 * MIB);
        let copy_bytes = bytes_if_full(grid.rect()).min(bytes_of_blocks(population));
        if copy_bytes <= share / 4 {
            self.period = self.repeats.observe(&self.universe, population, settings.memory(share));
        } else {
            self.repeats = Repeats::default();
        }
    }

    /// Steps the cells in place, and tells by how many generations.
    pub(super) fn advance(
        &mut self,
        generations: u64,
        interrupt: &Interrupt,
    ) -> Result<u64, Limit> {
        self.cached_pattern = None;
        self.cached_population = None;
        self.universe.advance_until(generations, interrupt)
    }

    pub(super) fn set(&mut self, point: Point, state: u8) -> Result<(), Limit> {
        let before = self.pattern();
        self.universe.set_state(point, state)?;
        self.note_change(Pattern { cells: before.cells.with_state(point, state), ..before });
        Ok(())
    }

    pub(super) fn set_about(&mut self, about: Arc<About>) {
        if let Some(pattern) = &mut self.cached_pattern {
            pattern.about = about.clone();
        }
        self.universe.set_about(about);
    }

    /// An error changes nothing.
    pub(super) fn replace(&mut self, pattern: Pattern) -> Result<(), Limit> {
        self.universe.restore(&pattern)?;
        self.note_change(pattern);
        Ok(())
    }

    /// The universe is now `pattern`, and did not get there by evolving.
    fn note_change(&mut self, pattern: Pattern) {
        self.cached_population = Some(pattern.population());
        self.cached_pattern = Some(pattern);
        self.repeats = Repeats::default();
        self.period = None;
    }
}
