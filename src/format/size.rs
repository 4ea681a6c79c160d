//! How long a file will be, without writing it. A shared node is visited once.

use super::codecs::{board, macrocell, plaintext};
use super::kind::Format;
use super::parsing::carried_rule;
use crate::cells::Node;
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
        Format::Macrocell => macrocell::estimated_bytes(pattern),
        Format::Rle => {
            let height = cells.bounds().map_or(0, |bounds| bounds.height());
            let rows =
                cells.sum_over_blocks(|block| block.iter().map(|&row| u32::from(row != 0)).sum());
            let runs = cells.sum_over_leaves(|leaf| sum_over_rows(leaf, rle_bytes));
            runs.saturating_add(rows.min(height.into()))
        }
        _ => least_bytes(pattern, format),
    };
    let rule = carried_rule::bytes(pattern.rule, format);
    body.saturating_add(HEADER_BYTES + (notes + rule) as u128)
}

/// Whether the file is sure to be too long, so that the refusal need not wait for the writing.
pub(super) fn is_too_long(pattern: &Pattern, format: Format) -> bool {
    // More than a block takes, with all the branches above it.
    let most_bytes_per_block: u128 = if pattern.rule.states() == 2 { 1 << 13 } else { 1 << 16 };
    let limit = MAX_FILE_BYTES as u128;
    match format {
        Format::Rle | Format::Macrocell
            if u128::from(pattern.cells.block_count()) * most_bytes_per_block < limit =>
        {
            false
        }
        // The margin is several times the error of the sample.
        Format::Macrocell => macrocell::estimated_bytes(pattern) > limit + limit / 12,
        _ => least_bytes(pattern, format) > limit,
    }
}

/// A lower bound on the length of the file, or on the work of writing it.
fn least_bytes(pattern: &Pattern, format: Format) -> u128 {
    let cells = &pattern.cells;
    let bounds = if format.keeps_states() { cells.bounds() } else { pattern.bounds() };
    let bounds = bounds.unwrap_or(Rect::centred(1, 1));
    match format {
        Format::Grid => board::area(pattern).area(),
        Format::Plaintext => plaintext::area(pattern).area(),
        Format::Rle => {
            let inner = cells.sum_over_leaves(|leaf| sum_over_rows(leaf, least_rle_bytes));
            // The dead run at the end of a row is not written.
            let runs = inner.saturating_sub(2 * u128::from(bounds.height()));
            // Walking a block takes time even if its runs merge with the next one's.
            runs.max(16 * u128::from(cells.block_count()))
        }
        Format::Life106 => {
            let line = (bounds.width().ilog10() + bounds.height().ilog10()).max(2) + 2;
            pattern.population().saturating_mul(line.into())
        }
        _ => 0,
    }
}

/// The runs in one row of a leaf.
struct RowRuns {
    /// The cells that differ from the one before, taking the row's neighbours to be like itself.
    starts: u64,
    /// The cells in state 25 or above, which RLE writes with two letters.
    prefixed: u64,
}

fn sum_over_rows(leaf: &Node, bytes: impl Fn(RowRuns) -> u32) -> u32 {
    let changes = |row: u64| row ^ row.rotate_left(1);
    let block = leaf.block();
    let planes = leaf.planes();
    let runs = |y: usize| RowRuns {
        starts: planes.iter().fold(changes(block[y]), |starts, plane| starts | changes(plane[y])),
        prefixed: match planes {
            // The planes hold the state less 1, and 24 is 8 + 16.
            [_, _, _, eights, sixteens, higher @ ..] => {
                higher.iter().fold(eights[y] & sixteens[y], |cells, plane| cells | plane[y])
            }
            _ => 0,
        },
    };
    (0..64).map(runs).map(bytes).sum()
}

/// The letters and up to two digits for each run.
fn rle_bytes(RowRuns { starts, prefixed }: RowRuns) -> u32 {
    let at_least = |length| {
        (1..length).fold(starts, |long, ahead| long & !starts.rotate_right(ahead)).count_ones()
    };
    starts.count_ones() + (starts & prefixed).count_ones() + at_least(2) + at_least(10)
}

/// A letter and up to one digit for each run that starts after the row's first cell.
fn least_rle_bytes(runs: RowRuns) -> u32 {
    let starts = runs.starts & !1;
    starts.count_ones() + (starts & !(starts >> 1) & u64::MAX >> 1).count_ones()
}
