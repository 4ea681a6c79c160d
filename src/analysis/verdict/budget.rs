//! How long a pattern is watched, how closely, and with how much work.
//!
//! Work is counted, not timed, so that the answer is the same on every machine. A unit is roughly
//! a nanosecond.

use crate::cells::Cells;
use crate::rule::Rule;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The generations from one look to the next. Above 1, it sees only deaths and settled objects
    /// on the plane.
    pub(crate) interval: u64,
    pub(crate) generations: u64,
    /// The population beyond which a pattern is given up.
    pub(crate) cells: u128,
    /// The work that may still be done.
    pub(crate) work: u64,
}

impl Budget {
    pub(crate) const UNLIMITED: Self =
        Self { interval: 1, generations: u64::MAX, cells: u128::MAX, work: u64::MAX };

    /// For work that is done whether or not there is enough left.
    pub(crate) fn spend(&mut self, work: u64) {
        self.work = self.work.saturating_sub(work);
    }

    /// Spends nothing unless there is enough.
    pub(super) fn try_spend(&mut self, work: u64) -> bool {
        let is_enough = work <= self.work;
        if is_enough {
            self.work -= work;
        }
        is_enough
    }
}

/// The work of stepping cells as a list, as a census does.
pub(super) fn listing_cost(cells: u128, generations: u64) -> u64 {
    u64::try_from(cells).unwrap_or(u64::MAX).saturating_mul(generations).saturating_mul(250)
}

/// The work of running `cells` for one generation and looking at the result.
pub(crate) fn generation_cost(cells: &Cells, rule: Rule) -> u64 {
    let transition = rule.transition();
    let block_cost = if transition.larger().is_some() {
        20_000 + 500 * u64::from(transition.range())
    } else if transition.file().is_some() {
        20_000
    } else if transition.states() > 2 {
        3_000
    } else {
        500
    };
    // On a bounded grid the empty blocks are stepped too, but they are never copied.
    let grid_blocks = rule
        .finite_grid()
        .map_or(0, |grid| u64::from(grid.width.div_ceil(64)) * u64::from(grid.height.div_ceil(64)));
    let blocks = cells.block_count().saturating_add(grid_blocks / 4 + 1);
    blocks.saturating_mul(block_cost)
}
