//! Notices when a universe returns to cells that it has had before, in constant memory.

use crate::pattern::Pattern;
use crate::universe::Universe;

/// One anchor is renewed often, to catch short periods soon. The other is kept twice as long
/// each time, to catch every period in the end.
const SHORT_WAIT: u64 = 32;

#[derive(Clone, Default)]
pub(crate) struct Repeats {
    anchors: [Option<Pattern>; 2],
    looks: u64,
    last_generation: Option<u64>,
}

impl Repeats {
    /// Call this as the universe advances, at any intervals. Gives the period once it is known.
    pub(crate) fn look(&mut self, universe: &Universe, population: u128) -> Option<u64> {
        if self.last_generation.replace(universe.generation()) == Some(universe.generation()) {
            return None;
        }
        let is_candidate = |anchor: &&Pattern| {
            let gap = universe.generation().saturating_sub(anchor.generation);
            anchor.population() == population
                && gap > 0
                && !(universe.rule().transition().alternates() && gap % 2 == 1)
        };
        let mut now = None;
        for anchor in self.anchors.iter().flatten().filter(is_candidate) {
            let now: &Pattern = now.get_or_insert_with(|| universe.pattern());
            if now.cells == anchor.cells {
                return least_period(now, now.generation - anchor.generation, universe);
            }
        }
        let renewals = [
            self.looks.is_multiple_of(SHORT_WAIT),
            self.looks >= SHORT_WAIT && self.looks.is_power_of_two(),
        ];
        for (anchor, _) in self.anchors.iter_mut().zip(renewals).filter(|&(_, is_due)| is_due) {
            *anchor = Some(now.get_or_insert_with(|| universe.pattern()).clone());
        }
        self.looks += 1;
        None
    }
}

/// The least period of a pattern that is known to return after `gap` generations.
fn least_period(pattern: &Pattern, gap: u64, like: &Universe) -> Option<u64> {
    let start = Pattern { generation: pattern.generation % 2, ..pattern.clone() };
    let mut copy = Universe::with_settings(&start, like.settings()).ok()?;
    divisors(gap)
        .filter(|period| period.is_multiple_of(2) || !pattern.rule.transition().alternates())
        .find(|period| {
            let more = start.generation + period - copy.generation();
            copy.advance(more).is_ok() && copy.pattern().cells == pattern.cells
        })
}

/// From the least up. Of a number too large to take apart quickly, only the small ones.
fn divisors(number: u64) -> impl Iterator<Item = u64> {
    const LARGEST_TRIED: u64 = 1 << 20;
    let small =
        (1..=number.isqrt().min(LARGEST_TRIED)).filter(move |&small| number.is_multiple_of(small));
    let large = small.clone().rev().map(move |small| number / small);
    small.chain(large.take_while(move |_| number.isqrt() <= LARGEST_TRIED))
}
