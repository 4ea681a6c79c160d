//! Common names, taken from the built-in patterns.

use std::sync::LazyLock;

use super::orbit::Orbit;
use crate::library;
use crate::rule::Transition;

/// Each object of the library, with its apgcode and the transition under which it is that object.
static KNOWN: LazyLock<Vec<(String, Transition, String)>> = LazyLock::new(|| {
    let repeating = library::built_in().into_iter().filter(|entry| {
        ["still life", "oscillator", "spaceship"]
            .iter()
            .any(|kind| entry.claim().to_lowercase().contains(kind))
    });
    let known = repeating.filter_map(|entry| {
        let pattern = entry.read().ok()?.pattern;
        let apgcode =
            Orbit::of(pattern.cells.points(), pattern.rule.transition(), 0, 200)?.apgcode()?;
        Some((apgcode, pattern.rule.transition(), pattern.name()?.to_owned()))
    });
    known.collect()
});

/// A block is a block under any rule, so Life's names hold wherever a rule has none of its own.
pub(super) fn of(apgcode: &str, transition: Transition) -> Option<String> {
    let under = |transition| KNOWN.iter().find(|known| known.0 == apgcode && known.1 == transition);
    under(transition).or_else(|| under(Transition::LIFE)).map(|known| known.2.clone())
}
