//! Common names, taken from the built-in patterns.

use std::sync::{LazyLock, OnceLock};

use super::marks;
use super::orbit::Orbit;
use crate::library::{self, Entry};
use crate::pattern::Pattern;
use crate::rule::{Neighbourhood, Transition};

/// A built-in pattern that is said to repeat.
struct Known {
    pattern: Pattern,
    /// Worked out when an object of its rule first needs a name.
    apgcode: OnceLock<Option<String>>,
}

impl Known {
    fn of(entry: &Entry) -> Option<Self> {
        let summary = entry.summary().to_lowercase();
        if !["still life", "oscillator", "spaceship"].iter().any(|kind| summary.contains(kind)) {
            return None;
        }
        let pattern = entry.read().ok()?.pattern;
        // A pattern with marks shows off the marks, and is not what its live cells are called.
        let has_marks = pattern.rule.transition().has_marks();
        (!has_marks).then(|| Self { pattern, apgcode: OnceLock::new() })
    }

    fn apgcode(&self) -> Option<&str> {
        const LONGEST_PERIOD: u64 = 200;
        let Pattern { cells, rule, .. } = &self.pattern;
        let work_out = || {
            Orbit::of(cells.points_with_states(), rule.transition(), 0, LONGEST_PERIOD)?.apgcode()
        };
        self.apgcode.get_or_init(work_out).as_deref()
    }
}

static KNOWN: LazyLock<Vec<Known>> =
    LazyLock::new(|| library::built_in().iter().filter_map(Known::of).collect());

/// The name of the object that has this orbit and apgcode: its own rule's, or else Life's.
pub(super) fn of(orbit: &Orbit, apgcode: &str) -> Option<String> {
    let transition = marks::plain_transition(orbit.transition);
    let name = find(orbit, apgcode, transition);
    if name.is_some() || transition == Transition::LIFE {
        return name;
    }
    find(orbit, &same_in_life(orbit)?.apgcode()?, Transition::LIFE)
}

fn find(orbit: &Orbit, apgcode: &str, transition: Transition) -> Option<String> {
    // Working out an apgcode is slow, and the population rules out nearly all.
    let could_be = |known: &Known| {
        orbit.phases.iter().any(|phase| phase.len() as u128 == known.pattern.cells.population())
    };
    let known = KNOWN.iter().find(|known| {
        known.pattern.rule.transition() == transition
            && could_be(known)
            && known.apgcode() == Some(apgcode)
    })?;
    known.pattern.name().map(str::to_owned)
}

/// The object's orbit in Life, if it goes through the very same phases there.
fn same_in_life(orbit: &Orbit) -> Option<Orbit> {
    // On hexagons, the same coordinates make another shape.
    let is_hexagonal = orbit.transition.neighbourhood() == Neighbourhood::Hexagonal;
    if is_hexagonal || orbit.phases[0].iter().any(|&(_, state)| state > 1) {
        return None;
    }
    let in_life = Orbit::of(orbit.phases[0].clone(), Transition::LIFE, 0, orbit.period() as u64)?;
    let is_same =
        in_life.phases == orbit.phases && (in_life.dx, in_life.dy) == (orbit.dx, orbit.dy);
    is_same.then_some(in_life)
}
