//! Runs soups to their end, one after another.

use super::findings::{Candidate, Totals};
use super::settled::shapes_in;
use super::shapes::{Placed, Shapes};
use crate::analysis::objects::stepper;
use crate::analysis::verdict::identify::identify;
use crate::geometry::Point;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};
use crate::universe::{EngineKind, Settings, Universe};

/// The population is counted at this interval, which all the common periods divide.
const INTERVAL: u64 = 24;
/// How many counts must repeat before a soup is taken apart.
const QUIET_COUNTS: usize = 3;
/// The most intervals after which the counts may repeat.
const LONGEST_LAG: usize = 64;
/// No small soup of Life is known to settle later.
const MOST_GENERATIONS: u64 = 60_000;
/// A soup that grows beyond this is taken to explode.
const MOST_CELLS: u128 = 40_000;
/// How long `identify` looks at a soup that has not settled.
const GROWTH_LIMIT: u64 = 20_000;

/// The codes under which Catagolue counts what has no apgcode.
const EXPLOSIVE: &str = "zz_EXPLOSIVE";
const LINEAR: &str = "zz_LINEAR";
const PATHOLOGICAL: &str = "PATHOLOGICAL";
const OVERSIZED: &str = "ov_object";

pub(super) struct Worker {
    universe: Universe,
    shapes: Shapes,
    /// At each interval of the present soup.
    populations: Vec<u128>,
    totals: Totals,
}

enum Ending {
    /// The universe holds just these shapes. Its population has repeated since `estimate`.
    Settled {
        shapes: Vec<Placed>,
        estimate: u64,
    },
    Exploded,
    StillChanging,
    Interrupted,
}

impl Worker {
    pub(super) fn new(transition: Transition, settings: Settings) -> Result<Self, Limit> {
        let empty = Pattern { rule: Rule::LIFE.with_transition(transition), ..Pattern::default() };
        let settings = Settings { engine: EngineKind::Patches, ..settings };
        Ok(Self {
            universe: Universe::with_settings(&empty, settings)?,
            shapes: Shapes::new(transition),
            populations: Vec::new(),
            totals: Totals::default(),
        })
    }

    pub(super) fn take_totals(&mut self) -> Totals {
        std::mem::take(&mut self.totals)
    }

    /// Adds soup number `soup` to the totals, unless interrupted. Tells whether it did.
    pub(super) fn tally(&mut self, soup: u64, start: &Pattern, interrupt: &Interrupt) -> bool {
        match self.run(start, interrupt).unwrap_or(Ending::Exploded) {
            Ending::Settled { shapes, estimate } => {
                for (object, _) in shapes.iter().flat_map(|(shape, _)| &shape.objects) {
                    match &object.apgcode {
                        Some(apgcode) => {
                            self.totals.count(apgcode, object.name.as_deref(), 1, soup)
                        }
                        None => {
                            self.totals.count(OVERSIZED, Some("too large for an apgcode"), 1, soup)
                        }
                    }
                }
                self.totals.consider(Candidate { soup, estimate, settles_at: None });
            }
            Ending::Exploded => self.count_unsettled(EXPLOSIVE, "soup that explodes", soup),
            Ending::StillChanging => {
                let settings = Settings { engine: EngineKind::Auto, ..self.universe.settings() };
                let identity = identify(start, GROWTH_LIMIT, settings, interrupt);
                if interrupt.is_due() {
                    return false;
                }
                let census = identity.map(|identity| identity.census).unwrap_or_default();
                if census.is_empty() {
                    self.count_unsettled(PATHOLOGICAL, "soup that does not settle", soup);
                }
                for tally in census {
                    match tally.apgcode {
                        Some(apgcode) => {
                            self.totals.count(&apgcode, tally.name.as_deref(), tally.count, soup)
                        }
                        None => self.totals.count(LINEAR, Some("gun or puffer"), tally.count, soup),
                    }
                }
            }
            Ending::Interrupted => return false,
        }
        self.totals.soups += 1;
        true
    }

    fn count_unsettled(&mut self, code: &str, name: &str, soup: u64) {
        self.totals.unsettled += 1;
        self.totals.count(code, Some(name), 1, soup);
    }

    fn run(&mut self, start: &Pattern, interrupt: &Interrupt) -> Result<Ending, Limit> {
        self.universe.restore(start)?;
        self.populations.clear();
        let mut next_try = 0;
        let mut failures = 0;
        while self.universe.generation() < MOST_GENERATIONS {
            let population = self.universe.population();
            if population > MOST_CELLS {
                return Ok(Ending::Exploded);
            }
            if interrupt.is_due() {
                return Ok(Ending::Interrupted);
            }
            self.populations.push(population);
            if self.populations.len() >= next_try
                && let Some(lag) = self.lag()
            {
                // An object's own period can be longer than that of its population.
                let longest = (lag as u64 * INTERVAL) << (failures / 4).min(5);
                if let Some(shapes) = shapes_in(self.universe.points(), longest, &mut self.shapes) {
                    return Ok(Ending::Settled { shapes, estimate: self.quiet_since(lag) });
                }
                // Most often a glider has yet to pass something, or to hit it.
                next_try = self.populations.len() + (2 << failures.min(7));
                failures += 1;
            }
            self.universe.advance(INTERVAL)?;
        }
        Ok(Ending::StillChanging)
    }

    /// The fewest intervals after which the latest counts repeat.
    fn lag(&self) -> Option<usize> {
        let recent = || self.populations.iter().rev();
        // Long periods are rare, and looked for less often.
        let longest = if self.populations.len().is_multiple_of(16) { LONGEST_LAG } else { 1 };
        (1..=longest).find(|&lag| {
            let span = QUIET_COUNTS.max(2 * lag);
            span + lag <= self.populations.len()
                && recent().zip(recent().skip(lag)).take(span).all(|(a, b)| a == b)
        })
    }

    fn quiet_since(&self, lag: usize) -> u64 {
        let differs = |counts: &[u128]| counts[0] != counts[lag];
        let last_change = self.populations.windows(lag + 1).rposition(differs);
        last_change.map_or(0, |index| (index as u64 + 1) * INTERVAL)
    }

    /// The first generation from which the soup holds only its final objects, each where running
    /// it backwards puts it.
    pub(super) fn settles_at(&mut self, start: &Pattern) -> Option<u64> {
        let Ok(Ending::Settled { shapes, estimate }) = self.run(start, &Interrupt::default())
        else {
            return None;
        };
        let end = self.universe.generation();
        let expected = |generation: u64| {
            let time = generation as i64 - end as i64;
            shapes.iter().flat_map(move |(shape, origin)| shape.cells_at(*origin, time))
        };
        // The population was still changing before the estimate.
        let first = estimate.saturating_sub(INTERVAL);
        self.universe.restore(start).ok()?;
        self.universe.advance(first).ok()?;
        let mut settled = None;
        for generation in first..=end {
            if self.universe.population() != expected(generation).count() as u128 {
                settled = None;
            } else if settled.is_none() && self.holds(expected(generation).collect()) {
                settled = Some(generation);
            }
            self.universe.advance(1).ok()?;
        }
        settled
    }

    fn holds(&self, mut expected: Vec<(Point, u8)>) -> bool {
        let mut cells: Vec<_> = self.universe.points().into_iter().map(|cell| (cell, 1)).collect();
        stepper::sort(&mut cells);
        stepper::sort(&mut expected);
        cells == expected
    }
}
