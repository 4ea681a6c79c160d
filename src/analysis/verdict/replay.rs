//! Finds out since when a run has been what it is now seen to be, by running it again.

use super::marks;
use crate::analysis::objects::census::Ash;
use crate::cells::Cells;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

/// What has been kept of a run. If it is interrupted, its answers mean nothing.
pub(crate) struct Replay<'a> {
    pub(crate) start: &'a Pattern,
    /// For every generation from the start on.
    pub(crate) populations: &'a [u128],
    pub(crate) settings: Settings,
    pub(crate) interrupt: &'a Interrupt,
}

impl Replay<'_> {
    /// The first age from which the cells repeat, as they have been seen to with `period`.
    pub(crate) fn cycle_begins(&self, period: usize) -> Result<usize, Limit> {
        // The cells cannot repeat before the population does.
        let differs = |pair: &[u128]| pair[0] != pair[period];
        let mut age =
            self.populations.windows(period + 1).rposition(differs).map_or(0, |age| age + 1);
        let mut first = self.universe_at(age)?;
        let mut second = self.universe_at(age + period)?;
        while !self.interrupt.is_due()
            && plain_cells(&first, self.start) != plain_cells(&second, self.start)
        {
            first.advance(1)?;
            second.advance(1)?;
            age += 1;
        }
        Ok(age)
    }

    /// The first age from which there is nothing but the objects of `ash`, each where running it
    /// backwards puts it. The populations reach at least to the generation of `ash`.
    pub(crate) fn ash_begins(&self, ash: &Ash) -> Result<usize, Limit> {
        let proven_age = (ash.generation - self.start.generation) as usize;
        let population_at = ash.populations();
        let generation = |age: usize| self.start.generation + age as u64;
        let differs = |&age: &usize| self.populations[age] != population_at(generation(age));
        let earliest = (0..proven_age).rfind(differs).map_or(0, |age| age + 1);
        let mut begins = earliest;
        let mut universe = self.universe_at(earliest)?;
        for age in earliest..proven_age {
            if self.interrupt.is_due() {
                break;
            }
            if plain_cells(&universe, self.start) != ash.cells_at(generation(age)) {
                begins = age + 1;
            }
            universe.advance(1)?;
        }
        Ok(begins)
    }

    fn universe_at(&self, age: usize) -> Result<Universe, Limit> {
        let mut universe = Universe::with_settings(self.start, self.settings)?;
        universe.advance_until(age as u64, self.interrupt)?;
        Ok(universe)
    }
}

/// The cells to compare, of a universe that began as `start`.
pub(super) fn plain_cells(universe: &Universe, start: &Pattern) -> Cells {
    // The start keeps any marks that act in the first generation only.
    if universe.generation() == start.generation {
        return start.cells.clone();
    }
    marks::plain_pattern(universe).cells
}
