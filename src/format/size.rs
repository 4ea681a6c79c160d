//! How long a file will be, without writing it. A shared node is visited once.

use super::kind::Format;
use super::{grid, macrocell};
use crate::cells::Block;
use crate::geometry::Rect;
use crate::limits::MAX_FILE_BYTES;
use crate::pattern::Pattern;

/// The header and the rule, roughly.
const HEADER_BYTES: u128 = 40;

/// About how long the file will be: within a fifth for RLE and macrocell, unless it is tiny.
pub(crate) fn estimated_bytes(pattern: &Pattern, format: Format) -> u128 {
    let cells = &pattern.cells;
    let notes: usize = pattern.comments().iter().map(|comment| comment.len() + "#C \n".len()).sum();
    let body = match format {
        Format::Macrocell => macrocell::estimated_bytes(cells),
        Format::Rle => {
            let height = pattern.bounds().map_or(0, |bounds| bounds.height());
            let rows = cells.sum_over_blocks(|block| count(block, |row| u32::from(row != 0)));
            let runs = cells.sum_over_blocks(|block| count(block, rle_bytes));
            runs.saturating_add(rows.min(height.into()))
        }
        _ => least_bytes(pattern, format),
    };
    body.saturating_add(HEADER_BYTES + notes as u128)
}

/// Whether the file is sure to be too long, so that the refusal need not wait for the writing.
pub(super) fn is_too_long(pattern: &Pattern, format: Format) -> bool {
    /// More than a block takes, with all the branches above it.
    const MOST_BYTES_PER_BLOCK: u128 = 1 << 13;

    let limit = MAX_FILE_BYTES as u128;
    match format {
        Format::Rle | Format::Macrocell
            if u128::from(pattern.cells.block_count()) * MOST_BYTES_PER_BLOCK < limit =>
        {
            false
        }
        // The margin is several times the error of the sample.
        Format::Macrocell => macrocell::estimated_bytes(&pattern.cells) > limit + limit / 12,
        _ => least_bytes(pattern, format) > limit,
    }
}

/// A lower bound on the length of the file, or on the work of writing it.
fn least_bytes(pattern: &Pattern, format: Format) -> u128 {
    let cells = &pattern.cells;
    let bounds = pattern.bounds().unwrap_or(Rect::centred(1, 1));
    match format {
        Format::Grid => grid::area(pattern).area(),
        Format::Plaintext => bounds.area(),
        Format::Rle => {
            let inner = cells.sum_over_blocks(|block| count(block, least_rle_bytes));
            // The dead run at the end of a row is not written.
            let runs = inner.saturating_sub(2 * u128::from(bounds.height()));
            // Walking a block takes time even if its runs merge with the next one's.
            runs.max(16 * u128::from(cells.block_count()))
        }
        Format::Life106 => {
            let line = (bounds.width().ilog10() + bounds.height().ilog10()).max(2) + 2;
            cells.population().saturating_mul(line.into())
        }
        _ => 0,
    }
}

fn count(block: &Block, of_row: impl Fn(u64) -> u32) -> u32 {
    block.iter().map(|&row| of_row(row)).sum()
}

/// A letter and up to two digits for each run, taking the row's neighbours to be like itself.
fn rle_bytes(row: u64) -> u32 {
    let starts = row ^ row.rotate_left(1);
    let at_least = |length| {
        (1..length).fold(starts, |long, ahead| long & !starts.rotate_right(ahead)).count_ones()
    };
    starts.count_ones() + at_least(2) + at_least(10)
}

/// A letter and up to one digit for each run that starts after the row's first cell.
fn least_rle_bytes(row: u64) -> u32 {
    let starts = (row ^ row << 1) & !1;
    starts.count_ones() + (starts & !(starts >> 1) & u64::MAX >> 1).count_ones()
}
