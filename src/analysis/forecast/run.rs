//! Runs one placement until its outcome is certain, or the budget is spent.

use super::budget::{Budget, LISTED_CELL_COST, generation_cost};
use super::ending::{Remnant, remnants_of_ash, remnants_of_cycle};
use super::outcome::{Forecast, Outcome};
use super::{escaping, harm};
use crate::analysis::growth::{self, Rise};
use crate::analysis::objects::census::Ash;
use crate::analysis::objects::separate::widened;
use crate::analysis::verdict::marks;
use crate::analysis::verdict::repeats::{Repeats, population_period};
use crate::analysis::verdict::replay::Replay;
use crate::arithmetic::lcm;
use crate::cells::{Cells, PasteMode};
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::Edges;
use crate::universe::{Settings, Universe};

const MOST_WORK: u64 = 1_000_000_000;
/// Naming the objects of a pattern that repeats may take this much work, even beyond the budget.
const NAMING_ALLOWANCE: u64 = 30_000_000;
const MOST_GENERATIONS: usize = 10_000;
/// What cannot be run for this long is too large.
const FEWEST_GENERATIONS: u64 = 100;
/// Populations are compared in every generation. Cells have to be copied first, so they are
/// compared at this interval.
const LOOK_INTERVAL: usize = 8;

/// What stamping the ghost would lead to.
pub(crate) fn forecast(
    placement: &Placement,
    settings: Settings,
    interrupt: &Interrupt,
) -> Forecast {
    forecast_within(placement, &mut Budget { left: MOST_WORK }, settings, interrupt)
}

pub(super) fn forecast_within(
    placement: &Placement,
    budget: &mut Budget,
    settings: Settings,
    interrupt: &Interrupt,
) -> Forecast {
    let Placement { world, ghost, at, .. } = placement;
    let cost = generation_cost(&world.cells, world.rule)
        .saturating_add(generation_cost(ghost, world.rule));
    if cost.saturating_mul(FEWEST_GENERATIONS) > budget.left {
        return Outcome::TooLarge.into();
    }
    let fits = |ghost: &Cells| {
        ghost.fits(world.rule.area()) && u16::from(ghost.highest_state()) < world.rule.states()
    };
    let Some(ghost) = ghost.moved(at.x, at.y).ok().filter(fits) else {
        return Outcome::DoesNotFit.into();
    };
    let settings = settings.for_single_steps().threads(1);
    let found =
        Forecaster::new(placement, ghost, budget, settings, interrupt).and_then(Forecaster::finish);
    // An interrupt may have cut short any step of the reasoning.
    if interrupt.is_due() {
        return Outcome::Interrupted.into();
    }
    found.unwrap_or_else(|_| Outcome::TooLarge.into())
}

/// The stamped world as it runs, and what has been seen of it. All its patterns are in plain states.
struct Forecaster<'a> {
    world: Pattern,
    ghost: Pattern,
    start: Pattern,
    universe: Universe,
    /// `None` once there has been contact, or if there is no world to touch.
    apart: Option<Apart>,
    /// For every generation from the start on.
    populations: Vec<u128>,
    repeats: Repeats,
    /// The age at which a census may next be tried, and how many have been.
    next_census: usize,
    censuses: u32,
    rise: Rise,
    generation_cost: u64,
    budget: &'a mut Budget,
    interrupt: &'a Interrupt,
}

impl<'a> Forecaster<'a> {
    /// `ghost` is in its place.
    fn new(
        placement: &Placement,
        ghost: Cells,
        budget: &'a mut Budget,
        settings: Settings,
        interrupt: &'a Interrupt,
    ) -> Result<Self, Limit> {
        let plain =
            |cells| marks::simplified(&Pattern { cells, ..placement.world.clone() }, settings);
        let start = plain(placement.world.cells.pasted(&ghost, placement.mode))?;
        let world = plain(placement.world.cells.clone())?;
        let ghost = plain(ghost)?;
        let is_apart = !world.cells.is_empty()
            && start.population() == world.population() + ghost.population()
            && start.cells == world.cells.union(&ghost.cells);
        Ok(Self {
            universe: Universe::with_settings(&start, settings)?,
            apart: if is_apart { Some(Apart::new(&world, &ghost, settings)?) } else { None },
            populations: vec![start.population()],
            repeats: Repeats::ignoring_marks(),
            next_census: 0,
            censuses: 0,
            rise: Rise::default(),
            generation_cost: generation_cost(&start.cells, start.rule),
            world,
            ghost,
            start,
            budget,
            interrupt,
        })
    }

    fn finish(mut self) -> Result<Forecast, Limit> {
        loop {
            if self.age().is_multiple_of(LOOK_INTERVAL)
                && let Some(forecast) = self.look()?
            {
                return Ok(forecast);
            }
            if self.age() >= MOST_GENERATIONS || self.budget.left == 0 || self.interrupt.is_due() {
                break;
            }
            self.step()?;
        }
        self.compare_cells();
        let outcome =
            if self.apart.is_some() { Outcome::NoContactYet } else { Outcome::StillChanging };
        Ok(Forecast { outcome, generation: Some(self.universe.generation()) })
    }

    /// The generations that have been run.
    fn age(&self) -> usize {
        self.populations.len() - 1
    }

    fn population(&self) -> u128 {
        self.populations[self.age()]
    }

    fn step(&mut self) -> Result<(), Limit> {
        self.universe.advance(1)?;
        let population = self.universe.population();
        self.populations.push(population);
        self.budget.spend(self.generation_cost);
        if let Some(apart) = &mut self.apart {
            apart.step()?;
            self.budget.spend(self.generation_cost);
            if apart.population() != population {
                self.apart = None;
            }
        }
        Ok(())
    }

    /// Looks for contact that left the population as it would have been. Gives the present generation.
    fn compare_cells(&mut self) -> Pattern {
        let now = marks::plain_pattern(&self.universe);
        self.apart.take_if(|apart| apart.cells() != now.cells);
        now
    }

    /// The forecast, if it is certain by now.
    fn look(&mut self) -> Result<Option<Forecast>, Limit> {
        let now = self.compare_cells();
        self.generation_cost = generation_cost(&now.cells, now.rule);
        if self.apart.as_ref().is_some_and(Apart::is_one_gone) {
            return Ok(Some(Outcome::NoContact.into()));
        }
        if self.population() == 0 {
            let age =
                self.populations.iter().rposition(|&cells| cells > 0).map_or(0, |age| age + 1);
            let outcome = if self.apart.is_some() { Outcome::NoContact } else { Outcome::AllGone };
            return Ok(Some(self.reached(outcome, age)));
        }
        let settings = self.universe.settings();
        if let Some(period) = self.repeats.observe(&self.universe, self.population(), settings) {
            return self.ended_in_cycle(&now, period).map(Some);
        }
        let Some(window) = self.census_window() else { return self.ended_in_growth(&now) };
        match self.settled_ash(&now, window) {
            Some(ash) => self.ended_in_ash(&ash).map(Some),
            None => self.ended_with_escapes(&now, window),
        }
    }

    /// Spaceships keep the cells from repeating. A population that repeats is the hint to examine
    /// the objects one by one.
    fn census_window(&mut self) -> Option<u64> {
        if self.age() < self.next_census {
            return None;
        }
        self.next_census = self.age() + self.age() / 32;
        let period = population_period(&self.populations)?;
        self.next_census = self.age() + self.age() / 4;
        self.censuses += 1;
        // The objects' own periods can be longer than that of their population.
        Some(lcm(period as u64, 4).max(12) << (self.censuses / 3).min(4))
    }

    /// The objects of `now`, if they are shown never to meet each other or an edge.
    fn settled_ash(&mut self, now: &Pattern, window: u64) -> Option<Ash> {
        let transition = now.rule.transition();
        // A census runs the window about three times.
        let cost = listing_cost(&now.cells, 3 * widened(window, transition));
        if transition.larger().is_some() || !self.budget.try_spend(cost) {
            return None;
        }
        let ash = Ash::of(now, window, self.interrupt).filter(Ash::is_settled)?;
        let Some(grid) = now.rule.grid() else { return Some(ash) };
        // On a torus `Ash` would take what has crossed an edge to lie outside the grid, so there
        // the whole has to be seen to repeat.
        (stands_still(&ash) && grid.edges == Edges::Dead).then_some(ash)
    }

    fn ended_in_ash(&mut self, ash: &Ash) -> Result<Forecast, Limit> {
        let proven_age = (ash.generation - self.start.generation) as usize;
        // The census saw the objects keep apart for a second window. Whether the ghost and the
        // world did too is known only by running that far.
        let last_age = if self.apart.is_some() { 2 * proven_age - self.age() } else { proven_age };
        if self.stays_apart_until(last_age)? {
            return Ok(Outcome::NoContact.into());
        }
        let settled = self.replay().ash_begins(ash)?;
        self.budget.spend(self.generation_cost.saturating_mul(proven_age as u64));
        Ok(self.leaving(&remnants_of_ash(ash), settled))
    }

    /// Tries to show that all repeats but for spaceships that have left. It finds no generation.
    fn ended_with_escapes(
        &mut self,
        now: &Pattern,
        window: u64,
    ) -> Result<Option<Forecast>, Limit> {
        let cost = listing_cost(&now.cells, 16).saturating_add(self.generation_cost * window);
        let is_local = now.rule.grid().is_none() && now.rule.transition().larger().is_none();
        if !is_local || !self.budget.try_spend(cost) {
            return Ok(None);
        }
        let Some(remnants) = escaping::remnants(now, window, self.universe.settings()) else {
            return Ok(None);
        };
        if self.apart.is_some() && self.stays_apart_until(self.age() + window as usize)? {
            return Ok(Some(Outcome::NoContact.into()));
        }
        Ok(Some(self.leaving(&remnants, 0)))
    }

    /// Tries to show that there is a gun, puffer or rake. It finds no generation.
    fn ended_in_growth(&mut self, now: &Pattern) -> Result<Option<Forecast>, Limit> {
        let Some(period) = self.rise.period_to_try(&self.populations) else { return Ok(None) };
        let age = self.age();
        let running = self.generation_cost.saturating_mul(32 * period + age as u64);
        if !self.budget.try_spend(listing_cost(&now.cells, 48).saturating_add(running)) {
            return Ok(None);
        }
        let settings = self.universe.settings();
        let Some(found) = growth::prove(now, age as u64, period, settings, self.interrupt) else {
            return Ok(None);
        };
        if self.apart.is_some() && self.stays_apart_until(age + found.horizon as usize)? {
            return Ok(Some(Outcome::NoContact.into()));
        }
        let mechanisms = found.growth.iter().map(|each| (each.kind.word(), each.period));
        Ok(Some(Outcome::Grows { mechanisms: mechanisms.collect() }.into()))
    }

    /// `now` is known to return after `period` generations.
    fn ended_in_cycle(&mut self, now: &Pattern, period: u64) -> Result<Forecast, Limit> {
        let lag = period as usize;
        if self.apart.is_some() && self.stays_apart_until(self.age() + lag)? {
            return Ok(Outcome::NoContact.into());
        }
        let settled = self.replay().cycle_begins(lag)?;
        self.budget.spend(self.generation_cost.saturating_mul(2 * settled as u64));
        let remnants = self.remnants_of_repeating(now, period)?;
        Ok(self.leaving(&remnants, settled))
    }

    fn remnants_of_repeating(&mut self, now: &Pattern, period: u64) -> Result<Vec<Remnant>, Limit> {
        // On a torus, spaceships take many of their own periods to come round.
        let window = if now.rule.grid().is_some() && period > 120 { 12 } else { lcm(period, 2) };
        let cost = listing_cost(&now.cells, 4 * widened(window, now.rule.transition()) + period);
        if cost > self.budget.left.max(NAMING_ALLOWANCE) {
            return Ok(vec![Remnant::with_period(period)]);
        }
        self.budget.spend(cost);
        // Across a twisted edge, spaceships that fly together turn towards each other.
        let is_twisted =
            now.rule.grid().is_some_and(|grid| ![Edges::Dead, Edges::WRAP].contains(&grid.edges));
        let ash = Ash::of(now, window, self.interrupt);
        let ash = ash.filter(|ash| !is_twisted || stands_still(ash));
        if let Some(ash) = ash.filter(|ash| ash.is_settled() && ash.common_period().is_some()) {
            return Ok(remnants_of_ash(&ash));
        }
        let mut universe = Universe::with_settings(now, self.universe.settings())?;
        let mut phases = vec![now.cells.clone()];
        while (phases.len() as u64) < period && !self.interrupt.is_due() {
            universe.advance(1)?;
            phases.push(marks::plain_pattern(&universe).cells);
        }
        Ok(remnants_of_cycle(now, &phases))
    }

    /// Runs on to `age`, and tells whether there has still been no contact.
    fn stays_apart_until(&mut self, age: usize) -> Result<bool, Limit> {
        while self.age() < age {
            self.step()?;
        }
        self.compare_cells();
        Ok(self.apart.is_some())
    }

    fn replay(&self) -> Replay<'_> {
        Replay {
            start: &self.start,
            populations: &self.populations,
            settings: self.universe.settings(),
            interrupt: self.interrupt,
        }
    }

    fn leaving(&self, remnants: &[Remnant], age: usize) -> Forecast {
        let species = remnants.iter().map(|remnant| remnant.species.clone()).collect();
        let survivor = harm::survivor(&self.world, &self.ghost, remnants);
        self.reached(Outcome::leaving(species, survivor), age)
    }

    fn reached(&self, outcome: Outcome, age: usize) -> Forecast {
        Forecast { outcome, generation: (age > 0).then(|| self.start.generation + age as u64) }
    }
}

fn stands_still(ash: &Ash) -> bool {
    ash.objects().all(|(orbit, _)| !orbit.motion().is_moving())
}

/// The work of stepping `cells` as a list.
fn listing_cost(cells: &Cells, generations: u64) -> u64 {
    let population = u64::try_from(cells.population()).unwrap_or(u64::MAX);
    population.saturating_mul(generations).saturating_mul(LISTED_CELL_COST)
}

/// The world and the ghost, each running alone. There has been no contact for as long as they
/// add up to the stamped world.
pub(super) struct Apart {
    world: Universe,
    ghost: Universe,
}

impl Apart {
    pub(super) fn new(world: &Pattern, ghost: &Pattern, settings: Settings) -> Result<Self, Limit> {
        Ok(Self {
            world: Universe::with_settings(world, settings)?,
            ghost: Universe::with_settings(ghost, settings)?,
        })
    }

    pub(super) fn step(&mut self) -> Result<(), Limit> {
        self.world.advance(1)?;
        self.ghost.advance(1)
    }

    pub(super) fn population(&self) -> u128 {
        self.world.population() + self.ghost.population()
    }

    pub(super) fn cells(&self) -> Cells {
        marks::plain_pattern(&self.world).cells.union(&marks::plain_pattern(&self.ghost).cells)
    }

    /// Whether nothing is left of one of the two, not even a boundary.
    pub(super) fn is_one_gone(&self) -> bool {
        self.world.extent().is_none() || self.ghost.extent().is_none()
    }
}

/// A ghost, and where and how it would be stamped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placement {
    /// Without the ghost.
    pub(crate) world: Pattern,
    /// Around the origin.
    pub(crate) ghost: Cells,
    /// The ghost is moved by this.
    pub(crate) at: Point,
    pub(crate) mode: PasteMode,
}
