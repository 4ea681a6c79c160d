//! How long `hashlife` may be tried before `tiles` takes over. All times are in seconds.
//!
//! The budget for trials of `hashlife` is a share of the time that `tiles` is expected to need for
//! the whole run. Time by which `hashlife` falls behind the pace of `tiles` is taken from the
//! budget, and time by which it gets ahead is given back. When the budget is spent, `tiles` takes
//! over, until the run has grown long enough for a trial that is twice as long. A trial that fails
//! thus costs that share. One that succeeds costs almost nothing, because it comes at the start.
//!
//! `hashlife` gains nothing on a soup that is still thinning out, and `tiles` gets ever faster on
//! it. So unless the run is long, no trial begins before the population has stopped falling.

use crate::rule::Transition;

const MOST_SHARE: f64 = 0.3;
/// Over so many generations, `hashlife` is at least level with `tiles` on almost any pattern.
const LONG_RUN: u64 = 100_000;
/// The population is first counted after so many generations, and then each time they have doubled.
const FIRST_COUNT: u64 = 32;
/// It is falling if it is less than this share of the last count.
const FALLING: f64 = 0.95;
/// If it is more than so many times the last count, `tiles` is expected to slow down by [`SLOWING`].
const GROWING: f64 = 1.4;
const SLOWING: f64 = 3.0;
/// A run that is long enough for the whole share gets this much, since a small pattern may grow.
const LEAST_FULL_BUDGET: f64 = 0.012;
/// A shorter trial is not worth starting.
const SHORTEST_TRIAL: f64 = 0.002;

/// What is assumed of the two engines without measuring.
struct Assumptions {
    /// Chaos takes thousands of generations to settle, and `hashlife` wins only after that. So the
    /// more generations there are to come, the larger the share.
    share_per_generation: f64,
    least_share: f64,
    /// The time to hand one block of cells from one engine to the other.
    handover_per_block: f64,
    /// The time for one generation of one block on `tiles`, until that has been measured.
    pace_per_block: f64,
}

const TWO_STATES: Assumptions = Assumptions {
    share_per_generation: 1.0 / 15_000.0,
    least_share: 1.0 / 16.0,
    handover_per_block: 1.5e-6,
    pace_per_block: 10e-9,
};

/// With its small leaves, `hashlife` is much further behind on chaos, and needs longer to win.
const MORE_STATES: Assumptions = Assumptions {
    share_per_generation: 1.0 / 7_500_000.0,
    least_share: 1.0 / 80.0,
    handover_per_block: 10e-6,
    pace_per_block: 40e-9,
};

pub(super) struct TrialBudget {
    assumed: Assumptions,
    /// The size of the pattern.
    blocks: f64,
    /// The time for one generation of one block on `tiles`.
    pace_per_block: Option<f64>,
    /// The time for one generation in the latest round on `tiles`.
    last_round_pace: Option<f64>,
    time_on_tiles: f64,
    generations_on_tiles: u64,
    /// The latest count of the population, and what `generations_on_tiles` was then.
    last_count: Option<(u128, u64)>,
    may_be_thinning: bool,
    is_growing: bool,
    /// How far `hashlife` has fallen behind `tiles`, over all trials.
    time_lost: f64,
    /// The trial that is running.
    trial: Option<Trial>,
}

#[derive(Clone, Copy, Default)]
struct Trial {
    time: f64,
    /// What `time` was when the pattern was last measured.
    time_at_review: f64,
    generations: u64,
    /// What `tiles` is thought to need for the same generations.
    time_of_tiles: f64,
}

impl TrialBudget {
    pub(super) fn new(transition: Transition) -> Self {
        Self {
            assumed: if transition.states() == 2 { TWO_STATES } else { MORE_STATES },
            blocks: 0.0,
            pace_per_block: None,
            last_round_pace: None,
            time_on_tiles: 0.0,
            generations_on_tiles: 0,
            last_count: None,
            may_be_thinning: true,
            is_growing: false,
            time_lost: 0.0,
            trial: None,
        }
    }

    /// The time for one generation on `tiles`.
    fn pace(&self) -> f64 {
        self.blocks * self.pace_per_block.unwrap_or(self.assumed.pace_per_block)
    }

    fn handover_time(&self) -> f64 {
        self.blocks * self.assumed.handover_per_block
    }

    fn time_left(&self, generations_left: u64) -> f64 {
        let trial = self.trial.unwrap_or_default();
        let slowing = if self.is_growing { SLOWING } else { 1.0 };
        let rest = slowing * self.pace() * generations_left as f64;
        let whole_run = self.time_on_tiles + trial.time_of_tiles + rest;
        let generations = generations_left as f64 + trial.generations as f64;
        let share = (generations * self.assumed.share_per_generation)
            .clamp(self.assumed.least_share, MOST_SHARE);
        let least = if share == MOST_SHARE { LEAST_FULL_BUDGET } else { 0.0 };
        // A jump is as long as all before it, and counts only when it is done. On average, half is.
        let under_way = self.pace() * trial.generations.min(generations_left) as f64 / 2.0;
        (share * whole_run).max(least) + under_way - self.time_lost
    }

    /// In the trial that is running, or else on `tiles`.
    pub(super) fn time_on_engine(&self) -> f64 {
        self.trial.map_or(self.time_on_tiles, |trial| trial.time)
    }

    fn should_wait(&self, generations_left: u64) -> bool {
        self.may_be_thinning && generations_left < LONG_RUN
    }

    pub(super) fn allows_trial(&self, generations_left: u64) -> bool {
        let needed = SHORTEST_TRIAL.max(4.0 * self.handover_time()).max(self.time_lost);
        !self.should_wait(generations_left) && self.time_left(generations_left) > needed
    }

    pub(super) fn should_leave_hashlife(&self, generations_left: u64) -> bool {
        // New cells are held by `hashlife` before any trial has begun.
        let is_cheap_to_leave = self.trial.is_none() && self.handover_time() < SHORTEST_TRIAL;
        if is_cheap_to_leave && !self.allows_trial(generations_left) {
            return true;
        }
        let budget = if self.should_wait(generations_left) {
            -self.time_lost
        } else {
            self.time_left(generations_left)
        };
        budget + self.handover_time() < 0.0
    }

    /// `tiles` counted its empty tiles too, so the pace is now shared among fewer `blocks`.
    pub(super) fn start_trial(&mut self, blocks: u64) {
        let pace = self.pace();
        self.record_size(blocks);
        self.record_pace(1, pace);
        self.may_be_thinning = false;
        self.trial = Some(Trial::default());
    }

    pub(super) fn end_trial(&mut self) {
        self.trial = None;
        self.last_round_pace = None;
    }

    pub(super) fn record_size(&mut self, blocks: u64) {
        self.blocks = blocks as f64;
    }

    pub(super) fn record_pace(&mut self, generations: u64, seconds: f64) {
        self.pace_per_block = Some(seconds / generations.max(1) as f64 / self.blocks.max(1.0));
    }

    pub(super) fn record_tiles_round(&mut self, generations: u64, seconds: f64) {
        self.time_on_tiles += seconds;
        self.generations_on_tiles = self.generations_on_tiles.saturating_add(generations);
        // The faster of two rounds counts, so that one slow round, such as the first with its
        // threads to start, does not raise the budget. Nor may the pace more than double at once.
        let pace = seconds / generations.max(1) as f64;
        if let Some(previous) = self.last_round_pace
            && previous > 0.0
        {
            let most = if self.pace_per_block.is_some() { 2.0 * self.pace() } else { f64::MAX };
            self.record_pace(1, pace.min(previous).min(most));
        }
        self.last_round_pace = Some(pace);
    }

    pub(super) fn is_count_due(&self) -> bool {
        let due =
            self.last_count.map_or(FIRST_COUNT, |(_, generations)| generations.saturating_mul(2));
        self.generations_on_tiles >= due
    }

    pub(super) fn record_population(&mut self, population: u128) {
        if let Some((last, _)) = self.last_count {
            self.may_be_thinning = (population as f64) < FALLING * last as f64;
            self.is_growing = population as f64 > GROWING * last as f64;
        }
        self.last_count = Some((population, self.generations_on_tiles));
    }

    pub(super) fn record_hashlife_round(&mut self, generations: u64, seconds: f64) {
        let tiles_would_take = self.pace() * generations as f64;
        let trial = self.trial.get_or_insert_default();
        // Cells on which `hashlife` keeps up are no soup.
        self.may_be_thinning &= tiles_would_take <= seconds;
        trial.time += seconds;
        trial.generations = trial.generations.saturating_add(generations);
        trial.time_of_tiles += tiles_would_take;
        // The gain is capped, or a fast start would excuse a slow jump for ever.
        let most_gain = 2.0 * trial.time;
        self.time_lost = (self.time_lost + seconds - tiles_would_take).max(-most_gain);
    }

    /// Whether to measure the pattern again: each time the trial has doubled in length, once it
    /// has outlasted the cost of measuring, and unless no error in the pace could matter.
    pub(super) fn is_review_due(&self) -> bool {
        let Some(trial) = self.trial else { return false };
        let earliest = 4.0 * SHORTEST_TRIAL.max(self.handover_time());
        let is_far_ahead = trial.time_of_tiles > 100.0 * trial.time;
        !is_far_ahead && trial.time > earliest.max(2.0 * trial.time_at_review)
    }

    pub(super) fn record_review(&mut self, blocks: u64) {
        self.record_size(blocks);
        if let Some(trial) = &mut self.trial {
            trial.time_at_review = trial.time;
        }
    }

    /// Whether timing `tiles` on a copy of the cells would be cheap beside the trial so far.
    pub(super) fn allows_timing_tiles(&self) -> bool {
        self.trial.is_some_and(|trial| trial.time > 32.0 * self.handover_time())
    }
}
