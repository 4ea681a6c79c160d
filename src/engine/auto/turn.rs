//! What is kept track of during one engine's turn.

use super::costs::FIRST_STAGE;

/// On `tiles`, the population is counted each time the turn has doubled, but no more often.
const FEWEST_BETWEEN_COUNTS: u64 = 32;
/// It is falling if it is less than this share of the last count.
const FALLING: f64 = 0.95;
/// After `hashlife` has lost, `tiles` gets this many times as long.
const TILES_PER_LOST_TURN: f64 = 8.0;
/// It need not wait for that once the work ahead has grown by this factor.
const MUCH_MORE_WORK: f64 = 4.0;

/// Some generations, and the time that they took.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) generations: u64,
    pub(super) seconds: f64,
}

impl Span {
    pub(super) fn add(&mut self, other: Self) {
        self.generations = self.generations.saturating_add(other.generations);
        self.seconds += other.seconds;
    }

    pub(super) fn pace(self) -> f64 {
        self.seconds / self.generations.max(1) as f64
    }
}

/// Tells a soup that is thinning out. `hashlife` gains nothing on it, and `tiles` gets ever faster.
#[derive(Clone, Copy, Default)]
pub(super) struct Thinning {
    last_population: Option<u128>,
    pub(super) is_going_on: bool,
}

impl Thinning {
    pub(super) fn assumed() -> Self {
        Self { last_population: None, is_going_on: true }
    }

    pub(super) fn record_population(&mut self, population: u128) {
        if let Some(last) = self.last_population.replace(population) {
            self.is_going_on = (population as f64) < FALLING * last as f64;
        }
    }
}

#[derive(Default)]
pub(super) struct HashLifeTurn {
    /// The stages that are finished.
    earlier: Span,
    stage: Span,
    pub(super) thinning: Thinning,
}

impl HashLifeTurn {
    pub(super) fn seconds(&self) -> f64 {
        self.earlier.seconds + self.stage.seconds
    }

    /// Gives the stage that the round has finished, unless that was the first, which is unlike
    /// the rest. A stage ends with a jump, once the turn has doubled in generations or in time.
    pub(super) fn record_round(&mut self, round: Span) -> Option<Span> {
        self.stage.add(round);
        let has_doubled = self.stage.generations >= self.earlier.generations
            || self.stage.seconds >= self.earlier.seconds;
        if round.generations == 0 || self.stage.generations < FIRST_STAGE || !has_doubled {
            return None;
        }
        let is_first = self.earlier.generations == 0;
        let stage = std::mem::take(&mut self.stage);
        self.earlier.add(stage);
        (!is_first).then_some(stage)
    }
}

pub(super) struct TilesTurn {
    pub(super) whole: Span,
    last_round_pace: f64,
    /// What `whole` was when the population was last counted.
    at_count: Span,
    pub(super) thinning: Thinning,
    /// How long the turn before this one took, and what `tiles` was then expected to need.
    seconds_of_lost_turn: f64,
    seconds_ahead_then: f64,
}

impl TilesTurn {
    pub(super) fn after(lost: &HashLifeTurn, seconds_ahead: f64) -> Self {
        Self {
            whole: Span::default(),
            last_round_pace: 0.0,
            at_count: Span::default(),
            // Until there have been two counts, which is also long enough to know the pace.
            thinning: Thinning::assumed(),
            seconds_of_lost_turn: lost.seconds(),
            seconds_ahead_then: seconds_ahead,
        }
    }

    /// Gives the pace of the faster of this round and the last, so that one slow round, such as
    /// the first with its threads to start, does not count.
    pub(super) fn record_round(&mut self, round: Span) -> f64 {
        let is_first = self.whole.generations == 0;
        self.whole.add(round);
        let last = std::mem::replace(&mut self.last_round_pace, round.pace());
        if is_first { round.pace() } else { round.pace().min(last) }
    }

    pub(super) fn is_count_due(&self) -> bool {
        let has_doubled = self.whole.generations / 2 >= self.at_count.generations
            || self.whole.seconds / 2.0 >= self.at_count.seconds;
        has_doubled && self.whole.generations - self.at_count.generations >= FEWEST_BETWEEN_COUNTS
    }

    pub(super) fn record_population(&mut self, population: u128) {
        self.at_count = self.whole;
        self.thinning.record_population(population);
    }

    pub(super) fn may_end(&self, seconds_ahead: f64) -> bool {
        let has_waited = self.whole.seconds >= TILES_PER_LOST_TURN * self.seconds_of_lost_turn;
        let has_more_work = seconds_ahead >= MUCH_MORE_WORK * self.seconds_ahead_then;
        !self.thinning.is_going_on && (has_waited || has_more_work)
    }
}
