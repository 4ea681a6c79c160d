//! Runs a pattern a generation at a time until its fate is certain.

use super::census::Ash;
use super::orbit::Orbit;
use super::repeats::Repeats;
use super::{Identity, Kind, names};
use crate::arithmetic::lcm;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::Edges;
use crate::universe::{Settings, Universe};

/// The population must have repeated for this long before a census is worth trying.
const QUIET_GENERATIONS: usize = 48;
const LONGEST_POPULATION_PERIOD: usize = 2000;
/// The most cell updates that are spent on the apgcode or the parts of a pattern that repeats.
const MOST_DETAIL: u128 = 1 << 21;

/// Finds out what `pattern` does within `limit` generations.
///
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

/// Tells `progress` what part of the longest possible search is done.
pub(crate) fn identify_with_progress(
    pattern: &Pattern,
    limit: u64,
    settings: Settings,
    interrupt: &Interrupt,
    progress: &dyn Fn(f64),
) -> Result<Identity, Limit> {
    let universe = Universe::with_settings(pattern, settings.for_single_steps())?;
    let populations = vec![pattern.population()];
    let mut search = Search {
        start: pattern,
        universe,
        populations,
        repeats: Repeats::default(),
        next_census: 0,
        censuses: 0,
        interrupt,
    };
    let last = pattern.generation.saturating_add(limit);
    // Settling shows only some time after it has happened.
    let horizon = last.saturating_add(limit / 4 + 2 * QUIET_GENERATIONS as u64 + 16);
    let mut found = (pattern.population() == 0).then(|| search.death());
    while found.is_none() && search.universe.generation() < horizon && !interrupt.is_due() {
        found = search.step()?;
        progress(search.age() as f64 / (horizon - pattern.generation) as f64);
    }
    let is_in_time = |found: &Identity| {
        found.settles_at.map_or(found.period <= Some(limit), |generation| generation <= last)
    };
    let unsettled_after = Some(limit.min(search.age() as u64));
    Ok(found
        .filter(is_in_time)
        .unwrap_or(Identity { unsettled_after, ..Identity::of(Kind::Unsettled) }))
}

impl Identity {
    fn of(kind: Kind) -> Self {
        Self {
            kind,
            period: None,
            displacement: None,
            settles_at: None,
            unsettled_after: None,
            population: None,
            apgcode: None,
            name: None,
            census: Vec::new(),
        }
    }
}

struct Search<'a> {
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

impl Search<'_> {
    fn age(&self) -> usize {
        self.populations.len() - 1
    }

    fn step(&mut self) -> Result<Option<Identity>, Limit> {
        self.universe.advance(1)?;
        let population = self.universe.population();
        self.populations.try_reserve(1).map_err(|_| Limit::Memory)?;
        self.populations.push(population);
        if population == 0 {
            Ok(Some(self.death()))
        } else if let Some(displacement) = self.displacement() {
            Ok(Some(self.recurrence(self.age() as u64, displacement)))
        } else if self.start.rule.grid().is_some() {
            self.repeats
                .look(&self.universe, population)
                .map(|period| self.cycle(period))
                .transpose()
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
        let is_back = can_go_on
            && then.offset(dx, dy) == now
            && self.start.cells.moved(dx, dy).ok()? == self.universe.pattern().cells;
        is_back.then_some((dx, dy))
    }

    fn recurrence(&self, period: u64, displacement: (i64, i64)) -> Identity {
        let Pattern { cells, rule, generation, .. } = self.start;
        let kind = match (period, displacement) {
            (1, (0, 0)) => Kind::StillLife,
            (_, (0, 0)) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        let is_small = cells.population().saturating_mul(period.into()) <= MOST_DETAIL;
        // An object that leans on an edge is not the same on the plane, and has no apgcode.
        let orbit = is_small
            .then(|| Orbit::of(cells.points(), rule.transition(), *generation, period))
            .flatten();
        let apgcode = orbit
            .filter(|orbit| (orbit.period() as u64, (orbit.dx, orbit.dy)) == (period, displacement))
            .and_then(|orbit| orbit.apgcode());
        let name = apgcode.as_deref().and_then(|apgcode| names::of(apgcode, rule.transition()));
        let parts = (is_small && name.is_none())
            .then(|| Ash::sift(self.start, lcm(period, 12).min(2 * period.max(6)), self.interrupt))
            .flatten();
        let census = parts
            .map(|parts| parts.census(self.start))
            .filter(|census| census.iter().map(|tally| tally.count).sum::<u64>() > 1);
        Identity {
            period: Some(period),
            displacement: Some(displacement),
            population: Some(cells.population()),
            apgcode,
            name,
            census: census.unwrap_or_default(),
            ..Identity::of(kind)
        }
    }

    /// A bounded universe has been seen to repeat. Finds out since when.
    fn cycle(&self, period: u64) -> Result<Identity, Limit> {
        let lag = period as usize;
        let earliest = self
            .populations
            .windows(lag + 1)
            .rposition(|pair| pair[0] != pair[lag])
            .map_or(0, |age| age + 1);
        let (mut first, mut second) = (self.replay(earliest)?, self.replay(earliest + lag)?);
        while first.pattern().cells != second.pattern().cells {
            first.advance(1)?;
            second.advance(1)?;
        }
        let now = self.universe.pattern();
        let census =
            Ash::sift(&now, lcm(period, 12).min(240), self.interrupt).map(|ash| ash.census(&now));
        Ok(Identity {
            period: Some(period),
            census: census.unwrap_or_default(),
            ..self.settled(first.generation())
        })
    }

    fn replay(&self, age: usize) -> Result<Universe, Limit> {
        let mut universe = Universe::with_settings(self.start, self.universe.settings())?;
        universe.advance(age as u64).map(|()| universe)
    }

    fn settled(&self, generation: u64) -> Identity {
        let population =
            self.populations.get((generation - self.start.generation) as usize).copied();
        Identity { settles_at: Some(generation), population, ..Identity::of(Kind::Settles) }
    }

    /// On the plane, escaping spaceships keep the cells from ever repeating. A population that
    /// repeats is the hint to look at the objects one by one.
    fn try_census(&mut self) -> Result<Option<Identity>, Limit> {
        if self.age() < self.next_census {
            return Ok(None);
        }
        self.next_census = self.age() + 8 + self.age() / 64;
        let Some(period) = self.population_period() else { return Ok(None) };
        self.next_census = self.age() + self.age() / 8;
        self.censuses += 1;
        // The objects' own periods can be longer than that of their population.
        let window = lcm(period as u64, 4).max(12) << (self.censuses / 4).min(4);
        let now = self.universe.pattern();
        let Some(ash) = Ash::sift(&now, window, self.interrupt).filter(Ash::is_final) else {
            return Ok(None);
        };
        let Some(generation) = self.settling_generation(&ash)? else { return Ok(None) };
        Ok(Some(match ash.common_period() {
            // It has repeated all along, and only a long period hid that.
            Some(period) if generation == self.start.generation && period > self.age() as u64 => {
                let (then, now) =
                    (self.start.bounds(), ash.cells_at(generation.wrapping_add(period)).bounds());
                self.recurrence(
                    period,
                    then.zip(now)
                        .map_or((0, 0), |(then, now)| (now.left - then.left, now.top - then.top)),
                )
            }
            _ => Identity { census: ash.census(&now), ..self.settled(generation) },
        }))
    }

    fn population_period(&self) -> Option<usize> {
        let recent = || self.populations.iter().rev();
        (1..=LONGEST_POPULATION_PERIOD).find(|&period| {
            let span = QUIET_GENERATIONS.max(2 * period);
            span + period <= self.age()
                && recent().zip(recent().skip(period)).take(span).all(|(a, b)| a == b)
        })
    }

    /// The first generation from which the pattern is exactly its final objects, run backwards.
    /// `None` if interrupted.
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
            if replay.pattern().cells != ash.cells_at(replay.generation()) {
                settled = replay.generation() + 1;
            }
            replay.advance(1)?;
        }
        Ok((replay.generation() == ash.generation).then_some(settled))
    }
}
