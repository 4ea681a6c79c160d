//! Runs a pattern until it has settled, and again to see since when an object has been there.

use super::{Tracer, Untraceable};
use crate::analysis::DEFAULT_LIMIT;
use crate::analysis::objects::census::{Ash, Object};
use crate::analysis::objects::stepper::Cell;
use crate::analysis::verdict::budget::Budget;
use crate::analysis::verdict::marks;
use crate::analysis::verdict::watcher::{Fate, Watcher};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::universe::Universe;

/// A pattern that grows beyond this is given up.
pub(super) const MOST_CELLS: u128 = 100_000;

/// What a pattern settles into.
pub(super) struct Ending {
    pub(super) ash: Ash,
    pub(super) settles_at: u64,
    rule: Rule,
}

impl Ending {
    pub(super) fn of(start: &Pattern, tracer: Tracer) -> Result<Self, Untraceable> {
        let budget = Budget { generations: DEFAULT_LIMIT, cells: MOST_CELLS, ..Budget::UNLIMITED };
        let mut watcher = Watcher::new(start, budget, tracer.settings, tracer.interrupt)?;
        let mut fate = None;
        while fate.is_none() && watcher.may_go_on() {
            watcher.advance()?;
            fate = watcher.look();
            (tracer.progress)(watcher.age() as f64 / DEFAULT_LIMIT as f64);
        }
        tracer.check_interrupt()?;
        let fate = fate.ok_or(Untraceable::Unsettled)?;
        let settles_at = start.generation + watcher.age_of(&fate)?;
        let ash = match fate {
            Fate::Dies => Some(Ash::new(settles_at, Vec::new())),
            Fate::Cycles { period, displacement } => {
                watcher.objects_of_cycle(&watcher.now(), period, displacement)?
            }
            Fate::Settles(ash) => Some(ash),
            Fate::Grows(_) => return Err(Untraceable::Grows),
        };
        tracer.check_interrupt()?;
        Ok(Self { ash: ash.ok_or(Untraceable::Unsettled)?, settles_at, rule: start.rule })
    }

    pub(super) fn life_of(&self, object: &Object) -> Lifeline {
        let object = Object { orbit: object.orbit.clone(), origin: object.origin };
        Lifeline { object, generation: self.ash.generation, rule: self.rule }
    }
}

/// Where an object would be in any generation, had it always been there.
pub(super) struct Lifeline {
    pub(super) object: Object,
    /// In which it is in its first phase.
    generation: u64,
    rule: Rule,
}

impl Lifeline {
    pub(super) fn cells_at(&self, generation: u64) -> impl Iterator<Item = Cell> {
        let cells = self.object.cells_at(generation.wrapping_sub(self.generation) as i64);
        cells.map(move |(place, state)| (self.rule.resolve(place).unwrap_or(place), state))
    }

    /// Whether the object is there now, with no other cell next to it.
    pub(super) fn is_clear_in(&self, universe: &Universe) -> bool {
        let state = |place| marks::plain_state(universe.state(place), self.rule.transition());
        let cells = || self.cells_at(universe.generation());
        let is_stranger = |place: Point| state(place) != 0 && cells().all(|(own, _)| own != place);
        let neighbours = cells().flat_map(|(place, _)| place.neighbours());
        cells().all(|(place, own)| state(place) == own)
            && !neighbours.filter_map(|place| self.rule.resolve(place)).any(is_stranger)
    }
}

/// The generation in which each is born, in a pattern that has settled by generation `settled`.
/// `None` for one that is not clear of other cells even then.
pub(super) fn births(
    start: &Pattern,
    lives: &[Lifeline],
    settled: u64,
    tracer: Tracer,
) -> Result<Vec<Option<u64>>, Untraceable> {
    let longest_period = lives.iter().map(|life| life.object.orbit.period() as u64).max();
    let last = settled.saturating_add(2 * longest_period.unwrap_or(0));
    let mut universe = tracer.universe(start)?;
    let mut clear_since = vec![None; lives.len()];
    for generation in start.generation..last {
        tracer.check_interrupt()?;
        for (since, life) in clear_since.iter_mut().zip(lives) {
            *since = life.is_clear_in(&universe).then(|| since.unwrap_or(generation));
        }
        universe.advance(1)?;
    }
    Ok(clear_since.into_iter().map(|since| since.filter(|&born| born <= settled)).collect())
}
