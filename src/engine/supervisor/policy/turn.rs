//! What is kept track of during one engine's turn.

use super::Timing;
use super::costs::FIRST_STAGE;

/// On `tiles`, the population is counted each time the turn has doubled, but no more often.
const FEWEST_BETWEEN_COUNTS: u64 = 32;
/// It is falling if it is less than this share of the last count.
const FALLING: f64 = 0.95;
/// After `hashlife` has lost, `tiles` gets this many times as long.
const TILES_PER_LOST_TURN: f64 = 8.0;
/// It need not wait for that once the work ahead has grown by this factor.
const MUCH_MORE_WORK: f64 = 4.0;

/// A turn, cut into stages that each double it in generations or in time.
#[derive(Default)]
struct Stages {
    finished: Timing,
    present: Timing,
}

impl Stages {
    fn seconds(&self) -> f64 {
        self.finished.seconds + self.present.seconds
    }

    /// Gives the stage that the round has finished. A round that gained nothing finishes none.
    fn record_round(&mut self, round: Timing, fewest_generations: u64) -> Option<Timing> {
        self.present.add(round);
        let has_doubled = self.present.generations >= self.finished.generations
            || self.present.seconds >= self.finished.seconds;
        if round.generations == 0 || self.present.generations < fewest_generations || !has_doubled {
            return None;
        }
        self.finished.add(self.present);
        Some(std::mem::take(&mut self.present))
    }
}

/// The counts of a turn. They tell a soup that is thinning out, on which `hashlife` gains nothing
/// and `tiles` gets ever faster.
#[derive(Default)]
pub(super) struct Populations {
    first: Option<u128>,
    previous: Option<u128>,
    latest: Option<u128>,
}

impl Populations {
    pub(super) fn record(&mut self, population: u128) {
        self.first.get_or_insert(population);
        self.previous = self.latest.replace(population);
    }

    /// `None` until there are two counts.
    pub(super) fn are_falling(&self) -> Option<bool> {
        Some((self.latest? as f64) < FALLING * self.previous? as f64)
    }

    pub(super) fn have_halved(&self) -> bool {
        self.first.zip(self.latest).is_some_and(|(first, latest)| latest < first / 2)
    }
}

#[derive(Default)]
pub(super) struct HashLifeTurn {
    stages: Stages,
    pub(super) populations: Populations,
}

impl HashLifeTurn {
    /// Gives the stage that the round has finished, unless that was the first, which is unlike
    /// the rest.
    pub(super) fn record_round(&mut self, round: Timing) -> Option<Timing> {
        let is_first = self.stages.finished.generations == 0;
        self.stages.record_round(round, FIRST_STAGE).filter(|_| !is_first)
    }

    pub(super) fn seconds(&self) -> f64 {
        self.stages.seconds()
    }

    pub(super) fn seconds_in_stage(&self) -> f64 {
        self.stages.present.seconds
    }

    /// A jump can be judged only once it is over, so none may be longer than the turn has been.
    pub(super) fn longest_jump(&self) -> u64 {
        let Stages { finished, present } = self.stages;
        1 << finished.generations.saturating_add(present.generations).max(FIRST_STAGE).ilog2()
    }
}

#[derive(Default)]
pub(super) struct TilesTurn {
    stages: Stages,
    last_round_pace: Option<f64>,
    pub(super) populations: Populations,
    /// How long the turn before this one took, and what `tiles` was then expected to need.
    seconds_of_lost_turn: f64,
    seconds_ahead_then: f64,
}

impl TilesTurn {
    pub(super) fn after(lost: &HashLifeTurn, seconds_ahead: f64) -> Self {
        let seconds_of_lost_turn = lost.seconds();
        Self { seconds_of_lost_turn, seconds_ahead_then: seconds_ahead, ..Self::default() }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.stages.seconds()
    }

    /// Counts the population after each stage. Gives the pace of the faster of this round and the
    /// last, so that one slow round, such as the first with its threads to start, does not count.
    pub(super) fn record_round(&mut self, round: Timing, count: impl FnOnce() -> u128) -> f64 {
        if self.stages.record_round(round, FEWEST_BETWEEN_COUNTS).is_some() {
            self.populations.record(count());
        }
        let last = self.last_round_pace.replace(round.pace());
        round.pace().min(last.unwrap_or(f64::MAX))
    }

    pub(super) fn may_end(&self, seconds_ahead: f64) -> bool {
        let has_waited = self.seconds() >= TILES_PER_LOST_TURN * self.seconds_of_lost_turn;
        let has_more_work = seconds_ahead >= MUCH_MORE_WORK * self.seconds_ahead_then;
        self.populations.are_falling() == Some(false) && (has_waited || has_more_work)
    }
}
