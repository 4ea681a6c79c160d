//! Common names, taken from the built-in patterns.

use std::sync::LazyLock;

use super::orbit::Orbit;
use crate::library;
use crate::rule::Law;

/// Each object of the library, with its apgcode and the law under which it is that object.
static KNOWN: LazyLock<Vec<(String, Law, String)>> = LazyLock::new(|| {
    let repeating = library::built_in().into_iter().filter(|entry| {
        ["still life", "oscillator", "spaceship"]
            .iter()
            .any(|kind| entry.claim().to_lowercase().contains(kind))
    });
    let known = repeating.filter_map(|entry| {
        let pattern = entry.read().ok()?.pattern;
        let apgcode = Orbit::of(pattern.cells.points(), pattern.rule.law, 0, 200)?.apgcode()?;
        Some((apgcode, pattern.rule.law, pattern.name()?.to_owned()))
    });
    known.collect()
});

/// A block is a block under any rule, so Life's names hold wherever a rule has none of its own.
pub(super) fn of(apgcode: &str, law: Law) -> Option<String> {
    let under = |law| KNOWN.iter().find(|known| known.0 == apgcode && known.1 == law);
    under(law).or_else(|| under(Law::LIFE)).map(|known| known.2.clone())
}
