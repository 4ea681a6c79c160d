//! Counts the neighbours of every cell in an area, for Larger than Life.

use crate::geometry::{Point, Rect};
use crate::rule::{Grid, Larger};

/// The most runs of cells that are added up for one area. It is done for every frame.
const MOST_SPANS: u128 = 1 << 25;

/// Whether counting all over `area` is quick. It always is for one cell.
pub(super) fn is_affordable(larger: &Larger, area: Rect) -> bool {
    let range = larger.range() as i32;
    let spans: usize = (-range..=range).map(|dy| larger.spans(dy, false).len()).sum();
    area.area().saturating_mul(spans as u128) <= MOST_SPANS
}

/// For each cell of `area` in reading order, the cells in state 1 among it and its neighbours.
/// `states` are those of `patch`, which takes in all the neighbours.
pub(super) fn count(
    larger: &Larger,
    grid: Option<Grid>,
    area: Rect,
    patch: Rect,
    states: &[u8],
) -> Vec<u32> {
    // For each row, how many live cells lie to the left of each column.
    let totals: Vec<Vec<u32>> = states.chunks(patch.width() as usize).map(running_totals).collect();
    let range = larger.range() as i32;
    let count_around = |cell: Point| {
        let mut count = 0;
        for dy in -range..=range {
            let row = &totals[(cell.y - patch.top + i64::from(dy)) as usize];
            let left_of = |dx: i32| row[(cell.x - patch.left + i64::from(dx)) as usize];
            for &(first, last) in larger.spans(dy, larger.is_flipped(cell, grid)) {
                count += left_of(last + 1) - left_of(first);
            }
        }
        count
    };
    area.points().map(count_around).collect()
}

fn running_totals(row: &[u8]) -> Vec<u32> {
    let mut totals = vec![0; row.len() + 1];
    for (column, &state) in row.iter().enumerate() {
        totals[column + 1] = totals[column] + u32::from(state == 1);
    }
    totals
}
