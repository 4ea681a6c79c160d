//! Limits a forecast by counting its work, so that the answer is the same on every machine.
//!
//! A unit of work is roughly a nanosecond.

use crate::cells::Cells;
use crate::rule::Rule;

/// Stepping one cell of a list, as the census does.
pub(super) const LISTED_CELL_COST: u64 = 250;

/// The work that may still be done.
pub(super) struct Budget {
    pub(super) left: u64,
}

impl Budget {
    /// For work that is done whether or not there is enough left.
    pub(super) fn spend(&mut self, work: u64) {
        self.left = self.left.saturating_sub(work);
    }

    /// Spends nothing unless there is enough.
    pub(super) fn try_spend(&mut self, work: u64) -> bool {
        let is_enough = work <= self.left;
        if is_enough {
            self.left -= work;
        }
        is_enough
    }
}

/// The work of running `cells` for one generation and looking at the result.
pub(super) fn generation_cost(cells: &Cells, rule: Rule) -> u64 {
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
