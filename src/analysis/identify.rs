//! Runs a pattern a generation at a time until its fate is certain.

use super::census::Ash;
use super::identity::{Identity, Kind, Tally};
use super::orbit::{Orbit, flips};
use super::repeats::{QUIET_GENERATIONS, Repeats, population_period};
use super::{marks, names};
use crate::arithmetic::lcm;
use crate::cells::Cells;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::Edges;
use crate::universe::{Settings, Universe};

/// The most cell updates that are spent on the apgcode or the parts of a pattern that repeats.
const MOST_CELL_UPDATES: u128 = 1 << 21;

/// Finds out what `pattern` does within `limit` generations.
///
/// Under History and Super it speaks of the live cells, and heeds only the marks that act on them.
/// If interrupted, it reports the pattern as unsettled after the generations that it had run.
///
/// ```
/// use lifescope::{Interrupt, Kind, Pattern, Settings, identify};
///
/// let glider = Pattern::parse("bo$2bo$3o!")?;
/// let identity = identify(&glider, 1000, Settings::default(), &Interrupt::default())?;
/// assert_eq!((identity.kind, identity.period), (Kind::Spaceship, Some(4)));
/// assert_eq!(identity.to_string(), "glider: spaceship, period 4, c/4 diagonal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the pattern meets a [`Limit`] on the way.
pub fn identify(
    pattern: &Pattern,
    limit: u64,
    settings: Settings,
    interrupt: &Interrupt,
) -> Result<Identity, Limit> {
    identify_with_progress(pattern, limit, settings, interrupt, &|_| {})
}

/// Tells `progress` what part of the longest possible run is done.
pub(crate) fn identify_with_progress(
    pattern: &Pattern,
    limit: u64,
    settings: Settings,
    interrupt: &Interrupt,
    progress: &dyn Fn(f64),
) -> Result<Identity, Limit> {
    let settings = settings.for_single_steps();
    let pattern = marks::simplified(pattern, settings)?;
    let transition = pattern.rule.transition();
    Ok(Identity {
        neighbourhood: transition.neighbourhood(),
        has_boundary: transition.has_marks(),
        larger: transition.larger(),
        ..run_until_certain(&pattern, limit, settings, interrupt, progress)?
    })
}

fn run_until_certain(
    pattern: &Pattern,
    limit: u64,
    settings: Settings,
    interrupt: &Interrupt,
    progress: &dyn Fn(f64),
) -> Result<Identity, Limit> {
    let universe = Universe::with_settings(pattern, settings)?;
    let populations = vec![pattern.population()];
    let mut identifier = Identifier {
        start: pattern,
        universe,
        populations,
        repeats: Repeats::ignoring_marks(),
        next_census: 0,
        censuses: 0,
        interrupt,
    };
    let last = pattern.generation.saturating_add(limit);
    // Settling shows only some time after it has happened.
    let give_up_at = last.saturating_add(limit / 4 + 2 * QUIET_GENERATIONS as u64 + 16);
    let mut found = None;
    if pattern.population() == 0 {
        found = Some(identifier.death());
    }
    while found.is_none() && identifier.universe.generation() < give_up_at && !interrupt.is_due() {
        found = identifier.step()?;
        progress(identifier.age() as f64 / (give_up_at - pattern.generation) as f64);
    }
    if let Some(identity) = found {
        let is_within_limit = match identity.settles_at {
            Some(generation) => generation <= last,
            None => identity.period <= Some(limit),
        };
        if is_within_limit {
            return Ok(identity);
        }
    }
    let unsettled_after = Some(limit.min(identifier.age() as u64));
    Ok(Identity { unsettled_after, ..Identity::of(Kind::Unsettled) })
}

/// A pattern that is being run, and what has been seen of it.
struct Identifier<'a> {
    start: &'a Pattern,
    universe: Universe,
    /// For every generation from the start on.
    populations: Vec<u128>,
    repeats: Repeats,
    /// The age at which a census may next be tried, and how many have been.
    next_census: usize,
    censuses: u32,
    interrupt: &'a Interrupt,
}

impl Identifier<'_> {
    /// The generations that have been run.
    fn age(&self) -> usize {
        self.populations.len() - 1
    }

    /// The cells to compare, of this pattern at any generation.
    fn cells_of(&self, universe: &Universe) -> Cells {
        // The start keeps any marks that act in the first generation only.
        if universe.generation() == self.start.generation {
            return self.start.cells.clone();
        }
        marks::plain_pattern(universe).cells
    }

    fn step(&mut self) -> Result<Option<Identity>, Limit> {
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
                Some(period) => Ok(Some(self.settled_into_cycle(period)?)),
                None => Ok(None),
            }
        } else {
            self.try_census()
        }
    }

    fn death(&self) -> Identity {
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
            && self.start.cells.moved(dx, dy).ok()? == self.cells_of(&self.universe);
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
        // An object that depends on an edge moves differently on the plane, and has no apgcode.
        if is_small
            && let Some(orbit) =
                Orbit::of(cells.points_with_states(), rule.transition(), *generation, period)
            && orbit.period() as u64 == period
            && (orbit.dx, orbit.dy) == displacement
        {
            apgcode = orbit.apgcode();
            name = apgcode.as_deref().and_then(|apgcode| names::of(&orbit, apgcode));
        }
        let is_one_object = name.as_deref().is_some_and(names::is_built_in);
        let census =
            if is_small && !is_one_object { self.parts_of_start(period) } else { Vec::new() };
        Identity {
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

    /// The whole universe has been seen to repeat. Finds out since when.
    fn settled_into_cycle(&self, period: u64) -> Result<Identity, Limit> {
        let lag = period as usize;
        // The cells cannot repeat before the population does.
        let earliest = self
            .populations
            .windows(lag + 1)
            .rposition(|pair| pair[0] != pair[lag])
            .map_or(0, |age| age + 1);
        let mut first = self.replay(earliest)?;
        let mut second = self.replay(earliest + lag)?;
        while self.cells_of(&first) != self.cells_of(&second) {
            first.advance(1)?;
            second.advance(1)?;
        }
        let now = marks::plain_pattern(&self.universe);
        let census =
            Ash::of(&now, lcm(period, 12).min(240), self.interrupt).map(|ash| ash.census());
        Ok(Identity {
            period: Some(period),
            census: census.unwrap_or_default(),
            ..self.settled(first.generation())
        })
    }

    /// The starting pattern, run afresh for `age` generations.
    fn replay(&self, age: usize) -> Result<Universe, Limit> {
        let mut universe = Universe::with_settings(self.start, self.universe.settings())?;
        universe.advance(age as u64)?;
        Ok(universe)
    }

    fn settled(&self, generation: u64) -> Identity {
        let population =
            self.populations.get((generation - self.start.generation) as usize).copied();
        Identity { settles_at: Some(generation), population, ..Identity::of(Kind::Settles) }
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
        let now = marks::plain_pattern(&self.universe);
        let Some(ash) = Ash::of(&now, window, self.interrupt).filter(Ash::is_settled) else {
            return Ok(None);
        };
        let Some(generation) = self.settling_generation(&ash)? else { return Ok(None) };
        // The pattern may have repeated from the start, with a period longer than it has been run.
        if let Some(period) = ash.common_period()
            && generation == self.start.generation
            && period > self.age() as u64
        {
            let later = ash.cells_at(generation.wrapping_add(period));
            let displacement = match (self.start.bounds(), later.bounds()) {
                (Some(before), Some(after)) => (after.left - before.left, after.top - before.top),
                _ => (0, 0),
            };
            return Ok(Some(self.periodic(period, displacement)));
        }
        Ok(Some(Identity { census: ash.census(), ..self.settled(generation) }))
    }

    /// The first generation from which the pattern holds nothing but the objects of `ash`, each
    /// where running it backwards puts it. `None` if interrupted.
    fn settling_generation(&mut self, ash: &Ash) -> Result<Option<u64>, Limit> {
        while self.universe.generation() < ash.generation {
            self.universe.advance(1)?;
            self.populations.push(self.universe.population());
        }
        let population_at = ash.populations();
        let differs = |age: &usize| {
            self.populations[*age] != population_at(self.start.generation + *age as u64)
        };
        let mut replay =
            self.replay((0..self.age()).rev().find(differs).map_or(0, |age| age + 1))?;
        let mut settled = replay.generation();
        while replay.generation() < ash.generation && !self.interrupt.is_due() {
            if self.cells_of(&replay) != ash.cells_at(replay.generation()) {
                settled = replay.generation() + 1;
            }
            replay.advance(1)?;
        }
        Ok((replay.generation() == ash.generation).then_some(settled))
    }
}
