//! On a large grid: `dense`, or an engine for the plane within the grid's edges.
//!
//! `dense` costs the same whatever the cells, and the others cost what happens in them. So they run
//! until they fall behind its pace, and are tried again at ever longer intervals if the grid is
//! nearly empty.

use super::Timing;
use crate::rule::Grid;

/// A grid is nearly empty if it has this many cells for each live one.
const CELLS_PER_LIVE_CELL: u128 = 1024;
/// The pace of `dense`, until it has been timed.
const SECONDS_PER_CELL: f64 = 2e-11;
/// A handover costs about this many generations of `dense`.
const GENERATIONS_PER_HANDOVER: f64 = 64.0;
const SHORTEST_HANDOVER_SECONDS: f64 = 0.002;
/// `dense` runs for the cost of this many handovers before the others are first tried.
const FIRST_WAIT: f64 = 16.0;

pub(super) struct WholeGrid {
    area: u128,
    pace: f64,
    /// In handovers. It doubles each time that it is over.
    wait: f64,
    seconds_waited: f64,
    seconds_behind: f64,
}

impl WholeGrid {
    pub(super) fn new(grid: Grid) -> Self {
        let area = grid.rect().area();
        let pace = area as f64 * SECONDS_PER_CELL;
        Self { area, pace, wait: FIRST_WAIT, seconds_waited: 0.0, seconds_behind: 0.0 }
    }

    pub(super) fn is_nearly_empty(&self, population: u128) -> bool {
        population <= self.area / CELLS_PER_LIVE_CELL
    }

    pub(super) fn seconds_per_handover(&self) -> f64 {
        (self.pace * GENERATIONS_PER_HANDOVER).max(SHORTEST_HANDOVER_SECONDS)
    }

    /// Takes account of a round of `dense`.
    pub(super) fn is_time_to_try_others(&mut self, round: Timing) -> bool {
        self.pace = round.pace();
        self.seconds_behind = 0.0;
        self.seconds_waited += round.seconds;
        let is_due = self.seconds_waited >= self.wait * self.seconds_per_handover();
        if is_due {
            self.wait *= 2.0;
            self.seconds_waited = 0.0;
        }
        is_due
    }

    /// Takes account of a round of any other engine.
    pub(super) fn has_other_fallen_behind(&mut self, round: Timing) -> bool {
        let on_dense = round.generations as f64 * self.pace;
        self.seconds_waited = 0.0;
        self.seconds_behind = (self.seconds_behind + round.seconds - on_dense).max(0.0);
        self.seconds_behind > 2.0 * self.seconds_per_handover()
    }
}
