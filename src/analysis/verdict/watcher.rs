//! Steps a pattern a generation at a time, and notices when its fate is certain.

use super::identity::{Identity, Kind, Tally};
use super::marks;
use super::repeats::{Repeats, population_period};
use super::replay::{Replay, plain_cells};
use crate::analysis::figures::Figures;
use crate::analysis::growth;
use crate::analysis::growth::Rise;
use crate::analysis::objects::census::Ash;
use crate::analysis::objects::names;
use crate::analysis::objects::orbit::{Orbit, flips};
use crate::analysis::phases::phases;
use crate::arithmetic::lcm;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::Edges;
use crate::universe::{Settings, Universe};

/// The most cell updates that are spent on the apgcode or the parts of a pattern that repeats.
const MOST_CELL_UPDATES: u128 = 1 << 21;

/// A pattern that is being run, and what has been seen of it.
pub(super) struct Identifier<'a> {
    start: &'a Pattern,
    universe: Universe,
    /// For every generation from the start on.
    populations: Vec<u128>,
    repeats: Repeats,
    /// The age at which a census may next be tried, and how many have been.
    next_census: usize,
    censuses: u32,
    rise: Rise,
    interrupt: &'a Interrupt,
}

impl<'a> Identifier<'a> {
    pub(crate) fn new(
        start: &'a Pattern,
        settings: Settings,
        interrupt: &'a Interrupt,
    ) -> Result<Self, Limit> {
        Ok(Self {
            start,
            universe: Universe::with_settings(start, settings)?,
            populations: vec![start.population()],
            repeats: Repeats::ignoring_marks(),
            next_census: 0,
            censuses: 0,
            rise: Rise::default(),
            interrupt,
        })
    }

    /// The generations that have been run.
    pub(crate) fn age(&self) -> usize {
        self.populations.len() - 1
    }

    pub(crate) fn population(&self) -> u128 {
        self.populations[self.age()]
    }

    /// The present generation, in plain states.
    pub(crate) fn now(&self) -> Pattern {
        marks::plain_pattern(&self.universe)
    }

    /// Whether it is large, and has grown by half in the second half of its run.
    pub(super) fn keeps_growing(&self) -> bool {
        self.population() > 1000 && self.population() / 3 > self.populations[self.age() / 2] / 2
    }

    fn replay(&self) -> Replay<'_> {
        Replay {
            start: self.start,
            populations: &self.populations,
            settings: self.universe.settings(),
            interrupt: self.interrupt,
        }
    }

    pub(crate) fn step(&mut self) -> Result<Option<Identity>, Limit> {
        self.universe.advance(1)?;
        let population = self.universe.population();
        self.populations.try_reserve(1).map_err(|_| Limit::Memory)?;
        self.populations.push(population);
        if population == 0 {
            Ok(Some(self.death()))
        } else if let Some(displacement) = self.displacement() {
            Ok(Some(self.periodic(self.age() as u64, displacement)))
        } else if self.start.rule.grid().is_some()
            || self.start.rule.transition().larger().is_some()
        {
            match self.repeats.observe(&self.universe, population, self.universe.settings()) {
                Some(period) => self.settled_into_cycle(period),
                None => Ok(None),
            }
        } else if let Some(identity) = self.try_growth() {
            Ok(Some(identity))
        } else {
            self.try_census()
        }
    }

    pub(super) fn death(&self) -> Identity {
        Identity {
            settles_at: Some(self.universe.generation()),
            population: Some(0),
            ..Identity::of(Kind::Dies)
        }
    }

    /// How far the starting shape has moved, if it is back.
    fn displacement(&self) -> Option<(i64, i64)> {
        let rule = self.start.rule;
        if self.populations[self.age()] != self.populations[0]
            || (rule.transition().alternates() && self.age() % 2 == 1)
        {
            return None;
        }
        let (then, now) = (self.start.bounds()?, self.universe.bounds()?);
        let (dx, dy) = (now.left - then.left, now.top - then.top);
        // Moving proves nothing where there is an edge ahead.
        let is_open = |side, distance| distance == 0 || side == 0;
        let can_go_on = rule.grid().is_none_or(|grid| {
            grid.edges == Edges::WRAP || (is_open(grid.width, dx) && is_open(grid.height, dy))
        });
        // Triangles do not line up across the edge of a torus with an odd side.
        let meets_a_seam = (dx, dy) != (0, 0)
            && rule.grid().is_some_and(|grid| {
                flips(rule.transition(), grid.width.into(), 0)
                    || flips(rule.transition(), 0, grid.height.into())
            });
        let is_back = can_go_on
            && !meets_a_seam
            && !flips(rule.transition(), dx, dy)
            && then.offset(dx, dy) == now
            && self.start.cells.moved(dx, dy).ok()? == plain_cells(&self.universe, self.start);
        is_back.then_some((dx, dy))
    }

    /// The starting pattern is back after `period` generations.
    fn periodic(&self, period: u64, displacement: (i64, i64)) -> Identity {
        let Pattern { cells, rule, generation, .. } = self.start;
        let kind = match (period, displacement) {
            (1, (0, 0)) => Kind::StillLife,
            (_, (0, 0)) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        let is_small = cells.population().saturating_mul(period.into()) <= MOST_CELL_UPDATES;
        let mut apgcode = None;
        let mut name = None;
        let mut is_free_of_edges = rule.grid().is_none();
        // An object that depends on an edge moves differently on the plane, and has no apgcode.
        if is_small
            && let Some(orbit) =
                Orbit::of(cells.points_with_states(), rule.transition(), *generation, period)
            && orbit.period() as u64 == period
            && (orbit.dx, orbit.dy) == displacement
        {
            is_free_of_edges = true;
            apgcode = orbit.apgcode();
            name = apgcode.as_deref().and_then(|apgcode| names::of(&orbit, apgcode));
        }
        let is_one_object = name.as_deref().is_some_and(names::is_built_in);
        let census =
            if is_small && !is_one_object { self.parts_of_start(period) } else { Vec::new() };
        let measured = |phases: Vec<_>| {
            let figures = Figures::of(&phases);
            if is_free_of_edges { figures.with_shape(&phases, rule.transition()) } else { figures }
        };
        let phases = phases(self.start, period, self.universe.settings(), self.interrupt);
        Identity {
            figures: phases.map(measured),
            period: Some(period),
            displacement: Some(displacement),
            population: Some(self.start.population()),
            apgcode,
            name,
            census,
            ..Identity::of(kind)
        }
    }

    /// The census of the starting pattern, which repeats. Empty if it is a single object,
    /// unless a boundary keeps the whole from having an apgcode.
    fn parts_of_start(&self, period: u64) -> Vec<Tally> {
        let window = lcm(period, 12).min(2 * period.max(6));
        let Some(ash) = Ash::of(self.start, window, self.interrupt) else { return Vec::new() };
        let census = ash.census();
        let objects: u64 = census.iter().map(|tally| tally.count).sum();
        if objects > 1 || self.start.rule.transition().has_marks() { census } else { Vec::new() }
    }

    /// The whole universe has been seen to repeat. Finds out since when. `None` if interrupted.
    fn settled_into_cycle(&self, period: u64) -> Result<Option<Identity>, Limit> {
        let age = self.replay().cycle_begins(period as usize)?;
        if self.interrupt.is_due() {
            return Ok(None);
        }
        let ash = Ash::of(&self.now(), lcm(period, 12).min(240), self.interrupt);
        let census = ash.map(|ash| ash.census()).unwrap_or_default();
        Ok(Some(Identity { period: Some(period), census, ..self.settled(age) }))
    }

    fn settled(&self, age: usize) -> Identity {
        Identity {
            settles_at: Some(self.start.generation + age as u64),
            population: self.populations.get(age).copied(),
            ..Identity::of(Kind::Settles)
        }
    }

    /// A population that rises steadily is the hint to look for a gun or a puffer.
    fn try_growth(&mut self) -> Option<Identity> {
        let age = self.age();
        let period = self.rise.period_to_try(&self.populations)?;
        let settings = self.universe.settings();
        let found = growth::prove(&self.now(), age as u64, period, settings, self.interrupt)?;
        Some(Identity {
            growth: found.growth,
            census: found.census,
            ..Identity::of(Kind::Unsettled)
        })
    }

    /// On the plane, escaping spaceships keep the cells from ever repeating. A population that
    /// repeats is the hint to examine the objects one by one.
    fn try_census(&mut self) -> Result<Option<Identity>, Limit> {
        if self.age() < self.next_census {
            return Ok(None);
        }
        self.next_census = self.age() + 8 + self.age() / 64;
        let Some(period) = population_period(&self.populations) else { return Ok(None) };
        self.next_census = self.age() + self.age() / 8;
        self.censuses += 1;
        // The objects' own periods can be longer than that of their population.
        let window = lcm(period as u64, 4).max(12) << (self.censuses / 4).min(4);
        let Some(ash) = Ash::of(&self.now(), window, self.interrupt).filter(Ash::is_settled) else {
            return Ok(None);
        };
        while self.universe.generation() < ash.generation {
            self.universe.advance(1)?;
            self.populations.push(self.universe.population());
        }
        let age = self.replay().ash_begins(&ash)?;
        if self.interrupt.is_due() {
            return Ok(None);
        }
        // The pattern may have repeated from the start, with a period longer than it has been run.
        if let Some(period) = ash.common_period()
            && age == 0
            && period > self.age() as u64
        {
            let later = ash.cells_at(self.start.generation.wrapping_add(period));
            let displacement = match (self.start.bounds(), later.bounds()) {
                (Some(before), Some(after)) => (after.left - before.left, after.top - before.top),
                _ => (0, 0),
            };
            return Ok(Some(self.periodic(period, displacement)));
        }
        Ok(Some(Identity { census: ash.census(), ..self.settled(age) }))
    }
}
