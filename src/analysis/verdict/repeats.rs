//! Notices when a universe returns to cells that it has had before, in constant memory.

use std::cell::LazyCell;

use super::marks;
use crate::pattern::Pattern;
use crate::universe::{Settings, Universe};

/// The observations after which the recent checkpoint is replaced.
const RECENT_INTERVAL: u64 = 32;

/// The population must have repeated for this long before a census is worth trying.
pub(crate) const QUIET_GENERATIONS: usize = 48;

/// Compares the universe with two earlier copies of itself, the checkpoints.
#[derive(Clone, Default)]
pub(crate) struct Repeats {
    /// Replaced often, to catch a short period soon.
    recent: Option<Pattern>,
    /// Kept twice as long each time, to catch every period in the end.
    old: Option<Pattern>,
    observations: u64,
    last_generation: Option<u64>,
    compared: Compared,
}

/// What has to return.
#[derive(Clone, Copy, Default)]
enum Compared {
    #[default]
    AllStates,
    PlainStates,
}

impl Compared {
    fn part_of(self, universe: &Universe) -> Pattern {
        match self {
            Self::AllStates => universe.pattern(),
            Self::PlainStates => marks::plain_pattern(universe),
        }
    }
}

impl Repeats {
    /// Overlooks the marks that do not act, where the default waits for every state to return.
    pub(crate) fn ignoring_marks() -> Self {
        Self { compared: Compared::PlainStates, ..Self::default() }
    }

    /// Call this as the universe advances, at any intervals. Gives the period once it is known.
    /// That takes a second universe, which runs with `settings`.
    pub(crate) fn observe(
        &mut self,
        universe: &Universe,
        population: u128,
        settings: Settings,
    ) -> Option<u64> {
        let generation = universe.generation();
        if self.last_generation == Some(generation) {
            return None;
        }
        self.last_generation = Some(generation);

        // Copying the cells out of the engine is costly, so it is done at most once, if at all.
        let compared = self.compared;
        let now = LazyCell::new(|| compared.part_of(universe));
        let alternates = universe.rule().transition().alternates();
        for checkpoint in [&self.recent, &self.old].into_iter().flatten() {
            let gap = generation.saturating_sub(checkpoint.generation);
            let may_match =
                checkpoint.population() == population && gap > 0 && !(alternates && gap % 2 == 1);
            if may_match && now.cells == checkpoint.cells {
                return least_period(&now, gap, compared, settings);
            }
        }
        if self.observations.is_multiple_of(RECENT_INTERVAL) {
            self.recent = Some(now.clone());
        }
        if self.observations >= RECENT_INTERVAL && self.observations.is_power_of_two() {
            self.old = Some(now.clone());
        }
        self.observations += 1;
        None
    }
}

/// The least period of a pattern that is known to return after `gap` generations.
fn least_period(
    pattern: &Pattern,
    gap: u64,
    compared: Compared,
    settings: Settings,
) -> Option<u64> {
    let start = Pattern { generation: pattern.generation % 2, ..pattern.clone() };
    let mut copy = Universe::with_settings(&start, settings).ok()?;
    divisors(gap)
        .filter(|period| period.is_multiple_of(2) || !pattern.rule.transition().alternates())
        .find(|period| {
            let more = start.generation + period - copy.generation();
            copy.advance(more).is_ok() && compared.part_of(&copy).cells == pattern.cells
        })
}

/// In rising order. If `number` is too large to factor quickly, only its small divisors.
pub(crate) fn divisors(number: u64) -> impl Iterator<Item = u64> {
    const LARGEST_TRIED: u64 = 1 << 20;
    let small =
        (1..=number.isqrt().min(LARGEST_TRIED)).filter(move |&small| number.is_multiple_of(small));
    let large = small.clone().rev().map(move |small| number / small);
    small.chain(large.take_while(move |_| number.isqrt() <= LARGEST_TRIED))
}
