//! Runs a pattern until its fate is certain, or it is not worth running further.

use super::identity::{Identity, Kind};
use super::marks;
use super::repeats::QUIET_GENERATIONS;
use super::watcher::Identifier;
use crate::analysis::growth::LONGEST_PERIOD;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::universe::{EngineKind, Settings, Universe};

/// The generations in a row that it takes to notice any period.
const WINDOW: u64 = 3 * LONGEST_PERIOD as u64 + 100;

/// Finds out what `pattern` does within `limit` generations.
///
/// Under History and Super it speaks of the live cells, and heeds only the marks that act on them.
/// If interrupted, it reports the pattern as unsettled after the generations that it had run.
/// Objects get their names from lists that are built in: it reads no file.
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
    let pattern = marks::simplified(pattern, settings.for_single_steps())?;
    // Settling shows only some time after it has happened.
    let longest = limit.saturating_add(limit / 4 + 2 * QUIET_GENERATIONS as u64 + 16);
    let longest = longest.min(u64::MAX - pattern.generation);
    let run = Run { start: &pattern, limit, longest, settings, interrupt, progress };
    let transition = pattern.rule.transition();
    Ok(Identity {
        neighbourhood: transition.neighbourhood(),
        has_boundary: transition.has_marks(),
        larger: transition.larger(),
        ..run.until_certain()?
    })
}

struct Run<'a> {
    start: &'a Pattern,
    limit: u64,
    /// The age at which to give up.
    longest: u64,
    settings: Settings,
    interrupt: &'a Interrupt,
    progress: &'a dyn Fn(f64),
}

impl Run<'_> {
    fn until_certain(&self) -> Result<Identity, Limit> {
        let mut identifier = self.identifier(self.start)?;
        if self.start.population() == 0 {
            return Ok(identifier.death());
        }
        let mut may_skip = self.start.rule.finite_grid().is_none();
        let mut age = 0;
        while age < self.longest && !self.interrupt.is_due() {
            let found = identifier.step()?;
            age = identifier.age() as u64;
            if let Some(identity) = found {
                return Ok(self.within_limit(identity, age));
            }
            if let Some(identity) = self.explosion(identifier.population(), age) {
                return Ok(identity);
            }
            self.show(age);
            if may_skip && age >= 2 * WINDOW && identifier.keeps_growing() {
                match self.skip_ahead(&identifier.now())? {
                    Some(identity) => return Ok(identity),
                    None => may_skip = false,
                }
            }
        }
        Ok(self.unsettled(age))
    }

    /// To step and count a growing pattern in every generation takes quadratic time. So this
    /// doubles its age in one jump, and then watches it for a window only. `None` if it stops
    /// growing after all: to say when takes every generation.
    fn skip_ahead(&self, from: &Pattern) -> Result<Option<Identity>, Limit> {
        let mut universe = Universe::with_settings(from, self.settings)?;
        let mut age = from.generation - self.start.generation;
        let last_window = self.longest.saturating_sub(WINDOW);
        if age >= last_window {
            return Ok(None);
        }
        while age < last_window && !self.interrupt.is_due() {
            age += universe.advance_until(age.min(last_window - age), self.interrupt)?;
            let now = marks::plain_pattern(&universe);
            if let Some(identity) = self.explosion(now.population(), age) {
                return Ok(Some(identity));
            }
            let mut identifier = self.identifier(&now)?;
            while (identifier.age() as u64) < WINDOW && !self.interrupt.is_due() {
                match identifier.step()? {
                    Some(identity) if identity.growth.is_empty() => return Ok(None),
                    Some(identity) => return Ok(Some(self.within_limit(identity, age))),
                    None => self.show(age + identifier.age() as u64),
                }
            }
        }
        Ok(Some(self.unsettled(if self.interrupt.is_due() { age } else { self.longest })))
    }

    fn identifier<'a>(&'a self, start: &'a Pattern) -> Result<Identifier<'a>, Limit> {
        let settings = match self.settings.engine {
            EngineKind::Auto => self.settings.for_single_steps(),
            _ => self.settings,
        };
        Identifier::new(start, settings, self.interrupt)
    }

    fn show(&self, age: u64) {
        (self.progress)(age as f64 / self.longest as f64);
    }

    /// The verdict on a pattern that has grown far faster than any gun or puffer does.
    fn explosion(&self, population: u128, age: u64) -> Option<Identity> {
        let allowed = 100_000 + 64 * u128::from(age);
        let explodes = population > allowed
            && self.start.rule.finite_grid().is_none()
            && (population - allowed) / 8 > self.start.population()
            && age < self.limit;
        explodes.then(|| Identity { exploded_to: Some(population), ..self.unsettled(age) })
    }

    /// `identity` was found at `age`.
    fn within_limit(&self, identity: Identity, age: u64) -> Identity {
        let is_within = match identity.settles_at {
            Some(generation) => generation - self.start.generation <= self.limit,
            None => identity.period <= Some(self.limit),
        };
        if !is_within {
            self.unsettled(age)
        } else if identity.kind == Kind::Unsettled {
            Identity { unsettled_after: Some(self.limit.min(age)), ..identity }
        } else {
            identity
        }
    }

    fn unsettled(&self, age: u64) -> Identity {
        Identity { unsettled_after: Some(self.limit.min(age)), ..Identity::of(Kind::Unsettled) }
    }
}
