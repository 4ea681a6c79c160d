//! The accounts by which an engine is chosen. All times are in seconds.
//!
//! `hashlife` is a bet, with a stake: a share of the time that `tiles` is expected to need for the
//! whole run. Time by which it falls behind the pace of `tiles` is paid from the stake, and time by
//! which it gets ahead is paid back. When the stake is gone, `tiles` takes over, until the run has
//! grown long enough for a bet that is twice as large. A lost bet thus costs that share, and a won
//! bet costs almost nothing, because it is placed at the start.

/// Chaos takes thousands of generations to settle, and `hashlife` wins only after that. So the
/// more generations there are to come, the more is staked.
const SHARE_PER_GENERATION: f64 = 1.0 / 300_000.0;
const LEAST_SHARE: f64 = 1.0 / 8.0;
const MOST_SHARE: f64 = 1.0 / 3.0;
/// Patterns tend to calm down, so the rest of a run is expected to take only this part of what
/// the present pace suggests.
const TRUST: f64 = 0.4;
/// No bet is worth placing for fewer seconds than this.
const SMALLEST_BET: f64 = 0.002;
/// Seconds to hand one block of cells from one engine to the other.
const HANDOVER_PER_BLOCK: f64 = 1.5e-6;
/// Seconds for one generation of one block on `tiles`, until that has been measured.
const FIRST_GUESS: f64 = 10e-9;

#[derive(Default)]
pub(super) struct Ledger {
    /// The size of the pattern, and the time for one generation of each of its blocks on `tiles`.
    pub(super) blocks: f64,
    pace_per_block: Option<f64>,
    /// The pace of the latest round on `tiles`.
    last_round: f64,
    on_tiles: f64,
    /// What `hashlife` has lost against `tiles`, in all.
    lost: f64,
    /// How long the present bet has run, and how long it had when the estimates were last renewed.
    bet: f64,
    bet_at_review: f64,
    /// The other engine met a limit with these cells.
    pub(super) cornered: bool,
}

impl Ledger {
    fn pace(&self) -> f64 {
        self.blocks * self.pace_per_block.unwrap_or(FIRST_GUESS)
    }

    fn handover(&self) -> f64 {
        self.blocks * HANDOVER_PER_BLOCK
    }

    fn stake_left(&self, generations_left: u64) -> f64 {
        let expected = self.on_tiles + TRUST * self.pace() * generations_left as f64;
        (generations_left as f64 * SHARE_PER_GENERATION).clamp(LEAST_SHARE, MOST_SHARE) * expected
            - self.lost
    }

    pub(super) fn can_bet(&self, generations_left: u64) -> bool {
        !self.cornered
            && self.stake_left(generations_left)
                > SMALLEST_BET.max(4.0 * self.handover()).max(self.lost)
    }

    pub(super) fn must_fold(&self, generations_left: u64) -> bool {
        let unplaced =
            self.bet == 0.0 && self.handover() < SMALLEST_BET && !self.can_bet(generations_left);
        !self.cornered && (unplaced || self.stake_left(generations_left) + self.handover() < 0.0)
    }

    pub(super) fn end_bet(&mut self) {
        (self.bet, self.bet_at_review, self.last_round) = (0.0, 0.0, 0.0);
    }

    pub(super) fn place_bet(&mut self) {
        self.bet = f64::MIN_POSITIVE;
    }

    pub(super) fn record_tiles(&mut self, blocks: usize, generations: u64, seconds: f64) {
        (self.on_tiles, self.blocks) = (self.on_tiles + seconds, blocks as f64);
        // One slow round, such as the first with its threads to start, must not raise the stake.
        let round = seconds / generations.max(1) as f64;
        let before = std::mem::replace(&mut self.last_round, round);
        if before > 0.0 {
            self.record_pace(1, round.min(before));
        }
    }

    pub(super) fn record_pace(&mut self, generations: u64, seconds: f64) {
        self.pace_per_block = Some(seconds / generations.max(1) as f64 / self.blocks.max(1.0));
    }

    pub(super) fn record_bet(&mut self, generations: u64, seconds: f64) {
        self.bet += seconds;
        // Winnings are capped, or a lucky start would pay for a slow jump for ever.
        self.lost = (self.lost + seconds - self.pace() * generations as f64).max(-2.0 * self.bet);
    }

    /// A pattern that is too large to hand over yet is not worth looking at either.
    pub(super) fn is_review_due(&self) -> bool {
        self.bet > (2.0 * self.bet_at_review).max(4.0 * SMALLEST_BET.max(self.handover()))
    }

    /// Tells whether timing `tiles` on a copy would be cheap beside the bet.
    pub(super) fn review(&mut self, blocks: u64) -> bool {
        (self.blocks, self.bet_at_review) = (blocks as f64, self.bet);
        self.bet > 32.0 * self.handover()
    }
}
