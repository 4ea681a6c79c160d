//! Common names, taken from the built-in patterns.

use std::sync::LazyLock;

use super::orbit::Orbit;
use crate::library::{self, Entry};
use crate::rule::Transition;

/// A built-in pattern that repeats.
struct Known {
    apgcode: String,
    /// The transition under which it has that apgcode.
    transition: Transition,
    name: String,
}

impl Known {
    fn of(entry: &Entry) -> Option<Self> {
        const LONGEST_PERIOD: u64 = 200;
        let summary = entry.summary().to_lowercase();
        if !["still life", "oscillator", "spaceship"].iter().any(|kind| summary.contains(kind)) {
            return None;
        }
        let pattern = entry.read().ok()?.pattern;
        let transition = pattern.rule.transition();
        let apgcode =
            Orbit::of(pattern.cells.points(), transition, 0, LONGEST_PERIOD)?.apgcode()?;
        Some(Self { apgcode, transition, name: pattern.name()?.to_owned() })
    }
}

static KNOWN: LazyLock<Vec<Known>> =
    LazyLock::new(|| library::built_in().iter().filter_map(Known::of).collect());

/// A block is a block under any rule, so Life's names hold wherever a rule has none of its own.
pub(super) fn of(apgcode: &str, transition: Transition) -> Option<String> {
    let under = |transition| {
        KNOWN.iter().find(|known| known.apgcode == apgcode && known.transition == transition)
    };
    let known = under(transition).or_else(|| under(Transition::LIFE))?;
    Some(known.name.clone())
}
