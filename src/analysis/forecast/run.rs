//! Runs one placement until its outcome is certain, or the budget is spent.

use super::harm::{self, Remnant};
use super::outcome::{Forecast, Outcome};
use crate::analysis::objects::census::Ash;
use crate::analysis::objects::stepper::Cell;
use crate::analysis::phases::phases;
use crate::analysis::verdict::budget::{Budget, generation_cost};
use crate::analysis::verdict::marks;
use crate::analysis::verdict::watcher::{Fate, Watcher};
use crate::cells::{Cells, PasteMode};
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::Edges;
use crate::universe::{Settings, Universe};

const MOST_WORK: u64 = 1_000_000_000;
const MOST_GENERATIONS: u64 = 10_000;
/// What cannot be run for this long is too large.
const FEWEST_GENERATIONS: u64 = 100;
/// The generations after which the cost of one is estimated again.
const COSTING_INTERVAL: u64 = 8;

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

/// What stamping the ghost would lead to.
pub(crate) fn forecast(
    placement: &Placement,
    settings: Settings,
    interrupt: &Interrupt,
) -> Forecast {
    let mut work = MOST_WORK;
    forecast_within(placement, &mut work, settings, interrupt)
}

/// Takes what it spends from `work`.
pub(super) fn forecast_within(
    placement: &Placement,
    work: &mut u64,
    settings: Settings,
    interrupt: &Interrupt,
) -> Forecast {
    let Placement { world, ghost, at, .. } = placement;
    let cost = generation_cost(&world.cells, world.rule)
        .saturating_add(generation_cost(ghost, world.rule));
    if cost.saturating_mul(FEWEST_GENERATIONS) > *work {
        return Outcome::TooLarge.into();
    }
    let fits = |ghost: &Cells| {
        ghost.fits(world.rule.area()) && u16::from(ghost.highest_state()) < world.rule.states()
    };
    let Some(ghost) = ghost.moved(at.x, at.y).ok().filter(fits) else {
        return Outcome::DoesNotFit.into();
    };
    let settings = settings.for_single_steps().threads(1);
    let budget = Budget { generations: MOST_GENERATIONS, work: *work, ..Budget::UNLIMITED };
    let found =
        Forecaster::new(placement, ghost, budget, settings, interrupt).and_then(|mut run| {
            let found = run.finish();
            *work = run.watcher.budget.work;
            found
        });
    // An interrupt may have cut short any step of the reasoning.
    if interrupt.is_due() {
        return Outcome::Interrupted.into();
    }
    found.unwrap_or_else(|_| Outcome::TooLarge.into())
}

/// The stamped world as it runs. All its patterns are in plain states.
struct Forecaster<'a> {
    world: Pattern,
    ghost: Pattern,
    watcher: Watcher,
    /// The world and the ghost, each running alone for as long as they add up to the stamped
    /// world. `None` once there has been contact, or if there is no world to touch.
    apart: Option<[Universe; 2]>,
    generation_cost: u64,
    settings: Settings,
    interrupt: &'a Interrupt,
}

impl<'a> Forecaster<'a> {
    /// `ghost` is in its place.
    fn new(
        placement: &Placement,
        ghost: Cells,
        budget: Budget,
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
        let alone = |pattern| Universe::with_settings(pattern, settings);
        Ok(Self {
            watcher: Watcher::new(&start, budget, settings, interrupt)?,
            apart: if is_apart { Some([alone(&world)?, alone(&ghost)?]) } else { None },
            generation_cost: generation_cost(&start.cells, start.rule),
            world,
            ghost,
            settings,
            interrupt,
        })
    }

    fn finish(&mut self) -> Result<Forecast, Limit> {
        while self.watcher.may_go_on() {
            self.advance()?;
            if self.apart.iter().flatten().any(|alone| alone.extent().is_none()) {
                return Ok(Outcome::NoContact.into());
            }
            if let Some(fate) = self.watcher.look() {
                return self.ended_in(&fate);
            }
        }
        let outcome =
            if self.apart.is_some() { Outcome::NoContactYet } else { Outcome::StillChanging };
        Ok(self.reached(outcome, self.watcher.age()))
    }

    /// Runs one generation, and notices any contact in it.
    fn advance(&mut self) -> Result<(), Limit> {
        self.watcher.advance()?;
        self.watcher.budget.spend(self.generation_cost);
        if self.watcher.age().is_multiple_of(COSTING_INTERVAL) {
            self.generation_cost = generation_cost(&self.watcher.now().cells, self.world.rule);
        }
        let Some([world, ghost]) = &mut self.apart else { return Ok(()) };
        world.advance(1)?;
        ghost.advance(1)?;
        self.watcher.budget.spend(self.generation_cost);
        let cells = |alone: &Universe| marks::plain_pattern(alone).cells;
        if world.population() + ghost.population() != self.watcher.population()
            || cells(world).union(&cells(ghost)) != self.watcher.now().cells
        {
            self.apart = None;
        }
        Ok(())
    }

    fn ended_in(&mut self, fate: &Fate) -> Result<Forecast, Limit> {
        let age = self.watcher.age_of(fate)?;
        self.watcher.budget.spend(self.generation_cost.saturating_mul(age));
        if let Some(forecast) = self.run_on_until_contact(fate)? {
            return Ok(forecast);
        }
        let remnants = match *fate {
            Fate::Dies => return Ok(self.reached(Outcome::AllGone, age)),
            Fate::Grows(ref found) => {
                let mechanisms = found.growth.iter().map(|each| (each.kind.word(), each.period));
                return Ok(Outcome::Grows { mechanisms: mechanisms.collect() }.into());
            }
            Fate::Settles(ref ash) => Remnant::all_of(ash),
            Fate::Cycles { period, displacement } => {
                self.remnants_of_cycle(period, displacement)?
            }
        };
        let species = remnants.iter().map(|remnant| remnant.species.clone()).collect();
        let survivor = harm::survivor(&self.world, &self.ghost, &remnants);
        Ok(self.reached(Outcome::leaving(species, survivor), age))
    }

    /// The whole may repeat while contact is still to come, as when the ghost fills a gap in a
    /// stream. It is ruled out only once the same cells are the ghost's after a whole cycle.
    /// `None` if there is contact.
    fn run_on_until_contact(&mut self, fate: &Fate) -> Result<Option<Forecast>, Limit> {
        let cycle = match fate {
            Fate::Dies => 0,
            Fate::Cycles { period, .. } => *period,
            Fate::Settles(ash) => ash.cycle(),
            Fate::Grows(found) => found.horizon,
        };
        let mut before = None;
        while let Some([_, ghost]) = &self.apart {
            let cells: Vec<Cell> = match fate {
                Fate::Dies | Fate::Grows(_) => Vec::new(),
                Fate::Cycles { .. } => self.watcher.now().cells.points_with_states(),
                Fate::Settles(ash) => ash.list_at(ghost.generation()).collect(),
            };
            let ghost = marks::plain_pattern(ghost).cells;
            let is_ghosts = Some(Vec::from_iter(cells.iter().map(|&(at, _)| ghost.state(at) != 0)));
            if is_ghosts == before {
                return Ok(Some(Outcome::NoContact.into()));
            }
            before = is_ghosts;
            let end = self.watcher.age().saturating_add(cycle);
            while self.apart.is_some() && self.watcher.age() < end {
                if !self.watcher.may_go_on() {
                    return Ok(Some(self.reached(Outcome::NoContactYet, self.watcher.age())));
                }
                self.advance()?;
            }
        }
        Ok(None)
    }

    fn remnants_of_cycle(
        &mut self,
        period: u64,
        displacement: (i64, i64),
    ) -> Result<Vec<Remnant>, Limit> {
        let now = self.watcher.now();
        let whole = Remnant::unnamed(period, displacement != (0, 0));
        let Some(ash) = self.watcher.objects_of_cycle(&now, period, displacement)? else {
            return Ok(vec![whole]);
        };
        // Across a twisted edge, spaceships that fly together turn towards each other.
        let is_twisted =
            now.rule.grid().is_some_and(|grid| ![Edges::Dead, Edges::WRAP].contains(&grid.edges));
        let moves = |ash: &Ash| ash.objects().any(|(orbit, _)| orbit.motion().is_moving());
        if ash.others.is_empty() && ash.keeps_together() && !(is_twisted && moves(&ash)) {
            return Ok(Remnant::all_of(&ash));
        }
        let phases = phases(&now, period, self.settings, self.interrupt).unwrap_or_default();
        Ok(vec![Remnant { phases, ..whole }])
    }

    fn reached(&self, outcome: Outcome, age: u64) -> Forecast {
        Forecast { outcome, generation: (age > 0).then(|| self.world.generation + age) }
    }
}
