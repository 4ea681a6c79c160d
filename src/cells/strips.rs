//! Adds whole rows to a [`Builder`], with one look-up for each block rather than for each word.

use super::builder::{Builder, starts_block};
use super::node::Block;
use crate::geometry::{Point, Rect};

/// Takes the rows of an area from the top, and holds them until they make a row of blocks.
pub(crate) struct Strip {
    /// The rows that are not yet in the builder, whether held or still to come.
    area: Rect,
    words: Vec<u64>,
}

impl Strip {
    pub(crate) fn new(area: Rect) -> Self {
        Self { area, words: Vec::new() }
    }

    /// `row` must cover the area's width, with the leftmost cell in the lowest bit.
    pub(crate) fn push(&mut self, row: impl Iterator<Item = u64>, builder: &mut Builder) {
        let columns = self.area.width().div_ceil(64) as usize;
        self.words.extend(row.take(columns));
        let next = self.area.top + (self.words.len() / columns) as i64;
        if !starts_block(next) && next <= self.area.bottom {
            return;
        }
        for column in 0..columns {
            let mut block: Block = [0; 64];
            for (bits, row) in block.iter_mut().zip(self.words.chunks_exact(columns)) {
                *bits = row[column];
            }
            let corner = Point::new(self.area.left + 64 * column as i64, self.area.top);
            builder.add_block(corner, &block);
        }
        self.words.clear();
        self.area.top = next;
    }
}
